//! The census against the oracle, and against `count` where no oracle can reach.

use fastrand::Rng;
use num_bigint::BigUint;

use super::draw::{deep_fractals, large_bounds, random_bounds, small_fractal};
use super::{ample, count, oracle, whole, window};
use crate::core::{Fractal, PRESETS, Window};

/// The number of patterns, and the first `limit` with their counts.
fn census(fractal: &Fractal, window: &Window, size: (usize, usize), limit: usize) -> (usize, Vec<(String, BigUint)>) {
    let census = crate::core::census(fractal, window, size, &mut ample()).unwrap();
    let row = |places: &[u8]| places.iter().map(|&place| char::from(fractal.alphabet()[usize::from(place)])).collect();
    let listed = census.most_frequent(limit, &mut ample()).unwrap();
    (
        census.distinct(),
        listed
            .map(|(cells, count)| (cells.chunks(size.1).map(row).collect::<Vec<String>>().join("/"), count))
            .collect(),
    )
}

#[test]
fn random_censuses() {
    let (mut rng, mut varied) = (Rng::with_seed(375_874), 0);
    for _ in 0..400 {
        let fractal = small_fractal(&mut rng, 5_000);
        let rows = oracle::build(&fractal);
        for _ in 0..4 {
            let bounds = random_bounds(&mut rng, rows.len(), rows[0].len());
            let mut length = |cells: usize| rng.usize(1..=[2, 4, 9, 70][cells % 4].min(cells + 1));
            let size = (length(bounds[1] - bounds[0] + 1), length(bounds[3] - bounds[2] + 1));
            let limit = [0, 3, usize::MAX, usize::MAX][rng.usize(..4)];
            let expected = oracle::census(&oracle::crop(&rows, bounds), size, fractal.alphabet());
            let listed = expected.iter().take(limit).map(|(text, count)| (text.clone(), (*count).into())).collect();
            let found = census(&fractal, &window(&fractal, bounds), size, limit);
            assert!(found == (expected.len(), listed), "{size:?} within {bounds:?} of {fractal:?}");
            varied += usize::from(expected.len() > 3);
        }
    }
    assert!(varied > 500, "only {varied} had several patterns, so the test proves little");
}

#[test]
fn a_deep_census_sums_to_the_placements_and_agrees_with_count() {
    let mut rng = Rng::with_seed(6);
    for fractal in deep_fractals(&mut rng) {
        let window = window(&fractal, large_bounds(&mut rng, &fractal));
        let (distinct, patterns) = census(&fractal, &window, (3, 4), usize::MAX);
        let total: BigUint = patterns.iter().map(|(_, count)| count).sum();
        assert_eq!((patterns.len(), total), (distinct, (window.height() - 2u8) * (window.width() - 3u8)));
        for (pattern, listed) in [&patterns[0], &patterns[distinct / 2], &patterns[distinct - 1]] {
            assert_eq!(count(&fractal, &window, pattern), *listed);
        }
    }
}

/// OEIS A375874.
#[test]
fn the_squiral_has_its_published_number_of_patterns() {
    let squiral = PRESETS[6].fractal(1000);
    let distinct = [3, 42].map(|side| census(&squiral, &whole(&squiral), (side, side), 0).0);
    assert_eq!(distinct, [70, 29_190]);
}
