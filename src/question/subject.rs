//! What a question is about: a fractal at the depth given, and a window of it.

use num_bigint::BigUint;

use super::count::MOD;
use super::{Error, Source, window};
use crate::core::{self, Budget, Corner, Fractal, Window};
use crate::limits::Limits;
use crate::request::{Fields, Given, Refusal, shorten};

/// The greatest depth is 10 to this power.
const FAR_DIGITS: u32 = 100;

pub struct Subject {
    pub fractal: Fractal,
    pub window: Window,
    /// Whether the request gave any bound of the window.
    pub has_bounds: bool,
    /// The depth, if the question is about all of a grid that is too deep to walk. The fractal is then at depth 0.
    pub far: Option<BigUint>,
}

impl Subject {
    /// The window that the fields give, at the `depth` given.
    pub fn read(
        source: &Source,
        fields: &Fields<'_>,
        depth: &Given<'_>,
        limits: &Limits,
        budget: &mut Budget,
    ) -> Result<Self, Error> {
        let (mut subject, levels) = if let Some(levels) = near(depth, limits)? {
            (Self::whole(source.read(fields, Some(levels))?, levels, depth.name, budget)?, levels.into())
        } else {
            let most = BigUint::from(10u8).pow(FAR_DIGITS);
            let is_askable = window::is_given(fields) || fields.get(&MOD).is_some();
            let levels = depth
                .big(most.bits())?
                .filter(|levels| *levels <= most && is_askable)
                .ok_or_else(|| too_deep(depth, limits))?;
            let fractal = source.read(fields, None)?;
            if !window::is_given(fields) {
                return Ok(Self { far: Some(levels), ..Self::whole(fractal, 0, depth.name, budget)? });
            }
            let deepest = Self::whole(fractal, limits.max_depth, depth.name, budget)?;
            (deepest.corner(fields, (depth, &levels), limits, budget)?, levels)
        };
        subject.has_bounds = window::is_given(fields);
        window::narrow(&mut subject.window, fields, source.axes, &levels)?;
        Ok(subject)
    }

    /// The whole grid at `depth`, which was sent under this `name`.
    pub fn whole(fractal: Fractal, depth: usize, name: &str, budget: &mut Budget) -> Result<Self, Error> {
        let fractal = fractal.at_depth(depth, budget);
        Self::all_of(fractal, budget).map_err(|error| Error::over_budget(error, budget, name, "less depth needs less"))
    }

    fn all_of(fractal: Result<Fractal, core::Error>, budget: &mut Budget) -> Result<Self, core::Error> {
        let fractal = fractal?;
        Ok(Self { window: Window::whole(&fractal, budget)?, fractal, has_bounds: false, far: None })
    }

    /// From the whole grid at the greatest depth, the corner of a far one in which the fields' window lies.
    fn corner(
        mut self,
        fields: &Fields<'_>,
        (depth, levels): (&Given<'_>, &BigUint),
        limits: &Limits,
        budget: &mut Budget,
    ) -> Result<Self, Error> {
        let refuse =
            |error, budget: &Budget| Error::over_budget(error, budget, depth.name, "a smaller window needs less");
        let corner = Corner::new(&self.fractal, budget).map_err(|error| refuse(error, budget))?;
        for (axis, span) in self.window.spans.iter_mut().enumerate().filter(|&(axis, _)| corner.grows(axis)) {
            let [first, last] = window::FIELDS[axis].each_ref().map(|field| fields.get(field));
            let last = last.ok_or_else(|| too_deep(depth, limits))?;
            if !last.big(span.last().bits())?.is_some_and(|last| span.end_at(last)) {
                return Err(too_deep(depth, limits).into());
            }
            // Left until later, such a bound would be told that the corner's edge is the far grid's.
            if let Some(first) = first
                && first.big(span.last().bits())?.is_none_or(|first| first > *span.last())
            {
                let (low, high) = (first.digits()?, last.digits()?);
                let (low, high) = (shorten(&low), shorten(&high));
                let detail = format!("is {low}, but must not be more than {}, which is {high}", last.name);
                return Err(first.invalid(&detail).into());
            }
        }
        let slow = || too_deep(depth, limits).noting("this rule's first cells grow too slowly to reach the window");
        let fractal = corner.at(levels, &self.window, budget).transpose().ok_or_else(slow)?;
        Self::all_of(fractal, budget).map_err(|error| refuse(error, budget))
    }
}

/// The depth, if it is within the limit.
pub fn near(depth: &Given<'_>, limits: &Limits) -> Result<Option<usize>, Refusal> {
    Ok(depth.digits()?.parse().ok().filter(|&levels| levels <= limits.max_depth))
}

/// The refusal of a depth that is past the limit.
pub fn too_deep(depth: &Given<'_>, limits: &Limits) -> Refusal {
    let (name, limit, sent) = (depth.name, limits.max_depth, depth.digits().unwrap_or_default());
    let detail = format!(
        "{name} is {}, but the limit is {limit} (--max-depth). Up to 10^{FAR_DIGITS}, two things can still be asked: count \
         with mod, of the whole grid; and any question but series, with a window that ends within the size that the \
         grid has at depth {limit}",
        shorten(&sent)
    );
    Refusal::exceeded(name, detail)
}
