//! Counts one box of a flat grid. It walks as [`super::crossing`] does, but a level has at most four corners, and
//! each is one cell.

#![expect(clippy::inline_always, reason = "the sum stays in registers only if nothing is called")]

use super::band::{Band, add_part};
use super::blocks::Blocks;
use crate::core::histogram::{Histogram, Table};
use crate::core::model::{Part, within};
use crate::core::num::Number;
use crate::core::walk::{END, FIRST, Tight};
use crate::core::{Steps, cost};

/// A cell that both bands cut.
#[derive(Clone, Copy)]
struct Corner {
    symbol: u32,
    /// The bounds that are tight on its row, and on its column.
    tight: [Tight; 2],
}

/// The box where two bands cross.
pub struct Corners<'a, N> {
    pub blocks: &'a Blocks<'a>,
    pub totals: &'a [N],
    pub rows: &'a Band<N>,
    pub columns: &'a Band<N>,
    /// If the sum is inexact, a corner is left out when it could add at most this fraction of the sum.
    pub tolerance: f64,
}

impl<N: Number> Corners<'_, N> {
    /// Makes `sum` the count in the box. Returns the steps taken.
    #[inline]
    pub fn count(&self, sum: &mut N) -> Steps {
        sum.clear();
        // Pass quickly through the top levels, at which the whole box lies inside one cell.
        let mut level = 0;
        let mut symbol = 0;
        for (&row, &column) in self.rows.inside.iter().zip(&self.columns.inside) {
            let Some(child) = self.blocks.at(level)[symbol as usize].value([0, row as usize, column as usize]) else {
                return cost::JOB / 2 + Steps::of(2 * level);
            };
            level += 1;
            symbol = child;
        }
        let walk = match self.blocks.expected {
            1 => Self::walk::<1>,
            2 => Self::walk::<2>,
            3 => Self::walk::<3>,
            4 => Self::walk::<4>,
            5 => Self::walk::<5>,
            6 => Self::walk::<6>,
            _ => Self::walk::<0>,
        };
        cost::JOB / 2 + Steps::of(2 * level) + walk(self, level, Corner { symbol, tight: [FIRST | END; 2] }, sum)
    }

    /// Adds to `count` the counted cells of the box that lie below `corner`, whose children are at `level`. `SYMBOLS`
    /// is [`Blocks::expected`], as a constant so that the loops over symbols unroll.
    fn walk<const SYMBOLS: usize>(&self, mut level: usize, corner: Corner, count: &mut N) -> Steps {
        let mut sum = std::mem::take(count);
        let mut steps = Steps::ZERO;
        // A ring that holds the corners of this level, and behind them those of the next.
        let mut ring = [corner; 8];
        let mut first = 0;
        let mut end = 1;
        while first < end {
            let blocks = self.blocks.at(level);
            let corners = std::mem::replace(&mut first, end)..end;
            for at in corners {
                let Corner { symbol, tight } = ring[at % 8];
                let block = &blocks[symbol as usize];
                let push = |corner| (ring[end % 8], end) = (corner, end + 1);
                steps += match block.table::<SYMBOLS>() {
                    table @ Some(_) => self.descend(level, (block, table), tight, &mut sum, push),
                    None => self.descend::<0>(level, (block, None), tight, &mut sum, push),
                };
            }
            level += 1;
        }
        *count = sum;
        steps + end * self.blocks.visit_price
    }

    /// Adds the box's part of a corner's block to `sum`, except for the children that are corners themselves, which go
    /// to `push`. Returns the steps taken.
    #[inline(always)]
    fn descend<const SYMBOLS: usize>(
        &self,
        level: usize,
        block: (&Histogram, Option<Table<'_, SYMBOLS>>),
        tight: [Tight; 2],
        sum: &mut N,
        mut push: impl FnMut(Corner),
    ) -> Steps {
        let &Self { blocks, totals, rows, columns, tolerance } = self;
        let symbols = if SYMBOLS == 0 { blocks.symbols() } else { SYMBOLS };
        let down = rows.branches(level, tight[0]);
        let across = columns.branches(level, tight[1]);
        let [_, whole_rows, whole_columns] =
            &within(&[0..1, down.whole().digits(), across.whole().digits()], block.0.shape());

        let corner = down.cut().next().zip(across.cut().next()).filter(|_| SYMBOLS == 0);
        let mut steps = corner
            .map_or(Steps::ZERO, |(row, column)| Steps::of(block.0.fetch(row.digits().start, column.digits().start)));
        steps += add(sum, block, &[0..1, whole_rows.clone(), whole_columns.clone()], &totals[level * symbols..]);
        for column in across.cut() {
            let column_parts = columns.parts(level, column.tight, symbols);
            steps += add(sum, block, &[0..1, whole_rows.clone(), column.digits()], column_parts);
        }
        for row in down.cut() {
            let row_parts = rows.parts(level, row.tight, symbols);
            steps += add(sum, block, &[0..1, row.digits(), whole_columns.clone()], row_parts);
            for column in across.cut() {
                let Some(symbol) = block.0.value([0, row.digits().start, column.digits().start]) else { continue };
                // The corner lies inside both bands, so either band's count for this cell is an upper bound on it.
                let row_part = &row_parts[symbol as usize];
                let column_part = &columns.parts(level, column.tight, symbols)[symbol as usize];
                if row_part.is_negligible(sum, tolerance) || column_part.is_negligible(sum, tolerance) {
                    continue;
                }
                if level == rows.followed || level == columns.followed {
                    sum.add_times(&if level == rows.followed { row_part } else { column_part }.at_most(), 1);
                } else {
                    push(Corner { symbol, tight: [row.tight, column.tight] });
                }
            }
        }
        steps
    }
}

/// As [`add_part`], but from the block's table if it has one.
#[inline(always)]
fn add<N: Number, const SYMBOLS: usize>(
    sum: &mut N,
    (block, table): (&Histogram, Option<Table<'_, SYMBOLS>>),
    part: &Part,
    counts: &[N],
) -> Steps {
    let Some(table) = table else { return add_part(sum, block, part, counts) };
    let mut steps = Steps::of(2 + SYMBOLS);
    for (count, cells) in counts[..SYMBOLS].iter().zip(table.cells(part)) {
        sum.add_times(count, cells);
        steps += count.price();
    }
    steps
}
