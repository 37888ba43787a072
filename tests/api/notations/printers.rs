//! Prints grids and rules as programs and people do. Nothing here is shared with the service's reader.

use fastrand::Rng;
use serde_json::{Value, json};

/// Layers of rows.
pub type Grid = Vec<Vec<String>>;
pub type Rule = Vec<(char, Grid)>;

const BRACKETS: [[&str; 2]; 3] = [["[", "]"], ["{", "}"], ["(", ")"]];
const LINE_ENDS: [&str; 3] = ["\n", "\r\n", "\r"];

pub fn pick<T: Copy>(rng: &mut Rng, items: &[T]) -> T {
    items[rng.usize(..items.len())]
}

fn join<T>(items: impl IntoIterator<Item = T>, between: &str, print: impl FnMut(T) -> String) -> String {
    items.into_iter().map(print).collect::<Vec<_>>().join(between)
}

pub fn plain(grid: &Grid) -> String {
    join(grid, "//", |rows| rows.join("/"))
}

pub fn from_plain(text: &str) -> Grid {
    text.split("//").map(|layer| layer.split('/').map(String::from).collect()).collect()
}

/// What a printer needs to know beside the grid.
#[derive(Clone, Copy)]
pub struct Setting<'a> {
    /// Every symbol of the fractal.
    pub symbols: &'a str,
    pub is_solid: bool,
}

