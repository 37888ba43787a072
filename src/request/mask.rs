//! Reads a mask, whose own characters say what its two symbols are.
//!
//! A space or `;` may be a cell or may separate cells, so each is tried both ways, and exactly one way must work.

use super::value::Given;
use super::{Refusal, quote};
use crate::core::{Fractal, Grid, is_symbol};

const BLANKS: [u8; 3] = *b".0 ";

/// One way to take a mask.
#[derive(PartialEq)]
struct Reading {
    grid: Grid,
    blank: u8,
    solid: u8,
}

impl Given<'_> {
    /// The mask's fractal.
    pub fn mask(&self, depth: usize) -> Result<Fractal, Refusal> {
        if let Some(grid) = self.plain_grid(b".X") {
            return self.check(Fractal::mask(&grid, b'.', b'X', depth));
        }
        let (mut readings, mut refusal) = (Vec::new(), None);
        let occurs = |symbols: &&str| symbols.chars().all(|symbol| self.source().contains(symbol));
        let marks = self.source().bytes().filter(|byte| byte.is_ascii_graphic() && !br#"/[],""#.contains(byte));
        let one_mark = marks.clone().min() == marks.max();
        for symbols in ["", " ", ";", " ;"].into_iter().filter(occurs) {
            match self.loose_grid(symbols.as_bytes()).and_then(|grid| self.readings(&grid)) {
                Ok(found) => readings.extend(found),
                // Beside a single kind of mark, a space was most likely meant as the blank.
                Err(why) if symbols.is_empty() || symbols == " " && one_mark => refusal = Some(why),
                Err(_) => {}
            }
        }
        readings.dedup();
        match &readings[..] {
            [] => Err(refusal.expect("the first way gives a reading or a refusal")),
            [Reading { grid, blank, solid }] => self.check(Fractal::mask(grid, *blank, *solid, depth)),
            [one, two, ..] => Err(self.ambiguous(one, two)),
        }
    }

    /// Which of a grid's characters may be the blank, and which the solid.
    fn readings(&self, grid: &Grid) -> Result<Vec<Reading>, Refusal> {
        let mut seen = grid.cells().to_vec();
        seen.sort_unstable();
        seen.dedup();
        if seen.contains(&b'X') {
            seen.retain(|&cell| cell != b'x');
        }
        if let Some(&cell) = seen.iter().find(|&&cell| !is_symbol(cell)) {
            self.as_symbol(&char::from(cell).to_string())?;
        }
        let reading = |blank, solid| {
            let solid = if (blank, solid) == (b'.', b'x') { b'X' } else { solid };
            Reading { grid: grid.clone(), blank, solid }
        };
        let readings = match seen[..] {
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
        };
        self.check(Fractal::mask(grid, b'.', b'X', 0))?;
        Ok(readings)
    }

    /// Whether a line of a table ends with an empty cell.
    fn has_empty_cells(&self) -> bool {
        let source = self.source();
        !source.contains('[')
            && source.split(['\n', '\r', '/']).any(|line| line.trim_end_matches(' ').ends_with([',', ';', '\t']))
    }

    fn ambiguous(&self, one: &Reading, two: &Reading) -> Refusal {
        let [one, two] = [one, two].map(|Reading { grid, blank, .. }| {
            let cell = |cell: &u8| if cell == blank { '.' } else { 'X' };
            let rows: Vec<String> = grid.rows().map(|row| row.iter().map(cell).collect()).collect();
            format!("{} (the blank being {:?})", quote(&rows.join("/")), char::from(*blank))
        });
        self.refuse("is", &format!("which could mean {one} or {two}; write it with X and ., or give a rule instead"))
    }
}
