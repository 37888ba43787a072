//! Small grids, where the oracle gives the answer.

use fastrand::Rng;

use super::draw::{equal_blocks, pick, random_bounds, random_text, small_fractal};
use super::oracle::{self, Cube};
use super::{Bounds, Written, count, find, find_by_each, page, render, window};
use crate::core::{Budget, Fractal, Steps};

/// Checks the search as a whole, and each of its methods alone.
fn check_pattern(
    written: &Written,
    fractal: &Fractal,
    built: &Cube,
    bounds: Bounds,
    pattern: &str,
    limit: usize,
) -> usize {
    let expected = oracle::matches(built, bounds, pattern);
    let window = window(fractal, &bounds);
    let context = || format!("{pattern} within {bounds:?} of {written:?} at depth {}", fractal.depth());
    assert_eq!(count(fractal, &window, pattern), expected.len().into(), "{}", context());
    for skip in [0, (bounds[2][1] * 7919 + pattern.len() * 104_729) % (expected.len() + 2)] {
        let page = &page(skip, if skip == 0 && limit % 3 == 1 { 0 } else { limit });
        let listed: Vec<_> = expected.iter().skip(skip).take(page.limit).map(|cell| cell.map(Into::into)).collect();
        let alone = find_by_each(fractal, &window, pattern, page, true)
            .into_iter()
            .map(|(method, found)| (Some(method), found));
        for (method, found) in alone.chain([(None, find(fractal, &window, pattern, page))]) {
            assert_eq!(found.count, expected.len().into(), "{method:?}, {}", context());
            assert_eq!(found.matches, listed, "{method:?} after {skip}, {}", context());
        }
    }
    expected.len()
}

/// Every flat grid of the given size over `symbols`.
fn all_grids(symbols: &[u8], height: usize, width: usize) -> impl Iterator<Item = String> {
    (0..symbols.len().pow((height * width) as u32)).map(move |number| {
        let cell = |at: usize| char::from(symbols[number / symbols.len().pow(at as u32) % symbols.len()]);
        let row = |row: usize| (0..width).map(|column| cell(row * width + column)).collect::<String>();
        (0..height).map(row).collect::<Vec<_>>().join("/")
    })
}

fn mask(text: &str) -> Written {
    Written::new(&format!("X:{text},.:{}", text.replace('X', ".")), "X")
}

#[test]
fn every_window_of_small_fractals() {
    let spans = |side: usize| (0..side).flat_map(move |first| (first..side).map(move |last| [first, last]));
    for (written, depth) in [
        (mask("XXX/X.X/XXX"), 2),
        (mask("X./XX"), 3),
        (mask("X.//XX"), 3),
        (Written::new("X:X.,.:X", "X"), 6),
        (Written::new("X:.X.,.:.", "XX"), 5),
        (Written::new("X:X./ab,.:X/a,a:X.,b:X", "X"), 4),
        (Written::new("X:X.X,.:...;X:XX/X.,.:../..", "X"), 3),
    ] {
        let fractal = written.at(depth);
        let built = oracle::build(&written, depth);
        let [layers, rows, columns] = oracle::shape(&built);
        for bounds in spans(layers).flat_map(|z| spans(rows).flat_map(move |y| spans(columns).map(move |x| [z, y, x])))
        {
            assert_eq!(render(&fractal, &window(&fractal, &bounds), usize::MAX), oracle::crop(&built, bounds));
            for pattern in ["X", ".X?X", ".?/?X", "?//.//?"] {
                check_pattern(&written, &fractal, &built, bounds, pattern, 100);
            }
        }
    }
}

#[test]
fn every_small_pattern_in_the_dust() {
    let dust = mask("X.X/.../X.X");
    for time in 0..=3 {
        let fractal = dust.at(time);
        let built = oracle::build(&dust, time);
        let sizes = [(1, 1), (1, 2), (2, 1), (2, 2), (2, 3), (3, 2), (1, 5), (5, 1)];
        let with_wildcards = sizes.into_iter().flat_map(|(height, width)| all_grids(b".X?", height, width));
        for pattern in with_wildcards.chain(all_grids(b".X", 3, 3)) {
            check_pattern(&dust, &fractal, &built, oracle::whole(&built), &pattern, 3);
        }
    }
}

#[test]
fn every_two_by_two_pattern_under_every_small_mask() {
    for written in [(1, 2), (2, 1), (2, 2), (2, 3)]
        .into_iter()
        .flat_map(|(height, width)| all_grids(b".X", height, width))
        .map(|text| mask(&text))
    {
        let fractal = written.at(3);
        let built = oracle::build(&written, 3);
        for pattern in all_grids(b".X?", 2, 2) {
            check_pattern(&written, &fractal, &built, oracle::whole(&built), &pattern, 20);
        }
    }
}

#[test]
fn random_regions() {
    let mut rng = Rng::with_seed(1030);
    for _ in 0..500 {
        let (written, fractal, built) = small_fractal(&mut rng, 50_000);
        for _ in 0..5 {
            let bounds = random_bounds(&mut rng, &built);
            let rendered = render(&fractal, &window(&fractal, &bounds), pick(&mut rng, &[1, 7, 40, usize::MAX]));
            assert!(rendered == oracle::crop(&built, bounds), "{bounds:?} of {written:?} at depth {}", fractal.depth());
        }
    }
}

