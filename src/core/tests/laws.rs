//! Deep grids, where only closed forms and consistency can check the answer.

use fastrand::Rng;
use num_bigint::BigUint;

use super::draw::{deep_fractals, equal_blocks, large_bounds};
use super::{Bounds, Written, ample, at, count, find, find_by_each, oracle, page, preset, render, whole, window};
use crate::core::method::Method;
use crate::core::{COLUMN, Fractal, Page};

fn power(base: u32, exponent: u32) -> BigUint {
    BigUint::from(base).pow(exponent)
}

/// A pattern of the fractal's first two names for `a` and `b`, without the rows and layers that a word has no room for.
fn spelt(fractal: &Fractal, text: &str) -> String {
    let text = if whole(fractal).size()[1] == 1u8.into() { text.split('/').next().unwrap() } else { text };
    text.chars().map(|cell| "ab".find(cell).map_or(cell, |place| fractal.alphabet()[place].into())).collect()
}

/// The bounds of a few cells from `first` on, as far as the grid has them.
fn few_from(fractal: &Fractal, first: &[BigUint; 3], more: [u8; 3]) -> Bounds<BigUint> {
    [0, 1, 2]
        .map(|axis| [first[axis].clone(), (&first[axis] + more[axis]).min(whole(fractal).spans[axis].last.clone())])
}

#[test]
fn closed_forms() {
    let counted = |fractal: &Fractal, text| count(fractal, &whole(fractal), text);
    let dust = at(Fractal::cantor(), 1000);
    assert_eq!(counted(&dust, "X"), power(4, 1000));
    assert_eq!(counted(&dust, "."), power(9, 1000) - power(4, 1000));
    assert_eq!(counted(&dust, "X...X"), power(4, 999));
    assert_eq!(counted(&at(Fractal::carpet(3, 1).unwrap(), 1000), "000/010/000"), power(8, 999));
    let widest = at(Fractal::carpet(64, 2).unwrap(), 1000);
    assert_eq!(counted(&widest, "0"), power(4092, 1000));
    assert_eq!(counted(&widest, "??/??"), (power(64, 1000) - 1u8).pow(2));

    let fibonacci = (0..1000).fold([0u8, 1].map(BigUint::from), |[one, two], _| [two.clone(), one + two]);
    assert_eq!(
        ["1", "0", "11"].map(|text| counted(&preset("fibonacci", 1000), text)),
        [fibonacci[0].clone(), fibonacci[1].clone(), 0u8.into()]
    );
    // One symbol never grows, and the other gains two cells a step.
    assert_eq!(counted(&Written::new("a:bab,b:b", "a").at(1000), &"b".repeat(300)), 1402u16.into());
}

#[test]
fn a_region_agrees_with_following_each_cells_path() {
    let mut rng = Rng::with_seed(1);
    for fractal in deep_fractals(&mut rng) {
        // The second window straddles two blocks of the top level, so its rows carry through every digit.
        let seam =
            |axis| fractal.ruler(axis).coordinate(&[0, fractal.widest(1)[axis].min(2) - 1], 0, &mut ample()).unwrap();
        let before_seam = [0, 1, 2].map(|axis| seam(axis).max(2u8.into()) - 2u8);
        for first in [large_bounds(&mut rng, &fractal).map(|[first, _]| first), before_seam] {
            let built = render(&fractal, &window(&fractal, &few_from(&fractal, &first, [3, 4, 6])), usize::MAX);
            for cell in oracle::matches(&built, oracle::whole(&built), "?") {
                let paths = [0, 1, 2]
                    .map(|axis| fractal.ruler(axis).path(&(&first[axis] + cell[axis]), 0, &mut ample()).unwrap());
                let digits = |level| paths.each_ref().map(|path| path.digit(level));
                let top = fractal.start().cells[crate::core::model::index(fractal.start().shape, digits(0))];
                let symbol = (0..fractal.depth())
                    .fold(top, |symbol, level| fractal.rules().at(level).cell(symbol, digits(level + 1)));
                assert_eq!(
                    built[cell[0]][cell[1]][cell[2]],
                    fractal.alphabet()[usize::from(fractal.name_of()[usize::from(symbol)])]
                );
            }
        }
    }
}

#[test]
fn the_counts_of_all_patterns_of_a_size_sum_to_the_placements() {
    let mut rng = Rng::with_seed(2);
    for fractal in deep_fractals(&mut rng) {
        let window = window(&fractal, &large_bounds(&mut rng, &fractal));
        let wild = spelt(&fractal, "??/??");
        let filled = |number: usize| {
            (0..4)
                .fold(wild.clone(), |text, bit| text.replacen('?', &spelt(&fractal, ["a", "b"][number >> bit & 1]), 1))
        };
        let total: BigUint =
            (0..1 << wild.matches('?').count()).map(|number| count(&fractal, &window, &filled(number))).sum();
        assert_eq!(total, count(&fractal, &window, &wild));
    }
}

