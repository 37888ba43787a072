//! Renders, counts, searches and surveys self-similar grids without building them.
//!
//! Everything here is synchronous, and knows nothing of HTTP, serde, the clock or the names of fields.
//! `docs/design.md` explains the algorithms.

#![expect(
    clippy::cast_possible_truncation,
    reason = "symbols are below 89, and the byte budget keeps indices within 32 bits"
)]

mod budget;
mod census;
mod complexity;
mod components;
mod corner;
mod cost;
mod crop;
mod curve;
mod density;
mod error;
mod graph;
mod histogram;
mod interner;
mod method;
mod model;
mod num;
mod render;
mod seams;
mod search;
mod series;
mod special;
#[cfg(test)]
mod tests;
mod walk;
mod weights;

pub use budget::{Budget, Steps, Watcher};
pub use census::{Census, census, distinct};
pub use complexity::complexity;
pub use components::{Components, Touch};
pub use corner::Corner;
pub use curve::{
    Colouring, Command, Curve, Decimal, Degrees, Ink, Leaps, Outlines, Picture, Point, Rounded, SHADES, Scene, Stroke,
    Turtle, Undrawable, Unpaired,
};
pub use density::{Boxes, Precision, Shade, density, shares};
pub use error::{Cause, Error, Stage};
pub use model::{
    AXES, Blocks, COLUMN, CURVES, Definition, Flaw, Fractal, Grid, GridBuilder, LAYER, MAX_CARPET_SIDE, MAX_GRID_CELLS,
    MAX_SYMBOLS, PLACES, PRESETS, Pattern, Preset, ROW, Rule, SOLIDS, Shape, Span, Window, is_symbol, is_word,
    may_be_constant, volume,
};
pub use num::{Int, Ratio, Term};
pub use render::{Letters, Renderer};
pub use search::{Found, Page, WindowCounts, count, find};
pub use series::{Series, counts_by_depth, far_count, series};
pub use special::Special;
pub use weights::{Weighted, weighted_count};
