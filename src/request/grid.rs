//! The one reader of grids: patterns, masks, blocks and starts, as people write and programs save them.
//!
//! Text is first taken as it stands, a character a cell. Only if that gives no grid of the known symbols
//! is it read as padded or separated cells, so no looser spelling can change what a plain one means.

use std::borrow::Cow;

use serde_json::value::RawValue;

use super::value::{Given, Value};
use super::{Refusal, integer, json, quote, shorten};
use crate::core::Grid;

const FORMS: &str = "but a grid must be an array of rows, or one string with / or line ends between rows";

impl Given<'_> {
    /// A grid that should hold only `symbols`. Whether it does is for the model to say.
    pub fn grid(&self, symbols: &[u8]) -> Result<Grid, Refusal> {
        self.plain_grid(symbols).map_or_else(|| self.loose_grid(symbols), Ok)
    }

    /// The grid, if each character of the value is a cell and one of `symbols`.
    pub(super) fn plain_grid(&self, symbols: &[u8]) -> Option<Grid> {
        let grid = match &self.value {
            Value::Text(text) => Grid::from_rows(text.lines().flat_map(|line| line.split('/'))),
            Value::Json(source) => match serde_json::from_str::<Vec<&str>>(source) {
                Ok(rows) => Grid::from_rows(rows),
                // Only strings with no escapes can be borrowed.
                Err(_) => Grid::from_rows(serde_json::from_str::<Vec<String>>(source).ok()?),
            },
        };
        let mut known = [false; 256];
        for &symbol in symbols.iter().chain(b"x") {
            known[usize::from(symbol)] = true;
        }
        grid.ok().filter(|grid| grid.cells().iter().all(|&cell| known[usize::from(cell)]))
    }

    /// The grid, where whatever is not one of `symbols` may pad or separate its cells.
    pub(super) fn loose_grid(&self, symbols: &[u8]) -> Result<Grid, Refusal> {
        let reader = Reader { given: self, symbols };
        let source = self.source().trim_start_matches('\u{feff}');
        let rows = match (serde_json::from_str::<Vec<&RawValue>>(source), &self.value) {
            (Ok(items), _) => reader.items(&items)?,
            (Err(error), Value::Text(_))
                if source.contains('[') && source.contains(']') && !symbols.contains(&b'[') =>
            {
                return Err(self.invalid(&json::explain(source, &error)));
            }
            (Err(_), Value::Text(_)) => reader.rows(&reader.split(source))?,
            (Err(_), Value::Json(_)) => vec![reader.number(source).ok_or_else(|| self.refuse("is", FORMS))?],
        };
        self.check(Grid::from_rows(rows))
    }
}

struct Reader<'a> {
    given: &'a Given<'a>,
    symbols: &'a [u8],
}

