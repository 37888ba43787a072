//! A stretch of a curve as strokes, at any depth.
//!
//! The stretch is a list of whole symbols, whose exact positions are rounded to floats that are relative to the picture.
//! Each symbol is followed down until its *outline* is about a pixel wide, and is then one stroke.

#![expect(clippy::cast_precision_loss, reason = "a picture needs few digits")]

use hashbrown::HashSet;
use num_bigint::{BigInt, BigUint};

use super::outline::{DIRECTIONS, Outline, Pen, Point};
use super::plane::{Turn, Vector};
use super::{Command, Curve};
use crate::core::{Budget, Error, Stage, cost};

/// A symbol that fits in this many pixels is one stroke.
const MERGED_PIXELS: f64 = 1.4;
/// A symbol of this many strokes or more is not drawn again at the same place, which is known to this part of a pixel.
const STROKES_WORTH_SKIPPING: f64 = 48.0;
const PLACES_IN_A_PIXEL: f64 = 4.0;
/// The bits after the point that are kept of a position, when the greatest is about 1.
const KEPT_BITS: u64 = 60;
/// A drawing that is smaller than this, beside the turtle's greatest shift, is lost in rounding.
const LEAST_SIZE: f64 = 1e-9;

/// A straight line of a picture, whose y grows upwards.
#[derive(Clone, Copy)]
pub struct Stroke {
    /// Where it begins.
    pub from: Point,
    /// Where it ends.
    pub to: Point,
    /// The place in the alphabet of the name whose colour it has.
    pub name: u8,
}

/// Why a stretch has no picture.
#[derive(Debug, PartialEq, Eq)]
pub enum Undrawable {
    /// None of its steps draws.
    Blank,
    /// What it draws is a speck beside how far it moves.
    Speck,
}

/// One symbol at one level, in floats.
#[derive(Clone, Copy)]
struct Shape {
    effect: Pen,
    /// The name whose colour it has as one stroke, if any of it draws: its own, or else that of its longest part.
    name: Option<u8>,
    /// The width of what it draws together with its two ends. It is 0 for a single step, which is never split.
    span: f64,
}

/// A symbol of the stretch.
#[derive(Clone, Copy)]
struct Placed<Position> {
    level: usize,
    symbol: u8,
    pen: Position,
}

type ExactPiece = Placed<(Vector, Turn)>;

/// A stretch of a curve, ready to be traced at any scale. Its lengths are in a unit of its own.
pub struct Drawing<'a> {
    curve: &'a Curve<'a>,
    pieces: Vec<Placed<Pen>>,
    /// By level and symbol, from the highest level that has a piece.
    shapes: Vec<Shape>,
    highest: usize,
    /// The least x and y that are drawn.
    pub corner: Point,
    /// The width and the height of what is drawn.
    pub size: Point,
    /// The length of one step.
    pub step: f64,
    /// Where the point to mark lies, if there is one.
    pub mark: Option<Point>,
}

/// The part of a curve to draw.
#[derive(PartialEq)]
pub struct Stretch {
    /// The steps that come before it.
    pub skip: BigUint,
    /// The most steps in it.
    pub take: BigUint,
    /// The number of one of its points, to be marked.
    pub mark: Option<BigUint>,
}

impl<'a> Drawing<'a> {
    /// Measures a stretch of a curve.
    pub fn new(
        curve: &'a mut Curve<'a>,
        stretch: &Stretch,
        budget: &mut Budget,
    ) -> Result<Result<Self, Undrawable>, Error> {
        Self::prepare(curve, stretch, budget).map_err(Stage::Levels.blame())
    }

