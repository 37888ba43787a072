//! Finds a smaller value that a refused question would be answered with, by trying it.

use super::Subject;
use crate::core::{self, Budget, Cause, Fractal, Shape, Window};

/// The greatest value under `refused` for which `work` was seen to fit.
///
/// The search may take an eighth of the budget more than the refusal left, and at most two thirds of it. So the value is often
/// well under the greatest that fits, but it is never wrong.
#[expect(clippy::cast_precision_loss, clippy::cast_possible_truncation, clippy::cast_sign_loss, reason = "an estimate")]
pub fn greatest_tried<T>(
    refused: usize,
    budget: &mut Budget,
    work: impl Fn(usize, &mut Budget) -> Result<T, core::Error>,
) -> Option<usize> {
    let mut spare =
        budget.extend(budget.max_steps() / 8).then(|| budget.steps_left().min(budget.max_steps() / 3 * 2))?;
    let (mut good, mut bad, mut value, mut last_cost) = (0, refused, 1, 0.0);
    while good < value && value < bad {
        let (before, bytes) = (budget.steps_left(), budget.bytes_left());
        let held = |budget: &mut Budget| work(value, budget).map(|_| bytes - budget.bytes_left());
        let outcome = budget.briefly(|budget| budget.attempt(spare, held)).ok()?;
        let cost = (before - budget.steps_left()).max(1) as f64;
        spare -= before - budget.steps_left();
        let factor = match outcome {
            Ok(held) => {
                // Steps and bytes are taken to go on growing as one power of the value, and the next try may use most.
                let power =
                    if good == 0 { 1.0 } else { (cost / last_cost).log(value as f64 / good as f64).clamp(1.0, 8.0) };
                (good, last_cost) = (value, cost);
                (0.7 * (spare as f64 / cost).min(bytes as f64 / held as f64)).powf(1.0 / power).min(4.0)
            }
            Err(error) => {
                bad = value;
                if error.cause == Cause::Steps { 0.0 } else { f64::INFINITY }
            }
        };
        let factor = factor.min((bad as f64 / good as f64).sqrt());
        value = if factor < 1.1 { 0 } else { (good as f64 * factor).ceil() as usize };
    }
    (good > 0).then_some(good)
}

/// The greatest shape in proportion to `refused` for which `work` was seen to fit.
pub fn smaller_shape<T>(
    refused: Shape,
    budget: &mut Budget,
    work: impl Fn(Shape, &mut Budget) -> Result<T, core::Error>,
) -> Option<Shape> {
    let longest = refused.into_iter().max().unwrap_or(1);
    let scaled = |side: usize| refused.map(|length| (length * side / longest).max(1));
    greatest_tried(longest, budget, |side, budget| work(scaled(side), budget)).map(scaled)
}

/// The greatest depth at which `work` on the whole grid was seen to fit. A window might not lie in a smaller grid.
pub fn smaller_depth<T>(
    Subject { fractal, has_bounds, .. }: &Subject,
    budget: &mut Budget,
    work: impl Fn(&Fractal, &Window, &mut Budget) -> Result<T, core::Error>,
) -> Option<usize> {
    let shallower = |depth, budget: &mut Budget| {
        budget.hold(fractal.size())?;
        let fractal = fractal.clone().at_depth(depth, budget)?;
        work(&fractal, &Window::whole(&fractal, budget)?, budget)
    };
    (!has_bounds).then(|| greatest_tried(fractal.depth(), budget, shallower))?
}

/// The greatest value under `too_large` that `fits`, if any from 1 does. All below one that fits must fit too.
pub fn greatest(too_large: usize, mut fits: impl FnMut(usize) -> bool) -> Option<usize> {
    let (mut good, mut bad) = (0, too_large);
    while bad - good > 1 {
        let middle = usize::midpoint(good, bad);
        (good, bad) = if fits(middle) { (middle, bad) } else { (good, middle) };
    }
    (good > 0).then_some(good)
}
