//! `…/region`: the cells of a window.

use num_bigint::BigUint;
use serde_json::json;

use super::paint::{self, COLORS, SCALE};
use super::schema::{list, object, size, text};
use super::{Answer, Asked, Contest, Example, Question, Subject, Task, source, window};
use crate::encode::{Encoder, Format};
use crate::limits::Limits;
use crate::request::{Judge, Refusal, shorten};

pub const QUESTION: Question = Question {
    name: "region",
    summary: "Render a window of",
    doc: "Gives the cells of the window. `text` is a row a line. `png` is indexed colour. `npy` is a numpy `uint8` \
          array of each symbol's place in the alphabet, which has space and `.` first and then ASCII order.",
    windowed: true,
    fields: &[SCALE, COLORS],
    formats: &[Format::Json, Format::Text, Format::Png, Format::Npy],
    contest: Some(Contest {
        source: &source::CARPET,
        judge: Judge::Numbers("s N K R1 R2 C1 C2"),
        example: "1 5 3 0 1 0 4",
    }),
    schema: || object(json!({ "height": size(), "width": size(), "rows": list(text()) })),
    examples,
    read,
};

fn read(asked: &Asked<'_>, subject: Subject) -> Result<Task, Refusal> {
    let (paint, format) = (paint::read(asked, QUESTION.formats, &subject.fractal)?, asked.format);
    check_size(asked, &subject, paint.scale)?;
    Ok(Box::new(move |budget| {
        Answer::encoded(format, Encoder::region(&subject.fractal, &subject.window, format, &paint, budget)?)
    }))
}

/// The limit that a region of this size passes, if any.
fn limit_passed(asked: &Asked<'_>, height: &BigUint, width: &BigUint, scale: usize) -> Option<String> {
    let Limits { max_region_side, max_region_cells, max_json_cells, .. } = *asked.limits;
    let side =
        |cells: &BigUint| usize::try_from(cells).ok()?.checked_mul(scale).filter(|&side| side <= max_region_side);
    let Some((height, width)) = side(height).zip(side(width)) else {
        return Some(format!("{max_region_side} a side (--max-region-side)"));
    };
    let cells = height as u64 * width as u64;
    if cells > max_region_cells {
        return Some(format!("{max_region_cells} cells (--max-region-cells)"));
    }
    match asked.format {
        Format::Json => (cells > max_json_cells)
            .then(|| format!("{max_json_cells} cells as json (--max-json-cells; text, png and npy may be larger)")),
        Format::Text | Format::Png | Format::Npy => None,
    }
}

/// Refuses a region that is too large, naming the field to change and a value that would do.
fn check_size(asked: &Asked<'_>, Subject { fractal, window }: &Subject, scale: usize) -> Result<(), Refusal> {
    let (height, width) = (window.height(), window.width());
    let Some(limit) = limit_passed(asked, &height, &width, scale) else { return Ok(()) };
    let fits = |height: &BigUint, width: &BigUint, scale| limit_passed(asked, height, width, scale).is_none();

    let (field, way_out) = if fits(&height, &width, 1) {
        let (mut good, mut bad) = (1, scale);
        while bad - good > 1 {
            let middle = usize::midpoint(good, bad);
            (good, bad) = if fits(&height, &width, middle) { (middle, bad) } else { (good, middle) };
        }
        (SCALE.name, format!("use a scale of at most {good}"))
    } else if window::is_given(asked.bag) {
        (if height >= width { "r2" } else { "c2" }, "ask for a smaller window with r1, r2, c1 and c2".to_owned())
    } else {
        let deepest = (0..).take_while(|&depth| {
            let (height, width) = fractal.size_at(depth);
            fits(&height, &width, scale)
        });
        let depth = deepest.last().map(|depth| format!(", or for a depth of at most {depth}")).unwrap_or_default();
        (asked.depth_name, format!("ask for a window with r1, r2, c1 and c2{depth}"))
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
