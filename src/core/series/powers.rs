//! A pattern's counts at depths that are a period of the rules apart, as powers of one matrix.

use num_bigint::BigUint;

use crate::core::graph::Usual;
use crate::core::model::{Rules, WHOLE};
use crate::core::num::Counters;
use crate::core::walk::{Bounds, Graph, Layers, Node, State, Tally, Walk};
use crate::core::{Budget, Error, Fractal, Pattern, cost};

pub struct Powers<'a> {
    walk: Walk<Usual<'a>>,
    period: usize,
    /// The depth of the first count. The graph does not recur over fewer levels.
    pub first_depth: usize,
    /// Every node that can occur, with a level whose rule substitutes it.
    nodes: Vec<(Node, usize)>,
    /// Those of the start's phase, and the matches `first_depth` levels below each.
    lowest: Layers,
    matches: Counters,
    /// The nodes at the level that has been reached, and how many counts have been given.
    tallies: [Tally; 2],
    given: usize,
}

impl<'a> Powers<'a> {
    /// For the depths that leave this `remainder`, up to `deepest` if that is given.
    pub fn new(
        fractal: &'a Fractal,
        pattern: &'a Pattern,
        remainder: usize,
        deepest: Option<usize>,
        budget: &mut Budget,
    ) -> Result<Self, Error> {
        let period = fractal.rules().period();
        let depth = remainder + period * deepest.map_or(Rules::ENDLESS, |deepest| (deepest - remainder) / period);
        let graph = Usual::new(fractal, 0..=depth, pattern, budget)?;
        let first_depth = depth.checked_sub(graph.settled()).map_or(depth, |above| depth - above / period * period);
        let mut walk = Walk { graph, bounds: Bounds::default() };
        let mut tally = Tally::default();
        walk.step(0, &Tally::of(&[walk.root()], budget)?, &WHOLE, &mut tally, budget)?;

        let (mut nodes, mut seen) = (Vec::new(), Vec::new());
        let mut meet = |node: Node, level: usize, nodes: &mut Vec<_>, budget: &mut Budget| {
            budget.pad(&mut seen, false, node as usize + 1)?;
            budget.spend(cost::ITEM)?;
            if std::mem::replace(&mut seen[node as usize], true) { Ok(()) } else { budget.push(nodes, (node, level)) }
        };
        tally.states.iter().try_for_each(|state| meet(state.node, 1, &mut nodes, budget))?;
        let mut visited = 0;
        while let Some(&(node, level)) = nodes.get(visited).filter(|&&(_, level)| level <= depth - first_depth) {
            let found = |child, _, budget: &mut Budget| meet(child, level + 1, &mut nodes, budget);
            walk.graph.children((level - 1) % period + 1, node, None, budget, found)?;
            visited += 1;
        }

        let first_phase = nodes.iter().filter(|(_, level)| (level - 1) % period == 0);
        let states: Vec<_> = first_phase.map(|&(node, _)| State { node, tight: 0 }).collect();
        let (first, mut lowest) = (depth - first_depth + 1, Layers::default());
        walk.down_from(first, Tally::of(&states, budget)?, budget, |states, budget| lowest.push(states, budget))?;
        let matches = walk.up(first, &lowest, |_| WHOLE, budget)?.swap_remove(0);
        Ok(Self { walk, period, first_depth, nodes, lowest, matches, tallies: [tally, Tally::default()], given: 0 })
    }

    /// The count at the next depth.
    pub fn next(&mut self, budget: &mut Budget) -> Result<BigUint, Error> {
        let [now, next] = &mut self.tallies;
        for level in 1..=if self.given == 0 { 0 } else { self.period } {
            self.walk.step(level, now, &WHOLE, next, budget)?;
            std::mem::swap(now, next);
        }
        self.given += 1;
        self.lowest.total(0, now, &self.matches, budget)
    }

    /// A bound on the length of the counts' recurrence. Nodes whose descendants die out only delay it.
    pub fn longest_recurrence(&mut self, budget: &mut Budget) -> Result<usize, Error> {
        let count = self.nodes.iter().map(|&(node, _)| node as usize + 1).max().unwrap_or(0);
        let (mut is_left, mut left, mut delay) = (budget.filled(true, count)?, self.nodes.clone(), 0usize);
        loop {
            let (mut kept, mut dropped) = (Vec::new(), Vec::new());
            for (node, level) in left {
                let mut has_child = false;
                self.walk.graph.children(
                    (level - 1) % self.period + 1,
                    node,
                    None,
                    budget,
                    |child, _, budget: &mut Budget| {
                        has_child |= is_left[child as usize];
                        budget.spend(cost::ITEM)
                    },
                )?;
                budget.spend(cost::JOB)?;
                if has_child { &mut kept } else { &mut dropped }.push((node, level));
            }
            if dropped.is_empty() {
                let lasting = kept.iter().filter(|(_, level)| (level - 1) % self.period == 0).count();
                return Ok(lasting + delay.div_ceil(self.period));
            }
            for (node, _) in dropped {
                is_left[node as usize] = false;
            }
            (left, delay) = (kept, delay + 1);
        }
    }
}
