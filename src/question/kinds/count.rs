//! `…/count`: how often a pattern occurs, a weighted sum of such counts, or the number of components.

use std::cell::RefCell;
use std::io::Write;

use num_bigint::BigInt;
use num_integer::Integer;
use schemars::JsonSchema;
use serde::Serialize;
use serde_json::{Value, json};

use super::blame;
use crate::core::{self, Budget, Stage, Weighted, WindowCounts};
use crate::encode::Format;
use crate::question::answer::{Printer, SignedDecimal, schema_of};
use crate::question::declaration::{Contest, Declaration, Example};
use crate::question::extreme::Extreme::{self, Alone, OfEach};
use crate::question::extreme::{MILLION, MOST, Room, long_list, many_weights, noise};
use crate::question::fields::counted::{CHOICES, Counted, TOUCH};
use crate::question::fields::pattern;
use crate::question::fields::source::{CANTOR, CARPET, FRACTAL, SOLID};
use crate::question::fields::subject::{Far, View, ViewOrFar};
use crate::question::{Answer, Question, Request, Stop, TooLarge};
use crate::request::{Field, Given, Judge, Kind, Refusal, shorten};

const MOD: Field = Field::optional(
    "mod",
    Kind::Power { least: 2 },
    "Gives the count's remainder by this integer, from 2 to 2^63, such as `1e9+7`. It need not be prime.",
);

#[derive(PartialEq)]
pub struct Count {
    counted: Counted,
    place: Place,
}

/// Where the patterns are counted.
#[derive(PartialEq)]
enum Place {
    Window {
        view: View,
        modulus: Option<u64>,
    },
    /// At a far depth, only a remainder is short enough to give.
    Far {
        far: Far,
        modulus: u64,
    },
}

#[derive(Serialize, JsonSchema)]
struct Json {
    count: SignedDecimal,
}

impl Question for Count {
    const DECLARATION: Declaration = Declaration {
        name: "count",
        summary: "Count a pattern in",
        doc: "Counts the placements of `pattern` that lie wholly inside the window, overlaps included. A pattern larger \
              than the window occurs 0 times. With `weights` it gives a weighted sum of such counts, which may be \
              negative. With `components` it counts connected parts. With `mod` it gives the remainder, from 0 to `mod` − 1.",
        fields: &[CHOICES[0], CHOICES[1], CHOICES[2], TOUCH, MOD],
        choices: &CHOICES,
        formats: &[Format::Json, Format::Text],
        contest: Some(Contest {
            source: &CANTOR,
            judge: Judge::Rows { rows: "pattern", number: "time" },
            example: r#"{"X...X"} 2"#,
        }),
        schema: |_| schema_of::<Json>(),
        examples,
        extremes: EXTREMES,
    };

    type Subject = ViewOrFar;

    fn read(request: &Request<'_>, subject: ViewOrFar, budget: &mut Budget) -> Result<Self, Stop> {
        let (ViewOrFar::View(View { defined, .. }) | ViewOrFar::Far(Far { defined, .. })) = &subject;
        let counted = Counted::read(request, defined, budget)?;
        let place = match (subject, request.fields.get(&MOD).map(read_modulus).transpose()?) {
            (ViewOrFar::Far(far), Some(modulus)) => Place::Far { far, modulus },
            (ViewOrFar::Far(Far { defined, depth }), None) => {
                Place::Window { view: View::far(request, defined, &depth, budget)?, modulus: None }
            }
            (ViewOrFar::View(view), modulus) => Place::Window { view, modulus },
        };
        Ok(Self { counted, place })
    }

    fn answer(&self, request: &Request<'_>, budget: &mut Budget) -> Result<Answer, Stop> {
        let count = match &self.place {
            Place::Window { view, modulus } => {
                let count = match &self.counted {
                    Counted::Patterns(patterns) => count_in(request, view, patterns, budget)?,
                    Counted::Components(components) => components.count(&view.fractal, budget)?.into(),
                };
                modulus.map(|modulus| count.mod_floor(&modulus.into())).unwrap_or(count)
            }
            Place::Far { far: Far { defined, depth }, modulus } => match &self.counted {
                Counted::Patterns(patterns) => core::far_count(defined, patterns, depth, *modulus, budget)?,
                Counted::Components(components) => components.far_count(defined, depth, *modulus, budget)?.into(),
            },
        };
        let printer = Printer::default();
        let count = printer.signed(count);
        match request.format {
            Format::Text => printer.text(budget, |out| writeln!(out, "{count}")),
            _ => printer.json(&Json { count }, budget),
        }
    }

    fn too_large(&self, request: &Request<'_>, stage: Stage) -> TooLarge {
        let patterns = match (&self.counted, &self.place) {
            (Counted::Patterns(patterns), _) => patterns,
            (_, Place::Window { view, .. }) => {
                return blame::components(request, &view.fractal, Some(view.fractal.steps()), stage, &[]);
            }
            (_, Place::Far { far, .. }) => return blame::components(request, &far.defined, None, stage, &[]),
        };
        let longest = |axis: usize| patterns.iter().map(|each| each.pattern.shape()[axis]).max().unwrap_or(1);
        blame::long_weights(patterns).unwrap_or_else(|| match &self.place {
            Place::Window { view, .. } => blame::in_window(request, view, std::array::from_fn(longest), stage),
            Place::Far { far, .. } => blame::of_recurrence(request, &far.defined, stage),
        })
    }
}

