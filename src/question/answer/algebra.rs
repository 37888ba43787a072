//! Writes formulas as sympy, PARI/GP and Sage all read them.

use std::fmt::{self, Display};

use num_bigint::{BigInt, Sign};

use super::{Decimal, Printer};
use crate::core::{Ratio, Term};

/// A sum of products. It is 0 if there are none.
pub struct Sum(Vec<Product>);

/// `±numerator/denominator*factor*factor`. A part that is 1 is left out.
struct Product {
    is_negative: bool,
    numerator: Option<Decimal>,
    denominator: Option<Decimal>,
    factors: Vec<String>,
}

/// One polynomial in `x` over another.
pub struct Fraction {
    numerator: Sum,
    denominator: Sum,
}

impl Sum {
    pub fn of_ratio(ratio: Ratio, printer: &Printer) -> Self {
        Self(vec![Product::new(ratio, Vec::new(), printer)])
    }

    /// A formula in `n`.
    pub fn of_terms(terms: Vec<Term>, printer: &Printer) -> Self {
        let product = |Term { coefficient, degree, root }| {
            let exponential = match root {
                1 => None,
                ..=0 => Some(format!("({root})^n")),
                _ => Some(format!("{root}^n")),
            };
            Product::new(coefficient, power("n", degree as usize).into_iter().chain(exponential).collect(), printer)
        };
        Self(terms.into_iter().map(product).collect())
    }

    /// A polynomial in `x`, from the constant up.
    fn polynomial(coefficients: impl IntoIterator<Item = BigInt>, printer: &Printer) -> Self {
        let product = |(degree, numerator)| {
            Product::new(Ratio { numerator, denominator: 1.into() }, Vec::from_iter(power("x", degree)), printer)
        };
        Self(coefficients.into_iter().enumerate().filter(|(_, value)| *value != BigInt::ZERO).map(product).collect())
    }
}

impl Fraction {
    /// The generating function with this `numerator`, whose terms obey the recurrence with these `coefficients`.
    pub fn generating(numerator: Vec<BigInt>, coefficients: &[BigInt], printer: &Printer) -> Self {
        let denominator = [BigInt::from(1)].into_iter().chain(coefficients.iter().map(|coefficient| -coefficient));
        Self { numerator: Sum::polynomial(numerator, printer), denominator: Sum::polynomial(denominator, printer) }
    }
}

impl Product {
    fn new(Ratio { numerator, denominator }: Ratio, factors: Vec<String>, printer: &Printer) -> Self {
        let one = BigInt::from(1);
        let is_bare = denominator == one && numerator.magnitude() == one.magnitude() && !factors.is_empty();
        Self {
            is_negative: numerator.sign() == Sign::Minus,
            numerator: (!is_bare).then(|| printer.decimal(numerator.into_parts().1)),
            denominator: (denominator != one).then(|| printer.decimal(denominator.into_parts().1)),
            factors,
        }
    }
}

/// `None` for the power 0.
fn power(variable: &str, degree: usize) -> Option<String> {
    match degree {
        0 => None,
        1 => Some(variable.to_owned()),
        _ => Some(format!("{variable}^{degree}")),
    }
}

impl Display for Sum {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Some((first, others)) = self.0.split_first() else { return out.write_str("0") };
        write!(out, "{}{first}", if first.is_negative { "-" } else { "" })?;
        others.iter().try_for_each(|product| write!(out, " {} {product}", if product.is_negative { '-' } else { '+' }))
    }
}

/// Without its sign.
impl Display for Product {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.numerator.iter().try_for_each(|numerator| numerator.fmt(out))?;
        self.denominator.iter().try_for_each(|denominator| write!(out, "/{denominator}"))?;
        let mut times = if self.numerator.is_some() { "*" } else { "" };
        for factor in &self.factors {
            write!(out, "{times}{factor}")?;
            times = "*";
        }
        Ok(())
    }
}

impl Display for Fraction {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { numerator, denominator } = self;
        match (numerator.0.len(), denominator.0.len()) {
            (_, 1) => numerator.fmt(out),
            (1, _) => write!(out, "{numerator}/({denominator})"),
            _ => write!(out, "({numerator})/({denominator})"),
        }
    }
}
