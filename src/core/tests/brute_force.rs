//! Small grids, where the oracle gives the answer.

use fastrand::Rng;

use super::draw::{random_bounds, random_fractal, random_text, small_fractal};
use super::{ample, count, find, grid, oracle, render, window};
use crate::core::search::{Method, Search};
use crate::core::{Fractal, PRESETS, Page};

/// Checks the search as a whole, and each of its methods alone.
fn check_pattern(fractal: &Fractal, rows: &[String], bounds: [usize; 4], pattern: &str, limit: usize) -> usize {
    let expected = oracle::matches(rows, bounds, pattern);
    let window = window(fractal, bounds);
    let context = || format!("{pattern} within {bounds:?} of {fractal:?}");
    assert_eq!(count(fractal, &window, pattern), expected.len().into(), "{}", context());
    for skip in [0, (bounds[1] * 7919 + pattern.len() * 104_729) % (expected.len() + 2)] {
        let (wanted, origin) = (&super::pattern(fractal, pattern), &Default::default());
        let page = &Page { skip: skip.into(), limit: if skip == 0 && limit % 3 == 1 { 0 } else { limit } };
        let search = Search { fractal, window: &window, pattern: wanted, page, origin };
        let methods = search.fall_backs(usize::MAX).map(|(method, _)| Some(method)).chain([Some(Method::Graph), None]);
        for method in methods {
            let alone = |method| search.by(method, &mut ample()).unwrap();
            let found = method.map_or_else(|| find(fractal, &window, pattern, skip, page.limit), alone);
            assert_eq!(found.count, expected.len().into(), "{method:?}, {}", context());
            let listed = expected.iter().skip(skip).take(page.limit).map(|&(row, column)| (row.into(), column.into()));
            assert_eq!(found.matches, listed.collect::<Vec<_>>(), "{method:?} after {skip}, {}", context());
        }
    }
    expected.len()
}

/// Every grid of the given size over `symbols`.
fn all_grids(symbols: &[u8], height: usize, width: usize) -> impl Iterator<Item = String> {
    (0..symbols.len().pow((height * width) as u32)).map(move |number| {
        let cell = |at: usize| char::from(symbols[number / symbols.len().pow(at as u32) % symbols.len()]);
        let row = |row: usize| (0..width).map(|column| cell(row * width + column)).collect::<String>();
        (0..height).map(row).collect::<Vec<_>>().join("/")
    })
}

fn all_windows(height: usize, width: usize) -> impl Iterator<Item = [usize; 4]> {
    let spans = |side: usize| (0..side).flat_map(move |first| (first..side).map(move |last| (first, last)));
    spans(height).flat_map(move |(r1, r2)| spans(width).map(move |(c1, c2)| [r1, r2, c1, c2]))
}

#[test]
fn every_window_of_small_fractals() {
    let presets = PRESETS.iter().map(|preset| preset.fractal(2));
    for fractal in presets.chain([Fractal::carpet(3, 1, 2).unwrap()]) {
        let rows = oracle::build(&fractal);
        let [blank, solid] = [0, 1].map(|place| char::from(fractal.alphabet()[place]));
        let patterns =
            [format!("{solid}"), format!("{blank}{solid}"), format!("{blank}?/?{solid}"), format!("?/{blank}/?")];
        for bounds in all_windows(rows.len(), rows[0].len()) {
            assert_eq!(render(&fractal, &window(&fractal, bounds), usize::MAX), oracle::crop(&rows, bounds));
            for pattern in &patterns {
                check_pattern(&fractal, &rows, bounds, pattern, 100);
            }
        }
    }
}

#[test]
fn every_small_pattern_in_the_dust() {
    for time in 0..=3 {
        let fractal = Fractal::cantor(time);
        let rows = oracle::build(&fractal);
        let bounds = [0, rows.len() - 1, 0, rows.len() - 1];
        let sizes = [(1, 1), (1, 2), (2, 1), (2, 2), (2, 3), (3, 2), (1, 5), (5, 1)];
        let with_wildcards = sizes.into_iter().flat_map(|(height, width)| all_grids(b".X?", height, width));
        for pattern in with_wildcards.chain(all_grids(b".X", 3, 3)) {
            check_pattern(&fractal, &rows, bounds, &pattern, 3);
        }
    }
}

