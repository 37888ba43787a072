//! The outline of a text that was pasted with no field's name: its labelled lines, and what the rest looks like.

use super::entry::ARROWS;
use super::lsystem::{self, split_label};

pub struct Pasted {
    /// The fields that its labelled lines give.
    pub labels: Vec<(&'static str, String)>,
    /// The other lines.
    pub rest: String,
    /// Whether those have some entry of a rule.
    pub has_entries: bool,
    /// Whether an empty line or a comment stands between two of them, outside any brackets.
    pub has_gaps: bool,
    /// Whether it has labels, and is neither a grid's rule nor in a program's notation.
    pub is_whole_system: bool,
}

impl Pasted {
    pub fn new(text: &str) -> Self {
        let mut labels: Vec<(_, String)> = Vec::new();
        let mut lines = Vec::new();
        let mut is_in_start = false;
        for line in text.lines() {
            let label = split_label(line).map(|(name, _)| name);
            // A space may be a symbol, so the value is not trimmed.
            let value = line.split_once([':', '=']).map_or("", |(_, value)| value);
            is_in_start &= label.is_none() && !has_entry(line) && !line.trim_start().starts_with(['{', '(', '[']);
            match (label, labels.last_mut()) {
                (None, Some((_, start))) if is_in_start => start.extend(["\n", line]),
                (None, _) => lines.push(line),
                (Some("rule"), _) => lines.push(value),
                (Some("alphabet"), _) => {}
                (Some(name), _) => {
                    is_in_start = name == "start" && lines.iter().any(|line| !line.trim().is_empty());
                    labels.push((name, if name == "start" { value } else { value.trim() }.into()));
                }
            }
        }
        let has_entries = lines.iter().any(|line| has_entry(line));
        let is_gap = |line: &&str| line.trim().is_empty() || is_comment(line);
        let inner = lines.iter().copied().skip_while(is_gap).collect::<Vec<_>>();
        let rest = lines.join("\n");
        let has_gaps =
            inner.into_iter().rev().skip_while(is_gap).any(|line| is_gap(&line)) && !rest.contains(['[', '{']);
        let is_word = |line: &&str| !lsystem::without_comment(line).contains(['/', '{', '"', '\'']);
        let has_space_symbol = lines.iter().any(|line| line.starts_with(" :"));
        let is_whole_system = lsystem::has_label(text) && has_entries && lines.iter().all(is_word) && !has_space_symbol;
        Self { labels, rest, has_entries, has_gaps, is_whole_system }
    }
}

/// A `#` that an arrow follows is a key.
fn is_comment(line: &str) -> bool {
    let rest = line.trim_start().strip_prefix('#');
    rest.is_some_and(|rest| rest.starts_with(' ') && rest.contains(char::is_alphanumeric) && !begins_with_arrow(rest))
}

fn begins_with_arrow(text: &str) -> bool {
    ARROWS.iter().any(|arrow| text.trim_start().starts_with(arrow))
}

/// Whether an arrow follows a key of one character. In numpy's `dtype=int` it follows a word.
fn has_entry(line: &str) -> bool {
    let is_after_key = |at: usize| {
        let before = line[..at].trim_end_matches(' ').trim_end_matches(['"', '\'']);
        at > 0 && before.bytes().rev().take_while(u8::is_ascii_alphabetic).take(2).count() < 2
    };
    !is_comment(line) && ARROWS.iter().any(|arrow| line.match_indices(arrow).any(|(at, _)| is_after_key(at)))
}
