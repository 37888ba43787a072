//! `/fractal/curve`: the points that a turtle passes as it walks a word, or a picture of its strokes.

use std::fmt::{self, Display};
use std::io::Write;

use num_bigint::{BigInt, BigUint, Sign};
use num_integer::Integer;
use schemars::JsonSchema;
use serde::Serialize;
use serde_json::{Value, json};

use crate::core::{self, Budget, COLUMN, Command, Drawing, Stage, Stretch, Turtle, Undrawable};
use crate::encode::strokes::{self, MOST_SVG_BYTES};
use crate::encode::{Colour, Format};
use crate::question::advice::Shrink;
use crate::question::answer::{AsString, Decimal, Lazy, Printer, schema_of};
use crate::question::declaration::{Declaration, Example};
use crate::question::extreme::Extreme::{self, Alone};
use crate::question::extreme::{MILLION, long_list, noise};
use crate::question::fields::paint;
use crate::question::fields::source::FRACTAL;
use crate::question::fields::subject::{View, Word};
use crate::question::fields::turtle::{self, ANGLE, HEADING, TURTLE};
use crate::question::{Answer, Question, Request, Stop, TooLarge};
use crate::request::{Field, Kind, Refusal, shorten};

const SKIP: Field = Field::optional(
    "skip",
    Kind::Coordinate,
    "The number of the first point. Point 0, the default, is the origin, and point n is where the n-th step ends.",
);
const LIMIT: Field = Field::optional(
    "limit",
    Kind::Coordinate,
    "The most points. The default is 10 as JSON or text, and all in a picture.",
);
const WIDTH: Field = Field::optional(
    "width",
    Kind::Size { least: 1, most: None, default: None },
    "A picture's longer side in pixels; 1,000 if left out. Only for pictures.",
);
const COLORS: Field = Field {
    doc: "Colours for some of the symbols that draw: hex RGB, a CSS name such as `red`, or `none` to leave one out. \
          The default is black, on white. Only for pictures.",
    ..paint::COLORS
};
const MARK: Field =
    Field::optional("mark", Kind::Coordinate, "The number of a point to draw a ring around. Only for pictures.");
const ORANGE: Colour = [0xe8, 0x59, 0x0c];
const LISTED_POINTS: usize = 10;
const PICTURE_SIDE: usize = 1000;

#[derive(PartialEq)]
pub struct Curve {
    view: View,
    turtle: Turtle,
    wanted: Wanted,
}

#[derive(PartialEq)]
enum Wanted {
    Points {
        skip: BigUint,
        limit: usize,
    },
    /// `colours` has one for each place in the alphabet, and then one for a mark if there is any.
    Picture {
        stretch: Stretch,
        side: usize,
        colours: Vec<Colour>,
    },
}

#[derive(Serialize, JsonSchema)]
struct Json<Points> {
    /// How many steps of the whole curve draw or move.
    steps: Decimal,
    /// The last point of the whole curve.
    end: Point,
    points: Points,
}

#[derive(Serialize, JsonSchema)]
struct Point {
    /// Rounded to nine places.
    #[schemars(with = "String", regex(pattern = r"^-?[0-9]+(\.[0-9]+)?$"))]
    x: AsString<Coordinate>,
    /// Likewise. It grows upwards.
    #[schemars(with = "String", regex(pattern = r"^-?[0-9]+(\.[0-9]+)?$"))]
    y: AsString<Coordinate>,
}

impl Question for Curve {
    const DECLARATION: Declaration = Declaration {
        name: "curve",
        summary: "Walk a turtle along",
        doc: "A turtle walks the word from (0, 0), in steps of length 1. `json` and `text` give `limit` points from the \
              one numbered `skip`, exact to nine places. `text` is `x y`, a point a line, or with `limit` = 0 the number \
              of steps. `png` and `svg` show the strokes between those points, fitted to the picture. In the rule, a \
              letter or one of `+ - | [ ]` with no block stays as it is.",
        fields: &[ANGLE, HEADING, TURTLE, SKIP, LIMIT, WIDTH, COLORS, MARK],
        choices: &[],
        formats: &[Format::Json, Format::Text, Format::Png, Format::Svg],
        contest: None,
        schema: |_| schema_of::<Json<Vec<Point>>>(),
        examples,
        extremes: EXTREMES,
    };

