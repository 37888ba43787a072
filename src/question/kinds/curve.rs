//! `/fractal/curve`: the points that a turtle passes as it walks a word, or a picture of its strokes.

use std::io::Write;

use schemars::JsonSchema;
use serde::Serialize;
use serde_json::{Value, json};

use crate::core::{self, Budget, Int, Leaps, Picture, Rounded, Scene, Stage, Undrawable};
use crate::encode::Format;
use crate::encode::curve::{self, MOST_SVG_BYTES, Palette};
use crate::question::advice::Shrink;
use crate::question::answer::{Coordinate, Decimal, Lazy, Printer, schema_of};
use crate::question::declaration::{Declaration, Example};
use crate::question::extreme::Extreme::{self, Alone};
use crate::question::extreme::{MILLION, long_list, noise};
use crate::question::fields::scene::{
    self, BACKGROUND, COLORS, GRADIENT, MARK, PICTURE_SIDE, THICKNESS, WIDTH, X1, X2, Y1, Y2,
};
use crate::question::fields::source::FRACTAL;
use crate::question::fields::turtle::{ANGLE, HEADING, TURTLE};
use crate::question::fields::word::Word;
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
const LISTED_POINTS: usize = 10;

#[derive(PartialEq)]
pub struct Curve {
    word: Word,
    wanted: Wanted,
}

#[derive(PartialEq)]
enum Wanted {
    Points { skip: Int, limit: usize },
    Picture(Box<(Scene, Palette)>),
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
    x: Coordinate,
    /// Likewise. It grows upwards.
    y: Coordinate,
}

impl Question for Curve {
    const DECLARATION: Declaration = Declaration {
        name: "curve",
        summary: "Walk a turtle along",
        doc: "A turtle walks the word from (0, 0), in steps of length 1. `json` and `text` give `limit` points from the \
              one numbered `skip`, exact to nine places. `text` is `x y`, a point a line, or with `limit` = 0 the number \
              of steps. `png` and `svg` show the strokes between those points, fitted to the picture or else in the \
              box from `x1` to `x2` and `y1` to `y2`. In the rule, a \
              letter or one of `+ - | [ ]` with no block stays as it is.",
        fields: &[
            ANGLE, HEADING, TURTLE, SKIP, LIMIT, WIDTH, COLORS, GRADIENT, BACKGROUND, THICKNESS, MARK, X1, X2, Y1, Y2,
        ],
        choices: &[],
        formats: &[Format::Json, Format::Text, Format::Png, Format::Svg],
        contest: None,
        schema: |_| schema_of::<Json<Vec<Point>>>(),
        examples,
        extremes: EXTREMES,
    };

    type Subject = Word;

    fn read(request: &Request<'_>, word: Word, budget: &mut Budget) -> Result<Self, Stop> {
        let &Request { fields, limits, .. } = request;
        // There are no more steps than cells, so every number with more than `bits` bits is past the curve's end.
        let bits = word.fractal().most_length_bits();
        let number = |field| -> Result<_, Refusal> {
            let Some(given) = fields.get(field) else { return Ok(None) };
            Ok(Some(given.big(bits)?.map_or_else(|| Int::ONE << bits, Int::from)))
        };
        let skip = number(&SKIP)?.unwrap_or_default();
        let wanted = if request.format.is_picture() {
            let take = number(&LIMIT)?.map_or_else(|| Int::ONE << bits, |points| points.max(Int::ONE) - &Int::ONE);
            Wanted::Picture(scene::read(request, &word, [skip, take], number(&MARK)?, budget)?.into())
        } else {
            let pictures = [Format::Png, Format::Svg];
            scene::FIELDS.iter().try_for_each(|field| request.only_with(field, pictures.into_iter()))?;
            let limit = fields.get(&LIMIT).map(|limit| limit.at_most(limits.max_find_limit, "--max-find-limit"));
            Wanted::Points { skip, limit: limit.unwrap_or(Ok(LISTED_POINTS))? }
        };
        Ok(Self { word, wanted })
    }

