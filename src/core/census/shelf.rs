//! The distinct patterns of one size, and how often each occurs at one level.

use std::hash::BuildHasher;

use hashbrown::{DefaultHashBuilder, HashTable};

use super::packed::{Packed, cell};
use crate::core::num::Weights;
use crate::core::search::{NONE, Tight};
use crate::core::{Budget, Error, cost};

/// Numbers the patterns of one size in order of discovery.
#[derive(Default)]
pub struct Shelf {
    pub height: usize,
    pub width: usize,
    /// The bits in a cell.
    pub bits: usize,
    /// The words in a pattern.
    stride: usize,
    words: Vec<u64>,
    /// Each number with its pattern's hash.
    table: HashTable<(u64, u32)>,
    hasher: DefaultHashBuilder,
    scratch: Packed,
}

impl Shelf {
    pub fn new((height, width): (usize, usize), bits: usize) -> Self {
        Self { height, width, bits, stride: (height * width * bits).div_ceil(64), ..Self::default() }
    }

    pub fn len(&self) -> usize {
        self.table.len()
    }

    pub fn words(&self, pattern: u32) -> &[u64] {
        &self.words[pattern as usize * self.stride..][..self.stride]
    }

    pub fn cells(&self, pattern: u32) -> impl Iterator<Item = u8> {
        let (words, bits) = (self.words(pattern), self.bits);
        (0..self.height * self.width).map(move |index| cell(words, bits, index))
    }

    /// The number of the pattern whose corner is at `row` and `column` of a `grid` that is `across` cells wide.
    pub fn crop(
        &mut self,
        grid: &Packed,
        across: usize,
        (row, column): (usize, usize),
        budget: &mut Budget,
    ) -> Result<u32, Error> {
        budget.spend(cost::copy_bits(self.height, self.stride) + cost::look_up(self.len(), 4 * self.stride))?;
        self.scratch.clear();
        for row in row..row + self.height {
            self.scratch.copy(grid, (row * across + column) * self.bits, self.width * self.bits);
        }
        let hash = self.hasher.hash_one(&self.scratch.words);
        let known =
            self.table.find(hash, |&(other, pattern)| other == hash && self.words(pattern) == self.scratch.words);
        if let Some(&(_, pattern)) = known {
            return Ok(pattern);
        }
        budget.grow_table::<(u64, u32)>()?;
        budget.reserve(&mut self.words, self.stride)?;
        self.words.extend_from_slice(&self.scratch.words);
        let pattern = self.len() as u32;
        self.table.insert_unique(hash, (hash, pattern), |&(hash, _)| hash);
        Ok(pattern)
    }
}

/// At how many positions of one level each pattern of a shelf occurs, apart for each set of tight bounds.
pub struct Tally {
    pub states: Vec<(u32, Tight)>,
    pub weights: Weights,
    /// By pattern and then tight bounds: the place in `states`, or `NONE`.
    places: Vec<u32>,
    variants: usize,
}

impl Tally {
    /// For positions at which any of the bounds in `tight` may be.
    pub fn new(tight: Tight) -> Self {
        Self { states: Vec::new(), weights: Weights::new(1), places: Vec::new(), variants: usize::from(tight) + 1 }
    }

    /// Forgets every position, and takes counters of `words` from now on.
    pub fn reset(&mut self, words: usize) {
        for (pattern, tight) in self.states.drain(..) {
            self.places[pattern as usize * self.variants + usize::from(tight)] = NONE;
        }
        self.weights.reset(words);
    }

    /// Adds `weight × ways` positions. Bounds that this tally does not tell apart are ignored.
    #[inline]
    pub fn add(
        &mut self,
        pattern: u32,
        tight: Tight,
        weight: &[u64],
        ways: u32,
        budget: &mut Budget,
    ) -> Result<(), Error> {
        let tight = tight & (self.variants - 1) as Tight;
        let key = pattern as usize * self.variants + usize::from(tight);
        if let Some(missing) = key.checked_sub(self.places.len()) {
            budget.pad(&mut self.places, NONE, missing + 1)?;
        }
        if self.places[key] == NONE {
            self.places[key] = self.states.len() as u32;
            budget.push(&mut self.states, (pattern, tight))?;
            self.weights.push(budget)?;
        }
        self.weights.add(self.places[key] as usize, weight, ways);
        budget.spend(cost::multiply_add(weight.len()))
    }
}
