//! Weighted sums of counts, such as a perimeter. A plain count is the sum of one pattern with the weight 1.

use num_bigint::BigInt;

use super::num::add_product;
use super::{Budget, Error, Fractal, Pattern, Window, WindowCounts, count};

/// A pattern, and what each of its matches adds to a sum.
#[derive(PartialEq)]
pub struct Weighted {
    /// What to look for.
    pub pattern: Pattern,
    /// What each match adds. It may be negative.
    pub weight: BigInt,
}

impl From<Pattern> for Weighted {
    fn from(pattern: Pattern) -> Self {
        Self { pattern, weight: 1.into() }
    }
}

/// The sum of each pattern's weight times its count in `window`. `known` has an entry for each pattern.
pub fn weighted_count(
    fractal: &Fractal,
    window: &Window,
    patterns: &[Weighted],
    known: &mut [WindowCounts],
    budget: &mut Budget,
) -> Result<BigInt, Error> {
    let mut sum = BigInt::ZERO;
    for (Weighted { pattern, weight }, known) in patterns.iter().zip(known) {
        let count = match known.count(fractal, window, pattern, budget)? {
            Some(from_tables) => from_tables,
            None => budget.with_scratch(|budget| count(fractal, window, pattern, budget))?,
        };
        add_product(&mut sum, weight, &count.into(), budget)?;
    }
    Ok(sum)
}
