//! Reads `name=value&name=value`, from a query or a body.

use std::borrow::Cow;

use percent_encoding::percent_decode_str;

use super::field::Kind;
use super::gathered::Fields;
use crate::request::given::{Value, tidy};
use crate::request::quote::quote;
use crate::request::refusal::Refusal;

/// `place` is "query" or "body".
pub fn read<'a>(place: &str, form: &'a str, fields: &mut Fields<'a>) -> Result<(), Refusal> {
    for pair in form.split('&').filter(|pair| !pair.is_empty()) {
        let (name, value) = pair.split_once('=').unwrap_or((pair, ""));
        let malformed = |fault| Refusal::Malformed(format!("in the {place}, {} {fault}", quote(pair)));
        let name = unescape(name).map_err(malformed)?;
        let holds_numbers = || {
            fields
                .declared(&name)
                .is_some_and(|(field, _)| field.kind.is_number() || matches!(field.kind, Kind::Weights(_)))
        };
        let value = decode(value, holds_numbers).map_err(malformed)?;
        fields.add(&name, value);
    }
    Ok(())
}

/// A bare `+` is a space, except inside a number.
fn decode(sent: &str, holds_numbers: impl FnOnce() -> bool) -> Result<Value<'_>, &'static str> {
    let with_pluses = unescape(sent)?;
    if !sent.contains('+') {
        return Ok(Value::of_text(with_pluses));
    }
    let holds_numbers = holds_numbers();
    let mut spaced = String::with_capacity(sent.len());
    for (before, after) in sent.split('+').zip(sent.split('+').skip(1)) {
        spaced.extend([before, if holds_numbers && is_in_number(before, after) { "+" } else { " " }]);
    }
    spaced.extend(sent.rsplit('+').next());
    let text = unescape(&spaced)?.into_owned();
    let may_be_typed = text != with_pluses && !is_from_encoder(sent);
    Ok(Value { with_pluses: may_be_typed.then(|| tidy(with_pluses)), ..Value::of_text(text) })
}

/// Whether a `+` between these two texts follows a power or an `E`, as in `1e9+7`, `10^9+7` and `2.25E+01`.
fn is_in_number(before: &str, after: &str) -> bool {
    let before = percent_decode_str(before).decode_utf8_lossy();
    let number = before.rsplit(':').next().unwrap_or_default().trim_start_matches('-');
    let begins_with_digit = |text: &str| text.starts_with(|first: char| first.is_ascii_digit());
    let is_power = number.contains(['e', 'E', '^', '*']) && !number.contains([',', ';', '\n']);
    begins_with_digit(number) && is_power && begins_with_digit(after)
}

/// Whether a program seems to have encoded the text: it escapes punctuation that a person leaves bare. A `%2B` is
/// evidence only between two bare `+`, because people escape some pluses and miss others.
fn is_from_encoder(sent: &str) -> bool {
    let holds = |part: &str| sent.as_bytes().windows(part.len()).any(|at| at.eq_ignore_ascii_case(part.as_bytes()));
    !sent.contains([':', ',', '/', '=']) && ["%3A", "%2C", "%2F", "%3D", "+%2B+"].into_iter().any(holds)
}

/// Browsers pass a broken escape through, but `%` is a symbol, and guessing could change an answer.
fn unescape(text: &str) -> Result<Cow<'_, str>, &'static str> {
    if !text.bytes().any(|byte| byte == b'%') {
        return Ok(text.into());
    }
    let is_escape = |rest: &str| rest.as_bytes().get(..2).is_some_and(|pair| pair.iter().all(u8::is_ascii_hexdigit));
    if !text.split('%').skip(1).all(is_escape) {
        return Err("has a % without two hex digits after it; write a percent sign as %25");
    }
    if text.get(..6).is_some_and(|mark| ["%FF%FE", "%FE%FF"].iter().any(|known| known.eq_ignore_ascii_case(mark))) {
        return Err("holds a UTF-16 file; save it as UTF-8");
    }
    percent_decode_str(text).decode_utf8().map_err(|_| "has escapes that are not UTF-8")
}
