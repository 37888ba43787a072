//! Visits boxes in an order that makes each band once, or as nearly as memory allows, and foresees what that costs.

use num_bigint::BigUint;

use super::band::{Axis, Band};
use super::blocks::Blocks;
use super::corner::Crossing;
use crate::core::num::Number;
use crate::core::{Budget, Error, Fractal, Progress, Span, Window, cost};

/// The most memory for the bands of columns that are kept at once.
const KEPT_BYTES: usize = if cfg!(test) { 4 << 10 } else { 48 << 20 };
/// The most bands on each axis that a forecast tries.
const SAMPLE: usize = 16;

/// A window cut into boxes, which are counted in numbers of one type.
#[derive(Clone, Copy)]
pub struct Sweep<'a, N> {
    pub fractal: &'a Fractal,
    pub window: &'a Window,
    /// The boxes down and across.
    pub size: (usize, usize),
    pub blocks: &'a Blocks,
    pub totals: &'a [N],
    /// As in [`Axis`].
    pub followed: usize,
    /// As in [`Crossing`].
    pub tolerance: f64,
}

/// What is done with each box once it is counted.
#[derive(Clone, Copy)]
pub struct Output {
    pub steps: usize,
    pub bytes: usize,
}

/// Where box `index` of `boxes` begins.
pub fn edge(span: &Span, index: usize, boxes: usize) -> BigUint {
    span.length() * index / boxes + &span.first
}

impl<N: Number> Sweep<'_, N> {
    fn axis(&self, is_rows: bool) -> Axis<'_, N> {
        Axis { blocks: self.blocks, totals: self.totals, is_rows, depth: self.fractal.depth(), followed: self.followed }
    }

    fn band(&self, is_rows: bool, index: usize, budget: &mut Budget) -> Result<Band<N>, Error> {
        let (span, boxes) =
            if is_rows { (&self.window.rows, self.size.0) } else { (&self.window.columns, self.size.1) };
        self.axis(is_rows).band(&edge(span, index, boxes), &(edge(span, index + 1, boxes) - 1u8), budget)
    }

    /// How many bands of columns are kept at once.
    fn kept(&self, budget: &Budget) -> usize {
        (KEPT_BYTES.min(budget.max_bytes() / 3) / self.axis(false).band_bytes()).max(1)
    }

    /// Counts each box in `rows` and `columns` that is `wanted`, and gives it to `found`. Returns the steps spent on bands.
    pub fn run(
        &self,
        (rows, columns): (&[usize], &[usize]),
        budget: &mut Budget,
        wanted: impl Fn(usize, usize) -> bool,
        mut found: impl FnMut(usize, usize, N),
    ) -> Result<u64, Error> {
        let kept = self.kept(budget).min(columns.len());
        let bytes = (kept + 1).saturating_mul(self.axis(false).band_bytes());
        budget.borrow(bytes)?;
        let mut band_steps = 0;
        let mut band = |is_rows, index, budget: &mut Budget| {
            let before = budget.steps_left();
            self.band(is_rows, index, budget).inspect(|_| band_steps += before - budget.steps_left())
        };
        for columns in columns.chunks(kept.max(1)) {
            let bands = columns.iter().map(|&column| band(false, column, budget)).collect::<Result<Vec<_>, _>>()?;
            for &row in rows {
                let rows = &band(true, row, budget)?;
                budget.spend(columns.len())?;
                for (&column, columns) in columns.iter().zip(&bands).filter(|(column, _)| wanted(row, **column)) {
                    let Self { blocks, totals, tolerance, .. } = *self;
                    let mut crossing = Crossing {
                        blocks,
                        totals,
                        rows,
                        columns,
                        tolerance,
                        sum: N::default(),
                        steps: cost::BEGIN_BOX,
                    };
                    crossing.add_box(self.fractal.start());
                    budget.spend(crossing.steps)?;
                    found(row, column, crossing.sum);
                }
            }
        }
        budget.give_back(bytes);
        Ok(band_steps)
    }

    /// Counts every box.
    pub fn run_all(&self, budget: &mut Budget, found: impl FnMut(usize, usize, N)) -> Result<(), Error> {
        let [rows, columns] = [self.size.0, self.size.1].map(|boxes| (0..boxes).collect::<Vec<_>>());
        self.run((&rows, &columns), budget, |_, _| true, found).map(drop)
    }

    /// Fails at once if a sample shows that the boxes will not fit the budget, and leaves there how many would.
    pub fn forecast(&self, output: Output, budget: &mut Budget) -> Result<(), Error> {
        let mut bands = 2;
        loop {
            let before = budget.steps_left();
            let needed = self.sample(bands, output, budget)?;
            // A sample grows while it stays cheap and could still change the verdict.
            if bands >= SAMPLE
                || before - budget.steps_left() > before / 100
                || self.size.0.max(self.size.1) < 16 * bands
            {
                // It may have been unlucky, so only a clear excess is refused unseen.
                return budget.require(if bands >= SAMPLE { needed / 4 * 3 } else { needed / 4 });
            }
            bands *= 2;
        }
    }

    /// The steps that all the boxes need, judging by this many bands on each axis.
    #[expect(clippy::cast_precision_loss, clippy::cast_sign_loss, reason = "this is an estimate of positive numbers")]
    fn sample(&self, bands: usize, output: Output, budget: &mut Budget) -> Result<u64, Error> {
        let (height, width) = self.size;
        // The golden ratio scatters the sample, so that it does not fall in step with the fractal.
        let scatter = |boxes: usize, shift: f64| -> Vec<usize> {
            let place = |index: usize| ((index as f64 * 0.618_033_988_75 + shift).fract() * boxes as f64) as usize;
            (0..boxes.div_ceil(8).min(bands)).map(place).collect()
        };
        let (rows, columns) = (scatter(height, 0.1), scatter(width, 0.27));
        let before = budget.steps_left();
        let band_steps = self.run((&rows, &columns), budget, |_, _| true, |_, _, _| {})?;
        let kept = self.kept(budget);
        let band = band_steps as f64 / (columns.len() + rows.len() * columns.len().div_ceil(kept)) as f64;
        let each = (before - budget.steps_left() - band_steps) as f64 / (rows.len() * columns.len()) as f64;

        let steps = |(height, width): (usize, usize)| {
            band * (width + height * width.div_ceil(kept)) as f64
                + (each + output.steps as f64) * (height * width) as f64
        };
        let scales = std::iter::successors(Some(0.85), |scale| Some(scale * 0.9)).take(200);
        let mut smaller =
            scales.map(|scale| [height, width].map(|boxes| ((boxes as f64 * scale) as usize).max(1)).into());
        let fits = |&size: &(usize, usize)| {
            steps(size) < 0.5 * before as f64 && size.0 * size.1 * output.bytes < budget.bytes_left() / 2
        };
        if let Some((height, width)) = smaller.find(fits).filter(|&size| size != self.size) {
            budget.reach(Progress::Size { height, width });
        }
        Ok(steps(self.size) as u64)
    }
}
