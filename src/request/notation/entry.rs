//! What the notations of a map have in common.

use std::borrow::Cow;

use crate::request::quote::quote;

/// What may stand between a key and its value. An arrow is listed before any that is a prefix of it, as `=>` is before
/// `=`.
pub const ARROWS: [&str; 8] = [":", "->", "-->", "=>", "=", "→", "⟶", "↦"];

/// A parser stops at this many entries, which is one more than any map may have.
pub const MOST_ENTRIES: usize = 257;

/// What a message says that an entry looks like.
pub const AN_ENTRY: &str = "an entry such as key:value or key -> value";

pub struct Entry<'a> {
    pub key: Cow<'a, str>,
    /// As it was typed, with any quotes or brackets. In a plain map it also keeps the spaces around it.
    pub value: &'a str,
    pub style: Style,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Style {
    /// Its key is bare, so its quotes and brackets may be symbols.
    Bare,
    /// Its key is in quotes, as in a program.
    Quoted,
    /// It is written as a member of a JSON object.
    Json,
    /// It is a production on this line of an L-system.
    Line(usize),
}

impl Entry<'_> {
    /// Where it is, for a message.
    pub fn place(&self) -> String {
        match self.style {
            Style::Line(line) => format!("in line {line}"),
            _ => format!("at the key {}", quote(&self.key)),
        }
    }
}

/// The arrow that `text` begins with, after any spaces, and what follows it.
pub fn split_arrow(text: &str) -> Option<(&'static str, &str)> {
    let text = text.trim_start_matches([' ', '\t']);
    // Nearly every text is ruled out by its first character, which is quicker to see.
    if !text.starts_with([':', '-', '=', '→', '⟶', '↦']) {
        return None;
    }
    ARROWS.into_iter().find_map(|arrow| Some((arrow, text.strip_prefix(arrow)?)))
}
