//! Reads an integer from its text, so that no float ever rounds it.

use std::borrow::Cow;

use num_bigint::{BigInt, BigUint};
use winnow::Parser;
use winnow::ascii::{digit1, space0};
use winnow::combinator::{alt, delimited, opt, separated_pair, terminated};
use winnow::error::EmptyError;
use winnow::token::one_of;

/// The greatest integer up to which a 64-bit float is exact.
const EXACT_IN_FLOAT: u64 = 1 << 53;

/// The most bits in a power, which are enough for any coordinate at depth 1,000.
const POWER_BITS: u64 = 1 << 15;

/// How a whole number of thousands ends, in countries that group digits with a point.
const THOUSAND: &str = ".000";

/// Why text is not an integer from 0.
#[derive(Debug, PartialEq, Eq)]
pub enum BadInteger {
    NotInteger,
    Negative,
    /// Written with a point or an exponent, and too large for a float to have held exactly.
    Rounded,
    /// A power that would take too long to write out.
    Huge,
    /// Such as `1.000`, whose point may mark thousands.
    Grouped,
}

impl BadInteger {
    /// Completes "r1 is …, " for the `text` that was sent.
    pub fn explain(&self, text: &str) -> String {
        match self {
            Self::NotInteger => "but must be an integer, such as 1000, 1e18, 2*10^18 or 1e9+7".into(),
            Self::Negative => "but must not be negative".into(),
            Self::Rounded => {
                "which is past 2^53 and so has probably been rounded; send all its digits as a string, or \
                              write 1e18 or 10^18"
                    .into()
            }
            Self::Huge => "but a power must be under 2^32768; write a greater integer in digits".into(),
            Self::Grouped => {
                let whole = text.trim().trim_end_matches(THOUSAND);
                format!("which could mean \"{whole}\" or \"{whole}000\"; send the one that you mean")
            }
        }
    }
}

/// The digits of a field's integer.
pub fn typed(text: &str) -> Result<Cow<'_, str>, BadInteger> {
    match parse(text)? {
        Integer::Digits(digits) => Ok(digits),
        Integer::Power(power) => Ok(power.value()?.to_string().into()),
    }
}

/// An integer from 0 that has not been worked out, since that may take far longer than reading it.
#[derive(PartialEq)]
pub enum Integer<'a> {
    Digits(Cow<'a, str>),
    Power(Power),
}

/// Reads a number as [`digits`] does, or a power as a contest statement prints it.
pub fn parse(text: &str) -> Result<Integer<'_>, BadInteger> {
    let text = text.trim_ascii();
    let is_group = |whole: &str| !whole.starts_with('0') && whole.len() <= 3 && whole.parse::<u16>().is_ok();
    if text.strip_suffix(THOUSAND).is_some_and(is_group) {
        return Err(BadInteger::Grouped);
    }
    // No program prints a rounded float as a power, so `1e18` is exact although it is past 2^53.
    digits(text).map(Integer::Digits).or_else(|fault| power.parse(text).map(Integer::Power).map_err(|_| fault))
}

/// `factor × base^exponent`, with a term that is added or taken away.
#[derive(Clone, Copy, PartialEq)]
pub struct Power {
    factor: u64,
    base: u64,
    exponent: u64,
    term: Option<(char, u64)>,
}

/// ```text
/// power = (number "e" number | [number "*"] number ("^" | "**") number) [("+" | "-") number]
/// ```
fn power(input: &mut &str) -> winnow::Result<Power, EmptyError> {
    let number = || digit1.parse_to::<u64>();
    let scientific =
        separated_pair(number(), one_of(['e', 'E']), number()).map(|(factor, exponent)| (factor, 10, exponent));
    let raised = || separated_pair(number(), (space0, alt(("^", "**")), space0), number());
    let times = terminated(number(), (space0, one_of(['*', '×', '·']), space0));
    let (factor, base, exponent) = alt((
        scientific,
        raised().map(|(base, exponent)| (1, base, exponent)),
        (times, raised()).map(|(factor, (base, exponent))| (factor, base, exponent)),
    ))
    .parse_next(input)?;
    let term = opt((delimited(space0, one_of(['+', '-']), space0), number())).parse_next(input)?;
    Ok(Power { factor, base, exponent, term })
}

impl Power {
    /// A bound on the bits of a value that is not refused.
    pub fn most_bits(self) -> u64 {
        u64::from(self.base.max(1).ilog2() + 1).saturating_mul(self.exponent).min(2 * POWER_BITS) + 64
    }

