//! Counts and locates a pattern, through the graph of its ancestors.

mod ancestry;
mod corners;
mod descent;
mod find;
mod nodes;
mod parents;
mod seeds;
mod skip;

use num_bigint::BigUint;

pub(super) use self::ancestry::Ancestry;
pub(super) use self::corners::{Corners, Tight};
use self::descent::Descent;
pub use self::find::{Found, Page, find};
pub(super) use self::nodes::{NONE, Node};
use super::crop::Crop;
use super::{Budget, Error, Fractal, Pattern, Window};

/// The number of placements of `pattern` wholly inside `window`, overlaps included.
pub fn count(fractal: &Fractal, window: &Window, pattern: &Pattern, budget: &mut Budget) -> Result<BigUint, Error> {
    let Crop { fractal, window, .. } = &Crop::new(fractal, window, budget)?;
    match Descent::new(fractal, window, pattern, budget)? {
        Some(descent) => descent.count(budget, |_, _| Ok(())),
        None => Ok(BigUint::ZERO),
    }
}
