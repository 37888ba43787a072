//! Counts and locates a pattern, through the graph of its ancestors.

mod ancestry;
mod corners;
mod descent;
mod find;
mod nodes;
mod parents;
mod seeds;

use num_bigint::BigUint;

use self::descent::Descent;
pub use self::find::{Found, find};
use super::{Budget, Error, Fractal, Pattern, Window};

/// The number of placements of `pattern` wholly inside `window`, overlaps included.
pub fn count(fractal: &Fractal, window: &Window, pattern: &Pattern, budget: &mut Budget) -> Result<BigUint, Error> {
    match Descent::new(fractal, window, pattern, budget)? {
        Some(descent) => descent.count(budget, |_, _| Ok(())),
        None => Ok(BigUint::ZERO),
    }
}
