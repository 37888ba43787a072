//! Reads a window line by line. Each level above the table keeps the one line of ancestors over the current line, and
//! remakes it only when a carry reaches its digit. The levels above those are passed once, and forgotten.

use crate::core::crop::Frame;
use crate::core::model::{COLUMN, Cursor, LAYER, ROW, Rules, Shape};
use crate::core::{Budget, Error, Fractal, Grid, Rule, Steps, Window, cost};

/// One substitution between the frame and the window.
struct Tier {
    /// The line of ancestors that it substitutes.
    parents: Grid,
    /// The digits of the window's first cell.
    first: Shape,
    /// The layer and row of the blocks that the current line passes through.
    at: [usize; 2],
}

pub struct Lines {
    shape: Shape,
    /// The window's ancestors at the highest level that is kept, and the current line of them.
    frame: Grid,
    frame_at: [usize; 2],
    /// The rules from that level on. The last tier uses `table` instead.
    rules: Rules,
    table: Rule,
    tiers: Vec<Tier>,
    /// The current line of the table's blocks, and the place reached in it.
    line: usize,
    cursor: Cursor,
    /// The current row of the window, and how many of its cells have been read.
    row: usize,
    column: usize,
    is_quick: bool,
}

impl Lines {
    /// The window has this `shape`. `table` is taken only once nothing more can fail.
    pub fn new(
        fractal: &Fractal,
        window: &Window,
        shape: Shape,
        (table, merged): (&mut Rule, usize),
        budget: &mut Budget,
    ) -> Result<Self, Error> {
        let lowest = fractal.depth() - merged;
        let mut frame = Frame::new(fractal, window, merged, budget)?;
        // A level needs a tier only if its line of ancestors changes during reading, so pass the levels at which the
        // frame has few lines.
        let lines = frame.grid.shape[LAYER] * frame.grid.shape[ROW];
        frame.descend(fractal, lowest, |next| next[LAYER] * next[ROW] <= 4 * lines, budget)?;

        let mut tiers = Vec::with_capacity(lowest - frame.level + 1);
        let mut parents = Grid::default();
        frame.grid.copy_part(&[0..1, 0..1, 0..frame.grid.shape[COLUMN]], &mut parents, budget)?;
        for level in frame.level + 1..=lowest + 1 {
            let first @ [layer, row, _] = frame.first(level);
            let mut children = Grid::default();
            if level <= lowest {
                let rule = fractal.rules().at(level - 1);
                let part = [layer..layer + 1, row..row + 1, frame.over(rule, &parents, level, COLUMN)];
                rule.substitute(&parents, &part, &mut children, budget)?;
                budget.hold(size_of::<Tier>())?;
            }
            tiers.push(Tier { parents: std::mem::replace(&mut parents, children), first, at: [layer, row] });
        }
        let excess = excess_steps(fractal, &frame, &tiers, shape, budget)?;
        budget.spend(excess)?;

        let table = std::mem::take(table);
        let rules = fractal.rules().from(frame.level);
        let is_quick = excess == Steps::ZERO;
        let frame = frame.grid;
        let frame_at = [0, 0];
        let cursor = (0, 0);
        let mut renderer =
            Self { shape, frame, frame_at, rules, table, tiers, line: 0, cursor, row: 0, column: 0, is_quick };
        renderer.begin_line();
        Ok(renderer)
    }

    /// Whether reading costs no more than a few copies of the cells.
    pub fn is_quick(&self) -> bool {
        self.is_quick
    }

    /// The steps to read every cell, beside those already charged.
    pub fn price(&self) -> Steps {
        let [layers, rows, columns] = self.shape;
        let runs = self.tiers[self.tiers.len() - 1].parents.cells.len();
        layers * rows * (cost::ITEM + cost::copy(4 + runs.min(columns / 2), columns))
    }

    /// The memory that it holds.
    pub fn bytes(&self) -> usize {
        let rules: usize = self.rules.list().iter().chain([&self.table]).map(|rule| rule.cells().len()).sum();
        let tier = |tier: &Tier| size_of::<Tier>() + tier.parents.cells.capacity();
        rules + self.frame.cells.capacity() + self.tiers.iter().map(tier).sum::<usize>()
    }

    /// Appends the next `count` cells, which must all lie in one line of the window.
    #[inline]
    pub fn read(&mut self, count: usize, out: &mut Vec<u8>) {
        if self.column == self.shape[COLUMN] {
            self.next_line();
        }
        let parents = &self.tiers[self.tiers.len() - 1].parents.cells;
        self.cursor = self.table.expand(parents, self.line..self.line + 1, self.cursor, count, b"", out);
        self.column += count;
    }

