//! What `count` and `series` count: patterns, or connected components.

use std::rc::Rc;

use super::grown::Defined;
use super::pattern::{self, PATTERN, WEIGHTS};
use super::window;
use crate::core::{Budget, Components, Fractal, Touch, Weighted};
use crate::question::{Request, Stop};
use crate::request::{Field, Given, Kind, Refusal};

pub const COMPONENTS: Field = Field::optional(
    "components",
    Kind::Symbols,
    "One or more names, such as `X` or `ab`. What is counted is then the connected parts that their cells form together, \
     in the whole grid.",
);
const TOUCHES: [&str; 2] = ["sides", "corners"];
/// The spec declares no default, because tools would then send it with a pattern.
pub const TOUCH: Field = Field::optional(
    "touch",
    Kind::Choice { names: &TOUCHES, has_default: false },
    "How the cells of `components` join: by whole `sides` or faces, which is the default, or also by `corners`.",
);
/// A request gives exactly one of these.
pub const CHOICES: [Field; 3] = [Field { required: false, ..PATTERN }, WEIGHTS, COMPONENTS];

#[derive(PartialEq)]
pub enum Counted {
    Patterns(Rc<Vec<Weighted>>),
    Components(Components),
}

impl Counted {
    #[inline]
    pub fn read(request: &Request<'_>, fractal: &Defined, budget: &mut Budget) -> Result<Self, Stop> {
        match (request.fields.get(&COMPONENTS), request.fields.get(&TOUCH)) {
            (Some(names), touch) => Ok(Self::Components(read_components(request, names, touch, fractal)?)),
            (None, Some(touch)) => Err(touch.invalid("says how components join, so it needs components").into()),
            (None, None) => pattern::read_weighted(request, fractal, budget).map(Self::Patterns),
        }
    }
}

fn read_components(
    request: &Request<'_>,
    given: &Given<'_>,
    touch: Option<&Given<'_>>,
    fractal: &Fractal,
) -> Result<Components, Refusal> {
    if let Some(other) = [PATTERN, WEIGHTS].iter().find_map(|field| request.fields.get(field)) {
        return Err(given.invalid(&format!("comes with {}, but give only one of the two", other.name)));
    }
    if let Some(bound) = window::given(request.fields) {
        return Err(bound.invalid("bounds a window, but components are counted in the whole grid"));
    }
    let mut names = 0;
    for name in given.symbol_list(fractal.alphabet())? {
        names |= 1 << super::paint::place(request, given, name, fractal)?;
    }
    let touch = [Touch::Sides, Touch::Corners][touch.map_or(Ok(0), |touch| touch.choice(&TOUCHES))?];
    Ok(Components { names, touch })
}
