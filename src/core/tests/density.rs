//! Exact boxes against the oracle and against `count`, and pictures against exact boxes.

use fastrand::Rng;
use num_bigint::BigUint;

use super::draw::{deep_fractals, equal_blocks, large_bounds, pick, random_bounds, small_fractal};
use super::{Bounds, Written, ample, at, count, oracle, preset, whole, window};
use crate::core::density::by_bounds;
use crate::core::model::cell_at;
use crate::core::num::Counters;
use crate::core::{Boxes, Budget, Fractal, Precision, Shade, Shape, Steps, Window, density, shares, volume};

fn values(counts: &Counters, boxes: Boxes) -> Vec<BigUint> {
    (0..volume(boxes.shape)).map(|index| counts.value(index)).collect()
}

/// The nearest float, or nearly.
fn quotient(above: &BigUint, below: &BigUint) -> f64 {
    let shift = (below.bits() + 64).saturating_sub(above.bits());
    let scaled: f64 = ((above << shift) / below).to_string().parse().unwrap();
    (0..shift).fold(scaled, |value, _| value / 2.0)
}

fn bounds_of(window: &Window, boxes: Shape, index: usize) -> Bounds<BigUint> {
    let edge = |axis: usize, more: usize| {
        &window.size()[axis] * (cell_at(boxes, index)[axis] + more) / boxes[axis] + &window.spans[axis].first
    };
    [0, 1, 2].map(|axis| [edge(axis, 0), edge(axis, 1) - 1u8])
}

/// Checks both shades of a picture against the exact boxes, and returns those.
fn check_picture(fractal: &Fractal, window: &Window, shape: Shape, of: u8) -> Vec<BigUint> {
    let boxes = Boxes { shape, of };
    let counts = values(&density(fractal, window, boxes, &mut ample()).unwrap(), boxes);
    let area = |at: usize| {
        bounds_of(window, shape, at).into_iter().map(|[first, last]| last - first + 1u8).product::<BigUint>()
    };
    let fullest =
        (0..counts.len()).max_by(|&one, &two| (&counts[one] * area(two)).cmp(&(&counts[two] * area(one)))).unwrap();
    for (shade, precision, error) in [
        (Shade::Absolute, Precision::Fine, 1e-6),
        (Shade::Relative, Precision::Fine, 1e-6),
        (Shade::Relative, Precision::Coarse, 1e-3),
    ] {
        for (at, share) in
            shares(fractal, window, boxes, shade, precision, &mut ample()).unwrap().into_iter().enumerate()
        {
            let expected = match shade {
                _ if counts[at] == BigUint::ZERO => 0.0,
                Shade::Absolute => quotient(&counts[at], &area(at)),
                Shade::Relative => quotient(&(&counts[at] * area(fullest)), &(area(at) * &counts[fullest])),
            };
            // Below 2^-1022, floats are evenly spaced.
            let agrees = (share - expected).abs() <= error * expected + f64::from_bits(2)
                && (share == 0.0) == (counts[at] == BigUint::ZERO);
            assert!(agrees, "box {at} is {share:e}, not {expected:e}: {shade:?} {boxes:?} {window:?}");
        }
    }
    counts
}

#[test]
fn random_boxes() {
    let mut rng = Rng::with_seed(7);
    for _ in 0..500 {
        let (written, fractal, built) = small_fractal(&mut rng, 20_000);
        for _ in 0..4 {
            let bounds = random_bounds(&mut rng, &built);
            let most = pick(&mut rng, &[2, 7, 16]);
            let shape = bounds.map(|[first, last]| rng.usize(1..=most.min(last - first + 1)));
            let of = rng.u8(..fractal.alphabet().len() as u8);
            let expected = oracle::boxes(&oracle::crop(&built, bounds), shape, fractal.alphabet()[usize::from(of)]);
            let window = window(&fractal, &bounds);
            let boxes = Boxes { shape, of };
            // So little memory that the bands of columns are not all kept at once.
            let unrendered = by_bounds(&fractal, &window, boxes, &mut Budget::new(Steps::MAX, 60_000));
            let unrendered = unrendered.or_else(|_| by_bounds(&fractal, &window, boxes, &mut ample())).unwrap();
            for counts in [check_picture(&fractal, &window, shape, of), values(&unrendered, boxes)] {
                let is_right = counts.into_iter().eq(expected.iter().map(|&count| count.into()));
                assert!(is_right, "{boxes:?} within {bounds:?} of {written:?} at depth {}", fractal.depth());
            }
        }
    }
}

