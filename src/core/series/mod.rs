//! A pattern's count at every depth, with the recurrence that it obeys.
//!
//! High up, one substitution multiplies the counts of a graph's nodes by a fixed matrix. So the pattern's counts obey a
//! recurrence no longer than the graph is large, and twice that many terms prove the shortest.

mod powers;
mod recurring;

use num_bigint::{BigInt, BigUint};
use num_integer::Integer;

use self::powers::Powers;
use super::model::volume;
use super::num::{Ratio, Recurrence, Term, words};
use super::{Budget, Error, Fractal, Pattern, Stage, Window, cost, count};

/// The answer to [`series`].
#[derive(Debug)]
pub struct Series {
    /// From depth 0 on.
    pub counts: Vec<BigUint>,
    /// The shortest that holds from some depth on.
    pub recurrence: Recurrence,
    /// The count as a sum, from the first depth that the recurrence reads. `None` unless every root is an integer.
    pub formula: Option<Vec<Term>>,
    /// The limit of the mean of count ÷ cells over the depths. `None` unless there is one rule with blocks of one size.
    pub frequency: Option<Ratio>,
}

/// Counts `pattern` in the whole grid at every depth up to `deepest`, or else up to where the recurrence holds from.
/// The fractal's own depth does not matter.
pub fn series(
    fractal: &Fractal,
    pattern: &Pattern,
    deepest: Option<usize>,
    budget: &mut Budget,
) -> Result<Series, Error> {
    let mut depths = Depths::new(fractal, pattern, None);
    depths.count_to(fractal.rules().period() - 1, budget)?;
    let recurrence = depths.recurrence(budget).map_err(Stage::Recurrence.blame())?;

    // No count outgrows the cells, so no root is larger than the largest block.
    let largest =
        fractal.rules().list().iter().flat_map(|rule| (0..rule.symbols()).map(|symbol| volume(rule.shape(symbol))));
    let largest = largest.max().and_then(|cells| cells.try_into().ok()).unwrap_or(i32::MAX);
    let (terms, is_complete) = recurrence.solve(&depths.counts, largest, budget).map_err(Stage::Recurrence.blame())?;
    // Under blocks of one size, that root is never repeated.
    let frequency = fractal.is_uniform().then(|| match terms.first() {
        Some(Term { coefficient, root, .. }) if *root == largest => {
            Ratio::new(&coefficient.numerator, &(&coefficient.denominator * fractal.start().cells.len()))
        }
        _ => Ratio::new(&BigInt::ZERO, &1.into()),
    });

    let deepest = deepest.unwrap_or(recurrence.from);
    depths.count_to(deepest, budget)?;
    depths.counts.truncate(deepest + 1);
    Ok(Series { counts: depths.counts, recurrence, formula: is_complete.then_some(terms), frequency })
}

/// The counts of a [`Series`] alone.
pub fn counts_by_depth(
    fractal: &Fractal,
    pattern: &Pattern,
    deepest: usize,
    budget: &mut Budget,
) -> Result<Vec<BigUint>, Error> {
    let mut depths = Depths::new(fractal, pattern, Some(deepest));
    depths.count_to(deepest, budget).map(|()| depths.counts)
}

/// The remainder by `modulus` of the count in the whole grid at any `depth`. The fractal's own depth does not matter.
pub fn far_count(
    fractal: &Fractal,
    pattern: &Pattern,
    depth: &BigUint,
    modulus: u64,
    budget: &mut Budget,
) -> Result<u64, Error> {
    let period = fractal.rules().period();
    let mut powers = Powers::new(fractal, pattern, (depth % period).try_into().unwrap_or(0), None, budget)?;
    if let Some(depth) = usize::try_from(depth).ok().filter(|&depth| depth < powers.first_depth) {
        return Ok((count_at(fractal, pattern, depth, budget)? % modulus).try_into().unwrap_or(0));
    }
    let mut far = |budget: &mut Budget| {
        let mut terms = Vec::new();
        for _ in 0..2 * powers.recurring.longest_recurrence(budget)? {
            keep(&mut terms, powers.next(budget)?, budget)?;
        }
        let index = (depth - powers.first_depth).div_floor(&period.into());
        Recurrence::shortest(&terms, budget)?.remainder(&terms, &index, modulus, budget)
    };
    far(budget).map_err(Stage::Recurrence.blame())
}

fn count_at(fractal: &Fractal, pattern: &Pattern, depth: usize, budget: &mut Budget) -> Result<BigUint, Error> {
    budget.briefly(|budget| {
        budget.hold(fractal.start().cells.len())?;
        budget.spend(100 * cost::JOB)?;
        let fractal = fractal.clone().at_depth(depth, budget)?;
        count(&fractal, &Window::whole(&fractal, budget)?, pattern, budget)
    })
}

fn keep(counts: &mut Vec<BigUint>, count: BigUint, budget: &mut Budget) -> Result<(), Error> {
    budget.hold(8 * words(&count))?;
    budget.push(counts, count)
}

/// The counts so far, from depth 0, and the means to go on.
struct Depths<'a> {
    fractal: &'a Fractal,
    pattern: &'a Pattern,
    /// The greatest depth that will be wanted, if that is known.
    deepest: Option<usize>,
    /// For each remainder of a depth by the rules' period.
    powers: Vec<Powers<'a>>,
    counts: Vec<BigUint>,
}

impl<'a> Depths<'a> {
    fn new(fractal: &'a Fractal, pattern: &'a Pattern, deepest: Option<usize>) -> Self {
        Self { fractal, pattern, deepest, powers: Vec::new(), counts: Vec::new() }
    }

    fn count_to(&mut self, last: usize, budget: &mut Budget) -> Result<(), Error> {
        let period = self.fractal.rules().period();
        for depth in self.counts.len()..=last {
            if depth < period && self.deepest.is_none_or(|deepest| depth + period <= deepest) {
                let powers = Powers::new(self.fractal, self.pattern, depth, self.deepest, budget)?;
                budget.push(&mut self.powers, powers)?;
            }
            let count = match self.powers.get_mut(depth % period).filter(|powers| powers.first_depth <= depth) {
                Some(powers) => powers.next(budget),
                None => count_at(self.fractal, self.pattern, depth, budget),
            };
            count.and_then(|count| keep(&mut self.counts, count, budget)).map_err(Stage::Levels.blame())?;
        }
        Ok(())
    }

    /// The powers for every remainder come from one matrix, so interleaving them multiplies the length by the period.
    fn recurrence(&mut self, budget: &mut Budget) -> Result<Recurrence, Error> {
        let (period, mut longest) = (self.powers.len(), 0);
        for powers in &self.powers {
            longest = longest.max(powers.first_depth + period * powers.recurring.longest_recurrence(budget)?);
        }
        self.count_to(2 * longest, budget)?;
        Recurrence::shortest(&self.counts[..2 * longest], budget)
    }
}
