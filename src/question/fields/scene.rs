//! The fields that say what a picture of a curve shows, and in which colours.

use std::cmp::Ordering;

use super::paint;
use super::word::Word;
use crate::core::{Budget, Colouring, Command, Decimal, Int, Scene};
use crate::encode::curve::Palette;
use crate::encode::{Colour, RAINBOW, gradient};
use crate::question::{Request, Stop, cost};
use crate::request::{Field, Fields, Given, Kind, Refusal};

pub const WIDTH: Field = Field::optional(
    "width",
    Kind::Size { least: 1, most: None, default: None },
    "A picture's longer side in pixels; 1,000 if left out. Only for pictures.",
);
pub const COLORS: Field = Field {
    doc: "Colours for some of the symbols that draw: hex RGB, a CSS name such as `red`, or `none` to leave one out. \
          The default is black. Only for pictures.",
    ..paint::COLORS
};
pub const GRADIENT: Field = Field::optional(
    "gradient",
    Kind::Gradient,
    "`rainbow`, or 2 to 16 colours such as `navy,orange`. They are spread by number over the points that `skip` and \
     `limit` choose. Only for pictures, and not with `colors`.",
);
pub const BACKGROUND: Field = Field::optional(
    "background",
    Kind::Colour,
    "A colour, or `none` for a transparent picture; white if left out. Only for pictures.",
);
pub const THICKNESS: Field = Field::optional(
    "thickness",
    Kind::Decimal,
    "The line's width in pixels, over 0 and up to 1,000. Left out, it suits the steps. Only for pictures.",
);
pub const MARK: Field =
    Field::optional("mark", Kind::Coordinate, "The number of a point to draw a ring around. Only for pictures.");

pub const X1: Field = Field::optional(
    "x1",
    Kind::Decimal,
    "The left edge of the box that a picture shows. Give all four edges, or none for the whole curve.",
);
pub const X2: Field = Field::optional("x2", Kind::Decimal, "The right edge of that box.");
pub const Y1: Field = Field::optional("y1", Kind::Decimal, "Its bottom edge.");
pub const Y2: Field = Field::optional("y2", Kind::Decimal, "Its top edge.");

/// Those that only pictures take.
pub const FIELDS: [Field; 10] = [WIDTH, COLORS, GRADIENT, BACKGROUND, THICKNESS, MARK, X1, X2, Y1, Y2];

pub const PICTURE_SIDE: usize = 1000;
const THICKEST: f64 = 1000.0;
/// The number of colours in a gradient. The colour of a mark's ring brings the total to 256.
const GRADIENT_COLOURS: u8 = 255;
const MOST_STOPS: usize = 16;
const ORANGE: Colour = [0xe8, 0x59, 0x0c];

/// Reads a picture of `take` steps after the first `skip`. `mark` is the number of the point to mark.
pub fn read(
    request: &Request<'_>,
    word: &Word,
    [skip, take]: [Int; 2],
    mark: Option<Int>,
    budget: &mut Budget,
) -> Result<(Scene, Palette), Stop> {
    let &Request { fields, limits, .. } = request;
    let most_side = limits.max_region_side.min(usize::try_from(limits.max_region_cells.isqrt()).unwrap_or(usize::MAX));
    let side = fields.get(&WIDTH).map(|width| width.positive(most_side, "--max-region-side and --max-region-cells"));
    let side = side.unwrap_or(Ok(PICTURE_SIDE.min(most_side)))?;
    let thickness = fields.get(&THICKNESS).map(|given| read_thickness(given, budget)).transpose()?;
    let viewport = read_viewport(fields, budget)?;

    let (colouring, mut lines) = match (fields.get(&GRADIENT), fields.get(&COLORS)) {
        (Some(gradient), Some(_)) => {
            return Err(gradient.invalid("comes with colors, but give only one of them").into());
        }
        (Some(gradient), None) => (Colouring::Gradient(GRADIENT_COLOURS), read_gradient(gradient)?),
        (None, colors) => read_colours(request, colors, word)?,
    };
    let mark = mark.map(|number| (number, u8::try_from(lines.len()).unwrap_or(u8::MAX)));
    lines.extend(mark.as_ref().map(|_| ORANGE));
    let background = fields.get(&BACKGROUND).map_or(Ok(Some([0xff; 3])), Given::colour)?;
    Ok((Scene { skip, take, mark, viewport, side, thickness, colouring }, Palette { lines, background }))
}

