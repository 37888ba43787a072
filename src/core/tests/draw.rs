//! Seeded random fractals and windows.

use fastrand::Rng;
use num_bigint::BigUint;

use super::grid;
use crate::core::num::Digits;
use crate::core::{Fractal, PRESETS, Rule};

pub fn random_text(rng: &mut Rng, symbols: &[u8], height: usize, width: usize) -> String {
    let mut row = || (0..width).map(|_| char::from(symbols[rng.usize(..symbols.len())])).collect::<String>();
    (0..height).map(|_| row()).collect::<Vec<_>>().join("/")
}

/// A rule over `symbols` symbols. If `plain`, many blocks and rows repeat, as in the classic fractals.
pub fn random_fractal(
    rng: &mut Rng,
    symbols: usize,
    (height, width): (usize, usize),
    depth: usize,
    plain: bool,
) -> Fractal {
    let alphabet = &b"0123456789abcdef"[..symbols];
    let mut block = |symbol: u8| match rng.u8(..3) {
        0 if plain => random_text(rng, &[symbol], height, width),
        1 if plain => vec![random_text(rng, alphabet, 1, width); height].join("/"),
        _ => random_text(rng, alphabet, height, width),
    };
    let blocks: Vec<_> = alphabet.iter().map(|&symbol| (symbol, grid(&block(symbol)))).collect();
    Fractal::new(Rule::new(&blocks).unwrap(), &grid(&random_text(rng, alphabet, 1, 1)), depth).unwrap()
}

/// The same rule from a random start of this size. Half the time, its symbols also get names that some may share.
pub fn varied(rng: &mut Rng, fractal: Fractal, (height, width): (usize, usize)) -> Fractal {
    let alphabet = *fractal.rule().alphabet();
    let fractal = fractal.started_from(&grid(&random_text(rng, &alphabet, height, width))).unwrap();
    let renames: Vec<_> =
        alphabet.iter().map(|&symbol| (symbol, b"z.#Ay"[rng.usize(..alphabet.len().min(5))])).collect();
    if rng.bool() { fractal } else { fractal.renamed(&renames).unwrap() }
}

pub fn random_bounds(rng: &mut Rng, height: usize, width: usize) -> [usize; 4] {
    let mut span = |side: usize| {
        let (one, two) = (rng.usize(..side), rng.usize(..side));
        (if rng.bool() { one.min(two) } else { 0 }, if rng.bool() { one.max(two) } else { side - 1 })
    };
    let ((r1, r2), (c1, c2)) = (span(height), span(width));
    [r1, r2, c1, c2]
}

/// A fractal of at most `cells` cells, with blocks and starts of every shape.
pub fn small_fractal(rng: &mut Rng, cells: usize) -> Fractal {
    let sides = [1, 1, 2, 2, 2, 3, 3, 3, 4, 5, 9, 33, 64];
    let (height, width) = std::iter::repeat_with(|| (sides[rng.usize(..13)], sides[rng.usize(..13)]))
        .find(|&(height, width)| height * width > 1)
        .unwrap();
    let start = [(1, 1), (1, 1), (1, 2), (2, 1), (2, 2), (3, 5), (1, 23), (19, 1), (17, 14)][rng.usize(..9)];
    let depth =
        ((cells / start.0 / start.1).ilog(height * width) as usize).saturating_sub([0, 0, 0, 1, 2][rng.usize(..5)]);
    let (symbols, plain) = ([1, 2, 2, 2, 3, 4, 7, 16][rng.usize(..8)], rng.bool());
    let fractal = random_fractal(rng, symbols, (height, width), depth, plain);
    varied(rng, fractal, start)
}

pub fn deep_fractals(rng: &mut Rng) -> Vec<Fractal> {
    let mut fractals = vec![Fractal::cantor(1000), Fractal::carpet(8, 2, 300).unwrap(), PRESETS[5].fractal(1000)];
    fractals.extend(
        [(2, (2, 3)), (3, (5, 2)), (2, (64, 64))].map(|(symbols, size)| random_fractal(rng, symbols, size, 100, false)),
    );
    let four = random_fractal(rng, 4, (2, 2), 100, false).renamed(&[(b'2', b'0'), (b'3', b'1')]).unwrap();
    fractals.push(four.started_from(&grid("012/330")).unwrap());
    let two = random_fractal(rng, 2, (3, 2), 100, false);
    fractals.push(two.started_from(&grid("01/11/10")).unwrap());
    fractals
}

/// A coordinate in the first half of an axis.
fn coordinate(rng: &mut Rng, cells: usize, base: usize, depth: usize) -> BigUint {
    let digits: Vec<u8> = (0..depth).map(|_| rng.u8(..base as u8)).collect();
    Digits::join(rng.usize(..cells), &digits, base) / 2u8
}

/// A window that spans a large, random part of the grid.
pub fn large_bounds(rng: &mut Rng, fractal: &Fractal) -> [BigUint; 4] {
    let mut span = |cells, base| {
        let first = coordinate(rng, cells, base, fractal.depth());
        (first.clone(), first + coordinate(rng, cells, base, fractal.depth()))
    };
    let ((r1, r2), (c1, c2)) =
        (span(fractal.start().height, fractal.rule().height()), span(fractal.start().width, fractal.rule().width()));
    [r1, r2, c1, c2]
}
