//! The descent to the points that lie at a given place.

use hashbrown::HashSet;

use super::decimal::Decimal;
use super::geometry::{Rect, times};
use super::outlines::Outlines;
use super::parts::Curve;
use super::piece::{Footprint, Piece};
use super::plane::Vector;
use crate::core::num::Int;
use crate::core::{Budget, Error, Stage, cost};

/// Remembering dead ends is worth its time only in a search that has split this many pieces.
const SHORT_SEARCH: usize = 256;

/// A dead end is remembered if searching it has split this many.
const LONG_DEAD_END: usize = 24;

/// How far a search has come.
#[derive(Clone, Copy)]
struct Progress {
    splits: usize,
    found: usize,
    /// The pieces that wait to be searched.
    waiting: usize,
}

/// The pieces that have led to no point. A curve that retraces itself would meet each of them very many times.
#[derive(Default)]
struct DeadEnds {
    known: HashSet<Footprint>,
    /// The pieces that are being searched, and how things stood when each was begun.
    open: Vec<(Footprint, Progress)>,
}

impl DeadEnds {
    /// Whether a `piece` is worth searching.
    fn enter(&mut self, curve: &Curve, piece: &Piece, now: Progress, budget: &mut Budget) -> Result<bool, Error> {
        while let Some((footprint, begun)) = self.open.pop_if(|(_, begun)| begun.waiting > now.waiting) {
            if begun.found == now.found && now.splits - begun.splits >= LONG_DEAD_END {
                // Charge four times the entry's size, since a hash table holds its old and its new buffer as it
                // doubles.
                budget.hold(4 * size_of::<Footprint>())?;
                self.known.insert(footprint);
            }
        }
        budget.spend(cost::look_up(self.known.len() / 16, 0) + 2 * cost::add_int(piece.position.words()))?;
        let footprint = piece.footprint(curve, self.known.hasher());
        if self.known.contains(&footprint) {
            return Ok(false);
        }
        budget.push(&mut self.open, (footprint, now)).map(|()| true)
    }
}

impl Curve {
    /// The numbers of the first `limit` points that lie `within` some distance of a `place`, on both axes.
    pub fn visits(
        &mut self,
        outlines: &Outlines,
        place: &[Decimal; 2],
        within: &Decimal,
        limit: usize,
        budget: &mut Budget,
    ) -> Result<Vec<Int>, Error> {
        let (bits, tolerance) = (self.plane.bits, self.plane.tolerance());
        let least = |axis: usize| place[axis].plus(within, -1).ceiling(bits) - &tolerance;
        let most = |axis: usize| place[axis].plus(within, 1).floor(bits) + &tolerance;
        let (least, mut size) = (Vector([least(0), least(1)]), Vector([most(0), most(1)]));
        size.subtract(&least);
        let mut numbers = Vec::new();
        self.search(outlines, &least, &size, limit, &mut numbers, budget)
            .map_err(Stage::Listed(numbers.len()).blame())?;
        Ok(numbers)
    }

    /// Finds the points in the box of this `size` that begins at `least`.
    fn search(
        &mut self,
        outlines: &Outlines,
        least: &Vector,
        size: &Vector,
        limit: usize,
        numbers: &mut Vec<Int>,
        budget: &mut Budget,
    ) -> Result<(), Error> {
        // Positions are taken from the box's corner.
        let is_inside = |Vector(at): &Vector| (0..2).all(|axis| Int::ZERO <= at[axis] && at[axis] <= size.0[axis]);
        let mut origin = Vector::default();
        origin.subtract(least);
        if limit > 0 && is_inside(&origin) {
            numbers.push(Int::ZERO);
        }
        let Some(mut piece) = self.whole.clone().map(|whole| Piece { position: origin, ..whole }) else {
            return Ok(());
        };
        // A stack of the pieces that are still to be searched.
        let mut pieces = Vec::new();
        let mut dead_ends = DeadEnds::default();
        let (mut splits, mut most_waiting) = (0, 0);
        while numbers.len() < limit {
            let waiting = pieces.len();
            let mut wanted = 0;
            splits += 1;
            if self.part(piece.part).is_step() {
                self.pass(piece.part, piece.heading, &mut piece.position, budget)?;
                if is_inside(&piece.position) {
                    budget.hold(cost::digits(piece.number.words()))?;
                    budget.push(numbers, std::mem::take(&mut piece.number) + &Int::ONE)?;
                }
            } else if splits < SHORT_SEARCH
                || dead_ends.enter(self, &piece, Progress { splits, found: numbers.len(), waiting }, budget)?
            {
                budget.spend(cost::JOB + 2 * cost::add_int(piece.position.words()))?;
                wanted =
                    outlines.links_near(self, &piece, area(size, &piece.position, outlines.of(piece.part).exponent));
            }
            if wanted == 0 {
                let Some(next) = pieces.pop() else { break };
                piece = next;
                continue;
            }
            self.split(&mut piece, wanted, &mut pieces, budget)?;
            pieces[waiting..].reverse();
            if pieces.len() > most_waiting {
                budget.hold(cost::digits(piece.words().max(self.piece_words())) * (pieces.len() - most_waiting))?;
                most_waiting = pieces.len();
            }
        }
        Ok(())
    }
}

/// The box of this `size` that begins at the origin, as seen from a `position` and in units of 2^`exponent`.
#[inline]
fn area(size: &Vector, position: &Vector, exponent: i64) -> Rect {
    let least = times(position.float(exponent), -1.0);
    if size.is_zero() {
        return Rect { least, most: least };
    }
    let mut most = size.clone();
    most.subtract(position);
    Rect { least, most: most.float(exponent) }
}
