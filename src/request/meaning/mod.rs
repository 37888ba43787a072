//! From a field's text to the value that it means, checked against the fractal.
//!
//! Each kind of value has a file, which lists the readings that it tries and adds a method to `Given`.

// scalar  integers, choices, symbols and colours
// grid    patterns and starts, whose symbols are known
// weights patterns, each with an integer
// mask    masks, which make their own symbols
// rules   a rule, a list of them or a whole L-system, and its start
// kind    whether they are an L-system, which is decided before any block is read
// rule    the readings of one rule
// block   one block
// map     a map's keys, and the maps that are not rules
// list    the items of `masks` and `rules`
// reading one reading of a grid, which all of those share
// nested  a literal's lists as layers, rows and cells
// spacing the ways to read rows of text
mod block;
mod grid;
mod kind;
mod list;
mod map;
mod mask;
mod nested;
mod reading;
mod rule;
mod rules;
mod scalar;
mod spacing;
mod weights;

pub use self::grid::Expected;
pub use self::list::MAX_LIST_ITEMS;
pub use self::mask::Masks;
pub use self::rules::{Purpose, Rules};
pub use self::weights::MAX_WEIGHTS;
