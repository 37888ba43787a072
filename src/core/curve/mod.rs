//! The curve that a turtle draws as it walks a word, at any depth.
//!
//! What a symbol does to the turtle, once it has become a word, is a number of steps, a turn and a shift: its *effect*.
//! Effects compose in order, so one table of them, by level and symbol, takes the turtle to any step in one descent.

// turtle   what each symbol commands, and the check that branches pair up
// plane    exact directions, and positions to as many digits as are needed
// effects  the table, and the descent to a stretch of steps
// drawing  a stretch as strokes, down to the size of a pixel
mod drawing;
mod effects;
mod outline;
mod plane;
mod turtle;

pub use self::drawing::{Drawing, Stretch, Stroke, Undrawable};
pub use self::effects::Curve;
pub use self::plane::Degrees;
pub use self::turtle::{Command, Turtle, Unpaired};
