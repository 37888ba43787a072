//! A fractal as it was defined, and what it grows into at each depth that has been asked for.

use std::cell::RefCell;
use std::ops::Deref;
use std::rc::Rc;

use hashbrown::HashMap;
use num_bigint::BigUint;

use super::definition::{self, RULES};
use crate::core::{self, Budget, Corner, Fractal, Window};
use crate::question::kept::Kept;
use crate::question::{Request, Stop};
use crate::request::Purpose;

/// A fractal at depth 0, with its symbols renamed.
pub struct Defined {
    fractal: Fractal,
    /// What a question has read for this fractal, such as a pattern.
    pub kept: Kept,
    /// By depth, or for a far depth by its [class](Corner::class).
    grown: RefCell<HashMap<u64, Rc<Grown>>>,
    /// By remainder of the depth: the deepest that has been measured, whose lengths serve for the others.
    deepest: RefCell<HashMap<usize, Fractal>>,
    corners: RefCell<HashMap<usize, Option<Rc<Corner>>>>,
    unmeasured: RefCell<HashMap<usize, Rc<Unmeasured>>>,
}

/// A fractal at one depth.
pub struct Grown {
    fractal: Fractal,
    pub whole: Window,
    /// What a question has worked out for this depth.
    pub kept: Kept,
}

/// Like [`Grown`], but with no tables of lengths. It is for a question that needs no coordinates of cells.
pub struct Unmeasured {
    pub fractal: Fractal,
    pub kept: Kept,
}

/// The fractal for depths at which its list of rules need not repeat. Such a list is read differently, and [`Kept`]
/// holds one value of each type, so this reading has a type of its own.
struct WithinList(Rc<Defined>);
struct ListLength(usize);

impl Defined {
    /// Reads the fractal for use down to `depth`, or else for ever.
    #[inline]
    pub fn read(
        request: &Request<'_>,
        purpose: Purpose,
        depth: Option<usize>,
        budget: &mut Budget,
    ) -> Result<Rc<Self>, Stop> {
        let Request { fields, source, kept, .. } = request;
        let read = |repeats| -> Result<_, Stop> {
            let fractal = source.read(fields, purpose, repeats)?;
            let (grown, deepest, corners, unmeasured) = Default::default();
            Ok(Self { fractal, kept: Kept::default(), grown, deepest, corners, unmeasured })
        };
        if let Some(depth) = depth.filter(|_| fields.sent_as(&RULES).is_some())
            && depth
                <= kept.get(fields, budget, |_| fields.require(&RULES).map(|list| ListLength(list.list_length())))?.0
        {
            return Ok(kept.get(fields, budget, |_| read(false).map(|defined| WithinList(defined.into())))?.0.clone());
        }
        kept.get(fields, budget, |_| read(true))
    }

    /// The fractal at a depth within `--max-depth`.
    #[inline]
    pub fn at(&self, request: &Request<'_>, depth: usize, budget: &mut Budget) -> Result<Rc<Grown>, Stop> {
        if let Some(grown) = self.grown.borrow().get(&(depth as u64)) {
            return Ok(grown.clone());
        }
        definition::check_depth(request.fields, self, Some(depth))?;
        Ok(budget.keeping(|budget| {
            let fractal = self.measured(depth, request.limits.max_depth, budget)?;
            self.keep(depth as u64, fractal, budget)
        })?)
    }

    /// Like [`Self::at`], but does not work out the symbols' lengths or the grid's size.
    #[inline]
    pub fn unmeasured(&self, request: &Request<'_>, depth: usize, budget: &mut Budget) -> Result<Rc<Unmeasured>, Stop> {
        if let Some(known) = self.unmeasured.borrow().get(&depth) {
            return Ok(known.clone());
        }
        definition::check_depth(request.fields, self, Some(depth))?;
        let fractal = budget.keeping(|budget| {
            budget.reuse(2 * size_of::<Unmeasured>())?;
            self.fractal.clone().unmeasured_at(depth, budget)
        })?;
        let made = Rc::new(Unmeasured { fractal, kept: Kept::default() });
        self.unmeasured.borrow_mut().insert(depth, made.clone());
        Ok(made)
    }

    fn measured(&self, depth: usize, max_depth: usize, budget: &mut Budget) -> Result<Fractal, core::Error> {
        let period = self.rules().period();
        let mut deepest = self.deepest.borrow_mut();
        let ahead = match deepest.get(&(depth % period)) {
            Some(known) if let Some(fractal) = known.shallower(depth) => return Ok(fractal),
            Some(known) if known.steps() > depth => return self.fractal.clone().at_depth(depth, budget),
            // Depths often come in rising order. Going twice as deep saves measuring again for each.
            Some(_) if period == 1 && !self.erases() => depth.min(max_depth - depth),
            _ => 0,
        };
        let fractal = self.fractal.clone().at_depth(depth + ahead, budget)?;
        let wanted = fractal.shallower(depth).map_or_else(|| self.fractal.clone().at_depth(depth, budget), Ok);
        deepest.insert(depth % period, fractal);
        wanted
    }

    fn keep(&self, key: u64, fractal: Fractal, budget: &mut Budget) -> Result<Rc<Grown>, core::Error> {
        let whole = Window::whole(&fractal, budget)?;
        let digits: u64 = whole.spans.iter().map(|span| span.last().bits() / 8).sum();
        budget.reuse(2 * size_of::<Grown>() + usize::try_from(digits).unwrap_or(usize::MAX))?;
        let grown = Rc::new(Grown { fractal, whole, kept: Kept::default() });
        self.grown.borrow_mut().insert(key, grown.clone());
        Ok(grown)
    }

    /// What finds the first cells at a far `depth`, unless the word is empty there. `near` is at `--max-depth`.
    #[inline]
    pub fn corner(
        &self,
        near: &Grown,
        depth: &BigUint,
        budget: &mut Budget,
    ) -> Result<Option<Rc<Corner>>, core::Error> {
        let remainder = Corner::remainder(self, depth);
        if let Some(corner) = self.corners.borrow().get(&remainder) {
            return Ok(corner.clone());
        }
        let corner = budget.keeping(|budget| Corner::new(near, remainder, budget))?.map(Rc::new);
        self.corners.borrow_mut().insert(remainder, corner.clone());
        Ok(corner)
    }

    /// A corner of the grid at a far `depth` that holds `window`, unless its cells grow too slowly.
    #[inline]
    pub fn far(
        &self,
        corner: &Corner,
        depth: &BigUint,
        window: &Window,
        budget: &mut Budget,
    ) -> Result<Option<Rc<Grown>>, core::Error> {
        let class = corner.class(depth);
        if let Some(grown) = self.grown.borrow().get(&class).filter(|grown| corner.holds(&grown.whole, window)) {
            return Ok(Some(grown.clone()));
        }
        budget.keeping(|budget| {
            corner.at(depth, window, budget)?.map(|fractal| self.keep(class, fractal, budget)).transpose()
        })
    }
}

impl Deref for Defined {
    type Target = Fractal;

    fn deref(&self) -> &Fractal {
        &self.fractal
    }
}

impl Deref for Grown {
    type Target = Fractal;

    fn deref(&self) -> &Fractal {
        &self.fractal
    }
}

impl PartialEq for Defined {
    fn eq(&self, other: &Self) -> bool {
        self.fractal == other.fractal
    }
}

impl PartialEq for Grown {
    fn eq(&self, other: &Self) -> bool {
        self.fractal == other.fractal
    }
}