#[test]
fn adjacent_windows_join() {
    let mut rng = Rng::with_seed(3);
    for fractal in deep_fractals(&mut rng) {
        let bounds = large_bounds(&mut rng, &fractal);
        let pattern = spelt(&fractal, "a?b/?a?");
        let all = count(&fractal, &window(&fractal, &bounds), &pattern);
        for axis in (0..3).filter(|&axis| bounds[axis][1].bits() > 3) {
            // The parts overlap by one cell less than the pattern, so each placement lies in just one.
            let middle = (&bounds[axis][0] + &bounds[axis][1]) / 2u8;
            let mut before = bounds.clone();
            let mut after = bounds.clone();
            before[axis][1] = &middle + axis - 1u8;
            after[axis][0] = middle;
            assert_eq!(
                all,
                [before, after].iter().map(|part| count(&fractal, &window(&fractal, part), &pattern)).sum()
            );
        }
    }
}

#[test]
fn a_region_rendered_where_find_points_shows_the_pattern() {
    let mut rng = Rng::with_seed(4);
    for fractal in deep_fractals(&mut rng) {
        let bounds = large_bounds(&mut rng, &fractal);
        let sample = |first: &[BigUint; 3]| {
            oracle::text(&render(&fractal, &window(&fractal, &few_from(&fractal, first, [1, 2, 3])), usize::MAX))
        };
        let first = bounds.clone().map(|[first, _]| first);
        // The second window is small, so the levels above it are dropped.
        for (bounds, least) in [(bounds, 20), (few_from(&fractal, &first, [9, 60, 200]), 1)] {
            let found = find(&fractal, &window(&fractal, &bounds), &sample(&first), &page(0u8, 20));
            assert!(found.matches.len() >= least && found.matches[0] == first);
            assert!(found.matches.is_sorted_by(|one, two| one < two));
            assert!(found.matches.iter().all(|cell| sample(cell) == sample(&first)));
        }
    }
}

#[test]
fn a_small_window_of_a_deep_grid_counts_as_its_region_does() {
    let mut rng = Rng::with_seed(11);
    for fractal in deep_fractals(&mut rng) {
        let first = large_bounds(&mut rng, &fractal).map(|[first, _]| first);
        let window = window(&fractal, &few_from(&fractal, &first, [5, 40, 70]));
        let pattern = spelt(&fractal, "a?b/?a?");
        let built = render(&fractal, &window, usize::MAX);
        assert_eq!(
            count(&fractal, &window, &pattern),
            oracle::matches(&built, oracle::whole(&built), &pattern).len().into()
        );
    }
}

#[test]
fn pages_of_matches_join_up_and_agree_with_count() {
    let mut rng = Rng::with_seed(5);
    for fractal in deep_fractals(&mut rng) {
        let bounds = large_bounds(&mut rng, &fractal);
        let all = window(&fractal, &bounds);
        let pattern = spelt(&fractal, "a?");
        let total = count(&fractal, &all, &pattern);
        let skip = &total * rng.u32(..) / u32::MAX;
        let page = |skip: BigUint, limit| find(&fractal, &all, &pattern, &page(skip, limit)).matches;
        let six = page(skip.clone(), 6);
        assert_eq!(six, [page(skip.clone(), 2), page(&skip + 2u8, 4)].concat());
        assert_eq!((page(&total - 2u8, 5).len(), page(total, 5).len()), (2, 0));

        // Those in the layers before it, those in the rows above it in its layer, and those before it in its row.
        let mut part = bounds.clone();
        let mut before = BigUint::ZERO;
        for (axis, coordinate) in six[0].iter().enumerate() {
            if *coordinate > bounds[axis][0] {
                part[axis][1] = coordinate - u8::from(axis != COLUMN);
                before += count(&fractal, &window(&fractal, &part), &pattern);
            }
            part[axis] = [coordinate.clone(), coordinate.clone()];
        }
        assert_eq!(before, skip);
    }
}

#[test]
fn ancestors_pairs_and_tiles_agree_at_depth_1000() {
    let mut rng = Rng::with_seed(10);
    let random = [(3, [1, 2, 3]), (2, [1, 1, 5])]
        .map(|(symbols, shape)| equal_blocks(&mut rng, symbols, shape, [1, 5, 2], false).at(1000));
    for fractal in &[preset("squiral", 1000), preset("sierpinski-carpet", 1000), random[0].clone(), random[1].clone()] {
        let mut bounds = large_bounds(&mut rng, fractal);
        bounds[1][1] = (&bounds[1][0] + 4u8).max(bounds[1][1].clone()).min(whole(fractal).spans[1].last.clone());
        let first = bounds.clone().map(|[first, _]| first);
        let cells = oracle::text(&render(fractal, &window(fractal, &few_from(fractal, &first, [0, 2, 5])), usize::MAX));
        let pair: String = cells
            .char_indices()
            .map(|(at, cell)| if cell == '/' || [4, 15].contains(&at) { cell } else { '?' })
            .collect();
        for (text, page, methods) in [(pair, Page::default(), 3), (cells, page(power(2, 500), 3), 2)] {
            let found = find_by_each(fractal, &window(fractal, &bounds), &text, &page, true);
            assert_eq!(
                (found.len(), found[methods - 1].0, found[0].1.matches.len()),
                (methods, Method::Tiles, page.limit)
            );
            assert!(found[0].1.count.bits() > 500 && found.iter().all(|(_, each)| *each == found[0].1));
        }
    }
}
