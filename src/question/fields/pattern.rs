//! The fields that say what is counted: one pattern, or several with weights.

use super::definition::{MASKS, RULES};
use super::subject::View;
use crate::core::{AXES, Budget, Fractal, Grid, Pattern, Shape, Stage, Weighted};
use crate::question::{Axes, Request, Stop, TooLarge};
use crate::request::{Expected, Field, Given, Kind, Refusal};

pub const PATTERN: Field = Field::required(
    "pattern",
    Kind::Grid,
    "The cells to look for. `?` matches any cell, but must still fit in the window.",
);
const WEIGHTS: Field = Field::optional(
    "weights",
    Kind::Weights(&Kind::Grid),
    "Up to 256 patterns, each with an integer of any size and sign. What is counted is then the sum of each weight \
     times its pattern's count.",
);
/// A question that can add counts up takes exactly one of these.
pub const PATTERN_OR_WEIGHTS: [Field; 2] = [Field { required: false, ..PATTERN }, WEIGHTS];

pub fn read(request: &Request<'_>, fractal: &Fractal) -> Result<Pattern, Refusal> {
    let given = request.fields.require(&PATTERN)?;
    checked(read_grid(given, fractal, request.axes)?, given, request, fractal)
}

/// Reads `weights`, or else `pattern` with the weight 1.
pub fn read_weighted(request: &Request<'_>, fractal: &Fractal, budget: &mut Budget) -> Result<Vec<Weighted>, Stop> {
    let Some(given) = request.fields.get(&WEIGHTS) else { return Ok(vec![read(request, fractal)?.into()]) };
    if request.fields.get(&PATTERN).is_some() {
        return Err(given.invalid("comes with pattern, but give only one of the two").into());
    }
    let mut patterns = Vec::new();
    for (grid, weight) in given.weights(expected(&symbols(fractal), fractal, request.axes))? {
        budget.spend(weight.steps_to_evaluate()).and_then(|()| budget.hold(weight.most_bytes())).map_err(|error| {
            Stop::from(error).explained(budget, |_| TooLarge::new(WEIGHTS.name, "the weights have too many digits"))
        })?;
        patterns.push(Weighted { pattern: checked(grid, given, request, fractal)?, weight: weight.evaluate(given)? });
    }
    Ok(patterns)
}

/// A grid of the fractal's names and wildcards.
pub fn read_grid(given: &Given<'_>, fractal: &Fractal, axes: Axes) -> Result<Grid, Refusal> {
    given.grid(expected(&symbols(fractal), fractal, axes))
}

fn symbols(fractal: &Fractal) -> Vec<u8> {
    [fractal.alphabet(), &[Pattern::WILDCARD][..]].concat()
}

fn expected<'a>(symbols: &'a [u8], fractal: &Fractal, axes: Axes) -> Expected<'a> {
    Expected { symbols, is_solid: axes == Axes::Solid, is_word: fractal.is_word() }
}

fn checked(grid: Grid, given: &Given<'_>, request: &Request<'_>, fractal: &Fractal) -> Result<Pattern, Refusal> {
    let cells = grid.cells().len();
    let limit = request.limits.max_pattern_cells;
    if cells > limit {
        let pattern = if given.name == PATTERN.name { "pattern" } else { "a pattern in weights" };
        let detail = format!("{pattern} has {cells} cells, but the limit is {limit} (--max-pattern-cells)");
        return Err(Refusal::exceeded(given.name, detail));
    }
    given.check(Pattern::new(grid, fractal))
}

/// The name of the field that says what is counted.
pub fn field_name(request: &Request<'_>) -> &'static str {
    request.fields.get(&WEIGHTS).map_or(PATTERN.name, |given| given.name)
}

/// The least box that has room for each of the patterns.
pub fn largest(patterns: &[Weighted]) -> Shape {
    let side = |axis: usize| patterns.iter().map(|each| each.pattern.shape()[axis]).max().unwrap_or(1);
    std::array::from_fn::<_, AXES, _>(side)
}

/// From this length, a list of rules is likelier than the pattern to be why a recurrence is too long.
const LONG_PERIOD: usize = 10;
/// Why a pattern is too much at any depth, for [`Stage::Size`].
const TOO_MANY_WAYS: &str = "this rule can make a pattern so large in too many ways";

/// What to blame if the budget ends while patterns of this `size` are counted in a window.
pub fn too_large(request: &Request<'_>, view: &View, size: Shape, stage: Stage) -> TooLarge {
    let field = field_name(request);
    if stage == Stage::Size {
        let too_large = TooLarge::new(field, TOO_MANY_WAYS).shrinking(view.shrink_window(size));
        return too_large.hinting("a smaller pattern, or one with fewer ?, needs less");
    }
    let shrink = view.shrink_depth(request).unwrap_or_else(|| view.shrink_window(size));
    TooLarge::new(field, "the grid is too deep for what is counted in it").shrinking(shrink)
}

/// What to blame if the budget ends while the counts are followed through every depth.
pub fn too_large_for_ever(request: &Request<'_>, fractal: &Fractal, stage: Stage) -> TooLarge {
    let list = [MASKS, RULES].into_iter().find_map(|field| request.fields.get(&field));
    match (list, fractal.rules().period()) {
        (Some(list), period @ LONG_PERIOD..) => TooLarge::new(
            list.name,
            format!(
                "{} repeats only after {period} steps, which makes the recurrence {period} times as long",
                list.name
            ),
        ),
        _ if stage == Stage::Size => TooLarge::new(field_name(request), TOO_MANY_WAYS),
        _ => TooLarge::new(field_name(request), "the counts' recurrence is too long to prove"),
    }
}
