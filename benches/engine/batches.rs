//! Batches, each timed from its request to its answer's bytes.

use std::fmt::Write;

use fastrand::Rng;

use crate::surveys::{ask, post};
use crate::timing::medians;
use crate::{VALID, baseline_row};

const POINTS: usize = 200_000;

pub fn against_others() {
    let mut rng = Rng::with_seed(34);
    let windows: Vec<_> = (0..10_000)
        .map(|_| {
            let mut bounds = [(); 4].map(|()| rng.u32(..3u32.pow(10)));
            bounds.chunks_mut(2).for_each(<[u32]>::sort_unstable);
            bounds
        })
        .collect();
    let fixed = "/carpet/count?s=10&pattern=000/010/000&format=text";
    let urls: Vec<_> =
        windows.iter().map(|[r1, r2, c1, c2]| format!("{fixed}&r1={r1}&r2={r2}&c1={c1}&c2={c2}")).collect();
    let body = values(windows.iter().map(|[r1, r2, c1, c2]| format!("{r1} {r2} {c1} {c2}")));
    let batch = || post(&format!("/batch{fixed}&vary=r1,r2,c1,c2"), &body);
    let singles = || urls.iter().flat_map(|url| ask(url)).collect();
    assert!(batch() == singles());
    let [ours, theirs] = medians([&batch, &singles]);
    baseline_row("10,000 counts in random windows of the carpet, s = 10", ours, "a request for each", theirs);

    let body = values((0..POINTS).map(|_| rng.u64(..1 << 60).to_string()));
    let batch = || post("/batch/fractal/curve?preset=hilbert-curve&depth=30&limit=1&vary=skip&format=text", &body);
    let only_hilbert = || {
        let mut text = String::new();
        for number in body["values=".len()..].lines() {
            let (x, y) = fast_hilbert::h2xy::<u32>(number.parse().expect(VALID), 30);
            writeln!(text, "{x} {y}").expect(VALID);
        }
        text.into_bytes()
    };
    assert!(batch() == only_hilbert());
    let [ours, theirs] = medians([&batch, &only_hilbert]);
    baseline_row("200,000 points of Hilbert's curve at depth 30", ours, "the crate fast_hilbert", theirs);
}

/// A form that has these lines as its `values`.
fn values(lines: impl Iterator<Item = String>) -> String {
    format!("values={}", lines.collect::<Vec<_>>().join("\n"))
}
