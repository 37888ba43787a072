//! Why a part of the model cannot be made.

use std::fmt;

/// Displays as the rest of a sentence whose subject is the value at fault.
#[derive(Debug, PartialEq, Eq)]
pub enum Flaw {
    NoRows,
    EmptyRow { row: usize },
    Ragged { row: usize, width: usize, first_width: usize },
    Unprintable { row: usize, cell: char },
    ForeignCell { cell: u8, row: usize, column: usize, allowed: Vec<u8> },
    UnknownSymbol { symbol: u8, known: Vec<u8> },
    NoSymbols,
    TooManySymbols { count: usize, limit: usize },
    TooManyCells { count: usize, limit: usize },
    BlockOfOneCell,
    BlockTooLarge { height: usize, width: usize, limit: usize },
    UnevenBlocks { symbols: [u8; 2], sizes: [(usize, usize); 2] },
    CarpetSide { side: usize, limit: usize },
    CarpetCentre { side: usize, centre: usize },
}

impl Flaw {
    /// Whether the value has a meaning, and only passes a fixed limit.
    pub fn is_too_large(&self) -> bool {
        matches!(self, Self::TooManySymbols { .. } | Self::TooManyCells { .. } | Self::BlockTooLarge { .. })
    }
}

impl fmt::Display for Flaw {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let quoted = |symbol: &u8| format!("{:?}", char::from(*symbol));
        let list = |symbols: &[u8]| symbols.iter().map(quoted).collect::<Vec<_>>().join(", ");
        match self {
            Self::NoRows => write!(out, "has no rows, but needs at least one"),
            Self::EmptyRow { row } => write!(out, "has nothing in row {row}, but every row needs a cell"),
            Self::Ragged { row, width, first_width } => {
                write!(out, "is ragged: row {row} is {width} wide, but row 0 is {first_width} wide")
            }
            Self::Unprintable { row, cell } => {
                write!(out, "has {cell:?} (U+{:04X}) in row {row}, but cells are printable ASCII", u32::from(*cell))
            }
            Self::ForeignCell { cell, row, column, allowed } => {
                write!(out, "has {} at row {row}, column {column}, but only {} may appear", quoted(cell), list(allowed))
            }
            Self::UnknownSymbol { symbol, known } => {
                write!(out, "mentions {}, but the symbols are {}", quoted(symbol), list(known))
            }
            Self::NoSymbols => write!(out, "has no symbols, but needs at least one"),
            Self::TooManySymbols { count, limit } => write!(out, "has {count} symbols, but the fixed limit is {limit}"),
            Self::TooManyCells { count, limit } => write!(out, "has {count} cells, but the fixed limit is {limit}"),
            Self::BlockOfOneCell => write!(out, "has a 1×1 block, but a block needs at least two cells"),
            Self::BlockTooLarge { height, width, limit } => {
                write!(out, "has a {height}×{width} block, but the fixed limit is {limit} a side")
            }
            Self::UnevenBlocks { symbols, sizes } => {
                let [one, two] =
                    [0, 1].map(|at| format!("{} has {}×{}", quoted(&symbols[at]), sizes[at].0, sizes[at].1));
                write!(out, "needs blocks of one size, but {one} and {two}")
            }
            Self::CarpetSide { side, limit } => write!(out, "is {side}, but must be at least 3 and at most {limit}"),
            Self::CarpetCentre { side, centre } => {
                let (parity, least) = if side.is_multiple_of(2) { ("even", 2) } else { ("odd", 1) };
                write!(out, "is {centre}, but in a block of side {side} it must be ")?;
                if *side < 5 {
                    write!(out, "{least}")
                } else {
                    write!(out, "{parity} and from {least} to {}", side - 2)
                }
            }
        }
    }
}
