//! Fractals whose last steps differ from the rest: words that erase, and fractals with a last rule, `then`.
//!
//! The rest of the core never sees an empty block. At each level, the blocks leave out the symbols that will have
//! vanished by the last level. Far above the last level, those are the same symbols in each period, so the rules there
//! still repeat. Only the last few steps need rules of their own: the *tail*. `then` is the tail's last rule.

use std::sync::Arc;

use num_integer::Integer;

use super::{AXES, COLUMN, Flaw, Fractal, Grid, Rule, Rules};
use crate::core::{Budget, Cause, Error, Steps, cost};

/// The memory that a block takes beside its cells.
const BLOCK_BYTES: usize = 64;
/// The most memory for rules that are written out several times. It is small enough to need no charge.
const MOST_REPEATED_BYTES: usize = 64 << 10;
/// The most periods for which the surviving symbols are followed, to see them repeat.
const MOST_PERIODS: usize = 256;

/// No depth that is walked is greater.
const GREATEST_DEPTH: usize = 100_000;

/// A set of symbols, by their places.
type Set = u128;

/// What such a fractal keeps, to make its rules and its start for any depth.
#[derive(Debug, Clone, PartialEq)]
pub(super) struct Ending {
    /// As written, and perhaps repeated.
    rules: Arc<[Rule]>,
    /// By phase and symbol: the symbols in its block.
    children: Arc<[Vec<Set>]>,
    pub then: Option<Arc<Rule>>,
    start: Arc<Grid>,
    /// Whether some block is empty.
    erases: bool,
    /// A symbol of the start that `then` has no block for.
    unfinished: Option<u8>,
}

impl Ending {
    pub fn new(rules: Vec<Rule>, then: Option<Rule>, erases: bool, start: Arc<Grid>, unfinished: Option<u8>) -> Self {
        let children = rules.iter().map(Rule::children).collect();
        Self { rules: rules.into(), children, then: then.map(Arc::new), start, erases, unfinished }.with_whole_cycles()
    }

    pub fn rules(&self) -> Arc<[Rule]> {
        self.rules.clone()
    }

    /// Item n is the set of the symbols that are not wholly erased by the last n steps and `then`. The last step uses
    /// the rule just before the phase `end`.
    fn survivors(&self, end: usize) -> impl Iterator<Item = Set> {
        let written =
            |then: &Rule| (0..then.symbols()).fold(0, |set, at| set | Set::from(!then.block(at).is_empty()) << at);
        let last = self.then.as_deref().filter(|_| self.erases).map_or(Set::MAX, written);
        let mut phase = end;
        std::iter::successors(Some(last), move |&below| {
            phase = (phase + self.rules.len() - 1) % self.rules.len();
            let survives = |set, (symbol, children): (u8, &Set)| set | Set::from(children & below != 0) << symbol;
            Some(if self.erases { (0..).zip(&self.children[phase]).fold(0, survives) } else { below })
        })
    }

    /// The [survivors](Self::survivors) of a grid at this `depth`, up to where they repeat with the rules. Also gives
    /// the number of steps before that begins. If they have not repeated by the greatest depth, the list ends there.
    fn settled_survivors(&self, first_phase: usize, depth: usize) -> (Vec<Set>, usize) {
        let period = self.rules.len();
        let most_steps = depth.min(GREATEST_DEPTH.max(MOST_PERIODS * period));
        let mut sets = Vec::new();
        for set in self.survivors((first_phase + depth) % period).take(most_steps + 1) {
            if let Some(steps) = sets.len().checked_sub(period).filter(|&steps| sets[steps] == set) {
                return (sets, steps);
            }
            sets.push(set);
        }
        (sets, depth)
    }

    /// Repeats the list of rules until one pass through it is a whole number of each cycle described below. A series
    /// needs the symbols' lengths to repeat with the list.
    ///
    /// Symbols that never grow can form a cycle, as under `a:b,b:a`. Each may end up with another length, through the
    /// symbols that it writes and that are later erased, or through its block of `then`. If `then` erases, the set of
    /// the surviving symbols can cycle too.
    fn with_whole_cycles(self) -> Self {
        let period = self.rules.len();
        let size: usize = self.rules.iter().map(size_of_rule).sum();
        let most_times = MOST_REPEATED_BYTES / size;
        if most_times < 2 {
            return self;
        }
        let sets: Vec<_> = self.survivors(0).take(MOST_PERIODS * period + 1).collect();
        let mut earlier = sets.iter().rev().step_by(period).skip(1);
        let mut times = earlier.position(|set| Some(set) == sets.last()).map_or(1, |periods| periods + 1);

        let is_uneven = |&axis: &usize| {
            axis == COLUMN && self.erases || self.then.as_ref().is_some_and(|then| then.side(axis).is_none())
        };
        for axis in (0..AXES).filter(is_uneven) {
            let only_child = |symbol: u8, (phase, rule): (usize, &Rule)| {
                let alive = sets[sets.len() - 2 - phase];
                let mut cells = rule.edge(symbol, axis).filter(|cell| alive >> cell & 1 == 1);
                cells.next().filter(|_| cells.next().is_none())
            };
            let after_a_period = |symbol| self.rules.iter().enumerate().try_fold(symbol, only_child);
            let next: Vec<_> = (0..self.rules[0].symbols()).map(after_a_period).collect();
            times = times.lcm(&common_cycle(&next));
            if times > most_times {
                return self;
            }
        }
        let rules = self.rules.iter().cycle().take(times * period).cloned().collect();
        Self { rules, children: self.children.iter().cycle().take(times * period).cloned().collect(), ..self }
    }
}

