//! Reads `weights`: a map from patterns to integers of any size and sign.

use hashbrown::HashSet;
use num_bigint::{BigInt, BigUint};

use super::grid::Expected;
use crate::core::{Grid, Steps};
use crate::request::choose::{Meaning, one_meaning};
use crate::request::fault::{Cause, Fault};
use crate::request::given::Given;
use crate::request::notation::entry::{Entry, MOST_ENTRIES, Style};
use crate::request::notation::integer::{self, BadInteger, Integer};
use crate::request::notation::literal::unquote;
use crate::request::notation::{literal_map, plain_weights};
use crate::request::quote::quote;
use crate::request::refusal::Refusal;

/// The most patterns in `weights`.
pub const MAX_WEIGHTS: usize = MOST_ENTRIES - 1;

/// A weight that is valid as it is written, but has not been worked out. The caller charges for that first.
#[derive(PartialEq)]
pub struct Weight {
    is_negative: bool,
    /// With no sign and no spaces.
    text: String,
}

impl Given<'_> {
    /// Distinct patterns, each with its weight.
    pub fn weights(&self, expected: Expected<'_>) -> Result<Vec<(Grid, Weight)>, Refusal> {
        let text = self.text();
        let plain = (!self.value.is_json).then(|| plain_weights::parse(text));
        let readings = plain.into_iter().chain([literal_map::parse(text)]).map(|parsed| read_entries(parsed, expected));
        one_meaning(text, readings).map_err(|fault| self.blame(&fault))
    }
}

fn read_entries(parsed: Result<Vec<Entry<'_>>, Fault>, expected: Expected<'_>) -> Result<Vec<(Grid, Weight)>, Fault> {
    let entries = parsed.map_err(|fault| fault.after(0))?;
    if entries.is_empty() {
        return Err(Fault::wrong("is empty, but needs at least one entry"));
    }
    let read = |(index, entry): (usize, &Entry<'_>)| {
        let both = read_weight(entry).and_then(|weight| Ok((read_pattern(entry, expected)?, weight)));
        both.map_err(|fault| fault.noting(&entry.place()).after(1 + index))
    };
    let weights: Vec<_> = entries.iter().enumerate().map(read).collect::<Result<_, _>>()?;
    if weights.len() > MAX_WEIGHTS {
        let message = format!("has more than {MAX_WEIGHTS} patterns, which is the fixed limit");
        return Err(Fault::new(Cause::PastLimit(message)).after(usize::MAX));
    }
    let mut seen = HashSet::new();
    let repeated = weights.iter().find(|(pattern, _)| !seen.insert((pattern.shape(), pattern.cells())));
    if let Some((pattern, _)) = repeated {
        return Err(Fault::wrong(format!("has the pattern {} twice", quote(&pattern.spelling()))).after(usize::MAX));
    }
    drop(seen);
    Ok(weights)
}

fn read_pattern(entry: &Entry<'_>, expected: Expected<'_>) -> Result<Grid, Fault> {
    // With no quotes around a key, the spaces beside it belong to the comma and the colon.
    let has_padding = entry.style == Style::Bare && !expected.symbols.contains(&b' ');
    let key = if has_padding { entry.key.trim_ascii() } else { &entry.key };
    if key.is_empty() {
        return Err(Fault::wrong("has an empty pattern"));
    }
    // In `X,XX:1` the first pattern lacks a weight. Without this check, `X,XX` could be read as one table of cells.
    let separates = |byte: u8| matches!(byte, b',' | b';') && !expected.symbols.contains(&byte);
    if entry.style == Style::Bare && key.bytes().any(separates) {
        return Err(Fault::wrong("has a pattern with no weight of its own; give one to each, as in X:1,XX:1"));
    }
    expected.read_text(key)
}

fn read_weight(entry: &Entry<'_>) -> Result<Weight, Fault> {
    let typed = entry.value.trim_ascii();
    let typed = unquote(typed).unwrap_or(typed.into());
    let is_negative = typed.starts_with('-');
    let unsigned = typed.strip_prefix(['-', '+']).unwrap_or(&typed);
    let refuse = |rest: &str| Err(Fault::wrong(format!("has the weight {}, {rest}", quote(&typed))));
    match integer::parse(unsigned) {
        Ok(Integer::Power(power)) if is_negative && power.has_term() => {
            refuse("whose minus could be for the power or for the whole; write it in digits")
        }
        Ok(Integer::Digits(digits)) => Ok(Weight { is_negative, text: digits.into() }),
        Ok(Integer::Power(_)) => Ok(Weight { is_negative, text: unsigned.replace(' ', "") }),
        Err(BadInteger::Negative) => refuse(&BadInteger::NotInteger.explain(unsigned)),
        Err(bad) => refuse(&bad.explain(unsigned)),
    }
}

impl Weight {
    /// A bound on the memory that its value takes.
    pub fn most_bytes(&self) -> usize {
        match integer::parse(&self.text) {
            Ok(Integer::Power(power)) => usize::try_from(power.most_bits() / 8).unwrap_or(usize::MAX),
            // A byte holds more than two digits.
            _ => self.text.len() / 2 + 8,
        }
    }

    /// A bound on the steps that [`Self::evaluate`] takes. They grow with the square of its length.
    pub fn steps_to_evaluate(&self) -> Steps {
        let words = self.most_bytes() / 8 + 10;
        Steps::of(words * words)
    }

    /// `given` is the field that it came in.
    pub fn evaluate(&self, given: &Given<'_>) -> Result<BigInt, Refusal> {
        let magnitude = integer::parse(&self.text).and_then(|integer| match integer {
            Integer::Digits(digits) => digits.parse::<BigUint>().map_err(|_| BadInteger::NotInteger),
            Integer::Power(power) => power.value(),
        });
        let refuse = |bad: BadInteger| {
            given.invalid(&format!("has the weight {}, {}", quote(&self.text), bad.explain(&self.text)))
        };
        let magnitude = BigInt::from(magnitude.map_err(refuse)?);
        Ok(if self.is_negative { -magnitude } else { magnitude })
    }
}

impl Meaning for Vec<(Grid, Weight)> {
    fn spelling(&self) -> String {
        let has_space = self.iter().any(|(pattern, _)| pattern.cells().contains(&b' '));
        let entry = |(pattern, weight): &(Grid, Weight)| {
            let key =
                if has_space { serde_json::Value::from(pattern.spelling()).to_string() } else { pattern.spelling() };
            format!("{key}:{}{}", if weight.is_negative { "-" } else { "" }, weight.text)
        };
        self.iter().map(entry).collect::<Vec<_>>().join(",")
    }
}
