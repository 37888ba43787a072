//! The rule for each step.

use std::sync::Arc;

use super::Rule;

/// A list of rules. After the last comes the first again.
#[derive(Debug, Clone)]
pub struct Rules {
    list: Arc<[Rule]>,
    /// The place in the list of the rule for the start.
    first: usize,
}

impl Rules {
    /// A number of periods that stands for an unlimited depth. No loop ever runs this many times.
    pub(in crate::core) const ENDLESS: usize = 1 << 20;

    pub(super) fn new(list: impl Into<Arc<[Rule]>>) -> Self {
        Self { list: list.into(), first: 0 }
    }

    /// The number of levels after which the rules repeat.
    #[inline]
    pub fn period(&self) -> usize {
        self.list.len()
    }

    /// The place in the list of the rule that substitutes the grid at `level`.
    #[inline]
    pub(in crate::core) fn phase(&self, level: usize) -> usize {
        if self.list.len() == 1 { 0 } else { (self.first + level) % self.list.len() }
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

    /// The rules for the grid at `level` and those below it.
    pub(in crate::core) fn from(&self, level: usize) -> Self {
        Self { list: self.list.clone(), first: self.phase(level) }
    }

    pub(super) fn mapped(&self, change: impl FnMut(&Rule) -> Rule) -> Self {
        Self { list: self.list.iter().map(change).collect(), first: self.first }
    }

    /// Whether in each rule all blocks have one side on this axis.
    pub(in crate::core) fn is_even(&self, axis: usize) -> bool {
        self.list.iter().all(|rule| rule.side(axis).is_some())
    }
}
