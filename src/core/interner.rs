//! Gives each distinct small grid a number.

use std::hash::{BuildHasher, Hash};

use hashbrown::{DefaultHashBuilder, HashTable};

use super::{Budget, Error, cost};

/// Numbers its entries from 0, in order of discovery. An entry is a head, such as a shape, and a run of cells.
pub struct Interner<H, C> {
    /// Each head, and where its cells end.
    heads: Vec<(H, u32)>,
    cells: Vec<C>,
    /// Each entry's hash and its number.
    table: HashTable<(u32, u32)>,
    hasher: DefaultHashBuilder,
}

impl<H: Copy + Eq + Hash, C: Copy + Eq + Hash> Interner<H, C> {
    pub fn new() -> Self {
        Self {
            heads: Vec::new(),
            cells: Vec::new(),
            table: HashTable::with_capacity(14),
            hasher: DefaultHashBuilder::default(),
        }
    }

    pub fn len(&self) -> usize {
        self.heads.len()
    }

    #[inline]
    pub fn get(&self, number: u32) -> (H, &[C]) {
        let from = number.checked_sub(1).map_or(0, |before| self.heads[before as usize].1);
        let (head, to) = self.heads[number as usize];
        (head, &self.cells[from as usize..to as usize])
    }

    /// The entry's number, which is the next one if the entry is new.
    #[inline]
    pub fn number(&mut self, head: H, cells: &[C], budget: &mut Budget) -> Result<u32, Error> {
        budget.spend(cost::look_up(self.table.len(), size_of_val(cells)))?;
        let hash = self.hasher.hash_one((head, cells)) as u32;
        // The table uses both the highest and the lowest bits of a hash, so spread the 32 bits over all 64.
        let spread = |hash: u32| u64::from(hash).wrapping_mul(0x9e37_79b9_7f4a_7c15);
        let known =
            self.table.find(spread(hash), |&(other, number)| other == hash && self.get(number) == (head, cells));
        if let Some(&(_, number)) = known {
            return Ok(number);
        }
        // Charge for four slots: a table that has just doubled is under half full, and the old table was held beside
        // it.
        budget.hold(4 * size_of::<(u32, u32)>())?;
        let number = self.append(head, cells, budget)?;
        self.table.insert_unique(spread(hash), (hash, number), |&(hash, _)| spread(hash));
        Ok(number)
    }

    /// Adds an entry without hashing it, and returns its number. [`Self::number`] will not find it, so the caller must
    /// remember the number.
    pub fn append(&mut self, head: H, cells: &[C], budget: &mut Budget) -> Result<u32, Error> {
        budget.reserve(&mut self.cells, cells.len())?;
        self.cells.extend_from_slice(cells);
        let end = u32::try_from(self.cells.len()).map_err(|_| super::Cause::Bytes)?;
        budget.push(&mut self.heads, (head, end))?;
        Ok(self.heads.len() as u32 - 1)
    }
}
