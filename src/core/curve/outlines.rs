//! How far each part reaches, in floats. That tells a descent which parts it can pass by.

use std::ops::Range;

use super::geometry::{Pen, Point, Rect, add_hull, dot, length, minus, times};
use super::parts::{Curve, Part};
use super::piece::Piece;
use crate::core::num::power_of_two;
use crate::core::{Budget, Error, Stage, Steps, cost};

/// A hull keeps no corner that stands out by less than this part of its size.
const FLATNESS: f64 = 1.0 / 4096.0;
/// More than the rounding error that one part adds, in its own unit.
const ROUNDING: f64 = 1e-13;

/// The outline of a part, in a unit of its own.
pub struct Outline {
    /// The unit is 2 to this power, in the plane's units.
    pub exponent: i64,
    /// Neither a point of the part nor its shift is farther from its origin. It is at most 1.
    radius: f64,
    pub shift: Point,
    /// Its convex hull, in `corners`.
    hull: Range<u32>,
    /// No point is farther outside the hull.
    pub slack: f64,
    /// Holds every point.
    pub bounds: Rect,
}

/// Where a link lies in its larger part.
#[derive(Clone, Copy)]
pub struct Placement {
    pub pen: Pen,
    bounds: Rect,
}

/// The outlines of all the parts of one curve.
pub struct Outlines {
    by_part: Vec<Outline>,
    pub(super) by_link: Vec<Placement>,
    corners: Vec<Point>,
}

impl Outlines {
    /// The outlines around the points where steps end.
    pub fn of_points(curve: &Curve, budget: &mut Budget) -> Result<Self, Error> {
        Self::new(curve, |_| &[[1.0, 0.0]], budget)
    }

    /// `of_step` says which points of a single step the outlines must enclose.
    pub(super) fn new(
        curve: &Curve,
        of_step: impl Fn(&Part) -> &'static [Point],
        budget: &mut Budget,
    ) -> Result<Self, Error> {
        let mut outlines = Self { by_part: Vec::new(), by_link: Vec::new(), corners: Vec::new() };
        let mut points = Vec::new();
        let mut add_all = || {
            budget.reserve(&mut outlines.by_part, curve.parts.len())?;
            budget.reserve(&mut outlines.by_link, curve.links.len())?;
            curve.parts.iter().try_for_each(|part| {
                points.clear();
                points.extend(if part.is_step() { of_step(part) } else { &[] });
                outlines.add(curve, part, &mut points, budget)
            })
        };
        add_all().map_err(Stage::Levels.blame())?;
        Ok(outlines)
    }

    fn add(&mut self, curve: &Curve, part: &Part, points: &mut Vec<Point>, budget: &mut Budget) -> Result<(), Error> {
        let links = &curve.links[part.links()];
        budget.spend(8 * cost::JOB + 5 * cost::JOB * links.len())?;
        let largest = links.iter().map(|link| self.of(link.part).exponent).max();
        let mut exponent = largest.unwrap_or(curve.plane.bits.cast_signed());
        let mut radius = if part.is_step() { 1.0 } else { 0.0 };
        let mut at = [0.0; 2];
        for link in links {
            let inner = self.of(link.part);
            let scale = power_of_two(inner.exponent - exponent);
            let pen = Pen { at, facing: times(curve.plane.circle.float(link.turn), scale) };
            radius = f64::max(radius, length(at) + scale * inner.radius);
            at = if link.is_branch { at } else { pen.place(inner.shift) };
            self.by_link.push(Placement { pen, bounds: Rect::EMPTY });
        }
        let halvings = radius.log2().ceil().max(0.0) as i64;
        let shrink = power_of_two(-halvings);
        exponent += halvings;

        let mut slack = 0.0;
        for (index, link) in part.links().zip(links) {
            let Pen { at, facing } = self.by_link[index].pen;
            let pen = Pen { at: times(at, shrink), facing: times(facing, shrink) };
            let first = points.len();
            points.extend(self.hull(link.part).iter().map(|&corner| pen.place(corner)));
            let own_slack = self.of(link.part).slack * length(pen.facing) + ROUNDING;
            let bounds = Rect::around(points[first..].iter().copied()).padded(own_slack);
            slack = own_slack.max(slack);
            self.by_link[index] = Placement { pen, bounds };
        }
        let bounds = Rect::around(points.iter().copied());
        let first = self.corners.len() as u32;
        budget.reserve(&mut self.corners, points.len() + 4)?;
        let (left_out, looked_at) =
            add_hull(points, (FLATNESS * length(bounds.size())).max(ROUNDING), &mut self.corners);
        self.by_part.push(Outline {
            exponent,
            radius: radius * shrink,
            shift: part.shift.float(exponent),
            hull: first..self.corners.len() as u32,
            slack: slack + left_out,
            bounds: bounds.padded(slack),
        });
        budget.spend(2 * cost::ITEM * points.len() + Steps::of(3 * looked_at))
    }

    #[inline]
    pub(super) fn of(&self, part: u32) -> &Outline {
        &self.by_part[part as usize]
    }

    /// The corners of a part's convex hull. Each is a point of the part.
    pub(super) fn hull(&self, part: u32) -> &[Point] {
        let Range { start, end } = self.of(part).hull;
        &self.corners[start as usize..end as usize]
    }

    /// A bit for each link of a `piece`, from the lowest, which is set if it may reach an `area`. The area is relative
    /// to the piece's position, is in its part's unit, and may be infinite.
    #[inline]
    pub(super) fn links_near(&self, curve: &Curve, piece: &Piece, area: Rect) -> u32 {
        let [cosine, sine] = curve.plane.circle.float(piece.heading);
        let upright = || Pen { at: [0.0; 2], facing: [cosine, sine] }.place_box(self.of(piece.part).bounds);
        if piece.heading.slices() != 0 && !upright().padded(ROUNDING).meets(&area) {
            return 0;
        }
        // The links' boxes are upright in the part, so the area is turned to suit them.
        let finite = |[x, y]: Point| [x.clamp(-2.0, 2.0), y.clamp(-2.0, 2.0)];
        let area = Rect { least: finite(area.least), most: finite(area.most) };
        let area = Pen { at: [0.0; 2], facing: [cosine, -sine] }.place_box(area);
        let part = curve.part(piece.part);
        let placements = self.by_link[part.links()].iter().rev();
        let near = placements.fold(0, |set, link| set << 1 | u32::from(link.bounds.meets(&area)));
        if part.is_small {
            return near;
        }
        // In a large part, reaching a link takes additions of big integers, so it pays to test the link's hull too.
        let apart =
            (0..).zip(part.links()).filter(|&(bit, link)| near >> bit & 1 == 1 && self.is_apart(curve, link, area));
        apart.fold(near, |set, (bit, _)| set ^ 1 << bit)
    }

    /// Whether an edge of a link's hull has all of an `area` outside it.
    fn is_apart(&self, curve: &Curve, link: usize, area: Rect) -> bool {
        let (pen, part) = (self.by_link[link].pen, curve.links[link].part);
        let margin = length(area.size()) / 2.0 + self.of(part).slack * length(pen.facing) + ROUNDING;
        let hull = self.hull(part);
        hull.iter().zip(hull.iter().cycle().skip(1)).any(|(&from, &to)| {
            let edge = minus(to, from);
            let outwards = pen.turned([edge[1], -edge[0]]);
            dot(minus(area.middle(), pen.place(from)), outwards) > margin * length(outwards).max(ROUNDING)
        })
    }
}
