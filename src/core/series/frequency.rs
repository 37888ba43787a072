//! The limit of a count's *share*, count ÷ cells, as the depth grows.
//!
//! If the cells grow by an integer factor, the formulas for the counts and the cells give the only value that the limit
//! can have. Otherwise the share is worked out at depths near 2^64. Either way, a fraction is given only once it is
//! seen to be the limit.

use num_bigint::BigInt;

use super::growth::Growing;
use crate::core::num::{Ratio, Scaled, Sequence, quotient};
use crate::core::{Budget, Error};

/// Far shares that differ by less than this part of their size are taken as equal.
const TOLERANCE: f64 = 1e-13;
/// A share that tends to 0 falls at least as 1/n does, so by 256 times between the two far depths. Only this smaller
/// fall is required, since the share may also oscillate.
const LEAST_FALL: f64 = 16.0;

/// Both members are `None` if the share has no limit.
#[derive(Debug, Default, PartialEq)]
pub struct Frequency {
    /// The limit, if it was found to be rational.
    pub exact: Option<Ratio>,
    /// The limit, if a float can hold it.
    pub decimal: Option<f64>,
}

#[derive(PartialEq)]
enum Limit {
    Zero,
    Near(f64),
    /// There is none, or none that a float can hold.
    Unknown,
}

impl From<Ratio> for Frequency {
    fn from(limit: Ratio) -> Self {
        Self { decimal: limit.float(), exact: Some(limit) }
    }
}

pub fn frequency(counts: &Growing, cells: &Growing, budget: &mut Budget) -> Result<Frequency, Error> {
    if counts.is_slower_than(cells) {
        return Ok(Ratio::zero().into());
    }
    if let Some((leading, mean)) = cells.leading_term().zip(cells.mean_share(&counts.terms)) {
        let is_steady = counts.is_steady_beside(leading) && cells.is_steady_beside(leading);
        if is_steady || is_limit(&mean, &counts.sequence, &cells.sequence, budget)? {
            return Ok(mean.into());
        }
        return Ok(Frequency::default());
    }
    Ok(match limit(&counts.sequence, &cells.sequence, budget)? {
        Limit::Zero => Ratio::zero().into(),
        Limit::Near(value) => match Ratio::near(value) {
            Some(ratio) if is_limit(&ratio, &counts.sequence, &cells.sequence, budget)? => ratio.into(),
            _ => Frequency { exact: None, decimal: Some(value) },
        },
        Limit::Unknown => Frequency::default(),
    })
}

/// Whether the share tends to `ratio`. The difference is made in exact integers, so however small it is, it is seen.
fn is_limit(ratio: &Ratio, counts: &Sequence, cells: &Sequence, budget: &mut Budget) -> Result<bool, Error> {
    budget.with_scratch(|budget| {
        budget.hold(counts.bytes() + cells.bytes())?;
        let scaled = Sequence::default().plus(counts.clone(), &ratio.denominator, budget)?;
        let difference = scaled.plus(cells.clone(), &-&ratio.numerator, budget)?;
        Ok(limit(&difference, cells, budget)? == Limit::Zero)
    })
}

fn limit(counts: &Sequence, cells: &Sequence, budget: &mut Budget) -> Result<Limit, Error> {
    let recurrences = [&counts.recurrence, &cells.recurrence];
    if counts.recurrence.coefficients.is_empty() {
        return Ok(Limit::Zero);
    }
    // If the share is the same at as many depths in a row as the two recurrences are long, it stays so.
    let depths = recurrences.iter().map(|recurrence| recurrence.coefficients.len()).sum();
    let first = counts.recurrence.from.max(cells.recurrence.from);
    budget.with_scratch(|budget| {
        budget.hold(counts.bytes() + cells.bytes())?;
        let [far_counts, farther_counts] = counts.clone().far_terms(first, depths, budget)?;
        let [far_cells, farther_cells] = cells.clone().far_terms(first, depths, budget)?;

        // Shares are compared in units that bring the greatest near 1, so that they stay within a float's range.
        let bits = |(count, cells): (&BigInt, &BigInt)| i128::from(count.bits()) - i128::from(cells.bits());
        let most_bits = far_counts.values.iter().zip(&far_cells.values).map(bits).max().unwrap_or(0);
        let unit = most_bits + far_counts.exponent - far_cells.exponent;
        let far = shares(&far_counts, &far_cells, unit);
        let farther = shares(&farther_counts, &farther_cells, unit);

        let greatest = |shares: &[f64]| shares.iter().fold(0.0, |most, share| share.abs().max(most));
        if LEAST_FALL * greatest(&farther) < greatest(&far) {
            return Ok(Limit::Zero);
        }
        let is_settled = far.iter().chain(&farther).all(|share| (share / farther[0] - 1.0).abs() < TOLERANCE);
        let value = shares(&farther_counts, &farther_cells, 0)[0];
        Ok(if is_settled && value.is_normal() { Limit::Near(value) } else { Limit::Unknown })
    })
}

/// Each count ÷ cells, in units of 2^`unit`.
fn shares(counts: &Scaled, cells: &Scaled, unit: i128) -> Vec<f64> {
    let exponent = counts.exponent - cells.exponent - unit;
    counts.values.iter().zip(&cells.values).map(|(count, cells)| quotient(count, cells, exponent)).collect()
}
