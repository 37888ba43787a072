//! The price of reading a request and encoding its answer, in the core's steps and bytes.

use crate::core::MAX_SYMBOLS;
use crate::request::{Fields, Kind, MAX_LIST_ITEMS};

/// The most that reading a request takes.
pub struct ReadingPrice {
    pub steps: usize,
    pub bytes: usize,
    /// Those of the bytes that are still held while the question is answered.
    pub kept_bytes: usize,
}

/// The price for a request of this length.
pub fn reading(length: usize, fields: &Fields<'_>) -> ReadingPrice {
    /// For each byte of the request: decoding it, and gathering the fields.
    const GATHER_STEPS: usize = 10;
    const HELD_BYTES: usize = 10;
    /// For each byte of the request: the fields' texts, the fractal and the patterns.
    const KEPT_BYTES: usize = 4;
    /// For one pass over a text: each byte, each mark that may begin a row or an item, and each `\`, which makes a
    /// quoted item be copied.
    const BYTE_STEPS: usize = 3;
    const MARK_STEPS: usize = 15;
    const ESCAPE_STEPS: usize = 200;
    /// What a list of rules holds for each of its blocks, and the most blocks that it can have.
    const BLOCK_BYTES: usize = 160;
    const MOST_BLOCKS: usize = MAX_LIST_ITEMS * MAX_SYMBOLS;

    let mut steps = GATHER_STEPS * length;
    let mut bytes = HELD_BYTES * length;
    for (kind, given) in fields.each().filter(|&(kind, _)| passes(kind) > 0) {
        let text = given.text();
        let marks = text.bytes().filter(|&byte| !byte.is_ascii_alphanumeric() && byte != b'.').count();
        let escapes = text.matches('\\').count();
        steps += passes(kind) * (BYTE_STEPS * text.len() + MARK_STEPS * marks + ESCAPE_STEPS * escapes);
        if matches!(kind, Kind::List(Kind::Map(_))) {
            bytes += BLOCK_BYTES * (marks / 2).min(MOST_BLOCKS);
        }
    }
    ReadingPrice { steps, bytes, kept_bytes: KEPT_BYTES * length }
}

/// About the most passes over a text: one for each of its readings, and in a literal for each level of its brackets.
fn passes(kind: Kind) -> usize {
    match kind {
        Kind::Grid | Kind::LSystem => 8,
        Kind::Solid => 14,
        Kind::Map(&inner) | Kind::Weights(&inner) => 8 + passes(inner),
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
