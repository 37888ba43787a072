//! Why a part of the model cannot be made.

use std::fmt;

use super::Shape;

/// Displays as the rest of a sentence whose subject is the value at fault.
#[derive(Debug, PartialEq, Eq)]
pub enum Flaw {
    NoRows,
    EmptyRow { row: usize },
    Ragged { row: usize, width: usize, first_width: usize },
    RaggedLayer { layer: usize, shape: Shape, first_shape: Shape },
    Unprintable { row: usize, cell: char },
    ForeignCell { cell: u8, layer: Option<usize>, row: usize, column: usize, allowed: Vec<u8> },
    UnknownSymbol { symbol: u8, known: Vec<u8> },
    NoSymbols,
    NoBlock { symbol: u8, step: usize, next: usize },
    NoLastBlock { symbol: u8 },
    TooManyCells { count: usize, limit: usize },
    MaskOfOneCell,
    ErasedInGrid { symbol: u8 },
    RowsUnderErasing,
    Misfit { symbols: [u8; 2], sides: [usize; 2], axis: usize, step: Option<usize>, is_then: bool },
    CarpetSide { side: usize, limit: usize },
    CarpetCentre { side: usize, centre: usize },
}

impl Flaw {
    /// Whether the value is well formed, and its only fault is to exceed a fixed limit.
    pub fn is_too_large(&self) -> bool {
        matches!(self, Self::TooManyCells { .. })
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
            Self::RaggedLayer { layer, shape: [_, rows, width], first_shape: [_, first_rows, first_width] } => {
                if width == first_width {
                    let row = rows.min(first_rows);
                    let has = if rows < first_rows { "lacks" } else { "has a" };
                    write!(out, "is ragged: layer {layer} {has} row {row}, but layer 0 ends at row {}", first_rows - 1)
                } else {
                    write!(out, "is ragged: layer {layer}, row 0 is {width} wide, but layer 0 is {first_width} wide")
                }
            }
            Self::ForeignCell { cell, layer, row, column, allowed } => {
                let cell = quoted(cell);
                let allowed = list(allowed);
                let layer = layer.map(|layer| format!("layer {layer}, ")).unwrap_or_default();
                write!(out, "has {cell} at {layer}row {row}, column {column}, but only {allowed} may appear")
            }
            Self::UnknownSymbol { symbol, known } => {
                write!(out, "mentions {}, but the symbols are {}", quoted(symbol), list(known))
            }
            Self::NoSymbols => write!(out, "has no symbols, but needs at least one"),
            Self::NoBlock { symbol, step, next } => {
                let repeats = if *next == 0 { ", which follows it as the list repeats," } else { "" };
                write!(
                    out,
                    "writes {} in item {step}, but item {next}{repeats} has no block for it; each item is the rule for \
                     one step, so send the entries of one rule together, as rule",
                    quoted(symbol)
                )
            }
            Self::NoLastBlock { symbol } => {
                let kept = char::from(*symbol);
                write!(out, "has no block for {}; to keep it as it is, add {kept}:{kept}", quoted(symbol))
            }
            Self::TooManyCells { count, limit } => {
                write!(out, "has {count} cells in one grid, but the fixed limit is {limit}")
            }
            Self::MaskOfOneCell => write!(out, "is 1×1, but a mask needs at least two cells to grow"),
            Self::ErasedInGrid { symbol } => {
                write!(
                    out,
                    "has an empty block for {}, but only a word can erase, and some block has several rows",
                    quoted(symbol)
                )
            }
            Self::RowsUnderErasing => {
                write!(out, "has several rows, but the rule has an empty block, and only a word can erase")
            }
            Self::Misfit { symbols, sides, axis, step, .. } => {
                let (slice, measure) = [("layer", "thick"), ("row", "high"), ("column", "wide")][*axis];
                let step = step.map(|step| format!(" in item {step}")).unwrap_or_default();
                write!(
                    out,
                    "has blocks{step} that do not fit together: {} and {} come to share a {slice}, so their blocks \
                     must be equally {measure}, but they are {} and {}",
                    quoted(&symbols[0]),
                    quoted(&symbols[1]),
                    sides[0],
                    sides[1]
                )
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