    type Subject = Word;

    fn read(request: &Request<'_>, Word { defined, depth }: Word, budget: &mut Budget) -> Result<Self, Stop> {
        let &Request { fields, limits, .. } = request;
        let fractal = defined.at(request, depth, budget)?;
        let view = View { window: fractal.whole.clone(), defined, fractal };
        let mut turtle = turtle::read(fields, &view.fractal)?;
        for field in [WIDTH, COLORS, MARK] {
            request.only_with(&field, [Format::Png, Format::Svg].into_iter())?;
        }
        // There are no more steps than cells, so any greater number means the same.
        let past_all = &view.window.size()[COLUMN] + 1u8;
        let number = |field| -> Result<_, Refusal> {
            fields
                .get(field)
                .map(|given| Ok(given.big(past_all.bits())?.unwrap_or_else(|| past_all.clone())))
                .transpose()
        };
        let skip = number(&SKIP)?.unwrap_or_default();
        if !request.format.is_picture() {
            let limit = fields.get(&LIMIT).map(|limit| limit.at_most(limits.max_find_limit, "--max-find-limit"));
            return Ok(Self {
                view,
                turtle,
                wanted: Wanted::Points { skip, limit: limit.unwrap_or(Ok(LISTED_POINTS))? },
            });
        }

        let points = number(&LIMIT)?.unwrap_or_else(|| past_all.clone());
        let stretch = Stretch { skip, take: points.max(1u8.into()) - 1u8, mark: number(&MARK)? };
        let most_side =
            limits.max_region_side.min(usize::try_from(limits.max_region_cells.isqrt()).unwrap_or(usize::MAX));
        let side =
            fields.get(&WIDTH).map(|width| width.positive(most_side, "--max-region-side and --max-region-cells"));
        let side = side.unwrap_or(Ok(PICTURE_SIDE.min(most_side)))?;
        let mut colours = read_colours(request, &view, &mut turtle)?;
        colours.extend(stretch.mark.is_some().then_some(ORANGE));
        Ok(Self { view, turtle, wanted: Wanted::Picture { stretch, side, colours } })
    }

    fn answer(&self, request: &Request<'_>, budget: &mut Budget) -> Result<Answer, Stop> {
        let mut curve = core::Curve::new(&self.view.fractal, &self.turtle, budget)?;
        let (stretch, side, colours) = match &self.wanted {
            Wanted::Points { skip, limit } => return list(&mut curve, skip, *limit, request.format, budget),
            Wanted::Picture { stretch, side, colours } => (stretch, *side, colours),
        };
        let steps = curve.steps().clone();
        check_mark(stretch, &steps)?;
        let drawing = Drawing::new(&mut curve, stretch, budget)?.map_err(|why| undrawable(&why, stretch, &steps))?;
        if request.format == Format::Png {
            return Answer::encoded(Format::Png, strokes::png(&drawing, side, colours, budget)?, budget);
        }
        let Some(file) = strokes::svg(&drawing, side, colours, budget)? else {
            let cause =
                format!("the SVG would pass the fixed limit of {MOST_SVG_BYTES} bytes, past which it may not open");
            return Err(TooLarge::new(WIDTH.name, cause)
                .shrinking(Shrink::field(WIDTH.name, side))
                .hinting("a PNG may be larger")
                .into());
        };
        Ok(Answer::whole(Format::Svg, file))
    }

