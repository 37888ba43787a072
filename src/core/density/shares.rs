//! The share of each box's cells that are counted, to a float's precision and at any depth.

use super::bands::edge;
use super::blocks::Blocks;
use super::sweep::Sweep;
use super::{Boxes, all_bands, summed_if_quicker};
use crate::core::crop::Crop;
use crate::core::model::{AXES, COLUMN, LAYER, ROW, Shape, cell_at, index, lines, volume};
use crate::core::num::Rough;
use crate::core::{Budget, Error, Fractal, Span, Stage, Steps, Window, cost};

/// The first pass follows a box's bounds down to the level at which a cell is about 2^-56 of the box's side.
const FOLLOWED_BITS: u64 = 56;

/// What a box's share is measured against.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Shade {
    /// The number of cells in the box.
    Absolute,
    /// The greatest share of any box.
    Relative,
}

/// How near each share must be to the truth.
#[derive(Debug, Clone, Copy)]
pub enum Precision {
    /// Within a millionth of the share.
    Fine,
    /// Within a thousandth of the share, which is at most a quarter of one of a picture's 256 shades.
    Coarse,
}

/// The shares so far. Each has an exponent of its own, since at depth they lie far outside a float's range.
struct Shares {
    boxes: Boxes,
    /// For each axis and box: whether it is one cell longer than the shortest.
    is_long: [Vec<bool>; AXES],
    /// The cells in a box, by the set of axes on which it is long.
    areas: [Rough; 1 << AXES],
    exponents: Vec<i32>,
    mantissas: Vec<f64>,
}

impl Shares {
    fn new(window: &Window, boxes: Boxes, budget: &mut Budget) -> Result<Self, Error> {
        let shortest = [LAYER, ROW, COLUMN]
            .map(|axis| edge(&window.spans[axis], 1, boxes.shape[axis]) - &window.spans[axis].first);
        budget.hold(boxes.shape.iter().sum())?;
        let is_long = std::array::from_fn(|axis| long_boxes(&window.spans[axis], boxes.shape[axis]).collect());
        let areas = std::array::from_fn(|long| {
            Rough::new(&(0..AXES).map(|axis| &shortest[axis] + (long >> axis & 1)).product())
        });
        let count = volume(boxes.shape);
        budget.spend(4 * cost::ITEM * count)?;
        Ok(Self { boxes, is_long, areas, exponents: budget.filled(0, count)?, mantissas: budget.filled(0.0, count)? })
    }

    #[inline]
    fn set(&mut self, cell: Shape, count: Rough) {
        let index = index(self.boxes.shape, cell);
        let long = (0..AXES).fold(0, |long, axis| long | usize::from(self.is_long[axis][cell[axis]]) << axis);
        (self.exponents[index], self.mantissas[index]) = count.over(self.areas[long]);
    }

    /// Finds every share by its box's bounds.
    fn sweep(
        &mut self,
        blocks: &Blocks<'_>,
        window: &Window,
        precision: Precision,
        budget: &mut Budget,
    ) -> Result<(), Error> {
        let boxes = self.boxes;
        let fractal = &blocks.fractal;
        let totals = &blocks.totals::<Rough>(budget).map_err(Stage::Levels.blame())?;
        let followed = std::array::from_fn(|axis| {
            let bits = (window.spans[axis].length() / boxes.shape[axis]).bits();
            fractal.depth() - fractal.ruler(axis).levels_under(bits.saturating_sub(FOLLOWED_BITS))
        });
        let tolerance = match precision {
            Precision::Fine => 1.9e-7,
            Precision::Coarse => 1.9e-4,
        };
        let sweep = Sweep { blocks, totals, window, shape: boxes.shape, followed, tolerance };
        let mut bands = all_bands(boxes, budget)?;
        let mut in_doubt = budget.filled(false, volume(boxes.shape))?;
        sweep.run(
            &bands,
            budget,
            |_| true,
            |cell, count, _| {
                in_doubt[index(boxes.shape, cell)] = !count.is_settled(tolerance / 4.0);
                self.set(cell, *count);
                Ok(())
            },
        )?;

        // A box in doubt may have all its counted cells in the sliver that was not followed, so count it again to full
        // depth.
        let mut is_needed = boxes.shape.map(|boxes| vec![false; boxes]);
        for cell in (0..in_doubt.len()).filter(|&index| in_doubt[index]).map(|index| cell_at(boxes.shape, index)) {
            (0..AXES).for_each(|axis| is_needed[axis][cell[axis]] = true);
        }
        bands.iter_mut().zip(is_needed).for_each(|(bands, is_needed)| bands.retain(|&band| is_needed[band as usize]));
        Sweep { followed: [fractal.depth(); AXES], ..sweep }.run(
            &bands,
            budget,
            |cell| in_doubt[index(boxes.shape, cell)],
            |cell, count, _| {
                self.set(cell, *count);
                Ok(())
            },
        )
    }

