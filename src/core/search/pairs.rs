//! Counts a pattern of one or two fixed cells, however far apart, by carrying pairs of symbols down from the start.
//!
//! Two cells `d` rows apart have parents ⌊d/a⌋ or ⌈d/a⌉ rows apart, and columns likewise. So a level has at most four
//! distances, with at most 256 pairs at each. The wildcards around the two cells only narrow the window.

use std::ops::Range;

use num_bigint::BigUint;

use super::corners::Corners;
use super::tally::{State, Tally};
use crate::core::model::{Set, bits};
use crate::core::{Budget, Error, Fractal, Pattern, Progress, Span, Window, cost};

/// One axis of the way from the first cell to the second.
#[derive(Clone, Copy)]
struct Axis {
    distance: isize,
    base: usize,
}

/// The offsets in a block at which a child's distance comes from a parent's.
struct Passage {
    /// Which of its level's two distances the child has.
    child: usize,
    offsets: Range<usize>,
    /// What takes an offset in the first block to the one in the second.
    shift: isize,
}

impl Axis {
    /// The two distances, perhaps equal, between the ancestors at `height`.
    fn distances(self, height: usize) -> [isize; 2] {
        let block = self.base.cast_signed().saturating_pow(height.min(64) as u32);
        [self.distance.div_euclid(block), -(-self.distance).div_euclid(block)]
    }

    /// The different ones, each with its place.
    fn each(self, height: usize) -> impl Iterator<Item = (usize, isize)> + Clone {
        let distances = self.distances(height);
        distances.into_iter().enumerate().take(1 + usize::from(distances[0] != distances[1]))
    }

    /// The ways down to `height` from parents that are `above` apart.
    fn passages(self, above: isize, height: usize) -> impl Iterator<Item = Passage> + Clone {
        let base = self.base.cast_signed();
        self.each(height).filter_map(move |(child, distance)| {
            let shift = distance - above * base;
            let [from, to] = [-shift, base - shift].map(|offset| offset.clamp(0, base).cast_unsigned());
            (from < to).then_some(Passage { child, offsets: from..to, shift })
        })
    }
}

pub struct Pairs<'a> {
    fractal: &'a Fractal,
    /// Where the first cell may lie.
    window: Window,
    axes: [Axis; 2],
    sets: [Set; 2],
}

/// A state's node: which distances, and which two symbols.
fn node(down: usize, across: usize, pair: u8) -> u32 {
    (2 * down + across) as u32 * 256 + u32::from(pair)
}

impl<'a> Pairs<'a> {
    /// `None` unless the pattern, which fits in the window, has one or two fixed cells.
    pub fn new(fractal: &'a Fractal, window: &Window, pattern: &Pattern) -> Option<Self> {
        let mut fixed = pattern.fixed_cells(fractal);
        let first = fixed.next()?;
        let second = fixed.next().unwrap_or(first);
        let narrow = |span: &Span, size: usize, first: usize, second: usize| {
            // Only pairs inside the grid are counted, so at its edge a bound may say nothing new.
            let reaches_edge = span.reaches_edge && first.max(second) == size - 1;
            let last = &span.last - if reaches_edge { 0 } else { size - 1 - first };
            Span { first: &span.first + first, last, reaches_edge }
        };
        let axis =
            |first: usize, second: usize, base| Axis { distance: second.cast_signed() - first.cast_signed(), base };
        fixed.next().is_none().then(|| Self {
            fractal,
            window: Window {
                rows: narrow(&window.rows, pattern.height, first.0, second.0),
                columns: narrow(&window.columns, pattern.width, first.1, second.1),
            },
            axes: [axis(first.0, second.0, fractal.rule().height()), axis(first.1, second.1, fractal.rule().width())],
            sets: [first.2, second.2],
        })
    }

    /// About the most steps that counting takes.
    pub fn price(&self) -> usize {
        let ([rows, columns], rule, depth) = (self.axes, self.fractal.rule(), self.fractal.depth());
        let bounds = |span: &Span| usize::from(span.first != BigUint::ZERO) + usize::from(!span.reaches_edge);
        let edges = bounds(&self.window.rows) + bounds(&self.window.columns);
        let pairs = |down: isize, across: isize| rule.symbols().pow(if (down, across) == (0, 0) { 1 } else { 2 });
        let level = |height: usize, words: usize| -> usize {
            let mut steps = 0;
            for ((_, down), (_, across)) in
                rows.each(height + 1).flat_map(|row| columns.each(height + 1).map(move |column| (row, column)))
            {
                for (row, column) in rows.passages(down, height).flat_map(|row| {
                    columns.passages(across, height).map(move |column| ((row.child, row.offsets.len()), column))
                }) {
                    let offsets = row.1 * column.offsets.len();
                    let children =
                        offsets.min(pairs(rows.distances(height)[row.0], columns.distances(height)[column.child]));
                    steps += pairs(down, across) * cost::follow_pair(row.1, offsets, children, words, edges);
                }
            }
            steps
        };
        // Above these levels the distances are 0 and 1, and stay so.
        let far = (0..depth)
            .take_while(|&height| self.axes.iter().any(|axis| axis.distances(height) != axis.distances(height + 1)))
            .count();
        let words = self.fractal.words_at(depth);
        let seeds = 4 * self.fractal.start().cells.len() * cost::multiply_add(1);
        seeds
            + (0..far).map(|height| level(height, words)).sum::<usize>()
            + (depth - far) * level(far, words.div_ceil(2))
    }

