//! How messages repeat what was sent.

use std::borrow::Cow;

/// The characters that a message keeps from each end of a long text.
const KEPT: usize = 20;
/// The longest spelling that a message offers whole.
const OFFERED: usize = 200;

/// Cuts the middle out of text that is too long for a message.
pub fn shorten(text: &str) -> Cow<'_, str> {
    let length = text.chars().count();
    if length <= 3 * KEPT {
        return text.into();
    }
    let head: String = text.chars().take(KEPT).collect();
    let tail: String = text.chars().skip(length - KEPT).collect();
    let unit = if text.bytes().all(|byte| byte.is_ascii_digit()) { "digits" } else { "characters" };
    format!("{head}…{tail} ({length} {unit})").into()
}

/// Shortens and quotes text, with invisible characters spelled out.
pub fn quote(text: &str) -> String {
    format!("{:?}", shorten(text))
}

/// Quotes a spelling that the user may want to send, and so shortens only a very long one.
pub fn offer(spelling: &str) -> String {
    if spelling.len() <= OFFERED { format!("{spelling:?}") } else { quote(spelling) }
}
