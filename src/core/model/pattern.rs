//! A pattern: a rectangle of symbol sets.

use super::grid::by_columns;
use super::{Flaw, Fractal, Grid, Set};

/// What to look for. Each cell is the set of symbols that it matches.
#[derive(Debug, Clone, Default)]
pub struct Pattern {
    pub(in crate::core) height: usize,
    pub(in crate::core) width: usize,
    pub(in crate::core) cells: Vec<Set>,
}

impl Pattern {
    /// The cell that matches any.
    pub const WILDCARD: u8 = b'?';

    /// Reads a grid of the fractal's names and wildcards.
    pub fn new(grid: &Grid, fractal: &Fractal) -> Result<Self, Flaw> {
        let alphabet = fractal.alphabet();
        let mut sets: [Set; 256] = [0; 256];
        for (place, &name) in (0..).zip(alphabet.iter()) {
            sets[usize::from(name)] = fractal.named(place);
        }
        sets[usize::from(Self::WILDCARD)] = fractal.rule().any();
        sets[usize::from(b'x')] = sets[usize::from(alphabet.meaning(b'x'))];

        let cells: Vec<Set> = grid.cells.iter().map(|&cell| sets[usize::from(cell)]).collect();
        if cells.contains(&0) {
            let index = cells.iter().take_while(|&&set| set != 0).count();
            return Err(grid.foreign(index, &[alphabet, &[Self::WILDCARD][..]].concat()));
        }
        Ok(Self { height: grid.height, width: grid.width, cells })
    }

    /// The number of cells that do not match everything.
    pub fn fixed_count(&self, fractal: &Fractal) -> usize {
        let any = fractal.rule().any();
        // A sum as narrow as the cells takes a vector of them at a time.
        let count = |sets: &[Set]| sets.iter().map(|&set| u16::from(set != any)).sum::<u16>();
        self.cells.chunks(u16::MAX.into()).map(|sets| usize::from(count(sets))).sum()
    }

    /// The row, column and symbols of each of those, row by row.
    pub(in crate::core) fn fixed_cells(&self, fractal: &Fractal) -> impl Iterator<Item = (usize, usize, Set)> {
        let any = fractal.rule().any();
        let rows = self.cells.chunks(self.width).enumerate();
        rows.flat_map(|(row, sets)| (0..).zip(sets).map(move |(column, &set)| (row, column, set)))
            .filter(move |cell| cell.2 != any)
    }

    /// The pattern mirrored in its main diagonal.
    pub(in crate::core) fn transposed(&self) -> Self {
        Self { height: self.width, width: self.height, cells: by_columns(&self.cells, self.width) }
    }
}
