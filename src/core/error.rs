//! Why work stops before it has an answer, and how far it had come.

/// The budget ran out, or the work was cancelled.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Error {
    /// What ran out.
    pub cause: Cause,
    /// What was being done, which says what a smaller question should change.
    pub stage: Stage,
}

/// What ran out.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Cause {
    /// The steps.
    Steps,
    /// The bytes.
    Bytes,
    /// The budget's watcher has stopped the work.
    Cancelled,
}

/// A part of a question's work.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Stage {
    /// Work that grows with the pattern or the boxes.
    Size,
    /// Work that grows with the depth.
    Levels,
    /// The count is known, and the matches to skip are being passed.
    Skipping,
    /// The count is known, and this many matches or patterns are listed.
    Listed(usize),
    /// Components are being counted, and the work has kept growing for so many levels.
    Growing(usize),
    /// A curve is being drawn that has very many strokes for each pixel.
    Crowded,
    /// A recurrence is being sought.
    Recurrence,
    /// The answer is known, and is being written.
    Printing,
}

impl From<Cause> for Error {
    fn from(cause: Cause) -> Self {
        Self { cause, stage: Stage::Size }
    }
}

impl Stage {
    /// Returns a function that marks an error as having happened in this stage.
    pub fn blame(self) -> impl Fn(Error) -> Error {
        move |error| Error { stage: self, ..error }
    }
}
