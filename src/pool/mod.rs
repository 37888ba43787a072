//! Keeps work off the async threads, bounds how much of it there is, and lets no request wait behind a far longer one.
//!
//! Nothing predicts a job's cost. It has a *trial* of a few steps, and is begun again with more if those run out.

mod known;
mod queue;
#[cfg(test)]
pub mod tests;
mod watch;

use std::hash::Hash;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use tokio::sync::{OwnedSemaphorePermit, Semaphore, oneshot};

use self::known::KnownJobs;
use self::queue::{Queue, Turn};
use self::watch::Watch;
use crate::core::{Budget, Steps};
use crate::limits::Limits;

/// The steps that a request may take on an async thread: more than any contest-sized one needs.
const SMALL_STEPS: Steps = Steps(400_000);
/// The steps of a job's first try on a worker. Every heavy job makes both tries, so this one is short. Otherwise a
/// burst of heavy jobs would hold up the quick ones.
const QUICK_STEPS: Steps = Steps(8_000_000);
/// The steps of the second try. A job that needs more counts as heavy, and is refused if the heavy queue is full.
const MEDIUM_STEPS: Steps = Steps(30_000_000);
/// The `nice` value of medium jobs and the steps of streams. The higher it is, the more a thread gives way to others.
const MEDIUM_NICENESS: i32 = 7;
const HEAVY_NICENESS: i32 = 14;

/// While the heavy queue is full, a job waits no longer than this for its second try. Those ahead of it are then likely
/// to be heavy too, and it is better told so than kept waiting.
const PATIENCE: Duration = Duration::from_secs(1);
/// The refusal of a repeated heavy job, or of one that ran out of [`PATIENCE`], is delayed by this long. Otherwise
/// clients that retry at once would keep the service busy with refusals.
const REFUSAL_PAUSE: Duration = Duration::from_millis(500);

/// Work that may be stopped and begun again several times.
pub trait Job: Send + 'static {
    type Output: Send + 'static;

    fn run(&self, limits: &Limits, budget: &mut Budget) -> Self::Output;

    /// A value that is equal for all jobs that do the same work.
    fn identity(&self) -> impl Hash;
}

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

    fn is_full(&self) -> bool {
        self.free.available_permits() == 0
    }

    pub fn in_use(&self) -> usize {
        self.capacity - self.free.available_permits()
    }
}

/// Why a job has no result.
#[derive(Debug)]
pub enum Failure {
    QueueFull,
    /// The service began to stop while it waited.
    Stopping,
    Panicked,
}

/// Runs quick, medium and heavy jobs and the steps of streams, each on their own slots so that none starves another.
pub struct Pool {
    /// The queues for the two tries on a worker. They need no limit, since the limit on connections bounds their
    /// waiters.
    quick: Queue,
    medium: Queue,
    /// Heavy jobs that are running or waiting.
    admitted: Slots,
    running: Slots,
    /// It has no permits, and is closed to wake the heavy jobs that are waiting.
    open: Semaphore,
    known_heavy: KnownJobs,
    stepping: Slots,
    limits: Arc<Limits>,
}

impl Pool {
    pub fn new(limits: &Limits) -> Self {
        Self {
            quick: Queue::new(limits.workers),
            medium: Queue::new(limits.workers),
            admitted: Slots::new(limits.workers + limits.max_queued_jobs),
            running: Slots::new(limits.workers),
            open: Semaphore::new(0),
            known_heavy: KnownJobs::new(),
            stepping: Slots::new(limits.workers),
            limits: Arc::new(limits.clone()),
        }
    }

    /// Tries `job` on this thread, then twice on a worker with more steps, and then runs it as a heavy job.
    ///
    /// Dropping the future cancels the job.
    pub async fn run<J: Job>(&self, job: J) -> Result<J::Output, Failure> {
        match attempt(job, &self.limits, Watch::new(SMALL_STEPS, None)) {
            Ok(result) => Ok(result),
            // Without the box, this future's state would be allocated and copied for every request, even a small one.
            Err(job) => Box::pin(self.run_on_workers(job)).await,
        }
    }

