//! The first cells of a grid at a depth too great to walk.
//!
//! Taking the first cell of each symbol's block maps symbols to symbols, and repeated squaring applies that map any
//! number of times. This gives the first cell of the grid a few levels above the far depth. Substituting that cell for
//! the remaining levels gives the far grid's corner.
//!
//! A slice (a layer, row or column) that never grows stays one cell thick. The slices before the first growing one stay
//! in the corner, so their first cells are found in the same way.

use num_bigint::BigUint;

use super::crop::Frame;
use super::model::{AXES, MAX_SYMBOLS, PLACES, Reach, Rules, Shape, common_cycle};
use super::{Budget, Error, Fractal, Grid, Span, Steps, Window, cost};

/// The last slice on each axis that is substituted level by level, in search of the first slice that grows.
const LEADING_SLICES: usize = 1 << 10;

/// A result of [`Corner::class`] that is at least this stands for many depths. A smaller one is the depth itself.
const FAR_CLASSES: u64 = 1 << 62;

/// The corners of a fractal at the far depths that leave one remainder by its rules' period.
pub struct Corner {
    /// The fractal that was asked about, at the greatest depth that is walked.
    whole: Fractal,
    /// The same without its tail, and the steps in that tail. The corner is found in this one.
    fractal: Fractal,
    tail_steps: usize,
    /// By symbol at the start's phase: 1 on each axis on which it never grows, and otherwise 2.
    growth: Vec<Shape>,
    grows: [bool; AXES],
    /// The number of steps after which the first cells repeat.
    cycle: u64,
}

impl Corner {
    /// Far depths that give the same number here can share one `Corner`.
    pub fn remainder(fractal: &Fractal, depth: &BigUint) -> usize {
        if fractal.has_ending() { remainder(depth, fractal.rules().period() as u64) as usize } else { 0 }
    }

    /// `whole` has rules that repeat, and is at the greatest depth that is walked. Returns `None` if the word is empty
    /// at the far depths that leave this `remainder`.
    pub fn new(whole: &Fractal, remainder: usize, budget: &mut Budget) -> Result<Option<Self>, Error> {
        let (fractal, tail_steps) = whole.above_tail(remainder, budget)?;
        let rules = fractal.rules();
        let depth = Rules::ENDLESS * rules.period();
        let growth = budget.with_scratch(|budget| {
            Reach::new(rules, depth, [2; AXES], budget).map(|reach| reach.at(depth).1.to_vec())
        })?;
        let next: Vec<_> =
            (0..rules.at(0).symbols()).map(|symbol| Some(first_cell(rules, rules.period(), symbol))).collect();
        let cycle = rules.period() as u64 * common_cycle(&next) as u64;
        budget.spend(Steps::of(AXES * fractal.start().cells.len()) + cost::ITEM * rules.period() * next.len())?;
        let grows = std::array::from_fn(|axis| fractal.start().edge(axis).any(|at| growth[usize::from(at)][axis] > 1));
        Ok((!fractal.start().is_empty()).then(|| Self {
            whole: whole.clone(),
            fractal,
            tail_steps,
            growth,
            grows,
            cycle,
        }))
    }

    /// A number that two far depths share only if their grids have the same corner.
    pub fn class(&self, depth: &BigUint) -> u64 {
        let period = self.fractal.rules().period();
        let settled = (self.whole.depth() + self.most_levels() + self.tail_steps + MAX_SYMBOLS * period) as u64;
        let far = || FAR_CLASSES + remainder(depth, self.cycle);
        u64::try_from(depth).ok().filter(|&depth| depth < settled).unwrap_or_else(far)
    }

    /// The most levels for which the first cells are substituted to fill a window. They may need more than the whole
    /// start does, so this exceeds the greatest depth that is walked.
    fn most_levels(&self) -> usize {
        2 * self.whole.depth() + 64 * self.fractal.rules().period()
    }

    /// Whether the grid ever grows on an axis.
    pub fn grows(&self, axis: usize) -> bool {
        self.grows[axis]
    }

