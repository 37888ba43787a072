//! The one model, rules applied to a start grid, and the things that a question says about it.
//!
//! Each type has a checked constructor, which refuses with a [`Flaw`].

mod builder;
mod constants;
mod definition;
mod ending;
mod expand;
mod fit;
mod flaw;
mod fractal;
mod grid;
mod pattern;
mod presets;
mod reach;
mod rule;
mod ruler;
mod rules;
mod shape;
mod symbol;
mod window;

pub use builder::GridBuilder;
pub use constants::{is_word, may_be_constant};
pub use definition::{Blocks, Definition, MAX_CARPET_SIDE, MAX_GRID_CELLS};
pub(super) use ending::common_cycle;
pub use expand::{Cursor, SLACK};
pub use flaw::Flaw;
pub use fractal::Fractal;
pub use grid::Grid;
pub use pattern::Pattern;
pub use presets::{CURVES, PRESETS, Preset, SOLIDS};
pub use reach::Reach;
pub use rule::Rule;
pub use ruler::{Odometer, Path};
pub use rules::Rules;
pub use shape::{AXES, COLUMN, LAYER, Part, ROW, Shape, WHOLE, cell_at, index, lines, shape_of, volume, within};
pub use symbol::{Alphabet, MAX_SYMBOLS, PLACES, is_symbol};
pub use window::{Span, Window};
