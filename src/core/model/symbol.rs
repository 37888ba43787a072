//! Symbols and their order.

use std::ops::Deref;

use super::Flaw;

/// How many characters are symbols.
pub const MAX_SYMBOLS: usize = 89;

/// Every place in an alphabet, in order.
pub const PLACES: [u8; MAX_SYMBOLS] = {
    let mut places = [0; MAX_SYMBOLS];
    let mut place = 0;
    while place < MAX_SYMBOLS {
        places[place] = place as u8;
        place += 1;
    }
    places
};

/// Whether a character can be a symbol: printable ASCII that needs no escape in JSON and means nothing in a grid.
pub fn is_symbol(byte: u8) -> bool {
    matches!(byte, b' '..=b'~') && !br#"?/,:"\"#.contains(&byte)
}

/// Distinct symbols in order: space and `.` first, then ASCII order.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Alphabet {
    symbols: [u8; MAX_SYMBOLS],
    len: u8,
}

impl Alphabet {
    /// Sorts symbols, and drops repeats.
    pub(super) fn new(symbols: impl IntoIterator<Item = u8>) -> Self {
        let mut alphabet = Self { symbols: [0; MAX_SYMBOLS], len: 0 };
        let mut seen = 0u128;
        for symbol in symbols {
            if seen >> symbol & 1 == 0 {
                seen |= 1 << symbol;
                alphabet.symbols[usize::from(alphabet.len)] = symbol;
                alphabet.len += 1;
            }
        }
        alphabet.symbols[..alphabet.len.into()]
            .sort_unstable_by_key(|&symbol| (!matches!(symbol, b' ' | b'.'), symbol));
        alphabet
    }

    /// The distinct characters among some cells.
    pub(super) fn seen<'a>(cells: impl Iterator<Item = &'a u8>) -> impl Iterator<Item = u8> + Clone {
        let mut seen = [false; 256];
        cells.for_each(|&cell| seen[usize::from(cell)] = true);
        (b' '..=b'~').filter(move |&cell| seen[usize::from(cell)])
    }

    /// Where a symbol stands.
    pub fn place(&self, symbol: u8) -> Result<u8, Flaw> {
        let place = self.iter().position(|&known| known == symbol);
        place.map(|place| place as u8).ok_or_else(|| Flaw::UnknownSymbol { symbol, known: self.to_vec() })
    }

    /// For each character, its place, or [`FOREIGN`].
    pub(super) fn places(&self) -> [u8; 256] {
        let mut places = [FOREIGN; 256];
        self.iter().zip(0..).for_each(|(&symbol, place)| places[usize::from(symbol)] = place);
        places
    }
}

/// Stands in for the place of a character that is not in the alphabet.
pub(super) const FOREIGN: u8 = u8::MAX;

impl Deref for Alphabet {
    type Target = [u8];

    fn deref(&self) -> &[u8] {
        &self.symbols[..self.len.into()]
    }
}
