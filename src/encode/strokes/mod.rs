//! Pictures of a curve: its strokes, fitted to a page, as a PNG or an SVG.

#![expect(clippy::cast_possible_truncation, clippy::cast_sign_loss, clippy::cast_precision_loss, reason = "pixels")]

mod canvas;
mod paths;

pub use self::canvas::png;
pub use self::paths::{MOST_SVG_BYTES, svg};
use crate::core::{Budget, Drawing, Error, Stroke};

/// The margin, as a part of the longer side.
const MARGIN: f64 = 0.04;
/// A line is this part of a step wide, so that a shallow curve's neighbouring lines stay apart.
const LINE_TO_STEP: f64 = 0.22;
/// It is at least this many pixels wide, so that it is dark and a part that fills the plane looks nearly solid.
const THINNEST_LINE: f64 = 1.6;
/// It is at most this part of the longer side.
const THICKEST_LINE: f64 = 0.004;

/// The radius of the ring around a marked point, as a part of the longer side. It fits in the margin.
const RING: f64 = 0.012;
/// The ring is so many circles side by side, each of so many strokes.
const RING_CIRCLES: u8 = 3;
const CIRCLE_STROKES: u8 = 24;

type Point = [f64; 2];

/// Where a drawing lies in a picture, in pixels from the top left.
struct Page {
    width: usize,
    height: usize,
    /// Pixels for each unit of the drawing.
    scale: f64,
    /// Where the drawing's origin lies.
    origin: Point,
    line_width: f64,
    /// The pixels that a part of the curve may span, and still be merged into one stroke.
    grain: f64,
}

impl Page {
    fn new(drawing: &Drawing<'_>, longer_side: usize, grain: f64) -> Self {
        let side = longer_side as f64;
        let margin = MARGIN * side;
        let scale = (side - 2.0 * margin) / drawing.size[0].max(drawing.size[1]);
        let [width, height] = drawing.size.map(|length| (length * scale + 2.0 * margin).round().max(1.0));
        let [x, y] = [0, 1].map(|axis| (drawing.corner[axis] + drawing.size[axis] / 2.0) * scale);
        let line_width =
            (LINE_TO_STEP * drawing.step * scale).min(THICKEST_LINE * side).max(THINNEST_LINE * grain.sqrt());
        Self {
            width: width as usize,
            height: height as usize,
            scale,
            origin: [width / 2.0 - x, height / 2.0 + y],
            line_width,
            grain,
        }
    }

    /// Gives `draw` each stroke in pixels. Strokes that go straight on are joined. The ring around a marked point comes
    /// last, in the colour at the place `ring_colour`.
    fn trace(
        &self,
        drawing: &Drawing<'_>,
        ring_colour: u8,
        budget: &mut Budget,
        mut draw: impl FnMut(Stroke, &mut Budget) -> Result<(), Error>,
    ) -> Result<(), Error> {
        let place = |[x, y]: Point| [self.origin[0] + x * self.scale, self.origin[1] - y * self.scale];
        let mut pending: Option<Stroke> = None;
        drawing.trace(self.grain / self.scale, budget, |stroke, budget| {
            let stroke = Stroke { from: place(stroke.from), to: place(stroke.to), ..stroke };
            if let Some(last) = pending.as_mut().filter(|last| goes_straight_on(last, &stroke)) {
                last.to = stroke.to;
                return Ok(());
            }
            pending.replace(stroke).map_or(Ok(()), |last| draw(last, budget))
        })?;
        let ring = drawing.mark.into_iter().flat_map(|mark| self.ring(place(mark), ring_colour));
        pending.into_iter().chain(ring).try_for_each(|stroke| draw(stroke, budget))
    }

    fn ring(&self, [x, y]: Point, name: u8) -> impl Iterator<Item = Stroke> {
        (0..RING_CIRCLES).flat_map(move |circle| {
            let radius = RING * self.width.max(self.height) as f64 + f64::from(circle) * self.line_width / 2.0;
            let corner = move |index: u8| {
                let (sine, cosine) = (f64::from(index) / f64::from(CIRCLE_STROKES) * std::f64::consts::TAU).sin_cos();
                [x + radius * cosine, y + radius * sine]
            };
            (0..CIRCLE_STROKES).map(move |index| Stroke { from: corner(index), to: corner(index + 1), name })
        })
    }
}

/// Whether `next` begins where `last` ends, and keeps its direction and its colour, but for rounding.
#[inline]
fn goes_straight_on(last: &Stroke, next: &Stroke) -> bool {
    const ROUNDING: f64 = 1e-7;
    let [[x, y], [next_x, next_y]] = [last, next].map(|stroke| [0, 1].map(|axis| stroke.to[axis] - stroke.from[axis]));
    let ahead = x * next_x + y * next_y;
    let aside = x * next_y - y * next_x;
    let gap = (next.from[0] - last.to[0]).abs() + (next.from[1] - last.to[1]).abs();
    aside.abs() < ROUNDING * ahead && gap < ROUNDING && last.name == next.name
}
