//! Symbols, and sets of them.

use super::{Error, quote};

/// A set of symbols. Bit `i` stands for the symbol at place `i` in the alphabet.
pub(super) type Set = u16;

/// Reads one symbol: a printable ASCII character that is not part of the request syntax.
pub fn symbol(field: &'static str, text: &str) -> Result<u8, Error> {
    match *text.as_bytes() {
        [byte @ b' '..=b'~'] if !br#"?/,:"\"#.contains(&byte) => Ok(byte),
        _ => Err(Error::invalid(
            field,
            format!(
                "{field} has {} where a symbol belongs: one printable ASCII character other than ? / , : \" \\",
                quote(text)
            ),
        )),
    }
}

/// Sorts symbols into an alphabet: space and `.` first, then ASCII order.
pub(super) fn sort(symbols: &mut [u8]) {
    symbols.sort_unstable_by_key(|&symbol| (!matches!(symbol, b' ' | b'.'), symbol));
}

/// Quotes symbols for a message.
pub(super) fn list(symbols: &[u8]) -> String {
    let quoted: Vec<_> = symbols.iter().map(|&symbol| format!("{:?}", char::from(symbol))).collect();
    quoted.join(", ")
}

/// The mask with the lowest `count` bits set, for `count` from 1 to 64.
pub(super) fn low_bits(count: usize) -> u64 {
    u64::MAX >> (64 - count)
}

/// The places of a mask's set bits, lowest first.
pub(super) fn bits(mask: impl Into<u64>) -> impl Iterator<Item = usize> {
    let mut mask = mask.into();
    std::iter::from_fn(move || {
        let place = (mask != 0).then(|| mask.trailing_zeros() as usize);
        mask &= mask.wrapping_sub(1);
        place
    })
}
