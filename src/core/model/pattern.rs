//! A pattern: a grid of names and wildcards.

use super::symbol::FOREIGN;
use super::{COLUMN, Flaw, Fractal, Grid, Shape, lines};

/// What to look for. Each cell is a place in the fractal's alphabet, or [`Self::ANY`].
#[derive(Debug, Clone, PartialEq)]
pub struct Pattern {
    pub(in crate::core) grid: Grid,
    fixed: usize,
}

impl Pattern {
    /// The character for a cell that matches any name.
    pub const WILDCARD: u8 = b'?';
    pub(in crate::core) const ANY: u8 = 0x7f;

    /// Reads a grid of the fractal's names and wildcards.
    pub fn new(mut grid: Grid, fractal: &Fractal) -> Result<Self, Flaw> {
        let mut places = fractal.alphabet().places();
        places[usize::from(Self::WILDCARD)] = Self::ANY;
        if let Some(index) = grid.cells.iter().position(|&cell| places[usize::from(cell)] == FOREIGN) {
            return Err(grid.foreign(index, &[fractal.alphabet(), &[Self::WILDCARD][..]].concat()));
        }
        grid.cells.iter_mut().for_each(|cell| *cell = places[usize::from(*cell)]);
        // Summing in bytes lets the compiler vectorise the count. The chunks are short enough for a byte not to
        // overflow.
        let count = |cells: &[u8]| cells.iter().map(|&cell| u8::from(cell != Self::ANY)).sum::<u8>();
        let fixed = grid.cells.chunks(128).map(|cells| usize::from(count(cells))).sum();
        Ok(Self { grid, fixed })
    }

    /// The pattern that matches every cell.
    pub(in crate::core) fn any_cell() -> Self {
        Self { grid: Grid::single(Self::ANY), fixed: 0 }
    }

    /// Its layers, rows and columns.
    pub fn shape(&self) -> Shape {
        self.grid.shape
    }

    /// The number of cells that are not wildcards.
    pub fn fixed_count(&self) -> usize {
        self.fixed
    }

    /// Whether it matches these `cells`, which are as many as its own.
    pub(in crate::core) fn matches(&self, cells: &[u8]) -> bool {
        self.grid.cells.iter().zip(cells).all(|(&own, &cell)| own == cell || own == Self::ANY)
    }

    /// The place and name of each cell that is not a wildcard, in order.
    pub(in crate::core) fn fixed_cells(&self) -> impl Iterator<Item = (Shape, u8)> {
        let rows = lines(&self.shape().map(|side| 0..side)).zip(self.grid.cells.chunks(self.shape()[COLUMN]));
        rows.flat_map(|([layer, row], names)| (0..).zip(names).map(move |(column, &name)| ([layer, row, column], name)))
            .filter(|&(_, name)| name != Self::ANY)
    }

    /// The pattern mirrored so that `axis` and the columns change places.
    pub(in crate::core) fn turned(&self, axis: usize) -> Self {
        Self { grid: self.grid.turned(axis), fixed: self.fixed }
    }
}
