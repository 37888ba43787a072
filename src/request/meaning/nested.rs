//! Reads a literal's nested lists as layers, rows and cells.

use std::borrow::Cow;

use super::reading::Reader;
use super::spacing::{Spacing, draw_text};
use crate::request::fault::Fault;
use crate::request::notation::cell::{cell, only_char};
use crate::request::notation::literal::{self, Gap, Item, List, unquote};
use crate::request::notation::sketch::{Sketch, too_many_layers};
use crate::request::quote::quote;

/// What a grid is for. That decides whether a flat list of cells is a row or a column.
#[derive(Clone, Copy)]
pub enum Role {
    /// A mask, a start or a pattern.
    Field {
        is_in_word: bool,
    },
    Block {
        is_in_json: bool,
    },
}

/// One pass over a literal. A flat list of cells is *open* if it may be either a row or a column.
pub struct Nested<'a> {
    pub reader: &'a Reader<'a>,
    /// How rows in quotes are read.
    pub spacing: Spacing,
}

impl Nested<'_> {
    pub fn draw(&self, item: Item<'_>, sketch: &mut Sketch<'_>) -> Result<(), Fault> {
        match item {
            Item::List(list) if self.reader.is_solid && has_layers_without_brackets(list) => Err(Fault::wrong(
                "has lines of cells in one pair of brackets; put each layer in brackets of its own, or use none",
            )),
            Item::List(layers) if self.reader.is_solid && !is_matrix(layers) => {
                check_gaps(layers)?;
                sketch.is_flat = true;
                layers.items().try_for_each(|(layer, _)| {
                    self.draw_layer(layer, sketch)?;
                    sketch.end_layer()
                })
            }
            _ => self.draw_layer(item, sketch),
        }
    }

    fn draw_layer(&self, item: Item<'_>, sketch: &mut Sketch<'_>) -> Result<(), Fault> {
        match item {
            Item::List(list) => self.draw_list(list, sketch),
            Item::Word(word) => match cell(word) {
                Some(cell) => sketch.row(cell.encode_utf8(&mut [0; 4])),
                None => sketch.row(word),
            },
            Item::Quoted(source) => {
                let text = text_of(source)?;
                self.reader.met_text.set(true);
                match literal::parse(&text).filter(|_| !sketch.symbols.has(b'[') && text.starts_with('[')) {
                    Some(Ok(Item::List(list))) => self.draw_list(list, sketch),
                    _ => draw_text(&text, self.spacing, sketch),
                }
            }
        }
    }

    /// One layer: a matrix, a flat list of cells, or a list of rows.
    fn draw_list(&self, list: List<'_>, sketch: &mut Sketch<'_>) -> Result<(), Fault> {
        check_gaps(list)?;
        if is_matrix(list) {
            return draw_cells(list, |gap| matches!(gap, Gap::Semicolon | Gap::LineEnd), sketch);
        }
        if list.items().all(|(item, _)| cell_of(item).is_some()) {
            // Line ends mean nothing in JSON, and a word has no rows.
            let may_have_rows =
                matches!(self.reader.role, Role::Field { is_in_word: false } | Role::Block { is_in_json: false });
            if may_have_rows && is_laid_out_in_rows(list) {
                self.reader.met_open_list.set(true);
                return draw_cells(list, |gap| gap == Gap::CommaAndLineEnd && !self.reader.turns_lists, sketch);
            }
            let is_column = self.is_column(list);
            return draw_cells(list, |_| is_column, sketch);
        }
        self.reader.met_text.update(|met| met || list.are_strings);
        draw_rows(list, self.spacing, sketch)
    }

    /// Whether a flat list of cells is a column, and not a row.
    fn is_column(&self, list: List<'_>) -> bool {
        let are_strings = list.are_strings;
        let is_stacked = list.has(Gap::Semicolon) || list.has(Gap::LineEnd);
        let (is_usually_column, is_open) = match self.reader.role {
            _ if !list.has_several_items() => (false, false),
            // `[1;0]` is a column in MATLAB, and a row in OCaml.
            _ if is_stacked => (true, true),
            // A list of strings is a list of rows, but a program may have meant a word's letters.
            Role::Field { is_in_word } if are_strings => (true, is_in_word),
            Role::Block { is_in_json: true } if are_strings => (true, true),
            Role::Block { .. } => (false, are_strings && !self.reader.is_solid),
            // In JSON a number can be a row too, and a solid's flat list may be meant as a row of one layer.
            Role::Field { is_in_word } => {
                let may_be_json = list.source.starts_with('[') && list.has_commas();
                (false, !is_in_word && (may_be_json || self.reader.is_solid))
            }
        };
        self.reader.met_open_list.update(|met| met || is_open);
        is_usually_column != (is_open && self.reader.turns_lists)
    }
}

/// Whether a list is of cells, and `;` or line ends stand among other separators, as in `[1,0;1,1]`.
fn is_matrix(list: List<'_>) -> bool {
    let has_rows = list.has(Gap::Semicolon) || list.has(Gap::LineEnd);
    let has_columns = list.has_commas() || list.has(Gap::Space);
    has_rows && has_columns && list.items().next().is_some_and(|(first, _)| cell_of(first).is_some())
}

