//! Limits on work, counted rather than timed so that a refusal does not depend on load.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use super::{Cause, Error, cost};

/// How often work on a worker lets other threads run, and looks whether it is cancelled. A power of two.
const STEPS_IN_A_TURN: u64 = 1 << 18;

/// How many times its budget a refused request may spend in all, to try the values that it could advise.
const BUDGETS_FOR_A_REFUSAL: u64 = 2;

/// What one question may still use. A step is about a nanosecond on a 2 GHz core.
pub struct Budget {
    max_steps: u64,
    max_bytes: usize,
    steps: u64,
    bytes: usize,
    /// The fewest bytes that were ever left.
    least_bytes: usize,
    /// The steps that were spent beyond its own, by [`Self::with_at_least`] and [`Self::rehearse`].
    extra_steps: u64,
    /// Whether the request will be begun again on a larger budget if this one runs out.
    trial: bool,
    /// Whether it is shared by a batch of queries, for which nothing is lent or free.
    shared: bool,
    /// Those of the bytes held that outlive one query.
    kept: usize,
    exhausted: bool,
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
            least_bytes: bytes,
            extra_steps: 0,
            trial: false,
            shared: false,
            kept: 0,
            exhausted: false,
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
        self.max_steps + self.extra_steps - self.steps
    }

    /// The most bytes that were charged at once.
    pub fn peak_bytes(&self) -> usize {
        self.max_bytes - self.least_bytes
    }

    /// The steps that may still be charged.
    pub fn steps_left(&self) -> u64 {
        self.steps
    }

    /// The bytes that may still be charged.
    pub fn bytes_left(&self) -> usize {
        self.bytes
    }

    /// The steps that it began with.
    pub fn max_steps(&self) -> u64 {
        self.max_steps
    }

    /// The bytes that it began with.
    pub fn max_bytes(&self) -> usize {
        self.max_bytes
    }

    /// Whether this is the request's full budget. A trial counts as exhausted, so that the request begins again on more.
    pub fn insist_on_full(&mut self) -> bool {
        self.exhausted |= self.trial;
        !self.trial
    }

    /// The steps that a refused request may still spend in [`Self::rehearse`].
    pub fn steps_to_rehearse(&self) -> u64 {
        let budgets = if self.trial { u64::from(!self.exhausted) } else { BUDGETS_FOR_A_REFUSAL };
        (budgets * self.max_steps).saturating_sub(self.steps_spent()).min(self.max_steps)
    }

    /// Does `work` as a request of its own would, once this request has freed its memory. Also gives the budget that it
    /// ran on.
    pub fn rehearse<T>(&mut self, work: impl FnOnce(&mut Self) -> T) -> (T, Self) {
        let mut own = Self { trial: self.trial, ..Self::new(self.steps_to_rehearse(), self.max_bytes) };
        own.cancelled.clone_from(&self.cancelled);
        let outcome = work(&mut own);
        self.extra_steps += own.steps_spent();
        self.least_bytes = self.least_bytes.min(own.least_bytes);
        self.exhausted |= own.exhausted;
        (outcome, own)
    }

    /// Does `work` with at least so many steps and bytes, however small the budget is. A trial gets no more steps.
    #[inline]
    pub fn with_at_least<T>(&mut self, (steps, bytes): (u64, usize), work: impl FnOnce(&mut Self) -> T) -> T {
        if self.shared {
            return work(self);
        }
        let steps_before = self.steps;
        let bytes_before = self.bytes;
        let lent = if self.trial { 0 } else { steps.saturating_sub(self.steps) };
        self.steps += lent;
        self.bytes = self.bytes.max(bytes);
        let outcome = work(self);
        let unspent_loan = self.steps.saturating_sub(steps_before).min(lent);
        self.extra_steps += lent - unspent_loan;
        self.steps = self.steps.min(steps_before);
        self.bytes = self.bytes.min(bytes_before);
        outcome
    }

    /// Tries `work` on at most `steps`. If it runs out, that is the inner error, and its memory is free for other work.
    #[inline]
    pub fn attempt<T>(
        &mut self,
        steps: u64,
        work: impl FnOnce(&mut Self) -> Result<T, Error>,
    ) -> Result<Result<T, Error>, Error> {
        let kept = self.steps.saturating_sub(steps);
        let bytes = self.bytes;
        self.steps -= kept;
        let outcome = work(self);
        self.steps += kept;
        match outcome {
            Err(error) if error.cause == Cause::Cancelled => return Err(error),
            Err(_) => (self.bytes, self.exhausted) = (bytes, false),
            Ok(_) => {}
        }
        Ok(outcome)
    }

    /// Does work that needs memory only while it runs. The bytes that it is charged are given back when it returns.
    #[inline]
    pub fn with_scratch<T>(&mut self, work: impl FnOnce(&mut Self) -> T) -> T {
        let bytes = self.bytes;
        let outcome = work(self);
        self.bytes = bytes;
        outcome
    }

    /// From now on it is shared by many queries. What is free or lent to one request would add up without limit.
    pub fn stop_lending(&mut self) {
        self.shared = true;
    }

    /// Does work whose memory may be kept for later queries.
    #[inline]
    pub fn keeping<T>(&mut self, work: impl FnOnce(&mut Self) -> T) -> T {
        let (bytes, kept) = (self.bytes, self.kept);
        let outcome = work(self);
        self.kept = kept + bytes.saturating_sub(self.bytes);
        outcome
    }

    /// Like [`Self::with_scratch`], but what the work is [keeping](Self::keeping) stays charged.
    #[inline]
    pub fn with_scratch_but_kept<T>(&mut self, work: impl FnOnce(&mut Self) -> T) -> T {
        let kept = self.kept;
        let outcome = self.with_scratch(work);
        self.bytes = self.bytes.saturating_sub(self.kept - kept);
        outcome
    }

    /// At least the bytes that have been kept.
    pub fn kept_bytes(&self) -> usize {
        self.kept
    }

    /// Takes back the charge for all that was kept.
    pub fn give_back_kept(&mut self) {
        self.bytes = (self.bytes + std::mem::take(&mut self.kept)).min(self.max_bytes);
    }

    /// Ends a trial now if so many more steps will not fit in it. A full budget goes on as far as it can.
    pub fn foresee(&mut self, steps: usize) -> Result<(), Error> {
        if self.trial { self.require(steps as u64) } else { Ok(()) }
    }

    /// Fails now, rather than after the work, unless this many steps are left. It charges none.
    pub fn require(&mut self, steps: u64) -> Result<(), Error> {
        if steps > self.steps { Err(self.run_out()) } else { Ok(()) }
    }

    /// Charges a trial or a batch for work that other limits already bound, such as writing a region.
    pub fn overhead(&mut self, steps: usize) -> Result<(), Error> {
        if self.trial || self.shared { self.spend(steps) } else { Ok(()) }
    }

    /// Charges for time.
    #[inline]
    pub fn spend(&mut self, steps: usize) -> Result<(), Error> {
        let Some(left) = self.steps.checked_sub(steps as u64) else {
            return Err(self.run_out());
        };
        let before = std::mem::replace(&mut self.steps, left);
        match &self.cancelled {
            Some(flag) if (before ^ left) >= STEPS_IN_A_TURN => Self::take_turns(flag),
            _ => Ok(()),
        }
    }

    /// Lets other threads run. Otherwise one that wakes waits milliseconds for this one's time slice to end, whatever
    /// its priority.
    #[cold]
    fn take_turns(cancelled: &AtomicBool) -> Result<(), Error> {
        std::thread::yield_now();
        if cancelled.load(Ordering::Relaxed) { Err(Cause::Cancelled.into()) } else { Ok(()) }
    }

    fn run_out(&mut self) -> Error {
        self.exhausted = true;
        Cause::Steps.into()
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
