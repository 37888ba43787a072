//! Carries a tally of pieces from the last level up.

use hashbrown::HashSet;
use num_bigint::BigUint;

use super::Components;
use super::joins::{self, Joins};
use super::pieces::{Piece, Pieces};
use crate::core::model::{PLACES, Rules};
use crate::core::num::Counters;
use crate::core::walk::{State, Tally};
use crate::core::{Budget, Cause, Error, Fractal, Stage, Steps, cost};

/// Pieces are taken to grow for ever once this many heights, and a period more, have each had a larger piece than any
/// before. It is more than the symbols that a rule can have.
const MOST_LARGER_PIECES: usize = 128;

pub struct Climb {
    rules: Rules,
    depth: usize,
    /// By phase, and then for the start.
    joins: Vec<Joins>,
    pieces: Pieces,
    /// How many times the symbols have been substituted. `tally` says how often each piece occurs in their graph.
    height: usize,
    tally: Tally,
    /// The tally for the next height is made here, so that its memory is reused.
    spare: Tally,
    growth: Growth,
}

impl Climb {
    /// At height 0, where each symbol that has a wanted name is one node.
    pub fn new(fractal: &Fractal, components: &Components, budget: &mut Budget) -> Result<Self, Error> {
        let symbols = &PLACES[..fractal.symbols().len()];
        let is_wanted = |&symbol: &u8| fractal.seen_as(symbol).is_some_and(|name| components.names >> name & 1 == 1);
        let wanted: Vec<u8> = symbols.iter().copied().filter(is_wanted).collect();
        budget.spend(Steps::of(2 * fractal.size() + symbols.len() * symbols.len()))?;
        let live = fractal.ancestors_of(wanted.iter().fold(0, |set, symbol| set | 1 << symbol), fractal.rules().list());
        let joins = joins::of_fractal(fractal, live, components.touch, budget)?;

        let (rules, depth) = (fractal.rules().clone(), fractal.depth());
        let last = &joins[depth.checked_sub(1).map_or(joins.len() - 1, |level| rules.phase(level))];
        let node = |symbol: u8| wanted.binary_search(&symbol).ok().map(|node| node as u32);
        let edges =
            last.touching.keys().filter_map(|&(direction, [one, two])| Some((direction, [node(one)?, node(two)?])));
        let mut pieces = Pieces::new();
        let mut tally = Tally::default();
        for (piece, times) in pieces.split(&wanted, edges.collect(), budget)? {
            tally.add(State { node: piece, tight: 0 }, &[1], times, budget)?;
        }
        Ok(Self { rules, depth, joins, pieces, height: 0, tally, spare: Tally::default(), growth: Growth::default() })
    }

    /// The place in `joins` of the rule that takes the graph on from a `height`.
    fn phase(&self, height: usize) -> usize {
        self.rules.phase(self.depth - height - 1)
    }

    /// The number of components once the start is substituted `height` times. `height` must not fall from call to call,
    /// and `last_height` is the greatest that will be asked for.
    pub fn count(&mut self, height: usize, last_height: usize, budget: &mut Budget) -> Result<BigUint, Error> {
        while self.height < height {
            let (before, largest) = (budget.steps_left(), self.pieces.largest);
            let outcome = self.step(budget).and_then(|()| {
                let steps = if self.pieces.largest > largest { before - budget.steps_left() } else { Steps::ZERO };
                self.growth.foresee(steps, last_height - self.height, budget)
            });
            outcome.map_err(self.stage(self.height).blame())?;
        }
        let mut total = Counters::zeros(self.tally.counts.stride(), 1, budget)?;
        let mut add_up = || {
            for (index, state) in self.tally.states.iter().enumerate() {
                let in_start = self.pieces.grow(state.node, &self.joins, self.joins.len() - 1, budget)?;
                total.add(0, self.tally.counts.get(index), in_start.iter().map(|&(_, times)| times).sum(), budget)?;
            }
            Ok(())
        };
        add_up().map_err(self.stage(height.saturating_sub(1)).blame())?;
        Ok(total.value(0))
    }

    /// What to blame if the budget ends after a `height`.
    fn stage(&self, height: usize) -> Stage {
        if self.growth.larger_pieces > 2 { Stage::Growing(height) } else { Stage::Levels }
    }

