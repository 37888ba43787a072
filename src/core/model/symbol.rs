//! Symbols, their order, and sets of them.

use std::ops::Deref;

use super::Flaw;

/// The most symbols in a rule, so that a set of them fits in a `u16`.
pub const MAX_SYMBOLS: usize = 16;

/// Every place in an alphabet, in order.
pub const PLACES: [u8; MAX_SYMBOLS] = [0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15];

/// A set of symbols. Bit `i` stands for the symbol at place `i` in the rule's alphabet.
pub type Set = u16;

/// Whether a character can be a symbol: printable ASCII that needs no escape in JSON and means nothing in a grid.
pub fn is_symbol(byte: u8) -> bool {
    matches!(byte, b' '..=b'~') && !br#"?/,:"\"#.contains(&byte)
}

/// Distinct symbols in order: space and `.` first, then ASCII order.
#[derive(Debug, Clone, Copy)]
pub struct Alphabet {
    symbols: [u8; MAX_SYMBOLS],
    len: usize,
}

impl Alphabet {
    /// Sorts at most [`MAX_SYMBOLS`] symbols, and drops repeats.
    pub(super) fn new(symbols: impl IntoIterator<Item = u8>) -> Self {
        let mut alphabet = Self { symbols: [0; MAX_SYMBOLS], len: 0 };
        for symbol in symbols {
            if !alphabet.contains(&symbol) {
                alphabet.symbols[alphabet.len] = symbol;
                alphabet.len += 1;
            }
        }
        alphabet.symbols[..alphabet.len].sort_unstable_by_key(|&symbol| (!matches!(symbol, b' ' | b'.'), symbol));
        alphabet
    }

    /// Where a symbol stands.
    pub fn place(&self, symbol: u8) -> Result<u8, Flaw> {
        let place = self.iter().position(|&known| known == symbol);
        place.map(|place| place as u8).ok_or_else(|| Flaw::UnknownSymbol { symbol, known: self.to_vec() })
    }

    /// The symbol that a cell of a grid stands for: itself, except that `x` is `X` unless it is a symbol.
    pub fn meaning(&self, cell: u8) -> u8 {
        if cell == b'x' && !self.contains(&cell) { b'X' } else { cell }
    }
}

impl Deref for Alphabet {
    type Target = [u8];

    fn deref(&self) -> &[u8] {
        &self.symbols[..self.len]
    }
}

/// The mask with the lowest `count` bits set, for `count` from 1 to 64.
pub fn low_bits(count: usize) -> u64 {
    u64::MAX >> (64 - count)
}

/// The places of a mask's set bits, lowest first.
pub fn bits(mask: impl Into<u64>) -> impl Iterator<Item = usize> {
    let mut mask = mask.into();
    std::iter::from_fn(move || {
        let place = (mask != 0).then(|| mask.trailing_zeros() as usize);
        mask &= mask.wrapping_sub(1);
        place
    })
}
