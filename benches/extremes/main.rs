//! Compares what requests of extreme shape take with what they are charged, and fails if any escapes its budget.
//!
//! `cargo bench --bench extremes -- [--memory] [PART OF A NAME]`. With `--memory` no time is judged, so the outcome
//! does not depend on the machine.

#![expect(clippy::cast_precision_loss, reason = "the figures are only printed and compared")]

mod cases;
mod texts;

use std::alloc::System;
use std::hint::black_box;
use std::process::ExitCode;
use std::time::{Duration, Instant};

use fractald::internal::{Limits, Offline, Refusal};
use peakmem_alloc::{PeakMemAlloc, PeakMemAllocTrait};

use crate::cases::Case;

#[global_allocator]
static HEAP: PeakMemAlloc<System> = PeakMemAlloc::system();

const MIB: usize = 1 << 20;
const WORK_BYTES: usize = 128 * MIB;
const BODY_BYTES: usize = 2 * MIB;
const BATCH_BYTES: usize = 16 * MIB;
const WORK_STEPS: u64 = 2_000_000_000;
/// The steps with `--memory`. They cut its time, and are still enough to fill the memory.
const FEWER_STEPS: u64 = WORK_STEPS / 4;

/// A quicker request is not held to its charge, and no step of a stream may be slower.
const NOTICEABLE: Duration = Duration::from_millis(100);
const MOST_NANOS_A_STEP: f64 = 2.0;
/// A case that is too slow at first is run this many times in all, and judged by the median.
const RUNS_OF_A_SLOW_CASE: usize = 5;
/// What a stream may hold beyond what it declares.
const STREAM_BYTES: usize = 2 * MIB;
/// What reading may hold for each byte of a body, unless it is charged for more.
const READING_FACTOR: usize = 8;
/// Every text is tried at this length, and the worst again at [`BODY_BYTES`].
const TRIAL_BYTES: usize = 32 << 10;

/// What one request took, and what it was charged.
struct Usage {
    refusal: Option<Refusal>,
    /// Up to the first chunk, since the limits on cells bound the rest.
    time: Duration,
    slowest_step: Duration,
    steps: u64,
    peak: usize,
    charged: usize,
    /// What a stream holds before its first chunk, beyond what it declares.
    undeclared: usize,
}

impl Usage {
    fn of(case: &Case, limits: &Limits) -> Self {
        HEAP.reset_peak_memory();
        let began = Instant::now();
        let offline = Offline::new(&case.path, "", &case.body, case.gzip, limits);
        let worked = began.elapsed();
        let peak = HEAP.get_peak_memory();
        let held = bytes_held();
        let mut usage = Self {
            refusal: None,
            time: worked,
            slowest_step: Duration::ZERO,
            steps: offline.budget.steps_spent().0,
            peak,
            charged: offline.budget.peak_bytes(),
            undeclared: offline.stream_bytes().map_or(0, |declared| held.saturating_sub(declared)),
        };
        HEAP.reset_peak_memory();
        let mut first_step = None;
        let mut last = Instant::now();
        let sent = offline.send(|chunk| {
            first_step.get_or_insert(last.elapsed());
            usage.slowest_step = usage.slowest_step.max(last.elapsed());
            drop(chunk);
            last = Instant::now();
        });
        let time = worked + first_step.unwrap_or_default();
        let peak = peak.max(held + HEAP.get_peak_memory());
        Self { refusal: sent.err(), time, peak, ..usage }
    }

    fn nanos(&self) -> f64 {
        self.time.as_nanos() as f64
    }

    fn is_slow(&self) -> bool {
        self.time > NOTICEABLE && self.nanos() > MOST_NANOS_A_STEP * self.steps as f64
    }
}

/// The bytes allocated since the last reset and not yet freed. The allocator tells only its peak, so this makes a new
/// one, by a known amount.
fn bytes_held() -> usize {
    let probe = HEAP.get_peak_memory();
    black_box(Vec::<u8>::with_capacity(probe));
    HEAP.get_peak_memory() - probe
}

struct Runner {
    limits: Limits,
    timed: bool,
    cases: usize,
    failures: Vec<String>,
}

