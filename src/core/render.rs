//! Produces a window's cells, row by row, as copies from a table.
//!
//! The rule is raised to a power whose block rows are long enough to copy quickly. Above that, each
//! level keeps the one row of ancestors over the current row, and recomputes it only when its row
//! digit changes. Setting up takes O(depth + width) steps, and a cell O(1) on average.

use super::crop::Crop;
use super::num::Digits;
use super::{Budget, Error, Fractal, Rule, Window, cost};

/// The largest table, chosen to stay in a core's cache.
const TABLE_BYTES: usize = 256 << 10;
/// The most levels that are kept above a window. Deeper fractals are cropped first.
const MOST_LEVELS: usize = if cfg!(test) { 4 } else { 1000 };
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

/// One substitution between the start and the table.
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
    /// The start's cells over the window, below its current row.
    later_rows: std::vec::IntoIter<u8>,
    /// How many cells of a row of the start lie over the window.
    top_width: usize,
    /// The start's current row, then each level's.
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

    /// Prepares to read `window`, with the name at place `i` of the alphabet written as `paint[i]`.
    ///
    /// # Panics
    /// If a side of the window does not fit in 32 bits.
    pub fn new(fractal: &Fractal, window: &Window, paint: &[u8], budget: &mut Budget) -> Result<Self, Error> {
        // A stream keeps a level for each substitution above it, which at great depth would be most of its memory.
        let crop = (fractal.depth() > MOST_LEVELS).then(|| Crop::new(fractal, window, budget)).transpose()?;
        let (fractal, window) = crop.as_ref().map_or((fractal, window), |crop| (&crop.fractal, &crop.window));
        Self::uncropped(fractal, fractal.depth(), window, |symbol| paint[usize::from(fractal.name_of(symbol))], budget)
    }

    /// Prepares to read `window` of the grid at `depth`, with each symbol written as `paint` says.
    pub(super) fn uncropped(
        fractal: &Fractal,
        depth: usize,
        window: &Window,
        paint: impl Fn(u8) -> u8 + Copy,
        budget: &mut Budget,
    ) -> Result<Self, Error> {
        let (rule, start) = (fractal.rule(), fractal.start());
        let [height, width] =
            [window.height(), window.width()].map(|side| u32::try_from(side).expect("the caller limits the window"));
        let (height, width) = (height as usize, width as usize);
        let (symbols, area) = (rule.symbols(), rule.height() * rule.width());

        // Past the first power, a table larger than the window would take longer to build than it saves.
        let room = TABLE_BYTES.min(height * width);
        let painted = rule.cells().iter().copied().map(paint);
        let (mut table, mut upper) = match depth.checked_sub(1) {
            Some(upper) => (Table::new(rule.height(), rule.width(), symbols, painted), upper),
            None => (Table::new(1, 1, symbols, (0..symbols as u8).map(paint)), 0),
        };
        while upper > 0 && symbols * table.height * table.width * area <= room {
            budget.overhead(symbols * table.height * area * cost::table_row(table.width))?;
            table = table.below(rule);
            upper -= 1;
        }
        budget.overhead(symbols * area + cost::first_row(depth, width / table.width))?;

        let Digits { top, below: rows } = Digits::new(&window.rows.first, rule.height(), depth);
        let Digits { top: left, below: columns } = Digits::new(&window.columns.first, rule.width(), depth);
        let value =
            |digits: &[u8], base: usize| digits.iter().fold(0, |value, &digit| value * base + usize::from(digit));
        let (row, skip) = (value(&rows[upper..], rule.height()), value(&columns[upper..], rule.width()));

        let mut levels = Vec::with_capacity(upper);
        let (mut over, mut total) = (blocks(skip + width, table.width), 0);
        let mut down = blocks(row + height, table.height);
        for level in (0..upper).rev() {
            let skip = usize::from(columns[level]);
            levels.push(Level { row: usize::from(rows[level]), skip, width: over });
            total += over;
            over = blocks(skip + over, rule.width());
            down = blocks(usize::from(rows[level]) + down, rule.height());
        }
        levels.reverse();
        let top_row = |row: usize| &start.cells[row * start.width + left..][..over];
        let later_rows = (top + 1..top + down).flat_map(top_row).copied().collect::<Vec<_>>().into_iter();
        let mut ancestors = Vec::with_capacity(total + over);
        ancestors.extend_from_slice(top_row(top));
        let widest = levels.last().map_or(over, |level| level.width);
        let (lowest, scratch) = (total + over - widest, Vec::with_capacity(widest + Self::SLACK));

        let rule = Table::new(rule.height(), rule.width(), symbols, rule.cells().iter().copied());
        let mut renderer = Self {
            height,
            width,
            rule,
            levels,
            later_rows,
            top_width: over,
            ancestors,
            lowest,
            scratch,
            table,
            row,
            skip,
            column: 0,
        };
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

    /// Charges a trial for reading every cell at once.
    pub fn charge_in_full(&self, budget: &mut Budget) -> Result<(), Error> {
        budget.overhead(cost::render(self.height, self.width))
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
        for (changed, level) in self.levels.iter_mut().enumerate().rev() {
            self.ancestors.truncate(self.ancestors.len() - level.width);
            level.row += 1;
            if level.row < self.rule.height {
                return self.descend(changed);
            }
            level.row = 0;
        }
        self.ancestors.clear();
        self.ancestors.extend(self.later_rows.by_ref().take(self.top_width));
        self.descend(0);
    }

    /// Appends the current rows of the levels from `first` down.
    fn descend(&mut self, first: usize) {
        let mut above = first.checked_sub(1).map_or(self.top_width, |level| self.levels[level].width);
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
