//! `…/region`: the cells of a window.

use std::cell::RefCell;

use schemars::JsonSchema;
use serde::Serialize;
use serde_json::{Value, json};

use super::body;
use crate::core::{self, AXES, Budget, Fractal, LAYER, Letters, Shape, Stage, Window, volume};
use crate::encode::{self, Format, Paint};
use crate::limits::Limits;
use crate::question::advice::{self, Shrink};
use crate::question::answer::schema_of;
use crate::question::declaration::{Contest, Declaration, Example};
use crate::question::extreme::Extreme::{self, Alone, OfEach};
use crate::question::extreme::{MILLION, MOST, Room, long_list};
use crate::question::fields::paint::{self, COLORS, SCALE};
use crate::question::fields::source::{CANTOR, CARPET, FRACTAL, SOLID};
use crate::question::fields::subject::View;
use crate::question::fields::window;
use crate::question::{Answer, Axes, Question, Request, Stop, TooLarge, cost};
use crate::request::{Judge, Refusal};

/// The most pixels that Pillow opens without a warning.
const PILLOW_PIXELS: usize = 89_478_485;

#[derive(PartialEq)]
pub struct Region {
    view: View,
    paint: Paint,
    /// Whether it is a solid that is seen from outside. Its empty cells then have no colour.
    is_body: bool,
}

// A region is streamed by `encode`, so these two serve only for the schema and the examples.
#[derive(Serialize, JsonSchema)]
struct FlatJson {
    #[schemars(range(min = 1))]
    height: usize,
    #[schemars(range(min = 1))]
    width: usize,
    rows: Vec<&'static str>,
}

#[derive(Serialize, JsonSchema)]
struct SolidJson {
    #[schemars(range(min = 1))]
    height: usize,
    #[schemars(range(min = 1))]
    width: usize,
    layers: Vec<Vec<&'static str>>,
}

impl Question for Region {
    const DECLARATION: Declaration = Declaration {
        name: "region",
        summary: "Render a window of",
        doc: "Gives the cells of the window. `text` is a row a line. `png` is indexed colour. `npy` is a numpy `uint8` \
              array of each symbol's place in the alphabet, which has space and `.` first and then ASCII order. `svg` has \
              a path of merged outlines for each symbol, or several where one would be megabytes long. A solid's text \
              has a blank line between layers. Its `png` is an isometric view if the window has several layers, and its \
              `svg` needs a window of one. `stl` is its surface.",
        fields: &[SCALE, COLORS],
        choices: &[],
        formats: &[Format::Json, Format::Text, Format::Png, Format::Npy, Format::Svg, Format::Stl],
        contest: Some(Contest {
            source: &CARPET,
            judge: Judge::Numbers("s N K R1 R2 C1 C2"),
            example: "1 5 3 0 1 0 4",
        }),
        schema: |axes| match axes {
            Axes::Flat => schema_of::<FlatJson>(),
            Axes::Solid => schema_of::<SolidJson>(),
        },
        examples,
        extremes: EXTREMES,
    };

    type Subject = View;

    fn read(request: &Request<'_>, view: View, budget: &mut Budget) -> Result<Self, Stop> {
        let mut paint = paint::read(request, Self::DECLARATION.formats, &view.fractal)?;
        let is_thick = request.format.is_picture() && view.window.size()[LAYER] > 1u8.into();
        if is_thick && request.format == Format::Svg {
            let detail = "an SVG needs a window of one layer; give layer, or ask for a PNG";
            return Err(Refusal::invalid(window::FIELDS[LAYER][1].name, detail.into()).into());
        }
        let is_body = is_thick || request.format == Format::Stl;
        if let Some(empty) = is_body.then(|| view.defined.empty_name()).flatten() {
            paint.palette.to_mut()[usize::from(empty)] = None;
        }
        let region = Self { view, paint, is_body };
        match region.broken_limit(request, region.view.window.shape(), region.cell_scale()) {
            Some(limit) => Err(region.past_limit(request, &limit, budget)?.into()),
            None => Ok(region),
        }
    }

    fn answer(&self, request: &Request<'_>, budget: &mut Budget) -> Result<Answer, Stop> {
        let View { fractal, window, .. } = &self.view;
        if self.is_body {
            return body::answer(request, &self.view, &self.paint, budget);
        }
        let axes = request.axes.each().len();
        if let (Format::Json | Format::Text, Some(column)) = (request.format, Letters::column(fractal, window)) {
            let letters = fractal.kept.get(request.fields, budget, |_| Ok::<_, Stop>(RefCell::<Letters>::default()))?;
            let name = budget.with_at_least(cost::FLOOR, |budget| {
                budget.keeping(|budget| letters.borrow_mut().name_at(fractal, column, budget))
            })?;
            return Ok(Answer::whole(
                request.format,
                encode::cell(fractal.alphabet()[usize::from(name)], axes, request.format),
            ));
        }
        let encoder = budget.with_at_least(cost::FLOOR, |budget| {
            encode::region(fractal, window, axes, request.format, &self.paint, budget)
        })?;
        Answer::encoded(request.format, encoder, budget)
    }

