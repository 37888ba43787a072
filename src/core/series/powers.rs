//! A pattern's counts at depths that are a period of the rules apart, as powers of one matrix.

use num_bigint::BigUint;

use super::recurring::Recurring;
use crate::core::graph::Usual;
use crate::core::model::{Rules, WHOLE};
use crate::core::walk::{Bounds, Tally, Walk};
use crate::core::{Budget, Error, Fractal, Pattern};

pub struct Powers<'a> {
    walk: Walk<Usual<'a>>,
    period: usize,
    /// The depth of the first count. The graph does not recur over fewer levels.
    pub first_depth: usize,
    pub recurring: Recurring,
    /// The nodes at the level that has been reached, and how many counts have been given.
    tallies: [Tally; 2],
    given: usize,
}

impl<'a> Powers<'a> {
    /// For the depths that leave this `remainder`, up to `deepest` if that is given.
    pub fn new(
        fractal: &'a Fractal,
        pattern: &'a Pattern,
        remainder: usize,
        deepest: Option<usize>,
        budget: &mut Budget,
    ) -> Result<Self, Error> {
        let period = fractal.rules().period();
        let depth = remainder + period * deepest.map_or(Rules::ENDLESS, |deepest| (deepest - remainder) / period);
        let graph = Usual::new(fractal, 0..=depth, pattern, budget)?;
        let (lowest, mut tally) = (graph.lowest_recurring(depth, period), Tally::default());
        let mut walk = Walk { graph, bounds: Bounds::default() };
        walk.step(0, &Tally::of(&[walk.root()], budget)?, &WHOLE, &mut tally, budget)?;
        let recurring = Recurring::new(&mut walk, period, lowest, budget)?;
        Ok(Self { walk, period, first_depth: depth - lowest, recurring, tallies: [tally, Tally::default()], given: 0 })
    }

    /// The count at the next depth.
    pub fn next(&mut self, budget: &mut Budget) -> Result<BigUint, Error> {
        let [now, next] = &mut self.tallies;
        for level in 1..=if self.given == 0 { 0 } else { self.period } {
            self.walk.step(level, now, &WHOLE, next, budget)?;
            std::mem::swap(now, next);
        }
        self.given += 1;
        self.recurring.lowest.total(0, now, &self.recurring.matches, budget)
    }
}
