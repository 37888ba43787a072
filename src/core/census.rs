//! Counts every pattern of one size. The patterns are the tiles of the walk's last level.

use super::crop::Crop;
use super::graph::Tiles;
use super::model::{COLUMN, Shape};
use super::num::Counters;
use super::walk::{Bounds, Tally, Walk};
use super::{Budget, Error, Fractal, Stage, Steps, Window, complexity, cost};

/// For a word's patterns of at least this width, counting the different ones is far cheaper than a census.
const LONG_FACTOR: usize = 2000;

/// The answer to [`census`]. Each pattern has an index.
#[derive(Default)]
pub struct Census<'a> {
    tiles: Option<&'a Tiles<'a>>,
    tally: Tally,
}

/// Counts every pattern of this `size` that lies wholly inside `window`, and passes the census to `read`.
pub fn census<T>(
    fractal: &Fractal,
    window: &Window,
    size: Shape,
    budget: &mut Budget,
    read: impl FnOnce(&Census<'_>, &mut Budget) -> T,
) -> Result<T, Error> {
    if !window.holds(size) {
        return Ok(read(&Census::default(), budget));
    }
    if let Some(distinct) = long_factors(fractal, window, size, budget)? {
        // Refuse now what cannot fit. Each pattern takes at least a bit a cell, and is cut from a parent tile that
        // takes a step a cell to unpack.
        let cells = distinct.saturating_mul(size[COLUMN]);
        let children = fractal.widest(fractal.depth())[COLUMN];
        budget.with_scratch(|budget| budget.reuse(cells / 8))?;
        budget.require(Steps((cells / children) as u64))?;
    }
    let Crop { fractal, window, .. } = &Crop::new(fractal, window, budget).map_err(Stage::Levels.blame())?;
    let mut walk =
        Walk { graph: Tiles::new(fractal, size, budget)?, bounds: Bounds::new(fractal, window, size, 0, budget)? };
    let tally = walk.down(budget, |_, _| Ok(()))?;
    Ok(read(&Census { tiles: Some(&walk.graph), tally }, budget))
}

/// The number of different patterns of this `size` in `window`.
pub fn distinct(fractal: &Fractal, window: &Window, size: Shape, budget: &mut Budget) -> Result<usize, Error> {
    match long_factors(fractal, window, size, budget)? {
        Some(distinct) => Ok(distinct),
        None => census(fractal, window, size, budget, |census, _| census.distinct()),
    }
}

/// The same, if the patterns are long factors of a word and [`complexity`] finds their number quickly.
fn long_factors(fractal: &Fractal, window: &Window, size: Shape, budget: &mut Budget) -> Result<Option<usize>, Error> {
    if size[COLUMN] < LONG_FACTOR || !fractal.is_word() || !window.holds(size) {
        return Ok(None);
    }
    let count = |budget: &mut Budget| budget.with_scratch(|budget| complexity(fractal, window, size[COLUMN], budget));
    Ok(budget.attempt(budget.max_steps() / 8, count)?.ok().and_then(|mut counts| counts.pop()))
}

impl Census<'_> {
    /// The number of different patterns.
    pub fn distinct(&self) -> usize {
        self.tally.states.len()
    }

    /// The count of each pattern, by its index.
    pub fn counts(&self) -> &Counters {
        &self.tally.counts
    }

    /// A pattern's cells, in order, as places in the alphabet.
    pub fn cells(&self, index: usize) -> Vec<u8> {
        self.tiles.map_or_else(Vec::new, |tiles| tiles.cells(self.tally.states[index].node).collect())
    }

    /// The indices of the first `limit` patterns: the most frequent first, and then in the order of their cells.
    pub fn most_frequent(&self, limit: usize, budget: &mut Budget) -> Result<Vec<usize>, Error> {
        let limit = limit.min(self.distinct());
        let mut order = Vec::new();
        let Some(tiles) = self.tiles.filter(|_| limit > 0) else { return Ok(order) };
        let cells = |index: usize| tiles.words(self.tally.states[index].node);
        let by_rank =
            |&one: &usize, &two: &usize| self.counts().compare(two, one).then_with(|| cells(one).cmp(cells(two)));
        let comparisons = 3 * self.distinct() + limit * limit.ilog2() as usize;
        budget.spend(comparisons * (cost::JOB + Steps::of(self.counts().stride() / 2)))?;
        budget.reserve(&mut order, self.distinct())?;
        order.extend(0..self.distinct());
        order.select_nth_unstable_by(limit - 1, by_rank);
        order.truncate(limit);
        order.sort_unstable_by(by_rank);
        Ok(order)
    }
}