    fn too_large(&self, request: &Request<'_>, stage: Stage) -> TooLarge {
        if self.is_body {
            return body::too_large(request, &self.view, &self.paint, stage);
        }
        TooLarge::new(request.depth_name, "this rule grows too slowly to render so many cells at this depth")
            .hinting("less depth or a smaller window needs less")
    }
}

impl Region {
    /// The scale that the limits on cells go by. The view of a solid checks its own pixels.
    fn cell_scale(&self) -> usize {
        if self.is_body { 1 } else { self.paint.scale }
    }

    /// The limit that a region of this shape passes, if any. `None` is a shape whose sides pass a machine word.
    fn broken_limit(&self, request: &Request<'_>, shape: Option<Shape>, scale: usize) -> Option<String> {
        let &Request { limits, format, .. } = request;
        // A word has only its one row, which may hold all the cells unless it is drawn.
        let of_any_format = if !format.is_picture() && self.view.fractal.is_word() {
            paint::broken_limit(
                &Limits { max_region_side: usize::MAX, ..*limits },
                shape.or(Some([1, 1, usize::MAX])),
                scale,
            )
        } else {
            paint::broken_limit(limits, shape, scale)
        };
        of_any_format.or_else(|| {
            let (limit, setting) = match format {
                Format::Json => (limits.max_json_cells, "--max-json-cells"),
                Format::Svg => (limits.max_svg_cells, "--max-svg-cells"),
                Format::Text | Format::Png | Format::Npy | Format::Stl => return None,
            };
            let is_past = shape.is_none_or(|shape| volume(shape) as u64 > limit);
            is_past.then(|| format!("{limit} cells as {} ({setting}; text and npy may be larger)", format.name()))
        })
    }

    /// Names the field to change in a region that is past a `limit`, and a value that would do.
    fn past_limit(&self, request: &Request<'_>, limit: &str, budget: &mut Budget) -> Result<TooLarge, core::Error> {
        let View { fractal, window, .. } = &self.view;
        let scale = self.cell_scale();
        let scaled = if scale > 1 { format!(" at scale {scale}") } else { String::new() };
        let cause = format!("the region is {}{scaled}, but the limit is {limit}", request.axes.size(&window.size()));
        let bounds = window::names(request.axes);
        let hint = format!("ask density for a picture of it whole, or for a smaller window with {bounds}");

        let fits = |shape: Option<Shape>, scale| self.broken_limit(request, shape, scale).is_none();
        let opens = |shape: Option<Shape>, scale: usize| {
            request.format != Format::Png
                || self.is_body
                || shape.is_some_and(|shape| volume(shape) * scale * scale <= PILLOW_PIXELS)
        };
        let too_large = if let Some(greatest) = paint::greatest_scale(scale, |scale| fits(window.shape(), scale)) {
            // Prefer a scale that Pillow opens without a warning, but never advise less than half of the greatest.
            let that_opens = paint::greatest_scale(greatest + 1, |scale| opens(window.shape(), scale));
            let advised = that_opens.unwrap_or(0).max(greatest.div_ceil(2));
            TooLarge::new(SCALE.name, cause).shrinking(Shrink::field(SCALE.name, scale).limited_to(advised))
        } else if window::is_given(request.fields) {
            let last = &window::FIELDS[request.axes.longest(&window.size())][1];
            let sides = window.size().map(|side| usize::try_from(side).unwrap_or(usize::MAX));
            let cut_to = |longest: usize| Some(sides.map(|side| side.min(longest)));
            let longest = advice::greatest(usize::MAX, |longest| Ok::<_, core::Error>(fits(cut_to(longest), scale)))?;
            let shrink = longest.map(|longest| self.view.shrink_window([1; AXES]).limited_to(longest));
            TooLarge::new(last.name, cause).shrinking(shrink)
        } else {
            // The search is over the values from 1, so it takes the number of levels, which is the depth plus 1.
            let levels = advice::greatest(fractal.steps() + 1, |levels| {
                // A depth with no grid to measure counts as fitting: the word is empty, or `then` cannot take the
                // start.
                if self.view.defined.is_empty_at(Some(levels - 1)) || levels == 1 && fractal.check_start().is_err() {
                    return Ok(true);
                }
                let whole = |budget: &mut Budget| {
                    Window::whole(&Fractal::clone(&self.view.defined).at_depth(levels - 1, budget)?, budget)
                };
                let shape = budget.with_scratch(whole)?.shape();
                Ok::<_, core::Error>(fits(shape, scale) && opens(shape, scale))
            })?;
            TooLarge::new(request.depth_name, cause).shrinking(
                levels.map(|levels| Shrink::field(request.depth_name, fractal.steps()).limited_to(levels - 1)),
            )
        };
        Ok(too_large.hinting(hint))
    }
}

