//! Why work stops before it has an answer.

/// The end of a budget.
#[derive(Debug, PartialEq, Eq)]
pub enum Error {
    /// Its steps ran out.
    OutOfSteps { limit: u64 },
    /// Its bytes ran out.
    OutOfBytes { limit: usize },
    /// Nobody waits for the answer any more.
    Cancelled,
}