    fn too_large(&self, request: &Request<'_>, stage: Stage) -> TooLarge {
        let too_deep = |cause| TooLarge::new(request.depth_name, cause).shrinking(self.view.shrink_depth(request));
        let fewer = |limit: usize, found: usize| {
            let shrink = Shrink::field(LIMIT.name, limit).starting_at(found * 3 / 5);
            TooLarge::new(LIMIT.name, "there are too many points to list at this depth").shrinking(shrink)
        };
        match (&self.wanted, stage) {
            (&Wanted::Points { limit, .. }, Stage::Listed(found @ 2..)) => fewer(limit, found),
            (&Wanted::Points { limit: limit @ 2.., .. }, Stage::Printing) => fewer(limit, limit),
            (&Wanted::Picture { side, .. }, Stage::Size) => {
                TooLarge::new(WIDTH.name, "the picture has too many pixels, or the curve passes over them too often")
                    .shrinking(Shrink::field(WIDTH.name, side))
            }
            _ => too_deep("the word is too deep for blocks of this length"),
        }
    }
}

fn list(
    curve: &mut core::Curve<'_>,
    skip: &BigUint,
    limit: usize,
    format: Format,
    budget: &mut Budget,
) -> Result<Answer, Stop> {
    let printer = Printer::default();
    let steps = printer.decimal(curve.steps().clone());
    let points = curve.points(skip, limit, budget)?;
    let points = points.iter().map(|point| Point::new(point, &printer));
    match format {
        Format::Text if limit == 0 => printer.text(budget, |out| writeln!(out, "{steps}")),
        Format::Text => printer
            .text(budget, |out| points.into_iter().try_for_each(|Point { x, y }| writeln!(out, "{} {}", x.0, y.0))),
        _ => {
            printer.json(&Json { steps, end: Point::new(&curve.end(budget)?, &printer), points: Lazy(points) }, budget)
        }
    }
}

/// Refuses to mark a point that is not in the picture, of a curve of so many `steps`.
fn check_mark(Stretch { skip, take, mark }: &Stretch, steps: &BigUint) -> Result<(), Refusal> {
    let last = (skip + take).min(steps.clone());
    if mark.as_ref().is_none_or(|mark| (skip..=&last).contains(&mark)) {
        return Ok(());
    }
    let [first, last] = [skip, &last].map(|number| shorten(&number.to_string()).into_owned());
    Err(Refusal::invalid(MARK.name, format!("mark is not in the picture, which has the points from {first} to {last}")))
}

/// Says why a picture of a curve of so many `steps` would show nothing.
fn undrawable(why: &Undrawable, stretch: &Stretch, steps: &BigUint) -> Refusal {
    let (field, cause) = match why {
        Undrawable::Speck => {
            (TURTLE, "what is drawn is a speck beside how far the turtle moves; begin later, with skip")
        }
        Undrawable::Blank if stretch.take == BigUint::ZERO => {
            (LIMIT, "a stroke needs two points, so limit must be 2 or more")
        }
        Undrawable::Blank if stretch.skip >= *steps && *steps > BigUint::ZERO => {
            (SKIP, "skip is at or past the last point")
        }
        Undrawable::Blank => (
            TURTLE,
            "no step draws in a colour at this depth; only F and G draw, unless turtle names others, as in A:draw",
        ),
    };
    Refusal::invalid(field.name, format!("the picture would be blank: {cause}"))
}

/// A colour for each place in the alphabet. A symbol whose colour is `none` moves in place of drawing.
fn read_colours(request: &Request<'_>, view: &View, turtle: &mut Turtle) -> Result<Vec<Colour>, Refusal> {
    let mut colours = vec![[0; 3]; view.fractal.alphabet().len()];
    let Some(given) = request.fields.get(&COLORS) else { return Ok(colours) };
    for (symbol, colour) in given.colours()? {
        let place = usize::from(paint::place(request, given, symbol, &view.fractal)?);
        if turtle.commands[place] != Command::Draw {
            let symbol = char::from(symbol);
            return Err(
                given.invalid(&format!("has {symbol:?}, which does not draw; to make it, add turtle={symbol}:draw"))
            );
        }
        match colour {
            Some(colour) => colours[place] = colour,
            None => turtle.commands[place] = Command::Move,
        }
    }
    Ok(colours)
}

impl Point {
    fn new(billionths: &[BigInt; 2], printer: &Printer) -> Self {
        let [x, y] = billionths.each_ref().map(|value| {
            let (whole, fraction) = value.magnitude().div_rem(&1_000_000_000u32.into());
            let billionths = fraction.try_into().unwrap_or(0);
            AsString(Coordinate { is_negative: value.sign() == Sign::Minus, whole: printer.decimal(whole), billionths })
        });
        Self { x, y }
    }
}

