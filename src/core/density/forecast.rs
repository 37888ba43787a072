//! Refuses a density early, when its first boxes show that the rest will not fit the budget.

use num_integer::Integer;

use crate::core::{Budget, Error, Steps};

/// A sample is large enough to trust once it has spent the budget's steps divided by this.
const SAMPLE_DIVISOR: usize = 64;
/// Fewer rows than this are no fair sample.
const LEAST_ROWS: usize = 16;

/// Reorders the rows into short runs that are spread by the golden ratio, so that the first few are a fair sample.
/// Neighbours in a run share an edge, which is then worked out only once.
pub fn scattered(rows: &[u32]) -> Vec<u32> {
    let length = (rows.len() / 256).clamp(1, 16);
    let runs = rows.len().div_ceil(length);
    let step = (runs * 618 / 1000..runs).find(|step| step.gcd(&runs) == 1).unwrap_or(1);
    let mut order = Vec::with_capacity(rows.len());
    order.extend((0..runs).flat_map(|run| rows[run * step % runs * length..].iter().take(length)));
    order
}

/// Estimates the cost of all the boxes from the rows counted so far in the first layer and the first batch of columns.
pub struct Forecast {
    rows: usize,
    boxes: usize,
    rows_done: usize,
    boxes_done: usize,
    steps: Steps,
}

impl Forecast {
    pub fn new(rows: usize, boxes: usize) -> Self {
        Self { rows, boxes, rows_done: 0, boxes_done: 0, steps: Steps::ZERO }
    }

    /// Records that counting `rows` × `columns` boxes took `steps`. Fails if the other boxes will not fit the budget.
    pub fn add(&mut self, rows: usize, columns: usize, steps: Steps, budget: &mut Budget) -> Result<(), Error> {
        self.rows_done += rows;
        self.boxes_done += rows * columns;
        self.steps += steps;
        if self.rows_done < LEAST_ROWS || self.rows_done > self.rows {
            return Ok(());
        }
        // Other layers and columns may be far emptier than the sample, so their boxes are priced at a quarter.
        let alike = (self.rows - self.rows_done) * columns;
        let others = self.boxes - self.rows * columns;
        foresee(self.steps, self.boxes_done, alike + others / 4, budget)
    }
}

/// Given that `done` items took `spent` steps, fails now if `left` more items will clearly not fit the budget.
pub fn foresee(spent: Steps, done: usize, left: usize, budget: &mut Budget) -> Result<(), Error> {
    if spent < budget.max_steps() / SAMPLE_DIVISOR {
        return Ok(());
    }
    let expected = spent / done * left;
    // A quarter is taken off, so that a sample that was dearer than the rest does not refuse what would fit.
    budget.require(expected / 4 * 3)
}
