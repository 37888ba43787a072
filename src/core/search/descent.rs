//! Counts a pattern by carrying the counts of its ancestors down from the start.
//!
//! Takes O(depth × links) additions of numbers that have O(depth) digits.

use std::ops::RangeInclusive;

use num_bigint::BigUint;

use super::ancestry::{Ancestry, Link};
use super::corners::{Branch, Corners, Tight};
use super::nodes::{NONE, Node};
use super::seeds::Seeds;
use crate::core::num::Weights;
use crate::core::{Budget, Error, Fractal, Pattern, Progress, Window, cost};

/// A class of positions in one level's grid: those where `node` occurs and exactly these bounds are tight.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct State {
    pub node: Node,
    pub tight: Tight,
}

/// Sorted states for each level, from the top.
pub type Layers = Vec<Vec<State>>;

/// How the states of each level lead to those of the next.
pub struct Descent<'a> {
    pub ancestry: Ancestry,
    pub corners: Corners,
    pub depth: usize,
    seeds: Seeds<'a>,
}

/// The states that occur at one level, and at how many positions each does.
struct Level {
    states: Vec<State>,
    weights: Weights,
}

impl<'a> Descent<'a> {
    /// `None` if the pattern is larger than the window.
    pub fn new(
        fractal: &'a Fractal,
        window: &Window,
        pattern: &Pattern,
        budget: &mut Budget,
    ) -> Result<Option<Self>, Error> {
        let Some(corners) = Corners::new(fractal, window, (pattern.height, pattern.width)) else { return Ok(None) };
        let (ancestry, seeds) = Ancestry::new(fractal, pattern, fractal.depth()..=fractal.depth(), budget)?;
        Ok(Some(Self { ancestry, corners, depth: fractal.depth(), seeds }))
    }

    /// Calls `found` with the column and state of everything that occurs in part of a row of the start, from the left.
    pub fn seeds(
        &self,
        row: usize,
        columns: RangeInclusive<usize>,
        budget: &mut Budget,
        mut found: impl FnMut(usize, State, &mut Budget) -> Result<(), Error>,
    ) -> Result<(), Error> {
        self.seeds.in_row(row, columns, budget, |column, node, budget| {
            found(column, State { node, tight: self.corners.tight_at(row, column) }, budget)
        })
    }

    /// Counts the matches, showing `visit` the states that occur at each level from the top.
    pub fn count(
        &self,
        budget: &mut Budget,
        mut visit: impl FnMut(&[State], &mut Budget) -> Result<(), Error>,
    ) -> Result<BigUint, Error> {
        let variants = usize::from(self.corners.tight()) + 1;
        let key = |state: State| state.node as usize * variants + usize::from(state.tight);
        let mut index_of = budget.filled(NONE, self.ancestry.len() * variants)?;
        let [mut above, mut next] = [(); 2].map(|()| Level { states: Vec::new(), weights: Weights::new(1) });
        for row in self.corners.top_rows() {
            self.seeds(row, self.corners.top_columns(), budget, |_, state, budget| {
                next.add(state, &mut index_of[key(state)], &[1], 1, budget)
            })?;
        }

        for level in 0..self.depth {
            budget.reach(Progress::Levels { done: level });
            visit(&next.states, budget)?;
            for &state in &next.states {
                index_of[key(state)] = NONE;
            }
            std::mem::swap(&mut above, &mut next);
            next.states.clear();
            next.weights.reset_below(&above.weights);

            let height = self.depth - level - 1;
            for (index, state) in above.states.iter().enumerate() {
                let weight = above.weights.get(index);
                let mut add = |node: Node, tight: Tight, ways: u32, budget: &mut Budget| {
                    if ways == 0 || self.ancestry.is_above(node, height) {
                        return budget.spend(cost::SKIP_LINK);
                    }
                    let child = State { node, tight };
                    next.add(child, &mut index_of[key(child)], weight, ways, budget)
                };
                if state.tight == 0 {
                    for link in self.ancestry.links(state.node, height) {
                        add(link.child, 0, link.ways, budget)?;
                    }
                    continue;
                }
                for branch in self.corners.branches(level, state.tight) {
                    budget.spend(cost::BRANCH)?;
                    for link in self.ancestry.links(state.node, height) {
                        add(link.child, branch.tight, self.ways(link, branch, budget)?, budget)?;
                    }
                }
            }
        }
        visit(&next.states, budget)?;

        let matches = (0..next.states.len()).filter(|&index| self.ancestry.is_pattern(next.states[index].node));
        let total: BigUint = matches.map(|index| next.weights.value(index)).sum();
        // Whoever asked will print it.
        budget.overhead(cost::convert(total.bits() as usize / 64))?;
        Ok(total)
    }

    /// How many of a link's offsets lie in a branch.
    #[inline]
    pub fn ways(&self, link: &Link, branch: Branch, budget: &mut Budget) -> Result<u32, Error> {
        let (mut ways, mut steps) = (0, 0);
        for offsets in self.ancestry.offsets(link) {
            ways += (offsets.rows & branch.rows).count_ones() * (offsets.columns & branch.columns).count_ones();
            steps += cost::COUNT_OFFSETS;
        }
        budget.spend(steps).map(|()| ways)
    }
}

impl Level {
    /// Adds `weight × ways` positions to `state`. `index` is its place in this level, or `NONE`.
    #[inline]
    fn add(
        &mut self,
        state: State,
        index: &mut u32,
        weight: &[u64],
        ways: u32,
        budget: &mut Budget,
    ) -> Result<(), Error> {
        if *index == NONE {
            *index = self.states.len() as u32;
            budget.push(&mut self.states, state)?;
            self.weights.push(budget)?;
        }
        self.weights.add(*index as usize, weight, ways);
        budget.spend(cost::multiply_add(weight.len()))
    }
}
