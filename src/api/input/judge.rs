//! Reads the two contest problems' input as their judges give it.

use super::Bag;
use super::value::Value;
use crate::api::{Problem, Route};
use crate::core::quote;

const CARPET: &str = "s N K R1 R2 C1 C2";
const DUST: &str = r#"{".X",".."} followed by the time"#;

/// The judge's input for a route, in words.
pub fn describe(route: Route) -> Option<&'static str> {
    route.is_contest().then(|| if route.source.name == "carpet" { CARPET } else { DUST })
}

/// Whether a body, with no leading space, is meant as the route's judge's input.
pub fn recognises(route: Route, body: &str) -> bool {
    match describe(route) {
        Some(CARPET) => body.starts_with(|first: char| first.is_ascii_digit() || first == '-') && !body.contains('='),
        // In JSON a colon follows the first string.
        Some(_) => body.strip_prefix('{').and_then(after_string).is_some_and(|rest| rest.starts_with([',', '}'])),
        None => false,
    }
}

/// Reads a body that [`recognises`] accepts.
pub fn read<'a>(body: &'a str, bag: &mut Bag<'a>) -> Result<(), Problem> {
    bag.mark_judge_input();
    match body.strip_prefix('{') {
        Some(rest) => read_dust(rest, bag),
        None => read_carpet(body, bag),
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
    if time.split_whitespace().count() != 1 {
        return Err(expected("the time, and nothing after it,", time));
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
