//! Looks at a sequence so far out that only the greatest roots of its recurrence still matter.
//!
//! Moving on by one term corresponds to multiplying by x. So x^n modulo the recurrence's polynomial gives the terms
//! from n on as combinations of the first ones, and repeated squaring reaches n = 2^64. No root is ever located, so
//! roots that are repeated, complex or of equal size need no care of their own.

use num_bigint::BigInt;

use super::{Sequence, add_product, keep};
use crate::core::{Budget, Error, Steps, cost};

/// The sequence is looked at from the terms n = 2^64 and n = 2^72.
const DOUBLINGS: [u32; 2] = [64, 72];

/// Integers that are each to be multiplied by 2^`exponent`.
#[derive(Clone)]
pub struct Scaled {
    pub values: Vec<BigInt>,
    pub exponent: i128,
}

/// The greatest modulus among the roots of the recurrence with these `coefficients`, or 0 if there are none.
#[expect(clippy::cast_precision_loss, reason = "rounding is the point")]
pub fn greatest_modulus(coefficients: &[BigInt], budget: &mut Budget) -> Result<f64, Error> {
    if coefficients.is_empty() {
        return Ok(0.0);
    }
    // The size of x^n is that modulus to the n, times a factor whose n-th root is as good as 1.
    let [power, _] = budget.with_scratch(|budget| far_powers(coefficients, 0, budget))?;
    let bits = power.exponent + i128::from(longest(&power.values));
    Ok((bits as f64 / f64::from(DOUBLINGS[0]).exp2()).exp2())
}

impl Sequence {
    /// For n = 2^64 and for n = 2^72: `count` terms from the place n + `first` on. The recurrence must hold from
    /// `first`.
    pub fn far_terms(&mut self, first: usize, count: usize, budget: &mut Budget) -> Result<[Scaled; 2], Error> {
        let order = self.recurrence.coefficients.len();
        self.extend_to(first + count + order, budget)?;
        // The greatest root may contribute very little to the first terms. The sums below then nearly cancel, and may
        // lose as many bits as those terms have.
        let cancelled_bits = longest(&self.terms[first..first + order]);
        let mut powers = far_powers(&self.recurrence.coefficients, cancelled_bits + 64, budget)?;
        for Scaled { values, .. } in &mut powers {
            let factors = std::mem::take(values);
            for from in first..first + count {
                let mut term = BigInt::ZERO;
                budget.spend(Steps::of(order))?;
                for (place, factor) in nonzero(&factors) {
                    add_product(&mut term, factor, &self.terms[from + place], budget)?;
                }
                keep(values, term, budget)?;
            }
        }
        Ok(powers)
    }
}

/// The coefficients, from the constant up, of x^n modulo the recurrence's polynomial, for both far places. Each
/// coefficient that matters is correct to more than `right_bits` bits.
///
/// How many bits the squarings lose depends on how close the roots lie. So the work is done again with more to spare,
/// until two results agree.
fn far_powers(coefficients: &[BigInt], right_bits: u64, budget: &mut Budget) -> Result<[Scaled; 2], Error> {
    // The coefficient of x^i is smaller than the constant by about the greatest root to the i, but matters as much.
    let order = coefficients.len() as u64;
    let spread = (1..).zip(coefficients).map(|(place, value)| value.bits() * order / place).max().unwrap_or(0);
    let wanted = right_bits + spread + 32;

    let mut spare = 96;
    let mut last = powers_to(wanted + spare, coefficients, budget)?;
    loop {
        spare *= 2;
        let next = powers_to(wanted + spare, coefficients, budget)?;
        if last.iter().zip(&next).all(|(last, next)| agree(last, next, wanted)) {
            return Ok(next);
        }
        last = next;
    }
}

/// The powers that [`far_powers`] gives, keeping only the highest `bits` after each squaring.
fn powers_to(bits: u64, coefficients: &[BigInt], budget: &mut Budget) -> Result<[Scaled; 2], Error> {
    // A square has twice as many coefficients, of twice as many bits, and reducing it lengthens them further.
    budget.hold(coefficients.len() * (bits as usize + 4 * size_of::<BigInt>()))?;
    let mut power = Scaled { values: vec![BigInt::ZERO, 1.into()], exponent: 0 };
    let mut double = |times: u32| {
        for _ in 0..times {
            let square = square_modulo(&power.values, coefficients, budget)?;
            let dropped = longest(&square).saturating_sub(bits);
            // Rounding towards 0 lets a negligible coefficient become 0, and zeros cost nothing.
            let shorten = |value: BigInt| BigInt::from_biguint(value.sign(), value.magnitude() >> dropped);
            let values = square.into_iter().map(shorten).collect();
            power = Scaled { values, exponent: 2 * power.exponent + i128::from(dropped) };
        }
        Ok::<_, Error>(power.clone())
    };
    Ok([double(DOUBLINGS[0])?, double(DOUBLINGS[1] - DOUBLINGS[0])?])
}

