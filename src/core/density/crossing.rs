//! Counts one box, where a band of each axis crosses the others.
//!
//! A cell that no band cuts is in the totals, and one that a single band cuts is in that band's parts. Only cells that
//! several cut are walked: those at the box's corners, and in a solid along its edges.

use super::band::{Band, add_part};
use super::blocks::Blocks;
use crate::core::model::{AXES, COLUMN, LAYER, ROW};
use crate::core::num::Number;
use crate::core::walk::{Branches, END, FIRST, Tight};
use crate::core::{Budget, Error, cost};

/// Cells at one level that have one symbol, and the same bounds tight on each axis.
#[derive(Clone, Copy, PartialEq)]
struct Corner {
    symbol: u32,
    tight: [Tight; AXES],
}

pub struct Crossing<'a, N> {
    blocks: &'a Blocks<'a>,
    totals: &'a [N],
    is_solid: bool,
    /// The part of the sum that one corner may leave out, if the sum is inexact. All leave out under five such parts.
    tolerance: f64,
    pub sum: N,
    /// The corners at this level and at the next.
    corners: [Vec<Corner>; 2],
    /// In a solid, how many cells each of those stands for. In a flat grid it is always one.
    cells: [Vec<N>; 2],
    /// What one of a corner's cells adds.
    each: N,
}

impl<'a, N: Number> Crossing<'a, N> {
    pub fn new(blocks: &'a Blocks<'a>, totals: &'a [N], tolerance: f64) -> Self {
        let is_solid = (0..=blocks.fractal.rules().period()).any(|level| blocks.fractal.widest(level)[LAYER] > 1);
        let (corners, cells, sum, each) = Default::default();
        Self { blocks, totals, is_solid, tolerance, sum, corners, cells, each }
    }

    /// Makes the sum the count in one box.
    #[inline]
    pub fn count(&mut self, bands: [&Band<N>; AXES], budget: &mut Budget) -> Result<(), Error> {
        if self.is_solid { self.count_in::<true>(bands, budget) } else { self.count_in::<false>(bands, budget) }
    }

    fn count_in<const SOLID: bool>(&mut self, bands: [&Band<N>; AXES], budget: &mut Budget) -> Result<(), Error> {
        self.sum.clear();
        // Most levels above the box hold it in one cell.
        let inside = bands[usize::from(!SOLID)..].iter().map(|band| band.inside.len()).min().unwrap_or(0);
        let mut symbol = 0;
        for level in 0..inside {
            let digit = |axis: usize| if SOLID || axis != LAYER { bands[axis].inside[level] as usize } else { 0 };
            let Some(child) = self.blocks.at(level)[symbol as usize].value([digit(LAYER), digit(ROW), digit(COLUMN)])
            else {
                return budget.spend(cost::JOB / 2 + 2 * level);
            };
            symbol = child;
        }

        self.corners[1].push(Corner { symbol, tight: [if SOLID { FIRST | END } else { 0 }, FIRST | END, FIRST | END] });
        self.cells[1].extend(SOLID.then(N::one));
        let (mut level, mut steps, mut left_out) = (inside, cost::JOB / 2 + 2 * inside, 0);
        while !self.corners[1].is_empty() {
            self.corners.swap(0, 1);
            self.corners[1].clear();
            if SOLID {
                self.cells.swap(0, 1);
                self.cells[1].clear();
            }
            for index in 0..self.corners[0].len() {
                if level == 0 || !self.settles::<SOLID>(index, level - 1, bands, &mut left_out) {
                    steps += self.descend::<SOLID>(index, level, bands);
                }
            }
            budget.spend(std::mem::take(&mut steps))?;
            level += 1;
        }
        Ok(())
    }

    /// Whether a corner at `level` need not be followed: it is negligible, or it has been added as a doubt.
    #[inline]
    fn settles<const SOLID: bool>(
        &mut self,
        index: usize,
        level: usize,
        bands: [&Band<N>; AXES],
        left_out: &mut u32,
    ) -> bool {
        let tolerance = if *left_out < 4 { self.tolerance } else { self.tolerance / f64::from(*left_out - 2).powi(2) };
        let Corner { symbol, tight } = self.corners[0][index];
        // Any one band's part holds all that the corner does.
        for axis in (usize::from(!SOLID)..AXES).filter(|&axis| !SOLID || tight[axis] != 0) {
            let mut part = &bands[axis].parts(level, tight[axis], self.blocks.symbols())[symbol as usize];
            if SOLID && tolerance > 0.0 {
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

    /// Adds a corner's children at `level` to the sum, but for those that are corners again. Returns the steps taken.
    #[inline]
    fn descend<const SOLID: bool>(&mut self, index: usize, level: usize, bands: [&Band<N>; AXES]) -> usize {
        let Self { blocks, totals, sum, corners: [corners, next], cells: [cells, next_cells], each, .. } = self;
        let Corner { symbol, tight } = corners[index];
        let (block, symbols) = (&blocks.at(level)[symbol as usize], blocks.symbols());
        let layers = if SOLID { bands[LAYER].branches(level, tight[LAYER]) } else { &Branches::FREE };
        let (rows, columns) = (bands[ROW].branches(level, tight[ROW]), bands[COLUMN].branches(level, tight[COLUMN]));
        each.clear();
        // A mask's few additions of floats do not pay for the loops around them.
        let mut steps = if SOLID || symbols == 1 && self.tolerance > 0.0 { cost::JOB } else { 2 * cost::ITEM };
        let target = if SOLID { &mut *each } else { &mut *sum };
        for layer in layers.iter() {
            for row in rows.iter() {
                for column in columns.iter() {
                    let (part, tight) =
                        ([layer.digits(), row.digits(), column.digits()], [layer.tight, row.tight, column.tight]);
                    let counts = match tight {
                        [0, 0, 0] => &totals[level * symbols..],
                        [0, 0, tight] => bands[COLUMN].parts(level, tight, symbols),
                        [0, tight, 0] => bands[ROW].parts(level, tight, symbols),
                        [tight, 0, 0] => bands[LAYER].parts(level, tight, symbols),
                        _ if SOLID => {
                            let looked = block.each(&part, |symbol, ways| {
                                steps += merge(next, next_cells, Corner { symbol, tight }, &cells[index], ways);
                            });
                            steps += looked;
                            continue;
                        }
                        _ => {
                            next.extend(
                                block
                                    .value([0, part[ROW].start, part[COLUMN].start])
                                    .map(|symbol| Corner { symbol, tight }),
                            );
                            continue;
                        }
                    };
                    steps += add_part(target, block, &part, counts);
                }
            }
        }
        if SOLID {
            sum.add_product(&cells[index], each);
            steps += 2 * cost::JOB + cells[index].words() * each.price();
        }
        steps
    }
}

/// Adds to the next level's corners one that has `ways` cells for each of its parent's. Returns the steps taken.
fn merge<N: Number>(corners: &mut Vec<Corner>, cells: &mut Vec<N>, corner: Corner, parents: &N, ways: u32) -> usize {
    if ways == 0 {
        return 1;
    }
    let place = corners.iter().position(|other| *other == corner).unwrap_or_else(|| {
        corners.push(corner);
        cells.push(N::default());
        cells.len() - 1
    });
    cells[place].add_times(parents, ways);
    place + 2 * cost::ITEM + parents.price() + cost::JOB * parents.words().min(2)
}
