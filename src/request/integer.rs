//! Reads an integer from its text, so that no float ever rounds it.

use std::borrow::Cow;

/// The greatest integer up to which a 64-bit float is exact.
const EXACT_IN_FLOAT: u64 = 1 << 53;

/// Why text is not an integer from 0.
#[derive(Debug, PartialEq, Eq)]
pub enum Fault {
    NotInteger,
    Negative,
    /// Written with a point or an exponent, and too large for a float to have held exactly.
    Rounded,
}

impl Fault {
    /// Completes "r1 is …, ".
    pub fn explain(&self) -> &'static str {
        match self {
            Self::NotInteger => "but must be an integer, as a number or a string of decimal digits",
            Self::Negative => "but must not be negative",
            Self::Rounded => "which is past 2^53 and so has probably been rounded; send all its digits as a string",
        }
    }
}

/// The decimal digits, with no leading zero, of a number in JSON's syntax. Takes linear time.
pub fn digits(text: &str) -> Result<Cow<'_, str>, Fault> {
    let all_digits = |text: &str| !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit());
    if all_digits(text) {
        let digits = text.trim_start_matches('0');
        return Ok(if digits.is_empty() { "0" } else { digits }.into());
    }

    let (negative, unsigned) = text.strip_prefix('-').map_or((false, text), |rest| (true, rest));
    let (mantissa, exponent) = unsigned.split_once(['e', 'E']).unwrap_or((unsigned, "0"));
    let (whole, fraction) = mantissa.split_once(['.']).unwrap_or((mantissa, "0"));
    let magnitude = exponent.strip_prefix(['+', '-']).unwrap_or(exponent);
    if ![whole, fraction, magnitude].into_iter().all(all_digits) {
        return Err(Fault::NotInteger);
    }
    let written = whole.bytes().chain(fraction.bytes()).map(|digit| u64::from(digit - b'0'));
    let length = whole.len() + fraction.len() - written.clone().rev().take_while(|&digit| digit == 0).count();
    if length == 0 {
        return Ok("0".into());
    }
    if negative {
        return Err(Fault::Negative);
    }

    // The value is the first `length` digits, followed by this many zeros.
    let magnitude = magnitude.parse().unwrap_or(usize::MAX);
    let (up, down) = if exponent.starts_with('-') { (0, magnitude) } else { (magnitude, 0) };
    let zeros = whole.len().saturating_add(up).checked_sub(length.saturating_add(down)).ok_or(Fault::NotInteger)?;
    let significant = written.take(length).try_fold(0u64, |sum, digit| sum.checked_mul(10)?.checked_add(digit));
    let value = || significant?.checked_mul(10u64.checked_pow(zeros.try_into().ok()?)?);
    let value = value().filter(|&value| value <= EXACT_IN_FLOAT).ok_or(Fault::Rounded)?;
    Ok(usize::try_from(value).ok().and_then(digit).map_or_else(|| value.to_string().into(), Cow::Borrowed))
}

/// The text of a number under 10, of which a table may hold a million, without allocating.
fn digit(value: usize) -> Option<&'static str> {
    "0123456789".get(value..=value)
}

#[cfg(test)]
mod tests {
    use super::{Fault, digits};

    #[test]
    fn integers_are_exact() {
        let cases = [
            ("0", "0"),
            ("007", "7"),
            ("-0", "0"),
            ("3.0", "3"),
            ("1e3", "1000"),
            ("1.5E+1", "15"),
            ("1200e-2", "12"),
            ("0.025e3", "25"),
            ("0e99999999999999999999", "0"),
            ("9007199254740992.0", "9007199254740992"),
            ("123456789012345678901234567891", "123456789012345678901234567891"),
        ];
        for (text, expected) in cases {
            assert_eq!(digits(text).as_deref(), Ok(expected), "{text}");
        }
    }

    #[test]
    fn everything_else_is_refused_with_its_cause() {
        let not_integers =
            ["", "+1", "1_000", "1,000", " 1", "0x10", "1.", ".5", "1e", "--1", "٣", "true", "1.5", "1e-1"];
        let subtle = ["3.0000000000000000000001", "1e-99999999999999999999"];
        for text in not_integers.into_iter().chain(subtle) {
            assert_eq!(digits(text), Err(Fault::NotInteger), "{text}");
        }
        for text in ["-1", "-1e3"] {
            assert_eq!(digits(text), Err(Fault::Negative), "{text}");
        }
        for text in ["9007199254740993.0", "1e16", "1.6677181699666568e+16", "1e99999999999999999999"] {
            assert_eq!(digits(text), Err(Fault::Rounded), "{text}");
        }
    }
}
