//! Tables: separated cells, as spreadsheets and `numpy.savetxt` save them.
//!
//! No cell holds a separator, and an empty line goes between layers, so a CSV library would add nothing and drop those.

use std::borrow::Cow;

use super::cell::cell;
use super::lines::{Line, lines, rows};
use super::sketch::{Sketch, Symbols};
use crate::request::fault::Fault;

/// The first of these that the text holds, and that is no symbol, separates its cells.
const SEPARATORS: [char; 4] = ['\t', ';', ',', ' '];

/// What a cell with nothing in it is.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum EmptyCell {
    /// Nothing at the end of a row, and a fault before that.
    Nothing,
    Space,
}

pub fn read(text: &str, empty: EmptyCell, sketch: &mut Sketch<'_>) -> Result<(), Fault> {
    let symbols = sketch.symbols;
    let Some((separator, text)) = separator(text, empty, symbols) else {
        return Err(Fault::wrong("has nothing between its cells"));
    };
    sketch.cell_width = 2;
    let is_filler = |next: char| next == separator || symbols.is_padding(next);
    // Spreadsheets leave empty rows in a flat table too.
    let gaps_are_breaks = !sketch.is_flat || separator == ' ';
    let is_gap =
        |row: &str| !row.is_empty() && row.chars().all(is_filler) && (gaps_are_breaks || empty == EmptyCell::Nothing);
    let mut cells = String::new();
    for line in lines(text) {
        let row = match line {
            Line::Row(row) if !is_gap(row) => row,
            Line::Row(_) | Line::Gap if !gaps_are_breaks => continue,
            _ => {
                sketch.mark_break();
                continue;
            }
        };
        cells.clear();
        let words = if empty == EmptyCell::Nothing { row.trim_end_matches(is_filler) } else { row }.split([separator]);
        for word in words.map(|word| trim(word, symbols)) {
            match word {
                "" if separator == ' ' => {}
                "" if empty == EmptyCell::Space => cells.push(' '),
                _ => cells.push(quoted_cell(word).ok_or_else(|| sketch.not_a_cell(word, cells.len()))?),
            }
        }
        sketch.row(&cells)?;
    }
    Ok(())
}

/// What separates the cells, and the text without Excel's line `sep=;`.
fn separator<'a>(text: &'a str, empty: EmptyCell, symbols: &Symbols) -> Option<(char, &'a str)> {
    let declared = || {
        let (first, rest) = text.split_once('\n')?;
        Some((cell(first.trim_matches('"').strip_prefix("sep=")?)?, rest))
    };
    let separates = |&next: &char| match next {
        ',' => text.contains(next),
        ';' => !symbols.has(b';') && text.contains(next),
        '\t' if empty == EmptyCell::Space => text.contains(next),
        _ => symbols.is_padding(next) && text.contains(next) && rows(text).any(|row| trim(row, symbols).contains(next)),
    };
    // One column has no separator to show it. `0.0` could be three cells, so it is not taken for one.
    let is_column = || {
        let first = rows(text).next().unwrap_or_default().trim_ascii();
        let is_word = first.contains(['+', '"']) || first.starts_with(char::is_alphabetic);
        first.len() > 2 && is_word && quoted_cell(first).is_some()
    };
    let found = || SEPARATORS.into_iter().find(separates).or_else(|| is_column().then_some(','));
    declared().or_else(|| Some((found()?, text)))
}

fn trim<'a>(text: &'a str, symbols: &Symbols) -> &'a str {
    text.trim_matches(|next| symbols.is_padding(next))
}

fn quoted_cell(word: &str) -> Option<char> {
    let inside = |quote| word.strip_prefix(quote)?.strip_suffix(quote);
    cell(inside('"').or_else(|| inside('\'')).unwrap_or(word))
}

/// The text without its comment lines, if it is a table of numbers. A comment between rows begins another layer.
pub fn without_comments<'a>(text: &'a str, symbols: &Symbols) -> Cow<'a, str> {
    // A line of `#` and blanks alone is a row that is drawn in them.
    let is_comment = |line: &str| {
        let says_something = |rest: &str| rest.is_empty() || rest.contains(|next| !"#0.,;/ \t".contains(next));
        // A spreadsheet saves a cell that it could not work out as `#N/A` or `#REF!`, and its row must not vanish.
        let is_row = |rest: &str| !rest.starts_with([' ', '\t', '#']) && rest.contains([',', ';', '\t']);
        line.trim_ascii().strip_prefix('#').is_some_and(|rest| says_something(rest) && !is_row(rest))
    };
    let is_numeric = |line: &str| line.bytes().all(|byte| byte.is_ascii_digit() || b" \t.eE+-,;".contains(&byte));
    if symbols.has(b'#') || !text.contains('#') || !text.lines().all(|line| is_comment(line) || is_numeric(line)) {
        return text.into();
    }
    let mut table = String::with_capacity(text.len());
    let mut is_after_comment = false;
    for line in text.lines() {
        if is_comment(line) {
            is_after_comment = !table.is_empty();
        } else if line.bytes().any(|byte| byte.is_ascii_digit()) {
            table.extend([if std::mem::take(&mut is_after_comment) { "//" } else { "" }, line, "\n"]);
        } else if !table.is_empty() {
            table.push('\n');
        }
    }
    if table.is_empty() { text.into() } else { table.into() }
}
