//! Fractions, and their values as floats.

use num_bigint::BigInt;
use num_integer::Integer;

/// A fraction in lowest terms, whose denominator is positive.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Ratio {
    /// The number above the line.
    pub numerator: BigInt,
    /// The number below the line.
    pub denominator: BigInt,
}

impl Ratio {
    pub(in crate::core) fn new(numerator: &BigInt, denominator: &BigInt) -> Self {
        // `gcd` takes a step for each bit of the longer number. One division first makes both short.
        let common = denominator.gcd(&(numerator % denominator)) * if *denominator < BigInt::ZERO { -1 } else { 1 };
        Self { numerator: numerator / &common, denominator: denominator / common }
    }

    pub(in crate::core) fn zero() -> Self {
        Self { numerator: BigInt::ZERO, denominator: 1.into() }
    }

    /// The simplest fraction that a float rounds from, if its denominator is at most a million.
    #[expect(clippy::cast_precision_loss, reason = "numerators are checked to be small")]
    pub(in crate::core) fn near(value: f64) -> Option<Self> {
        // Each turn takes one more term of the continued fraction. A fraction is a numerator and a denominator.
        let (mut earlier, mut fraction) = ([0i64, 1], [1i64, 0]);
        let mut left = value;
        loop {
            let whole = Some(left.floor()).filter(|whole| whole.abs() < 1e9)?;
            (earlier, fraction) = (fraction, [0, 1].map(|part| whole as i64 * fraction[part] + earlier[part]));
            if fraction[1] > 1_000_000 {
                return None;
            }
            if (fraction[0] as f64 / fraction[1] as f64 - value).abs() <= 1e-14 * value.abs() {
                return Some(Self::new(&fraction[0].into(), &fraction[1].into()));
            }
            left = (left - whole).recip();
        }
    }

    /// Its value, unless that is too large or too small for a float to hold its digits.
    pub(in crate::core) fn float(&self) -> Option<f64> {
        Some(quotient(&self.numerator, &self.denominator, 0))
            .filter(|value| value.is_normal() || self.numerator == BigInt::ZERO)
    }
}

/// `numerator ÷ denominator × 2^exponent`, which becomes 0 or infinite beyond a float's range.
#[expect(clippy::cast_precision_loss, reason = "rounding is the point")]
pub fn quotient(numerator: &BigInt, denominator: &BigInt, exponent: i128) -> f64 {
    // As a float from 1/2 to 1, and the power of two that multiplies it.
    let split = |value: &BigInt| {
        let dropped = value.bits().saturating_sub(100);
        let high = i128::try_from(value >> dropped).unwrap_or(0) as f64;
        (high / 2f64.powi((value.bits() - dropped) as i32), i128::from(value.bits()))
    };
    let ((above, above_bits), (below, below_bits)) = (split(numerator), split(denominator));
    if above == 0.0 { 0.0 } else { above / below * ((exponent + above_bits - below_bits) as f64).exp2() }
}
