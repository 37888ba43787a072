//! A rectangle of bytes: a block, a mask, a start or a pattern.

use super::Flaw;

/// A rectangle with at least one cell. Cells are printable ASCII, until a fractal turns them into places.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Grid {
    pub(in crate::core) height: usize,
    pub(in crate::core) width: usize,
    pub(in crate::core) cells: Vec<u8>,
}

impl Grid {
    /// Checks that the rows form a rectangle.
    pub fn from_rows(rows: impl IntoIterator<Item = impl AsRef<str>>) -> Result<Self, Flaw> {
        let mut grid = Self { height: 0, width: 0, cells: Vec::new() };
        for (row, cells) in rows.into_iter().enumerate() {
            let cells = cells.as_ref();
            if cells.is_empty() {
                return Err(Flaw::EmptyRow { row });
            }
            let printable = cells.bytes().fold(true, |all, byte| all & matches!(byte, b' '..=b'~'));
            if !printable && let Some(cell) = cells.chars().find(|cell| !matches!(cell, ' '..='~')) {
                return Err(Flaw::Unprintable { row, cell });
            }
            if row > 0 && cells.len() != grid.width {
                return Err(Flaw::Ragged { row, width: cells.len(), first_width: grid.width });
            }
            (grid.height, grid.width) = (row + 1, cells.len());
            grid.cells.extend_from_slice(cells.as_bytes());
        }
        if grid.cells.is_empty() { Err(Flaw::NoRows) } else { Ok(grid) }
    }

    pub(super) fn single(cell: u8) -> Self {
        Self { height: 1, width: 1, cells: vec![cell] }
    }

    /// The cells, row by row.
    pub fn cells(&self) -> &[u8] {
        &self.cells
    }

    /// The rows, from the top.
    pub fn rows(&self) -> impl Iterator<Item = &[u8]> {
        self.cells.chunks(self.width)
    }

    /// The flaw of cell `index`, which is none of `allowed`.
    pub fn foreign(&self, index: usize, allowed: &[u8]) -> Flaw {
        let (row, column) = (index / self.width, index % self.width);
        Flaw::ForeignCell { cell: self.cells[index], row, column, allowed: allowed.to_vec() }
    }
}

/// Cells that are given row by row, `width` to a row, listed column by column.
pub(super) fn by_columns<T: Copy>(cells: &[T], width: usize) -> Vec<T> {
    (0..width).flat_map(|at| cells[at..].iter().step_by(width).copied()).collect()
}
