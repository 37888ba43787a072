//! One pattern's counts in the whole grid: up to a depth, for ever, or at one far depth.
//!
//! High up, one substitution multiplies the counts of a graph's nodes by a fixed matrix. So the pattern's counts obey a
//! recurrence no longer than the graph is large, and twice that many terms prove the shortest.

use num_bigint::{BigInt, BigUint};
use num_integer::Integer;

use super::descent::Descent;
use crate::core::num::{Sequence, keep};
use crate::core::{Budget, Cause, Error, Fractal, Pattern, Stage, Window, cost, count};

/// The counts at the depths from 0 to `deepest`.
pub fn up_to(fractal: &Fractal, pattern: &Pattern, deepest: usize, budget: &mut Budget) -> Result<Vec<BigInt>, Error> {
    let period = fractal.rules().period();
    // A list of rules that is not gone through more than once may be unable to repeat.
    let descent = if deepest > period {
        // If this is too dear, each depth alone may still be cheap, so half of the budget is kept for that.
        let set_out = |budget: &mut Budget| Descent::new(fractal, pattern, 0..period, Some(deepest), budget);
        budget.attempt(budget.steps_left() / 2, set_out)?.ok().flatten()
    } else {
        None
    };
    let stage = if descent.is_some() || deepest <= period { Stage::Levels } else { Stage::Size };
    Counter { fractal, pattern, descent }.count_each(0..=deepest, budget).map_err(stage.blame())
}

/// The counts at every depth.
pub fn for_ever(fractal: &Fractal, pattern: &Pattern, budget: &mut Budget) -> Result<Sequence, Error> {
    let period = fractal.rules().period();
    let descent = endless_descent(fractal, pattern, 0..period, budget)?;
    let prove = |budget: &mut Budget| {
        let longest = descent.first_depth() + period * descent.longest_recurrence(budget)?;
        let counts = Counter { fractal, pattern, descent: Some(descent) }.count_each(0..2 * longest, budget)?;
        Sequence::new(counts, budget)
    };
    prove(budget).map_err(Stage::Recurrence.blame())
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
    let remainder = usize::try_from(depth % period).unwrap_or(0);
    let descent = endless_descent(fractal, pattern, remainder..remainder + 1, budget)?;
    // The depths that leave this remainder obey a recurrence among themselves, from the first that has its ending.
    let first = remainder + descent.first_depth().saturating_sub(remainder).next_multiple_of(period);
    let reach = |budget: &mut Budget| {
        let terms = 2 * descent.longest_recurrence(budget)?;
        let mut counter = Counter { fractal, pattern, descent: Some(descent) };
        // It is quicker to walk to a depth than to prove the recurrence by walking past it.
        if let Some(depth) = usize::try_from(depth).ok().filter(|&depth| depth < first + terms * period) {
            return Ok(u64::try_from(counter.count(depth, budget)? % modulus).unwrap_or(0));
        }
        let counts = counter.count_each((first..).step_by(period).take(terms), budget)?;
        Sequence::new(counts, budget)?.remainder(&(depth - first).div_floor(&period.into()), modulus, budget)
    };
    reach(budget).map_err(Stage::Recurrence.blame())
}

fn endless_descent<'a>(
    fractal: &'a Fractal,
    pattern: &'a Pattern,
    remainders: std::ops::Range<usize>,
    budget: &mut Budget,
) -> Result<Descent<'a>, Error> {
    // With no last depth, there is no descent only if a symbol takes a million levels to outgrow the pattern.
    Descent::new(fractal, pattern, remainders, None, budget)?.ok_or_else(|| Cause::Steps.into())
}

/// Counts at one depth after another: by the descent where it can, and otherwise afresh.
struct Counter<'a> {
    fractal: &'a Fractal,
    pattern: &'a Pattern,
    descent: Option<Descent<'a>>,
}

impl Counter<'_> {
    fn count_each(&mut self, depths: impl Iterator<Item = usize>, budget: &mut Budget) -> Result<Vec<BigInt>, Error> {
        let mut counts = Vec::new();
        for depth in depths {
            keep(&mut counts, self.count(depth, budget)?.into(), budget)?;
        }
        Ok(counts)
    }

    fn count(&mut self, depth: usize, budget: &mut Budget) -> Result<BigUint, Error> {
        if let Some(descent) = &mut self.descent
            && let Some(count) = descent.count(depth, budget)?
        {
            return Ok(count);
        }
        budget.with_scratch(|budget| {
            budget.hold(self.fractal.start().cells.len())?;
            budget.spend(100 * cost::JOB)?;
            let fractal = self.fractal.clone().at_depth(depth, budget)?;
            count(&fractal, &Window::whole(&fractal, budget)?, self.pattern, budget)
        })
    }
}
