//! Why a request is not answered. Each message says what was sent and what is allowed.

/// New values for some fields, by name.
pub type Changes = Vec<(&'static str, String)>;

#[derive(Debug)]
pub enum Refusal {
    /// The query or the body cannot be read.
    Malformed(String),
    /// A field is missing, unknown, repeated or wrong.
    Invalid { field: String, detail: String },
    /// A field has a meaning, but passes a limit. If there is `advice`, the request is answered with those changes.
    Exceeded { field: String, detail: String, advice: Changes },
}

impl Refusal {
    pub fn invalid(field: &str, detail: String) -> Self {
        Self::Invalid { field: field.into(), detail }
    }

    pub fn exceeded(field: &str, detail: String) -> Self {
        Self::Exceeded { field: field.into(), detail, advice: Vec::new() }
    }

    /// Adds a remark to the message.
    pub fn noting(mut self, remark: &str) -> Self {
        let (Self::Malformed(detail) | Self::Invalid { detail, .. } | Self::Exceeded { detail, .. }) = &mut self;
        *detail = format!("{detail} ({remark})");
        self
    }
}