#[test]
fn deep_boxes_sum_to_the_window_and_agree_with_count() {
    let mut rng = Rng::with_seed(8);
    let many = equal_blocks(&mut rng, 5, [3, 2, 4], [1; 3], false).at(40);
    for fractal in deep_fractals(&mut rng).into_iter().chain([many]) {
        let all = window(&fractal, &large_bounds(&mut rng, &fractal));
        let shape = [0, 1, 2].map(|axis| if all.size()[axis].bits() > 3 { [2, 5, 7][axis] } else { 1 });
        for of in 0..2 {
            let name = char::from(fractal.alphabet()[usize::from(of)]).to_string();
            let counts = check_picture(&fractal, &all, shape, of);
            let index = rng.usize(..volume(shape));
            assert_eq!(counts.iter().sum::<BigUint>(), count(&fractal, &all, &name));
            assert_eq!(counts[index], count(&fractal, &window(&fractal, &bounds_of(&all, shape, index)), &name));
        }
    }
}

/// Each number of symbols up to 6 has code of its own, and counts change type at 2^128 cells.
#[test]
fn boxes_agree_with_count_under_any_number_of_symbols_and_around_the_longest_short_count() {
    let mut rng = Rng::with_seed(9);
    for symbols in 1..=8 {
        for (start, depth) in [([1, 3, 5], 15), ([1, 3, 85], 15), ([1, 1, 1], 16), ([1, 150, 200], 1), ([1, 2, 1], 16)]
        {
            let fractal = equal_blocks(&mut rng, symbols, [1, 16, 16], start, false).at(depth);
            let all = whole(&fractal);
            let name = char::from(fractal.alphabet()[0]).to_string();
            for shape in [[1, 1, 1], [1, 3, 7]] {
                let boxes = Boxes { shape, of: 0 };
                let counts = values(&by_bounds(&fractal, &all, boxes, &mut ample()).unwrap(), boxes);
                let index = rng.usize(..counts.len());
                assert_eq!(counts.iter().sum::<BigUint>(), count(&fractal, &all, &name));
                assert_eq!(counts[index], count(&fractal, &window(&fractal, &bounds_of(&all, shape, index)), &name));
                assert_eq!(counts, check_picture(&fractal, &all, shape, 0));
            }
        }
    }
}

#[test]
fn pictures_find_cells_that_lie_only_in_a_sliver() {
    let third = BigUint::from(3u8).pow(999);
    let dust = at(Fractal::cantor(), 1000);
    let line = Written::new("X:.../XXX/...,.:.../.../...", "X").at(1000);
    let part = |rows: [&BigUint; 2], columns: [&BigUint; 2]| {
        window(&dust, &[[&BigUint::ZERO; 2], rows, columns].map(|span| span.map(Clone::clone)))
    };
    // The dust's middle third, and one more cell at each end: its only cells are the window's four corners.
    let zero = &BigUint::ZERO;
    let before = &(&third - 1u8);
    let after = &(&third * 2u8);
    let corners = check_picture(&dust, &part([before, after], [before, after]), [1, 3, 3], 1);
    assert_eq!(corners, [1u8, 0, 1, 0, 0, 0, 1, 0, 1].map(BigUint::from));
    // One row of cells, beside boxes that hold 4^999.
    check_picture(&dust, &part([zero, after], [zero, after]), [1, 2, 2], 1);
    // A line that is the first row of its boxes, and a diagonal that passes through their corners.
    check_picture(&line, &whole(&line), [1, 2, 5], 1);
    let triangle = preset("sierpinski-triangle", 1000);
    check_picture(&triangle, &whole(&triangle), [1, 7, 7], 1);
    // A window far longer than it is wide.
    check_picture(&dust, &part([zero, after], [&2u8.into(), &20u8.into()]), [1, 10, 4], 1);
}

#[test]
fn a_faint_box_beside_a_full_one_keeps_its_precision() {
    for (faint, depths) in [("b./..", [500, 512, 530]), ("bb/..", [900, 1000, 1060]), ("bb/b.", [900, 1000, 2500])] {
        for depth in depths {
            let written =
                Written { names: vec![(b'b', b'a')], ..Written::new(&format!("a:aa/aa,b:{faint},.:../.."), "ab") };
            let fractal = written.at(depth);
            check_picture(&fractal, &whole(&fractal), [1, 1, 2], 1);
            check_picture(&fractal, &whole(&fractal), [1, 3, 7], 1);
        }
    }
}
