//! Reads a map from symbols: a JSON object, one string such as `0:01,1:10` or `0 -> 01, 1 -> 10`, or a dict as Python
//! and Mathematica write it.
//!
//! Brackets and `'` are symbols too, so they are punctuation only where the string is no map without that.

use super::list::{self, OPENERS};
use super::value::{Given, Value};
use super::{Refusal, grid, json, quote};

const ARROWS: [&str; 3] = [":", "->", "→"];

/// Distinct symbols, and the value of each as it was sent.
#[derive(Default)]
pub struct Map<'a> {
    entries: Vec<(u8, Given<'a>)>,
    /// Each value with the spaces around it, if they came in one string.
    padded: Vec<&'a str>,
}

/// What a map's values are read as.
pub trait Entry: Sized {
    /// Refuses a value that is right alone, but not beside the others. `sent` is the text of each.
    fn check_together(_entries: &[(u8, Self)], _sent: &[&str]) -> Result<(), (u8, String)> {
        Ok(())
    }
}

impl Entry for u8 {}
impl Entry for Option<[u8; 3]> {}

impl<'a> Map<'a> {
    pub fn keys(&self) -> Vec<u8> {
        self.entries.iter().map(|(key, _)| *key).collect()
    }

    /// Reads every value. A refusal says at which key.
    pub fn read<T: Entry>(&self, read: impl Fn(&Given<'a>) -> Result<T, Refusal>) -> Result<Vec<(u8, T)>, Refusal> {
        let noted = |why: Refusal, key: u8| why.noting(&format!("at the key {}", quote(&char::from(key).to_string())));
        let values = self.entries.iter().map(|(key, value)| Ok((*key, read(value).map_err(|why| noted(why, *key))?)));
        let values: Vec<_> = values.collect::<Result<_, Refusal>>()?;
        let sent =
            self.entries.iter().enumerate().map(|(at, (_, value))| *self.padded.get(at).unwrap_or(&value.source()));
        T::check_together(&values, &sent.collect::<Vec<_>>())
            .map_err(|(key, why)| noted(self.entries[0].1.invalid(&why), key))?;
        Ok(values)
    }

    fn has(&self, symbol: u8) -> bool {
        self.entries.iter().any(|(key, _)| *key == symbol)
    }

    fn add(&mut self, field: &Given<'_>, key: &str, value: Value<'a>) -> Result<(), Refusal> {
        let symbol = field.as_symbol(key)?;
        if self.has(symbol) {
            return Err(field.invalid(&format!("has the key {} twice", quote(key))));
        }
        self.entries.push((symbol, Given { name: field.name, value }));
        Ok(())
    }

    /// Whether each value is one string or list, in punctuation that is none of the keys.
    fn is_punctuated(&self) -> bool {
        self.entries.iter().map(|(_, value)| value.source()).all(|text| {
            let is_closed =
                || text.len() > 2 && text.ends_with(['}', '"', '\'']) && list::split_item(text).1.is_empty();
            text.starts_with(['{', '"', '\'']) && !self.has(text.as_bytes()[0]) && is_closed()
        })
    }

    /// A key of several characters that follows a value, with no comma between, and so was taken as a part of it.
    fn long_key(&self) -> Option<&str> {
        let is_drawn = self.has(b'-') && self.has(b'>');
        let arrows = ARROWS.iter().filter(|&&arrow| arrow != "->" || !is_drawn);
        let mut values = self.entries.iter().map(|(_, value)| value.source());
        let (before, _) = values.find_map(|text| arrows.clone().find_map(|arrow| text.split_once(arrow)))?;
        before.trim_end().rsplit_once([' ', '\n', ';']).map(|(_, key)| key).filter(|key| key.len() > 1)
    }
}

impl Given<'_> {
    pub fn map(&self) -> Result<Map<'_>, Refusal> {
        // A query or a form can carry an object only as text. No string of entries begins so, since `"` is no symbol.
        let source = self.source().trim_start_matches('\u{feff}');
        let first = source.trim_start().strip_prefix('{').map(str::trim_start).filter(|rest| rest.starts_with('"'));
        let is_object = first.is_some_and(|rest| list::split_item(rest).1.trim_start().starts_with(':'));
        let map = if is_object || self.text().is_none() {
            self.object(source)?
        } else {
            let map = match self.entries(source) {
                Ok(map) if !map.is_punctuated() => map,
                Err(refusal) if !source.contains(OPENERS) => return Err(refusal),
                _ => self.dict(source)?,
            };
            if let Some(key) = map.long_key() {
                self.as_symbol(key)?;
            }
            map
        };
        if map.entries.is_empty() { Err(self.invalid("is empty, but needs at least one entry")) } else { Ok(map) }
    }

    /// Reads a JSON object.
    fn object<'s>(&self, source: &'s str) -> Result<Map<'s>, Refusal> {
        let (mut map, mut outcome) = (Map::default(), Ok(()));
        let each = |key: &str, value| {
            if outcome.is_ok() {
                let value = match value {
                    Value::Json(list) if grid::flat(&list).is_some() => Value::List(list),
                    other => other,
                };
                outcome = map.add(self, key, value);
            }
        };
        json::members(source, each).map_err(|error| match self.text() {
            Some(_) => self.invalid(&json::explain(source, &error)),
            None => self.refuse("is", "but must be an object, or one string such as key:value,key:value"),
        })?;
        outcome.map(|()| map)
    }

    /// Reads entries in which every character that can be a symbol is one.
    fn entries<'s>(&self, source: &'s str) -> Result<Map<'s>, Refusal> {
        // One more entry than there are bytes must repeat a key.
        let parts: Vec<_> = split_entries(source).filter(|entry| !entry.trim().is_empty()).take(257).collect();
        let space_is_key = parts.iter().copied().filter_map(split_entry).any(|(key, _)| key == " ");
        let mut map = Map::default();
        for entry in parts {
            let (key, value) = split_entry(entry).ok_or_else(|| self.not_an_entry(entry))?;
            // A space is kept where it can be a symbol: as a key, as a whole value, or as a cell of one.
            let value = value.trim_end_matches(['\r', '\n']);
            let is_cell = space_is_key || value.trim().is_empty();
            // Separated cells stay in their columns only if the first row keeps the indent of the rest.
            let mut rows = value.split(['/', '\n']).map(|row| row.len() - row.trim_start_matches(' ').len());
            let indent = rows.next().filter(|_| value.contains(['/', '\n']) && !value.contains(" / "));
            let is_indented = indent.is_some_and(|indent| indent > 0 && rows.all(|other| other == indent));
            map.add(
                self,
                key,
                Value::Text(if is_cell || is_indented { value } else { value.trim_matches(' ') }.into()),
            )?;
            map.padded.push(value);
        }
        Ok(map)
    }

    /// Reads entries whose keys may be quoted and whose values may also be lists, with or without braces around them.
    fn dict<'s>(&self, source: &'s str) -> Result<Map<'s>, Refusal> {
        let source = source.trim();
        let mut rest = source.strip_prefix('{').and_then(|rest| rest.strip_suffix('}')).unwrap_or(source);
        let mut map = Map::default();
        loop {
            rest = rest.trim_start_matches([',', ';', ' ', '\t', '\r', '\n']);
            if rest.is_empty() {
                return Ok(map);
            }
            let (key, after) = split_key(rest).ok_or_else(|| self.not_an_entry(list::split_item(rest).0))?;
            let after = after.trim_ascii_start();
            let value = if after.starts_with(OPENERS) {
                list::split_item(after).0
            } else {
                split_entries(after).next().unwrap_or_default()
            };
            rest = &after[value.len()..];
            let value = match json::string(value) {
                Some(text) => Value::Text(text),
                None if value.starts_with(['[', '{']) => Value::List(value.into()),
                None => Value::Text(value.trim_ascii_end().into()),
            };
            map.add(self, &json::string(key).unwrap_or(key.into()), value)?;
        }
    }

    fn not_an_entry(&self, entry: &str) -> Refusal {
        self.invalid(&format!("has {} where key:value belongs; a comma outside brackets ends an entry", quote(entry)))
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
            let mut from = 0;
            while let Some(gap) = text[from..].find(['\n', ' ', ';']).map(|at| from + at) {
                // The search goes on after the spaces, so that a run of them is not passed once for each.
                let next = text[gap + 1..].trim_start_matches(' ');
                if after_key(next, arrows).is_some() {
                    rest = Some(next);
                    return Some(&text[..gap]);
                }
                from = text.len() - next.len();
            }
            Some(text)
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

/// A dict's next key, with any quotes, and all that follows its arrow.
fn split_key(text: &str) -> Option<(&str, &str)> {
    let quoted = if text.starts_with(['"', '\'']) { list::split_item(text).0.len() } else { 0 };
    let mut places = text.char_indices().skip_while(|&(at, _)| at < quoted).take_while(|&(_, next)| next != ',');
    places.find_map(|(at, _)| {
        let after = ARROWS.iter().find_map(|arrow| text[at..].strip_prefix(arrow))?;
        Some((text[..at].trim_ascii_end(), after))
    })
}

/// What follows a key of one byte, any spaces, and one of `arrows`.
fn after_key<'a>(entry: &'a str, arrows: &[&str]) -> Option<&'a str> {
    let rest = entry.get(1..)?.trim_start_matches(' ');
    // Nearly always the first byte differs, which is quicker to see.
    arrows.iter().filter(|arrow| arrow.bytes().next() == rest.bytes().next()).find_map(|arrow| rest.strip_prefix(arrow))
}