fn square_modulo(polynomial: &[BigInt], coefficients: &[BigInt], budget: &mut Budget) -> Result<Vec<BigInt>, Error> {
    budget.spend(2 * cost::JOB * (polynomial.len() + coefficients.len()))?;
    let mut square = vec![BigInt::ZERO; 2 * polynomial.len()];
    let factors = nonzero(polynomial);
    for (index, &(place, factor)) in factors.iter().enumerate() {
        add_product(&mut square[2 * place], factor, factor, budget)?;
        let doubled = factor << 1;
        for &(other_place, other) in &factors[index + 1..] {
            add_product(&mut square[place + other_place], &doubled, other, budget)?;
        }
    }
    let order = coefficients.len();
    let coefficients = nonzero(coefficients);
    for place in (order..square.len()).rev() {
        let Some(top) = square.pop().filter(|top| *top != BigInt::ZERO) else { continue };
        for &(back, coefficient) in &coefficients {
            add_product(&mut square[place - back - 1], &top, coefficient, budget)?;
        }
    }
    Ok(square)
}

/// Whether two polynomials are equal in the highest `bits` of their greatest coefficient.
fn agree(coarse: &Scaled, fine: &Scaled, bits: u64) -> bool {
    let Some(shift) =
        u64::try_from(coarse.exponent - fine.exponent).ok().filter(|&shift| shift < longest(&fine.values))
    else {
        return false;
    };
    let doubtful_bits = longest(&fine.values).saturating_sub(bits);
    coarse.values.iter().zip(&fine.values).all(|(coarse, fine)| ((coarse << shift) - fine).bits() <= doubtful_bits)
}

/// The values that are not 0, with their places. Under a long list of rules, they are few.
fn nonzero(values: &[BigInt]) -> Vec<(usize, &BigInt)> {
    values.iter().enumerate().filter(|(_, value)| **value != BigInt::ZERO).collect()
}

/// The bits in the greatest of some numbers.
fn longest(values: &[BigInt]) -> u64 {
    values.iter().map(BigInt::bits).max().unwrap_or(0)
}

#[cfg(test)]
mod tests {
    use super::{BigInt, Budget, Steps, greatest_modulus};

    #[test]
    fn repeated_roots_and_roots_of_equal_modulus_give_every_digit() {
        let golden = f64::midpoint(1.0, 5f64.sqrt());
        // Each case is some factors, from the highest power down, and the greatest modulus among their roots.
        let cases: [(&[&[i64]], f64); 8] = [
            (&[&[1, -1, -1]], golden),
            (&[&[1, -1, -1][..]; 9], golden),
            (&[&[1, -1, -1], &[1, 1, -1], &[1, 1, -1], &[1, 0, 3, 0, 1]], golden),
            (&[&[1, 0, 0, 0, 0, 0, 0, 0, -2][..]; 3], 2f64.powf(0.125)),
            (&[&[1, -2, 5], &[1, -2, 5], &[1, 0, -5]], 5f64.sqrt()),
            (&[&[1, 1, 1][..]; 6], 1.0),
            (&[&[1, 0, -1_000_000_000_001], &[1, 0, 1_000_000_000_000]], 1_000_000_000_001f64.sqrt()),
            (&[&[1, 0, -1, -1], &[1, 0, 1]], 1.324_717_957_244_746),
        ];
        for (factors, expected) in cases {
            let product = factors.iter().fold(vec![BigInt::from(1)], |product, factor| {
                let mut next = vec![BigInt::ZERO; product.len() + factor.len() - 1];
                for (place, one) in product.iter().enumerate() {
                    next[place..].iter_mut().zip(*factor).for_each(|(sum, two)| *sum += one * two);
                }
                next
            });
            let coefficients: Vec<_> = product[1..].iter().map(|coefficient| -coefficient).collect();
            let found = greatest_modulus(&coefficients, &mut Budget::new(Steps::MAX, usize::MAX)).unwrap();
            assert!((found / expected - 1.0).abs() < 1e-14, "{factors:?} gave {found}");
        }
    }
}
