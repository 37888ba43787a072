//! One reading of a grid: a source, and an answer to each question that its spelling leaves open.

use std::cell::Cell;

use super::nested::{Met, Nested, Role};
use super::spacing::{Spacing, draw_text};
use crate::core::Grid;
use crate::request::choose::{Meaning, or_else};
use crate::request::fault::Fault;
use crate::request::notation::literal::{self, Item};
use crate::request::notation::sketch::{Sketch, Symbols};

#[derive(Clone, Copy)]
pub enum Source<'a> {
    /// Plain text or a table.
    Text(&'a str),
    Literal(Item<'a>),
}

impl<'a> Source<'a> {
    /// A field's value as text, unless it is a JSON list or object.
    pub fn text(text: &'a str, is_json: bool) -> Option<Self> {
        (!is_json || !text.starts_with(['[', '{', '"'])).then_some(Self::Text(text))
    }

    /// A field's value as a literal, if it begins as one or is JSON.
    pub fn literal(text: &'a str, is_json: bool) -> Option<Result<Self, Fault>> {
        let item = literal::parse(text).or_else(|| is_json.then_some(Ok(Item::Word(text))))?;
        Some(item.map(Self::Literal).map_err(outranking))
    }
}

/// Whoever begins with a bracket should hear about brackets, and not that one is no symbol.
fn outranking(fault: Fault) -> Fault {
    fault.after(usize::MAX)
}

/// Makes readings of grids that have the same symbols and the same role.
pub struct Reader<'a> {
    symbols: &'a Symbols,
    role: Role,
    is_solid: bool,
    /// Whether a flat list that may lie either way is taken to lie the less usual one.
    turns_lists: bool,
    /// What its readings of literals have met so far.
    met: Cell<Met>,
}

impl<'a> Reader<'a> {
    pub fn new(symbols: &'a Symbols, role: Role, is_solid: bool) -> Self {
        Self { symbols, role, is_solid, turns_lists: false, met: Cell::default() }
    }

    pub fn with_symbols<'b>(&self, symbols: &'b Symbols) -> Reader<'b> {
        Reader::new(symbols, self.role, self.is_solid)
    }

    /// The reader that turns each flat list that may lie either way, if this one has met any.
    pub fn turned(&self) -> Option<Self> {
        self.met
            .get()
            .open_list
            .then(|| Self { turns_lists: true, ..Self::new(self.symbols, self.role, self.is_solid) })
    }

    /// Whether [`Spacing`] can make a difference to a source that this has read.
    pub fn has_text(&self, source: Source<'_>) -> bool {
        matches!(source, Source::Text(_)) || self.met.get().text
    }

    /// Reads a source in which no space is a cell unless it is a symbol.
    pub fn read_loosely(&self, source: Source<'_>) -> Result<Grid, Fault> {
        or_else(self.read(source, Spacing::Exact), || self.read_padded(source))
    }

    /// The same, for a source that has failed to be read as it stands.
    pub fn read_padded(&self, source: Source<'_>) -> Result<Grid, Fault> {
        if !self.has_text(source) {
            return Err(Fault::wrong("has no rows of text"));
        }
        or_else(self.read(source, Spacing::Trimmed), || self.read(source, Spacing::Table))
    }

    pub fn read(&self, source: Source<'_>, spacing: Spacing) -> Result<Grid, Fault> {
        let mut sketch = Sketch::new(self.symbols, !self.is_solid);
        match source {
            Source::Text(text) => draw_text(text, spacing, &mut sketch).and_then(|()| sketch.finish()),
            Source::Literal(item) => {
                let Self { role, is_solid, turns_lists, .. } = *self;
                let mut nested = Nested { role, is_solid, spacing, turns_lists, met: self.met.get() };
                let drawn = nested.draw(item, &mut sketch);
                self.met.set(nested.met);
                drawn.and_then(|()| sketch.finish()).map_err(outranking)
            }
        }
    }
}

impl Meaning for Grid {
    fn spelling(&self) -> String {
        self.spelt(char::from)
    }
}
