//! The price of reading a request and writing its answer, in the core's steps and bytes.

use crate::core::{Budget, Error};
use crate::request::{Fields, Kind};

/// The most steps that reading takes for a request of this length, and the most bytes that it holds meanwhile.
pub fn reading(length: usize, fields: &Fields<'_>) -> (usize, usize) {
    /// For each byte of the request: decoding it, and gathering the fields.
    const GATHER_STEPS: usize = 10;
    const HELD_BYTES: usize = 8;
    let steps: usize = fields.lengths().map(|(kind, bytes)| steps_a_byte(kind) * bytes).sum();
    (steps + GATHER_STEPS * length, HELD_BYTES * length)
}

/// A text is passed once for each reading, and a literal once more for each level of its brackets.
fn steps_a_byte(kind: Kind) -> usize {
    match kind {
        Kind::Grid => 60,
        Kind::Solid => 150,
        Kind::Map(&inner) | Kind::List(&inner) => 50 + steps_a_byte(inner),
        _ => 10,
    }
}

/// The steps and bytes that reading a request, and preparing a region, may take under any settings. Their sizes have
/// limits of their own, so a small budget for the other questions does not refuse them.
pub const FLOOR: (u64, usize) = (300_000_000, 32 << 20);

/// The most that tracing or deflating takes, for an encoder's measure of its effort.
pub const fn encode(effort: usize) -> usize {
    20_000 + 5 * effort
}

/// An answer that is still to be written, and has been charged for.
#[derive(Default)]
pub struct Printing {
    /// A bound on its length.
    pub bytes: usize,
}

impl Printing {
    /// The most bytes that a number of this many bits takes, with its quotes and a comma.
    pub fn length(bits: u64) -> usize {
        usize::try_from(4 + bits * 31 / 100).unwrap_or(usize::MAX)
    }

    /// Charges for text that is made a character at a time.
    pub fn text(&mut self, bytes: usize, budget: &mut Budget) -> Result<(), Error> {
        self.bytes += bytes;
        budget.hold(bytes)?;
        budget.spend(3 * bytes)
    }

    /// Charges for a number of this many bits. Writing it takes quadratic time.
    pub fn number(&mut self, bits: u64, budget: &mut Budget) -> Result<(), Error> {
        self.bytes += Self::length(bits);
        budget.hold(Self::length(bits))?;
        let bits = usize::try_from(bits).unwrap_or(usize::MAX);
        budget.spend(if bits <= 64 { 30 } else { 150 + bits / 2 + 2 * (bits / 64).pow(2) })
    }
}
