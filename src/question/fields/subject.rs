//! What a question is about: a fractal at the depth given, and a window of it.

use num_bigint::BigUint;

use super::window;
use crate::core::{self, Budget, Corner, Fractal, Shape, Window};
use crate::encode::Format;
use crate::limits::Limits;
use crate::question::advice::Shrink;
use crate::question::declaration::Depths;
use crate::question::{Request, Source, Stop};
use crate::request::{Given, Refusal, shorten};

/// The greatest depth is 10 to this power.
const FAR_DIGITS: u32 = 100;

/// Which of these a question can get follows from its [`Depths`].
pub enum Subject {
    Window(View),
    /// The whole grid at a depth that is too great to walk. The fractal is at depth 0.
    Far {
        fractal: Fractal,
        depth: BigUint,
    },
    /// The whole grid at each depth from 0, up to the `deepest` if that is given. The fractal is at depth 0.
    EveryDepth {
        fractal: Fractal,
        deepest: Option<usize>,
    },
}

/// A window of a fractal at one depth.
#[derive(PartialEq)]
pub struct View {
    pub fractal: Fractal,
    pub window: Window,
}

impl Subject {
    pub fn read(source: &Source, depths: Depths, request: &Request<'_>, budget: &mut Budget) -> Result<Self, Stop> {
        let &Request { fields, limits, .. } = request;
        if depths == Depths::Every {
            return Ok(Self::every_depth(source, request)?);
        }
        let given = fields.require(source.depth())?;
        if let Some(depth) = within_limit(given, limits)? {
            let mut view = View::whole(source.read(fields, depths, Some(depth))?, depth, budget)?;
            window::narrow(&mut view.window, fields, source.axes, &depth)?;
            return Ok(Self::Window(view));
        }

        let most = BigUint::from(10u8).pow(FAR_DIGITS);
        let depth = given.big(most.bits())?.filter(|depth| *depth <= most && depths != Depths::OneOfCurve);
        let depth = depth.ok_or_else(|| too_deep(request, &given.digits().unwrap_or_default()))?;
        let fractal = source.read(fields, depths, None)?;
        if depths == Depths::OneOrFar && !window::is_given(fields) {
            return Ok(Self::Far { fractal, depth });
        }
        View::far(fractal, request, &depth, budget).map(Self::Window)
    }

    fn every_depth(source: &Source, request: &Request<'_>) -> Result<Self, Refusal> {
        let &Request { fields, limits, format, .. } = request;
        // JSON has a recurrence, which holds for ever. So it needs no depth, and a list of rules must repeat.
        let is_endless = format == Format::Json;
        let given = if is_endless { fields.get(source.depth()) } else { Some(fields.require(source.depth())?) };
        let read =
            |given| within_limit(given, limits)?.ok_or_else(|| too_deep(request, &given.digits().unwrap_or_default()));
        let deepest = given.map(read).transpose()?;
        Ok(Self::EveryDepth { fractal: source.read(fields, Depths::Every, deepest.filter(|_| !is_endless))?, deepest })
    }

    pub fn fractal(&self) -> &Fractal {
        let (Self::Window(View { fractal, .. }) | Self::Far { fractal, .. } | Self::EveryDepth { fractal, .. }) = self;
        fractal
    }

    /// For a question that declares [`Depths::One`] or [`Depths::OneOfCurve`].
    pub fn into_view(self) -> Result<View, Stop> {
        if let Self::Window(view) = self { Ok(view) } else { Err(Stop::Internal) }
    }
}

impl View {
    /// The whole grid at `depth`.
    pub fn whole(fractal: Fractal, depth: usize, budget: &mut Budget) -> Result<Self, core::Error> {
        let fractal = fractal.at_depth(depth, budget)?;
        Ok(Self { window: Window::whole(&fractal, budget)?, fractal })
    }

    /// The request's window at a `depth` past `--max-depth`. It is refused unless it is bounded on each axis that grows.
    pub fn far(fractal: Fractal, request: &Request<'_>, depth: &BigUint, budget: &mut Budget) -> Result<Self, Stop> {
        let mut view = Self::whole(fractal, request.limits.max_depth, budget)?.far_corner(request, depth, budget)?;
        window::narrow(&mut view.window, request.fields, request.axes, depth)?;
        Ok(view)
    }

    /// From the whole grid at `--max-depth`, the corner of the one at a far `depth` in which the request's window lies.
    fn far_corner(mut self, request: &Request<'_>, depth: &BigUint, budget: &mut Budget) -> Result<Self, Stop> {
        let refusal = || too_deep(request, &depth.to_string());
        let corner = Corner::new(&self.fractal, budget)?;
        for (axis, span) in self.window.spans.iter_mut().enumerate().filter(|&(axis, _)| corner.grows(axis)) {
            let [first, last] = window::FIELDS[axis].each_ref().map(|field| request.fields.get(field));
            let last = last.ok_or_else(refusal)?;
            if !last.big(span.last().bits())?.is_some_and(|last| span.end_at(last)) {
                return Err(refusal().into());
            }
            // Checked later, this bound would be told that the grid ends where only the corner does.
            if let Some(first) = first
                && first.big(span.last().bits())?.is_none_or(|first| first > *span.last())
            {
                return Err(window::out_of_order(first, last).into());
            }
        }
        let too_slow = || refusal().noting("this rule's first cells grow too slowly to reach the window");
        let fractal = corner.at(depth, &self.window, budget)?.ok_or_else(too_slow)?;
        Ok(Self { window: Window::whole(&fractal, budget)?, fractal })
    }

    /// The same request at less depth. There is none if it gives a window, which might not lie in a smaller grid.
    pub fn shrink_depth(&self, request: &Request<'_>) -> Option<Shrink> {
        (!window::is_given(request.fields)).then(|| Shrink::field(request.depth_name, self.fractal.depth()))
    }

    /// The same request in a window that ends sooner, but still has room for a pattern of this `size`.
    /// The value is the number of places for the pattern along each axis.
    pub fn shrink_window(&self, size: Shape) -> Shrink {
        let spans = self.window.spans.clone();
        let longest = self.window.size().into_iter().max().unwrap_or_default();
        Shrink::new(usize::try_from(longest).unwrap_or(usize::MAX).min(usize::MAX / 2), move |places| {
            let bound = |axis: usize| {
                let last = spans[axis].first() + (size[axis] - 1) + (places - 1);
                (last < *spans[axis].last()).then(|| (window::FIELDS[axis][1].name, last.to_string()))
            };
            (0..spans.len()).filter_map(bound).collect()
        })
    }
}

/// The depth, if it is within the limit.
fn within_limit(depth: &Given<'_>, limits: &Limits) -> Result<Option<usize>, Refusal> {
    Ok(depth.digits()?.parse().ok().filter(|&levels| levels <= limits.max_depth))
}

/// The refusal of a depth that is past the limit, and has these digits.
fn too_deep(request: &Request<'_>, digits: &str) -> Refusal {
    let name = request.depth_name;
    let limit = request.limits.max_depth;
    let detail = format!(
        "{name} is {}, but the limit is {limit} (--max-depth). Up to 10^{FAR_DIGITS}, two things can still be asked: count \
         with mod, of the whole grid; and any question but series and curve, with a window that ends within the size that the \
         grid has at depth {limit}",
        shorten(digits)
    );
    Refusal::exceeded(name, detail)
}
