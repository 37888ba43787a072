//! Complexity against built grids, and against the census where no oracle can reach.

use fastrand::Rng;

use super::draw::{deep_fractals, large_bounds, pick, random_bounds, small_fractal};
use super::{Written, ample, oracle, preset, whole, window};
use crate::core::{Budget, Fractal, Steps, Window, census, complexity};

fn by_census(fractal: &Fractal, window: &Window, size: usize) -> usize {
    let shape = window.size().map(|side| if side.bits() > 1 { size } else { 1 });
    census(fractal, window, shape, &mut ample(), |census, _| census.distinct()).unwrap()
}

#[test]
fn random_complexities() {
    let mut rng = Rng::with_seed(5942);
    let mut by_axes = [0; 4];
    for _ in 0..500 {
        let (written, fractal, built) = small_fractal(&mut rng, 3_000);
        for _ in 0..3 {
            let bounds = random_bounds(&mut rng, &built);
            let seen = oracle::crop(&built, bounds);
            let sides = oracle::shape(&seen);
            let size = pick(&mut rng, &[1, 2, 3, 5, 12, 40]);
            let of_size = |size: usize| {
                oracle::census(&seen, sides.map(|side| if side > 1 { size } else { 1 }), fractal.alphabet())
            };
            let greatest = if sides == [1; 3] { 1 } else { size };
            let expected: Vec<_> =
                (1..=greatest).map(|size| of_size(size).len()).take_while(|&count| count > 0).collect();
            let found = complexity(&fractal, &window(&fractal, &bounds), size, &mut ample());
            assert_eq!(found, Ok(expected), "within {bounds:?} of {written:?} at depth {}", fractal.depth());
            by_axes[sides.iter().filter(|&&side| side > 1).count()] += 1;
        }
    }
    assert!(by_axes.iter().all(|&windows| windows > 10), "{by_axes:?} prove little");
}

/// Most windows in the test above are small enough to be rendered whole. These are not, so tiles give their patches.
#[test]
fn a_deep_complexity_agrees_with_the_census() {
    let mut rng = Rng::with_seed(6697);
    let mut fractals = deep_fractals(&mut rng);
    fractals.push(Written::new("a:aab,b:b", "a").at(1000));
    fractals.push(Written::new("a:ab,b:bc,c:c", "a").at(1000));
    for fractal in fractals {
        let large = large_bounds(&mut rng, &fractal);
        let mut windows = vec![whole(&fractal), window(&fractal, &large)];
        // One row, one column, and one line through the layers.
        for axis in 0..3 {
            let mut line = large.clone().map(|[first, _]| [first.clone(), first]);
            line[axis] = large[axis].clone();
            windows.push(window(&fractal, &line));
        }
        for window in windows.iter().filter(|window| window.shape() != Some([1; 3])) {
            let is_line = window.size().iter().filter(|side| side.bits() > 1).count() == 1;
            let size = if is_line { 23 } else { 3 };
            let found = complexity(&fractal, window, size, &mut ample()).unwrap();
            for size in [1, size - 1, size] {
                assert_eq!(found[size - 1], by_census(&fractal, window, size), "size {size} in {window:?}");
            }
        }
    }
}

/// The cells that tiles render must stop at the window's edge, wherever that cuts them.
#[test]
fn every_small_window_of_a_large_grid_agrees_with_the_census() {
    let mut rng = Rng::with_seed(3);
    let mut written = Written::new("a:aab/aaa/caa,b:bbb/bbb/bbb,c:ccc/cac/ccc", "ab/bc");
    for names in [vec![], vec![(b'c', b'a')]] {
        written.names = names;
        let fractal = written.at(6);
        for _ in 0..60 {
            let mut span = || {
                let first = rng.usize(..700);
                [first, first + rng.usize(300..700)]
            };
            let window = window(&fractal, &[[0, 0], span(), span()]);
            let expected: Vec<_> = (1..=6).map(|size| by_census(&fractal, &window, size)).collect();
            // So few bytes cannot hold the window.
            assert_eq!(complexity(&fractal, &window, 6, &mut Budget::new(Steps::MAX, 1 << 20)), Ok(expected));
        }
    }
}

#[test]
fn a_size_that_is_far_too_large_is_refused_before_the_work() {
    for (name, size) in [("squiral", 1 << 20), ("squiral", 400)] {
        let fractal = preset(name, 100);
        let mut budget = Budget::new(Steps(2_000_000_000), 128 << 20);
        assert!(complexity(&fractal, &whole(&fractal), size, &mut budget).is_err());
        assert!(budget.steps_spent() < Steps(100_000_000), "{name} at {size} spent {}", budget.steps_spent());
    }
}

/// Their constants and slow symbols make tiles multiply.
#[test]
fn words_that_grow_slowly_are_answered_at_depth_1000() {
    let slow = Written::new("a:ab,b:bc,c:cd,d:d", "a").at(1000);
    let hilbert = Written::new("A:+BF-AFA-FB+,B:-AF+BFB+FA-,F:F,+:+,-:-", "A").at(1000);
    for fractal in [slow, hilbert] {
        let budget = &mut Budget::new(Steps(500_000_000), 128 << 20);
        let found = complexity(&fractal, &whole(&fractal), 300, budget).unwrap();
        assert_eq!(found[29], by_census(&fractal, &whole(&fractal), 30));
    }
}
