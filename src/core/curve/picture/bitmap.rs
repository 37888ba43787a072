//! Ink on a grid that is finer than the pixels. A cell has ink or has none, so lines are no darker where they overlap.

use std::ops::Range;

use crate::core::curve::geometry::{Point, Rect, length, minus, times};
use crate::core::{Budget, Error, Steps};

/// The cells along a pixel's side.
pub const CELLS: usize = 4;
pub const FINE: f64 = CELLS as f64;
/// How many pixels wide the 64 cells of one machine word are.
pub const PIXELS_IN_A_WORD: usize = 64 / CELLS;

/// Added to round to the nearest cell. Symmetric curves often land exactly on a half, and the small excess makes all of
/// those round up, whatever their floating-point error.
const HALF: f64 = 0.500_123;

/// The nearest whole number of cells.
#[inline]
pub fn cell(length: f64) -> i64 {
    let biased = length + HALF;
    let towards_zero = biased as i64;
    towards_zero.saturating_sub(i64::from(biased < towards_zero as f64))
}

/// About the steps to draw a stroke over so many rows.
pub fn stroke_price(rows: f64) -> f64 {
    40.0 + 8.0 * rows
}

/// About the steps to copy so many cells.
pub fn copy_price(columns: f64, rows: f64) -> f64 {
    50.0 + rows * (3.0 + columns / 128.0)
}

pub struct Bitmap {
    /// The column and the row of its first cell.
    corner: [i64; 2],
    /// The words in a row, and the number of rows.
    words: usize,
    rows: usize,
    /// A bit for each cell. An empty word comes before each row, and after the last.
    bits: Vec<u64>,
    /// The range of words in a row, and the range of rows, that may have changed.
    changed: [Range<usize>; 2],
    /// This many rows are known to be full.
    full_rows: usize,
}

const UNCHANGED: [Range<usize>; 2] = [Range { start: usize::MAX, end: 0 }, Range { start: usize::MAX, end: 0 }];

impl Bitmap {
    /// The memory for an area, which is in pixels.
    pub fn bytes_for(area: Rect) -> usize {
        let [width, height] = area.size().map(|side| cell(FINE * side) as usize + 2);
        size_of::<u64>() * (width.div_ceil(64) + 1) * (height + 1)
    }

    pub fn new(area: Rect, budget: &mut Budget) -> Result<Self, Error> {
        let [corner, end] = [area.least, area.most].map(|point| point.map(|side| cell(FINE * side)));
        let [columns, rows] = [0, 1].map(|axis| (end[axis] - corner[axis]) as usize);
        let words = columns.div_ceil(64);
        let bits = budget.filled(0, (words + 1) * rows + 1)?;
        Ok(Self { corner, words, rows, bits, changed: UNCHANGED, full_rows: 0 })
    }

    pub fn bytes(&self) -> usize {
        size_of_val(&self.bits[..])
    }

    #[inline]
    pub fn row(&self, row: usize) -> &[u64] {
        &self.bits[row * (self.words + 1) + 1..][..self.words]
    }

    #[inline]
    fn row_mut(&mut self, row: usize) -> &mut [u64] {
        &mut self.bits[row * (self.words + 1) + 1..][..self.words]
    }

    pub fn take_changed(&mut self) -> [Range<usize>; 2] {
        std::mem::replace(&mut self.changed, UNCHANGED)
    }

    /// Whether the cells of the first so many `pixels` of each row all have ink.
    pub fn is_full(&mut self, pixels: usize) -> bool {
        let (whole, rest) = (pixels / PIXELS_IN_A_WORD, CELLS * (pixels % PIXELS_IN_A_WORD));
        let is_full = |row: &[u64]| {
            row[..whole].iter().all(|&word| word == u64::MAX)
                && (rest == 0 || row[whole].trailing_ones() as usize >= rest)
        };
        while self.full_rows < self.rows && is_full(self.row(self.full_rows)) {
            self.full_rows += 1;
        }
        self.full_rows == self.rows
    }

    /// Clips a range of words and a range of rows to the bitmap, and records them as changed.
    #[inline]
    fn touch(&mut self, wanted: &[Range<i64>; 2]) -> Option<[Range<usize>; 2]> {
        let cut =
            |range: &Range<i64>, length: usize| range.start.max(0) as usize..(range.end.max(0) as usize).min(length);
        let ranges = [cut(&wanted[0], self.words), cut(&wanted[1], self.rows)];
        if ranges.iter().any(Range::is_empty) {
            return None;
        }
        for (changed, range) in self.changed.iter_mut().zip(&ranges) {
            *changed = changed.start.min(range.start)..changed.end.max(range.end);
        }
        Some(ranges)
    }

