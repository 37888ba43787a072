//! The states of every level of a walk, kept for walking it again.

use std::ops::{Index, Range};

use num_bigint::BigUint;

use super::{State, Tally};
use crate::core::num::Counters;
use crate::core::{Budget, Error, Steps, cost};

/// A sorted set of states for each layer. Layer `level` holds the parents of that level's digits.
#[derive(Default)]
pub struct Layers {
    states: Vec<State>,
    ranges: Vec<Range<u32>>,
}

impl Layers {
    pub fn len(&self) -> usize {
        self.ranges.len()
    }

    /// Forgets a layer, and all that were set after it.
    pub fn forget_from(&mut self, layer: usize) {
        self.states.truncate(self.ranges.get(layer).map_or(self.states.len(), |range| range.start as usize));
        self.ranges.truncate(layer);
    }

    pub fn clear(&mut self) {
        self.states.clear();
    }

    /// Sets a layer to `states`, which must be distinct.
    pub fn set(&mut self, layer: usize, states: &[State], budget: &mut Budget) -> Result<(), Error> {
        budget.spend(cost::JOB * states.len())?;
        budget.reserve(&mut self.states, states.len())?;
        budget.pad(&mut self.ranges, 0..0, layer + 1)?;
        let first = self.states.len();
        self.states.extend_from_slice(states);
        self.states[first..].sort_unstable();
        self.ranges[layer] = first as u32..self.states.len() as u32;
        Ok(())
    }

    pub fn push(&mut self, states: &[State], budget: &mut Budget) -> Result<(), Error> {
        self.set(self.len(), states, budget)
    }

    /// The index of `state` in a layer, if it is there.
    #[inline]
    pub fn place(&self, layer: usize, state: State, budget: &mut Budget) -> Result<Option<usize>, Error> {
        budget.spend(cost::ITEM + Steps::of((self[layer].len() + 1).ilog2() as usize))?;
        Ok(self[layer].binary_search(&state).ok())
    }

    /// Counts the places at the last level that lie below all the places in `tally`. For each state of `layer`, `below`
    /// holds that count for a single place.
    pub fn total(&self, layer: usize, tally: &Tally, below: &Counters, budget: &mut Budget) -> Result<BigUint, Error> {
        budget.with_scratch(|budget| {
            let mut sum = BigUint::ZERO;
            let mut small_products = Counters::zeros(tally.counts.stride(), 1, budget)?;
            for (index, &state) in tally.states.iter().enumerate() {
                let Some(place) = self.place(layer, state, budget)? else { continue };
                match (tally.counts.get(index), below.get(place)) {
                    (_, []) => {}
                    (places, &[each]) => small_products.add(0, places, each, budget)?,
                    (places, each) => {
                        budget.spend(3 * cost::multiply(places.len(), each.len()))?;
                        sum += tally.counts.value(index) * below.value(place);
                    }
                }
            }
            Ok(sum + small_products.value(0))
        })
    }
}

impl Index<usize> for Layers {
    type Output = [State];

    #[inline]
    fn index(&self, layer: usize) -> &[State] {
        &self.states[self.ranges[layer].start as usize..self.ranges[layer].end as usize]
    }
}
