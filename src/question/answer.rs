//! An answer, ready to send.

use std::fmt::{self, Display};
use std::io::Write;

use num_bigint::BigUint;
use serde::{Serialize, Serializer};

use super::Error;
use super::cost::{self, Printing};
use crate::core::Budget;
use crate::encode::{Encoder, Format, Gzip};

/// Answers up to this size are bounded by the number of connections, so they are never refused for room.
pub const SMALL_ANSWER_BYTES: usize = 32 << 10;

/// The most effort that goes into learning whether an answer of unknown length is small.
const SHORT_EFFORT: usize = 4 << 20;
/// Fewer bytes than this are not worth compressing.
const LEAST_GZIP_BYTES: usize = 1 << 10;

pub struct Answer {
    pub format: Format,
    pub content: Content,
    /// Whether the content is compressed with gzip.
    pub gzipped: bool,
}

pub enum Content {
    Whole(Vec<u8>),
    Streamed(Box<dyn Encoder>),
}

impl Answer {
    /// An answer that serialises as its JSON and displays as its text.
    pub(super) fn written(
        format: Format,
        answer: &(impl Serialize + Display),
        printing: &Printing,
    ) -> Result<Self, Error> {
        let mut bytes = Vec::with_capacity(printing.bytes + 128);
        match format {
            Format::Json => serde_json::to_writer(&mut bytes, answer).map_err(std::io::Error::from)?,
            Format::Text => write!(bytes, "{answer}")?,
            Format::Png | Format::Npy | Format::Svg => return Err(Error::Internal),
        }
        Ok(Self::whole(format, bytes))
    }

    /// The text for a list that was asked to hold nothing: how many items there are.
    pub(super) fn number_as_text(number: &impl Display) -> Self {
        Self::whole(Format::Text, format!("{number}\n").into_bytes())
    }

    pub fn whole(format: Format, bytes: Vec<u8>) -> Self {
        Self { format, content: Content::Whole(bytes), gzipped: false }
    }

    /// An encoder's output. It is streamed unless it is small or soon made, and so may turn out small.
    pub(super) fn encoded(format: Format, mut encoder: Box<dyn Encoder>, budget: &mut Budget) -> Result<Self, Error> {
        match (encoder.length(), usize::try_from(encoder.effort())) {
            (Some(length), _) if length <= SMALL_ANSWER_BYTES as u64 => {}
            (None, Ok(effort)) if effort <= SHORT_EFFORT => {
                budget.overhead(cost::encode(effort)).map_err(Error::of_overhead)?;
            }
            _ => return Ok(Self { format, content: Content::Streamed(encoder), gzipped: false }),
        }
        Ok(Self::whole(format, encoder.finish()?))
    }

    /// The same answer, compressed if `gzip` allows and it is worth it.
    pub fn packed(self, gzip: bool, budget: &mut Budget) -> Result<Self, Error> {
        let encoder = match self.content {
            _ if !gzip || self.format.is_compressed() => return Ok(self),
            Content::Whole(ref bytes) if bytes.len() < LEAST_GZIP_BYTES => return Ok(self),
            Content::Whole(bytes) => Gzip::of_bytes(bytes),
            Content::Streamed(encoder) => Gzip::of_encoder(encoder),
        };
        Ok(Self { gzipped: true, ..Self::encoded(self.format, Box::new(encoder), budget)? })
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
