//! `…/region`: the cells of a window.

use num_bigint::BigUint;

use super::{Answer, Content, JSON, NPY, PNG, Question, Subject, TEXT, Task, WINDOW, format_field, read_format};
use crate::api::Problem;
use crate::api::field::{Field, Kind};
use crate::api::input::{Bag, Given};
use crate::api::send::SMALL_ANSWER_BYTES;
use crate::api::source::SYMBOLS;
use crate::core::{Rule, shorten};
use crate::encode::{Colour, Encoder, Format, PALETTE};
use crate::limits::Limits;

pub const QUESTION: Question = Question {
    name: "region",
    summary: "Render a window of",
    doc: "Gives the cells of the window. `text` is a row a line. `png` is indexed colour. `npy` is a numpy `uint8` \
          array of each symbol's place in the alphabet, which has space and `.` first and then ASCII order.",
    fields: &[&FORMAT, &SCALE, &COLORS],
    read,
};

static FORMAT: Field = format_field(&["json", "text", "png", "npy"]);
/// The spec declares no default, because tools would then send it with formats that refuse it.
static SCALE: Field = Field::optional(
    "scale",
    Kind::Size { least: 1, most: None, default: None },
    "Pixels a cell; 1 if left out. Only for `png`.",
);
static COLORS: Field = Field::optional(
    "colors",
    Kind::Map(&Kind::Colour),
    "Hex RGB colours for some symbols. By default the alphabet's first is white and its second black. Only for `png`.",
);

fn read(bag: &Bag<'_>, subject: Subject, limits: &Limits) -> Result<Task, Problem> {
    let name = read_format(bag, &FORMAT)?;
    if name != "png"
        && let Some(unused) = bag.get(&SCALE).or(bag.get(&COLORS))
    {
        return Err(Problem::invalid(unused.name, format!("{} goes only with format png, not {name}", unused.name)));
    }
    let scale = bag.get(&SCALE).map_or(Ok(1), |scale| scale.at_most(limits.max_region_side, "--max-region-side"))?;
    if scale == 0 {
        return Err(Problem::invalid(SCALE.name, "scale is 0, but must be at least 1".into()));
    }
    let (media_type, format) = match name {
        "json" => (JSON, Format::Json),
        "text" => (TEXT, Format::Text),
        "npy" => (NPY, Format::Npy),
        _ => (PNG, Format::Png { scale, palette: read_palette(bag, subject.fractal.rule())? }),
    };
    Room { limits, json: name == "json" }.check(bag, &subject, scale)?;

    Ok(Box::new(move |budget| {
        let encoder = Encoder::new(&subject.fractal, &subject.window, format, budget)?;
        // Deflating is far slower than copying, so only the smallest pictures are made on the spot.
        let small = if encoder.compresses() { SMALL_ANSWER_BYTES / 4 } else { SMALL_ANSWER_BYTES };
        let content = if encoder.remaining() <= small as u64 {
            Content::Whole(encoder.finish().map_err(|_| Problem::internal())?)
        } else {
            Content::Streamed(encoder)
        };
        Ok(Answer { media_type, content })
    }))
}

fn read_palette(bag: &Bag<'_>, rule: &Rule) -> Result<Vec<Colour>, Problem> {
    let mut palette = PALETTE[..rule.alphabet().len()].to_vec();
    if let Some(colors) = bag.get(&COLORS) {
        for (symbol, colour) in colors.map(Given::colour)? {
            let place = rule.place(COLORS.name, symbol).map_err(Problem::from).map_err(|problem| {
                if bag.get(&SYMBOLS).is_some() {
                    problem.noting("colors takes the new names from symbols")
                } else {
                    problem
                }
            })?;
            palette[usize::from(place)] = colour;
        }
    }
    Ok(palette)
}

/// The limits on a region's size, in one format.
struct Room<'a> {
    limits: &'a Limits,
    json: bool,
}

impl Room<'_> {
    /// The limit that a region of this size passes, if any.
    fn limit_passed(&self, height: &BigUint, width: &BigUint, scale: usize) -> Option<String> {
        let Limits { max_region_side, max_region_cells, max_json_cells, .. } = *self.limits;
        let side =
            |cells: &BigUint| usize::try_from(cells).ok()?.checked_mul(scale).filter(|&side| side <= max_region_side);
        let Some((height, width)) = side(height).zip(side(width)) else {
            return Some(format!("{max_region_side} a side (--max-region-side)"));
        };
        let cells = height as u64 * width as u64;
        if cells > max_region_cells {
            return Some(format!("{max_region_cells} cells (--max-region-cells)"));
        }
        (self.json && cells > max_json_cells)
            .then(|| format!("{max_json_cells} cells as json (--max-json-cells; text, png and npy may be larger)"))
    }

    /// Refuses a region that is too large, naming the field to change and a value that would do.
    fn check(&self, bag: &Bag<'_>, Subject { fractal, window }: &Subject, scale: usize) -> Result<(), Problem> {
        let (height, width) = (window.height(), window.width());
        let Some(limit) = self.limit_passed(&height, &width, scale) else { return Ok(()) };
        let fits = |height: &BigUint, width: &BigUint, scale| self.limit_passed(height, width, scale).is_none();

        let (field, way_out) = if fits(&height, &width, 1) {
            let (mut good, mut bad) = (1, scale);
            while bad - good > 1 {
                let middle = usize::midpoint(good, bad);
                (good, bad) = if fits(&height, &width, middle) { (middle, bad) } else { (good, middle) };
            }
            (SCALE.name, format!("use a scale of at most {good}"))
        } else if WINDOW.iter().any(|bound| bag.get(bound).is_some()) {
            (if height >= width { "r2" } else { "c2" }, "ask for a smaller window with r1, r2, c1 and c2".to_owned())
        } else {
            let side = |base: usize, depth| BigUint::from(base).pow(depth);
            let rule = fractal.rule();
            let deepest =
                (0..).take_while(|&depth| fits(&side(rule.height(), depth), &side(rule.width(), depth), scale));
            let depth = deepest.last().map(|depth| format!(", or for a depth of at most {depth}")).unwrap_or_default();
            (bag.require(bag.route().source.depth())?.name, format!("ask for a window with r1, r2, c1 and c2{depth}"))
        };
        let [height, width] = [height, width].map(|side| shorten(&side.to_string()).into_owned());
        let scaled = if scale > 1 { format!(" at scale {scale}") } else { String::new() };
        Err(Problem::exceeded(
            field,
            format!("the region is {height}×{width}{scaled}, but the limit is {limit}; {way_out}"),
        ))
    }
}
