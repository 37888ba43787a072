//! `…/region`: the cells of a window.

use serde_json::json;

use super::paint::{self, COLORS, SCALE};
use super::schema::{list, object, size, text};
use super::{
    Answer, Asked, Axes, Contest, Error, Example, Question, Scope, Subject, Task, advice, cost, source, window,
};
use crate::core::{Budget, Fractal, LAYER, Shape, Window, volume};
use crate::encode::{self, Format};
use crate::limits::Limits;
use crate::request::{Judge, Refusal};

pub const QUESTION: Question = Question {
    name: "region",
    summary: "Render a window of",
    doc: "Gives the cells of the window. `text` is a row a line. `png` is indexed colour. `npy` is a numpy `uint8` \
          array of each symbol's place in the alphabet, which has space and `.` first and then ASCII order. `svg` has \
          a path of merged outlines for each symbol, or several where one would be megabytes long. A solid's text has a blank line between layers, and its \
          pictures need a window of one layer.",
    scope: Scope::Window,
    fields: &[SCALE, COLORS],
    formats: &[Format::Json, Format::Text, Format::Png, Format::Npy, Format::Svg],
    contest: Some(Contest {
        source: &source::CARPET,
        judge: Judge::Numbers("s N K R1 R2 C1 C2"),
        example: "1 5 3 0 1 0 4",
    }),
    schema: |axes| match axes {
        Axes::Flat => object(json!({ "height": size(), "width": size(), "rows": list(text()) })),
        Axes::Solid => object(json!({ "height": size(), "width": size(), "layers": list(list(text())) })),
    },
    examples,
    read,
};

/// The most pixels that Pillow opens without a warning.
const PILLOW_PIXELS: usize = 89_478_485;

fn read(asked: &Asked<'_>, subject: Subject) -> Result<Task, Refusal> {
    let (paint, format, axes) = (paint::read(asked, QUESTION.formats, &subject.fractal)?, asked.format, asked.axes);
    check_size(asked, &subject, paint.scale)?;
    let depth_name = asked.depth_name;
    Ok(Box::new(move |budget| {
        let Subject { fractal, window, .. } = &subject;
        let encoder = budget.with_at_least(cost::FLOOR, |budget| {
            encode::region(fractal, window, axes.each().len(), format, &paint, budget)
        });
        let way_out = "less depth or a smaller window needs less";
        Answer::encoded(
            format,
            encoder.map_err(|error| Error::over_budget(error, budget, depth_name, way_out))?,
            budget,
        )
    }))
}

/// The limit that a region of this shape passes, if any.
fn limit_passed(asked: &Asked<'_>, fractal: &Fractal, shape: Option<Shape>, scale: usize) -> Option<String> {
    let Limits { max_json_cells, max_svg_cells, .. } = *asked.limits;
    let own = match asked.format {
        Format::Json => Some((max_json_cells, "--max-json-cells")),
        Format::Svg => Some((max_svg_cells, "--max-svg-cells")),
        Format::Text | Format::Png | Format::Npy => None,
    };
    // A word has only its one row, which may hold all the cells unless it is drawn.
    let is_word = !asked.format.is_picture() && fractal.is_word();
    let max_region_side = if is_word { usize::MAX } else { asked.limits.max_region_side };
    paint::limit_passed(
        &Limits { max_region_side, ..*asked.limits },
        shape.or(is_word.then_some([1, 1, usize::MAX])),
        scale,
    )
    .or_else(|| {
        let (limit, setting) = own.filter(|&(limit, _)| shape.is_none_or(|shape| volume(shape) as u64 > limit))?;
        Some(format!("{limit} cells as {} ({setting}; text and npy may be larger)", asked.format.name()))
    })
}

/// Refuses a region that is too large, naming the field to change and a value that would do.
fn check_size(
    asked: &Asked<'_>,
    Subject { fractal, window, has_bounds, .. }: &Subject,
    scale: usize,
) -> Result<(), Refusal> {
    const WHOLE: &str = "ask density for a picture of it whole";
    if asked.format.is_picture() && window.size()[LAYER] > 1u8.into() {
        let detail =
            "a picture needs a window of one layer; give z1 and z2 the same value, or ask density for an X-ray";
        return Err(Refusal::invalid(window::FIELDS[LAYER][1].name, detail.into()));
    }
    let shape = window.shape();
    let Some(limit) = limit_passed(asked, fractal, shape, scale) else { return Ok(()) };
    // What is recommended must also open.
    let is_usable = |shape: Option<Shape>, scale: usize| {
        let opens = |shape| asked.format != Format::Png || volume(shape) * scale * scale <= PILLOW_PIXELS;
        limit_passed(asked, fractal, shape, scale).is_none() && shape.is_some_and(opens)
    };

    let bounds = window::names(asked.axes);
    let (field, way_out) = if limit_passed(asked, fractal, shape, 1).is_none() {
        let scale = advice::greatest(scale, |scale| is_usable(shape, scale));
        (SCALE.name, scale.map_or(WHOLE.into(), |scale| format!("use a smaller scale, such as {scale}")))
    } else if *has_bounds {
        let [_, last] = window::FIELDS[asked.axes.longest(&window.size())];
        (last.name, format!("{WHOLE}, or for a smaller window with {bounds}"))
    } else {
        // A depth whose size is dear to find is too great in any case.
        let shape_at = |depth| {
            let budget = &mut Budget::new(asked.limits.max_work_steps / 100, asked.limits.max_work_bytes / 4);
            fractal.clone().at_depth(depth, budget).and_then(|fractal| Window::whole(&fractal, budget)).ok()?.shape()
        };
        let depths = advice::greatest(fractal.depth() + 1, |depths| is_usable(shape_at(depths - 1), scale));
        let depth = depths.map(|depths| format!(", or for a depth of at most {}", depths - 1)).unwrap_or_default();
        (asked.depth_name, format!("{WHOLE}, or for a window with {bounds}{depth}"))
    };
    let (size, scaled) =
        (asked.axes.size(&window.size()), if scale > 1 { format!(" at scale {scale}") } else { String::new() });
    Err(Refusal::exceeded(field, format!("the region is {size}{scaled}, but the limit is {limit}; {way_out}")))
}

fn examples() -> [Example; 4] {
    let [carpet, cantor, fractal] = [
        (json!({ "s": 1, "n": 5, "k": 3, "r1": 0, "r2": 1, "c1": 0, "c2": 4 }), &["00000", "01110"][..]),
        (json!({ "time": 1, "symbols": { "X": "#" } }), &["#.#", "...", "#.#"]),
        (json!({ "depth": 2, "mask": ["X.", "XX"] }), &["X...", "XX..", "X.X.", "XXXX"]),
    ]
    .map(|(request, rows)| Example {
        request,
        json: json!({ "height": rows.len(), "width": rows[0].len(), "rows": rows }),
        text: rows.join("\n") + "\n",
    });
    let layers = [["XXX", "X.X", "XXX"], ["X.X", "...", "X.X"]];
    let solid = Example {
        request: json!({ "depth": 1, "preset": "menger-sponge", "z2": 1 }),
        json: json!({ "height": 3, "width": 3, "layers": layers }),
        text: layers.map(|rows| rows.join("\n") + "\n").join("\n"),
    };
    [carpet, cantor, fractal, solid]
}
