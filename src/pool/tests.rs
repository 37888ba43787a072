//! Futures are polled by hand and workers are held for ever, so that nothing here depends on the machine's speed.

use std::hash::Hash;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use futures_util::FutureExt;
use tokio::sync::{mpsc, oneshot};

use super::queue::Queue;
use super::{Failure, Job, MEDIUM_STEPS, PATIENCE, Pool, QUICK_STEPS};
use crate::core::{Budget, Steps};
use crate::limits::Limits;

/// A job's identity, and its work.
pub struct Plain<Work>(pub usize, pub Work);

impl<Work: Fn(&mut Budget) + Send + 'static> Job for Plain<Work> {
    type Output = ();

    fn run(&self, _: &Limits, budget: &mut Budget) {
        self.1(budget);
    }

    fn identity(&self) -> impl Hash {
        self.0
    }
}

fn heavy(budget: &mut Budget) {
    budget.overhead(MEDIUM_STEPS + Steps(1)).unwrap_or_default();
}

#[test]
fn the_oldest_and_the_newest_take_turns_and_those_who_leave_lose_no_worker() {
    let queue = Queue::new(1);
    let mut turn = queue.take().now_or_never().unwrap();
    let mut waiting: Vec<_> = (0..7).map(|name| (name, Box::pin(queue.take()))).collect();
    assert!(waiting.iter_mut().all(|(_, wait)| wait.now_or_never().is_none()));
    waiting.retain(|(name, _)| *name != 2);
    for expected in [0, 6, 1, 5, 4] {
        drop(turn);
        let served = waiting.iter_mut().find_map(|(name, wait)| Some((*name, wait.now_or_never()?))).unwrap();
        assert_eq!(served.0, expected);
        waiting.retain(|(name, _)| *name != expected);
        turn = served.1;
    }
    // The last is given the turn, and leaves without having looked.
    drop(turn);
    drop(waiting);
    let turns = [(); 2].map(|()| queue.take().now_or_never());
    assert!(matches!(turns, [Some(_), None]));
}

#[tokio::test]
async fn a_heavy_job_that_is_asked_again_is_refused_with_no_try_on_a_worker_and_holds_no_request() {
    let pool = Pool::new(&Limits::from_flags(["--workers=1", "--max-queued-jobs=0"]).unwrap());
    let _full = pool.admitted.try_take(1).unwrap();
    let tries = Arc::new(AtomicUsize::new(0));
    for (identity, expected) in [(1, 3), (2, 3), (1, 1)] {
        let counted = tries.clone();
        let job = move |budget: &mut Budget| {
            counted.fetch_add(1, Ordering::Relaxed);
            heavy(budget);
        };
        assert!(matches!(pool.run(Plain(identity, job)).await, Err(Failure::QueueFull)));
        assert_eq!(tries.swap(0, Ordering::Relaxed), expected);
    }

    let (request, released) = oneshot::channel::<()>();
    let job = move |budget: &mut Budget| {
        let _held = &request;
        heavy(budget);
    };
    tokio::select! {
        biased;
        _ = pool.run(Plain(1, job)) => panic!("the refusal was not held back, or held its request"),
        _ = released => {}
    }
}

#[tokio::test]
async fn a_job_waits_long_for_its_second_try_only_while_the_heavy_queue_has_room() {
    let pool = Pool::new(&Limits::from_flags(["--workers=1", "--max-queued-jobs=0"]).unwrap());
    let _busy = pool.medium.take().await;
    assert!(tokio::time::timeout(2 * PATIENCE, pool.run(Plain(1, heavy))).await.is_err());

    let _full = pool.admitted.try_take(1).unwrap();
    assert!(matches!(pool.run(Plain(2, heavy)).await, Err(Failure::QueueFull)));
}

#[tokio::test]
async fn the_lighter_tries_are_cancelled_too() {
    let pool = Pool::new(&Limits::from_flags(["--workers=1"]).unwrap());
    for steps in [QUICK_STEPS, MEDIUM_STEPS] {
        let (report, mut reports) = mpsc::unbounded_channel();
        let (resume, paused) = std::sync::mpsc::channel();
        let job = move |budget: &mut Budget| {
            // No earlier try has this many steps.
            if budget.overhead(steps / 2).is_ok() {
                report.send("begun").unwrap();
                paused.recv().unwrap();
                report.send(if budget.overhead(steps / 4).is_ok() { "went on" } else { "stopped" }).unwrap();
            }
        };
        tokio::select! {
            _ = pool.run(Plain(usize::try_from(steps.0).unwrap(), job)) => panic!("the job did not pause"),
            _ = reports.recv() => {}
        }
        resume.send(()).unwrap();
        assert_eq!(reports.recv().await, Some("stopped"));
    }
}
