//! Produces a window's cells, row by row, as copies from a table.
//!
//! The rule is raised to a power whose block rows are long enough to copy quickly. Above that, each
//! level keeps the one row of ancestors over the current row, and recomputes it only when its row
//! digit changes. Setting up takes O(depth + width) steps, and a cell O(1) on average.

use super::digits::to_digits;
use super::{Budget, Error, Fractal, MAX_SYMBOLS, Rule, Window};

/// The largest table, chosen to stay in a core's cache.
const TABLE_BYTES: usize = 256 << 10;
/// The longest block row that is copied as a fixed number of bytes. Tables are padded by as much.
const SHORT_ROW: usize = 32;

/// A rule raised to a power.
struct Table {
    height: usize,
    width: usize,
    symbols: usize,
    /// Indexed by row, then symbol, then column.
    cells: Vec<u8>,
}

/// One substitution between the start symbol and the table.
struct Level {
    /// The block row that the current row passes through.
    row: usize,
    /// How many cells of the first block lie left of the window.
    skip: usize,
    /// How many of this level's cells lie over the window.
    width: usize,
}

/// Reads a window's cells in row-major order.
pub struct Renderer {
    height: usize,
    width: usize,
    rule: Table,
    levels: Vec<Level>,
    /// The start symbol, then each level's current row.
    ancestors: Vec<u8>,
    table: Table,
    /// The table's row, and its columns left of the window, as in [`Level`].
    row: usize,
    skip: usize,
    /// How many cells of the current row have been read.
    column: usize,
}

impl Renderer {
    /// Prepares to read `window`, with the symbol at place `i` of the alphabet written as `paint[i]`.
    pub fn new(fractal: &Fractal, window: &Window, paint: &[u8], budget: &mut Budget) -> Result<Self, Error> {
        let (rule, depth) = (fractal.rule(), fractal.depth());
        let (Ok(height), Ok(width)) = (u32::try_from(window.height()), u32::try_from(window.width())) else {
            return Err(Error::TooLarge { field: "depth", detail: "a region's sides must fit in 32 bits".into() });
        };
        let (height, width) = (height as usize, width as usize);
        let (symbols, area) = (rule.alphabet().len(), rule.height() * rule.width());

        // A table larger than the window would take longer to build than it saves.
        let room = TABLE_BYTES.min(height * width);
        let (mut table, mut upper) = (Table::cells(&paint[..symbols]), depth);
        while upper > 0 && symbols * table.height * table.width * area <= room {
            budget.overhead(symbols * table.height * area * (4 + table.width / 8))?;
            table = table.below(rule);
            upper -= 1;
        }
        budget.overhead(symbols * area + 40 * depth + 4 * width / table.width)?;

        let rows = to_digits(&window.rows.first, rule.height(), depth);
        let columns = to_digits(&window.columns.first, rule.width(), depth);
        let value =
            |digits: &[u8], base: usize| digits.iter().fold(0, |value, &digit| value * base + usize::from(digit));
        let (row, skip) = (value(&rows[upper..], rule.height()), value(&columns[upper..], rule.width()));

        let mut levels = Vec::with_capacity(upper);
        let (mut over, mut total) = (blocks(skip + width, table.width), 1);
        for level in (0..upper).rev() {
            let skip = usize::from(columns[level]);
            levels.push(Level { row: usize::from(rows[level]), skip, width: over });
            total += over;
            over = blocks(skip + over, rule.width());
        }
        levels.reverse();
        let mut ancestors = Vec::with_capacity(total);
        ancestors.push(fractal.start());

        let places: [u8; MAX_SYMBOLS] = std::array::from_fn(|place| place as u8);
        let rule = Table::cells(&places[..symbols]).below(rule);
        let mut renderer = Self { height, width, rule, levels, ancestors, table, row, skip, column: 0 };
        renderer.descend(0);
        Ok(renderer)
    }

    /// The window's rows.
    pub fn height(&self) -> usize {
        self.height
    }

    /// The window's columns.
    pub fn width(&self) -> usize {
        self.width
    }

