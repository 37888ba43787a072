//! Maps as programs and papers print them: `{"a": "ab"}`, `{0=[0,1], 1=[0]}` or `(A → AB), (B → A)`.
//!
//! ```text
//! entries = {group | entry}            with commas, semicolons, line ends or spaces between
//! group   = [constructor] open entries close
//! entry   = key arrow value
//! key     = quoted | word
//! value   = all up to a comma, a closing bracket or the next entry; its own brackets and quotes are closed
//! ```

use std::borrow::Cow;

use super::entry::{AN_ENTRY, Entry, MOST_ENTRIES, Style, split_arrow};
use super::literal::{CLOSERS, OPENERS, Parsed, QUOTES, closer, item, opener, quoted, unquote};
use crate::request::fault::Fault;

/// How deep groups may nest.
const MOST_DEPTH: usize = 4;
const GAP: [char; 4] = [' ', '\t', '\n', ';'];

/// No value keeps the spaces around it.
pub fn parse(text: &str) -> Result<Vec<Entry<'_>>, Fault> {
    let mut found = Vec::new();
    let mut rest = text;
    let outcome = entries(&mut rest, 0, &mut found);
    let outcome = outcome.and_then(|()| if is_end(rest) { Ok(()) } else { Err(AN_ENTRY) });
    match outcome {
        Err(expected) if found.len() < MOST_ENTRIES => {
            Err(Fault::unexpected(rest, expected).after(text.len() - rest.len()))
        }
        _ => Ok(found),
    }
}

/// Whether no more is left than the full stop that ends a sentence.
fn is_end(rest: &str) -> bool {
    matches!(rest.trim_ascii_end(), "" | ".")
}

fn entries<'a>(input: &mut &'a str, depth: usize, found: &mut Vec<Entry<'a>>) -> Parsed<()> {
    while found.len() < MOST_ENTRIES {
        *input = input.trim_start_matches(|next| GAP.contains(&next) || next == ',');
        if let Some((key, style, after)) = split_key(input) {
            *input = after;
            found.push(Entry { key, value: value(input)?, style });
        } else if depth < MOST_DEPTH
            && let Some(open) = opener(input)
        {
            let before = found.len();
            entries(input, depth + 1, found)?;
            if found.len() == before && input.starts_with(CLOSERS) {
                return Err("at least one entry");
            }
            if !input.is_empty() && !input.starts_with(CLOSERS) {
                return Err(AN_ENTRY);
            }
            closer(input, open)?;
        } else {
            break;
        }
    }
    Ok(())
}

/// A key, the style of its entry, and what follows its arrow.
///
/// A key may have several characters, so that a refusal can say so.
fn split_key(text: &str) -> Option<(Cow<'_, str>, Style, &str)> {
    let mut rest = text;
    if text.starts_with(QUOTES)
        && let Ok(key) = quoted(&mut rest)
        && let Some((arrow, after)) = split_arrow(rest.trim_ascii_start())
    {
        let style = if key.starts_with('"') && arrow == ":" { Style::Json } else { Style::Quoted };
        return Some((unquote(key)?, style, after));
    }
    for (at, next) in text.char_indices().skip(1) {
        let (key, rest) = text.split_at(at);
        if let Some((_, after)) = split_arrow(rest) {
            // In `{0:…` the brace opens a group, but `{` and `[10]` are keys.
            let is_long = key.len() > 1 || rest.starts_with("-->");
            let opens_group = is_long && key.contains(OPENERS) && !key.ends_with(CLOSERS);
            let closes_group = key.len() > 1 && key.starts_with(CLOSERS);
            return (!opens_group && !closes_group).then_some((key.into(), Style::Bare, after));
        }
        if GAP.contains(&next) || next == ',' {
            break;
        }
    }
    None
}

fn value<'a>(input: &mut &'a str) -> Parsed<&'a str> {
    let start = input.trim_start_matches([' ', '\t']);
    *input = start;
    if start.trim_ascii_start().starts_with(QUOTES) {
        *input = start.trim_ascii_start();
        quoted(input)?;
    }
    loop {
        let is_mark =
            |next: char| next == ',' || GAP.contains(&next) || OPENERS.contains(&next) || CLOSERS.contains(&next);
        *input = input.trim_start_matches(|next| !is_mark(next));
        if input.starts_with(OPENERS) {
            item(input, 0)?;
            continue;
        }
        let next = input.trim_start_matches(GAP);
        if next.is_empty() || next.starts_with(',') || next.starts_with(CLOSERS) || split_key(next).is_some() {
            return Ok(&start[..start.len() - input.len()]);
        }
        *input = next;
    }
}
