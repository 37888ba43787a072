//! `…/count`: how often a pattern occurs.

use std::fmt;

use serde::Serialize;
use serde_json::json;

use super::answer::Decimal;
use super::cost::Printing;
use super::pattern::{self, PATTERN};
use super::{Answer, Asked, Contest, Error, Example, Question, Scope, Subject, Task, schema, source};
use crate::core::Page;
use crate::encode::Format;
use crate::request::{Judge, Refusal};

pub const QUESTION: Question = Question {
    name: "count",
    summary: "Count a pattern in",
    doc: "Counts the placements of `pattern` that lie wholly inside the window, overlaps included. A pattern larger \
          than the window occurs 0 times.",
    scope: Scope::Window,
    fields: &[PATTERN],
    formats: &[Format::Json, Format::Text],
    contest: Some(Contest {
        source: &source::CANTOR,
        judge: Judge::Rows { rows: "pattern", number: "time" },
        example: r#"{"X...X"} 2"#,
    }),
    schema: || schema::object(json!({ "count": schema::decimal() })),
    examples,
    read,
};

#[derive(Serialize)]
struct Count {
    count: Decimal,
}

impl fmt::Display for Count {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(out, "{}", self.count)
    }
}

fn read(asked: &Asked<'_>, subject: Subject) -> Result<Task, Refusal> {
    let (pattern, format) = (pattern::read(asked, &subject.fractal)?, asked.format);
    Ok(Box::new(move |budget| {
        let count = pattern::search(&subject, &pattern, &Page::default(), budget)?.count;
        let mut printing = Printing::default();
        printing
            .number(count.bits(), budget)
            .map_err(|error| Error::over_budget(error, budget, PATTERN.name, "try less depth"))?;
        Answer::written(format, &Count { count: Decimal(count) }, &printing)
    }))
}

fn examples() -> [Example; 3] {
    [
        (json!({ "s": 3, "pattern": ["000", "010", "000"] }), 64),
        (json!({ "pattern": ["X...X"], "time": 2 }), 4),
        (json!({ "depth": 30, "preset": "vicsek", "pattern": "X" }), 931_322_574_615_478_515_625_u128),
    ]
    .map(|(request, count)| Example::new(request, &Count { count: Decimal(count.into()) }))
}
