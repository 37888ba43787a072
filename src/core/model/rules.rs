//! The rule for each step.

use std::sync::Arc;

use super::Rule;

/// A list of rules that repeats. If symbols are erased or there is a `then`, the last steps have rules of their own:
/// the *tail*.
#[derive(Debug, Clone, PartialEq)]
pub struct Rules {
    /// The rules that repeat, and then the tail.
    list: Arc<[Rule]>,
    period: usize,
    /// The place in the list of the rule for the start.
    first: usize,
    /// The level that the tail's first rule substitutes. It is negative if the start is already past that level.
    tail_from: isize,
}

impl Rules {
    /// Stands for any number of periods. Nothing is ever done that many times.
    pub(in crate::core) const ENDLESS: usize = 1 << 20;

    pub(super) fn new(list: impl Into<Arc<[Rule]>>) -> Self {
        let list = list.into();
        Self { period: list.len(), list, first: 0, tail_from: isize::MAX }
    }

    /// `list` holds one period of repeating rules and then a tail, whose first rule substitutes the grid at `level`.
    pub(super) fn with_tail(&self, list: Arc<[Rule]>, level: usize) -> Self {
        Self { list, tail_from: level.cast_signed(), ..*self }
    }

    /// The same rules for a grid that is some whole periods shallower, if its tail still lies below the start.
    pub(super) fn shallower(&self, levels: usize) -> Option<Self> {
        let tail_from = self.tail_from - levels.cast_signed();
        (levels.is_multiple_of(self.period) && tail_from >= 0).then(|| Self {
            list: self.list.clone(),
            tail_from,
            ..*self
        })
    }

    /// The same rules, repeating for ever.
    pub(super) fn without_tail(&self) -> Self {
        Self { list: self.list[..self.period].into(), tail_from: isize::MAX, ..*self }
    }

    /// The number of steps after which the rules repeat.
    #[inline]
    pub fn period(&self) -> usize {
        self.period
    }

    /// How many of the lowest levels at this `depth` are made by the tail, or are substituted by it.
    pub(in crate::core) fn levels_in_tail(&self, depth: usize) -> usize {
        if self.list.len() == self.period { 0 } else { depth.saturating_add_signed(1 - self.tail_from) }
    }

    /// The place among the repeating rules of the one whose turn it is at `level`.
    pub(super) fn turn(&self, level: usize) -> usize {
        (self.first + level) % self.period
    }

    /// The place in the list of the rule that substitutes the grid at `level`.
    #[inline]
    pub(in crate::core) fn phase(&self, level: usize) -> usize {
        if self.list.len() == 1 {
            return 0;
        }
        match usize::try_from(level.cast_signed() - self.tail_from) {
            Ok(past) => (self.period + past).min(self.list.len() - 1),
            Err(_) => self.turn(level),
        }
    }

    /// The rule that substitutes the grid at `level`.
    #[inline]
    pub fn at(&self, level: usize) -> &Rule {
        &self.list[self.phase(level)]
    }

    /// Each rule, by its phase.
    pub(in crate::core) fn list(&self) -> &[Rule] {
        &self.list
    }

    /// The rules for the grid at `level` and the levels below it.
    pub(in crate::core) fn from(&self, level: usize) -> Self {
        Self {
            list: self.list.clone(),
            first: self.turn(level),
            tail_from: self.tail_from - level.cast_signed(),
            ..*self
        }
    }

    pub(super) fn mapped(&self, change: impl FnMut(&Rule) -> Rule) -> Self {
        Self { list: self.list.iter().map(change).collect(), ..*self }
    }

    /// Whether in each rule all blocks have one side on this axis.
    pub(in crate::core) fn is_even(&self, axis: usize) -> bool {
        self.list.iter().all(|rule| rule.side(axis).is_some())
    }
}
