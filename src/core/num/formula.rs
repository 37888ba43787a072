//! Solves a recurrence whose roots are integers, as a sum of terms `c · n^degree · root^n`.
//!
//! Dividing a root out of the recurrence's polynomial leaves a quotient that cancels the terms of every other root.
//! Apply the quotient to the sequence, and to the root's own term. The ratio of the two results is that term's
//! coefficient.

use num_bigint::BigInt;

use super::{Ratio, Recurrence};
use crate::core::{Budget, Error, cost};

/// `coefficient · n^degree · root^n`.
#[derive(Debug, PartialEq, Eq)]
pub struct Term {
    /// Never 0.
    pub coefficient: Ratio,
    /// The power of `n`.
    pub degree: u32,
    /// Never 0.
    pub root: i32,
}

/// A sequence, as far as the integer roots of its recurrence explain it.
pub struct Solution {
    /// The greatest root in size first, a positive one before its negative, and then the highest degree first.
    pub terms: Vec<Term>,
    /// The coefficients of the recurrence that has the other roots. There are none if the terms are the whole formula.
    pub rest: Vec<BigInt>,
}

impl Recurrence {
    /// Finds the terms for every integer root from `-largest` to `largest`. `values` must hold at least the first `self.from` values of the sequence.
    pub(in crate::core) fn solve(
        &self,
        values: &[BigInt],
        largest: i32,
        budget: &mut Budget,
    ) -> Result<Solution, Error> {
        // The recurrence's polynomial, from the highest power down.
        let polynomial: Vec<BigInt> =
            [BigInt::from(1)].into_iter().chain(self.coefficients.iter().map(|c| -c)).collect();
        let order = self.coefficients.len();
        let first = self.from - self.coefficients.len();
        let words = |value: &BigInt| value.iter_u64_digits().len();
        let widest = polynomial.iter().map(words).max().unwrap_or(1);
        let longest = widest + values[..self.from].iter().map(|value| value.iter_u64_digits().len()).max().unwrap_or(1);

        let mut terms = Vec::<Term>::new();
        // What is left of the polynomial once the roots found so far are divided out.
        let mut rest = polynomial.clone();
        for root in (1..=largest).rev().flat_map(|size| [size, -size]) {
            if rest.len() == 1 {
                break;
            }
            budget.spend(cost::multiply(widest, 4))?;
            if &polynomial[order] % root != BigInt::ZERO {
                continue;
            }
            let quotients: Vec<_> =
                std::iter::successors(divide(&polynomial, root), |last| divide(last, root)).collect();
            budget.spend((2 * quotients.len() + 1) * order * cost::multiply(widest, 2))?;
            rest = quotients.iter().fold(rest, |rest, _| divide(&rest, root).unwrap_or(rest));
            let begin = terms.len();
            // Each further division by the root leaves one more power of n uncancelled, from the highest down. The
            // terms already found for this root are subtracted to isolate it.
            for (quotient, degree) in quotients.iter().zip((0..quotients.len() as u32).rev()) {
                budget.spend((quotients.len() + 1) * (order + 64) * cost::multiply(longest, longest))?;
                let apply = |value: &dyn Fn(usize) -> BigInt| -> BigInt {
                    quotient.iter().rev().zip(first..).map(|(factor, n)| factor * value(n)).sum()
                };
                let basis = |degree| apply(&|n| BigInt::from(n).pow(degree) * BigInt::from(root).pow(n as u32));
                let mut left = Ratio::new(&apply(&|n| values[n].clone()), &1.into());
                for Term { coefficient: Ratio { numerator, denominator }, degree, .. } in &terms[begin..] {
                    let above = left.numerator * denominator - numerator * basis(*degree) * &left.denominator;
                    left = Ratio::new(&above, &(left.denominator * denominator));
                }
                if left.numerator != BigInt::ZERO {
                    let coefficient = Ratio::new(&left.numerator, &(left.denominator * basis(degree)));
                    terms.push(Term { coefficient, degree, root });
                }
            }
        }
        Ok(Solution { terms, rest: rest[1..].iter().map(|coefficient| -coefficient).collect() })
    }
}

/// The quotient by `x − root`, if there is no remainder.
fn divide(polynomial: &[BigInt], root: i32) -> Option<Vec<BigInt>> {
    let mut carried = BigInt::ZERO;
    let horner = polynomial.iter().map(|coefficient| {
        carried = &carried * root + coefficient;
        carried.clone()
    });
    let mut quotient: Vec<_> = horner.collect();
    quotient.pop_if(|remainder| *remainder == BigInt::ZERO).map(|_| quotient)
}
