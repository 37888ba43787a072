//! What the two notations of a map have in common.

use std::borrow::Cow;

/// What may stand between a key and its value. A longer one comes before its own beginning.
pub const ARROWS: [&str; 6] = [":", "->", "=>", "=", "→", "↦"];

/// A parser stops at this many entries, which is one more than any map may have.
pub const MOST_ENTRIES: usize = 257;

/// What a message says that an entry looks like.
pub const AN_ENTRY: &str = "an entry such as key:value or key -> value";

pub struct Entry<'a> {
    pub key: Cow<'a, str>,
    /// As it was typed, with any quotes or brackets.
    pub value: &'a str,
    pub style: Style,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Style {
    /// From a plain map. The value keeps the spaces around it, and its quotes and brackets may be symbols.
    Plain,
    Literal,
    /// From a literal map, and written as a member of a JSON object.
    Json,
}

/// The arrow that `text` begins with, after any spaces, and what follows it.
pub fn split_arrow(text: &str) -> Option<(&'static str, &str)> {
    let text = text.trim_start_matches([' ', '\t']);
    // Nearly every text is ruled out by its first character, which is quicker to see.
    if !text.starts_with([':', '-', '=', '→', '↦']) {
        return None;
    }
    ARROWS.into_iter().find_map(|arrow| Some((arrow, text.strip_prefix(arrow)?)))
}
