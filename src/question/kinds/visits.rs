//! `/fractal/visits`: the numbers of a curve's points that lie at a place.

use std::io::Write;

use schemars::JsonSchema;
use serde::Serialize;
use serde_json::{Value, json};

use super::curve::{deep, turns};
use crate::core::{self, Budget, Int, Stage};
use crate::encode::Format;
use crate::question::advice::Shrink;
use crate::question::answer::{Decimal, Printer, schema_of};
use crate::question::declaration::{Declaration, Example};
use crate::question::extreme::Extreme::{self, Alone};
use crate::question::extreme::MILLION;
use crate::question::fields::scene::decimal;
use crate::question::fields::source::FRACTAL;
use crate::question::fields::turtle::{ANGLE, HEADING, TURTLE};
use crate::question::fields::word::Word;
use crate::question::{Answer, Question, Request, Stop, TooLarge};
use crate::request::{Field, Kind};

const X: Field = Field::required("x", Kind::Decimal, "The place's x: a decimal, or an integer in any spelling.");
const Y: Field = Field::required("y", Kind::Decimal, "Its y, which grows upwards.");
const WITHIN: Field = Field::optional(
    "within",
    Kind::Decimal,
    "How far from the place a point may lie, on each axis. The default is 0.000001.",
);
const LIMIT: Field =
    Field::optional("limit", Kind::Size { least: 0, most: None, default: Some(10) }, "The most numbers to give.");

#[derive(PartialEq)]
pub struct Visits {
    word: Word,
    place: [core::Decimal; 2],
    within: core::Decimal,
    limit: usize,
}

#[derive(Serialize, JsonSchema)]
struct Json {
    /// Those of the first points at the place, in rising order.
    numbers: Vec<Decimal>,
}

impl Question for Visits {
    const DECLARATION: Declaration = Declaration {
        name: "visits",
        summary: "Find the points at a place on the curve of",
        doc: "Gives the numbers of the first points of a `curve` that lie at (`x`, `y`). `text` is one line, with spaces \
              between the numbers, and is empty if there is none.",
        fields: &[ANGLE, HEADING, TURTLE, X, Y, WITHIN, LIMIT],
        choices: &[],
        formats: &[Format::Json, Format::Text],
        contest: None,
        schema: |_| schema_of::<Json>(),
        examples,
        extremes: EXTREMES,
    };

    type Subject = Word;

    fn read(request: &Request<'_>, word: Word, budget: &mut Budget) -> Result<Self, Stop> {
        let &Request { fields, limits, .. } = request;
        let place = [decimal(fields.require(&X)?, budget)?, decimal(fields.require(&Y)?, budget)?];
        let mut within = core::Decimal { digits: Int::ONE, places: 6 };
        if let Some(given) = fields.get(&WITHIN) {
            within = decimal(given, budget)?;
            if within.digits < Int::ZERO {
                return Err(given.invalid("is negative, but must be a distance").into());
            }
        }
        let limit = fields.get(&LIMIT).map(|limit| limit.at_most(limits.max_find_limit, "--max-find-limit"));
        Ok(Self { word, place, within, limit: limit.unwrap_or(Ok(LIMIT.default_size()))? })
    }

    fn answer(&self, request: &Request<'_>, budget: &mut Budget) -> Result<Answer, Stop> {
        let mut curve = self.word.curve(budget)?;
        let outlines = self.word.outlines(&curve, budget)?;
        let numbers = curve.visits(outlines, &self.place, &self.within, self.limit, budget)?;
        let printer = Printer::default();
        let numbers = numbers.into_iter().map(|number| printer.decimal(number.magnitude()));
        match request.format {
            Format::Text => printer.text(budget, |out| {
                for (index, number) in numbers.enumerate() {
                    write!(out, "{}{number}", if index == 0 { "" } else { " " })?;
                }
                writeln!(out)
            }),
            _ => printer.json(&Json { numbers: numbers.collect() }, budget),
        }
    }

    fn too_large(&self, request: &Request<'_>, stage: Stage) -> TooLarge {
        let fewer = |found: usize| {
            let shrink = Shrink::field(LIMIT.name, self.limit).limited_to(found);
            TooLarge::new(LIMIT.name, "too many parts of the curve pass near this place").shrinking(shrink)
        };
        match stage {
            Stage::Listed(found @ 1..) => fewer(found),
            Stage::Printing if self.limit > 1 => fewer(self.limit / 2),
            Stage::Listed(_) => self.word.too_deep(request, "too many parts of the curve pass near this place"),
            _ => self.word.too_deep(request, "the word is too deep for blocks of this length"),
        }
    }
}

fn examples() -> Vec<Example> {
    let request = json!({ "depth": 3, "preset": "hilbert-curve", "x": 5, "y": 0 });
    vec![Example::new(&FRACTAL, request, json!({ "numbers": ["59"] }), "59\n")]
}

#[rustfmt::skip]
const EXTREMES: &[Extreme] = &[
    Alone("of many points",         || json!({ "depth": 1000, "preset": "koch-snowflake", "x": 0, "y": 0, "within": "1e500", "limit": 100_000 })),
    Alone("of a retraced point",    || json!({ "depth": 1000, "preset": "penrose-tiling", "x": 0, "y": 0, "limit": 100_000 })),
    Alone("beside a wide box",      || json!({ "depth": 1000, "preset": "hilbert-curve", "x": "-2^900-1", "y": "2^950", "within": "2^900" })),
    Alone("of a long place",        || json!({ "depth": 1000, "preset": "dragon-curve", "x": format!("0.{}", "7".repeat(39_000)), "y": "7".repeat(39_000) })),
    Alone("of a long start",        || json!({ "depth": 1000, "rule": "F:F+F", "start": turns(MILLION), "angle": 60, "x": 0, "y": 0 })),
    Alone("in a bush",              || at(deep("F:FF-[-F+F+F]+[+F-F-F]", "22.5", "json"), "2^1000")),
    Alone("among many directions",  || at(deep("F:F+F+G,G:F+G+", "51.42857142857143", "json"), "0.5")),
];

fn at(mut request: Value, x: &str) -> Value {
    (request["x"], request["y"]) = (x.into(), "0.25".into());
    request
}
