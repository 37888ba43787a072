//! A pattern: a rectangle of symbol sets.

use super::symbol::{Set, low_bits};
use super::{Error, Grid, Rule};

/// What to look for. Each cell is the set of symbols that it matches.
#[derive(Debug, Clone, Default)]
pub struct Pattern {
    pub(super) height: usize,
    pub(super) width: usize,
    pub(super) cells: Vec<Set>,
}

impl Pattern {
    /// Reads a grid of the rule's symbols, where `?` matches any and `x` is `X` unless it is itself a symbol.
    pub fn new(grid: &Grid, rule: &Rule) -> Result<Self, Error> {
        let alphabet = rule.alphabet();
        let mut sets: [Set; 256] = [0; 256];
        for (place, &symbol) in alphabet.iter().enumerate() {
            sets[usize::from(symbol)] = 1 << place;
        }
        sets[usize::from(b'?')] = low_bits(alphabet.len()) as Set;
        if sets[usize::from(b'x')] == 0 {
            sets[usize::from(b'x')] = sets[usize::from(b'X')];
        }

        let cells: Vec<Set> = grid.cells.iter().map(|&cell| sets[usize::from(cell)]).collect();
        if cells.contains(&0) {
            let index = cells.iter().take_while(|&&set| set != 0).count();
            return Err(grid.foreign("pattern", index, &[alphabet, b"?"].concat()));
        }
        Ok(Self { height: grid.height, width: grid.width, cells })
    }

    /// The pattern mirrored in its main diagonal.
    pub(super) fn transposed(&self) -> Self {
        let column = |at: usize| self.cells[at..].iter().step_by(self.width).copied();
        Self { height: self.width, width: self.height, cells: (0..self.width).flat_map(column).collect() }
    }
}