    async fn run_on_workers<J: Job>(&self, mut job: J) -> Result<J::Output, Failure> {
        let cancel = CancelOnDrop(Arc::default());
        let trial = |job: J, steps| {
            let (limits, watch) = (self.limits.clone(), Watch::new(steps, Some(cancel.0.clone())));
            move || attempt(job, &limits, watch)
        };
        let fingerprint = self.known_heavy.fingerprint(job.identity());
        let is_repeated = self.known_heavy.contains(fingerprint);
        if !is_repeated {
            job = match on_worker(self.quick.take().await, trial(job, QUICK_STEPS)).await? {
                Ok(result) => return Ok(result),
                Err(job) => job,
            };
            let Some(turn) = self.medium_turn().await else { return refuse(job, REFUSAL_PAUSE).await };
            job = match in_background(turn, MEDIUM_NICENESS, trial(job, MEDIUM_STEPS)).await? {
                Ok(result) => return Ok(result),
                Err(job) => job,
            };
            self.known_heavy.insert(fingerprint);
        }

        let Some(admitted) = self.admitted.try_take(1) else {
            return refuse(job, if is_repeated { REFUSAL_PAUSE } else { Duration::ZERO }).await;
        };
        let running = tokio::select! {
            biased;
            running = self.running.take() => running,
            _ = self.open.acquire() => return Err(Failure::Stopping),
        };
        let result = in_background((running, admitted), HEAVY_NICENESS, trial(job, Steps::MAX)).await?;
        result.map_err(|_| Failure::Stopping)
    }

    /// A turn for a job's second try, unless it has run out of [`PATIENCE`].
    async fn medium_turn(&self) -> Option<Turn> {
        let mut turn = std::pin::pin!(self.medium.take());
        loop {
            match tokio::time::timeout(PATIENCE, turn.as_mut()).await {
                Ok(turn) => return Some(turn),
                Err(_) if self.admitted.is_full() => return None,
                Err(_) => {}
            }
        }
    }

    /// Runs one short step of an answer that was admitted earlier, so it is never refused.
    pub async fn step<T: Send + 'static>(&self, step: impl FnOnce() -> T + Send + 'static) -> Result<T, Failure> {
        in_background(self.stepping.take().await, MEDIUM_NICENESS, step).await
    }

    /// From now on, a heavy job that would have to wait is refused. It could not finish before the service stops.
    pub fn stop_queueing(&self) {
        self.open.close();
    }

    pub fn jobs_running(&self) -> usize {
        self.running.in_use()
    }

    pub fn jobs_queued(&self) -> usize {
        self.admitted.in_use().saturating_sub(self.running.in_use())
    }
}

/// The job's result, or the job again if the `watch` has stopped it.
fn attempt<J: Job>(job: J, limits: &Limits, watch: Watch) -> Result<J::Output, J> {
    let watch = Arc::new(watch);
    let result = job.run(limits, &mut limits.budget().watched_by(watch.clone()));
    if watch.has_stopped() { Err(job) } else { Ok(result) }
}

async fn refuse<J: Job>(job: J, pause: Duration) -> Result<J::Output, Failure> {
    // Drop the job before sleeping. It holds its request's body, which counts against the limit on all bodies.
    drop(job);
    tokio::time::sleep(pause).await;
    Err(Failure::QueueFull)
}

/// A blocking task outlives the future that awaits it, so the task itself must hold its turn.
async fn on_worker<T: Send + 'static>(turn: Turn, work: impl FnOnce() -> T + Send + 'static) -> Result<T, Failure> {
    let task = tokio::task::spawn_blocking(move || {
        let _turn = turn;
        work()
    });
    task.await.map_err(|_| Failure::Panicked)
}

/// Runs `work` on a thread of lower priority. The thread is a new one, because a lowered priority cannot be raised
/// again.
async fn in_background<T: Send + 'static>(
    slots: impl Send + 'static,
    #[cfg_attr(not(target_os = "linux"), expect(unused_variables))] niceness: i32,
    work: impl FnOnce() -> T + Send + 'static,
) -> Result<T, Failure> {
    let (sender, receiver) = oneshot::channel();
    let thread = std::thread::Builder::new().spawn(move || {
        // Outside Linux, `nice` would lower the whole process. If the call is refused, the work keeps its priority.
        #[cfg(target_os = "linux")]
        rustix::process::nice(niceness).ok();
        // Locals drop in reverse order, so even after a panic the slots are freed before the sender wakes the caller.
        let sender = sender;
        let result = {
            let _slots = slots;
            work()
        };
        drop(sender.send(result));
    });
    thread.map_err(|_| Failure::QueueFull)?;
    receiver.await.map_err(|_| Failure::Panicked)
}

struct CancelOnDrop(Arc<AtomicBool>);

impl Drop for CancelOnDrop {
    fn drop(&mut self) {
        self.0.store(true, Ordering::Relaxed);
    }
}
