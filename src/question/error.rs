//! Why a question has no answer.

use crate::core;
use crate::request::Refusal;

#[derive(Debug)]
pub enum Error {
    Refused(Refusal),
    /// Nothing that the sender did.
    Internal,
}

impl Error {
    /// Blames `field` for the end of a budget. `way_out` says what would help.
    pub(super) fn over_budget(error: &core::Error, field: &str, way_out: &str) -> Self {
        let limit = match error {
            core::Error::OutOfSteps { limit } => format!("{limit} steps (--max-work-steps)"),
            core::Error::OutOfBytes { limit } => format!("{limit} bytes (--max-work-bytes)"),
            core::Error::Cancelled => return Self::Internal,
        };
        Refusal::exceeded(field, format!("this question needs more than the limit of {limit}; {way_out}")).into()
    }
}

impl From<Refusal> for Error {
    fn from(refusal: Refusal) -> Self {
        Self::Refused(refusal)
    }
}

/// For overhead, which fails only in a trial that is then repeated, or once the client has gone. Nobody reads it.
impl From<core::Error> for Error {
    fn from(_: core::Error) -> Self {
        Self::Internal
    }
}

impl From<std::io::Error> for Error {
    fn from(_: std::io::Error) -> Self {
        Self::Internal
    }
}

/// A depth that should fit, for work that ran out after so many levels. The lowest levels often cost the most.
pub(super) fn depth_within(levels: usize) -> usize {
    levels * 2 / 3
}
