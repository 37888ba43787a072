//! `…/find`: where a pattern occurs.

use std::fmt;

use serde::Serialize;
use serde_json::json;

use super::answer::Decimal;
use super::pattern::{self, PATTERN};
use super::schema::{decimal, list, object};
use super::{Answer, Asked, Example, Question, Subject, Task};
use crate::core::{self, Found, Page};
use crate::encode::Format;
use crate::request::{Field, Kind, Refusal};

pub const QUESTION: Question = Question {
    name: "find",
    summary: "Find a pattern in",
    doc: "Counts as `count` does, and lists the top-left corners of `limit` matches after the first `skip`, in \
          row-major order and the grid's own coordinates.",
    windowed: true,
    fields: &[PATTERN, LIMIT, SKIP],
    formats: &[Format::Json, Format::Text],
    contest: None,
    schema: || {
        object(json!({ "count": decimal(), "matches": list(object(json!({ "row": decimal(), "col": decimal() }))) }))
    },
    examples,
    read,
};

const LIMIT: Field =
    Field::optional("limit", Kind::Size { least: 0, most: None, default: Some(10) }, "The most matches to list.");

const SKIP: Field = Field::optional("skip", Kind::Coordinate, "How many matches to pass over first. The default is 0.");

#[derive(Serialize)]
struct Find {
    count: Decimal,
    matches: Vec<Match>,
}

#[derive(Serialize)]
struct Match {
    row: Decimal,
    col: Decimal,
}

impl From<Found> for Find {
    fn from(Found { count, matches }: Found) -> Self {
        let matches = matches.into_iter().map(|(row, column)| Match { row: Decimal(row), col: Decimal(column) });
        Self { count: Decimal(count), matches: matches.collect() }
    }
}

impl fmt::Display for Find {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.matches.iter().try_for_each(|Match { row, col }| writeln!(out, "{row} {col}"))
    }
}

fn read(asked: &Asked<'_>, Subject { fractal, window }: Subject) -> Result<Task, Refusal> {
    let (pattern, format) = (pattern::read(asked, &fractal)?, asked.format);
    let limit = asked.fields.size(&LIMIT, asked.limits.max_find_limit, "--max-find-limit")?;
    // There are no more matches than cells, so any greater number skips the same.
    let skip = asked.fields.get(&SKIP).map(|skip| {
        let cells = window.height() * window.width();
        skip.big(cells.bits()).map(|skip| skip.unwrap_or(cells))
    });
    let page = Page { skip: skip.transpose()?.unwrap_or_default(), limit };
    Ok(Box::new(move |budget| {
        let found = core::find(&fractal, &window, &pattern, &page, budget)
            .map_err(|error| pattern::over_budget(&error, budget, &fractal, &pattern, limit > 0))?;
        Answer::written(format, &Find::from(found))
    }))
}

fn examples() -> [Example; 3] {
    let rule = json!({ "0": "01/10", "1": "10/01" });
    [
        (json!({ "s": 2, "pattern": "11/11", "limit": 2 }), 4u8, [(3u8, 3u8), (3, 4)]),
        (json!({ "time": 2, "pattern": "X...X", "limit": 2 }), 4, [(0, 2), (2, 2)]),
        (json!({ "depth": 2, "rule": rule, "start": "0", "pattern": "0?/?0", "limit": 2 }), 3, [(0, 0), (1, 1)]),
    ]
    .map(|(request, count, corners)| {
        let matches = corners.map(|(row, column)| (row.into(), column.into())).into();
        Example::new(request, &Find::from(Found { count: count.into(), matches }))
    })
}
