//! A substitution: one block for each symbol.

use super::{Alphabet, Flaw, Grid, MAX_SYMBOLS, Set, low_bits};

/// The most rows or columns in a block, so that a set of offsets fits in a `u64`.
pub const MAX_BLOCK_SIDE: usize = 64;

/// Maps each symbol to a block. Inside the core a symbol is its place in the rule's alphabet.
#[derive(Debug, Clone)]
pub struct Rule {
    alphabet: Alphabet,
    height: usize,
    width: usize,
    /// Indexed by row, then symbol, then column.
    cells: Vec<u8>,
}

impl Rule {
    /// Checks a map from symbols to blocks, whose keys are distinct symbols.
    pub fn new(blocks: &[(u8, Grid)]) -> Result<Self, Flaw> {
        let (first_symbol, first) = blocks.first().ok_or(Flaw::NoSymbols)?;
        if blocks.len() > MAX_SYMBOLS {
            return Err(Flaw::TooManySymbols { count: blocks.len(), limit: MAX_SYMBOLS });
        }
        check_block_size(first)?;

        let alphabet = Alphabet::new(blocks.iter().map(|(symbol, _)| *symbol));
        let mut rule = Self::from_fn(alphabet, first.height, first.width, |_, _, _| 0);
        for (symbol, block) in blocks {
            let sizes = [first, block].map(|block| (block.height, block.width));
            if sizes[0] != sizes[1] {
                return Err(Flaw::UnevenBlocks { symbols: [*first_symbol, *symbol], sizes });
            }
            let place = alphabet.place(*symbol)?;
            for (row, cells) in block.rows().enumerate() {
                for (at, &cell) in (rule.start_of(place, row)..).zip(cells) {
                    rule.cells[at] = alphabet.place(cell)?;
                }
            }
        }
        Ok(rule)
    }

    /// Builds a rule from `cell(symbol, row, column)`.
    pub(super) fn from_fn(
        alphabet: Alphabet,
        height: usize,
        width: usize,
        cell: impl Fn(u8, usize, usize) -> u8,
    ) -> Self {
        let mut cells = Vec::with_capacity(alphabet.len() * height * width);
        for row in 0..height {
            for symbol in 0..alphabet.len() as u8 {
                cells.extend((0..width).map(|column| cell(symbol, row, column)));
            }
        }
        Self { alphabet, height, width, cells }
    }

    /// The rule's own symbols, before any is renamed.
    pub fn alphabet(&self) -> &Alphabet {
        &self.alphabet
    }

    /// The number of symbols.
    pub fn symbols(&self) -> usize {
        self.alphabet.len()
    }

    /// The set of them all.
    pub(in crate::core) fn any(&self) -> Set {
        low_bits(self.symbols()) as Set
    }

    /// The rows in a block.
    pub fn height(&self) -> usize {
        self.height
    }

    /// The columns in a block.
    pub fn width(&self) -> usize {
        self.width
    }

    /// One row of a symbol's block.
    pub fn row(&self, symbol: u8, row: usize) -> &[u8] {
        &self.cells[self.start_of(symbol, row)..][..self.width]
    }

    /// Every block's first row, then every block's second row, and so on.
    pub(in crate::core) fn cells(&self) -> &[u8] {
        &self.cells
    }

    fn start_of(&self, symbol: u8, row: usize) -> usize {
        (row * self.symbols() + usize::from(symbol)) * self.width
    }

    /// The rule mirrored in its main diagonal.
    pub(in crate::core) fn transposed(&self) -> Self {
        Self::from_fn(self.alphabet, self.width, self.height, |symbol, row, column| self.row(symbol, column)[row])
    }
}

/// Refuses blocks that are too large, and the 1×1 block, which would never grow.
pub(super) fn check_block_size(&Grid { height, width, .. }: &Grid) -> Result<(), Flaw> {
    match height.max(width) {
        1 => Err(Flaw::BlockOfOneCell),
        ..=MAX_BLOCK_SIDE => Ok(()),
        _ => Err(Flaw::BlockTooLarge { height, width, limit: MAX_BLOCK_SIDE }),
    }
}
