//! Keeps heavy work off the async threads, and bounds how much of it there is.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use tokio::sync::{OwnedSemaphorePermit, Semaphore};

use crate::core::Budget;
use crate::limits::Limits;

/// The steps that a request may take on an async thread: more than any contest-sized one needs.
const TRIAL_STEPS: u64 = 400_000;

/// A fixed number of something, lent out until each [`Slot`] is dropped.
pub struct Slots {
    free: Arc<Semaphore>,
    capacity: usize,
}

pub type Slot = OwnedSemaphorePermit;

impl Slots {
    pub fn new(capacity: usize) -> Self {
        Self { free: Arc::new(Semaphore::new(capacity)), capacity }
    }

    /// Takes `count` slots if they are free now.
    pub fn try_take(&self, count: usize) -> Option<Slot> {
        self.free.clone().try_acquire_many_owned(count.try_into().ok()?).ok()
    }

    /// Waits in turn for one slot.
    pub async fn take(&self) -> Slot {
        self.free.clone().acquire_owned().await.expect("the semaphore is never closed")
    }

    pub fn in_use(&self) -> usize {
        self.capacity - self.free.available_permits()
    }
}

/// Why a job has no result.
#[derive(Debug)]
pub enum Failure {
    QueueFull,
    Panicked,
}

/// Runs jobs and the steps of streams, each on their own slots so that neither starves the other.
pub struct Pool {
    /// Jobs that are running or waiting.
    admitted: Slots,
    running: Slots,
    stepping: Slots,
    steps: u64,
    bytes: usize,
}

impl Pool {
    pub fn new(limits: &Limits) -> Self {
        Self {
            admitted: Slots::new(limits.workers + limits.max_queued_jobs),
            running: Slots::new(limits.workers),
            stepping: Slots::new(limits.workers),
            steps: limits.max_work_steps,
            bytes: limits.max_work_bytes,
        }
    }

    /// Tries `job` here on a small budget, and if that runs out, again on a worker with the full one.
    ///
    /// Dropping the future cancels the job.
    pub async fn run<T: Send + 'static>(&self, job: impl Fn(&mut Budget) -> T + Send + 'static) -> Result<T, Failure> {
        let mut trial = Budget::trial(TRIAL_STEPS.min(self.steps), self.bytes);
        let result = job(&mut trial);
        if !trial.is_exhausted() {
            return Ok(result);
        }
        drop(result);

        let admitted = self.admitted.try_take(1).ok_or(Failure::QueueFull)?;
        let running = self.running.take().await;
        let cancel = CancelOnDrop(Arc::default());
        let mut budget = Budget::new(self.steps, self.bytes).cancelled_by(cancel.0.clone());
        on_worker((running, admitted), move || job(&mut budget)).await
    }

    /// Runs one short step of an answer that was admitted earlier, so it is never refused.
    pub async fn step<T: Send + 'static>(&self, step: impl FnOnce() -> T + Send + 'static) -> Result<T, Failure> {
        on_worker(self.stepping.take().await, step).await
    }

    pub fn jobs_running(&self) -> usize {
        self.running.in_use()
    }

    pub fn jobs_queued(&self) -> usize {
        self.admitted.in_use().saturating_sub(self.running.in_use())
    }
}

/// A blocking task outlives the future that awaits it, so the task itself must hold its slots.
async fn on_worker<T: Send + 'static>(
    slots: impl Send + 'static,
    work: impl FnOnce() -> T + Send + 'static,
) -> Result<T, Failure> {
    let task = tokio::task::spawn_blocking(move || {
        let _slots = slots;
        work()
    });
    task.await.map_err(|_| Failure::Panicked)
}

struct CancelOnDrop(Arc<AtomicBool>);

impl Drop for CancelOnDrop {
    fn drop(&mut self) {
        self.0.store(true, Ordering::Relaxed);
    }
}