    pub fn count(&self, budget: &mut Budget) -> Result<BigUint, Error> {
        let (fractal, [rows, columns], depth) = (self.fractal, self.axes, self.fractal.depth());
        let Some(corners) = Corners::new(fractal, &self.window, (1, 1)) else { return Ok(BigUint::ZERO) };
        let (mut above, mut next) = (Tally::new(corners.tight()), Tally::new(corners.tight()));
        self.seed(&corners, &mut next, budget)?;

        let (mut ways, mut met) = ([0u32; 256], Vec::with_capacity(256));
        for level in 0..depth {
            budget.reach(Progress::Levels { done: level });
            std::mem::swap(&mut above, &mut next);
            next.reset(above.weights.words_below());
            let height = depth - level - 1;
            let [row_passages, column_passages] = [rows, columns]
                .map(|axis| axis.distances(height + 1).map(|above| axis.passages(above, height).collect::<Vec<_>>()));
            for (index, &State { node: parent, tight }) in above.states.iter().enumerate() {
                let (pair, across, down) = (parent as u8, parent as usize >> 8 & 1, parent as usize >> 9);
                for branch in corners.branches(level, tight) {
                    for (row, column) in row_passages[down]
                        .iter()
                        .flat_map(|row| column_passages[across].iter().map(move |column| (row, column)))
                    {
                        let [down, across] = [(row, branch.rows), (column, branch.columns)]
                            .map(|(passage, mask)| within(&passage.offsets, mask));
                        budget.spend(cost::meet_pairs(down.len(), down.len() * across.len()))?;
                        for offset in down.take_while(|_| !across.is_empty()) {
                            let firsts = &fractal.rule().row(pair >> 4, offset)[across.clone()];
                            let seconds = fractal.rule().row(pair & 15, offset.wrapping_add_signed(row.shift));
                            for (first, second) in
                                firsts.iter().zip(&seconds[across.start.wrapping_add_signed(column.shift)..])
                            {
                                let child = first << 4 | second;
                                if ways[usize::from(child)] == 0 {
                                    met.push(child);
                                }
                                ways[usize::from(child)] += 1;
                            }
                        }
                        for child in met.drain(..) {
                            let state = State { node: node(row.child, column.child, child), tight: branch.tight };
                            next.add(
                                state,
                                above.weights.get(index),
                                std::mem::take(&mut ways[usize::from(child)]),
                                budget,
                            )?;
                        }
                    }
                }
            }
        }
        Ok(next.total(|node| self.sets[0] >> (node >> 4 & 15) & self.sets[1] >> (node & 15) & 1 == 1))
    }

    /// Counts the pairs in the start.
    fn seed(&self, corners: &Corners, tally: &mut Tally, budget: &mut Budget) -> Result<(), Error> {
        let (start, depth) = (self.fractal.start(), self.fractal.depth());
        for ((down, below), (across, beside)) in
            self.axes[0].each(depth).flat_map(|row| self.axes[1].each(depth).map(move |column| (row, column)))
        {
            let partner = |first: usize, distance, cells| {
                Some((first, first.checked_add_signed(distance).filter(|&second| second < cells)?))
            };
            for (row, other_row) in corners.top_rows().filter_map(|row| partner(row, below, start.height)) {
                for (column, other) in corners.top_columns().filter_map(|column| partner(column, beside, start.width)) {
                    let pair =
                        start.cells[row * start.width + column] << 4 | start.cells[other_row * start.width + other];
                    tally.add(
                        State { node: node(down, across, pair), tight: corners.tight_at(row, column) },
                        &[1],
                        1,
                        budget,
                    )?;
                }
            }
        }
        Ok(())
    }
}

/// Those of `offsets` that are in a mask, whose bits are one run.
fn within(offsets: &Range<usize>, mask: u64) -> Range<usize> {
    let first = bits(mask).next().unwrap_or(0);
    offsets.start.max(first)..offsets.end.min(first + mask.count_ones() as usize)
}
