//! Four ways to hold a count that is only ever added to: two exact, and two that are quick at any depth.

use num_bigint::BigUint;

use super::weights::add_words;
use crate::core::cost;

const WORD: f64 = f64::from_bits((1023 + 64) << 52);

/// A count of cells.
pub trait Number: Clone + Default {
    /// Adds `other × times`.
    fn add_times(&mut self, other: &Self, times: u32);

    /// Whether `sum` is as good without this. An inexact one may do without a `tolerance` of itself.
    fn is_negligible(&self, sum: &Self, tolerance: f64) -> bool;

    /// Stands for anything from nothing up to this. Only a type that can say so is ever asked.
    fn at_most(&self) -> Self {
        unreachable!("an exact count is never cut short")
    }

    /// The steps to add this to another.
    fn price(&self) -> usize {
        cost::ADD_NARROW
    }

    /// The memory that this takes.
    fn bytes(&self) -> usize {
        size_of::<Self>()
    }
}

impl Number for u128 {
    #[inline]
    fn add_times(&mut self, other: &Self, times: u32) {
        *self += other * Self::from(times);
    }

    #[inline]
    fn is_negligible(&self, _: &Self, _: f64) -> bool {
        *self == 0
    }
}

/// An exact count of any size: its words, least significant first and with no leading zero.
#[derive(Clone, Default)]
pub struct Wide(pub Vec<u64>);

impl Number for Wide {
    fn add_times(&mut self, other: &Self, times: u32) {
        if times > 0 && !other.0.is_empty() {
            self.0.resize(self.0.len().max(other.0.len()) + 1, 0);
            add_words(&mut self.0, &other.0, times);
            self.0.pop_if(|word| *word == 0);
        }
    }

    fn is_negligible(&self, _: &Self, _: f64) -> bool {
        self.0.is_empty()
    }

    fn price(&self) -> usize {
        cost::multiply_add(self.0.len())
    }

    fn bytes(&self) -> usize {
        // The allocator's header, and the spare word that an addition needs.
        size_of::<Self>() + 24 + 8 * self.0.len()
    }
}

/// A float that cannot overflow: `mantissa × 2^(256 × exponent)`, where the mantissa is 0 or from 1 to 2^256.
#[derive(Clone, Copy, Default)]
pub struct Scaled {
    mantissa: f64,
    exponent: i32,
}

impl Scaled {
    pub const ONE: Self = Self { mantissa: 1.0, exponent: 0 };
    const UNIT: f64 = f64::from_bits((1023 + 256) << 52);

    /// The nearest to an integer, or nearly.
    #[expect(clippy::cast_precision_loss, reason = "rounding is the point")]
    pub fn new(value: &BigUint) -> Self {
        let exponent = value.bits().saturating_sub(1) / 256;
        // A float holds less than the five highest words do.
        let dropped = (4 * exponent as usize).saturating_sub(1);
        let high = value.iter_u64_digits().skip(dropped).rfold(0.0, |high, word| high * WORD + word as f64);
        Self { mantissa: if exponent > 0 { high / WORD } else { high }, exponent: exponent as i32 }
    }

    /// The greatest power of two that is not more than this, which is not 0. Dividing by it rounds nothing.
    pub fn power_of_two(self) -> Self {
        Self { mantissa: f64::from_bits(self.mantissa.to_bits() & 0x7ff << 52), ..self }
    }

    /// `factor × self ÷ other`, which is 0 or infinite if a plain float cannot hold it.
    pub fn over(self, other: Self, factor: f64) -> f64 {
        let shift = (self.exponent - other.exponent).clamp(-8, 8);
        let unit = if shift < 0 { Self::UNIT.recip() } else { Self::UNIT };
        (0..shift.abs()).fold(factor * self.mantissa / other.mantissa, |value, _| value * unit)
    }

    pub fn is_zero(self) -> bool {
        self.mantissa == 0.0
    }
}

impl Number for Scaled {
    #[inline]
    fn add_times(&mut self, other: &Self, times: u32) {
        let term = other.mantissa * f64::from(times);
        match other.exponent - self.exponent {
            0 => self.mantissa += term,
            _ if term == 0.0 => {}
            -1 => self.mantissa += term / Self::UNIT,
            1 => *self = Self { mantissa: term + self.mantissa / Self::UNIT, ..*other },
            2.. => *self = Self { mantissa: term, ..*other },
            _ => {}
        }
        if self.mantissa >= Self::UNIT {
            *self = Self { mantissa: self.mantissa / Self::UNIT, exponent: self.exponent + 1 };
        }
    }

    #[inline]
    fn is_negligible(&self, sum: &Self, tolerance: f64) -> bool {
        match self.exponent - sum.exponent {
            0 => self.mantissa <= tolerance * sum.mantissa,
            -1 => self.mantissa / Self::UNIT <= tolerance * sum.mantissa,
            shift => shift < 0,
        }
    }

    fn price(&self) -> usize {
        cost::ADD_SCALED
    }
}

/// A count in some unit, known to lie from `least` to `least + doubt`. It is the quickest of the four.
#[derive(Clone, Copy, Default)]
pub struct Bracket {
    least: f64,
    doubt: f64,
}

impl Bracket {
    /// `count` in a `unit` that is about as large as any sum that will be wanted.
    pub fn new(count: Scaled, unit: Scaled) -> Self {
        // Sums of these stay far from both ends of a float's range. What is too large is part of no wanted sum.
        let (tiny, huge) = (1e-250, 1e20);
        match count.over(unit, 1.0) {
            value if value < tiny && !count.is_zero() => Self { least: 0.0, doubt: tiny },
            value => Self { least: value.min(huge), doubt: 0.0 },
        }
    }

    /// The count, unless its doubt matters.
    pub fn settled(self, tolerance: f64) -> Option<f64> {
        (self.doubt <= tolerance * self.least).then_some(self.least)
    }
}

impl Number for Bracket {
    #[inline]
    fn add_times(&mut self, other: &Self, times: u32) {
        let times = f64::from(times);
        *self = Self { least: self.least + other.least * times, doubt: self.doubt + other.doubt * times };
    }

    #[inline]
    fn is_negligible(&self, sum: &Self, tolerance: f64) -> bool {
        self.least + self.doubt <= tolerance * sum.least
    }

    fn at_most(&self) -> Self {
        Self { least: 0.0, doubt: self.least + self.doubt }
    }
}
