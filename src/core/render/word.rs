//! Reads a word depth first, at a price for each cell that does not depend on the depth.
//!
//! A symbol whose block is one cell is passed without stopping, to wherever it next branches. So a symbol that never
//! grows costs one step, however many levels lie below it. A symbol that was read a short while ago, at the same level,
//! is copied from the text that it gave.

use std::ops::Range;

use crate::core::model::{COLUMN, Rules};
use crate::core::{Budget, Error, Fractal, Rule, Steps, Window, cost};

/// The most steps for one cell. At worst it is a whole block of the table, and needs an ancestor to be entered as well.
const CELL_STEPS: Steps = Steps(8);
/// The text is forgotten when it has this many cells, so that it stays in a core's cache.
const REMEMBERED_CELLS: usize = 512 << 10;

/// A symbol at a level.
#[derive(Clone, Copy, Default)]
struct Node {
    level: u32,
    symbol: u8,
}

pub struct Word {
    rules: Rules,
    table: Rule,
    /// The level whose symbols the table expands.
    lowest: u32,
    /// By level and symbol: the first node below it, or itself, that has several children or is at the lowest level.
    jumps: Vec<Node>,
    /// The cells of the start that are still to be read, last first.
    start: Vec<u8>,
    ancestors: Vec<Ancestor>,
    /// The latest cells, and how many of them have been handed out.
    text: Vec<u8>,
    handed: usize,
    /// The number of the text's first cell. Cells are numbered from 1, as they are made.
    first: u64,
    /// By level and symbol: the numbers of the cells that it last gave.
    seen: Vec<Range<u64>>,
    remembered_cells: usize,
}

/// A node that is being read.
struct Ancestor {
    node: Node,
    /// The place in its block of the next child.
    next: usize,
    /// The number of its first cell, or 0 if that lies before the window.
    first: u64,
}

impl Word {
    /// The steps that [`Self::new`] charges, for a window of so many cells.
    pub fn price(fractal: &Fractal, cells: usize) -> Steps {
        let jumps = (fractal.depth() + 1) * fractal.symbols().len();
        CELL_STEPS * cells + 2 * cost::ITEM * jumps
    }

    /// The `table` stands for the lowest `merged` levels.
    pub fn new(
        fractal: &Fractal,
        window: &Window,
        cells: usize,
        (table, merged): (Rule, usize),
        budget: &mut Budget,
    ) -> Result<Self, Error> {
        budget.spend(Self::price(fractal, cells))?;
        let rules = fractal.rules().clone();
        let lowest = fractal.depth() - merged;
        let symbols = fractal.symbols().len();
        let mut jumps = budget.filled(Node::default(), (lowest + 1) * symbols)?;
        for level in (0..=lowest).rev() {
            for symbol in 0..symbols as u8 {
                jumps[level * symbols + usize::from(symbol)] = match rules.at(level).block(symbol) {
                    &[child] if level < lowest => jumps[(level + 1) * symbols + usize::from(child)],
                    _ => Node { level: level as u32, symbol },
                };
            }
        }

        let path = fractal.ruler(COLUMN).path(&window.spans[COLUMN].first, merged, budget)?;
        let start = &fractal.start().cells()[path.digit(0)..];
        budget.hold(start.len() + size_of::<Ancestor>() * lowest)?;
        let mut ancestors = Vec::with_capacity(lowest);
        let mut symbol = start[0];
        for level in 0..lowest {
            let digit = path.digit(level + 1);
            ancestors.push(Ancestor { node: Node { level: level as u32, symbol }, next: digit + 1, first: 0 });
            symbol = rules.at(level).block(symbol)[digit];
        }
        let start = start[1..].iter().rev().copied().collect();
        let seen = budget.filled(0..0, jumps.len())?;
        // The text can overshoot `remembered_cells` by one addition: a copy of a part of itself, or a block of the
        // table.
        let remembered_cells = REMEMBERED_CELLS.min(cells);
        let mut text = Vec::new();
        budget.reserve(&mut text, remembered_cells + remembered_cells.max(table.largest()[COLUMN]))?;
        text.extend_from_slice(&table.block(symbol)[path.digit(lowest + 1)..]);
        let lowest = lowest as u32;
        Ok(Self { rules, table, lowest, jumps, start, ancestors, text, handed: 0, first: 1, seen, remembered_cells })
    }

    /// The memory that it holds.
    pub fn bytes(&self) -> usize {
        let rules: usize = self.rules.list().iter().chain([&self.table]).map(|rule| rule.cells().len()).sum();
        let tables = size_of_val(&self.jumps[..]) + size_of_val(&self.seen[..]);
        let ancestors = size_of::<Ancestor>() * self.ancestors.capacity();
        rules + tables + ancestors + self.start.capacity() + self.text.capacity()
    }

    /// Appends the next `count` cells.
    pub fn read(&mut self, mut count: usize, out: &mut Vec<u8>) {
        while count > 0 {
            if self.handed == self.text.len() && self.handed >= self.remembered_cells {
                self.first += self.text.len() as u64;
                self.text.clear();
                self.handed = 0;
            }
            while self.text.len() < self.remembered_cells.min(self.handed + count) {
                self.step();
            }
            let taken = count.min(self.text.len() - self.handed);
            out.extend_from_slice(&self.text[self.handed..][..taken]);
            self.handed += taken;
            count -= taken;
        }
    }

    /// Adds the next node to the text, or goes into it, or leaves one that is done.
    #[inline]
    fn step(&mut self) {
        let place = |level: u32, symbol: u8| level as usize * usize::from(self.table.symbols()) + usize::from(symbol);
        let here = self.first + self.text.len() as u64;
        let child = match self.ancestors.last_mut() {
            None => place(0, self.start.pop().expect("the window lies inside the word")),
            Some(Ancestor { node: Node { level, symbol }, next, first }) => {
                let Some(&child) = self.rules.at(*level as usize).block(*symbol).get(*next) else {
                    self.seen[place(*level, *symbol)] = *first..here;
                    self.ancestors.pop();
                    return;
                };
                *next += 1;
                place(*level + 1, child)
            }
        };
        let node = self.jumps[child];
        if node.level == self.lowest {
            return match self.table.block(node.symbol) {
                &[cell] => self.text.push(cell),
                block => self.text.extend_from_slice(block),
            };
        }
        let Range { start, end } = self.seen[place(node.level, node.symbol)];
        if start >= self.first {
            self.text.extend_from_within((start - self.first) as usize..(end - self.first) as usize);
        } else {
            self.ancestors.push(Ancestor { node, next: 0, first: here });
        }
    }
}
