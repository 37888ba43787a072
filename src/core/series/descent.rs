//! One walk down the recurring levels of a graph, which gives a pattern's count at every depth on the way.
//!
//! Only a grid's lowest levels depend on its depth, and they depend only on its remainder by the rules' period. So they
//! are worked out once for each remainder, as an [`Ending`], and a count is the walk's tally times an ending.

use std::ops::Range;

use num_bigint::BigUint;

use super::recurring::Recurring;
use crate::core::graph::ChosenGraph;
use crate::core::method::{self, Goal, Method};
use crate::core::model::{Rules, WHOLE};
use crate::core::num::Counters;
use crate::core::walk::{Bounds, Graph, Layers, State, Tally, Walk};
use crate::core::{Budget, Error, Fractal, Pattern};

/// The lowest levels of the grids whose depths leave one remainder.
struct Ending {
    levels: usize,
    /// The first layer has the recurring nodes just above those levels.
    nodes: Layers,
    /// The matches below one place of each of those.
    matches: Counters,
}

pub struct Descent<'a> {
    walk: Walk<ChosenGraph<'a>>,
    recurring: Recurring,
    period: usize,
    /// One for each remainder from `first_remainder` on.
    endings: Vec<Ending>,
    first_remainder: usize,
    /// The level that has been reached, and the places of each node there.
    level: usize,
    tally: Tally,
    /// Keeps its memory for the next level.
    spare: Tally,
}

impl<'a> Descent<'a> {
    /// For the depths that leave one of these `remainders`, up to `deepest` if that is given.
    /// Gives `None` if no level recurs at those depths.
    pub fn new(
        fractal: &'a Fractal,
        pattern: &'a Pattern,
        remainders: Range<usize>,
        deepest: Option<usize>,
        budget: &mut Budget,
    ) -> Result<Option<Self>, Error> {
        method::by_best(fractal, pattern, Goal::EveryDepth, budget, |method, budget| {
            Self::by(method, fractal, pattern, remainders.clone(), deepest, budget)
        })
    }

    pub fn by(
        method: Method,
        fractal: &'a Fractal,
        pattern: &'a Pattern,
        remainders: Range<usize>,
        deepest: Option<usize>,
        budget: &mut Budget,
    ) -> Result<Option<Self>, Error> {
        let period = fractal.rules().period();
        let depth_for = |remainder| match (method, deepest) {
            // Ancestors multiply with the depth, so they are followed no higher than is asked.
            (Method::Ancestors, Some(deepest)) => deepest,
            _ => Self::graph_depth(period, remainder, deepest),
        };
        let deepest = deepest.unwrap_or(Rules::ENDLESS * period);
        let mut graph = ChosenGraph::new(method, fractal, 0..=depth_for(remainders.start), pattern, budget)?;
        if graph.settled() >= deepest {
            return Ok(None);
        }
        let last_level = deepest.next_multiple_of(period) + remainders.start - graph.settled();
        let mut descent = Self {
            recurring: Recurring::new(&mut graph, period, last_level, budget)?,
            walk: Walk { graph, bounds: Bounds::default() },
            period,
            endings: Vec::new(),
            first_remainder: remainders.start,
            level: 0,
            tally: Tally::default(),
            spare: Tally::default(),
        };
        for remainder in remainders {
            // Only tiles apply to a list of rules, so the other graphs have just one remainder.
            if let ChosenGraph::Tiles(tiles) = &mut descent.walk.graph {
                tiles.set_depth(depth_for(remainder), budget)?;
            }
            if descent.walk.graph.settled() >= deepest {
                return Ok(None);
            }
            let ending = descent.ending(depth_for(remainder), budget)?;
            budget.push(&mut descent.endings, ending)?;
        }
        let root = Tally::of(&[descent.walk.root()], budget)?;
        descent.walk.step(0, &root, &WHOLE, &mut descent.tally, budget)?;
        Ok(Some(descent))
    }

    /// The depth of the graph for a `remainder`. Tiles show that they recur only in a grid that is some periods deeper
    /// than any that is asked about.
    pub fn graph_depth(period: usize, remainder: usize, deepest: Option<usize>) -> usize {
        (deepest.map_or(Rules::ENDLESS, |deepest| deepest / period) + 2) * period + remainder
    }

    /// Whether `depth` leaves one of its remainders.
    pub fn serves(&self, depth: usize) -> bool {
        (self.first_remainder..self.first_remainder + self.endings.len()).contains(&(depth % self.period))
    }

    /// The ending of the graph, which is at `depth`.
    fn ending(&mut self, depth: usize, budget: &mut Budget) -> Result<Ending, Error> {
        let levels = self.walk.graph.settled();
        let top = depth - levels;
        self.tally.reset(1);
        for node in self.recurring.nodes_at(top) {
            self.tally.add(State { node, tight: 0 }, &[1], 1, budget)?;
        }
        let mut nodes = Layers::default();
        nodes.push(&self.tally.states, budget)?;
        for level in top + 1..self.walk.graph.levels() {
            self.step(level, budget)?;
            nodes.push(&self.tally.states, budget)?;
        }
        let matches = self.walk.up(top + 1, &nodes, |_| WHOLE, budget)?.swap_remove(0);
        Ok(Ending { levels, nodes, matches })
    }

    /// Moves the tally to the graph's `level`, from the one above.
    fn step(&mut self, level: usize, budget: &mut Budget) -> Result<(), Error> {
        self.walk.step(level, &self.tally, &WHOLE, &mut self.spare, budget)?;
        std::mem::swap(&mut self.tally, &mut self.spare);
        Ok(())
    }

    /// The least depth from which [`Self::count`] has an answer.
    pub fn first_depth(&self) -> usize {
        self.endings.iter().map(|ending| ending.levels).max().unwrap_or(0)
    }

    /// The count at `depth`, unless the grid is too shallow to have its ending, or the walk has passed that.
    /// A deeper grid's ending begins no higher, so none is passed if the depths are asked in order.
    pub fn count(&mut self, depth: usize, budget: &mut Budget) -> Result<Option<BigUint>, Error> {
        let index = depth % self.period - self.first_remainder;
        let level = depth.checked_sub(self.endings[index].levels).filter(|&level| level >= self.level);
        let Some(level) = level else { return Ok(None) };
        while self.level < level {
            self.step(self.level % self.period + 1, budget)?;
            self.level += 1;
        }
        let Ending { nodes, matches, .. } = &self.endings[index];
        nodes.total(0, &self.tally, matches, budget).map(Some)
    }

    /// A bound, in periods, on the length of the recurrence that the counts obey from [`Self::first_depth`] on.
    pub fn longest_recurrence(&self, budget: &mut Budget) -> Result<usize, Error> {
        let with_matches = self.endings.iter().flat_map(|Ending { nodes, matches, .. }| {
            nodes[0].iter().enumerate().filter(|&(index, _)| matches.bits(index) > 0).map(|(_, state)| state.node)
        });
        budget.with_scratch(|budget| self.recurring.longest_recurrence(with_matches, budget))
    }
}
