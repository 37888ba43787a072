//! The box of a fractal that a question is about.

use num_bigint::BigUint;

use super::{AXES, Fractal, Shape};
use crate::core::{Budget, Error};

/// A box of at least one cell, inside its fractal. The default is the first cell.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Window {
    /// Its extent on each axis.
    pub spans: [Span; AXES],
}

/// A window's extent on one axis, with both ends included.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Span {
    pub(in crate::core) first: BigUint,
    pub(in crate::core) last: BigUint,
    /// Whether `last` is the grid's edge.
    pub(in crate::core) reaches_edge: bool,
}

impl Window {
    /// The whole grid.
    pub fn whole(fractal: &Fractal, budget: &mut Budget) -> Result<Self, Error> {
        let mut spans: [Span; AXES] = Default::default();
        for (axis, span) in spans.iter_mut().enumerate() {
            span.last = fractal.ruler(axis).length(budget)? - 1u8;
            span.reaches_edge = true;
        }
        Ok(Self { spans })
    }

    /// Its layers, rows and columns.
    pub fn size(&self) -> [BigUint; AXES] {
        self.spans.each_ref().map(Span::length)
    }

    /// Its [size](Self::size), if each side fits in a machine word.
    pub fn shape(&self) -> Option<Shape> {
        let [layers, rows, columns] = self.size().map(|side| usize::try_from(side).ok());
        Some([layers?, rows?, columns?])
    }

    /// Whether it has room for a pattern of this shape.
    pub(in crate::core) fn holds(&self, shape: Shape) -> bool {
        self.spans.iter().zip(shape).all(|(span, side)| side == 1 || span.length() >= BigUint::from(side))
    }

    /// Whether it is the whole grid.
    pub fn is_whole(&self) -> bool {
        self.spans.iter().all(|span| span.reaches_edge && span.first == BigUint::ZERO)
    }
}

impl Span {
    /// From the first cell to the `last`, in a grid that may go on.
    pub fn up_to(last: BigUint) -> Self {
        Self { last, ..Self::default() }
    }

    /// The first layer, row or column.
    pub fn first(&self) -> &BigUint {
        &self.first
    }

    /// The last layer, row or column.
    pub fn last(&self) -> &BigUint {
        &self.last
    }

    /// Moves the beginning to `first` if that lies inside the span, and returns whether it did.
    #[must_use]
    pub fn begin_at(&mut self, first: BigUint) -> bool {
        let inside = self.first <= first && first <= self.last;
        if inside {
            self.first = first;
        }
        inside
    }

    /// Moves the end to `last` if that lies inside the span, and returns whether it did.
    #[must_use]
    pub fn end_at(&mut self, last: BigUint) -> bool {
        let inside = self.first <= last && last <= self.last;
        if inside {
            self.reaches_edge &= last == self.last;
            self.last = last;
        }
        inside
    }

    pub(in crate::core) fn length(&self) -> BigUint {
        // Arithmetic in `u64` is several times as quick as in `BigUint`.
        let words = u64::try_from(&self.first).ok().zip(u64::try_from(&self.last).ok().filter(|&last| last < u64::MAX));
        words.map_or_else(|| &self.last - &self.first + 1u8, |(first, last)| (last - first + 1).into())
    }
}
