//! A map's keys, and the maps from symbols to names and to colours.

use super::scalar::{self, Colour};
use crate::request::choose::or_else;
use crate::request::fault::Fault;
use crate::request::given::Given;
use crate::request::notation::entry::{Entry, Style};
use crate::request::notation::literal::unquote;
use crate::request::notation::{literal_map, plain_map};
use crate::request::quote::quote;
use crate::request::refusal::Refusal;

/// Entries whose keys are distinct symbols.
pub struct Map<'a> {
    pub keys: Vec<u8>,
    pub entries: Vec<Entry<'a>>,
}

impl<'a> Map<'a> {
    pub fn plain(text: &'a str) -> Result<Self, Fault> {
        Self::new(plain_map::parse(text))
    }

    pub fn literal(text: &'a str) -> Result<Self, Fault> {
        Self::new(literal_map::parse(text))
    }

    fn new(parsed: Result<Vec<Entry<'a>>, Fault>) -> Result<Self, Fault> {
        let entries = parsed.map_err(|fault| fault.after(0))?;
        let mut keys = Vec::with_capacity(entries.len());
        for (index, entry) in entries.iter().enumerate() {
            let key = scalar::symbol(&entry.key).map_err(|fault| fault.after(1 + index))?;
            if keys.contains(&key) {
                return Err(Fault::wrong(format!("has the key {} twice", quote(&entry.key))).after(1 + index));
            }
            keys.push(key);
        }
        if keys.is_empty() {
            Err(Fault::wrong("is empty, but needs at least one entry"))
        } else {
            Ok(Self { keys, entries })
        }
    }

    /// Whether the two have the same entries, but for spaces around the values.
    pub fn is_same_as(&self, other: &Self) -> bool {
        let trimmed = |entry: &Entry<'a>| entry.value.trim_ascii();
        self.keys == other.keys && self.entries.iter().map(trimmed).eq(other.entries.iter().map(trimmed))
    }

    /// Reads every value, given with its index. A fault says at which key, and ranks above any in the map's syntax.
    pub fn read<T>(&self, mut read: impl FnMut(usize, &Entry<'a>) -> Result<T, Fault>) -> Result<Vec<(u8, T)>, Fault> {
        let read = |(index, (&key, entry)): (usize, (&u8, &Entry<'a>))| match read(index, entry) {
            Ok(value) => Ok((key, value)),
            Err(fault) => Err(fault.noting(&format!("at the key {}", quote(&entry.key))).after(1 + index)),
        };
        self.keys.iter().zip(&self.entries).enumerate().map(read).collect()
    }
}

impl Given<'_> {
    /// A new name for some of the `known` symbols.
    pub fn names(&self, known: &[u8]) -> Result<Vec<(u8, u8)>, Refusal> {
        self.map(known, |entry| {
            // A value of nothing but a space is that symbol.
            let typed = Some(entry.value.trim_ascii()).filter(|typed| !typed.is_empty());
            let typed = typed.unwrap_or(entry.value.trim_matches('\n'));
            scalar::symbol_or_digit(
                &unquote(typed).unwrap_or(typed.into()),
                entry.style == Style::Json && !typed.starts_with('"'),
            )
        })
    }

    /// A colour for some of the `known` symbols.
    pub fn colours(&self, known: &[u8]) -> Result<Vec<(u8, Colour)>, Refusal> {
        self.map(known, |entry| match unquote(entry.value.trim_ascii()) {
            Some(text) => scalar::colour(&text),
            // The number 255 is not the colour #225555.
            None if entry.style == Style::Json => Err(Fault::unexpected(entry.value, "a colour in quotes")),
            None => scalar::colour(entry.value.trim_ascii()),
        })
    }

    /// For some symbols, the place of a word among `words`. `known` are the fractal's symbols, but others may be keys too.
    pub fn choices(&self, known: &[u8], words: &[&str]) -> Result<Vec<(u8, usize)>, Refusal> {
        let all_but_space: Vec<u8> = (b'!'..=b'~').chain(known.iter().copied()).collect();
        self.map(&all_but_space, |entry| {
            let typed = entry.value.trim_ascii();
            let word = unquote(typed).unwrap_or(typed.into());
            let place = words.iter().position(|known| known.eq_ignore_ascii_case(&word));
            place
                .ok_or_else(|| Fault::wrong(format!("has {}, but must have one of {}", quote(&word), words.join(", "))))
        })
    }

    /// A value is too short to be valid in two ways, so the first valid reading is taken.
    /// Whether each key is `known` is for the model to say, but it shows what a `+` is.
    fn map<T>(&self, known: &[u8], read: impl Fn(&Entry<'_>) -> Result<T, Fault>) -> Result<Vec<(u8, T)>, Refusal> {
        let values = |map: Result<Map<'_>, Fault>| map?.read(|_, entry| read(entry));
        let read = |text: &str| or_else(values(Map::plain(text)), || values(Map::literal(text)));
        let read_known = |text: &str| {
            let entries = read(text)?;
            if entries.iter().all(|(key, _)| known.contains(key)) { Ok(entries) } else { Err(Fault::wrong("")) }
        };
        self.value.read_either(read_known).or_else(|_| self.value.read_either(read)).map_err(|fault| self.blame(&fault))
    }
}
