//! `…/region`: the cells of a window.

use num_bigint::BigUint;
use serde_json::json;

use super::paint::{self, COLORS, SCALE};
use super::schema::{list, object, size, text};
use super::{Answer, Asked, Contest, Example, Question, Subject, Task, source, window};
use crate::encode::{self, Format};
use crate::limits::Limits;
use crate::request::{Judge, Refusal, shorten};

pub const QUESTION: Question = Question {
    name: "region",
    summary: "Render a window of",
    doc: "Gives the cells of the window. `text` is a row a line. `png` is indexed colour. `npy` is a numpy `uint8` \
          array of each symbol's place in the alphabet, which has space and `.` first and then ASCII order. `svg` has \
          one path of merged outlines for each symbol.",
    windowed: true,
    fields: &[SCALE, COLORS],
    formats: &[Format::Json, Format::Text, Format::Png, Format::Npy, Format::Svg],
    contest: Some(Contest {
        source: &source::CARPET,
        judge: Judge::Numbers("s N K R1 R2 C1 C2"),
        example: "1 5 3 0 1 0 4",
    }),
    schema: || object(json!({ "height": size(), "width": size(), "rows": list(text()) })),
    examples,
    read,
};

/// The most pixels that Pillow opens without a warning.
const PILLOW_PIXELS: u32 = 89_478_485;

fn read(asked: &Asked<'_>, subject: Subject) -> Result<Task, Refusal> {
    let (paint, format) = (paint::read(asked, QUESTION.formats, &subject.fractal)?, asked.format);
    check_size(asked, &subject, paint.scale)?;
    Ok(Box::new(move |budget| {
        Answer::encoded(format, encode::region(&subject.fractal, &subject.window, format, &paint, budget)?, budget)
    }))
}

/// The limit that a region of this size passes, if any.
fn limit_passed(asked: &Asked<'_>, height: &BigUint, width: &BigUint, scale: usize) -> Option<String> {
    let Limits { max_json_cells, max_svg_cells, .. } = *asked.limits;
    let own = match asked.format {
        Format::Json => Some((max_json_cells, "--max-json-cells")),
        Format::Svg => Some((max_svg_cells, "--max-svg-cells")),
        Format::Text | Format::Png | Format::Npy => None,
    };
    paint::limit_passed(asked.limits, height, width, scale).or_else(|| {
        let (limit, setting) = own.filter(|&(limit, _)| height * width > limit.into())?;
        Some(format!("{limit} cells as {} ({setting}; text and npy may be larger)", asked.format.name()))
    })
}

/// Refuses a region that is too large, naming the field to change and a value that would do.
fn check_size(asked: &Asked<'_>, Subject { fractal, window }: &Subject, scale: usize) -> Result<(), Refusal> {
    const WHOLE: &str = "ask density for a picture of it whole";
    let (height, width) = (window.height(), window.width());
    let Some(limit) = limit_passed(asked, &height, &width, scale) else { return Ok(()) };
    let fits = |height: &BigUint, width: &BigUint, scale| limit_passed(asked, height, width, scale).is_none();
    // What is recommended must also open.
    let is_usable = |height: &BigUint, width: &BigUint, scale: usize| {
        fits(height, width, scale)
            && (asked.format != Format::Png || height * width * scale * scale <= PILLOW_PIXELS.into())
    };

    let (field, way_out) = if fits(&height, &width, 1) {
        let scale = paint::greatest_scale(scale, |scale| is_usable(&height, &width, scale));
        (SCALE.name, scale.map_or(WHOLE.into(), |scale| format!("use a smaller scale, such as {scale}")))
    } else if window::is_given(asked.fields) {
        (if height >= width { "r2" } else { "c2" }, format!("{WHOLE}, or for a smaller window with r1, r2, c1 and c2"))
    } else {
        let deepest = (0..).take_while(|&depth| {
            let (height, width) = fractal.size_at(depth);
            is_usable(&height, &width, scale)
        });
        let depth = deepest.last().map(|depth| format!(", or for a depth of at most {depth}")).unwrap_or_default();
        (asked.depth_name, format!("{WHOLE}, or for a window with r1, r2, c1 and c2{depth}"))
    };
    let [height, width] = [height, width].map(|side| shorten(&side.to_string()).into_owned());
    let scaled = if scale > 1 { format!(" at scale {scale}") } else { String::new() };
    Err(Refusal::exceeded(
        field,
        format!("the region is {height}×{width}{scaled}, but the limit is {limit}; {way_out}"),
    ))
}

fn examples() -> [Example; 3] {
    [
        (json!({ "s": 1, "n": 5, "k": 3, "r1": 0, "r2": 1, "c1": 0, "c2": 4 }), &["00000", "01110"][..]),
        (json!({ "time": 1, "symbols": { "X": "#" } }), &["#.#", "...", "#.#"]),
        (json!({ "depth": 2, "mask": ["X.", "XX"] }), &["X...", "XX..", "X.X.", "XXXX"]),
    ]
    .map(|(request, rows)| Example {
        request,
        json: json!({ "height": rows.len(), "width": rows[0].len(), "rows": rows }),
        text: rows.join("\n") + "\n",
    })
}
