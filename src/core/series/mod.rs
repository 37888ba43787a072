//! A weighted sum of counts at every depth, with the recurrence that it obeys. The fractal's own depth does not matter.

mod counts;
mod descent;
mod frequency;
mod growth;
mod recurring;
mod settled;

use num_bigint::{BigInt, BigUint};
use num_integer::Integer;

pub(super) use self::descent::Descent;
use self::frequency::{Frequency, frequency};
use self::growth::Growing;
use self::settled::Settled;
use super::model::volume;
use super::num::{Recurrence, Sequence, Term, add_product, bytes_of};
use super::{Budget, Error, Fractal, Stage, Weighted};

/// The answer to [`series`].
#[derive(Debug)]
pub struct Series {
    /// From depth 0 on.
    pub counts: Vec<BigInt>,
    /// The shortest that holds from some depth on.
    pub recurrence: Recurrence,
    /// The count as a sum, from the first depth that the recurrence reads. `None` unless every root is an integer.
    pub formula: Option<Vec<Term>>,
    /// The numerator of the generating function, from the constant up. The recurrence gives its denominator.
    pub numerator: Vec<BigInt>,
    /// The greatest modulus among the recurrence's roots, or 0 if it has none.
    pub growth: f64,
    /// The limit of count ÷ cells.
    pub frequency: Frequency,
}

/// The sum in the whole grid at every depth up to `deepest`, or else up to where its recurrence holds from.
pub fn series(
    fractal: &Fractal,
    patterns: &[Weighted],
    deepest: Option<usize>,
    budget: &mut Budget,
) -> Result<Series, Error> {
    let mut sum = Sequence::default();
    for Weighted { pattern, weight } in patterns {
        let bytes_before = sum.bytes();
        sum = budget.with_scratch(|budget| {
            let counts = counts::for_ever(fractal, pattern, budget)?;
            sum.plus(counts, weight, budget).map_err(Stage::Recurrence.blame())
        })?;
        budget.give_back(bytes_before);
        budget.reuse(sum.bytes())?;
    }
    of_sequence(fractal, sum, deepest, budget)
}

/// The series of any counts that grow no faster than the fractal's cells.
pub(super) fn of_sequence(
    fractal: &Fractal,
    sum: Sequence,
    deepest: Option<usize>,
    budget: &mut Budget,
) -> Result<Series, Error> {
    let mut series = describe(fractal, sum, budget).map_err(Stage::Recurrence.blame())?;
    let depths = deepest.unwrap_or(series.recurrence.from) + 1;
    let mut sum = Sequence { terms: series.counts, recurrence: series.recurrence };
    sum.extend_to(depths, budget).map_err(Stage::Levels.blame())?;
    sum.terms.truncate(depths);
    (series.counts, series.recurrence) = (sum.terms, sum.recurrence);
    Ok(series)
}

/// All that follows from a sum's recurrence. The counts are those that the sequence already holds.
fn describe(fractal: &Fractal, sum: Sequence, budget: &mut Budget) -> Result<Series, Error> {
    // No count outgrows the cells, so no root is larger than the largest block.
    let rules = fractal.rules().list().iter();
    let blocks = rules.flat_map(|rule| (0..rule.symbols()).map(|symbol| volume(rule.shape(symbol))));
    let largest = blocks.max().and_then(|cells| cells.try_into().ok()).unwrap_or(i32::MAX);
    let solve = |sequence: &Sequence, budget: &mut Budget| sequence.recurrence.solve(&sequence.terms, largest, budget);

    let cells = budget.with_scratch(|budget| counts::of_cells(fractal, budget))?;
    budget.reuse(cells.bytes())?;
    let solution = solve(&cells, budget)?;
    let cells = Growing::new(cells, solution, budget)?;

    let solution = solve(&sum, budget)?;
    let has_formula = solution.rest.is_empty();
    let settled = if has_formula { None } else { Settled::find(&sum, &cells, fractal.rules().period(), budget)? };
    let (growth, frequency, sum, terms) = if let Some(settled) = settled {
        (cells.growth(), settled.frequency(cells.mean_share(&solution.terms), budget)?, sum, solution.terms)
    } else {
        let sum = Growing::new(sum, solution, budget)?;
        (sum.growth(), frequency(&sum, &cells, budget)?, sum.sequence, sum.terms)
    };
    let numerator = sum.numerator(budget)?;
    let formula = has_formula.then_some(terms);
    Ok(Series { counts: sum.terms, recurrence: sum.recurrence, formula, numerator, growth, frequency })
}

/// The counts of a [`Series`] alone, which need no proof.
pub fn counts_by_depth(
    fractal: &Fractal,
    patterns: &[Weighted],
    deepest: usize,
    budget: &mut Budget,
) -> Result<Vec<BigInt>, Error> {
    let mut sums = budget.filled(BigInt::ZERO, deepest + 1).map_err(Stage::Levels.blame())?;
    for Weighted { pattern, weight } in patterns {
        let bytes_before = bytes_of(&sums);
        budget.with_scratch(|budget| {
            let counts = counts::up_to(fractal, pattern, deepest, budget)?;
            let add = |(sum, count): (&mut BigInt, BigInt)| {
                budget.hold(bytes_of(std::slice::from_ref(weight)))?;
                add_product(sum, weight, &count, budget)
            };
            sums.iter_mut().zip(counts).try_for_each(add).map_err(Stage::Levels.blame())
        })?;
        budget.give_back(bytes_before);
        budget.reuse(bytes_of(&sums)).map_err(Stage::Levels.blame())?;
    }
    Ok(sums)
}

/// The remainder by `modulus` of the sum in the whole grid at any `depth`.
pub fn far_count(
    fractal: &Fractal,
    patterns: &[Weighted],
    depth: &BigUint,
    modulus: u64,
    budget: &mut Budget,
) -> Result<BigInt, Error> {
    let mut sum = BigInt::ZERO;
    for Weighted { pattern, weight } in patterns {
        let remainder = budget.with_scratch(|budget| counts::far(fractal, pattern, depth, modulus, budget))?;
        add_product(&mut sum, weight, &remainder.into(), budget)?;
    }
    Ok(sum.mod_floor(&modulus.into()))
}

/// The first depth from `least` on that leaves this `remainder` by the rules' `period`.
pub(super) fn first_with_remainder(least: usize, remainder: usize, period: usize) -> usize {
    remainder + least.saturating_sub(remainder).next_multiple_of(period)
}
