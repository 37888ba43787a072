//! What `count`, `find` and `series` blame when the budget ends.

use crate::core::{Fractal, Shape, Stage, Weighted};
use crate::question::advice::Shrink;
use crate::question::fields::counted::COMPONENTS;
use crate::question::fields::definition::{MASKS, RULES};
use crate::question::fields::pattern::{self, PATTERN, WEIGHTS};
use crate::question::fields::subject::View;
use crate::question::{Request, TooLarge};

/// From this length, a list of rules is likelier than the pattern to be why a recurrence is too long.
const LONG_PERIOD: usize = 10;
/// From this length, a weight costs more than the counts that it multiplies.
const LONG_WEIGHT_BITS: u64 = 100_000;

/// The name of the field that says what is counted.
fn counted_field(request: &Request<'_>) -> &'static str {
    [WEIGHTS, COMPONENTS].iter().find_map(|field| request.fields.get(field)).map_or(PATTERN.name, |given| given.name)
}

/// For components up to a `depth`, which is `None` if it is far or there is none. `also` has further fields and values
/// to add to any advice.
pub fn components(
    request: &Request<'_>,
    fractal: &Fractal,
    depth: Option<usize>,
    stage: Stage,
    also: &'static [(&'static str, &'static str)],
) -> TooLarge {
    let name = request.depth_name;
    let less_depth = |refused: usize| {
        let changes = move |depth: usize| {
            [(name, depth.to_string())].into_iter().chain(also.iter().map(|&(name, value)| (name, value.into())))
        };
        Shrink::new(refused, move |depth| changes(depth).collect())
    };
    match stage {
        Stage::Growing(levels) => {
            let reached = levels.saturating_sub(fractal.extra_levels()).min(request.limits.max_depth);
            let cause = "under this rule, ever more components meet along the edges of the blocks, so the work grows with the grid";
            let below = depth.map_or(reached, |depth| reached.min(depth.saturating_sub(1)));
            TooLarge::new(name, cause).shrinking(less_depth(below + 1).limited_to(below))
        }
        Stage::Recurrence => of_recurrence(request, fractal, stage),
        Stage::Size => TooLarge::new(COMPONENTS.name, "the blocks have too many cells that touch"),
        _ => TooLarge::new(name, "the grid is too deep for its components").shrinking(depth.map(less_depth)),
    }
}

/// The weights, if any is long enough to be the cause.
pub fn long_weights(patterns: &[Weighted]) -> Option<TooLarge> {
    patterns.iter().any(|each| each.weight.bits() > LONG_WEIGHT_BITS).then(pattern::too_many_digits)
}

/// For patterns of at most this `size` that were being counted in a window.
pub fn in_window(request: &Request<'_>, view: &View, size: Shape, stage: Stage) -> TooLarge {
    if stage == Stage::Size {
        let too_large = pattern_too_large(request).shrinking(view.shrink_window(size));
        return too_large.hinting("a smaller pattern, or one with fewer ?, needs less");
    }
    let shrink = view.shrink_depth(request).unwrap_or_else(|| view.shrink_window(size));
    TooLarge::new(counted_field(request), "the grid is too deep for what is counted in it").shrinking(shrink)
}

/// For counts whose recurrence was being sought.
pub fn of_recurrence(request: &Request<'_>, fractal: &Fractal, stage: Stage) -> TooLarge {
    let list = [MASKS, RULES].into_iter().find_map(|field| request.fields.get(&field));
    match (list, fractal.rules().period()) {
        (Some(list), period @ LONG_PERIOD..) => TooLarge::new(
            list.name,
            format!(
                "{} repeats only after {period} steps, which makes the recurrence {period} times as long",
                list.name
            ),
        ),
        _ if stage == Stage::Size => pattern_too_large(request),
        _ => TooLarge::new(counted_field(request), "the counts' recurrence is too long to prove"),
    }
}

/// For a pattern that is too much at any depth.
pub fn pattern_too_large(request: &Request<'_>) -> TooLarge {
    TooLarge::new(counted_field(request), "this rule can make a pattern so large in too many ways")
}
