//! The one walk from level to level, which every question about patterns is built on.
//!
//! A [`Graph`] sorts the places in each level's grid into *nodes*, such that a node's children are known without
//! looking at the grid. From the start down, the walk counts the places that have each node, leaving out those outside
//! a window. It takes O(depth × links) additions of numbers that have O(depth) digits.

mod bounds;
mod layers;
mod tally;

use std::ops::Range;

pub use self::bounds::{Bounds, Branches, END, FIRST, Tight};
pub use self::layers::Layers;
pub use self::tally::{State, Tally};
use super::model::{AXES, Part, Shape, WHOLE};
use super::num::Counters;
use super::{Budget, Error, Stage, Steps, cost};

/// A graph's number for a class of places.
pub type Node = u32;
/// The parent of the nodes at level 0. Its block is the start.
pub const ROOT: Node = 0;
/// In a search, the only node at the last level: a cell at which the pattern begins.
pub const MATCH: Node = 0;

/// Takes a child, and the number of digits that lead to it.
pub trait Found<T>: FnMut(T, u64, &mut Budget) -> Result<(), Error> {}
impl<T, F: FnMut(T, u64, &mut Budget) -> Result<(), Error>> Found<T> for F {}

pub trait Graph {
    /// The number of levels, which is also the number of digits in a path.
    fn levels(&self) -> usize;

    /// On each axis, a number that every digit at `level` is below.
    fn widest(&self, level: usize) -> Shape;

    /// Gives `found` the nodes at `level` that lie below `parent`: all of them, or those whose digits are in a `part`.
    fn children(
        &mut self,
        level: usize,
        parent: Node,
        part: Option<&Part>,
        budget: &mut Budget,
        found: impl Found<Node>,
    ) -> Result<(), Error>;

    /// What to blame if the budget ends at `level`.
    fn stage(&self, _level: usize) -> Stage {
        Stage::Levels
    }
}

/// The paths that are already chosen on some axes. An empty one leaves its axis free.
pub type Chosen = [Vec<usize>; AXES];

/// The part at `level` that has the `chosen` digit on each axis before `axis`, and `digits` on `axis` itself.
pub fn narrowed(chosen: &Chosen, level: usize, axis: usize, digits: Range<usize>) -> Part {
    let mut part = WHOLE;
    for (range, path) in part.iter_mut().zip(chosen).take(axis).filter(|(_, path)| !path.is_empty()) {
        *range = path[level]..path[level] + 1;
    }
    part[axis] = digits;
    part
}

pub struct Walk<G> {
    pub graph: G,
    pub bounds: Bounds,
}

impl<G: Graph> Walk<G> {
    /// The state above the start.
    pub fn root(&self) -> State {
        State { node: ROOT, tight: self.bounds.tight() }
    }

    /// Gives `found` the states at `level` that a state leads to, by digits that lie in `part`.
    #[inline(always)]
    #[expect(clippy::inline_always, reason = "a call costs as much as a state with one link does")]
    pub fn moves(
        &mut self,
        level: usize,
        State { node, tight }: State,
        part: &Part,
        budget: &mut Budget,
        mut found: impl Found<State>,
    ) -> Result<(), Error> {
        if tight != 0 {
            return self.moves_within_bounds(level, State { node, tight }, part, budget, found);
        }
        let found = |node, ways, budget: &mut Budget| found(State { node, tight }, ways, budget);
        self.graph.children(level, node, Some(part).filter(|&part| *part != WHOLE), budget, found)
    }

    /// The same for a state at which some bound is tight.
    fn moves_within_bounds(
        &mut self,
        level: usize,
        State { node, tight }: State,
        part: &Part,
        budget: &mut Budget,
        mut found: impl Found<State>,
    ) -> Result<(), Error> {
        let Self { graph, bounds } = self;
        bounds.each_branch(level, tight, part, |part, tight| {
            budget.spend(cost::JOB)?;
            let found = |node, ways, budget: &mut Budget| found(State { node, tight }, ways, budget);
            graph.children(level, node, Some(part), budget, found)
        })
    }

