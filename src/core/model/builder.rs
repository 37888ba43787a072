//! Makes a grid from its rows.

use super::{COLUMN, Flaw, Grid, LAYER, ROW};

/// Takes the rows of each layer in turn, and checks that they form a box of printable characters.
#[derive(Default)]
pub struct GridBuilder {
    /// The cells so far. The grid's shape counts only the layers that have ended.
    grid: Grid,
    /// The rows of the present layer so far, and their width.
    rows: usize,
    width: usize,
}

impl GridBuilder {
    /// The layer and the row that the next row will be.
    pub fn place(&self) -> [usize; 2] {
        [self.grid.shape[LAYER], self.rows]
    }

    /// The number of cells so far.
    pub fn cells(&self) -> usize {
        self.grid.cells.len()
    }

    pub fn push_row(&mut self, cells: &str) -> Result<(), Flaw> {
        let row = self.rows;
        if cells.is_empty() {
            return Err(Flaw::EmptyRow { row });
        }
        // A fold has no early exit, so the compiler can vectorise it.
        let is_printable = cells.bytes().fold(true, |all, byte| all & matches!(byte, b' '..=b'~'));
        if !is_printable && let Some(cell) = cells.chars().find(|cell| !matches!(cell, ' '..='~')) {
            return Err(Flaw::Unprintable { row, cell });
        }
        if row > 0 && cells.len() != self.width {
            return Err(Flaw::Ragged { row, width: cells.len(), first_width: self.width });
        }
        self.rows += 1;
        self.width = cells.len();
        self.grid.cells.extend_from_slice(cells.as_bytes());
        Ok(())
    }

    pub fn end_layer(&mut self) -> Result<(), Flaw> {
        let first_shape = self.grid.shape;
        let layer = first_shape[LAYER];
        if self.rows == 0 {
            return Err(Flaw::NoRows);
        }
        if layer > 0 && [self.rows, self.width] != [first_shape[ROW], first_shape[COLUMN]] {
            return Err(Flaw::RaggedLayer { layer, shape: [1, self.rows, self.width], first_shape });
        }
        self.grid.shape = [layer + 1, self.rows, self.width];
        self.rows = 0;
        Ok(())
    }

    /// Ends the last layer, if that is still open.
    pub fn finish(mut self) -> Result<Grid, Flaw> {
        if self.rows > 0 || self.grid.cells.is_empty() {
            self.end_layer()?;
        }
        Ok(self.grid)
    }
}

impl Grid {
    /// A flat grid.
    pub fn from_rows(rows: impl IntoIterator<Item = impl AsRef<str>>) -> Result<Self, Flaw> {
        let mut builder = GridBuilder::default();
        rows.into_iter().try_for_each(|row| builder.push_row(row.as_ref()))?;
        builder.finish()
    }

    /// Reads text with `/` between rows, and `//` between layers.
    pub fn written(text: &str) -> Result<Self, Flaw> {
        let mut builder = GridBuilder::default();
        for layer in text.split("//") {
            layer.split('/').try_for_each(|row| builder.push_row(row))?;
            builder.end_layer()?;
        }
        builder.finish()
    }
}
