//! Deep grids, where only closed forms and consistency can check the answer.

use fastrand::Rng;
use num_bigint::BigUint;

use super::{count, find, random_fractal, render, whole, window};
use crate::core::num::Digits;
use crate::core::{Fractal, PRESETS};

fn power(base: u32, exponent: u32) -> BigUint {
    BigUint::from(base).pow(exponent)
}

fn deep_fractals(rng: &mut Rng) -> Vec<Fractal> {
    let mut fractals = vec![Fractal::cantor(1000), Fractal::carpet(8, 2, 300).unwrap(), PRESETS[5].fractal(1000)];
    fractals.extend(
        [(2, (2, 3)), (3, (5, 2)), (2, (64, 64))].map(|(symbols, size)| random_fractal(rng, symbols, size, 100, false)),
    );
    let four = random_fractal(rng, 4, (2, 2), 100, false).renamed(&[(b'2', b'0'), (b'3', b'1')]).unwrap();
    fractals.push(four.started_from(&super::grid("012/330")).unwrap());
    let two = random_fractal(rng, 2, (3, 2), 100, false);
    fractals.push(two.started_from(&super::grid("01/11/10")).unwrap());
    fractals
}

/// A coordinate in the first half of an axis.
fn coordinate(rng: &mut Rng, cells: usize, base: usize, depth: usize) -> BigUint {
    let digits: Vec<u8> = (0..depth).map(|_| rng.u8(..base as u8)).collect();
    Digits::join(rng.usize(..cells), &digits, base) / 2u8
}

/// A window that spans a large, random part of the grid.
fn large_bounds(rng: &mut Rng, fractal: &Fractal) -> [BigUint; 4] {
    let mut span = |cells, base| {
        let first = coordinate(rng, cells, base, fractal.depth());
        (first.clone(), first + coordinate(rng, cells, base, fractal.depth()))
    };
    let ((r1, r2), (c1, c2)) =
        (span(fractal.start().height, fractal.rule().height()), span(fractal.start().width, fractal.rule().width()));
    [r1, r2, c1, c2]
}

#[test]
fn closed_forms() {
    let dust = Fractal::cantor(1000);
    assert_eq!(count(&dust, &whole(&dust), "X"), power(4, 1000));
    assert_eq!(count(&dust, &whole(&dust), "."), power(9, 1000) - power(4, 1000));
    assert_eq!(count(&dust, &whole(&dust), "X...X"), power(4, 999));
    let carpet = Fractal::carpet(3, 1, 1000).unwrap();
    assert_eq!(count(&carpet, &whole(&carpet), "000/010/000"), power(8, 999));
    let widest = Fractal::carpet(64, 2, 1000).unwrap();
    assert_eq!(count(&widest, &whole(&widest), "0"), power(4092, 1000));
    assert_eq!(count(&widest, &whole(&widest), "??/??"), (power(64, 1000) - 1u8).pow(2));
}

#[test]
fn a_region_agrees_with_the_digit_walk() {
    let mut rng = Rng::with_seed(1);
    for fractal in deep_fractals(&mut rng) {
        let (rule, depth) = (fractal.rule(), fractal.depth());
        let [row, _, column, _] = large_bounds(&mut rng, &fractal);
        // The second window straddles two blocks of the top level, so its rows carry through every digit.
        let seam = |base: usize| power(base as u32, depth as u32 - 1) - 4u8;
        for (row, column) in [(row, column), (seam(rule.height()), seam(rule.width()))] {
            let rows =
                render(&fractal, &window(&fractal, [&row, &(&row + 9u8), &column, &(&column + 11u8)]), usize::MAX);
            for (down, text) in rows.iter().enumerate() {
                for (across, cell) in text.bytes().enumerate() {
                    let row = Digits::new(&(&row + down), rule.height(), depth);
                    let column = Digits::new(&(&column + across), rule.width(), depth);
                    let walk = row.below.iter().zip(&column.below);
                    let symbol = walk
                        .fold(fractal.start().rows().nth(row.top).unwrap()[column.top], |symbol, (&y, &x)| {
                            rule.row(symbol, y.into())[usize::from(x)]
                        });
                    assert_eq!(cell, fractal.alphabet()[usize::from(fractal.name_of(symbol))]);
                }
            }
        }
    }
}

#[test]
fn the_counts_of_all_patterns_of_a_size_sum_to_the_placements() {
    let mut rng = Rng::with_seed(2);
    for fractal in deep_fractals(&mut rng) {
        let window = window(&fractal, large_bounds(&mut rng, &fractal));
        let mut patterns = vec!["??/??".to_owned()];
        for _ in 0..4 {
            let names = fractal.alphabet().iter().map(|&symbol| char::from(symbol).to_string());
            patterns =
                names.flat_map(|name| patterns.iter().map(move |pattern| pattern.replacen('?', &name, 1))).collect();
        }
        let total: BigUint = patterns.iter().map(|pattern| count(&fractal, &window, pattern)).sum();
        assert_eq!(total, (window.height() - 1u8) * (window.width() - 1u8));
    }
}

#[test]
fn adjacent_windows_join() {
    let mut rng = Rng::with_seed(3);
    for fractal in deep_fractals(&mut rng) {
        let [r1, r2, c1, c2] = large_bounds(&mut rng, &fractal);
        let [one, two] = [0, 1].map(|place| char::from(fractal.alphabet()[place]));
        let pattern = format!("{one}?{two}/?{one}?");
        let within = |bounds: [&BigUint; 4]| count(&fractal, &window(&fractal, bounds), &pattern);
        // The parts overlap by one cell less than the pattern, so each placement lies in just one.
        let (row, column) = ((&r1 + &r2) / 2u8, (&c1 + &c2) / 2u8);
        let all = within([&r1, &r2, &c1, &c2]);
        assert_eq!(all, within([&r1, &row, &c1, &c2]) + within([&row, &r2, &c1, &c2]));
        assert_eq!(all, within([&r1, &r2, &c1, &(&column + 1u8)]) + within([&r1, &r2, &column, &c2]));
    }
}

#[test]
fn a_region_rendered_where_find_points_shows_the_pattern() {
    let mut rng = Rng::with_seed(4);
    for fractal in deep_fractals(&mut rng) {
        let bounds = large_bounds(&mut rng, &fractal);
        let sample = |row: &BigUint, column: &BigUint| {
            render(&fractal, &window(&fractal, [row, &(row + 2u8), column, &(column + 3u8)]), usize::MAX).join("/")
        };
        let pattern = sample(&(&bounds[0] + 100u8), &(&bounds[2] + 100u8));
        let found = find(&fractal, &window(&fractal, bounds.each_ref()), &pattern, 20);
        assert_eq!(found.matches.len(), 20);
        assert!(found.matches.is_sorted_by(|one, two| one < two));
        for (row, column) in &found.matches {
            assert!(*row >= bounds[0] && *column >= bounds[2]);
            assert_eq!(sample(row, column), pattern);
        }
    }
}
