//! `…/census`: every pattern of one size.

use std::fmt;

use num_bigint::BigUint;
use serde::Serialize;
use serde_json::json;

use super::answer::{Decimal, Lazy};
use super::axes::SIDES;
use super::cost::Printing;
use super::schema::{decimal, list, object, text};
use super::{Answer, Asked, Axes, Error, Example, Question, Scope, Subject, Task, advice};
use crate::core::{self, AXES, Budget, COLUMN, Fractal, ROW, Shape, Stage, Window, volume};
use crate::encode::Format;
use crate::request::{Field, Kind, Refusal};

pub const QUESTION: Question = Question {
    name: "census",
    summary: "List every pattern of one size in",
    doc: "Gives the number of different `height` × `width` patterns that lie wholly inside the window, and the first \
          `limit` of them with their counts: the most frequent first, and then by their cells in the alphabet's order. \
          `text` is a pattern a line: its count, a space, and its rows joined by `/`, with `//` between layers. \
          With `limit` = 0 it is the number of different patterns.",
    scope: Scope::Window,
    fields: &[LAYERS, HEIGHT, WIDTH, LIMIT],
    formats: &[Format::Json, Format::Text],
    contest: None,
    schema: |axes| {
        let pattern = match axes {
            Axes::Flat => object(json!({ "rows": list(text()), "count": decimal() })),
            Axes::Solid => object(json!({ "layers": list(list(text())), "count": decimal() })),
        };
        object(json!({ "distinct": decimal(), "patterns": list(pattern) }))
    },
    examples,
    read,
};

const SIDE: Kind = Kind::Size { least: 1, most: None, default: None };
const LAYERS: Field =
    Field::optional("layers", Kind::Size { least: 1, most: None, default: Some(1) }, "The layers in a pattern.");
const HEIGHT: Field =
    Field::optional("height", SIDE, "The rows in a pattern. It may be left out if the window has one row.");
const WIDTH: Field = Field::required("width", SIDE, "The columns in a pattern.");
const LIMIT: Field =
    Field::optional("limit", Kind::Size { least: 0, most: None, default: Some(10) }, "The most patterns to list.");

#[derive(Serialize)]
#[serde(bound = "Lazy<P>: Serialize")]
struct Census<P> {
    distinct: Decimal,
    patterns: Lazy<P>,
}

#[derive(Serialize)]
struct Listed {
    #[serde(flatten)]
    cells: Cells,
    count: Decimal,
}

#[derive(Serialize)]
#[serde(rename_all = "lowercase")]
enum Cells {
    Rows(Vec<String>),
    Layers(Vec<Vec<String>>),
}

impl Listed {
    fn new(cells: &str, shape: Shape, axes: Axes, count: BigUint) -> Self {
        let row = |at: usize| cells[at..at + shape[COLUMN]].to_owned();
        let rows = |first: usize| (first..).step_by(shape[COLUMN]).take(shape[ROW]).map(row).collect();
        let cells = match axes {
            Axes::Flat => Cells::Rows(rows(0)),
            Axes::Solid => Cells::Layers((0..cells.len()).step_by(shape[ROW] * shape[COLUMN]).map(rows).collect()),
        };
        Self { cells, count: Decimal(count) }
    }
}

impl<P: Iterator<Item = Listed> + Clone> fmt::Display for Census<P> {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.patterns.0.clone().try_for_each(|Listed { cells, count }| {
            let layers = match cells {
                Cells::Rows(rows) => vec![rows],
                Cells::Layers(layers) => layers,
            };
            writeln!(out, "{count} {}", layers.iter().map(|rows| rows.join("/")).collect::<Vec<_>>().join("//"))
        })
    }
}

/// What is asked, beside the subject and the size.
#[derive(Clone, Copy)]
struct Request {
    limit: usize,
    most_listed_cells: u64,
    format: Format,
    axes: Axes,
}

