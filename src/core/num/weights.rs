//! One level's big counters, side by side in one buffer so that a level allocates nothing.

use num_bigint::BigUint;

use crate::core::{Budget, Error, cost};

/// A counter gains less than this many bits in a level: it sums over at most 2^12 offsets,
/// 2^8 concrete instances of the parent at each, and 2^4 sets of tight bounds.
const GROWTH_BITS: u32 = 24;

/// Unsigned integers of `stride` words each, least significant word first.
pub struct Weights {
    words: Vec<u64>,
    stride: usize,
}

impl Weights {
    /// No counters yet. Each will have `stride` words.
    pub fn new(stride: usize) -> Self {
        Self { words: Vec::new(), stride }
    }

    /// Drops every counter, and makes the next ones wide enough for the level below `above`.
    pub fn reset_below(&mut self, above: &Self) {
        let mut top_words = above.words.iter().skip(above.stride - 1).step_by(above.stride);
        self.stride = above.stride + usize::from(top_words.any(|word| word.leading_zeros() < GROWTH_BITS));
        self.words.clear();
    }

    /// Appends a counter that holds 0.
    pub fn push(&mut self, budget: &mut Budget) -> Result<(), Error> {
        budget.spend(cost::new_counter(self.stride))?;
        budget.pad(&mut self.words, 0, self.stride)
    }

    /// A counter's words, without leading zeros.
    pub fn get(&self, index: usize) -> &[u64] {
        let mut words = &self.words[index * self.stride..][..self.stride];
        while let [rest @ .., 0] = words {
            words = rest;
        }
        words
    }

    /// Adds `value × times` to a counter.
    #[inline]
    pub fn add(&mut self, index: usize, value: &[u64], times: u32) {
        let (low, high) = self.words[index * self.stride..][..self.stride].split_at_mut(value.len());
        let mut carry = 0;
        for (word, &term) in low.iter_mut().zip(value) {
            (*word, carry) = term.carrying_mul_add(u64::from(times), carry, *word);
        }
        for word in high {
            let (sum, overflowed) = word.overflowing_add(carry);
            *word = sum;
            if !overflowed {
                break;
            }
            carry = 1;
        }
    }

    /// A counter's value.
    pub fn value(&self, index: usize) -> BigUint {
        match self.get(index) {
            &[word] => word.into(),
            words => BigUint::new(words.iter().flat_map(|&word| [word as u32, (word >> 32) as u32]).collect()),
        }
    }
}
