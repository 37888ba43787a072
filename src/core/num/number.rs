//! Ways to hold a count that is only ever added to: exactly, or quickly at any depth.

use std::hint::cold_path;

use num_bigint::BigUint;

use super::counters::add_words;
use crate::core::{Steps, cost};

/// A count of cells. The default is 0.
pub trait Number: Clone + Default {
    fn one() -> Self;

    /// Adds `other × times`.
    fn add_times(&mut self, other: &Self, times: u32);

    /// Adds `one × two`.
    fn add_product(&mut self, one: &Self, two: &Self);

    /// Becomes 0, and keeps its memory.
    fn clear(&mut self) {
        *self = Self::default();
    }

    /// Whether this count can be left out of `sum`. An exact count must be 0 for that. An inexact count may be up to
    /// `tolerance × sum`.
    fn is_negligible(&self, sum: &Self, tolerance: f64) -> bool;

    /// A count that may be anything from 0 up to this one. It is called only on inexact types.
    fn at_most(&self) -> Self {
        unreachable!("an exact count is never cut short")
    }

    /// The number of words that it keeps on the heap.
    fn words(&self) -> usize {
        0
    }

    /// The steps to add this to another.
    fn price(&self) -> Steps {
        if self.words() == 0 { Steps(1) } else { cost::add(self.words()) - cost::ITEM }
    }

    /// The memory that this takes.
    fn bytes(&self) -> usize {
        // A vector has at least four words, and doubles.
        size_of::<Self>() + if self.words() == 0 { 0 } else { 32 + 8 * self.words() }
    }
}

/// An exact count in a grid of fewer than 2^128 cells. A count can wrap only if it is for a symbol at a level where
/// that symbol does not occur, and such a count is never used.
impl Number for u128 {
    fn one() -> Self {
        1
    }

    #[inline]
    fn add_times(&mut self, other: &Self, times: u32) {
        self.add_product(other, &times.into());
    }

    #[inline]
    fn add_product(&mut self, one: &Self, two: &Self) {
        *self = self.wrapping_add(one.wrapping_mul(*two));
    }

    #[inline]
    fn is_negligible(&self, _: &Self, _: f64) -> bool {
        *self == 0
    }
}

/// An exact count of any size: its words, least significant first and with no leading zero.
///
/// `BigUint` cannot add a multiple in place. With it, an exact 32×32 density at depth 1,000 takes 1.5 times as long.
#[derive(Clone, Default)]
pub struct Exact(pub Vec<u64>);

impl Exact {
    /// Adds `other × times`, moved up by `shift` words.
    fn add_shifted(&mut self, other: &[u64], times: u64, shift: usize) {
        if times == 0 {
            return;
        }
        if self.0.len() < shift + other.len() {
            self.0.reserve_exact(shift + other.len() + 1 - self.0.len());
            self.0.resize(shift + other.len(), 0);
        }
        let carry = add_words(&mut self.0[shift..], other, times);
        if carry > 0 {
            self.0.reserve_exact(1);
            self.0.push(carry);
        }
    }
}

impl Number for Exact {
    fn one() -> Self {
        Self(vec![1])
    }

    #[inline]
    fn add_times(&mut self, other: &Self, times: u32) {
        self.add_shifted(&other.0, times.into(), 0);
    }

    fn add_product(&mut self, one: &Self, two: &Self) {
        for (shift, &word) in one.0.iter().enumerate().filter(|_| !two.0.is_empty()) {
            self.add_shifted(&two.0, word, shift);
        }
    }

    fn clear(&mut self) {
        self.0.clear();
    }

    #[inline]
    fn is_negligible(&self, _: &Self, _: f64) -> bool {
        self.0.is_empty()
    }

    #[inline]
    fn words(&self) -> usize {
        self.0.len()
    }
}

/// A float that cannot overflow, with a bound on its error. The true count lies between `most − doubt` and `most`, in
/// units of 2^(256 × exponent). `most` is 0, or from 1 to 2^256.
#[derive(Clone, Copy, Default)]
pub struct Rough {
    most: f64,
    doubt: f64,
    exponent: i32,
}