impl Setting<'_> {
    /// The grid in a random notation.
    pub fn grid(self, rng: &mut Rng, grid: &Grid) -> Value {
        match rng.u8(..8) {
            0 => plain(grid).into(),
            1 => Self::lines(rng, grid, String::clone).into(),
            2 | 3 => self.table(rng, grid).into(),
            4 => self.json(rng, grid),
            _ => self.literal(rng, grid).into(),
        }
    }

    fn lines(rng: &mut Rng, grid: &Grid, row: impl Fn(&String) -> String) -> String {
        let end = pick(rng, &LINE_ENDS);
        join(grid, &end.repeat(2), |rows| join(rows, end, &row)) + pick(rng, &["", end])
    }

    fn table(self, rng: &mut Rng, grid: &Grid) -> String {
        let usable = [",", ", ", "\t", ";", " ", "  "]
            .into_iter()
            .filter(|text| !text.contains(|mark| self.symbols.contains(mark)));
        let separator = pick(rng, &usable.collect::<Vec<_>>());
        let style = rng.u8(..4);
        let cell = |cell: char| match (style, cell) {
            (0, '0'..='9') if self.symbols == "01" => format!("{cell}.000000e+00"),
            (1, '0' | '1') if self.symbols == "01" => ["FALSE", "TRUE"][usize::from(cell == '1')].into(),
            (2, _) if self.symbols != "# " => format!("\"{cell}\""),
            _ => cell.into(),
        };
        let row = |row: &String| join(row.chars(), separator, cell);
        match rng.u8(..6) {
            0 if separator.len() == 1 && separator != " " => {
                format!("sep={separator}\n{}", Self::lines(rng, grid, row))
            }
            1 if style == 0 && self.symbols == "01" => {
                join(grid, "", |rows| format!("# a slice\n{}\n", join(rows, "\n", row)))
            }
            2 if separator == "," => join(grid, "\n,\n", |rows| join(rows, "\n", row)),
            _ => Self::lines(rng, grid, row),
        }
    }

    fn json(self, rng: &mut Rng, grid: &Grid) -> Value {
        let style = rng.u8(..3);
        let cell = |cell: char| cell.to_digit(10).filter(|_| style == 0).map_or(json!(cell), Value::from);
        let row = |row: &String| if style == 2 { json!(row) } else { row.chars().map(cell).collect() };
        let layer = |rows: &Vec<String>| rows.iter().map(row).collect::<Value>();
        if self.is_solid { grid.iter().map(layer).collect() } else { layer(&grid[0]) }
    }

    /// Whether a literal's cells can do without quotes.
    fn are_bare(self) -> bool {
        !self.symbols.contains([' ', ';', '\'', '[', ']'])
    }

    fn literal(self, rng: &mut Rng, grid: &Grid) -> String {
        let [open, close] = pick(rng, &BRACKETS);
        let quote = pick(rng, &["\"", if self.symbols.contains('\'') { "\"" } else { "'" }]);
        let style = rng.u8(..5);
        let cell = |cell: char| match (style, cell) {
            (0, '0' | '1') => ["False", "True"][usize::from(cell == '1')].into(),
            (1, '0'..='9') => format!("{cell}."),
            (2 | 3, _) if self.are_bare() => cell.into(),
            _ => format!("{quote}{cell}{quote}"),
        };
        let between = pick(rng, &[",", ", ", " "]);
        if !self.is_solid && grid[0].len() > 1 && grid[0][0].len() > 1 && rng.u8(..4) == 0 {
            let rows = join(&grid[0], pick(rng, &[";", "; ", "\n", ";\n"]), |row| join(row.chars(), between, cell));
            return format!("[{rows}]");
        }
        let trailing = pick(rng, &["", "", between]);
        let list = |items: String| format!("{open}{items}{trailing}{close}");
        let outer = pick(rng, &[between, ",\n ", "\n ", "; "]);
        // A string of one character would be a cell.
        let are_rows_strings = grid[0][0].len() > 1 && rng.u8(..4) == 0;
        let row = |row: &String| {
            if are_rows_strings { format!("{quote}{row}{quote}") } else { list(join(row.chars(), between, cell)) }
        };
        let layer = |rows: &Vec<String>| list(join(rows, outer, row));
        let text = if self.is_solid { list(join(grid, outer, layer)) } else { layer(&grid[0]) };
        if rng.u8(..6) == 0 { format!("np.array({text}, dtype=uint8)") } else { text }
    }

    /// The rule in a random notation.
    pub fn rule(self, rng: &mut Rng, rule: &Rule) -> Value {
        match rng.u8(..6) {
            0 => join(rule, pick(rng, &[",", "\n", ",\r\n"]), |(key, block)| format!("{key}:{}", plain(block))).into(),
            1 => {
                let seed = rng.u64(..);
                rule.iter().map(|(key, block)| (key.to_string(), self.json(&mut Rng::with_seed(seed), block))).collect()
            }
            2 => rule.iter().map(|(key, block)| (key.to_string(), self.grid(rng, block))).collect(),
            _ => self.literal_rule(rng, rule).into(),
        }
    }

    fn literal_rule(self, rng: &mut Rng, rule: &Rule) -> String {
        let arrow = pick(rng, &[":", ": ", "=", " = ", "->", " -> ", " => ", "→", " ↦ "]);
        let quote = if self.are_bare() { pick(rng, &["", "", "'", "\""]) } else { "\"" };
        let is_word = !self.is_solid && rule.iter().all(|(_, block)| block[0].len() == 1);
        let [open, close] = pick(rng, &BRACKETS);
        let between = pick(rng, &[", ", ",", " "]);
        let style = rng.u8(..4);
        let mut block = |block: &Grid| match style {
            0 => self.literal(rng, block),
            1 if is_word => {
                format!("{open}{}{close}", join(block[0][0].chars(), between, |cell| format!("{quote}{cell}{quote}")))
            }
            2 if is_word && quote.is_empty() => join(block[0][0].chars(), " ", String::from),
            _ => format!("{quote}{}{quote}", plain(block)),
        };
        let entries: Vec<_> =
            rule.iter().map(|(key, cells)| format!("{quote}{key}{quote}{arrow}{}", block(cells))).collect();
        let separator = pick(rng, &[",", ", ", "; ", ";\n", "\n", "\r", " "]);
        let [open, close] = pick(rng, &BRACKETS);
        let full_stop = if self.symbols.contains('.') { "" } else { pick(rng, &["", "."]) };
        match rng.u8(..4) {
            0 => format!("{open}{}{}{close}", entries.join(separator), pick(rng, &["", ","])),
            1 => join(entries, separator, |entry| format!("({entry})")) + full_stop,
            2 => entries.join(separator) + pick(rng, &[";", ",", "\n"]),
            _ => entries.join(separator) + full_stop,
        }
    }
}
