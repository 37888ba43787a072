//! Cuts a window into boxes, and counts one name's cells in each.
//!
//! Tables cover every block but those at a box's corners, so a box takes O(depth) additions. For a picture a corner
//! is left once the rest of it is negligible, so a box takes a few levels at any depth. Small boxes are simply rendered.

mod band;
mod blocks;
mod corner;
mod direct;
mod sweep;

use num_bigint::BigUint;

use self::blocks::Blocks;
use self::sweep::{Output, Sweep, edge};
use super::crop::Crop;
use super::num::{Bracket, Number, Scaled, Weights, Wide, counter_words, levels_to_span};
use super::{Budget, Error, Fractal, Span, Window, cost};

/// A picture first follows the edges of its boxes until blocks are 2^-56 of a box.
const FOLLOWED_BITS: usize = if cfg!(test) { 30 } else { 56 };

/// Which boxes to count, and what in them.
#[derive(Debug, Clone, Copy)]
pub struct Boxes {
    /// The boxes down the window: at least 1, and at most its rows.
    pub height: usize,
    /// The boxes across it, likewise.
    pub width: usize,
    /// The place in the alphabet of the name to count.
    pub of: u8,
}

/// The exact count in each box.
pub struct BoxCounts {
    counts: Weights,
    width: usize,
}

impl BoxCounts {
    /// Charges for printing them.
    fn new(counts: Weights, Boxes { height, width, .. }: Boxes, budget: &mut Budget) -> Result<Self, Error> {
        (0..height * width).try_for_each(|index| budget.print(counts.bits(index)))?;
        Ok(Self { counts, width })
    }

    /// The count in one box.
    pub fn get(&self, row: usize, column: usize) -> BigUint {
        self.counts.value(row * self.width + column)
    }
}

/// What a box's share is measured against.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Shade {
    /// Its own cells.
    Absolute,
    /// The greatest share of any box.
    Relative,
}

/// How near each share must be to the truth.
#[derive(Debug, Clone, Copy)]
pub enum Precision {
    /// Within a millionth of itself.
    Fine,
    /// Within a thousandth, which is a quarter of a step in 256.
    Coarse,
}

/// Counts every box exactly.
pub fn density(fractal: &Fractal, window: &Window, boxes: Boxes, budget: &mut Budget) -> Result<BoxCounts, Error> {
    let Crop { fractal, window, .. } = &Crop::new(fractal, window, budget)?;
    let blocks = &Blocks::new(fractal, fractal.named(boxes.of), budget)?;
    let scene = Scene { fractal, window, boxes, blocks };
    if scene.is_quicker_rendered(budget) {
        let mut counts = Weights::zeros(1, boxes.height * boxes.width, budget)?;
        direct::count(fractal, window, boxes, budget, |index, count| counts.add(index, &[1], count))?;
        BoxCounts::new(counts, boxes, budget)
    } else if fractal.words_at(fractal.depth()) <= 2 {
        let words = |count: u128| [count as u64, (count >> 64) as u64];
        scene
            .exact(&1u128, budget, |count, counts, index| counts.add(index, &words(count)[..counts.stride().min(2)], 1))
    } else {
        scene.exact(&Wide(vec![1]), budget, |count, counts, index| counts.add(index, &count.0, 1))
    }
}

/// The share of each box's cells that are counted, row by row.
/// Only an empty box gets 0: a share too small for a float is the least that is not.
pub fn shares(
    fractal: &Fractal,
    window: &Window,
    boxes: Boxes,
    shade: Shade,
    precision: Precision,
    budget: &mut Budget,
) -> Result<Vec<f64>, Error> {
    let Crop { fractal, window, .. } = &Crop::new(fractal, window, budget)?;
    let blocks = &Blocks::new(fractal, fractal.named(boxes.of), budget)?;
    let (unit, mut shares) = Scene { fractal, window, boxes, blocks }.approximate(precision, budget)?;

    // Boxes differ in size by a row or a column, so each is first scaled to the size of the first.
    let [(rows, row_factors), (columns, column_factors)] =
        [(&window.rows, boxes.height), (&window.columns, boxes.width)].map(|(span, boxes)| lengths(span, boxes));
    for (row, row_factor) in shares.chunks_mut(boxes.width).zip(&row_factors) {
        row.iter_mut().zip(&column_factors).for_each(|(share, column_factor)| *share *= row_factor * column_factor);
    }
    let (area, greatest) = (Scaled::new(&(rows * columns)), shares.iter().copied().fold(0.0, f64::max));
    for share in shares.iter_mut().filter(|share| **share > 0.0) {
        let value = match shade {
            Shade::Absolute => unit.over(area, *share),
            Shade::Relative => *share / greatest,
        };
        *share = value.clamp(f64::from_bits(1), 1.0);
    }
    Ok(shares)
}

/// The length of the shortest boxes on an axis, and that over the length of each.
fn lengths(span: &Span, boxes: usize) -> (BigUint, Vec<f64>) {
    let shortest = edge(span, 1, boxes) - &span.first;
    let spare = (span.length() % boxes).iter_u64_digits().next().unwrap_or(0);
    let factor = Scaled::new(&shortest).over(Scaled::new(&(&shortest + 1u8)), 1.0);
    let boxes = boxes as u64;
    let factors =
        (0..boxes).map(|index| if (index + 1) * spare / boxes > index * spare / boxes { factor } else { 1.0 });
    (shortest, factors.collect())
}

