//! `/fractal/extent`: the box around a curve's points.

use std::io::Write;

use schemars::JsonSchema;
use serde::Serialize;
use serde_json::json;

use super::curve::{deep, turns};
use crate::core::{Budget, Stage};
use crate::encode::Format;
use crate::question::answer::{Coordinate, Printer, schema_of};
use crate::question::declaration::{Declaration, Example};
use crate::question::extreme::Extreme::{self, Alone};
use crate::question::extreme::MILLION;
use crate::question::fields::source::FRACTAL;
use crate::question::fields::turtle::{ANGLE, HEADING, TURTLE};
use crate::question::fields::word::Word;
use crate::question::{Answer, Question, Request, Stop, TooLarge};

#[derive(PartialEq)]
pub struct Extent(Word);

#[derive(Serialize, JsonSchema)]
struct Json {
    /// The least x, rounded to nine places.
    x1: Coordinate,
    /// The greatest x.
    x2: Coordinate,
    /// The least y.
    y1: Coordinate,
    /// The greatest y.
    y2: Coordinate,
}

impl Question for Extent {
    const DECLARATION: Declaration = Declaration {
        name: "extent",
        summary: "Measure the curve of",
        doc: "Gives the least and the greatest coordinates of all the points of a `curve`. `text` is one line, \
              `x1 x2 y1 y2`.",
        fields: &[ANGLE, HEADING, TURTLE],
        choices: &[],
        formats: &[Format::Json, Format::Text],
        contest: None,
        schema: |_| schema_of::<Json>(),
        examples,
        extremes: EXTREMES,
    };

    type Subject = Word;

    fn read(_: &Request<'_>, word: Word, _: &mut Budget) -> Result<Self, Stop> {
        Ok(Self(word))
    }

    fn answer(&self, request: &Request<'_>, budget: &mut Budget) -> Result<Answer, Stop> {
        let mut curve = self.0.curve(budget)?;
        let outlines = self.0.outlines(&curve, budget)?;
        let printer = Printer::default();
        let [x1, x2, y1, y2] = curve.extent(outlines, budget)?.map(|side| printer.coordinate(side));
        match request.format {
            Format::Text => printer.text(budget, |out| writeln!(out, "{x1} {x2} {y1} {y2}")),
            _ => printer.json(&Json { x1, x2, y1, y2 }, budget),
        }
    }

    fn too_large(&self, request: &Request<'_>, _: Stage) -> TooLarge {
        self.0.too_deep(request, "the word is too deep for blocks of this length, or the turtle has too many headings")
    }
}

fn examples() -> Vec<Example> {
    let answer = json!({ "x1": "-85", "x2": "298", "y1": "-170", "y2": "85" });
    vec![Example::new(&FRACTAL, json!({ "depth": 16, "preset": "dragon-curve" }), answer, "-85 298 -170 85\n")]
}

#[rustfmt::skip]
const EXTREMES: &[Extreme] = &[
    Alone("of a tiling",        || json!({ "depth": 1000, "preset": "penrose-tiling" })),
    Alone("of a long start",    || json!({ "depth": 1000, "rule": "F:F+F", "start": turns(MILLION), "angle": 60 })),
    Alone("of a round bush",    || deep("F:FF-[-F+F+F]+[+F-F-F]", "1", "json")),
    Alone("of many directions", || deep("F:F+F+G,G:F+G+", "51.42857142857143", "json")),
    Alone("of many ties",       || deep("F:[+F][-F][++F]F", "137.50776405", "json")),
];
