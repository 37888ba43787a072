//! Reads lists item by item, so that millions of items take no memory.

use serde::de::IgnoredAny;

use super::value::{Given, Value};
use super::{Refusal, json};

/// What a list or a string begins with, in JSON, Python and Mathematica.
pub const OPENERS: [char; 4] = ['[', '{', '"', '\''];

impl Given<'_> {
    /// The items of a JSON list, which a query or a form carries as text. There are from 1 to `most`.
    pub fn list(&self, most: usize) -> Result<Vec<Given<'_>>, Refusal> {
        let source = self.source().trim_start_matches('\u{feff}').trim_ascii();
        if !source.starts_with('[') {
            return Err(self.refuse("is", "but must be a JSON list"));
        }
        let (count, name) =
            (json_length(source).map_err(|error| self.invalid(&json::explain(source, &error)))?, self.name);
        if count > most {
            return Err(Refusal::exceeded(name, format!("{name} has {count} items, but the fixed limit is {most}")));
        }
        let given: Vec<_> =
            items(source).into_iter().flatten().map(|item| Given { name, value: Value::of_json(item) }).collect();
        if given.is_empty() { Err(self.invalid("is empty, but needs at least one item")) } else { Ok(given) }
    }
}

/// The number of items, if the text is a JSON array.
pub fn json_length(source: &str) -> serde_json::Result<usize> {
    serde_json::from_str::<Vec<IgnoredAny>>(source).map(|items| items.len())
}

/// The source of each item, if the text is in brackets or braces. It checks no more than that.
pub fn items(list: &str) -> Option<impl Iterator<Item = &str> + Clone> {
    let list = list.trim_ascii();
    let inside = |open, close| list.strip_prefix(open)?.strip_suffix(close);
    let mut rest = inside('[', ']').or_else(|| inside('{', '}'))?.trim_ascii();
    Some(std::iter::from_fn(move || {
        let (item, after) = (!rest.is_empty()).then(|| split_item(rest))?;
        let after = after.trim_ascii_start();
        rest = after.strip_prefix(',').unwrap_or(after).trim_ascii_start();
        Some(item.trim_ascii_end())
    }))
}

/// Cuts off a leading list or string, or else all that comes before a comma.
pub fn split_item(text: &str) -> (&str, &str) {
    // Nearly every item is a string that ends at the next quote, which is quicker to find.
    let next_quote = text.strip_prefix('"').and_then(|rest| rest.find('"')).map(|at| at + 1);
    if let Some(last) = next_quote.filter(|&at| !text[..at].ends_with('\\')) {
        return text.split_at(last + 1);
    }
    let mut bytes = text.bytes();
    let end = if text.starts_with(OPENERS) {
        let (mut depth, mut quote, mut escaped) = (0usize, None, false);
        let closes = |byte| {
            match (quote, byte) {
                _ if escaped => escaped = false,
                (Some(_), b'\\') => escaped = true,
                (Some(open), _) if byte == open => quote = None,
                (None, b'"' | b'\'') => quote = Some(byte),
                (None, b'[' | b'{') => depth += 1,
                (None, b']' | b'}') => depth -= 1,
                _ => {}
            }
            depth == 0 && quote.is_none()
        };
        bytes.position(closes).map(|last| last + 1)
    } else {
        bytes.position(|byte| byte == b',')
    };
    text.split_at(end.unwrap_or(text.len()))
}

#[cfg(test)]
mod tests {
    use super::{Given, Refusal, Value};

    fn read(text: &str) -> Result<Vec<String>, Refusal> {
        let describe = |item: &Given<'_>| match &item.value {
            Value::Text(text) => format!("text {text}"),
            _ => format!("json {}", item.source()),
        };
        Ok(Given { name: "masks", value: Value::Text(text.into()) }.list(3)?.iter().map(describe).collect())
    }

    #[test]
    fn each_item_is_a_value_of_its_own() {
        let items = read(r#" ["X],\"\n'" , [["[",1]],{"}":"a,b"} ] "#).unwrap();
        assert_eq!(items, ["text X],\"\n'", r#"json [["[",1]]"#, r#"json {"}":"a,b"}"#]);
    }

    #[test]
    fn what_is_no_list_or_too_long_is_refused() {
        for (text, cause) in [("X./XX", "must be a JSON list"), ("[ ]", "is empty"), ("[1,]", "trailing comma")] {
            assert!(matches!(read(text), Err(Refusal::Invalid { detail, .. }) if detail.contains(cause)), "{text}");
        }
        assert!(matches!(read("[1,2,3,4]"), Err(Refusal::Exceeded { detail, .. }) if detail.contains("has 4 items")));
    }
}
