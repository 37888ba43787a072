//! Counts small boxes by rendering them. A cell costs a fraction of a nanosecond, and a box's corners a hundred.

use crate::core::{Boxes, Budget, Error, Fractal, PLACES, Renderer, Window, cost};

/// The widest window, which bounds the memory.
const MOST_COLUMNS: usize = 1 << 22;

/// The steps that rendering takes, if it is possible.
pub fn price(window: &Window, boxes: Boxes) -> Option<usize> {
    let (height, width) = (u32::try_from(window.height()).ok()? as usize, usize::try_from(window.width()).ok()?);
    (width <= MOST_COLUMNS && height.div_ceil(boxes.height) <= u8::MAX.into())
        .then(|| cost::add_cells(height, width) + boxes.height * cost::add_columns(width, boxes.width))
}

/// Gives `found` each box's count, row by row. [`price`] has said that this is possible.
pub fn count(
    fractal: &Fractal,
    window: &Window,
    boxes: Boxes,
    budget: &mut Budget,
    mut found: impl FnMut(usize, u32),
) -> Result<(), Error> {
    let paint = PLACES.map(|place| u8::from(place == boxes.of));
    let mut cells = Renderer::new(fractal, window, &paint, budget)?;
    let (height, width) = (cells.height(), cells.width());
    let (mut row, mut columns) = (budget.filled(0, width + Renderer::SLACK)?, budget.filled(0u8, width)?);
    let edges: Vec<_> = (0..=boxes.width).map(|index| (index * width / boxes.width) as u32).collect();
    for down in 0..boxes.height {
        let rows = (down + 1) * height / boxes.height - down * height / boxes.height;
        budget.spend(cost::add_cells(rows, width) + cost::add_columns(width, boxes.width))?;
        columns.fill(0);
        for _ in 0..rows {
            row.clear();
            cells.read(width, &mut row);
            columns.iter_mut().zip(&row).for_each(|(sum, cell)| *sum += cell);
        }
        for (index, edges) in (down * boxes.width..).zip(edges.windows(2)) {
            found(index, columns[edges[0] as usize..edges[1] as usize].iter().map(|&sum| u32::from(sum)).sum());
        }
    }
    Ok(())
}
