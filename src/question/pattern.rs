//! The field that holds a pattern.

use super::{Asked, Error};
use crate::core::{self, Fractal, Pattern};
use crate::request::{Field, Kind, Refusal};

pub const PATTERN: Field = Field::required(
    "pattern",
    Kind::Grid,
    "The cells to look for. `?` matches any cell, but must still fit in the window.",
);

pub fn read(Asked { bag, limits, .. }: &Asked<'_>, fractal: &Fractal) -> Result<Pattern, Refusal> {
    let given = bag.require(&PATTERN)?;
    let grid = given.grid(&[fractal.alphabet(), &[Pattern::WILDCARD][..]].concat())?;
    let (cells, limit) = (grid.cells().len(), limits.max_pattern_cells);
    if cells > limit {
        let detail = format!("pattern has {cells} cells, but the limit is {limit} (--max-pattern-cells)");
        return Err(Refusal::exceeded(PATTERN.name, detail));
    }
    given.check(Pattern::new(&grid, fractal))
}

/// The refusal of a search that ran out of its budget.
pub fn over_budget(error: &core::Error) -> Error {
    let way_out = "a shorter pattern or less depth needs less, and so does a lower limit in find";
    Error::over_budget(error, PATTERN.name, way_out)
}