    fn prepare(
        curve: &'a mut Curve<'a>,
        stretch: &Stretch,
        budget: &mut Budget,
    ) -> Result<Result<Self, Undrawable>, Error> {
        let (first, exact) = exact_pieces(curve, stretch, budget)?;
        let mark = stretch.mark.as_ref().map(|number| curve.position(number, budget)).transpose()?;
        let mark = mark.map(|position| position.minus(&first));
        let curve = &*curve;
        let Some(highest) = exact.iter().map(|piece| piece.level).min() else { return Ok(Err(Undrawable::Blank)) };
        let used = used_symbols(curve, &exact, highest, budget)?;

        // The unit is the greatest shift that the stretch makes, so that no float overflows.
        let is_used = |level: usize, symbol: usize| used[level - highest] >> symbol & 1 == 1;
        let shifts = (highest..).zip(&curve.effects[highest..]).flat_map(|(level, effects)| {
            effects
                .iter()
                .enumerate()
                .filter(move |&(symbol, _)| is_used(level, symbol))
                .map(|(_, effect)| &effect.pose.position)
        });
        let bits =
            shifts.chain(exact.iter().map(|piece| &piece.pen.0)).chain(&mark).map(Vector::bits).max().unwrap_or(0);
        let float = |value: &BigInt| {
            i64::try_from(value >> bits.saturating_sub(KEPT_BITS)).unwrap_or(0) as f64 / (1u64 << KEPT_BITS) as f64
        };
        let pen = |position: &Vector, turn: Turn| Pen {
            at: [&position.x, &position.y].map(float),
            facing: curve.plane.circle.float(turn),
        };
        budget.hold(size_of::<Placed<Pen>>() * exact.len())?;
        let pieces = exact.iter().map(|&Placed { level, symbol, pen: (ref position, turn) }| Placed {
            level,
            symbol,
            pen: pen(position, turn),
        });
        let mut drawing = Self {
            curve,
            pieces: pieces.collect(),
            shapes: Vec::new(),
            highest,
            corner: [0.0; 2],
            size: [0.0; 2],
            step: float(&curve.plane.step().x),
            mark: mark.map(|position| [&position.x, &position.y].map(float)),
        };

        let outline = drawing.measure(is_used, pen, budget)?;
        let [right, top, left, bottom] = [0, 1, 2, 3].map(|quarter| outline.reach[quarter * DIRECTIONS / 4]);
        drawing.corner = [-left, -bottom];
        drawing.size = [right + left, top + bottom].map(|side| side.max(0.0));
        Ok(match outline.span() {
            _ if right == f64::NEG_INFINITY => Err(Undrawable::Blank),
            ..LEAST_SIZE => Err(Undrawable::Speck),
            _ => Ok(drawing),
        })
    }

