//! Sets of symbols, and grids of them.

use std::hash::Hash;
use std::ops::{BitAnd, BitAndAssign, BitOrAssign, Not, Shl};

use crate::core::model::{COLUMN, ROW};
use crate::core::{Fractal, Pattern};

/// A set of symbols. Bit `i` stands for the symbol at place `i`. A `u16` is several times as quick as a `u128`.
pub trait Set:
    Copy
    + Default
    + Eq
    + Hash
    + BitAnd<Output = Self>
    + BitAndAssign
    + BitOrAssign
    + Not<Output = Self>
    + From<u8>
    + Shl<usize, Output = Self>
    + Into<u128>
{
    /// The set of one symbol.
    #[inline]
    fn of(symbol: usize) -> Self {
        Self::from(1) << symbol
    }

    #[inline]
    fn is_empty(self) -> bool {
        self == Self::default()
    }
}

impl Set for u16 {}
impl Set for u64 {}
impl Set for u128 {}

/// A flat pattern in which each cell is the set of symbols that it matches.
#[derive(Default)]
pub struct Sets<S> {
    pub height: usize,
    pub width: usize,
    pub cells: Vec<S>,
}

impl<S: Set> Sets<S> {
    pub fn new(pattern: &Pattern, fractal: &Fractal) -> Self {
        let mut sets = [S::default(); 128];
        for (symbol, &name) in fractal.name_of().iter().enumerate() {
            sets[usize::from(name)] |= S::of(symbol);
            sets[usize::from(Pattern::ANY)] |= S::of(symbol);
        }
        let cells = pattern.grid.cells.iter().map(|&cell| sets[usize::from(cell & 127)]).collect();
        Self { height: pattern.shape()[ROW], width: pattern.shape()[COLUMN], cells }
    }
}

/// The mask with the lowest `count` bits set. All bits are set if `count` is 64 or more.
#[inline]
pub fn low_bits(count: usize) -> u64 {
    !u64::MAX.unbounded_shl(count.min(64) as u32)
}

/// The places of a mask's set bits, lowest first.
#[inline]
pub fn bits<S: Set>(mut mask: S) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let place = (!mask.is_empty()).then(|| mask.into().trailing_zeros() as usize)?;
        mask &= !S::of(place);
        Some(place)
    })
}