    pub fn has_term(self) -> bool {
        self.term.is_some()
    }

    pub fn value(self) -> Result<BigUint, BadInteger> {
        self.signed_value(false)?.try_into().map_err(|_| BadInteger::Negative)
    }

    /// Its value, which may be negative. A minus that stands before it does not apply to the term.
    pub fn signed_value(self, follows_minus: bool) -> Result<BigInt, BadInteger> {
        let least_bits = u64::from(self.base.max(2).ilog2()).saturating_mul(self.exponent);
        let exponent = u32::try_from(self.exponent).ok().filter(|_| least_bits < POWER_BITS).ok_or(BadInteger::Huge)?;
        let size = BigInt::from(self.base).pow(exponent) * self.factor;
        let value = if follows_minus { -size } else { size };
        match self.term {
            _ if value.bits() > POWER_BITS => Err(BadInteger::Huge),
            Some(('-', term)) => Ok(value - term),
            Some((_, term)) => Ok(value + term),
            None => Ok(value),
        }
    }
}

/// The decimal digits, with no leading zero, of a number in JSON's syntax. Takes linear time.
pub fn digits(text: &str) -> Result<Cow<'_, str>, BadInteger> {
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
        return Err(BadInteger::NotInteger);
    }
    let written = whole.bytes().chain(fraction.bytes()).map(|digit| u64::from(digit - b'0'));
    let length = whole.len() + fraction.len() - written.clone().rev().take_while(|&digit| digit == 0).count();
    if length == 0 {
        return Ok("0".into());
    }
    if negative {
        return Err(BadInteger::Negative);
    }

    // The value is the first `length` digits, followed by this many zeros.
    let magnitude = magnitude.parse().unwrap_or(usize::MAX);
    let (up, down) = if exponent.starts_with('-') { (0, magnitude) } else { (magnitude, 0) };
    let zeros =
        whole.len().saturating_add(up).checked_sub(length.saturating_add(down)).ok_or(BadInteger::NotInteger)?;
    let significant = written.take(length).try_fold(0u64, |sum, digit| sum.checked_mul(10)?.checked_add(digit));
    let value = || significant?.checked_mul(10u64.checked_pow(zeros.try_into().ok()?)?);
    let value = value().filter(|&value| value <= EXACT_IN_FLOAT).ok_or(BadInteger::Rounded)?;
    Ok(usize::try_from(value).ok().and_then(digit).map_or_else(|| value.to_string().into(), Cow::Borrowed))
}

/// The text of a number under 10, of which a table may hold a million, without allocating.
fn digit(value: usize) -> Option<&'static str> {
    "0123456789".get(value..=value)
}

#[cfg(test)]
mod tests {
    use super::{BadInteger, digits, typed};

    #[test]
    fn powers_are_read_as_statements_print_them() {
        let quintillion = "1000000000000000000";
        let prime = "1000000007";
        let cases = [
            (&["1e18", "10^18", "10**18", "1E18", "100e16"][..], Ok(quintillion)),
            (&["1e9+7", "10^9 + 7", "1000000007", " 1000000007\n"], Ok(prime)),
            (&["2^61-1", "2^61 - 1"], Ok("2305843009213693951")),
            (&["2*10^18", "2 * 10**18", "2×10^18", "2e18"], Ok("2000000000000000000")),
            (&["1e+18", "1.0e18", "1.5e18"], Err(&BadInteger::Rounded)),
            (&["1.000", "25.000", "100.000"], Err(&BadInteger::Grouped)),
            (&["1.00", "1.0000", "1.000000"], Ok("1")),
            (
                &["1e 3", "10^", "^2", "10^9+", "1e9+-7", "1e9 7", "7+1e9", "1+1", "2*3", "2^3^2", "10^-1", "1.500"],
                Err(&BadInteger::NotInteger),
            ),
            (&["2^1-3"], Err(&BadInteger::Negative)),
            (&["2^32768", "3^30000", "1e9999999999"], Err(&BadInteger::Huge)),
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
            assert_eq!(digits(text), Err(BadInteger::NotInteger), "{text}");
        }
        for text in ["-1", "-1e3"] {
            assert_eq!(digits(text), Err(BadInteger::Negative), "{text}");
        }
        for text in ["9007199254740993.0", "1e16", "1.6677181699666568e+16", "1e99999999999999999999"] {
            assert_eq!(digits(text), Err(BadInteger::Rounded), "{text}");
        }
    }
}
