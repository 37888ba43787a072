//! Spaces out the refusals of heavy jobs.
//!
//! A job is known to be heavy only after its lighter tries, so even a refusal takes worker time. Clients that ask again
//! as soon as they are refused would keep the queues for those tries full. Made to wait for the refusal instead, they
//! wait where they hold up nobody.

use std::sync::{Mutex, PoisonError};
use std::time::{Duration, Instant};

/// Refused jobs get one part in this many of the time of the workers that try them.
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

    /// How long to hold back the refusal of a job whose tries took `wasted`. That time delays only later refusals.
    pub fn delay(&self, now: Instant, wasted: Duration) -> Duration {
        let mut next = self.next.lock().unwrap_or_else(PoisonError::into_inner);
        let delay = next.saturating_duration_since(now).min(LONGEST_DELAY);
        *next = now + delay + wasted * SHARE / self.workers;
        delay
    }
}
