//! The one model, a rule applied to a start grid, and the things that a question says about it.
//!
//! Each type has a checked constructor, which refuses with a [`Flaw`].

mod flaw;
mod fractal;
mod grid;
mod pattern;
mod presets;
mod rule;
mod symbol;
mod window;

pub use flaw::Flaw;
pub use fractal::Fractal;
pub use grid::Grid;
pub use pattern::Pattern;
pub use presets::PRESETS;
pub use rule::{MAX_BLOCK_SIDE, Rule};
pub use symbol::{Alphabet, MAX_SYMBOLS, PLACES, Set, bits, is_symbol, low_bits};
pub use window::{Span, Window};
