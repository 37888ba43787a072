//! Counts one box, where a band of rows crosses a band of columns.
//!
//! A block that neither band cuts is in the totals, and one that a single band cuts is in that band's parts.
//! Only blocks that both cut are walked: at most four a level, which hold the box's corners.

use super::band::Band;
use super::blocks::{BARREN, Blocks};
use crate::core::num::Number;
use crate::core::{Grid, cost};

pub struct Crossing<'a, N> {
    pub blocks: &'a Blocks,
    pub totals: &'a [N],
    pub rows: &'a Band<N>,
    pub columns: &'a Band<N>,
    /// The part of the sum that each corner may leave out, if the sum is inexact.
    pub tolerance: f64,
    pub sum: N,
    /// The work done so far.
    pub steps: usize,
}

impl<N: Number> Crossing<'_, N> {
    /// Adds the whole box to the sum.
    #[inline]
    pub fn add_box(&mut self, start: &Grid) {
        // Nearly every fractal that people draw has one lane or two, and knowing that halves the time.
        match self.blocks.lanes {
            1 => self.add_start::<1>(start),
            2 => self.add_start::<2>(start),
            _ => self.add_start::<0>(start),
        }
    }

    /// `LANES` is the number of lanes, or 0 for any.
    fn add_start<const LANES: usize>(&mut self, start: &Grid) {
        let (blocks, rows, columns) = (self.blocks, self.rows, self.columns);
        let lane = |row: usize, column: usize| blocks.lane_of(start.cells[row * start.width + column]);
        if !rows.within.is_empty()
            && !columns.within.is_empty()
            && let Some((row, column)) = rows.top.through(0).zip(columns.top.through(0))
        {
            let (mut lane, levels) = (lane(row, column), rows.within.len().min(columns.within.len()));
            self.steps += cost::PASS_LEVEL * levels;
            for (&row, &column) in rows.within.iter().zip(&columns.within) {
                if lane == BARREN {
                    return;
                }
                lane = blocks.cell(lane.into(), row.into(), column.into());
            }
            return self.add_corner::<LANES>(levels, lane, (0, 0));
        }

        let mut add = |row: usize, column: usize, counts: &[N]| {
            let count = counts.get(usize::from(lane(row, column)));
            self.steps += cost::SEED_CELL + count.map_or(0, N::price);
            count.inspect(|count| self.sum.add_times(count, 1));
        };
        for row in rows.top.whole() {
            columns.top.whole().for_each(|column| add(row, column, &self.totals[..blocks.lanes]));
        }
        for track in 0..2 {
            if let Some(row) = rows.top.through(track) {
                columns.top.whole().for_each(|column| add(row, column, rows.parts(0, track, blocks.lanes)));
            }
            if let Some(column) = columns.top.through(track) {
                rows.top.whole().for_each(|row| add(row, column, columns.parts(0, track, blocks.lanes)));
            }
        }
        for tracks in [(0, 0), (0, 1), (1, 0), (1, 1)] {
            if let Some((row, column)) = rows.top.through(tracks.0).zip(columns.top.through(tracks.1)) {
                self.add_corner::<LANES>(0, lane(row, column), tracks);
            }
        }
    }

    /// Adds the box's part of a block that both bands cut. It calls itself only where a track forks, so twice at most.
    fn add_corner<const LANES: usize>(
        &mut self,
        mut level: usize,
        mut lane: u8,
        (row_track, column_track): (usize, usize),
    ) {
        let (blocks, rows, columns) = (self.blocks, self.rows, self.columns);
        let lanes = if LANES == 0 { blocks.lanes } else { LANES };
        let (mut row_parts, mut column_parts) =
            (rows.parts(level, row_track, lanes), columns.parts(level, column_track, lanes));
        // Held here, the sum stays in registers.
        let mut sum = std::mem::take(&mut self.sum);
        while lane != BARREN {
            let at = if LANES == 1 { 0 } else { usize::from(lane) };
            // Either part holds all that the corner does.
            if row_parts[at].is_negligible(&sum, self.tolerance) || column_parts[at].is_negligible(&sum, self.tolerance)
            {
                break;
            }
            let (Some(row_cuts), Some(column_cuts)) = (rows.cuts.get(level), columns.cuts.get(level)) else {
                sum.add_times(&row_parts[at].at_most(), 1);
                break;
            };
            let (row_cut, column_cut) = (row_cuts[row_track], column_cuts[column_track]);
            self.steps += cost::corner(lanes, row_parts[at].price());
            level += 1;
            (row_parts, column_parts) =
                (rows.parts(level, row_track, lanes), columns.parts(level, column_track, lanes));

            blocks.add(&mut sum, at, row_cut.whole(), column_cut.whole(), &self.totals[level * lanes..][..lanes]);
            let (row, column) = (row_cut.through(row_track), column_cut.through(column_track));
            if let Some(row) = row {
                blocks.add(&mut sum, at, row..row + 1, column_cut.whole(), row_parts);
            }
            if let Some(column) = column {
                blocks.add(&mut sum, at, row_cut.whole(), column..column + 1, column_parts);
            }

            // Track 1 begins where the two edges part.
            let row_fork = row_cut.through(1).filter(|_| row_track == 0);
            let column_fork = column_cut.through(1).filter(|_| column_track == 0);
            if row_fork.is_some() || column_fork.is_some() {
                if let Some(row) = row_fork {
                    blocks.add(&mut sum, at, row..row + 1, column_cut.whole(), rows.parts(level, 1, lanes));
                }
                if let Some(column) = column_fork {
                    blocks.add(&mut sum, at, row_cut.whole(), column..column + 1, columns.parts(level, 1, lanes));
                }
                self.sum = sum;
                let mut fork = |row, column, tracks| {
                    if let (Some(row), Some(column)) = (row, column) {
                        self.add_corner::<LANES>(level, blocks.cell(at, row, column), tracks);
                    }
                };
                fork(row_fork, column, (1, column_track));
                fork(row, column_fork, (row_track, 1));
                fork(row_fork, column_fork, (1, 1));
                sum = std::mem::take(&mut self.sum);
            }
            let (Some(row), Some(column)) = (row, column) else { break };
            lane = blocks.cell(at, row, column);
        }
        self.sum = sum;
    }
}