impl Runner {
    /// Prints one case's line, and notes what is wrong with it.
    fn run(&mut self, case: &Case, is_text: bool) {
        let mut usage = Usage::of(case, &self.limits);
        let is_rerun = self.timed && (usage.is_slow() || usage.slowest_step > NOTICEABLE);
        if is_rerun {
            let more: Vec<_> = (1..RUNS_OF_A_SLOW_CASE).map(|_| Usage::of(case, &self.limits)).collect();
            let median = |measure: fn(&Usage) -> Duration| {
                let mut times: Vec<_> = more.iter().chain([&usage]).map(measure).collect();
                times.sort();
                times[times.len() / 2]
            };
            usage = Usage { time: median(|run| run.time), slowest_step: median(|run| run.slowest_step), ..usage };
        }
        let Usage { time, slowest_step, steps, peak, charged, undeclared, .. } = usage;
        let bytes = case.body.len();
        let refusal = usage.refusal.as_ref();
        let most_bytes = if case.path.starts_with("/batch") { BATCH_BYTES } else { BODY_BYTES };
        let is_mistaken =
            bytes > most_bytes || !is_text && refusal.is_some_and(|why| !matches!(why, Refusal::Exceeded { .. }));
        let faults = [
            (is_mistaken, "is no valid request"),
            (peak > WORK_BYTES, "peaks past its budget"),
            (is_text && peak > charged.max(READING_FACTOR * bytes), "holds too much while it is read"),
            (undeclared > STREAM_BYTES, "holds more than its stream declares"),
            (self.timed && usage.is_slow(), "takes over twice its charged time"),
            (self.timed && slowest_step > NOTICEABLE, "has a slow step"),
        ];
        let faults: Vec<_> = faults.into_iter().filter_map(|(holds, fault)| holds.then_some(fault)).collect();

        let mebibytes = |bytes| bytes as f64 / MIB as f64;
        let millis = |time: Duration| time.as_secs_f64() * 1e3;
        let remark = if is_text {
            format!("{:.1} ns and {:.1} bytes a byte", usage.nanos() / bytes as f64, peak as f64 / bytes as f64)
        } else {
            refusal.map_or("answered", |_| "refused").into()
        };
        println!(
            "{:<38} {:>8.1} {:>8.1} {:>7} {:>7.1} {:>7.1} {:>7.1} {:>7}  {remark}{}",
            case.name,
            millis(time),
            steps as f64 / 1e6,
            ratio(usage.nanos(), steps as f64),
            millis(slowest_step),
            mebibytes(peak),
            mebibytes(charged),
            ratio(peak as f64, charged as f64),
            if faults.is_empty() { "" } else { "  FAILS" },
        );
        self.cases += 1;
        if !faults.is_empty() {
            let why = refusal.filter(|_| is_mistaken).map(|why| format!("{why:?}")).unwrap_or_default();
            let runs = if is_rerun { format!(" (by the median of {RUNS_OF_A_SLOW_CASE} runs)") } else { String::new() };
            self.failures.push(format!("{} {}{runs} {why}", case.name, faults.join(", and ")));
        }
    }

    /// Runs in full the texts that take the most memory and the most time in a place.
    fn run_texts(&mut self, place: &texts::Place) {
        let trial = |unit: String| (Usage::of(&place.filled(&unit, TRIAL_BYTES), &self.limits), unit);
        let mut trials: Vec<_> = texts::units().map(trial).collect();
        let mut worst = Vec::from_iter(trials.iter().max_by_key(|(usage, _)| usage.peak).map(|(_, unit)| unit.clone()));
        let mut bytes = BODY_BYTES;
        if self.timed {
            // One interruption can make a short trial look slow.
            trials.sort_by_key(|(usage, _)| usage.time);
            let again = trials.into_iter().rev().take(20).map(|(_, unit)| trial(unit));
            if let Some((usage, unit)) = again.max_by_key(|(usage, _)| usage.time) {
                // A trial that already fails could take hours in full.
                bytes = if usage.is_slow() { TRIAL_BYTES } else { bytes };
                worst.push(unit);
            }
        }
        worst.dedup();
        for unit in worst {
            self.run(&place.filled(&unit, bytes), true);
        }
    }
}

fn ratio(taken: f64, charged: f64) -> String {
    if taken < 1000.0 * charged { format!("{:.2}", taken / charged) } else { "-".into() }
}

fn main() -> ExitCode {
    let (flags, words): (Vec<_>, Vec<_>) = std::env::args().skip(1).partition(|word| word.starts_with("--"));
    let timed = !flags.iter().any(|flag| flag == "--memory");
    let filter = words.join(" ");
    let steps = if timed { WORK_STEPS } else { FEWER_STEPS };
    let limits = Limits::from_flags([format!("--max-work-steps={steps}"), format!("--max-work-bytes={WORK_BYTES}")]);
    let mut runner = Runner { limits: limits.expect("the flags are valid"), timed, cases: 0, failures: Vec::new() };

    println!(
        "{:<38} {:>8} {:>8} {:>7} {:>7} {:>7} {:>7} {:>7}",
        "", "ms", "charged", "ratio", "step ms", "MiB", "charged", "ratio"
    );
    for place in texts::places().filter(|place| format!("read {}", place.name).contains(&filter)) {
        runner.run_texts(&place);
    }
    for case in texts::many_blocks().filter(|case| case.name.contains(&filter)) {
        runner.run(&case, true);
    }
    for case in cases::all().filter(|case| case.name.contains(&filter)) {
        runner.run(&case, false);
    }

    println!("\n{} of {} cases fail", runner.failures.len(), runner.cases);
    for failure in &runner.failures {
        println!("{failure}");
    }
    if runner.cases > 0 && runner.failures.is_empty() { ExitCode::SUCCESS } else { ExitCode::FAILURE }
}
