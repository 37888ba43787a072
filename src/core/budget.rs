//! Limits on work, counted rather than timed so that a refusal does not depend on load.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use super::{Error, cost};

/// How often work on a worker lets other threads run, and looks whether it is cancelled. A power of two.
const STEPS_IN_A_TURN: u64 = if cfg!(test) { 1 << 8 } else { 1 << 18 };

/// How far the work has come, which says what a smaller question could still be answered.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Progress {
    /// Nothing is finished yet. For a pattern, that means its graph of ancestors.
    Begun,
    /// This many levels are counted.
    Levels { done: usize },
    /// The count is known, and the matches to skip are being passed.
    Skipping,
    /// The count is known, and this many matches or patterns are listed.
    Listed { done: usize },
    /// A census or a density of this size has fitted, or is expected to.
    Size { height: usize, width: usize },
    /// A series' graph is known, and its recurrence is being sought.
    Recurrence,
}

/// What one question may still use. A step is about a nanosecond on a 2 GHz core.
pub struct Budget {
    max_steps: u64,
    max_bytes: usize,
    steps: u64,
    bytes: usize,
    peak_bytes: usize,
    trial: bool,
    exhausted: bool,
    progress: Progress,
    cancelled: Option<Arc<AtomicBool>>,
}

impl Budget {
    /// A budget for one question.
    pub fn new(steps: u64, bytes: usize) -> Self {
        Self {
            max_steps: steps,
            max_bytes: bytes,
            steps,
            bytes,
            peak_bytes: 0,
            trial: false,
            exhausted: false,
            progress: Progress::Begun,
            cancelled: None,
        }
    }

    /// A budget for learning whether a question is quick. It also pays for [`Self::overhead`].
    pub fn trial(steps: u64, bytes: usize) -> Self {
        Self { trial: true, ..Self::new(steps, bytes) }
    }

    /// Makes the work take turns with other threads, and stop soon after `flag` is set.
    pub fn cancelled_by(self, flag: Arc<AtomicBool>) -> Self {
        Self { cancelled: Some(flag), ..self }
    }

    /// Whether a charge has failed for want of steps.
    pub fn is_exhausted(&self) -> bool {
        self.exhausted
    }

    /// The steps charged so far.
    pub fn steps_spent(&self) -> u64 {
        self.max_steps - self.steps
    }

    /// The most bytes that have been charged at once.
    pub fn peak_bytes(&self) -> usize {
        self.peak_bytes
    }

    /// How far the work had come when it stopped.
    pub fn progress(&self) -> Progress {
        self.progress
    }

    #[inline]
    pub(super) fn reach(&mut self, progress: Progress) {
        self.progress = progress;
    }

    pub(super) fn steps_left(&self) -> u64 {
        self.steps
    }

    pub(super) fn bytes_left(&self) -> usize {
        self.bytes
    }

    pub(super) fn max_steps(&self) -> u64 {
        self.max_steps
    }

    pub(super) fn max_bytes(&self) -> usize {
        self.max_bytes
    }

    /// Tries `work` on at most `steps`. If it runs out, that is the inner error, and its memory is free for other work.
    #[inline]
    pub(super) fn attempt<T>(
        &mut self,
        steps: u64,
        work: impl FnOnce(&mut Self) -> Result<T, Error>,
    ) -> Result<Result<T, Error>, Error> {
        let (kept, bytes) = (self.steps.saturating_sub(steps), self.bytes);
        self.steps -= kept;
        self.progress = Progress::Begun;
        let outcome = work(self);
        self.steps += kept;
        match outcome {
            Err(Error::Cancelled) => return Err(Error::Cancelled),
            Err(_) => (self.bytes, self.exhausted) = (bytes, false),
            Ok(_) => {}
        }
        Ok(outcome)
    }

    /// Fails now, rather than after the work, unless this many steps are left. It charges none.
    pub(super) fn require(&mut self, steps: u64) -> Result<(), Error> {
        if steps > self.steps { Err(self.run_out()) } else { Ok(()) }
    }

    /// Charges for the time and memory to print a number of this many bits.
    pub(super) fn print(&mut self, bits: u64) -> Result<(), Error> {
        self.hold(cost::printed_bytes(bits))?;
        self.spend(cost::print(bits))
    }

    /// Charges a trial for work that other limits already bound, such as reading a request.
    pub fn overhead(&mut self, steps: usize) -> Result<(), Error> {
        if self.trial { self.spend(steps) } else { Ok(()) }
    }

    /// Charges for time.
    #[inline]
    pub(super) fn spend(&mut self, steps: usize) -> Result<(), Error> {
        let Some(left) = self.steps.checked_sub(steps as u64) else {
            return Err(self.run_out());
        };
        let before = std::mem::replace(&mut self.steps, left);
        match &self.cancelled {
            Some(flag) if (before ^ left) >= STEPS_IN_A_TURN => Self::take_turns(flag),
            _ => Ok(()),
        }
    }

    /// A thread that wakes would otherwise wait milliseconds for this one's slice to end, whatever its priority.
    #[cold]
    fn take_turns(cancelled: &AtomicBool) -> Result<(), Error> {
        std::thread::yield_now();
        if cancelled.load(Ordering::Relaxed) { Err(Error::Cancelled) } else { Ok(()) }
    }

    fn run_out(&mut self) -> Error {
        self.exhausted = true;
        Error::OutOfSteps { limit: self.max_steps }
    }

    /// Charges for memory that is kept until the answer, and for the time to fault it in.
    pub(super) fn hold(&mut self, bytes: usize) -> Result<(), Error> {
        self.borrow(bytes)?;
        self.spend(cost::touch(bytes))
    }

    /// Charges for memory alone, until it is [given back](Self::give_back).
    pub(super) fn borrow(&mut self, bytes: usize) -> Result<(), Error> {
        self.bytes = self.bytes.checked_sub(bytes).ok_or(Error::OutOfBytes { limit: self.max_bytes })?;
        self.peak_bytes = self.peak_bytes.max(self.max_bytes - self.bytes);
        Ok(())
    }

    pub(super) fn give_back(&mut self, bytes: usize) {
        self.bytes += bytes;
    }

    /// Charges for one more entry of a hash table. One that has just doubled is under half full, and the old one
    /// was held beside it.
    pub(super) fn grow_table<T>(&mut self) -> Result<(), Error> {
        self.hold(4 * size_of::<T>())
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
        self.hold(count.saturating_mul(size_of::<T>()))?;
        Ok(vec![item; count])
    }
}
