//! Gives each distinct ancestor of a pattern a number.
//!
//! With many symbols, small patterns of *sets* would be too many to list. So a pattern of one or two
//! cells is split into its concrete instances, of which there are at most 528. Patterns of 2×2 cannot
//! multiply: each has at most one parent of that size.

use std::hash::BuildHasher;

use hashbrown::{DefaultHashBuilder, HashTable};

use super::symbol::{Set, bits};
use super::{Budget, Error, Pattern};

/// An ancestor's number, in order of discovery.
pub(super) type Node = u32;
pub(super) const NONE: u32 = u32::MAX;

struct Entry {
    /// Where its cells begin in `Nodes::cells`.
    at: usize,
    height: u32,
    width: u32,
    /// How many levels above the pattern it was first met.
    distance: u32,
}

/// The ancestors met so far.
pub(super) struct Nodes {
    symbols: usize,
    entries: Vec<Entry>,
    cells: Vec<Set>,
    /// The concrete patterns: single cells, then pairs side by side, then pairs one above the other.
    concrete: Vec<Node>,
    /// All other patterns, each with its hash.
    table: HashTable<(u64, Node)>,
    hasher: DefaultHashBuilder,
}

impl Nodes {
    pub fn new(symbols: usize) -> Self {
        Self {
            symbols,
            entries: Vec::new(),
            cells: Vec::new(),
            concrete: vec![NONE; symbols + 2 * symbols * symbols],
            table: HashTable::with_capacity(14),
            hasher: DefaultHashBuilder::default(),
        }
    }

    pub fn len(&self) -> usize {
        self.entries.len()
    }

    /// The fewest levels between a node and the pattern.
    pub fn distance(&self, node: Node) -> u32 {
        self.entries[node as usize].distance
    }

    /// The node that is one cell of `symbol`, if it has been met.
    pub fn single(&self, symbol: u8) -> Option<Node> {
        Some(self.concrete[usize::from(symbol)]).filter(|&node| node != NONE)
    }

    /// Copies a node's pattern out.
    pub fn load(&self, node: Node, pattern: &mut Pattern, budget: &mut Budget) -> Result<(), Error> {
        let entry = &self.entries[node as usize];
        (pattern.height, pattern.width) = (entry.height as usize, entry.width as usize);
        let cells = &self.cells[entry.at..][..pattern.height * pattern.width];
        pattern.cells.clear();
        budget.reserve(&mut pattern.cells, cells.len())?;
        pattern.cells.extend_from_slice(cells);
        Ok(())
    }

    /// Calls `found` with nodes whose occurrences, taken together, are the pattern's.
    pub fn intern(
        &mut self,
        pattern: &Pattern,
        distance: u32,
        budget: &mut Budget,
        mut found: impl FnMut(Node, &mut Budget) -> Result<(), Error>,
    ) -> Result<(), Error> {
        let symbols = self.symbols;
        let mut concrete = |index: usize, cells: &[Set]| {
            if self.concrete[index] == NONE {
                self.concrete[index] = self.add(pattern, cells, distance, budget)?;
            }
            found(self.concrete[index], budget)
        };
        match *pattern.cells {
            [only] => bits(only).try_for_each(|symbol| concrete(symbol, &[1 << symbol])),
            [first, second] => {
                let base = symbols + (pattern.height - 1) * symbols * symbols;
                bits(first).try_for_each(|one| {
                    bits(second).try_for_each(|two| concrete(base + one * symbols + two, &[1 << one, 1 << two]))
                })
            }
            _ => found(self.intern_whole(pattern, distance, budget)?, budget),
        }
    }

    fn intern_whole(&mut self, pattern: &Pattern, distance: u32, budget: &mut Budget) -> Result<Node, Error> {
        // A large table misses the cache on every probe.
        budget.spend(if self.table.len() < 4096 { 30 } else { 200 } + pattern.cells.len() / 2)?;
        let hash = self.hasher.hash_one(&pattern.cells) ^ pattern.width as u64;
        let known = self.table.find(hash, |&(other, node)| {
            let Entry { at, height, width, .. } = self.entries[node as usize];
            other == hash
                && (height as usize, width as usize) == (pattern.height, pattern.width)
                && self.cells[at..].starts_with(&pattern.cells)
        });
        if let Some(&(_, node)) = known {
            return Ok(node);
        }
        // A table that has just doubled is under half full, and the old one was held beside it.
        budget.hold(4 * size_of::<(u64, Node)>())?;
        let node = self.add(pattern, &pattern.cells, distance, budget)?;
        self.table.insert_unique(hash, (hash, node), |&(hash, _)| hash);
        Ok(node)
    }

    fn add(&mut self, shape: &Pattern, cells: &[Set], distance: u32, budget: &mut Budget) -> Result<Node, Error> {
        let entry = Entry { at: self.cells.len(), height: shape.height as u32, width: shape.width as u32, distance };
        budget.push(&mut self.entries, entry)?;
        budget.reserve(&mut self.cells, cells.len())?;
        self.cells.extend_from_slice(cells);
        Ok(self.entries.len() as Node - 1)
    }
}
