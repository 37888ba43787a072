//! The field that holds a pattern.

use super::error::depth_within;
use super::{Asked, Error};
use crate::core::{self, Budget, Fractal, Pattern, Progress};
use crate::request::{Field, Kind, Refusal};

pub const PATTERN: Field = Field::required(
    "pattern",
    Kind::Grid,
    "The cells to look for. `?` matches any cell, but must still fit in the window.",
);

pub fn read(Asked { fields, limits, .. }: &Asked<'_>, fractal: &Fractal) -> Result<Pattern, Refusal> {
    let given = fields.require(&PATTERN)?;
    let grid = given.grid(&[fractal.alphabet(), &[Pattern::WILDCARD][..]].concat())?;
    let (cells, limit) = (grid.cells().len(), limits.max_pattern_cells);
    if cells > limit {
        let detail = format!("pattern has {cells} cells, but the limit is {limit} (--max-pattern-cells)");
        return Err(Refusal::exceeded(PATTERN.name, detail));
    }
    given.check(Pattern::new(&grid, fractal))
}

/// The refusal of a count or a find that ran out of its budget, with the ways out that would help it.
pub fn over_budget(error: &core::Error, budget: &Budget, fractal: &Fractal, pattern: &Pattern, listed: bool) -> Error {
    let window =
        core::scannable_cells(fractal, pattern, budget).map(|cells| format!("a window of at most {cells} cells"));
    let is_pair = pattern.fixed_count(fractal) <= 2;
    let (cause, ways_out) = match budget.progress() {
        Progress::Listed { done } => {
            ("the count fits, but not so many matches".into(), [Some(format!("a limit of {done}")), None])
        }
        Progress::Skipping => {
            ("the count fits, but not the skip".into(), [Some("a later r1 in place of skip".into()), window])
        }
        Progress::Levels { done } => (
            format!("it ran out after {done} levels"),
            [(done > 1).then(|| format!("a depth of {}", depth_within(done))), window],
        ),
        Progress::Begun | Progress::Size { .. } | Progress::Recurrence => {
            let other = match (is_pair, listed) {
                (true, true) => "count in place of find",
                (true, false) => "less depth",
                (false, _) => "a smaller pattern, or a count of one with only two cells that are not ?",
            };
            ("the pattern has too many ancestors under this rule".into(), [window, Some(other.into())])
        }
    };
    let ways_out: Vec<String> = ways_out.into_iter().flatten().collect();
    let advice = if ways_out.is_empty() { cause } else { format!("{cause}; try {}", ways_out.join(", or ")) };
    Error::over_budget(error, PATTERN.name, &advice)
}
