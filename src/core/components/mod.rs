//! Counts the connected parts that the cells of some names form, in the whole grid.
//!
//! Grow every symbol for some steps. A *node* is one component of one grown symbol, and an *edge* says that two nodes
//! touch where their symbols are neighbours. The graph for one more step follows from this one alone, and each
//! connected *piece* of it grows on its own. So a tally of the different pieces is carried up the levels, and no cell
//! is looked at.

// joins   which cells of a rule's blocks touch
// pieces  the pieces, and what each grows into
// climb   the tally, from the last level up
mod climb;
mod joins;
mod pieces;

use num_bigint::{BigInt, BigUint};

use self::climb::Climb;
use super::num::{Sequence, keep};
use super::series::{self, Descent, Series};
use super::{Budget, Error, Fractal, Stage, cost};

/// How two cells must meet to be joined.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Touch {
    /// Along a whole side or face.
    Sides,
    /// At any point.
    Corners,
}

/// What is counted.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Components {
    /// A bit for each place in the alphabet whose cells count.
    pub names: u128,
    /// How they are joined.
    pub touch: Touch,
}

impl Components {
    /// Their number at the fractal's own depth.
    pub fn count(&self, fractal: &Fractal, budget: &mut Budget) -> Result<BigUint, Error> {
        budget.with_scratch(|budget| Climb::new(fractal, self, budget)?.count(fractal.depth(), fractal.depth(), budget))
    }

    /// Their numbers at the depths from 0 to `deepest`.
    pub fn counts_by_depth(
        &self,
        fractal: &Fractal,
        deepest: usize,
        budget: &mut Budget,
    ) -> Result<Vec<BigInt>, Error> {
        let period = fractal.rules().period();
        // A climb repeats the list of rules. Within one period the list need not be able to repeat, so each depth is
        // then counted on its own.
        let remainders = 0..if deepest > period { period } else { 0 };
        let mut counter = Counter::new(*self, fractal, remainders, Some(deepest + fractal.extra_levels()), budget)?;
        counter.count_each((0..=deepest).map(|depth| depth + fractal.extra_levels()), budget)
    }

    /// Those numbers, with the recurrence that they obey for ever.
    pub fn series(&self, fractal: &Fractal, deepest: Option<usize>, budget: &mut Budget) -> Result<Series, Error> {
        let period = fractal.rules().period();
        let counts = budget.with_scratch(|budget| {
            let mut counter = Counter::new(*self, fractal, 0..period, None, budget)?;
            let longest = counter.first + period * (1 + counter.longest_recurrence(budget)?);
            let counts = counter.count_each((fractal.extra_levels()..).take(2 * longest), budget);
            counts.and_then(|counts| Sequence::new(counts, budget)).map_err(Stage::Recurrence.blame())
        })?;
        budget.reuse(counts.bytes())?;
        series::of_sequence(fractal, counts, deepest, budget)
    }

    /// The remainder by `modulus` of their number at any `depth`.
    pub fn far_count(
        &self,
        fractal: &Fractal,
        depth: &BigUint,
        modulus: u64,
        budget: &mut Budget,
    ) -> Result<u64, Error> {
        let period = fractal.rules().period();
        let levels = depth + fractal.extra_levels();
        let remainder = usize::try_from(&levels % period).unwrap_or(0);
        let mut counter = Counter::new(*self, fractal, remainder..remainder + 1, None, budget)?;
        let first = counter.first_with(remainder);
        if let Some(levels) = usize::try_from(&levels).ok().filter(|&levels| levels < first) {
            return Ok(u64::try_from(counter.count(levels, budget)? % modulus).unwrap_or(0));
        }
        let terms = 2 * counter.longest_recurrence(budget)?;
        let counts = counter.count_each((first..).step_by(period).take(terms), budget);
        let far = |counts| Sequence::new(counts, budget)?.remainder(&((levels - first) / period), modulus, budget);
        counts.and_then(far).map_err(Stage::Recurrence.blame())
    }
}

/// Counts at one depth after another. Here a depth also counts the step of any `then`.
struct Counter<'a> {
    components: Components,
    fractal: &'a Fractal,
    /// By remainder of the depth: a climb in a fractal that is deeper than any that is asked about.
    climbs: Vec<(usize, Climb)>,
    /// The least depth that the climbs serve. A lesser one lies wholly in the tail, and so is counted on its own.
    first: usize,
    deepest: Option<usize>,
}

impl<'a> Counter<'a> {
    fn new(
        components: Components,
        fractal: &'a Fractal,
        remainders: std::ops::Range<usize>,
        deepest: Option<usize>,
        budget: &mut Budget,
    ) -> Result<Self, Error> {
        let mut counter = Self { components, fractal, climbs: Vec::new(), first: 1, deepest };
        for remainder in remainders {
            let levels = Descent::graph_depth(fractal.rules().period(), remainder, deepest);
            let deep = fractal.clone().unmeasured_at(levels - fractal.extra_levels(), budget)?;
            // A word that is empty in the end has nothing to climb.
            if !deep.start().is_empty() {
                counter.first = counter.first.max(deep.rules().levels_in_tail(levels));
                let climb = Climb::new(&deep, &components, budget)?;
                budget.push(&mut counter.climbs, (remainder, climb))?;
            }
        }
        Ok(counter)
    }

    /// The least depth that is climbed to and leaves this `remainder`.
    fn first_with(&self, remainder: usize) -> usize {
        series::first_with_remainder(self.first, remainder, self.fractal.rules().period())
    }

    /// A bound on the recurrence's length, in periods. Each climb may add roots of its own, so their bounds are summed.
    fn longest_recurrence(&mut self, budget: &mut Budget) -> Result<usize, Error> {
        let firsts: Vec<_> = self.climbs.iter().map(|&(remainder, _)| self.first_with(remainder)).collect();
        self.climbs.iter_mut().zip(firsts).map(|((_, climb), first)| climb.recurring_pieces(first, budget)).sum()
    }

    fn count_each(&mut self, depths: impl Iterator<Item = usize>, budget: &mut Budget) -> Result<Vec<BigInt>, Error> {
        let mut counts = Vec::new();
        for depth in depths {
            keep(&mut counts, self.count(depth, budget)?.into(), budget).map_err(Stage::Levels.blame())?;
        }
        Ok(counts)
    }

    fn count(&mut self, depth: usize, budget: &mut Budget) -> Result<BigUint, Error> {
        let remainder = depth % self.fractal.rules().period();
        if let Ok(place) = self.climbs.binary_search_by_key(&remainder, |&(own, _)| own)
            && depth >= self.first
        {
            return self.climbs[place].1.count(depth, self.deepest.unwrap_or(depth), budget);
        }
        budget.with_scratch(|budget| {
            budget.spend(100 * cost::JOB)?;
            let fractal = self.fractal.clone().unmeasured_at(depth - self.fractal.extra_levels(), budget)?;
            self.components.count(&fractal, budget)
        })
    }
}
