//! `…/census`: every pattern of one size.

use std::cell::Cell;
use std::io::Write;

use num_bigint::BigUint;
use schemars::JsonSchema;
use serde::Serialize;
use serde_json::{Value, json};

use crate::core::{self, AXES, Budget, COLUMN, ROW, Shape, Stage, Steps, volume};
use crate::encode::Format;
use crate::question::advice::Shrink;
use crate::question::answer::{Decimal, Lazy, Printer, schema_of};
use crate::question::axes::SIDES;
use crate::question::declaration::{Declaration, Example};
use crate::question::extreme::Extreme::{self, Alone, OfEach};
use crate::question::extreme::{MOST, rule};
use crate::question::fields::source::{CANTOR, CARPET, FRACTAL, SOLID};
use crate::question::fields::subject::View;
use crate::question::{Answer, Axes, Question, Request, Stop, TooLarge};
use crate::request::{Field, Kind, Refusal};

const SIDE: Kind = Kind::Size { least: 1, most: None, default: None };
const LAYERS: Field =
    Field::optional("layers", Kind::Size { least: 1, most: None, default: Some(1) }, "The layers in a pattern.");
const HEIGHT: Field =
    Field::optional("height", SIDE, "The rows in a pattern. It may be left out if the window has one row.");
const WIDTH: Field = Field::required("width", SIDE, "The columns in a pattern.");
const LIMIT: Field =
    Field::optional("limit", Kind::Size { least: 0, most: None, default: Some(10) }, "The most patterns to list.");

/// What a row of the pattern being printed takes beside its cells, since it is a string of its own.
const ROW_BYTES: usize = 64;
const ROW_STEPS: Steps = Steps(25);

#[derive(PartialEq)]
pub struct Census {
    view: View,
    shape: Shape,
    limit: usize,
}

#[derive(Serialize, JsonSchema)]
struct Json<Patterns> {
    distinct: Decimal,
    patterns: Patterns,
}

#[derive(Serialize, JsonSchema)]
struct FlatPattern {
    rows: Vec<String>,
    count: Decimal,
}

#[derive(Serialize, JsonSchema)]
struct SolidPattern {
    layers: Vec<Vec<String>>,
    count: Decimal,
}

impl Question for Census {
    const DECLARATION: Declaration = Declaration {
        name: "census",
        summary: "List every pattern of one size in",
        doc: "Gives the number of different `height` × `width` patterns that lie wholly inside the window, and the first \
              `limit` of them with their counts: the most frequent first, and then by their cells in the alphabet's order. \
              `text` is a pattern a line: its count, a space, and its rows joined by `/`, with `//` between layers. \
              With `limit` = 0 it is the number of different patterns.",
        fields: &[LAYERS, HEIGHT, WIDTH, LIMIT],
        choices: &[],
        formats: &[Format::Json, Format::Text],
        contest: None,
        schema: |axes| match axes {
            Axes::Flat => schema_of::<Json<Vec<FlatPattern>>>(),
            Axes::Solid => schema_of::<Json<Vec<SolidPattern>>>(),
        },
        examples,
        extremes: EXTREMES,
    };

    type Subject = View;

    fn read(request: &Request<'_>, view: View, _: &mut Budget) -> Result<Self, Stop> {
        const SETTING: &str = "--max-pattern-cells";
        let &Request { fields, limits, axes, .. } = request;
        let most_cells = limits.max_pattern_cells;
        let mut shape = [1; AXES];
        for (axis, field) in [LAYERS, HEIGHT, WIDTH].iter().enumerate() {
            let is_needed = axis == COLUMN || axis == ROW && view.window.size()[ROW] > BigUint::from(1u8);
            if is_needed || fields.get(field).is_some() {
                shape[axis] = fields.require(field)?.positive(most_cells, SETTING)?;
            }
        }
        let cells = volume(shape);
        if cells > most_cells {
            let size = axes.size(&shape);
            let detail = format!("a {size} pattern has {cells} cells, but the limit is {most_cells} ({SETTING})");
            return Err(Refusal::exceeded(SIDES[axes.longest(&shape)], detail).into());
        }
        Ok(Self { view, shape, limit: fields.size(&LIMIT, limits.max_census_limit, "--max-census-limit")? })
    }

