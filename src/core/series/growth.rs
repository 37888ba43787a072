//! How fast a sequence grows, as the roots of its recurrence say.

use crate::core::num::{Ratio, Sequence, Solution, Term, greatest_modulus};
use crate::core::{Budget, Error};

/// Two moduli that were worked out as floats surely differ if their ratio is below this.
const CLEARLY_LESS: f64 = 1.0 - 1e-13;

/// A sequence with what is known of its roots.
pub struct Growing {
    pub sequence: Sequence,
    /// The terms of its formula for the integer roots, in the order of [`Solution::terms`].
    pub terms: Vec<Term>,
    /// The greatest modulus among the other roots, if there are any.
    pub other_roots: Option<f64>,
}

impl Growing {
    pub fn new(sequence: Sequence, Solution { terms, rest }: Solution, budget: &mut Budget) -> Result<Self, Error> {
        let other_roots = (!rest.is_empty()).then(|| greatest_modulus(&rest, budget)).transpose()?;
        Ok(Self { sequence, terms, other_roots })
    }

    /// The greatest modulus among all its roots, or 0 if it has none.
    pub fn growth(&self) -> f64 {
        self.other_roots.unwrap_or(0.0).max(self.terms.first().map_or(0.0, |term| term.root.abs().into()))
    }

    pub fn is_slower_than(&self, other: &Self) -> bool {
        self.growth() < CLEARLY_LESS * other.growth()
    }

    /// The term that grows fastest, if no other root is clearly greater.
    pub fn leading_term(&self) -> Option<&Term> {
        self.terms.first().filter(|term| f64::from(term.root) >= CLEARLY_LESS * self.growth())
    }

    /// The only value that a sequence with these `terms` can tend to when it is divided by this one. It is known only
    /// if there is a leading term.
    pub fn mean_share(&self, terms: &[Term]) -> Option<Ratio> {
        let Term { coefficient: Ratio { numerator, denominator }, root, degree } = self.leading_term()?;
        Some(terms.iter().find(|term| (term.root, term.degree) == (*root, *degree)).map_or_else(Ratio::zero, |term| {
            Ratio::new(&(&term.coefficient.numerator * denominator), &(&term.coefficient.denominator * numerator))
        }))
    }

    /// Whether nothing in it that changes sign or turns can keep up with a `leading` term.
    pub fn is_steady_beside(&self, leading: &Term) -> bool {
        self.terms.iter().all(|term| (term.root, term.degree) != (-leading.root, leading.degree))
            && self.other_roots.is_none_or(|modulus| modulus < CLEARLY_LESS * f64::from(leading.root))
    }
}
