//! Futures are polled by hand and instants are made up, so that nothing here depends on the machine's speed.

use std::time::{Duration, Instant};

use futures_util::FutureExt;
use tokio::sync::{mpsc, oneshot};

use super::pace::{LONGEST_DELAY, Pace};
use super::queue::Queue;
use super::{Failure, MEDIUM_STEPS, Pool, QUICK_STEPS};
use crate::core::Budget;
use crate::limits::Limits;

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

#[test]
fn refused_jobs_get_half_of_the_workers_time() {
    let pace = Pace::new(4);
    let began = Instant::now();
    let delay =
        |at: u64, wasted: u64| pace.delay(began + Duration::from_millis(at), Duration::from_millis(wasted)).as_millis();
    assert_eq!([delay(0, 40), delay(0, 40), delay(10, 40), delay(500, 40)], [0, 20, 30, 0]);
    assert_eq!([delay(600, 99_000), delay(600, 40), delay(10_620, 40)], [0, 10_000, 0]);
}

#[tokio::test]
async fn a_refusal_that_is_held_back_holds_no_request() {
    let pool = Pool::new(&Limits::from_flags(["--workers=1", "--max-queued-jobs=0"]).unwrap());
    let _full = pool.admitted.try_take(1).unwrap();
    let heavy = |budget: &mut Budget| budget.overhead(usize::try_from(MEDIUM_STEPS).unwrap() + 1).unwrap_or_default();

    let before = Instant::now();
    assert!(matches!(pool.run(heavy).await, Err(Failure::QueueFull)));
    assert_ne!(pool.refusals.delay(before, LONGEST_DELAY), Duration::ZERO);

    let (request, released) = oneshot::channel::<()>();
    let job = move |budget: &mut Budget| {
        let _held = &request;
        heavy(budget);
    };
    tokio::select! {
        biased;
        _ = pool.run(job) => panic!("the refusal was not held back, or held its request"),
        _ = released => {}
    }
}

#[tokio::test]
async fn the_lighter_tries_are_cancelled_too() {
    let pool = Pool::new(&Limits::from_flags(["--workers=1"]).unwrap());
    for steps in [QUICK_STEPS, MEDIUM_STEPS].map(|steps| usize::try_from(steps).unwrap()) {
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
            _ = pool.run(job) => panic!("the job did not pause"),
            _ = reports.recv() => {}
        }
        resume.send(()).unwrap();
        assert_eq!(reports.recv().await, Some("stopped"));
    }
}
