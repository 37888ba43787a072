//! One field's value, as text.

use std::borrow::Cow;
use std::cell::Cell;

use crate::core::Flaw;
use crate::request::fault::{Cause, Fault};
use crate::request::quote::{quote, shorten};
use crate::request::refusal::Refusal;

/// A value as it was sent, but for the differences that [`tidy`] removes.
#[derive(Clone, PartialEq)]
pub struct Value<'a> {
    pub text: Cow<'a, str>,
    /// Whether the text is the source of a JSON value that is not a string.
    pub is_json: bool,
    /// The text with each bare `+` of a query or a form kept as a plus, if a person may have meant that. It is never
    /// used for an answer, only to refuse a request that is ambiguous.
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

/// A value, and the name that it came under. The modules of `meaning` add a method for each kind that it can be read
/// as.
pub struct Given<'a> {
    pub name: &'static str,
    pub(super) value: Value<'a>,
    /// The field and the line that it came from, if it was not sent by itself but as a line of an L-system.
    pub(super) line: Option<(&'static str, usize)>,
    /// Whether reading it has dropped a space from among the cells of an L-system.
    pub lost_space: Cell<bool>,
}

impl<'a> Given<'a> {
    pub fn new(name: &'static str, value: Value<'a>) -> Self {
        Self { name, value, line: None, lost_space: Cell::default() }
    }

    pub fn text(&self) -> &str {
        &self.value.text
    }

    /// The text with each bare `+` kept as a plus, if the sender may have meant that.
    pub fn with_pluses(&self) -> Option<&str> {
        self.value.with_pluses.as_deref()
    }

    /// The field that the sender wrote it in.
    pub fn field(&self) -> &'static str {
        self.line.map_or(self.name, |(field, _)| field)
    }

    /// A refusal that reads as this value's name and then `rest`.
    pub fn invalid(&self, rest: &str) -> Refusal {
        Refusal::invalid(self.field(), self.sentence(rest))
    }

    /// The same, for a value that has a meaning but passes a limit.
    pub fn exceeded(&self, rest: &str) -> Refusal {
        Refusal::exceeded(self.field(), self.sentence(rest))
    }

    fn sentence(&self, rest: &str) -> String {
        let place = self.line.map(|(field, line)| format!("in line {line} of {field}, ")).unwrap_or_default();
        format!("{place}{} {rest}", self.name)
    }

    /// Blames this value for the model's refusal.
    pub fn check<T>(&self, made: Result<T, Flaw>) -> Result<T, Refusal> {
        made.map_err(|flaw| if flaw.is_too_large() { Self::exceeded } else { Self::invalid }(self, &flaw.to_string()))
    }

    /// Blames this value for a reading's fault.
    pub(super) fn blame(&self, fault: &Fault) -> Refusal {
        let is_past_limit = matches!(*fault.cause, Cause::PastLimit(_));
        let mut refusal =
            if is_past_limit { self.exceeded(&fault.to_string()) } else { self.invalid(&fault.to_string()) };
        if let (Cause::Ambiguous { spellings, .. }, Refusal::Invalid { meanings, .. }) = (&*fault.cause, &mut refusal) {
            meanings.clone_from(spellings);
        }
        refusal
    }

    /// Says what was sent, and then `rest`, such as "but must be an integer".
    pub(super) fn refuse(&self, rest: &str) -> Refusal {
        let Value { text, is_json, .. } = &self.value;
        let sent = if *is_json { shorten(text) } else { quote(text).into() };
        self.invalid(&format!("is {sent}, {rest}"))
    }
}
