//! `…/census`: every pattern of one size.

use std::fmt;

use serde::Serialize;
use serde_json::json;

use super::answer::{Decimal, Lazy};
use super::error::depth_within;
use super::schema::{decimal, list, object, text};
use super::{Answer, Asked, Error, Example, Question, Subject, Task};
use crate::core::{self, Budget, Progress};
use crate::encode::Format;
use crate::request::{Field, Kind, Refusal};

pub const QUESTION: Question = Question {
    name: "census",
    summary: "List every pattern of one size in",
    doc: "Gives the number of different `height` × `width` patterns that lie wholly inside the window, and the first \
          `limit` of them with their counts: the most frequent first, and then by their cells in the alphabet's order. \
          `text` is a pattern a line: its count, a space, and its rows joined by `/`.",
    windowed: true,
    fields: &[HEIGHT, WIDTH, LIMIT],
    formats: &[Format::Json, Format::Text],
    contest: None,
    schema: || {
        let pattern = object(json!({ "rows": list(text()), "count": decimal() }));
        object(json!({ "distinct": decimal(), "patterns": list(pattern) }))
    },
    examples,
    read,
};

const SIDE: Kind = Kind::Size { least: 1, most: None, default: None };
const HEIGHT: Field = Field::required("height", SIDE, "The rows in a pattern.");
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
    rows: Vec<String>,
    count: Decimal,
}

impl<P: Iterator<Item = Listed> + Clone> fmt::Display for Census<P> {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.patterns.0.clone().try_for_each(|Listed { rows, count }| writeln!(out, "{count} {}", rows.join("/")))
    }
}

fn read(asked: &Asked<'_>, Subject { fractal, window }: Subject) -> Result<Task, Refusal> {
    const SETTING: &str = "--max-pattern-cells";
    let Asked { fields, limits, format, depth_name } = *asked;
    let (most_cells, most_listed_cells) = (limits.max_pattern_cells, limits.max_json_cells);
    let height = fields.require(&HEIGHT)?.positive(most_cells, SETTING)?;
    let width = fields.require(&WIDTH)?.positive(most_cells, SETTING)?;
    let (cells, blamed) = (height as u64 * width as u64, if height >= width { HEIGHT.name } else { WIDTH.name });
    if cells > most_cells as u64 {
        let detail = format!("a {height}×{width} pattern has {cells} cells, but the limit is {most_cells} ({SETTING})");
        return Err(Refusal::exceeded(blamed, detail));
    }
    let limit = fields.size(&LIMIT, limits.max_census_limit, "--max-census-limit")?;

    Ok(Box::new(move |budget| {
        let refuse = |error, budget: &Budget| over_budget(&error, budget, blamed, depth_name);
        let census = core::census(&fractal, &window, (height, width), budget).map_err(|error| refuse(error, budget))?;
        let listed = limit.min(census.distinct()) as u64;
        if listed * cells > most_listed_cells {
            let detail = format!(
                "{listed} patterns of {height}×{width} have {} cells, but the limit is {most_listed_cells} \
                 (--max-json-cells); use a limit of at most {}",
                listed * cells,
                most_listed_cells / cells
            );
            return Err(Refusal::exceeded(LIMIT.name, detail).into());
        }
        let patterns =
            census.most_frequent(limit, budget).map_err(|error| refuse(error, budget))?.map(|(cells, count)| {
                let row = |places: &[u8]| {
                    places.iter().map(|&place| char::from(fractal.alphabet()[usize::from(place)])).collect()
                };
                Listed { rows: cells.chunks(width).map(row).collect(), count: Decimal(count) }
            });
        Answer::written(format, &Census { distinct: Decimal(census.distinct().into()), patterns: Lazy(patterns) })
    }))
}

fn over_budget(error: &core::Error, budget: &Budget, blamed: &str, depth_name: &str) -> Error {
    let (field, way_out) = match budget.progress() {
        Progress::Listed { done } => (LIMIT.name, format!("a limit of {done} would fit")),
        Progress::Size { height, width } => {
            (blamed, format!("height={height} and width={width} would fit, and perhaps more"))
        }
        Progress::Levels { done } => {
            (depth_name, format!("it ran out after {done} levels, so try a depth of {}", depth_within(done)))
        }
        _ => (blamed, "smaller patterns or a smaller window need less".into()),
    };
    Error::over_budget(error, field, &way_out)
}

fn examples() -> [Example; 3] {
    [
        (json!({ "s": 2, "height": 2, "width": 2, "limit": 2 }), 10u8, &[("00/00", 16u8), ("00/01", 9)][..]),
        (json!({ "time": 2, "height": 1, "width": 2 }), 3, &[("..", 48), (".X", 12), ("X.", 12)]),
        (json!({ "depth": 1000, "preset": "squiral", "height": 3, "width": 3, "limit": 0 }), 70, &[]),
    ]
    .map(|(request, distinct, patterns)| {
        let listed = |&(rows, count): &(&str, u8)| Listed {
            rows: rows.split('/').map(Into::into).collect(),
            count: Decimal(count.into()),
        };
        Example::new(
            request,
            &Census { distinct: Decimal(distinct.into()), patterns: Lazy(patterns.iter().map(listed)) },
        )
    })
}
