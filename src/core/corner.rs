//! The first cells of a grid at a depth too great to walk.
//!
//! Taking the first cell of each symbol's block maps symbols to symbols, and repeated squaring applies that map any
//! number of times. This gives the first cell of the grid a few levels above the far depth. Substituting that cell for
//! the remaining levels gives the far grid's corner.
//!
//! A slice (a layer, row or column) that never grows stays one cell thick. The slices before the first growing one stay
//! in the corner, so their first cells are found in the same way.

use std::borrow::Cow;

use num_bigint::BigUint;

use super::crop::Frame;
use super::model::{AXES, PLACES, Reach, Rules, Shape};
use super::{Budget, Error, Fractal, Grid, Span, Window, cost};

/// The last slice on each axis that is substituted level by level, in search of the first slice that grows.
const LEADING_SLICES: usize = 1 << 10;

pub struct Corner<'a> {
    /// The fractal that was asked about, at the greatest depth that is walked.
    whole: &'a Fractal,
    /// The same without any symbols that it erases, and the most steps that those live. The corner is found in this one.
    fractal: Cow<'a, Fractal>,
    erasing_steps: usize,
    /// By symbol at the start's phase: 1 on each axis on which it never grows, and otherwise 2.
    growth: Vec<Shape>,
}

impl<'a> Corner<'a> {
    /// For a fractal whose rules repeat, at the greatest depth that is walked.
    pub fn new(whole: &'a Fractal, budget: &mut Budget) -> Result<Self, Error> {
        let (fractal, erasing_steps) =
            whole.lasting().map_or((Cow::Borrowed(whole), 0), |(lasting, steps)| (Cow::Owned(lasting), steps));
        let depth = Rules::ENDLESS * fractal.rules().period();
        let growth = budget.with_scratch(|budget| {
            Reach::new(fractal.rules(), depth, [2; AXES], budget).map(|reach| reach.at(depth).1.to_vec())
        })?;
        Ok(Self { whole, fractal, erasing_steps, growth })
    }

    /// Whether the grid ever grows on an axis.
    pub fn grows(&self, axis: usize) -> bool {
        self.first_growing(self.fractal.start(), axis).is_some()
    }

    fn first_growing(&self, grid: &Grid, axis: usize) -> Option<usize> {
        grid.edge(axis).position(|symbol| self.growth[usize::from(symbol)][axis] > 1)
    }

    /// Returns a fractal whose grid is the corner of the grid at the far `depth`, and is large enough to hold `window`.
    /// Returns `None` if the corner's cells grow too slowly to fill the window.
    pub fn at(&self, depth: &BigUint, window: &Window, budget: &mut Budget) -> Result<Option<Fractal>, Error> {
        let fractal = &*self.fractal;
        let period = self.fractal.rules().period();
        if let Some(depth) = usize::try_from(depth).ok().filter(|&depth| depth < self.erasing_steps) {
            return self.whole.clone().at_depth(depth, budget).map(Some);
        }
        // The last steps are taken with the erased symbols put back.
        let depth = &(depth - self.erasing_steps);
        if let Some(corner) = self.below(fractal.start(), depth, window, budget)? {
            return Ok(Some(corner));
        }
        // The start's first cell may become cells that never grow, followed by others that do. So substitute the
        // leading slices level by level for as many whole periods as may be walked, and try again from there.
        let levels = self.whole.depth().min(depth.try_into().unwrap_or(usize::MAX)) / period * period;
        let near = fractal.clone().at_depth(levels, budget)?;
        let mut first_cells = Window::whole(&near, budget)?;
        for (axis, span) in first_cells.spans.iter_mut().enumerate().filter(|&(axis, _)| self.grows(axis)) {
            let last = (&span.last).min(&window.spans[axis].last).min(&LEADING_SLICES.into()).clone();
            *span = Span { first: BigUint::ZERO, last, reaches_edge: false };
        }
        let mut frame = Frame::new(&near, &first_cells, 0, budget)?;
        frame.descend(&near, levels, |_| true, budget)?;
        self.below(&frame.grid, &(depth - levels), window, budget)
    }

    /// Like [`Self::at`], but for the grid that `depth` substitutions make of `grid`, beginning with the first rule.
    fn below(
        &self,
        grid: &Grid,
        depth: &BigUint,
        window: &Window,
        budget: &mut Budget,
    ) -> Result<Option<Fractal>, Error> {
        let fractal = &*self.fractal;
        let mut kept = Grid::default();
        let part = std::array::from_fn(|axis| 0..self.first_growing(grid, axis).map_or(grid.shape[axis], |at| at + 1));
        grid.copy_part(&part, &mut kept, budget)?;
        // One cell may need more levels to fill the window than the whole start does, so allow more than the depth.
        let most = 2 * self.whole.depth() + 64 * fractal.rules().period();
        for levels in std::iter::successors(Some(most.min(64)), |&levels| (levels < most).then(|| most.min(2 * levels)))
        {
            let held = budget.bytes_left();
            let (top, levels) = match usize::try_from(depth) {
                Ok(depth) if depth <= levels => (fractal.begun_at(grid.clone(), 0), depth),
                _ => (self.first_cells(&kept, &(depth - levels), budget)?, levels),
            };
            let corner = self.whole.erasing_from(top).at_depth(levels + self.erasing_steps, budget)?;
            let all = Window::whole(&corner, budget)?;
            if (0..AXES).all(|axis| !self.grows(axis) || window.spans[axis].last <= all.spans[axis].last) {
                return Ok(Some(corner));
            }
            budget.give_back(held - budget.bytes_left());
        }
        Ok(None)
    }

    /// Returns a fractal whose start is `grid` with each cell replaced by its first descendant `levels` levels down.
    fn first_cells(&self, grid: &Grid, levels: &BigUint, budget: &mut Budget) -> Result<Fractal, Error> {
        let rules = self.fractal.rules();
        let symbols = &PLACES[..self.fractal.symbols().len()];
        let periods = levels / rules.period();
        let rest = usize::try_from(levels % rules.period()).unwrap_or(0);
        budget.hold(grid.cells.len())?;
        budget.spend(
            grid.cells.len()
                + (cost::JOB + cost::ITEM * symbols.len()) * 2 * (periods.bits() as usize + rules.period()),
        )?;
        // A symbol with no block is never reached, so it does not matter what it maps to.
        let after = |steps: usize, symbol: u8| {
            (0..steps).fold(symbol, |symbol, level| rules.at(level).block(symbol).first().map_or(0, |&first| first))
        };
        let then = |one: &[u8], two: &[u8]| one.iter().map(|&symbol| two[usize::from(symbol)]).collect::<Vec<_>>();
        let [period, last] =
            [rules.period(), rest].map(|steps| symbols.iter().map(|&symbol| after(steps, symbol)).collect::<Vec<_>>());
        let double =
            |map: Vec<u8>, bit| if periods.bit(bit) { then(&then(&map, &map), &period) } else { then(&map, &map) };
        let map = then(&(0..periods.bits()).rev().fold(symbols.to_vec(), double), &last);
        Ok(self.fractal.begun_at(Grid { shape: grid.shape, cells: then(&grid.cells, &map) }, rest))
    }
}
