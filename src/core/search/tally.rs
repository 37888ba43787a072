//! One level of a walk down from the start: the states that occur, and at how many positions each does.

use num_bigint::BigUint;

use super::corners::Tight;
use super::nodes::NONE;
use crate::core::num::Weights;
use crate::core::{Budget, Error, cost};

/// A class of positions in one level's grid: those where `node` occurs and exactly these bounds are tight.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct State {
    /// Whatever the walk numbers: an ancestor, a pair of symbols, or a pattern.
    pub node: u32,
    pub tight: Tight,
}

pub struct Tally {
    pub states: Vec<State>,
    /// In the order of `states`.
    pub weights: Weights,
    /// By node and then tight bounds: the place in `states`, or `NONE`.
    places: Vec<u32>,
    variants: usize,
}

impl Tally {
    /// For positions at which any of the bounds in `tight` may be.
    pub fn new(tight: Tight) -> Self {
        Self { states: Vec::new(), weights: Weights::new(1), places: Vec::new(), variants: usize::from(tight) + 1 }
    }

    /// Forgets every position, and takes counters of `words` from now on.
    #[inline]
    pub fn reset(&mut self, words: usize) {
        for state in &self.states {
            self.places[state.node as usize * self.variants + usize::from(state.tight)] = NONE;
        }
        self.states.clear();
        self.weights.reset(words);
    }

    /// Adds `weight × ways` positions.
    #[inline(always)]
    #[expect(clippy::inline_always, reason = "a call costs as much as a short addition does")]
    pub fn add(&mut self, state: State, weight: &[u64], ways: u32, budget: &mut Budget) -> Result<(), Error> {
        let key = state.node as usize * self.variants + usize::from(state.tight);
        let place = match self.places.get(key) {
            Some(&place) if place != NONE => place as usize,
            _ => self.insert(state, key, budget)?,
        };
        self.weights.add(place, weight, ways);
        budget.spend(cost::multiply_add(weight.len()))
    }

    /// The positions of all the nodes that are `wanted`.
    pub fn total(&self, wanted: impl Fn(u32) -> bool) -> BigUint {
        let places = (0..self.states.len()).filter(|&place| wanted(self.states[place].node));
        places.map(|place| self.weights.value(place)).sum()
    }

    #[inline]
    fn insert(&mut self, state: State, key: usize, budget: &mut Budget) -> Result<usize, Error> {
        if let Some(missing) = key.checked_sub(self.places.len()) {
            budget.pad(&mut self.places, NONE, missing + 16)?;
        }
        self.places[key] = self.states.len() as u32;
        budget.push(&mut self.states, state)?;
        self.weights.push(budget).map(|()| self.states.len() - 1)
    }
}
