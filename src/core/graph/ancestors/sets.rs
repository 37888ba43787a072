//! Sets of symbols, and grids of them.

use crate::core::model::{COLUMN, ROW};
use crate::core::{Fractal, Pattern};

/// A set of symbols. Bit `i` stands for the symbol at place `i`.
pub type Set = u16;

/// A flat pattern in which each cell is the set of symbols that it matches.
#[derive(Default)]
pub struct Sets {
    pub height: usize,
    pub width: usize,
    pub cells: Vec<Set>,
}

impl Sets {
    pub fn new(pattern: &Pattern, fractal: &Fractal) -> Self {
        let mut sets = [0; 256];
        for (symbol, &name) in fractal.name_of().iter().enumerate() {
            sets[usize::from(name)] |= 1 << symbol;
            sets[usize::from(Pattern::ANY)] |= 1 << symbol;
        }
        let cells = pattern.grid.cells.iter().map(|&cell| sets[usize::from(cell)]).collect();
        Self { height: pattern.shape()[ROW], width: pattern.shape()[COLUMN], cells }
    }
}

/// The mask with the lowest `count` bits set, or all of them.
#[inline]
pub fn low_bits(count: usize) -> u64 {
    !u64::MAX.unbounded_shl(count.min(64) as u32)
}

/// The places of a mask's set bits, lowest first.
pub fn bits(mask: impl Into<u64>) -> impl Iterator<Item = usize> {
    let mut mask = mask.into();
    std::iter::from_fn(move || {
        let place = (mask != 0).then(|| mask.trailing_zeros() as usize);
        mask &= mask.wrapping_sub(1);
        place
    })
}
