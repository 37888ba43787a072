//! The axes, and sizes and boxes along them.
//!
//! Everything has three axes. A flat grid has one layer, and a word also has one row.

use std::ops::Range;

/// The number of axes.
pub const AXES: usize = 3;
/// The axis that runs from front to back.
pub const LAYER: usize = 0;
/// The axis that runs from top to bottom.
pub const ROW: usize = 1;
/// The axis that runs from left to right, along which cells lie side by side in memory.
pub const COLUMN: usize = 2;

/// A size, or the place of a cell.
pub type Shape = [usize; AXES];

/// A box of cells. It may reach past the end of what it is a part of.
pub type Part = [Range<usize>; AXES];

/// The part that holds everything.
pub const WHOLE: Part = [const { 0..usize::MAX }; AXES];

/// The number of cells in a shape, saturating at `usize::MAX`.
#[inline]
pub fn volume(shape: Shape) -> usize {
    shape.into_iter().fold(1, usize::saturating_mul)
}

#[inline]
pub fn shape_of(part: &Part) -> Shape {
    std::array::from_fn(|axis| part[axis].len())
}

/// Clips a part to a grid of this shape.
#[inline]
pub fn within(part: &Part, shape: Shape) -> Part {
    std::array::from_fn(|axis| part[axis].start.min(shape[axis])..part[axis].end.min(shape[axis]))
}

/// Where a grid of this shape keeps a cell.
#[inline]
pub fn index(shape: Shape, [layer, row, column]: Shape) -> usize {
    (layer * shape[ROW] + row) * shape[COLUMN] + column
}

/// The cell that a grid of this shape keeps at `index`.
pub fn cell_at(shape: Shape, index: usize) -> Shape {
    [index / shape[COLUMN] / shape[ROW], index / shape[COLUMN] % shape[ROW], index % shape[COLUMN]]
}

/// The layer and row of each line of a part, in order.
#[inline]
pub fn lines(part: &Part) -> impl Iterator<Item = [usize; 2]> + use<> {
    let rows = part[ROW].clone();
    part[LAYER].clone().flat_map(move |layer| rows.clone().map(move |row| [layer, row]))
}