    fn answer(&self, request: &Request<'_>, budget: &mut Budget) -> Result<Answer, Stop> {
        let (scene, palette) = match &self.wanted {
            Wanted::Points { skip, limit } => return self.list(skip, *limit, request.format, budget),
            Wanted::Picture(picture) => &**picture,
        };
        let mut curve = self.word.curve(budget)?;
        let steps = curve.steps();
        check_mark(scene, &steps)?;
        let is_hidden = palette.lines.is_empty() && request.fields.get(&COLORS).is_some();
        let mut picture =
            Picture::new(&mut curve, scene, budget)?.map_err(|why| undrawable(&why, scene, &steps, is_hidden))?;
        if request.format == Format::Png {
            return Answer::encoded(Format::Png, curve::png(&mut picture, palette, budget)?, budget);
        }
        let Some(file) = curve::svg(&mut picture, palette, budget)? else {
            let cause =
                format!("the SVG would pass the fixed limit of {MOST_SVG_BYTES} bytes, past which it may not open");
            return Err(TooLarge::new(WIDTH.name, cause)
                .shrinking(Shrink::field(WIDTH.name, scene.side))
                .hinting("a PNG may be larger")
                .into());
        };
        Ok(Answer::whole(Format::Svg, file))
    }

    fn too_large(&self, request: &Request<'_>, stage: Stage) -> TooLarge {
        let fewer = |limit: usize, found: usize| {
            let shrink = Shrink::field(LIMIT.name, limit).starting_at(found * 3 / 5);
            TooLarge::new(LIMIT.name, "there are too many points to list at this depth").shrinking(shrink)
        };
        match (&self.wanted, stage) {
            (&Wanted::Points { limit, .. }, Stage::Listed(found @ 2..)) => fewer(limit, found),
            (&Wanted::Points { limit: limit @ 2.., .. }, Stage::Printing) => fewer(limit, limit),
            (Wanted::Picture(picture), Stage::Crowded)
                if picture.0.side <= PICTURE_SIDE && picture.0.viewport.is_none() =>
            {
                self.word.too_deep(request, "the curve hardly grows, and passes over the same pixels too often")
            }
            (Wanted::Picture(picture), Stage::Size | Stage::Crowded) => {
                TooLarge::new(WIDTH.name, "the picture has too many pixels, or the curve passes over them too often")
                    .shrinking(Shrink::field(WIDTH.name, picture.0.side))
            }
            _ => self.word.too_deep(request, "the word is too deep for blocks of this length"),
        }
    }
}

impl Curve {
    fn list(&self, skip: &Int, limit: usize, format: Format, budget: &mut Budget) -> Result<Answer, Stop> {
        if limit <= Leaps::MOST_POINTS
            && let Some(leaps) = self.word.leaps(budget)?
        {
            let points = |skip: &_, limit, budget: &mut _| leaps.points(self.word.fractal(), skip, limit, budget);
            return print(leaps.steps(), points, (skip, limit), format, budget);
        }
        let mut curve = self.word.curve(budget)?;
        print(curve.steps(), |skip, limit, budget| curve.points(skip, limit, budget), (skip, limit), format, budget)
    }
}

/// Prints some points of a curve of so many `steps`. `find` gives up to so many points, from the one of some number.
fn print(
    steps: Int,
    mut find: impl FnMut(&Int, usize, &mut Budget) -> Result<Vec<[Rounded; 2]>, core::Error>,
    (skip, limit): (&Int, usize),
    format: Format,
    budget: &mut Budget,
) -> Result<Answer, Stop> {
    let printer = Printer::default();
    let point = |[x, y]: [Rounded; 2]| Point { x: printer.coordinate(x), y: printer.coordinate(y) };
    let points = find(skip, limit, budget)?;
    if format == Format::Text && limit > 0 {
        let mut points = points.into_iter().map(point);
        return printer.text(budget, |out| points.try_for_each(|Point { x, y }| writeln!(out, "{x} {y}")));
    }
    if format == Format::Text {
        let steps = printer.decimal(steps.magnitude());
        return printer.text(budget, |out| writeln!(out, "{steps}"));
    }
    let end = point(find(&steps, 1, budget).map_err(Stage::Levels.blame())?.pop().unwrap_or_default());
    let steps = printer.decimal(steps.magnitude());
    printer.json(&Json { steps, end, points: Lazy(points.iter().cloned().map(point)) }, budget)
}

