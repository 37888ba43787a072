//! The fields that say what is counted: one pattern, or several with weights.

use std::rc::Rc;

use super::grown::Defined;
use crate::core::{Budget, Fractal, Grid, Pattern, Weighted};
use crate::question::{Axes, Request, Stop, TooLarge};
use crate::request::{Expected, Field, Given, Kind, Refusal};

pub const PATTERN: Field = Field::required(
    "pattern",
    Kind::Grid,
    "The cells to look for. `?` matches any cell, but must still fit in the window.",
);
pub const WEIGHTS: Field = Field::optional(
    "weights",
    Kind::Weights(&Kind::Grid),
    "Up to 256 patterns, each with an integer of any size and sign. What is counted is then the sum of each weight \
     times its pattern's count.",
);

pub fn read(request: &Request<'_>, fractal: &Defined, budget: &mut Budget) -> Result<Rc<Pattern>, Refusal> {
    fractal.kept.get(request.fields, budget, |_| read_one(request, fractal))
}

fn read_one(request: &Request<'_>, fractal: &Fractal) -> Result<Pattern, Refusal> {
    let given = request.fields.require(&PATTERN)?;
    checked(read_grid(given, fractal, request.axes)?, given, request, fractal)
}

/// Reads `weights`, or else `pattern` with the weight 1.
pub fn read_weighted(request: &Request<'_>, fractal: &Defined, budget: &mut Budget) -> Result<Rc<Vec<Weighted>>, Stop> {
    fractal.kept.get(request.fields, budget, |budget| read_all(request, fractal, budget))
}

fn read_all(request: &Request<'_>, fractal: &Fractal, budget: &mut Budget) -> Result<Vec<Weighted>, Stop> {
    let Some(given) = request.fields.get(&WEIGHTS) else {
        request
            .fields
            .require(&PATTERN)
            .map_err(|missing| missing.noting("or give weights, for a sum of counts, or components"))?;
        return Ok(vec![read_one(request, fractal)?.into()]);
    };
    if request.fields.get(&PATTERN).is_some() {
        return Err(given.invalid("comes with pattern, but give only one of the two").into());
    }
    let mut patterns = Vec::new();
    for (grid, weight) in given.weights(expected(&symbols(fractal), fractal, request.axes))? {
        budget
            .spend(weight.steps_to_evaluate())
            .and_then(|()| budget.hold(weight.most_bytes()))
            .map_err(|error| Stop::from(error).explained(budget, |_| too_many_digits()))?;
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

pub fn too_many_digits() -> TooLarge {
    TooLarge::new(WEIGHTS.name, "the weights have too many digits")
}
