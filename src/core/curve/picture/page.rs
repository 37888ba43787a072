//! Where a curve lies in its picture.

use super::{Scene, Stroke};
use crate::core::curve::decimal::Decimal;
use crate::core::curve::geometry::{Pen, Point, Rect, length, minus};
use crate::core::curve::outlines::Outlines;
use crate::core::curve::parts::Curve;
use crate::core::curve::piece::Piece;
use crate::core::curve::plane::{Plane, Vector};
use crate::core::num::{Int, power_of_two};
use crate::core::{Budget, Error, cost};

/// The margin of a fitted picture, as a part of the longer side.
const MARGIN: f64 = 0.04;
/// A drawing that is smaller than this fraction of the turtle's greatest shift is lost in rounding.
const LEAST_SIZE: f64 = 1e-9;

/// A line is this part of a step wide, so that a shallow curve's neighbouring lines stay apart.
const LINE_TO_STEP: f64 = 0.22;
/// A line is at least this many pixels wide, so that it is dark.
const THINNEST_LINE: f64 = 1.6;
/// A line's width is at most this part of the longer side, unless that is under [`THINNEST_LINE`].
const THICKEST_LINE: f64 = 0.004;

/// The radius of the ring around a marked point, as a part of the longer side. It fits in the margin.
const RING: f64 = 0.012;
/// The ring's radius is at least so many times the line's width.
const LEAST_RING: f64 = 2.0;
/// The ring is so many circles side by side, each of so many strokes.
const RING_CIRCLES: u8 = 3;
const CIRCLE_STROKES: u8 = 24;

/// Turns positions, which count from an origin near the picture, into pixels.
pub struct Page {
    pub size: [usize; 2],
    /// A length of 2^`exponent` in the plane's units has `scale` pixels.
    exponent: i64,
    scale: f64,
    /// Where the origin lies.
    origin: Point,
    /// The length of a step, and the width of a line.
    pub step: f64,
    pub thickness: f64,
}

/// The origin for a viewport that has this `least` corner.
pub fn corner(least: &[Decimal; 2], plane: &Plane) -> Vector {
    Vector(least.each_ref().map(|side| side.floor(0) << plane.bits))
}

impl Page {
    /// The page that shows exactly this box. Positions count from the box's [`corner`].
    pub fn of_viewport([least, most]: &[[Decimal; 2]; 2], plane: &Plane, scene: &Scene) -> Self {
        let sides = [0, 1].map(|axis| most[axis].plus(&least[axis], -1));
        let exponent = sides.iter().map(|side| side.floor(0).bits()).max().unwrap_or(0);
        let in_units = |value: &Decimal| value.digits.over(&(Int::power_of_ten(value.places) << exponent));
        let size = sides.each_ref().map(in_units);
        let scale = scene.side as f64 / size[0].max(size[1]);
        let past_corner = |side: &Decimal| in_units(&side.plus(&Decimal { digits: side.floor(0), places: 0 }, -1));
        let origin = least.each_ref().map(|side| -past_corner(side) * scale);
        Self::new(size.map(|side| side * scale), (exponent + plane.bits).cast_signed(), scale, origin, plane, scene)
    }