impl Reader<'_> {
    fn is_padding(&self, next: char) -> bool {
        next == '\t' || next == ' ' && !self.symbols.contains(&b' ')
    }

    /// Cuts text into rows, without the blank lines around them.
    fn split<'t>(&self, text: &'t str) -> Vec<&'t str> {
        let lines: Vec<_> = text.lines().flat_map(|line| line.split('\r')).collect();
        let before = lines.iter().take_while(|line| self.is_blank(line)).count();
        let after = lines[before..].iter().rev().take_while(|line| self.is_blank(line)).count();
        let slash = if self.is_padding(' ') && text.contains(" / ") { " / " } else { "/" };
        lines[before..lines.len() - after].iter().flat_map(|line| line.split(slash)).collect()
    }

    /// A spreadsheet saves an empty row as its separators alone.
    fn is_blank(&self, line: &str) -> bool {
        line.chars().all(|next| self.is_padding(next) || self.is_separator(next))
    }

    fn is_separator(&self, next: char) -> bool {
        next == ',' || next == ';' && !self.symbols.contains(&b';')
    }

    /// Reads rows of text, whose cells are either all separated in one way or not at all.
    fn rows(&self, rows: &[&str]) -> Result<Vec<String>, Refusal> {
        let is_padding = |next| self.is_padding(next);
        let mut rows: Vec<_> = rows.iter().map(|row| row.trim_end_matches(is_padding)).collect();
        let separates = |&next: &char| {
            (self.is_padding(next) || self.is_separator(next))
                && rows.iter().any(|row| row.trim_start_matches(' ').contains(next))
        };
        let separator = ['\t', ';', ',', ' '].into_iter().find(separates);
        // A single column has no separator to show it. `0.0` alone could be three cells, so it is not taken for one.
        let is_word = |row: &&str| (row.contains(['+', '"']) || row.starts_with(char::is_alphabetic)) && row.len() > 2;
        let is_column = || rows.iter().all(|row| is_word(row) && cell(row).is_some());
        let Some(separator) = separator.or_else(|| is_column().then_some(',')) else {
            // Uneven indentation could be blank cells, so only what several rows share is dropped.
            let indents = rows.iter().map(|row| row.len() - row.trim_start_matches(is_padding).len());
            let indent = if rows.len() > 1 { indents.min().unwrap_or(0) } else { 0 };
            return Ok(rows.iter().map(|row| row[indent..].to_owned()).collect());
        };
        // A table's empty rows and an empty last column hold no cells. Among spaces, an empty row may be blank cells.
        rows.retain(|row| separator == ' ' || !self.is_blank(row));
        let ending = usize::from(rows.len() > 1 && rows.iter().all(|row| row.ends_with(separator)));
        let read = |(row, text): (usize, &&str)| {
            let words = text[..text.len() - ending].split(separator).map(|word| word.trim_matches(is_padding));
            let words = words.filter(|word| !word.is_empty() || separator != ' ');
            let cell = |(column, word)| cell(word).ok_or_else(|| self.not_a_cell(&quote(word), row, column));
            words.enumerate().map(cell).collect()
        };
        rows.iter().enumerate().map(read).collect()
    }

    /// Reads a JSON array of rows.
    fn items(&self, items: &[&RawValue]) -> Result<Vec<String>, Refusal> {
        let sources = || items.iter().map(|item| item.get());
        if let Some(rows) = sources().map(json::string).collect::<Option<Vec<Cow<'_, str>>>>() {
            return self.rows(&rows.iter().map(AsRef::as_ref).collect::<Vec<_>>());
        }
        if items.len() > 1 && sources().all(|source| cell(source).is_some()) {
            let (one, two) = (items[0].get(), items[1].get());
            let readings = format!("which could be a row or a column; write [[{one},{two},…]] or [[{one}],[{two}],…]");
            return Err(self.given.refuse("is", &readings));
        }
        let read = |(row, source): (usize, &str)| {
            let Ok(cells) = serde_json::from_str::<Vec<&RawValue>>(source) else {
                let text = json::string(source).map(Cow::into_owned).or_else(|| self.number(source));
                return text.ok_or_else(|| self.given.refuse("has", FORMS));
            };
            let cell = |(column, source): (usize, &&RawValue)| {
                let found = json::string(source.get()).map_or_else(|| cell(source.get()), |text| only_char(&text));
                found.ok_or_else(|| self.not_a_cell(&shorten(source.get()), row, column))
            };
            cells.iter().enumerate().map(cell).collect()
        };
        sources().enumerate().map(read).collect()
    }

    /// The row that a JSON number stands for: its digits as written, or the one cell that it equals.
    fn number(&self, source: &str) -> Option<String> {
        if source.bytes().all(|byte| byte.is_ascii_digit() || byte == b'.' && self.symbols.contains(&byte)) {
            return Some(source.into());
        }
        cell(source).map(String::from)
    }

    fn not_a_cell(&self, word: &str, row: usize, column: usize) -> Refusal {
        self.given.invalid(&format!(
            "has {word} at row {row}, column {column}, but a separated cell must be one character, a whole number \
             from 0 to 9, true or false; put / or line ends between rows"
        ))
    }
}

/// The cell that one of several separated words stands for.
fn cell(word: &str) -> Option<char> {
    let word = word.strip_prefix('"').and_then(|rest| rest.strip_suffix('"')).unwrap_or(word);
    let truth = || [("false", '0'), ("true", '1')].into_iter().find(|(name, _)| name.eq_ignore_ascii_case(word));
    // `01` is more likely a row than a number.
    let number = || integer::digits(word).ok().filter(|_| word.contains(['.', 'e', 'E']));
    only_char(word).or_else(|| Some(truth()?.1)).or_else(|| only_char(&number()?))
}

fn only_char(text: &str) -> Option<char> {
    let mut chars = text.chars();
    chars.next().filter(|_| chars.next().is_none())
}