    /// Draws a line with round ends, given in pixels. Returns about the steps taken.
    #[inline]
    pub fn stroke(&mut self, ends: [Point; 2], thickness: f64) -> Steps {
        // A whole number of cells, so that all upright lines are equally thick.
        let radius = cell(FINE * thickness).max(1) as f64 / 2.0;
        let [one, two] = ends.map(|end| [0, 1].map(|axis| FINE * end[axis] - self.corner[axis] as f64));
        let (low, high) = if one[1] <= two[1] { (one, two) } else { (two, one) };
        let Rect { least, most } = Rect::around([low, high]).padded(radius);
        let wanted = [cell(least[0]) >> 6..(cell(most[0]) >> 6) + 1, cell(least[1])..cell(most[1])];
        let Some([words, rows]) = self.touch(&wanted) else { return Steps::ZERO };

        let way = minus(high, low);
        let is_level = way[1] <= 1e-9;
        // From the middle line to the right edge.
        let aside = if is_level { [0.0; 2] } else { times([way[1], -way[0]], radius / length(way)) };
        let slope = if is_level { 0.0 } else { way[0] / way[1] };
        let around = |end: Point, y: f64| (radius * radius - (y - end[1]) * (y - end[1])).max(0.0).sqrt();
        let edge = |y: f64, side: f64| match y - side * aside[1] {
            _ if is_level => side * ((side * low[0]).max(side * high[0]) + around(low, y)),
            on_middle if on_middle < low[1] => low[0] + side * around(low, y),
            on_middle if on_middle > high[1] => high[0] + side * around(high, y),
            on_middle => low[0] + slope * (on_middle - low[1]) + side * aside[0],
        };
        let last = (64 * words.end) as f64;
        let column = |x: f64| (x + HALF).clamp(0.0, last) as u32 as usize;
        let mut filled = 0;
        let mut y = rows.start as f64 + 0.5;
        for row in self.bits[rows.start * (self.words + 1) + 1..].chunks_mut(self.words + 1).take(rows.len()) {
            filled += fill(row, column(edge(y, -1.0))..column(edge(y, 1.0)));
            y += 1.0;
        }
        Steps::of(stroke_price(rows.len() as f64) as usize + filled)
    }

    /// Adds the ink of a `stamp`, with its origin at a point that is given in pixels. Returns about the steps taken.
    #[inline]
    pub fn copy(&mut self, stamp: &Self, at: Point) -> Steps {
        let [column, row] = [0, 1].map(|axis| cell(FINE * at[axis]) + stamp.corner[axis] - self.corner[axis]);
        let (word, shift) = (column >> 6, column & 63);
        let ends = [word + 1 + stamp.words.cast_signed() as i64, row + stamp.rows.cast_signed() as i64];
        let Some([words, rows]) = self.touch(&[word..ends[0], row..ends[1]]) else { return Steps::ZERO };
        let skipped = [(-word).max(0) as usize, (-row).max(0) as usize];
        for (index, target) in (skipped[1]..).zip(rows.clone()) {
            let source = &stamp.bits[index * (stamp.words + 1) + skipped[0]..][..=words.len()];
            for (own, (&before, &word)) in
                self.row_mut(target)[words.clone()].iter_mut().zip(source.iter().zip(&source[1..]))
            {
                *own |= word << shift | before >> 1 >> (63 - shift);
            }
        }
        Steps::of(50 + rows.len() * (4 + words.len() / 2))
    }
}

/// Sets a range of bits. Returns how many words it spans after its first, as a measure of the work.
#[inline]
fn fill(words: &mut [u64], bits: Range<usize>) -> usize {
    if bits.is_empty() {
        return 0;
    }
    let (first, last) = (bits.start / 64, (bits.end - 1) / 64);
    let (from_first, to_last) = (u64::MAX << (bits.start % 64), u64::MAX >> (63 - (bits.end - 1) % 64));
    if first == last {
        words[first] |= from_first & to_last;
    } else {
        words[first] |= from_first;
        words[first + 1..last].fill(u64::MAX);
        words[last] |= to_last;
    }
    last - first
}
