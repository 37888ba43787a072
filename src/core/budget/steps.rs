//! The unit of time in a budget.

use std::fmt::{self, Display};
use std::iter::Sum;
use std::ops::{Add, AddAssign, Div, Mul, Sub};

/// An amount of work. A step is about a nanosecond on a 2 GHz core.
///
/// Its arithmetic saturates, so a price that is too large to hold is too large for any budget.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Steps(pub u64);

impl Steps {
    /// No work.
    pub const ZERO: Self = Self(0);
    /// More than any budget has.
    pub const MAX: Self = Self(u64::MAX);

    /// One step for each of so many things.
    #[inline]
    pub const fn of(count: usize) -> Self {
        Self(count as u64)
    }
}

impl Add for Steps {
    type Output = Self;

    #[inline]
    fn add(self, other: Self) -> Self {
        Self(self.0.saturating_add(other.0))
    }
}

impl AddAssign for Steps {
    #[inline]
    fn add_assign(&mut self, other: Self) {
        *self = *self + other;
    }
}

impl Sub for Steps {
    type Output = Self;

    #[inline]
    fn sub(self, other: Self) -> Self {
        Self(self.0.saturating_sub(other.0))
    }
}

impl Mul<usize> for Steps {
    type Output = Self;

    #[inline]
    fn mul(self, times: usize) -> Self {
        Self(self.0.saturating_mul(times as u64))
    }
}

impl Mul<Steps> for usize {
    type Output = Steps;

    #[inline]
    fn mul(self, each: Steps) -> Steps {
        each * self
    }
}

impl Div<usize> for Steps {
    type Output = Self;

    #[inline]
    fn div(self, parts: usize) -> Self {
        Self(self.0 / parts as u64)
    }
}

impl Sum for Steps {
    fn sum<I: Iterator<Item = Self>>(all: I) -> Self {
        all.fold(Self::ZERO, Add::add)
    }
}

impl Display for Steps {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(out)
    }
}
