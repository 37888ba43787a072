//! Words in which some blocks are empty. The rest of the core never sees an empty block.
//!
//! A symbol is *mortal* if it ends up as nothing, which takes a bounded number of steps. At each level, the symbols that
//! will have vanished by the last one are left out of the blocks. High up those are all the mortal ones, so the rules
//! there still repeat. Only the last few steps need rules of their own.

use std::sync::Arc;

use num_integer::Integer;

use super::{Fractal, Grid, MAX_SYMBOLS, Rule};
use crate::core::{Budget, Error, cost};

/// The lifetime of a symbol that is not mortal.
const FOR_EVER: u32 = u32::MAX;
/// More steps than any mortal symbol lives.
const LONG: usize = FOR_EVER as usize - 1;

/// The memory that a block takes beside its cells.
const BLOCK_BYTES: usize = 64;
/// The most memory for rules that are written out several times. It is small enough to need no charge.
const MOST_REPEATED_BYTES: usize = 64 << 10;

/// What a fractal keeps of rules that erase, to make its rules and its start for any depth.
#[derive(Debug, Clone, PartialEq)]
pub(super) struct Erasing {
    /// As written, and perhaps repeated.
    rules: Arc<[Rule]>,
    start: Arc<Grid>,
    /// By phase and symbol: the steps after which nothing is left of it.
    lifetimes: Arc<[[u32; MAX_SYMBOLS]]>,
    /// The longest lifetime of a mortal symbol.
    steps: usize,
}

impl Erasing {
    /// `erased` has, for each rule, the set of the symbols whose blocks are empty.
    pub fn new(rules: Vec<Rule>, erased: &[u128], start: Grid) -> Self {
        let children = |rule: &Rule| -> Vec<u128> {
            (0..rule.symbols()).map(|symbol| rule.block(symbol).iter().fold(0, |set, cell| set | 1 << cell)).collect()
        };
        let children: Vec<_> = rules.iter().map(children).collect();
        let mut lifetimes = vec![[FOR_EVER; MAX_SYMBOLS]; rules.len()];
        let mut mortal = vec![0u128; rules.len()];
        let mut steps = 0;
        let mut has_grown = true;
        while std::mem::take(&mut has_grown) {
            for phase in (0..rules.len()).rev() {
                let next = (phase + 1) % rules.len();
                for (symbol, &children) in children[phase].iter().enumerate() {
                    // A symbol with no children is either erased, or has no block and is never substituted.
                    let dies =
                        if children == 0 { erased[phase] >> symbol & 1 == 1 } else { children & !mortal[next] == 0 };
                    if dies && mortal[phase] >> symbol & 1 == 0 {
                        let of_children = (0..MAX_SYMBOLS).filter(|child| children >> child & 1 == 1);
                        lifetimes[phase][symbol] =
                            1 + of_children.map(|child| lifetimes[next][child]).max().unwrap_or(0);
                        steps = steps.max(lifetimes[phase][symbol] as usize);
                        mortal[phase] |= 1 << symbol;
                        has_grown = true;
                    }
                }
            }
        }
        Self { rules: rules.into(), start: start.into(), lifetimes: lifetimes.into(), steps }
    }

    /// The cells of a word at `phase` of which something is left after so many more `steps`.
    fn surviving(&self, cells: &[u8], phase: usize, steps: usize) -> Grid {
        let lives = |&cell: &u8| self.lifetimes[phase][usize::from(cell)] as usize > steps;
        let cells: Vec<_> = cells.iter().copied().filter(lives).collect();
        if cells.is_empty() { Grid::default() } else { Grid { shape: [1, 1, cells.len()], cells } }
    }

    /// The rule of a `phase`, for a step after which so many more `steps` follow.
    fn rule(&self, phase: usize, steps: usize) -> Rule {
        self.rules[phase].mapped(|_, block| self.surviving(&block.cells, (phase + 1) % self.rules.len(), steps))
    }

