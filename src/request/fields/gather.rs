//! Tells what kind a body is by its content, and gathers its fields with those of the query.

use std::borrow::Cow;

use super::field::{Form, Kind};
use super::gathered::Fields;
use super::{json, urlencoded};
use crate::request::given::Value;
use crate::request::quote::quote;
use crate::request::refusal::Refusal;

/// Decodes a body: UTF-8, or UTF-16 if a byte order mark says so.
pub fn decode(body: &[u8]) -> Result<Cow<'_, str>, Refusal> {
    match encoding_rs::UTF_8.decode(body) {
        (text, _, false) => Ok(text),
        (_, encoding, true) => Err(Refusal::Malformed(format!(
            "the body is not valid {}; save it as UTF-8, and send a file with --data-binary, since curl -d alters it",
            encoding.name()
        ))),
    }
}

/// Gathers the fields of a query, of `pairs` that have no escapes, and of a decoded body. The body's kind is judged by
/// its content.
pub fn gather<'a>(
    form: &'a Form,
    query: &'a str,
    pairs: &'a [(&str, String)],
    body: &'a str,
) -> Result<Fields<'a>, Refusal> {
    let mut fields = Fields::new(form);
    urlencoded::read("query", query, &mut fields)?;
    for (name, value) in pairs {
        fields.add(name, Value::of_text(value));
    }

    // Joining two files leaves a second byte order mark.
    let body = body.trim_start_matches('\u{feff}');
    let start = body.trim_ascii_start();
    let cause = match start.chars().next() {
        None => return fields.checked(),
        Some('-') if start.starts_with("--") => "is multipart, as from curl -F",
        Some(_) if let Some(judge) = form.judge.filter(|judge| judge.recognises(start)) => {
            fields.mark_judge_input();
            judge.read(start, |name, value| fields.add(name, value))?;
            return fields.checked();
        }
        Some('{') => return json::read(body, &mut fields).and_then(|()| fields.checked()),
        Some('`' | '~') => "is in a Markdown code fence",
        Some('[') => "is an array",
        Some('/' | '#') if start.contains(['{', '=']) => "begins with a comment",
        Some('\'' | '"') => "is wrapped in quotes, which the shell has not removed",
        // Spaces are symbols, so only line ends are trimmed from a form's end.
        Some(_) if start.contains('=') => {
            return urlencoded::read("body", start.trim_end_matches(['\r', '\n']), &mut fields)
                .and_then(|()| fields.checked());
        }
        Some(_) if start.contains("```") => "has a Markdown code fence",
        Some(_) => "names no field",
    };
    Err(unreadable(form, body, cause))
}

fn unreadable(form: &Form, body: &str, cause: &str) -> Refusal {
    let judge = form.judge.map(|judge| format!(", or the judge's input, {}", judge.input())).unwrap_or_default();
    let mut grids = form.fields.iter().filter(|field| matches!(field.kind, Kind::Grid | Kind::Solid));
    let grid = grids.clone().find(|field| field.name == "pattern").or_else(|| grids.next());
    let file = grid.map(|field| format!(". A grid in a file goes as curl --data-urlencode {}@FILE", field.name));
    Refusal::Malformed(format!(
        "the body {cause}, but must be a JSON object, or a form such as a=1&b=2{judge}; it is {}{}",
        quote(body.trim_ascii()),
        file.unwrap_or_default()
    ))
}