/// Displays with no trailing zero.
struct Coordinate {
    is_negative: bool,
    whole: Decimal,
    billionths: u32,
}

impl Display for Coordinate {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{}{}", if self.is_negative { "-" } else { "" }, self.whole)?;
        if self.billionths == 0 {
            Ok(())
        } else {
            out.write_str(format!(".{:09}", self.billionths).trim_end_matches('0'))
        }
    }
}

fn examples() -> Vec<Example> {
    let point = |x, y| json!({ "x": x, "y": y });
    let example = Example::new(
        &FRACTAL,
        json!({ "depth": 1, "rule": { "F": "F+F--F+F" }, "start": "F", "angle": 60, "limit": 3 }),
        json!({ "steps": "4", "end": point("3", "0"), "points": [point("0", "0"), point("1", "0"), point("1.5", "0.866025404")] }),
        "0 0\n1 0\n1.5 0.866025404\n",
    );
    vec![example.with_picture(json!({ "depth": 5, "preset": "hilbert-curve", "width": 486 }))]
}

#[rustfmt::skip]
const EXTREMES: &[Extreme] = &[
    Alone("of many points",        || json!({ "depth": 1000, "preset": "koch-snowflake", "skip": "1e500", "limit": 100_000 })),
    Alone("of many near points",   || json!({ "depth": 30, "preset": "fractal-plant", "limit": 100_000, "format": "text" })),
    Alone("of many directions",    || deep("F:F+F+G,G:F+G+", "51.42857142857143", "json")),
    Alone("of slow branches",      || json!({ "depth": 1000, "rule": "A:A[+B],B:[C],C:[F]", "start": "A".repeat(100), "angle": 7, "limit": 100_000 })),
    Alone("of long blocks",        || deep(&format!("F:{}", turns(MILLION)), "60", "json")),
    Alone("of a long start",       || json!({ "depth": 1000, "rule": "F:F+F", "start": turns(MILLION), "angle": 60, "format": "png" })),
    Alone("of a long flat start",  || json!({ "depth": 0, "rule": "F:F", "start": turns(MILLION), "angle": 89, "format": "svg" })),
    Alone("of nested branches",    || json!({ "depth": 1000, "rule": "F:F+F", "start": "[F".repeat(300_000) + &"]".repeat(300_000), "angle": 60, "skip": "1e306" })),
    Alone("of a long list",        || json!({ "depth": 1000, "rules": word_list(), "start": "0", "turtle": "0:draw,1:left,2:move", "angle": 25, "format": "png" })),
    Alone("as a deep png",         || json!({ "depth": 1000, "preset": "dragon-curve", "format": "png" })),
    Alone("as a large png",        || json!({ "depth": 1000, "preset": "hilbert-curve", "width": 30_000, "format": "png" })),
    Alone("as a large svg",        || json!({ "depth": 1000, "preset": "dragon-curve", "width": 4000, "format": "svg" })),
    Alone("of long thick lines",   || json!({ "depth": 15, "rule": "A:AA,B:F+", "start": "B".repeat(100_000), "angle": 179.9, "width": 8000, "format": "png" })),
    Alone("that retraces itself",  || deep("F:F+F+F+F+F", "90", "png")),
    Alone("that stops growing",    || deep("F:GG,G:[+F]F-", "37", "png")),
    Alone("that turns on the spot", || deep("F:F+F+F+F+", "90", "svg")),
];

fn deep(rule: &str, angle: &str, format: &str) -> Value {
    json!({ "depth": 1000, "rule": rule, "start": "F", "angle": angle, "format": format })
}

/// A random word of steps and turns.
fn turns(cells: usize) -> String {
    noise(3, 1, cells).replace('0', "F").replace('1', "+").replace('2', "-")
}

/// A long list of rules whose blocks are rows.
fn word_list() -> String {
    long_list().to_string().replace('/', "")
}
