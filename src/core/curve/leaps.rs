//! Single points of a deep curve that turns by right angles and has no branches.
//!
//! A [`Curve`](super::Curve) adds long numbers at every level. Here the levels are taken in *leaps* of a dozen or more.
//! Within a leap, a symbol is known by how many of each symbol it becomes at the leap's foot, and which way they face.
//! Those counts are machine words, so long numbers are needed only once in each leap.

use std::ops::Range;
use std::rc::Rc;

use super::decimal::Rounded;
use super::plane::{Circle, Turn, Vector};
use super::{Command, Turtle};
use crate::core::num::Int;
use crate::core::{Budget, Error, Fractal, Rule, Special, Steps, cost};

const MOST_SYMBOLS: usize = 8;
/// The greatest [size](Fractal::size) of a fractal. With the depths below, it keeps a try that comes to nothing cheap.
const MOST_SIZE: usize = 1024;
const DEPTHS: Range<usize> = 32..10_001;
/// Two estimates of steps are compared exactly if they differ by less than this part.
const DOUBT: f64 = 1e-10;

/// What some cells become at the foot of a leap.
#[derive(Clone, Copy, Default)]
struct Tally {
    /// By the right angles that the turtle has turned, and then by symbol.
    counts: [[u32; MOST_SYMBOLS]; 4],
    /// The right angles that it has turned at the end.
    turn: u8,
}

/// What some cells do to a turtle that faces along x.
#[derive(Default)]
struct Effect {
    steps: Int,
    shift: Vector,
    turn: u8,
}

/// Some levels. A level's *height* is its distance from the last one.
struct Leap {
    heights: Range<usize>,
    /// What each symbol does at the lowest of them.
    foot: Vec<Effect>,
    /// By height and then by symbol, up to the foot of the next leap.
    tallies: Rc<Vec<Tally>>,
}

/// A curve, as its leaps.
pub struct Leaps {
    /// From the last level up.
    list: Vec<Leap>,
    heading: u8,
    steps: Int,
}

impl Tally {
    fn of_symbol(symbol: usize, turn: u8) -> Self {
        let mut tally = Self { turn, ..Self::default() };
        tally.counts[0][symbol] = 1;
        tally
    }

    fn of_cells(cells: &[u8], symbols: &[Self]) -> Self {
        let mut tally = Self::default();
        for &cell in cells {
            tally.append(&symbols[usize::from(cell)]);
        }
        tally
    }

    #[inline]
    fn append(&mut self, next: &Self) {
        for (turn, counts) in next.counts.iter().enumerate() {
            add(&mut self.counts[(usize::from(self.turn) + turn) % 4], counts);
        }
        self.turn = (self.turn + next.turn) % 4;
    }

    /// How many there are of each symbol, whichever way they face.
    #[inline]
    fn totals(&self) -> [u32; MOST_SYMBOLS] {
        let mut totals = [0; MOST_SYMBOLS];
        for counts in &self.counts {
            add(&mut totals, counts);
        }
        totals
    }

    fn effect(&self, foot: &[Effect], budget: &mut Budget) -> Result<Effect, Error> {
        let mut sum = Effect { turn: self.turn, ..Effect::default() };
        for (symbol, one) in foot.iter().enumerate() {
            let [east, north, west, south] = self.counts.map(|counts| i64::from(counts[symbol]));
            if east + north + west + south == 0 || one.steps.is_zero() {
                continue;
            }
            budget.spend(6 * cost::add_int(one.steps.words()))?;
            sum.steps = &one.steps * &(east + north + west + south).into() + &sum.steps;
            for (turn, times) in (0..).zip([east - west, north - south]).filter(|&(_, times)| times != 0) {
                let shift = Vector(one.shift.0.each_ref().map(|value| value * &times.into()));
                sum.shift.add_squarely(&shift, Turn::right_angles(turn));
            }
        }
        Ok(sum)
    }
}

