//! An answer, ready to send.

mod algebra;
mod coordinate;
mod printer;
mod schema;

use std::io;

pub use self::algebra::{Fraction, Sum};
pub use self::coordinate::Coordinate;
pub use self::printer::{AsString, Decimal, Lazy, Printer, Rounded, SignedDecimal};
pub use self::schema::schema_of;
use super::{Stop, cost};
use crate::core::Budget;
use crate::encode::{Encoder, Format, Gzip};

/// An answer up to this size needs no stream slot. A connection holds only one, so their memory is already bounded.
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

impl Content {
    /// The memory that a stream holds.
    pub fn held_bytes(&self) -> usize {
        if let Self::Streamed(encoder) = self { encoder.held_bytes() } else { 0 }
    }

    /// Hands over each chunk as it is made.
    #[inline]
    pub fn each_chunk<E: From<io::Error>>(self, mut take: impl FnMut(Vec<u8>) -> Result<(), E>) -> Result<(), E> {
        match self {
            Self::Whole(bytes) => take(bytes)?,
            Self::Streamed(mut encoder) => {
                while !encoder.is_done() {
                    take(encoder.step()?)?;
                }
            }
        }
        Ok(())
    }
}

impl Answer {
    pub fn whole(format: Format, bytes: Vec<u8>) -> Self {
        Self { format, content: Content::Whole(bytes), gzipped: false }
    }

    /// An encoder's output. It is made at once if it is small, or quick to make and perhaps small. Otherwise it is
    /// streamed.
    pub(super) fn encoded(format: Format, mut encoder: Box<dyn Encoder>, budget: &mut Budget) -> Result<Self, Stop> {
        match (encoder.length(), usize::try_from(encoder.effort())) {
            (Some(length), _) if length <= SMALL_ANSWER_BYTES as u64 => {}
            (None, Ok(effort)) if effort <= SHORT_EFFORT => {
                budget.overhead(cost::encode(effort))?;
            }
            _ => return Ok(Self { format, content: Content::Streamed(encoder), gzipped: false }),
        }
        Ok(Self::whole(format, encoder.finish()?))
    }

    /// The same answer, compressed if `gzip` allows and it is worth it.
    pub(super) fn compressed(self, gzip: bool, budget: &mut Budget) -> Result<Self, Stop> {
        let encoder = match self.content {
            _ if !gzip || self.format.is_compressed() => return Ok(self),
            Content::Whole(ref bytes) if bytes.len() < LEAST_GZIP_BYTES => return Ok(self),
            Content::Whole(bytes) => Gzip::of_bytes(bytes),
            Content::Streamed(encoder) => Gzip::of_encoder(encoder),
        };
        Ok(Self { gzipped: true, ..Self::encoded(self.format, Box::new(encoder), budget)? })
    }
}
