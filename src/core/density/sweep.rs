//! Visits boxes in an order that makes few bands twice, and that soon shows their cost.

use num_bigint::BigUint;
use num_integer::Integer;

use super::band::Band;
use super::blocks::Blocks;
use super::crossing::Crossing;
use crate::core::model::{AXES, COLUMN, LAYER, Path, ROW, Shape};
use crate::core::num::{Number, words};
use crate::core::{Budget, Error, Span, Window, cost};

/// Bands that take this much memory stay in a core's cache, and the next ones take their place.
const CACHED_BYTES: usize = 1 << 20;

/// The bands of one axis that are held at once, each with its index.
type Lot<N> = Vec<(usize, Band<N>)>;

/// What has been made of one axis's bands.
#[derive(Default)]
struct Made {
    bands: usize,
    steps: u64,
    /// The edge that the last one ended at, which is often where the next begins.
    end: Option<(u32, Path)>,
}

/// A window cut into boxes, which are counted in numbers of one type.
pub struct Sweep<'a, N> {
    pub blocks: &'a Blocks<'a>,
    pub totals: &'a [N],
    pub window: &'a Window,
    /// The boxes on each axis.
    pub shape: Shape,
    /// For each axis, as in [`Band`].
    pub followed: Shape,
    /// As in [`Crossing`].
    pub tolerance: f64,
}

/// Where box `index` of `boxes` begins.
pub fn edge(span: &Span, index: usize, boxes: usize) -> BigUint {
    span.length() * index / boxes + &span.first
}

impl<N: Number> Sweep<'_, N> {
    fn band(&self, axis: usize, index: u32, made: &mut Made, budget: &mut Budget) -> Result<Band<N>, Error> {
        let before = budget.steps_left();
        let mut path = |index: u32| {
            let edge = edge(&self.window.spans[axis], index as usize, self.shape[axis]);
            budget.spend(3 * cost::multiply(words(&edge), 2))?;
            budget.briefly(|budget| self.blocks.fractal.ruler(axis).path(&edge, 0, budget))
        };
        let first = made.end.take_if(|(at, _)| *at == index).map_or_else(|| path(index), |(_, end)| Ok(end))?;
        let bounds = [first, path(index + 1)?];
        let band = Band::new(self.blocks, self.totals, axis, &bounds, self.followed[axis], budget)?;
        let ([_, end], steps) = (bounds, made.steps + (before - budget.steps_left()));
        *made = Made { bands: made.bands + 1, steps, end: Some((index + 1, end)) };
        Ok(band)
    }

    /// Takes bands from the `later` ones until they fill so many `bytes`, or are the `most` that are wanted.
    fn lot(
        &self,
        axis: usize,
        later: &mut &[u32],
        (most, bytes): (usize, usize),
        made: &mut Made,
        budget: &mut Budget,
    ) -> Result<Lot<N>, Error> {
        let (mut bands, bytes_before) = (Vec::new(), budget.bytes_left());
        while bands.len() < most
            && bytes_before - budget.bytes_left() <= bytes
            && let Some(&index) = later.split_off_first()
        {
            let band = self.band(axis, index, made, budget)?;
            budget.push(&mut bands, (index as usize, band))?;
            foresee(made.steps, made.bands, later.len(), budget)?;
        }
        budget.spend(cost::touch((bytes_before - budget.bytes_left()).saturating_sub(CACHED_BYTES)))?;
        Ok(bands)
    }

    /// Counts each box in some `bands` of each axis that is `wanted`, and gives it to `found` with its place.
    pub fn run(
        &self,
        bands: &[Vec<u32>; AXES],
        budget: &mut Budget,
        wanted: impl Fn(Shape) -> bool,
        mut found: impl FnMut(Shape, &N, &mut Budget) -> Result<(), Error>,
    ) -> Result<(), Error> {
        let mut crossing = Crossing::new(self.blocks, self.totals, self.tolerance);
        let mut cross = |(layer, layers): (usize, &Band<N>), rows: &Lot<N>, columns: &Lot<N>, budget: &mut Budget| {
            budget.spend(rows.len() * columns.len())?;
            // In this order a band of columns is fetched into the cache once for several rows.
            for (column, columns) in columns {
                for (row, rows) in rows.iter().filter(|(row, _)| wanted([layer, *row, *column])) {
                    crossing.count([layers, rows, columns], budget)?;
                    found([layer, *row, *column], &crossing.sum, budget)?;
                }
            }
            Ok::<_, Error>(())
        };
        let mut made: [Made; AXES] = Default::default();
        let mut forecast = Forecast::new(bands.iter().map(Vec::len).product(), budget);
        // The rows are made again for each lot of columns, which counts for little once the columns are many more.
        let column_lot = (64 * (bands[LAYER].len() * bands[ROW].len()).max(1), budget.max_bytes() / 3);
        let row_lot = (8, CACHED_BYTES.min(budget.max_bytes() / 16));
        budget.hold(size_of_val(&bands[ROW][..]))?;
        let (all_rows, mut later_columns) = (scattered(&bands[ROW]), &bands[COLUMN][..]);
        while !later_columns.is_empty() {
            budget.briefly(|budget| {
                let before = budget.steps_left();
                let columns = self.lot(COLUMN, &mut later_columns, column_lot, &mut made[COLUMN], budget)?;
                forecast.steps_at_first -= before - budget.steps_left();

                bands[LAYER].iter().try_for_each(|&layer| {
                    budget.briefly(|budget| {
                        let (layers, mut later_rows) =
                            (self.band(LAYER, layer, &mut made[LAYER], budget)?, &all_rows[..]);
                        while !later_rows.is_empty() {
                            budget.briefly(|budget| {
                                let rows = self.lot(ROW, &mut later_rows, row_lot, &mut made[ROW], budget)?;
                                cross((layer as usize, &layers), &rows, &columns, budget)?;
                                forecast.add_rows(rows.len(), columns.len(), all_rows.len(), budget)
                            })?;
                        }
                        Ok::<_, Error>(())
                    })
                })
            })?;
        }
        Ok(())
    }
}

