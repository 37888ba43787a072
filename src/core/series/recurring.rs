//! The part of a graph that is the same at every level, or at every period of the rules.

use crate::core::walk::{Graph, Node, ROOT};
use crate::core::{Budget, Error, cost};

pub struct Recurring {
    period: usize,
    /// Every node that can occur there, with its phase.
    nodes: Vec<(Node, usize)>,
    /// Each child and parent among them, in order.
    links: Vec<(Node, Node)>,
}

impl Recurring {
    /// Finds the nodes that occur down to the level `last`. The graph's nodes must recur in its first `period` levels.
    pub fn new(graph: &mut impl Graph, period: usize, last: usize, budget: &mut Budget) -> Result<Self, Error> {
        // Each with the first level at which it occurs.
        let mut nodes = Vec::new();
        let mut links = Vec::new();
        let mut seen = Vec::new();
        let mut meet = |node: Node, level: usize, nodes: &mut Vec<_>, budget: &mut Budget| {
            budget.pad(&mut seen, false, node as usize + 1)?;
            budget.spend(2 * cost::JOB)?;
            if std::mem::replace(&mut seen[node as usize], true) { Ok(()) } else { budget.push(nodes, (node, level)) }
        };
        graph.children(0, ROOT, None, budget, |node, _, budget: &mut Budget| meet(node, 0, &mut nodes, budget))?;
        let mut visited = 0;
        while let Some(&(parent, level)) = nodes.get(visited).filter(|&&(_, level)| level < last) {
            graph.children(level % period + 1, parent, None, budget, |child, _, budget: &mut Budget| {
                budget.push(&mut links, (child, parent))?;
                meet(child, level + 1, &mut nodes, budget)
            })?;
            visited += 1;
        }
        links.sort_unstable();
        for (_, level) in &mut nodes {
            *level %= period;
        }
        nodes.sort_unstable_by_key(|&(_, phase)| phase);
        Ok(Self { period, nodes, links })
    }

    /// The nodes that can occur at a level.
    pub fn nodes_at(&self, level: usize) -> impl Iterator<Item = Node> {
        let phase = level % self.period;
        let nodes = &self.nodes[self.nodes.partition_point(|node| node.1 < phase)..];
        nodes.iter().take_while(move |node| node.1 == phase).map(|node| node.0)
    }

    fn parents(&self, child: Node) -> impl Iterator<Item = Node> {
        let links = &self.links[self.links.partition_point(|link| link.0 < child)..];
        links.iter().take_while(move |link| link.0 == child).map(|link| link.1)
    }

    /// A bound, in periods, on the length of the recurrence that the places of the `counted` nodes obey.
    ///
    /// Only nodes that lead to a counted one matter. Of those, the ones whose descendants die out add no roots, and
    /// only delay the recurrence for as long as that takes.
    pub fn longest_recurrence(&self, counted: impl Iterator<Item = Node>, budget: &mut Budget) -> Result<usize, Error> {
        let numbers = self.nodes.iter().map(|&(node, _)| node as usize + 1).max().unwrap_or(0);
        budget.hold(3 * size_of::<Node>() * self.nodes.len())?;
        budget.spend(6 * cost::JOB * self.nodes.len() + 2 * cost::ITEM * self.links.len())?;

        let mut matters = budget.filled(false, numbers)?;
        let mut is_new = |node: &Node| !std::mem::replace(&mut matters[*node as usize], true);
        let mut mattering: Vec<Node> = counted.filter(&mut is_new).collect();
        // For each node, its children that matter and are not yet known to die out.
        let mut children = budget.filled(0u32, numbers)?;
        let mut visited = 0;
        while let Some(&child) = mattering.get(visited) {
            for parent in self.parents(child) {
                children[parent as usize] += 1;
                mattering.extend(Some(parent).filter(&mut is_new));
            }
            visited += 1;
        }

        let mut dying: Vec<_> = mattering.into_iter().filter(|&node| children[node as usize] == 0).collect();
        let mut delay = 0usize;
        while !dying.is_empty() {
            let has_lost_its_last_child = |&parent: &Node| {
                children[parent as usize] -= 1;
                children[parent as usize] == 0
            };
            dying = dying.iter().flat_map(|&child| self.parents(child)).filter(has_lost_its_last_child).collect();
            delay += 1;
        }
        let lasting = self.nodes_at(0).filter(|&node| children[node as usize] > 0).count();
        Ok(lasting + delay.div_ceil(self.period))
    }
}
