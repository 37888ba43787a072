//! Reads `name=value&name=value`, from a query or a body.

use std::borrow::Cow;

use percent_encoding::percent_decode_str;

use super::gathered::Fields;
use crate::request::given::{Value, tidy};
use crate::request::quote::quote;
use crate::request::refusal::Refusal;

/// `place` is "query" or "body".
pub fn read<'a>(place: &str, form: &'a str, fields: &mut Fields<'a>) -> Result<(), Refusal> {
    for pair in form.split('&').filter(|pair| !pair.is_empty()) {
        let (name, value) = pair.split_once('=').unwrap_or((pair, ""));
        let malformed = |fault| Refusal::Malformed(format!("in the {place}, {} {fault}", quote(pair)));
        fields.add(&unescape(name).map_err(malformed)?, decode(value).map_err(malformed)?);
    }
    Ok(())
}

/// An encoder writes a space as `+`, but a person who types a URL means a plus. So a value may have two texts.
fn decode(sent: &str) -> Result<Value<'_>, &'static str> {
    let with_pluses = unescape(sent)?;
    if !sent.contains('+') {
        return Ok(Value::of_text(with_pluses));
    }
    let with_spaces = unescape(&sent.replace('+', " "))?.into_owned();
    Ok(Value { with_pluses: (!is_from_encoder(sent)).then(|| tidy(with_pluses)), ..Value::of_text(with_spaces) })
}

/// Only an encoder escapes a colon. An escaped plus needs a second sign, because people escape some and miss others.
fn is_from_encoder(sent: &str) -> bool {
    let holds = |part: &str| sent.as_bytes().windows(part.len()).any(|at| at.eq_ignore_ascii_case(part.as_bytes()));
    holds("%3A") || holds("%2B") && ["+%2B+", "%2C", "%2F", "%3D", "%0A"].into_iter().any(holds)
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
