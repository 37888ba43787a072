//! Gives each distinct ancestor of a pattern a number.
//!
//! With many symbols, small patterns of *sets* would be too many to list. So a pattern of one or two
//! cells is split into its concrete instances, of which there are at most 528. Patterns of 2×2 cannot
//! multiply: each has at most one parent of that size.

use std::hash::BuildHasher;

use hashbrown::{DefaultHashBuilder, HashTable};

use crate::core::model::{Set, bits};
use crate::core::{Budget, Error, Pattern, cost};

/// An ancestor's number, in order of discovery.
pub type Node = u32;
pub const NONE: u32 = u32::MAX;

struct Entry {
    /// Where its cells begin in `Nodes::cells`.
    at: usize,
    height: u32,
    width: u32,
    /// How many levels above the pattern it was first met.
    distance: u32,
}

/// The ancestors met so far.
pub struct Nodes {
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

    /// The nodes of one or two cells that occur where `symbol` has these neighbours.
    pub fn concrete_at(&self, symbol: u8, right: Option<u8>, below: Option<u8>) -> impl Iterator<Item = Node> {
        let pair = |height, other: u8| pair_index(self.symbols, height, symbol.into(), other.into());
        let indices = [Some(symbol.into()), right.map(|right| pair(1, right)), below.map(|below| pair(2, below))];
        indices.into_iter().flatten().map(|index| self.concrete[index]).filter(|&node| node != NONE)
    }

    /// A node's height, width and cells.
    pub fn get(&self, node: Node) -> (usize, usize, &[Set]) {
        let Entry { at, height, width, .. } = self.entries[node as usize];
        (height as usize, width as usize, &self.cells[at..][..height as usize * width as usize])
    }

    /// Copies a node's pattern out.
    pub fn load(&self, node: Node, pattern: &mut Pattern, budget: &mut Budget) -> Result<(), Error> {
        let cells;
        (pattern.height, pattern.width, cells) = self.get(node);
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
            [first, second] => bits(first).try_for_each(|one| {
                bits(second)
                    .try_for_each(|two| concrete(pair_index(symbols, pattern.height, one, two), &[1 << one, 1 << two]))
            }),
            _ => found(self.intern_whole(pattern, distance, budget)?, budget),
        }
    }

    fn intern_whole(&mut self, pattern: &Pattern, distance: u32, budget: &mut Budget) -> Result<Node, Error> {
        budget.spend(cost::look_up(self.table.len(), pattern.cells.len()))?;
        let hash = self.hasher.hash_one(&pattern.cells) ^ pattern.width as u64;
        let wanted = (pattern.height, pattern.width, &pattern.cells[..]);
        let known = self.table.find(hash, |&(other, node)| other == hash && self.get(node) == wanted);
        if let Some(&(_, node)) = known {
            return Ok(node);
        }
        budget.grow_table::<(u64, Node)>()?;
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

/// Where `Nodes::concrete` keeps a pair of symbols that is `height` rows high.
fn pair_index(symbols: usize, height: usize, one: usize, two: usize) -> usize {
    symbols + ((height - 1) * symbols + one) * symbols + two
}
