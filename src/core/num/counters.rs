//! One level's big counters, side by side in one buffer so that a level allocates nothing.

use std::cmp::Ordering;

use num_bigint::BigUint;

use crate::core::{Budget, Error, cost};

/// Unsigned integers of `stride` words each, least significant word first. All widen when one needs to.
pub struct Counters {
    words: Vec<u64>,
    stride: usize,
}

impl Default for Counters {
    fn default() -> Self {
        Self { words: Vec::new(), stride: 1 }
    }
}

impl Counters {
    /// `count` counters of `stride` words that hold 0.
    pub(in crate::core) fn zeros(stride: usize, count: usize, budget: &mut Budget) -> Result<Self, Error> {
        Ok(Self { words: budget.filled(0, stride.saturating_mul(count))?, stride })
    }

    /// The words in a counter.
    pub(in crate::core) fn stride(&self) -> usize {
        self.stride
    }

    /// Drops every counter. The next ones will have `stride` words.
    pub(in crate::core) fn reset(&mut self, stride: usize) {
        self.stride = stride;
        self.words.clear();
    }

    /// Appends a counter that holds 0.
    #[inline]
    pub(in crate::core) fn push(&mut self, budget: &mut Budget) -> Result<(), Error> {
        budget.spend(cost::add(self.stride / 3))?;
        let len = self.words.len() + self.stride;
        budget.pad(&mut self.words, 0, len)
    }

    /// A counter's words, without leading zeros.
    #[inline]
    pub(in crate::core) fn get(&self, index: usize) -> &[u64] {
        let mut words = &self.words[index * self.stride..][..self.stride];
        while let [rest @ .., 0] = words {
            words = rest;
        }
        words
    }

    /// Adds `value × times` to a counter.
    #[inline(always)]
    #[expect(clippy::inline_always, reason = "a call costs as much as a short addition does")]
    pub(in crate::core) fn add(
        &mut self,
        index: usize,
        value: &[u64],
        times: u64,
        budget: &mut Budget,
    ) -> Result<(), Error> {
        if value.len() > self.stride {
            self.widen(value.len(), budget)?;
        }
        let carry = add_words(&mut self.words[index * self.stride..][..self.stride], value, times);
        if carry > 0 {
            self.widen(self.stride + 1, budget)?;
            self.words[(index + 1) * self.stride - 1] = carry;
        }
        budget.spend(cost::add(value.len()))
    }

    #[cold]
    fn widen(&mut self, stride: usize, budget: &mut Budget) -> Result<(), Error> {
        let old = self.stride;
        let count = self.words.len() / self.stride;
        budget.pad(&mut self.words, 0, stride * count)?;
        for index in (0..count).rev() {
            self.words.copy_within(index * old..(index + 1) * old, index * stride);
            self.words[index * stride + old..(index + 1) * stride].fill(0);
        }
        self.stride = stride;
        budget.spend(count * cost::add(stride / 3))
    }

    /// The bits that a counter's value needs.
    pub fn bits(&self, index: usize) -> u64 {
        let words = self.get(index);
        words.last().map_or(0, |top| 64 * words.len() as u64 - u64::from(top.leading_zeros()))
    }

    /// Orders two counters by their values.
    pub(in crate::core) fn compare(&self, one: usize, two: usize) -> Ordering {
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

/// Adds `value × times` to `sum`, which must be at least as long as `value`. Returns the carry out of the top word.
#[inline]
#[must_use]
pub(super) fn add_words(sum: &mut [u64], value: &[u64], times: u64) -> u64 {
    let (low, high) = sum.split_at_mut(value.len());
    let mut carry = 0;
    for (word, &term) in low.iter_mut().zip(value) {
        (*word, carry) = term.carrying_mul_add(times, carry, *word);
    }
    for word in high {
        let overflowed;
        (*word, overflowed) = word.overflowing_add(carry);
        if !overflowed {
            return 0;
        }
        carry = 1;
    }
    carry
}

#[cfg(test)]
mod tests {
    use super::{BigUint, Budget, Counters};
    use crate::core::Steps;

    #[test]
    fn no_carry_is_lost() {
        let mut rng = fastrand::Rng::with_seed(64);
        let budget = &mut Budget::new(Steps::MAX, usize::MAX);
        let mut word = || [u64::MAX, u64::MAX, 1, rng.u64(..)][rng.usize(..4)];
        let mut counters = Counters::zeros(1, 3, budget).unwrap();
        let mut expected = vec![BigUint::ZERO; 3];
        for round in 0..600 {
            let value: Vec<_> = (0..=round / 100).map(|_| word()).collect();
            let times = word();
            counters.add(round % 3, &value, times, budget).unwrap();
            expected[round % 3] += value.iter().rfold(BigUint::ZERO, |high, &low| (high << 64) + low) * times;
            assert_eq!((0..3).map(|index| counters.value(index)).collect::<Vec<_>>(), expected);
        }
    }
}
