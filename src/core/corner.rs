//! The first cells of a grid at a depth too great to walk.
//!
//! The first cell of a symbol's block is a map on symbols, and doubling applies that any number of times. So the first
//! cell of a grid some levels above the far one is known, and restarting from it gives the far grid's corner. Slices
//! that never grow stay one cell thick, so those before the first that does are kept in the same way.

use num_bigint::BigUint;

use super::crop::Frame;
use super::model::{AXES, PLACES, Reach, Rules, Shape};
use super::{Budget, Error, Fractal, Grid, Span, Window, cost};

/// How far on each axis a corner is really substituted, to find the slices before it that never grow.
const LEADING_SLICES: usize = 1 << 10;

pub struct Corner<'a> {
    fractal: &'a Fractal,
    /// By symbol at the start's phase: 1 on each axis on which it never grows, and otherwise 2.
    growth: Vec<Shape>,
}

impl<'a> Corner<'a> {
    /// For a fractal whose rules repeat, at the greatest depth that is walked.
    pub fn new(fractal: &'a Fractal, budget: &mut Budget) -> Result<Self, Error> {
        let depth = Rules::ENDLESS * fractal.rules().period();
        let growth = budget.with_scratch(|budget| {
            Reach::new(fractal.rules(), depth, [2; AXES], budget).map(|reach| reach.at(depth).1.to_vec())
        })?;
        Ok(Self { fractal, growth })
    }

    /// Whether the grid ever grows on an axis.
    pub fn grows(&self, axis: usize) -> bool {
        self.first_growing(self.fractal.start(), axis).is_some()
    }

    fn first_growing(&self, grid: &Grid, axis: usize) -> Option<usize> {
        grid.edge(axis).position(|symbol| self.growth[usize::from(symbol)][axis] > 1)
    }

    /// A fractal whose grid is the corner of the one at a greater `depth`, and holds `window`.
    /// There is none if the corner's cells grow too slowly.
    pub fn at(&self, depth: &BigUint, window: &Window, budget: &mut Budget) -> Result<Option<Fractal>, Error> {
        let fractal = self.fractal;
        let period = self.fractal.rules().period();
        if let Some(corner) = self.below(fractal.start(), depth, window, budget)? {
            return Ok(Some(corner));
        }
        // The first cell may give way to ones that never grow, and those to others that do.
        let levels = fractal.depth() / period * period;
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

    /// The same for the corner that `depth` more levels make of `grid`, which the first rule substitutes.
    fn below(
        &self,
        grid: &Grid,
        depth: &BigUint,
        window: &Window,
        budget: &mut Budget,
    ) -> Result<Option<Fractal>, Error> {
        let fractal = self.fractal;
        let mut kept = Grid::default();
        let part = std::array::from_fn(|axis| 0..self.first_growing(grid, axis).map_or(grid.shape[axis], |at| at + 1));
        grid.copy_part(&part, &mut kept, budget)?;
        // One cell may take longer to reach the window than the whole start does.
        let most = 2 * fractal.depth() + 64 * fractal.rules().period();
        for levels in std::iter::successors(Some(most.min(64)), |&levels| (levels < most).then(|| most.min(2 * levels)))
        {
            let held = budget.bytes_left();
            let corner = match usize::try_from(depth) {
                Ok(depth) if depth <= levels => fractal.begun_at(grid.clone(), 0).at_depth(depth, budget)?,
                _ => self.first_cells(&kept, &(depth - levels), budget)?.at_depth(levels, budget)?,
            };
            let whole = Window::whole(&corner, budget)?;
            if whole.spans.iter().zip(&window.spans).all(|(whole, wanted)| wanted.last <= whole.last) {
                return Ok(Some(corner));
            }
            budget.give_back(held - budget.bytes_left());
        }
        Ok(None)
    }

    /// The fractal that starts from the first cell that each cell of `grid` has after so many `levels`.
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
        // A symbol with no block is never reached, so it may go anywhere.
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
