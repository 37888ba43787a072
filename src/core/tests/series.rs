//! Series against the oracle, and their recurrences and formulas against `count` far beyond their own terms.

use fastrand::Rng;
use num_bigint::BigInt;

use super::draw::{random_fractal, random_text, varied};
use super::{ample, count, oracle, pattern, whole};
use crate::core::{Fractal, Ratio, Term, series};

fn at_depth(fractal: &Fractal, depth: usize) -> Fractal {
    fractal.restarted(fractal.start().clone(), depth)
}

fn evaluate(terms: &[Term], n: usize) -> Ratio {
    terms.iter().fold(Ratio::new(&0.into(), &1.into()), |sum, Term { coefficient, degree, root }| {
        let term = &coefficient.numerator * BigInt::from(n).pow(*degree) * BigInt::from(*root).pow(n as u32);
        Ratio::new(
            &(sum.numerator * &coefficient.denominator + term * &sum.denominator),
            &(sum.denominator * &coefficient.denominator),
        )
    })
}

/// Whether a square matrix of integers has an inverse, by fraction-free elimination.
fn is_regular(mut rows: Vec<Vec<BigInt>>) -> bool {
    let mut previous = BigInt::from(1);
    for column in 0..rows.len() {
        let Some(found) = (column..rows.len()).find(|&row| rows[row][column] != BigInt::ZERO) else { return false };
        rows.swap(column, found);
        let pivot = rows[column].clone();
        for row in &mut rows[column + 1..] {
            *row = row
                .iter()
                .zip(&pivot)
                .map(|(cell, above)| (cell * &pivot[column] - above * &row[column]) / &previous)
                .collect();
        }
        previous = pivot[column].clone();
    }
    true
}

#[test]
fn random_series() {
    const FAR: usize = 400;
    let (mut rng, mut formulas, mut repeated_roots, mut long) = (Rng::with_seed(9), 0, 0, 0);
    for _ in 0..300 {
        let (block, start) =
            ([(1, 2), (2, 1), (2, 2), (1, 3), (3, 2)][rng.usize(..5)], (rng.usize(1..3), rng.usize(1..4)));
        let (symbols, plain) = (rng.usize(1..=4), rng.bool());
        let fractal = random_fractal(&mut rng, symbols, block, 4, plain);
        let fractal = varied(&mut rng, fractal, start);
        let size = (rng.usize(1..=2), rng.usize(1..=3));
        let text = random_text(&mut rng, &[fractal.alphabet(), &b"?"[..]].concat(), size.0, size.1);
        let context = format!("{text} in {fractal:?}");
        let near = series(&fractal, &pattern(&fractal, &text), &mut ample()).unwrap();
        for (depth, counted) in near.counts.iter().enumerate() {
            let rows = oracle::build(&at_depth(&fractal, depth));
            assert_eq!(
                *counted,
                oracle::matches(&rows, [0, rows.len() - 1, 0, rows[0].len() - 1], &text).len().into(),
                "{context}"
            );
        }

        let deep = at_depth(&fractal, FAR);
        let far = series(&deep, &pattern(&deep, &text), &mut ample()).unwrap();
        assert_eq!(
            (near.counts.len(), &far.recurrence, &far.counts[FAR]),
            (5, &near.recurrence, &count(&deep, &whole(&deep), &text))
        );
        let counts: Vec<_> = far.counts.into_iter().map(BigInt::from).collect();
        let (coefficients, from) = (&near.recurrence.coefficients, near.recurrence.from);
        let holds = |n: usize| {
            coefficients.iter().zip(counts[..n].iter().rev()).map(|(c, a)| c * a).sum::<BigInt>() == counts[n]
        };
        assert!((from..=FAR).all(holds) && (from == coefficients.len() || !holds(from - 1)), "{context}");
        // A shorter recurrence would make these runs of terms depend on each other.
        let runs = counts[from..].windows(coefficients.len().max(1)).take(coefficients.len());
        assert!(is_regular(runs.map(Vec::from).collect()), "{context}");

        for n in near.formula.iter().flat_map(|_| [from - coefficients.len(), from, FAR]) {
            assert_eq!(evaluate(near.formula.as_ref().unwrap(), n), Ratio::new(&counts[n], &1.into()), "{context}");
        }
        // Periods of so few symbols divide 12, and by this depth the rest has all but died away.
        let share = |n: usize| (&counts[n] << 64) / BigInt::from(fractal.size_at(n).0 * fractal.size_at(n).1);
        let mean = (FAR - 11..=FAR).map(share).sum::<BigInt>() / 12;
        let error: BigInt = mean - (&near.frequency.numerator << 64) / &near.frequency.denominator;
        assert!(error.bits() < 50, "{context}");

        formulas += usize::from(near.formula.as_ref().is_some_and(|terms| terms.len() > 1));
        repeated_roots += usize::from(near.formula.is_some_and(|terms| terms.iter().any(|term| term.degree > 0)));
        long += usize::from(coefficients.len() > 4);
    }
    assert!(formulas > 40 && repeated_roots > 2 && long > 10, "{formulas}, {repeated_roots} and {long} prove little");
}
