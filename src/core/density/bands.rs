//! Makes the bands of one axis, a batch at a time, so that not all are in memory at once.

use num_bigint::BigUint;

use super::band::Band;
use super::blocks::Blocks;
use super::forecast::foresee;
use crate::core::model::Path;
use crate::core::num::{Number, words};
use crate::core::{Budget, Error, Span, Steps, cost};

/// Bands that take up to this much memory stay in a core's cache, and the next batch reuses their memory.
pub const CACHED_BYTES: usize = 1 << 20;

/// The bands that are held at once, each with its index.
pub type Batch<N> = Vec<(usize, Band<N>)>;

/// How large a batch may be. It has at least one band.
#[derive(Clone, Copy)]
pub struct BatchSize {
    pub bands: usize,
    pub bytes: usize,
}

/// One axis of a window, cut into equal bands.
#[derive(Clone, Copy)]
pub struct Cut<'a> {
    pub axis: usize,
    pub span: &'a Span,
    pub bands: usize,
    /// The last level that the bounds are followed to. See [`Band::followed`].
    pub followed: usize,
}

pub struct BandMaker<'a, N> {
    blocks: &'a Blocks<'a>,
    totals: &'a [N],
    cut: Cut<'a>,
    /// How many bands have been made, and the steps that they took.
    made: usize,
    steps: Steps,
    /// The index and the path of the edge at which the last band ended. The next band often begins there.
    last_edge: Option<(u32, Path)>,
}

/// The coordinate at which band `index` begins, when `span` is cut into `bands` bands.
pub fn edge(span: &Span, index: usize, bands: usize) -> BigUint {
    span.length() * index / bands + &span.first
}

impl<'a, N: Number> BandMaker<'a, N> {
    pub fn new(blocks: &'a Blocks<'a>, totals: &'a [N], cut: Cut<'a>) -> Self {
        Self { blocks, totals, cut, made: 0, steps: Steps::ZERO, last_edge: None }
    }

    pub fn band(&mut self, index: u32, budget: &mut Budget) -> Result<Band<N>, Error> {
        let Cut { axis, span, bands, followed } = self.cut;
        let steps_before = budget.steps_left();
        let mut path = |index: u32| {
            let edge = edge(span, index as usize, bands);
            budget.spend(3 * cost::multiply(words(&edge), 2))?;
            budget.with_scratch(|budget| self.blocks.fractal.ruler(axis).path_down_to(&edge, followed + 1, budget))
        };
        let first = self.last_edge.take_if(|(at, _)| *at == index).map_or_else(|| path(index), |(_, end)| Ok(end))?;
        let bounds = [first, path(index + 1)?];
        let band = Band::new(self.blocks, self.totals, axis, &bounds, followed, budget)?;
        let [_, end] = bounds;
        self.last_edge = Some((index + 1, end));
        self.made += 1;
        self.steps += steps_before - budget.steps_left();
        Ok(band)
    }

    /// Makes a band for each index taken from the front of `waiting`, until the batch is full or no index is left.
    pub fn batch(&mut self, waiting: &mut &[u32], size: BatchSize, budget: &mut Budget) -> Result<Batch<N>, Error> {
        let mut batch = Vec::new();
        let bytes_before = budget.bytes_left();
        while batch.len() < size.bands
            && bytes_before - budget.bytes_left() <= size.bytes
            && let Some(&index) = waiting.split_off_first()
        {
            let band = self.band(index, budget)?;
            budget.push(&mut batch, (index as usize, band))?;
            foresee(self.steps, self.made, waiting.len(), budget)?;
        }
        budget.spend(cost::touch((bytes_before - budget.bytes_left()).saturating_sub(CACHED_BYTES)))?;
        Ok(batch)
    }
}
