//! Exact directions, and positions in fixed point.
//!
//! A closed curve at depth 1,000 is a sum of 600-digit terms that cancel, so positions carry as many digits as the
//! steps have. Angles are fractions of a circle, so a direction is a whole number of equal *parts* of it.

use astro_float_num::{BigFloat, Consts, RoundingMode};
use hashbrown::HashMap;
use num_bigint::{BigInt, BigUint, Sign};
use num_integer::Integer;

use crate::core::num::words;
use crate::core::{Budget, Error, cost};

/// The bits that a position has beyond those that rounding errors can reach. Nine decimal places need 30.
const SPARE_BITS: u64 = 96;
const BILLION: u32 = 1_000_000_000;

/// An angle, as a fraction of degrees.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Degrees {
    /// From 0 to just under 360 times the denominator.
    numerator: u128,
    denominator: u128,
}

impl Degrees {
    /// So that the parts of a circle that two angles have in common still fit in 128 bits.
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

/// A direction or a turn: a number of parts of the circle, anticlockwise.
pub type Turn = u128;

/// A position or a shift, in units of 2^-[`Plane::bits`].
#[derive(Clone, Default)]
pub struct Vector {
    pub x: BigInt,
    pub y: BigInt,
}

impl Vector {
    pub fn is_zero(&self) -> bool {
        self.x.sign() == Sign::NoSign && self.y.sign() == Sign::NoSign
    }

    pub fn minus(&self, other: &Self) -> Self {
        Self { x: &self.x - &other.x, y: &self.y - &other.y }
    }

    /// The bits in its longer coordinate.
    pub fn bits(&self) -> u64 {
        self.x.bits().max(self.y.bits())
    }

    pub fn words(&self) -> usize {
        words(self.x.magnitude()) + words(self.y.magnitude())
    }
}

/// A circle cut into so many parts that the turtle's angle, its heading and a right angle are each a whole number of them.
#[derive(Clone, Copy)]
pub struct Circle {
    pub parts: Turn,
}

impl Circle {
    pub fn new(angle: Degrees, heading: Degrees) -> Self {
        Self { parts: angle.of_circle().1.lcm(&heading.of_circle().1).lcm(&4) }
    }

    /// One of the two angles that it was made for.
    pub fn turn(self, angle: Degrees) -> Turn {
        let (numerator, denominator) = angle.of_circle();
        numerator * (self.parts / denominator)
    }

    pub fn add(self, one: Turn, two: Turn) -> Turn {
        if one + two < self.parts { one + two } else { one + two - self.parts }
    }

    /// The cosine and the sine.
    #[expect(clippy::cast_precision_loss, reason = "rounding is the point")]
    pub fn float(self, turn: Turn) -> [f64; 2] {
        let (sine, cosine) = (turn as f64 / self.parts as f64 * std::f64::consts::TAU).sin_cos();
        [cosine, sine]
    }
}

/// Turns vectors, to a fixed number of bits.
pub struct Plane {
    pub circle: Circle,
    /// The bits after the point.
    pub bits: u64,
    /// The unit vectors of 1, 2, 4 and so on parts, as far as they have been needed.
    powers: Vec<Vector>,
    /// The unit vectors of the directions in the first quadrant that have been needed.
    units: HashMap<Turn, Vector>,
}

impl Plane {
    /// For a curve of so many steps. Each step adds an error of at most a unit in the last place for each part.
    pub fn new(circle: Circle, steps: &BigUint) -> Self {
        let bits = (steps.bits() + u64::from(circle.parts.ilog2()) + SPARE_BITS).next_multiple_of(64);
        Self { circle, bits, powers: Vec::new(), units: HashMap::new() }
    }

    /// One step along the x axis.
    pub fn step(&self) -> Vector {
        Vector { x: BigInt::from(1) << self.bits, y: BigInt::ZERO }
    }