impl Leaps {
    /// For more points than this, a [`Curve`](super::Curve) is as quick.
    pub const MOST_POINTS: usize = 4;

    /// `None` if the curve is of another kind, or has so few steps that it needs no long numbers.
    pub fn new(fractal: &Fractal, turtle: &Turtle, budget: &mut Budget) -> Result<Option<Self>, Error> {
        if !DEPTHS.contains(&fractal.depth()) || fractal.size() > MOST_SIZE || !Special::Leaps.is_on() {
            return Ok(None);
        }
        let (circle, commands) = (Circle::new(turtle.angle, turtle.heading), turtle.by_symbol(fractal));
        let ([left, right], [heading, _]) = (circle.turns(turtle.angle), circle.turns(turtle.heading));
        let is_askew = left.slices() != 0 || heading.slices() != 0;
        if is_askew || commands.len() > MOST_SYMBOLS || commands.contains(&Command::Save) {
            return Ok(None);
        }
        let effect = |command: &Command| {
            let steps = Int::from(i64::from(command.is_step()));
            let turn = command.turn([left, right]).quadrant() as u8;
            Effect { shift: Vector([steps.clone(), Int::ZERO]), steps, turn }
        };
        let mut leaps = Self { list: Vec::new(), heading: heading.quadrant() as u8, steps: Int::ZERO };
        leaps.add_all(fractal, commands.iter().map(effect).collect(), budget)?;
        Ok(leaps.steps.small().is_none().then_some(leaps))
    }

    fn add_all(&mut self, fractal: &Fractal, mut foot: Vec<Effect>, budget: &mut Budget) -> Result<(), Error> {
        let mut lowest = 0;
        while lowest < fractal.depth() {
            let tallies = match self.alike(fractal, lowest, &foot) {
                Some(leap) => Rc::clone(&leap.tallies),
                None => tallies_from(fractal, lowest, &foot, budget)?.into(),
            };
            let top = tallies.len() - foot.len();
            let heights = lowest..lowest + top / foot.len();
            let next: Vec<_> = tallies[top..].iter().map(|top| top.effect(&foot, budget)).collect::<Result<_, _>>()?;
            budget.spend(cost::JOB * foot.len() + cost::ITEM * heights.len())?;
            budget.hold(next.iter().map(|one| size_of::<Effect>() + 3 * cost::digits(one.steps.words())).sum())?;
            lowest = heights.end;
            budget.push(&mut self.list, Leap { heights, foot, tallies })?;
            foot = next;
        }
        // The start is a leap of its own.
        let tallies = tallies_from(fractal, lowest, &foot, budget)?;
        self.steps = Tally::of_cells(fractal.start().cells(), &tallies).effect(&foot, budget)?.steps;
        budget.push(&mut self.list, Leap { heights: lowest..lowest + 1, foot, tallies: tallies.into() })
    }

    /// A recent leap whose tallies also serve from the `lowest` height up, since it has the same rules and turns.
    fn alike(&self, fractal: &Fractal, lowest: usize, foot: &[Effect]) -> Option<&Leap> {
        self.list.iter().rev().take(4).find(|leap| {
            let has_same_rule = |(one, two)| std::ptr::eq(rule_above(fractal, one), rule_above(fractal, two));
            lowest + leap.heights.len() <= fractal.depth()
                && leap.foot.iter().zip(foot).all(|(one, two)| one.turn == two.turn)
                && leap.heights.clone().zip(lowest..).all(has_same_rule)
        })
    }

    /// How many steps draw or move.
    pub fn steps(&self) -> Int {
        self.steps.clone()
    }

    /// Up to `limit` points from the one numbered `skip`. The `fractal` must be the one that it was made from.
    pub fn points(
        &self,
        fractal: &Fractal,
        skip: &Int,
        limit: usize,
        budget: &mut Budget,
    ) -> Result<Vec<[Rounded; 2]>, Error> {
        let numbers = (0..).take(limit).map(|later| skip.clone() + &later.into());
        let point = |number| Ok(self.position(fractal, number, budget)?.0.map(|value| Rounded::new(value, 0)));
        numbers.filter(|number| *number <= self.steps).map(point).collect()
    }

