//! Seeded random fractals and windows.

use fastrand::Rng;
use num_bigint::BigUint;

use super::oracle::{self, Cube};
use super::{Bounds, Written, at, grid, preset, whole};
use crate::core::{Fractal, Grid, Shape, is_symbol, volume};

pub fn pick<T: Copy>(rng: &mut Rng, items: &[T]) -> T {
    items[rng.usize(..items.len())]
}

/// The first so many symbols, beginning with the digits.
fn symbols(count: usize) -> Vec<u8> {
    (b'0'..=b'~').chain(b' '..b'0').filter(|&byte| is_symbol(byte)).take(count).collect()
}

fn filled([layers, rows, columns]: Shape, mut cell: impl FnMut(Shape) -> u8) -> Cube {
    (0..layers).map(|z| (0..rows).map(|y| (0..columns).map(|x| cell([z, y, x])).collect()).collect()).collect()
}

pub fn random_text(rng: &mut Rng, symbols: &[u8], shape: Shape) -> String {
    oracle::text(&filled(shape, |_| pick(rng, symbols)))
}

/// One rule with blocks of one shape. If `plain`, many blocks and rows repeat, as in the classic fractals.
pub fn equal_blocks(rng: &mut Rng, count: usize, shape: Shape, start: Shape, plain: bool) -> Written {
    let all = symbols(count);
    let mut block = |symbol: u8| match rng.u8(..3) {
        0 if plain => random_text(rng, &[symbol], shape),
        1 if plain => {
            let row = random_text(rng, &all, [1, 1, shape[2]]).into_bytes();
            oracle::text(&filled(shape, |[_, _, x]| row[x]))
        }
        _ => random_text(rng, &all, shape),
    };
    let rule = all.iter().map(|&symbol| (symbol, grid(&block(symbol)))).collect();
    Written { rules: vec![rule], start: grid(&random_text(rng, &all, start)), names: Vec::new() }
}

/// Rules whose blocks fit. Each axis has a rule of its own for so many `kinds` of slice, with blocks of the lengths
/// given, and so many `copies` of a symbol stand for each crossing of kinds.
fn fitting(rng: &mut Rng, kinds: Shape, lengths: [&[usize]; 3], copies: usize, steps: usize, start: Shape) -> Written {
    let all = symbols(volume(kinds) * copies);
    let word =
        |rng: &mut Rng, axis: usize, length: usize| (0..length).map(|_| rng.usize(..kinds[axis])).collect::<Vec<_>>();
    let crossing = |rng: &mut Rng, words: [&Vec<usize>; 3]| -> Grid {
        let kind = |[z, y, x]: Shape| (words[0][z] * kinds[1] + words[1][y]) * kinds[2] + words[2][x];
        grid(&oracle::text(&filled(words.map(Vec::len), |cell| all[kind(cell) * copies + rng.usize(..copies)])))
    };
    let mut rule = |_| {
        let mut block = |axis: usize| {
            let length = pick(rng, lengths[axis]);
            word(rng, axis, length)
        };
        let [layers, rows, columns] = [0, 1, 2].map(|axis| (0..kinds[axis]).map(|_| block(axis)).collect::<Vec<_>>());
        let words = |kind: usize| {
            [&layers[kind / kinds[2] / kinds[1]], &rows[kind / kinds[2] % kinds[1]], &columns[kind % kinds[2]]]
        };
        all.iter().enumerate().map(|(at, &symbol)| (symbol, crossing(rng, words(at / copies)))).collect()
    };
    let rules = (0..steps).map(&mut rule).collect();
    let words = [0, 1, 2].map(|axis| word(rng, axis, start[axis]));
    Written { rules, start: crossing(rng, words.each_ref()), names: Vec::new() }
}

