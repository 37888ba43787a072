//! `…/find`: where a pattern occurs.

use std::fmt;

use num_bigint::BigUint;
use serde::Serialize;
use serde_json::json;

use super::answer::Decimal;
use super::cost::Printing;
use super::pattern::{self, PATTERN};
use super::schema::{decimal, list, object};
use super::{Answer, Asked, Axes, Example, Question, Scope, Subject, Task};
use crate::core::{AXES, Budget, Found, Page};
use crate::encode::Format;
use crate::request::{Field, Kind, Refusal};

pub const QUESTION: Question = Question {
    name: "find",
    summary: "Find a pattern in",
    doc: "Counts as `count` does, and lists the top-left corners of `limit` matches after the first `skip`, in \
          row-major order and the grid's own coordinates. A solid's are ordered by layer first. `text` is a \
          match a line, or with `limit` = 0 the count.",
    scope: Scope::Window,
    fields: &[PATTERN, LIMIT, SKIP],
    formats: &[Format::Json, Format::Text],
    contest: None,
    schema: |axes| {
        let corner = axes.of(&["layer", "row", "col"]).iter().map(|&name| (name, decimal())).collect();
        object(json!({ "count": decimal(), "matches": list(object(corner)) }))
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
    #[serde(skip_serializing_if = "Option::is_none")]
    layer: Option<Decimal>,
    row: Decimal,
    col: Decimal,
}

impl Find {
    fn new(Found { count, matches }: Found, axes: Axes) -> Self {
        let written = |cell: [BigUint; AXES]| {
            let [layer, row, col] = cell.map(Decimal);
            Match { layer: (axes == Axes::Solid).then_some(layer), row, col }
        };
        Self { count: Decimal(count), matches: matches.into_iter().map(written).collect() }
    }
}

impl fmt::Display for Find {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        for Match { layer, row, col } in &self.matches {
            layer.iter().try_for_each(|layer| write!(out, "{layer} "))?;
            writeln!(out, "{row} {col}")?;
        }
        Ok(())
    }
}

fn read(asked: &Asked<'_>, subject: Subject) -> Result<Task, Refusal> {
    let (pattern, format, axes) = (pattern::read(asked, &subject.fractal)?, asked.format, asked.axes);
    let limit = asked.fields.size(&LIMIT, asked.limits.max_find_limit, "--max-find-limit")?;
    // There are no more matches than cells, so any greater number skips the same.
    let skip = asked.fields.get(&SKIP).map(|skip| {
        let cells: BigUint = subject.window.size().into_iter().product();
        skip.big(cells.bits()).map(|skip| skip.unwrap_or(cells))
    });
    // A coordinate is charged as it is found, so that a refusal knows how many fit.
    let charge = |bits, budget: &mut Budget| Printing::default().number(bits + 32, budget);
    let page = Page { skip: skip.transpose()?.unwrap_or_default(), limit, charge: Some(charge) };
    Ok(Box::new(move |budget| {
        let found = pattern::search(&subject, &pattern, &page, budget)?;
        if limit == 0 && format == Format::Text {
            return Ok(Answer::number_as_text(&found.count));
        }
        let numbers = found.matches.as_flattened().iter().chain([&found.count]);
        let printing = Printing { bytes: numbers.map(|number| Printing::length(number.bits() + 32)).sum() };
        Answer::written(format, &Find::new(found, axes), &printing)
    }))
}

fn examples() -> [Example; 4] {
    let rule = json!({ "0": "01/10", "1": "10/01" });
    [
        (json!({ "s": 2, "pattern": "11/11", "limit": 2 }), Axes::Flat, 4u8, [[0, 3u8, 3], [0, 3, 4]]),
        (json!({ "time": 2, "pattern": "X...X", "limit": 2 }), Axes::Flat, 4, [[0, 0, 2], [0, 2, 2]]),
        (
            json!({ "depth": 2, "rule": rule, "start": "0", "pattern": "0?/?0", "limit": 2 }),
            Axes::Flat,
            3,
            [[0, 0, 0], [0, 1, 1]],
        ),
        (
            json!({ "depth": 1, "preset": "menger-sponge", "pattern": ".", "limit": 2 }),
            Axes::Solid,
            7,
            [[0, 1, 1], [1, 0, 1]],
        ),
    ]
    .map(|(request, axes, count, corners)| {
        let matches = corners.map(|corner| corner.map(Into::into)).into();
        Example::new(request, &Find::new(Found { count: count.into(), matches }, axes))
    })
}
