//! `…/find`: where a pattern occurs.

use std::io::Write;
use std::rc::Rc;

use num_bigint::BigUint;
use schemars::JsonSchema;
use serde::Serialize;
use serde_json::json;

use super::blame;
use crate::core::{self, AXES, Budget, Found, Page, Pattern, Stage};
use crate::encode::Format;
use crate::question::advice::Shrink;
use crate::question::answer::{Decimal, Lazy, Printer, schema_of};
use crate::question::declaration::{Declaration, Example};
use crate::question::extreme::Extreme::{self, OfEach};
use crate::question::fields::pattern::{self, PATTERN};
use crate::question::fields::source::{CANTOR, CARPET, FRACTAL, SOLID};
use crate::question::fields::subject::View;
use crate::question::{Answer, Axes, Question, Request, Stop, TooLarge};
use crate::request::{Field, Kind};

const LIMIT: Field =
    Field::optional("limit", Kind::Size { least: 0, most: None, default: Some(10) }, "The most matches to list.");
const SKIP: Field = Field::optional("skip", Kind::Coordinate, "How many matches to pass over first. The default is 0.");

#[derive(PartialEq)]
pub struct Find {
    view: View,
    pattern: Rc<Pattern>,
    page: Page,
}

#[derive(Serialize, JsonSchema)]
struct Json<Matches> {
    count: Decimal,
    matches: Matches,
}

#[derive(Serialize, JsonSchema)]
struct FlatMatch {
    row: Decimal,
    col: Decimal,
}

#[derive(Serialize, JsonSchema)]
struct SolidMatch {
    layer: Decimal,
    row: Decimal,
    col: Decimal,
}

impl Question for Find {
    const DECLARATION: Declaration = Declaration {
        name: "find",
        summary: "Find a pattern in",
        doc: "Counts as `count` does, and lists the top-left corners of `limit` matches after the first `skip`, in \
              row-major order and the grid's own coordinates. A solid's are ordered by layer first. `text` is a \
              match a line, or with `limit` = 0 the count.",
        fields: &[PATTERN, LIMIT, SKIP],
        choices: &[],
        formats: &[Format::Json, Format::Text],
        contest: None,
        schema: |axes| match axes {
            Axes::Flat => schema_of::<Json<Vec<FlatMatch>>>(),
            Axes::Solid => schema_of::<Json<Vec<SolidMatch>>>(),
        },
        examples,
        extremes: EXTREMES,
    };

    type Subject = View;

    fn read(request: &Request<'_>, view: View, budget: &mut Budget) -> Result<Self, Stop> {
        let pattern = pattern::read(request, &view.defined, budget)?;
        let limit = request.fields.size(&LIMIT, request.limits.max_find_limit, "--max-find-limit")?;
        // There are no more matches than cells, so any greater number skips the same.
        let skip = request.fields.get(&SKIP).map(|skip| {
            let cells: BigUint = view.window.size().into_iter().product();
            skip.big(cells.bits()).map(|skip| skip.unwrap_or(cells))
        });
        Ok(Self { view, pattern, page: Page { skip: skip.transpose()?.unwrap_or_default(), limit } })
    }

    fn answer(&self, request: &Request<'_>, budget: &mut Budget) -> Result<Answer, Stop> {
        let Self { view, pattern, page } = self;
        let Found { count, matches } = core::find(&view.fractal, &view.window, pattern, page, budget)?;
        let printer = Printer::default();
        let count = printer.decimal(count);
        let cells = matches.iter().map(|cell: &[BigUint; AXES]| cell.clone().map(|value| printer.decimal(value)));
        match (request.format, request.axes) {
            (Format::Text, _) if page.limit == 0 => printer.text(budget, |out| writeln!(out, "{count}")),
            (Format::Text, axes) => printer.text(budget, |out| {
                cells.into_iter().try_for_each(|[layer, row, col]| match axes {
                    Axes::Flat => writeln!(out, "{row} {col}"),
                    Axes::Solid => writeln!(out, "{layer} {row} {col}"),
                })
            }),
            (_, Axes::Flat) => {
                let matches = Lazy(cells.map(|[_, row, col]| FlatMatch { row, col }));
                printer.json(&Json { count, matches }, budget)
            }
            (_, Axes::Solid) => {
                let matches = Lazy(cells.map(|[layer, row, col]| SolidMatch { layer, row, col }));
                printer.json(&Json { count, matches }, budget)
            }
        }
    }

    fn too_large(&self, request: &Request<'_>, stage: Stage) -> TooLarge {
        let too_many = TooLarge::new(PATTERN.name, "the count fits, but not so many matches");
        let fewer = |found: usize| Shrink::field(LIMIT.name, self.page.limit).starting_at(found * 3 / 5);
        match stage {
            // The matches that were found leave no room to print them, so somewhat fewer are tried.
            Stage::Listed(found) => too_many.shrinking(fewer(found)),
            Stage::Printing => too_many.shrinking(fewer(self.page.limit)),
            Stage::Skipping => TooLarge::new(PATTERN.name, "the count fits, but not the skip")
                .hinting("give a window that begins later in place of skip"),
            _ => blame::in_window(request, &self.view, self.pattern.shape(), stage),
        }
    }
}

fn examples() -> Vec<Example> {
    let flat = |row, col| json!({ "row": row, "col": col });
    let solid = |layer, row, col| json!({ "layer": layer, "row": row, "col": col });
    vec![
        Example::new(
            &CARPET,
            json!({ "s": 2, "pattern": "11/11", "limit": 2 }),
            json!({ "count": "4", "matches": [flat("3", "3"), flat("3", "4")] }),
            "3 3\n3 4\n",
        ),
        Example::new(
            &CANTOR,
            json!({ "time": 2, "pattern": "X...X", "limit": 2 }),
            json!({ "count": "4", "matches": [flat("0", "2"), flat("2", "2")] }),
            "0 2\n2 2\n",
        ),
        Example::new(
            &FRACTAL,
            json!({ "depth": 2, "rule": { "0": "01/10", "1": "10/01" }, "start": "0", "pattern": "0?/?0", "limit": 2 }),
            json!({ "count": "3", "matches": [flat("0", "0"), flat("1", "1")] }),
            "0 0\n1 1\n",
        ),
        Example::new(
            &SOLID,
            json!({ "depth": 1, "preset": "menger-sponge", "pattern": ".", "limit": 2 }),
            json!({ "count": "7", "matches": [solid("0", "1", "1"), solid("1", "0", "1")] }),
            "0 1 1\n1 0 1\n",
        ),
    ]
}

#[rustfmt::skip]
const EXTREMES: &[Extreme] = &[
    OfEach("cell",  |_| json!({ "pattern": "1", "limit": 1000, "skip": "9".repeat(100), "format": "text" })),
    OfEach("small", |room| json!({ "pattern": room.pattern(4, 2), "limit": 1000 })),
];
