//! Merges several levels into one rule. Counting a part of a block costs the same however large the block is, so fewer
//! levels with larger blocks are quicker.

use crate::core::model::volume;
use crate::core::{Budget, Error, Fractal, Grid, Special};

/// The most sums that the histograms of all the merged blocks may have, chosen to stay in a core's cache.
const MOST_SUMS: usize = 1 << 17;
/// The levels that are left over after merging are applied to the start. It may grow to at most this many cells.
const MOST_START_CELLS: usize = 1 << 20;

/// Returns the same grid under a rule that does several levels at once. Returns `None` if there are several rules, or
/// if the merged rule would not pay for itself over `boxes` boxes.
pub fn coarser(fractal: &Fractal, boxes: usize, budget: &mut Budget) -> Result<Option<Fractal>, Error> {
    let ([rule], true) = (fractal.rules().list(), Special::PowerOfTheRule.is_on()) else { return Ok(None) };
    let depth = fractal.depth();
    let symbols = fractal.symbols().len();
    let room = MOST_SUMS.min(boxes * depth.min(100)) / symbols;
    let growth = volume(rule.largest());
    let mut power = None;
    let mut levels = 1;
    while levels < depth.min(10) {
        let cells = growth.saturating_pow((depth % (levels + 1)) as u32).saturating_mul(fractal.start().cells().len());
        let last = power.as_ref().unwrap_or(rule);
        // Squaring halves the levels, but each further power saves less, and is worth it only for small blocks.
        let most = room.min(1024 * symbols).max(if levels == 1 { room / 2 } else { 0 });
        if rule.size_through(last) > most || cells > MOST_START_CELLS {
            break;
        }
        power = Some(rule.then(last, budget)?);
        levels += 1;
    }
    let Some(power) = power else { return Ok(None) };
    let mut start = fractal.start().clone();
    let mut next = Grid::default();
    budget.hold(start.cells().len())?;
    for _ in 0..depth % levels {
        rule.substitute(&start, &std::array::from_fn(|axis| 0..rule.length(&start, axis).0), &mut next, budget)?;
        std::mem::swap(&mut start, &mut next);
    }
    fractal.with_rule(power, start).at_depth(depth / levels, budget).map(Some)
}