/// All the rows, in short runs that are spread by the golden ratio, so that the first few are a fair sample.
fn scattered(rows: &[u32]) -> Vec<u32> {
    let length = (rows.len() / 256).clamp(1, 16);
    let runs = rows.len().div_ceil(length);
    let step = (runs * 618 / 1000..runs).find(|step| step.gcd(&runs) == 1).unwrap_or(1);
    let mut order = Vec::with_capacity(rows.len());
    order.extend((0..runs).flat_map(|run| rows[run * step % runs * length..].iter().take(length)));
    order
}

/// Refuses early what the first rows show will clearly not fit.
struct Forecast {
    steps_at_first: u64,
    boxes: usize,
    boxes_done: usize,
    rows_done: usize,
}

impl Forecast {
    fn new(boxes: usize, budget: &Budget) -> Self {
        Self { steps_at_first: budget.steps_left(), boxes, boxes_done: 0, rows_done: 0 }
    }

    fn add_rows(&mut self, done: usize, boxes: usize, rows: usize, budget: &mut Budget) -> Result<(), Error> {
        (self.boxes_done, self.rows_done) = (self.boxes_done + done * boxes, self.rows_done + done);
        // The rows of one layer say little of the other layers, and nor do those of the first few columns.
        if self.rows_done < 16 || self.rows_done > rows {
            return Ok(());
        }
        let boxes_left = (rows - self.rows_done) * boxes + (self.boxes - rows * boxes) / 4;
        foresee(self.steps_at_first - budget.steps_left(), self.boxes_done, boxes_left, budget)
    }
}

/// Fails now if the items that are `left` will clearly not fit, judging by the steps `spent` on those that are `done`.
fn foresee(spent: u64, done: usize, left: usize, budget: &mut Budget) -> Result<(), Error> {
    if spent < budget.max_steps() / 64 {
        return Ok(());
    }
    budget.require((spent / done as u64).saturating_mul(left as u64) / 4 * 3)
}
