//! Searches for a smaller request that is answered, to advise in a refusal.
//!
//! Advice is never a guess: the request is run with the advised fields, on a budget of its own. That takes time, so the
//! search starts small, learns how the cost grows, and stops once it is more than halfway to the greatest that fits.

#![expect(clippy::cast_precision_loss, clippy::cast_possible_truncation, clippy::cast_sign_loss, reason = "estimates")]

use crate::core::{Budget, Steps};
use crate::request::Changes;

/// How many times its budget a refused request may spend in all, with its tries.
const BUDGETS_FOR_A_REFUSAL: usize = 2;
/// Each try aims at this part of the greatest value that seems to fit. It leaves room for the estimate to be wrong,
/// since a try that fails may spend all that is left.
const AIM: f64 = 0.74;
/// The search may stop at this part of the greatest value that seems to fit. The manual promises half, and the excess
/// allows for a wrong estimate.
const ENOUGH: f64 = 0.62;
/// While the steps that are left would pay for this many tries like the last, the search needs no estimate. It doubles
/// the value, or bisects.
const MANY_TRIES: f64 = 100.0;
/// With steps left for more than this many tries, the last try was too small to estimate from. So a middling value, the
/// stepping stone, is tried before the aim.
const TRIES_FOR_A_LEAP: f64 = 14.0;
/// With steps left for fewer than this many tries, the search takes longer strides, and stops when the estimate says
/// so.
const FEW_TRIES: f64 = 5.0;
/// The most that the value is multiplied by from one try to the next. At a small value, a cost that has hardly
/// grown so far may be about to soar.
const STRIDE: f64 = 4.0;
const LONG_STRIDE: f64 = 16.0;
const LARGE_VALUE: f64 = 500.0;
/// A cost is never taken to grow faster than this power of the value, since steep growth tends to level off.
const STEEPEST: f64 = 4.0;
/// A value must be this many times the best so far to be worth a try.
const LEAST_GAIN: f64 = 1.03;

/// A family of smaller requests, one for each value under `refused`.
pub struct Shrink {
    /// The value to try first.
    first: usize,
    refused: usize,
    changes: Box<dyn Fn(usize) -> Changes>,
}

impl Shrink {
    /// `changes` gives the fields for a value. The search begins at 1.
    pub fn new(refused: usize, changes: impl Fn(usize) -> Changes + 'static) -> Self {
        Self { first: 1, refused, changes: Box::new(changes) }
    }

    /// The value is one field's.
    pub fn field(name: &'static str, refused: usize) -> Self {
        Self::new(refused, move |value| vec![(name, value.to_string())])
    }

    /// Caps the search at `value`, which may be 0. That value is tried first, and smaller ones only if it is refused.
    pub fn limited_to(self, value: usize) -> Self {
        Self { first: value, refused: value + 1, ..self }
    }

    /// Tries a value first that is likely to be answered.
    pub fn starting_at(self, first: usize) -> Self {
        Self { first, ..self }
    }
}

/// A value that was answered, and what that took.
#[derive(Clone, Copy)]
struct Success {
    value: f64,
    steps: f64,
    bytes: f64,
}

/// The fields of the largest request that was seen to be answered.
pub fn search(
    shrink: &Shrink,
    budget: &mut Budget,
    is_answered: impl Fn(&Changes, &mut Budget) -> bool,
) -> Option<Changes> {
    let mut refused = shrink.refused;
    let mut best: Option<Success> = None;
    let mut earlier = None;
    let mut value = shrink.first;
    while value < refused && steps_for_a_try(budget) > Steps::ZERO {
        let (answered, used) =
            budget.rehearse(steps_for_a_try(budget), |budget| is_answered(&(shrink.changes)(value), budget));
        if answered {
            let success =
                Success { value: value as f64, steps: used.steps_spent().0 as f64, bytes: used.peak_bytes() as f64 };
            earlier = best.replace(success);
        } else {
            refused = value;
        }
        if answered && value + 1 == refused {
            break;
        }
        let has_failed = refused < shrink.refused;
        let next = best
            .map_or((value > 1).then_some(value / 2), |best| next_value(earlier, best, refused, has_failed, budget));
        value = next.unwrap_or(refused);
    }
    best.map(|best| (shrink.changes)(best.value as usize))
}

fn steps_for_a_try(budget: &Budget) -> Steps {
    (BUDGETS_FOR_A_REFUSAL * budget.max_steps() - budget.steps_spent()).min(budget.max_steps())
}

