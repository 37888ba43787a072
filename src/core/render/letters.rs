//! Finds single letters of a word, in machine integers.
//!
//! A *node* is a symbol at a level, with the symbols that it becomes some levels further down. Nodes are made when a
//! search first reaches them, so one letter costs little, and each further one hardly anything.

use std::borrow::Cow;

use hashbrown::HashMap;

use crate::core::model::{COLUMN, MAX_SYMBOLS};
use crate::core::{Budget, Error, Fractal, Window, cost};

/// A node takes in further levels for as long as that leaves it at most this many children.
const MOST_CHILDREN: usize = 64;
/// A longer block would be measured again at every level. Only the last rule, which is applied once, may have one.
const LONGEST_BLOCK: usize = 256;

/// A node with more than [`MOST_CHILDREN`] children records where only one in every `SAMPLED` of them begins.
const SAMPLED: usize = 16;

#[derive(Clone, Copy)]
struct Node {
    /// The level of its children.
    level: usize,
    children: Children,
    spacing: Spacing,
}

#[derive(Clone, Copy)]
enum Children {
    /// They are in `children`, from this place on.
    Listed(usize),
    /// They are too many to copy for each depth, and are read from the start, or from the block of this symbol.
    Many(Option<u8>),
}

/// Where a node's children begin.
#[derive(Clone, Copy)]
enum Spacing {
    /// Each is this long.
    Even(u64),
    /// Their offsets are in this range of [`Letters::beginnings`].
    Listed { first: usize, count: usize },
}

/// The nodes of one word at one depth.
#[derive(Default)]
pub struct Letters {
    /// The first is the start.
    nodes: Vec<Node>,
    /// Each entry is a symbol until its node has been looked up, and then [`MAX_SYMBOLS`] plus that node's number.
    children: Vec<u32>,
    beginnings: Vec<u64>,
    /// By level and symbol.
    numbers: HashMap<(usize, u8), u32>,
    /// If all blocks of each rule are equal: how long a symbol at each level becomes.
    even_lengths: Vec<u64>,
}

impl Letters {
    /// The window's column, if the window is one letter that can be found here.
    pub fn column(fractal: &Fractal, window: &Window) -> Option<u64> {
        let span = &window.spans[COLUMN];
        let column =
            u64::try_from(span.first()).ok().filter(|&column| column < u64::MAX && span.first() == span.last())?;
        let rules = fractal.rules().list();
        let repeated = &rules[..rules.len() - fractal.extra_levels()];
        (fractal.is_word() && repeated.iter().all(|rule| rule.largest()[COLUMN] <= LONGEST_BLOCK)).then_some(column)
    }

    /// The place in the alphabet of the letter at a [column](Self::column). `fractal` must be the same each time.
    pub fn name_at(&mut self, fractal: &Fractal, mut column: u64, budget: &mut Budget) -> Result<u8, Error> {
        if self.nodes.is_empty() {
            self.even_lengths = fractal.ruler(COLUMN).even_lengths(budget)?;
            self.add_node(fractal, 0, None, budget)?;
        }
        let mut node = self.nodes[0];
        loop {
            budget.spend(3 * cost::ITEM)?;
            let mut index;
            (index, column) = match node.spacing {
                Spacing::Even(length) => ((column / length) as usize, column % length),
                Spacing::Listed { first, count } => {
                    let beginnings = &self.beginnings[first..][..count];
                    let index = beginnings.partition_point(|&beginning| beginning <= column) - 1;
                    (index, column - beginnings[index])
                }
            };
            let child = match node.children {
                Children::Listed(first) => self.children[first + index] as usize,
                Children::Many(symbol) => {
                    let cells = cells_of(fractal, node.level, symbol);
                    if let Spacing::Listed { .. } = node.spacing {
                        budget.spend(cost::ITEM * SAMPLED)?;
                        index *= SAMPLED;
                        while let Some(rest) = column.checked_sub(self.length(fractal, node.level, cells[index])) {
                            (index, column) = (index + 1, rest);
                        }
                    }
                    cells[index].into()
                }
            };
            if node.level == fractal.depth() {
                return Ok(fractal.name_of()[child]);
            }
            let number = match child.checked_sub(MAX_SYMBOLS) {
                Some(number) => number,
                None => self.look_up(fractal, node, index, child as u8, budget)?,
            };
            node = self.nodes[number];
        }
    }

