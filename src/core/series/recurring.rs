//! The part of a graph that is the same at every level, or at every period of the rules.

use crate::core::model::WHOLE;
use crate::core::num::Counters;
use crate::core::walk::{Graph, Layers, Node, ROOT, State, Tally, Walk};
use crate::core::{Budget, Error, cost};

pub struct Recurring {
    period: usize,
    /// Every node that can occur there, with the first level at which it does.
    nodes: Vec<(Node, usize)>,
    /// Each child and parent among them, in order.
    links: Vec<(Node, Node)>,
    /// The first layer has those of the start's phase. `matches` has the matches below each, at the lowest level.
    pub lowest: Layers,
    pub matches: Counters,
}

impl Recurring {
    /// Explores a graph whose nodes recur down to the level `lowest`, which is a multiple of the `period`.
    pub fn new(walk: &mut Walk<impl Graph>, period: usize, lowest: usize, budget: &mut Budget) -> Result<Self, Error> {
        let (mut nodes, mut links, mut seen) = (Vec::new(), Vec::new(), Vec::new());
        let mut meet = |node: Node, level: usize, nodes: &mut Vec<_>, budget: &mut Budget| {
            budget.pad(&mut seen, false, node as usize + 1)?;
            budget.spend(2 * cost::JOB)?;
            if std::mem::replace(&mut seen[node as usize], true) { Ok(()) } else { budget.push(nodes, (node, level)) }
        };
        walk.graph.children(0, ROOT, None, budget, |node, _, budget: &mut Budget| meet(node, 0, &mut nodes, budget))?;
        let mut visited = 0;
        while let Some(&(parent, level)) = nodes.get(visited).filter(|&&(_, level)| level < lowest) {
            walk.graph.children(level % period + 1, parent, None, budget, |child, _, budget: &mut Budget| {
                budget.push(&mut links, (child, parent))?;
                meet(child, level + 1, &mut nodes, budget)
            })?;
            visited += 1;
        }
        links.sort_unstable();

        let (mut first_phase, mut layers) = (Tally::default(), Layers::default());
        for &(node, _) in nodes.iter().filter(|(_, level)| level % period == 0) {
            first_phase.add(State { node, tight: 0 }, &[1], 1, budget)?;
        }
        walk.down_from(lowest + 1, first_phase, budget, |states, budget| layers.push(states, budget))?;
        let matches = walk.up(lowest + 1, &layers, |_| WHOLE, budget)?.swap_remove(0);
        Ok(Self { period, nodes, links, lowest: layers, matches })
    }

    fn parents(&self, child: Node) -> impl Iterator<Item = Node> {
        let links = &self.links[self.links.partition_point(|link| link.0 < child)..];
        links.iter().take_while(move |link| link.0 == child).map(|link| link.1)
    }

    /// A bound on the length of the recurrence that counts obey from one period to the next.
    /// Nodes whose descendants die out only delay it, by as long as that takes.
    pub fn longest_recurrence(&self, budget: &mut Budget) -> Result<usize, Error> {
        budget.hold(size_of::<Node>() * self.nodes.len())?;
        budget.spend(3 * cost::JOB * self.nodes.len() + cost::ITEM * self.links.len())?;
        let mut children =
            budget.filled(0u32, self.nodes.iter().map(|&(node, _)| node as usize + 1).max().unwrap_or(0))?;
        self.links.iter().for_each(|&(_, parent)| children[parent as usize] += 1);
        let mut dying: Vec<_> =
            self.nodes.iter().map(|&(node, _)| node).filter(|&node| children[node as usize] == 0).collect();
        let mut delay = 0usize;
        while !dying.is_empty() {
            let is_childless = |&parent: &Node| {
                children[parent as usize] -= 1;
                children[parent as usize] == 0
            };
            (dying, delay) =
                (dying.iter().flat_map(|&child| self.parents(child)).filter(is_childless).collect(), delay + 1);
        }
        let lasting =
            self.nodes.iter().filter(|&&(node, level)| level % self.period == 0 && children[node as usize] > 0);
        Ok(lasting.count() + delay.div_ceil(self.period))
    }
}
