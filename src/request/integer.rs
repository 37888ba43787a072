//! Reads an integer from its text, so that no float ever rounds it.

use std::borrow::Cow;

use num_bigint::BigUint;

/// The greatest integer up to which a 64-bit float is exact.
const EXACT_IN_FLOAT: u64 = 1 << 53;

/// The most bits in a power, which are enough for any coordinate at depth 1,000.
const POWER_BITS: u64 = 1 << 15;

/// Why text is not an integer from 0.
#[derive(Debug, PartialEq, Eq)]
pub enum Fault {
    NotInteger,
    Negative,
    /// Written with a point or an exponent, and too large for a float to have held exactly.
    Rounded,
    /// A power that would take too long to write out.
    Huge,
}

impl Fault {
    /// Completes "r1 is …, ".
    pub fn explain(&self) -> &'static str {
        match self {
            Self::NotInteger => "but must be an integer, as a number or a string of decimal digits",
            Self::Negative => "but must not be negative",
            Self::Rounded => {
                "which is past 2^53 and so has probably been rounded; send all its digits as a string, or write 1e18 or 10^18"
            }
            Self::Huge => "but a power must be under 2^32768; write a greater integer in digits",
        }
    }
}

/// The same as [`digits`], or else for a power as a statement prints it: `1e18`, `10^18` or `10**18`, perhaps with a
/// term added or taken away, as in `1e9+7`. No program prints a rounded float so.
pub fn typed(text: &str) -> Result<Cow<'_, str>, Fault> {
    // In a query, `1e+18` arrives with a space, and is refused for the same cause.
    let cause = |fault| match digits(&text.replacen(' ', "+", 1)) {
        Err(Fault::Rounded) => Fault::Rounded,
        _ => fault,
    };
    digits(text).or_else(|fault| power(text).unwrap_or_else(|| Err(cause(fault))).map(|value| value.to_string().into()))
}

fn power(text: &str) -> Option<Result<BigUint, Fault>> {
    let number = |text: &str| text.bytes().all(|byte| byte.is_ascii_digit()).then(|| text.parse::<u64>().ok())?;
    // In a query, a plus arrives as a space.
    let (power, rest) = text.split_at(text.find(['+', '-', ' ']).unwrap_or(text.len()));
    let rest = (!rest.is_empty()).then(|| rest.trim_start_matches(' '));
    let term =
        rest.map_or(Some(0), |rest| number(rest.strip_prefix(['+', '-']).unwrap_or(rest).trim_start_matches(' ')))?;
    let (factor, base, exponent) = match power.split_once('^').or_else(|| power.split_once("**")) {
        Some((base, exponent)) => (1, number(base)?, number(exponent)?),
        None => power
            .split_once(['e', 'E'])
            .and_then(|(factor, exponent)| Some((number(factor)?, 10, number(exponent)?)))?,
    };
    let Some(exponent) = u32::try_from(exponent)
        .ok()
        .filter(|&exponent| u64::from(base.max(2).ilog2()) * u64::from(exponent) < POWER_BITS)
    else {
        return Some(Err(Fault::Huge));
    };
    let (value, is_taken_away) =
        (BigUint::from(base).pow(exponent) * factor, rest.is_some_and(|rest| rest.starts_with('-')));
    Some(match is_taken_away {
        _ if value.bits() > POWER_BITS => Err(Fault::Huge),
        true if value < term.into() => Err(Fault::Negative),
        true => Ok(value - term),
        false => Ok(value + term),
    })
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
    use super::{Fault, digits, typed};

    #[test]
    fn powers_are_read_as_statements_print_them() {
        let (quintillion, prime) = ("1000000000000000000", "1000000007");
        let cases = [
            (&["1e18", "10^18", "10**18", "1E18", "100e16"][..], Ok(quintillion)),
            (&["1e9+7", "1e9 7", "10^9 + 7", "10^9   7", "1000000007"], Ok(prime)),
            (&["2^61-1", "2^61 - 1"], Ok("2305843009213693951")),
            (&["1e+18", "1e 18", "1.0e18", "1.5e18"], Err(&Fault::Rounded)),
            (
                &["1e 3", "10^", "^2", "10^9+", "1e9 ", "1e9+-7", "1e9 7 7", "7+1e9", "1+1", "2^3^2", "10^-1"],
                Err(&Fault::NotInteger),
            ),
            (&["2^1-3"], Err(&Fault::Negative)),
            (&["2^32768", "3^30000", "1e9999999999"], Err(&Fault::Huge)),
        ];
        for (texts, expected) in cases {
            for text in texts {
                assert_eq!(typed(text).as_deref(), expected, "{text}");
            }
        }
    }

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