fn count_in(request: &Request<'_>, view: &View, patterns: &[Weighted], budget: &mut Budget) -> Result<BigInt, Stop> {
    // The patterns are read again inside `get`, so that the kept tables are dropped when a query changes them.
    let known = view.fractal.kept.get(request.fields, budget, |budget| {
        let counts =
            pattern::read_weighted(request, &view.defined, budget)?.iter().map(|_| WindowCounts::default()).collect();
        Ok::<RefCell<Vec<_>>, Stop>(RefCell::new(counts))
    })?;
    Ok(core::weighted_count(&view.fractal, &view.window, patterns, &mut known.borrow_mut(), budget)?)
}

fn read_modulus(given: &Given<'_>) -> Result<u64, Refusal> {
    let digits = given.digits()?;
    match digits.parse() {
        Ok(modulus @ 2..=0x8000_0000_0000_0000) => Ok(modulus),
        Ok(0 | 1) => Err(given.invalid(&format!("is {digits}, but must be at least 2"))),
        _ => Err(Refusal::exceeded(MOD.name, format!("mod is {}, but the fixed limit is 2^63", shorten(&digits)))),
    }
}

fn examples() -> Vec<Example> {
    let example =
        |source, request, text: &'static str| Example::new(source, request, json!({ "count": text.trim() }), text);
    vec![
        example(&CARPET, json!({ "s": 3, "pattern": ["000", "010", "000"] }), "64\n"),
        example(&CANTOR, json!({ "pattern": ["X...X"], "time": 2 }), "4\n"),
        example(&FRACTAL, json!({ "depth": 30, "preset": "vicsek", "pattern": "X" }), "931322574615478515625\n"),
        example(&SOLID, json!({ "depth": 6, "preset": "menger-sponge", "pattern": "X//X" }), "42491904\n"),
    ]
}

#[rustfmt::skip]
const EXTREMES: &[Extreme] = &[
    OfEach("cell",    |_| json!({ "pattern": "1", "format": "text" })),
    OfEach("wide",    |room| json!({ "pattern": room.pattern(MILLION, 1) })),
    OfEach("tall",    |room| json!({ "pattern": room.pattern(250_000, MOST) })),
    OfEach("sparse",  |room| json!({ "pattern": three_fixed_cells(room) })),
    OfEach("weights", |_| json!({ "weights": many_weights(100) })),
    OfEach("components", |_| json!({ "components": "1" })),
    OfEach("components by corners", |_| json!({ "components": "0", "touch": "corners" })),
    Alone("with weights of one shape", || json!({ "depth": 1000, "preset": "squiral", "weights": (0..256).map(|bits| (vec![format!("????{bits:08b}"); 12].join("/"), 1)).collect::<Value>() })),
    Alone("across many seams",     || json!({ "depth": 1000, "preset": "hilbert-curve", "pattern": "F".repeat(2000) })),
    Alone("across a long start's seams", || json!({ "depth": 1000, "rule": "0:01,1:12,2:2", "start": noise(2, 1, 100_000), "pattern": "2".repeat(300) })),
    Alone("of growing components", || json!({ "depth": 22, "mask": "XX./.XX/X.X", "components": "." })),
    Alone("of far components",     || far(json!({ "mask": "XX./.XX/X.X", "components": "." }))),
    Alone("in one fixed column",   || json!({ "depth": 1000, "mask": "X.", "start": vec!["X"; MILLION].join("/"), "c2": 0, "pattern": "X" })),
    Alone("of many solid layers",  || json!({ "depth": 30, "preset": "menger-sponge", "pattern": vec!["X"; 600_000].join("//") })),
    Alone("with a long weight",    || json!({ "depth": 1000, "mask": "10/11", "weights": { "1": "7".repeat(300_000) } })),
    Alone("with a longer weight",  || json!({ "depth": 1000, "mask": "10/11", "weights": { "1": "7".repeat(2 * MILLION) } })),
    Alone("with weights as powers", || json!({ "depth": 9, "mask": "10", "weights": (0..256).map(|bits| (format!("{bits:b}"), "3^20000")).collect::<Value>() })),
    Alone("of a far long word",    || far(json!({ "preset": "fibonacci", "pattern": noise(2, 1, MILLION) }))),
    Alone("of a far slow word",    || far(json!({ "rule": "0:01,1:1", "start": "0", "pattern": "1".repeat(MILLION) }))),
    Alone("of a far long run",     || far(json!({ "rule": "0:001,1:1", "start": "0", "pattern": "1".repeat(1000) }))),
    Alone("of a far long list",    || far(json!({ "rules": long_list(), "start": "0", "pattern": "01" }))),
];

fn far(mut fields: Value) -> Value {
    fields["depth"] = "10^100".into();
    fields["mod"] = 7.into();
    fields
}

/// A large pattern of wildcards, but for the first cell, the last, and one between.
fn three_fixed_cells(room: Room) -> String {
    let (height, width) = room.fit(250_000, 500);
    let cells = height * width;
    let cell = |at| if [0, cells / 3, cells - 1].contains(&at) { '1' } else { '?' };
    let row = |row| (row * width..(row + 1) * width).map(cell).collect::<String>();
    (0..height).map(row).collect::<Vec<_>>().join("/")
}
