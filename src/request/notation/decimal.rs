//! Cuts a decimal into its parts.
//!
//! ```text
//! decimal = (digits ["." [digits]] | "." digits) [("e" | "E") ["+" | "-"] digits]
//! ```

/// A decimal with no sign: the digits of `whole` and `fraction` together, times 10 to the power of `shift`.
pub struct Digits<'a> {
    whole: &'a str,
    fraction: &'a str,
    pub shift: i64,
}

impl<'a> Digits<'a> {
    #[inline]
    pub fn parse(text: &'a str) -> Option<Self> {
        let text = text.trim_ascii();
        let (mantissa, exponent) = text.split_once(['e', 'E']).unwrap_or((text, "0"));
        let (whole, fraction) = mantissa.split_once('.').unwrap_or((mantissa, ""));
        let has_digits = !whole.is_empty() || !fraction.is_empty();
        let (whole, fraction) = (whole.trim_start_matches('0'), fraction.trim_end_matches('0'));
        let shift = i64::from(exponent.parse::<i32>().ok()?) - i64::try_from(fraction.len()).ok()?;
        let digits = Self { whole, fraction, shift };
        (has_digits && digits.each().all(|digit| digit < 10)).then_some(digits)
    }

    pub fn count(&self) -> usize {
        self.whole.len() + self.fraction.len()
    }

    /// Their values, from the first.
    pub fn each(&self) -> impl Iterator<Item = u8> + use<'a> {
        self.whole.bytes().chain(self.fraction.bytes()).map(|digit| digit.wrapping_sub(b'0'))
    }
}

/// Whether a number begins with a minus, and what follows its sign.
#[inline]
pub fn unsigned(text: &str) -> (bool, &str) {
    let text = text.trim_ascii();
    text.strip_prefix(['-', '−']).map_or((false, text.strip_prefix('+').unwrap_or(text)), |rest| (true, rest))
}
