//! Keeps a pattern's corner inside the window while its coordinates are chosen digit by digit.
//!
//! A bound is *tight* while the digits so far equal its own. Only a tight bound limits the next digit.

use std::ops::RangeInclusive;

use num_bigint::BigUint;

use crate::core::model::{bits, low_bits};
use crate::core::num::Digits;
use crate::core::{Fractal, Span, Window};

/// Which bounds are tight: from the lowest bit, the first row, last row, first column and last column.
pub type Tight = u8;

/// The corners at which a pattern lies wholly inside a window.
pub struct Corners {
    rows: Range,
    columns: Range,
}

/// The digits of one axis's bounds. A bound on the grid's edge is left out, since it excludes nothing.
struct Range {
    base: usize,
    /// The start's cells on this axis.
    cells: usize,
    first: Option<Digits>,
    last: Option<Digits>,
}

/// Masks of the next row and column digits after which the bounds in `tight` are still tight.
#[derive(Clone, Copy)]
pub struct Branch {
    pub rows: u64,
    pub columns: u64,
    pub tight: Tight,
}

impl Corners {
    /// `None` if a pattern of this height and width is larger than the window.
    pub fn new(fractal: &Fractal, window: &Window, (height, width): (usize, usize)) -> Option<Self> {
        let (rule, start, depth) = (fractal.rule(), fractal.start(), fractal.depth());
        Some(Self {
            rows: Range::new(&window.rows, height, start.height, rule.height(), depth)?,
            columns: Range::new(&window.columns, width, start.width, rule.width(), depth)?,
        })
    }

    /// The rows of the start that a corner may descend from.
    pub fn top_rows(&self) -> RangeInclusive<usize> {
        self.rows.top()
    }

    /// The same for columns.
    pub fn top_columns(&self) -> RangeInclusive<usize> {
        self.columns.top()
    }

    /// The bounds that are tight at a cell of the start.
    pub fn tight_at(&self, row: usize, column: usize) -> Tight {
        self.rows.tight_at(row) | self.columns.tight_at(column) << 2
    }

    /// All the bounds there are.
    pub fn tight(&self) -> Tight {
        self.rows.tight() | self.columns.tight() << 2
    }

    /// The ways to choose the digits at `level`, counted from the top.
    #[inline]
    pub fn branches(&self, level: usize, tight: Tight) -> impl Iterator<Item = Branch> + use<> {
        let (rows, columns) = (self.rows.digits(level, tight & 3), self.columns.digits(level, tight >> 2));
        let present = |masks: [u64; 4]| (0..4).fold(0u8, |present, at| present | u8::from(masks[at] != 0) << at);
        let present_columns = present(columns);
        bits(present(rows)).flat_map(move |row| {
            bits(present_columns).map(move |column| Branch {
                rows: rows[row],
                columns: columns[column],
                tight: (row | column << 2) as Tight,
            })
        })
    }
}

impl Range {
    fn new(span: &Span, size: usize, cells: usize, base: usize, depth: usize) -> Option<Self> {
        (span.length() >= BigUint::from(size)).then(|| Self {
            base,
            cells,
            first: (span.first != BigUint::ZERO).then(|| Digits::new(&span.first, base, depth)),
            last: (!span.reaches_edge).then(|| Digits::new(&(&span.last - (size - 1)), base, depth)),
        })
    }

    fn top(&self) -> RangeInclusive<usize> {
        self.first.as_ref().map_or(0, |first| first.top)..=self.last.as_ref().map_or(self.cells - 1, |last| last.top)
    }

    fn tight_at(&self, top: usize) -> Tight {
        let on = |bound: &Option<Digits>| Tight::from(bound.as_ref().is_some_and(|digits| digits.top == top));
        on(&self.first) | on(&self.last) << 1
    }

    fn tight(&self) -> Tight {
        Tight::from(self.first.is_some()) | Tight::from(self.last.is_some()) << 1
    }

    /// Masks of the allowed digits, indexed by which bounds they leave tight.
    #[inline]
    fn digits(&self, level: usize, tight: Tight) -> [u64; 4] {
        let digit = |bound: &Option<Digits>, flag: Tight| {
            bound.as_ref().filter(|_| tight & flag != 0).map(|digits| usize::from(digits.below[level]))
        };
        let (first, last) = (digit(&self.first, 1), digit(&self.last, 2));
        let allowed = u64::MAX << first.unwrap_or(0) & low_bits(last.map_or(self.base, |last| last + 1));
        let [first, last] = [first, last].map(|digit| digit.map_or(0, |digit| 1u64 << digit));
        [allowed & !(first | last), first & !last, last & !first, first & last]
    }
}
