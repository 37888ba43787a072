//! Exact directions, and positions in fixed point.
//!
//! A closed curve at depth 1,000 is a sum of 600-digit terms that cancel, so positions carry as many digits as the
//! steps have. Angles are fractions of a circle, so a direction is a whole number of equal *slices* of it.

use std::fmt;

use astro_float_num::{BigFloat, Consts, RoundingMode};
use hashbrown::HashMap;
use num_bigint::{BigInt, Sign};
use num_integer::Integer;

use super::decimal::Rounded;
use super::geometry::Point;
use crate::core::num::Int;
use crate::core::{Budget, Error, Steps, cost};

/// The bits that a position has beyond those that rounding errors can reach. Nine decimal places need 30.
const SPARE_BITS: u64 = 96;
/// Two positions are the same if they agree to this many bits after the point.
const SIGNIFICANT_BITS: u64 = 64;

/// An angle, as a fraction of degrees.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Degrees {
    /// From 0 to just under 360 times the denominator.
    numerator: u128,
    denominator: u128,
}

impl Degrees {
    /// The greatest denominator. With it, the number of slices for any two angles fits in 128 bits.
    pub const MOST_DENOMINATOR: u64 = 100_000_000_000_000_000;

    /// `None` if the denominator is 0, or in lowest terms is past [`Self::MOST_DENOMINATOR`].
    pub fn new(numerator: i128, denominator: u128) -> Option<Self> {
        let common = numerator.unsigned_abs().gcd(&denominator).max(1);
        let denominator = denominator / common;
        if !(1..=Self::MOST_DENOMINATOR.into()).contains(&denominator) {
            return None;
        }
        let numerator = (numerator / i128::try_from(common).ok()?).rem_euclid(360 * denominator.cast_signed());
        Some(Self { numerator: numerator.cast_unsigned(), denominator })
    }

    /// A whole number of degrees.
    pub fn whole(degrees: u8) -> Self {
        Self { numerator: degrees.into(), denominator: 1 }
    }

    /// The angle as a fraction of a circle, in lowest terms.
    fn of_circle(self) -> (u128, u128) {
        let common = self.numerator.gcd(&(360 * self.denominator));
        (self.numerator / common, 360 * self.denominator / common)
    }
}

/// As a decimal where that is exact, and otherwise as a fraction.
impl fmt::Display for Degrees {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { numerator, denominator } = *self;
        match (0..=17).map(|places| (places as usize, 10u128.pow(places))).find(|(_, power)| power % denominator == 0) {
            Some((0, _)) => write!(out, "{numerator}"),
            Some((places, power)) => {
                write!(out, "{}.{:0places$}", numerator / denominator, numerator % denominator * (power / denominator))
            }
            None => write!(out, "{numerator}/{denominator}"),
        }
    }
}

/// A direction or a turn, anticlockwise. Its two highest bits are a number of right angles, and the others are the
/// slices that follow.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Turn(u128);

impl Turn {
    const RIGHT_ANGLE: u128 = 1 << 126;

    pub const fn right_angles(count: u8) -> Self {
        Self(Self::RIGHT_ANGLE.wrapping_mul(count as u128))
    }

    /// Its whole right angles.
    #[inline]
    pub fn quadrant(self) -> usize {
        (self.0 / Self::RIGHT_ANGLE) as usize
    }

    /// A `shift` that is turned by its right angles.
    #[inline]
    pub fn of_small(self, [x, y]: [i64; 2]) -> [i64; 2] {
        let [cosine, sine] = [[1, 0], [0, 1], [-1, 0], [0, -1]][self.quadrant()];
        [x * cosine - y * sine, x * sine + y * cosine]
    }

    /// The slices past the last right angle.
    #[inline]
    pub fn slices(self) -> u128 {
        self.0 % Self::RIGHT_ANGLE
    }
}

/// A position or a shift, in units of 2^-[`Plane::bits`].
#[derive(Clone, Default)]
pub struct Vector(pub [Int; 2]);

impl Vector {
    #[inline]
    pub fn is_zero(&self) -> bool {
        self.0[0].is_zero() && self.0[1].is_zero()
    }

