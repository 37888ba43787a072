//! Counts the boxes of a shallow window from running sums.
//!
//! The window is seen as a coarse grid of large blocks, and each different block has its running sums. The edges of the
//! boxes and of the blocks cut the window into pieces, and a piece's count is a difference of sums. That takes a few
//! nanoseconds, whereas walking a box's corners takes hundreds.

use super::Boxes;
use crate::core::crop::Frame;
use crate::core::model::{AXES, COLUMN, LAYER, ROW, Shape, index, volume};
use crate::core::render::lowest_levels;
use crate::core::{Budget, Cause, Error, Fractal, PLACES, Rule, Steps, Window, cost};

/// The steps for one block of the coarse grid.
const BLOCK_STEPS: Steps = Steps(12);

/// The cells along one axis that lie in one block and in one band of boxes.
struct Piece {
    block: usize,
    band: usize,
    /// Where it begins and ends in the block.
    from: usize,
    to: usize,
}

/// For each layer of each block, a *plane* of sums. Each sum is of the cells that lie in that layer or an earlier one,
/// and above and to the left of a corner.
struct Sums {
    sums: Vec<u32>,
    /// By symbol: where its first plane begins, and a plane's length. A block with no counted cell has none.
    planes: Vec<Option<(usize, usize)>>,
}

/// Each box's count. A box must have fewer than 2^32 cells, in a window of this `shape`.
pub fn count(
    fractal: &Fractal,
    window: &Window,
    shape: Shape,
    Boxes { shape: boxes, of }: Boxes,
    budget: &mut Budget,
) -> Result<Vec<u32>, Error> {
    let mut counts = budget.filled(0u32, volume(boxes))?;
    budget.with_scratch(|budget| {
        // With this many cells in the blocks, making them costs about as much as going through the coarse grid.
        let room = 8 * volume(shape).isqrt();
        let (blocks, merged) = lowest_levels(fractal, &PLACES.map(|place| u8::from(place == of)), room, budget)?;
        budget.require(BLOCK_STEPS * (volume(shape) / volume(blocks.largest())))?;
        let lowest = fractal.depth() - merged;
        let mut frame = Frame::new(fractal, window, merged, budget)?;
        let steps_left = budget.steps_left();
        frame.descend(fractal, lowest, |shape| BLOCK_STEPS * volume(shape) <= steps_left, budget)?;
        if frame.level < lowest {
            return Err(Cause::Steps.into());
        }

        let mut pieces: [Vec<Piece>; AXES] = Default::default();
        for (axis, pieces) in pieces.iter_mut().enumerate() {
            let sides = frame.grid.edge(axis).map(|symbol| blocks.shape(symbol)[axis]);
            *pieces = cut(sides, frame.first(lowest + 1)[axis], shape[axis], boxes[axis], budget)?;
        }
        let sums = Sums::new(&blocks, budget)?;
        let same_block = |one: &Piece, two: &Piece| one.block == two.block;
        let mut planes = Vec::new();
        for layers in pieces[LAYER].chunk_by(|one, two| one.band == two.band) {
            for rows in pieces[ROW].chunk_by(same_block) {
                let mut steps = Steps::ZERO;
                for columns in pieces[COLUMN].chunk_by(same_block) {
                    let symbol = |layer: &Piece| frame.grid.line([layer.block, rows[0].block])[columns[0].block];
                    sums.planes_of(layers.iter().map(|layer| (symbol(layer), layer)), &mut planes);
                    let stride = blocks.shape(symbol(&layers[0]))[COLUMN] + 1;
                    for &(plane, times) in &planes {
                        for row in rows {
                            let edges = [row.from, row.to].map(|edge| &sums.sums[plane + edge * stride..][..stride]);
                            add_row(edges, columns, times, &mut counts[index(boxes, [layers[0].band, row.band, 0])..]);
                        }
                    }
                    steps += layers.len() * (BLOCK_STEPS + Steps::of(planes.len()));
                    steps += planes.len() * rows.len() * (cost::ITEM + Steps::of(2 * columns.len()));
                }
                budget.spend(steps)?;
            }
        }
        Ok(counts)
    })
}

/// Adds the cells between two rows of sums to a row of boxes, so many `times`.
#[inline]
fn add_row([top, bottom]: [&[u32]; 2], columns: &[Piece], times: u32, counts: &mut [u32]) {
    let mut before = bottom[columns[0].from] - top[columns[0].from];
    for column in columns {
        let after = bottom[column.to] - top[column.to];
        counts[column.band] = counts[column.band].wrapping_add(times.wrapping_mul(after - before));
        before = after;
    }
}

/// Cuts an axis of so many `cells` into pieces. The blocks along it have these `sides`, and it begins at the offset
/// `from` in the first block.
fn cut(
    sides: impl Iterator<Item = usize>,
    mut from: usize,
    cells: usize,
    bands: usize,
    budget: &mut Budget,
) -> Result<Vec<Piece>, Error> {
    let mut pieces = Vec::new();
    let (mut done, mut band) = (0, 0);
    for (block, side) in sides.enumerate() {
        while from < side && done < cells {
            let band_end = ((band + 1) as u128 * cells as u128 / bands as u128) as usize;
            let to = side.min(from + band_end - done);
            budget.spend(cost::JOB)?;
            budget.push(&mut pieces, Piece { block, band, from, to })?;
            done += to - from;
            band += usize::from(done == band_end);
            from = to;
        }
        from = 0;
    }
    Ok(pieces)
}

impl Sums {
    /// Each cell of the `blocks` is 1 if it is counted, and otherwise 0.
    fn new(blocks: &Rule, budget: &mut Budget) -> Result<Self, Error> {
        let mut sums = Vec::new();
        let mut planes = vec![None; blocks.symbols().into()];
        for symbol in (0..blocks.symbols()).filter(|&symbol| blocks.block(symbol).contains(&1)) {
            let [layers, rows, columns] = blocks.shape(symbol);
            let (first, stride) = (sums.len(), columns + 1);
            let length = (rows + 1) * stride;
            budget.pad(&mut sums, 0, first + layers * length)?;
            budget.spend(Steps::of(2 * layers * length))?;
            planes[usize::from(symbol)] = Some((first, length));
            for (line, cells) in blocks.block(symbol).chunks(columns).enumerate() {
                let above = first + line / rows * length + line % rows * stride;
                let mut in_row = 0;
                for (at, &cell) in (above + 1..).zip(cells) {
                    in_row += u32::from(cell);
                    sums[at + stride] = sums[at] + in_row;
                }
            }
            for at in first + length..sums.len() {
                sums[at] += sums[at - length];
            }
        }
        Ok(Self { sums, planes })
    }

    /// Lists the planes that add up to some pieces of blocks, which lie one behind another. Each comes with how many
    /// times it is added, in wrapping arithmetic.
    #[inline]
    fn planes_of<'a>(&self, pieces: impl Iterator<Item = (u8, &'a Piece)>, planes: &mut Vec<(usize, u32)>) {
        planes.clear();
        for (symbol, piece) in pieces {
            let Some((first, length)) = self.planes[usize::from(symbol)] else { continue };
            for (layers, times) in [(piece.to, 1), (piece.from, u32::MAX)] {
                let Some(plane) = layers.checked_sub(1).map(|last| first + last * length) else { continue };
                match planes.iter_mut().find(|(known, _)| *known == plane) {
                    Some((_, all)) => *all = all.wrapping_add(times),
                    None => planes.push((plane, times)),
                }
            }
        }
    }
}
