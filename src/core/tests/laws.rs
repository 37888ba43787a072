//! Deep grids, where only closed forms and consistency can check the answer.

use fastrand::Rng;
use num_bigint::BigUint;

use super::draw::{deep_fractals, large_bounds};
use super::{ample, count, find, render, whole, window};
use crate::core::num::Digits;
use crate::core::search::{Method, Search};
use crate::core::{Fractal, Page};

fn power(base: u32, exponent: u32) -> BigUint {
    BigUint::from(base).pow(exponent)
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
        let found = find(&fractal, &window(&fractal, bounds.each_ref()), &pattern, 0u8, 20);
        assert_eq!(found.matches.len(), 20);
        assert!(found.matches.is_sorted_by(|one, two| one < two));
        for (row, column) in &found.matches {
            assert!(*row >= bounds[0] && *column >= bounds[2]);
            assert_eq!(sample(row, column), pattern);
        }
    }
}

#[test]
fn pages_of_matches_join_up_and_agree_with_count() {
    let mut rng = Rng::with_seed(5);
    for fractal in deep_fractals(&mut rng) {
        let bounds = large_bounds(&mut rng, &fractal);
        let (all, pattern) = (window(&fractal, bounds.each_ref()), char::from(fractal.alphabet()[0]).to_string() + "?");
        let total = count(&fractal, &all, &pattern);
        let skip = &total * rng.u32(..) / u32::MAX;
        let page = |skip: BigUint, limit| find(&fractal, &all, &pattern, skip, limit).matches;
        let six = page(skip.clone(), 6);
        assert_eq!(six, [page(skip.clone(), 2), page(&skip + 2u8, 4)].concat());
        assert_eq!((page(&total - 2u8, 5).len(), page(total, 5).len()), (2, 0));

        // Those in the rows above it, and those up to it in its own row.
        let ([r1, _, c1, c2], (row, column)) = (&bounds, &six[0]);
        let within = |bounds: [&BigUint; 4]| count(&fractal, &window(&fractal, bounds), &pattern);
        assert_eq!(within([r1, &(row - 1u8), c1, c2]) + within([row, row, c1, &(column + 1u8)]), skip + 1u8);
    }
}

#[test]
fn pairs_and_the_graph_agree_at_depth() {
    let mut rng = Rng::with_seed(10);
    for fractal in &deep_fractals(&mut rng) {
        let window = &window(fractal, large_bounds(&mut rng, fractal));
        let [one, two] = [0, 1].map(|place| char::from(fractal.alphabet()[place]));
        let pattern = &super::pattern(fractal, &format!("?????{one}?/???????/?{two}?????/???????"));
        let search = Search { fractal, window, pattern, page: &Page::default(), origin: &Default::default() };
        assert_eq!(search.by(Method::Pairs, &mut ample()), search.by(Method::Graph, &mut ample()));
    }
}
