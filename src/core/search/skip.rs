//! Finds the match at a given position in the order, without listing the matches before it.
//!
//! Each state learns how many matches it leads to. A digit is then chosen by subtracting whole subtrees from the
//! number to skip: every digit of one axis, and then, within that layer or row, every digit of the next.

use num_bigint::BigUint;

use crate::core::walk::{Chosen, Graph, Layers, Tally, Walk, narrowed};
use crate::core::{Budget, Error};

/// The paths of the match that follows the first `skip` matches. There must be such a match. `occurring` holds the
/// states that the count visited at each level.
pub fn locate(
    walk: &mut Walk<impl Graph>,
    occurring: &Layers,
    axes: &[usize],
    skip: &BigUint,
    budget: &mut Budget,
) -> Result<Chosen, Error> {
    let mut chosen = Chosen::default();
    let mut skip = skip.clone();
    for &axis in axes {
        chosen[axis] = budget.with_scratch(|budget| {
            let below = walk.up(0, occurring, |level| narrowed(&chosen, level, axis, 0..usize::MAX), budget)?;
            let mut places = Tally::of(&[walk.root()], budget)?;
            let mut next = Tally::default();
            let mut path = budget.filled(0, walk.graph.levels())?;
            for (level, low) in path.iter_mut().enumerate() {
                // The digits before `low` have been skipped, and the one wanted comes before `high`.
                let mut high = walk.graph.widest(level)[axis];
                while high - *low > 1 {
                    let middle = usize::midpoint(*low, high);
                    walk.step(level, &places, &narrowed(&chosen, level, axis, *low..middle), &mut next, budget)?;
                    let matches = occurring.total(level + 1, &next, &below[level + 1], budget)?;
                    if matches <= skip { (skip, *low) = (&skip - matches, middle) } else { high = middle }
                }
                walk.step(level, &places, &narrowed(&chosen, level, axis, *low..high), &mut next, budget)?;
                std::mem::swap(&mut places, &mut next);
            }
            Ok::<_, Error>(path)
        })?;
    }
    Ok(chosen)
}
