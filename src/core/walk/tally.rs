//! One level of a walk: the states that occur, and at how many places each does.

use super::{Node, Tight};
use crate::core::num::Counters;
use crate::core::{Budget, Error};

const ABSENT: u32 = u32::MAX;

/// The places in one level's grid that have `node`, and at which exactly these bounds are tight.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct State {
    pub node: Node,
    pub tight: Tight,
}

#[derive(Default)]
pub struct Tally {
    pub states: Vec<State>,
    /// In the order of `states`.
    pub counts: Counters,
    /// By node: the place in `states` of its state with no tight bound.
    free: Vec<u32>,
    /// Like `free`, for states with tight bounds: by the set of tight bounds, and then by node.
    tight: Vec<Vec<u32>>,
}

impl Tally {
    /// A tally in which each of `states` occurs at one place.
    pub fn of(states: &[State], budget: &mut Budget) -> Result<Self, Error> {
        let mut tally = Self::default();
        states.iter().try_for_each(|&state| tally.add(state, &[1], 1, budget)).map(|()| tally)
    }

    /// Empties the tally. New counters will be `words` words long.
    #[inline]
    pub fn reset(&mut self, words: usize) {
        for &State { node, tight } in &self.states {
            (if tight == 0 { &mut self.free } else { &mut self.tight[usize::from(tight)] })[node as usize] = ABSENT;
        }
        self.states.clear();
        self.counts.reset(words);
    }

    /// Adds `count × ways` places.
    #[inline(always)]
    #[expect(clippy::inline_always, reason = "a call costs as much as a short addition does")]
    pub fn add(&mut self, state: State, count: &[u64], ways: u64, budget: &mut Budget) -> Result<(), Error> {
        let places = if state.tight == 0 { Some(&self.free) } else { self.tight.get(usize::from(state.tight)) };
        let place = match places.and_then(|places| places.get(state.node as usize)) {
            Some(&place) if place != ABSENT => place as usize,
            _ => self.insert(state, budget)?,
        };
        self.counts.add(place, count, ways, budget)
    }

    #[inline]
    fn insert(&mut self, state: State, budget: &mut Budget) -> Result<usize, Error> {
        let places = if state.tight == 0 {
            &mut self.free
        } else {
            budget.pad(&mut self.tight, Vec::new(), usize::from(state.tight) + 1)?;
            &mut self.tight[usize::from(state.tight)]
        };
        budget.pad(places, ABSENT, (state.node as usize | 15) + 1)?;
        places[state.node as usize] = self.states.len() as u32;
        budget.push(&mut self.states, state)?;
        self.counts.push(budget).map(|()| self.states.len() - 1)
    }
}
