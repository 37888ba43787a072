//! Finds the shortest linear recurrence of a sequence, and proves it.
//!
//! Over the rationals, the numbers in Berlekamp–Massey grow very long. So it runs modulo several primes, and the
//! Chinese remainder theorem joins the results. An unlucky prime cannot give a wrong answer, because the result is
//! checked in exact integers.

use num_bigint::{BigInt, Sign};

use super::add_product;
use crate::core::{Budget, Error, Steps, cost};

const STEPS_TO_FIND_A_PRIME: Steps = Steps(5000);

/// `a(n) = c₁·a(n−1) + … + cₖ·a(n−k)`, with `cₖ` not 0.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Recurrence {
    /// From `c₁` to `cₖ`.
    pub coefficients: Vec<BigInt>,
    /// The least `n`, at least `k`, from which it holds for ever.
    pub from: usize,
}

impl Recurrence {
    /// Finds the shortest recurrence of a sequence. The sequence must be known to obey some recurrence whose order is
    /// at most half the number of `terms`.
    ///
    /// The errors of a candidate recurrence obey that known recurrence too. So if `terms.len() / 2` errors in a row are
    /// 0, all later errors are 0. The candidate is also the shortest, because no recurrence in the integers is shorter
    /// than the shortest one modulo a prime.
    pub(super) fn shortest(terms: &[BigInt], budget: &mut Budget) -> Result<Self, Error> {
        let words: usize = terms.iter().map(|term| term.iter_u64_digits().len()).sum();
        let mut coefficients = Vec::<BigInt>::new();
        let mut modulus = BigInt::from(1);
        for prime in primes() {
            budget.spend(STEPS_TO_FIND_A_PRIME + 3 * cost::ITEM * (terms.len() + words))?;
            let residues: Vec<u64> = terms.iter().map(|term| residue(term, prime)).collect();
            let found = berlekamp_massey(&residues, prime, budget)?;
            // Modulo an unlucky prime the recurrence is shorter than the true one.
            if found.len() < coefficients.len() {
                continue;
            }
            if found.len() > coefficients.len() {
                coefficients = vec![BigInt::ZERO; found.len()];
                modulus = BigInt::from(1);
            }
            budget.spend(found.len() * 4 * cost::multiply(modulus.iter_u64_digits().len(), 4))?;
            if !join(&mut coefficients, &mut modulus, &found, prime) && holds(&coefficients, terms, budget)? {
                let from = coefficients.len();
                while coefficients.pop_if(|last| *last == BigInt::ZERO).is_some() {}
                return Ok(Self { coefficients, from });
            }
        }
        unreachable!("any budget ends before the primes do")
    }

    /// The term that follows `terms`. Terms before the first count as 0.
    pub(super) fn next(coefficients: &[BigInt], terms: &[BigInt], budget: &mut Budget) -> Result<BigInt, Error> {
        // Under a long list of rules, nearly all the coefficients are 0.
        budget.spend(cost::JOB + Steps::of(2 * coefficients.len()))?;
        let mut next = BigInt::ZERO;
        for (coefficient, term) in coefficients.iter().zip(terms.iter().rev()) {
            if *coefficient != BigInt::ZERO {
                add_product(&mut next, coefficient, term, budget)?;
            }
        }
        Ok(next)
    }
}

/// The primes below 2^31, from the greatest. Products of two residues then fit in a word.
fn primes() -> impl Iterator<Item = u64> {
    // These three witnesses settle Miller–Rabin below 2^32 (Jaeschke, 1993).
    let is_prime = |&odd: &u64| {
        let twos = (odd - 1).trailing_zeros();
        [2, 7, 61].into_iter().all(|witness| {
            let first = power(witness, (odd - 1) >> twos, odd);
            let mut squares = std::iter::successors(Some(first), |value| Some(value * value % odd)).take(twos as usize);
            first == 1 || squares.any(|value| value == odd - 1)
        })
    };
    (63..1 << 31).rev().step_by(2).filter(is_prime)
}

fn power(base: u64, exponent: u64, modulus: u64) -> u64 {
    (0..32)
        .rev()
        .fold(1, |result, bit| result * result % modulus * if exponent >> bit & 1 == 1 { base } else { 1 } % modulus)
}