#[test]
fn every_two_by_two_pattern_under_every_small_mask() {
    for (height, width) in [(1, 2), (2, 1), (2, 2), (2, 3)] {
        for mask in all_grids(b".X", height, width) {
            let fractal = Fractal::mask(&grid(&mask), b'.', b'X', 3).unwrap();
            let rows = oracle::build(&fractal);
            for pattern in all_grids(b".X?", 2, 2) {
                check_pattern(&fractal, &rows, [0, rows.len() - 1, 0, rows[0].len() - 1], &pattern, 100);
            }
        }
    }
}

#[test]
fn random_regions() {
    let mut rng = Rng::with_seed(1030);
    for _ in 0..400 {
        let fractal = small_fractal(&mut rng, 70_000);
        let rows = oracle::build(&fractal);
        for _ in 0..5 {
            let bounds = random_bounds(&mut rng, rows.len(), rows[0].len());
            let piece = [1, 7, 40, usize::MAX][rng.usize(..4)];
            let rendered = render(&fractal, &window(&fractal, bounds), piece);
            assert!(rendered == oracle::crop(&rows, bounds), "{bounds:?} of {fractal:?}");
        }
    }
}

#[test]
fn random_patterns() {
    let mut rng = Rng::with_seed(2447);
    let mut occurring = 0;
    for _ in 0..500 {
        let fractal = small_fractal(&mut rng, 7_000);
        let rows = oracle::build(&fractal);
        for _ in 0..6 {
            let bounds = random_bounds(&mut rng, rows.len(), rows[0].len());
            let longest = [2, 4, 12, 70][rng.usize(..4)];
            let (height, width) = (rng.usize(1..=longest), rng.usize(1..=longest));
            // Most patterns are cut from the grid, since a random one hardly ever occurs.
            let text = if rng.u8(..5) == 0 {
                random_text(&mut rng, fractal.alphabet(), height, width)
            } else {
                let (row, column) = (rng.usize(bounds[0]..=bounds[1]), rng.usize(bounds[2]..=bounds[3]));
                let (last_row, last_column) =
                    ((row + height).min(rows.len()) - 1, (column + width).min(rows[0].len()) - 1);
                oracle::crop(&rows, [row, last_row, column, last_column]).join("/")
            };
            let wild = [0.0, 0.2, 0.9][rng.usize(..3)];
            let pattern: String =
                text.chars().map(|cell| if cell != '/' && rng.f64() < wild { '?' } else { cell }).collect();
            let limit = [0, 1, 10, 300][rng.usize(..4)];
            occurring += usize::from(check_pattern(&fractal, &rows, bounds, &pattern, limit) > 0);
        }
    }
    assert!(occurring > 1500, "only {occurring} patterns occurred, so the test proves little");
}

#[test]
fn random_pairs_far_apart() {
    let (mut rng, mut occurring) = (Rng::with_seed(800), 0);
    for _ in 0..600 {
        let fractal = small_fractal(&mut rng, 7_000);
        let rows = oracle::build(&fractal);
        let bounds = random_bounds(&mut rng, rows.len(), rows[0].len());
        let [height, width] = [0, 2].map(|at| rng.usize(1..=(bounds[at + 1] - bounds[at] + 1).min(60)));
        let mut cells = vec![b'?'; height * width];
        for _ in 0..2 {
            cells[rng.usize(..height * width)] = fractal.alphabet()[rng.usize(..fractal.alphabet().len())];
        }
        let pattern: Vec<_> = cells.chunks(width).map(String::from_utf8_lossy).collect();
        occurring += usize::from(check_pattern(&fractal, &rows, bounds, &pattern.join("/"), 0) > 0);
    }
    assert!(occurring > 250, "only {occurring} pairs occurred, so the test proves little");
}

#[test]
fn renaming_changes_only_the_names() {
    let fractal = random_fractal(&mut Rng::with_seed(3), 4, (2, 3), 3, false);
    let rows = oracle::build(&fractal).join("/");
    let renamed = fractal.clone().renamed(&[(b'0', b'3'), (b'3', b'.'), (b'1', b'#')]).unwrap();
    assert_eq!(**renamed.alphabet(), *b".#23");
    assert_eq!(oracle::build(&renamed).join("/"), rows.replace('3', ".").replace('0', "3").replace('1', "#"));
    let merged = fractal.renamed(&[(b'0', b'2'), (b'3', b'1')]).unwrap();
    assert_eq!(**merged.alphabet(), *b"12");
    assert_eq!(oracle::build(&merged).join("/"), rows.replace('0', "2").replace('3', "1"));
}
