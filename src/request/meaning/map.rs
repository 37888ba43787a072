//! A map's keys, and the maps from symbols to names, to colours and to words.

use super::scalar::{self, Colour};
use crate::request::choose::{Meaning, one_meaning};
use crate::request::fault::Fault;
use crate::request::given::Given;
use crate::request::notation::entry::{Entry, Style};
use crate::request::notation::literal::{OPENERS, unquote};
use crate::request::notation::{literal_map, plain_map};
use crate::request::quote::quote;
use crate::request::refusal::Refusal;

/// Entries whose keys are distinct symbols.
pub struct Map<'a> {
    pub keys: Vec<u8>,
    pub entries: Vec<Entry<'a>>,
}

impl<'a> Map<'a> {
    /// The text as a plain map and as a literal one, or only as the plain one if both give the same entries.
    pub fn readings(text: &'a str) -> Vec<Result<Self, Fault>> {
        let parsed = [plain_map::parse(text), literal_map::parse(text)];
        let [plain, literal] = parsed.map(|entries| Self::new(entries.map_err(|fault| fault.after(0))?));
        let trimmed = |entry: &Entry<'a>| entry.value.trim_ascii();
        let are_same = matches!((&plain, &literal), (Ok(one), Ok(two))
            if one.keys == two.keys && one.entries.iter().map(trimmed).eq(two.entries.iter().map(trimmed)));
        if are_same { vec![plain] } else { vec![plain, literal] }
    }

    pub fn new(entries: Vec<Entry<'a>>) -> Result<Self, Fault> {
        let mut keys = Vec::with_capacity(entries.len());
        for (index, entry) in entries.iter().enumerate() {
            let key = read_key(entry).map_err(|fault| fault.after(1 + index))?;
            if keys.contains(&key) {
                let fault = Fault::wrong(format!("has the key {} twice", quote(&entry.key))).after(1 + index);
                return Err(if matches!(entry.style, Style::Line(_)) { fault.noting(&entry.place()) } else { fault });
            }
            keys.push(key);
        }
        if keys.is_empty() {
            Err(Fault::wrong("is empty, but needs at least one entry"))
        } else {
            Ok(Self { keys, entries })
        }
    }

    /// Reads every value. A fault says where it is, and ranks above any in the map's syntax.
    pub fn read<T>(&self, mut read: impl FnMut(&Entry<'a>) -> Result<T, Fault>) -> Result<Vec<(u8, T)>, Fault> {
        let read = |(index, (&key, entry)): (usize, (&u8, &Entry<'a>))| match read(entry) {
            Ok(value) => Ok((key, value)),
            Err(fault) => Err(fault.noting(&entry.place()).after(1 + index)),
        };
        self.keys.iter().zip(&self.entries).enumerate().map(read).collect()
    }
}

fn read_key(entry: &Entry<'_>) -> Result<u8, Fault> {
    let Entry { key, value, style } = entry;
    let argument = key.strip_suffix(')').and_then(|call| call.split_once('(')).map(|(_, argument)| argument);
    scalar::symbol(key).map_err(|fault| match argument {
        _ if matches!(style, Style::Line(_)) => fault.noting(&entry.place()),
        Some(symbol) if symbol.len() == 1 => {
            Fault::wrong(format!("has {} as a key; write the symbol alone, as in {symbol} -> …", quote(key)))
        }
        _ if *style == Style::Bare && value.starts_with(OPENERS) && key.chars().all(char::is_alphabetic) => {
            Fault::wrong(format!("has the name {} before its entries; send only what follows it", quote(key)))
        }
        _ => fault,
    })
}

impl Given<'_> {
    /// A new name for some symbols.
    pub fn names(&self) -> Result<Vec<(u8, u8)>, Refusal> {
        self.map(|entry| {
            // A value of nothing but a space is that symbol.
            let typed = Some(entry.value.trim_ascii()).filter(|typed| !typed.is_empty());
            let typed = typed.unwrap_or(entry.value.trim_matches('\n'));
            let is_number = entry.style == Style::Json && !typed.starts_with('"');
            scalar::symbol_or_digit(&unquote(typed).unwrap_or(typed.into()), is_number)
        })
    }

    /// A colour for some symbols.
    pub fn colours(&self) -> Result<Vec<(u8, Colour)>, Refusal> {
        self.map(|entry| match unquote(entry.value.trim_ascii()) {
            Some(text) => scalar::colour(&text),
            // The number 255 is not the colour #225555.
            None if entry.style == Style::Json => Err(Fault::unexpected(entry.value, scalar::IN_QUOTES)),
            None => scalar::colour(entry.value.trim_ascii()),
        })
    }

    /// One of `words` for some symbols.
    pub fn choices(&self, words: &[&'static str]) -> Result<Vec<(u8, &'static str)>, Refusal> {
        self.map(|entry| {
            let typed = entry.value.trim_ascii();
            let word = unquote(typed).unwrap_or(typed.into());
            let unknown = || Fault::wrong(format!("has {}, but must have one of {}", quote(&word), words.join(", ")));
            words.iter().copied().find(|known| known.eq_ignore_ascii_case(&word)).ok_or_else(unknown)
        })
    }

    fn map<T: Meaning>(&self, read: impl Fn(&Entry<'_>) -> Result<T, Fault>) -> Result<Vec<(u8, T)>, Refusal> {
        let readings = Map::readings(self.text()).into_iter().map(|map| map?.read(&read));
        one_meaning(self.text(), readings).map_err(|fault| self.blame(&fault))
    }
}

impl<T: Meaning> Meaning for Vec<(u8, T)> {
    fn spelling(&self) -> String {
        let entries: Vec<_> =
            self.iter().map(|(key, value)| format!("{}:{}", char::from(*key), value.spelling())).collect();
        let text = entries.join(",");
        // A `.` that is no key could be a full stop at the end, so there it goes in quotes.
        match text.rsplit_once(':') {
            Some((before, last)) if last.ends_with('.') && self.iter().all(|(key, _)| *key != b'.') => {
                format!("{before}:'{last}'")
            }
            _ => text,
        }
    }
}

impl Meaning for u8 {
    fn spelling(&self) -> String {
        char::from(*self).into()
    }
}

impl Meaning for &str {
    fn spelling(&self) -> String {
        (*self).into()
    }
}

impl Meaning for Colour {
    fn spelling(&self) -> String {
        self.map_or("none".into(), |[red, green, blue]| format!("{red:02x}{green:02x}{blue:02x}"))
    }
}
