//! An answer, ready to send.

use std::fmt::{self, Display};

use num_bigint::BigUint;
use serde::{Serialize, Serializer};

use super::Error;
use crate::encode::{Encoder, Format};

/// Answers up to this size are bounded by the number of connections, so they are never refused for room.
pub const SMALL_ANSWER_BYTES: usize = 32 << 10;

pub struct Answer {
    pub format: Format,
    pub content: Content,
}

pub enum Content {
    Whole(Vec<u8>),
    Streamed(Box<dyn Encoder>),
}

impl Answer {
    /// An answer that serialises as its JSON and displays as its text.
    pub(super) fn written(format: Format, answer: &(impl Serialize + Display)) -> Result<Self, Error> {
        let bytes = match format {
            Format::Json => serde_json::to_vec(answer).map_err(std::io::Error::from)?,
            Format::Text => answer.to_string().into_bytes(),
            Format::Png | Format::Npy | Format::Svg => return Err(Error::Internal),
        };
        Ok(Self { format, content: Content::Whole(bytes) })
    }

    /// An encoder's output, streamed unless it is small.
    pub(super) fn encoded(format: Format, mut encoder: Box<dyn Encoder>) -> Result<Self, Error> {
        let whole = encoder.effort() <= SMALL_ANSWER_BYTES as u64;
        Ok(Self { format, content: if whole { Content::Whole(encoder.finish()?) } else { Content::Streamed(encoder) } })
    }
}

/// An integer that JSON carries as a string, so that no client rounds it.
pub(super) struct Decimal(pub BigUint);

impl Display for Decimal {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        // A big integer allocates as it prints.
        match u64::try_from(&self.0) {
            Ok(word) => word.fmt(out),
            Err(_) => self.0.fmt(out),
        }
    }
}

impl Serialize for Decimal {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

/// A list whose items are made as they are written.
pub(super) struct Lazy<I>(pub I);

impl<I: Iterator<Item: Serialize> + Clone> Serialize for Lazy<I> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.0.clone())
    }
}
