//! Reads a map from symbols: a JSON object, or one string such as `0:01,1:10` or `0 -> 01, 1 -> 10`.

use super::value::{Given, Value};
use super::{Refusal, json, quote};

const ARROWS: [&str; 3] = [":", "->", "→"];

/// Distinct symbols, and the value of each as it was sent.
pub struct Map<'a>(Vec<(u8, Given<'a>)>);

impl<'a> Map<'a> {
    pub fn keys(&self) -> Vec<u8> {
        self.0.iter().map(|(key, _)| *key).collect()
    }

    /// Reads every value. A refusal says at which key.
    pub fn read<T>(&self, read: impl Fn(&Given<'a>) -> Result<T, Refusal>) -> Result<Vec<(u8, T)>, Refusal> {
        let at_key = |key: u8| format!("at the key {}", quote(&char::from(key).to_string()));
        self.0.iter().map(|(key, value)| Ok((*key, read(value).map_err(|why| why.noting(&at_key(*key)))?))).collect()
    }
}

impl Given<'_> {
    pub fn map<'s>(&'s self) -> Result<Map<'s>, Refusal> {
        let mut entries: Vec<(u8, Given<'s>)> = Vec::new();
        let mut add = |key: &str, value: Value<'s>| {
            let symbol = self.as_symbol(key)?;
            if entries.iter().any(|(known, _)| *known == symbol) {
                return Err(self.invalid(&format!("has the key {} twice", quote(key))));
            }
            entries.push((symbol, Given { name: self.name, value }));
            Ok(())
        };
        let refuse = || self.refuse("is", "but must be an object, or one string such as key:value,key:value");
        // A query or a form can carry an object only as text. No string of entries begins so, since `"` is no symbol.
        let source = self.source().trim_start_matches('\u{feff}');
        let is_object = source.trim_start().strip_prefix('{').is_some_and(|rest| rest.trim_start().starts_with('"'));
        if is_object || matches!(self.value, Value::Json(_)) {
            let mut outcome = Ok(());
            let each = |key: &str, value| {
                if outcome.is_ok() {
                    outcome = add(key, value);
                }
            };
            json::members(source, each).map_err(|_| refuse())?;
            outcome?;
        } else {
            let parts = || split_entries(source).filter(|entry| !entry.trim().is_empty());
            let space_is_key = parts().filter_map(split_entry).any(|(key, _)| key == " ");
            for entry in parts() {
                let (key, value) = split_entry(entry).ok_or_else(|| {
                    self.invalid(&format!("has {} where key:value belongs; a comma always ends an entry", quote(entry)))
                })?;
                // A space is kept where it can be a symbol: as a key, as a whole value, or as a cell of one.
                let value = value.trim_end_matches(['\r', '\n']);
                let is_cell = space_is_key || value.trim().is_empty();
                add(key, Value::Text(if is_cell { value } else { value.trim_matches(' ') }.into()))?;
            }
        }
        if entries.is_empty() { Err(self.invalid("is empty, but needs at least one entry")) } else { Ok(Map(entries)) }
    }
}

/// Splits at commas, and at each line end, space or `;` that an entry follows.
fn split_entries(text: &str) -> impl Iterator<Item = &str> {
    text.split(',').flat_map(|part| {
        let mut rest = Some(part.trim_start_matches(['\r', '\n']));
        // After a colon, a line such as `a->` is a row of three symbols.
        let arrows = if part.contains(':') { &ARROWS[..1] } else { &ARROWS[1..] };
        std::iter::from_fn(move || {
            let text = rest.take()?;
            let begins_entry = |&at: &usize| after_key(text[at + 1..].trim_start_matches(' '), arrows).is_some();
            let end = text.match_indices(['\n', ' ', ';']).map(|(at, _)| at).find(begins_entry);
            rest = end.map(|end| &text[end + 1..]);
            Some(&text[..end.unwrap_or(text.len())])
        })
    })
}

/// An entry's key and value. A key that is no symbol is returned whole, so that the refusal can show it.
fn split_entry(entry: &str) -> Option<(&str, &str)> {
    let keyed = |entry| after_key(entry, &ARROWS).map(|value| (&entry[..1], value));
    let exact = entry.split_once(':').filter(|(key, _)| key.len() == 1);
    let padded = || keyed(entry.trim_start_matches(' ')).or_else(|| keyed(entry));
    exact.or_else(padded).or_else(|| ARROWS.iter().find_map(|arrow| entry.split_once(arrow)))
}

/// What follows a key of one byte, any spaces, and one of `arrows`.
fn after_key<'a>(entry: &'a str, arrows: &[&str]) -> Option<&'a str> {
    let rest = entry.get(1..)?.trim_start_matches(' ');
    arrows.iter().find_map(|arrow| rest.strip_prefix(arrow))
}
