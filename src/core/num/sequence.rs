//! An endless sequence of integers, known by its first terms and its recurrence.

use num_bigint::{BigInt, BigUint};
use num_integer::Integer;

use super::{Recurrence, add_product, bytes_of, keep};
use crate::core::{Budget, Error, cost};

/// The default sequence is all zeros.
#[derive(Default, Clone)]
pub struct Sequence {
    /// The first terms. They include at least every term before the recurrence begins to hold.
    pub terms: Vec<BigInt>,
    /// The shortest recurrence that the sequence obeys.
    pub recurrence: Recurrence,
}

impl Sequence {
    /// The sequence must be known to obey a recurrence that holds for ever from halfway through the `terms`.
    pub fn new(terms: Vec<BigInt>, budget: &mut Budget) -> Result<Self, Error> {
        Ok(Self { recurrence: Recurrence::shortest(&terms, budget)?, terms })
    }

    /// The memory that it takes.
    pub fn bytes(&self) -> usize {
        let lists = [&self.terms, &self.recurrence.coefficients];
        lists.into_iter().map(|list| size_of::<BigInt>() * list.capacity() + bytes_of(list)).sum()
    }

    /// Works out further terms until there are at least `length`.
    pub fn extend_to(&mut self, length: usize, budget: &mut Budget) -> Result<(), Error> {
        while self.terms.len() < length {
            let next = Recurrence::next(&self.recurrence.coefficients, &self.terms, budget)?;
            keep(&mut self.terms, next, budget)?;
        }
        Ok(())
    }

    /// `self + other × weight`. Roots may cancel in a sum, so its recurrence is sought afresh.
    pub fn plus(mut self, mut other: Self, weight: &BigInt, budget: &mut Budget) -> Result<Self, Error> {
        if *weight == BigInt::ZERO {
            return Ok(self);
        }
        // The product of the two recurrences' polynomials serves for the sum, once both have begun to hold.
        let recurrences = [&self.recurrence, &other.recurrence];
        let order: usize = recurrences.iter().map(|recurrence| recurrence.coefficients.len()).sum();
        let delay = recurrences.iter().map(|recurrence| recurrence.from - recurrence.coefficients.len()).max();
        let length = 2 * (delay.unwrap_or(0) + order);
        self.extend_to(length, budget)?;
        other.extend_to(length, budget)?;

        let mut terms = Vec::new();
        for (mut sum, term) in self.terms.into_iter().zip(&other.terms).take(length) {
            add_product(&mut sum, weight, term, budget)?;
            keep(&mut terms, sum, budget)?;
        }
        let was_zero = self.recurrence.from == 0;
        if was_zero { Ok(Self { terms, recurrence: other.recurrence }) } else { Self::new(terms, budget) }
    }

    /// The numerator of its generating function, from the constant up. The denominator is 1 − c₁·x − … − cₖ·x^k, and the
    /// two have no common factor, because the recurrence is the shortest.
    pub fn numerator(&self, budget: &mut Budget) -> Result<Vec<BigInt>, Error> {
        let mut numerator = Vec::new();
        for (place, term) in self.terms[..self.recurrence.from].iter().enumerate() {
            let foreseen = Recurrence::next(&self.recurrence.coefficients, &self.terms[..place], budget)?;
            keep(&mut numerator, term - foreseen, budget)?;
        }
        Ok(numerator)
    }

    /// The remainder by `modulus` of the term at `index`.
    ///
    /// Moving on by one term corresponds to multiplying by x. So x^index modulo the recurrence's polynomial gives the
    /// far term as a combination of early terms. The polynomial's leading coefficient is 1, so nothing is divided and
    /// the modulus need not be prime.
    pub fn remainder(&self, index: &BigUint, modulus: u64, budget: &mut Budget) -> Result<u64, Error> {
        let Self { terms, recurrence } = self;
        let reduced = |value: &BigInt| value.mod_floor(&modulus.into()).iter_u64_digits().next().unwrap_or(0);
        if let Some(term) = usize::try_from(index).ok().and_then(|index| terms.get(index)) {
            return Ok(reduced(term));
        }
        let add_product = |sum: &mut u64, one: u64, two: u64| {
            *sum = ((u128::from(*sum) + u128::from(one) * u128::from(two)) % u128::from(modulus)) as u64;
        };
        let order = recurrence.coefficients.len();
        let first = recurrence.from - order;
        let coefficients: Vec<u64> = recurrence.coefficients.iter().map(reduced).collect();
        let power = index - first;
        let mut polynomial = vec![1];
        for bit in (0..power.bits()).rev() {
            budget.spend(3 * cost::JOB + 3 * cost::ITEM * order * order)?;
            // Square the polynomial, and multiply it by x if this bit is set.
            let mut square = vec![0; 2 * polynomial.len()];
            for (at, &one) in (usize::from(power.bit(bit))..).zip(&polynomial) {
                square[at..].iter_mut().zip(&polynomial).for_each(|(sum, &two)| add_product(sum, one, two));
            }
            while square.len() > order {
                let top = square.pop().unwrap_or(0);
                square.iter_mut().rev().zip(&coefficients).for_each(|(sum, &factor)| add_product(sum, top, factor));
            }
            polynomial = square;
        }
        let mut sum = 0;
        for (&factor, term) in polynomial.iter().zip(&terms[first..]).take(order) {
            add_product(&mut sum, factor, reduced(term));
        }
        Ok(sum)
    }
}
