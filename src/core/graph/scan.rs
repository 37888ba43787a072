//! Searches a small window by rendering it, at a price that is known beforehand.

use super::matcher::{Matcher, Matches};
use crate::core::model::{AXES, COLUMN, Part, Shape, WHOLE, lines, volume};
use crate::core::walk::{Found, Graph, MATCH, Node};
use crate::core::{Budget, Error, Fractal, PLACES, Pattern, Renderer, Span, Steps, Window, cost};

/// The most columns that are rendered at once, which bounds the renderer's memory.
const STRIP: usize = 1 << 22;
/// Short rows are slow to render, so a window with fewer columns than this is turned to lie along its longest axis.
const NARROW_COLUMNS: usize = 256;

/// A graph of one level, whose digits are coordinates from the window's first cell.
pub struct Scan {
    shape: Shape,
    /// The axis of the window that was swapped with the columns before rendering. It is `COLUMN` if none was.
    along: usize,
    matches: Matches,
}

/// The axis to render along: the columns, or the longest axis if the window is narrow.
fn along(shape: Shape) -> usize {
    (0..AXES).max_by_key(|&axis| shape[axis]).filter(|_| shape[COLUMN] < NARROW_COLUMNS).unwrap_or(COLUMN)
}

impl Scan {
    /// About the most steps and bytes that a window of this shape takes, if its blocks grow as equal ones do.
    pub fn price(fractal: &Fractal, mut shape: Shape, pattern: &Pattern) -> (Steps, usize) {
        let axis = along(shape);
        let cells = volume(shape);
        shape.swap(axis, COLUMN);
        let (steps, bytes) = Matcher::price(pattern, fractal.alphabet().len(), cells);
        let strips = if shape[COLUMN] > STRIP { cells / STRIP + shape[0] * shape[1] } else { 1 };
        let begin = 100 * cost::JOB + 3 * cost::ITEM * fractal.size() + 2 * cost::JOB * fractal.depth();
        let render = strips * begin + 2 * cost::JOB * (cells / shape[COLUMN]) + Steps::of(cells);
        let bytes = bytes.saturating_add(4 * (fractal.size() + shape[COLUMN].min(STRIP)) + cells.min(1 << 19));
        (steps + render, bytes)
    }

    /// Renders and searches `window`, which must have this `shape` and room for the pattern.
    pub fn new(
        fractal: &Fractal,
        window: &Window,
        shape: Shape,
        pattern: &Pattern,
        budget: &mut Budget,
    ) -> Result<Self, Error> {
        let along = along(shape);
        if along == COLUMN {
            return Ok(Self { shape, along, matches: matches(fractal, window, shape, pattern, budget)? });
        }
        let mut window = window.clone();
        let mut turned = shape;
        window.spans.swap(along, COLUMN);
        turned.swap(along, COLUMN);
        budget.hold(volume(pattern.shape()))?;
        let matches = matches(&fractal.turned(along, budget)?, &window, turned, &pattern.turned(along), budget)?;
        Ok(Self { shape, along, matches })
    }
}

fn matches(
    fractal: &Fractal,
    window: &Window,
    shape: Shape,
    pattern: &Pattern,
    budget: &mut Budget,
) -> Result<Matches, Error> {
    // Render the window in one part, unless it is too wide. Then render each line in strips.
    let is_wide = shape[COLUMN] > STRIP;
    let strips = |[layer, row]: [usize; 2]| {
        (0..shape[COLUMN])
            .step_by(STRIP)
            .map(move |left| [layer..layer + 1, row..row + 1, left..shape[COLUMN].min(left + STRIP)])
    };
    let whole = shape.map(|side| 0..side);
    let mut parts = lines(&whole).filter(|_| is_wide).flat_map(strips).chain([whole.clone()]);
    let mut renderer = None;
    let mut left = 0;
    let mut held = 0;
    Matcher::new(pattern, budget)?.scan(shape, budget, |mut count, cells, budget| {
        while count > 0 {
            if left == 0 {
                let part = parts.next().expect("the parts hold every cell");
                let span = |axis: usize| {
                    let first = &window.spans[axis].first;
                    Span { first: first + part[axis].start, last: first + (part[axis].end - 1), reaches_edge: false }
                };
                renderer = None;
                budget.give_back(held);
                let before = budget.bytes_left();
                let next = Renderer::new(fractal, &Window { spans: std::array::from_fn(span) }, &PLACES, budget)?;
                left = volume(next.shape());
                held = before - budget.bytes_left();
                renderer = Some(next);
            }
            let renderer = renderer.as_mut().expect("it was just made");
            let taken = count.min(left);
            budget.spend(renderer.price() / (volume(renderer.shape()) / taken))?;
            renderer.read_on(taken, cells);
            count -= taken;
            left -= taken;
        }
        Ok(())
    })
}

impl Graph for Scan {
    fn levels(&self) -> usize {
        1
    }

    fn widest(&self, _: usize) -> Shape {
        self.shape
    }

    fn children(
        &mut self,
        _: usize,
        _: Node,
        part: Option<&Part>,
        budget: &mut Budget,
        mut found: impl Found<Node>,
    ) -> Result<(), Error> {
        let mut part = part.cloned().unwrap_or(WHOLE);
        part.swap(self.along, COLUMN);
        match self.matches.count(&part, budget)? {
            0 => Ok(()),
            ways => found(MATCH, ways, budget),
        }
    }
}
