//! Reads one block of a rule.

use std::borrow::Cow;

use super::kind::{Kind, may_be_list};
use super::reading::{Reader, Source};
use super::spacing::Spacing;
use crate::core::Grid;
use crate::request::choose::one_meaning;
use crate::request::fault::Fault;
use crate::request::notation::cell::cell;
use crate::request::notation::entry::{Entry, Style};
use crate::request::notation::lines::rows;
use crate::request::notation::literal::unquote;
use crate::request::notation::sketch::Symbols;
use crate::request::quote::{offer, quote};

/// What the rest of the request says about a rule's blocks.
pub struct Setting {
    pub kind: Kind,
    /// What a block may hold: the keys of the next rule as symbols, and any characters that need no block as allowed.
    pub symbols: Symbols,
    /// Whether no rule comes next, so that this one may write any symbol.
    pub is_last: bool,
    pub is_solid: bool,
}

impl Setting {
    pub fn block(&self, entry: &Entry<'_>, reader: &Reader<'_>) -> Result<Grid, Fault> {
        let text = &*self.text_of(entry);
        let is_json_list = entry.style == Style::Json && entry.value.starts_with('[');
        if text.is_empty() && self.is_last && !self.kind.is_l_system && entry.value.contains(' ') {
            return Err(Fault::wrong(
                "has a block of spaces, which could be empty or cells; write '' for an empty one",
            ));
        }
        if matches!(text, "" | "ε" | "ϵ" | "λ") || is_json_list && text == "[]" {
            return Ok(Grid::default());
        }
        let is_production = matches!(entry.style, Style::Line(_));
        if is_production || !is_json_list && self.kind.takes_characters(text, &self.symbols) {
            return reader.read(Source::Text(text), Spacing::Unspaced);
        }
        if is_json_list || self.is_list(entry, text) {
            return match Source::literal(text, true) {
                Some(source) if text.len() > 2 => reader.read_unpadded(source?),
                _ => Ok(Grid::default()),
            };
        }
        // The last rule may write any letters, but a row such as `TRUE` or `1.0e+00` is still one cell of a table.
        let is_symbol = |cell: char| u8::try_from(cell).is_ok_and(|cell| self.symbols.has(cell));
        let is_one_cell = |row: &str| row.len() > 3 && !row.chars().all(is_symbol) && cell(row).is_some_and(is_symbol);
        if self.is_last && rows(text).any(is_one_cell) {
            return reader.read(Source::Text(text), Spacing::Table);
        }
        // Text that holds only symbols is plain, and has no other reading.
        if let Ok(grid) = reader.read(Source::Text(text), Spacing::Exact) {
            return Ok(grid);
        }
        // A bracket that is a symbol, and stands alone, is the first cell of a table.
        let is_table = text.starts_with(is_symbol) && text[1..].starts_with([' ', '\t']);
        let sources = std::iter::once(Ok(Source::Text(text))).chain(Source::literal(text, false).filter(|_| !is_table));
        one_meaning(text, sources.map(|source| reader.read_unpadded(source?)))
    }

    /// Whether a block's brackets are those of a list, and not cells.
    fn is_list(&self, entry: &Entry<'_>, text: &str) -> bool {
        // The last rule may write brackets as new symbols, as in `a:[],b:(x)`.
        let may_be_new_symbols = match *text.as_bytes() {
            [_, _] => self.is_last && entry.style == Style::Bare || entry.value.trim_ascii() != text,
            [b'(', only, b')'] => self.is_last && !self.symbols.has(only),
            _ => false,
        };
        let has_quotes = text.contains('\'') && !self.symbols.has(b'\'');
        (has_quotes || !self.symbols.has(text.as_bytes()[0])) && !may_be_new_symbols && may_be_list(text)
    }

    /// An entry's value without the spaces around it and its quotes, unless those are symbols.
    pub fn text_of<'e>(&self, entry: &Entry<'e>) -> Cow<'e, str> {
        // A block that begins on the next line keeps its first row's indent, as the other rows do.
        let trimmed = entry.value.trim_start_matches([' ', '\t']).trim_ascii_end();
        let is_quote_a_cell = entry.style == Style::Bare && self.symbols.has(b'\'');
        let unquoted = unquote(trimmed.trim_ascii_start()).filter(|_| !is_quote_a_cell);
        unquoted.unwrap_or(if self.symbols.has(b' ') { entry.value } else { trimmed }.into())
    }

    /// Refuses `-1` and `[11]`, which other programs take for the name of one symbol.
    pub fn check_long_names(&self, entry: &Entry<'_>) -> Result<(), Fault> {
        let are_digits = |text: &str| !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit());
        let text = self.text_of(entry);
        let text = text.trim_ascii();
        let inside = text.strip_prefix('[').and_then(|rest| rest.strip_suffix(']')).filter(|_| !self.symbols.has(b'['));
        let is_signed = |word: &&str| {
            word.strip_prefix(['-', '+']).is_some_and(are_digits) && !self.symbols.has(word.as_bytes()[0])
        };
        let (name, cells) = match (inside, inside.unwrap_or(text).split_ascii_whitespace().find(is_signed)) {
            _ if matches!(entry.style, Style::Line(_)) => return Ok(()),
            (Some(digits), _) if digits.len() > 1 && are_digits(digits) => (text, digits.into()),
            (_, Some(word)) => {
                (word, format!("[{}]", word.chars().flat_map(|cell| [',', cell]).skip(1).collect::<String>()))
            }
            _ => return Ok(()),
        };
        Err(Fault::wrong(format!(
            "has {}, which could mean the cells {} or one symbol with a long name; a symbol is one character, so give \
             that one a character of its own",
            quote(name),
            offer(&cells)
        )))
    }
}
