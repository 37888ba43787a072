//! What a question is about: a fractal at the depth given, and a window of it.

use std::rc::Rc;

use num_bigint::BigUint;

use super::grown::{Defined, Grown};
use super::{definition, window};
use crate::core::{Budget, Shape, Window};
use crate::encode::Format;
use crate::question::advice::Shrink;
use crate::question::{Axes, Request, Stop};
use crate::request::{Given, Purpose, Refusal, shorten};

/// The greatest depth is 10 to this power.
const FAR_DIGITS: u32 = 100;

/// A kind of thing that a question can be about.
pub trait Subject: Sized {
    const HAS_WINDOW: bool;
    /// Whether the depth only says where to stop, and so may be left out.
    const IS_EVERY_DEPTH: bool = false;

    fn read(request: &Request<'_>, budget: &mut Budget) -> Result<Self, Stop>;
}

/// A window of a fractal at one depth.
#[derive(PartialEq)]
pub struct View {
    pub defined: Rc<Defined>,
    pub fractal: Rc<Grown>,
    pub window: Window,
}

/// A window, or else the whole grid at a depth that is too great to walk.
pub enum ViewOrFar {
    View(View),
    Far(Far),
}

#[derive(PartialEq)]
pub struct Far {
    pub defined: Rc<Defined>,
    pub depth: BigUint,
}

/// The whole grid at each depth from 0, up to the `deepest` if that is given.
#[derive(PartialEq)]
pub struct EveryDepth {
    pub defined: Rc<Defined>,
    pub deepest: Option<usize>,
}

enum Depth {
    Near(usize),
    /// Past `--max-depth`.
    Far(BigUint),
}

impl Depth {
    fn read(request: &Request<'_>, budget: &mut Budget) -> Result<Rc<Self>, Refusal> {
        request.kept.get(request.fields, budget, |_| Self::of(request.fields.require(request.source.depth())?, request))
    }

