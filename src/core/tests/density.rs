//! Exact boxes against the oracle and against `count`, and pictures against exact boxes.

use fastrand::Rng;
use num_bigint::BigUint;

use super::draw::{deep_fractals, large_bounds, random_bounds, small_fractal};
use super::{ample, count, grid, oracle, whole, window};
use crate::core::{Boxes, Fractal, Precision, Shade, Span, Window, density, shares};

fn exact(fractal: &Fractal, window: &Window, boxes: Boxes) -> Vec<BigUint> {
    let counts = density(fractal, window, boxes, &mut ample()).unwrap();
    (0..boxes.height * boxes.width).map(|index| counts.get(index / boxes.width, index % boxes.width)).collect()
}

/// The nearest float, or nearly.
fn quotient(above: &BigUint, below: &BigUint) -> f64 {
    let shift = (below.bits() + 64).saturating_sub(above.bits());
    let scaled: f64 = ((above << shift) / below).to_string().parse().unwrap();
    (0..shift).fold(scaled, |value, _| value / 2.0)
}

/// Checks both shades of a picture against the exact boxes, and returns those.
fn check_picture(fractal: &Fractal, window: &Window, boxes: Boxes) -> Vec<BigUint> {
    let counts = exact(fractal, window, boxes);
    let length =
        |span: &Span, index: usize, boxes: usize| span.length() * (index + 1) / boxes - span.length() * index / boxes;
    let area = |at: usize| {
        length(&window.rows, at / boxes.width, boxes.height) * length(&window.columns, at % boxes.width, boxes.width)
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
            let agrees = (share - expected).abs() <= error * expected + 1e-300
                && (share == 0.0) == (counts[at] == BigUint::ZERO);
            assert!(agrees, "box {at} is {share}, not {expected}: {shade:?} {boxes:?} {window:?} {fractal:?}");
        }
    }
    counts
}

#[test]
fn random_boxes() {
    let mut rng = Rng::with_seed(7);
    for _ in 0..400 {
        let fractal = small_fractal(&mut rng, 30_000);
        let rows = oracle::build(&fractal);
        for _ in 0..4 {
            let bounds = random_bounds(&mut rng, rows.len(), rows[0].len());
            let rows = oracle::crop(&rows, bounds);
            let mut boxes = |cells: usize| rng.usize(1..=cells.min([2, 7, 24][cells % 3]));
            let (height, width) = (boxes(rows.len()), boxes(rows[0].len()));
            let of = rng.u8(..fractal.alphabet().len() as u8);
            let expected = oracle::boxes(&rows, (height, width), fractal.alphabet()[usize::from(of)].into());
            let counts = check_picture(&fractal, &window(&fractal, bounds), Boxes { height, width, of });
            assert!(
                counts.into_iter().eq(expected.into_iter().map(|(count, _)| count.into())),
                "{bounds:?} of {fractal:?}"
            );
        }
    }
}

#[test]
fn deep_boxes_sum_to_the_window_and_agree_with_count() {
    let mut rng = Rng::with_seed(8);
    for fractal in deep_fractals(&mut rng) {
        let bounds = large_bounds(&mut rng, &fractal);
        let all = window(&fractal, bounds.each_ref());
        for of in 0..2 {
            let name = char::from(fractal.alphabet()[usize::from(of)]).to_string();
            let counts = check_picture(&fractal, &all, Boxes { height: 5, width: 7, of });
            assert_eq!(counts.iter().sum::<BigUint>(), count(&fractal, &all, &name));
            let [r1, _, c1, _] = &bounds;
            let first = [r1, &(r1 + all.height() / 5u8 - 1u8), c1, &(c1 + all.width() / 7u8 - 1u8)];
            assert_eq!(counts[0], count(&fractal, &window(&fractal, first), &name));
        }
    }
}

#[test]
fn pictures_find_cells_that_lie_only_in_a_sliver() {
    let third = BigUint::from(3u8).pow(999);
    let mask = |text: &str| Fractal::mask(&grid(text), b'.', b'X', 1000).unwrap();
    let (dust, line, triangle) = (Fractal::cantor(1000), mask(".../XXX/..."), mask("X./XX"));
    // The dust's middle third, and one more cell at each end: its only cells are the window's four corners.
    let (before, after) = (&third - 1u8, &third * 2u8);
    let corners =
        check_picture(&dust, &window(&dust, [&before, &after, &before, &after]), Boxes { height: 3, width: 3, of: 1 });
    assert_eq!(corners, [1u8, 0, 1, 0, 0, 0, 1, 0, 1].map(BigUint::from));
    // One row of cells, beside boxes that hold 4^999.
    check_picture(
        &dust,
        &window(&dust, [&0u8.into(), &after, &0u8.into(), &after]),
        Boxes { height: 2, width: 2, of: 1 },
    );
    // A line that is the first row of its boxes, and a diagonal that passes through their corners.
    check_picture(&line, &whole(&line), Boxes { height: 2, width: 5, of: 1 });
    check_picture(&triangle, &whole(&triangle), Boxes { height: 7, width: 7, of: 1 });
    // A window far longer than it is wide.
    check_picture(
        &dust,
        &window(&dust, [&0u8.into(), &after, &2u8.into(), &20u8.into()]),
        Boxes { height: 10, width: 4, of: 1 },
    );
}
