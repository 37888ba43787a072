//! Why a question has no answer.

use super::advice::Shrink;
use crate::core::{self, Budget, Cause};
use crate::request::Refusal;

/// What the sender is told.
#[derive(Debug)]
pub enum Error {
    Refused(Refusal),
    /// A batch is refused for the query with this number, from 1.
    InQuery(usize, Refusal),
    /// Nothing that the sender did.
    Internal,
}

/// Why a question stopped. The runner turns it into an [`Error`].
pub(super) enum Stop {
    Refused(Refusal),
    /// It is past a limit, and the runner may find advice.
    TooLarge(Box<TooLarge>),
    /// The budget has ended, and the runner asks the question what to blame.
    Spent(core::Error),
    /// The query with this number has stopped its batch.
    InQuery(usize, Box<Stop>),
    Internal,
}

/// A request that is too large.
pub(super) struct TooLarge {
    pub field: &'static str,
    /// Says why, in terms of what was sent.
    pub cause: String,
    /// How to look for a smaller request to advise.
    pub shrink: Option<Shrink>,
    /// What else may help. It is said whether or not a smaller request is found.
    pub hint: Option<String>,
    /// Which part of the budget has ended, if that is the cause.
    spent: Option<Cause>,
}

impl TooLarge {
    pub fn new(field: &'static str, cause: impl Into<String>) -> Self {
        Self { field, cause: cause.into(), shrink: None, hint: None, spent: None }
    }

    pub fn shrinking(self, shrink: impl Into<Option<Shrink>>) -> Self {
        Self { shrink: shrink.into(), ..self }
    }

    pub fn hinting(self, hint: impl Into<String>) -> Self {
        Self { hint: Some(hint.into()), ..self }
    }
}

impl Stop {
    /// If the budget has ended, says which limit that was, and has `explain` say why.
    pub fn explained(self, budget: &Budget, explain: impl FnOnce(core::Stage) -> TooLarge) -> Self {
        let Self::Spent(error) = self else { return self };
        let limit = match error.cause {
            Cause::Steps => format!("{} steps (--max-work-steps)", budget.max_steps()),
            Cause::Bytes => format!("{} bytes (--max-work-bytes)", budget.max_bytes()),
            Cause::Cancelled => return Self::Internal,
        };
        let too_large = explain(error.stage);
        let cause = format!("this question needs more than the limit of {limit}: {}", too_large.cause);
        TooLarge { cause, spent: Some(error.cause), ..too_large }.into()
    }

    /// Which part of the budget has ended, if that is why it stopped.
    pub fn spent_cause(&self) -> Option<Cause> {
        match self {
            Self::Spent(error) => Some(error.cause),
            Self::TooLarge(too_large) => too_large.spent,
            _ => None,
        }
    }

    pub fn in_query(self, number: usize) -> Self {
        Self::InQuery(number, self.into())
    }
}

impl From<Refusal> for Stop {
    fn from(refusal: Refusal) -> Self {
        Self::Refused(refusal)
    }
}

impl From<TooLarge> for Stop {
    fn from(too_large: TooLarge) -> Self {
        Self::TooLarge(too_large.into())
    }
}

impl From<core::Error> for Stop {
    fn from(error: core::Error) -> Self {
        Self::Spent(error)
    }
}

impl From<std::io::Error> for Stop {
    fn from(_: std::io::Error) -> Self {
        Self::Internal
    }
}
