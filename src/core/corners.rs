//! Keeps a pattern's corner inside the window while its coordinates are chosen digit by digit.
//!
//! A bound is *tight* while the digits so far equal its own. Only a tight bound limits the next digit.

use num_bigint::BigUint;

use super::digits::to_digits;
use super::symbol::{bits, low_bits};
use super::window::Span;
use super::{Fractal, Pattern, Window};

/// Which bounds are tight: from the lowest bit, the first row, last row, first column and last column.
pub(super) type Tight = u8;

/// The corners at which a pattern lies wholly inside a window.
pub(super) struct Corners {
    rows: Range,
    columns: Range,
}

/// The digits of one axis's bounds. A bound on the grid's edge is left out, since it excludes nothing.
struct Range {
    base: usize,
    first: Option<Vec<u8>>,
    last: Option<Vec<u8>>,
}

/// Masks of the next row and column digits after which the bounds in `tight` are still tight.
#[derive(Clone, Copy)]
pub(super) struct Branch {
    pub rows: u64,
    pub columns: u64,
    pub tight: Tight,
}

impl Corners {
    /// `None` if the pattern is larger than the window.
    pub fn new(fractal: &Fractal, window: &Window, pattern: &Pattern) -> Option<Self> {
        let (rule, depth) = (fractal.rule(), fractal.depth());
        Some(Self {
            rows: Range::new(&window.rows, pattern.height, rule.height(), depth)?,
            columns: Range::new(&window.columns, pattern.width, rule.width(), depth)?,
        })
    }

    /// The bounds that are tight before any digit is chosen: all there are.
    pub fn tight(&self) -> Tight {
        self.rows.tight() | self.columns.tight() << 2
    }

    /// The ways to choose the digits at `level`, counted from the top.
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
    fn new(span: &Span, size: usize, base: usize, depth: usize) -> Option<Self> {
        (span.length() >= BigUint::from(size)).then(|| Self {
            base,
            first: (span.first != BigUint::ZERO).then(|| to_digits(&span.first, base, depth)),
            last: (!span.reaches_edge).then(|| to_digits(&(&span.last - (size - 1)), base, depth)),
        })
    }

    fn tight(&self) -> Tight {
        Tight::from(self.first.is_some()) | Tight::from(self.last.is_some()) << 1
    }

    /// Masks of the allowed digits, indexed by which bounds they leave tight.
    fn digits(&self, level: usize, tight: Tight) -> [u64; 4] {
        let digit = |bound: &Option<Vec<u8>>, flag: Tight| {
            bound.as_ref().filter(|_| tight & flag != 0).map(|digits| usize::from(digits[level]))
        };
        let (first, last) = (digit(&self.first, 1), digit(&self.last, 2));
        let allowed = u64::MAX << first.unwrap_or(0) & low_bits(last.map_or(self.base, |last| last + 1));
        let [first, last] = [first, last].map(|digit| digit.map_or(0, |digit| 1u64 << digit));
        [allowed & !(first | last), first & !last, last & !first, first & last]
    }
}