    /// Fills `below` with the children at `level` of every state in `above`, by digits that lie in `part`.
    #[inline]
    pub fn step(
        &mut self,
        level: usize,
        above: &Tally,
        part: &Part,
        below: &mut Tally,
        budget: &mut Budget,
    ) -> Result<(), Error> {
        below.reset(above.counts.stride());
        budget.spend(cost::miss_cache(above.states.len(), above.counts.stride()))?;
        for (index, &state) in above.states.iter().enumerate() {
            let count = above.counts.get(index);
            self.moves(level, state, part, budget, |child, ways, budget: &mut Budget| {
                below.add(child, count, ways, budget)
            })?;
        }
        Ok(())
    }

    /// The tally of the last level. `visit` sees the states of each level on the way.
    pub fn down(
        &mut self,
        budget: &mut Budget,
        visit: impl FnMut(&[State], &mut Budget) -> Result<(), Error>,
    ) -> Result<Tally, Error> {
        self.down_from(0, Tally::of(&[self.root()], budget)?, budget, visit)
    }

    /// Like [`Self::down`], but begins at the level `first`, whose parents are tallied in `above`.
    pub fn down_from(
        &mut self,
        first: usize,
        mut above: Tally,
        budget: &mut Budget,
        mut visit: impl FnMut(&[State], &mut Budget) -> Result<(), Error>,
    ) -> Result<Tally, Error> {
        let mut below = Tally::default();
        let mut from = &mut above;
        let mut to = &mut below;
        visit(&from.states, budget)?;
        let levels = self.graph.levels();
        let mut steady = SteadyLevels::default();
        for level in first..levels {
            let before = budget.steps_left();
            let outcome = self.step(level, from, &WHOLE, to, budget).and_then(|()| visit(&to.states, budget));
            let outcome = outcome.and_then(|()| steady.foresee(&to.states, before, levels - level - 1, budget));
            outcome.map_err(|error| self.graph.stage(level).blame()(error))?;
            (from, to) = (to, from);
        }
        Ok(std::mem::take(from))
    }

    /// For each state in each of `layers`, counts the places at the last level that lie below one place with that
    /// state. The first layer holds the parents of the level `first`, and `part` says which digits count at each level.
    pub fn up(
        &mut self,
        first: usize,
        layers: &Layers,
        part: impl Fn(usize) -> Part,
        budget: &mut Budget,
    ) -> Result<Vec<Counters>, Error> {
        let mut all: Vec<Counters> = Vec::new();
        for layer in (0..layers.len()).rev() {
            let mut counts = Counters::zeros(all.last().map_or(1, Counters::stride), layers[layer].len(), budget)?;
            for (index, &state) in layers[layer].iter().enumerate() {
                let Some(below) = all.last() else {
                    counts.add(index, &[1], 1, budget)?;
                    continue;
                };
                self.moves(first + layer, state, &part(first + layer), budget, |child, ways, budget: &mut Budget| {
                    let place = layers.place(layer + 1, child, budget)?;
                    place.map_or(Ok(()), |place| counts.add(index, below.get(place), ways, budget))
                })?;
            }
            budget.push(&mut all, counts)?;
        }
        all.reverse();
        Ok(all)
    }
}

/// A run of levels with the same number of states, from which the cost of the remaining levels is estimated. Counters
/// only get longer, so later levels will cost no less.
#[derive(Default)]
struct SteadyLevels {
    states: usize,
    levels: usize,
    least_steps: Steps,
}

impl SteadyLevels {
    const LEVELS: usize = 24;

    /// Records a level that began with `before` steps left. Fails now if `levels_left` more levels will clearly not
    /// fit.
    #[inline]
    fn foresee(
        &mut self,
        states: &[State],
        before: Steps,
        levels_left: usize,
        budget: &mut Budget,
    ) -> Result<(), Error> {
        if self.states != states.len() || self.levels == Self::LEVELS {
            *self = Self { states: states.len(), levels: 0, least_steps: Steps::MAX };
        }
        self.levels += 1;
        self.least_steps = self.least_steps.min(before - budget.steps_left());
        if self.levels < Self::LEVELS {
            return Ok(());
        }
        // Require only an eighth of the estimate while a bound is tight. It may stop being tight, and most of the work
        // would then end.
        let eighths = if states.iter().any(|state| state.tight != 0) { 1 } else { 7 };
        budget.require(self.least_steps * levels_left / 8 * eighths)
    }
}
