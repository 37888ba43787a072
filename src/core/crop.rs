//! Drops the levels above a small window, so that they are walked once rather than by every step of a question.

use std::borrow::Cow;

use num_bigint::BigUint;

use super::model::{AXES, MAX_SYMBOLS, Part, Path, Shape, shape_of, volume};
use super::{Budget, Error, Fractal, Grid, Rule, Span, Steps, Window, cost};

/// Fewer levels than this cost less to walk than to drop.
const WORTH_DROPPING: usize = 24;

/// The cells at one level that a window descends from.
pub struct Frame {
    pub level: usize,
    pub grid: Grid,
    /// For each axis, the paths of the window's first and last cells.
    pub paths: [[Path; 2]; AXES],
}

impl Frame {
    /// The frame at level 0, which is a part of the start. Its paths treat the lowest `merged` levels as one level.
    pub fn new(fractal: &Fractal, window: &Window, merged: usize, budget: &mut Budget) -> Result<Self, Error> {
        let mut frame = Self { level: 0, grid: Grid::default(), paths: Default::default() };
        for (axis, (paths, span)) in frame.paths.iter_mut().zip(&window.spans).enumerate() {
            *paths = fractal.ruler(axis).paths(&span.first, &span.last, merged, budget)?;
        }
        let part = frame.paths.each_ref().map(|[first, last]| first.digit(0)..last.digit(0) + 1);
        fractal.start().copy_part(&part, &mut frame.grid, budget)?;
        Ok(frame)
    }

    /// The digits of the window's first cell at `level`.
    #[inline]
    pub fn first(&self, level: usize) -> Shape {
        self.paths.each_ref().map(|[first, _]| first.digit(level))
    }

    /// Substituting `grid` by `rule` gives cells at `level`. Returns the range of them on `axis` that the window
    /// descends from.
    #[inline]
    pub fn over(&self, rule: &Rule, grid: &Grid, level: usize, axis: usize) -> std::ops::Range<usize> {
        let [first, last] = &self.paths[axis];
        first.digit(level)..rule.length(grid, axis).1 + last.digit(level) + 1
    }

    /// Moves down towards the level `lowest`, for as long as the next frame `is_small`.
    pub fn descend(
        &mut self,
        fractal: &Fractal,
        lowest: usize,
        is_small: impl Fn(Shape) -> bool,
        budget: &mut Budget,
    ) -> Result<(), Error> {
        let mut next = Grid::default();
        loop {
            self.pass_narrow_levels(fractal, lowest, budget)?;
            if self.level == lowest {
                break;
            }
            let rule = fractal.rules().at(self.level);
            budget.spend(cost::JOB + Steps::of(self.grid.shape.iter().sum::<usize>() / 4))?;
            let part: Part = std::array::from_fn(|axis| self.over(rule, &self.grid, self.level + 1, axis));
            if !is_small(shape_of(&part)) {
                break;
            }
            rule.substitute(&self.grid, &part, &mut next, budget)?;
            std::mem::swap(&mut self.grid, &mut next);
            self.level += 1;
        }
        budget.give_back(next.cells.capacity());
        Ok(())
    }

    /// Moves down past the levels at which each cell of the frame has just one child over the window. Each distinct
    /// symbol is followed once, so a long axis that does not grow is not substituted again at every level.
    fn pass_narrow_levels(&mut self, fractal: &Fractal, lowest: usize, budget: &mut Budget) -> Result<(), Error> {
        let mut end = lowest + 1;
        for (axis, [first, last]) in self.paths.iter().enumerate() {
            let is_narrow = |&level: &usize| match self.grid.shape[axis] {
                1 => first.digit(level) == last.digit(level),
                _ => fractal.rules().at(level - 1).largest()[axis] == 1,
            };
            end = (self.level + 1..end).find(|level| !is_narrow(level)).unwrap_or(end);
        }
        let levels = self.level + 1..end;
        if levels.is_empty() {
            return Ok(());
        }
        let mut cells = std::mem::take(&mut self.grid.cells);
        let mut images = [None; MAX_SYMBOLS];
        let mut steps = Steps::of(cells.len());
        for cell in &mut cells {
            *cell = *images[usize::from(*cell)].get_or_insert_with(|| {
                steps += cost::ITEM * levels.len();
                levels
                    .clone()
                    .fold(*cell, |symbol, level| fractal.rules().at(level - 1).cell(symbol, self.first(level)))
            });
        }
        self.grid.cells = cells;
        self.level = end - 1;
        budget.spend(steps)
    }
}

/// The same cells as a window of a fractal, in a fractal that starts from the few ancestors above them.
pub struct Crop<'a> {
    pub fractal: Cow<'a, Fractal>,
    pub window: Cow<'a, Window>,
    /// The coordinates in the whole grid of the cropped grid's first cell.
    pub origin: [BigUint; AXES],
}

impl<'a> Crop<'a> {
    pub fn new(fractal: &'a Fractal, window: &'a Window, budget: &mut Budget) -> Result<Self, Error> {
        let uncropped =
            Self { fractal: Cow::Borrowed(fractal), window: Cow::Borrowed(window), origin: Default::default() };
        if fractal.depth() < WORTH_DROPPING || window.is_whole() {
            return Ok(uncropped);
        }
        let mut frame = Frame::new(fractal, window, 0, budget)?;
        let most = 8 * frame.grid.cells.len();
        frame.descend(fractal, fractal.depth(), |shape| volume(shape) <= most, budget)?;
        if frame.level < WORTH_DROPPING {
            return Ok(uncropped);
        }

        let Frame { level, grid, paths } = frame;
        let fractal = fractal.restarted(grid, level, budget)?;
        let mut cropped = Window::whole(&fractal, budget)?;
        let mut origin = uncropped.origin;
        for (axis, [Path(first), _]) in paths.iter().enumerate() {
            let digits = [&[0], first.get(level + 1..).unwrap_or_default()].concat();
            let first = fractal.ruler(axis).coordinate(&digits, 0, budget)?;
            let span = &window.spans[axis];
            origin[axis] = &span.first - &first;
            let last = &span.last - &origin[axis];
            cropped.spans[axis] = Span { reaches_edge: last == cropped.spans[axis].last, first, last };
        }
        Ok(Self { fractal: Cow::Owned(fractal), window: Cow::Owned(cropped), origin })
    }
}
