//! The descent to the steps that have given numbers.

use std::ops::Range;

use super::decimal::Rounded;
use super::parts::Curve;
use super::piece::Piece;
use super::plane::{Turn, Vector};
use crate::core::num::Int;
use crate::core::{Budget, Error, Stage, Steps, cost};

/// A part that the turtle is inside of.
struct Frame {
    /// The part's links that the turtle has not yet reached.
    links: Range<usize>,
    heading: Turn,
    is_branch: bool,
}

/// Goes along a stretch of a curve.
pub struct Walk {
    frames: Vec<Frame>,
    position: Vector,
    /// Where each open branch began.
    saved: Vec<Vector>,
    /// The steps that are still to be passed before the stretch, and those that are left of it.
    skip: Int,
    take: Int,
    /// The steps before the next piece.
    number: Int,
}

impl Walk {
    /// For `take` steps, after the first `skip`.
    #[inline]
    pub fn new(curve: &Curve, skip: Int, take: Int) -> Self {
        let mut frames = Vec::with_capacity(32);
        frames.extend(curve.whole.as_ref().map(|whole| Frame {
            links: curve.part(whole.part).links(),
            heading: whole.heading,
            is_branch: false,
        }));
        Self { frames, position: Vector::default(), saved: Vec::new(), number: skip.clone(), skip, take }
    }

    /// The next piece of the stretch. It is one step if `is_single`, and otherwise the largest part that fits.
    #[inline]
    pub fn next(&mut self, curve: &mut Curve, is_single: bool, budget: &mut Budget) -> Result<Option<Piece>, Error> {
        while !self.take.is_zero()
            && let Some(frame) = self.frames.last_mut()
        {
            let Some(link) = frame.links.next().map(|index| curve.links[index]) else {
                if let Some(position) = self.saved.pop_if(|_| frame.is_branch) {
                    budget.give_back(cost::digits(position.words()));
                    self.position = position;
                }
                self.frames.pop();
                continue;
            };
            let heading = curve.plane.circle.add(frame.heading, link.turn);
            let part = curve.part(link.part);
            budget.spend(cost::add_int(part.steps.words()))?;
            let mut piece = None;
            if part.steps <= self.skip {
                self.skip -= &part.steps;
            } else if part.is_step() || !is_single && self.skip.is_zero() && part.steps <= self.take {
                budget.spend(cost::JOB + cost::add_int(self.position.words() + self.number.words()))?;
                let (position, number) = (self.position.clone(), self.number.clone());
                piece = Some(Piece { part: link.part, heading, position, number });
                self.take -= &part.steps;
                self.number += &part.steps;
            } else {
                if link.is_branch {
                    budget.hold(cost::digits(self.position.words()))?;
                    budget.push(&mut self.saved, self.position.clone())?;
                }
                self.enter(
                    curve,
                    Frame { links: part.links(), heading, is_branch: link.is_branch },
                    part.is_small,
                    budget,
                )?;
                continue;
            }
            if !link.is_branch {
                curve.pass(link.part, heading, &mut self.position, budget)?;
            }
            if piece.is_some() {
                return Ok(piece);
            }
        }
        Ok(None)
    }

    /// Goes into a part. In a small one it goes on down, past the links that are to be skipped.
    #[inline]
    fn enter(&mut self, curve: &Curve, mut frame: Frame, is_small: bool, budget: &mut Budget) -> Result<(), Error> {
        let Some(mut skip) = self.skip.small().filter(|_| is_small) else {
            return budget.push(&mut self.frames, frame);
        };
        let mut shift = [0; 2];
        loop {
            budget.spend(cost::ITEM + Steps::of(frame.links.len()))?;
            frame.links.start +=
                curve.links[frame.links.clone()][1..].iter().filter(|link| link.steps_before <= skip).count();
            let link = &curve.links[frame.links.start];
            let [x, y] = frame.heading.of_small(link.begins_at);
            (skip, shift) = (skip - link.steps_before, [shift[0] + x, shift[1] + y]);
            if skip == 0 || link.is_branch {
                self.skip = skip.into();
                self.position.add_small(shift);
                return budget.push(&mut self.frames, frame);
            }
            let heading = curve.plane.circle.add(frame.heading, link.turn);
            frame.links.start += 1;
            budget.push(&mut self.frames, frame)?;
            frame = Frame { links: curve.part(link.part).links(), heading, is_branch: false };
        }
    }

    /// Where the next step ends.
    #[inline]
    fn next_point(&mut self, curve: &mut Curve, budget: &mut Budget) -> Result<Option<Vector>, Error> {
        let Some(Piece { part, heading, mut position, .. }) = self.next(curve, true, budget)? else { return Ok(None) };
        curve.pass(part, heading, &mut position, budget)?;
        Ok(Some(position))
    }
}

impl Curve {
    /// Up to `limit` points from the one numbered `skip`. Point 0 is the origin, and point n is where step n ends.
    pub fn points(&mut self, skip: &Int, limit: usize, budget: &mut Budget) -> Result<Vec<[Rounded; 2]>, Error> {
        let mut points = Vec::from_iter((skip.is_zero() && limit > 0).then(Default::default));
        let steps = i64::try_from(limit - points.len()).unwrap_or(i64::MAX);
        let mut walk = Walk::new(self, (skip.clone() - &Int::ONE).max(Int::ZERO), steps.into());
        let mut list = || {
            while let Some(position) = walk.next_point(self, budget)? {
                budget.hold(cost::digits(position.words()))?;
                let Vector([x, y]) = position;
                let point = [self.plane.rounded(x, budget)?, self.plane.rounded(y, budget)?];
                budget.push(&mut points, point)?;
            }
            Ok(())
        };
        list().map_err(Stage::Listed(points.len()).blame())?;
        Ok(points)
    }

    /// Where the point with this `number` lies. It must be a point of the curve.
    pub(super) fn position(&mut self, number: &Int, budget: &mut Budget) -> Result<Vector, Error> {
        if number.is_zero() {
            return Ok(Vector::default());
        }
        Ok(Walk::new(self, number.clone() - &Int::ONE, Int::ONE).next_point(self, budget)?.unwrap_or_default())
    }
}
