//! Lists a pattern's matches, in row-major order.
//!
//! The count's states are kept for every level and pruned to those that lead to a match, so a walk
//! over the row digits never meets a dead end. Each row found is pruned again, and its columns are
//! walked the same way. That takes O(depth × links) steps for each row.

use std::ops::ControlFlow;

use num_bigint::BigUint;

use super::descent::{Descent, Layers};
use super::page::Listing;
use super::skip;
use super::tally::State;
use crate::core::model::bits;
use crate::core::num::Digits;
use crate::core::{Budget, Error, Fractal, Pattern, Progress, Window, cost};

/// Up to this many matches are quicker to walk past than to skip by counting.
const WALKED_MATCHES: usize = if cfg!(test) { 3 } else { 100 };

/// Counts `pattern` inside `window`, and lists one page of its matches.
pub fn find(
    fractal: &Fractal,
    window: &Window,
    pattern: &Pattern,
    listing: &mut Listing<'_>,
    budget: &mut Budget,
) -> Result<BigUint, Error> {
    let Some(descent) = Descent::new(fractal, window, pattern, budget)? else { return Ok(BigUint::ZERO) };
    let page = listing.page;
    if page.limit == 0 {
        return descent.count(budget, |_, _| Ok(()));
    }
    let mut occurring = Layers::new();
    let count = descent.count(budget, |states, budget| {
        budget.spend(cost::SORT_ITEM * states.len())?;
        let mut layer = budget.filled(State { node: 0, tight: 0 }, states.len())?;
        layer.copy_from_slice(states);
        layer.sort_unstable();
        budget.push(&mut occurring, layer)
    })?;
    if listing.wants_any_of(&count) {
        budget.reach(Progress::Listed { done: 0 });
        occurring[descent.depth].retain(|state| descent.ancestry.is_pattern(state.node));
        let mut live = layers(descent.depth, budget)?;
        Search { descent: &descent, row: None }.prune(&occurring, &mut live, budget)?;
        let few = usize::try_from(&page.skip).ok().filter(|&skip| skip <= WALKED_MATCHES);
        let first = few.is_none().then(|| {
            budget.reach(Progress::Skipping);
            skip::locate(&descent, fractal.rule(), &live, &page.skip, budget)
        });
        list(&descent, fractal, &live, first.transpose()?, few.unwrap_or(0), listing, budget)?;
    }
    Ok(count)
}

/// Most layers hold a state or two, so they start smaller than the budget's first growth would make them.
fn layers(depth: usize, budget: &mut Budget) -> Result<Layers, Error> {
    budget.hold((depth + 1) * (size_of::<Vec<State>>() + 4 * size_of::<State>()))?;
    Ok((0..=depth).map(|_| Vec::with_capacity(3)).collect())
}

/// Lists the matches that `live` leads to, from the one at `first` if that is given, but for the first `unwanted`.
fn list(
    descent: &Descent<'_>,
    fractal: &Fractal,
    live: &Layers,
    first: Option<(Digits, Digits)>,
    mut unwanted: usize,
    listing: &mut Listing<'_>,
    budget: &mut Budget,
) -> Result<(), Error> {
    let (height, width, depth) = (fractal.rule().height(), fractal.rule().width(), descent.depth);
    let (mut row_path, mut column_path) = (layers(depth, budget)?, layers(depth, budget)?);
    let mut live_in_row = layers(depth, budget)?;
    let (mut first_row, mut first_column) = first.unzip();
    let mut seeds: Vec<(usize, State)> = Vec::new();
    let top_rows = descent.corners.top_rows();
    for top_row in first_row.as_ref().map_or(*top_rows.start(), |row| row.top)..=*top_rows.end() {
        seeds.clear();
        descent.seeds(top_row, descent.corners.top_columns(), budget, |column, state, budget| {
            budget.spend(cost::search_layer(live[0].len()))?;
            if live[0].binary_search(&state).is_ok() { budget.push(&mut seeds, (column, state)) } else { Ok(()) }
        })?;
        begin(&mut row_path, &seeds, live, budget)?;
        let rows = Search { descent, row: None };
        let flow = rows.walk(live, &mut row_path, first_row.take(), budget, |row_digits, row_path, budget| {
            budget.spend(cost::convert_coordinate(height, depth))?;
            let row = Digits::join(top_row, row_digits, height);
            let columns = Search { descent, row: Some(row_digits) };
            columns.prune(row_path, &mut live_in_row, budget)?;
            let passed = first_column.as_ref().map_or(0, |first| seeds.partition_point(|seed| seed.0 < first.top));
            for cell in seeds[passed..].chunk_by(|one, two| one.0 == two.0) {
                begin(&mut column_path, cell, &live_in_row, budget)?;
                let flow = columns.walk(
                    &live_in_row,
                    &mut column_path,
                    first_column.take(),
                    budget,
                    |digits, _, budget| {
                        if unwanted > 0 {
                            unwanted -= 1;
                            return Ok(ControlFlow::Continue(()));
                        }
                        budget.spend(cost::convert_coordinate(width, depth))?;
                        listing.push(&row, &Digits::join(cell[0].0, digits, width), budget)
                    },
                )?;
                if flow.is_break() {
                    return Ok(flow);
                }
            }
            Ok(ControlFlow::Continue(()))
        })?;
        if flow.is_break() {
            break;
        }
    }
    Ok(())
}

