//! Reads `name=value&name=value`, from a query or a body.

use std::borrow::Cow;

use percent_encoding::percent_decode_str;

use super::value::Value;
use super::{Fields, Refusal, quote};

/// `place` is "query" or "body".
pub fn read<'a>(place: &str, form: &'a str, fields: &mut Fields<'a>) -> Result<(), Refusal> {
    for pair in form.split('&').filter(|pair| !pair.is_empty()) {
        let (name, value) = pair.split_once('=').unwrap_or((pair, ""));
        let decode =
            |text| decode(text).map_err(|fault| Refusal::Malformed(format!("in the {place}, {} {fault}", quote(pair))));
        fields.add(&decode(name)?, Value::Text(decode(value)?));
    }
    Ok(())
}

/// Browsers pass a broken escape through, but `%` is a symbol, and guessing could change an answer.
fn decode(text: &str) -> Result<Cow<'_, str>, &'static str> {
    if !text.bytes().any(|byte| matches!(byte, b'%' | b'+')) {
        return Ok(text.into());
    }
    let is_escape = |rest: &str| rest.as_bytes().get(..2).is_some_and(|pair| pair.iter().all(u8::is_ascii_hexdigit));
    if !text.split('%').skip(1).all(is_escape) {
        return Err("has a % without two hex digits after it; write a percent sign as %25");
    }
    if text.get(..6).is_some_and(|mark| ["%FF%FE", "%FE%FF"].iter().any(|known| known.eq_ignore_ascii_case(mark))) {
        return Err("holds a UTF-16 file; save it as UTF-8");
    }
    let spaced = text.replace('+', " ");
    let decoded = percent_decode_str(&spaced).decode_utf8().map_err(|_| "has escapes that are not UTF-8")?;
    Ok(decoded.into_owned().into())
}
