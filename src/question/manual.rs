//! What a question says of itself for the spec.

use serde_json::{Value, json};

use super::{Axes, Route};
use crate::encode::Format;

/// A request, and its answer in both notations.
pub struct Example {
    pub request: Value,
    pub json: Value,
    pub text: String,
}

impl Example {
    /// `answer` serialises as its JSON and displays as its text.
    pub(super) fn new(request: Value, answer: &(impl serde::Serialize + ToString)) -> Self {
        Self { request, json: json!(answer), text: answer.to_string() }
    }
}

impl Route {
    /// A request for a PNG that is worth looking at, if this route draws any.
    pub fn picture(&self) -> Option<Value> {
        // Each route takes those of these that it has a field for. Every fractal is then 243 cells a side.
        let preset = if self.source.axes == Axes::Flat { "vicsek" } else { "menger-sponge" };
        let mut values =
            json!({ "depth": 5, "preset": preset, "width": 243, "scale": 2, "format": Format::Png.name() });
        if self.question.name == "region" {
            (values["z1"], values["z2"]) = (40.into(), 40.into());
        }
        let request = self.form.fields.iter().filter_map(|field| {
            let value = values.get(field.alias.unwrap_or(field.name))?;
            Some((field.name, value.clone()))
        });
        self.question.formats.contains(&Format::Png).then(|| request.collect())
    }
}

/// Pieces of JSON Schema.
pub mod schema {
    use serde_json::{Value, json};

    /// An object with all of these members.
    pub fn object(properties: Value) -> Value {
        let required: Vec<_> = properties.as_object().into_iter().flatten().map(|(name, _)| name.clone()).collect();
        let mut object = json!({ "type": "object", "required": required });
        object["properties"] = properties;
        object
    }

    pub fn list(items: Value) -> Value {
        let mut list = json!({ "type": "array" });
        list["items"] = items;
        list
    }

    pub fn text() -> Value {
        json!({ "type": "string" })
    }

    pub fn size() -> Value {
        json!({ "type": "integer", "minimum": 1 })
    }

    pub fn decimal() -> Value {
        json!({ "$ref": "#/components/schemas/Decimal" })
    }
}
