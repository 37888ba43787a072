//! Reads JSON objects member by member, keeping repeated names and each number's own text.

use std::borrow::Cow;
use std::fmt;

use serde::Deserializer as _;
use serde::de::{MapAccess, Visitor};
use serde_json::value::RawValue;

use super::value::Value;
use super::{Fields, Refusal};

/// Reads a body that is a JSON object.
pub fn read<'a>(body: &'a str, fields: &mut Fields<'a>) -> Result<(), Refusal> {
    members(body, |name, value| fields.add(name, value))
        .map_err(|error| Refusal::Malformed(format!("the body {}", explain(body, &error))))
}

/// Completes a sentence about text that failed to parse.
pub fn explain(text: &str, error: &serde_json::Error) -> String {
    let cause = likely_cause(text, error).map(|cause| format!("; {cause}")).unwrap_or_default();
    format!("is not valid JSON: {error}{cause}")
}

/// Calls `each` with every member of an object.
pub fn members<'a>(object: &'a str, each: impl FnMut(&str, Value<'a>)) -> serde_json::Result<()> {
    struct Members<F>(F);

    impl<'a, F: FnMut(&str, Value<'a>)> Visitor<'a> for Members<F> {
        type Value = ();

        fn expecting(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
            formatter.write_str("an object")
        }

        fn visit_map<A: MapAccess<'a>>(mut self, mut map: A) -> Result<(), A::Error> {
            while let Some((name, value)) = map.next_entry::<&RawValue, &RawValue>()? {
                let (name, value) = (name.get(), value.get());
                self.0(&string(name).unwrap_or(name.into()), Value::of_json(value));
            }
            Ok(())
        }
    }

    let mut deserializer = serde_json::Deserializer::from_str(object);
    deserializer.deserialize_map(Members(each))?;
    deserializer.end()
}

/// The text of a value's source, if it is a string of whole characters, in JSON's quotes or Python's.
pub fn string(source: &str) -> Option<Cow<'_, str>> {
    let inside = |quote| source.strip_prefix(quote)?.strip_suffix(quote);
    let inner = inside('"').or_else(|| inside('\''))?;
    if !inner.contains('\\') {
        return Some(inner.into());
    }
    let json = if source.starts_with('"') { Cow::from(source) } else { format!("\"{inner}\"").into() };
    serde_json::from_str(&json).ok().map(Cow::Owned)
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
