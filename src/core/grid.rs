//! A rectangle of characters: a block, a mask or a pattern before its symbols are known.

use super::{Error, symbol};

/// A rectangle of printable ASCII characters with at least one cell.
#[derive(Debug, Clone)]
pub struct Grid {
    pub(super) height: usize,
    pub(super) width: usize,
    pub(super) cells: Vec<u8>,
}

impl Grid {
    /// Reads rows split by `/`, LF or CRLF. One final line end is ignored.
    pub fn parse(field: &'static str, text: &str) -> Result<Self, Error> {
        Self::from_rows(field, text.lines().flat_map(|line| line.split('/')))
    }

    /// Checks that the rows form a rectangle.
    pub fn from_rows(field: &'static str, rows: impl IntoIterator<Item = impl AsRef<str>>) -> Result<Self, Error> {
        let refuse = |detail| Err(Error::invalid(field, detail));
        let mut grid = Self { height: 0, width: 0, cells: Vec::new() };
        for (index, row) in rows.into_iter().enumerate() {
            let row = row.as_ref();
            if row.is_empty() {
                return refuse(format!("row {index} of {field} is empty, but every row needs a cell"));
            }
            let printable = row.bytes().fold(true, |all, byte| all & matches!(byte, b' '..=b'~'));
            if !printable && let Some(odd) = row.chars().find(|c| !matches!(c, ' '..='~')) {
                return refuse(format!(
                    "row {index} of {field} has {odd:?} (U+{:04X}), but cells are printable ASCII",
                    u32::from(odd)
                ));
            }
            if index > 0 && row.len() != grid.width {
                return refuse(format!(
                    "{field} is ragged: row {index} is {} wide, but row 0 is {} wide",
                    row.len(),
                    grid.width
                ));
            }
            (grid.height, grid.width) = (index + 1, row.len());
            grid.cells.extend_from_slice(row.as_bytes());
        }
        if grid.cells.is_empty() {
            return refuse(format!("{field} has no rows, but needs at least one"));
        }
        Ok(grid)
    }

    /// The number of cells.
    pub fn area(&self) -> usize {
        self.cells.len()
    }

    /// The refusal of cell `index`, which is none of `allowed`.
    pub(super) fn foreign(&self, field: &'static str, index: usize, allowed: &[u8]) -> Error {
        let detail = format!(
            "{field} has {} at row {}, column {}, but only {} may appear",
            symbol::list(&self.cells[index..=index]),
            index / self.width,
            index % self.width,
            symbol::list(allowed)
        );
        Error::invalid(field, detail)
    }
}
