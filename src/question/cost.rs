//! The price of reading a request and encoding its answer, in the core's steps and bytes.

use crate::core::{Decimal, MAX_SYMBOLS, Steps};
use crate::request::{Fields, Given, Kind, MAX_LIST_ITEMS};

/// The most that reading a request takes.
pub struct ReadingPrice {
    pub steps: Steps,
    pub bytes: usize,
    /// Those of the bytes that are still held while the question is answered.
    pub kept_bytes: usize,
}

/// The price for a request of this length.
pub fn reading(length: usize, fields: &Fields<'_>) -> ReadingPrice {
    /// For each byte of the request: decoding it, and gathering the fields.
    const GATHER_STEPS: Steps = Steps(10);
    const HELD_BYTES: usize = 10;
    /// For each byte of the request: the fields' texts, the fractal and the patterns.
    const KEPT_BYTES: usize = 4;
    /// What a list of rules holds for each of its blocks, and the most blocks that it can have.
    const BLOCK_BYTES: usize = 160;
    const MOST_BLOCKS: usize = MAX_LIST_ITEMS * MAX_SYMBOLS;

    let mut steps = GATHER_STEPS * length;
    let mut bytes = HELD_BYTES * length;
    for (kind, given) in fields.each().filter(|&(kind, _)| passes(kind) > 0) {
        steps += text_steps(kind, given.text());
        if matches!(kind, Kind::List(Kind::Map(_))) {
            bytes += BLOCK_BYTES * (marks(given.text()) / 2).min(MOST_BLOCKS);
        }
    }
    ReadingPrice { steps, bytes, kept_bytes: KEPT_BYTES * length }
}

/// The characters that may begin a row or an item.
fn marks(text: &str) -> usize {
    text.bytes().filter(|&byte| !byte.is_ascii_alphanumeric() && byte != b'.').count()
}

/// The steps to read a grid, a map or a list.
fn text_steps(kind: Kind, text: &str) -> Steps {
    /// For one pass over a text: each byte, each mark, and each `\`, which makes a quoted item be copied.
    const BYTE_STEPS: Steps = Steps(3);
    const MARK_STEPS: Steps = Steps(15);
    const ESCAPE_STEPS: Steps = Steps(200);
    passes(kind) * (BYTE_STEPS * text.len() + MARK_STEPS * marks(text) + ESCAPE_STEPS * text.matches('\\').count())
}

/// What each query of a batch costs beside its own reading and work, and each byte of its answer.
pub const QUERY: Steps = Steps(250);
pub const ANSWER_BYTE: Steps = Steps(2);

/// The price of taking apart a batch of this `length`, and of reading its `fixed` fields.
pub fn batch(length: usize, sent: &Fields<'_>, fixed: &Fields<'_>) -> ReadingPrice {
    /// For each byte: decoding, gathering, and cutting into queries and values.
    const STEPS: Steps = Steps(12);
    let ReadingPrice { steps, bytes, kept_bytes } = reading(fixed.length(), fixed);
    // The decoded body, each value's text, and for a doubtful `+` its other text.
    let doubtful: usize = sent.each().filter_map(|(_, given)| given.with_pluses()).map(str::len).sum();
    ReadingPrice { steps: steps + STEPS * length, bytes: bytes + length + sent.length() + doubtful, kept_bytes }
}

/// The steps for the fields that one query of a batch has read.
#[inline]
pub fn reads(fields: &Fields<'_>) -> Steps {
    /// Whatever reads a grid or a map also makes something of it, such as a fractal.
    const SETTING_UP: Steps = Steps(1500);
    let steps = |(kind, given): (Kind, &Given<'_>)| match given.text() {
        text if passes(kind) > 0 => SETTING_UP + 2 * text_steps(kind, text),
        text if text.len() < 20 && text.bytes().all(|byte| byte.is_ascii_digit()) => Steps(2) * text.len(),
        // A long integer is converted to digits and back, in quadratic time.
        text => {
            let words = usize::try_from(given.most_bits() / 64).unwrap_or(usize::MAX).min(1 << 20);
            Steps::of(200 + 10 * text.len() + 6 * words * words)
        }
    };
    fields.each_read().map(steps).sum()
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
pub const FLOOR: (Steps, usize) = (Steps(300_000_000), 32 << 20);

/// The most that tracing or deflating takes, for an encoder's measure of its effort.
pub fn encode(effort: usize) -> Steps {
    Steps(20_000) + Steps(5) * effort
}

/// Reading a decimal, and the few products and quotients that turn it into a position.
#[inline]
pub fn decimal(value: &Decimal) -> Steps {
    let words = value.digits.words() + value.places as usize / 19;
    Steps::of(if words == 0 { 20 } else { 2000 + 20 * words * words })
}