    /// Where the turtle is after so many `steps`. At each level it passes the cells that fit, and goes into the next.
    fn position(&self, fractal: &Fractal, mut steps: Int, budget: &mut Budget) -> Result<Vector, Error> {
        let (mut cells, mut position, mut turn) = (fractal.start().cells(), Vector::default(), self.heading);
        for Leap { heights, foot, tallies } in self.list.iter().rev() {
            // Floats settle nearly every comparison. They are in units that bring the steps that are left to about 1.
            let exponent = steps.bits().cast_signed();
            let estimate = |symbol| foot.get(symbol).map_or(0.0, |one: &Effect| one.steps.float(exponent).min(2.0));
            let (left, each): (_, [f64; MOST_SYMBOLS]) = (steps.float(exponent), std::array::from_fn(estimate));
            let (mut passed, mut passed_steps) = (Tally { turn, ..Tally::default() }, 0.0);
            for height in heights.clone().rev() {
                budget.spend(cost::JOB * cells.len())?;
                for &cell in std::mem::take(&mut cells) {
                    let tally = &tallies[(height - heights.start) * foot.len() + usize::from(cell)];
                    let own: f64 = tally.totals().iter().zip(each).map(|(&count, each)| f64::from(count) * each).sum();
                    let is_past = if (passed_steps + own - left).abs() > DOUBT {
                        passed_steps + own > left
                    } else {
                        let mut with_it = passed;
                        with_it.append(tally);
                        with_it.effect(foot, budget)?.steps > steps
                    };
                    if is_past {
                        cells = if height > 0 { rule_above(fractal, height - 1).block(cell) } else { &[] };
                        break;
                    }
                    passed.append(tally);
                    passed_steps += own;
                }
            }
            budget.spend(cost::JOB * foot.len() + Steps::of(heights.len()))?;
            let effect = passed.effect(foot, budget)?;
            steps -= &effect.steps;
            position.add_squarely(&effect.shift, Turn::default());
            turn = effect.turn;
        }
        Ok(position)
    }
}

#[inline]
fn add(sums: &mut [u32; MOST_SYMBOLS], counts: &[u32; MOST_SYMBOLS]) {
    for (sum, count) in sums.iter_mut().zip(counts) {
        *sum += count;
    }
}

/// The rule whose blocks are made of cells of this `height`.
fn rule_above(fractal: &Fractal, height: usize) -> &Rule {
    fractal.rules().at(fractal.depth() - height - 1)
}

/// The tallies of a leap that begins at the `lowest` height. It ends at the start, or before a count could overflow.
fn tallies_from(fractal: &Fractal, lowest: usize, foot: &[Effect], budget: &mut Budget) -> Result<Vec<Tally>, Error> {
    // No block is longer than the fractal's size.
    let has_room = |tally: &Tally| tally.totals().iter().sum::<u32>() <= u32::MAX / fractal.size() as u32;
    let mut tallies = Vec::new();
    for (symbol, effect) in foot.iter().enumerate() {
        budget.push(&mut tallies, Tally::of_symbol(symbol, effect.turn))?;
    }
    for height in lowest..fractal.depth() {
        let (rule, below) = (rule_above(fractal, height), tallies.len() - foot.len());
        if !tallies[below..].iter().all(has_room) {
            break;
        }
        budget.spend(cost::ITEM * rule.cells().len() + cost::JOB * foot.len())?;
        for symbol in 0..rule.symbols() {
            let tally = Tally::of_cells(rule.block(symbol), &tallies[below..]);
            budget.push(&mut tallies, tally)?;
        }
    }
    Ok(tallies)
}
