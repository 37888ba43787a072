//! `…/density`: a window of any size, seen whole.

use std::fmt;

use num_bigint::BigUint;
use serde::Serialize;
use serde_json::json;

use super::answer::{Decimal, Lazy};
use super::paint::{self, COLORS, SCALE};
use super::schema::{decimal, list, object, size};
use super::{Answer, Asked, Error, Example, Question, Subject, Task};
use crate::core::{self, Boxes, Budget, Precision, Progress, Shade, Window};
use crate::encode::{self, Format};
use crate::request::{Field, Given, Kind, Refusal, shorten};

pub const QUESTION: Question = Question {
    name: "density",
    summary: "See a whole window of",
    doc: "Cuts the window into `height` × `width` boxes, and counts the symbol `of` in each. With H rows in the window, \
          box row i begins at row r1 + ⌊i·H/height⌋, and columns likewise. `json` and `text` are exact counts. `npy` is \
          a `float64` array of the share of each box's cells that are `of`, and `png` shows that share in 256 steps.",
    windowed: true,
    fields: &[HEIGHT, WIDTH, OF, SHADE, SCALE, COLORS],
    formats: &[Format::Json, Format::Text, Format::Png, Format::Npy],
    contest: None,
    schema: || object(json!({ "height": size(), "width": size(), "counts": list(list(decimal())) })),
    examples,
    read,
};

const BOXES: Kind = Kind::Size { least: 1, most: None, default: None };
const HEIGHT: Field = Field::optional("height", BOXES, "The boxes down the window. Left out, it follows from `width`.");
const WIDTH: Field =
    Field::optional("width", BOXES, "The boxes across the window. Left out, it follows from `height`.");
const OF: Field = Field::optional(
    "of",
    Kind::Symbol,
    "The symbol to count. The default is a mask's solid, and otherwise the first cell of the start.",
);
const SHADES: [&str; 2] = ["absolute", "relative"];
const SHADE: Field = Field::optional(
    "shade",
    Kind::Choice { names: &SHADES, has_default: false },
    "`absolute`, npy's default, is the share itself. `relative`, png's default, divides by the greatest share.",
);

#[derive(Serialize)]
#[serde(bound = "Lazy<R>: Serialize")]
struct Density<R> {
    height: usize,
    width: usize,
    counts: Lazy<R>,
}

impl<R: Iterator<Item = Lazy<C>> + Clone, C: Iterator<Item = Decimal>> fmt::Display for Density<R> {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        for Lazy(row) in self.counts.0.clone() {
            for (column, count) in row.enumerate() {
                write!(out, "{count}{}", if column + 1 < self.width { ' ' } else { '\n' })?;
            }
        }
        Ok(())
    }
}

/// The counts are made into numbers one at a time, since there may be millions.
fn written(
    height: usize,
    width: usize,
    count: impl Fn(usize, usize) -> BigUint + Copy,
) -> impl Serialize + fmt::Display {
    let row = move |row| Lazy((0..width).map(move |column| Decimal(count(row, column))));
    Density { height, width, counts: Lazy((0..height).map(row)) }
}

fn read(asked: &Asked<'_>, Subject { fractal, window }: Subject) -> Result<Task, Refusal> {
    let (fields, format) = (asked.fields, asked.format);
    let (height, width, blamed) = read_size(asked, &window)?;
    let of = match fields.get(&OF) {
        Some(of) => paint::place(asked, of, fractal.alphabet().meaning(of.symbol()?), &fractal)?,
        None => fractal.figure(),
    };
    asked.only_with(&SHADE, [Format::Png, Format::Npy].into_iter())?;
    let shade = match fields.get(&SHADE) {
        Some(shade) => [Shade::Absolute, Shade::Relative][shade.choice(&SHADES)?],
        None if format.is_picture() => Shade::Relative,
        None => Shade::Absolute,
    };
    let paint = paint::read(asked, QUESTION.formats, &fractal)?;
    if format.is_picture() {
        check_picture(asked, (height, width), paint.scale, blamed)?;
    }

    let boxes = Boxes { height, width, of };
    Ok(Box::new(move |budget| {
        let refuse = |error, budget: &Budget| over_budget(&error, budget, blamed, format);
        let shares = |precision, budget: &mut Budget| {
            core::shares(&fractal, &window, boxes, shade, precision, budget).map_err(|error| refuse(error, budget))
        };
        match format {
            Format::Json | Format::Text => {
                let counts = core::density(&fractal, &window, boxes, budget).map_err(|error| refuse(error, budget))?;
                Answer::written(format, &written(height, width, |row, column| counts.get(row, column)))
            }
            Format::Npy => Ok(Answer::whole(format, encode::floats(&shares(Precision::Fine, budget)?, width))),
            Format::Png => {
                let ends = [usize::from(of == 0), of.into()].map(|place| paint.palette[place]);
                Answer::encoded(
                    format,
                    encode::shades(&shares(Precision::Coarse, budget)?, width, paint.scale, ends),
                    budget,
                )
            }
            Format::Svg => Err(Error::Internal),
        }
    }))
}