/// The least number of steps that takes each symbol on a cycle of `next` back to itself.
pub(in crate::core) fn common_cycle(next: &[Option<u8>]) -> usize {
    let cycle = |symbol: usize| {
        let later = std::iter::successors(next[symbol], |&at| next[usize::from(at)]);
        later.take(next.len()).position(|at| usize::from(at) == symbol).map_or(1, |before| before + 1)
    };
    (0..next.len()).map(cycle).fold(1, |times, cycle| times.lcm(&cycle))
}

fn size_of_rule(rule: &Rule) -> usize {
    rule.cells().len() + BLOCK_BYTES * usize::from(rule.symbols())
}

/// Keeps only the cells whose symbols are `alive`. Only a word can lose any.
fn surviving(grid: Grid, alive: Set) -> Grid {
    let Grid { shape, mut cells } = grid;
    let before = cells.len();
    cells.retain(|cell| alive >> cell & 1 == 1);
    match cells.len() {
        0 => Grid::default(),
        left => Grid { shape: if left == before { shape } else { [1, 1, left] }, cells },
    }
}

impl Fractal {
    /// Whether its rules depend on its depth.
    pub(in crate::core) fn has_ending(&self) -> bool {
        self.ending.is_some()
    }

    /// The rule that follows the last step.
    pub(in crate::core) fn then(&self) -> Option<&Rule> {
        self.ending.as_ref()?.then.as_deref()
    }

    /// The levels that it has beyond the depth that is asked for: one for `then`.
    pub fn extra_levels(&self) -> usize {
        self.then().map_or(0, |_| 1)
    }

    /// Refuses a `then` that cannot be applied to the start itself. Depth 0 must then not be asked for.
    pub fn check_start(&self) -> Result<(), Flaw> {
        self.ending
            .as_ref()
            .and_then(|ending| ending.unfinished)
            .map_or(Ok(()), |symbol| Err(Flaw::NoLastBlock { symbol }))
    }

    /// Whether some block is empty.
    pub fn erases(&self) -> bool {
        self.ending.as_ref().is_some_and(|ending| ending.erases)
    }

    /// Whether nothing is left of the word at `depth`, or with `None` at far depths. Such a depth must not be asked
    /// for.
    pub fn is_empty_at(&self, depth: Option<usize>) -> bool {
        self.ending.as_ref().filter(|ending| ending.erases).is_some_and(|ending| {
            let depth = depth.unwrap_or(MOST_PERIODS * ending.rules.len());
            let (sets, settled) = ending.settled_survivors(self.rules.turn(0), depth);
            let alive = sets.get(settled + (depth - settled) % ending.rules.len());
            alive.is_some_and(|alive| ending.start.cells.iter().all(|cell| alive >> cell & 1 == 0))
        })
    }

    /// If the fractal has an ending, sets its rules and its start for `levels` substitutions. `then` counts as one of
    /// them.
    pub(in crate::core) fn end_at(&mut self, levels: usize, budget: &mut Budget) -> Result<(), Error> {
        let Some(ending) = &self.ending else { return Ok(()) };
        let depth = levels - self.extra_levels();
        let period = ending.rules.len();
        let (sets, settled) = ending.settled_survivors(self.rules.turn(0), depth);
        budget.spend(cost::ITEM * sets.len() * self.symbols().len())?;
        if settled >= sets.len() {
            return Err(Cause::Steps.into());
        }
        let alive = |level: usize| {
            let steps = depth - level;
            sets[steps.checked_sub(settled).map_or(steps, |more| settled + more % period)]
        };
        let rule_at = |level: usize| &ending.rules[self.rules.turn(level)];
        let tail = depth - settled..depth;
        let bytes = tail.clone().map(rule_at).chain(&*ending.rules).chain(self.then()).map(size_of_rule).sum::<usize>();
        budget.hold(bytes + ending.start.cells.len())?;
        budget.spend(cost::ITEM * bytes + Steps::of(ending.start.cells.len()))?;

        let rule = |level: usize| rule_at(level).mapped(|_, block| surviving(block, alive(level + 1)));
        // A phase that no level above the tail has is never used.
        let repeating = (0..period).map(|phase| {
            let level = (phase + period - self.rules.turn(0)) % period;
            if level < tail.start { rule(level) } else { ending.rules[phase].clone() }
        });
        let list = repeating.chain(tail.clone().map(rule)).chain(self.then().cloned()).collect();
        let start =
            if ending.erases { surviving(Grid::clone(&ending.start), alive(0)).into() } else { ending.start.clone() };
        (self.rules, self.start) = (self.rules.with_tail(list, tail.start), start);
        Ok(())
    }

    /// For the far depths that leave this `remainder` by the rules' period: the fractal without its tail, and the
    /// number of steps in the tail, not counting `then`. That fractal's lengths are not measured until it is given a
    /// depth.
    pub(in crate::core) fn above_tail(&self, remainder: usize, budget: &mut Budget) -> Result<(Self, usize), Error> {
        let depth = Rules::ENDLESS * self.rules.period() + remainder;
        let mut far = self.clone();
        far.end_at(depth + self.extra_levels(), budget)?;
        let steps = far.rules.list().len() - far.rules.period() - self.extra_levels();
        Ok((self.with(far.rules.without_tail(), far.start), steps))
    }

    /// Gives `top` this fractal's ending, with its own start. `top` must derive from the result of
    /// [`Self::above_tail`].
    pub(in crate::core) fn ending_from(&self, mut top: Self) -> Self {
        top.ending = self.ending.as_ref().map(|ending| Ending { start: top.start.clone(), ..ending.clone() });
        top
    }
}
