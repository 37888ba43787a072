//! Counts small boxes by rendering them. Rendering a cell takes a fraction of a nanosecond, whereas walking a box's
//! corners takes hundreds of nanoseconds.

use super::Boxes;
use crate::core::model::{COLUMN, LAYER, ROW, Shape, index, volume};
use crate::core::{Budget, Error, Fractal, PLACES, Renderer, Window, cost};

/// The most columns that a rendered window may have. This bounds the memory.
const MOST_COLUMNS: usize = 1 << 22;

/// The steps to add up one row of boxes in one layer.
fn row_price(rows: usize, width: usize, boxes: usize) -> usize {
    rows * (cost::JOB + width / 16) + width / 2 + 2 * cost::ITEM * boxes
}

/// Estimates the steps that [`count`] takes for a window of this shape. Returns `None` if the window is too wide, a box
/// is too tall for its column sums to fit in a byte, or the price overflows.
pub fn price(shape: Shape, boxes: Shape) -> Option<usize> {
    let rows = shape[ROW].div_ceil(boxes[ROW]);
    let each = (shape[COLUMN] <= MOST_COLUMNS && rows <= u8::MAX.into())
        .then(|| row_price(rows, shape[COLUMN], boxes[COLUMN]));
    each?.checked_mul(boxes[ROW])?.checked_mul(shape[LAYER])?.checked_add(volume(shape) / 32)
}

/// Returns each box's count. The caller must have checked that the window has a [`price`], and that the counts fit in
/// 32 bits.
pub fn count(
    fractal: &Fractal,
    window: &Window,
    Boxes { shape: boxes, of }: Boxes,
    budget: &mut Budget,
) -> Result<Vec<u32>, Error> {
    let mut counts = budget.filled(0, volume(boxes))?;
    budget.with_scratch(|budget| {
        let mut cells = Renderer::new(fractal, window, &PLACES.map(|place| u8::from(place == of)), budget)?;
        let shape = cells.shape();
        let width = cells.shape()[COLUMN];
        let reading = cells.price() / 3;
        budget.require(price(shape, boxes).unwrap_or(0).saturating_add(reading) as u64)?;
        let mut row = budget.filled(0, width + Renderer::SLACK)?;
        let mut columns = budget.filled(0u8, width)?;
        let edge = |axis: usize, index: usize| index * shape[axis] / boxes[axis];
        budget.hold(size_of::<u32>() * boxes[COLUMN])?;
        let edges: Vec<_> = (0..=boxes[COLUMN]).map(|index| edge(COLUMN, index) as u32).collect();
        let layers =
            (0..boxes[LAYER]).flat_map(|index| (edge(LAYER, index)..edge(LAYER, index + 1)).map(move |_| index));
        for (behind, down) in layers.flat_map(|behind| (0..boxes[ROW]).map(move |down| (behind, down))) {
            let rows = edge(ROW, down + 1) - edge(ROW, down);
            budget.spend(row_price(rows, width, boxes[COLUMN]) + reading / (shape[LAYER] * boxes[ROW]))?;
            columns.fill(0);
            for _ in 0..rows {
                row.clear();
                cells.read(width, &mut row);
                columns.iter_mut().zip(&row).for_each(|(sum, cell)| *sum += cell);
            }
            for (count, edges) in counts[index(boxes, [behind, down, 0])..].iter_mut().zip(edges.windows(2)) {
                *count += columns[edges[0] as usize..edges[1] as usize].iter().map(|&sum| u32::from(sum)).sum::<u32>();
            }
        }
        Ok(counts)
    })
}
