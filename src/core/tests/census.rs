//! The census against the oracle, and against `count` where no oracle can reach.

use fastrand::Rng;
use num_bigint::BigUint;

use super::draw::{deep_fractals, large_bounds, pick, random_bounds, small_fractal};
use super::{ample, count, oracle, preset, whole, window};
use crate::core::{Budget, Fractal, Shape, Steps, Window, distinct};

/// The number of patterns, and the first `limit` with their counts.
fn census(fractal: &Fractal, window: &Window, size: Shape, limit: usize) -> (usize, Vec<(Vec<u8>, BigUint)>) {
    let found = crate::core::census(fractal, window, size, &mut ample(), |census, budget| {
        let cells =
            |index| census.cells(index).into_iter().map(|place| fractal.alphabet()[usize::from(place)]).collect();
        let listed = census.most_frequent(limit, budget).unwrap().into_iter();
        (census.distinct(), listed.map(|index| (cells(index), census.counts().value(index))).collect())
    });
    found.unwrap()
}

#[test]
fn random_censuses() {
    let mut rng = Rng::with_seed(375_874);
    let mut varied = 0;
    for _ in 0..600 {
        let (written, fractal, built) = small_fractal(&mut rng, 4_000);
        for _ in 0..4 {
            let bounds = random_bounds(&mut rng, &built);
            let longest = pick(&mut rng, &[2, 4, 9, 70]);
            let size =
                bounds.map(|[first, last]| rng.usize(1..=longest.min(last - first + 1 + usize::from(last > first))));
            let limit = pick(&mut rng, &[0, 3, usize::MAX, usize::MAX]);
            let expected = oracle::census(&oracle::crop(&built, bounds), size, fractal.alphabet());
            let listed = expected.iter().take(limit).map(|(cells, count)| (cells.clone(), (*count).into())).collect();
            let found = census(&fractal, &window(&fractal, &bounds), size, limit);
            assert!(
                found == (expected.len(), listed),
                "{size:?} within {bounds:?} of {written:?} at depth {}",
                fractal.depth()
            );
            varied += usize::from(expected.len() > 3);
        }
    }
    assert!(varied > 700, "only {varied} had several patterns, so the test proves little");
}

#[test]
fn a_deep_census_sums_to_the_placements_and_agrees_with_count() {
    let mut rng = Rng::with_seed(6);
    for fractal in deep_fractals(&mut rng) {
        let window = window(&fractal, &large_bounds(&mut rng, &fractal));
        let size = [0, 1, 2].map(|axis| if window.size()[axis].bits() > 2 { [2, 3, 4][axis] } else { 1 });
        let (distinct, patterns) = census(&fractal, &window, size, usize::MAX);
        let placements: BigUint = window.size().iter().zip(size).map(|(side, size)| side + 1u8 - size).product();
        assert_eq!((patterns.len(), patterns.iter().map(|(_, count)| count).sum()), (distinct, placements));
        for (cells, listed) in [&patterns[0], &patterns[distinct / 2], &patterns[distinct - 1]] {
            let cube =
                cells.chunks(size[1] * size[2]).map(|layer| layer.chunks(size[2]).map(Vec::from).collect()).collect();
            assert_eq!(count(&fractal, &window, &oracle::text(&cube)), *listed);
        }
    }
}

/// The squiral's are OEIS A375874. A Sturmian word has n + 1 factors, and the tribonacci word 2n + 1.
#[test]
fn published_numbers_of_patterns() {
    let cases = [
        ("squiral", [1, 3, 3], 70),
        ("squiral", [1, 42, 42], 29_190),
        ("fibonacci", [1, 1, 1000], 1001),
        ("tribonacci", [1, 1, 1000], 2001),
    ];
    for (name, size, distinct) in cases {
        let fractal = preset(name, 1000);
        assert_eq!(census(&fractal, &whole(&fractal), size, 0).0, distinct);
    }
}

#[test]
fn a_long_words_census_is_refused_before_the_work_though_its_patterns_can_be_counted() {
    let fractal = preset("fibonacci", 1000);
    let size = [1, 1, 100_000];
    let mut budget = Budget::new(Steps(2_000_000_000), 128 << 20);
    assert!(crate::core::census(&fractal, &whole(&fractal), size, &mut budget, |_, _| ()).is_err());
    assert!(budget.steps_spent() < Steps(100_000_000), "it spent {}", budget.steps_spent());
    assert_eq!(distinct(&fractal, &whole(&fractal), size, &mut budget), Ok(100_001));
}
