//! Follows a job's work, to stop it when its trial is over or its client has left.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use crate::core::{Steps, Watcher};

/// How often work on a worker lets other threads run, and looks whether it is cancelled.
const STEPS_IN_A_TURN: Steps = Steps(1 << 18);

/// Watches one run of a job.
pub struct Watch {
    most_steps: Steps,
    /// Set when nobody waits for the job any more. A job on its connection's own thread has none.
    cancelled: Option<Arc<AtomicBool>>,
    has_stopped: AtomicBool,
}

impl Watch {
    pub fn new(most_steps: Steps, cancelled: Option<Arc<AtomicBool>>) -> Self {
        Self { most_steps, cancelled, has_stopped: AtomicBool::new(false) }
    }

    /// Whether it has stopped the job, whose result is then of no use.
    pub fn has_stopped(&self) -> bool {
        self.has_stopped.load(Ordering::Relaxed)
    }
}

impl Watcher for Watch {
    fn allow(&self, work: Steps) -> Option<Steps> {
        let is_cancelled = self.cancelled.as_ref().is_some_and(|cancelled| {
            // Otherwise a thread that wakes waits milliseconds for this one's time slice to end, whatever its priority.
            std::thread::yield_now();
            cancelled.load(Ordering::Relaxed)
        });
        if work > self.most_steps || is_cancelled {
            self.has_stopped.store(true, Ordering::Relaxed);
        }
        (!self.has_stopped()).then(|| self.most_steps.min(work + STEPS_IN_A_TURN))
    }
}
