//! Spaces out the refusals of heavy jobs.
//!
//! A job is known to be heavy only after its lighter tries, so even a refusal takes worker time. Clients that ask again
//! as soon as they are refused would keep the queues for those tries full. Delaying the refusal makes such clients wait
//! without holding up anyone else.

use std::sync::{Mutex, PoisonError};
use std::time::{Duration, Instant};

/// Refusals are paced so that refused jobs take about `1 / SHARE` of the time of the workers that try them.
const SHARE: u32 = 2;
/// No refusal is held back for longer.
pub const LONGEST_DELAY: Duration = Duration::from_secs(10);

pub struct Pace {
    workers: u32,
    /// When the next refusal may be sent.
    next: Mutex<Instant>,
}

impl Pace {
    pub fn new(workers: usize) -> Self {
        Self { workers: workers.try_into().unwrap_or(u32::MAX), next: Mutex::new(Instant::now()) }
    }

    /// How long to hold back the refusal of a job whose tries took `wasted`. The wasted time delays later refusals, not
    /// this one.
    pub fn delay(&self, now: Instant, wasted: Duration) -> Duration {
        let mut next = self.next.lock().unwrap_or_else(PoisonError::into_inner);
        let delay = next.saturating_duration_since(now).min(LONGEST_DELAY);
        *next = now + delay + wasted * SHARE / self.workers;
        delay
    }
}
