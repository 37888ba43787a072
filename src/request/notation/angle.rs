//! Reads an angle in degrees, exactly.
//!
//! ```text
//! angle = ["+" | "-"] decimal ["/" decimal] ["°" | "degrees"]
//! ```

use super::decimal::{Digits, unsigned};

/// The most digits in a decimal. The product of two still fits in 128 bits.
const MOST_DIGITS: usize = 19;

/// The angle's numerator and denominator.
pub fn parse(text: &str) -> Option<(i128, u128)> {
    let text = text.trim_ascii().trim_end_matches('°').trim_end_matches("degrees");
    let (is_negative, text) = unsigned(text);
    let (above, below) = text.split_once('/').unwrap_or((text, "1"));
    let (above, above_scale) = decimal(above)?;
    let (below, below_scale) = decimal(below)?;
    let numerator = i128::try_from(above * below_scale).ok()?;
    Some((if is_negative { -numerator } else { numerator }, below * above_scale))
}

/// Its digits as an integer, and the power of 10 that they are divided by.
fn decimal(text: &str) -> Option<(u128, u128)> {
    let digits = Digits::parse(text).filter(|digits| digits.count() <= MOST_DIGITS)?;
    let value = digits.each().fold(0, |value, digit| 10 * value + u64::from(digit));
    let [up, down] = [digits.shift, -digits.shift].map(|places| 10u64.checked_pow(places.max(0).try_into().ok()?));
    Some((value.checked_mul(up?)?.into(), down?.into()))
}