    fn finish(mut self, shade: Shade, budget: &mut Budget) -> Vec<f64> {
        let pairs = self.exponents.iter().copied().zip(self.mantissas.iter().copied());
        let (unit_exponent, unit) = match shade {
            Shade::Absolute => (0, 1.0),
            Shade::Relative => pairs.fold((i32::MIN, 0.0), |most, pair| if pair > most { pair } else { most }),
        };
        for (share, exponent) in self.mantissas.iter_mut().zip(&self.exponents).filter(|(share, _)| **share > 0.0) {
            *share = Rough::float(exponent - unit_exponent, *share / unit).clamp(f64::from_bits(1), 1.0);
        }
        budget.give_back(size_of_val(&self.exponents[..]));
        self.mantissas
    }
}

/// Each box's share, in order. Only a box with no counted cell gets 0. A share that is too small for a float becomes
/// the least positive float.
pub fn shares(
    fractal: &Fractal,
    window: &Window,
    boxes: Boxes,
    shade: Shade,
    precision: Precision,
    budget: &mut Budget,
) -> Result<Vec<f64>, Error> {
    let Crop { fractal, window, .. } = &Crop::new(fractal, window, budget).map_err(Stage::Levels.blame())?;
    if let Some(counts) = summed_if_quicker(fractal, window, boxes, budget)? {
        return of_counts(&counts, window, boxes.shape, shade, budget);
    }
    let mut shares = Shares::new(window, boxes, budget)?;
    budget.with_scratch(|budget| shares.sweep(&Blocks::new(fractal, boxes, budget)?, window, precision, budget))?;
    Ok(shares.finish(shade, budget))
}

/// The shares of boxes whose cells are few enough to be counted in 32 bits.
fn of_counts(
    counts: &[u32],
    window: &Window,
    boxes: Shape,
    shade: Shade,
    budget: &mut Budget,
) -> Result<Vec<f64>, Error> {
    budget.hold(size_of::<f64>() * (counts.len() + boxes.iter().sum::<usize>()))?;
    budget.spend(Steps::of(2 * counts.len()))?;
    let [layers, rows, columns] = [LAYER, ROW, COLUMN].map(|axis| {
        let shortest = u32::try_from(window.spans[axis].length() / boxes[axis]).unwrap_or(u32::MAX);
        let side = |is_long| f64::from(shortest + u32::from(is_long));
        long_boxes(&window.spans[axis], boxes[axis]).map(side).collect::<Vec<_>>()
    });
    let mut shares = Vec::with_capacity(counts.len());
    for ([layer, row], counts) in lines(&boxes.map(|side| 0..side)).zip(counts.chunks(columns.len())) {
        let area = layers[layer] * rows[row];
        shares.extend(counts.iter().zip(&columns).map(|(&count, width)| f64::from(count) / (area * width)));
    }
    if shade == Shade::Relative {
        let greatest = shares.iter().fold(f64::MIN_POSITIVE, |most, &share| if share > most { share } else { most });
        for share in &mut shares {
            *share /= greatest;
        }
    }
    budget.give_back(size_of_val(counts));
    Ok(shares)
}

/// For each of so many `boxes` along a span: whether it is one cell longer than the shortest.
fn long_boxes(span: &Span, boxes: usize) -> impl Iterator<Item = bool> {
    let spare = usize::try_from(span.length() % boxes).unwrap_or(0);
    (0..boxes).map(move |index| (index + 1) * spare / boxes > index * spare / boxes)
}
