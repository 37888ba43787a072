//! Every size at once, against a census for each.

use crate::surveys::ask;
use crate::timing::{medians, show};
use crate::{each, growth_row};

const WORD: &str = "rule=0:01,1:10&start=0&depth=100&format=text";
const SQUIRAL: &str = "preset=squiral&depth=100&format=text";

pub fn against_censuses() {
    let row = |work: &str, ours: f64, baseline: &str, theirs: f64| {
        println!("| {work} | {} | {baseline} | {} | {:.1}× |", show(ours), show(theirs), theirs / ours);
    };
    let census =
        |fields: String| String::from_utf8_lossy(&ask(&format!("/fractal/census?{fields}&limit=0"))).into_owned();

    // These take seconds, so they are timed once.
    let began = std::time::Instant::now();
    let by_censuses: Vec<_> =
        (1..=1000).map(|size| format!("{size} {}", census(format!("{WORD}&width={size}")))).collect();
    let censuses = began.elapsed().as_secs_f64();
    let word = || ask(&format!("/fractal/complexity?{WORD}&size=1000"));
    assert!(word() == by_censuses.concat().as_bytes());
    row("sizes 1 to 1,000 of the Thue–Morse word, depth 100", medians([&word])[0], "1,000 censuses", censuses);

    let squares = || ask(&format!("/fractal/complexity?{SQUIRAL}&size=42"));
    let greatest = || census(format!("{SQUIRAL}&height=42&width=42")).into_bytes();
    assert!(squares().ends_with(&greatest()));
    let [ours, theirs] = medians([&squares, &greatest]);
    row("sizes 1 to 42 of the squiral, depth 100", ours, "one census at 42", theirs);
}

pub fn growth() {
    let urls = [100, 1000, 10_000].map(|size| format!("/fractal/complexity?{WORD}&size={size}"));
    growth_row("complexity of the Thue–Morse word", "size 100, 1,000, 10,000", each(&urls, |url| ask(url)));
}
