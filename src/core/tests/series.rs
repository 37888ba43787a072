//! Series against the oracle, and their recurrences and formulas against `count` far beyond their own terms.

use fastrand::Rng;
use num_bigint::BigInt;

use super::draw::{any_fractal, random_text};
use super::{ample, count, oracle, pattern, whole};
use crate::core::{Ratio, Term, counts_by_depth, series};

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
    const FAR: usize = 300;
    let (mut rng, mut formulas, mut repeated_roots, mut long) = (Rng::with_seed(9), 0, 0, 0);
    for _ in 0..400 {
        let written = any_fractal(&mut rng, true);
        let (fractal, sides) = (written.at(0), whole(&written.at(3)).shape().unwrap());
        let size =
            [0, 1, 2].map(|axis| rng.usize(1..=sides[axis].min([2, 2, if sides[1] == 1 { 9 } else { 3 }][axis])));
        let text = random_text(&mut rng, &[fractal.alphabet(), &b"?"[..]].concat(), size);
        let (pattern, context) = (pattern(&fractal, &text), format!("{text} in {written:?}"));
        let near = series(&fractal, &pattern, Some(3), &mut ample()).unwrap();
        for (depth, counted) in near.counts.iter().enumerate() {
            let built = oracle::build(&written, depth);
            assert_eq!(*counted, oracle::matches(&built, oracle::whole(&built), &text).len().into(), "{context}");
        }

        let (deep, far) = (written.at(FAR), series(&fractal, &pattern, Some(FAR), &mut ample()).unwrap());
        assert_eq!(
            (near.counts.len(), &far.recurrence, &far.counts[FAR]),
            (4, &near.recurrence, &count(&deep, &whole(&deep), &text)),
            "{context}"
        );
        let deepest = rng.usize(..20);
        assert_eq!(
            counts_by_depth(&fractal, &pattern, deepest, &mut ample()).unwrap(),
            far.counts[..=deepest],
            "{context}"
        );
        let (coefficients, from) = (&near.recurrence.coefficients, near.recurrence.from);
        assert_eq!(series(&fractal, &pattern, None, &mut ample()).unwrap().counts, far.counts[..=from]);
        let counts: Vec<_> = far.counts.into_iter().map(BigInt::from).collect();
        let holds = |n: usize| {
            coefficients.iter().zip(counts[..n].iter().rev()).map(|(c, a)| c * a).sum::<BigInt>() == counts[n]
        };
        assert!((from..=FAR).all(holds) && (from == coefficients.len() || !holds(from - 1)), "{context}");
        // A shorter recurrence would make these runs of terms depend on each other.
        let runs = counts[from..].windows(coefficients.len().max(1)).take(coefficients.len());
        assert!(coefficients.len() > 25 || is_regular(runs.map(Vec::from).collect()), "{context}");

        for n in near.formula.iter().flat_map(|_| [from - coefficients.len(), from, FAR]) {
            assert_eq!(evaluate(near.formula.as_ref().unwrap(), n), Ratio::new(&counts[n], &1.into()), "{context}");
        }
        let shapes: Vec<_> = written.rules.iter().flatten().map(|(_, block)| block.shape()).collect();
        assert_eq!(
            near.frequency.is_some(),
            written.rules.len() == 1 && shapes.iter().all(|shape| *shape == shapes[0])
        );
        if let Some(frequency) = near.frequency {
            // Periods of so few symbols divide 12, and by this depth the rest has all but died away.
            let share = |n: usize| {
                (&counts[n] << 64) / BigInt::from(whole(&written.at(n)).size().iter().product::<num_bigint::BigUint>())
            };
            let error: BigInt =
                (FAR - 11..=FAR).map(share).sum::<BigInt>() / 12 - (frequency.numerator << 64) / frequency.denominator;
            assert!(error.bits() < 50, "{context}");
        }

        formulas += usize::from(near.formula.as_ref().is_some_and(|terms| terms.len() > 1));
        repeated_roots += usize::from(near.formula.is_some_and(|terms| terms.iter().any(|term| term.degree > 0)));
        long += usize::from(coefficients.len() > 4);
    }
    assert!(formulas > 40 && repeated_roots > 2 && long > 10, "{formulas}, {repeated_roots} and {long} prove little");
}