/// Whether a flat list fills lines of equal length. That is how C holds a grid, and how a long row may be wrapped.
fn is_laid_out_in_rows(list: List<'_>) -> bool {
    if list.are_strings || !list.has(Gap::Comma) || !list.has(Gap::CommaAndLineEnd) {
        return false;
    }
    let ends_line = list.items().map(|(_, gap)| gap == Gap::CommaAndLineEnd);
    let cells = ends_line.clone().count();
    let width = 1 + ends_line.clone().take_while(|ends| !ends).count();
    cells.is_multiple_of(width) && (1..cells).zip(ends_line).all(|(count, ends)| ends == count.is_multiple_of(width))
}

/// Whether a solid's cells stand bare in its outer list, with only the lines to show its rows or layers.
fn has_layers_without_brackets(list: List<'_>) -> bool {
    let has_empty_line = || list.source.lines().any(|line| line.trim_ascii().is_empty());
    matches!(list.items().next(), Some((Item::Word(_), _))) && (has_empty_line() || is_laid_out_in_rows(list))
}

/// Refuses a list in which two items touch, as they do in a map or in an L-system's branch.
pub fn check_gaps(list: List<'_>) -> Result<(), Fault> {
    if !list.has(Gap::Nothing) {
        return Ok(());
    }
    let touching = list.items().zip(list.items().skip(1)).find(|((_, gap), _)| *gap == Gap::Nothing);
    let [one, two] = touching.map_or([""; 2], |((one, _), (two, _))| [one.source(), two.source()]).map(quote);
    Err(Fault::wrong(format!("has {one} and {two} with no comma between, but must be a list of items")))
}

/// A list of cells. `ends_row` says which gaps between them end a row.
fn draw_cells(list: List<'_>, ends_row: impl Fn(Gap) -> bool, sketch: &mut Sketch<'_>) -> Result<(), Fault> {
    let mut row = String::new();
    let mut is_row_whole = false;
    for (item, gap) in list.items() {
        if is_row_whole {
            sketch.row(&row)?;
            row.clear();
        }
        row.push(match item {
            Item::List(_) if !row.is_empty() => {
                let fault =
                    Fault::wrong("has a list among its cells; if the numbers before it are sizes, leave them out");
                return Err(sketch.fault(row.len(), fault));
            }
            Item::List(_) => return Err(sketch.fault(row.len(), too_many_layers())),
            _ => cell_of(item).ok_or_else(|| sketch.not_a_cell(item.source().trim_matches('"'), row.len()))?,
        });
        is_row_whole = ends_row(gap);
    }
    sketch.row(&row)
}

/// A list of rows, each a list of cells, a string or a bare word.
fn draw_rows(list: List<'_>, spacing: Spacing, sketch: &mut Sketch<'_>) -> Result<(), Fault> {
    // Strings may share an indent or a separator, so they are read together as one text.
    if list.are_strings && spacing != Spacing::Exact {
        let mut text = String::with_capacity(list.source.len());
        for (item, _) in list.items() {
            let row = text_of(item.source())?;
            if row.is_empty() || row.contains(['/', '\n']) {
                return Err(Fault::wrong("has a string that is not one row"));
            }
            text.extend([&row, "\n"]);
        }
        return draw_text(&text, spacing, sketch);
    }
    // A list that begins with a cell was meant to hold only cells.
    if let Some((Item::Word(first), _)) = list.items().next()
        && only_char(first).is_some()
    {
        return draw_cells(list, |_| false, sketch);
    }
    list.items().try_for_each(|(item, _)| match item {
        Item::List(cells) if is_matrix(cells) => Err(sketch.fault(0, too_many_layers())),
        Item::List(cells) if cells.has(Gap::Semicolon) && (list.has(Gap::Space) || list.has(Gap::Comma)) => {
            Err(Fault::wrong(format!("has {}, which MATLAB takes for a column; list the rows", quote(cells.source))))
        }
        Item::List(cells) => check_gaps(cells).and_then(|()| draw_cells(cells, |_| false, sketch)),
        Item::Quoted(source) => sketch.row(&text_of(source)?),
        // With no comma in sight, `[FX]` is an L-system's branch.
        Item::Word(word) if is_bare_row(word, list.has_commas()) => sketch.row(word),
        Item::Word(word) => Err(sketch.not_a_cell(word, 0)),
    })
}

/// Whether a word with no quotes can be a row. A signed number is one cell with a long name.
fn is_bare_row(word: &str, has_commas: bool) -> bool {
    let are_digits = |text: &str| text.bytes().all(|byte| byte.is_ascii_digit());
    are_digits(word) || has_commas && !word.strip_prefix(['-', '+']).is_some_and(are_digits)
}

fn cell_of(item: Item<'_>) -> Option<char> {
    match item {
        Item::List(_) => None,
        Item::Quoted(source) => only_char(&unquote(source)?),
        Item::Word(word) => cell(word),
    }
}

pub fn text_of(quoted: &str) -> Result<Cow<'_, str>, Fault> {
    unquote(quoted)
        .ok_or_else(|| Fault::wrong(format!("has the string {}, whose escapes cannot be read", quote(quoted))))
}
