//! The small parsers. Each reads one notation, and does not know whether another also fits.
//!
//! | Notation | Grids | Maps |
//! | --- | --- | --- |
//! | Plain: each character is a cell | `plain` | `plain_map` |
//! | Table: separated cells | `table` | |
//! | Literal: nested lists, as programs print them | `literal` | `literal_map` |
//! | A whole L-system, a line at a time | | `lsystem` |
//!
//! A body can hold a million cells, so no parser builds a tree. Rows go straight into a `sketch`.

pub mod angle;
pub mod cell;
pub mod decimal;
pub mod entry;
pub mod integer;
pub mod lines;
pub mod literal;
pub mod literal_map;
pub mod lsystem;
pub mod pasted;
pub mod plain;
pub mod plain_map;
pub mod plain_weights;
pub mod sketch;
pub mod table;