#[test]
fn random_patterns() {
    let mut rng = Rng::with_seed(2447);
    let mut occurring = 0;
    for _ in 0..700 {
        let (written, fractal, built) = small_fractal(&mut rng, 5_000);
        for _ in 0..5 {
            let bounds = random_bounds(&mut rng, &built);
            let longest = pick(&mut rng, &[2, 4, 12, 150]);
            // Most patterns are cut from the grid, since a random one hardly ever occurs.
            let text = if rng.u8(..5) == 0 {
                let shape = [2, longest.min(12), longest].map(|most| rng.usize(1..=most));
                random_text(&mut rng, fractal.alphabet(), shape)
            } else {
                let mut span = |[first, last]: [usize; 2]| {
                    let first = rng.usize(first..=last);
                    [first, last.min(first + rng.usize(..longest))]
                };
                oracle::text(&oracle::crop(&built, bounds.map(&mut span)))
            };
            let wild = pick(&mut rng, &[0.0, 0.0, 0.2, 0.9]);
            let pattern: String =
                text.chars().map(|cell| if cell != '/' && rng.f64() < wild { '?' } else { cell }).collect();
            let limit = pick(&mut rng, &[0, 1, 10, 300]);
            occurring += usize::from(check_pattern(&written, &fractal, &built, bounds, &pattern, limit) > 0);
        }
    }
    assert!(occurring > 2000, "only {occurring} patterns occurred, so the test proves little");
}

#[test]
fn random_pairs_far_apart() {
    let mut rng = Rng::with_seed(800);
    let mut occurring = 0;
    for _ in 0..900 {
        let (written, fractal, built) = small_fractal(&mut rng, 5_000);
        let bounds = random_bounds(&mut rng, &built);
        let shape = bounds.map(|[first, last]| rng.usize(1..=(last - first + 1).min(60)));
        let mut cells = random_text(&mut rng, b"?", shape).into_bytes();
        for _ in 0..2 {
            let at = rng.usize(..cells.len());
            cells[at] = if cells[at] == b'/' { b'/' } else { pick(&mut rng, fractal.alphabet()) };
        }
        occurring +=
            usize::from(check_pattern(&written, &fractal, &built, bounds, str::from_utf8(&cells).unwrap(), 0) > 0);
    }
    assert!(occurring > 400, "only {occurring} pairs occurred, so the test proves little");
}

/// A large block's histogram has sums only at its marks, so these windows also have margins to count cell by cell.
#[test]
fn windows_in_large_blocks() {
    let mut rng = Rng::with_seed(20);
    for (symbols, shape) in [(3, [1, 200, 230]), (40, [1, 1, 9000]), (5, [30, 35, 40])] {
        let written = equal_blocks(&mut rng, symbols, shape, [1, 2, 2], false);
        let fractal = written.at(1);
        let built = oracle::build(&written, 1);
        for pattern in ["0", "12", "0?/?1"].repeat(4) {
            check_pattern(&written, &fractal, &built, random_bounds(&mut rng, &built), pattern, 3);
        }
    }
}

#[test]
fn a_long_word_is_matched_where_it_overlaps_itself() {
    for (written, depth) in [
        (Written::new("a:aab,b:a", "a"), 9),
        (Written::new("a:aaa,b:ab", "bab"), 7),
        (Written::new("a:ab,b:b", "aa"), 400),
    ] {
        let fractal = written.at(depth);
        let built = oracle::build(&written, depth);
        for first in [0, 7, 200] {
            let pattern = oracle::text(&oracle::crop(&built, [[0, 0], [0, 0], [first, first + 130]]));
            assert!(check_pattern(&written, &fractal, &built, oracle::whole(&built), &pattern, 5) > 0);
        }
    }
}

/// The parent step remembers strips only up to a share of the memory.
#[test]
fn a_pattern_whose_strips_are_not_all_remembered() {
    let written = equal_blocks(&mut Rng::with_seed(21), 2, [1, 64, 64], [1; 3], false);
    let text = oracle::text(&oracle::crop(&oracle::build(&written, 1), [[0, 0], [2, 61], [3, 62]]));
    let fractal = written.at(6);
    let small = &mut Budget::new(Steps::MAX, 1 << 20);
    let window = super::whole(&fractal);
    let pattern = super::pattern(&fractal, &text);
    assert_eq!(
        crate::core::count(&fractal, &window, &pattern, small),
        Ok(count(&written.at(5), &super::whole(&written.at(5)), "0"))
    );
}

#[test]
fn renaming_changes_only_the_names() {
    let fractal = Written::new("0:01,1:23,2:0,3:1", "0").at(0);
    assert_eq!(**fractal.clone().renamed(&[(b'0', b'3'), (b'3', b'.'), (b'1', b'#')]).unwrap().alphabet(), *b".#23");
    assert_eq!(**fractal.renamed(&[(b'0', b'2'), (b'3', b'1')]).unwrap().alphabet(), *b"12");
}