    /// Adds to `sum` a `shift` that is turned by `turn`.
    pub fn add_turned(
        &mut self,
        sum: &mut Vector,
        shift: &Vector,
        turn: Turn,
        budget: &mut Budget,
    ) -> Result<(), Error> {
        if shift.is_zero() {
            return Ok(());
        }
        budget.spend(2 * cost::JOB + 2 * sum.words().max(shift.words()))?;
        let (quadrant, rest) = turn.div_rem(&(self.circle.parts / 4));
        let turned;
        let Vector { x, y } = if rest == 0 {
            shift
        } else {
            self.learn(rest, budget)?;
            turned = product(shift, &self.units[&rest], self.bits, budget)?;
            &turned
        };
        let old = std::mem::take(sum);
        *sum = match quadrant {
            0 => Vector { x: old.x + x, y: old.y + y },
            1 => Vector { x: old.x - y, y: old.y + x },
            2 => Vector { x: old.x - x, y: old.y - y },
            _ => Vector { x: old.x + y, y: old.y - x },
        };
        Ok(())
    }

    /// Works out the unit vector of a direction, as a product of the powers.
    fn learn(&mut self, turn: Turn, budget: &mut Budget) -> Result<(), Error> {
        if self.units.contains_key(&turn) {
            return Ok(());
        }
        let bytes = 4 * size_of::<Vector>() + self.bits as usize / 4;
        let mut unit = self.step();
        for bit in 0..=turn.ilog2() as usize {
            if bit == self.powers.len() {
                budget.hold(bytes)?;
                let power = self.powers.last().map(|last| product(last, last, self.bits, budget));
                self.powers.push(power.unwrap_or_else(|| self.one_part(budget))?);
            }
            if turn >> bit & 1 == 1 {
                unit = product(&unit, &self.powers[bit], self.bits, budget)?;
            }
        }
        budget.hold(bytes)?;
        self.units.insert(turn, unit);
        Ok(())
    }

    /// The unit vector of one part of the circle, which is less than a right angle.
    fn one_part(&self, budget: &mut Budget) -> Result<Vector, Error> {
        let precision = self.bits as usize + 128;
        budget.spend(cost::cosine_and_sine(precision / 64))?;
        let rounding = RoundingMode::None;
        let mut constants = Consts::new().expect("there is memory for π");
        let half_of_the_parts = BigFloat::from_u128(self.circle.parts / 2, precision);
        let angle = constants.pi(precision, rounding).div(&half_of_the_parts, precision, rounding);
        let fixed = |value: BigFloat| {
            let (digits, _, _, exponent, _) = value.as_raw_parts().expect("a sine or a cosine is finite");
            let bytes: Vec<u8> = digits.iter().flat_map(|digit| digit.to_le_bytes()).collect();
            // The mantissa's point lies before its first digit, and the value is under 1.
            let dropped = 8 * bytes.len() as u64 + u64::from(exponent.min(0).unsigned_abs()) - u64::from(exponent > 0);
            (BigInt::from_bytes_le(Sign::Plus, &bytes) << self.bits) >> dropped
        };
        Ok(Vector {
            x: fixed(angle.cos(precision, rounding, &mut constants)),
            y: fixed(angle.sin(precision, rounding, &mut constants)),
        })
    }

    /// The coordinates in billionths, to the nearest.
    pub fn billionths(&self, position: &Vector, budget: &mut Budget) -> Result<[BigInt; 2], Error> {
        budget.spend(8 * cost::JOB + 6 * position.words())?;
        Ok([&position.x, &position.y].map(|value| (((value * BILLION) >> (self.bits - 1)) + 1) >> 1))
    }
}

/// The product as complex numbers with so many `bits` after the point.
fn product(one: &Vector, two: &Vector, bits: u64, budget: &mut Budget) -> Result<Vector, Error> {
    budget.spend(8 * cost::JOB + 6 * cost::multiply(one.bits() as usize / 64 + 1, two.bits() as usize / 64 + 1))?;
    Ok(Vector { x: (&one.x * &two.x - &one.y * &two.y) >> bits, y: (&one.x * &two.y + &one.y * &two.x) >> bits })
}
