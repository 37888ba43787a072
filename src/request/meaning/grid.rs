//! Reads a pattern or a start, whose symbols are known.

use super::nested::Role;
use super::reading::{Reader, Source};
use super::spacing::Spacing;
use crate::core::{Flaw, Grid, Pattern};
use crate::request::choose::{Meaning, one_meaning};
use crate::request::fault::Fault;
use crate::request::given::Given;
use crate::request::notation::lines::rows;
use crate::request::notation::sketch::Symbols;
use crate::request::quote::offer;
use crate::request::refusal::Refusal;

/// What the fractal says about a grid that is to be read.
#[derive(Clone, Copy)]
pub struct Expected<'a> {
    pub symbols: &'a [u8],
    pub is_solid: bool,
    /// Whether the fractal is one row.
    pub is_word: bool,
}

impl Given<'_> {
    pub fn grid(&self, expected: Expected<'_>) -> Result<Grid, Refusal> {
        let grid = expected.read(self.text(), self.value.is_json, &Symbols::of_field(expected.symbols));
        grid.map_err(|fault| self.blame(&expected.explain(fault)))
    }
}

impl Expected<'_> {
    pub(super) fn reader(self, symbols: &Symbols) -> Reader<'_> {
        Reader::new(symbols, Role::Field { is_in_word: self.is_word }, self.is_solid)
    }

    /// Reads a text that is a part of a field.
    pub(super) fn read_text(self, text: &str) -> Result<Grid, Fault> {
        self.read(text, false, &Symbols::of_field(self.symbols)).map_err(|fault| self.explain(fault))
    }

    pub(super) fn read(self, text: &str, is_json: bool, symbols: &Symbols) -> Result<Grid, Fault> {
        let reader = self.reader(symbols);
        let mut readings = Vec::new();
        if let Some(source) = Source::text(text, is_json) {
            // Text that holds only symbols is plain, and has no other reading.
            if let Ok(grid) = reader.read(source, Spacing::Exact) {
                return Ok(grid);
            }
            readings.extend(self.with_blanks(source, reader.read_unpadded(source), symbols));
        }
        match Source::literal(text, is_json) {
            Some(Ok(source)) => {
                match reader.read(source, Spacing::Exact) {
                    Err(_) if reader.has_text(source) => {
                        readings.extend(self.with_blanks(source, reader.read_unpadded(source), symbols));
                    }
                    exact => readings.push(exact),
                }
                readings.extend(reader.turned().map(|turned| turned.read(source, Spacing::Exact)));
            }
            Some(Err(fault)) => readings.push(Err(fault)),
            None => {}
        }
        one_meaning(text, readings)
    }

    /// Returns `padded`, the reading that ignores spaces and empty cells, and then those that take them for the blank.
    ///
    /// A space is not a symbol here, so the later readings can make the text ambiguous, but are never accepted alone.
    fn with_blanks(
        self,
        source: Source<'_>,
        padded: Result<Grid, Fault>,
        symbols: &Symbols,
    ) -> Vec<Result<Grid, Fault>> {
        let Some(blank) = symbols.blank() else { return vec![padded] };
        // Whoever writes the blank once does not also draw it as a space.
        let is_drawing = |grid: &Grid| grid.cells().contains(&b' ') && !grid.cells().contains(&blank);
        if padded.as_ref().is_ok_and(|grid| grid.cells().contains(&blank) || is_surely_a_table(source, grid)) {
            return vec![padded];
        }
        let with_space = symbols.allowing(*b" ");
        let reader = self.reader(&with_space);
        let mut drawings = [Spacing::Refilled, Spacing::Spaced, Spacing::SparseTable]
            .into_iter()
            .filter_map(|spacing| reader.read(source, spacing).ok().filter(is_drawing))
            .map(|grid| grid.replacing(b' ', blank));
        match padded {
            Ok(grid) => std::iter::once(grid).chain(drawings).map(Ok).collect(),
            Err(fault) => vec![Err(drawings.next().map_or(fault, |drawing| {
                let advice = format!("write each blank as {}, as in {}", char::from(blank), offer(&drawing.spelling()));
                Fault::wrong(format!("has spaces or empty cells, which are no symbols here; {advice}"))
                    .after(usize::MAX)
                    .after(usize::MAX)
            }))],
        }
    }

    pub(super) fn explain(self, fault: Fault) -> Fault {
        fault.explain_cell(|cell, [layer, row, column]| {
            let layer = self.is_solid.then_some(layer);
            let flaw = Flaw::ForeignCell { cell, layer, row, column, allowed: self.symbols.to_vec() };
            let advice = if cell == b',' { "; put / or line ends between rows" } else { "" };
            format!("{flaw}{advice}")
        })
    }
}

/// Whether the spaces between cells cannot be blanks, because they line up as only a table's do.
///
/// Digits are a table if the spaces line up in all rows, or if the digits are not all equal. Other cells need at least
/// two rows that line up, with single spaces.
fn is_surely_a_table(source: Source<'_>, grid: &Grid) -> bool {
    let Source::Text(text) = source else { return false };
    let mut rows = rows(text).map(str::trim_ascii_end);
    let Some(first) = rows.next().filter(|first| first.trim_ascii().contains(' ')) else { return false };
    let is_space = |byte| byte == b' ';
    let are_aligned = rows.all(|row| row.bytes().map(is_space).eq(first.bytes().map(is_space)));
    let fixed = grid.cells().iter().filter(|&&cell| cell != Pattern::WILDCARD);
    if fixed.clone().all(u8::is_ascii_digit) {
        are_aligned || fixed.clone().min() != fixed.max()
    } else {
        are_aligned && !grid.is_row() && !first.trim_ascii().contains("  ")
    }
}
