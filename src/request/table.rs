//! Reads rows of text whose cells may be padded or separated, as spreadsheets and numpy save them.

use super::grid::Loose;
use super::value::Given;
use super::{Refusal, integer, quote};
use crate::core::Grid;

const LINE_ENDS: [char; 2] = ['\n', '\r'];

pub struct Table<'a> {
    pub given: &'a Given<'a>,
    /// These never pad or separate.
    pub symbols: &'a [u8],
}

impl Table<'_> {
    fn is_padding(&self, next: char) -> bool {
        next == '\t' || next == ' ' && !self.symbols.contains(&b' ')
    }

    fn is_separator(&self, next: char) -> bool {
        next == ',' || next == ';' && !self.symbols.contains(&b';')
    }

    /// A spreadsheet saves an empty row as its separators alone.
    fn is_filler(&self, next: char) -> bool {
        self.is_padding(next) || self.is_separator(next)
    }

    /// Reads one string, without the blank lines around its rows.
    pub fn read_text(&self, text: &str) -> Result<Loose, Refusal> {
        let is_content = |next| !self.is_filler(next) && !LINE_ENDS.contains(&next);
        let Some((first, last)) = text.find(is_content).zip(text.rfind(is_content)) else {
            return self.given.of_rows("");
        };
        let start = text[..first].rfind(LINE_ENDS).map_or(0, |at| at + 1);
        let end = text[last..].find(LINE_ENDS).map_or(text.len(), |at| last + at);
        let text = text[start..end].replace("\r\n", "\n");
        if self.is_padding(' ') && text.contains(" / ") {
            self.read_rows(text.replace(" / ", "\n").split(LINE_ENDS), text.len())
        } else {
            self.read_rows(text.split(['\n', '\r', '/']), text.len())
        }
    }

    /// Reads rows of about `bytes` in all, whose cells are either all separated in one way or not at all.
    pub fn read_rows<'r>(&self, sent: impl Iterator<Item = &'r str> + Clone, bytes: usize) -> Result<Loose, Refusal> {
        let is_padding = |next| self.is_padding(next);
        let mut text = String::with_capacity(bytes + 1);
        let (mut count, mut indent, mut is_spaced) = (0, usize::MAX, false);
        for row in sent.clone().map(|row| row.trim_end_matches(is_padding)) {
            let cells = row.trim_start_matches(is_padding);
            (count, indent) = (count + 1, indent.min(row.len() - cells.len()));
            is_spaced = is_spaced || cells.bytes().any(|byte| byte == b' ');
            text.push_str(row);
            text.push('\n');
        }
        let rows = text.split_terminator(['\n']);

        let separates =
            |&next: &char| self.is_filler(next) && if next == ' ' { is_spaced } else { text.contains(next) };
        // A single column has no separator to show it. `0.0` alone could be three cells, so it is not taken for one.
        let is_word = |row: &str| (row.contains(['+', '"']) || row.starts_with(char::is_alphabetic)) && row.len() > 2;
        let is_column = || rows.clone().all(|row| is_word(row) && cell(row).is_some());
        let Some(separator) = ['\t', ';', ',', ' '].into_iter().find(separates).or_else(|| is_column().then_some(','))
        else {
            // Uneven indentation could be blank cells, so only what several rows share is dropped.
            let indent = if count > 1 { indent } else { 0 };
            let grid = self.given.check(Grid::from_rows(rows.map(|row| &row[indent..])))?;
            return Ok(Loose { grid, drawing: None });
        };

        // A table's empty rows and an empty last column hold no cells. Among spaces, an empty row may be blank cells.
        let rows = rows.filter(|row| separator == ' ' || !row.chars().all(|next| self.is_filler(next)));
        let ending = usize::from(rows.clone().all(|row| row.ends_with(separator)) && rows.clone().nth(1).is_some());
        let mut cells = String::with_capacity(text.len() / 2);
        for (row, text) in rows.enumerate() {
            let words = text[..text.len() - ending].split([separator]).map(|word| word.trim_matches(is_padding));
            for (column, word) in words.filter(|word| !word.is_empty() || separator != ' ').enumerate() {
                cells.push(cell(word).ok_or_else(|| self.given.not_a_cell(&quote(word), row, column))?);
            }
            cells.push('\n');
        }
        let grid = self.given.of_rows(&cells)?.grid;
        let is_drawing = separator == ' ' && is_drawing(&text, grid.cells());
        Ok(Loose { grid, drawing: is_drawing.then(|| sent.flat_map(|row| ["/", row]).skip(1).collect()) })
    }
}

/// Whether the spaces between `cells` may be blanks instead: no other blank is in sight, and they are not single
/// spaces in columns. Numbers may stand in wider columns, and need none if they differ.
fn is_drawing(rows: &str, cells: &[u8]) -> bool {
    let is_mark = |byte: &u8| !b" \n".contains(byte);
    if cells.iter().any(|cell| b".0".contains(cell)) || rows.bytes().filter(is_mark).count() > cells.len() {
        return false;
    }
    let first = rows.lines().next().unwrap_or_default();
    let shape = |byte| is_mark(&byte);
    let is_aligned = rows.split_terminator(['\n']).all(|row| row.bytes().map(shape).eq(first.bytes().map(shape)));
    let fixed = cells.iter().filter(|&&cell| cell != b'?');
    if fixed.clone().all(u8::is_ascii_digit) {
        !is_aligned && fixed.clone().min() == fixed.max()
    } else {
        !is_aligned || first.trim_start().contains("  ")
    }
}

/// What lies between the `# ` lines that numpy writes as a header and a footer, if it is a table of numbers.
pub fn without_comments(text: &str) -> Option<&str> {
    let mut table = text;
    while let Some((_, rest)) = table.trim_start().strip_prefix("# ").and_then(|rest| rest.split_once('\n')) {
        table = rest;
    }
    while let Some((rest, _)) =
        table.trim_end().rsplit_once('\n').filter(|(_, last)| last.starts_with("# ") || *last == "#")
    {
        table = rest;
    }
    let is_numeric = |byte: u8| byte.is_ascii_digit() || byte.is_ascii_whitespace() || b".eE+-,;".contains(&byte);
    // Lines that hold nothing else are rows drawn in `#` and blanks.
    let others =
        |text: &str| text.bytes().filter(|byte| !byte.is_ascii_whitespace() && !b"#0.,;/".contains(byte)).count();
    let is_table = || table.bytes().all(is_numeric) && table.bytes().any(|byte| byte.is_ascii_digit());
    (table.len() < text.len() && is_table() && others(text) > others(table)).then_some(table)
}

/// The cell that one of several separated words stands for.
pub fn cell(word: &str) -> Option<char> {
    let word = word.strip_prefix('"').and_then(|rest| rest.strip_suffix('"')).unwrap_or(word);
    let truth = || [("false", '0'), ("true", '1')].into_iter().find(|(name, _)| name.eq_ignore_ascii_case(word));
    // `01` is more likely a row than a number.
    let number = || integer::digits(word).ok().filter(|_| word.contains(['.', 'e', 'E']));
    only_char(word).or_else(|| Some(truth()?.1)).or_else(|| only_char(&number()?))
}

pub fn only_char(text: &str) -> Option<char> {
    let mut chars = text.chars();
    chars.next().filter(|_| chars.next().is_none())
}
