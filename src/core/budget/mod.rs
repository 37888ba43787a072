//! Limits on work, counted rather than timed so that a refusal does not depend on load.
//!
//! Time is counted in [`Steps`]. Memory is counted in bytes, as the plain `usize` that `size_of` and `len` give.

mod steps;
mod vectors;

use std::sync::Arc;

pub use self::steps::Steps;
use super::{Cause, Error, cost};

/// Follows some work from outside, and may stop it. It has no other effect on what the work does.
pub trait Watcher: Send + Sync {
    /// Is told that the work has taken `work` steps, or is sure to. Returns the total at which to be called again, or
    /// `None` to stop the work with [`Cause::Cancelled`].
    fn allow(&self, work: Steps) -> Option<Steps>;
}

/// What one request may still use.
pub struct Budget {
    max_steps: Steps,
    spent: Steps,
    /// The most that `spent` may come to.
    end: Steps,
    max_bytes: usize,
    bytes: usize,
    /// The fewest bytes that were ever left.
    least_bytes: usize,
    /// Those of the bytes held that outlive one query.
    kept: usize,
    /// Whether a batch's queries share it. `with_at_least` then lends nothing, and `overhead` is charged.
    is_shared: bool,
    watcher: Option<Arc<dyn Watcher>>,
    /// Steps that are not in `spent`, but that count towards what the watcher is told.
    uncharged: Steps,
    /// The watcher is told when `spent` passes this.
    next_report: Steps,
}

impl Budget {
    /// A budget for one request.
    pub fn new(steps: Steps, bytes: usize) -> Self {
        Self {
            max_steps: steps,
            spent: Steps::ZERO,
            end: steps,
            max_bytes: bytes,
            bytes,
            least_bytes: bytes,
            kept: 0,
            is_shared: false,
            watcher: None,
            uncharged: Steps::ZERO,
            next_report: Steps::ZERO,
        }
    }

    /// Has a `watcher` follow the work.
    pub fn watched_by(self, watcher: Arc<dyn Watcher>) -> Self {
        Self { watcher: Some(watcher), ..self }
    }

    /// Marks the budget as shared by a batch. [`Self::with_at_least`] then lends nothing and [`Self::overhead`] is
    /// charged, because over many queries they would add up without limit.
    pub fn stop_lending(&mut self) {
        self.is_shared = true;
    }

    /// Tries `work` on at most `steps`. If it runs out of steps or bytes, that is the inner error, and its bytes are
    /// given back. The outer error is a cancellation.
    #[inline]
    pub fn attempt<T>(
        &mut self,
        steps: Steps,
        work: impl FnOnce(&mut Self) -> Result<T, Error>,
    ) -> Result<Result<T, Error>, Error> {
        let withheld = self.steps_left() - steps;
        let (bytes, kept) = (self.bytes, self.kept);
        self.end = self.end - withheld;
        let outcome = work(self);
        self.end += withheld;
        match outcome {
            Err(error) if error.cause == Cause::Cancelled => return Err(error),
            Err(_) => self.give_back_since(bytes, kept),
            Ok(_) => {}
        }
        Ok(outcome)
    }

    /// Does `work` with at least so many steps and bytes, however small the budget is.
    #[inline]
    pub fn with_at_least<T>(&mut self, (steps, bytes): (Steps, usize), work: impl FnOnce(&mut Self) -> T) -> T {
        if self.is_shared {
            return work(self);
        }
        let (steps_before, bytes_before) = (self.steps_left(), self.bytes);
        self.end = self.end.max(self.spent + steps);
        self.bytes = self.bytes.max(bytes);
        let outcome = work(self);
        self.end = self.end.min(self.spent + steps_before);
        self.bytes = self.bytes.min(bytes_before);
        outcome
    }

    /// Does `work` on a fresh budget of `steps` and all the bytes, as if it were a new request. This request must have
    /// freed its memory. Also returns that budget, to show what was used.
    pub fn rehearse<T>(&mut self, steps: Steps, work: impl FnOnce(&mut Self) -> T) -> (T, Self) {
        let (watcher, uncharged) = (self.watcher.clone(), self.spent + self.uncharged);
        let mut own = Self { watcher, uncharged, ..Self::new(steps, self.max_bytes) };
        let outcome = work(&mut own);
        self.spent += own.spent;
        self.end += own.spent;
        self.uncharged += own.uncharged - uncharged;
        self.least_bytes = self.least_bytes.min(own.least_bytes);
        (outcome, own)
    }
}

/// Time.
impl Budget {
    /// The steps that it began with.
    pub fn max_steps(&self) -> Steps {
        self.max_steps
    }

