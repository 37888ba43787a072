//! Reads a contest problem's input as its judge gives it.

use crate::request::given::Value;
use crate::request::quote::quote;
use crate::request::refusal::Refusal;

/// The form of a judge's input, and the fields that its parts stand for.
#[derive(Clone, Copy)]
pub enum Judge {
    /// Numbers with spaces or commas between, named with spaces between.
    Numbers(&'static str),
    /// Quoted rows in braces, and then a number.
    Rows { rows: &'static str, number: &'static str },
}

impl Judge {
    /// Whether a body, with no leading space, is meant as this input.
    pub(super) fn recognises(self, body: &str) -> bool {
        match self {
            Self::Numbers(_) => {
                body.starts_with(|first: char| first.is_ascii_digit() || first == '-') && !body.contains('=')
            }
            // In JSON a colon follows the first string.
            Self::Rows { .. } => {
                body.strip_prefix('{').and_then(after_string).is_some_and(|rest| rest.starts_with([',', '}']))
            }
        }
    }

    /// The input, in words.
    pub fn input(self) -> String {
        match self {
            Self::Numbers(names) => names.into(),
            Self::Rows { number, .. } => format!(r#"{{".X",".."}} followed by the {number}"#),
        }
    }

    /// Calls `add` with the name and the value of each field.
    pub(super) fn read<'a>(self, body: &'a str, add: impl FnMut(&str, Value<'a>)) -> Result<(), Refusal> {
        let read = match self {
            Self::Numbers(names) => read_numbers(names, body, add),
            Self::Rows { rows, number } => read_rows([rows, number], &body[1..], add),
        };
        read.map_err(|fault| Refusal::Malformed(format!("the judge's input is {}, but {fault}", self.input())))
    }
}

fn read_numbers<'a>(names: &str, body: &'a str, mut add: impl FnMut(&str, Value<'a>)) -> Result<(), String> {
    let body = body.trim_end();
    // Among numbers that spaces separate, a comma may as well be grouping digits.
    let parts = || body.split(',').map(str::trim);
    let by_commas =
        body.contains(',') && body.lines().all(|line| line.split(',').all(|part| !part.trim().contains(' ')));
    if by_commas && parts().any(str::is_empty) {
        return Err(format!("{} has a comma with no number beside it", quote(body)));
    }
    let numbers =
        || body.split(|next: char| next.is_whitespace() || by_commas && next == ',').filter(|part| !part.is_empty());
    let count = numbers().count();
    let wanted = names.split(' ').count();
    if count != wanted {
        return Err(format!("{} has {count} numbers, not {wanted} with spaces or commas between", quote(body)));
    }
    for (name, number) in names.split(' ').zip(numbers()) {
        add(name, Value::of_text(number));
    }
    Ok(())
}

fn read_rows<'a>([rows, number]: [&str; 2], body: &'a str, mut add: impl FnMut(&str, Value<'a>)) -> Result<(), String> {
    let expected = |what: &str, rest: &str| {
        let found = if rest.trim().is_empty() { "the end".into() } else { quote(rest.trim()) };
        format!("{what} was expected at {found}")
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
    let digits = after.trim_start().strip_prefix(',').unwrap_or(after).trim();
    if digits.is_empty() {
        return Err(format!("the {number} is missing"));
    }
    if let Some((_, more)) = digits.split_once(char::is_whitespace) {
        return Err(expected("the end", more));
    }
    // Between the braces is the inside of a JSON array.
    add(rows, Value::of_json(format!("[{}]", &body[..body.len() - after.len() - 1])));
    add(number, Value::of_text(digits));
    Ok(())
}

/// What follows a leading quoted string and the space around it.
fn after_string(text: &str) -> Option<&str> {
    let (_, rest) = text.trim_ascii_start().strip_prefix('"')?.split_once('"')?;
    Some(rest.trim_ascii_start())
}