    fn answer(&self, request: &Request<'_>, budget: &mut Budget) -> Result<Answer, Stop> {
        let View { fractal, window, .. } = &self.view;
        if self.limit > 0 {
            return core::census(fractal, window, self.shape, budget, |census, budget| {
                self.print(census, request, budget)
            })?;
        }
        let printer = Printer::default();
        let distinct = printer.decimal(core::distinct(fractal, window, self.shape, budget)?);
        match request.format {
            Format::Text => printer.text(budget, |out| writeln!(out, "{distinct}")),
            _ => printer.json(&Json { distinct, patterns: [(); 0] }, budget),
        }
    }

    fn too_large(&self, request: &Request<'_>, stage: Stage) -> TooLarge {
        const TOO_MANY: &str = "the patterns are counted, but are too many to list";
        let smaller = request.shrink_sides(self.shape);
        match stage {
            Stage::Listed(printed) => {
                TooLarge::new(LIMIT.name, TOO_MANY).shrinking(Shrink::field(LIMIT.name, self.limit).limited_to(printed))
            }
            Stage::Printing => TooLarge::new(LIMIT.name, TOO_MANY).shrinking(Shrink::field(LIMIT.name, self.limit)),
            Stage::Levels => TooLarge::new(request.depth_name, "the grid is too deep for patterns of this size")
                .shrinking(self.view.shrink_depth(request).unwrap_or(smaller)),
            _ => TooLarge::new(SIDES[request.axes.longest(&self.shape)], "there are too many patterns of this size")
                .shrinking(smaller),
        }
    }
}

impl Census {
    fn print(&self, census: &core::Census<'_>, request: &Request<'_>, budget: &mut Budget) -> Result<Answer, Stop> {
        let printer = Printer::default();
        let distinct = printer.decimal(census.distinct());
        self.check_listed_cells(census.distinct(), request)?;
        let order = census.most_frequent(self.limit, budget).map_err(Stage::Listed(0).blame())?;
        let cells = volume(self.shape);
        let one_pattern = ROW_BYTES * (cells / self.shape[COLUMN]) + 2 * cells;
        budget.hold(order.len().min(1) * one_pattern).map_err(Stage::Listed(0).blame())?;

        budget.spend(order.len() * (ROW_STEPS * (cells / self.shape[COLUMN]))).map_err(Stage::Printing.blame())?;

        // If the budget ends, the patterns that were printed by then are the limit to advise.
        let finished = Cell::new(0);
        let patterns =
            order.iter().enumerate().inspect(|&(done, _)| finished.set(done)).map(|(_, &index)| SolidPattern {
                layers: self.layers(&census.cells(index)),
                count: printer.decimal(census.counts().value(index)),
            });
        let answer = match (request.format, request.axes) {
            (Format::Text, _) => {
                printer.text(budget, |out| patterns.into_iter().try_for_each(|each| each.write_line(out)))
            }
            (_, Axes::Solid) => printer.json(&Json { distinct, patterns: Lazy(patterns) }, budget),
            (_, Axes::Flat) => {
                let flat = |SolidPattern { mut layers, count }| FlatPattern { rows: layers.swap_remove(0), count };
                printer.json(&Json { distinct, patterns: Lazy(patterns.map(flat)) }, budget)
            }
        };
        answer.map_err(|stop| match stop {
            Stop::Spent(error) => Stage::Listed(finished.get()).blame()(error).into(),
            other => other,
        })
    }

