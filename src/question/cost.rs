//! The price of reading a request and writing its answer, in the core's steps and bytes.

use crate::core::{Budget, Error, MAX_SYMBOLS};
use crate::request::{Fields, Kind, MAX_LIST_ITEMS};

/// The most steps that reading takes for a request of this length, and the most bytes that it holds meanwhile.
pub fn reading(length: usize, fields: &Fields<'_>) -> (usize, usize) {
    /// For each byte of the request: decoding it, and gathering the fields.
    const GATHER_STEPS: usize = 10;
    const HELD_BYTES: usize = 10;
    /// For one pass over a text: each byte, each mark that may begin a row or an item, and each `\`, which makes a
    /// quoted item be copied.
    const BYTE_STEPS: usize = 3;
    const MARK_STEPS: usize = 15;
    const ESCAPE_STEPS: usize = 100;
    /// What a list of rules holds for each of its blocks, and the most blocks that it can have.
    const BLOCK_BYTES: usize = 160;
    const MOST_BLOCKS: usize = MAX_LIST_ITEMS * MAX_SYMBOLS;

    let mut steps = GATHER_STEPS * length;
    let mut bytes = HELD_BYTES * length;
    for (kind, given) in fields.each().filter(|&(kind, _)| passes(kind) > 0) {
        for text in given.texts() {
            let marks = text.bytes().filter(|&byte| !byte.is_ascii_alphanumeric() && byte != b'.').count();
            let escapes = text.matches('\\').count();
            steps += passes(kind) * (BYTE_STEPS * text.len() + MARK_STEPS * marks + ESCAPE_STEPS * escapes);
            if matches!(kind, Kind::List(Kind::Map(_))) {
                bytes += BLOCK_BYTES * (marks / 2).min(MOST_BLOCKS);
            }
        }
    }
    (steps, bytes)
}

/// About the most passes over a text: one for each of its readings, and in a literal for each level of its brackets.
fn passes(kind: Kind) -> usize {
    match kind {
        Kind::Grid => 8,
        Kind::Solid => 14,
        Kind::Map(&inner) => 8 + passes(inner),
        Kind::List(&inner) => 2 + passes(inner),
        _ => 0,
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
