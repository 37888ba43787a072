//! A weighted sum of counts at every depth, with the recurrence that it obeys. The fractal's own depth does not matter.

mod counts;
mod descent;
mod recurring;

use num_bigint::{BigInt, BigUint};
use num_integer::Integer;

#[cfg(test)]
pub(super) use self::descent::Descent;
use super::model::volume;
use super::num::{Ratio, Recurrence, Sequence, Term, add_product, bytes_of};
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
    /// The limit of the mean of count ÷ cells over the depths. `None` unless there is one rule with blocks of one size.
    pub frequency: Option<Ratio>,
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

    // No count outgrows the cells, so no root is larger than the largest block.
    let rules = fractal.rules().list().iter();
    let blocks = rules.flat_map(|rule| (0..rule.symbols()).map(|symbol| volume(rule.shape(symbol))));
    let largest = blocks.max().and_then(|cells| cells.try_into().ok()).unwrap_or(i32::MAX);
    let (terms, is_complete) = sum.recurrence.solve(&sum.terms, largest, budget).map_err(Stage::Recurrence.blame())?;
    // Under blocks of one size, that root is never repeated.
    let frequency = fractal.is_uniform().then(|| match terms.first() {
        Some(Term { coefficient, root, .. }) if *root == largest => {
            Ratio::new(&coefficient.numerator, &(&coefficient.denominator * fractal.start().cells.len()))
        }
        _ => Ratio::new(&BigInt::ZERO, &1.into()),
    });

    let depths = deepest.unwrap_or(sum.recurrence.from) + 1;
    sum.extend_to(depths, budget).map_err(Stage::Levels.blame())?;
    sum.terms.truncate(depths);
    Ok(Series { counts: sum.terms, recurrence: sum.recurrence, formula: is_complete.then_some(terms), frequency })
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
