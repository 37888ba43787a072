//! One field's value, as text.

use std::borrow::Cow;

use crate::core::Flaw;
use crate::request::fault::Fault;
use crate::request::quote::{quote, shorten};
use crate::request::refusal::Refusal;

/// A value as it was sent, but for the differences that [`tidy`] removes.
pub struct Value<'a> {
    pub text: Cow<'a, str>,
    /// Whether the text is the source of a JSON value that is not a string.
    pub is_json: bool,
    /// The other text that a query or a form may mean, in which each bare `+` is a plus and not a space.
    pub with_pluses: Option<Cow<'a, str>>,
}

impl<'a> Value<'a> {
    pub fn of_text(text: impl Into<Cow<'a, str>>) -> Self {
        Self { text: tidy(text.into()), is_json: false, with_pluses: None }
    }

    pub fn of_json(source: impl Into<Cow<'a, str>>) -> Self {
        Self { is_json: true, ..Self::of_text(source) }
    }
}

/// Removes what editors and web pages add to text: byte order marks, other line ends, and look-alikes of `-` and space.
pub fn tidy(mut text: Cow<'_, str>) -> Cow<'_, str> {
    // Python's csv module on Windows ends a line with the first of these.
    const CHANGES: [(&str, &str); 6] =
        [("\r\r\n", "\n"), ("\r\n", "\n"), ("\r", "\n"), ("\u{feff}", ""), ("\u{2212}", "-"), ("\u{a0}", " ")];
    if !text.is_ascii() || text.contains('\r') {
        for (sent, meant) in CHANGES {
            if text.contains(sent) {
                text = text.replace(sent, meant).into();
            }
        }
    }
    text
}

/// A value, and the name that it came under. The modules of `meaning` add a method for each kind that it can be read as.
pub struct Given<'a> {
    pub name: &'static str,
    pub(super) value: Value<'a>,
}

impl Given<'_> {
    /// Its text, and the one with pluses if there is one.
    pub fn texts(&self) -> impl Iterator<Item = &str> {
        std::iter::once(&*self.value.text).chain(self.value.with_pluses.as_deref())
    }

    /// A refusal that reads as this field's name and then `rest`.
    pub fn invalid(&self, rest: &str) -> Refusal {
        Refusal::invalid(self.name, format!("{} {rest}", self.name))
    }

    /// Blames this field for the model's refusal.
    pub fn check<T>(&self, made: Result<T, Flaw>) -> Result<T, Refusal> {
        made.map_err(|flaw| Refusal::flawed(self.name, &flaw))
    }

    /// Blames this field for a reading's fault.
    pub(super) fn blame(&self, fault: &Fault) -> Refusal {
        let detail = format!("{} {fault}", self.name);
        if fault.is_past_limit() { Refusal::exceeded(self.name, detail) } else { Refusal::invalid(self.name, detail) }
    }

    /// Says what was sent, and then `rest`, such as "but must be an integer".
    pub(super) fn refuse(&self, rest: &str) -> Refusal {
        let Value { text, is_json, .. } = &self.value;
        let sent = if *is_json { shorten(text) } else { quote(text).into() };
        self.invalid(&format!("is {sent}, {rest}"))
    }
}
