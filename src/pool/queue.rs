//! A queue for workers that serves its oldest and its newest waiter by turns.
//!
//! Serving the oldest first would let a burst of jobs hold up every later job. Serving the newest first could leave the
//! oldest waiting for ever. By alternating, a job sees at most one newer job start for each older one, plus one more.

use std::collections::VecDeque;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use tokio::sync::oneshot;

#[derive(Clone)]
pub struct Queue(Arc<Mutex<State>>);

struct State {
    free_workers: usize,
    waiting: VecDeque<oneshot::Sender<Turn>>,
    newest_is_next: bool,
}

/// The use of one worker, which passes to a waiter when it is dropped.
pub struct Turn(Option<Queue>);

impl Queue {
    pub fn new(workers: usize) -> Self {
        Self(Arc::new(Mutex::new(State { free_workers: workers, waiting: VecDeque::new(), newest_is_next: false })))
    }

    pub async fn take(&self) -> Turn {
        let (waiter, turn) = oneshot::channel();
        {
            let mut state = self.state();
            if state.free_workers > 0 {
                state.free_workers -= 1;
                return Turn(Some(self.clone()));
            }
            // Before the queue grows, drop the waiters whose clients have left. They could otherwise pile up in its
            // middle.
            if state.waiting.len() == state.waiting.capacity() {
                state.waiting.retain(|waiter| !waiter.is_closed());
            }
            state.waiting.push_back(waiter);
        }
        turn.await.expect("a waiter stays in the queue until it gets a turn")
    }

    /// The waiter that gets a worker which has come free. If there is none, the worker is left free.
    fn next_waiter(&self) -> Option<oneshot::Sender<Turn>> {
        let mut state = self.state();
        let waiter = if state.newest_is_next { state.waiting.pop_back() } else { state.waiting.pop_front() };
        match waiter {
            Some(_) => state.newest_is_next = !state.newest_is_next,
            None => state.free_workers += 1,
        }
        waiter
    }

    fn state(&self) -> MutexGuard<'_, State> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Drop for Turn {
    fn drop(&mut self) {
        let Some(queue) = self.0.take() else { return };
        while let Some(waiter) = queue.next_waiter() {
            match waiter.send(Self(Some(queue.clone()))) {
                Ok(()) => return,
                // This waiter has left. Empty the turn, so that dropping it does not recurse into this function.
                Err(mut unwanted) => unwanted.0 = None,
            }
        }
    }
}
