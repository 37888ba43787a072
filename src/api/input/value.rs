//! Reads one field's value as the kind that it should be.

use std::borrow::Cow;

use serde_json::value::RawValue;

use super::{integer, json};
use crate::api::Problem;
use crate::core::{self, Grid, quote, shorten};
use crate::encode::Colour;

/// A value as it was sent.
pub enum Value<'a> {
    /// From a query, a form, a judge's input or a JSON string.
    Text(Cow<'a, str>),
    /// The source of any other JSON value.
    Json(Cow<'a, str>),
}

/// A value, and the name that it came under.
pub struct Given<'a> {
    pub name: &'static str,
    pub(super) value: Value<'a>,
}

impl Given<'_> {
    /// Says what was sent, and what would do.
    fn refuse(&self, verb: &str, allowed: &str) -> Problem {
        let sent = match &self.value {
            Value::Text(text) => quote(text).into(),
            Value::Json(json) => shorten(json),
        };
        Problem::invalid(self.name, format!("{} {verb} {sent}, {allowed}", self.name))
    }

    fn text(&self) -> Option<&str> {
        match &self.value {
            Value::Text(text) => Some(text),
            Value::Json(_) => None,
        }
    }

    /// An integer from 0, as decimal digits with no leading zero.
    pub fn digits(&self) -> Result<Cow<'_, str>, Problem> {
        let (Value::Text(text) | Value::Json(text)) = &self.value;
        integer::digits(text).map_err(|fault| self.refuse("is", fault.explain()))
    }

    /// An integer under a limit that `setting` sets.
    pub fn at_most(&self, limit: usize, setting: &str) -> Result<usize, Problem> {
        let digits = self.digits()?;
        digits.parse().ok().filter(|&value| value <= limit).ok_or_else(|| {
            let detail = format!("{} is {}, but the limit is {limit} ({setting})", self.name, shorten(&digits));
            Problem::exceeded(self.name, detail)
        })
    }

    /// The value's place among `names`.
    pub fn choice(&self, names: &[&str]) -> Result<usize, Problem> {
        let place = names.iter().position(|&name| Some(name) == self.text());
        place.ok_or_else(|| self.refuse("is", &format!("but must be one of {}", names.join(", "))))
    }

    pub fn symbol(&self) -> Result<u8, Problem> {
        let text = self.text().ok_or_else(|| self.refuse("has", "but a symbol must be a string"))?;
        Ok(core::symbol(self.name, text)?)
    }

    /// Six or three hex digits, with or without `#`.
    pub fn colour(&self) -> Result<Colour, Problem> {
        let hex = self.text().map_or("", |text| text.strip_prefix('#').unwrap_or(text));
        let digits: Option<Vec<u8>> = hex.chars().map(|digit| u8::try_from(digit.to_digit(16)?).ok()).collect();
        match digits.as_deref() {
            Some(&[r1, r2, g1, g2, b1, b2]) => Ok([r1 << 4 | r2, g1 << 4 | g2, b1 << 4 | b2]),
            Some(&[r, g, b]) => Ok([r, g, b].map(|digit| digit << 4 | digit)),
            _ => Err(self.refuse("has", "but a colour must be a string of hex RGB, such as \"c0392b\"")),
        }
    }

    /// An array of rows, or one string of them.
    pub fn grid(&self) -> Result<Grid, Problem> {
        let source = match &self.value {
            Value::Text(text) => return Ok(Grid::parse(self.name, text)?),
            Value::Json(source) => source,
        };
        let refuse = || self.refuse("has", "but a grid must be an array of strings, or one string with / between rows");
        let rows: Vec<&RawValue> = serde_json::from_str(source).map_err(|_| refuse())?;
        let mut all_strings = true;
        let strings = rows.iter().map_while(|row| {
            let text = json::string(row.get());
            all_strings = text.is_some();
            text
        });
        let grid = Grid::from_rows(self.name, strings);
        if all_strings { Ok(grid?) } else { Err(refuse()) }
    }

    /// A map from distinct symbols: a JSON object, or one string `key:value,key:value`.
    pub fn map<'s, T>(&'s self, read: impl Fn(&Given<'s>) -> Result<T, Problem>) -> Result<Vec<(u8, T)>, Problem> {
        let name = self.name;
        let mut entries: Vec<(u8, T)> = Vec::new();
        let mut add = |key: &str, value: Value<'s>| {
            let symbol = core::symbol(name, key)?;
            if entries.iter().any(|(known, _)| *known == symbol) {
                return Err(Problem::invalid(name, format!("{name} has the key {} twice", quote(key))));
            }
            let value = read(&Given { name, value })
                .map_err(|problem| problem.noting(&format!("at the key {}", quote(key))))?;
            entries.push((symbol, value));
            Ok(())
        };
        let refuse = || self.refuse("is", "but must be an object, or one string such as key:value,key:value");
        match &self.value {
            Value::Text(text) => {
                for entry in text.split(',') {
                    let (key, value) = entry.split_once(':').ok_or_else(refuse)?;
                    add(key, Value::Text(value.into()))?;
                }
            }
            Value::Json(source) => {
                let mut outcome = Ok(());
                let each = |key: &str, value| {
                    if outcome.is_ok() {
                        outcome = add(key, value);
                    }
                };
                json::members(source, each).map_err(|_| refuse())?;
                outcome?;
            }
        }
        if entries.is_empty() {
            return Err(Problem::invalid(name, format!("{name} is empty, but needs at least one entry")));
        }
        Ok(entries)
    }
}
