//! Why one reading of a text fails, and how far it got.

use std::fmt;

use crate::core::{Flaw, Shape};
use crate::request::quote::{offer, quote};

/// Displays as the rest of a sentence whose subject is the field.
#[derive(Debug)]
pub struct Fault {
    pub cause: Box<Cause>,
    /// How far the reading got, outermost part first: say the item of a list, the entry in it, and the cell in that.
    progress: [usize; 4],
    /// Where it is, or what would help, each in parentheses.
    notes: String,
}

#[derive(Debug)]
pub enum Cause {
    /// Any fault that has been put into words.
    Wrong(String),
    /// The text has a meaning, but passes a fixed limit.
    PastLimit(String),
    /// A character may not be a cell here. Only the caller knows why not, and says so with [`Fault::explain_cell`].
    Foreign { cell: u8, place: Shape },
    /// The text has several meanings. Each is given in a spelling that has no other.
    Ambiguous { sent: String, spellings: Vec<String> },
}

impl Fault {
    pub fn new(cause: Cause) -> Self {
        Self { cause: Box::new(cause), progress: [0; 4], notes: String::new() }
    }

    pub fn wrong(message: impl Into<String>) -> Self {
        Self::new(Cause::Wrong(message.into()))
    }

    /// Text that does not follow a notation. `rest` is what was left of it to read.
    pub fn unexpected(rest: &str, expected: &str) -> Self {
        let found = if rest.trim().is_empty() { "ends".into() } else { format!("has {}", quote(rest.trim())) };
        Self::wrong(format!("{found} where {expected} belongs"))
    }

    /// Says that so many parts were read before the one in which this fault lies.
    pub fn after(mut self, parts: usize) -> Self {
        self.progress.rotate_right(1);
        self.progress[0] = parts;
        self
    }

    /// The one whose reading got further, which is likelier to be what the writer meant. This one wins a tie.
    pub fn or_further(self, other: Self) -> Self {
        if other.progress > self.progress { other } else { self }
    }

    /// Adds a remark to the message.
    pub fn noting(mut self, remark: &str) -> Self {
        self.notes = format!("{} ({remark})", self.notes);
        self
    }

    /// Puts a [`Cause::Foreign`] into words, and leaves any other as it is.
    pub fn explain_cell(mut self, words: impl FnOnce(u8, Shape) -> String) -> Self {
        if let Cause::Foreign { cell, place } = *self.cause {
            *self.cause = Cause::Wrong(words(cell, place));
        }
        self
    }

    /// Whether the text has too many meanings, and not too few.
    pub fn is_ambiguity(&self) -> bool {
        matches!(*self.cause, Cause::Ambiguous { .. })
    }
}

impl From<Flaw> for Fault {
    fn from(flaw: Flaw) -> Self {
        Self::wrong(flaw.to_string())
    }
}

impl fmt::Display for Fault {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &*self.cause {
            Cause::Wrong(message) | Cause::PastLimit(message) => out.write_str(message),
            Cause::Foreign { cell, .. } => write!(out, "has {:?}, which is no symbol", char::from(*cell)),
            Cause::Ambiguous { sent, spellings } => {
                let offers: Vec<_> = spellings.iter().map(|spelling| offer(spelling)).collect();
                write!(out, "has {sent}, which could mean {}; send the one that you mean", offers.join(" or "))
            }
        }?;
        out.write_str(&self.notes)
    }
}
