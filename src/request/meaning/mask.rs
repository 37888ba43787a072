//! Reads masks, whose own characters say what their two symbols are.
//!
//! A space may be a mask's blank, so here it has more readings than anywhere else.

use super::list;
use super::nested::Role;
use super::reading::{Reader, Source};
use super::spacing::Spacing;
use crate::core::{Flaw, Grid, is_symbol};
use crate::request::choose::{Meaning, one_meaning};
use crate::request::fault::Fault;
use crate::request::given::{Given, Value};
use crate::request::notation::sketch::Symbols;
use crate::request::quote::offer;
use crate::request::refusal::Refusal;

const BLANKS: [u8; 3] = *b".0 ";

/// Grids in which every cell that is not `blank` stands for `filled`.
#[derive(PartialEq)]
pub struct Masks {
    pub grids: Vec<Grid>,
    pub blank: u8,
    pub filled: u8,
}

impl Given<'_> {
    pub fn mask(&self, is_solid: bool) -> Result<Masks, Refusal> {
        read(&self.value, is_solid, true).map_err(|fault| self.blame_mask(fault))
    }

    /// A list of masks, which share their two symbols.
    pub fn masks(&self, is_solid: bool) -> Result<Masks, Refusal> {
        let masks = list::items(self.text()).and_then(|items| {
            let is_alone = items.len() == 1;
            join(list::each(items, |_, item| read(&item, is_solid, is_alone))?)
        });
        masks.map_err(|fault| self.blame_mask(fault))
    }

    fn blame_mask(&self, fault: Fault) -> Refusal {
        let has_minus_one = self.text().contains("-1");
        self.blame(&if has_minus_one { fault.noting("a mask has no -1; write a rule of + and -") } else { fault })
    }
}

/// Reads one mask. If it `is_alone`, it must have two cells or more, or else nothing would grow.
fn read(&Value { ref text, is_json, .. }: &Value<'_>, is_solid: bool, is_alone: bool) -> Result<Masks, Fault> {
    let reader = Reader::new(&Symbols::OF_MASK, Role::Field { is_in_word: false }, is_solid);
    let read = |reader: &Reader<'_>, source, spacing| match reader.read(source, spacing)? {
        grid if is_alone && grid.cells().len() == 1 => Err(Fault::from(Flaw::MaskOfOneCell).after(text.len())),
        grid => inked(grid),
    };
    let has_no_space = |mask: &Masks| !mask.grids[0].cells().contains(&b' ');
    let with_other_spacings = |source, exact| {
        if !reader.has_text(source) {
            return exact;
        }
        let spacings = [Spacing::Trimmed, Spacing::Table, Spacing::Cropped, Spacing::Spaced];
        let others = spacings.into_iter().map(|spacing| read(&reader, source, spacing));
        // Between commas or tabs, a space may be a cell.
        let with_space = Symbols::of_mask_with_space();
        let spaces_as_cells =
            text.contains(' ').then(|| read(&reader.with_symbols(&with_space), source, Spacing::Table));
        match one_meaning(text, std::iter::once(exact).chain(others).chain(spaces_as_cells)) {
            Err(fault) if !fault.is_ambiguity() => Err(fault),
            // Short rows and empty cells may be slips. Filling them with blanks can make a mask ambiguous, but never
            // makes an invalid one valid.
            mask => {
                let filled = [Spacing::Refilled, Spacing::SparseTable].map(|spacing| read(&reader, source, spacing));
                one_meaning(text, std::iter::once(mask).chain(filled))
            }
        }
    };
    let of_text = match Source::text(text, is_json).map(|source| (source, read(&reader, source, Spacing::Exact))) {
        // Text that holds only two symbols, and no space, is plain and has no other reading.
        Some((_, Ok(mask))) if has_no_space(&mask) => return Ok(mask),
        other => other.map(|(source, exact)| with_other_spacings(source, exact)),
    };
    let of_literal = Source::literal(text, is_json).map(|source| {
        let source = source?;
        let usual = match read(&reader, source, Spacing::Exact) {
            Ok(mask) if has_no_space(&mask) => Ok(mask),
            exact => with_other_spacings(source, exact),
        };
        let turned = reader.turned().map(|turned| read(&turned, source, Spacing::Exact));
        one_meaning(text, std::iter::once(usual).chain(turned))
    });
    one_meaning(text, of_text.into_iter().chain(of_literal)).map_err(|fault| {
        fault.explain_cell(|cell, [_, row, column]| {
            let place = format!("has {:?} at row {row}, column {column}", char::from(cell));
            if is_symbol(cell) {
                format!("{place}, which is its third kind of character, but may have only a blank (., 0 or a space) and one \
                     other; for more, use rule")
            } else {
                format!("{place}, which cannot be a symbol")
            }
        })
    })
}

/// Says which of a grid's characters is the blank, and which is filled.
fn inked(grid: Grid) -> Result<Masks, Fault> {
    let first = grid.cells()[0];
    let second = grid.cells().iter().copied().find(|&cell| cell != first);
    let (blank, filled) = match (first, second) {
        (b'0' | b'1', None) => (b'0', b'1'),
        (only, None) if BLANKS.contains(&only) => (only, b'X'),
        (only, None) => (b'.', only),
        (one, Some(two)) => match [one, two].map(|cell| BLANKS.contains(&cell)) {
            [true, false] => (one, two),
            [false, true] => (two, one),
            _ => {
                let [first, second] =
                    [one, two].map(|blank| offer(&grid.spelt(|cell| if cell == blank { '.' } else { 'X' })));
                let [one, two] = [one, two].map(char::from);
                let message = format!(
                    "does not show whether {one:?} or {two:?} is its blank, so it could mean {first} or {second}; send \
                     the one that you mean, or give a rule"
                );
                return Err(Fault::wrong(message).after(grid.cells().len()));
            }
        },
    };
    Ok(Masks { grids: vec![grid], blank, filled })
}

/// Makes one list of single masks. One that shows only one kind of cell takes the other from the rest.
fn join(masks: Vec<Masks>) -> Result<Masks, Fault> {
    let shared = |noun: &str, ink: fn(&Masks) -> u8, is_shown: fn(&Masks, u8) -> bool| {
        let shows = |mask: &&Masks| mask.grids[0].cells().iter().any(|&cell| is_shown(mask, cell));
        let mut inks = masks.iter().filter(shows).map(ink);
        let first = inks.next().unwrap_or(ink(&masks[0]));
        inks.find(|&other| other != first).map_or(Ok(first), |other| {
            let [first, other] = [first, other].map(char::from);
            Err(Fault::wrong(format!("has both {first:?} and {other:?} as its {noun}, but may have only one")))
        })
    };
    let blank = shared("blank", |mask| mask.blank, |mask, cell| cell == mask.blank)?;
    let filled = shared("filled symbol", |mask| mask.filled, |mask, cell| cell != mask.blank)?;
    Ok(Masks { grids: masks.into_iter().flat_map(|mask| mask.grids).collect(), blank, filled })
}

impl Meaning for Masks {
    /// Spells the first mask only. A space is written as `.`, since spaces are what make a mask ambiguous.
    fn spelling(&self) -> String {
        self.grids[0].spelt(|cell| if cell == b' ' { '.' } else { char::from(cell) })
    }
}
