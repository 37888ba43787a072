//! The patterns that one pattern gives a level down: substitute it, and crop at each offset in its first block.

use super::packed::Packed;
use super::shelf::Shelf;
use crate::core::model::bits;
use crate::core::search::NONE;
use crate::core::{Budget, Error, Rule, cost};

/// Substitutes one parent at a time, and only when a child of it is not yet known.
pub struct Substituter {
    /// The rows of the rule's blocks, in the order of [`Rule::cells`], each from the beginning of a word.
    blocks: Vec<u64>,
    symbols: usize,
    height: usize,
    width: usize,
    bits: usize,
    parent: Vec<u8>,
    parent_width: usize,
    substituted: Packed,
    /// For each pattern of a shelf, at how many offsets it has just been met.
    met: Vec<u32>,
}

/// The children of one size that one parent has.
#[derive(Default, Clone)]
pub struct Children {
    /// For each offset that gives this size, row by row: the child there, or `NONE` until it is needed.
    at: Vec<u32>,
    /// Every child, with its number of offsets, once they are all known.
    pub all: Vec<(u32, u32)>,
}

/// Masks of row and column offsets. Those at which a child has a parent of a given size are a rectangle.
pub type Offsets = (u64, u64);

impl Substituter {
    /// Writes each symbol of a child as `paint` says, in `bits` bits.
    pub fn new(rule: &Rule, paint: impl Fn(u8) -> u8, bits: usize) -> Self {
        let pack = |row: &[u8]| Packed::new(row.iter().copied().map(&paint), bits).words;
        Self {
            blocks: rule.cells().chunks(rule.width()).flat_map(pack).collect(),
            symbols: rule.symbols(),
            height: rule.height(),
            width: rule.width(),
            bits,
            parent: Vec::new(),
            parent_width: 0,
            substituted: Packed::default(),
            met: Vec::new(),
        }
    }

    /// The offsets at which a pattern of the size `child` covers exactly the size `parent`.
    pub fn offsets(&self, parent: &Shelf, child: &Shelf) -> Offsets {
        let mask = |parent: usize, child: usize, base: usize| {
            (0..base)
                .filter(|offset| (child + offset).div_ceil(base) == parent)
                .fold(0, |mask, offset| mask | 1 << offset)
        };
        (mask(parent.height, child.height, self.height), mask(parent.width, child.width, self.width))
    }

    /// Turns to another parent.
    pub fn begin(&mut self, parents: &Shelf, pattern: u32, budget: &mut Budget) -> Result<(), Error> {
        self.parent.clear();
        self.parent.extend(parents.cells(pattern));
        self.parent_width = parents.width;
        self.substituted.clear();
        budget.spend(cost::unpack(self.parent.len()))
    }

    /// Fills `found` with the parent's children at the `wanted` ones of `all` its offsets, and how many each is at.
    pub fn gather(
        &mut self,
        known: &mut Children,
        (all, wanted): (Offsets, Offsets),
        children: &mut Shelf,
        found: &mut Vec<(u32, u32)>,
        budget: &mut Budget,
    ) -> Result<(), Error> {
        let [first_row, first_column] = [all.0, all.1].map(|mask| mask.trailing_zeros() as usize);
        let [rows, columns] = [all.0, all.1].map(|mask| mask.count_ones() as usize);
        if known.at.is_empty() {
            budget.pad(&mut known.at, NONE, rows * columns)?;
            budget.spend(rows * columns / 4)?;
        }
        found.clear();
        for row in bits(all.0 & wanted.0) {
            for column in bits(all.1 & wanted.1) {
                let child = &mut known.at[(row - first_row) * columns + column - first_column];
                if *child == NONE {
                    self.substitute(budget)?;
                    *child = children.crop(&self.substituted, self.parent_width * self.width, (row, column), budget)?;
                    let missing = children.len().saturating_sub(self.met.len());
                    budget.pad(&mut self.met, 0, missing)?;
                }
                if self.met[*child as usize] == 0 {
                    found.push((*child, 0));
                }
                self.met[*child as usize] += 1;
            }
            budget.spend(cost::MEET_CHILD * (all.1 & wanted.1).count_ones() as usize)?;
        }
        for (child, offsets) in found {
            *offsets = std::mem::take(&mut self.met[*child as usize]);
        }
        Ok(())
    }

    fn substitute(&mut self, budget: &mut Budget) -> Result<(), Error> {
        if !self.substituted.words.is_empty() {
            return Ok(());
        }
        let (copies, row_bits) = (self.parent.len() * self.height, self.width * self.bits);
        budget.spend(cost::copy_bits(copies, copies * row_bits / 64))?;
        budget.reserve(&mut self.substituted.words, (copies * row_bits).div_ceil(64))?;
        let words = row_bits.div_ceil(64);
        // The bits of several short block rows are gathered, and appended together.
        let together = (64 / row_bits).max(1);
        for parents in self.parent.chunks(self.parent_width) {
            for blocks in self.blocks.chunks(self.symbols * words) {
                for parents in parents.chunks(together) {
                    for at in 0..words {
                        let word = |parent: u8| blocks[usize::from(parent) * words + at];
                        let joined = parents
                            .iter()
                            .zip(0..)
                            .fold(0, |all, (&parent, index)| all | word(parent) >> (index * row_bits));
                        self.substituted.push(joined, (parents.len() * row_bits - 64 * at).min(64));
                    }
                }
            }
        }
        Ok(())
    }
}

impl Children {
    /// Keeps the memory for another parent.
    pub fn forget(&mut self) {
        self.at.clear();
        self.all.clear();
    }
}
