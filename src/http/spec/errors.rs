//! The spec's error responses, each with an example of its own.

use serde_json::{Map, Value, json};

use super::components::reference;
use crate::http::problem::MEDIA_TYPE;
use crate::http::{Code, Problem};
use crate::pool::Failure;

/// Each status, its title, what it means, and an example.
fn errors() -> [(u16, &'static str, &'static str, Problem); 6] {
    let problem = |code, detail: &str| Problem::new(code, detail.to_owned());
    let broken = "in the query, \"depth=%\" has a % without two hex digits after it; write a percent sign as %25";
    let late = "the body did not arrive within the limit of 10000 ms (--body-timeout-ms)";
    let large = "the body is 3000000 bytes, but the limit is 2097152 (--max-body-bytes)";
    let mut outside = problem(Code::InvalidValue, "r2 is 27, but the last row at depth 3 is 26");
    outside.field = Some("r2".into());
    [
        (
            400,
            "Bad Request",
            "`malformed_request`: the body or the query cannot be read.",
            problem(Code::MalformedRequest, broken),
        ),
        (408, "Request Timeout", "`request_timeout`: the body came too slowly.", problem(Code::RequestTimeout, late)),
        (413, "Content Too Large", "`body_too_large`: the body is past its limit.", problem(Code::BodyTooLarge, large)),
        (
            422,
            "Unprocessable Content",
            "`invalid_value`: a field is wrong. `limit_exceeded`: the question is past a limit.",
            outside,
        ),
        (500, "Internal Server Error", "`internal`: a bug.", Problem::internal()),
        (503, "Service Unavailable", "`overloaded`: there is no room for this request now.", Failure::QueueFull.into()),
    ]
}

/// By status.
pub fn responses() -> Map<String, Value> {
    let describe = |(status, title, description, problem): (u16, &str, &str, Problem)| {
        let mut example = json!({ "title": title, "status": status, "code": problem.code.name() });
        if let Some(field) = problem.field {
            example["field"] = field.into();
        }
        example["detail"] = problem.detail.into();
        let media = json!({ "schema": reference("schemas", "Problem"), "example": example });
        let mut response = json!({ "description": description, "content": { MEDIA_TYPE: media } });
        if problem.code == Code::Overloaded {
            response["headers"] = json!({
                "Retry-After": { "description": "Seconds to wait.", "required": true, "schema": { "type": "integer" } },
            });
        }
        (status.to_string(), response)
    };
    errors().into_iter().map(describe).collect()
}

#[cfg(test)]
mod tests {
    use axum::response::IntoResponse;

    use super::*;

    #[tokio::test]
    async fn each_example_is_written_as_the_service_writes_it() -> Result<(), Box<dyn std::error::Error>> {
        for (.., problem) in errors() {
            let (head, body) = problem.into_response().into_parts();
            let sent: Value = serde_json::from_slice(&axum::body::to_bytes(body, usize::MAX).await?)?;
            assert_eq!(responses()[head.status.as_str()]["content"][MEDIA_TYPE]["example"], sent);
        }
        Ok(())
    }
}
