//! A whole L-system, as books and websites print it.
//!
//! ```text
//! line        = [label (":" | "=") value | [rules label] productions] [comment]
//! productions = production {("," | ";") production}
//! production  = ["("] character arrow block [")"]
//! ```

use std::borrow::Cow;

use super::entry::{ARROWS, Entry, MOST_ENTRIES, Style, split_arrow};
use super::literal::unquote;
use crate::request::fault::Fault;
use crate::request::quote::quote;

const FRACTINT: &str = "for a Fractint entry, leave out its name and braces, write \"Axiom F\" as \"axiom: F\" and \
    \"Angle 6\" as \"angle: 360/6\", and send turtle=G:move if it has a G";

#[derive(Default)]
pub struct System<'a> {
    pub productions: Vec<Entry<'a>>,
    pub labels: Vec<Label<'a>>,
}

/// A line that gives the field with this `name`.
pub struct Label<'a> {
    pub name: &'static str,
    pub value: Cow<'a, str>,
    pub line: usize,
}

pub fn parse(text: &str) -> Result<System<'_>, Fault> {
    let mut system = System::default();
    for (number, line) in (1..).zip(text.lines()) {
        let line = without_comment(line).trim();
        system.add(line, number).map_err(|why| {
            let fault = Fault::wrong(format!("has {} in line {number}, {why}", quote(line)));
            let lower = line.to_lowercase();
            let is_fractint = line.contains('{') || lower.starts_with("angle ") || lower.starts_with("axiom ");
            if is_fractint && split_label(line).is_none() { fault.noting(FRACTINT) } else { fault }
        })?;
    }
    if system.productions.is_empty() { Err(Fault::wrong("has no production, such as F -> F+F")) } else { Ok(system) }
}

/// Whether some line begins with one of the labels.
pub fn has_label(text: &str) -> bool {
    text.split(['\n', ',', ';']).any(|line| split_label(line).is_some())
}

impl<'a> System<'a> {
    /// An error says why the line cannot be read.
    fn add(&mut self, line: &'a str, number: usize) -> Result<(), &'static str> {
        match split_label(line) {
            None => self.add_productions(line, number),
            Some(("rule", rest)) => self.add_productions(rest, number),
            Some((_, value)) if has_arrow(value) => {
                Err("which has more than a label and its value; put the rest on a line of its own")
            }
            Some(("alphabet", _)) => Ok(()),
            Some((_, "")) => Err("which has no value after its label"),
            Some((name, _)) if self.labels.iter().any(|label| label.name == name) => {
                Err("but an earlier line gives the same thing; send one system at a time")
            }
            Some((name, value)) => {
                self.labels.push(Label { name, value: unquote(value).unwrap_or(value.into()), line: number });
                Ok(())
            }
        }
    }

    fn add_productions(&mut self, text: &'a str, number: usize) -> Result<(), &'static str> {
        for part in text.split([',', ';']).map(str::trim).filter(|part| !part.is_empty()) {
            let bare = part.strip_prefix('(').and_then(|rest| rest.strip_suffix(')')).unwrap_or(part).trim();
            let production = bare.split_at_checked(1).and_then(|(key, rest)| Some((key, split_arrow(rest)?.1)));
            let (key, value) = production.ok_or(
                "which is neither productions such as \"F -> F+F\" nor one label such as \"axiom: F\", \"angle: 60\" \
                 or \"n: 4\"; change it, or begin it with //",
            )?;
            if has_arrow(value) {
                return Err("which has two arrows in one production; leave out its name, or put a comma between two");
            }
            // One more than a rule can have is enough to refuse it.
            if self.productions.len() < MOST_ENTRIES {
                self.productions.push(Entry { key: key.into(), value, style: Style::Line(number) });
            }
        }
        Ok(())
    }
}

fn has_arrow(text: &str) -> bool {
    ARROWS.iter().any(|arrow| text.contains(arrow))
}

/// What a line's label stands for, and its value.
pub fn split_label(line: &str) -> Option<(&'static str, &str)> {
    let (label, value) = line.split_once([':', '=']).unwrap_or((line, ""));
    let value = value.trim().trim_end_matches([',', ';']);
    let is_whole = |value: &str| !value.is_empty() && value.bytes().all(|byte| byte.is_ascii_digit());
    let is_words = |label: &str| label.chars().all(|next| next.is_alphabetic() || next == ' ');
    let name = match Some(label.trim()).filter(|label| is_words(label))?.to_lowercase().as_str() {
        "axiom" | "start" | "premise" | "ω" => "start",
        "angle" | "turning angle" | "δ" => "angle",
        "heading" => "heading",
        "iterations" | "depth" => "depth",
        "n" if is_whole(value.trim_matches(['"', '\''])) => "depth",
        "variables" | "constants" | "alphabet" => "alphabet",
        other if other.ends_with("rules") || other.ends_with("productions") => "rule",
        _ => return None,
    };
    Some((name, value))
}

/// A comment runs from a `//` or `#` that begins the line, or that has a space on each side.
pub fn without_comment(line: &str) -> &str {
    let is_comment = |at: &usize| {
        let (before, rest) = line.split_at(*at);
        let Some(after) = rest.strip_prefix("//").or(rest.strip_prefix('#')) else { return false };
        before.ends_with([' ', '\t']) && (after.is_empty() || after.starts_with([' ', '\t']))
    };
    let begins_line = line.trim_start().starts_with("//") || line.trim_start().starts_with('#');
    let mut marks = line.match_indices(['/', '#']).map(|(at, _)| at);
    if begins_line { "" } else { &line[..marks.find(is_comment).unwrap_or(line.len())] }
}