    fn of(given: &Given<'_>, request: &Request<'_>) -> Result<Self, Refusal> {
        const FAR_BITS: u64 = 333;
        let is_allowed = |depth: &BigUint| depth.bits() < FAR_BITS || *depth <= BigUint::from(10u8).pow(FAR_DIGITS);
        let depth = given.big(FAR_BITS)?.filter(is_allowed).ok_or_else(|| too_deep(request))?;
        Ok(usize::try_from(&depth)
            .ok()
            .filter(|&near| near <= request.limits.max_depth)
            .map_or(Self::Far(depth), Self::Near))
    }
}

/// The depth, which must be within `--max-depth`. `refuse` words the refusal of a greater one.
#[inline]
pub fn near_depth(
    request: &Request<'_>,
    refuse: fn(&Request<'_>) -> Refusal,
    budget: &mut Budget,
) -> Result<usize, Refusal> {
    if let Depth::Near(depth) = *Depth::read(request, budget)? { Ok(depth) } else { Err(refuse(request)) }
}

fn purpose(request: &Request<'_>) -> Purpose {
    if request.axes == Axes::Solid { Purpose::Solid } else { Purpose::Flat }
}

impl Subject for View {
    const HAS_WINDOW: bool = true;

    fn read(request: &Request<'_>, budget: &mut Budget) -> Result<Self, Stop> {
        match &*Depth::read(request, budget)? {
            &Depth::Near(depth) => Self::near(request, depth, budget),
            Depth::Far(depth) => {
                Self::far(request, Defined::read(request, purpose(request), None, budget)?, depth, budget)
            }
        }
    }
}

impl Subject for ViewOrFar {
    const HAS_WINDOW: bool = true;

    fn read(request: &Request<'_>, budget: &mut Budget) -> Result<Self, Stop> {
        match &*Depth::read(request, budget)? {
            Depth::Far(depth) if !window::is_given(request.fields) => {
                let defined = Defined::read(request, purpose(request), None, budget)?;
                definition::check_depth(request.fields, &defined, None)?;
                Ok(Self::Far(Far { defined, depth: depth.clone() }))
            }
            _ => View::read(request, budget).map(Self::View),
        }
    }
}

impl Subject for EveryDepth {
    const HAS_WINDOW: bool = false;
    const IS_EVERY_DEPTH: bool = true;

    fn read(request: &Request<'_>, budget: &mut Budget) -> Result<Self, Stop> {
        // JSON has a recurrence, which holds for ever. So it needs no depth, and a list of rules must repeat.
        let is_endless = request.format == Format::Json;
        let is_given = !is_endless || request.fields.get(request.source.depth()).is_some();
        let deepest = is_given.then(|| near_depth(request, too_deep, budget)).transpose()?;
        let last = deepest.filter(|_| !is_endless);
        let defined = Defined::read(request, purpose(request), last, budget)?;
        definition::check_start(request.fields, &defined)?;
        definition::check_depth(request.fields, &defined, last)?;
        Ok(Self { defined, deepest })
    }
}

impl View {
    fn near(request: &Request<'_>, depth: usize, budget: &mut Budget) -> Result<Self, Stop> {
        let defined = Defined::read(request, purpose(request), Some(depth), budget)?;
        let fractal = defined.at(request, depth, budget)?;
        let mut window = fractal.whole.clone();
        window::narrow(&mut window, request.fields, request.axes, &depth)?;
        Ok(Self { defined, fractal, window })
    }

    /// The request's window at a `depth` past `--max-depth`. It is refused unless it is bounded on each axis that
    /// grows, and would fit in the grid at `--max-depth`.
    pub fn far(
        request: &Request<'_>,
        defined: Rc<Defined>,
        depth: &BigUint,
        budget: &mut Budget,
    ) -> Result<Self, Stop> {
        let near = defined.at(request, request.limits.max_depth, budget)?;
        let Some(corner) = defined.corner(&near, depth, budget)? else {
            return Err(definition::erased(request.fields, None).into());
        };
        let mut window = Window::default();
        for axis in (0..window.spans.len()).filter(|&axis| corner.grows(axis)) {
            let [first, last] = window::bounds(request.fields, axis)?;
            let edge = near.whole.spans[axis].last();
            let end = last.map(|last| last.big(edge.bits())).transpose()?.flatten().filter(|end| end <= edge);
            let (Some(end), Some(last)) = (end, last) else { return Err(too_deep(request).into()) };
            window.spans[axis] = window::span(first, last, end)?;
        }
        let too_slow = || too_deep(request).noting("this rule's first cells grow too slowly to reach the window");
        let fractal = defined.far(&corner, depth, &window, budget)?.ok_or_else(too_slow)?;
        for axis in (0..window.spans.len()).filter(|&axis| !corner.grows(axis)) {
            window.spans[axis] = fractal.whole.spans[axis].clone();
            window::narrow_axis(&mut window, request.fields, axis, depth)?;
        }
        Ok(Self { defined, fractal, window })
    }

    /// The same request at less depth. There is none if it gives a window, which might not lie in a smaller grid.
    pub fn shrink_depth(&self, request: &Request<'_>) -> Option<Shrink> {
        (!window::is_given(request.fields)).then(|| Shrink::field(request.depth_name, self.fractal.steps()))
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

/// The refusal of a depth that is past the limit.
pub fn past_limit(request: &Request<'_>) -> Refusal {
    let limit = request.limits.max_depth;
    let refusal = request.fields.require(request.source.depth()).and_then(|given| {
        Ok(given.exceeded(&format!("is {}, but the limit is {limit} (--max-depth)", shorten(&given.digits()?))))
    });
    refusal.unwrap_or_else(|refusal| refusal)
}

/// The same, with what can be asked of a grid at such a depth.
fn too_deep(request: &Request<'_>) -> Refusal {
    past_limit(request).noting(&format!(
        "up to 10^{FAR_DIGITS}, two things can still be asked: count with mod, of the whole grid; and any question about a \
         window, if that ends within the size that the grid has at depth {}",
        request.limits.max_depth
    ))
}
