//! What each axis is called in requests, answers and messages.

use std::fmt::Display;

use crate::core::AXES;
use crate::request::shorten;

/// The fields that give a size on each axis.
pub const SIDES: [&str; AXES] = ["layers", "height", "width"];
pub const NOUNS: [&str; AXES] = ["layer", "row", "column"];

/// The axes that a source shows: the last two, or all three.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Axes {
    Flat,
    Solid,
}

impl Axes {
    pub fn each(self) -> std::ops::Range<usize> {
        usize::from(self == Self::Flat)..AXES
    }

    /// What it shows of something that has a value for every axis.
    pub fn of<T>(self, values: &[T; AXES]) -> &[T] {
        &values[self.each()]
    }

    /// A size, as in `3×4`.
    pub fn size(self, sides: &[impl Display; AXES]) -> String {
        self.of(sides).iter().map(|side| shorten(&side.to_string()).into_owned()).collect::<Vec<_>>().join("×")
    }

    /// The first axis on which a size is greatest.
    pub fn longest<T: Ord>(self, sides: &[T; AXES]) -> usize {
        self.each().rev().max_by_key(|&axis| &sides[axis]).unwrap_or(0)
    }
}
