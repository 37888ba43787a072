//! Coordinates as they are sent and as they are printed.

use std::cmp::Ordering;

use num_bigint::BigUint;
use num_integer::Integer;

use crate::core::num::Int;

const BILLION: u32 = 1_000_000_000;

/// An exact decimal: `digits` over 10 to the power of `places`.
#[derive(Debug, Clone, PartialEq)]
pub struct Decimal {
    /// All the digits as one integer, which may be negative.
    pub digits: Int,
    /// How many of the digits come after the point.
    pub places: u32,
}

impl Decimal {
    #[inline]
    fn digits_at(&self, places: u32) -> Int {
        &self.digits * &Int::power_of_ten(places - self.places)
    }

    /// The sum with `other` times a `sign`, which is 1 or -1.
    #[inline]
    pub fn plus(&self, other: &Self, sign: i64) -> Self {
        let places = self.places.max(other.places);
        let mut digits = self.digits_at(places);
        digits.add_signed(&other.digits_at(places), sign);
        Self { digits, places }
    }

    /// Compares the values.
    pub fn compare(&self, other: &Self) -> Ordering {
        self.plus(other, -1).digits.cmp(&Int::ZERO)
    }

    /// About its value. That may be 0 or infinite.
    pub fn float(&self) -> f64 {
        self.digits.over(&Int::power_of_ten(self.places))
    }

    /// Its value in units of 2^-`bits`, rounded down.
    #[inline]
    pub(super) fn floor(&self, bits: u64) -> Int {
        (self.digits.clone() << bits).div_floor(&Int::power_of_ten(self.places))
    }

    /// The same, rounded up.
    #[inline]
    pub(super) fn ceiling(self, bits: u64) -> Int {
        -Self { digits: -self.digits, ..self }.floor(bits)
    }
}

/// A coordinate, to the nearest billionth.
#[derive(Debug, Default, Clone, PartialEq)]
pub struct Rounded {
    /// It is false for 0.
    pub is_negative: bool,
    /// What comes before the point.
    pub whole: BigUint,
    /// What comes after it.
    pub billionths: u32,
}

impl Rounded {
    /// From a `value` in units of 2^-`bits`.
    #[inline]
    pub(super) fn new(value: Int, bits: u64) -> Self {
        if bits == 0 {
            return Self { is_negative: value < Int::ZERO, whole: value.magnitude(), billionths: 0 };
        }
        let all = (((&value * &i64::from(BILLION).into()) >> (bits - 1)) + &Int::ONE) >> 1;
        let is_negative = all < Int::ZERO;
        let (whole, fraction) = all.magnitude().div_rem(&BILLION.into());
        Self { is_negative, whole, billionths: fraction.try_into().unwrap_or(0) }
    }
}
