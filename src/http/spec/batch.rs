//! The one operation that stands for every batch.

use serde_json::{Value, json};

use super::components::{body_schema, reference};
use crate::encode::Format;
use crate::http::info::JSON;
use crate::question::{SOURCES, VALUES, VARY, routes};

pub const PATH: &str = "/batch/{prefix}/{question}";
pub const TAG: (&str, &str) = ("batch", "One question, asked many times in one request.");

const DESCRIPTION: &str = "\
Takes the fields of `/{prefix}/{question}`, and two more. `vary` names the fields that differ, and `values` has theirs for \
each query. The answers are those that the queries would get alone, in order. As `text` they follow one another, with an \
empty line for an empty one. The first query that fails refuses the whole batch, and the problem's `query` is its number, \
from 1. The queries share one budget.";

pub fn operation() -> Value {
    let mut questions: Vec<_> = routes().iter().map(|route| route.question.name).collect();
    questions.sort_unstable();
    questions.dedup();
    let part = |name: &str, names: &[&str], example: &str| json!({ "name": name, "in": "path", "required": true, "schema": { "type": "string", "enum": names }, "example": example });
    let own_fields: Value = [VARY, VALUES]
        .iter()
        .map(|field| {
            let mut schema = body_schema(&field.kind);
            schema["description"] = field.doc.into();
            (field.name, schema)
        })
        .collect();
    let body = json!({
        "schema": { "title": "Batch", "type": "object", "required": [VARY.name, VALUES.name], "properties": own_fields, "additionalProperties": true },
        "example": { "preset": "fibonacci", "depth": 100, "vary": "col", "values": "0\n1e18" },
    });
    let letter = |name| json!({ "height": 1, "width": 1, "rows": [name] });
    let answers =
        json!({ "type": "array", "minItems": 1, "items": { "type": "object", "additionalProperties": true } });
    let answer = json!({
        "description": "The answers, in the chosen `format`: `json` or `text`.",
        "content": { JSON: {
            "schema": { "title": "Answers", "type": "object", "required": ["answers"], "properties": { "answers": answers } },
            "example": { "answers": [letter("0"), letter("0")] },
        } },
        "x-other-formats": { Format::Text.media_type(): { "schema": { "type": "string" }, "example": "0\n0\n" } },
    });
    let errors =
        ["400", "404", "408", "413", "415", "422", "500", "503"].map(|status| (status, reference("responses", status)));
    json!({
        "tags": [TAG.0],
        "operationId": "post_batch",
        "summary": "Ask one question many times",
        "description": DESCRIPTION,
        "parameters": [part("prefix", &SOURCES.map(|source| source.name), "fractal"), part("question", &questions, "region")],
        "requestBody": { "required": true, "content": { JSON: body } },
        "responses": std::iter::once(("200", answer)).chain(errors).collect::<Value>(),
    })
}