#[derive(Clone, Copy)]
struct Scene<'a> {
    fractal: &'a Fractal,
    window: &'a Window,
    boxes: Boxes,
    blocks: &'a Blocks,
}

impl<'a> Scene<'a> {
    fn sweep<N>(self, totals: &'a [N]) -> Sweep<'a, N> {
        let Self { fractal, window, boxes, blocks } = self;
        Sweep {
            fractal,
            window,
            size: (boxes.height, boxes.width),
            blocks,
            totals,
            followed: fractal.depth(),
            tolerance: 0.0,
        }
    }

    /// Whether to render the boxes. If they would not fit that way, the other method says how many would.
    fn is_quicker_rendered(&self, budget: &Budget) -> bool {
        let boxes = self.boxes.height * self.boxes.width;
        direct::price(self.window, self.boxes).is_some_and(|steps| {
            steps <= boxes * cost::usual_box(self.blocks.lanes)
                && (steps + boxes * cost::SMALL_BOX) as u64 <= budget.steps_left()
                && boxes * 3 * size_of::<u64>() <= budget.bytes_left()
        })
    }

    /// The most rows and columns in a box.
    fn largest_box(&self) -> (BigUint, BigUint) {
        (self.window.height() / self.boxes.height + 1u8, self.window.width() / self.boxes.width + 1u8)
    }

    fn exact<N: Number>(
        self,
        one: &N,
        budget: &mut Budget,
        keep: impl Fn(N, &mut Weights, usize),
    ) -> Result<BoxCounts, Error> {
        let (Boxes { height, width, .. }, (rows, columns)) = (self.boxes, self.largest_box());
        let totals = self.blocks.totals(one, self.fractal.depth(), budget)?;
        let sweep = self.sweep(&totals);
        let bits = (rows * columns).bits();
        let (words, digits) = (bits.div_ceil(64) as usize, cost::printed_bytes(bits));
        sweep.forecast(
            Output { steps: cost::print(bits) + cost::touch(8 * words + digits), bytes: 8 * words + digits },
            budget,
        )?;

        let mut counts = Weights::zeros(words, height * width, budget)?;
        sweep.run_all(budget, |row, column, count| keep(count, &mut counts, row * width + column))?;
        BoxCounts::new(counts, self.boxes, budget)
    }

    /// A unit near the window's whole count, and each box's count in that unit.
    fn approximate(self, precision: Precision, budget: &mut Budget) -> Result<(Scaled, Vec<f64>), Error> {
        const IN_DOUBT: f64 = -1.0;
        let (Boxes { height, width, .. }, depth) = (self.boxes, self.fractal.depth());
        // A share is kept, and then written out.
        let output = Output { steps: cost::FINISH_SHARE, bytes: 2 * size_of::<f64>() };
        let allocate = |budget: &mut Budget| {
            budget.hold(height * width * output.bytes)?;
            budget.spend(height * width * output.steps).map(|()| vec![IN_DOUBT; height * width])
        };
        if self.is_quicker_rendered(budget) {
            let mut counts = allocate(budget)?;
            direct::count(self.fractal, self.window, self.boxes, budget, |index, count| counts[index] = count.into())?;
            return Ok((Scaled::ONE, counts));
        }

        let totals = self.blocks.totals(&Scaled::ONE, depth, budget)?;
        // A box leaves out a part at each of four corners, and may be in doubt by one more.
        let tolerance = match precision {
            Precision::Fine => 1e-7,
            Precision::Coarse => 1.9e-4,
        };
        let careful = Sweep { tolerance, ..self.sweep(&totals) };
        let mut whole = Scaled::default();
        Sweep { size: (1, 1), ..careful }.run_all(budget, |_, _, count| whole = count)?;
        let unit = if whole.is_zero() { Scaled::ONE } else { whole.power_of_two() };

        let brackets: Vec<_> = totals.iter().map(|&total| Bracket::new(total, unit)).collect();
        budget.hold(size_of_val(&brackets[..]))?;
        let (rows, columns) = self.largest_box();
        let followed = |length: BigUint, base: usize| match base {
            1 => 0,
            _ => depth - levels_to_span(&(length >> FOLLOWED_BITS), base).min(depth),
        };
        let followed = followed(rows, self.blocks.height).max(followed(columns, self.blocks.width));
        let quick = Sweep { followed, tolerance, ..self.sweep(&brackets) };
        // In a window far longer than it is wide, plain floats cannot span the levels.
        let is_quick = counter_words(1, self.blocks.height * self.blocks.width, followed) <= 11;
        if is_quick { quick.forecast(output, budget) } else { careful.forecast(output, budget) }?;
        let mut counts = allocate(budget)?;
        if is_quick {
            quick.run_all(budget, |row, column, count| {
                counts[row * width + column] = count.settled(tolerance).unwrap_or(IN_DOUBT);
            })?;
        }
        // What is in doubt may have all its cells in a sliver at its edge.
        let in_doubt: Vec<bool> = counts.iter().map(|&count| count < 0.0).collect();
        let wanted = |row: usize, column: usize| in_doubt[row * width + column];
        let rows: Vec<_> = (0..height).filter(|&row| in_doubt[row * width..][..width].contains(&true)).collect();
        let columns: Vec<_> = (0..width).filter(|&column| rows.iter().any(|&row| wanted(row, column))).collect();
        careful.run((&rows, &columns), budget, wanted, |row, column, count| {
            counts[row * width + column] =
                if count.is_zero() { 0.0 } else { count.over(unit, 1.0).max(f64::MIN_POSITIVE) };
        })?;
        Ok((unit, counts))
    }
}
