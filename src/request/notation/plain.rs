//! Plain grids, in which each character is a cell. The functions differ in what they make of spaces.

use std::ops::Range;

use super::lines::{Line, lines, rows};
use super::sketch::{Sketch, Symbols};
use crate::request::fault::Fault;

/// Every space is a cell.
pub fn exact(text: &str, sketch: &mut Sketch<'_>) -> Result<(), Fault> {
    each_row(text, sketch, |row, sketch| sketch.row(row))
}

/// One row, in which spaces are nothing. That is how an L-system is written.
pub fn unspaced(text: &str, sketch: &mut Sketch<'_>) -> Result<(), Fault> {
    sketch.row(&text.replace(|next| sketch.symbols.is_padding(next), ""))
}

/// The indent that all rows share, the spaces after the longest, and lines of spaces alone are no cells.
pub fn trimmed(text: &str, sketch: &mut Sketch<'_>) -> Result<(), Fault> {
    let is_spaced = sketch.symbols.is_padding(' ') && text.contains('/');
    let text = if is_spaced { &text.replace(" /", "/").replace("/ ", "/") } else { text };
    let columns = columns_in_use(text, sketch.symbols);
    each_row(text, sketch, |row, sketch| {
        if !row.is_empty() && row.chars().all(|next| sketch.symbols.is_padding(next)) {
            sketch.mark_break();
            return Ok(());
        }
        sketch.row(within(row, &columns))
    })
}

/// The same, but a line of spaces that is as long as the others is a row of cells.
pub fn cropped(text: &str, sketch: &mut Sketch<'_>) -> Result<(), Fault> {
    each_cropped_row(text, sketch, |row, sketch| sketch.row(row))
}

/// As [`cropped`], but one space stands between each two cells, and any other space is a cell.
pub fn spaced(text: &str, sketch: &mut Sketch<'_>) -> Result<(), Fault> {
    let mut cells = String::new();
    each_cropped_row(text, sketch, |row, sketch| {
        if row.chars().skip(1).step_by(2).any(|between| between != ' ') {
            return Err(Fault::wrong("has no space between two of its cells"));
        }
        cells.clear();
        cells.extend(row.chars().step_by(2));
        sketch.row(&cells)
    })
}

/// Every space is a cell, and an editor has removed those at the ends of the rows.
pub fn refilled(text: &str, sketch: &mut Sketch<'_>) -> Result<(), Fault> {
    /// A text that would grow by more cells than this and its own length is no drawing, and would cost too much to
    /// fill.
    const MOST_ADDED: usize = 4096;
    let width = rows(text).map(str::len).max().unwrap_or(0);
    if width.saturating_mul(rows(text).count()) > MOST_ADDED + 2 * text.len() {
        return exact(text, sketch);
    }
    let mut cells = String::new();
    each_row(text, sketch, |row, sketch| {
        row.clone_into(&mut cells);
        cells.extend(std::iter::repeat_n(' ', width - row.len()));
        sketch.row(&cells)
    })
}

fn each_row(
    text: &str,
    sketch: &mut Sketch<'_>,
    mut read: impl FnMut(&str, &mut Sketch<'_>) -> Result<(), Fault>,
) -> Result<(), Fault> {
    for line in lines(text) {
        match line {
            Line::Row(row) => read(row, sketch)?,
            Line::Gap | Line::Break => sketch.mark_break(),
        }
    }
    Ok(())
}

fn each_cropped_row(
    text: &str,
    sketch: &mut Sketch<'_>,
    mut read: impl FnMut(&str, &mut Sketch<'_>) -> Result<(), Fault>,
) -> Result<(), Fault> {
    let columns = columns_in_use(text, sketch.symbols);
    each_row(text, sketch, |row, sketch| {
        if (1..columns.end).contains(&row.len()) && row.trim_ascii().is_empty() {
            sketch.mark_break();
            return Ok(());
        }
        read(within(row, &columns), sketch)
    })
}

/// From the first byte at which any row has more than padding, to the last.
fn columns_in_use(text: &str, symbols: &Symbols) -> Range<usize> {
    let is_mark = |byte: u8| !symbols.is_padding(byte.into());
    let spans = rows(text).filter_map(|row| Some(row.bytes().position(is_mark)?..row.bytes().rposition(is_mark)? + 1));
    spans.reduce(|one, two| one.start.min(two.start)..one.end.max(two.end)).unwrap_or(0..0)
}

/// A row's part in those columns. Outside them it has only padding, so no character is cut.
fn within<'a>(row: &'a str, columns: &Range<usize>) -> &'a str {
    &row[columns.start.min(row.len())..columns.end.min(row.len())]
}
