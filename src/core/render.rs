//! Produces a window's cells, row by row, as copies from a table.
//!
//! The rule is raised to a power whose block rows are long enough to copy quickly. Above that, each
//! level keeps the one row of ancestors over the current row, and recomputes it only when its row
//! digit changes. Setting up takes O(depth + width) steps, and a cell O(1) on average.

use super::digits::to_digits;
use super::{Budget, Error, Fractal, Rule, Window};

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
    /// Where the lowest level's row begins in `ancestors`.
    lowest: usize,
    scratch: Vec<u8>,
    table: Table,
    /// The table's row, and its columns left of the window, as in [`Level`].
    row: usize,
    skip: usize,
    /// How many cells of the current row have been read.
    column: usize,
}

impl Renderer {
    /// The spare capacity that [`Self::read`] uses.
    pub const SLACK: usize = 2 * SHORT_ROW;

    /// Prepares to read `window`, with the symbol at place `i` of the alphabet written as `paint[i]`.
    pub fn new(fractal: &Fractal, window: &Window, paint: &[u8], budget: &mut Budget) -> Result<Self, Error> {
        let (rule, depth) = (fractal.rule(), fractal.depth());
        let (Ok(height), Ok(width)) = (u32::try_from(window.height()), u32::try_from(window.width())) else {
            return Err(Error::TooLarge { field: "depth", detail: "a region's sides must fit in 32 bits".into() });
        };
        let (height, width) = (height as usize, width as usize);
        let (symbols, area) = (rule.alphabet().len(), rule.height() * rule.width());

        // Past the first power, a table larger than the window would take longer to build than it saves.
        let room = TABLE_BYTES.min(height * width);
        let painted = rule.cells().iter().map(|&cell| paint[usize::from(cell)]);
        let (mut table, mut upper) = match depth.checked_sub(1) {
            Some(upper) => (Table::new(rule.height(), rule.width(), symbols, painted), upper),
            None => (Table::new(1, 1, symbols, paint[..symbols].iter().copied()), 0),
        };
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
        let widest = levels.last().map_or(1, |level| level.width);
        let (lowest, scratch) = (total - widest, Vec::with_capacity(widest + Self::SLACK));

        let rule = Table::new(rule.height(), rule.width(), symbols, rule.cells().iter().copied());
        let mut renderer =
            Self { height, width, rule, levels, ancestors, lowest, scratch, table, row, skip, column: 0 };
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

    /// Appends the next `count` cells, which must all lie in one row of the window.
    /// `out` is not reallocated if it has [`Self::SLACK`] bytes to spare beyond them.
    #[inline]
    pub fn read(&mut self, count: usize, out: &mut Vec<u8>) {
        if self.column == self.width {
            self.next_row();
        }
        let (from, width) = (self.skip + self.column, self.table.width);
        let (passed, skip) = if from < width { (0, from) } else { (from / width, from % width) };
        self.table.expand(&self.ancestors[self.lowest + passed..], self.row, skip, count, out);
        self.column += count;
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
        let mut above = first.checked_sub(1).map_or(1, |level| self.levels[level].width);
        for level in &self.levels[first..] {
            let parents = &self.ancestors[self.ancestors.len() - above..];
            above = level.width;
            // Nearly all the levels of a deep fractal are one cell wide.
            if level.width == 1 {
                self.ancestors.push(self.rule.rows(level.row)[usize::from(parents[0]) * self.rule.width + level.skip]);
                continue;
            }
            self.scratch.clear();
            self.rule.expand(parents, level.row, level.skip, level.width, &mut self.scratch);
            self.ancestors.extend_from_slice(&self.scratch);
        }
    }
}

/// How many blocks of `width` cover `cells`, at least one. Most levels need no division.
fn blocks(cells: usize, width: usize) -> usize {
    if cells <= width { 1 } else { cells.div_ceil(width) }
}

impl Table {
    /// Holds `cells`, in the order of [`Rule::cells`], with their padding.
    fn new(height: usize, width: usize, symbols: usize, cells: impl Iterator<Item = u8>) -> Self {
        let mut padded = Vec::with_capacity(height * width * symbols + SHORT_ROW);
        padded.extend(cells);
        padded.extend_from_slice(&[0; SHORT_ROW]);
        Self { height, width, symbols, cells: padded }
    }

    /// The next power: `rule`, with this table's blocks in place of its cells.
    fn below(&self, rule: &Rule) -> Self {
        let (height, width) = (rule.height() * self.height, rule.width() * self.width);
        let mut cells = Vec::with_capacity(height * self.symbols * width + Renderer::SLACK);
        for outer in 0..rule.height() {
            for inner in 0..self.height {
                for symbol in 0..self.symbols as u8 {
                    self.expand(rule.row(symbol, outer), inner, 0, width, &mut cells);
                }
            }
        }
        cells.extend_from_slice(&[0; SHORT_ROW]);
        Self { height, width, symbols: self.symbols, cells }
    }

    /// One row of each symbol's block, and whatever follows them.
    fn rows(&self, row: usize) -> &[u8] {
        &self.cells[row * self.symbols * self.width..]
    }

    /// Appends `count` cells from one row of the blocks of `parents`, after the first `skip`.
    #[inline]
    fn expand(&self, parents: &[u8], row: usize, skip: usize, count: usize, out: &mut Vec<u8>) {
        let cells = self.rows(row);
        match self.width {
            1 => out.extend(parents[..count].iter().map(|&parent| cells[usize::from(parent)])),
            2..=8 => copy_short_rows::<8>(cells, self.width, parents, skip, count, out),
            9..=SHORT_ROW => copy_short_rows::<SHORT_ROW>(cells, self.width, parents, skip, count, out),
            _ => copy_long_rows(cells, self.width, parents, skip, count, out),
        }
    }
}

/// Appends `count` bytes from the `width`-byte rows of `cells` that `parents` select, after the first `skip`.
fn copy_long_rows(cells: &[u8], width: usize, parents: &[u8], mut skip: usize, count: usize, out: &mut Vec<u8>) {
    let end = out.len() + count;
    for &parent in parents {
        out.extend_from_slice(&cells[usize::from(parent) * width + skip..][..(width - skip).min(end - out.len())]);
        if out.len() == end {
            return;
        }
        skip = 0;
    }
}

/// The same for rows of at most `N` bytes. A copy of constant size is a single move, so `N` bytes
/// are copied each time, and the next copy overwrites the excess.
#[inline]
fn copy_short_rows<const N: usize>(
    cells: &[u8],
    width: usize,
    parents: &[u8],
    skip: usize,
    count: usize,
    out: &mut Vec<u8>,
) {
    let start = out.len();
    // Fixed pieces are written inline, where `resize` would call `memset` for every row.
    while out.len() < start + count + N {
        out.extend_from_slice(&[0; SHORT_ROW]);
    }
    let row = &mut out[start..];
    row[..N].copy_from_slice(&cells[usize::from(parents[0]) * width + skip..][..N]);
    let (mut at, last) = (width - skip, cells.len() - N);
    for &parent in &parents[1..] {
        let Some(target) = row.get_mut(at..at + N) else { break };
        // `min` never changes the value, but it lets the compiler drop the bounds checks.
        let from = (usize::from(parent) * width).min(last);
        target.copy_from_slice(&cells[from..from + N]);
        at += width;
    }
    out.truncate(start + count);
}
