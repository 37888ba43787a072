//! Plain maps, such as `a:ab,b:a`. Every character that can be a symbol is one, brackets and spaces included.
//!
//! ```text
//! map   = entry {("," | line end | ";" | space) entry}
//! entry = character arrow value
//! ```
//!
//! A comma always ends a value. A line end, `;` or space ends it only if a key and an arrow follow.

use super::entry::{AN_ENTRY, Entry, MOST_ENTRIES, Style, split_arrow};
use super::literal::OPENERS;
use crate::request::fault::Fault;

/// Each value keeps the spaces around it, since they may be cells.
pub fn parse(text: &str) -> Result<Vec<Entry<'_>>, Fault> {
    let mut entries = Vec::new();
    let mut offset = 0;
    for part in text.split(',') {
        let mut rest = part.trim_start_matches('\n');
        offset += part.len() + 1;
        while !rest.trim_ascii_start().is_empty() && entries.len() < MOST_ENTRIES {
            let no_entry = || Fault::unexpected(rest, AN_ENTRY).after(offset - 1 - rest.len());
            let (key, arrow, after) = split_key(rest).ok_or_else(no_entry)?;
            let value;
            (value, rest) = split_value(after, arrow);
            entries.push(Entry { key: key.into(), value, style: Style::Bare });
        }
    }
    Ok(entries)
}

/// The key after any spaces, its arrow, and what follows. If only spaces come before the arrow, one of them is the key.
fn split_key(text: &str) -> Option<(&str, &'static str, &str)> {
    let unspaced = text.trim_start_matches([' ', '\t']);
    let marked = || {
        let (key, rest) = unspaced.split_at_checked(1).filter(|(key, _)| !matches!(*key, ":" | "\n"))?;
        // `[-->+]` is the entry of `-` in brackets.
        split_arrow(rest)
            .filter(|&(arrow, _)| arrow != "-->" || !key.starts_with(OPENERS))
            .map(|(arrow, after)| (key, arrow, after))
    };
    marked()
        .or_else(|| split_arrow(unspaced).filter(|_| text.starts_with(' ')).map(|(arrow, after)| (" ", arrow, after)))
}

/// The value that follows `arrow`, and the text from the next entry on.
fn split_value<'a>(text: &'a str, arrow: &str) -> (&'a str, &'a str) {
    // `-`, `>` and `=` are also symbols, so they end a value only as the arrow that began it.
    let begins_entry =
        |rest| split_key(rest).is_some_and(|(_, next, _)| next == arrow || matches!(next, ":" | "→" | "⟶" | "↦"));
    // A space or `;` that comes first is a cell.
    let mut at = usize::from(text.starts_with([' ', ';']));
    while let Some(more) = text[at..].bytes().position(|byte| matches!(byte, b'\n' | b';' | b' ')) {
        let value = &text[..at + more];
        let rest = &text[at + more + 1..];
        if begins_entry(rest) {
            return (value, rest);
        }
        // `split_key` has looked past these spaces and tabs. Trying each of them again would take quadratic time.
        at = text.len() - rest.trim_start_matches([' ', '\t']).len();
    }
    (text, "")
}
