//! Visits boxes in an order that makes each band once, or as nearly as memory allows, and that soon shows their cost.

use num_bigint::BigUint;
use num_integer::Integer;

use super::band::Band;
use super::blocks::Blocks;
use super::crossing::Crossing;
use crate::core::model::{AXES, COLUMN, LAYER, Path, ROW, Shape, index};
use crate::core::num::{Number, words};
use crate::core::{Budget, Error, Span, Window, cost};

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
    /// One band. `last` is the edge that the one before it ended at, which is often where this one begins.
    fn band(&self, axis: usize, index: u32, last: &mut (u32, Path), budget: &mut Budget) -> Result<Band<N>, Error> {
        let mut path = |index: u32| {
            let edge = edge(&self.window.spans[axis], index as usize, self.shape[axis]);
            budget.spend(4 * cost::multiply(words(&edge), 2))?;
            budget.briefly(|budget| self.blocks.fractal.ruler(axis).path(&edge, 0, budget))
        };
        let first = if last.0 == index { std::mem::take(&mut last.1) } else { path(index)? };
        let bounds = [first, path(index + 1)?];
        let band = Band::new(self.blocks, self.totals, axis, &bounds, self.followed[axis], budget);
        let [_, end] = bounds;
        *last = (index + 1, end);
        band
    }

    /// Counts each box in some `bands` of each axis that is `wanted`, and gives it to `found` with its index.
    pub fn run(
        &self,
        bands: &[Vec<u32>; AXES],
        budget: &mut Budget,
        wanted: impl Fn(usize) -> bool,
        mut found: impl FnMut(usize, &N, &mut Budget) -> Result<(), Error>,
    ) -> Result<(), Error> {
        let mut crossing = Crossing::new(self.blocks, self.totals, self.tolerance);
        let mut last = [(); AXES].map(|()| (u32::MAX, Path::default()));
        let mut forecast = Forecast::new(bands.iter().map(Vec::len).product(), budget);
        let mut later = &bands[COLUMN][..];
        while !later.is_empty() {
            budget.briefly(|budget| {
                // Bands of columns are kept while they take under a third of the memory.
                let (mut columns, floor) = (Vec::new(), budget.bytes_left().saturating_sub(budget.max_bytes() / 3));
                let before = budget.steps_left();
                while let Some(&column) =
                    (columns.is_empty() || budget.bytes_left() > floor).then(|| later.split_off_first()).flatten()
                {
                    let band = self.band(COLUMN, column, &mut last[COLUMN], budget)?;
                    budget.push(&mut columns, (column, band))?;
                    foresee(before - budget.steps_left(), columns.len(), later.len(), budget)?;
                }
                forecast.steps_at_first -= before - budget.steps_left();

                for &layer in &bands[LAYER] {
                    budget.briefly(|budget| {
                        let layers = self.band(LAYER, layer, &mut last[LAYER], budget)?;
                        scattered(&bands[ROW]).try_for_each(|&row| {
                            budget.briefly(|budget| {
                                let rows = self.band(ROW, row, &mut last[ROW], budget)?;
                                budget.spend(columns.len())?;
                                for (column, columns) in &columns {
                                    let index = index(self.shape, [layer, row, *column].map(|at| at as usize));
                                    if wanted(index) {
                                        crossing.count([&layers, &rows, columns], budget)?;
                                        found(index, &crossing.sum, budget)?;
                                    }
                                }
                                forecast.add_row(columns.len(), bands[ROW].len(), budget)
                            })
                        })
                    })?;
                }
                Ok::<_, Error>(())
            })?;
        }
        Ok(())
    }
}

/// All the rows, in short runs that are spread by the golden ratio, so that the first few are a fair sample.
fn scattered(rows: &[u32]) -> impl Iterator<Item = &u32> {
    let length = (rows.len() / 256).clamp(1, 16);
    let runs = rows.len().div_ceil(length);
    let step = (runs * 618 / 1000..runs).find(|step| step.gcd(&runs) == 1).unwrap_or(1);
    (0..runs).flat_map(move |run| rows[run * step % runs * length..].iter().take(length))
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

    fn add_row(&mut self, boxes: usize, rows: usize, budget: &mut Budget) -> Result<(), Error> {
        (self.boxes_done, self.rows_done) = (self.boxes_done + boxes, self.rows_done + 1);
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