    /// Appends `count` whole lines, each followed by `end`. The renderer must not be part of the way through a line.
    pub fn read_lines(&mut self, mut count: usize, end: &[u8], out: &mut Vec<u8>) {
        while count > 0 {
            if self.column == self.shape[COLUMN] {
                self.next_line();
            }
            // Lines that pass through the same blocks are copied together.
            let last = self.tiers.len() - 1;
            let Tier { parents, at, .. } = &mut self.tiers[last];
            let lines = count.min(self.shape[ROW] - self.row).min(self.table.shape(parents.cells[0])[ROW] - at[ROW]);
            self.table.expand(&parents.cells, self.line..self.line + lines, self.cursor, self.shape[COLUMN], end, out);
            at[ROW] = at[ROW] + lines - 1;
            self.line = self.line + lines - 1;
            self.row = self.row + lines - 1;
            self.column = self.shape[COLUMN];
            count -= lines;
        }
    }

    /// Appends cells that may run on into later lines.
    pub fn read_on(&mut self, mut count: usize, out: &mut Vec<u8>) {
        while count > 0 {
            let taken = count.min(self.shape[COLUMN] - self.column % self.shape[COLUMN]);
            self.read(taken, out);
            count -= taken;
        }
    }

    #[inline]
    fn next_line(&mut self) {
        self.row += 1;
        self.column = 0;
        let last = self.tiers.len() - 1;
        let Tier { parents, first, at } = &mut self.tiers[last];
        if self.row < self.shape[ROW] && at[ROW] + 1 < self.table.shape(parents.cells[0])[ROW] {
            at[ROW] += 1;
            self.line += 1;
            self.cursor = (0, first[COLUMN]);
        } else {
            self.carry();
        }
    }

    /// Adds one to the row's path, or else to the layer's, and remakes the lines below the digit that grew.
    fn carry(&mut self) {
        let axis = if self.row < self.shape[ROW] { ROW } else { LAYER };
        let last = self.tiers.len() - 1;
        let mut grew = None;
        for (index, Tier { parents, at, .. }) in self.tiers.iter_mut().enumerate().rev() {
            let rule = if index == last { &self.table } else { self.rules.at(index) };
            at[axis] = (at[axis] + 1) % rule.shape(parents.cells[0])[axis];
            if at[axis] > 0 {
                grew = Some(index);
                break;
            }
        }
        self.frame_at[axis] += usize::from(grew.is_none());
        if axis == LAYER {
            self.row = 0;
            self.frame_at[ROW] = 0;
            grew = None;
            self.tiers.iter_mut().for_each(|tier| tier.at[ROW] = tier.first[ROW]);
        }
        if grew.is_none() {
            self.tiers[0].parents.cells.copy_from_slice(self.frame.line(self.frame_at));
        }
        for index in grew.unwrap_or(0)..last {
            let [above, below] = self.tiers[index..].first_chunk_mut().expect("a tier follows");
            let rule = self.rules.at(index);
            let Grid { shape, cells } = &mut below.parents;
            cells.clear();
            let line = above.line(rule);
            rule.expand(&above.parents.cells, line..line + 1, (0, above.first[COLUMN]), shape[COLUMN], b"", cells);
        }
        self.begin_line();
    }

    fn begin_line(&mut self) {
        let last = &self.tiers[self.tiers.len() - 1];
        self.line = last.line(&self.table);
        self.cursor = (0, last.first[COLUMN]);
    }
}

impl Tier {
    /// Which line of the parents' blocks is the current one.
    fn line(&self, rule: &Rule) -> usize {
        self.at[LAYER] * rule.shape(self.parents.cells[0])[ROW] + self.at[ROW]
    }
}

/// The steps that remaking the lines of ancestors costs beyond the price of a few copies of the window. This is 0
/// unless the rows grow slowly, in which case each level has nearly as many rows as the one below it.
fn excess_steps(
    fractal: &Fractal,
    frame: &Frame,
    tiers: &[Tier],
    shape: Shape,
    budget: &mut Budget,
) -> Result<Steps, Error> {
    let lines = shape[LAYER] * shape[ROW];
    let allowed = lines * (4 * cost::JOB + Steps(2) * shape[COLUMN]) + Steps(1 << 16);
    let line = |tier: &Tier| cost::JOB + Steps::of(tier.parents.cells.len());
    if tiers.iter().map(line).sum::<Steps>() * lines <= allowed {
        return Ok(Steps::ZERO);
    }
    // Substitute one column of the frame level by level, to learn how many rows each level has.
    budget.with_scratch(|budget| {
        let mut column = Grid::default();
        let mut next = Grid::default();
        let mut steps = Steps::ZERO;
        frame.grid.copy_part(&[0..1, 0..frame.grid.shape[ROW], 0..1], &mut column, budget)?;
        for (level, tier) in (frame.level + 1..).zip(tiers) {
            steps += line(tier) * shape[LAYER] * column.shape[ROW];
            if level < frame.level + tiers.len() {
                let rule = fractal.rules().at(level - 1);
                rule.substitute(&column, &[0..1, frame.over(rule, &column, level, ROW), 0..1], &mut next, budget)?;
                std::mem::swap(&mut column, &mut next);
            }
        }
        Ok(steps - allowed)
    })
}
