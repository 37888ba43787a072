//! Cuts a window into boxes, and counts one name's cells in each.
//!
//! Counting in a box is like counting a one-cell pattern in a window, so a box's bounds branch as a walk's do. But
//! boxes share their bounds, so tables cover all cells except those at a box's corners, and a box takes O(depth)
//! additions. A picture stops following a corner once the rest of it is negligible, so a box then takes a few levels at
//! any depth. A shallow window is counted from running sums instead.

mod band;
mod bands;
mod blocks;
mod coarse;
mod corners;
mod crossing;
mod forecast;
mod shares;
mod summed;
mod sweep;

use num_bigint::BigUint;
use num_integer::Integer;

use self::blocks::Blocks;
pub use self::shares::{Precision, Shade, shares};
use self::sweep::Sweep;
use super::crop::Crop;
use super::model::{AXES, LAYER, Shape, index, volume};
use super::num::{Counters, Exact, Number, words};
use super::{Budget, Error, Fractal, Special, Stage, Window, cost};

/// Which boxes to count, and what in them.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Boxes {
    /// The number of boxes on each axis: at least 1, and at most the window's length on that axis.
    pub shape: Shape,
    /// The place in the alphabet of the name to count.
    pub of: u8,
}

/// The exact count in each box, in order.
pub fn density(fractal: &Fractal, window: &Window, boxes: Boxes, budget: &mut Budget) -> Result<Counters, Error> {
    let Crop { fractal, window, .. } = &Crop::new(fractal, window, budget).map_err(Stage::Levels.blame())?;
    let Some(summed) = summed_if_quicker(fractal, window, boxes, budget)? else {
        return by_bounds(fractal, window, boxes, budget);
    };
    let mut counts = Counters::zeros(1, summed.len(), budget)?;
    summed.iter().enumerate().try_for_each(|(index, &count)| counts.add(index, &[1], count.into(), budget))?;
    budget.give_back(size_of_val(&summed[..]));
    Ok(counts)
}

pub(super) fn by_bounds(
    fractal: &Fractal,
    window: &Window,
    boxes: Boxes,
    budget: &mut Budget,
) -> Result<Counters, Error> {
    let largest: BigUint =
        (0..AXES).map(|axis| window.spans[axis].length().div_ceil(&boxes.shape[axis].into())).product();
    let mut counts = Counters::zeros(words(&largest), volume(boxes.shape), budget)?;
    let mut add = |cell, words: &[u64], budget: &mut Budget| counts.add(index(boxes.shape, cell), words, 1, budget);
    budget.with_scratch(|budget| {
        if Window::whole(fractal, budget)?.size().iter().product::<BigUint>().bits() > 128 {
            return each_count(fractal, window, boxes, budget, |cell, count: &Exact, budget| {
                add(cell, &count.0, budget)
            });
        }
        each_count(fractal, window, boxes, budget, |cell, &count: &u128, budget| {
            add(cell, &[count as u64, (count >> 64) as u64][..=usize::from(count >> 64 > 0)], budget)
        })
    })?;
    Ok(counts)
}

/// Calls `found` with each box's place and its count. `N` must be an exact type.
fn each_count<N: Number>(
    fractal: &Fractal,
    window: &Window,
    boxes: Boxes,
    budget: &mut Budget,
    found: impl FnMut(Shape, &N, &mut Budget) -> Result<(), Error>,
) -> Result<(), Error> {
    let blocks = &Blocks::new(fractal, boxes, budget)?;
    let totals = &blocks.totals(budget).map_err(Stage::Levels.blame())?;
    let followed = [blocks.fractal.depth(); AXES];
    let sweep = Sweep { blocks, totals, window, shape: boxes.shape, followed, tolerance: 0.0 };
    sweep.run(&all_bands(boxes, budget)?, budget, |_| true, found)
}

fn all_bands(boxes: Boxes, budget: &mut Budget) -> Result<[Vec<u32>; AXES], Error> {
    budget.hold(size_of::<u32>() * boxes.shape.iter().sum::<usize>())?;
    Ok(boxes.shape.map(|boxes| (0..boxes as u32).collect()))
}

/// The counts from running sums, or `None` if following the boxes' bounds would be quicker.
fn summed_if_quicker(
    fractal: &Fractal,
    window: &Window,
    boxes: Boxes,
    budget: &mut Budget,
) -> Result<Option<Vec<u32>>, Error> {
    let largest_box = |shape: Shape| volume(std::array::from_fn(|axis| shape[axis].div_ceil(boxes.shape[axis])));
    let Some(shape) =
        window.shape().filter(|&shape| u32::try_from(largest_box(shape)).is_ok() && Special::SummedBoxes.is_on())
    else {
        return Ok(None);
    };
    let bands =
        boxes.shape.iter().sum::<usize>() * cost::JOB * (20 + fractal.depth().min(100) * fractal.symbols().len() / 2);
    // A box in a solid has edges to walk as well as corners.
    let box_steps = cost::JOB * (1 + fractal.symbols().len()) * if shape[LAYER] > 1 { 24 } else { 3 };
    let by_bounds = volume(boxes.shape) * box_steps + bands;
    let steps = by_bounds.min(budget.steps_left() / 2);
    Ok(budget.attempt(steps, |budget| summed::count(fractal, window, shape, boxes, budget))?.ok())
}
