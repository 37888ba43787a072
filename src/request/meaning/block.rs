//! Reads the blocks of a rule's entries, each in its usual way.

use std::borrow::Cow;

use super::map::Map;
use super::nested::Role;
use super::reading::{Reader, Source};
use super::spacing::Spacing;
use crate::core::{Blocks, Grid, is_symbol};
use crate::request::fault::{Cause, Fault};
use crate::request::notation::entry::{Entry, Style};
use crate::request::notation::literal::unquote;
use crate::request::notation::sketch::Symbols;

/// The symbols that stay as they are in an L-system, if they have no block.
pub fn constants() -> impl Iterator<Item = u8> {
    (b'A'..=b'Z').chain(b'a'..=b'z').chain(*b"+-|[]")
}

/// Refuses a word of a program or of a sentence, whose letters would otherwise pass for an L-system's constants.
pub fn check_stray_words(text: &str, symbols: &Symbols) -> Result<(), Fault> {
    const WORDS: [&str; 14] = [
        "null",
        "None",
        "nil",
        "undefined",
        "empty",
        "epsilon",
        "true",
        "True",
        "false",
        "False",
        "and",
        "or",
        "axiom",
        "Axiom",
    ];
    let is_stray = |word: &&str| WORDS.contains(word) && !word.bytes().all(|letter| symbols.has(letter));
    text.split_ascii_whitespace().find(is_stray).map_or(Ok(()), |word| {
        let message =
            format!("has the word \"{word}\"; leave it out, or give each of its letters a block if they are symbols");
        Err(Fault::wrong(message).after(usize::MAX))
    })
}

/// What the rest of the request says about a rule.
#[derive(Clone, Copy)]
pub struct Setting<'a> {
    pub next: Next<'a>,
    pub purpose: Purpose,
    /// Whether spaces inside a block mean nothing, as in an L-system.
    pub ignores_spaces: bool,
}

/// What a rule is read for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Purpose {
    Flat,
    Solid,
    /// A word is then an L-system, whatever its blocks hold.
    Curve,
}

/// Which rule is applied to what this one writes.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Next<'a> {
    Itself,
    /// The one with these keys.
    Another(&'a [u8]),
    /// It is the last of a list, so it may write any symbol.
    Nothing,
}

/// The oddest thing among a block's cells. Of two readings of a block, the less odd one is meant.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Oddity {
    None,
    SymbolWithNoBlock,
    /// A bracket or a quote that has no block.
    Punctuation,
}

pub struct BlockReader<'a> {
    pub map: &'a Map<'a>,
    pub setting: Setting<'a>,
    /// The next rule's keys. It also allows all that might do without a block.
    pub symbols: Symbols,
    pub is_json: bool,
}

impl<'a> BlockReader<'a> {
    pub fn new(map: &'a Map<'a>, setting: Setting<'a>) -> Self {
        let symbols = match setting.next {
            Next::Itself => Symbols::new(map.keys.iter().copied()).allowing(constants()),
            Next::Another(keys) => Symbols::new(keys.iter().copied()).allowing(constants()),
            Next::Nothing => {
                let any = (b'!'..=b'~').filter(|&symbol| is_symbol(symbol) && symbol != b';');
                Symbols::new(map.keys.iter().copied()).allowing(any)
            }
        };
        Self { map, setting, symbols, is_json: map.entries.iter().all(|entry| entry.style == Style::Json) }
    }

