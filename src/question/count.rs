//! `…/count`: how often a pattern occurs.

use std::fmt;

use serde::Serialize;
use serde_json::json;

use super::answer::Decimal;
use super::cost::Printing;
use super::pattern::{self, PATTERN};
use super::{Answer, Asked, Contest, Error, Example, Question, Scope, Subject, Task, schema, source};
use crate::core::{self, Page};
use crate::encode::Format;
use crate::request::{Field, Given, Judge, Kind, Refusal, shorten};

pub const QUESTION: Question = Question {
    name: "count",
    summary: "Count a pattern in",
    doc: "Counts the placements of `pattern` that lie wholly inside the window, overlaps included. A pattern larger \
          than the window occurs 0 times. With `mod` it gives the count's remainder.",
    scope: Scope::Window,
    fields: &[PATTERN, MOD],
    formats: &[Format::Json, Format::Text],
    contest: Some(Contest {
        source: &source::CANTOR,
        judge: Judge::Rows { rows: "pattern", number: "time" },
        example: r#"{"X...X"} 2"#,
    }),
    schema: |_| schema::object(json!({ "count": schema::decimal() })),
    examples,
    read,
};

pub const MOD: Field = Field::optional(
    "mod",
    Kind::Power { least: 2 },
    "Gives the count's remainder by this integer, from 2 to 2^63, such as `1e9+7`. It need not be prime.",
);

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
    let modulus = asked.fields.get(&MOD).map(modulus).transpose()?;
    Ok(Box::new(move |budget| {
        let count = if let Some((depth, modulus)) = subject.far.as_ref().zip(modulus) {
            let way_out = "its recurrence is too long to prove; a smaller pattern has a shorter one";
            let count = core::far_count(&subject.fractal, &pattern, depth, modulus, budget);
            count.map_err(|error| Error::over_budget(error, budget, PATTERN.name, way_out))?.into()
        } else {
            let count = pattern::search(&subject, &pattern, &Page::default(), budget)?.count;
            modulus.map(|modulus| &count % modulus).unwrap_or(count)
        };
        let mut printing = Printing::default();
        printing
            .number(count.bits(), budget)
            .map_err(|error| Error::over_budget(error, budget, PATTERN.name, "try less depth"))?;
        Answer::written(format, &Count { count: Decimal(count) }, &printing)
    }))
}

fn modulus(given: &Given<'_>) -> Result<u64, Refusal> {
    let digits = given.digits()?;
    match digits.parse() {
        Ok(modulus @ 2..=0x8000_0000_0000_0000) => Ok(modulus),
        Ok(0 | 1) => Err(given.invalid(&format!("is {digits}, but must be at least 2"))),
        _ => Err(Refusal::exceeded(MOD.name, format!("mod is {}, but the fixed limit is 2^63", shorten(&digits)))),
    }
}

fn examples() -> [Example; 4] {
    [
        (json!({ "s": 3, "pattern": ["000", "010", "000"] }), 64),
        (json!({ "pattern": ["X...X"], "time": 2 }), 4),
        (json!({ "depth": 30, "preset": "vicsek", "pattern": "X" }), 931_322_574_615_478_515_625_u128),
        (json!({ "depth": 6, "preset": "menger-sponge", "pattern": "X//X" }), 42_491_904),
    ]
    .map(|(request, count)| Example::new(request, &Count { count: Decimal(count.into()) }))
}
