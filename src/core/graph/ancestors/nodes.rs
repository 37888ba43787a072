//! Gives each distinct ancestor of a pattern a number.
//!
//! With many symbols, small patterns of *sets* would be too many to list. So a pattern of one or two
//! cells is split into its concrete instances, of which there are 528 under 16 symbols. Patterns of 2×2 cannot
//! multiply: each has at most one parent of that size.

use super::NONE;
use super::sets::{Set, Sets, bits};
use crate::core::interner::Interner;
use crate::core::walk::Node;
use crate::core::{Budget, Error};

/// The ancestors met so far.
pub struct Nodes<S> {
    symbols: usize,
    /// Each ancestor's height, width and cells.
    patterns: Interner<[u32; 2], S>,
    /// The node of each concrete pattern, or `NONE`: single cells, then pairs side by side, then pairs one above the
    /// other.
    concrete: Vec<Node>,
}

impl<S: Set> Nodes<S> {
    pub fn new(symbols: usize) -> Self {
        Self { symbols, patterns: Interner::new(), concrete: vec![NONE; symbols + 2 * symbols * symbols] }
    }

    pub fn len(&self) -> usize {
        self.patterns.len()
    }

    /// The nodes of one or two cells that occur where `symbol` has these neighbours.
    pub fn concrete_at(&self, symbol: u8, right: Option<u8>, below: Option<u8>) -> impl Iterator<Item = Node> {
        let pair = |height, other: u8| pair_index(self.symbols, height, symbol.into(), other.into());
        let indices = [Some(symbol.into()), right.map(|right| pair(1, right)), below.map(|below| pair(2, below))];
        indices.into_iter().flatten().map(|index| self.concrete[index]).filter(|&node| node != NONE)
    }

    /// A node's height, width and cells.
    pub fn get(&self, node: Node) -> (usize, usize, &[S]) {
        let ([height, width], cells) = self.patterns.get(node);
        (height as usize, width as usize, cells)
    }

    /// Copies a node's pattern out.
    pub fn load(&self, node: Node, pattern: &mut Sets<S>, budget: &mut Budget) -> Result<(), Error> {
        let cells;
        (pattern.height, pattern.width, cells) = self.get(node);
        pattern.cells.clear();
        budget.reserve(&mut pattern.cells, cells.len())?;
        pattern.cells.extend_from_slice(cells);
        Ok(())
    }

    /// Numbers `pattern`, and calls `found` with its node. A pattern of one or two cells gets a node for each of its
    /// concrete instances instead.
    pub fn intern(
        &mut self,
        pattern: &Sets<S>,
        budget: &mut Budget,
        mut found: impl FnMut(Node, &mut Budget) -> Result<(), Error>,
    ) -> Result<(), Error> {
        let symbols = self.symbols;
        let shape = [pattern.height as u32, pattern.width as u32];
        let mut concrete = |index: usize, cells: &[S]| {
            if self.concrete[index] == NONE {
                self.concrete[index] = self.patterns.append(shape, cells, budget)?;
            }
            found(self.concrete[index], budget)
        };
        match *pattern.cells {
            [only] => bits(only).try_for_each(|symbol| concrete(symbol, &[S::of(symbol)])),
            [first, second] => bits(first).try_for_each(|one| {
                bits(second).try_for_each(|two| {
                    concrete(pair_index(symbols, pattern.height, one, two), &[S::of(one), S::of(two)])
                })
            }),
            _ => found(self.patterns.number(shape, &pattern.cells, budget)?, budget),
        }
    }
}

/// Where `Nodes::concrete` keeps a pair of symbols that is `height` rows high.
fn pair_index(symbols: usize, height: usize, one: usize, two: usize) -> usize {
    symbols + ((height - 1) * symbols + one) * symbols + two
}
