//! `…/complexity`: how many different patterns there are of each size.

use std::io::Write;

use schemars::JsonSchema;
use serde::Serialize;
use serde_json::json;

use crate::core::{self, Budget, Stage};
use crate::encode::Format;
use crate::question::advice::Shrink;
use crate::question::answer::{Decimal, Lazy, Printer, schema_of};
use crate::question::declaration::{Declaration, Example};
use crate::question::extreme::Extreme::{self, Alone, OfEach};
use crate::question::extreme::{MILLION, MOST, noise};
use crate::question::fields::source::{CANTOR, CARPET, FRACTAL, SOLID};
use crate::question::fields::subject::View;
use crate::question::{Answer, Question, Request, Stop, TooLarge};
use crate::request::{Field, Kind, Refusal};

const SIZE: Field =
    Field::required("size", Kind::Size { least: 1, most: None, default: None }, "The greatest size of pattern.");

#[derive(PartialEq)]
pub struct Complexity {
    view: View,
    size: usize,
}

#[derive(Serialize, JsonSchema)]
struct Json<Counts> {
    /// For each size, from 1.
    distinct: Counts,
}

impl Question for Complexity {
    const DECLARATION: Declaration = Declaration {
        name: "complexity",
        summary: "Count the different patterns of every size in",
        doc: "Gives the number of different patterns that lie wholly inside the window, for each size from 1 to `size`. \
              A pattern of size n has n cells along each axis on which the window has more than one: it is a factor of \
              length n in a word, and an n × n square in a grid. A size that does not fit has 0. `text` is `n count`, a \
              size a line, which is an OEIS b-file.",
        fields: &[SIZE],
        choices: &[],
        formats: &[Format::Json, Format::Text],
        contest: None,
        schema: |_| schema_of::<Json<Vec<Decimal>>>(),
        examples,
        extremes: EXTREMES,
    };

    type Subject = View;

    fn read(request: &Request<'_>, view: View, _: &mut Budget) -> Result<Self, Stop> {
        let most = request.limits.max_pattern_cells;
        let advised = |refusal| match refusal {
            Refusal::Exceeded { detail, .. } => {
                TooLarge::new(SIZE.name, detail).shrinking(Shrink::field(SIZE.name, most + 1)).into()
            }
            other => Stop::from(other),
        };
        let size = request.fields.require(&SIZE)?.positive(most, "--max-pattern-cells").map_err(advised)?;
        Ok(Self { view, size })
    }

    fn answer(&self, request: &Request<'_>, budget: &mut Budget) -> Result<Answer, Stop> {
        let counts = core::complexity(&self.view.fractal, &self.view.window, self.size, budget)?;
        let printer = Printer::default();
        let distinct = (0..self.size).map(|index| printer.decimal(counts.get(index).copied().unwrap_or(0)));
        if request.format == Format::Json {
            return printer.json(&Json { distinct: Lazy(distinct) }, budget);
        }
        printer.text(budget, |out| (1..).zip(distinct).try_for_each(|(size, count)| writeln!(out, "{size} {count}")))
    }

    fn too_large(&self, request: &Request<'_>, stage: Stage) -> TooLarge {
        match self.view.shrink_depth(request) {
            Some(less_depth) if stage == Stage::Levels => {
                TooLarge::new(request.depth_name, "the grid is too deep for patterns of this size")
                    .shrinking(less_depth)
            }
            _ => TooLarge::new(SIZE.name, "there are too many patterns of this size")
                .shrinking(Shrink::field(SIZE.name, self.size)),
        }
    }
}

fn examples() -> Vec<Example> {
    let example =
        |source, request, distinct: &[&str], text| Example::new(source, request, json!({ "distinct": distinct }), text);
    vec![
        example(&CARPET, json!({ "s": 2, "size": 2 }), &["2", "10"], "1 2\n2 10\n"),
        example(&CANTOR, json!({ "time": 1, "size": 4 }), &["2", "4", "1", "0"], "1 2\n2 4\n3 1\n4 0\n"),
        example(
            &FRACTAL,
            json!({ "depth": 100, "preset": "fibonacci", "size": 3 }),
            &["2", "3", "4"],
            "1 2\n2 3\n3 4\n",
        ),
        example(
            &SOLID,
            json!({ "depth": 1, "preset": "menger-sponge", "size": 3 }),
            &["2", "8", "1"],
            "1 2\n2 8\n3 1\n",
        ),
    ]
}

#[rustfmt::skip]
const EXTREMES: &[Extreme] = &[
    OfEach("small",    |_| json!({ "size": 3 })),
    OfEach("greatest", |_| json!({ "size": MOST, "format": "text" })),
    Alone("of a random word",      || json!({ "depth": 0, "rule": "0:01,1:10", "start": noise(2, 1, MILLION), "size": MILLION })),
    Alone("of a random grid",      || json!({ "depth": 0, "rule": "0:01,1:10", "start": noise(2, 1000, 1000), "size": 100 })),
    Alone("with a fixed symbol",   || json!({ "depth": 1000, "rule": "a:aab,b:b", "start": "a", "size": 5000 })),
    Alone("across many seams",     || json!({ "depth": 1000, "preset": "hilbert-curve", "size": 2000 })),
    Alone("of a plant",            || json!({ "depth": 1000, "preset": "fractal-plant", "size": 30_000 })),
    Alone("of solid cubes",        || json!({ "depth": 1000, "preset": "menger-sponge", "size": 40 })),
];