/// The value to try after the `best` so far, unless that is good enough. `has_failed` says whether `refused` was tried.
fn next_value(
    earlier: Option<Success>,
    best: Success,
    refused: usize,
    has_failed: bool,
    budget: &Budget,
) -> Option<usize> {
    let steps_left = steps_for_a_try(budget).0 as f64;
    let tries_left = steps_left / best.steps;
    let most = (refused - 1) as f64;
    let doubled = (2.0 * best.value).min(f64::midpoint(best.value, most));
    let next = match earlier {
        _ if tries_left < MANY_TRIES && best.value >= most / 2.0 && (has_failed || tries_left < FEW_TRIES) => {
            return None;
        }
        Some(earlier) if tries_left < MANY_TRIES => {
            let steps = Growth::between((earlier.value, earlier.steps), (best.value, best.steps));
            let bytes = Growth::between((earlier.value, earlier.bytes), (best.value, best.bytes));
            let greatest = steps.reaches(budget.max_steps().0 as f64).min(bytes.reaches(budget.max_bytes() as f64));
            if best.value >= ENOUGH * greatest {
                return (tries_left >= FEW_TRIES).then_some(doubled.ceil() as usize);
            }
            let aim = (AIM * greatest).min(steps.reaches(0.9 * steps_left));
            let aim = aim.min(if has_failed { (best.value * most).sqrt() } else { AIM * most });
            let stride = if tries_left < FEW_TRIES || best.value > LARGE_VALUE { LONG_STRIDE } else { STRIDE };
            let stepping_stone = steps.reaches(best.steps + steps_left / TRIES_FOR_A_LEAP).max(2.0 * best.value);
            if tries_left > TRIES_FOR_A_LEAP { aim.min(stepping_stone) } else { aim }.min(stride * best.value)
        }
        _ => doubled,
    };
    (next > LEAST_GAIN * best.value).then(|| next.ceil() as usize)
}

/// How a cost grows with the value, judging by two tries. Each is a value and its cost.
struct Growth {
    earlier: (f64, f64),
    later: (f64, f64),
}

impl Growth {
    fn between(earlier: (f64, f64), later: (f64, f64)) -> Self {
        Self { earlier, later }
    }

    /// The value at which the cost would reach `limit`.
    fn reaches(&self, limit: f64) -> f64 {
        let (earlier_value, earlier_cost) = self.earlier;
        let (value, cost) = self.later;
        let power = (cost / earlier_cost).log(value / earlier_value);
        if power >= 1.0 {
            value * (limit / cost).powf(power.min(STEEPEST).recip())
        } else if cost > earlier_cost {
            // A fixed cost still hides the growth, which is taken to go on in a straight line.
            value + (limit - cost) * (value - earlier_value) / (cost - earlier_cost)
        } else {
            f64::INFINITY
        }
    }
}

/// The greatest value from 1 and under `too_large` that `fits`, if any. All below one that fits must fit too.
/// Small values are tried first, since they are the cheapest to test.
pub fn greatest<E>(too_large: usize, mut fits: impl FnMut(usize) -> Result<bool, E>) -> Result<Option<usize>, E> {
    let mut good = 0;
    let mut bad = too_large;
    while bad - good > 1 {
        let value = usize::midpoint(good, bad).min(2 * good + 1);
        if fits(value)? {
            good = value;
        } else {
            bad = value;
        }
    }
    Ok((good > 0).then_some(good))
}

#[cfg(test)]
mod tests {
    use super::{Budget, Changes, Shrink, Steps, search};

    const STEPS: usize = 1_000_000_000;
    const BYTES: usize = 100_000_000;

    /// The steps and bytes for a value.
    type Cost = fn(usize) -> (usize, usize);

    #[test]
    fn the_advice_fits_is_at_least_half_of_the_greatest_and_takes_one_more_budget() {
        let costs: [Cost; 9] = [
            |value| (1000 * value, 0),
            |value| (value * value, 0),
            |value| (value.saturating_pow(3), 0),
            |value| (3usize.saturating_pow(value.min(99) as u32), 0),
            |value| (STEPS / 100 + 77 * value, 0),
            |value| (STEPS / 20 + 70_000 * value, 0),
            |value| (1000 * value + value * value / 10, 0),
            |value| (value, value * value),
            |value| (20 * value, if value > 2 { BYTES / 2 + value } else { value }),
        ];
        for (index, cost) in costs.into_iter().enumerate() {
            let is_answered = |changes: &Changes, budget: &mut Budget| {
                let (steps, bytes) = cost(changes[0].1.parse().unwrap());
                budget.reuse(bytes).is_ok()
                    && budget.spend(Steps::of(steps).min(budget.steps_left())).is_ok()
                    && budget.steps_left() > Steps::ZERO
            };
            let fits = |value: usize| cost(value).0 < STEPS && cost(value).1 <= BYTES;
            let mut budget = Budget::new(Steps::of(STEPS), BYTES);
            budget.spend(Steps::of(STEPS)).unwrap();
            let advice = search(&Shrink::field("width", 1 << 30), &mut budget, is_answered).unwrap();
            let advised: usize = advice[0].1.parse().unwrap();
            assert!(fits(advised) && !fits(2 * advised + 1), "cost {index} is advised {advised}");
            assert!(budget.steps_spent() <= Steps::of(2 * STEPS));
        }
    }
}
