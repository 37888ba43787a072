//! Reads a word depth first, at a price for each cell that does not depend on the depth.
//!
//! A symbol whose block is one cell is passed without stopping, to wherever it next branches. So a symbol that never
//! grows costs one step, however many levels lie below it.

use crate::core::model::{COLUMN, Rules};
use crate::core::{Budget, Error, Fractal, Rule, Window, cost};

/// The most steps for one cell: it may be a block of the table by itself, and have a parent to itself.
const CELL_STEPS: usize = 8;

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
    /// The ancestors of the current cell, each with the place in its block of the next child.
    ancestors: Vec<(Node, u32)>,
    /// The symbol whose block of the table is being copied, and how many of its cells are done.
    symbol: u8,
    copied: usize,
}

impl Word {
    /// The steps that [`Self::new`] charges, for a window of so many cells.
    pub fn price(fractal: &Fractal, cells: usize) -> usize {
        let jumps = (fractal.depth() + 1) * fractal.symbols().len();
        cells.saturating_mul(CELL_STEPS).saturating_add(2 * cost::ITEM * jumps)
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
        budget.hold(start.len() + size_of::<(Node, u32)>() * lowest)?;
        let mut ancestors = Vec::with_capacity(lowest);
        let mut symbol = start[0];
        for level in 0..lowest {
            let digit = path.digit(level + 1);
            ancestors.push((Node { level: level as u32, symbol }, digit as u32 + 1));
            symbol = rules.at(level).block(symbol)[digit];
        }
        let start = start[1..].iter().rev().copied().collect();
        Ok(Self {
            rules,
            table,
            lowest: lowest as u32,
            jumps,
            start,
            ancestors,
            symbol,
            copied: path.digit(lowest + 1),
        })
    }

    /// The memory that it holds.
    pub fn bytes(&self) -> usize {
        let rules: usize = self.rules.list().iter().chain([&self.table]).map(|rule| rule.cells().len()).sum();
        rules
            + size_of_val(&self.jumps[..])
            + self.start.capacity()
            + size_of::<(Node, u32)>() * self.ancestors.capacity()
    }

    /// Appends the next `count` cells.
    pub fn read(&mut self, mut count: usize, out: &mut Vec<u8>) {
        while count > 0 {
            let rest = &self.table.block(self.symbol)[self.copied..];
            let taken = rest.len().min(count);
            match rest[..taken] {
                [cell] => out.push(cell),
                _ => out.extend_from_slice(&rest[..taken]),
            }
            count -= taken;
            self.copied += taken;
            if count > 0 {
                self.symbol = self.next_symbol();
                self.copied = 0;
            }
        }
    }

    /// The next symbol at the lowest level.
    #[inline]
    fn next_symbol(&mut self) -> u8 {
        let symbols = usize::from(self.table.symbols());
        loop {
            let (level, child) = match self.ancestors.last_mut() {
                None => (0, self.start.pop().expect("the window lies inside the word")),
                Some((Node { level, symbol }, next)) => {
                    let Some(&child) = self.rules.at(*level as usize).block(*symbol).get(*next as usize) else {
                        self.ancestors.pop();
                        continue;
                    };
                    *next += 1;
                    (*level as usize + 1, child)
                }
            };
            let node = self.jumps[level * symbols + usize::from(child)];
            if node.level == self.lowest {
                return node.symbol;
            }
            self.ancestors.push((node, 0));
        }
    }
}
