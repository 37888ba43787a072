//! An integer that is a machine word until it must be larger.

use std::borrow::Cow;
use std::cmp::Ordering;
use std::ops::{Add, AddAssign, Mul, Neg, Shl, Shr, Sub, SubAssign};

use num_bigint::{BigInt, BigUint, Sign};
use num_integer::Integer;

/// A small value has at most this many bits, so that the sum of two cannot overflow.
const SMALL_BITS: u32 = 62;

/// An integer of any size. While it is small, it is about ten times as quick as a `BigInt`.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub struct Int(Held);

#[derive(Debug, Clone, PartialEq, Eq, Hash)]
enum Held {
    Small(i64),
    /// It never holds a value that is small.
    Big(BigInt),
}

use Held::{Big, Small};

fn is_small(value: i64) -> bool {
    value.unsigned_abs() >> SMALL_BITS == 0
}

impl Int {
    /// 0.
    pub const ZERO: Self = Self(Small(0));
    /// 1.
    pub const ONE: Self = Self(Small(1));

    /// Its value, if that is small.
    #[inline]
    pub fn small(&self) -> Option<i64> {
        if let Small(value) = self.0 { Some(value) } else { None }
    }

    /// Its value, whatever its size.
    pub fn big(&self) -> Cow<'_, BigInt> {
        match &self.0 {
            Small(value) => Cow::Owned((*value).into()),
            Big(value) => Cow::Borrowed(value),
        }
    }

    /// Its value without the sign.
    pub fn magnitude(self) -> BigUint {
        match self.0 {
            Small(value) => value.unsigned_abs().into(),
            Big(value) => value.into_parts().1,
        }
    }

    /// Whether it is 0.
    #[inline]
    pub fn is_zero(&self) -> bool {
        matches!(self.0, Small(0))
    }

    /// The bits in its magnitude.
    pub fn bits(&self) -> u64 {
        match &self.0 {
            Small(value) => (u64::BITS - value.unsigned_abs().leading_zeros()).into(),
            Big(value) => value.bits(),
        }
    }

    /// The 64-bit words that it has allocated.
    #[inline]
    pub fn words(&self) -> usize {
        if let Big(value) = &self.0 { value.iter_u64_digits().len() } else { 0 }
    }

    /// Adds `other` times a `sign`, which is 1 or -1.
    #[inline]
    pub fn add_signed(&mut self, other: &Self, sign: i64) {
        if let (Small(own), Small(other)) = (&mut self.0, &other.0)
            && is_small(*own + sign * other)
        {
            *own += sign * other;
        } else {
            self.add_big(other, sign);
        }
    }

    /// Adds a machine word of at most 62 bits.
    #[inline]
    pub fn add_small(&mut self, other: i64) {
        match &mut self.0 {
            Small(own) if is_small(*own + other) => *own += other,
            _ => self.add_big(&other.into(), 1),
        }
    }

    fn add_big(&mut self, other: &Self, sign: i64) {
        match (&mut self.0, &other.0) {
            (_, Small(0)) => return,
            (Big(own), Big(other)) if sign > 0 => *own += other,
            (Big(own), Big(other)) => *own -= other,
            (Big(own), Small(other)) => *own += sign * other,
            (&mut Small(own), _) => {
                let other = other.big().into_owned();
                self.0 = Big(if sign > 0 { other } else { -other } + own);
            }
        }
        if self.words() <= 1 {
            *self = self.big().into_owned().into();
        }
    }

    /// The quotient rounded down, for a `divisor` over 0.
    #[inline]
    pub fn div_floor(&self, divisor: &Self) -> Self {
        match (&self.0, &divisor.0) {
            (Small(own), Small(divisor)) => Self(Small(own.div_euclid(*divisor))),
            _ => self.big().div_floor(&divisor.big()).into(),
        }
    }

    /// 10 to a power.
    #[inline]
    pub fn power_of_ten(exponent: u32) -> Self {
        10i64.checked_pow(exponent).map_or_else(|| BigInt::from(10).pow(exponent).into(), Self::from)
    }

    /// About its value in units of 2^`exponent`. That may be 0 or infinite.
    #[inline]
    #[expect(clippy::cast_precision_loss, reason = "rounding is the point")]
    pub fn float(&self, exponent: i64) -> f64 {
        match &self.0 {
            Small(0) => 0.0,
            Small(value) => *value as f64 * power_of_two(-exponent),
            Big(value) => {
                let mut digits = value.iter_u64_digits().rev().map(|digit| digit as f64);
                let top = digits.next().unwrap_or(0.0) + digits.next().unwrap_or(0.0) * power_of_two(-64);
                let size = top * power_of_two(64 * (self.words() - 1).cast_signed() as i64 - exponent);
                if value.sign() == Sign::Minus { -size } else { size }
            }
        }
    }

    /// About its quotient by `other`, which is not 0.
    pub fn over(&self, other: &Self) -> f64 {
        let exponent = other.bits().cast_signed();
        self.float(exponent) / other.float(exponent)
    }
}