    /// Adds a `shift` that is turned by the right angles in `turn`, but not by its slices.
    #[inline]
    pub fn add_squarely(&mut self, shift: &Self, turn: Turn) {
        let quadrant = turn.quadrant();
        self.0[0].add_signed(&shift.0[quadrant % 2], [1, -1, -1, 1][quadrant]);
        self.0[1].add_signed(&shift.0[1 - quadrant % 2], [1, 1, -1, -1][quadrant]);
    }

    #[inline]
    pub fn add_small(&mut self, [x, y]: [i64; 2]) {
        self.0[0].add_small(x);
        self.0[1].add_small(y);
    }

    #[inline]
    pub fn subtract(&mut self, other: &Self) {
        self.add_squarely(other, Turn::right_angles(2));
    }

    /// The bits in its longer coordinate.
    pub fn bits(&self) -> u64 {
        self.0[0].bits().max(self.0[1].bits())
    }

    #[inline]
    pub fn words(&self) -> usize {
        self.0[0].words() + self.0[1].words()
    }

    /// As floats, divided by 2^`exponent`.
    #[inline]
    pub fn float(&self, exponent: i64) -> Point {
        [self.0[0].float(exponent), self.0[1].float(exponent)]
    }
}

/// A circle cut into equal slices. The turtle's angle, its heading and a right angle are each a whole number of them.
#[derive(Clone, Copy)]
pub struct Circle {
    in_right_angle: u128,
}

impl Circle {
    pub fn new(angle: Degrees, heading: Degrees) -> Self {
        Self { in_right_angle: angle.of_circle().1.lcm(&heading.of_circle().1).lcm(&4) / 4 }
    }

    /// The turn by `angle`, and its inverse. It must be one of the two that [`Self::new`] was given.
    pub fn turns(self, angle: Degrees) -> [Turn; 2] {
        let (numerator, denominator) = angle.of_circle();
        [numerator, (denominator - numerator) % denominator].map(|numerator| {
            let (quadrant, slices) =
                (numerator * (4 * self.in_right_angle / denominator)).div_rem(&self.in_right_angle);
            Turn(quadrant * Turn::RIGHT_ANGLE + slices)
        })
    }

    #[inline]
    pub fn add(self, one: Turn, two: Turn) -> Turn {
        let sum = Turn(one.0.wrapping_add(two.0));
        let carried = sum.0.wrapping_add(Turn::RIGHT_ANGLE - self.in_right_angle);
        if sum.slices() < self.in_right_angle { sum } else { Turn(carried) }
    }

    /// The cosine and the sine.
    #[inline]
    #[expect(clippy::cast_precision_loss, reason = "rounding is the point")]
    pub fn float(self, turn: Turn) -> Point {
        static UPRIGHT: [Point; 4] = [[1.0, 0.0], [0.0, 1.0], [-1.0, 0.0], [0.0, -1.0]];
        if turn.slices() == 0 {
            return UPRIGHT[turn.quadrant()];
        }
        let (y, x) = (turn.slices() as f64 / self.in_right_angle as f64 * std::f64::consts::FRAC_PI_2).sin_cos();
        [[x, y], [-y, x], [-x, -y], [y, -x]][turn.quadrant()]
    }
}

/// Rotates vectors, in fixed point.
pub struct Plane {
    pub circle: Circle,
    /// The bits after the point. Right angles need none.
    pub bits: u64,
    /// The unit vectors of 1, 2, 4 and so on slices, as far as they have been needed.
    powers: Vec<Vector>,
    /// The unit vectors of the numbers of slices that have been needed.
    units: HashMap<u128, Vector>,
}

impl Plane {
    /// For a curve of so many steps. Each step adds an error of at most a unit in the last place for each slice.
    pub fn new(circle: Circle, steps: &Int) -> Self {
        let bits = match circle.in_right_angle {
            1 => 0,
            slices => (steps.bits() + u64::from((4 * slices).ilog2()) + SPARE_BITS).next_multiple_of(64),
        };
        Self { circle, bits, powers: Vec::new(), units: HashMap::new() }
    }

