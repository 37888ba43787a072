//! Why a request is not answered. Each message says what was sent and what is allowed.

/// New values for some fields, by name.
pub type Changes = Vec<(&'static str, String)>;

/// Why a request is refused.
#[derive(Debug, PartialEq, Eq)]
#[expect(missing_docs, reason = "each variant explains its fields")]
pub enum Refusal {
    /// The query or the body cannot be read.
    Malformed(String),
    /// A field is missing, unknown, repeated or wrong. If its text is in doubt, each of the `meanings` spells one
    /// reading.
    Invalid { field: String, detail: String, meanings: Vec<String> },
    /// A field has a meaning, but passes a limit. If there is `advice`, the request is answered with those changes.
    Exceeded { field: String, detail: String, advice: Changes },
}

impl Refusal {
    pub(crate) fn invalid(field: &str, detail: String) -> Self {
        Self::Invalid { field: field.into(), detail, meanings: Vec::new() }
    }

    pub(crate) fn exceeded(field: &str, detail: String) -> Self {
        Self::Exceeded { field: field.into(), detail, advice: Vec::new() }
    }

    /// Adds a remark to the message.
    pub(crate) fn noting(mut self, remark: &str) -> Self {
        let (Self::Malformed(detail) | Self::Invalid { detail, .. } | Self::Exceeded { detail, .. }) = &mut self;
        *detail = format!("{detail} ({remark})");
        self
    }
}