    /// Refuses to list more cells than a client can be expected to read whole.
    fn check_listed_cells(&self, distinct: usize, request: &Request<'_>) -> Result<(), TooLarge> {
        let listed = self.limit.min(distinct);
        let most_cells = request.limits.max_json_cells;
        let cells = volume(self.shape) as u64;
        let most_listed = usize::try_from(most_cells / cells).unwrap_or(usize::MAX);
        if listed <= most_listed {
            return Ok(());
        }
        let cause = format!(
            "{listed} patterns of {} have {} cells, but the limit is {most_cells} (--max-json-cells)",
            request.axes.size(&self.shape),
            listed as u64 * cells,
        );
        Err(TooLarge::new(LIMIT.name, cause).shrinking(Shrink::field(LIMIT.name, self.limit).limited_to(most_listed)))
    }

    /// A pattern's rows in each layer, from its cells as places in the alphabet.
    fn layers(&self, cells: &[u8]) -> Vec<Vec<String>> {
        let alphabet = self.view.fractal.alphabet();
        let row = |cells: &[u8]| cells.iter().map(|&place| char::from(alphabet[usize::from(place)])).collect();
        let layer = |cells: &[u8]| cells.chunks(self.shape[COLUMN]).map(row).collect();
        cells.chunks(self.shape[ROW] * self.shape[COLUMN]).map(layer).collect()
    }
}

impl SolidPattern {
    /// Its count, and then its cells as `pattern` takes them.
    fn write_line(&self, out: &mut impl Write) -> std::io::Result<()> {
        write!(out, "{}", self.count)?;
        let mut before = " ";
        for rows in &self.layers {
            for row in rows {
                write!(out, "{before}{row}")?;
                before = "/";
            }
            before = "//";
        }
        writeln!(out)
    }
}

fn examples() -> Vec<Example> {
    let flat = |rows: &[&str], count| json!({ "rows": rows, "count": count });
    let pair = |front, back, count| json!({ "layers": [[front], [back]], "count": count });
    vec![
        Example::new(
            &CARPET,
            json!({ "s": 2, "height": 2, "width": 2, "limit": 2 }),
            json!({ "distinct": "10", "patterns": [flat(&["00", "00"], "16"), flat(&["00", "01"], "9")] }),
            "16 00/00\n9 00/01\n",
        ),
        Example::new(
            &CANTOR,
            json!({ "time": 2, "height": 1, "width": 2 }),
            json!({ "distinct": "3", "patterns": [flat(&[".."], "48"), flat(&[".X"], "12"), flat(&["X."], "12")] }),
            "48 ..\n12 .X\n12 X.\n",
        ),
        Example::new(
            &FRACTAL,
            json!({ "depth": 4, "preset": "fibonacci", "width": 2 }),
            json!({ "distinct": "3", "patterns": [flat(&["01"], "3"), flat(&["10"], "3"), flat(&["00"], "1")] }),
            "3 01\n3 10\n1 00\n",
        ),
        Example::new(
            &SOLID,
            json!({ "depth": 1, "preset": "cantor-dust", "layers": 2, "height": 1, "width": 1 }),
            json!({ "distinct": "3", "patterns": [pair(".", ".", "10"), pair(".", "X", "4"), pair("X", ".", "4")] }),
            "10 .//.\n4 .//X\n4 X//.\n",
        ),
    ]
}

#[rustfmt::skip]
const EXTREMES: &[Extreme] = &[
    OfEach("small text",  |room| all_listed(room.fit(4, 2), "text")),
    OfEach("square json", |room| all_listed(room.fit(1 << 12, 64), "json")),
    OfEach("wide json",   |room| all_listed(room.fit(MOST, 1), "json")),
    Alone("of shallow large blocks", || json!({ "depth": 4, "rule": rule(16, 64, 64), "start": "0", "height": 3, "width": 3 })),
    Alone("of tall patterns as text", || json!({ "depth": 30, "rule": "0:0/1,1:1/0", "start": "0", "height": 2000, "width": 1, "limit": 100_000, "format": "text" })),
    Alone("of solid cubes",          || json!({ "depth": 1000, "preset": "menger-sponge", "layers": 30, "height": 30, "width": 30 })),
];

fn all_listed((height, width): (usize, usize), format: &str) -> Value {
    json!({ "height": height, "width": width, "format": format, "limit": 100_000 })
}
