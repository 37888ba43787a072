//! A part at its place, and the smaller pieces that it splits into.

use std::hash::BuildHasher;
use std::ops::Range;

use hashbrown::DefaultHashBuilder;

use super::parts::Curve;
use super::plane::{Turn, Vector};
use crate::core::num::Int;
use crate::core::{Budget, Error, Steps, cost};

/// A part at its place in the curve.
#[derive(Clone)]
pub struct Piece {
    pub part: u32,
    pub heading: Turn,
    pub position: Vector,
    /// The steps that come before it.
    pub number: Int,
}

impl Curve {
    /// Turns a `piece` into the first of its links that are `wanted`, of which there must be some. The others are added
    /// to `pieces`, in order.
    #[inline]
    pub(super) fn split(
        &mut self,
        piece: &mut Piece,
        wanted: u32,
        pieces: &mut Vec<Piece>,
        budget: &mut Budget,
    ) -> Result<(), Error> {
        let (outer, heading) = (piece.part, piece.heading);
        let first = wanted.trailing_zeros() as usize;
        let links = self.part(outer).links().len();
        budget.spend(cost::JOB + links * if self.part(outer).is_small { Steps(2) } else { cost::JOB })?;
        self.go_to_link(piece, (outer, heading), 0..first, budget)?;
        let (mut place, mut others) = (first, wanted & (wanted - 1));
        let before = pieces.len();
        while others != 0 {
            let next = others.trailing_zeros() as usize;
            budget.spend(cost::JOB + 3 * cost::add_int(piece.words() / 2))?;
            let mut other = pieces[before..].last().unwrap_or(piece).clone();
            self.go_to_link(&mut other, (outer, heading), place..next, budget)?;
            budget.push(pieces, other)?;
            (place, others) = (next, others & (others - 1));
        }
        Ok(())
    }

    /// Moves a `piece` past some of the links of an `outer` part, and makes it the link after those.
    #[inline]
    fn go_to_link(
        &mut self,
        piece: &mut Piece,
        (outer, heading): (u32, Turn),
        passed: Range<usize>,
        budget: &mut Budget,
    ) -> Result<(), Error> {
        let first = self.part(outer).links().start;
        let (from, to) = (&self.links[first + passed.start], &self.links[first + passed.end]);
        (piece.part, piece.heading) = (to.part, self.plane.circle.add(heading, to.turn));
        if self.part(outer).is_small {
            let shift = [to.begins_at[0] - from.begins_at[0], to.begins_at[1] - from.begins_at[1]];
            piece.position.add_small(heading.of_small(shift));
            piece.number.add_small(to.steps_before - from.steps_before);
            return Ok(());
        }
        for index in passed {
            let link = self.links[first + index];
            piece.number += &self.part(link.part).steps;
            budget.spend(cost::add_int(piece.number.words()))?;
            if !link.is_branch {
                self.pass(link.part, self.plane.circle.add(heading, link.turn), &mut piece.position, budget)?;
            }
        }
        Ok(())
    }
}

/// Equal for pieces that lie on top of one another. For each axis, it hashes the part, its heading and that coordinate.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Footprint([u64; 2]);

impl Piece {
    #[inline]
    pub fn words(&self) -> usize {
        self.position.words() + self.number.words()
    }

    pub fn footprint(&self, curve: &Curve, hasher: &DefaultHashBuilder) -> Footprint {
        let hash = |value| hasher.hash_one((self.part, self.heading, curve.plane.significant(value)));
        Footprint(self.position.0.each_ref().map(hash))
    }
}
