//! A box of bytes: a block, a mask, a start or a pattern.

use super::{COLUMN, Flaw, LAYER, Part, ROW, Shape, cell_at, index, lines, shape_of, volume};
use crate::core::{Budget, Error, cost};

/// Cells are printable ASCII, until a fractal turns them into places in its alphabet.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Grid {
    pub(in crate::core) shape: Shape,
    pub(in crate::core) cells: Vec<u8>,
}

impl Grid {
    /// Checks that the rows form a rectangle of at least one cell.
    pub fn from_rows(rows: impl IntoIterator<Item = impl AsRef<str>>) -> Result<Self, Flaw> {
        let mut grid = Self::default();
        for (row, cells) in rows.into_iter().enumerate() {
            let cells = cells.as_ref();
            if cells.is_empty() {
                return Err(Flaw::EmptyRow { row });
            }
            let printable = cells.bytes().fold(true, |all, byte| all & matches!(byte, b' '..=b'~'));
            if !printable && let Some(cell) = cells.chars().find(|cell| !matches!(cell, ' '..='~')) {
                return Err(Flaw::Unprintable { row, cell });
            }
            if row > 0 && cells.len() != grid.shape[COLUMN] {
                return Err(Flaw::Ragged { row, width: cells.len(), first_width: grid.shape[COLUMN] });
            }
            grid.shape = [1, row + 1, cells.len()];
            grid.cells.extend_from_slice(cells.as_bytes());
        }
        if grid.cells.is_empty() { Err(Flaw::NoRows) } else { Ok(grid) }
    }

    /// Puts a flat grid of the same size behind the last layer. The default grid has none yet.
    pub fn add_layer(&mut self, layer: &Self) -> Result<(), Flaw> {
        if self.shape[LAYER] > 0 && layer.shape[ROW..] != self.shape[ROW..] {
            return Err(Flaw::RaggedLayer { layer: self.shape[LAYER], shape: layer.shape, first_shape: self.shape });
        }
        self.shape = [self.shape[LAYER] + 1, layer.shape[ROW], layer.shape[COLUMN]];
        self.cells.extend_from_slice(&layer.cells);
        Ok(())
    }

    pub(in crate::core) fn single(cell: u8) -> Self {
        Self { shape: [1; 3], cells: vec![cell] }
    }

    /// Its layers, rows and columns.
    pub fn shape(&self) -> Shape {
        self.shape
    }

    /// The cells, row by row and layer by layer.
    pub fn cells(&self) -> &[u8] {
        &self.cells
    }

    /// The rows, from the top, of each layer in turn.
    pub fn rows(&self) -> impl Iterator<Item = &[u8]> {
        self.cells.chunks(self.shape[COLUMN])
    }

    /// Its cells by `name`, with `/` between rows.
    pub fn spelt(&self, name: impl Fn(u8) -> char) -> String {
        let mut text = String::with_capacity(self.cells.len() + self.rows().count());
        for row in self.rows() {
            text.extend(row.iter().map(|&cell| name(cell)).chain(['/']));
        }
        text.pop();
        text
    }

    /// The flaw of cell `index`, which is none of `allowed`.
    pub fn foreign(&self, index: usize, allowed: &[u8]) -> Flaw {
        let [layer, row, column] = cell_at(self.shape, index);
        let layer = (self.shape[LAYER] > 1).then_some(layer);
        Flaw::ForeignCell { cell: self.cells[index], layer, row, column, allowed: allowed.to_vec() }
    }

    #[inline]
    pub(in crate::core) fn line(&self, [layer, row]: [usize; 2]) -> &[u8] {
        &self.cells[index(self.shape, [layer, row, 0])..][..self.shape[COLUMN]]
    }

    /// The cells along one axis, from the first.
    #[inline]
    pub(in crate::core) fn edge(&self, axis: usize) -> impl ExactSizeIterator<Item = u8> + Clone {
        edge(&self.cells, self.shape, axis)
    }

    /// Copies a part of it over `out`.
    pub(in crate::core) fn copy_part(&self, part: &Part, out: &mut Self, budget: &mut Budget) -> Result<(), Error> {
        out.shape = shape_of(part);
        out.cells.clear();
        budget.reserve(&mut out.cells, volume(out.shape))?;
        budget.spend(cost::copy(2 * out.shape[LAYER] * out.shape[ROW], volume(out.shape)))?;
        lines(part).for_each(|line| out.cells.extend_from_slice(&self.line(line)[part[COLUMN].clone()]));
        Ok(())
    }

    /// The grid mirrored so that `axis` and the columns change places.
    pub(in crate::core) fn turned(&self, axis: usize) -> Self {
        let (mut shape, mut steps) = (self.shape, steps(self.shape));
        shape.swap(axis, COLUMN);
        steps.swap(axis, COLUMN);
        let mut cells = Vec::with_capacity(self.cells.len());
        for [layer, row] in lines(&shape.map(|side| 0..side)) {
            let line = &self.cells[layer * steps[LAYER] + row * steps[ROW]..];
            cells.extend((0..shape[COLUMN]).map(|column| line[column * steps[COLUMN]]));
        }
        Self { shape, cells }
    }
}

/// How far apart neighbours on each axis are kept.
fn steps(shape: Shape) -> Shape {
    [shape[ROW] * shape[COLUMN], shape[COLUMN], 1]
}

/// The cells along one axis of a grid of this shape, from the first.
#[inline]
pub(super) fn edge(cells: &[u8], shape: Shape, axis: usize) -> impl ExactSizeIterator<Item = u8> + Clone {
    let step = steps(shape)[axis];
    (0..shape[axis]).map(move |at| cells[at * step])
}
