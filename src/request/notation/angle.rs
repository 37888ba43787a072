//! Reads an angle in degrees, exactly.
//!
//! ```text
//! angle   = ["+" | "-"] decimal ["/" decimal] ["°" | "degrees"]
//! decimal = (digits ["." [digits]] | "." digits) [("e" | "E") ["+" | "-"] digits]
//! ```

/// The most digits in a decimal. The product of two still fits in 128 bits.
const MOST_DIGITS: usize = 19;

/// The angle's numerator and denominator.
pub fn parse(text: &str) -> Option<(i128, u128)> {
    let text = text.trim_ascii().trim_end_matches('°').trim_end_matches("degrees");
    let unsigned = text.strip_prefix(['+', '-']).unwrap_or(text);
    let (above, below) = unsigned.split_once('/').unwrap_or((unsigned, "1"));
    let (above, above_scale) = decimal(above)?;
    let (below, below_scale) = decimal(below)?;
    let numerator = i128::try_from(above * below_scale).ok()?;
    Some((if text.starts_with('-') { -numerator } else { numerator }, below * above_scale))
}

/// Its digits as an integer, and the power of 10 that they are divided by.
fn decimal(text: &str) -> Option<(u128, u128)> {
    let text = text.trim_ascii();
    let (mantissa, exponent) = text.split_once(['e', 'E']).unwrap_or((text, "0"));
    let (whole, fraction) = mantissa.split_once('.').unwrap_or((mantissa, ""));
    let has_digits = !whole.is_empty() || !fraction.is_empty();
    let fraction = fraction.trim_end_matches('0');
    let digits = whole.trim_start_matches('0').bytes().chain(fraction.bytes());
    if !has_digits || digits.clone().count() > MOST_DIGITS || !digits.clone().all(|digit| digit.is_ascii_digit()) {
        return None;
    }
    let value = digits.fold(0, |value, digit| 10 * value + u64::from(digit - b'0'));
    let shift = i32::from(exponent.parse::<i8>().ok()?) - i32::try_from(fraction.len()).ok()?;
    let [up, down] = [shift, -shift].map(|places| 10u64.checked_pow(places.max(0).unsigned_abs()));
    Some((value.checked_mul(up?)?.into(), down?.into()))
}