    /// The page that fits around all that the pieces draw, and a point to `mark`. Returns `None` if the drawing is
    /// under [`LEAST_SIZE`].
    pub fn fitted(
        curve: &Curve,
        outlines: &Outlines,
        pieces: &[Piece],
        mark: Option<&Vector>,
        scene: &Scene,
        budget: &mut Budget,
    ) -> Result<Option<Self>, Error> {
        let positions = pieces.iter().map(|piece| &piece.position).chain(mark);
        let units = pieces.iter().map(|piece| outlines.of(piece.part).exponent);
        let exponent = positions.map(|position| position.bits().cast_signed()).chain(units).max().unwrap_or(0);
        let unscaled = Self::new([1.0; 2], exponent, 1.0, [0.0; 2], &curve.plane, scene);
        let mut bounds = Rect::around(mark.map(|position| unscaled.place(position)));
        for piece in pieces {
            let (pen, hull) = (unscaled.pen(piece, curve, outlines), outlines.hull(piece.part));
            budget.spend(4 * cost::JOB + cost::ITEM * hull.len())?;
            bounds = bounds.union(Rect::around(hull.iter().map(|&corner| pen.place(corner))));
        }
        let longer = scene.side as f64;
        let overhang = scene.thickness.unwrap_or(0.0) * if mark.is_some() { LEAST_RING + 1.5 } else { 0.5 };
        let margin = overhang.clamp(MARGIN * longer, longer / 4.0);
        let scale = (longer - 2.0 * margin) / bounds.size()[0].max(bounds.size()[1]);
        let size = bounds.size().map(|length| (length * scale + 2.0 * margin).round().max(1.0));
        let origin = [0, 1].map(|axis| size[axis] / 2.0 - bounds.middle()[axis] * scale);
        Ok((length(bounds.size()) >= LEAST_SIZE).then(|| Self::new(size, exponent, scale, origin, &curve.plane, scene)))
    }

    fn new(size: Point, exponent: i64, scale: f64, origin: Point, plane: &Plane, scene: &Scene) -> Self {
        let step = scale * power_of_two(plane.bits.cast_signed() - exponent);
        let suited = (LINE_TO_STEP * step).min(THICKEST_LINE * scene.side as f64).max(THINNEST_LINE);
        let size = size.map(|side| side.round().max(1.0) as usize);
        Self { size, exponent, scale, origin, step, thickness: scene.thickness.unwrap_or(suited) }
    }

    pub fn area(&self) -> Rect {
        Rect { least: [0.0; 2], most: self.size.map(|side| side as f64) }
    }

    /// The pixels in 2^`exponent` of the plane's units. They may be infinitely many.
    #[inline]
    pub fn pixels_in(&self, exponent: i64) -> f64 {
        self.scale * power_of_two(exponent - self.exponent)
    }

    fn place(&self, position: &Vector) -> Point {
        let at = position.float(self.exponent);
        [0, 1].map(|axis| self.origin[axis] + self.scale * at[axis])
    }

    /// The pen of a piece that is small enough for floats.
    pub fn pen(&self, piece: &Piece, curve: &Curve, outlines: &Outlines) -> Pen {
        let unit = self.pixels_in(outlines.of(piece.part).exponent);
        Pen { at: self.place(&piece.position), facing: curve.plane.circle.float(piece.heading).map(|side| side * unit) }
    }

    /// An `area` of the picture, relative to a `position` and in units of 2^`exponent`.
    pub fn seen_from(&self, area: Rect, position: &Vector, exponent: i64) -> Rect {
        let pixel = self.pixels_in(exponent).recip();
        let from = position.float(exponent);
        let seen = |corner: Point| minus(minus(corner, self.origin).map(|side| side * pixel), from);
        Rect { least: seen(area.least), most: seen(area.most) }
    }

    /// The strokes of a ring around a position, if it is near the picture.
    pub fn ring(&self, position: &Vector, colour: u8) -> Vec<Stroke> {
        let middle @ [x, y] = self.place(position);
        let circle = |circle: u8| {
            let inner = (RING * self.size[0].max(self.size[1]) as f64).max(LEAST_RING * self.thickness);
            let radius = inner + f64::from(circle) * self.thickness / 2.0;
            let corner = move |index: u8| {
                let (sine, cosine) = (f64::from(index) / f64::from(CIRCLE_STROKES) * std::f64::consts::TAU).sin_cos();
                [x + radius * cosine, y + radius * sine]
            };
            let is_near = Rect::around([middle]).padded(radius + self.thickness).meets(&self.area());
            let strokes = 0..if is_near { CIRCLE_STROKES } else { 0 };
            strokes.map(move |index| Stroke { from: corner(index + 1), to: corner(index), colour })
        };
        (0..RING_CIRCLES).flat_map(circle).collect()
    }
}
