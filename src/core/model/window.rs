//! The rectangle of a fractal that a question is about.

use num_bigint::BigUint;

use super::Fractal;
use crate::core::{Budget, Error, cost};

/// A rectangle of at least one cell, inside its fractal.
#[derive(Debug, Clone)]
pub struct Window {
    /// Its extent from top to bottom.
    pub rows: Span,
    /// Its extent from left to right.
    pub columns: Span,
}

/// A window's extent on one axis, with both ends included.
#[derive(Debug, Clone)]
pub struct Span {
    pub(in crate::core) first: BigUint,
    pub(in crate::core) last: BigUint,
    /// Whether `last` is the grid's edge.
    pub(in crate::core) reaches_edge: bool,
}

impl Window {
    /// The whole grid.
    pub fn whole(fractal: &Fractal, budget: &mut Budget) -> Result<Self, Error> {
        let (rule, depth) = (fractal.rule(), fractal.depth());
        // Finding the edges here, and the bounds' digits later, cost about a conversion for each bound.
        let conversions = |base| 2 * cost::convert_coordinate(base, depth);
        budget.overhead(conversions(rule.height()) + conversions(rule.width()))?;
        let span = |side: BigUint| Span { first: BigUint::ZERO, last: side - 1u8, reaches_edge: true };
        let (height, width) = fractal.size_at(depth);
        Ok(Self { rows: span(height), columns: span(width) })
    }

    /// The number of rows.
    pub fn height(&self) -> BigUint {
        self.rows.length()
    }

    /// The number of columns.
    pub fn width(&self) -> BigUint {
        self.columns.length()
    }
}

impl Span {
    /// The last row or column.
    pub fn last(&self) -> &BigUint {
        &self.last
    }

    /// Moves the beginning to `first`, and says whether that lies inside the span.
    #[must_use]
    pub fn begin_at(&mut self, first: BigUint) -> bool {
        let inside = self.first <= first && first <= self.last;
        if inside {
            self.first = first;
        }
        inside
    }

    /// Moves the end to `last`, and says whether that lies inside the span.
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
        &self.last - &self.first + 1u8
    }
}
