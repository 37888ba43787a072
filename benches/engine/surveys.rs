//! The questions about a whole fractal, each timed from its query to its answer's bytes.

use std::hint::black_box;
use std::sync::LazyLock;

use fractald::internal::{Limits, Offline, answer_offline};
use num_bigint::BigUint;
use serde_json::Value;

use crate::timing::{medians, show};
use crate::{VALID, baseline_row, carpet, count, each, growth_row};

/// The default limits, but for the depth and the work.
static LIMITS: LazyLock<Limits> = LazyLock::new(|| {
    Limits::from_flags(["--max-depth=10000", "--max-work-steps=20000000000", "--max-work-bytes=1000000000"])
        .expect(VALID)
});

/// Answers a path and query.
pub fn ask(url: &str) -> Vec<u8> {
    post(url, "")
}

/// The same with a body.
pub fn post(url: &str, body: &str) -> Vec<u8> {
    let (path, query) = url.split_once('?').expect(VALID);
    answer_offline(path, query, body.as_bytes(), &LIMITS).expect(VALID)
}

/// The same, dropping each chunk as if it had been sent.
pub fn stream(url: &str) {
    let (path, query) = url.split_once('?').expect(VALID);
    Offline::new(path, query, &[], false, &LIMITS).send(|chunk| drop(black_box(chunk))).expect(VALID);
}

/// Seconds for an exact density, and for one count a box.
pub fn density_against_counts() -> [f64; 2] {
    let edge = |index: u64| index * 3u64.pow(20) / 100;
    let bounds = |at: u64| [edge(at / 100), edge(at / 100 + 1) - 1, edge(at % 100), edge(at % 100 + 1) - 1];
    let windows: Vec<_> = (0..10_000).map(|at| bounds(at).map(|bound| bound.to_string())).collect();
    let density = || ask("/carpet/density?s=20&width=100&format=text");
    let counts = || {
        let row = |row: &[_]| {
            row.iter().map(|bounds| count(&carpet(20), Some(bounds), &["0"]).to_string()).collect::<Vec<_>>()
        };
        windows.chunks(100).flat_map(|boxes| (row(boxes).join(" ") + "\n").into_bytes()).collect()
    };
    assert!(density() == counts());
    medians([&density, &counts])
}

/// Requests that should take little longer than another of fractald's own.
pub fn against_easier_requests() {
    let cube = |bits: usize| {
        let [a, b, c, d] = [0, 2, 4, 6].map(|shift| ["..", "X.", ".X", "XX"][bits >> shift & 3]);
        format!("{a}/{b}//{c}/{d}")
    };
    let weights: Vec<_> = (0..256).map(|bits| format!("{}:{}", cube(bits), bits + 1)).collect();
    let window = "depth=6&z1=5&z2=600&r1=10&r2=700&c1=33&c2=650";
    for (work, place) in [("at depth 1,000", "depth=1000"), ("in a window at depth 6", window)] {
        let count = format!("/solid/count?preset=menger-sponge&{place}&format=text&weights={}", weights.join(","));
        let census = format!("/solid/census?preset=menger-sponge&{place}&layers=2&height=2&width=2&limit=256");
        let listed: Value = serde_json::from_slice(&ask(&census)).expect(VALID);
        let weighed = |pattern: &Value| {
            let cells = pattern["layers"].to_string().into_bytes().into_iter().filter(|cell| b"X.".contains(cell));
            let weight = cells.rev().fold(0u32, |bits, cell| 2 * bits + u32::from(cell == b'X')) + 1;
            pattern["count"].as_str().expect(VALID).parse::<BigUint>().expect(VALID) * weight
        };
        let sum: BigUint = listed["patterns"].as_array().expect(VALID).iter().map(weighed).sum();
        assert!(ask(&count) == format!("{sum}\n").into_bytes());
        let [ours, theirs] = medians([&|| ask(&count), &|| ask(&census)]);
        baseline_row(&format!("`weights` of all 256 cubes of 2×2×2 in the sponge, {work}"), ours, "its census", theirs);
    }

    let find =
        |depth: u32| ask(&format!("/fractal/find?preset=fibonacci&pattern=101&limit=100000&format=text&depth={depth}"));
    assert!(find(1000) == find(30));
    let [ours, theirs] = medians([&|| find(1000), &|| find(30)]);
    baseline_row("100,000 places of `101` in the Fibonacci word, depth 1,000", ours, "the same at depth 30", theirs);
}

pub fn growth() {
    let row = |work, sizes, url: &str, values: [&str; 3]| {
        growth_row(work, sizes, each(&values.map(|value| url.replace('N', value)), |url| ask(url)));
    };
    let sizes = "depth 100, 1,000, 10,000";
    let depths = ["100", "1000", "10000"];
    let boxes = "10^4, 10^5, 10^6 boxes";
    let widths = ["100", "316", "1000"];
    row("exact density of the carpet, s = 20", boxes, "/carpet/density?s=20&width=N", widths);
    row("density PNG of the carpet, s = 1,000", boxes, "/carpet/density?s=1000&width=N&format=png", widths);
    row(
        "exact 32×32 density of the carpet",
        "depth 10, 100, 1,000",
        "/carpet/density?s=N&width=32",
        ["10", "100", "1000"],
    );
    row("316×316 density PNG of the carpet", sizes, "/carpet/density?s=N&width=316&format=png", depths);
    let census = "/fractal/census?preset=squiral";
    let patterns = ["4", "13", "41"].map(|side| format!("{census}&depth=20&height={side}&width={side}"));
    growth_row("census of the squiral, depth 20", "4×4, 13×13, 41×41", each(&patterns, |url| ask(url)));
    row("8×8 census of the squiral", sizes, &format!("{census}&depth=N&height=8&width=8"), depths);
    row(
        "series of `XX/XX` in the carpet",
        sizes,
        "/fractal/series?preset=sierpinski-carpet&pattern=XX/XX&depth=N",
        depths,
    );
    row(
        "find a ring after 10^80 others",
        sizes,
        &format!("/carpet/find?s=N&pattern=000/010/000&limit=1&skip=1{:080}", 0),
        depths,
    );
}

/// Prints the time for each of some paths and queries.
pub fn time(urls: &[String]) {
    for url in urls {
        println!("{} {url}", show(medians([&|| stream(url)])[0]));
    }
}
