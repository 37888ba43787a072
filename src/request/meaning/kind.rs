//! Decides from their text whether some rules are an L-system, before any block is read.

use super::map::Map;
use crate::request::notation::cell::cell;
use crate::request::notation::entry::{Entry, Style};
use crate::request::notation::literal::{self, Gap, Item, unquote};
use crate::request::notation::sketch::Symbols;

/// How the blocks of some rules, and their start, are read.
#[derive(Clone, Copy)]
pub struct Kind {
    /// Whether they are a word that holds a turn or a branch.
    pub is_l_system: bool,
    /// Whether some block is plainly a list. Then `[F]` is a list too, and not a branch.
    pub has_lists: bool,
}

impl Kind {
    /// `has_commands` says whether some other part of the system, such as its start, holds a turn or a branch.
    pub fn of<'a>(maps: impl Iterator<Item = &'a Map<'a>>, mut has_commands: bool) -> Self {
        let mut has_rows = false;
        let mut has_lists = false;
        for entry in maps.flat_map(|map| &map.entries) {
            if matches!(entry.style, Style::Line(_)) {
                return Self { is_l_system: true, has_lists: false };
            }
            let text = unquote(entry.value.trim_ascii()).unwrap_or(entry.value.into());
            // A full stop may follow the last block.
            let text = text.trim_ascii().trim_end_matches('.');
            let is_list = may_be_list(text);
            has_commands |= holds_command(text);
            has_rows |= !is_list && text.contains(['/', '\n']);
            has_lists |= is_list && is_plainly_list(entry, text);
        }
        Self { is_l_system: has_commands && !has_rows, has_lists }
    }

    /// Whether each character of a block or a start is read as one cell. That holds in an L-system, unless the text has
    /// separators or looks like a list.
    pub fn takes_characters(self, text: &str, symbols: &Symbols) -> bool {
        let separates =
            |byte| matches!(byte, b',' | b'"' | b'/' | b'\n') || b";'".contains(&byte) && !symbols.has(byte);
        // Where `+` and `-` are symbols, `[+ -]` is a list of them.
        let is_of_signs = (symbols.has(b'+') || symbols.has(b'-')) && !text.contains(char::is_alphanumeric);
        let may_be_branch = text.starts_with('[') && !self.has_lists && !is_of_signs;
        self.is_l_system && !text.bytes().any(separates) && (may_be_branch || !may_be_list(text))
    }
}

/// Whether a text holds a `+` or `-` that is not in a number such as `1.0e+00`, or a `[` that begins no list.
pub fn holds_command(text: &str) -> bool {
    let is_number = |word: &str| word.len() > 1 && cell(word).is_some();
    let mut words = text.split([' ', '\t', '\n', ',', ';', '"', '[', ']']);
    let has_turn = text.contains(['+', '-']) && words.any(|word| word.contains(['+', '-']) && !is_number(word));
    has_turn || text.contains('[') && (!may_be_list(text) || text.contains("\"[\"") || text.contains("'['"))
}

/// Whether a text that may be a list cannot be meant as a branch.
fn is_plainly_list(entry: &Entry<'_>, text: &str) -> bool {
    let is_in_program = entry.style != Style::Bare && entry.value.trim_ascii_start().starts_with('[');
    // No L-system turns `+` or `-` into a branch, so `+ -> [+ -]` is from a rule of signs.
    let is_of_sign = matches!(&*entry.key, "+" | "-");
    is_in_program || is_of_sign || !text.starts_with('[') || text.contains([',', '"'])
}

/// Whether a text is brackets around separate cells, rows or lists. `[F]` and `[0 1]` are, but `[+F]` is not.
pub fn may_be_list(text: &str) -> bool {
    matches!(literal::parse(text), Some(Ok(list @ Item::List(_))) if has_separate_items(list, 3))
}

/// `levels` is how many more levels of brackets a grid can have.
fn has_separate_items(item: Item<'_>, levels: usize) -> bool {
    let Item::List(list) = item else { return false };
    let is_cells = |(item, _)| match item {
        Item::List(_) => false,
        Item::Quoted(_) => true,
        Item::Word(word) => cell(word).is_some() || word.bytes().all(|byte| byte.is_ascii_digit()),
    };
    let is_list = |(item, _)| levels > 0 && has_separate_items(item, levels - 1);
    list.has_commas() || !list.has(Gap::Nothing) && (list.items().all(is_cells) || list.items().all(is_list))
}