/// A fractal of any kind that the model has. With `few`, its symbols and blocks are small enough for a series.
pub fn any_fractal(rng: &mut Rng, few: bool) -> Written {
    let starts =
        [[1, 1, 1], [1, 1, 1], [1, 1, 2], [1, 2, 1], [1, 2, 3], [1, 3, 5], [1, 1, 23], [1, 19, 1], [1, 17, 14]];
    let start = pick(rng, &starts[..if few { 5 } else { 9 }]);
    let steps = pick(rng, &[1, 1, 1, 2, 3]);
    // Blocks of one cell give symbols that never grow, or grow slowly, and first cells that cycle.
    let lengths =
        pick(rng, &[&[1, 2][..], &[1, 1, 1, 2], &[1, 2, 3], &[2, 3], &[1, 2, 5, 40]][..if few { 4 } else { 5 }]);
    let kinds = rng.usize(1..=3);
    let copies = rng.usize(1..=2);
    let mut written = match rng.u8(..8) {
        0..3 => {
            let sides = &[1, 1, 2, 2, 2, 3, 3, 3, 4, 5, 9, 33, 64, 70][..if few { 6 } else { 14 }];
            let shape = [1, pick(rng, sides), pick(rng, sides)];
            let plain = rng.bool();
            let count = pick(rng, &[1, 2, 2, 2, 3, 4, 7, 16, 17, 89][..if few { 6 } else { 10 }]);
            equal_blocks(rng, count, shape, start, plain)
        }
        3 | 4 => fitting(rng, [1, 1, kinds + 1], [&[1], &[1], lengths], 1, steps, [1, 1, start[2]]),
        5 => fitting(rng, [1, 3 - copies, kinds], [&[1], lengths, lengths], copies, steps, start),
        // Solids whose three sides differ, so that axes that are swapped cannot pass.
        6 => {
            let mut shape = if few { [1, 2, 3] } else { [2, 3, 4] };
            rng.shuffle(&mut shape);
            equal_blocks(rng, kinds + 1, shape, [copies, start[1].min(3), start[2].min(4)], copies == 1)
        }
        _ => fitting(
            rng,
            [2, copies, 3 - copies],
            [lengths, &[1, 2], &[1, 2, 3]],
            1 + kinds / 3,
            steps,
            [kinds, 1, copies],
        ),
    };
    if rng.u8(..3) == 0 {
        let names = &b"z.#Ay"[..written.rules[0].len().min(5)];
        written.names = written.rules[0].iter().map(|(symbol, _)| (*symbol, pick(rng, names))).collect();
    }
    if written.rules.iter().flatten().all(|(_, block)| block.cells().len() == 1) {
        any_fractal(rng, few)
    } else {
        written
    }
}

/// One of those at a depth that gives at most about so many `cells`, and its grid.
pub fn small_fractal(rng: &mut Rng, cells: usize) -> (Written, Fractal, Cube) {
    let written = any_fractal(rng, false);
    let fits = |&depth: &usize| whole(&written.at(depth)).size().iter().product::<BigUint>() <= cells.into();
    let depth = (1..60).take_while(fits).last().unwrap_or(0).saturating_sub(pick(rng, &[0, 0, 0, 1, 2]));
    let fractal = written.at(depth);
    let built = oracle::build(&written, depth);
    (written, fractal, built)
}

pub fn random_bounds(rng: &mut Rng, built: &Cube) -> Bounds {
    oracle::shape(built).map(|side| {
        let one = rng.usize(..side);
        let two = rng.usize(..side);
        [if rng.bool() { one.min(two) } else { 0 }, if rng.bool() { one.max(two) } else { side - 1 }]
    })
}

/// Fractals of every kind, each of two names, at depths that no oracle reaches.
pub fn deep_fractals(rng: &mut Rng) -> Vec<Fractal> {
    let mut fractals =
        vec![at(Fractal::cantor(), 1000), at(Fractal::carpet(8, 2).unwrap(), 300), preset("thue-morse", 1000)];
    for (count, shape, start) in
        [(2, [1, 2, 3], [1; 3]), (4, [1, 2, 2], [1, 2, 3]), (2, [1, 64, 64], [1; 3]), (2, [1, 90, 150], [1, 3, 2])]
    {
        let mut written = equal_blocks(rng, count, shape, start, false);
        written.names = (2..count as u8).map(|symbol| (b'0' + symbol, b'0' + symbol % 2)).collect();
        fractals.push(written.at(if shape[1] < 64 { 100 } else { 30 }));
    }
    let unequal = Written { names: vec![(b'c', b'a'), (b'd', b'b')], ..Written::new("a:ab/cd,b:a/c,c:ab,d:a", "a") };
    let list = Written::new("0:011/100,1:110/001;0:01/11/10,1:10/00/10", "01");
    let solid = equal_blocks(rng, 2, [2, 3, 2], [1; 3], false);
    fractals.extend([preset("fibonacci", 1000), unequal.at(300), list.at(101), solid.at(60)]);
    fractals
}

/// A window that spans a large, random part of each axis that is long.
pub fn large_bounds(rng: &mut Rng, fractal: &Fractal) -> Bounds<BigUint> {
    whole(fractal).size().map(|side| {
        let mut share = || BigUint::new((0..=side.bits() / 32 + 1).map(|_| rng.u32(..)).collect()) % &side / 2u8;
        let first = share();
        [first.clone(), first + share()]
    })
}
