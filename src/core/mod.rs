//! Renders, counts, searches and surveys self-similar grids without building them.
//!
//! Everything here is synchronous, and knows nothing of HTTP, serde, the clock or the names of fields.
//! `docs/design.md` explains the algorithms.

#![expect(
    clippy::cast_possible_truncation,
    reason = "symbols are below 16, digits below 64, and the byte budget keeps indices within 32 bits"
)]

mod budget;
mod census;
pub mod cost;
mod crop;
mod density;
mod error;
mod model;
mod num;
mod render;
mod search;
mod series;
#[cfg(test)]
mod tests;

pub use budget::{Budget, Progress};
pub use census::census;
pub use density::{Boxes, Precision, Shade, density, shares};
pub use error::Error;
pub use model::{
    Flaw, Fractal, Grid, MAX_BLOCK_SIDE, MAX_SYMBOLS, PLACES, PRESETS, Pattern, Rule, Span, Window, is_symbol,
};
pub use num::{Ratio, Term};
pub use render::Renderer;
pub use search::{Found, Page, count, find, scannable_cells};
pub use series::{Series, counts_by_depth, series};