/// Begins a path with those of `seeds` that are live.
fn begin(path: &mut Layers, seeds: &[(usize, State)], live: &Layers, budget: &mut Budget) -> Result<(), Error> {
    budget.spend(cost::search_layer(live[0].len()) * seeds.len())?;
    path[0].clear();
    for (_, state) in seeds.iter().filter(|(_, state)| live[0].binary_search(state).is_ok()) {
        budget.push(&mut path[0], *state)?;
    }
    path[0].sort_unstable();
    path[0].dedup();
    Ok(())
}

/// A search for rows or, once `row` gives a row's digits, for the columns in it.
struct Search<'a> {
    descent: &'a Descent<'a>,
    row: Option<&'a [u8]>,
}

impl Search<'_> {
    /// Calls `reach` with each state of `below` that `state` leads to, and a mask of the digits that do so.
    fn moves(
        &self,
        state: State,
        level: usize,
        below: &[State],
        budget: &mut Budget,
        mut reach: impl FnMut(State, u64, &mut Budget) -> Result<(), Error>,
    ) -> Result<(), Error> {
        let Descent { ancestry, corners, depth, .. } = self.descent;
        let allowed_rows = self.row.map_or(u64::MAX, |digits| 1 << digits[level]);
        let mut steps = cost::BEGIN_MOVES;
        for branch in corners.branches(level, state.tight).filter(|branch| branch.rows & allowed_rows != 0) {
            for link in ancestry.links(state.node, depth - level - 1) {
                let mut digits = 0;
                for offsets in ancestry.offsets(link) {
                    let (rows, columns) = (offsets.rows & branch.rows & allowed_rows, offsets.columns & branch.columns);
                    if rows != 0 && columns != 0 {
                        digits |= if self.row.is_some() { columns } else { rows };
                    }
                    steps += cost::MASK_OFFSETS;
                }
                if digits != 0 {
                    let child = State { node: link.child, tight: branch.tight };
                    steps += cost::search_layer(below.len());
                    if below.binary_search(&child).is_ok() {
                        reach(child, digits, budget)?;
                    }
                }
            }
        }
        budget.spend(steps)
    }

    /// The digits by which any of `states` leads into `below`.
    fn digits(&self, states: &[State], level: usize, below: &[State], budget: &mut Budget) -> Result<u64, Error> {
        let mut all = 0;
        for &state in states {
            self.moves(state, level, below, budget, |_, digits, _| {
                all |= digits;
                Ok(())
            })?;
        }
        Ok(all)
    }

    /// Fills `live` with those states of `layers` that lead to its last layer.
    fn prune(&self, layers: &Layers, live: &mut Layers, budget: &mut Budget) -> Result<(), Error> {
        for (level, layer) in layers.iter().enumerate().rev() {
            let (kept, below) = live.split_at_mut(level + 1);
            kept[level].clear();
            for &state in layer {
                if below.is_empty() || self.digits(&[state], level, &below[0], budget)? != 0 {
                    budget.push(&mut kept[level], state)?;
                }
            }
        }
        Ok(())
    }

    /// Visits, in order, each string of digits that leads from `path[0]` through `live`, with the states along it.
    /// If `first` is one of them, those before it are left out.
    fn walk(
        &self,
        live: &Layers,
        path: &mut Layers,
        mut first: Option<Digits>,
        budget: &mut Budget,
        mut visit: impl FnMut(&[u8], &Layers, &mut Budget) -> Result<ControlFlow<()>, Error>,
    ) -> Result<ControlFlow<()>, Error> {
        if path[0].is_empty() {
            return Ok(ControlFlow::Continue(()));
        }
        let depth = self.descent.depth;
        let mut chosen = vec![0; depth];
        // For each level above the current one, the digits still to try.
        let mut untried: Vec<u64> = Vec::with_capacity(depth);
        loop {
            let level = untried.len();
            if level < depth {
                let from = first.as_ref().map_or(0, |first| first.below[level]);
                untried.push(self.digits(&path[level], level, &live[level + 1], budget)? >> from << from);
            } else if visit(&chosen, path, budget)?.is_break() {
                return Ok(ControlFlow::Break(()));
            } else {
                first = None;
            }
            while untried.pop_if(|digits| *digits == 0).is_some() {}
            let Some(digit) = untried.last().and_then(|&digits| bits(digits).next()) else {
                return Ok(ControlFlow::Continue(()));
            };
            let level = untried.len() - 1;
            untried[level] &= !(1 << digit);
            chosen[level] = digit as u8;

            let (above, below) = path.split_at_mut(level + 1);
            let next = &mut below[0];
            next.clear();
            for &state in &above[level] {
                self.moves(state, level, &live[level + 1], budget, |child, digits, budget| {
                    if digits >> digit & 1 == 1 { budget.push(next, child) } else { Ok(()) }
                })?;
            }
            budget.spend(cost::SORT_ITEM * next.len())?;
            next.sort_unstable();
            next.dedup();
        }
    }
}
