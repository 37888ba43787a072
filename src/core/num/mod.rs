//! Numbers that grow with the depth.

mod counters;
mod far;
mod formula;
mod int;
mod number;
mod ratio;
mod recurrence;
mod sequence;

use num_bigint::{BigInt, BigUint};

pub use self::counters::Counters;
pub use self::far::{Scaled, greatest_modulus};
pub use self::formula::{Solution, Term};
pub use self::int::{Int, power_of_two};
pub use self::number::{Exact, Number, Rough};
pub use self::ratio::{Ratio, quotient};
pub use self::recurrence::Recurrence;
pub use self::sequence::Sequence;
use super::{Budget, Error, cost};

/// The 64-bit words in a number.
pub fn words(value: &BigUint) -> usize {
    value.iter_u64_digits().len()
}

/// The memory that the digits of some numbers take.
pub fn bytes_of(values: &[BigInt]) -> usize {
    values.iter().map(|value| size_of::<u64>() * words(value.magnitude())).sum()
}

/// Appends a number to a list, charging for its memory.
pub fn keep(values: &mut Vec<BigInt>, value: BigInt, budget: &mut Budget) -> Result<(), Error> {
    budget.hold(size_of::<u64>() * words(value.magnitude()))?;
    budget.push(values, value)
}

/// Adds `one × two` to `sum`, charging for the time.
pub fn add_product(sum: &mut BigInt, one: &BigInt, two: &BigInt, budget: &mut Budget) -> Result<(), Error> {
    budget.spend(cost::multiply(words(one.magnitude()), words(two.magnitude())))?;
    *sum += one * two;
    Ok(())
}
