//! Why the core refuses a question, and how messages repeat what was asked.

use std::borrow::Cow;

/// A refusal. `field` is the name of the input at fault.
#[derive(Debug, PartialEq, Eq)]
pub enum Error {
    /// The input has no meaning.
    Invalid { field: &'static str, detail: String },
    /// The input has a meaning, but passes a fixed limit.
    TooLarge { field: &'static str, detail: String },
    /// The budget's steps ran out.
    OutOfSteps { limit: u64 },
    /// The budget's bytes ran out.
    OutOfBytes { limit: usize },
    /// Nobody waits for the answer any more.
    Cancelled,
}

impl Error {
    pub(super) fn invalid(field: &'static str, detail: String) -> Self {
        Self::Invalid { field, detail }
    }
}

/// Cuts the middle out of text that is too long for a message.
pub fn shorten(text: &str) -> Cow<'_, str> {
    const KEPT: usize = 20;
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