    /// The steps charged so far, with any that were lent or rehearsed.
    pub fn steps_spent(&self) -> Steps {
        self.spent
    }

    /// The steps that may still be charged.
    #[inline]
    pub fn steps_left(&self) -> Steps {
        self.end - self.spent
    }

    /// Charges for time.
    #[inline]
    pub fn spend(&mut self, steps: Steps) -> Result<(), Error> {
        let spent = self.spent + steps;
        if spent > self.end {
            return Err(Cause::Steps.into());
        }
        self.spent = spent;
        if spent > self.next_report { self.report(Steps::ZERO) } else { Ok(()) }
    }

    /// Counts work that other limits already bound, such as writing a region. Only a batch is charged for it.
    pub fn overhead(&mut self, steps: Steps) -> Result<(), Error> {
        if self.is_shared {
            return self.spend(steps);
        }
        self.uncharged += steps;
        self.next_report = self.next_report - steps;
        if self.spent >= self.next_report { self.report(Steps::ZERO) } else { Ok(()) }
    }

    /// Fails now, rather than after the work, unless this many steps are left. It charges none.
    pub fn require(&mut self, steps: Steps) -> Result<(), Error> {
        if steps > self.steps_left() { Err(Cause::Steps.into()) } else { self.foresee(steps) }
    }

    /// Tells the watcher to expect `steps` more, or all the steps that are left if those are fewer.
    pub fn foresee(&mut self, steps: Steps) -> Result<(), Error> {
        let steps = steps.min(self.steps_left());
        if self.spent + steps > self.next_report { self.report(steps) } else { Ok(()) }
    }

    #[cold]
    fn report(&mut self, coming: Steps) -> Result<(), Error> {
        let work = self.spent + self.uncharged + coming;
        let next = self.watcher.as_ref().map_or(Some(Steps::MAX), |watcher| watcher.allow(work));
        // Once it is stopped, every later charge fails too.
        self.next_report = next.unwrap_or_default() - self.uncharged - coming;
        next.map(drop).ok_or(Cause::Cancelled.into())
    }
}

/// Memory.
impl Budget {
    /// The bytes that it began with.
    pub fn max_bytes(&self) -> usize {
        self.max_bytes
    }

    /// The most bytes that were charged at once.
    pub fn peak_bytes(&self) -> usize {
        self.max_bytes - self.least_bytes
    }

    /// The bytes that may still be charged.
    pub fn bytes_left(&self) -> usize {
        self.bytes
    }

    /// Charges for memory, and for the time to fault it in.
    pub fn hold(&mut self, bytes: usize) -> Result<(), Error> {
        self.reuse(bytes)?;
        self.spend(cost::touch(bytes))
    }

    /// Charges for memory alone. The caller pays for faulting in what the allocator does not have at hand.
    pub fn reuse(&mut self, bytes: usize) -> Result<(), Error> {
        self.bytes = self.bytes.checked_sub(bytes).ok_or(Cause::Bytes)?;
        self.least_bytes = self.least_bytes.min(self.bytes);
        Ok(())
    }

    /// Takes back the charge for memory that has been freed.
    pub fn give_back(&mut self, bytes: usize) {
        self.bytes += bytes;
    }

    /// Does work that needs memory only while it runs. Its bytes are given back when it returns, but for those that it
    /// is [keeping](Self::keeping).
    #[inline]
    pub fn with_scratch<T>(&mut self, work: impl FnOnce(&mut Self) -> T) -> T {
        let (bytes, kept) = (self.bytes, self.kept);
        let outcome = work(self);
        self.give_back_since(bytes, kept);
        outcome
    }

    /// Restores the bytes left to their earlier value, `bytes`, less what has been kept since `self.kept` was `kept`.
    #[inline]
    fn give_back_since(&mut self, bytes: usize, kept: usize) {
        self.bytes = bytes.saturating_sub(self.kept - kept);
    }

    /// Does work whose memory is kept for later attempts and queries. That memory stays charged even when an enclosing
    /// [`Self::attempt`] fails, or a [`Self::with_scratch`] returns.
    #[inline]
    pub fn keeping<T>(&mut self, work: impl FnOnce(&mut Self) -> T) -> T {
        let (bytes, kept) = (self.bytes, self.kept);
        let outcome = work(self);
        self.kept = kept + bytes.saturating_sub(self.bytes);
        outcome
    }

    /// An upper bound on the bytes that are kept.
    pub fn kept_bytes(&self) -> usize {
        self.kept
    }

    /// Takes back the charge for all that was kept.
    pub fn give_back_kept(&mut self) {
        self.bytes = (self.bytes + std::mem::take(&mut self.kept)).min(self.max_bytes);
    }
}
