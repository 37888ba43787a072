//! Cuts a batch's `values` into queries, and each query into its values.

use std::borrow::Cow;

use serde::de::IgnoredAny;

use crate::request::{Given, Item, Value, literal, quote, unquote};

/// One query, not yet cut up.
#[derive(Clone, Copy)]
pub enum Query<'a> {
    Line(&'a str),
    /// A JSON list of values, or one value alone.
    Item(Item<'a>),
}

/// How the values on a line are separated.
#[derive(Clone, Copy)]
pub struct Separators {
    /// Whether `;` separates values. It can be a symbol, so it separates only if every varied field is a number.
    pub semicolon: bool,
}

/// The queries in a text that is a JSON list, or else has one on each line. A line of the `names` may come first.
pub fn queries<'a>(
    text: &'a str,
    names: &'a [&str],
    separators: Separators,
) -> Box<dyn Iterator<Item = Query<'a>> + 'a> {
    if let Some(list) = json_list(text) {
        return Box::new(list.map(Query::Item));
    }
    let is_empty =
        move |line: &&str| line.bytes().all(|byte| b" \t,".contains(&byte) || byte == b';' && separators.semicolon);
    let mut lines = text.split('\n').filter(move |line| !is_empty(line)).peekable();
    // Excel may write which separator it used, and a spreadsheet often has a row of headings.
    lines.next_if(|line| matches!(line.trim_matches('"'), "sep=," | "sep=;" | "sep=\t"));
    lines.next_if(|line| {
        let words = line.split([' ', '\t', ',', ';', '"']).filter(|word| !word.is_empty());
        words.clone().count() == names.len() && words.zip(names).all(|(word, name)| word.eq_ignore_ascii_case(name))
    });
    Box::new(lines.map(Query::Line))
}

/// The items of a text that is a JSON list.
pub fn json_list(text: &str) -> Option<impl Iterator<Item = Item<'_>>> {
    let is_json = text.trim_ascii_start().starts_with('[') && serde_json::from_str::<IgnoredAny>(text).is_ok();
    let Item::List(list) = is_json.then(|| literal(text)).flatten()?.ok()? else { return None };
    Some(list.items().map(|(item, _)| item))
}

/// The names in `vary`.
pub fn names<'a>(vary: &'a Given<'_>) -> impl Iterator<Item = &'a str> {
    vary.text().split([' ', '\t', '\n', ',', '[', ']', '"', '\'']).filter(|name| !name.is_empty())
}

impl<'a> Query<'a> {
    /// Fills `values` with this query's values. It stops at one more than `wanted`, so that the caller sees any excess.
    /// An error says what is wrong.
    #[inline]
    pub fn split(self, wanted: usize, separators: Separators, values: &mut Vec<Value<'a>>) -> Result<(), String> {
        values.clear();
        let value =
            |item: Item<'a>| unquote(item.source()).map_or_else(|| Value::of_json(item.source()), Value::of_text);
        match self {
            Self::Line(line) => split_line(line, wanted, separators, values)?,
            Self::Item(Item::List(list)) => values.extend(list.items().take(wanted + 1).map(|(item, _)| value(item))),
            Self::Item(item) => values.push(value(item)),
        }
        Ok(())
    }

    pub fn text(self) -> &'a str {
        match self {
            Self::Line(line) => line,
            Self::Item(item) => item.source(),
        }
    }
}

/// Stops at one value more than is `wanted`. Empty cells at the end of the line are no values.
#[inline]
fn split_line<'a>(
    line: &'a str,
    wanted: usize,
    separators: Separators,
    values: &mut Vec<Value<'a>>,
) -> Result<(), String> {
    // Where semicolons separate, a comma is a decimal point, and so a part of its value.
    let mark = if separators.semicolon && line.contains(';') { b';' } else { b',' };
    let ends_value = |byte: u8| byte == mark || byte == b' ' || byte == b'\t';
    let mut rest = line.trim_ascii_start();
    while !rest.bytes().all(ends_value) && values.len() <= wanted {
        let quoted = rest.strip_prefix('"').and_then(|inside| inside.split_once('"'));
        let (value, after) =
            quoted.unwrap_or_else(|| rest.split_at(rest.bytes().position(ends_value).unwrap_or(rest.len())));
        if value.is_empty() || after.bytes().next().is_some_and(|next| !ends_value(next)) {
            return Err(format!("has an empty or broken cell in {}", quote(line)));
        }
        values.push(Value { text: Cow::Borrowed(value), is_json: false, with_pluses: None });
        rest = after.trim_ascii_start();
        rest = rest.strip_prefix(char::from(mark)).unwrap_or(rest).trim_ascii_start();
    }
    Ok(())
}