    /// One step along the x axis.
    pub fn step(&self) -> Vector {
        Vector([Int::ONE << self.bits, Int::ZERO])
    }

    /// More than any rounding error, but far less than can be printed.
    pub fn tolerance(&self) -> Int {
        self.bits.checked_sub(SIGNIFICANT_BITS).map_or(Int::ZERO, |bits| Int::ONE << bits)
    }

    /// A coordinate without the bits that rounding errors can reach. It is rounded to the nearest.
    pub fn significant(&self, value: &Int) -> Int {
        match self.bits.checked_sub(SIGNIFICANT_BITS + 1) {
            Some(bits) => ((value.clone() >> bits) + &Int::ONE) >> 1,
            None => value.clone(),
        }
    }

    /// A coordinate as it is printed.
    #[inline]
    pub fn rounded(&self, value: Int, budget: &mut Budget) -> Result<Rounded, Error> {
        budget.spend(if self.bits == 0 { cost::ITEM } else { 8 * cost::JOB + Steps::of(8 * value.words()) })?;
        Ok(Rounded::new(value, self.bits))
    }

    /// A `shift` that is turned by some slices.
    pub fn turned(&mut self, shift: &Vector, slices: u128, budget: &mut Budget) -> Result<Vector, Error> {
        if !self.units.contains_key(&slices) {
            budget.keeping(|budget| self.learn(slices, budget))?;
        }
        product(shift, &self.units[&slices], self.bits, budget)
    }

    /// Works out the unit vector of some slices, as a product of the powers.
    fn learn(&mut self, slices: u128, budget: &mut Budget) -> Result<(), Error> {
        let bytes = 4 * size_of::<Vector>() + self.bits as usize / 4;
        let mut unit = self.step();
        for bit in 0..=slices.ilog2() as usize {
            if bit == self.powers.len() {
                budget.hold(bytes)?;
                let power = self.powers.last().map(|last| product(last, last, self.bits, budget));
                self.powers.push(power.unwrap_or_else(|| self.one_slice(budget))?);
            }
            if slices >> bit & 1 == 1 {
                unit = product(&unit, &self.powers[bit], self.bits, budget)?;
            }
        }
        budget.hold(bytes)?;
        self.units.insert(slices, unit);
        Ok(())
    }

    /// The unit vector of one slice, which is less than a right angle.
    fn one_slice(&self, budget: &mut Budget) -> Result<Vector, Error> {
        let precision = self.bits as usize + 128;
        budget.spend(cost::cosine_and_sine(precision / 64))?;
        let rounding = RoundingMode::None;
        let mut constants = Consts::new().expect("there is memory for π");
        let half_of_the_slices = BigFloat::from_u128(2 * self.circle.in_right_angle, precision);
        let angle = constants.pi(precision, rounding).div(&half_of_the_slices, precision, rounding);
        let fixed = |value: BigFloat| {
            let (digits, _, _, exponent, _) = value.as_raw_parts().expect("a sine or a cosine is finite");
            let bytes: Vec<u8> = digits.iter().flat_map(|digit| digit.to_le_bytes()).collect();
            // The mantissa's point lies before its first digit, and the value is under 1.
            let dropped = 8 * bytes.len() as u64 + u64::from(exponent.min(0).unsigned_abs()) - u64::from(exponent > 0);
            ((BigInt::from_bytes_le(Sign::Plus, &bytes) << self.bits) >> dropped).into()
        };
        let cosine = angle.cos(precision, rounding, &mut constants);
        Ok(Vector([cosine, angle.sin(precision, rounding, &mut constants)].map(fixed)))
    }
}

/// The product as complex numbers with so many `bits` after the point.
fn product(one: &Vector, two: &Vector, bits: u64, budget: &mut Budget) -> Result<Vector, Error> {
    budget.spend(8 * cost::JOB + 6 * cost::multiply(one.bits() as usize / 64 + 1, two.bits() as usize / 64 + 1))?;
    let [[x, y], [cosine, sine]] = [&one.0, &two.0];
    Ok(Vector([(x * cosine - &(y * sine)) >> bits, (x * sine + &(y * cosine)) >> bits]))
}
