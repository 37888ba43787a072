//! What the questions about a curve are about: a whole word, and the turtle that walks it.

use std::cell::{OnceCell, RefCell, RefMut};
use std::rc::Rc;

use super::grown::{Defined, Unmeasured};
use super::subject::{self, Subject};
use super::turtle;
use crate::core::{self, Budget, Curve, Fractal, Leaps, Outlines, Steps, Turtle};
use crate::question::advice::Shrink;
use crate::question::{Request, Stop, TooLarge};
use crate::request::Purpose;

/// A word at one depth, in which a letter needs no block.
pub struct Word {
    fractal: Rc<Unmeasured>,
    walked: Rc<Walked>,
}

/// A turtle, and what has been worked out about its curve.
struct Walked {
    turtle: Turtle,
    curve: OnceCell<RefCell<Curve>>,
    leaps: OnceCell<Option<Leaps>>,
    outlines: OnceCell<Outlines>,
}

impl Subject for Word {
    const HAS_WINDOW: bool = false;

    #[inline]
    fn read(request: &Request<'_>, budget: &mut Budget) -> Result<Self, Stop> {
        let depth = subject::near_depth(request, subject::past_limit, budget)?;
        let fractal =
            Defined::read(request, Purpose::Curve, Some(depth), budget)?.unmeasured(request, depth, budget)?;
        let walked = fractal.kept.get(request.fields, budget, |budget| {
            budget.overhead(Steps::of(fractal.fractal.size()))?;
            let turtle = turtle::read(request.fields, &fractal.fractal)?;
            Ok::<_, Stop>(Walked { turtle, curve: OnceCell::new(), leaps: OnceCell::new(), outlines: OnceCell::new() })
        })?;
        Ok(Self { fractal, walked })
    }
}

impl PartialEq for Word {
    fn eq(&self, other: &Self) -> bool {
        self.fractal() == other.fractal() && self.turtle() == other.turtle()
    }
}

impl Word {
    pub fn fractal(&self) -> &Fractal {
        &self.fractal.fractal
    }

    pub fn turtle(&self) -> &Turtle {
        &self.walked.turtle
    }

    #[inline]
    pub fn curve(&self, budget: &mut Budget) -> Result<RefMut<'_, Curve>, core::Error> {
        let make = |budget: &mut Budget| Curve::new(self.fractal(), self.turtle(), budget).map(RefCell::new);
        once(&self.walked.curve, budget, make).map(RefCell::borrow_mut)
    }

    /// The quicker way to a few of its points, if it has one.
    #[inline]
    pub fn leaps(&self, budget: &mut Budget) -> Result<Option<&Leaps>, core::Error> {
        once(&self.walked.leaps, budget, |budget| Leaps::new(self.fractal(), self.turtle(), budget)).map(Option::as_ref)
    }

    /// The outlines around the points of `curve`, which must be this word's.
    #[inline]
    pub fn outlines(&self, curve: &Curve, budget: &mut Budget) -> Result<&Outlines, core::Error> {
        once(&self.walked.outlines, budget, |budget| Outlines::of_points(curve, budget))
    }

    /// Blames the depth, for this `cause`.
    pub fn too_deep(&self, request: &Request<'_>, cause: &str) -> TooLarge {
        TooLarge::new(request.depth_name, cause).shrinking(Shrink::field(request.depth_name, self.fractal().steps()))
    }
}

/// What is in a `cell`. The first query that needs it makes it, and it is kept for the others.
#[inline]
fn once<'a, T>(
    cell: &'a OnceCell<T>,
    budget: &mut Budget,
    make: impl FnOnce(&mut Budget) -> Result<T, core::Error>,
) -> Result<&'a T, core::Error> {
    match cell.get() {
        Some(value) => Ok(value),
        None => budget.keeping(make).map(|value| cell.get_or_init(|| value)),
    }
}
