//! Merges the children found at many digits into one link for each distinct child.

use crate::core::walk::{Found, Node};
use crate::core::{Budget, Error};

#[derive(Default)]
pub struct Gather {
    /// By node: how often it has been met.
    ways: Vec<u32>,
    met: Vec<Node>,
}

impl Gather {
    #[inline]
    pub fn add(&mut self, node: Node, ways: u32, budget: &mut Budget) -> Result<(), Error> {
        let Some(known @ 1..) = self.ways.get_mut(node as usize) else { return self.meet(node, ways, budget) };
        *known += ways;
        Ok(())
    }

    /// Adds a node that has no ways yet.
    #[inline(never)]
    fn meet(&mut self, node: Node, ways: u32, budget: &mut Budget) -> Result<(), Error> {
        budget.pad(&mut self.ways, 0, node as usize + 1)?;
        self.ways[node as usize] = ways;
        if ways > 0 { budget.push(&mut self.met, node) } else { Ok(()) }
    }

    /// Gives `found` each node that has been met, and forgets them.
    #[inline]
    pub fn drain(&mut self, budget: &mut Budget, mut found: impl Found<Node>) -> Result<(), Error> {
        self.met
            .drain(..)
            .try_for_each(|node| found(node, std::mem::take(&mut self.ways[node as usize]).into(), budget))
    }
}
