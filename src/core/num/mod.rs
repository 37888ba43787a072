//! Numbers that grow with the depth.

mod counters;
mod formula;
mod number;
mod recurrence;

use num_bigint::BigUint;

pub use self::counters::Counters;
pub use self::formula::{Ratio, Term};
pub use self::number::{Exact, Number, Rough};
pub use self::recurrence::Recurrence;

/// The 64-bit words in a number.
pub fn words(value: &BigUint) -> usize {
    value.iter_u64_digits().len()
}
