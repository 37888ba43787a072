//! What a question says about itself. The routes, the spec, the fuzzer and the extremes benchmark all follow from it.

use serde_json::Value;

use super::extreme::Extreme;
use super::{Axes, Source};
use crate::encode::Format;
use crate::request::{Field, Judge};

pub struct Declaration {
    pub name: &'static str,
    /// The beginning of a summary, such as "Count a pattern in". The spec adds the source's noun, such as "the carpet".
    pub summary: &'static str,
    pub doc: &'static str,
    /// Its fields other than the source's, the window's and the format. Only a solid has `layers`.
    pub fields: &'static [Field],
    /// Those of its fields of which exactly one is given, if there are such. This tells the spec, and `read` checks it.
    pub choices: &'static [Field],
    /// The first is the default.
    pub formats: &'static [Format],
    /// The contest problem that it solves, if any.
    pub contest: Option<Contest>,
    /// The schema of its JSON answer, which [`super::schema_of`] takes from the answer's type.
    pub schema: fn(Axes) -> Value,
    /// It can be asked of each source that has an example here. A test replays them all.
    pub examples: fn() -> Vec<Example>,
    pub extremes: &'static [Extreme],
}

/// A contest problem: a question asked of one source, with a judge's input of its own.
pub struct Contest {
    pub source: &'static Source,
    pub judge: Judge,
    /// That source's example, as the judge would write it.
    pub example: &'static str,
}

/// A request, and its answer as JSON and as text.
pub struct Example {
    pub source: &'static Source,
    pub request: Value,
    pub json: Value,
    pub text: &'static str,
    /// Another request, for a PNG that is worth looking at.
    pub picture: Option<Value>,
}

impl Example {
    pub fn new(source: &'static Source, request: Value, json: Value, text: &'static str) -> Self {
        Self { source, request, json, text, picture: None }
    }

    pub fn with_picture(self, mut request: Value) -> Self {
        request["format"] = Format::Png.name().into();
        Self { picture: Some(request), ..self }
    }
}
