//! Counts how often each value occurs in any part of a block, more quickly than by reading the part's cells.
//!
//! *Marks* are evenly spaced places on each axis. The counts before every mark are kept as running sums, so a part
//! between marks takes a few subtractions for each value. Marks are as close as memory allows, and the margins of a
//! part outside its marks are counted cell by cell.

use std::ops::Range;

use hashbrown::HashMap;

use super::model::{COLUMN, LAYER, Part, ROW, Shape, index, lines, shape_of, within};
use super::{Budget, Error, Steps, cost};

/// With at most this many distinct values, subtracting sums is quicker than reading even a few cells.
pub const FEW_VALUES: usize = 6;

#[derive(Debug, PartialEq)]
pub struct Histogram {
    shape: Shape,
    /// Each value that occurs or was expected, and how often it occurs in all.
    totals: Vec<(u32, u32)>,
    /// For each cell, its value's place in `totals`.
    cells: Vec<u32>,
    /// The cells from one mark to the next.
    stride: usize,
    /// The number of marks on each axis, not counting the one at 0.
    marks: Shape,
    /// How far apart the sums of neighbouring layer marks are, and those of row marks.
    steps: [usize; 2],
    /// The running sums, indexed by layer mark (from 1), row mark, column mark and value.
    sums: Vec<u32>,
    /// A part with fewer cells than this is quicker to count cell by cell.
    few_cells: usize,
    /// Whether there was room for a mark at every cell for all the expected values.
    is_table: bool,
}

impl Histogram {
    /// A cell with this value is never counted.
    pub const NOTHING: u32 = u32::MAX;

    /// `cells` holds the values of a block of this shape, and its memory is already charged. If there is room, each
    /// value below `expected` gets the place in `totals` that equals the value, even if it does not occur.
    pub fn new(shape: Shape, mut cells: Vec<u32>, expected: usize, budget: &mut Budget) -> Result<Self, Error> {
        budget.spend(20 * cost::JOB + cost::ITEM * cells.len())?;
        // `room` is the most sums to keep. It allows a mark at every cell for at least 16 distinct values in a small
        // block, and for about two in the largest blocks.
        let all_marks = |[layers, rows, columns]: Shape| layers * (rows + 1) * (columns + 1);
        let small = (16 * all_marks(shape)).max(20 * cells.len()).min(80_000);
        let room = cells.len().max(small).max((3 * cells.len()).min(1 << 22));

        let is_table = expected * all_marks(shape) <= room;
        let mut totals: Vec<_> = (0..).take(if is_table { expected } else { 0 }).map(|value| (value, 0)).collect();
        let mut places: HashMap<_, _> = (0..).zip(0..totals.len()).collect();
        for cell in cells.iter_mut().filter(|cell| **cell != Self::NOTHING) {
            let place = *places.entry(*cell).or_insert(totals.len());
            if place == totals.len() {
                budget.hold(4 * size_of::<(u32, usize)>())?;
                totals.push((*cell, 0));
            }
            totals[place].1 += 1;
            *cell = place as u32;
        }

        let mut stride = 1;
        while all_marks(shape.map(|side| side.div_ceil(stride))) * totals.len() > room && stride < cells.len() {
            stride *= 2;
        }
        let marks = shape.map(|side| side.div_ceil(stride));
        budget.hold(size_of::<Self>())?;
        let sums = budget.filled(0, all_marks(marks) * totals.len())?;
        budget.spend(Steps::of(2 * sums.len()))?;
        let steps = [(marks[ROW] + 1) * (marks[COLUMN] + 1), marks[COLUMN] + 1].map(|marks| marks * totals.len());
        let few_cells = match (stride, totals.len()) {
            (1, ..=FEW_VALUES) => 0,
            (1, values) => values,
            (_, values) => values + 32,
        };
        let mut histogram = Self { shape, totals, cells, stride, marks, steps, sums, few_cells, is_table };
        histogram.add_up();
        Ok(histogram)
    }

