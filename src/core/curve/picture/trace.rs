//! The descent to the strokes and stamps that may lie in an area, from the last to the first.

use hashbrown::HashSet;

use super::bitmap::FINE;
use super::plan::{Plan, Way};
use super::{Colouring, Picture, Stroke};
use crate::core::curve::geometry::{Pen, Rect};
use crate::core::curve::piece::{Footprint, Piece};
use crate::core::{Budget, Error, cost};

/// Floats place a part to a thousandth of a pixel if its unit has at most so many pixels, even after many levels.
const MOST_PIXELS_IN_FLOATS: f64 = 1e8;
/// A part that is this costly is not drawn again at the same place.
const PRICE_WORTH_SKIPPING: f64 = 4000.0;

/// A part at its place in the picture.
#[derive(Clone, Copy)]
pub struct Placed {
    pub part: u32,
    pub pen: Pen,
    /// The share of the stretch that comes before it.
    pub along: f64,
    /// Its colour, if all of it has one.
    pub colour: Option<u8>,
}

pub enum Mark {
    Stroke(Stroke),
    Stamp(Placed),
}

impl Mark {
    #[inline]
    pub fn colour(&self) -> u8 {
        match self {
            Self::Stroke(stroke) => stroke.colour,
            Self::Stamp(placed) => placed.colour.unwrap_or(0),
        }
    }
}

/// The first stage of the descent, in exact integers. It goes down to the pieces that are small enough for floats.
pub struct Pieces {
    area: Rect,
    /// A stack: the last is taken next.
    waiting: Vec<Piece>,
    most_waiting: usize,
    seen: HashSet<Footprint>,
}

impl Pieces {
    pub fn new(picture: &Picture<'_>, area: Rect) -> Self {
        Self { area, waiting: picture.pieces.clone(), most_waiting: picture.pieces.len(), seen: HashSet::new() }
    }

    pub fn next(&mut self, picture: &mut Picture<'_>, budget: &mut Budget) -> Result<Option<Placed>, Error> {
        let Picture { curve, outlines, page, steps, .. } = picture;
        while let Some(mut piece) = self.waiting.pop() {
            budget.spend(cost::look_up(self.seen.len(), 0) + 4 * cost::add_int(piece.words()))?;
            let exponent = outlines.of(piece.part).exponent;
            if page.pixels_in(exponent) <= MOST_PIXELS_IN_FLOATS || curve.part(piece.part).is_step() {
                let pen = page.pen(&piece, curve, outlines);
                if pen.at.iter().all(|side| side.is_finite()) {
                    return Ok(Some(Placed { part: piece.part, pen, along: piece.number.over(steps), colour: None }));
                }
            } else if self.seen.insert(piece.footprint(curve, self.seen.hasher())) {
                // Charge four times the entry's size, since a hash table holds its old and its new buffer as it
                // doubles.
                budget.hold(4 * size_of::<Footprint>())?;
                let area = page.seen_from(self.area, &piece.position, exponent);
                let bytes = cost::digits(piece.words().max(curve.piece_words()));
                if let wanted @ 1.. = outlines.links_near(curve, &piece, area) {
                    let place = self.waiting.len();
                    curve.split(&mut piece, wanted, &mut self.waiting, budget)?;
                    budget.reserve(&mut self.waiting, 1)?;
                    self.waiting.insert(place, piece);
                }
                budget.hold(bytes * self.waiting.len().saturating_sub(self.most_waiting))?;
                self.most_waiting = self.most_waiting.max(self.waiting.len());
            }
        }
        Ok(None)
    }
}

/// The second stage of the descent, in floats.
pub struct Trace {
    area: Rect,
    /// The colours to draw in this pass, with bits as in `Look::colours`.
    layer: u128,
    /// A stack: the last is taken next.
    waiting: Vec<Placed>,
    /// The costly parts that have been drawn, each with its place. A curve that retraces itself meets them again and
    /// again.
    seen: HashSet<(u32, [i64; 4])>,
}

impl Trace {
    pub fn new(area: Rect, layer: u128) -> Self {
        Self { area, layer, waiting: Vec::new(), seen: HashSet::new() }
    }

    pub fn layer(&self) -> u128 {
        self.layer
    }

    pub fn add(&mut self, placed: Placed) {
        self.waiting.push(placed);
    }

    /// Gives back the memory that it was charged.
    pub fn finish(self, budget: &mut Budget) {
        budget.give_back(self.seen.len() * SEEN_BYTES);
    }

    #[inline]
    pub fn next(&mut self, picture: &Picture<'_>, plan: &Plan, budget: &mut Budget) -> Result<Option<Mark>, Error> {
        while let Some(mut placed) = self.waiting.pop() {
            budget.spend(cost::JOB)?;
            let look = &plan.looks[placed.part as usize];
            let Placed { part, pen, .. } = placed;
            if look.colours & self.layer == 0 || !pen.place_box(picture.outlines.of(part).bounds).meets(&self.area) {
                continue;
            }
            if placed.colour.is_none() && (look.share <= plan.one_colour || matches!(look.way, Way::Stroke(..))) {
                placed.colour = Some(match *picture.colouring {
                    Colouring::Gradient(count) => {
                        (((placed.along + look.share / 2.0) * f64::from(count)) as u8).min(count - 1)
                    }
                    Colouring::ByName(_) => self.layer.ilog2() as u8,
                });
            }
            match (look.way, placed.colour) {
                (Way::Stroke([from, to]), Some(colour)) => {
                    return Ok(Some(Mark::Stroke(Stroke { from: pen.place(from), to: pen.place(to), colour })));
                }
                _ if look.price >= PRICE_WORTH_SKIPPING && !self.is_new(placed, budget)? => {}
                (Way::Stamp, _) => return Ok(Some(Mark::Stamp(placed))),
                _ => self.enter(placed, picture, plan),
            }
        }
        Ok(None)
    }

    fn is_new(&mut self, Placed { part, pen, .. }: Placed, budget: &mut Budget) -> Result<bool, Error> {
        let key =
            (part, [pen.at[0], pen.at[1], pen.facing[0], pen.facing[1]].map(|side| super::bitmap::cell(FINE * side)));
        budget.spend(cost::look_up(self.seen.len(), size_of_val(&key)))?;
        if self.seen.insert(key) { budget.hold(SEEN_BYTES).map(|()| true) } else { Ok(false) }
    }

    /// Draws a part by its links. The stack needs no charge, since it holds less than the outlines of those links do.
    #[inline]
    pub fn enter(&mut self, outer: Placed, picture: &Picture<'_>, plan: &Plan) {
        let links = picture.curve.part(outer.part).links();
        let mut along = outer.along;
        for (link, placement) in picture.curve.links[links.clone()].iter().zip(&picture.outlines.by_link[links]) {
            self.waiting.push(Placed { part: link.part, pen: outer.pen.then(placement.pen), along, ..outer });
            along += plan.looks[link.part as usize].share;
        }
    }
}

/// Charge four times the entry's size, since a hash table holds its old and its new buffer as it doubles.
const SEEN_BYTES: usize = 4 * size_of::<(u32, [i64; 4])>();
