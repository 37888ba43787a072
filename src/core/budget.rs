//! Limits on work, counted rather than timed so that a refusal does not depend on load.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use super::{Error, cost};

/// What one question may still use. A step is about a nanosecond on a 2 GHz core.
pub struct Budget {
    max_steps: u64,
    max_bytes: usize,
    steps: u64,
    bytes: usize,
    trial: bool,
    exhausted: bool,
    cancelled: Option<Arc<AtomicBool>>,
}

impl Budget {
    /// A budget for counting and finding.
    pub fn new(steps: u64, bytes: usize) -> Self {
        Self { max_steps: steps, max_bytes: bytes, steps, bytes, trial: false, exhausted: false, cancelled: None }
    }

    /// A budget for learning whether a question is quick. It also pays for [`Self::overhead`].
    pub fn trial(steps: u64, bytes: usize) -> Self {
        Self { trial: true, ..Self::new(steps, bytes) }
    }

    /// Makes the work stop soon after `flag` is set.
    pub fn cancelled_by(self, flag: Arc<AtomicBool>) -> Self {
        Self { cancelled: Some(flag), ..self }
    }

    /// Whether a charge has failed for want of steps.
    pub fn is_exhausted(&self) -> bool {
        self.exhausted
    }

    /// Charges a trial for work that other limits already bound, such as reading a request.
    pub fn overhead(&mut self, steps: usize) -> Result<(), Error> {
        if self.trial { self.spend(steps) } else { Ok(()) }
    }

    /// Charges for time.
    #[inline]
    pub(super) fn spend(&mut self, steps: usize) -> Result<(), Error> {
        let Some(left) = self.steps.checked_sub(steps as u64) else {
            self.exhausted = true;
            return Err(Error::OutOfSteps { limit: self.max_steps });
        };
        self.steps = left;
        match &self.cancelled {
            Some(flag) if flag.load(Ordering::Relaxed) => Err(Error::Cancelled),
            _ => Ok(()),
        }
    }

    /// Charges for memory that is kept until the answer, and for the time to fault it in.
    pub(super) fn hold(&mut self, bytes: usize) -> Result<(), Error> {
        self.bytes = self.bytes.checked_sub(bytes).ok_or(Error::OutOfBytes { limit: self.max_bytes })?;
        self.spend(cost::touch(bytes))
    }

    /// Makes room for `more` items, charging for the capacity added.
    #[inline]
    pub(super) fn reserve<T>(&mut self, items: &mut Vec<T>, more: usize) -> Result<(), Error> {
        if items.capacity() - items.len() >= more { Ok(()) } else { self.grow(items, more) }
    }

    #[cold]
    fn grow<T>(&mut self, items: &mut Vec<T>, more: usize) -> Result<(), Error> {
        let doubled = if items.capacity() == 0 { 32 } else { 2 * items.capacity() };
        let capacity = doubled.max(items.len() + more);
        self.hold((capacity - items.capacity()) * size_of::<T>())?;
        items.reserve_exact(capacity - items.len());
        Ok(())
    }

    /// Appends one item, charging for the capacity added.
    #[inline]
    pub(super) fn push<T>(&mut self, items: &mut Vec<T>, item: T) -> Result<(), Error> {
        self.reserve(items, 1)?;
        items.push(item);
        Ok(())
    }

    /// Appends `count` copies of `item`, charging for the capacity added.
    #[inline]
    pub(super) fn pad<T: Clone>(&mut self, items: &mut Vec<T>, item: T, count: usize) -> Result<(), Error> {
        self.reserve(items, count)?;
        items.resize(items.len() + count, item);
        Ok(())
    }

    /// Allocates `count` copies of `item`.
    pub(super) fn filled<T: Clone>(&mut self, item: T, count: usize) -> Result<Vec<T>, Error> {
        self.hold(count * size_of::<T>())?;
        Ok(vec![item; count])
    }
}
