//! What each special method gains, under the default limits.

use fastrand::Rng;
use fractald::internal::{Limits, Special, answer_offline};

use crate::VALID;
use crate::timing::{medians, show};

const SLOW_WORD: &str = "rule=a:ab,b:bc,c:cd,d:d&start=a";

pub fn gains() {
    let limits = Limits::from_flags(["--max-depth=1000"]).expect(VALID);
    println!("\n| Method | Example | Its time | Without it |\n| --- | --- | --- | --- |");
    for (method, example, url) in examples() {
        let (path, query) = url.split_once('?').expect(VALID);
        let with = || answer_offline(path, query, &[], &limits).ok();
        let without = || method.without(with);
        let answer = with().expect(VALID);
        let (time, gain) = if let Some(other) = without() {
            // A picture's shades may differ within their precision.
            assert!(other == answer || query.contains("format=png"), "{method:?} changes the answer");
            let [time, other_time] = medians([&with, &without]);
            (time, format!("{:.1}× as long", other_time / time))
        } else {
            (medians([&with])[0], "Refused".into())
        };
        println!("| {method:?} | {example} | {} | {gain} |", show(time));
    }
}

fn examples() -> Vec<(Special, &'static str, String)> {
    let mut rng = Rng::with_seed(37);
    let [few, many, others] = [(16, 4), (62, 2), (62, 2)].map(|(symbols, side)| random_rule(&mut rng, symbols, side));
    let (rule_of_16, rule_of_62) = (format!("rule={few}"), format!("rule={many}"));
    let two_rules = format!(r#"rules=["{many}","{others}"]"#);
    let sparse = |rule: &str, depth: u32, fixed: &[usize]| {
        let pattern = grid(200, |cell| if fixed.contains(&cell) { '0' } else { '?' });
        format!("/fractal/count?{rule}&start=0&depth={depth}&pattern={pattern}")
    };
    let cubes = (0..256).map(|bits| {
        let [a, b, c, d] = [0, 2, 4, 6].map(|shift| ["..", "X.", ".X", "XX"][bits >> shift & 3]);
        format!("{a}/{b}//{c}/{d}:{bits}")
    });
    let cubes = cubes.collect::<Vec<_>>().join(",");
    let windows =
        (0..1000).map(|_| format!("{},{}", rng.u32(..20_000), rng.u32(20_000..50_000))).collect::<Vec<_>>().join("%0A");
    let picture = |depth: u32, width: u32| format!("/carpet/density?s={depth}&width={width}&format=png");
    vec![
        (Special::Ancestors, "The ring in the carpet at depth 9", "/carpet/count?s=9&pattern=000/010/000".into()),
        (
            Special::Scan,
            "Three cells in 200×200 wildcards, under two rules of 62 symbols at depth 11",
            sparse(&two_rules, 11, &[0, 20_123, 39_999]),
        ),
        (Special::Pairs, "Two such cells, under 16 symbols at depth 100", sparse(&rule_of_16, 100, &[0, 39_999])),
        (Special::EveryPlacement, "The wildcards alone, under 62 symbols at depth 100", sparse(&rule_of_62, 100, &[])),
        (
            Special::Seams,
            "`complexity` to 300 of Hilbert's word at depth 1,000",
            "/fractal/complexity?preset=hilbert-curve&depth=1000&size=300".into(),
        ),
        (
            Special::OneCensus,
            "All 256 cubes of 2×2×2 in the sponge at depth 100",
            format!("/solid/count?preset=menger-sponge&depth=100&weights={cubes}"),
        ),
        (
            Special::WindowSums,
            "1,000 windows of the carpet at depth 10",
            format!("/batch/carpet/count?s=10&pattern=000/010/000&r1=5&c2=55000&vary=c1,r2&values={windows}"),
        ),
        (
            Special::DepthFirst,
            "`a:ab,b:bc,c:cd,d:d` at depth 200",
            format!("/fractal/region?{SLOW_WORD}&depth=200&format=text"),
        ),
        (Special::SummedBoxes, "A 1000×1000 PNG of the carpet at depth 9", picture(9, 1000)),
        (Special::FourCorners, "The same at depth 1,000", picture(1000, 1000)),
        (Special::PowerOfTheRule, "A 316×316 PNG at depth 1,000", picture(1000, 316)),
        (
            Special::Leaps,
            "A point of Hilbert's curve at depth 1,000",
            "/fractal/curve?preset=hilbert-curve&depth=1000&skip=3^1260&limit=1".into(),
        ),
    ]
}

/// A square whose cells, numbered in order, are what `cell` gives.
fn grid(side: usize, mut cell: impl FnMut(usize) -> char) -> String {
    (0..side).map(|row| (row * side..(row + 1) * side).map(&mut cell).collect::<String>()).collect::<Vec<_>>().join("/")
}

fn random_rule(rng: &mut Rng, symbols: usize, side: usize) -> String {
    let names: Vec<char> = ('0'..='9').chain('a'..='z').chain('A'..='Z').take(symbols).collect();
    let entries = names.iter().map(|name| format!("{name}:{}", grid(side, |_| names[rng.usize(..symbols)])));
    entries.collect::<Vec<_>>().join(",")
}