/// Reads a decimal, and charges for the arithmetic that is done with it.
#[inline]
pub fn decimal(given: &Given<'_>, budget: &mut Budget) -> Result<Decimal, Stop> {
    let value = given.decimal()?;
    budget.spend(cost::decimal(&value))?;
    Ok(value)
}

fn read_thickness(given: &Given<'_>, budget: &mut Budget) -> Result<f64, Stop> {
    let thickness = decimal(given, budget)?.float();
    let refusal = || given.invalid(&format!("must be over 0 and at most {THICKEST} pixels")).into();
    (thickness > 0.0 && thickness <= THICKEST).then_some(thickness).ok_or_else(refusal)
}

/// The least corner, and the greatest.
fn read_viewport(fields: &Fields<'_>, budget: &mut Budget) -> Result<Option<[[Decimal; 2]; 2]>, Stop> {
    let Some(some) = [X1, X2, Y1, Y2].iter().find_map(|field| fields.get(field)) else { return Ok(None) };
    let mut edges = |low: &Field, high: &Field| {
        let note = |why: Refusal| why.noting(&format!("with {}, give all of x1, x2, y1 and y2", some.name));
        let [low, high] = [fields.require(low).map_err(note)?, fields.require(high).map_err(note)?];
        let [least, most] = [decimal(low, budget)?, decimal(high, budget)?];
        let billionth = Decimal { digits: Int::ONE, places: 9 };
        match most.plus(&least, -1) {
            side if side.compare(&billionth) != Ordering::Less => Ok((least, most)),
            side if side.digits > Int::ZERO => {
                Err(Stop::from(high.invalid(&format!("must be at least 0.000000001 more than {}", low.name))))
            }
            _ => Err(low.invalid(&format!("must be less than {}, so that the box is not empty", high.name)).into()),
        }
    };
    let ((x1, x2), (y1, y2)) = (edges(&X1, &X2)?, edges(&Y1, &Y2)?);
    Ok(Some([[x1, y1], [x2, y2]]))
}

fn read_gradient(given: &Given<'_>) -> Result<Vec<Colour>, Refusal> {
    let stops =
        if given.text().eq_ignore_ascii_case("rainbow") { RAINBOW.to_vec() } else { given.colour_list(MOST_STOPS)? };
    Ok(gradient(&stops, GRADIENT_COLOURS).collect())
}

/// Each name's place among the different colours, and those colours.
fn read_colours(
    request: &Request<'_>,
    colors: Option<&Given<'_>>,
    word: &Word,
) -> Result<(Colouring, Vec<Colour>), Refusal> {
    let commands = &word.turtle().commands;
    let mut by_name: Vec<_> = commands.iter().map(|&command| (command == Command::Draw).then_some([0; 3])).collect();
    if let Some(given) = colors {
        for (symbol, colour) in given.colours()? {
            let place = usize::from(paint::place(request, given, symbol, word.fractal())?);
            if commands[place] != Command::Draw {
                let symbol = char::from(symbol);
                let rest = format!("has {symbol:?}, which does not draw; to make it, add turtle={symbol}:draw");
                return Err(given.invalid(&rest));
            }
            by_name[place] = colour;
        }
    }
    let mut different: Vec<Colour> = by_name.iter().copied().flatten().collect();
    different.sort_unstable();
    different.dedup();
    let place = |colour: Option<Colour>| different.binary_search(&colour?).ok()?.try_into().ok();
    Ok((Colouring::ByName(by_name.into_iter().map(place).collect()), different))
}
