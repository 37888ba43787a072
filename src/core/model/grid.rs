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
    /// The grid of one cell.
    pub fn single(cell: u8) -> Self {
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
        self.cells.chunks(self.shape[COLUMN].max(1))
    }

    /// The grid as text, with each cell written as `name` says, `/` between rows and `//` between layers.
    pub fn spelt(&self, name: impl Fn(u8) -> char) -> String {
        let mut text = String::with_capacity(self.cells.len() + self.shape[LAYER] * (self.shape[ROW] + 1));
        for (index, row) in self.rows().enumerate() {
            if index > 0 {
                text += if index.is_multiple_of(self.shape[ROW]) { "//" } else { "/" };
            }
            text.extend(row.iter().map(|&cell| name(cell)));
        }
        text
    }

    /// The same grid with each cell changed as `name` says.
    pub fn renamed(mut self, name: impl Fn(u8) -> u8) -> Self {
        self.cells.iter_mut().for_each(|cell| *cell = name(*cell));
        self
    }

    /// The same grid with `new` in each cell that holds `old`.
    pub fn replacing(self, old: u8, new: u8) -> Self {
        self.renamed(|cell| if cell == old { new } else { cell })
    }

    /// Whether it has no cell, as the default has. Only a block that erases its symbol is so.
    pub fn is_empty(&self) -> bool {
        self.cells.is_empty()
    }

    /// Whether it has one layer and one row.
    pub fn is_row(&self) -> bool {
        self.shape[..COLUMN] == [1, 1]
    }

    /// The flaw to report when the cell at `index` is not one of `allowed`.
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

    /// Replaces `out` by a copy of a part of this grid.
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
        let mut shape = self.shape;
        let mut strides = strides(self.shape);
        shape.swap(axis, COLUMN);
        strides.swap(axis, COLUMN);
        let mut cells = Vec::with_capacity(self.cells.len());
        for [layer, row] in lines(&shape.map(|side| 0..side)) {
            let line = &self.cells[layer * strides[LAYER] + row * strides[ROW]..];
            cells.extend((0..shape[COLUMN]).map(|column| line[column * strides[COLUMN]]));
        }
        Self { shape, cells }
    }
}

/// For each axis, how far apart neighbouring cells lie in memory.
fn strides(shape: Shape) -> Shape {
    [shape[ROW] * shape[COLUMN], shape[COLUMN], 1]
}

/// The cells along one axis of a grid of this shape, from the first.
#[inline]
pub(super) fn edge(cells: &[u8], shape: Shape, axis: usize) -> impl ExactSizeIterator<Item = u8> + Clone {
    let step = strides(shape)[axis];
    (0..shape[axis]).map(move |at| cells[at * step])
}
