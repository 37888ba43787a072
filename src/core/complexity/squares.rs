//! Counts the different squares, or cubes, of each size in some patches.
//!
//! Each cell holds the number of a *class*: cells at which equal boxes begin share one. To lengthen the boxes by one
//! along an axis, split each class by the class of the next cell on that axis. Doing so on each axis gives the next
//! size.

use super::patches;
use crate::core::interner::Interner;
use crate::core::model::{COLUMN, MAX_SYMBOLS, Shape, index, lines, volume};
use crate::core::{Budget, Cause, Error, Grid, Steps, cost};

const UNSEEN: u32 = u32::MAX;
/// Comparing one cell's class with its neighbour's.
const CELL_STEPS: Steps = Steps(2);
/// With more classes than this, looking one up misses a core's own cache.
const CACHED_CLASSES: usize = 1 << 19;

/// A patch's cells, as classes.
struct Classes {
    cells: Vec<u32>,
    shape: Shape,
    /// The part of the shape, from its first cell, in which a box can still begin.
    corners: Shape,
}

/// The least steps for all the sizes, in one patch of this shape.
pub fn price(shape: Shape, axes: &[usize], size: usize) -> Steps {
    let corners = |shorter_by: usize| volume(shape.map(|side| side.saturating_sub(shorter_by).max(1)));
    (1..size).map(|shorter_by| CELL_STEPS * axes.len() * corners(shorter_by)).sum()
}

/// The number of different squares or cubes of each size from 1 to `size`. Each patch has at least `size` cells along
/// each of the `axes`, and one along others.
pub fn count(patches: Vec<Grid>, axes: &[usize], size: usize, budget: &mut Budget) -> Result<Vec<usize>, Error> {
    budget.require(patches.iter().map(|patch| price(patch.shape, axes, size)).sum())?;
    let mut all = Vec::new();
    let mut is_seen = [false; MAX_SYMBOLS];
    for &Grid { shape, ref cells } in &patches {
        budget.hold(size_of::<u32>() * cells.len())?;
        for &cell in cells {
            is_seen[usize::from(cell)] = true;
        }
        let cells = cells.iter().map(|&cell| cell.into()).collect();
        budget.push(&mut all, Classes { cells, shape, corners: shape })?;
    }
    patches::free(patches, budget);

    let mut counts = budget.filled(is_seen.into_iter().filter(|&is_seen| is_seen).count(), size)?;
    let mut neighbours = vec![UNSEEN; MAX_SYMBOLS];
    for count in &mut counts[1..] {
        for &axis in axes {
            let added;
            (*count, added) = budget.with_scratch(|budget| lengthen(&mut all, axis, &mut neighbours, budget))?;
            let classes = u32::try_from(neighbours.len() + added).map_err(|_| Cause::Bytes)?;
            budget.pad(&mut neighbours, UNSEEN, classes as usize)?;
        }
    }
    Ok(counts)
}

/// Lengthens every box by one cell along `axis`. Returns how many different boxes there now are, and how many of their
/// classes are new. `neighbours` has an entry for each class, which is used as scratch.
fn lengthen(
    all: &mut [Classes],
    axis: usize,
    neighbours: &mut [u32],
    budget: &mut Budget,
) -> Result<(usize, usize), Error> {
    // Most classes do not split. So the first pair that is met keeps its class, and only the others are hashed.
    budget.spend(Steps::of(neighbours.len()))?;
    neighbours.fill(UNSEEN);
    let mut other_pairs = Interner::<[u32; 2], u8>::new();
    let cell_steps = if neighbours.len() < CACHED_CLASSES { CELL_STEPS } else { 3 * CELL_STEPS };
    for Classes { cells, shape, corners } in all {
        corners[axis] -= 1;
        let stride = shape[axis + 1..].iter().product::<usize>();
        for [layer, row] in lines(&corners.map(|side| 0..side)) {
            budget.spend(2 * cost::ITEM + cell_steps * corners[COLUMN])?;
            let first = index(*shape, [layer, row, 0]);
            for at in first..first + corners[COLUMN] {
                let (class, next) = (cells[at], cells[at + stride]);
                match neighbours[class as usize] {
                    known if known == next => {}
                    UNSEEN => neighbours[class as usize] = next,
                    _ => cells[at] = neighbours.len() as u32 + other_pairs.number([class, next], &[], budget)?,
                }
            }
        }
    }
    let kept = neighbours.iter().filter(|&&neighbour| neighbour != UNSEEN).count();
    Ok((kept + other_pairs.len(), other_pairs.len()))
}