/// 2^`exponent`. It is 0 or infinite where a float cannot hold it.
#[inline]
pub fn power_of_two(exponent: i64) -> f64 {
    f64::from_bits((exponent.clamp(-1023, 1024) + 1023).cast_unsigned() << 52)
}

impl Default for Int {
    fn default() -> Self {
        Self::ZERO
    }
}

impl From<i64> for Int {
    #[inline]
    fn from(value: i64) -> Self {
        Self(if is_small(value) { Small(value) } else { Big(value.into()) })
    }
}

impl From<BigInt> for Int {
    #[inline]
    fn from(value: BigInt) -> Self {
        Self(i64::try_from(&value).ok().filter(|&value| is_small(value)).map_or(Big(value), Small))
    }
}

impl From<BigUint> for Int {
    #[inline]
    fn from(value: BigUint) -> Self {
        BigInt::from(value).into()
    }
}

impl Ord for Int {
    #[inline]
    fn cmp(&self, other: &Self) -> Ordering {
        match (&self.0, &other.0) {
            (Small(own), Small(other)) => own.cmp(other),
            (Big(own), Big(other)) => own.cmp(other),
            (Big(own), Small(_)) => own.sign().cmp(&Sign::NoSign),
            (Small(_), Big(other)) => Sign::NoSign.cmp(&other.sign()),
        }
    }
}

impl PartialOrd for Int {
    #[inline]
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl AddAssign<&Self> for Int {
    #[inline]
    fn add_assign(&mut self, other: &Self) {
        self.add_signed(other, 1);
    }
}

impl SubAssign<&Self> for Int {
    #[inline]
    fn sub_assign(&mut self, other: &Self) {
        self.add_signed(other, -1);
    }
}

impl Add<&Self> for Int {
    type Output = Self;

    #[inline]
    fn add(mut self, other: &Self) -> Self {
        self += other;
        self
    }
}

impl Sub<&Self> for Int {
    type Output = Self;

    #[inline]
    fn sub(mut self, other: &Self) -> Self {
        self -= other;
        self
    }
}

impl Neg for Int {
    type Output = Self;

    #[inline]
    fn neg(self) -> Self {
        Self(match self.0 {
            Small(value) => Small(-value),
            Big(value) => Big(-value),
        })
    }
}

impl Mul for &Int {
    type Output = Int;

    #[inline]
    fn mul(self, other: Self) -> Int {
        let small = self.small().zip(other.small()).and_then(|(own, other)| own.checked_mul(other));
        small.map_or_else(|| (&*self.big() * &*other.big()).into(), Int::from)
    }
}

impl Shl<u64> for Int {
    type Output = Self;

    #[inline]
    fn shl(self, bits: u64) -> Self {
        if bits == 0 { self } else { (&*self.big() << bits).into() }
    }
}

/// Rounds down.
impl Shr<u64> for Int {
    type Output = Self;

    #[inline]
    fn shr(self, bits: u64) -> Self {
        match self.0 {
            Small(value) => Self(Small(value >> bits.min(63))),
            Big(value) => (value >> bits).into(),
        }
    }
}

#[cfg(test)]
mod tests {
    use num_bigint::BigInt;
    use num_integer::Integer;

    use super::Int;

    #[test]
    fn it_agrees_with_big_integers_around_the_edge_of_a_word() {
        let sizes = [0, 1, 31, 61, 62, 63, 64, 65, 128].map(|bits| BigInt::from(1) << bits);
        let near = sizes.iter().flat_map(|size: &BigInt| [size - 1, size.clone(), size + 1]);
        let values: Vec<BigInt> = near.flat_map(|value| [-&value, value]).collect();
        for (one, two) in values.iter().flat_map(|one| values.iter().map(move |two| (one, two))) {
            let [a, b] = [one, two].map(|value| Int::from(value.clone()));
            assert_eq!(a.clone() + &b, (one + two).into());
            assert_eq!(a.clone() - &b, (one - two).into());
            assert_eq!(&a * &b, (one * two).into());
            assert_eq!(a.cmp(&b), one.cmp(two));
            assert_eq!(a.clone() >> 3, (one >> 3u8).into());
            if b > Int::ZERO {
                assert_eq!(a.div_floor(&b), one.div_floor(two).into());
            }
            let float: f64 = one.to_string().parse().unwrap();
            assert!((8.0 * a.float(3) - float).abs() <= float.abs() * 1e-15);
        }
    }
}
