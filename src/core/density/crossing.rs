//! Counts one box, where a band of each axis crosses the others.
//!
//! The count for a cell that no band cuts comes from the totals. The count for a cell that one band cuts comes from
//! that band's parts. Only cells that several bands cut are walked: those at the box's corners, and in a solid those
//! along its edges.

use super::band::{Band, add_part};
use super::blocks::Blocks;
use super::corners::Corners;
use crate::core::model::{AXES, COLUMN, LAYER, ROW};
use crate::core::num::Number;
use crate::core::walk::{END, FIRST, Tight};
use crate::core::{Budget, Error, Special, Steps, cost};

/// Cells at one level that have one symbol, and the same bounds tight on each axis.
#[derive(Clone, Copy, PartialEq)]
struct Corner {
    symbol: u32,
    tight: [Tight; AXES],
}

pub struct Crossing<'a, N> {
    blocks: &'a Blocks<'a>,
    totals: &'a [N],
    /// Whether a box has just four corners to walk.
    is_flat: bool,
    /// If the sum is inexact, a corner is left out when it could add at most this fraction of the sum. The fraction
    /// shrinks after the first few corners, so the total left out is less than five times this.
    tolerance: f64,
    pub sum: N,
    /// The corners at this level and at the next.
    corners: [Vec<Corner>; 2],
    /// How many cells each entry of `corners` stands for.
    cells: [Vec<N>; 2],
    /// Scratch space, mostly for the count that one cell of a corner adds to the sum.
    each: N,
}

impl<'a, N: Number> Crossing<'a, N> {
    pub fn new(blocks: &'a Blocks<'a>, totals: &'a [N], tolerance: f64) -> Self {
        let has_one_layer = (0..=blocks.fractal.rules().period()).all(|level| blocks.fractal.widest(level)[LAYER] <= 1);
        let is_flat = has_one_layer && Special::FourCorners.is_on();
        let (corners, cells, sum, each) = Default::default();
        Self { blocks, totals, is_flat, tolerance, sum, corners, cells, each }
    }

    /// Sets `self.sum` to the count in the box where `bands` cross.
    #[inline]
    pub fn count(&mut self, bands: [&Band<N>; AXES], budget: &mut Budget) -> Result<(), Error> {
        if !self.is_flat {
            return self.walk(bands, budget);
        }
        let &mut Self { blocks, totals, tolerance, .. } = &mut *self;
        let [_, rows, columns] = bands;
        budget.spend(Corners { blocks, totals, rows, columns, tolerance }.count(&mut self.sum))
    }

    fn walk(&mut self, bands: [&Band<N>; AXES], budget: &mut Budget) -> Result<(), Error> {
        self.sum.clear();
        // Pass quickly through the top levels, at which the whole box lies inside one cell.
        let inside = bands.iter().map(|band| band.inside.len()).min().unwrap_or(0);
        let mut symbol = 0;
        for level in 0..inside {
            let digits = bands.map(|band| band.inside[level] as usize);
            let Some(child) = self.blocks.at(level)[symbol as usize].value(digits) else {
                return budget.spend(cost::JOB + Steps::of(2 * level));
            };
            symbol = child;
        }

        self.corners[1].push(Corner { symbol, tight: [FIRST | END; AXES] });
        self.cells[1].push(N::one());
        let mut level = inside;
        let mut steps = cost::JOB + Steps::of(2 * inside);
        let mut left_out = 0;
        while !self.corners[1].is_empty() {
            self.corners.swap(0, 1);
            self.corners[1].clear();
            self.cells.swap(0, 1);
            self.cells[1].clear();
            for index in 0..self.corners[0].len() {
                if level == 0 || !self.settles(index, level - 1, bands, &mut left_out) {
                    steps += self.descend(index, level, bands);
                }
            }
            budget.spend(std::mem::take(&mut steps))?;
            level += 1;
        }
        Ok(())
    }

    /// Returns true if a corner at `level` need not be followed further. Either it is negligible and `left_out` goes up
    /// by one, or its bounds are followed no deeper and it is added to the sum as a doubt.
    #[inline]
    fn settles(&mut self, index: usize, level: usize, bands: [&Band<N>; AXES], left_out: &mut u32) -> bool {
        let tolerance = if *left_out < 4 { self.tolerance } else { self.tolerance / f64::from(*left_out - 2).powi(2) };
        let Corner { symbol, tight } = self.corners[0][index];
        // The corner lies inside every band, so any one band's count for its cell is an upper bound on it.
        for axis in (0..AXES).filter(|&axis| tight[axis] != 0) {
            let mut part = &bands[axis].parts(level, tight[axis], self.blocks.symbols())[symbol as usize];
            if tolerance > 0.0 {
                self.each.clear();
                self.each.add_product(&self.cells[0][index], part);
                part = &self.each;
            }
            if part.is_negligible(&self.sum, tolerance) {
                *left_out += 1;
                return true;
            }
            if level == bands[axis].followed {
                self.sum.add_times(&part.at_most(), 1);
                return true;
            }
        }
        false
    }

    /// Adds a corner's children at `level` to the sum, except for those that are corners themselves, which are kept for
    /// the next level. Returns the steps taken.
    #[inline]
    fn descend(&mut self, index: usize, level: usize, bands: [&Band<N>; AXES]) -> Steps {
        let Self { blocks, totals, sum, corners: [corners, next], cells: [cells, next_cells], each, .. } = self;
        let Corner { symbol, tight } = corners[index];
        let block = &blocks.at(level)[symbol as usize];
        let symbols = blocks.symbols();
        let [layers, rows, columns] = [LAYER, ROW, COLUMN].map(|axis| bands[axis].branches(level, tight[axis]));
        each.clear();
        let mut steps = 3 * cost::JOB;
        for layer in layers.all() {
            for row in rows.all() {
                for column in columns.all() {
                    let part = [layer.digits(), row.digits(), column.digits()];
                    let tight = [layer.tight, row.tight, column.tight];
                    let counts = match tight {
                        [0, 0, 0] => &totals[level * symbols..],
                        [0, 0, tight] => bands[COLUMN].parts(level, tight, symbols),
                        [0, tight, 0] => bands[ROW].parts(level, tight, symbols),
                        [tight, 0, 0] => bands[LAYER].parts(level, tight, symbols),
                        _ => {
                            let looked = block.each(&part, |symbol, ways| {
                                steps += merge(next, next_cells, Corner { symbol, tight }, &cells[index], ways);
                            });
                            steps += Steps(2) + looked;
                            continue;
                        }
                    };
                    steps += Steps(2) + add_part(each, block, &part, counts);
                }
            }
        }
        sum.add_product(&cells[index], each);
        steps + cells[index].words() * each.price()
    }
}

/// Adds `parents × ways` cells to the entry for `corner`, and creates the entry if it is new. Returns the steps taken.
fn merge<N: Number>(corners: &mut Vec<Corner>, cells: &mut Vec<N>, corner: Corner, parents: &N, ways: u32) -> Steps {
    if ways == 0 {
        return Steps(1);
    }
    let place = corners.iter().position(|other| *other == corner).unwrap_or_else(|| {
        corners.push(corner);
        cells.push(N::default());
        cells.len() - 1
    });
    cells[place].add_times(parents, ways);
    Steps::of(place) + 2 * cost::ITEM + parents.price() + cost::JOB * parents.words().min(2)
}
