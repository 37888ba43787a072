//! What a question says of itself for the spec.

use serde_json::Value;

/// A request, and its answer in both notations.
pub struct Example {
    pub request: Value,
    pub json: Value,
    pub text: String,
}

impl Example {
    /// `answer` serialises as its JSON and displays as its text.
    pub(super) fn new(request: Value, answer: &(impl serde::Serialize + ToString)) -> Self {
        Self { request, json: serde_json::json!(answer), text: answer.to_string() }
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
