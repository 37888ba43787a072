//! Reads a request's fields from its query and its body, whatever form they take.

mod bag;
mod form;
mod integer;
mod json;
mod judge;
mod value;

use std::borrow::Cow;

pub use self::bag::Bag;
pub use self::judge::Judge;
pub use self::value::Given;
use super::{Problem, Route};
use crate::core::quote;

/// Decodes a body: UTF-8, or UTF-16 if a byte order mark says so.
pub fn decode(body: &[u8]) -> Result<Cow<'_, str>, Problem> {
    let utf16 = |bytes: &[u8], unit: fn([u8; 2]) -> u16| {
        let (pairs, odd) = bytes.as_chunks();
        let text = char::decode_utf16(pairs.iter().map(|&pair| unit(pair))).collect::<Result<String, _>>();
        text.ok().filter(|_| odd.is_empty()).map(Cow::Owned).ok_or_else(|| {
            let hint = "curl -d damages such files, so use --data-binary";
            Problem::malformed(format!("the body has a UTF-16 byte order mark, but is not valid UTF-16; {hint}"))
        })
    };
    let text = match body {
        [0xff, 0xfe, rest @ ..] => utf16(rest, u16::from_le_bytes)?,
        [0xfe, 0xff, rest @ ..] => utf16(rest, u16::from_be_bytes)?,
        _ => {
            let text = str::from_utf8(body).map_err(|error| {
                Problem::malformed(format!("the body is not UTF-8 text at byte {}", error.valid_up_to()))
            })?;
            text.trim_start_matches('\u{feff}').into()
        }
    };
    if text.contains('\0') {
        let detail = "the body has NUL characters, as UTF-32 does, or UTF-16 with no byte order mark; send UTF-8";
        return Err(Problem::malformed(detail.into()));
    }
    Ok(text)
}

/// Gathers the fields of a query and a decoded body. The body's kind is judged by its content.
pub fn gather<'a>(route: Route, query: &'a str, body: &'a str) -> Result<Bag<'a>, Problem> {
    let mut bag = Bag::new(route);
    form::read("query", query, &mut bag)?;

    let start = body.trim_ascii_start();
    let unreadable = |cause: &str| {
        let judge =
            Judge::of(route).map(|judge| format!(", or the judge's input, {}", judge.input())).unwrap_or_default();
        let allowed = format!("a JSON object, or a form such as a=1&b=2{judge}");
        Err(Problem::malformed(format!("the body {cause}, but must be {allowed}; it is {}", quote(body.trim_ascii()))))
    };
    match start.chars().next() {
        None => {}
        Some(_) if let Some(judge) = Judge::recognise(start) => judge.read(start, &mut bag)?,
        Some('{') => json::read(body, &mut bag)?,
        Some('`' | '~') => return unreadable("is in a Markdown code fence"),
        Some('-') if start.starts_with("--") => return unreadable("is multipart, as from curl -F"),
        Some('[') => return unreadable("is an array"),
        Some('/' | '#') => return unreadable("begins with a comment"),
        Some('\'' | '"') => return unreadable("is wrapped in quotes, which the shell has not removed"),
        // Spaces are symbols, so only line ends are trimmed from a form's end.
        Some(_) if start.contains('=') => form::read("body", start.trim_end_matches(['\r', '\n']), &mut bag)?,
        Some(_) if start.contains("```") => return unreadable("has a Markdown code fence"),
        Some(_) => return unreadable("is of no known kind"),
    }
    bag.checked()
}
