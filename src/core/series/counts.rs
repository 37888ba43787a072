//! One pattern's counts in the whole grid: up to a depth, for ever, or at one far depth.
//!
//! High up, one substitution multiplies the counts of a graph's nodes by a fixed matrix. So the pattern's counts obey a
//! recurrence no longer than the graph is large, and twice that many terms prove the shortest.
//!
//! The public functions take depths as a request gives them. In the private ones, any `then` counts as one more step.

use std::borrow::Cow;
use std::ops::Range;

use num_bigint::{BigInt, BigUint};
use num_integer::Integer;

use super::descent::Descent;
use crate::core::model::{AXES, volume};
use crate::core::num::{Sequence, keep};
use crate::core::{Budget, Cause, Error, Fractal, Pattern, Stage, Window, cost, count};

/// The counts at the depths from 0 to `deepest`.
pub fn up_to(fractal: &Fractal, pattern: &Pattern, deepest: usize, budget: &mut Budget) -> Result<Vec<BigInt>, Error> {
    let period = fractal.rules().period();
    // A descent repeats the list of rules. Within one period the list need not be able to repeat, so each depth is then
    // counted on its own.
    let remainders = if deepest > period { 0..period } else { 0..0 };
    let (first, deepest) = (fractal.extra_levels(), deepest + fractal.extra_levels());
    let groups = groups(fractal, remainders, Some(deepest), budget)?;
    // If descents are too dear, each depth alone may still be cheap, so half of the budget is kept for that.
    let set_out = |budget: &mut Budget| descents(&groups, pattern, Some(deepest), budget);
    let descents = budget.attempt(budget.steps_left() / 2, set_out)?;
    let stage = if descents.is_ok() { Stage::Levels } else { Stage::Size };
    let descents = descents.ok().flatten().unwrap_or_default();
    Counter { fractal, pattern, descents }.count_each(first..=deepest, budget).map_err(stage.blame())
}

/// The counts at every depth.
pub fn for_ever(fractal: &Fractal, pattern: &Pattern, budget: &mut Budget) -> Result<Sequence, Error> {
    let period = fractal.rules().period();
    let groups = groups(fractal, 0..period, None, budget)?;
    let mut counter = Counter::endless(fractal, &groups, pattern, budget)?;
    let mut prove = |budget: &mut Budget| {
        let longest = counter.first_depth() + period * counter.longest_recurrence(budget)?;
        Sequence::new(counter.count_each((fractal.extra_levels()..).take(2 * longest), budget)?, budget)
    };
    prove(budget).map_err(Stage::Recurrence.blame())
}

/// The number of cells at every depth.
pub fn of_cells(fractal: &Fractal, budget: &mut Budget) -> Result<Sequence, Error> {
    if fractal.has_ending() || !(0..AXES).all(|axis| fractal.rules().is_even(axis)) {
        return for_ever(fractal, &Pattern::any_cell(), budget);
    }
    // Each step multiplies the cells by the size of its blocks.
    let mut cells = vec![BigInt::from(fractal.start().cells.len())];
    for level in 0..2 * fractal.rules().period() {
        let next = &cells[level] * volume(fractal.rules().at(level).largest());
        keep(&mut cells, next, budget)?;
    }
    Sequence::new(cells, budget)
}

/// The remainder by `modulus` of the count at any `depth`.
pub fn far(
    fractal: &Fractal,
    pattern: &Pattern,
    depth: &BigUint,
    modulus: u64,
    budget: &mut Budget,
) -> Result<u64, Error> {
    let period = fractal.rules().period();
    let depth = &(depth + fractal.extra_levels());
    let remainder = usize::try_from(depth % period).unwrap_or(0);
    let groups = groups(fractal, remainder..remainder + 1, None, budget)?;
    let mut counter = Counter::endless(fractal, &groups, pattern, budget)?;
    // The depths that leave this remainder obey a recurrence among themselves, from the first that a descent serves.
    let first = super::first_with_remainder(counter.first_depth(), remainder, period);
    let mut reach = |budget: &mut Budget| {
        let terms = 2 * counter.longest_recurrence(budget)?;
        // Proving the recurrence takes `terms` periods. A depth within those is quicker to count directly.
        if let Some(depth) = usize::try_from(depth).ok().filter(|&depth| depth < first + terms * period) {
            return Ok(u64::try_from(counter.count(depth, budget)? % modulus).unwrap_or(0));
        }
        let counts = counter.count_each((first..).step_by(period).take(terms), budget)?;
        Sequence::new(counts, budget)?.remainder(&(depth - first).div_floor(&period.into()), modulus, budget)
    };
    reach(budget).map_err(Stage::Recurrence.blame())
}

