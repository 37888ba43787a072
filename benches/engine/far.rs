//! Counts modulo a prime at depths too great to walk, each timed from its request to its answer's bytes.

use fractald::internal::{Limits, answer_offline};
use num_bigint::BigUint;

use crate::timing::medians;
use crate::{VALID, baseline_row, each, growth_row};

const PRIME: u32 = 1_000_000_007;
const DUST: &str = "/cantor/count?pattern=X";

/// The count that a path, a query and a body ask for, under the default limits.
fn counter() -> impl Fn(&str, &str) -> Vec<u8> {
    let limits = Limits::from_flags(["--max-depth=1000"]).expect(VALID);
    move |url, body| {
        let (path, query) = url.split_once('?').expect(VALID);
        answer_offline(path, &format!("{query}&format=text"), body.as_bytes(), &limits).expect(VALID)
    }
}

fn number(answer: &[u8]) -> BigUint {
    BigUint::parse_bytes(answer.trim_ascii(), 10).expect(VALID)
}

/// `base` to the power 10^`digits`, modulo the prime.
fn power(base: usize, digits: u32) -> BigUint {
    BigUint::from(base).modpow(&BigUint::from(10u8).pow(digits), &PRIME.into())
}

pub fn against_near_depths() {
    let count = counter();
    let far = format!("{DUST}&time=1e18&mod={PRIME}");
    let near = format!("{DUST}&time=1000");
    let far = || count(&far, "");
    let near = || count(&near, "");
    assert!(number(&far()) == power(4, 18) && number(&near()) == BigUint::from(4u8).pow(1000));
    let [far, near] = medians([&far, &near]);
    baseline_row("`X` in the dust at time 10^18, modulo 10^9 + 7", far, "the exact count at time 1,000", near);

    let mut rng = fastrand::Rng::with_seed(148);
    let mut row = || (0..1000).map(|_| if rng.bool() { 'X' } else { '.' }).collect::<String>();
    let mask = (0..1000).map(|_| row()).collect::<Vec<_>>().join("/");
    let body = format!(r#"{{"mask":"{mask}"}}"#);
    let cells = mask.matches('X').count();
    // A pair lies within a copy of the mask, or across the seam between the copies that a pair became.
    let pairs = mask.as_bytes().windows(2).filter(|pair| pair == b"XX").count();
    let seams = mask.split('/').filter(|row| row.starts_with('X') && row.ends_with('X')).count();
    let inverse = BigUint::from(cells - seams).modinv(&PRIME.into()).expect(VALID);
    let far_pairs = (power(cells, 18) + PRIME - power(seams, 18)) * inverse * pairs % PRIME;
    for (pattern, far_count, near_count) in
        [("X", power(cells, 18), cells * cells), ("XX", far_pairs, pairs * (cells + seams))]
    {
        let url = format!("/fractal/count?pattern={pattern}");
        let far = format!("{url}&depth=1e18&mod={PRIME}");
        let near = format!("{url}&depth=2");
        let far = || count(&far, &body);
        let near = || count(&near, &body);
        assert!(number(&far()) == far_count && number(&near()) == near_count.into());
        let [far, near] = medians([&far, &near]);
        let work = format!("`{pattern}` under a random 1000×1000 mask at depth 10^18, modulo 10^9 + 7");
        baseline_row(&work, far, "the exact count at depth 2", near);
    }
}

pub fn growth() {
    let count = counter();
    let url = |digits| format!("{DUST}&time=1e{digits}&mod={PRIME}");
    let digits = [25, 50, 100];
    assert!(digits.iter().all(|&digits| number(&count(&url(digits), "")) == power(4, digits)));
    growth_row(
        "count `X` in the dust, modulo 10^9 + 7",
        "time 10^25, 10^50, 10^100",
        each(&digits.map(url), |url| count(url, "")),
    );
}