    /// Where the sums before a mark begin.
    #[inline]
    fn at(&self, layer: usize, row: usize, column: usize) -> usize {
        (layer - 1) * self.steps[LAYER] + row * self.steps[ROW] + column * self.totals.len()
    }

    fn add_up(&mut self) {
        let shift = self.stride.ilog2();
        for (line, [layer, row]) in lines(&self.shape.map(|side| 0..side)).enumerate() {
            let first = self.at((layer >> shift) + 1, (row >> shift) + 1, 1);
            for (column, &place) in self.cells[line * self.shape[COLUMN]..][..self.shape[COLUMN]].iter().enumerate() {
                if place != Self::NOTHING {
                    self.sums[first + (column >> shift) * self.totals.len() + place as usize] += 1;
                }
            }
        }
        let steps = [self.totals.len(), self.steps[ROW], self.steps[LAYER], self.sums.len()];
        for axis in steps.windows(2).filter(|axis| !axis.contains(&0)) {
            for run in self.sums.chunks_mut(axis[1]) {
                (axis[0]..run.len()).for_each(|at| run[at] += run[at - axis[0]]);
            }
        }
    }

    pub fn shape(&self) -> Shape {
        self.shape
    }

    /// Each value that occurs or was expected, and how often it occurs in all.
    pub fn totals(&self) -> &[(u32, u32)] {
        &self.totals
    }

    /// The value of one cell, unless that is [`Self::NOTHING`].
    #[inline]
    pub fn value(&self, cell: Shape) -> Option<u32> {
        self.totals.get(self.cells[index(self.shape, cell)] as usize).map(|total| total.0)
    }

    /// Calls `found` with each value in a part and a number of cells that hold it. A value may be given more than once,
    /// or with 0 cells. Returns the steps taken.
    #[inline(always)]
    #[expect(clippy::inline_always, reason = "a call costs more than the few subtractions do")]
    pub fn each(&self, part: &Part, mut found: impl FnMut(u32, u32)) -> Steps {
        let part = &within(part, self.shape);
        let values = self.totals.len();
        let cells = shape_of(part).into_iter().product::<usize>();
        if cells < self.few_cells {
            for layer in part[LAYER].clone().take(cells) {
                for row in part[ROW].clone() {
                    for total in
                        self.line(layer, row, &part[COLUMN]).iter().filter_map(|&at| self.totals.get(at as usize))
                    {
                        found(total.0, 1);
                    }
                }
            }
            return cost::ITEM + Steps::of(2 * cells);
        }
        if self.stride == 1 {
            self.between_marks(part, |_, value, cells| found(value, cells));
            return Steps::of(2 + values);
        }
        let (counts, steps) = self.with_margins(part);
        for (total, cells) in self.totals.iter().zip(counts).filter(|(_, cells)| *cells > 0) {
            found(total.0, cells);
        }
        steps
    }