    /// The number of the node for `symbol`, which is the child of `parent` at `index`.
    fn look_up(
        &mut self,
        fractal: &Fractal,
        parent: Node,
        index: usize,
        symbol: u8,
        budget: &mut Budget,
    ) -> Result<usize, Error> {
        budget.spend(cost::look_up(self.numbers.len(), 0))?;
        let number = self.numbers.get(&(parent.level, symbol)).copied().unwrap_or(self.nodes.len() as u32);
        if number as usize == self.nodes.len() {
            self.add_node(fractal, parent.level + 1, Some(symbol), budget)?;
            budget.hold(4 * size_of::<((usize, u8), u32)>())?;
            self.numbers.insert((parent.level, symbol), number);
        }
        if let Children::Listed(first) = parent.children {
            self.children[first + index] = MAX_SYMBOLS as u32 + number;
        }
        Ok(number as usize)
    }

    /// How long a symbol at `level` becomes, capped at `u64::MAX`.
    fn length(&self, fractal: &Fractal, level: usize, symbol: u8) -> u64 {
        self.even_lengths.get(level).copied().unwrap_or_else(|| fractal.ruler(COLUMN).uneven_length(level, symbol))
    }

    /// Where each of the `cells` at `level` begins. It stops before the first offset that reaches `u64::MAX`.
    fn each_beginning(&self, fractal: &Fractal, level: usize, cells: &[u8]) -> impl Iterator<Item = u64> {
        let after = move |end: &mut u64, &cell| {
            Some(std::mem::replace(end, end.saturating_add(self.length(fractal, level, cell))))
        };
        cells.iter().scan(0, after).take_while(|&beginning| beginning < u64::MAX)
    }

    /// Adds the node for the block of `symbol`, whose cells are at `level`, or else for the start.
    #[cold]
    fn add_node(
        &mut self,
        fractal: &Fractal,
        mut level: usize,
        symbol: Option<u8>,
        budget: &mut Budget,
    ) -> Result<(), Error> {
        let mut cells = Cow::from(cells_of(fractal, level, symbol));
        let is_many = cells.len() > MOST_CHILDREN;
        while !is_many && level < fractal.depth() {
            let rule = fractal.rules().at(level);
            let reached = self.each_beginning(fractal, level, &cells).count();
            let blocks = cells[..reached].iter().flat_map(|&cell| rule.block(cell));
            let below: Vec<_> = blocks.copied().take(MOST_CHILDREN + 1).collect();
            budget.spend(4 * cost::JOB + 2 * cost::ITEM * below.len())?;
            if below.len() > MOST_CHILDREN {
                break;
            }
            (level, cells) = (level + 1, below.into());
        }

        let first_length = self.length(fractal, level, cells[0]);
        let mut spacing = Spacing::Even(first_length);
        if self.even_lengths.is_empty() && level < fractal.depth() {
            budget.spend(3 * cost::ITEM * cells.len())?;
            if cells.iter().any(|&cell| self.length(fractal, level, cell) != first_length) {
                let kept: Vec<_> =
                    self.each_beginning(fractal, level, &cells).step_by(if is_many { SAMPLED } else { 1 }).collect();
                spacing = Spacing::Listed { first: self.beginnings.len(), count: kept.len() };
                budget.reserve(&mut self.beginnings, kept.len())?;
                self.beginnings.extend(kept);
            }
        }
        let children = if is_many { Children::Many(symbol) } else { Children::Listed(self.children.len()) };
        if !is_many {
            budget.reserve(&mut self.children, cells.len())?;
            self.children.extend(cells.iter().map(|&cell| u32::from(cell)));
        }
        budget.push(&mut self.nodes, Node { level, children, spacing })
    }
}

/// The block of `symbol`, whose cells are at `level`, or else the start.
fn cells_of(fractal: &Fractal, level: usize, symbol: Option<u8>) -> &[u8] {
    symbol.map_or(fractal.start().cells(), |symbol| fractal.rules().at(level - 1).block(symbol))
}
