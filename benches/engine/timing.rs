//! Times functions in alternating rounds, so that a drift in the machine's speed cancels in their ratio.

use std::hint::black_box;
use std::time::{Duration, Instant};

const ROUNDS: usize = 15;
const ROUND: Duration = Duration::from_millis(20);

/// The median seconds for one call of each function.
pub fn medians<T, const N: usize>(functions: [&dyn Fn() -> T; N]) -> [f64; N] {
    let round = |function: &dyn Fn() -> T, calls: u32| {
        let began = Instant::now();
        for _ in 0..calls {
            black_box(function());
        }
        began.elapsed()
    };
    let calls = functions
        .map(|function| (0..30).map(|power| 1 << power).find(|&calls| round(function, calls) >= ROUND).unwrap_or(1));
    let mut times = [[0.0; ROUNDS]; N];
    for index in 0..ROUNDS {
        for ((times, function), calls) in times.iter_mut().zip(functions).zip(calls) {
            times[index] = round(function, calls).as_secs_f64() / f64::from(calls);
        }
    }
    times.map(|mut times| {
        times.sort_by(f64::total_cmp);
        times[ROUNDS / 2]
    })
}

/// Three significant digits and a unit.
pub fn show(seconds: f64) -> String {
    let (value, unit) = match seconds {
        ..1e-3 => (seconds * 1e6, "µs"),
        ..1.0 => (seconds * 1e3, "ms"),
        _ => (seconds, "s"),
    };
    format!("{value:.*} {unit}", usize::from(value < 100.0) + usize::from(value < 10.0))
}
