//! The price of each kind of work, in steps of about a nanosecond.
//!
//! `cargo bench --bench extremes` checks them against the clock. Raising one can turn an answer into a refusal, so
//! see that the manual's "What is never refused" still holds.

/// Handling one item in a loop: a link, an offset, a digit or a row.
pub const ITEM: usize = 4;
/// Beginning a small job, or sorting or searching for one item among few.
pub const JOB: usize = 20;

/// Faulting in fresh memory.
pub const fn touch(bytes: usize) -> usize {
    bytes / 2
}

/// Copying `cells` that lie in so many runs.
pub const fn copy(runs: usize, cells: usize) -> usize {
    (2 * runs).saturating_add(cells / 8)
}

/// Looking up a key of so many bytes among `known` others. A large table misses the cache on every probe.
pub const fn look_up(known: usize, bytes: usize) -> usize {
    (if known < 4096 { JOB } else { 10 * JOB }) + bytes / 4
}

/// Adding a multiple of one counter to another.
pub const fn add(words: usize) -> usize {
    10 + words + words / 2
}

/// Reaching counters that no longer fit in a core's own cache, or in the shared one.
pub const fn miss_cache(counters: usize, words: usize) -> usize {
    match counters * words {
        ..0x2_0000 => 0,
        0x2_0000..0x20_0000 => counters * (JOB / 2 + words / 2),
        _ => counters * (JOB + 8 * words),
    }
}

/// Multiplying two big integers into a new one, and adding it to another.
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