    fn step(&mut self, budget: &mut Budget) -> Result<(), Error> {
        let phase = self.phase(self.height);
        self.spare.reset(self.tally.counts.stride());
        budget.spend(cost::JOB + cost::miss_cache(self.tally.states.len(), self.tally.counts.stride()))?;
        for (index, state) in self.tally.states.iter().enumerate() {
            for &(piece, times) in self.pieces.grow(state.node, &self.joins, phase, budget)? {
                self.spare.add(State { node: piece, tight: 0 }, self.tally.counts.get(index), times, budget)?;
            }
        }
        std::mem::swap(&mut self.tally, &mut self.spare);
        self.height += 1;
        Ok(())
    }

    /// The number of different pieces at the heights `first`, `first + period` and so on. Each period multiplies their
    /// counts by one matrix, so this number bounds the recurrence's length. Call it only while `self.height` is 0.
    pub fn recurring_pieces(&mut self, first: usize, budget: &mut Budget) -> Result<usize, Error> {
        let period = self.rules.period();
        let mut new: Vec<Piece> = self.tally.states.iter().map(|state| state.node).collect();
        let mut seen = HashSet::new();
        let mut growth = Growth::default();
        let mut height = 0;
        while !new.is_empty() {
            let (before, largest) = (budget.steps_left(), self.pieces.largest);
            let phase = self.phase(height);
            let mut grow = |budget: &mut Budget| {
                let mut grown = Vec::new();
                for &piece in &new {
                    let is_new =
                        seen.insert((if height < first { height } else { first + (height - first) % period }, piece));
                    if is_new {
                        budget.hold(4 * size_of::<(usize, Piece)>())?;
                        let children = self.pieces.grow(piece, &self.joins, phase, budget)?;
                        budget.spend(cost::look_up(seen.len(), 0) * children.len())?;
                        budget.reserve(&mut grown, children.len())?;
                        grown.extend(children.iter().map(|&(child, _)| child));
                    }
                }
                let steps = if self.pieces.largest > largest { before - budget.steps_left() } else { Steps::ZERO };
                growth.foresee(steps, Rules::ENDLESS, budget)?;
                if growth.larger_pieces > MOST_LARGER_PIECES + period { Err(Cause::Steps.into()) } else { Ok(grown) }
            };
            let outcome = grow(budget);
            new = outcome
                .map_err(if growth.larger_pieces > 2 { Stage::Growing(height) } else { Stage::Recurrence }.blame())?;
            height += 1;
        }
        Ok(seen.iter().filter(|&&(height, _)| height == first).count())
    }
}

/// Watches for a piece that keeps growing, so that a climb which cannot fit ends early.
#[derive(Default)]
struct Growth {
    /// The heights so far that have had a larger piece than any before.
    larger_pieces: usize,
    /// The steps that the last height took, or 0 if it had no larger piece. `factors` has the ratio of each of the last
    /// three such figures to the one before it.
    steps: Steps,
    factors: [f64; 3],
}

impl Growth {
    /// Less work than this is not worth ending early.
    const LEAST_STEPS: Steps = Steps(20_000_000);

    /// Notes a height that took so many `steps`, or 0 if it had no larger piece. Fails now if the heights that are
    /// `left` will clearly not fit.
    #[expect(clippy::cast_precision_loss, clippy::cast_sign_loss, reason = "it is an estimate")]
    fn foresee(&mut self, steps: Steps, left: usize, budget: &mut Budget) -> Result<(), Error> {
        let factor = if self.steps == Steps::ZERO { 0.0 } else { steps.0 as f64 / self.steps.0 as f64 };
        self.factors = [self.factors[1], self.factors[2], factor];
        (self.steps, self.larger_pieces) = (steps, self.larger_pieces + usize::from(steps > Steps::ZERO));
        let least = self.factors.into_iter().fold(f64::MAX, f64::min);
        if steps < Self::LEAST_STEPS || least < 1.2 {
            return Ok(());
        }
        budget.require(Steps((steps.0 as f64 * least.powf(left as f64) / 2.0) as u64))
    }
}
