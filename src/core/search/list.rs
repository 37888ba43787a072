//! Lists a pattern's matches, by layer, then row, then column.
//!
//! The states that the count visited are pruned to those that lead to a match, so a search through one axis's digits
//! never meets a dead end. For each path found, the states are pruned again and the next axis is searched the same way.
//! That takes O(depth × links) steps for each row.

use std::ops::{ControlFlow, Range};

use num_bigint::BigUint;

use super::page::Listing;
use super::skip;
use crate::core::model::{AXES, COLUMN};
use crate::core::walk::{Chosen, Graph, Layers, State, Walk, narrowed};
use crate::core::{Budget, Error, Stage, cost};

/// Up to this many matches are quicker to walk past than to skip by counting.
const WALKED_MATCHES: usize = 100;
/// Among more digits than this, as in a start or a scan, ruling out a whole range could cost more than it saves.
const FEW_DIGITS: usize = 64;

/// Lists a page that has at least one match. `occurring` holds the states that the count visited at each level.
pub fn list<G: Graph>(
    walk: &mut Walk<G>,
    occurring: &Layers,
    listing: &mut Listing<'_>,
    budget: &mut Budget,
) -> Result<(), Error> {
    // An axis of one cell leaves nothing to choose.
    let is_long =
        |&axis: &usize| axis == COLUMN || (0..walk.graph.levels()).any(|level| walk.graph.widest(level)[axis] > 1);
    let axes: Vec<usize> = (0..AXES).filter(is_long).collect();
    let few = usize::try_from(&listing.page.skip).ok().filter(|&skip| skip <= WALKED_MATCHES);
    let first = few
        .is_none()
        .then(|| budget.with_scratch(|budget| skip::locate(walk, occurring, &axes, &listing.page.skip, budget)));
    let first = first.transpose().map_err(Stage::Skipping.blame())?;

    let chosen = Chosen::default();
    let cell = Default::default();
    let next = Vec::new();
    let mut lister = Lister { walk, listing, first, unwanted: few.unwrap_or(0), chosen, cell, next };
    let mut work: Vec<_> = axes.into_iter().map(|axis| (axis, Layers::default(), Layers::default())).collect();
    lister.search(occurring, &mut work, budget).map(drop).map_err(lister.listing.stage().blame())
}

struct Lister<'a, 'b, G> {
    walk: &'a mut Walk<G>,
    listing: &'a mut Listing<'b>,
    /// The match to begin at, until it has been reached.
    first: Option<Chosen>,
    /// The matches still to pass over.
    unwanted: usize,
    chosen: Chosen,
    /// The coordinates that the paths in `chosen` lead to.
    cell: [BigUint; AXES],
    next: Vec<State>,
}

impl<G: Graph> Lister<'_, '_, G> {
    /// Visits in order each path on the first axis of `work` that leads through `candidates` to a match. Each entry of
    /// `work` is an axis with two buffers: one for its live states, and one for the states along its current path.
    fn search(
        &mut self,
        candidates: &Layers,
        work: &mut [(usize, Layers, Layers)],
        budget: &mut Budget,
    ) -> Result<ControlFlow<()>, Error> {
        let Some(((axis, live, along), later)) = work.split_first_mut() else {
            self.first = None;
            return self.listing.push(&self.cell, budget);
        };
        let axis = *axis;
        let levels = self.walk.graph.levels();
        self.prune(candidates, axis, live, budget)?;
        budget.pad(&mut self.chosen[axis], 0, levels)?;
        along.forget_from(0);
        along.push(&candidates[0], budget)?;
        let mut level = 0;
        let mut from = self.least_digit(axis, 0);
        // The first level whose digit has been chosen since the last coordinate.
        let mut changed = 0;
        loop {
            if level < levels {
                if let Some(digit) = self.next_digit(&along[level], level, axis, from, live, budget)? {
                    self.chosen[axis][level] = digit;
                    changed = changed.min(level);
                    along.forget_from(level + 1);
                    along.push(&self.next, budget)?;
                    level += 1;
                    from = self.least_digit(axis, level);
                    continue;
                }
            } else if later.is_empty() && self.unwanted > 0 {
                self.unwanted -= 1;
            } else {
                self.cell[axis] = self.listing.coordinate(&self.chosen[axis], axis, changed, budget)?;
                changed = levels;
                if self.search(along, later, budget)?.is_break() {
                    return Ok(ControlFlow::Break(()));
                }
            }
            let Some(above) = level.checked_sub(1) else { return Ok(ControlFlow::Continue(())) };
            level = above;
            from = self.chosen[axis][above] + 1;
        }
    }

    fn least_digit(&self, axis: usize, level: usize) -> usize {
        self.first.as_ref().and_then(|first| first[axis].get(level)).copied().unwrap_or(0)
    }

    /// Fills `live` with the candidates that lead to a match, given the paths already chosen on the axes before `axis`.
    fn prune(&mut self, candidates: &Layers, axis: usize, live: &mut Layers, budget: &mut Budget) -> Result<(), Error> {
        let last = candidates.len() - 1;
        let mut kept = Vec::new();
        live.clear();
        live.set(last, &candidates[last], budget)?;
        // The root is known to lead to a match, so level 0 is not checked.
        for level in (1..last).rev() {
            kept.clear();
            for &state in &candidates[level] {
                if self.reach(&[state], level, axis, 0..usize::MAX, live, budget)? {
                    kept.push(state);
                }
            }
            live.set(level, &kept, budget)?;
        }
        Ok(())
    }

    /// Finds the least digit, at or after `from`, by which any of `states` leads to a live state. Leaves the live
    /// states that it leads to in `self.next`.
    fn next_digit(
        &mut self,
        states: &[State],
        level: usize,
        axis: usize,
        mut from: usize,
        live: &Layers,
        budget: &mut Budget,
    ) -> Result<Option<usize>, Error> {
        // A new path most often has the same digit here as the previous path, and no later digit leads to a match. So
        // try to rule out the unlikely digits with one query.
        let end = self.walk.graph.widest(level)[axis];
        let last = self.chosen[axis][level];
        let unlikely = from..if last < from { end } else { last };
        if level > 0
            && end <= FEW_DIGITS
            && unlikely.len() > 1
            && !self.reach(states, level, axis, unlikely.clone(), live, budget)?
        {
            from = unlikely.end;
        }
        // The range doubles until it holds a digit that leads to a live state, and then halves to find that digit.
        let mut width = 1;
        let mut is_found = false;
        while from < end {
            let is_inside = self.reach(states, level, axis, from..from + width, live, budget)?;
            if is_inside && width == 1 {
                return Ok(Some(from));
            }
            is_found |= is_inside;
            from += if is_inside { 0 } else { width };
            width = if is_found { width.div_ceil(2) } else { 2 * width };
        }
        Ok(None)
    }

    /// Fills `self.next` with the live states that `states` lead to by any of `digits`. Returns whether there are any.
    fn reach(
        &mut self,
        states: &[State],
        level: usize,
        axis: usize,
        digits: Range<usize>,
        live: &Layers,
        budget: &mut Budget,
    ) -> Result<bool, Error> {
        let part = narrowed(&self.chosen, level, axis, digits);
        let next = &mut self.next;
        next.clear();
        for &state in states {
            budget.spend(cost::JOB)?;
            self.walk.moves(level, state, &part, budget, |child, _, budget: &mut Budget| {
                live.place(level + 1, child, budget)?.map_or(Ok(()), |_| budget.push(next, child))
            })?;
        }
        budget.spend(cost::ITEM * next.len())?;
        next.sort_unstable();
        next.dedup();
        Ok(!next.is_empty())
    }
}
