//! Drops the levels above a small window, so that they are walked once rather than by every step of a question.

use std::borrow::Cow;

use num_bigint::BigUint;

use super::num::{Digits, levels_to_span};
use super::{Budget, Error, Fractal, Grid, Renderer, Span, Window, cost};

/// Fewer levels than this cost less to walk than to drop.
const WORTH_DROPPING: usize = if cfg!(test) { 2 } else { 24 };

/// The same cells as a window of a fractal, in a fractal that starts from the few ancestors above them.
pub(super) struct Crop<'a> {
    pub fractal: Cow<'a, Fractal>,
    pub window: Cow<'a, Window>,
    /// The row and column in the whole grid of the cropped grid's top-left cell.
    pub origin: (BigUint, BigUint),
}

impl<'a> Crop<'a> {
    pub fn new(fractal: &'a Fractal, window: &'a Window, budget: &mut Budget) -> Result<Self, Error> {
        let (rule, depth) = (fractal.rule(), fractal.depth());
        let kept =
            || levels_to_span(&window.height(), rule.height()).max(levels_to_span(&window.width(), rule.width()));
        let Some(kept) = (depth >= WORTH_DROPPING).then(kept).filter(|kept| kept + WORTH_DROPPING <= depth) else {
            return Ok(Self {
                fractal: Cow::Borrowed(fractal),
                window: Cow::Borrowed(window),
                origin: Default::default(),
            });
        };
        budget
            .overhead(cost::convert_coordinate(rule.height(), depth) + cost::convert_coordinate(rule.width(), depth))?;
        let (rows_above, rows, top) = split(&window.rows, rule.height(), kept);
        let (columns_above, columns, left) = split(&window.columns, rule.width(), kept);

        let above = Window { rows: rows_above, columns: columns_above };
        let mut ancestors = Renderer::uncropped(fractal, depth - kept, &above, |symbol| symbol, budget)?;
        let (height, width) = (ancestors.height(), ancestors.width());
        ancestors.charge_in_full(budget)?;
        let mut cells = Vec::with_capacity(height * width + Renderer::SLACK);
        (0..height).for_each(|_| ancestors.read(width, &mut cells));
        let fractal = fractal.restarted(Grid { height, width, cells }, kept);
        Ok(Self { fractal: Cow::Owned(fractal), window: Cow::Owned(Window { rows, columns }), origin: (top, left) })
    }
}

/// A span's ancestors `kept` levels up; the span as counted from the first of them; and where that one begins.
fn split(span: &Span, base: usize, kept: usize) -> (Span, Span, BigUint) {
    let block = Digits::side(1, base, kept);
    let above = Span { first: &span.first / &block, last: &span.last / &block, reaches_edge: false };
    let origin = &above.first * &block;
    let (first, last) = (&span.first - &origin, &span.last - &origin);
    let reaches_edge = &last + 1u8 == above.length() * block;
    (above, Span { first, last, reaches_edge }, origin)
}