    /// The sums as a [`Table`], if there was room for one. The block must have one layer, `expected` must have been
    /// `VALUES`, and no cell may hold any other value.
    #[inline]
    pub fn table<const VALUES: usize>(&self) -> Option<Table<'_, VALUES>> {
        (VALUES > 0 && self.is_table).then(|| Table { sums: self.sums.as_chunks().0, marks: self.shape[COLUMN] + 1 })
    }

    /// Prefetches the sums around one cell of a large flat block, so that their cache misses overlap. Returns the steps
    /// taken.
    #[inline]
    pub fn fetch(&self, row: usize, column: usize) -> usize {
        if self.sums.len() < 1 << 14 || self.stride > 1 {
            return 0;
        }
        let values = self.totals.len();
        let across = |first: usize| self.sums[first] ^ self.sums[first + values] ^ self.sums[first + 2 * values - 1];
        std::hint::black_box(across(self.at(1, row, column)) ^ across(self.at(1, row + 1, column)));
        // Cache misses grow with the square of the values: each value adds sums to this block, and also adds a block.
        values.min(16).pow(2) / 16
    }

    /// The places in `totals` of some cells of one row.
    #[inline]
    fn line(&self, layer: usize, row: usize, columns: &Range<usize>) -> &[u32] {
        &self.cells[index(self.shape, [layer, row, columns.start])..][..columns.len()]
    }

    /// Each value's count in a part that need not end at marks, and the steps taken.
    #[inline(never)]
    fn with_margins(&self, part: &Part) -> (Vec<u32>, Steps) {
        let mut counts = vec![0; self.totals.len() + 1];
        let marks: Part = std::array::from_fn(|axis| {
            let first = part[axis].start.div_ceil(self.stride);
            let end = part[axis].end;
            first..first.max(if end == self.shape[axis] { self.marks[axis] } else { end / self.stride })
        });
        self.between_marks(&marks, |place, _, cells| counts[place] = cells);

        let marked = within(&marks.map(|marks| marks.start * self.stride..marks.end * self.stride), self.shape);
        let mut steps = 2 * cost::JOB + Steps::of(2 * counts.len());
        let mut count = |margin: Part| {
            for [layer, row] in lines(&margin).take_while(|_| !margin[COLUMN].is_empty()) {
                for &place in self.line(layer, row, &margin[COLUMN]) {
                    counts[(place as usize).min(self.totals.len())] += 1;
                }
                steps += cost::ITEM + Steps::of(margin[COLUMN].len());
            }
        };
        // For each axis in turn, count the two margins outside the marks, and trim them off what is left.
        let mut rest = part.clone();
        for (axis, marked) in marked.into_iter().enumerate() {
            let marked = if marked.is_empty() { rest[axis].end..rest[axis].end } else { marked };
            for margin in [part[axis].start..marked.start, marked.end..part[axis].end] {
                rest[axis] = margin;
                count(rest.clone());
            }
            rest[axis] = marked;
        }
        (counts, steps)
    }

    /// Gives `found` each value's place, the value, and its count between these marks.
    #[inline(always)]
    #[expect(clippy::inline_always, reason = "as for `each`")]
    fn between_marks(&self, [layers, rows, columns]: &Part, mut found: impl FnMut(usize, u32, u32)) {
        if layers.end == 0 {
            return;
        }
        let values = self.totals.iter().map(|total| total.0).zip(self.before(layers.end, rows, columns)).enumerate();
        if layers.start == 0 {
            for (place, (value, cells)) in values {
                found(place, value, cells);
            }
        } else {
            for ((place, (value, cells)), in_front) in values.zip(self.before(layers.start, rows, columns)) {
                found(place, value, cells - in_front);
            }
        }
    }

    /// Each value's count before a layer mark, and between these marks of rows and of columns.
    #[inline(always)]
    #[expect(clippy::inline_always, reason = "as for `each`")]
    fn before(&self, layer: usize, rows: &Range<usize>, columns: &Range<usize>) -> impl Iterator<Item = u32> {
        let sums = |row, column| self.sums[self.at(layer, row, column)..][..self.totals.len()].iter();
        let added = sums(rows.end, columns.end).zip(sums(rows.start, columns.start));
        let taken = sums(rows.start, columns.end).zip(sums(rows.end, columns.start));
        added.zip(taken).map(|((one, two), (three, four))| one + two - three - four)
    }
}

/// The sums of a flat histogram with a mark at every cell. It is quicker to query, since `VALUES` is a constant.
#[derive(Clone, Copy)]
pub struct Table<'a, const VALUES: usize> {
    sums: &'a [[u32; VALUES]],
    /// The marks in a row.
    marks: usize,
}

impl<const VALUES: usize> Table<'_, VALUES> {
    /// By value, the cells in a part that lies inside the block.
    #[inline(always)]
    #[expect(clippy::inline_always, reason = "as for `each`")]
    pub fn cells(self, [_, rows, columns]: &Part) -> [u32; VALUES] {
        let sums = |row: usize, column: usize| self.sums[row * self.marks + column];
        let one = sums(rows.end, columns.end);
        let two = sums(rows.start, columns.start);
        let three = sums(rows.start, columns.end);
        let four = sums(rows.end, columns.start);
        std::array::from_fn(|value| one[value] + two[value] - three[value] - four[value])
    }
}
