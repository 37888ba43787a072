//! Why a question has no answer.

use crate::core::{self, Budget, Cause};
use crate::request::Refusal;

#[derive(Debug)]
pub enum Error {
    Refused(Refusal),
    /// Nothing that the sender did.
    Internal,
}

impl Error {
    /// Blames `field` for the end of a budget. `way_out` says what would help.
    pub(super) fn over_budget(error: core::Error, budget: &Budget, field: &str, way_out: &str) -> Self {
        let limit = match error.cause {
            Cause::Steps => format!("{} steps (--max-work-steps)", budget.max_steps()),
            Cause::Bytes => format!("{} bytes (--max-work-bytes)", budget.max_bytes()),
            Cause::Cancelled => return Self::Internal,
        };
        Refusal::exceeded(field, format!("this question needs more than the limit of {limit}; {way_out}")).into()
    }

    /// For overhead, which fails only in a trial that is then repeated, or once the client has gone. Nobody reads it.
    pub(super) fn of_overhead(_: core::Error) -> Self {
        Self::Internal
    }
}

impl From<Refusal> for Error {
    fn from(refusal: Refusal) -> Self {
        Self::Refused(refusal)
    }
}

impl From<std::io::Error> for Error {
    fn from(_: std::io::Error) -> Self {
        Self::Internal
    }
}
