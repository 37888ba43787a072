//! `…/density`: a window of any size, seen whole.

use std::io::Write;

use num_bigint::BigUint;
use schemars::JsonSchema;
use serde::Serialize;
use serde_json::{Value, json};

use crate::core::{self, AXES, Boxes, Budget, COLUMN, LAYER, Precision, ROW, Shade, Shape, Stage, Window, volume};
use crate::encode::{self, Format, Paint};
use crate::question::advice::Shrink;
use crate::question::answer::{Decimal, Lazy, Printer, schema_of};
use crate::question::axes::{NOUNS, SIDES};
use crate::question::declaration::{Declaration, Example};
use crate::question::extreme::Extreme::{self, Alone, OfEach};
use crate::question::extreme::rule;
use crate::question::fields::paint::{self, COLORS, SCALE};
use crate::question::fields::source::{CANTOR, CARPET, FRACTAL, SOLID};
use crate::question::fields::subject::View;
use crate::question::{Answer, Axes, Question, Request, Stop, TooLarge};
use crate::request::{Field, Given, Kind, Refusal, shorten};

const BOXES: Kind = Kind::Size { least: 1, most: None, default: None };
const LAYERS: Field =
    Field::optional("layers", Kind::Size { least: 1, most: None, default: Some(1) }, "The boxes from front to back.");
const HEIGHT: Field = Field::optional("height", BOXES, "The boxes down the window. Left out, it follows from `width`.");
const WIDTH: Field =
    Field::optional("width", BOXES, "The boxes across the window. Left out, it follows from `height`.");
const OF: Field = Field::optional(
    "of",
    Kind::Symbol,
    "The symbol to count. The default is a mask's filled symbol, and otherwise the first cell of the start.",
);
const SHADES: [&str; 2] = ["absolute", "relative"];
const SHADE: Field = Field::optional(
    "shade",
    Kind::Choice { names: &SHADES, has_default: false },
    "`absolute` is the share itself, and `relative` divides by the greatest share. The default is `absolute`, except \
     in a png where some symbol never leads to `of`, as a mask's blank never does.",
);

/// The least float with 24 significant bits. Smaller ones have fewer, and soon miss the promised millionth.
const LEAST_SHARE: f64 = f64::from_bits(1 << 23);

#[derive(PartialEq)]
pub struct Density {
    view: View,
    boxes: Boxes,
    /// The field to blame if the boxes are too many.
    longest_side: &'static str,
    shade: Shade,
    paint: Paint,
}

#[derive(Serialize, JsonSchema)]
struct FlatJson<Counts> {
    #[schemars(range(min = 1))]
    height: usize,
    #[schemars(range(min = 1))]
    width: usize,
    counts: Counts,
}

#[derive(Serialize, JsonSchema)]
struct SolidJson<Counts> {
    #[schemars(range(min = 1))]
    layers: usize,
    #[serde(flatten)]
    rest: FlatJson<Counts>,
}

impl Question for Density {
    const DECLARATION: Declaration = Declaration {
        name: "density",
        summary: "See a whole window of",
        doc: "Cuts the window into `height` × `width` boxes, and counts the symbol `of` in each. With H rows in the window, \
              box row i begins at row r1 + ⌊i·H/height⌋, and columns likewise. `json` and `text` are exact counts. `npy` is \
              a `float64` array of the share of each box's cells that are `of`, and `png` shows that share in 256 steps. \
              A solid's boxes reach through all its layers, as an X-ray, unless `layers` cuts those too.",
        fields: &[LAYERS, HEIGHT, WIDTH, OF, SHADE, SCALE, COLORS],
        choices: &[],
        formats: &[Format::Json, Format::Text, Format::Png, Format::Npy],
        contest: None,
        schema: |axes| match axes {
            Axes::Flat => schema_of::<FlatJson<Vec<Vec<Decimal>>>>(),
            Axes::Solid => schema_of::<SolidJson<Vec<Vec<Vec<Decimal>>>>>(),
        },
        examples,
        extremes: EXTREMES,
    };

    type Subject = View;

    fn read(request: &Request<'_>, view: View, _: &mut Budget) -> Result<Self, Stop> {
        let fractal = &view.fractal;
        let (shape, longest_side) = read_shape(request, &view.window)?;
        let of = match request.fields.get(&OF) {
            Some(of) => paint::place(request, of, of.symbol(fractal.alphabet())?, fractal)?,
            None => fractal.figure(),
        };
        request.only_with(&SHADE, [Format::Png, Format::Npy].into_iter())?;
        let shading = match request.fields.get(&SHADE) {
            Some(given) => [Shade::Absolute, Shade::Relative][given.choice(&SHADES)?],
            // A dust fades with depth, since its blanks stay blank. Any other grid keeps a share that can be seen.
            None if request.format.is_picture() && !fractal.always_leads_to(of) => Shade::Relative,
            None => Shade::Absolute,
        };
        let paint = paint::read(request, Self::DECLARATION.formats, fractal)?;
        if request.format.is_picture() {
            check_picture(request, shape, paint.scale, longest_side)?;
        }
        Ok(Self { view, boxes: Boxes { shape, of }, longest_side, shade: shading, paint })
    }

