//! Coordinates as one digit for each level. Base 1, for blocks one cell thick, has only zero.

use num_bigint::BigUint;

/// The `depth` digits of `value`, most significant first. `value` is below `base^depth`.
pub(super) fn to_digits(value: &BigUint, base: usize, depth: usize) -> Vec<u8> {
    let mut digits = match usize::try_from(value) {
        Ok(mut word) => {
            let mut digits = Vec::with_capacity(depth);
            while word > 0 {
                digits.push((word % base) as u8);
                word /= base;
            }
            digits
        }
        Err(_) => value.to_radix_le(base as u32),
    };
    digits.resize(depth, 0);
    digits.reverse();
    digits
}

/// The inverse of [`to_digits`].
pub(super) fn from_digits(digits: &[u8], base: usize) -> BigUint {
    if base == 1 {
        return BigUint::ZERO;
    }
    BigUint::from_radix_be(digits, base as u32).expect("every digit is below its base")
}

/// About how many 64-bit words a coordinate takes.
pub(super) fn words(base: usize, depth: usize) -> usize {
    depth * base.next_power_of_two().ilog2() as usize / 64 + 1
}

/// The steps to convert one coordinate between two bases, which takes quadratic time.
pub(super) fn conversion_steps(base: usize, depth: usize) -> usize {
    2 * depth + 4 * words(base, depth).pow(2)
}
