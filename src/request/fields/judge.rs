//! Reads a contest problem's input as its judge gives it.

use crate::request::fault::Fault;
use crate::request::given::Value;
use crate::request::notation::literal;
use crate::request::quote::quote;
use crate::request::refusal::Refusal;

/// The form of a judge's input, and the fields that its parts stand for.
#[derive(Clone, Copy)]
pub enum Judge {
    /// Numbers with spaces or commas between. The string has their fields' names, with spaces between.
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
                let string =
                    body.strip_prefix('{').and_then(|rest| rest.trim_ascii_start().strip_prefix('"')?.split_once('"'));
                string.is_some_and(|(_, rest)| rest.trim_ascii_start().starts_with([',', '}']))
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
            Self::Rows { rows, number } => read_rows([rows, number], body, add),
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
    let mut after = body;
    let list =
        literal::item(&mut after, 0).map_err(|expected| format!("it {}", Fault::unexpected(after, expected)))?.source();
    let inside = &list[1..list.len() - 1];
    if inside.trim_end().ends_with(',') {
        return Err("it has a trailing comma".into());
    }
    let digits = after.trim_start().strip_prefix(',').unwrap_or(after).trim();
    if digits.is_empty() {
        return Err(format!("the {number} is missing"));
    }
    if let Some((_, more)) = digits.split_once(char::is_whitespace) {
        return Err(format!("it {}", Fault::unexpected(more, "the end")));
    }
    // Between the braces is the inside of a JSON array.
    add(rows, Value::of_json(format!("[{inside}]")));
    add(number, Value::of_text(digits));
    Ok(())
}