/// The boxes down and across, and the field to blame if they are too many.
fn read_size(asked: &Asked<'_>, window: &Window) -> Result<(usize, usize, &'static str), Refusal> {
    const SETTING: &str = "--max-density-boxes";
    let limit = asked.limits.max_density_boxes;
    let (rows, columns) = (window.height(), window.width());
    let read = |given: &Given<'_>, cells: &BigUint, noun: &str| {
        if given.big(cells.bits())?.is_none_or(|boxes| boxes > *cells) {
            let (sent, cells) = (given.digits()?, cells.to_string());
            return Err(given.invalid(&format!(
                "is {}, but the window has only {} {noun}",
                shorten(&sent),
                shorten(&cells)
            )));
        }
        given.positive(limit, SETTING).map(BigUint::from)
    };
    // The other side follows the window's shape, to the nearest box.
    let follow = |boxes: &BigUint, cells: &BigUint, other: &BigUint| {
        ((boxes * other * 2u8 + cells) / (cells * 2u8)).max(1u8.into())
    };
    let height = asked.fields.get(&HEIGHT).map(|given| read(given, &rows, "rows")).transpose()?;
    let width = asked.fields.get(&WIDTH).map(|given| read(given, &columns, "columns")).transpose()?;
    let (blamed, height, width) = match (height, width) {
        (Some(height), Some(width)) => (if height >= width { HEIGHT.name } else { WIDTH.name }, height, width),
        (Some(height), None) => (HEIGHT.name, height.clone(), follow(&height, &rows, &columns)),
        (None, Some(width)) => (WIDTH.name, follow(&width, &columns, &rows), width),
        (None, None) => {
            let detail = "height and width are both missing; give the number of boxes for one of them, or for both";
            return Err(Refusal::invalid(HEIGHT.name, detail.into()));
        }
    };
    let size = usize::try_from(&height).ok().zip(usize::try_from(&width).ok());
    let size = size.filter(|(height, width)| height.saturating_mul(*width) <= limit);
    size.map(|(height, width)| (height, width, blamed)).ok_or_else(|| {
        let [height, width] = [height, width].map(|boxes| shorten(&boxes.to_string()).into_owned());
        let detail = format!("there would be {height}×{width} boxes, but the limit is {limit} ({SETTING}); give a height and a width whose product is within it");
        Refusal::exceeded(blamed, detail)
    })
}

fn check_picture(
    asked: &Asked<'_>,
    (height, width): (usize, usize),
    scale: usize,
    blamed: &str,
) -> Result<(), Refusal> {
    let passed = |scale| paint::limit_passed(asked.limits, &height.into(), &width.into(), scale);
    let Some(limit) = passed(scale) else { return Ok(()) };
    let (field, way_out) = match paint::greatest_scale(scale, |scale| passed(scale).is_none()) {
        Some(scale) => (SCALE.name, format!("use a scale of at most {scale}")),
        None => (blamed, "ask for fewer boxes".into()),
    };
    Err(Refusal::exceeded(
        field,
        format!("the picture is {height}×{width} at scale {scale}, but the limit is {limit}; {way_out}"),
    ))
}

fn over_budget(error: &core::Error, budget: &Budget, blamed: &str, format: Format) -> Error {
    let way_out = match budget.progress() {
        Progress::Size { height, width } => format!("height={height} and width={width} should fit"),
        _ => "less depth or a smaller window needs less".into(),
    };
    let cheaper = match format {
        Format::Json | Format::Text => ", and png and npy, which are not exact, need far less at depth",
        Format::Png | Format::Npy | Format::Svg => "",
    };
    Error::over_budget(error, blamed, &(way_out + cheaper))
}

fn examples() -> [Example; 3] {
    [
        (json!({ "s": 3, "width": 3 }), &[&[64u8, 64, 64][..], &[64, 0, 64], &[64, 64, 64]][..]),
        (json!({ "time": 3, "height": 2, "width": 3 }), &[&[16, 0, 16], &[16, 0, 16]]),
        (json!({ "depth": 5, "preset": "sierpinski-triangle", "height": 2 }), &[&[81, 0], &[81, 81]]),
    ]
    .map(|(request, rows)| {
        Example::new(request, &written(rows.len(), rows[0].len(), |row, column| rows[row][column].into()))
    })
}