/// From 0 to `prime` − 1, whatever the value's sign.
fn residue(value: &BigInt, prime: u64) -> u64 {
    let of_magnitude = value.iter_u32_digits().rev().fold(0, |rest, digit| (rest << 32 | u64::from(digit)) % prime);
    if value.sign() == Sign::Minus { (prime - of_magnitude) % prime } else { of_magnitude }
}

/// The coefficients of the shortest recurrence that holds modulo `prime` from its own length on.
fn berlekamp_massey(terms: &[u64], prime: u64, budget: &mut Budget) -> Result<Vec<u64>, Error> {
    // Both are connection polynomials: 1 − c₁·x − … − cₖ·x^k.
    let mut current = vec![1];
    let mut earlier = vec![1];
    let mut inverse_error = 1;
    let mut shift = 0;
    for at in 0..terms.len() {
        budget.spend(3 * cost::JOB + cost::ITEM * current.len())?;
        shift += 1;
        let products = current.iter().zip(terms[..=at].iter().rev()).map(|(factor, term)| u128::from(factor * term));
        let error = (products.sum::<u128>() % u128::from(prime)) as u64;
        if error == 0 {
            continue;
        }
        let grows = 2 * (current.len() - 1) <= at;
        let before = grows.then(|| current.clone());
        if grows {
            current.resize(at + 3 - current.len(), 0);
        }
        let factor = prime - error * inverse_error % prime;
        for (coefficient, other) in current[shift..].iter_mut().zip(&earlier) {
            *coefficient = (*coefficient + factor * other) % prime;
        }
        if let Some(before) = before {
            earlier = before;
            inverse_error = power(error, prime - 2, prime);
            shift = 0;
        }
    }
    Ok(current[1..].iter().map(|coefficient| (prime - coefficient) % prime).collect())
}

/// One step of the Chinese remainder theorem. Each value becomes the integer nearest to 0 that keeps its residue modulo
/// `modulus` and has the given residue modulo `prime`. Multiplies `modulus` by `prime`, and returns whether any value
/// changed.
fn join(values: &mut [BigInt], modulus: &mut BigInt, residues: &[u64], prime: u64) -> bool {
    let inverse = power(residue(modulus, prime), prime - 2, prime);
    let mut changed = false;
    for (value, wanted) in values.iter_mut().zip(residues) {
        let times = (wanted + prime - residue(value, prime)) * inverse % prime;
        changed |= times != 0;
        *value += &*modulus * (times.cast_signed() - if times > prime / 2 { prime.cast_signed() } else { 0 });
    }
    *modulus *= prime;
    changed
}

/// Whether a recurrence holds at its first `terms.len() / 2` places.
fn holds(coefficients: &[BigInt], terms: &[BigInt], budget: &mut Budget) -> Result<bool, Error> {
    for at in (coefficients.len()..terms.len()).take(terms.len() / 2) {
        if Recurrence::next(coefficients, &terms[..at], budget)? != terms[at] {
            return Ok(false);
        }
    }
    Ok(true)
}

#[cfg(test)]
mod tests {
    use super::{BigInt, Budget, Recurrence, Steps, primes};

    #[test]
    fn the_primes_are_those_that_trial_division_finds() {
        let by_trial = (0..1u64 << 31).rev().filter(|number| (2..46_341).all(|divisor| number % divisor != 0));
        assert!(primes().take(50).eq(by_trial.take(50)));
    }

    #[test]
    fn unlucky_primes_and_long_coefficients_change_nothing() {
        // Modulo each of the first three primes this is 2^n alone, and its coefficients need several more.
        let unlucky: BigInt = primes().take(3).product();
        let root = BigInt::from(10u8).pow(30);
        let terms: Vec<_> = (0..6).map(|n| BigInt::from(2u8).pow(n) + &unlucky * root.pow(n)).collect();
        let expected = Recurrence { coefficients: vec![&root + 2, &root * -2], from: 2 };
        assert_eq!(Recurrence::shortest(&terms, &mut Budget::new(Steps::MAX, usize::MAX)), Ok(expected));
    }
}
