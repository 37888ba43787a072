//! Plain weights, such as `X:6,XX:-2`. A colon is never a symbol, so a key may be any pattern, even of several lines.
//!
//! ```text
//! weights = entry {("," | ";" | line end) entry}
//! entry   = pattern ":" integer
//! ```

use super::entry::{Entry, MOST_ENTRIES, Style};
use crate::request::fault::Fault;

/// Each key keeps the spaces around it, since they may be cells.
pub fn parse(text: &str) -> Result<Vec<Entry<'_>>, Fault> {
    let mut entries = Vec::new();
    let mut rest = text;
    while !rest.trim_ascii().is_empty() && entries.len() < MOST_ENTRIES {
        let no_entry = || Fault::unexpected(rest, "an entry such as XX:-2").after(text.len() - rest.len());
        let (key, after) = rest.split_once(':').ok_or_else(no_entry)?;
        let value;
        (value, rest) = after.split_once([',', ';', '\n']).unwrap_or((after, ""));
        entries.push(Entry { key: key.trim_start_matches('\n').into(), value, style: Style::Bare });
    }
    Ok(entries)
}
