//! Reads one field's value as the kind that it should be.

use std::borrow::Cow;

use num_bigint::BigUint;

use super::{Refusal, integer, json, quote, shorten};
use crate::core::{Flaw, is_symbol};

/// A value as it was sent.
pub enum Value<'a> {
    /// From a query, a form, a judge's input or a JSON string.
    Text(Cow<'a, str>),
    /// The source of any other JSON value.
    Json(Cow<'a, str>),
    /// The source of a list in a map, as JSON, Python or Mathematica writes it. If it is flat, it is a row.
    List(Cow<'a, str>),
}

impl<'a> Value<'a> {
    pub fn of_json(source: &'a str) -> Self {
        json::string(source).map_or(Self::Json(source.into()), Self::Text)
    }
}

/// A value, and the name that it came under.
pub struct Given<'a> {
    pub name: &'static str,
    pub(super) value: Value<'a>,
}

impl Given<'_> {
    /// Says what was sent, and what would do.
    pub(super) fn refuse(&self, verb: &str, allowed: &str) -> Refusal {
        let sent = match &self.value {
            Value::Text(text) => quote(text).into(),
            Value::Json(source) | Value::List(source) => shorten(source),
        };
        self.invalid(&format!("{verb} {sent}, {allowed}"))
    }

    /// A refusal that reads as this field's name and then `rest`.
    pub fn invalid(&self, rest: &str) -> Refusal {
        Refusal::invalid(self.name, format!("{} {rest}", self.name))
    }

    /// Blames this field for the model's refusal.
    pub fn check<T>(&self, made: Result<T, Flaw>) -> Result<T, Refusal> {
        made.map_err(|flaw| Refusal::flawed(self.name, &flaw))
    }

    pub(super) fn text(&self) -> Option<&str> {
        match &self.value {
            Value::Text(text) => Some(text),
            Value::Json(_) | Value::List(_) => None,
        }
    }

    /// The text or the source.
    pub(super) fn source(&self) -> &str {
        let (Value::Text(text) | Value::Json(text) | Value::List(text)) = &self.value;
        text
    }

    /// An integer from 0, as decimal digits with no leading zero.
    pub fn digits(&self) -> Result<Cow<'_, str>, Refusal> {
        integer::typed(self.source()).map_err(|fault| self.refuse("is", fault.explain()))
    }

    /// An integer from 0, or `None` if it plainly needs more than `bits` bits. Such a one is not parsed,
    /// since that takes quadratic time.
    pub fn big(&self, bits: u64) -> Result<Option<BigUint>, Refusal> {
        let digits = self.digits()?;
        let long = || (digits.len() as u64 <= bits / 3 + 1).then(|| digits.parse().ok()).flatten();
        Ok(digits.parse::<u64>().ok().map(BigUint::from).or_else(long))
    }

    /// An integer under a limit that `setting` sets.
    pub fn at_most(&self, limit: usize, setting: &str) -> Result<usize, Refusal> {
        let digits = self.digits()?;
        digits.parse().ok().filter(|&value| value <= limit).ok_or_else(|| {
            let detail = format!("{} is {}, but the limit is {limit} ({setting})", self.name, shorten(&digits));
            Refusal::exceeded(self.name, detail)
        })
    }

    /// The same, from 1.
    pub fn positive(&self, limit: usize, setting: &str) -> Result<usize, Refusal> {
        match self.at_most(limit, setting)? {
            0 => Err(self.invalid("is 0, but must be at least 1")),
            value => Ok(value),
        }
    }

    /// The value's place among `names`.
    pub fn choice(&self, names: &[&str]) -> Result<usize, Refusal> {
        let place = names.iter().position(|&name| Some(name) == self.text());
        place.ok_or_else(|| self.refuse("is", &format!("but must be one of {}", names.join(", "))))
    }

    /// One character, which may come as a JSON number.
    pub fn symbol(&self) -> Result<u8, Refusal> {
        let digit = self.text().is_none().then(|| integer::digits(self.source()).ok()).flatten();
        self.as_symbol(digit.as_deref().unwrap_or(self.source()))
    }

    /// Reads a part of the value as a symbol.
    pub(super) fn as_symbol(&self, text: &str) -> Result<u8, Refusal> {
        match *text.as_bytes() {
            [byte] if is_symbol(byte) => Ok(byte),
            _ => Err(self.invalid(&format!(
                "has {} where a symbol belongs: one printable ASCII character other than ? / , : \" \\{}",
                quote(text),
                if text.chars().nth(1).is_some() { "; give a name of several characters one of its own" } else { "" }
            ))),
        }
    }

    /// Red, green and blue, from six or three hex digits with or without `#`.
    pub fn colour(&self) -> Result<Option<[u8; 3]>, Refusal> {
        let text = self.text().unwrap_or_default();
        if ["none", "transparent"].iter().any(|word| word.eq_ignore_ascii_case(text)) {
            return Ok(None);
        }
        let hex = text.strip_prefix('#').unwrap_or(text);
        let digits: Option<Vec<u8>> = hex.chars().map(|digit| u8::try_from(digit.to_digit(16)?).ok()).collect();
        match digits.as_deref() {
            Some(&[r1, r2, g1, g2, b1, b2]) => Ok(Some([r1 << 4 | r2, g1 << 4 | g2, b1 << 4 | b2])),
            Some(&[r, g, b]) => Ok(Some([r, g, b].map(|digit| digit << 4 | digit))),
            _ => Err(self.refuse("has", "but a colour must be a string of hex RGB, such as \"c0392b\", or \"none\"")),
        }
    }
}
