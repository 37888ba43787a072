//! Grows vectors, and charges a budget for their capacity.

use super::Budget;
use crate::core::Error;

impl Budget {
    /// Makes room for `more` items, charging for the capacity added.
    #[inline]
    pub fn reserve<T>(&mut self, items: &mut Vec<T>, more: usize) -> Result<(), Error> {
        if items.capacity() - items.len() >= more { Ok(()) } else { self.grow(items, more) }
    }

    #[cold]
    fn grow<T>(&mut self, items: &mut Vec<T>, more: usize) -> Result<(), Error> {
        // Near the end of the budget, doubling would refuse what still fits.
        let doubled = items.capacity().max(32).min(self.bytes / 2 / size_of::<T>()) + items.capacity();
        let capacity = doubled.max(items.len().saturating_add(more));
        self.hold((capacity - items.capacity()).saturating_mul(size_of::<T>()))?;
        // A new vector is quicker to make than an empty one is to grow.
        if items.capacity() == 0 {
            *items = Vec::with_capacity(capacity);
        } else {
            items.reserve_exact(capacity - items.len());
        }
        Ok(())
    }

    /// Appends one item, charging for the capacity added.
    #[inline]
    pub fn push<T>(&mut self, items: &mut Vec<T>, item: T) -> Result<(), Error> {
        self.reserve(items, 1)?;
        items.push(item);
        Ok(())
    }

    /// Lengthens `items` to at least `len` with copies of `item`, charging for the capacity added.
    #[inline]
    pub fn pad<T: Clone>(&mut self, items: &mut Vec<T>, item: T, len: usize) -> Result<(), Error> {
        if len > items.len() {
            self.reserve(items, len - items.len())?;
            items.resize(len, item);
        }
        Ok(())
    }

    /// Allocates `count` copies of `item`.
    pub fn filled<T: Clone>(&mut self, item: T, count: usize) -> Result<Vec<T>, Error> {
        self.hold(count.saturating_mul(size_of::<T>()))?;
        Ok(vec![item; count])
    }
}
