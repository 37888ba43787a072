//! The one reader of grids: patterns, masks, blocks and starts, as people write and programs save them.
//!
//! Text is first taken as it stands, a character a cell. Only if that gives no grid of the known symbols
//! is it read as padded or separated cells, so no looser spelling can change what a plain one means.
//!
//! Rows pass from stage to stage as one string with a line end after each, since a body can hold millions.

use std::borrow::Cow;

use super::table::{Table, cell, only_char, without_comments};
use super::value::{Given, Value};
use super::{Refusal, json, list, quote, shorten};
use crate::core::{Flaw, Grid};

const FORMS: &str = "but a grid must be an array of rows, or one string with / or line ends between rows";

/// A grid whose cells may have been padded or separated.
pub struct Loose {
    pub grid: Grid,
    /// Its rows as they were sent, if their spaces are so uneven or wide that they may be blank cells.
    pub drawing: Option<String>,
}

/// A grid's rows, before it is known what pads or separates their cells.
pub enum Rows<'a> {
    /// One string, as it was sent.
    Text(&'a str),
    /// The strings of a list.
    Strings(String),
    /// Rows that hold nothing but cells.
    Cells(String),
}

impl Given<'_> {
    /// A grid that should hold only `symbols`. Whether it does is for the model to say.
    pub fn grid(&self, symbols: &[u8]) -> Result<Grid, Refusal> {
        if let Some(grid) = self.plain_grid(symbols) {
            return Ok(grid);
        }
        let table = self.without_comments().filter(|_| !symbols.contains(&b'#'));
        let given = table.as_ref().unwrap_or(self);
        let loose = given.loose_grid(&given.rows(symbols)?, symbols)?;
        if let Some(&blank) = symbols.iter().find(|symbol| b".0".contains(symbol)) {
            self.check_drawing(&loose, blank)?;
        }
        Ok(loose.grid)
    }

    /// The table of numbers alone, if the value is one with a header or a footer.
    pub(super) fn without_comments(&self) -> Option<Given<'_>> {
        let table = without_comments(self.text()?.trim_start_matches('\u{feff}'))?;
        Some(Given { name: self.name, value: Value::Text(table.into()) })
    }

    /// Refuses a grid whose spaces may stand for `blank`.
    pub(super) fn check_drawing(&self, Loose { grid, drawing }: &Loose, blank: u8) -> Result<(), Refusal> {
        let Some(drawing) = drawing else { return Ok(()) };
        let blank = char::from(blank);
        let (one, two) = (spell(grid, char::from), quote(&drawing.replace(' ', &blank.to_string())));
        let readings = format!("which could mean {one} or {two}; write each blank as {blank}, and no spaces");
        Err(self.refuse("is", &readings))
    }

    /// The grid, if each character of the value is a cell and one of `symbols`.
    pub(super) fn plain_grid(&self, symbols: &[u8]) -> Option<Grid> {
        let mut known = [false; 256];
        for &symbol in symbols.iter().chain(b"x") {
            known[usize::from(symbol)] = true;
        }
        // Anything else counts as an empty row, which is no grid.
        let is_plain = |row: &str| row.bytes().all(|cell| known[usize::from(cell)]);
        match &self.value {
            Value::Text(text) => {
                let rows = text.lines().flat_map(|line| line.split('/'));
                Grid::from_rows(rows.map(|row| if is_plain(row) { row } else { "" })).ok()
            }
            Value::Json(source) => {
                let rows = list::items(source)?.map(|row| json::string(row).filter(|row| is_plain(row)));
                Grid::from_rows(rows.map(Option::unwrap_or_default)).ok()
            }
            Value::List(_) => None,
        }
    }

    /// The grid, where whatever is not one of `symbols` may pad or separate its cells.
    pub(super) fn loose_grid(&self, rows: &Rows<'_>, symbols: &[u8]) -> Result<Loose, Refusal> {
        let table = Table { given: self, symbols };
        match rows {
            Rows::Text(text) => table.read_text(text),
            Rows::Strings(rows) => table.read_rows(rows.split_terminator(['\n']), rows.len()),
            Rows::Cells(rows) => self.of_rows(rows),
        }
    }

    /// Its rows. Of the `symbols`, only `[` and `.` make a difference.
    pub(super) fn rows(&self, symbols: &[u8]) -> Result<Rows<'_>, Refusal> {
        let source = self.source().trim_start_matches('\u{feff}');
        match (list::json_length(source), &self.value) {
            (Ok(_), _) | (_, Value::List(_)) => self.listed_rows(source, symbols),
            (Err(error), Value::Text(_))
                if source.contains('[') && source.contains(']') && !symbols.contains(&b'[') =>
            {
                Err(self.invalid(&json::explain(source, &error)))
            }
            (Err(_), Value::Text(_)) => Ok(Rows::Text(source)),
            (Err(_), Value::Json(_)) => {
                Ok(Rows::Cells(number(source, symbols).ok_or_else(|| self.refuse("is", FORMS))?.into()))
            }
        }
    }

    /// The grid of rows that hold nothing but cells.
    pub(super) fn of_rows(&self, rows: &str) -> Result<Loose, Refusal> {
        Ok(Loose { grid: self.check(Grid::from_rows(rows.split_terminator(['\n'])))?, drawing: None })
    }

    /// Reads a list of rows, or a block's one row of cells.
    fn listed_rows(&self, source: &str, symbols: &[u8]) -> Result<Rows<'_>, Refusal> {
        let items = list::items(source).ok_or_else(|| self.refuse("is", "whose brackets do not match"))?;
        let are_strings = items.clone().all(|item| item.starts_with(['"', '\'']));
        let mut rows = String::with_capacity(source.len());
        if let Value::List(_) = self.value {
            let is_row =
                |item: &str| item.starts_with(['[', '{']) || json::string(item).is_some_and(|row| row.len() > 1);
            if !items.clone().any(is_row) {
                self.push_cells(&mut rows, 0, items)?;
                return Ok(Rows::Cells(rows));
            }
        } else if !are_strings && let Some([one, two]) = flat(source) {
            let readings = format!("which could be a row or a column; write [[{one},{two},…]] or [[{one}],[{two}],…]");
            return Err(self.refuse("is", &readings));
        }
        for (row, item) in items.enumerate() {
            if let Some(cells) =
                list::items(item).filter(|_| item.starts_with('[') || matches!(self.value, Value::List(_)))
            {
                self.push_cells(&mut rows, row, cells)?;
                continue;
            }
            let text = json::string(item).or_else(|| number(item, symbols));
            let text = text.ok_or_else(|| self.refuse("has", FORMS))?;
            if text.bytes().any(|byte| byte == b'\n') {
                return self.check(Err(Flaw::Unprintable { row, cell: '\n' }));
            }
            rows.extend([&*text, "\n"]);
        }
        Ok(if are_strings { Rows::Strings(rows) } else { Rows::Cells(rows) })
    }

    /// Appends the row that a list's items make.
    fn push_cells<'c>(
        &self,
        rows: &mut String,
        row: usize,
        items: impl Iterator<Item = &'c str>,
    ) -> Result<(), Refusal> {
        for (column, item) in items.enumerate() {
            let found = json::string(item).map_or_else(|| cell(item), |text| only_char(&text));
            let found = found.filter(|&cell| cell != '\n');
            rows.push(found.ok_or_else(|| self.not_a_cell(&shorten(item), row, column))?);
        }
        rows.push('\n');
        Ok(())
    }

    pub(super) fn not_a_cell(&self, word: &str, row: usize, column: usize) -> Refusal {
        self.invalid(&format!(
            "has {word} at row {row}, column {column}, but a separated cell must be one character, a whole number \
             from 0 to 9, true or false; put / or line ends between rows"
        ))
    }
}

/// The first two items of a JSON array of several cells, unless all are strings and so are rows.
pub fn flat(source: &str) -> Option<[&str; 2]> {
    let mut items = list::items(source)?;
    let is_flat = items.clone().any(|item| !item.starts_with('"')) && items.clone().all(|item| cell(item).is_some());
    if is_flat { Some([items.next()?, items.next()?]) } else { None }
}

/// The row that a JSON number stands for: its digits as written, or the one cell that it equals.
fn number<'a>(source: &'a str, symbols: &[u8]) -> Option<Cow<'a, str>> {
    if source.bytes().all(|byte| byte.is_ascii_digit() || byte == b'.' && symbols.contains(&byte)) {
        return Some(source.into());
    }
    cell(source).map(|cell| cell.to_string().into())
}

/// A grid as a message shows it.
pub fn spell(grid: &Grid, name: impl Fn(u8) -> char) -> String {
    quote(&grid.spelt(name))
}