/// Refuses to mark a point that is not in the picture, of a curve of so many `steps`.
fn check_mark(Scene { skip, take, mark, .. }: &Scene, steps: &Int) -> Result<(), Refusal> {
    let last = (skip.clone() + take).min(steps.clone());
    if mark.as_ref().is_none_or(|(mark, _)| (skip..=&last).contains(&mark)) {
        return Ok(());
    }
    if *skip > last {
        return Err(Refusal::invalid(SKIP.name, "skip is past the last point, so there is no point to mark".into()));
    }
    let [first, last] = [skip, &last].map(|number| shorten(&number.big().to_string()).into_owned());
    Err(Refusal::invalid(MARK.name, format!("mark is not in the picture, which has the points from {first} to {last}")))
}

/// Says why a picture of a curve of so many `steps` would show nothing. `is_hidden` if `colors` leaves out every
/// stroke.
fn undrawable(why: &Undrawable, scene: &Scene, steps: &Int, is_hidden: bool) -> Refusal {
    let (field, cause) = match why {
        Undrawable::Speck => (
            TURTLE,
            "what is drawn is a speck beside how far the turtle moves; begin later, with skip, or give x1, x2, y1 and y2",
        ),
        Undrawable::Blank if scene.take.is_zero() => (LIMIT, "a stroke needs two points, so limit must be 2 or more"),
        Undrawable::Blank if scene.skip >= *steps && !steps.is_zero() => (SKIP, "skip is at or past the last point"),
        Undrawable::Blank if is_hidden => (COLORS, "every step that draws here has the colour none"),
        Undrawable::Blank => (
            TURTLE,
            "no step draws in a colour at this depth; only F and G draw, unless turtle names others, as in A:draw",
        ),
    };
    Refusal::invalid(field.name, format!("the picture would be blank: {cause}"))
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
    Alone("of a few far points",   || json!({ "depth": 1000, "rule": format!("F:{}", turns(800)), "start": "F", "angle": 90, "skip": "1e2000", "limit": 4 })),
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
    Alone("that crosses itself",   || deep("F:FF-[-F+F+F]+[+F-F-F]", "22.5", "svg")),
    Alone("that grows slowly",     || deep("F:[F-F]F[FF]F[FFF]-+-F+-[FFF]", "60", "png")),
    Alone("in a wide gradient",    || json!({ "depth": 1000, "preset": "levy-curve", "gradient": "rainbow", "background": "none", "width": 6000, "format": "png" })),
    Alone("in very thick lines",   || json!({ "depth": 1000, "preset": "dragon-curve", "thickness": 1000, "format": "png" })),
    Alone("in very thin lines",    || json!({ "depth": 1000, "preset": "penrose-tiling", "thickness": "1e-300", "format": "png" })),
    Alone("in a far small box",    || json!({ "depth": 1000, "preset": "penrose-tiling", "x1": "1e200", "x2": "1e200+9", "y1": 0, "y2": 9, "format": "svg" })),
    Alone("in a box in a bush",    || json!({ "depth": 1000, "rule": "F:FF-[-F+F+F]+[+F-F-F]", "start": "F", "angle": 22.5, "x1": "2^1000", "x2": "2^1000+9", "y1": 0, "y2": 9, "format": "png" })),
];

pub(super) fn deep(rule: &str, angle: &str, format: &str) -> Value {
    json!({ "depth": 1000, "rule": rule, "start": "F", "angle": angle, "format": format })
}

/// A random word of steps and turns.
pub(super) fn turns(cells: usize) -> String {
    noise(3, 1, cells).replace('0', "F").replace('1', "+").replace('2', "-")
}

/// A long list of rules whose blocks are rows.
fn word_list() -> String {
    long_list().to_string().replace('/', "")
}
