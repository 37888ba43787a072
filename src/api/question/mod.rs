//! The three questions, and what they share: a window, a format and the shape of an answer.

mod count;
mod find;
mod region;

use super::Problem;
use super::field::{Field, Kind};
use super::input::{Bag, Given};
use crate::core::{Bounds, Budget, Fractal, Pattern, Window};
use crate::encode::Encoder;
use crate::limits::Limits;

pub const JSON: &str = "application/json";
pub const TEXT: &str = "text/plain; charset=utf-8";
pub const PNG: &str = "image/png";
pub const NPY: &str = "application/octet-stream";

/// The last part of a path, and its fields.
pub struct Question {
    pub name: &'static str,
    /// Completed by a source's noun.
    pub summary: &'static str,
    pub doc: &'static str,
    pub fields: &'static [&'static Field],
    /// Makes every check, and does none of the work.
    pub read: fn(&Bag<'_>, Subject, &Limits) -> Result<Task, Problem>,
}

pub static QUESTIONS: [Question; 3] = [region::QUESTION, count::QUESTION, find::QUESTION];

/// What a question is about.
pub struct Subject {
    pub fractal: Fractal,
    pub window: Window,
}

/// The work for a request that has passed its checks.
pub type Task = Box<dyn FnOnce(&mut Budget) -> Result<Answer, Problem>>;

pub struct Answer {
    pub media_type: &'static str,
    pub content: Content,
}

pub enum Content {
    Whole(Vec<u8>),
    Streamed(Encoder),
}

impl Answer {
    fn whole(media_type: &'static str, text: String) -> Self {
        Self { media_type, content: Content::Whole(text.into_bytes()) }
    }
}

pub static WINDOW: [&Field; 4] = [
    &Field::optional("r1", Kind::Coordinate, "The window's first row, from 0 at the top. The default is 0."),
    &Field::optional("r2", Kind::Coordinate, "The window's last row, inclusive. The default is the grid's last."),
    &Field::optional("c1", Kind::Coordinate, "The window's first column, from 0 at the left. The default is 0."),
    &Field::optional("c2", Kind::Coordinate, "The window's last column, inclusive. The default is the grid's last."),
];

pub fn read_window(bag: &Bag<'_>, fractal: &Fractal, budget: &mut Budget) -> Result<Window, Problem> {
    let [r1, r2, c1, c2] = WINDOW.map(|field| bag.get(field).map(Given::digits).transpose());
    let (r1, r2, c1, c2) = (r1?, r2?, c1?, c2?);
    let bounds = Bounds { r1: r1.as_deref(), r2: r2.as_deref(), c1: c1.as_deref(), c2: c2.as_deref() };
    Ok(Window::new(fractal, bounds, budget)?)
}

static PATTERN: Field = Field::required(
    "pattern",
    Kind::Grid,
    "The cells to look for. `?` matches any cell, but must still fit in the window.",
);

fn read_pattern(bag: &Bag<'_>, fractal: &Fractal, limits: &Limits) -> Result<Pattern, Problem> {
    let grid = bag.require(&PATTERN)?.grid()?;
    let (cells, limit) = (grid.area(), limits.max_pattern_cells);
    if cells > limit {
        let detail = format!("pattern has {cells} cells, but the limit is {limit} (--max-pattern-cells)");
        return Err(Problem::exceeded(PATTERN.name, detail));
    }
    Ok(Pattern::new(&grid, fractal.rule())?)
}

const fn format_field(names: &'static [&'static str]) -> Field {
    Field::optional("format", Kind::Choice { names, has_default: true }, "How the answer is written.")
}

/// The `format` of `count` and `find`.
static FORMAT: Field = format_field(&["json", "text"]);

/// A judge's own input is answered in the judge's own output, unless it asks otherwise.
fn read_format(bag: &Bag<'_>, field: &Field) -> Result<&'static str, Problem> {
    let Kind::Choice { names, .. } = field.kind else { unreachable!("a format is a choice") };
    match bag.get(field) {
        Some(format) => Ok(names[format.choice(names)?]),
        None => Ok(if bag.is_judge_input() { "text" } else { "json" }),
    }
}
