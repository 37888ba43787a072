//! A shortcut for long recurrences, for which looking 2^64 depths ahead costs too much.
//!
//! Their shares have usually stopped changing by the depths that were counted to prove them. The count then grows as the
//! cells do, and the cells have a short recurrence.

use num_bigint::BigInt;

use super::frequency::Frequency;
use super::growth::Growing;
use crate::core::num::{Ratio, Sequence, add_product, quotient};
use crate::core::{Budget, Error};

/// A shorter recurrence needs no shortcut.
const LONG_RECURRENCE: usize = 32;
/// Shares are compared from this depth at the soonest, and to so many bits.
const LEAST_DEPTH: usize = 500;
const EQUAL_BITS: u64 = 110;

/// The count and the cells at a depth by which their ratio has settled on a value other than 0.
pub struct Settled([BigInt; 2]);

impl Settled {
    /// The rules repeat after `period` steps.
    pub fn find(counts: &Sequence, cells: &Growing, period: usize, budget: &mut Budget) -> Result<Option<Self>, Error> {
        let order = counts.recurrence.coefficients.len();
        if order < LONG_RECURRENCE {
            return Ok(None);
        }
        // If the share is the same at as many depths in a row as the two recurrences are long, it stays so.
        let first = (counts.recurrence.from.max(cells.sequence.recurrence.from) + order / 2).max(LEAST_DEPTH);
        let depths = first..first + (order + cells.sequence.recurrence.coefficients.len()).max(period + 1);
        budget.with_scratch(|budget| {
            let growth = cells.growth();
            budget.hold(counts.bytes() + cells.sequence.bytes())?;
            let [mut counts, mut cells] = [counts, &cells.sequence].map(Sequence::clone);
            // A part of the cells that is still too small to be seen may overtake the rest later.
            cells.extend_to(depths.end, budget)?;
            if !grows_by(growth, &cells.terms[first..=first + period]) {
                return Ok(None);
            }
            counts.extend_to(first + 1, budget)?;
            let settled = Self([counts.terms[first].clone(), cells.terms[first].clone()]);
            for depth in depths {
                counts.extend_to(depth + 1, budget)?;
                if !settled.equals(&counts.terms[depth], &cells.terms[depth], budget)? {
                    return Ok(None);
                }
            }
            Ok(Some(settled))
        })
    }

    /// `exact` is the only value that the limit can have, if that is known.
    pub fn frequency(&self, exact: Option<Ratio>, budget: &mut Budget) -> Result<Frequency, Error> {
        let decimal = Some(quotient(&self.0[0], &self.0[1], 0)).filter(|share| share.is_normal());
        Ok(match exact.or_else(|| decimal.and_then(Ratio::near)) {
            Some(ratio) if self.equals(&ratio.numerator, &ratio.denominator, budget)? => ratio.into(),
            _ => Frequency { exact: None, decimal },
        })
    }

    /// Whether `count ÷ cells` is this share, and is not 0.
    fn equals(&self, count: &BigInt, cells: &BigInt, budget: &mut Budget) -> Result<bool, Error> {
        let mut difference = BigInt::ZERO;
        add_product(&mut difference, &self.0[0], cells, budget)?;
        let bits = difference.bits();
        add_product(&mut difference, &self.0[1], &-count, budget)?;
        Ok(bits > 0 && (difference == BigInt::ZERO || difference.bits() + EQUAL_BITS < bits))
    }
}

/// Whether some terms in a row grow by this factor a step, from the first to the last.
#[expect(clippy::cast_precision_loss, reason = "these numbers are small")]
fn grows_by(growth: f64, terms: &[BigInt]) -> bool {
    let steps = terms.len() - 1;
    let bits = growth.log2() * steps as f64;
    let rest = quotient(&terms[steps], &terms[0], -(bits as i128));
    (rest.log2() - bits.fract()).abs() < 1e-13 * steps as f64
}
