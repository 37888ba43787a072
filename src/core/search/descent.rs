//! Counts a pattern by carrying the counts of its ancestors down from the start.
//!
//! Takes O(depth × links) additions of numbers that have O(depth) digits.

use std::ops::RangeInclusive;

use num_bigint::BigUint;

use super::ancestry::{Ancestry, Link};
use super::corners::{Branch, Corners, Tight};
use super::nodes::Node;
use super::seeds::Seeds;
use super::tally::{State, Tally};
use crate::core::{Budget, Error, Fractal, Pattern, Progress, Window, cost};

/// Sorted states for each level, from the top.
pub type Layers = Vec<Vec<State>>;

/// How the states of each level lead to those of the next.
pub struct Descent<'a> {
    pub ancestry: Ancestry,
    pub corners: Corners,
    pub depth: usize,
    seeds: Seeds<'a>,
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
        let mut tallies = [(); 2].map(|()| Tally::new(self.corners.tight()));
        let [mut above, mut next] = tallies.each_mut();
        for row in self.corners.top_rows() {
            self.seeds(row, self.corners.top_columns(), budget, |_, state, budget| next.add(state, &[1], 1, budget))?;
        }

        // Many states have the same tight bounds, so a level's branches are listed once for each set of them.
        let mut branches = Vec::new();
        for level in 0..self.depth {
            let mut listed = [(0, 0); 16];
            branches.clear();
            budget.reach(Progress::Levels { done: level });
            visit(&next.states, budget)?;
            (above, next) = (next, above);
            next.reset(above.weights.words_below());

            let height = self.depth - level - 1;
            for (index, state) in above.states.iter().enumerate() {
                let weight = above.weights.get(index);
                let mut add = |node: Node, tight: Tight, ways: u32, budget: &mut Budget| {
                    if ways == 0 || self.ancestry.is_above(node, height) {
                        return budget.spend(cost::SKIP_LINK);
                    }
                    next.add(State { node, tight }, weight, ways, budget)
                };
                if state.tight == 0 {
                    for link in self.ancestry.links(state.node, height) {
                        add(link.child, 0, link.ways, budget)?;
                    }
                    continue;
                }
                let (from, to) = &mut listed[usize::from(state.tight)];
                if *to == 0 {
                    *from = branches.len() as u8;
                    self.corners.branches(level, state.tight).for_each(|branch| branches.push(branch));
                    *to = branches.len() as u8;
                }
                for &branch in &branches[usize::from(*from)..usize::from(*to)] {
                    budget.spend(cost::BRANCH)?;
                    for link in self.ancestry.links(state.node, height) {
                        add(link.child, branch.tight, self.ways(link, branch, budget)?, budget)?;
                    }
                }
            }
        }
        visit(&next.states, budget)?;
        Ok(next.total(|node| self.ancestry.is_pattern(node)))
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
