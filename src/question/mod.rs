//! What can be asked: the sources of fractals, the questions, and the table of routes that pairs them. Knows no axum.
//!
//! A question is one file here and one row of [`QUESTIONS`].

mod advice;
mod answer;
mod axes;
mod census;
mod cost;
mod count;
mod definition;
mod density;
mod error;
mod find;
mod manual;
mod offline;
mod paint;
mod pattern;
pub mod reading;
mod region;
mod route;
mod series;
mod source;
mod subject;
mod window;

pub use self::answer::{Answer, Content, SMALL_ANSWER_BYTES};
pub use self::axes::Axes;
pub use self::error::Error;
pub use self::manual::{Example, schema};
pub use self::offline::{Offline, answer_offline, paths};
pub use self::route::{Route, directions, routes};
pub use self::source::{SOURCES, Source};
use self::subject::Subject;
use crate::core::Budget;
use crate::encode::Format;
use crate::limits::Limits;
use crate::request::{Field, Fields, Judge, Refusal};

static QUESTIONS: &[Question] =
    &[region::QUESTION, count::QUESTION, find::QUESTION, density::QUESTION, census::QUESTION, series::QUESTION];

/// The last part of a path, and everything that is particular to it.
pub struct Question {
    pub name: &'static str,
    /// Completed by a source's noun.
    pub summary: &'static str,
    pub doc: &'static str,
    scope: Scope,
    /// Its fields other than the window and the format. Only a solid has `layers`.
    fields: &'static [Field],
    /// The first is the default.
    pub formats: &'static [Format],
    /// The contest problem that it solves, if any.
    contest: Option<Contest>,
    /// The schema of its JSON answer.
    pub schema: fn(Axes) -> serde_json::Value,
    /// One for each of [`SOURCES`]. A test replays them all against the server.
    examples: fn() -> [Example; 4],
    /// Makes every check, and does none of the work.
    read: fn(&Asked<'_>, Subject) -> Result<Task, Refusal>,
}

/// Which cells a question is about.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Scope {
    /// A window of the grid at the depth given.
    Window,
    /// The whole grid at every depth. Its subject is at depth 0, and the depth may be left out.
    EveryDepth,
}

/// A contest problem: a question asked of one source, with a judge's input of its own.
struct Contest {
    source: &'static Source,
    judge: Judge,
    /// That source's example, as the judge would write it.
    example: &'static str,
}

/// A request, as far as it is the same for every question.
#[derive(Clone, Copy)]
struct Asked<'a> {
    fields: &'a Fields<'a>,
    limits: &'a Limits,
    format: Format,
    axes: Axes,
    /// For a question about every depth: the last that is wanted, if that is given.
    deepest: Option<usize>,
    /// The name that the depth was sent under.
    depth_name: &'static str,
}

/// The work for a request that has passed its checks.
pub type Task = Box<dyn FnOnce(&mut Budget) -> Result<Answer, Error>>;

impl Asked<'_> {
    /// Refuses a field that was sent with a format that does not use it.
    fn only_with(&self, field: &Field, formats: impl Iterator<Item = Format> + Clone) -> Result<(), Refusal> {
        match self.fields.get(field) {
            Some(given) if !formats.clone().any(|format| format == self.format) => {
                let names: Vec<_> = formats.map(Format::name).collect();
                Err(given.invalid(&format!("goes only with format {}, not {}", names.join(" or "), self.format.name())))
            }
            _ => Ok(()),
        }
    }
}