/// Some remainders by the rules' period that one descent can serve, and the fractal that it descends.
type Group<'a> = (Range<usize>, Cow<'a, Fractal>);

/// One group, unless the fractal has an ending. Its last rules then differ with the remainder.
fn groups<'a>(
    fractal: &'a Fractal,
    remainders: Range<usize>,
    deepest: Option<usize>,
    budget: &mut Budget,
) -> Result<Vec<Group<'a>>, Error> {
    if !fractal.has_ending() {
        return Ok(Vec::from_iter((!remainders.is_empty()).then_some((remainders, Cow::Borrowed(fractal)))));
    }
    let group = |remainder| {
        let mut own = fractal.clone();
        own.end_at(Descent::graph_depth(fractal.rules().period(), remainder, deepest), budget)?;
        Ok((remainder..remainder + 1, Cow::Owned(own)))
    };
    remainders.map(group).collect()
}

/// A descent for each group, or `None` if one has no level that recurs.
fn descents<'a>(
    groups: &'a [Group<'_>],
    pattern: &'a Pattern,
    deepest: Option<usize>,
    budget: &mut Budget,
) -> Result<Option<Vec<Descent<'a>>>, Error> {
    // A word that is empty in the end has nothing to descend.
    let descent = |(remainders, fractal): &'a Group<'_>| {
        if fractal.start().is_empty() {
            Ok(None)
        } else {
            Descent::new(fractal, pattern, remainders.clone(), deepest, budget)
        }
    };
    groups.iter().map(descent).collect()
}

/// Counts at one depth after another: by the descent where it can, and otherwise afresh.
struct Counter<'a> {
    fractal: &'a Fractal,
    pattern: &'a Pattern,
    descents: Vec<Descent<'a>>,
}

impl<'a> Counter<'a> {
    fn endless(
        fractal: &'a Fractal,
        groups: &'a [Group<'_>],
        pattern: &'a Pattern,
        budget: &mut Budget,
    ) -> Result<Self, Error> {
        // With no last depth, there is no descent only if the symbols' lengths take a million levels to settle.
        let descents = descents(groups, pattern, None, budget)?.ok_or(Cause::Steps)?;
        Ok(Self { fractal, pattern, descents })
    }

    fn first_depth(&self) -> usize {
        self.descents.iter().map(Descent::first_depth).max().unwrap_or(0)
    }

    /// A bound on the recurrence's length, in periods. Each descent may add roots of its own, so their bounds are
    /// summed.
    fn longest_recurrence(&self, budget: &mut Budget) -> Result<usize, Error> {
        self.descents.iter().map(|descent| descent.longest_recurrence(budget)).sum()
    }

    fn count_each(&mut self, depths: impl Iterator<Item = usize>, budget: &mut Budget) -> Result<Vec<BigInt>, Error> {
        let mut counts = Vec::new();
        for depth in depths {
            keep(&mut counts, self.count(depth, budget)?.into(), budget)?;
        }
        Ok(counts)
    }

    fn count(&mut self, depth: usize, budget: &mut Budget) -> Result<BigUint, Error> {
        if let Some(descent) = self.descents.iter_mut().find(|descent| descent.serves(depth))
            && let Some(count) = descent.count(depth, budget)?
        {
            return Ok(count);
        }
        budget.with_scratch(|budget| {
            budget.hold(self.fractal.start().cells.len())?;
            budget.spend(100 * cost::JOB)?;
            let fractal = self.fractal.clone().at_depth(depth - self.fractal.extra_levels(), budget)?;
            if fractal.start().is_empty() {
                return Ok(BigUint::ZERO);
            }
            count(&fractal, &Window::whole(&fractal, budget)?, self.pattern, budget)
        })
    }
}