    /// Fills in the shapes from the last level up, and returns the outline of all the pieces.
    fn measure(
        &mut self,
        is_used: impl Fn(usize, usize) -> bool,
        pen: impl Fn(&Vector, Turn) -> Pen,
        budget: &mut Budget,
    ) -> Result<Outline, Error> {
        let Curve { fractal, commands, effects, .. } = self.curve;
        let symbols = commands.len();
        let directions = std::array::from_fn(|index| {
            let (sine, cosine) = (index as f64 / DIRECTIONS as f64 * std::f64::consts::TAU).sin_cos();
            [cosine, sine]
        });
        let blank = Shape { effect: Pen::HOME, name: None, span: 0.0 };
        self.shapes = budget.filled(blank, (effects.len() - self.highest) * symbols)?;
        let mut whole = Outline::EMPTY;
        let mut below = vec![Outline::EMPTY; symbols];
        let mut saved = Vec::new();
        let mut pieces = self.pieces.clone();
        pieces.sort_by_key(|piece| piece.level);

        for level in (self.highest..effects.len()).rev() {
            let mut outlines = vec![Outline::EMPTY; symbols];
            budget.spend(4 * cost::JOB * symbols)?;
            for symbol in (0..symbols).filter(|&symbol| is_used(level, symbol) && !self.curve.is_bracket(symbol as u8))
            {
                let effect = &effects[level][symbol];
                let outline = &mut outlines[symbol];
                let mut shape = Shape { effect: pen(&effect.pose.position, effect.pose.turn), ..blank };
                budget.spend(20 * cost::JOB)?;
                if level == fractal.depth() {
                    shape.name = (commands[symbol] == Command::Draw).then(|| fractal.name_of()[symbol]);
                    outline.add(shape.name.iter().flat_map(|_| [[0.0; 2], shape.effect.at]), &directions);
                } else {
                    let mut at = Pen::HOME;
                    let mut most_steps = &BigUint::ZERO;
                    for &cell in fractal.rules().at(level).block(symbol as u8) {
                        let child = self.shape(level + 1, cell);
                        budget.spend(cost::JOB)?;
                        let steps = &effects[level + 1][usize::from(cell)].steps;
                        if child.name.is_some() {
                            outline.add_placed(&below[usize::from(cell)], at, &directions, budget)?;
                            shape.name = if steps > most_steps { child.name } else { shape.name };
                            most_steps = most_steps.max(steps);
                        }
                        at = self.pass(cell, child, at, &mut saved, budget)?;
                    }
                }
                // Where a whole symbol is one stroke, its own name shows which symbol it was.
                if shape.name.is_some() && commands[symbol] == Command::Draw {
                    shape.name = Some(fractal.name_of()[symbol]);
                }
                let mut with_ends = *outline;
                with_ends.add([[0.0; 2], shape.effect.at], &directions);
                shape.span = if effect.steps.bits() == 1 && !effect.has_branch { 0.0 } else { with_ends.span() };
                self.shapes[(level - self.highest) * symbols + symbol] = shape;
            }
            while let Some(Placed { symbol, pen, .. }) = pieces.pop_if(|piece| piece.level == level) {
                if self.shape(level, symbol).name.is_some() {
                    whole.add_placed(&outlines[usize::from(symbol)], pen, &directions, budget)?;
                }
            }
            below = outlines;
        }
        // A move may end outside all that is drawn.
        whole.add(self.mark.filter(|_| whole.reach[0].is_finite()), &directions);
        Ok(whole)
    }

    #[inline]
    fn shape(&self, level: usize, symbol: u8) -> Shape {
        self.shapes[(level - self.highest) * self.curve.commands.len() + usize::from(symbol)]
    }

    /// The pen after a symbol that has this `shape`. `saved` has the pens at the open branches.
    #[inline]
    fn pass(
        &self,
        symbol: u8,
        shape: Shape,
        pen: Pen,
        saved: &mut Vec<Pen>,
        budget: &mut Budget,
    ) -> Result<Pen, Error> {
        Ok(match self.curve.commands[usize::from(symbol)] {
            Command::Save => budget.push(saved, pen).map(|()| pen)?,
            Command::Restore => saved.pop().expect("branches pair up"),
            _ => pen.after(shape.effect),
        })
    }

    /// Gives `draw` the strokes in order, for a picture whose pixels are this large.
    pub fn trace(
        &self,
        pixel: f64,
        budget: &mut Budget,
        mut draw: impl FnMut(Stroke, &mut Budget) -> Result<(), Error>,
    ) -> Result<(), Error> {
        let rules = self.curve.fractal.rules();
        let merged = MERGED_PIXELS * pixel;
        let strokes = self.count_strokes(merged, budget)?;
        // Some curves retrace themselves, so that their symbols multiply though their pixels do not.
        let mut drawn = HashSet::new();
        let mut is_new = |level: usize, symbol: u8, pen: Pen, span: f64, budget: &mut Budget| {
            if strokes[(level - self.highest) * self.curve.commands.len() + usize::from(symbol)]
                < STROKES_WORTH_SKIPPING
            {
                return Ok(true);
            }
            // The direction is told by how far it carries the far side of the symbol.
            let place = [pen.at[0], pen.at[1], span * pen.facing[0], span * pen.facing[1]];
            let key = (level as u32, symbol, place.map(|length| (length / pixel * PLACES_IN_A_PIXEL).round() as i32));
            budget.spend(cost::look_up(drawn.len(), size_of_val(&key)))?;
            // A table that has just doubled holds both its old and its new places.
            if drawn.insert(key) { budget.hold(4 * size_of_val(&key)).map(|()| true) } else { Ok(false) }
        };

        let mut saved = Vec::new();
        // For each level below a piece, the cells that are left of a block, and the pen after that block.
        let mut blocks = Vec::new();
        for piece in &self.pieces {
            let mut pen = piece.pen;
            blocks.push((std::slice::from_ref(&piece.symbol).iter(), pen));
            while let Some((cells, after)) = blocks.last_mut() {
                let Some(&symbol) = cells.next() else {
                    pen = *after;
                    blocks.pop();
                    continue;
                };
                budget.spend(3 * cost::ITEM)?;
                let level = piece.level + blocks.len() - 1;
                let shape = self.shape(level, symbol);
                let after = self.pass(symbol, shape, pen, &mut saved, budget)?;
                match shape.name {
                    Some(name) if shape.span <= merged => draw(Stroke { from: pen.at, to: after.at, name }, budget)?,
                    Some(_) if is_new(level, symbol, pen, shape.span, budget)? => {
                        budget.push(&mut blocks, (rules.at(level).block(symbol).iter(), after))?;
                        continue;
                    }
                    _ => {}
                }
                pen = after;
            }
        }
        Ok(())
    }

