//! Reads a body that is a JSON object, keeping repeated names and each number's own text.

use std::borrow::Cow;
use std::fmt;

use serde::de::{MapAccess, Visitor};
use serde::{Deserialize, Deserializer as _};
use serde_json::value::RawValue;

use super::gathered::Fields;
use crate::request::given::Value;
use crate::request::notation::literal::unquote;
use crate::request::refusal::Refusal;

pub fn read<'a>(body: &'a str, fields: &mut Fields<'a>) -> Result<(), Refusal> {
    let mut deserializer = serde_json::Deserializer::from_str(body);
    deserializer.deserialize_map(Members(fields)).and_then(|()| deserializer.end()).map_err(|error| {
        let cause = likely_cause(body, &error).map(|cause| format!("; {cause}")).unwrap_or_default();
        Refusal::Malformed(format!("the body is not valid JSON: {error}{cause}"))
    })
}

/// A member's name. A bare `Cow` would always be copied.
#[derive(Deserialize)]
struct Name<'a>(#[serde(borrow)] Cow<'a, str>);

/// Adds each member of an object to the fields.
struct Members<'f, 'a>(&'f mut Fields<'a>);

impl<'a> Visitor<'a> for Members<'_, 'a> {
    type Value = ();

    fn expecting(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str("an object")
    }

    fn visit_map<A: MapAccess<'a>>(self, mut map: A) -> Result<(), A::Error> {
        while let Some((name, source)) = map.next_entry::<Name<'a>, &RawValue>()? {
            let value = unquote(source.get()).map_or_else(|| Value::of_json(source.get()), Value::of_text);
            self.0.add(&name.0, value);
        }
        Ok(())
    }
}

/// Names the usual ways in which editors, chat windows and shells spoil JSON.
fn likely_cause(body: &str, error: &serde_json::Error) -> Option<&'static str> {
    if error.is_eof() {
        return Some("it ends too soon");
    }
    let line_start: usize = body.split_inclusive('\n').take(error.line().saturating_sub(1)).map(str::len).sum();
    let (before, from) = body.split_at(body.floor_char_boundary((line_start + error.column()).saturating_sub(1)));
    let previous = before.trim_end().chars().next_back();
    Some(match from.chars().next()? {
        ']' | '}' if previous == Some(',') => "remove the trailing comma",
        '/' | '#' => "JSON has no comments",
        '`' => "remove the Markdown code fence",
        '\'' => "JSON needs double quotes, not single ones",
        '“' | '”' | '‘' | '’' => "replace the curly quotes with straight ones",
        '\u{a0}' | '\u{200b}' | '\u{feff}' => "remove the no-break or zero-width space there",
        '\0' => "that is a NUL, as in UTF-16 with no byte order mark; send UTF-8",
        '{' if previous == Some('}') => "send one object in each request",
        'N' | 'I' if from.starts_with("NaN") || from.starts_with("Infinity") => "JSON has no NaN or Infinity",
        next if next.is_ascii_alphabetic() && matches!(previous, Some('{' | ',')) => {
            "names and strings need double quotes, which a shell may have removed"
        }
        _ => return None,
    })
}
