//! `…/density`: a window of any size, seen whole.

use std::fmt;

use num_bigint::BigUint;
use serde::Serialize;
use serde_json::json;

use super::answer::{Decimal, Lazy};
use super::axes::{NOUNS, SIDES};
use super::cost::Printing;
use super::paint::{self, COLORS, SCALE};
use super::schema::{decimal, list, object, size};
use super::{Answer, Asked, Axes, Error, Example, Question, Scope, Subject, Task, advice};
use crate::core::{self, AXES, Boxes, Budget, COLUMN, LAYER, Precision, ROW, Shade, Shape, Window, volume};
use crate::encode::{self, Format};
use crate::request::{Field, Given, Kind, Refusal, shorten};

pub const QUESTION: Question = Question {
    name: "density",
    summary: "See a whole window of",
    doc: "Cuts the window into `height` × `width` boxes, and counts the symbol `of` in each. With H rows in the window, \
          box row i begins at row r1 + ⌊i·H/height⌋, and columns likewise. `json` and `text` are exact counts. `npy` is \
          a `float64` array of the share of each box's cells that are `of`, and `png` shows that share in 256 steps. \
          A solid's boxes reach through all its layers, as an X-ray, unless `layers` cuts those too.",
    scope: Scope::Window,
    fields: &[LAYERS, HEIGHT, WIDTH, OF, SHADE, SCALE, COLORS],
    formats: &[Format::Json, Format::Text, Format::Png, Format::Npy],
    contest: None,
    schema: |axes| match axes {
        Axes::Flat => object(json!({ "height": size(), "width": size(), "counts": list(list(decimal())) })),
        Axes::Solid => object(
            json!({ "layers": size(), "height": size(), "width": size(), "counts": list(list(list(decimal()))) }),
        ),
    },
    examples,
    read,
};

const BOXES: Kind = Kind::Size { least: 1, most: None, default: None };
const LAYERS: Field =
    Field::optional("layers", Kind::Size { least: 1, most: None, default: Some(1) }, "The boxes from front to back.");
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

/// The least float with 24 significant bits. Smaller ones have fewer, and soon miss the promised millionth.
const LEAST_SHARE: f64 = f64::from_bits(1 << 23);

#[derive(Serialize)]
struct Density<C> {
    #[serde(skip_serializing_if = "Option::is_none")]
    layers: Option<usize>,
    height: usize,
    width: usize,
    counts: C,
}

/// The counts are made into numbers one at a time, since there may be millions.
struct Written<F> {
    shape: Shape,
    axes: Axes,
    count: F,
}

impl<F: Fn(usize) -> BigUint> Serialize for Written<F> {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let [layers, height, width] = self.shape;
        let row =
            move |row: usize| Lazy((row * width..(row + 1) * width).map(move |index| Decimal((self.count)(index))));
        let layer = move |layer: usize| Lazy((layer * height..(layer + 1) * height).map(row));
        match self.axes {
            Axes::Flat => Density { layers: None, height, width, counts: layer(0) }.serialize(serializer),
            Axes::Solid => Density { layers: Some(layers), height, width, counts: Lazy((0..layers).map(layer)) }
                .serialize(serializer),
        }
    }
}

impl<F: Fn(usize) -> BigUint> fmt::Display for Written<F> {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [_, height, width] = self.shape;
        (0..volume(self.shape)).try_for_each(|index| {
            let before = if index > 0 && index % (height * width) == 0 { "\n" } else { "" };
            write!(out, "{before}{}{}", Decimal((self.count)(index)), if (index + 1) % width > 0 { ' ' } else { '\n' })
        })
    }
}

