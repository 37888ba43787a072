//! Reads the two contest problems' input as their judges give it.

use super::Bag;
use super::value::Value;
use crate::api::{Problem, Route};
use crate::core::quote;

const CARPET: &str = "s N K R1 R2 C1 C2";
const DUST: &str = r#"{".X",".."} followed by the time"#;

/// A contest's judge.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Judge {
    Carpet,
    Dust,
}

impl Judge {
    /// The judge whose problem a route solves.
    pub fn of(route: Route) -> Option<Self> {
        [Self::Carpet, Self::Dust].into_iter().find(|judge| judge.route() == route.names())
    }

    /// The judge whose input a body, with no leading space, is meant as.
    pub(super) fn recognise(body: &str) -> Option<Self> {
        if let Some(rest) = body.strip_prefix('{') {
            // In JSON a colon follows the first string.
            return after_string(rest)?.starts_with([',', '}']).then_some(Self::Dust);
        }
        (body.starts_with(|first: char| first.is_ascii_digit() || first == '-') && !body.contains('='))
            .then_some(Self::Carpet)
    }

    fn route(self) -> (&'static str, &'static str) {
        match self {
            Self::Carpet => ("carpet", "region"),
            Self::Dust => ("cantor", "count"),
        }
    }

    /// Its input, in words.
    pub fn input(self) -> &'static str {
        match self {
            Self::Carpet => CARPET,
            Self::Dust => DUST,
        }
    }

    pub(super) fn read<'a>(self, body: &'a str, bag: &mut Bag<'a>) -> Result<(), Problem> {
        let (route, (source, question)) = (bag.route(), self.route());
        if Self::of(route) != Some(self) {
            return Err(Problem::malformed(format!(
                "the body looks like the judge's input for /{source}/{question}, but {route} takes a JSON object or a form"
            )));
        }
        bag.mark_judge_input();
        match self {
            Self::Carpet => read_carpet(body, bag),
            Self::Dust => read_dust(&body[1..], bag),
        }
    }
}

fn read_carpet<'a>(body: &'a str, bag: &mut Bag<'a>) -> Result<(), Problem> {
    let count = body.split_whitespace().count();
    if count != 7 {
        let sent = quote(body.trim_end());
        let detail = format!("the judge's input is the 7 numbers {CARPET} with spaces between, but {sent} has {count}");
        return Err(Problem::malformed(detail));
    }
    for (name, number) in CARPET.split(' ').zip(body.split_whitespace()) {
        bag.add(name, Value::Text(number.into()));
    }
    Ok(())
}

fn read_dust<'a>(body: &'a str, bag: &mut Bag<'a>) -> Result<(), Problem> {
    let expected = |what: &str, rest: &str| {
        let found = if rest.trim().is_empty() { "the end".into() } else { quote(rest.trim()) };
        Problem::malformed(format!("the judge's input is {DUST}, but {what} was expected at {found}"))
    };
    let mut rest = body;
    let after = loop {
        let after = after_string(rest).ok_or_else(|| expected("a quoted row, and no trailing comma,", rest))?;
        match after.split_at_checked(1) {
            Some((",", more)) => rest = more,
            Some(("}", more)) => break more,
            _ => return Err(expected("a comma or }", after)),
        }
    };
    let time = after.trim_start().strip_prefix(',').unwrap_or(after).trim();
    if time.is_empty() {
        return Err(Problem::malformed(format!("the judge's input is {DUST}, but the time is missing")));
    }
    if let Some((_, more)) = time.split_once(char::is_whitespace) {
        return Err(expected("the end", more));
    }
    // Between the braces is the inside of a JSON array.
    bag.add("pattern", Value::Json(format!("[{}]", &body[..body.len() - after.len() - 1]).into()));
    bag.add("time", Value::Text(time.into()));
    Ok(())
}

/// What follows a leading quoted string and the space around it.
fn after_string(text: &str) -> Option<&str> {
    let (_, rest) = text.trim_ascii_start().strip_prefix('"')?.split_once('"')?;
    Some(rest.trim_ascii_start())
}
