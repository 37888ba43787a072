//! The field that holds a pattern.

use super::{Asked, Axes, Error, Subject, advice};
use crate::core::{self, Budget, Fractal, Grid, Page, Pattern, Stage};
use crate::request::{Expected, Field, Given, Kind, Refusal};

pub const PATTERN: Field = Field::required(
    "pattern",
    Kind::Grid,
    "The cells to look for. `?` matches any cell, but must still fit in the window.",
);

pub fn read(Asked { fields, limits, axes, .. }: &Asked<'_>, fractal: &Fractal) -> Result<Pattern, Refusal> {
    let given = fields.require(&PATTERN)?;
    let grid = read_grid(given, fractal, *axes)?;
    let (cells, limit) = (grid.cells().len(), limits.max_pattern_cells);
    if cells > limit {
        let detail = format!("pattern has {cells} cells, but the limit is {limit} (--max-pattern-cells)");
        return Err(Refusal::exceeded(PATTERN.name, detail));
    }
    given.check(Pattern::new(grid, fractal))
}

/// A grid of the fractal's names and wildcards.
pub fn read_grid(given: &Given<'_>, fractal: &Fractal, axes: Axes) -> Result<Grid, Refusal> {
    let symbols = &[fractal.alphabet(), &[Pattern::WILDCARD][..]].concat();
    given.grid(Expected { symbols, is_solid: axes == Axes::Solid, is_word: fractal.is_word() })
}

/// Counts a pattern and lists a page. A refusal gives the ways out that would help.
pub fn search(
    subject @ Subject { fractal, window, .. }: &Subject,
    pattern: &Pattern,
    page: &Page,
    budget: &mut Budget,
) -> Result<core::Found, Error> {
    let work = |fractal: &Fractal, window: &_, budget: &mut Budget| core::find(fractal, window, pattern, page, budget);
    let error = match budget.briefly(|budget| work(fractal, window, budget)) {
        Ok(found) => return Ok(found),
        Err(error) => error,
    };
    let smaller =
        core::scannable_cells(fractal, pattern, budget).map(|cells| format!("a window of at most {cells} cells"));
    let (cause, ways_out) = match error.stage {
        Stage::Listed(done) => {
            // With a smaller limit the same work comes in the same order, and stops sooner.
            let way_out = if done > 0 { format!("a limit of {done}") } else { "count in place of find".into() };
            ("the count fits, but not so many matches", [Some(way_out), None])
        }
        Stage::Skipping => {
            ("the count fits, but not the skip", [Some("a later window in place of skip".into()), smaller])
        }
        Stage::Levels => {
            let depth = advice::smaller_depth(subject, budget, work);
            let depth = depth.map_or("less depth".into(), |depth| format!("a depth of {depth}"));
            ("it ran out on the way down the levels", [Some(depth), smaller])
        }
        Stage::Size | Stage::Recurrence => {
            let other = match (pattern.fixed_count() <= 2 && fractal.is_small(), page.limit > 0) {
                (true, true) => "count in place of find",
                (true, false) => "less depth",
                (false, _) if fractal.is_small() => {
                    "a smaller pattern, or a count of one with only two cells that are not ?"
                }
                (false, _) => "a smaller pattern",
            };
            ("the pattern has too many ancestors under this rule", [smaller, Some(other.into())])
        }
    };
    let ways_out: Vec<String> = ways_out.into_iter().flatten().collect();
    Err(Error::over_budget(error, budget, PATTERN.name, &format!("{cause}; try {}", ways_out.join(", or "))))
}
