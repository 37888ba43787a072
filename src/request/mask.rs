//! Reads a mask, whose own characters say what its two symbols are.
//!
//! A space or `;` may be a cell or may separate cells, so each is tried both ways, and exactly one way must work.

use super::grid::{Rows, spell};
use super::value::Given;
use super::{Refusal, quote};
use crate::core::{Grid, is_symbol};

const BLANKS: [u8; 3] = *b".0 ";

/// A reading with sides up to this is preferred to a larger one.
const USUAL_SIDE: usize = 64;

/// A grid in which every cell that is not `blank` stands for `solid`. Its size is for the model to judge.
#[derive(PartialEq)]
pub struct Mask {
    pub grid: Grid,
    pub blank: u8,
    pub solid: u8,
}

impl Mask {
    /// Lower for a likelier size. A single cell would never grow.
    fn oddness(&self) -> u8 {
        let (cells, height) = (self.grid.cells().len(), self.grid.rows().count());
        if cells == 1 { 2 } else { u8::from(height.max(cells / height) > USUAL_SIDE) }
    }
}

/// The blank and the solid that several masks share. One that shows only one kind of cell takes the other from the rest.
#[derive(Default)]
pub struct Inks {
    shown: [Option<u8>; 2],
    /// What the first mask takes them to be.
    guessed: Option<[u8; 2]>,
}

impl Inks {
    /// Takes in one more mask, which is a part of `given`.
    pub fn note(&mut self, given: &Given<'_>, Mask { grid, blank, solid }: Mask) -> Result<Grid, Refusal> {
        self.guessed.get_or_insert([blank, solid]);
        let shows = [grid.cells().contains(&blank), grid.cells().iter().any(|&cell| cell != blank)];
        for (at, (noun, own)) in
            [("blank", blank), ("solid", solid)].into_iter().enumerate().filter(|&(at, _)| shows[at])
        {
            let [first, own] = [*self.shown[at].get_or_insert(own), own].map(char::from);
            if first != own {
                return Err(
                    given.invalid(&format!("has both {first:?} and {own:?} as its {noun}, but may have only one"))
                );
            }
        }
        Ok(grid)
    }

    /// Those that have been shown, if any. One alone comes twice.
    pub(super) fn known(&self) -> Option<[u8; 2]> {
        let any = self.shown[0].or(self.shown[1])?;
        Some(self.shown.map(|ink| ink.unwrap_or(any)))
    }

    /// The blank and the solid.
    pub fn finish(&self, given: &Given<'_>) -> Result<[u8; 2], Refusal> {
        let [blank, solid] = [0, 1].map(|at| self.shown[at].unwrap_or(self.guessed.unwrap_or(*b".X")[at]));
        let detail = || format!("has {:?} as both its blank and its solid; write them as . and X", char::from(blank));
        if blank == solid { Err(given.invalid(&detail())) } else { Ok([blank, solid]) }
    }
}

impl Given<'_> {
    pub fn mask(&self) -> Result<Mask, Refusal> {
        if let Some(grid) = self.plain_grid(b".X") {
            return Ok(Mask { grid, blank: b'.', solid: b'X' });
        }
        let table = self.without_comments();
        let given = table.as_ref().unwrap_or(self);
        given.loose_mask().map_err(|why| {
            if given.source().contains("-1") { why.noting("a mask has no -1; write a rule of + and -") } else { why }
        })
    }

    fn loose_mask(&self) -> Result<Mask, Refusal> {
        let (mut readings, mut refusal) = (Vec::new(), None);
        let occurs = |symbols: &&str| symbols.chars().all(|symbol| self.source().contains(symbol));
        let is_mark = |byte: &u8| byte.is_ascii_graphic() && !br#"/[],""#.contains(byte);
        let one_mark = || distinct(self.source().as_bytes()).into_iter().filter(is_mark).count() < 2;
        let rows = self.rows(b"")?;
        let ways = if matches!(rows, Rows::Cells(_)) { 1 } else { 4 };
        for symbols in ["", " ", ";", " ;"].into_iter().filter(occurs).take(ways) {
            match self.loose_grid(&rows, symbols.as_bytes()).and_then(|loose| Ok((self.readings(&loose.grid)?, loose)))
            {
                Ok((found, loose)) => {
                    self.check_drawing(&loose, b'.')?;
                    readings.extend(found);
                    readings.dedup();
                }
                // Beside a single kind of mark, a space was most likely meant as the blank.
                Err(why) if symbols.is_empty() || symbols == " " && one_mark() => refusal = Some(why),
                Err(_) => {}
            }
        }
        let least = readings.iter().map(Mask::oddness).min();
        readings.retain(|reading| Some(reading.oddness()) == least);
        if let [one, two, ..] = &readings[..] {
            return Err(self.ambiguous(one, two));
        }
        readings.pop().ok_or_else(|| refusal.expect("the first way gives a reading or a refusal"))
    }

    /// Which of a grid's characters may be the blank, and which the solid.
    fn readings(&self, grid: &Grid) -> Result<Vec<Mask>, Refusal> {
        let mut seen = distinct(grid.cells());
        if seen.contains(&b'X') {
            seen.retain(|&cell| cell != b'x');
        }
        if let Some(&cell) = seen.iter().find(|&&cell| !is_symbol(cell)) {
            self.as_symbol(&char::from(cell).to_string())?;
        }
        let reading = |blank, solid| {
            let solid = if (blank, solid) == (b'.', b'x') { b'X' } else { solid };
            Mask { grid: grid.clone(), blank, solid }
        };
        Ok(match seen[..] {
            [only] if !BLANKS.contains(&only) && only != b';' && self.has_empty_cells() => {
                return Err(self
                    .invalid("has empty cells and no blank, so they could be blanks or nothing; write a blank as ."));
            }
            [b'0' | b'1'] => vec![reading(b'0', b'1')],
            [only] if BLANKS.contains(&only) => vec![reading(only, b'X')],
            [only] => vec![reading(b'.', only)],
            [one, two] => {
                let mut both = vec![reading(one, two), reading(two, one)];
                if !both.iter().any(|reading| BLANKS.contains(&reading.blank)) {
                    return Err(self.ambiguous(&both[0], &both[1]));
                }
                both.retain(|reading| BLANKS.contains(&reading.blank));
                both
            }
            _ => {
                return Err(self.invalid(&format!(
                    "has the characters {}, but needs a blank (., 0 or a space) and one solid; for more, use rule",
                    quote(&String::from_utf8_lossy(&seen))
                )));
            }
        })
    }

    /// Whether a line of a table ends with an empty cell.
    fn has_empty_cells(&self) -> bool {
        let source = self.source();
        !source.contains('[')
            && source.split(['\n', '\r', '/']).any(|line| line.trim_end_matches(' ').ends_with([',', ';', '\t']))
    }

    fn ambiguous(&self, one: &Mask, two: &Mask) -> Refusal {
        let [one, two] = [one, two].map(|Mask { grid, blank, .. }| {
            let cells = spell(grid, |cell| if cell == *blank { '.' } else { 'X' });
            format!("{cells} (the blank being {:?})", char::from(*blank))
        });
        self.refuse("is", &format!("which could mean {one} or {two}; write it with X and ., or give a rule instead"))
    }
}

/// The bytes that occur, in order.
fn distinct(bytes: &[u8]) -> Vec<u8> {
    let mut occurs = [false; 256];
    for &byte in bytes {
        occurs[usize::from(byte)] = true;
    }
    (0..=u8::MAX).filter(|&byte| occurs[usize::from(byte)]).collect()
}
