//! Counts at any depth, by a method that shares nothing with the service's, a pattern whose fixed cells are corners of
//! one rectangle.
//!
//! It goes down from the start, keeping how many placements have each four symbols above those corners.

use std::collections::HashMap;

use num_bigint::BigUint;
use serde_json::Value;

type Grid = Vec<Vec<u8>>;

/// The rectangle's near and far side along one axis, at one level.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Sides {
    gap: usize,
    /// Whether the near side's digits have so far been those of its least position, and of its greatest.
    on_bound: [bool; 2],
}

/// The symbol above each corner that the pattern fixes, and the sides along each axis.
type State = ([Option<u8>; 4], [Sides; 2]);

/// What one level allows along one axis.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Level {
    block: usize,
    gaps: [usize; 2],
    bound_digits: [Option<usize>; 2],
}

impl Level {
    /// Each place of the two sides in their blocks, and the sides that this makes.
    fn choices(self, above: Sides) -> Vec<([usize; 2], Sides)> {
        let [least, greatest] = self.bound_digits;
        let mut choices = Vec::new();
        for near in least.unwrap_or(0)..=greatest.unwrap_or(self.block - 1) {
            for gap in self.gaps[0]..=self.gaps[1] {
                if (near + gap) / self.block == above.gap {
                    let on_bound = self.bound_digits.map(|digit| digit == Some(near));
                    choices.push(([near, (near + gap) % self.block], Sides { gap, on_bound }));
                }
            }
        }
        choices
    }
}

/// The levels of an axis from the start down, for a near side between `bounds`.
fn levels(start: usize, block: usize, depth: usize, gap: usize, mut bounds: [BigUint; 2]) -> Vec<Level> {
    let mut gaps = [gap; 2];
    let level = |block: usize| {
        let bound_digits = bounds.each_mut().map(|bound| {
            let digit = &*bound % block;
            *bound /= block;
            Some(digit.try_into().unwrap())
        });
        let level = Level { block, gaps, bound_digits };
        gaps = [gaps[0] / block, gaps[1].div_ceil(block)];
        level
    };
    let mut levels: Vec<_> = std::iter::repeat_n(block, depth).chain([start]).map(level).collect();
    levels.reverse();
    levels
}

fn children(block: impl Fn(u8, usize, usize) -> u8, state: State, levels: [Level; 2]) -> HashMap<State, u64> {
    let (symbols, [rows, columns]) = state;
    let mut children = HashMap::new();
    let columns = levels[1].choices(columns);
    for (at_rows, rows) in levels[0].choices(rows) {
        for &(at_columns, columns) in &columns {
            let child = |corner: usize| Some(block(symbols[corner]?, at_rows[corner / 2], at_columns[corner % 2]));
            *children.entry((std::array::from_fn(child), [rows, columns])).or_default() += 1;
        }
    }
    children
}

fn grid(value: &Value) -> Grid {
    match value {
        Value::Array(rows) => rows.iter().map(|row| row.as_str().unwrap().into()).collect(),
        text => text.as_str().unwrap().split('/').map(Into::into).collect(),
    }
}

/// The answer to a request for `/fractal/count` that gives a `rule` and a `start`.
pub fn count(request: &Value) -> BigUint {
    const ABOVE_START: u8 = 0;
    let rule = request["rule"].as_object().unwrap();
    let mut blocks = vec![Grid::new(); 128];
    rule.iter().for_each(|(symbol, block)| blocks[usize::from(symbol.as_bytes()[0])] = grid(block));
    blocks[usize::from(ABOVE_START)] = grid(&request["start"]);
    let pattern = grid(&request["pattern"]);
    let depth = u32::try_from(request["depth"].as_u64().unwrap()).unwrap();
    let size = |grid: &Grid| [grid.len(), grid[0].len()];
    let start = size(&grid(&request["start"]));
    let block = size(&grid(rule.values().next().unwrap()));

    let cells = (0..pattern.len()).flat_map(|row| (0..pattern[0].len()).map(move |column| [row, column]));
    let fixed: Vec<_> = cells.filter(|&[row, column]| pattern[row][column] != b'?').collect();
    let [rows, columns] = [0, 1].map(|axis| {
        let places = fixed.iter().map(|cell| cell[axis]);
        [places.clone().min().unwrap(), places.max().unwrap()]
    });
    assert!(fixed.iter().all(|[row, column]| rows.contains(row) && columns.contains(column)));
    let wanted = [0, 1, 2, 3].map(|at| Some(pattern[rows[at / 2]][columns[at % 2]]).filter(|&cell| cell != b'?'));

    let [down, across] = [(0, ["r1", "r2"], rows), (1, ["c1", "c2"], columns)].map(|(axis, names, [near, far])| {
        let [first, last] = names.map(|name| request[name].as_str().map(|text| text.parse::<BigUint>().unwrap()));
        let end = last.map_or_else(|| BigUint::from(block[axis]).pow(depth) * start[axis], |last| last + 1u8);
        let bounds = [first.unwrap_or_default() + near, end - size(&pattern)[axis] + near];
        levels(start[axis], block[axis], depth as usize, far - near, bounds)
    });

    let top = (wanted.map(|cell| cell.map(|_| ABOVE_START)), [Sides { gap: 0, on_bound: [true; 2] }; 2]);
    let mut counts = HashMap::from([(top, BigUint::from(1u8))]);
    let mut known = HashMap::new();
    for (down, across) in down.into_iter().zip(across) {
        for (state, count) in std::mem::take(&mut counts) {
            let levels = [(down, state.1[0]), (across, state.1[1])].map(|(level, sides)| Level {
                bound_digits: [0, 1].map(|end| level.bound_digits[end].filter(|_| sides.on_bound[end])),
                ..level
            });
            let cell = |symbol: u8, row: usize, column: usize| blocks[usize::from(symbol)][row][column];
            for (&child, &ways) in &*known.entry((state, levels)).or_insert_with(|| children(cell, state, levels)) {
                *counts.entry(child).or_default() += &count * ways;
            }
        }
    }
    counts.into_iter().filter(|((symbols, _), _)| *symbols == wanted).map(|(_, count)| count).sum()
}