fn read(asked: &Asked<'_>, Subject { fractal, window, .. }: Subject) -> Result<Task, Refusal> {
    let Asked { fields, format, axes, .. } = *asked;
    let (shape, blamed) = read_shape(asked, &window)?;
    let of = match fields.get(&OF) {
        Some(of) => paint::place(asked, of, fractal.alphabet().meaning(of.symbol(fractal.alphabet())?), &fractal)?,
        None => fractal.figure(),
    };
    asked.only_with(&SHADE, [Format::Png, Format::Npy].into_iter())?;
    let against = match fields.get(&SHADE) {
        Some(given) => [Shade::Absolute, Shade::Relative][given.choice(&SHADES)?],
        None if format.is_picture() => Shade::Relative,
        None => Shade::Absolute,
    };
    let paint = paint::read(asked, QUESTION.formats, &fractal)?;
    if format.is_picture() {
        check_picture(asked, shape, paint.scale, blamed)?;
    }

    // The outer error is the end of the budget.
    let work = move |shape: Shape, budget: &mut Budget| {
        let (boxes, mut printing) = (Boxes { shape, of }, Printing::default());
        let shares = |precision, bytes: usize, budget: &mut Budget| {
            let shares = core::shares(&fractal, &window, boxes, against, precision, budget)?;
            budget.hold(bytes * shares.len()).map(|()| shares)
        };
        Ok(match format {
            Format::Json | Format::Text => {
                let counts = core::density(&fractal, &window, boxes, budget)?;
                printing.text(3 * shape[LAYER] * (shape[ROW] + 1), budget)?;
                (0..volume(shape)).try_for_each(|index| printing.number(counts.bits(index), budget))?;
                Answer::written(format, &Written { shape, axes, count: |index| counts.value(index) }, &printing)
            }
            Format::Npy => {
                let shares = shares(Precision::Fine, size_of::<f64>(), budget)?;
                check_floats(&shares, against).map(|()| Answer::whole(format, encode::floats(&shares, axes.of(&shape))))
            }
            Format::Png => {
                let ends = [usize::from(of == 0), of.into()].map(|place| paint.palette[place]);
                Answer::encoded(
                    format,
                    encode::shades(&shares(Precision::Coarse, 1, budget)?, shape[COLUMN], paint.scale, ends),
                    budget,
                )
            }
            Format::Svg => Err(Error::Internal),
        })
    };
    Ok(Box::new(move |budget| {
        budget.briefly(|budget| work(shape, budget)).unwrap_or_else(|error| {
            // What is advised must be answered, and not refused for another reason.
            let answer = |shape, budget: &mut Budget| work(shape, budget)?.map_err(|_| core::Cause::Bytes.into());
            let way_out = advice::smaller_shape(shape, budget, answer)
                .map(|shape| format!("{} would fit", axes.as_fields(shape)));
            let cheaper = match format {
                Format::Json | Format::Text => ", and png and npy, which are not exact, need far less at depth",
                Format::Png | Format::Npy | Format::Svg => "",
            };
            let way_out = way_out.unwrap_or_else(|| "less depth or a smaller window needs less".into()) + cheaper;
            Err(Error::over_budget(error, budget, blamed, &way_out))
        })
    }))
}

/// Refuses shares that a float holds with too few digits.
fn check_floats(shares: &[f64], shade: Shade) -> Result<(), Error> {
    if shares.iter().all(|&share| share == 0.0 || share >= LEAST_SHARE) {
        return Ok(());
    }
    let way_out = match shade {
        Shade::Absolute => "use shade=relative, which divides each by the greatest, or format=json for exact counts",
        Shade::Relative => "even with shade=relative they differ too much, so use format=json for exact counts",
    };
    let detail = format!("a box's share is under {LEAST_SHARE:.0e}, where a float loses digits; {way_out}");
    Err(Refusal::exceeded(SHADE.name, detail).into())
}

