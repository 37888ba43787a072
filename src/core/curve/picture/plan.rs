//! Decides how each part is drawn at a picture's scale.
//!
//! A part with many strokes for its size is drawn once for each heading, as a *stamp*, which is then copied. A stamp is
//! itself drawn with smaller stamps. So the work goes by the pixels, however often the curve crosses itself.

use super::bitmap::{self, FINE};
use super::{Colouring, Picture};
use crate::core::curve::geometry::{Point, Rect, length};
use crate::core::{Budget, Error, cost};

/// A part that fits in so many pixels is drawn as one stroke. The first is for a list of strokes, the second for a
/// bitmap.
const MERGED_IN_STROKES: f64 = 1.4;
const MERGED_IN_INK: f64 = 0.5;
/// A part with no gaps that is thinner than this, in pixels, is one straight stroke if its steps are too short to see.
const STRAIGHT: f64 = 0.02;

/// A stamp must be so many times as quick to copy as to draw. Each copy is off by up to half a cell of the bitmap, and
/// this keeps stamps within stamps few.
const STAMP_GAIN: f64 = 8.0;
const MOST_NESTED_STAMPS: u8 = 24;
/// The longest diagonal of a stamp, in pixels.
const LARGEST_STAMP: f64 = 1500.0;

/// Under a gradient, a part is drawn in a single colour if it has at most this share of one colour's steps.
const ONE_COLOUR: f64 = 0.5;

/// How a part is drawn.
#[derive(Clone, Copy, PartialEq)]
pub enum Way {
    /// As one stroke between these points of it.
    Stroke([Point; 2]),
    ByLinks,
    Stamp,
}

#[derive(Clone, Copy)]
pub struct Look {
    pub way: Way,
    /// A bit for each colour of its strokes. Under a gradient, all strokes count as colour 0 here.
    pub colours: u128,
    /// The colour that it would have as one stroke: its own, or else that of its longest link.
    colour: Option<u8>,
    /// Whether each of its steps draws.
    is_unbroken: bool,
    /// Its share of the steps in the stretch.
    pub share: f64,
    pub strokes: f64,
    /// About the steps to draw it, or to copy its stamp.
    pub price: f64,
    nested_stamps: u8,
}

pub struct Plan {
    /// By part.
    pub looks: Vec<Look>,
    /// A part with at most this share of the stretch's steps is not split between colours of a gradient.
    pub one_colour: f64,
}

impl Plan {
    pub fn of_strokes(picture: &Picture<'_>, budget: &mut Budget) -> Result<Self, Error> {
        Self::new(picture, MERGED_IN_STROKES, false, budget)
    }

    pub fn of_ink(picture: &Picture<'_>, has_stamps: bool, budget: &mut Budget) -> Result<Self, Error> {
        Self::new(picture, MERGED_IN_INK.min(picture.page.thickness / 3.0), has_stamps, budget)
    }

