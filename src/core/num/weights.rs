//! One level's big counters, side by side in one buffer so that a level allocates nothing.

use std::cmp::Ordering;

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

    /// `count` counters that hold 0.
    pub fn zeros(stride: usize, count: usize, budget: &mut Budget) -> Result<Self, Error> {
        Ok(Self { words: budget.filled(0, stride * count)?, stride })
    }

    /// The words in a counter.
    pub fn stride(&self) -> usize {
        self.stride
    }

    /// Drops every counter. The next ones will have `stride` words.
    pub fn reset(&mut self, stride: usize) {
        self.stride = stride;
        self.words.clear();
    }

    /// The words that the counters of the next level need.
    #[inline]
    pub fn words_below(&self) -> usize {
        let mut top_words = self.words.iter().skip(self.stride - 1).step_by(self.stride);
        self.stride + usize::from(top_words.any(|word| word.leading_zeros() < GROWTH_BITS))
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
        add_words(&mut self.words[index * self.stride..][..self.stride], value, times);
    }

    /// The bits that a counter's value needs.
    pub fn bits(&self, index: usize) -> u64 {
        let words = self.get(index);
        words.last().map_or(0, |top| 64 * words.len() as u64 - u64::from(top.leading_zeros()))
    }

    /// Orders two counters by their values.
    pub fn compare(&self, one: usize, two: usize) -> Ordering {
        let from_the_top = |index: usize| self.words[index * self.stride..][..self.stride].iter().rev();
        from_the_top(one).cmp(from_the_top(two))
    }

    /// A counter's value.
    pub fn value(&self, index: usize) -> BigUint {
        match self.get(index) {
            &[word] => word.into(),
            words => BigUint::new(words.iter().flat_map(|&word| [word as u32, (word >> 32) as u32]).collect()),
        }
    }
}

/// Adds `value × times` to `sum`, which has room for the result.
#[inline]
pub(super) fn add_words(sum: &mut [u64], value: &[u64], times: u32) {
    let (low, high) = sum.split_at_mut(value.len());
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