    fn answer(&self, request: &Request<'_>, budget: &mut Budget) -> Result<Answer, Stop> {
        let Boxes { shape, of } = self.boxes;
        let shares = |precision, budget: &mut Budget| {
            core::shares(&self.view.fractal, &self.view.window, self.boxes, self.shade, precision, budget)
        };
        match request.format {
            Format::Npy => {
                let shares = shares(Precision::Fine, budget)?;
                check_floats(&shares, self.shade)?;
                budget.hold(size_of_val(&shares[..]))?;
                Ok(Answer::whole(Format::Npy, encode::floats(&shares, request.axes.of(&shape))))
            }
            Format::Png => {
                let shares = shares(Precision::Coarse, budget)?;
                budget.hold(shares.len())?;
                // The shades run from the alphabet's first other symbol to the one that is counted.
                let ends = [usize::from(of == 0), of.into()].map(|place| self.paint.palette[place]);
                Answer::encoded(Format::Png, encode::shades(&shares, shape[COLUMN], self.paint.scale, ends), budget)
            }
            _ => self.exact_counts(request, budget),
        }
    }

    fn too_large(&self, request: &Request<'_>, _: Stage) -> TooLarge {
        let too_large = TooLarge::new(self.longest_side, "there are too many boxes for this grid")
            .shrinking(request.shrink_sides(self.boxes.shape));
        match request.format {
            Format::Json | Format::Text => {
                too_large.hinting("png and npy, which are not exact, need far less at depth")
            }
            _ => too_large,
        }
    }
}

impl Density {
    fn exact_counts(&self, request: &Request<'_>, budget: &mut Budget) -> Result<Answer, Stop> {
        let counts = core::density(&self.view.fractal, &self.view.window, self.boxes, budget)?;
        let [layers, height, width] = self.boxes.shape;
        let printer = Printer::default();
        let count = |index: usize| printer.decimal(counts.value(index));
        let row = |row: usize| Lazy((row * width..(row + 1) * width).map(count));
        let layer = |layer: usize| Lazy((layer * height..(layer + 1) * height).map(row));
        match (request.format, request.axes) {
            (Format::Text, _) => printer.text(budget, |out| {
                (0..layers * height * width).try_for_each(|index| {
                    let begins_layer = index > 0 && index % (height * width) == 0;
                    let ends_row = (index + 1) % width == 0;
                    if begins_layer {
                        writeln!(out)?;
                    }
                    write!(out, "{}{}", count(index), if ends_row { '\n' } else { ' ' })
                })
            }),
            (_, Axes::Flat) => printer.json(&FlatJson { height, width, counts: layer(0) }, budget),
            (_, Axes::Solid) => {
                let rest = FlatJson { height, width, counts: Lazy((0..layers).map(layer)) };
                printer.json(&SolidJson { layers, rest }, budget)
            }
        }
    }
}

/// Refuses shares that a float holds with too few digits.
fn check_floats(shares: &[f64], shade: Shade) -> Result<(), Refusal> {
    if shares.iter().all(|&share| share == 0.0 || share >= LEAST_SHARE) {
        return Ok(());
    }
    let way_out = match shade {
        Shade::Absolute => "use shade=relative, which divides each by the greatest, or format=json for exact counts",
        Shade::Relative => "even with shade=relative they differ too much, so use format=json for exact counts",
    };
    let detail = format!("a box's share is under {LEAST_SHARE:.0e}, where a float loses digits; {way_out}");
    Err(Refusal::exceeded(SHADE.name, detail))
}

/// The boxes on each axis, and the field to blame if they are too many.
fn read_shape(request: &Request<'_>, window: &Window) -> Result<(Shape, &'static str), Refusal> {
    const SETTING: &str = "--max-density-boxes";
    let limit = request.limits.max_density_boxes;
    let cells = window.size();
    let read = |given: &Given<'_>, axis: usize| {
        if given.big(cells[axis].bits())?.is_none_or(|boxes| boxes > cells[axis]) {
            let sent = given.digits()?;
            let cells = cells[axis].to_string();
            let noun = NOUNS[axis];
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
        given[axis] = request.fields.get(field).map(|given| read(given, axis)).transpose()?;
    }
    let Some((known, boxes)) = [ROW, COLUMN].into_iter().find_map(|axis| Some((axis, given[axis].as_ref()?))) else {
        let detail = "height and width are both missing; give the number of boxes for one of them, or for both";
        return Err(Refusal::invalid(HEIGHT.name, detail.into()));
    };
    // The other side follows the window's shape, to the nearest box.
    let follow = |axis: usize| ((boxes * &cells[axis] * 2u8 + &cells[known]) / (&cells[known] * 2u8)).max(1u8.into());
    let size = [LAYER, ROW, COLUMN]
        .map(|axis| given[axis].clone().unwrap_or_else(|| if axis == LAYER { 1u8.into() } else { follow(axis) }));
    let shape = size.each_ref().map(|boxes| boxes.try_into().unwrap_or(usize::MAX));
    let longest_side = SIDES[request.axes.longest(&given)];
    if volume(shape) > limit {
        let size = request.axes.size(&size);
        let detail = format!(
            "there would be {size} boxes, but the limit is {limit} ({SETTING}); give sides whose product is within it"
        );
        return Err(Refusal::exceeded(longest_side, detail));
    }
    Ok((shape, longest_side))
}