    /// Whether a corner whose `whole` grid is given reaches to the end of `window` on each axis that grows.
    pub fn holds(&self, whole: &Window, window: &Window) -> bool {
        (0..AXES).all(|axis| !self.grows(axis) || window.spans[axis].last <= whole.spans[axis].last)
    }

    fn first_growing(&self, grid: &Grid, axis: usize) -> Option<usize> {
        grid.edge(axis).position(|symbol| self.growth[usize::from(symbol)][axis] > 1)
    }

    /// Returns a fractal whose grid is the corner of the grid at the far `depth`, and is large enough to hold `window`.
    /// Returns `None` if the corner's cells grow too slowly to fill the window.
    pub fn at(&self, depth: &BigUint, window: &Window, budget: &mut Budget) -> Result<Option<Fractal>, Error> {
        let fractal = &self.fractal;
        let period = self.fractal.rules().period();
        if let Some(depth) = usize::try_from(depth).ok().filter(|&depth| depth < self.tail_steps) {
            return self.whole.clone().at_depth(depth, budget).map(Some);
        }
        // The last steps are taken by the tail.
        let depth = &(depth - self.tail_steps);
        if let Some(corner) = self.below(fractal.start(), depth, window, budget)? {
            return Ok(Some(corner));
        }
        // The start's first cell may become cells that never grow, followed by others that do. So substitute the
        // leading slices level by level for as many whole periods as may be walked, and try again from there.
        let levels = self.whole.steps().min(depth.try_into().unwrap_or(usize::MAX)) / period * period;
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
        let fractal = &self.fractal;
        let mut kept = Grid::default();
        let part = std::array::from_fn(|axis| 0..self.first_growing(grid, axis).map_or(grid.shape[axis], |at| at + 1));
        grid.copy_part(&part, &mut kept, budget)?;
        let most = self.most_levels();
        for levels in std::iter::successors(Some(most.min(64)), |&levels| (levels < most).then(|| most.min(2 * levels)))
        {
            let held = budget.bytes_left();
            let (top, levels) = match usize::try_from(depth) {
                Ok(depth) if depth <= levels => (fractal.begun_at(grid.clone(), 0), depth),
                _ => (self.first_cells(&kept, &(depth - levels), budget)?, levels),
            };
            let corner = self.whole.ending_from(top).at_depth(levels + self.tail_steps, budget)?;
            if self.holds(&Window::whole(&corner, budget)?, window) {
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
            Steps::of(grid.cells.len())
                + (cost::JOB + cost::ITEM * symbols.len()) * 2 * (periods.bits() as usize + rules.period()),
        )?;
        let then = |one: &[u8], two: &[u8]| one.iter().map(|&symbol| two[usize::from(symbol)]).collect::<Vec<_>>();
        let [period, last] = [rules.period(), rest]
            .map(|steps| symbols.iter().map(|&symbol| first_cell(rules, steps, symbol)).collect::<Vec<_>>());
        let double =
            |map: Vec<u8>, bit| if periods.bit(bit) { then(&then(&map, &map), &period) } else { then(&map, &map) };
        let map = then(&(0..periods.bits()).rev().fold(symbols.to_vec(), double), &last);
        Ok(self.fractal.begun_at(Grid { shape: grid.shape, cells: then(&grid.cells, &map) }, rest))
    }
}

/// The first cell of what so many `steps` make of a symbol. One with no block is never reached, so any answer will do.
fn first_cell(rules: &Rules, steps: usize, symbol: u8) -> u8 {
    (0..steps).fold(symbol, |symbol, level| rules.at(level).block(symbol).first().map_or(0, |&first| first))
}

/// Dividing a big integer allocates, so a machine word is tried first.
fn remainder(number: &BigUint, divisor: u64) -> u64 {
    let of_word = u64::try_from(number).map(|word| word % divisor);
    of_word.unwrap_or_else(|_| (number % divisor).try_into().unwrap_or(0))
}
