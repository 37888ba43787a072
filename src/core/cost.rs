//! The price of each kind of work, in steps of about a nanosecond.
//!
//! `cargo bench --bench extremes` checks the prices against the clock. Raising a price can turn an answer into a
//! refusal, so check that "What is never refused" in `docs/api.md` still holds.

/// Handling one item in a loop: a link, an offset, a digit or a row.
pub const ITEM: usize = 4;
/// Beginning a small job, or sorting or searching for one item among few.
pub const JOB: usize = 20;

/// Faulting in fresh memory.
pub const fn touch(bytes: usize) -> usize {
    bytes / 2
}

/// Copying `cells` cells that lie in `runs` separate runs.
pub const fn copy(runs: usize, cells: usize) -> usize {
    (2 * runs).saturating_add(cells / 8)
}

/// Looking up a key of `bytes` bytes in a table of `known` keys. A large table misses the cache on every probe.
pub const fn look_up(known: usize, bytes: usize) -> usize {
    (if known < 4096 { JOB } else { 10 * JOB }) + bytes / 4
}

/// Adding a multiple of one counter to another.
pub const fn add(words: usize) -> usize {
    10 + words + words / 2
}

/// Adding two integers that have allocated at most so many words. A machine word allocates none.
#[inline]
pub const fn add_int(words: usize) -> usize {
    if words == 0 { ITEM } else { JOB + words }
}

/// The bytes that one or two integers hold, if they have allocated so many words.
#[inline]
pub const fn digits(words: usize) -> usize {
    if words == 0 { 0 } else { 32 + 12 * words }
}

/// The cache misses in reading `counters` counters of `words` words each. The price rises when they outgrow a core's
/// own cache, and again when they outgrow the shared cache.
pub const fn miss_cache(counters: usize, words: usize) -> usize {
    match counters * words {
        ..0x2_0000 => 0,
        0x2_0000..0x20_0000 => counters * (JOB / 2 + words / 2),
        _ => counters * (JOB + 8 * words),
    }
}

/// Multiplying two big integers, and adding the product to a third.
pub const fn multiply(words: usize, other_words: usize) -> usize {
    2 * JOB + words * other_words / 2 + words + other_words
}

/// Converting a number between two bases, which takes quadratic time.
pub const fn convert(words: usize) -> usize {
    2 * words * words
}

/// Narrowing a strip of parents by one pattern row, in `passes` over a block's width.
pub const fn narrow_strip(cells: usize, passes: usize, block_width: usize) -> usize {
    cells + passes * (6 + block_width / 12)
}

/// Working out π, and one angle's cosine and sine, to so many words.
pub const fn cosine_and_sine(words: usize) -> usize {
    100_000 + 400 * words * words
}
