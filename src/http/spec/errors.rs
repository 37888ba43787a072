//! The spec's error responses, each with an example of its own.

use serde_json::{Map, Value, json};

use super::components::reference;
use crate::http::problem::MEDIA_TYPE;
use crate::http::{Code, Problem};
use crate::pool::Failure;

/// What each status means, and an example.
fn errors() -> [(&'static str, Problem); 8] {
    let problem = |code, detail: &str| Problem::new(code, detail.to_owned());
    let broken = "in the query, \"depth=%\" has a % without two hex digits after it; write a percent sign as %25";
    let late = "the body did not arrive within the limit of 10000 ms (--body-timeout-ms)";
    let large = "the body is 3000000 bytes, but the limit is 2097152 (--max-body-bytes)";
    let mut outside = problem(Code::InvalidValue, "r2 is 27, but the last row at depth 3 is 26");
    outside.field = Some("r2".into());
    [
        ("`malformed_request`: the body or the query cannot be read.", problem(Code::MalformedRequest, broken)),
        ("`not_found`: there is no such path.", problem(Code::NotFound, "there is nothing at \"/batch/solid/curve\"")),
        ("`request_timeout`: the body came too slowly.", problem(Code::RequestTimeout, late)),
        ("`body_too_large`: the body is past its limit.", problem(Code::BodyTooLarge, large)),
        ("`unsupported_encoding`: the body is compressed.", Problem::compressed("gzip")),
        ("`invalid_value`: a field is wrong. `limit_exceeded`: the question is past a limit.", outside),
        ("`internal`: a bug.", Problem::internal()),
        ("`overloaded`: there is no room for this request now.", Failure::QueueFull.into()),
    ]
}

/// By status.
pub fn responses() -> Map<String, Value> {
    let describe = |(description, problem): (&str, Problem)| {
        let example = problem.body();
        let media = json!({ "schema": reference("schemas", "Problem"), "example": example });
        let mut response = json!({ "description": description, "content": { MEDIA_TYPE: media } });
        if problem.code == Code::Overloaded {
            response["headers"] = json!({
                "Retry-After": { "description": "Seconds to wait.", "required": true, "schema": { "type": "integer" } },
            });
        }
        (example.status.to_string(), response)
    };
    errors().into_iter().map(describe).collect()
}
