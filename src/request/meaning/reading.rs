//! One reading of a grid: a source, and an answer to each question that its spelling leaves open.

use std::cell::Cell;

use super::nested::{Nested, Role};
use super::spacing::{Spacing, draw_text};
use crate::core::Grid;
use crate::request::choose::{Meaning, one_meaning};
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
        Some(item.map(Self::Literal).map_err(ranked_first))
    }

    pub fn sent(self) -> &'a str {
        match self {
            Self::Text(text) => text,
            Self::Literal(item) => item.source(),
        }
    }
}

/// Makes a literal's fault the one to report. Otherwise `[1,0;1]` would be told that `[` is no symbol.
fn ranked_first(fault: Fault) -> Fault {
    fault.after(usize::MAX)
}

/// Makes readings of grids that have the same symbols and the same role.
pub struct Reader<'a> {
    symbols: &'a Symbols,
    pub role: Role,
    pub is_solid: bool,
    /// Whether a flat list that could be a row or a column is read as the less usual of the two.
    pub turns_lists: bool,
    /// Whether its readings of literals have met such a list, and whether they have met rows in quotes.
    pub met_open_list: Cell<bool>,
    pub met_text: Cell<bool>,
}

impl<'a> Reader<'a> {
    pub fn new(symbols: &'a Symbols, role: Role, is_solid: bool) -> Self {
        Self { symbols, role, is_solid, turns_lists: false, met_open_list: false.into(), met_text: false.into() }
    }

    pub fn with_symbols<'b>(&self, symbols: &'b Symbols) -> Reader<'b> {
        Reader::new(symbols, self.role, self.is_solid)
    }

    /// A reader with `turns_lists` set, if this one has met a flat list that could be a row or a column.
    pub fn turned(&self) -> Option<Self> {
        self.met_open_list
            .get()
            .then(|| Self { turns_lists: true, ..Self::new(self.symbols, self.role, self.is_solid) })
    }

    /// Whether [`Spacing`] can make a difference to a source that this has read.
    pub fn has_text(&self, source: Source<'_>) -> bool {
        matches!(source, Source::Text(_)) || self.met_text.get()
    }

    /// Reads a source in which a space is a cell only if it is a symbol.
    pub fn read_unpadded(&self, source: Source<'_>) -> Result<Grid, Fault> {
        let exact = self.read(source, Spacing::Exact);
        // Rows that hold only symbols have no padding or separators to remove.
        if exact.is_ok() || !self.has_text(source) {
            return exact;
        }
        let unpadded = [Spacing::Trimmed, Spacing::Table].into_iter().map(|spacing| self.read(source, spacing));
        one_meaning(source.sent(), std::iter::once(exact).chain(unpadded))
    }

    pub fn read(&self, source: Source<'_>, spacing: Spacing) -> Result<Grid, Fault> {
        let mut sketch = Sketch::new(self.symbols, !self.is_solid);
        match source {
            Source::Text(text) => draw_text(text, spacing, &mut sketch).and_then(|()| sketch.finish()),
            Source::Literal(item) => {
                let drawn = Nested { reader: self, spacing }.draw(item, &mut sketch);
                drawn.and_then(|()| sketch.finish()).map_err(ranked_first)
            }
        }
    }
}

impl Meaning for Grid {
    fn spelling(&self) -> String {
        self.spelt(char::from)
    }
}