    /// By level and symbol, how many strokes it has when all that spans no more than `merged` is one.
    fn count_strokes(&self, merged: f64, budget: &mut Budget) -> Result<Vec<f64>, Error> {
        let symbols = self.curve.commands.len();
        let mut strokes = budget.filled(0.0, self.shapes.len())?;
        for (index, shape) in self.shapes.iter().enumerate().rev().filter(|(_, shape)| shape.name.is_some()) {
            let levels = index / symbols;
            let symbol = index % symbols;
            strokes[index] = if shape.span <= merged {
                1.0
            } else {
                let block = self.curve.fractal.rules().at(self.highest + levels).block(symbol as u8);
                budget.spend(cost::ITEM * block.len())?;
                block.iter().map(|&cell| strokes[(levels + 1) * symbols + usize::from(cell)]).sum()
            };
        }
        Ok(strokes)
    }
}

/// Where a stretch begins, and the largest symbols that make it up, each with its direction and its position from there.
fn exact_pieces(
    curve: &mut Curve<'_>,
    stretch: &Stretch,
    budget: &mut Budget,
) -> Result<(Vector, Vec<ExactPiece>), Error> {
    let mut pieces = Vec::new();
    let mut first = None;
    curve.visit(
        stretch.skip.clone(),
        stretch.take.clone(),
        |_| true,
        budget,
        |_, piece, budget| {
            let first = first.get_or_insert_with(|| piece.before.position.clone());
            let position = piece.before.position.minus(first);
            budget.hold(2 * size_of::<Placed<Pen>>() + size_of::<u64>() * piece.before.position.words())?;
            budget.spend(10 * cost::JOB)?;
            budget.push(
                &mut pieces,
                Placed { level: piece.level, symbol: piece.symbol, pen: (position, piece.before.turn) },
            )
        },
    )?;
    Ok((first.unwrap_or_default(), pieces))
}

/// For each level from the `highest`, the set of the symbols that lie in or below the pieces.
fn used_symbols<T>(
    curve: &Curve<'_>,
    pieces: &[Placed<T>],
    highest: usize,
    budget: &mut Budget,
) -> Result<Vec<u128>, Error> {
    let mut used = budget.filled(0u128, curve.effects.len() - highest)?;
    for piece in pieces {
        used[piece.level - highest] |= 1 << piece.symbol;
    }
    for index in 1..used.len() {
        let rule = curve.fractal.rules().at(highest + index - 1);
        let parents = used[index - 1];
        budget.spend(2 * rule.cells().len())?;
        let children =
            (0..rule.symbols()).filter(|symbol| parents >> symbol & 1 == 1).flat_map(|symbol| rule.block(symbol));
        used[index] = children.fold(used[index], |set, cell| set | 1 << cell);
    }
    Ok(used)
}