    /// The same with the rules written out so many times that every symbol that never grows is back to itself.
    ///
    /// Such symbols can take turns, and each may bring other mortal ones. Their lengths then repeat only as they do,
    /// and a series needs lengths that repeat with the rules.
    pub fn with_whole_cycles(self) -> Self {
        let lasting = self.lasting_rules();
        let after_a_period = |symbol: u8| {
            lasting
                .iter()
                .try_fold(symbol, |symbol, rule| if let &[only] = rule.block(symbol) { Some(only) } else { None })
        };
        let next: Vec<_> = (0..lasting[0].symbols()).map(after_a_period).collect();
        let cycle = |symbol: usize| {
            let later = std::iter::successors(next[symbol], |&at| next[usize::from(at)]);
            later.take(next.len()).position(|at| usize::from(at) == symbol).map_or(1, |before| before + 1)
        };
        let times = (0..next.len()).map(cycle).fold(1usize, |times, cycle| times.lcm(&cycle));
        let size: usize = self.rules.iter().map(|rule| rule.cells().len() + BLOCK_BYTES * next.len()).sum();
        if times.saturating_mul(size) > MOST_REPEATED_BYTES {
            return self;
        }
        let rules = self.rules.iter().cycle().take(times * self.rules.len()).cloned().collect();
        Self { rules, lifetimes: self.lifetimes.repeat(times).into(), ..self }
    }

    /// The rules with no mortal symbol in them.
    pub fn lasting_rules(&self) -> Vec<Rule> {
        (0..self.rules.len()).map(|phase| self.rule(phase, LONG)).collect()
    }
}

impl Fractal {
    /// Whether some block is empty.
    pub fn erases(&self) -> bool {
        self.erasing.is_some()
    }

    /// Whether nothing is left of the word at `depth`, or with `None` at some depth. Such a depth must not be asked for.
    pub fn is_empty_at(&self, depth: Option<usize>) -> bool {
        self.erasing.as_ref().is_some_and(|erasing| {
            erasing.surviving(&erasing.start.cells, self.rules.turn(0), depth.unwrap_or(LONG)).cells.is_empty()
        })
    }

    /// Gives a fractal that erases the rules and the start for a `depth`.
    pub(in crate::core) fn erase_for(&mut self, depth: usize, budget: &mut Budget) -> Result<(), Error> {
        let Some(erasing) = &self.erasing else { return Ok(()) };
        let size = |phase: usize| erasing.rules[phase].cells().len() + BLOCK_BYTES * self.symbols().len();
        let tail = depth.saturating_sub(erasing.steps)..depth;
        let phases = tail.clone().map(|level| self.rules.turn(level)).chain(0..self.rules.period());
        let bytes = phases.map(size).sum::<usize>() + erasing.start.cells.len();
        budget.hold(bytes)?;
        budget.spend(cost::ITEM * bytes)?;

        let rules = tail.clone().map(|level| erasing.rule(self.rules.turn(level), depth - level - 1));
        self.rules = self.rules.with_tail(tail.start, rules.collect());
        self.start = erasing.surviving(&erasing.start.cells, self.rules.turn(0), depth);
        Ok(())
    }

    /// The fractal of the symbols that never vanish, which erases nothing, and the most steps that the others live.
    /// Its lengths are not measured until it is given a depth.
    pub(in crate::core) fn lasting(&self) -> Option<(Self, usize)> {
        let erasing = self.erasing.as_ref()?;
        let rules = self.rules.without_tail();
        let start = erasing.surviving(&erasing.start.cells, rules.turn(0), LONG);
        Some((self.with(rules, start), erasing.steps))
    }

    /// `lasting` is a part of [`Self::lasting`]. Gives what this fractal's own rules make of the same start.
    pub(in crate::core) fn erasing_from(&self, mut lasting: Self) -> Self {
        let with_start = |erasing: &Erasing| Erasing { start: lasting.start.clone().into(), ..erasing.clone() };
        lasting.erasing = self.erasing.as_ref().map(with_start);
        lasting
    }
}
