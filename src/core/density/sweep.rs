//! Visits the boxes in an order that seldom makes a band twice: a large batch of columns is crossed with a few rows at
//! a time.

use super::band::Band;
use super::bands::{BandMaker, Batch, BatchSize, CACHED_BYTES, Cut};
use super::blocks::Blocks;
use super::crossing::Crossing;
use super::forecast::{Forecast, scattered};
use crate::core::model::{AXES, COLUMN, LAYER, ROW, Shape};
use crate::core::num::Number;
use crate::core::{Budget, Error, Steps, Window};

/// A band of columns is fetched into the cache once for this many rows.
const ROWS_AT_ONCE: usize = 8;
/// The most column bands in a batch, for each row band. The row bands are made again for every batch of columns, and at
/// this ratio that adds little.
const COLUMNS_FOR_EACH_ROW: usize = 64;

/// A window cut into boxes, which are counted in numbers of one type.
pub struct Sweep<'a, N> {
    pub blocks: &'a Blocks<'a>,
    pub totals: &'a [N],
    pub window: &'a Window,
    /// The number of boxes on each axis.
    pub shape: Shape,
    /// For each axis, the last level that the bounds are followed to. See [`Band::followed`].
    pub followed: Shape,
    /// The fraction of a box's sum that one corner may leave out. See [`Crossing`].
    pub tolerance: f64,
}

impl<N: Number> Sweep<'_, N> {
    /// Counts each `wanted` box where the listed `bands` cross, and calls `found` with the box's place and its count.
    pub fn run(
        &self,
        bands: &[Vec<u32>; AXES],
        budget: &mut Budget,
        wanted: impl Fn(Shape) -> bool,
        mut found: impl FnMut(Shape, &N, &mut Budget) -> Result<(), Error>,
    ) -> Result<(), Error> {
        let [mut layer_maker, mut row_maker, mut column_maker] = [LAYER, ROW, COLUMN].map(|axis| self.maker(axis));
        let rows_in_all = (bands[LAYER].len() * bands[ROW].len()).max(1);
        let column_batch = BatchSize { bands: COLUMNS_FOR_EACH_ROW * rows_in_all, bytes: budget.max_bytes() / 3 };
        let row_batch = BatchSize { bands: ROWS_AT_ONCE, bytes: CACHED_BYTES.min(budget.max_bytes() / 16) };
        budget.hold(size_of_val(&bands[ROW][..]))?;
        let all_rows = scattered(&bands[ROW]);
        let mut forecast = Forecast::new(all_rows.len(), bands.iter().map(Vec::len).product());
        let mut crossing = Crossing::new(self.blocks, self.totals, self.tolerance);

        let mut cross =
            |layer: usize, layer_band: &Band<N>, rows: &Batch<N>, columns: &Batch<N>, budget: &mut Budget| {
                budget.spend(Steps::of(rows.len() * columns.len()))?;
                for (column, column_band) in columns {
                    for (row, row_band) in rows.iter().filter(|(row, _)| wanted([layer, *row, *column])) {
                        crossing.count([layer_band, row_band, column_band], budget)?;
                        found([layer, *row, *column], &crossing.sum, budget)?;
                    }
                }
                Ok::<_, Error>(())
            };
        let mut sweep_layer = |layer: u32, columns: &Batch<N>, budget: &mut Budget| {
            let layer_band = layer_maker.band(layer, budget)?;
            let mut waiting_rows = &all_rows[..];
            while !waiting_rows.is_empty() {
                budget.with_scratch(|budget| {
                    let steps_before = budget.steps_left();
                    let rows = row_maker.batch(&mut waiting_rows, row_batch, budget)?;
                    cross(layer as usize, &layer_band, &rows, columns, budget)?;
                    forecast.add(rows.len(), columns.len(), steps_before - budget.steps_left(), budget)
                })?;
            }
            Ok::<_, Error>(())
        };
        let mut waiting_columns = &bands[COLUMN][..];
        while !waiting_columns.is_empty() {
            budget.with_scratch(|budget| {
                let columns = column_maker.batch(&mut waiting_columns, column_batch, budget)?;
                bands[LAYER]
                    .iter()
                    .try_for_each(|&layer| budget.with_scratch(|budget| sweep_layer(layer, &columns, budget)))
            })?;
        }
        Ok(())
    }

    fn maker(&self, axis: usize) -> BandMaker<'_, N> {
        let cut = Cut { axis, span: &self.window.spans[axis], bands: self.shape[axis], followed: self.followed[axis] };
        BandMaker::new(self.blocks, self.totals, cut)
    }
}
