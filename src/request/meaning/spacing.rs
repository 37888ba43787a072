//! The ways to read rows of text, which differ in what they make of spaces and separators.

use crate::request::fault::Fault;
use crate::request::notation::sketch::Sketch;
use crate::request::notation::table::EmptyCell;
use crate::request::notation::{plain, table};

/// Each variant stands for a function in `plain` or `table`, and is described there.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Spacing {
    Exact,
    Unspaced,
    Trimmed,
    Cropped,
    Spaced,
    Refilled,
    Table,
    /// A table whose empty cells are spaces.
    SparseTable,
}

pub fn draw_text(text: &str, spacing: Spacing, sketch: &mut Sketch<'_>) -> Result<(), Fault> {
    let uncommented = || table::without_comments(text, sketch.symbols);
    match spacing {
        Spacing::Exact => plain::exact(text, sketch),
        Spacing::Unspaced => plain::unspaced(text, sketch),
        Spacing::Trimmed => plain::trimmed(&uncommented(), sketch),
        Spacing::Cropped => plain::cropped(text, sketch),
        Spacing::Spaced => plain::spaced(text, sketch),
        Spacing::Refilled => plain::refilled(text, sketch),
        Spacing::Table => table::read(&uncommented(), EmptyCell::Nothing, sketch),
        Spacing::SparseTable => table::read(text, EmptyCell::Space, sketch),
    }
}