/// The boxes on each axis, and the field to blame if they are too many.
fn read_shape(asked: &Asked<'_>, window: &Window) -> Result<(Shape, &'static str), Refusal> {
    const SETTING: &str = "--max-density-boxes";
    let (limit, cells) = (asked.limits.max_density_boxes, window.size());
    let read = |given: &Given<'_>, axis: usize| {
        if given.big(cells[axis].bits())?.is_none_or(|boxes| boxes > cells[axis]) {
            let (sent, cells, noun) = (given.digits()?, cells[axis].to_string(), NOUNS[axis]);
            return Err(given.invalid(&format!(
                "is {}, but the window has only {} {noun}s",
                shorten(&sent),
                shorten(&cells)
            )));
        }
        given.positive(limit, SETTING).map(BigUint::from)
    };
    let mut given: [Option<BigUint>; AXES] = Default::default();
    for (axis, field) in [LAYERS, HEIGHT, WIDTH].iter().enumerate() {
        given[axis] = asked.fields.get(field).map(|given| read(given, axis)).transpose()?;
    }
    let Some((known, boxes)) = [ROW, COLUMN].into_iter().find_map(|axis| Some((axis, given[axis].as_ref()?))) else {
        let detail = "height and width are both missing; give the number of boxes for one of them, or for both";
        return Err(Refusal::invalid(HEIGHT.name, detail.into()));
    };
    // The other side follows the window's shape, to the nearest box.
    let follow = |axis: usize| ((boxes * &cells[axis] * 2u8 + &cells[known]) / (&cells[known] * 2u8)).max(1u8.into());
    let size = [LAYER, ROW, COLUMN]
        .map(|axis| given[axis].clone().unwrap_or_else(|| if axis == LAYER { 1u8.into() } else { follow(axis) }));
    let (shape, blamed) =
        (size.each_ref().map(|boxes| boxes.try_into().unwrap_or(usize::MAX)), SIDES[asked.axes.longest(&given)]);
    if volume(shape) > limit {
        let size = asked.axes.size(&size);
        let detail = format!(
            "there would be {size} boxes, but the limit is {limit} ({SETTING}); give sides whose product is within it"
        );
        return Err(Refusal::exceeded(blamed, detail));
    }
    Ok((shape, blamed))
}

fn check_picture(asked: &Asked<'_>, shape: Shape, scale: usize, blamed: &str) -> Result<(), Refusal> {
    if shape[LAYER] > 1 {
        let detail =
            format!("layers is {}, but a picture has one; leave it out for an X-ray, or ask for npy", shape[LAYER]);
        return Err(Refusal::invalid(LAYERS.name, detail));
    }
    let passed = |scale| paint::limit_passed(asked.limits, Some(shape), scale);
    let Some(limit) = passed(scale) else { return Ok(()) };
    let (field, way_out) = match advice::greatest(scale, |scale| passed(scale).is_none()) {
        Some(scale) => (SCALE.name, format!("use a scale of at most {scale}")),
        None => (blamed, "ask for fewer boxes".into()),
    };
    let size = Axes::Flat.size(&shape);
    Err(Refusal::exceeded(
        field,
        format!("the picture is {size} at scale {scale}, but the limit is {limit}; {way_out}"),
    ))
}

fn examples() -> [Example; 4] {
    [
        (json!({ "s": 3, "width": 3 }), Axes::Flat, [1, 3, 3], &[64u8, 64, 64, 64, 0, 64, 64, 64, 64][..]),
        (json!({ "time": 3, "height": 2, "width": 3 }), Axes::Flat, [1, 2, 3], &[16, 0, 16, 16, 0, 16]),
        (json!({ "depth": 5, "preset": "sierpinski-triangle", "height": 2 }), Axes::Flat, [1, 2, 2], &[81, 0, 81, 81]),
        (
            json!({ "depth": 2, "preset": "menger-sponge", "width": 3 }),
            Axes::Solid,
            [1, 3, 3],
            &[60, 40, 60, 40, 0, 40, 60, 40, 60],
        ),
    ]
    .map(|(request, axes, shape, counts)| {
        Example::new(request, &Written { shape, axes, count: |index: usize| counts[index].into() })
    })
}
