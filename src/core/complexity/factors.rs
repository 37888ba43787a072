//! Counts the different factors of each length in some words, from one suffix array.
//!
//! Sorted, the suffixes that begin with the same factor stand together. So a suffix brings a new factor at each length
//! that is greater than the prefix which it shares with the suffix before it.

use libsais::SuffixArrayConstruction;

use super::patches;
use crate::core::{Budget, Cause, Error, Grid, Steps, cost};

/// Ends each word in the joined text. No cell has this value.
const SEPARATOR: u8 = u8::MAX;

/// The steps to sort so many suffixes and compare their neighbours. A long text misses the cache.
pub fn price(cells: usize) -> Steps {
    Steps::of(10_000 + cells * if cells < 1 << 19 { 30 } else { 60 })
}

/// The number of different factors of each length from 1 to `size`. Each of the `words` is one line of cells, along any
/// axis.
pub fn count(words: Vec<Grid>, size: usize, budget: &mut Budget) -> Result<Vec<usize>, Error> {
    let length: usize = words.iter().map(|word| word.cells.len() + 1).sum();
    let mut text = Vec::new();
    budget.reserve(&mut text, length)?;
    for word in &words {
        text.extend_from_slice(&word.cells);
        text.push(SEPARATOR);
    }
    patches::free(words, budget);

    // By length: how many more factors there are of the next length.
    let mut changes = budget.filled(0isize, size + 1)?;
    budget.hold(2 * size_of::<i32>() * length)?;
    budget.spend(price(length))?;
    let mut shared_prefixes = shared_prefixes(&text).ok_or(Cause::Bytes)?.into_iter();
    for word in text.split_inclusive(|&cell| cell == SEPARATOR) {
        for (cells_left, shared) in (0..word.len()).rev().zip(&mut shared_prefixes) {
            let longest = cells_left.min(size);
            changes[longest.min(shared.cast_unsigned() as usize)] += 1;
            changes[longest] -= 1;
        }
    }

    budget.spend(cost::ITEM * size)?;
    let mut factors = 0;
    changes.pop();
    let add = |change: isize| {
        factors += change;
        factors.cast_unsigned()
    };
    Ok(changes.into_iter().map(add).collect())
}

/// For each suffix, in the text's order: the length of the prefix that it shares with the suffix sorted just before it.
/// It is `None` if the text is too long for 32 bits, or the library finds no memory.
fn shared_prefixes(text: &[u8]) -> Option<Vec<i32>> {
    i32::try_from(text.len()).ok()?;
    let sorted = SuffixArrayConstruction::for_text(text).in_owned_buffer32().single_threaded().run().ok()?;
    let (_, shared, _) = sorted.plcp_construction().single_threaded().run().ok()?.into_parts();
    Some(shared)
}
