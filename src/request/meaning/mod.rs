//! From a field's text to the value that it means, checked against the fractal.
//!
//! Each kind of value has a file, which lists the readings that it tries and adds a method to `Given`.

// scalar  integers, choices, symbols and colours
// grid    patterns and starts, whose symbols are known
// weights patterns, each with an integer
// mask    masks, which make their own symbols
// rules   a rule or a list of them, and the constants of an L-system
// rule    one rule, from its entries
// doubts  the other readings of a rule's blocks
// block   the usual reading of a rule's blocks
// map     a map's keys, and the maps that are not rules
// list    the items of `masks` and `rules`
// reading one reading of a grid, which all of those share
// nested  a literal's lists as layers, rows and cells
// spacing the ways to read rows of text
mod block;
mod doubts;
mod grid;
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

pub use self::block::Purpose;
pub use self::grid::Expected;
pub use self::list::MAX_LIST_ITEMS;
pub use self::mask::Masks;
pub use self::weights::MAX_WEIGHTS;