    fn new(picture: &Picture<'_>, merged: f64, has_stamps: bool, budget: &mut Budget) -> Result<Self, Error> {
        let Picture { curve, colouring, outlines, page, .. } = picture;
        let one_colour = match colouring {
            Colouring::Gradient(colours) => ONE_COLOUR / f64::from(*colours),
            Colouring::ByName(_) => f64::INFINITY,
        };
        let mut plan = Self { looks: Vec::new(), one_colour };
        budget.reserve(&mut plan.looks, curve.parts.len())?;
        for (index, part) in (0..).zip(&curve.parts) {
            budget.spend(5 * cost::JOB + cost::JOB * part.links().len())?;
            let mut look = plan.by_links(picture, index);
            let outline = outlines.of(index);
            let unit = page.pixels_in(outline.exponent);
            let ends = [[0.0; 2], outline.shift];
            let span = unit * length(outline.bounds.union(Rect::around(ends)).size());
            let is_one_colour = look.share <= one_colour;
            let is_straight = look.is_unbroken && unit * outline.bounds.size()[1] < STRAIGHT && page.step < 1.0;
            let line = if part.is_step() || span <= merged {
                Some(ends)
            } else {
                (is_straight && is_one_colour && look.colours.is_power_of_two())
                    .then_some([[outline.bounds.least[0], 0.0], [outline.bounds.most[0], 0.0]])
            };

            let side = unit * length(outline.bounds.size()) + page.thickness;
            let copy = bitmap::copy_price(FINE * side, FINE * side);
            // Under a gradient, the largest parts of one colour are drawn many times and lie in no larger stamp. So a
            // smaller gain is worth a stamp for them.
            let gain = if 8.0 * look.share > one_colour { 2.0 } else { STAMP_GAIN };
            if let Some((line, colour)) = line.zip(look.colour) {
                let price = bitmap::stroke_price(FINE * side.min(LARGEST_STAMP));
                look = Look { way: Way::Stroke(line), colours: 1 << colour, strokes: 1.0, price, ..look };
            } else if has_stamps
                && is_one_colour
                && side <= LARGEST_STAMP
                && look.price > gain * copy
                && look.nested_stamps < MOST_NESTED_STAMPS
            {
                look = Look { way: Way::Stamp, price: copy, nested_stamps: look.nested_stamps + 1, ..look };
            }
            plan.looks.push(look);
        }
        Ok(plan)
    }

    /// The look of a part, if it is drawn by its links.
    fn by_links(&self, picture: &Picture<'_>, index: u32) -> Look {
        let Picture { curve, colouring, .. } = picture;
        let part = curve.part(index);
        let links = &curve.links[part.links()];
        let inner = || links.iter().map(|link| &self.looks[link.part as usize]);
        let drawn = links.iter().rev().filter(|link| self.looks[link.part as usize].colour.is_some());
        let longest = drawn.max_by_key(|link| &curve.part(link.part).steps);
        let of_longest = longest.and_then(|link| self.looks[link.part as usize].colour);
        let own = colouring.of(part).filter(|_| part.is_step() || longest.is_some());
        Look {
            way: Way::ByLinks,
            colours: inner().fold(0, |colours, look| colours | look.colours),
            colour: own.or(of_longest),
            is_unbroken: if part.is_step() { own.is_some() } else { inner().all(|look| look.is_unbroken) },
            share: part.steps.over(&picture.steps),
            strokes: inner().map(|look| look.strokes).sum(),
            price: inner().map(|look| look.price + cost::JOB.0 as f64).sum(),
            nested_stamps: inner().map(|look| look.nested_stamps).max().unwrap_or(0),
        }
    }

    /// A set of colours for each pass over the curve, with the topmost first. A gradient takes one pass.
    pub fn layers(&self, picture: &Picture<'_>) -> impl Iterator<Item = u128> + use<> {
        let all = picture.pieces.iter().fold(0, |all, piece| all | self.looks[piece.part as usize].colours);
        (0..u128::BITS).rev().map(|colour| 1 << colour).filter(move |layer| all & layer != 0)
    }

    /// About how many strokes a picture of so many `pixels` shows: all those of the stretch if its pieces fit, and
    /// otherwise the most in any part that fits.
    pub fn strokes_in(&self, picture: &Picture<'_>, pixels: f64) -> f64 {
        let fits = |part: u32| {
            let outline = picture.outlines.of(part);
            picture.page.pixels_in(outline.exponent) * length(outline.bounds.size()) <= 2.0 * pixels.sqrt()
        };
        if picture.pieces.iter().all(|piece| fits(piece.part)) {
            return picture.pieces.iter().map(|piece| self.looks[piece.part as usize].strokes).sum();
        }
        (0..).zip(&self.looks).filter(|&(part, _)| fits(part)).map(|(_, look)| look.strokes).fold(0.0, f64::max)
    }
}
