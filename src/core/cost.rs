//! The price of each kind of work, in steps of about a nanosecond.
//!
//! `cargo bench --bench extremes` checks the prices against the clock. Raising a price can turn an answer into a
//! refusal, so check that "What is never refused" in `docs/api.md` still holds.

use super::Steps;

/// Handling one item in a loop: a link, an offset, a digit or a row.
pub const ITEM: Steps = Steps(4);
/// Beginning a small job, or sorting or searching for one item among few.
pub const JOB: Steps = Steps(20);

/// Faulting in fresh memory.
#[inline]
pub fn touch(bytes: usize) -> Steps {
    Steps::of(bytes / 2)
}

/// Copying `cells` cells that lie in `runs` separate runs.
#[inline]
pub fn copy(runs: usize, cells: usize) -> Steps {
    Steps(2) * runs + Steps::of(cells / 8)
}

/// Looking up a key of `bytes` bytes in a table of `known` keys. A large table misses the cache on every probe.
#[inline]
pub fn look_up(known: usize, bytes: usize) -> Steps {
    (if known < 4096 { JOB } else { 10 * JOB }) + Steps::of(bytes / 4)
}

/// Adding a multiple of one counter to another.
#[inline]
pub fn add(words: usize) -> Steps {
    Steps::of(10 + words + words / 2)
}

/// Adding two integers that have allocated at most so many words. A machine word allocates none.
#[inline]
pub fn add_int(words: usize) -> Steps {
    if words == 0 { ITEM } else { JOB + Steps::of(words) }
}

/// The heap bytes of an integer, or of a pair of them, that has allocated `words` words in all.
#[inline]
pub const fn digits(words: usize) -> usize {
    if words == 0 { 0 } else { 32 + 12 * words }
}

/// The cache misses in reading `counters` counters of `words` words each. The price rises when they outgrow a core's
/// own cache, and again when they outgrow the shared cache.
#[inline]
pub fn miss_cache(counters: usize, words: usize) -> Steps {
    match counters * words {
        ..0x2_0000 => Steps::ZERO,
        0x2_0000..0x20_0000 => counters * (JOB / 2 + Steps::of(words / 2)),
        _ => counters * (JOB + Steps(8) * words),
    }
}

/// Multiplying two big integers, and adding the product to a third.
#[inline]
pub fn multiply(words: usize, other_words: usize) -> Steps {
    2 * JOB + Steps::of(words * other_words / 2 + words + other_words)
}

/// Converting a number between two bases, which takes quadratic time.
#[inline]
pub fn convert(words: usize) -> Steps {
    Steps(2) * words * words
}

/// Narrowing a strip of parents by one pattern row, in `passes` over a block's width.
#[inline]
pub fn narrow_strip(cells: usize, passes: usize, block_width: usize) -> Steps {
    Steps::of(cells + passes * (6 + block_width / 12))
}

/// Working out π, and one angle's cosine and sine, to so many words.
#[inline]
pub fn cosine_and_sine(words: usize) -> Steps {
    Steps(100_000) + Steps(400) * words * words
}