impl Rough {
    const UNIT: f64 = f64::from_bits((1023 + 256) << 52);

    /// Converts an integer, to about a float's precision.
    #[expect(clippy::cast_precision_loss, reason = "rounding is the point")]
    pub fn new(value: &BigUint) -> Self {
        const WORD: f64 = f64::from_bits((1023 + 64) << 52);
        let exponent = value.bits().saturating_sub(1) / 256;
        // Only the highest words are read, at most five. The lower ones are beyond a float's precision.
        let dropped = (4 * exponent as usize).saturating_sub(1);
        let high = value.iter_u64_digits().skip(dropped).rfold(0.0, |high, word| high * WORD + word as f64);
        Self { most: if exponent > 0 { high / WORD } else { high }, doubt: 0.0, exponent: exponent as i32 }
    }

    /// `self ÷ other`, as an exponent and a mantissa from 1 to 2^256, so that such pairs order as their values do.
    #[inline]
    pub fn over(self, other: Self) -> (i32, f64) {
        match (self.exponent - other.exponent, self.most / other.most) {
            (_, 0.0) => (i32::MIN, 0.0),
            (exponent, ..1.0) => (exponent - 1, self.most / other.most * Self::UNIT),
            pair => pair,
        }
    }

    /// The nearest float to `mantissa × 2^(256 × exponent)`, for a value of at most 1 or so.
    #[inline]
    pub fn float(exponent: i32, mantissa: f64) -> f64 {
        (exponent.max(-6)..0).fold(mantissa, |value, _| value / Self::UNIT)
    }

    /// Whether the doubt is at most `tolerance` times the count.
    pub fn is_settled(self, tolerance: f64) -> bool {
        self.doubt <= tolerance * self.most
    }

    #[inline]
    fn add(&mut self, most: f64, doubt: f64, exponent: i32) {
        if exponent == self.exponent {
            self.most += most;
            self.doubt += doubt;
        } else if most > 0.0 {
            cold_path();
            // Scale both to the greater exponent. A number whose exponent is lower by two or more is negligible.
            let scale =
                |from: i32| [1.0, Self::UNIT.recip(), 0.0][self.exponent.max(exponent).abs_diff(from).min(2) as usize];
            let own = scale(self.exponent);
            let other = scale(exponent);
            let most = self.most * own + most * other;
            let doubt = self.doubt * own + doubt * other;
            *self = Self { most, doubt, exponent: self.exponent.max(exponent) };
        }
        if self.most >= Self::UNIT {
            // Without the hint, every addition would wait for this division.
            cold_path();
            *self = Self { most: self.most / Self::UNIT, doubt: self.doubt / Self::UNIT, exponent: self.exponent + 1 };
        }
    }
}

impl From<u32> for Rough {
    fn from(count: u32) -> Self {
        Self { most: count.into(), ..Self::default() }
    }
}

impl Number for Rough {
    fn one() -> Self {
        1.into()
    }

    #[inline]
    fn add_times(&mut self, other: &Self, times: u32) {
        self.add(other.most * f64::from(times), other.doubt * f64::from(times), other.exponent);
    }

    #[inline]
    fn add_product(&mut self, one: &Self, two: &Self) {
        let mut product = Self { exponent: one.exponent + two.exponent, ..Self::default() };
        product.add(one.most * two.most, one.most * two.doubt + one.doubt * two.most, product.exponent);
        if product.most > 0.0 {
            self.add(product.most, product.doubt, product.exponent);
        }
    }

    #[inline]
    fn is_negligible(&self, sum: &Self, tolerance: f64) -> bool {
        match self.exponent - sum.exponent {
            0 => self.most <= tolerance * sum.most,
            -1 => self.most / Self::UNIT <= tolerance * sum.most,
            shift => shift < 0,
        }
    }

    fn at_most(&self) -> Self {
        Self { doubt: self.most, ..*self }
    }
}
