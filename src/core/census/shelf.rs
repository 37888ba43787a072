//! The distinct patterns of one size.

use std::hash::BuildHasher;

use hashbrown::{DefaultHashBuilder, HashTable};

use super::packed::{Packed, cell};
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
