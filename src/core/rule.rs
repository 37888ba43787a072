//! A substitution: one block for each symbol.

use super::{Error, Grid, symbol};

/// The most rows or columns in a block, so that a set of offsets fits in a `u64`.
pub const MAX_BLOCK_SIDE: usize = 64;
/// The most symbols in a rule, so that a set of them fits in a `u16`.
pub const MAX_SYMBOLS: usize = 16;

/// Maps each symbol to a block. Inside the core a symbol is its place in the alphabet.
#[derive(Debug, Clone)]
pub struct Rule {
    alphabet: Vec<u8>,
    height: usize,
    width: usize,
    /// Indexed by row, then symbol, then column.
    cells: Vec<u8>,
}

impl Rule {
    /// Checks a map from symbols to blocks, whose keys are distinct symbols.
    pub fn new(blocks: &[(u8, Grid)]) -> Result<Self, Error> {
        const FIELD: &str = "rule";
        let Some((first_symbol, first)) = blocks.first() else {
            return Err(Error::invalid(FIELD, "rule has no symbols, but needs at least one".into()));
        };
        if blocks.len() > MAX_SYMBOLS {
            let detail = format!("rule has {} symbols, but the fixed limit is {MAX_SYMBOLS}", blocks.len());
            return Err(Error::TooLarge { field: FIELD, detail });
        }
        check_block_size(FIELD, first)?;

        let mut alphabet: Vec<u8> = blocks.iter().map(|(symbol, _)| *symbol).collect();
        symbol::sort(&mut alphabet);
        let mut rule = Self::from_fn(&alphabet, first.height, first.width, |_, _, _| 0);
        for (symbol, block) in blocks {
            if (block.height, block.width) != (first.height, first.width) {
                let detail = format!(
                    "rule's blocks must be of one size, but {} has {}×{} and {} has {}×{}",
                    symbol::list(&[*first_symbol]),
                    first.height,
                    first.width,
                    symbol::list(&[*symbol]),
                    block.height,
                    block.width
                );
                return Err(Error::invalid(FIELD, detail));
            }
            let place = rule.place(FIELD, *symbol)?;
            for (row, cells) in block.cells.chunks(block.width).enumerate() {
                for (at, &cell) in (rule.start_of(place, row)..).zip(cells) {
                    rule.cells[at] = rule.place(FIELD, cell)?;
                }
            }
        }
        Ok(rule)
    }

    /// Builds a rule from `cell(symbol, row, column)`. The alphabet is already sorted.
    pub(super) fn from_fn(alphabet: &[u8], height: usize, width: usize, cell: impl Fn(u8, usize, usize) -> u8) -> Self {
        let mut cells = Vec::with_capacity(alphabet.len() * height * width);
        for row in 0..height {
            for symbol in 0..alphabet.len() as u8 {
                cells.extend((0..width).map(|column| cell(symbol, row, column)));
            }
        }
        Self { alphabet: alphabet.to_vec(), height, width, cells }
    }

    /// The symbols: space and `.` first, then in ASCII order.
    pub fn alphabet(&self) -> &[u8] {
        &self.alphabet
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
    pub(super) fn cells(&self) -> &[u8] {
        &self.cells
    }

    fn start_of(&self, symbol: u8, row: usize) -> usize {
        (row * self.alphabet.len() + usize::from(symbol)) * self.width
    }

    /// The place in the alphabet of a symbol that `field` mentions.
    pub fn place(&self, field: &'static str, symbol: u8) -> Result<u8, Error> {
        let place = self.alphabet.iter().position(|&known| known == symbol);
        place.map(|place| place as u8).ok_or_else(|| {
            let detail = format!(
                "{field} mentions {}, but the symbols are {}",
                symbol::list(&[symbol]),
                symbol::list(&self.alphabet)
            );
            Error::invalid(field, detail)
        })
    }

    /// The rule mirrored in its main diagonal.
    pub(super) fn transposed(&self) -> Self {
        Self::from_fn(&self.alphabet, self.width, self.height, |symbol, row, column| self.row(symbol, column)[row])
    }
}

/// Refuses blocks that are too large, and the 1×1 block, which would never grow.
pub(super) fn check_block_size(field: &'static str, block: &Grid) -> Result<(), Error> {
    let (height, width) = (block.height, block.width);
    if height.max(width) > MAX_BLOCK_SIDE {
        let detail = format!("{field} has a {height}×{width} block, but the fixed limit is {MAX_BLOCK_SIDE} a side");
        return Err(Error::TooLarge { field, detail });
    }
    if block.area() == 1 {
        return Err(Error::invalid(field, format!("{field} has a 1×1 block, but a block needs at least two cells")));
    }
    Ok(())
}