fn read(asked: &Asked<'_>, subject: Subject) -> Result<Task, Refusal> {
    const SETTING: &str = "--max-pattern-cells";
    let Asked { fields, limits, format, axes, depth_name, .. } = *asked;
    let (most_cells, mut shape) = (limits.max_pattern_cells, [1; AXES]);
    for (axis, field) in [LAYERS, HEIGHT, WIDTH].iter().enumerate() {
        let is_needed = axis == COLUMN || axis == ROW && subject.window.size()[ROW] > BigUint::from(1u8);
        if is_needed || fields.get(field).is_some() {
            shape[axis] = fields.require(field)?.positive(most_cells, SETTING)?;
        }
    }
    let (cells, blamed) = (volume(shape), SIDES[axes.longest(&shape)]);
    if cells > most_cells {
        let detail =
            format!("a {} pattern has {cells} cells, but the limit is {most_cells} ({SETTING})", axes.size(&shape));
        return Err(Refusal::exceeded(blamed, detail));
    }
    let limit = fields.size(&LIMIT, limits.max_census_limit, "--max-census-limit")?;
    let request = Request { limit, most_listed_cells: limits.max_json_cells, format, axes };

    Ok(Box::new(move |budget| {
        let Subject { fractal, window, .. } = &subject;
        let error = match budget.briefly(|budget| request.answer(fractal, window, shape, budget)) {
            Ok(answer) => return answer,
            Err(error) => error,
        };
        // What is advised must be answered, and not refused for another reason.
        let work = |fractal: &Fractal, window: &Window, shape, budget: &mut Budget| {
            request.answer(fractal, window, shape, budget)?.map_err(|_| core::Cause::Bytes.into())
        };
        let (field, way_out) = match error.stage {
            Stage::Listed(done) => (LIMIT.name, Some(format!("a limit of {done} would fit"))),
            Stage::Levels => {
                let depth = advice::smaller_depth(&subject, budget, |fractal, window, budget| {
                    work(fractal, window, shape, budget)
                });
                (depth_name, depth.map(|depth| format!("a depth of {depth} would fit, and perhaps more")))
            }
            _ => {
                let shape = advice::smaller_shape(shape, budget, |shape, budget| work(fractal, window, shape, budget));
                (blamed, shape.map(|shape| format!("{} would fit, and perhaps more", axes.as_fields(shape))))
            }
        };
        let way_out = way_out.as_deref().unwrap_or("smaller patterns, less depth or a smaller window need less");
        Err(Error::over_budget(error, budget, field, way_out))
    }))
}

impl Request {
    /// The outer error is the end of the budget.
    fn answer(
        self,
        fractal: &Fractal,
        window: &Window,
        shape: Shape,
        budget: &mut Budget,
    ) -> Result<Result<Answer, Error>, core::Error> {
        let Self { limit, most_listed_cells, format, axes } = self;
        core::census(fractal, window, shape, budget, |census, budget| {
            if limit == 0 && format == Format::Text {
                return Ok(Ok(Answer::number_as_text(&census.distinct())));
            }
            let (listed, cells) = (limit.min(census.distinct()) as u64, volume(shape) as u64);
            if listed * cells > most_listed_cells {
                let detail = format!(
                    "{listed} patterns of {} have {} cells, but the limit is {most_listed_cells} (--max-json-cells); \
                     use a limit of at most {}",
                    axes.size(&shape),
                    listed * cells,
                    most_listed_cells / cells
                );
                return Ok(Err(Refusal::exceeded(LIMIT.name, detail).into()));
            }
            let (order, mut printing) =
                (census.most_frequent(limit, budget).map_err(Stage::Listed(0).blame())?, Printing::default());
            let lines = volume(shape) / shape[COLUMN];
            // One pattern at a time is held as a string for each of its rows.
            budget.hold(order.len().min(1) * (64 * lines + 2 * volume(shape))).map_err(Stage::Listed(0).blame())?;
            for (done, &index) in (0..).zip(&order) {
                let charge =
                    printing.text(32 + volume(shape) + 5 * lines, budget).and_then(|()| budget.spend(12 * lines));
                charge
                    .and_then(|()| printing.number(census.counts().bits(index), budget))
                    .map_err(Stage::Listed(done).blame())?;
            }
            let patterns = order.iter().map(|&index| {
                let cells =
                    census.cells(index).into_iter().map(|place| char::from(fractal.alphabet()[usize::from(place)]));
                Listed::new(&cells.collect::<String>(), shape, axes, census.counts().value(index))
            });
            Ok(Answer::written(
                format,
                &Census { distinct: Decimal(census.distinct().into()), patterns: Lazy(patterns) },
                &printing,
            ))
        })?
    }
}

fn examples() -> [Example; 4] {
    [
        (json!({ "s": 2, "height": 2, "width": 2, "limit": 2 }), 10u8, &[("00/00", 16u8), ("00/01", 9)][..]),
        (json!({ "time": 2, "height": 1, "width": 2 }), 3, &[("..", 48), (".X", 12), ("X.", 12)]),
        (json!({ "depth": 4, "preset": "fibonacci", "width": 2 }), 3, &[("01", 3), ("10", 3), ("00", 1)]),
        (
            json!({ "depth": 1, "preset": "cantor-dust", "layers": 2, "height": 1, "width": 1 }),
            3,
            &[(".//.", 10), (".//X", 4), ("X//.", 4)],
        ),
    ]
    .map(|(request, distinct, patterns)| {
        let listed = |&(text, count): &(&str, u8)| {
            let shape = core::Grid::written(text).map(|grid| grid.shape()).unwrap_or_default();
            Listed::new(
                &text.replace('/', ""),
                shape,
                if shape[0] > 1 { Axes::Solid } else { Axes::Flat },
                count.into(),
            )
        };
        Example::new(
            request,
            &Census { distinct: Decimal(distinct.into()), patterns: Lazy(patterns.iter().map(listed)) },
        )
    })
}