    pub fn grid_reader(&self) -> Reader<'_> {
        Reader::new(&self.symbols, Role::Block { is_in_json: self.is_json }, self.setting.purpose == Purpose::Solid)
    }

    pub fn blocks(&self, reader: &Reader<'_>) -> Result<Blocks, Fault> {
        self.map.read(|index, entry| {
            let as_typed = self.block(entry, reader);
            let is_clean = |block: &Grid| self.oddity(block) < Oddity::Punctuation;
            if index + 1 < self.map.entries.len() || as_typed.as_ref().map_or_else(Fault::is_ambiguity, is_clean) {
                return as_typed;
            }
            match self.last_block_without_full_stop(reader) {
                Some(Ok(block)) if as_typed.is_err() || is_clean(&block) => Ok(block),
                Some(Err(fault)) if fault.is_ambiguity() => Err(fault),
                _ => as_typed,
            }
        })
    }

    /// Gives `None` unless the rule ends in a `.` that has no block.
    pub fn last_block_without_full_stop(&self, reader: &Reader<'_>) -> Option<Result<Grid, Fault>> {
        let last = self.map.entries.last().filter(|_| !self.symbols.has(b'.'))?;
        let value = last.value.trim_ascii_end().strip_suffix('.')?;
        Some(self.block(&Entry { key: last.key.clone(), value, style: last.style }, reader))
    }

    fn block(&self, entry: &Entry<'_>, reader: &Reader<'_>) -> Result<Grid, Fault> {
        let text = self.text_of(entry);
        if self.is_empty_block(entry, &text)? {
            return Ok(Grid::default());
        }
        self.check_long_names(&text)?;
        // JSON's brackets are never cells.
        if entry.style == Style::Json
            && entry.value.starts_with('[')
            && let Some(literal) = Source::literal(entry.value, true)
        {
            return reader.read_loosely(literal?);
        }
        let block = self.least_odd_reading(&text, reader);
        let block = if block.is_err() && self.setting.ignores_spaces { self.without_spaces(&text) } else { block };
        if self.setting.next != Next::Nothing && !block.as_ref().is_ok_and(|block| self.oddity(block) == Oddity::None) {
            check_stray_words(&text, &self.symbols)?;
        }
        block
    }

    /// Whether an entry erases its symbol. `text` is its value without spaces or quotes.
    fn is_empty_block(&self, entry: &Entry<'_>, text: &str) -> Result<bool, Fault> {
        // The last rule of a list may write any symbol, and so perhaps a space.
        if text.is_empty() && self.setting.next == Next::Nothing && entry.value.contains(' ') {
            let message = "has a block of spaces, which could be empty or cells; write '' for an empty one";
            return Err(Fault::wrong(message));
        }
        let is_empty_list = matches!(text, "[]" | "{}" | "()") && !self.symbols.has(text.as_bytes()[0]);
        let is_bare = self.setting.next != Next::Nothing || entry.style != Style::Plain;
        Ok(matches!(text, "" | "ε" | "ϵ" | "λ") || is_empty_list && is_bare && entry.value.trim_ascii() == text)
    }

    /// An entry's value without the spaces around it and its quotes, unless those are symbols.
    pub fn text_of<'e>(&self, entry: &Entry<'e>) -> Cow<'e, str> {
        // A block that begins on the next line keeps its first row's indent, as the other rows do.
        let trimmed = entry.value.trim_start_matches([' ', '\t']).trim_ascii_end();
        let is_quote_a_cell = entry.style == Style::Plain && self.symbols.has(b'\'');
        let unquoted = unquote(trimmed.trim_ascii_start()).filter(|_| !is_quote_a_cell);
        unquoted.unwrap_or(if self.symbols.has(b' ') { entry.value } else { trimmed }.into())
    }

    /// Reads a block as plain text, as a table and as a literal. A bracket can be a cell too, so several may be valid.
    fn least_odd_reading(&self, text: &str, reader: &Reader<'_>) -> Result<Grid, Fault> {
        let plain = match reader.read(Source::Text(text), Spacing::Exact) {
            Ok(grid) if self.oddity(&grid) == Oddity::None => return Ok(grid),
            plain => plain,
        };
        let padded =
            [Spacing::Trimmed, Spacing::Table].into_iter().map(|spacing| reader.read(Source::Text(text), spacing));
        let literal = Source::literal(text, false).map(|source| reader.read_loosely(source?));
        padded.chain(literal).fold(plain, |best, next| match (best, next) {
            (Ok(best), Ok(next)) => Ok(if self.oddity(&next) < self.oddity(&best) { next } else { best }),
            (Ok(grid), Err(_)) | (Err(_), Ok(grid)) => Ok(grid),
            (Err(best), Err(next)) => Err(best.or_further(next)),
        })
    }

    pub fn without_spaces(&self, text: &str) -> Result<Grid, Fault> {
        let text = text.replace(|next| self.symbols.is_padding(next), "");
        self.grid_reader().read(Source::Text(&text), Spacing::Exact)
    }

    pub fn oddity(&self, block: &Grid) -> Oddity {
        let of_cell = |&cell: &u8| match cell {
            _ if self.symbols.has(cell) => Oddity::None,
            b'[' | b']' | b'{' | b'}' | b'\'' => Oddity::Punctuation,
            _ => Oddity::SymbolWithNoBlock,
        };
        block.cells().iter().map(of_cell).max().unwrap_or(Oddity::None)
    }

    /// Refuses `-1` and `[11]`, which other programs take for the name of one symbol.
    fn check_long_names(&self, text: &str) -> Result<(), Fault> {
        let are_digits = |text: &str| !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit());
        let long_name = |word: &str, as_cells| Err(Fault::new(Cause::LongName { word: word.into(), as_cells }));
        let text = text.trim_ascii();
        let inside = text.strip_prefix('[').and_then(|rest| rest.strip_suffix(']')).filter(|_| !self.symbols.has(b'['));
        if let Some(digits) = inside.filter(|digits| digits.len() > 1 && are_digits(digits)) {
            return long_name(text, digits.into());
        }
        let is_signed = |word: &&str| {
            word.strip_prefix(['-', '+']).is_some_and(are_digits) && !self.symbols.has(word.as_bytes()[0])
        };
        let Some(word) = inside.unwrap_or(text).split_ascii_whitespace().find(is_signed) else { return Ok(()) };
        let cells: String = word.chars().flat_map(|cell| [',', cell]).skip(1).collect();
        long_name(word, format!("[{cells}]"))
    }
}

pub fn is_word(rule: &Blocks) -> bool {
    rule.iter().all(|(_, block)| block.is_row() || block.is_empty())
}

/// Whether a block holds a turn or a branch, which is what marks a word as an L-system.
pub fn has_commands(block: &Grid) -> bool {
    block.cells().iter().any(|cell| matches!(cell, b'+' | b'-' | b'['))
}

pub fn are_equal(rule: &Blocks) -> bool {
    rule.iter().all(|(_, block)| block.shape() == rule[0].1.shape())
}
