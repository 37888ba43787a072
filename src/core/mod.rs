//! Renders, counts and searches self-similar grids without building them.
//!
//! Everything here is synchronous and knows nothing of HTTP, serde or the clock.
//! `docs/design.md` explains the algorithms.

#![expect(
    clippy::cast_possible_truncation,
    reason = "symbols are below 16, digits below 64, and the byte budget keeps indices within 32 bits"
)]

mod ancestry;
mod budget;
mod corners;
mod count;
mod digits;
mod error;
mod find;
mod fractal;
mod grid;
mod nodes;
mod parents;
mod pattern;
mod presets;
mod render;
mod rule;
mod symbol;
#[cfg(test)]
mod tests;
mod weights;
mod window;

pub use budget::Budget;
pub use count::count;
pub use error::{Error, quote, shorten};
pub use find::{Found, find};
pub use fractal::Fractal;
pub use grid::Grid;
pub use pattern::Pattern;
pub use presets::PRESETS;
pub use render::Renderer;
pub use rule::{MAX_BLOCK_SIDE, MAX_SYMBOLS, Rule};
pub use symbol::symbol;
pub use window::{Bounds, Window};
