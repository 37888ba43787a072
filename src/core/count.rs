//! Counts a pattern by carrying the counts of its ancestors down from the start symbol.
//!
//! Takes O(depth × links) additions of numbers that have O(depth) digits.

use num_bigint::BigUint;

use super::ancestry::{Ancestry, Link};
use super::corners::{Branch, Corners, Tight};
use super::nodes::{NONE, Node};
use super::weights::Weights;
use super::{Budget, Error, Fractal, Pattern, Window};

/// The number of placements of `pattern` wholly inside `window`, overlaps included.
pub fn count(fractal: &Fractal, window: &Window, pattern: &Pattern, budget: &mut Budget) -> Result<BigUint, Error> {
    match Descent::new(fractal, window, pattern, budget)? {
        Some(descent) => descent.count(budget, |_, _| Ok(())),
        None => Ok(BigUint::ZERO),
    }
}

/// A class of positions in one level's grid: those where `node` occurs and exactly these bounds are tight.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct State {
    pub node: Node,
    pub tight: Tight,
}

/// How the states of each level lead to those of the next.
pub(super) struct Descent {
    pub ancestry: Ancestry,
    pub corners: Corners,
    pub depth: usize,
    start: State,
}

impl Descent {
    /// `None` if the pattern plainly never occurs.
    pub fn new(
        fractal: &Fractal,
        window: &Window,
        pattern: &Pattern,
        budget: &mut Budget,
    ) -> Result<Option<Self>, Error> {
        let Some(corners) = Corners::new(fractal, window, pattern) else { return Ok(None) };
        let ancestry = Ancestry::new(fractal, pattern, budget)?;
        let start = ancestry.start.map(|node| State { node, tight: corners.tight() });
        Ok(start.map(|start| Self { ancestry, corners, depth: fractal.depth(), start }))
    }

    /// Counts the matches, showing `visit` the states that occur at each level from the top.
    pub fn count(
        &self,
        budget: &mut Budget,
        mut visit: impl FnMut(&[State], &mut Budget) -> Result<(), Error>,
    ) -> Result<BigUint, Error> {
        let variants = usize::from(self.start.tight) + 1;
        let key = |state: State| state.node as usize * variants + usize::from(state.tight);
        let mut index_of = budget.filled(NONE, self.ancestry.len() * variants)?;
        let (mut states, mut weights) = (vec![self.start], Weights::one());
        let (mut next_states, mut next_weights) = (Vec::new(), Weights::one());
        visit(&states, budget)?;

        for level in 0..self.depth {
            let height = self.depth - level - 1;
            next_states.clear();
            next_weights.reset_below(&weights);
            for (index, state) in states.iter().enumerate() {
                let weight = weights.get(index);
                let mut add = |node: Node, tight: Tight, ways: u32, budget: &mut Budget| {
                    if ways == 0 || self.ancestry.is_above(node, height) {
                        return budget.spend(4);
                    }
                    let child = State { node, tight };
                    let index = &mut index_of[key(child)];
                    if *index == NONE {
                        *index = next_states.len() as u32;
                        budget.push(&mut next_states, child)?;
                        next_weights.push(budget)?;
                    }
                    next_weights.add(*index as usize, weight, ways);
                    budget.spend(10 + weight.len() + weight.len() / 2)
                };
                if state.tight == 0 {
                    for link in self.ancestry.links(state.node, height) {
                        add(link.child, 0, link.ways, budget)?;
                    }
                    continue;
                }
                for branch in self.corners.branches(level, state.tight) {
                    budget.spend(20)?;
                    for link in self.ancestry.links(state.node, height) {
                        add(link.child, branch.tight, self.ways(link, branch, budget)?, budget)?;
                    }
                }
            }
            for &state in &next_states {
                index_of[key(state)] = NONE;
            }
            std::mem::swap(&mut states, &mut next_states);
            std::mem::swap(&mut weights, &mut next_weights);
            visit(&states, budget)?;
        }

        let matches = (0..states.len()).filter(|&index| self.ancestry.is_pattern(states[index].node));
        let total: BigUint = matches.map(|index| weights.value(index)).sum();
        // Whoever asked will print it, which takes quadratic time.
        budget.overhead(4 * (total.bits() as usize / 64).pow(2))?;
        Ok(total)
    }

    /// How many of a link's offsets lie in a branch.
    fn ways(&self, link: &Link, branch: Branch, budget: &mut Budget) -> Result<u32, Error> {
        let (mut ways, mut steps) = (0, 0);
        for offsets in self.ancestry.offsets(link) {
            ways += (offsets.rows & branch.rows).count_ones() * (offsets.columns & branch.columns).count_ones();
            steps += 12;
        }
        budget.spend(steps).map(|()| ways)
    }
}