fn check_picture(request: &Request<'_>, shape: Shape, scale: usize, longest_side: &'static str) -> Result<(), Stop> {
    if shape[LAYER] > 1 {
        let detail =
            format!("layers is {}, but a picture has one; leave it out for an X-ray, or ask for npy", shape[LAYER]);
        return Err(Refusal::invalid(LAYERS.name, detail).into());
    }
    let broken_limit = |scale| paint::broken_limit(request.limits, Some(shape), scale);
    let Some(limit) = broken_limit(scale) else { return Ok(()) };
    let cause = format!("the picture is {} at scale {scale}, but the limit is {limit}", Axes::Flat.size(&shape));
    Err(match paint::greatest_scale(scale, |scale| broken_limit(scale).is_none()) {
        Some(most) => TooLarge::new(SCALE.name, cause).shrinking(Shrink::field(SCALE.name, scale).limited_to(most)),
        None => TooLarge::new(longest_side, cause).hinting("ask for fewer boxes"),
    }
    .into())
}

fn examples() -> Vec<Example> {
    let picture = |mut request: Value| {
        request["width"] = 243.into();
        request["scale"] = 2.into();
        request
    };
    vec![
        Example::new(
            &CARPET,
            json!({ "s": 3, "width": 3 }),
            json!({ "height": 3, "width": 3, "counts": [["64", "64", "64"], ["64", "0", "64"], ["64", "64", "64"]] }),
            "64 64 64\n64 0 64\n64 64 64\n",
        )
        .with_picture(picture(json!({ "s": 5 }))),
        Example::new(
            &CANTOR,
            json!({ "time": 3, "height": 2, "width": 3 }),
            json!({ "height": 2, "width": 3, "counts": [["16", "0", "16"], ["16", "0", "16"]] }),
            "16 0 16\n16 0 16\n",
        )
        .with_picture(picture(json!({ "time": 5 }))),
        Example::new(
            &FRACTAL,
            json!({ "depth": 5, "preset": "sierpinski-triangle", "height": 2 }),
            json!({ "height": 2, "width": 2, "counts": [["81", "0"], ["81", "81"]] }),
            "81 0\n81 81\n",
        )
        .with_picture(picture(json!({ "depth": 5, "preset": "vicsek" }))),
        Example::new(
            &SOLID,
            json!({ "depth": 2, "preset": "menger-sponge", "width": 3 }),
            json!({ "layers": 1, "height": 3, "width": 3, "counts": [[["60", "40", "60"], ["40", "0", "40"], ["60", "40", "60"]]] }),
            "60 40 60\n40 0 40\n60 40 60\n",
        )
        .with_picture(picture(json!({ "depth": 5, "preset": "menger-sponge" }))),
    ]
}

#[rustfmt::skip]
const EXTREMES: &[Extreme] = &[
    OfEach("one text",    |_| boxes((1, 1), "text")),
    OfEach("square json", |room| boxes(room.fit(1 << 14, 128), "json")),
    OfEach("some npy",    |room| boxes(room.fit(60_000, 251), "npy")),
    OfEach("some png",    |room| boxes(room.fit(250_000, 499), "png")),
    OfEach("wide npy",    |room| boxes(room.fit(1 << 20, 1), "npy")),
    OfEach("square png",  |room| boxes(room.fit(1 << 22, 2048), "png")),
    Alone("of uneven boxes",        || json!({ "depth": 30, "rule": rule(16, 3, 3), "start": "0", "height": 397, "width": 401, "format": "npy" })),
    Alone("under middling blocks",  || json!({ "depth": 1000, "rule": rule(2, 13, 13), "start": "0", "height": 1000, "format": "png" })),
    Alone("of short counts",        || json!({ "depth": 13, "rule": rule(2, 29, 29), "start": "0", "height": 700 })),
    Alone("of a shallow word",      || json!({ "depth": 17, "rule": rule(16, 1, 48), "start": "0", "width": 10_000 })),
    Alone("of solid cubes",         || json!({ "depth": 1000, "preset": "menger-sponge", "layers": 100, "width": 100, "format": "npy" })),
    Alone("of a shallow solid",     || json!({ "depth": 10, "preset": "menger-sponge", "width": 1000, "format": "png" })),
    Alone("of a deep uneven word",  || json!({ "depth": 1000, "preset": "fibonacci", "width": 100_000, "format": "npy" })),
    Alone("of small boxes",         || json!({ "depth": 15, "rule": rule(16, 2, 2), "start": "0", "height": 2047, "width": 2047 })),
    Alone("of small boxes as text", || json!({ "depth": 11, "mask": "10/11", "width": 2048, "format": "text" })),
];

fn boxes((height, width): (usize, usize), format: &str) -> Value {
    json!({ "height": height, "width": width, "format": format })
}
