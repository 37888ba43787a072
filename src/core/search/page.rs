//! Which matches a find lists, and the list as it fills.

use std::ops::ControlFlow;

use num_bigint::BigUint;
use num_integer::Integer;

use crate::core::model::{AXES, Odometer};
use crate::core::num::words;
use crate::core::{Budget, Error, Fractal, Stage, cost};

/// The coordinates of a cell.
type Cell = [BigUint; AXES];

/// About what an allocation takes beside its contents.
const ALLOCATION_BYTES: usize = 40;

/// Which matches to list.
#[derive(Debug, Default, PartialEq)]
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
    /// The first cell of each listed match.
    pub matches: Vec<Cell>,
}

/// The matches listed so far.
pub struct Listing<'a> {
    pub page: &'a Page,
    /// The offset that is added to each listed cell.
    origin: Cell,
    /// One for each axis. If there are none, a path has one digit, which is the coordinate.
    odometers: Vec<Odometer<'a>>,
    matches: Vec<Cell>,
}

impl<'a> Listing<'a> {
    /// `paths` has the fractal that paths run through, and how many of its lowest levels they treat as one.
    pub fn new(page: &'a Page, origin: Cell, paths: Option<(&'a Fractal, usize)>) -> Self {
        let odometers = |(fractal, merged): (&'a Fractal, _)| {
            (0..AXES).map(|axis| Odometer::new(fractal.ruler(axis), merged)).collect()
        };
        let odometers = paths.filter(|_| page.limit > 0).map(odometers).unwrap_or_default();
        Self { page, origin, odometers, matches: Vec::new() }
    }

    /// What to blame if the budget ends now.
    pub fn stage(&self) -> Stage {
        Stage::Listed(self.matches.len())
    }

    /// The coordinate that a path leads to. Its digits before the level `changed` are those of the previous path on
    /// this axis.
    pub fn coordinate(
        &mut self,
        path: &[usize],
        axis: usize,
        changed: usize,
        budget: &mut Budget,
    ) -> Result<BigUint, Error> {
        self.odometers.get_mut(axis).map_or(Ok(path[0].into()), |odometer| odometer.advance(path, changed, budget))
    }

    /// Lists a match. Returns `Break` once the page is full.
    pub fn push(&mut self, cell: &Cell, budget: &mut Budget) -> Result<ControlFlow<()>, Error> {
        let cell: Cell = std::array::from_fn(|axis| &cell[axis] + &self.origin[axis]);
        for coordinate in &cell {
            budget.hold(ALLOCATION_BYTES + size_of::<u64>() * words(coordinate))?;
        }
        budget.push(&mut self.matches, cell)?;
        Ok(if self.matches.len() < self.page.limit { ControlFlow::Continue(()) } else { ControlFlow::Break(()) })
    }

    pub fn found(self, count: BigUint) -> Found {
        Found { count, matches: self.matches }
    }

    /// The answer when every cell of a box of this size is a match.
    pub fn everywhere(mut self, size: &Cell, budget: &mut Budget) -> Result<Found, Error> {
        let count: BigUint = size.iter().product();
        budget.spend(cost::convert(words(&count)))?;
        let mut cell = [BigUint::ZERO, BigUint::ZERO, self.page.skip.clone()];
        while self.matches.len() < self.page.limit {
            for axis in (1..AXES).rev() {
                let carry;
                (carry, cell[axis]) = cell[axis].div_rem(&size[axis]);
                cell[axis - 1] += carry;
            }
            if cell[0] >= size[0] || self.push(&cell, budget).map_err(self.stage().blame())?.is_break() {
                break;
            }
            cell[AXES - 1] += 1u8;
        }
        Ok(self.found(count))
    }
}