    /// Fills `out` with the next cells. They must all lie in one row of the window.
    pub fn read(&mut self, out: &mut [u8]) {
        if self.column == self.width {
            self.next_row();
        }
        let parents = &self.ancestors[self.ancestors.len() - self.width_above(self.levels.len())..];
        let from = self.skip + self.column;
        let passed = blocks(from + 1, self.table.width) - 1;
        self.table.expand(&parents[passed..], self.row, from - passed * self.table.width, out);
        self.column += out.len();
    }

    /// Adds one to the row number, and recomputes the levels that the carry reaches.
    fn next_row(&mut self) {
        self.column = 0;
        self.row += 1;
        if self.row < self.table.height {
            return;
        }
        self.row = 0;
        let mut changed = self.levels.len();
        for level in self.levels.iter_mut().rev() {
            changed -= 1;
            self.ancestors.truncate(self.ancestors.len() - level.width);
            level.row += 1;
            if level.row < self.rule.height {
                break;
            }
            level.row = 0;
        }
        self.descend(changed);
    }

    /// Appends the current rows of the levels from `first` down.
    fn descend(&mut self, first: usize) {
        for (index, level) in self.levels.iter().enumerate().skip(first) {
            let (end, above) = (self.ancestors.len(), self.width_above(index));
            self.ancestors.resize(end + level.width, 0);
            let (known, row) = self.ancestors.split_at_mut(end);
            self.rule.expand(&known[end - above..], level.row, level.skip, row);
        }
    }

    fn width_above(&self, level: usize) -> usize {
        level.checked_sub(1).map_or(1, |above| self.levels[above].width)
    }
}

/// How many blocks of `width` cover `cells`, at least one. Most levels need no division.
fn blocks(cells: usize, width: usize) -> usize {
    if cells <= width { 1 } else { cells.div_ceil(width) }
}

impl Table {
    /// The power 0: each symbol's block is one cell.
    fn cells(paint: &[u8]) -> Self {
        Self { height: 1, width: 1, symbols: paint.len(), cells: [paint, &[0; SHORT_ROW]].concat() }
    }

    /// The next power: `rule`, with this table's blocks in place of its cells.
    fn below(&self, rule: &Rule) -> Self {
        let (height, width) = (rule.height() * self.height, rule.width() * self.width);
        let mut cells = vec![0; height * self.symbols * width + SHORT_ROW];
        let mut at = 0;
        for outer in 0..rule.height() {
            for inner in 0..self.height {
                for symbol in 0..self.symbols as u8 {
                    self.expand(rule.row(symbol, outer), inner, 0, &mut cells[at..at + width]);
                    at += width;
                }
            }
        }
        Self { height, width, symbols: self.symbols, cells }
    }

    /// Fills `out` with one row of the blocks of `parents`, less the first `skip` cells.
    #[inline]
    fn expand(&self, parents: &[u8], row: usize, skip: usize, out: &mut [u8]) {
        let cells = &self.cells[row * self.symbols * self.width..];
        match self.width {
            1 => out.iter_mut().zip(parents).for_each(|(cell, &parent)| *cell = cells[usize::from(parent)]),
            2..=8 => copy_rows::<8>(cells, self.width, parents, skip, out),
            9..=SHORT_ROW => copy_rows::<SHORT_ROW>(cells, self.width, parents, skip, out),
            _ => copy_rows::<0>(cells, self.width, parents, skip, out),
        }
    }
}

/// Joins the `width`-byte rows of `cells` that `parents` select.
///
/// A copy of constant size is a single move, so while there is room `FIXED` bytes are copied and
/// the next copy overwrites the excess. With `FIXED` = 0 every copy is exact.
#[inline]
fn copy_rows<const FIXED: usize>(cells: &[u8], width: usize, parents: &[u8], mut skip: usize, out: &mut [u8]) {
    let mut at = 0;
    for &parent in parents {
        let source = &cells[usize::from(parent) * width + skip..];
        let left = out.len() - at;
        if FIXED > 0 && left > FIXED {
            out[at..at + FIXED].copy_from_slice(&source[..FIXED]);
        } else if left > width - skip {
            out[at..at + width - skip].copy_from_slice(&source[..width - skip]);
        } else {
            out[at..].copy_from_slice(&source[..left]);
            return;
        }
        at += width - skip;
        skip = 0;
    }
}