fn examples() -> Vec<Example> {
    let flat = |source, request, text: &'static str| {
        let rows: Vec<_> = text.lines().collect();
        Example::new(source, request, json!(FlatJson { height: rows.len(), width: rows[0].len(), rows }), text)
    };
    let layers = vec![vec!["XXX", "X.X", "XXX"], vec!["X.X", "...", "X.X"]];
    vec![
        flat(&CARPET, json!({ "s": 1, "n": 5, "k": 3, "r1": 0, "r2": 1, "c1": 0, "c2": 4 }), "00000\n01110\n")
            .with_picture(json!({ "s": 5, "scale": 2 })),
        flat(&CANTOR, json!({ "time": 1, "symbols": { "X": "#" } }), "#.#\n...\n#.#\n")
            .with_picture(json!({ "time": 5, "scale": 2 })),
        flat(&FRACTAL, json!({ "depth": 2, "mask": ["X.", "XX"] }), "X...\nXX..\nX.X.\nXXXX\n")
            .with_picture(json!({ "depth": 5, "preset": "vicsek", "scale": 2 })),
        Example::new(
            &SOLID,
            json!({ "depth": 1, "preset": "menger-sponge", "z2": 1 }),
            json!(SolidJson { height: 3, width: 3, layers }),
            "XXX\nX.X\nXXX\n\nX.X\n...\nX.X\n",
        )
        .with_picture(json!({ "depth": 5, "preset": "menger-sponge", "z1": 40, "z2": 40, "scale": 2 })),
    ]
}

#[rustfmt::skip]
const EXTREMES: &[Extreme] = &[
    OfEach("wide text",       |room| corner(room, 1 << 24, 1, "text")),
    OfEach("tall json",       |room| corner(room, 1 << 20, MOST, "json")),
    OfEach("square npy gzip", |room| corner(room, 1 << 22, 2048, "npy")),
    OfEach("wide png",        |room| corner(room, 1 << 22, 1, "png")),
    OfEach("wide svg",        |room| corner(room, 1 << 21, 1, "svg")),
    Alone("of one fixed row",         || json!({ "depth": 1000, "mask": "X/.", "start": "X".repeat(MILLION), "r2": 0, "format": "text" })),
    Alone("of many fixed rows",       || json!({ "depth": 1000, "mask": "X/.", "start": "X".repeat(60_000), "r2": 999, "format": "text" })),
    Alone("of a deep solid column",   || json!({ "depth": 1000, "preset": "menger-sponge", "z2": MOST - 1, "r2": 0, "c2": 0, "format": "text" })),
    Alone("of a solid mask's layers", || json!({ "depth": 1, "mask": vec!["1"; 600_000].join("//"), "format": "npy" })),
    Alone("of a solid seen whole",    || json!({ "depth": 6, "preset": "menger-sponge", "scale": 3, "format": "png" })),
    Alone("of a thin solid, seen",    || json!({ "depth": 1000, "preset": "menger-sponge", "z2": 1, "r2": MOST - 1, "c2": 0, "format": "png" })),
    Alone("of a solid column, seen",  || json!({ "depth": 1000, "preset": "menger-sponge", "z2": 500_000, "r2": 1, "c2": 1, "format": "png" })),
    Alone("of a solid's surface",     || json!({ "depth": 5, "preset": "menger-sponge", "format": "stl" })),
    Alone("of a solid dust's surface", || json!({ "depth": 1000, "preset": "cantor-dust", "z2": 1023, "r2": 1023, "c2": 1023, "format": "stl" })),
    Alone("of a thin solid's surface", || json!({ "depth": 1000, "preset": "cantor-dust", "z2": 30_000, "r2": 30_000, "c2": 0, "format": "stl" })),
    Alone("of a long slow word",      || json!({ "depth": 1000, "rule": "0:01,1:12,2:23,3:3", "start": "0", "format": "text" })),
    Alone("of a far long list",       || json!({ "depth": "10^100", "rules": long_list(), "start": "0", "r2": 99, "c2": 99 })),
    Alone("of a far slow word",       || json!({ "depth": "10^100", "rule": "0:101,1:1", "start": "0", "c2": 2000 })),
];

/// The fields for a window of one layer, of about so many cells and rows.
fn corner(room: Room, cells: usize, height: usize, format: &str) -> Value {
    let (height, width) = room.fit(cells, height);
    let mut fields = json!({ "r2": height - 1, "c2": width - 1, "format": format });
    if room.is_solid {
        fields["z2"] = 0.into();
    }
    fields
}
