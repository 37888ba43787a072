//! Which matches a find lists, and the list as it fills.

use std::ops::ControlFlow;

use num_bigint::BigUint;

use crate::core::{Budget, Error, Progress};

/// Which matches to list.
#[derive(Debug, Default)]
pub struct Page {
    /// How many to pass over first.
    pub skip: BigUint,
    /// The most to list.
    pub limit: usize,
}

/// The answer to a find.
#[derive(Debug, Default, PartialEq, Eq)]
pub struct Found {
    /// How many matches there are in all.
    pub count: BigUint,
    /// The row and column of each listed match's top-left corner.
    pub matches: Vec<(BigUint, BigUint)>,
}

/// The matches listed so far.
pub struct Listing<'a> {
    pub page: &'a Page,
    /// What the coordinates given to [`Self::push`] are counted from.
    origin: (BigUint, BigUint),
    matches: Vec<(BigUint, BigUint)>,
}

impl<'a> Listing<'a> {
    pub fn new(page: &'a Page, origin: (BigUint, BigUint)) -> Self {
        Self { page, origin, matches: Vec::new() }
    }

    /// Whether any of `count` matches is on the page.
    pub fn wants_any_of(&self, count: &BigUint) -> bool {
        self.page.limit > 0 && self.page.skip < *count
    }

    /// Breaks once it is full.
    pub fn push(&mut self, row: &BigUint, column: &BigUint, budget: &mut Budget) -> Result<ControlFlow<()>, Error> {
        budget.reach(Progress::Listed { done: self.matches.len() });
        let corner = (row + &self.origin.0, column + &self.origin.1);
        budget.hold(64 + (corner.0.bits() + corner.1.bits()) as usize / 8)?;
        budget.print(corner.0.bits())?;
        budget.print(corner.1.bits())?;
        budget.push(&mut self.matches, corner)?;
        Ok(if self.matches.len() < self.page.limit { ControlFlow::Continue(()) } else { ControlFlow::Break(()) })
    }

    pub fn found(self, count: BigUint) -> Found {
        Found { count, matches: self.matches }
    }
}
