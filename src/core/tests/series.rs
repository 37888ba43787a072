//! Series against the oracle, and their recurrences and formulas against `count` far beyond their own terms.

use fastrand::Rng;
use num_bigint::{BigInt, BigUint};
use num_integer::Integer;

use super::draw::{any_fractal, equal_blocks, random_text};
use super::{Written, ample, count, oracle, pattern, whole};
use crate::core::method::Method;
use crate::core::series::Descent;
use crate::core::{Ratio, Series, Term, Weighted, counts_by_depth, far_count, series};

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
    let mut rng = Rng::with_seed(9);
    let mut formulas = 0;
    let mut repeated_roots = 0;
    let mut long = 0;
    let mut limits = 0;
    for _ in 0..400 {
        let written = any_fractal(&mut rng, true);
        let fractal = written.at(0);
        let sides = whole(&written.at(3)).shape().unwrap();
        // Half of the cases are one pattern as it stands, and the rest are sums.
        let weights = if rng.bool() { vec![1] } else { (0..rng.usize(1..4)).map(|_| rng.i8(-2..=3)).collect() };
        let mut draw_pattern = |weight: i8| {
            let size =
                [0, 1, 2].map(|axis| rng.usize(1..=sides[axis].min([2, 2, if sides[1] == 1 { 9 } else { 3 }][axis])));
            (random_text(&mut rng, &[fractal.alphabet(), &b"?"[..]].concat(), size), BigInt::from(weight))
        };
        let texts: Vec<_> = weights.into_iter().map(&mut draw_pattern).collect();
        let sum =
            |count: &dyn Fn(&str) -> BigInt| texts.iter().map(|(text, weight)| weight * count(text)).sum::<BigInt>();
        let weighted =
            |(text, weight): &(String, BigInt)| Weighted { pattern: pattern(&fractal, text), weight: weight.clone() };
        let patterns: Vec<_> = texts.iter().map(weighted).collect();
        let context = format!("{texts:?} in {written:?}");
        let near = series(&fractal, &patterns, Some(3), &mut ample()).unwrap();
        for (depth, counted) in near.counts.iter().enumerate() {
            let built = oracle::build(&written, depth);
            assert_eq!(
                *counted,
                sum(&|text| oracle::matches(&built, oracle::whole(&built), text).len().into()),
                "{context}"
            );
        }

        let deep = written.at(FAR);
        let far = series(&fractal, &patterns, Some(FAR), &mut ample()).unwrap();
        assert_eq!(
            (near.counts.len(), &far.recurrence, &far.counts[FAR]),
            (4, &near.recurrence, &sum(&|text| count(&deep, &whole(&deep), text).into())),
            "{context}"
        );
        let remainder = far_count(&fractal, &patterns, &FAR.into(), 1_000_003, &mut ample()).unwrap();
        assert_eq!(remainder, far.counts[FAR].mod_floor(&1_000_003.into()), "{context}");
        let deepest = rng.usize(..20);
        assert_eq!(
            counts_by_depth(&fractal, &patterns, deepest, &mut ample()).unwrap(),
            far.counts[..=deepest],
            "{context}"
        );
        let coefficients = &near.recurrence.coefficients;
        let from = near.recurrence.from;
        assert_eq!(series(&fractal, &patterns, None, &mut ample()).unwrap().counts, far.counts[..=from]);
        let counts = far.counts;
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
        check_generating_function(&near, &counts, &context);
        limits += usize::from(check_frequency(&near, &counts, &written, &context));

        formulas += usize::from(near.formula.as_ref().is_some_and(|terms| terms.len() > 1));
        repeated_roots += usize::from(near.formula.is_some_and(|terms| terms.iter().any(|term| term.degree > 0)));
        long += usize::from(coefficients.len() > 4);
    }
    assert!(formulas > 40 && repeated_roots > 2 && long > 10, "{formulas}, {repeated_roots} and {long} prove little");
    assert!(limits > 250, "only {limits} shares were seen to reach their limits");
}

/// The counts times the denominator must be the numerator.
fn check_generating_function(series: &Series, counts: &[BigInt], context: &str) {
    for (n, count) in counts.iter().enumerate() {
        let earlier = series.recurrence.coefficients.iter().zip(counts[..n].iter().rev());
        let product = count - earlier.map(|(c, a)| c * a).sum::<BigInt>();
        assert_eq!(product, series.numerator.get(n).cloned().unwrap_or_default(), "{context}");
    }
}

/// Compares the frequency with the shares at the last depths counted, and returns whether those had settled.
fn check_frequency(series: &Series, counts: &[BigInt], written: &Written, context: &str) -> bool {
    // Periods of so few symbols and rules divide 36.
    let share = |n: usize| {
        let cells: BigUint = whole(&written.at(n)).size().iter().product();
        f64::from(i32::try_from((&counts[n] << 24) / BigInt::from(cells)).unwrap()) / f64::from(1 << 24)
    };
    let shares: Vec<_> = (counts.len() - 36..counts.len()).map(share).collect();
    let is_settled = shares.iter().all(|share| (share - shares[0]).abs() < 1e-6);
    let exact = series.frequency.exact.as_ref().map(|ratio| ratio.float().unwrap());
    match series.frequency.decimal {
        // A share that has not settled moves as 1/n does, or a power of a root that is nearly the greatest.
        Some(limit) => {
            let tolerance = if is_settled { 1e-4 } else { 0.25 };
            assert!(shares.iter().all(|share| (share - limit).abs() < tolerance), "{limit} {shares:?} {context}");
            assert!(exact.is_none_or(|exact| (exact - limit).abs() < 1e-15), "{context}");
        }
        None => assert!(!is_settled, "{shares:?} {context}"),
    }
    let blocks: Vec<_> = written.rules.iter().flatten().map(|(_, block)| block.shape()).collect();
    // Under one rule of equal blocks, a limit is always rational.
    if written.rules.iter().all(|rule| *rule == written.rules[0]) && blocks.iter().all(|shape| *shape == blocks[0]) {
        assert_eq!(exact.is_some(), series.frequency.decimal.is_some(), "{context}");
    }
    assert!(exact.is_none() || series.frequency.decimal.is_some(), "{context}");
    is_settled
}

#[test]
fn each_method_gives_the_counts_at_every_depth() {
    let mut rng = Rng::with_seed(25);
    for _ in 0..60 {
        let block = [1, rng.usize(1..4), rng.usize(2..4)];
        let start = [1, rng.usize(1..3), rng.usize(1..4)];
        let written = equal_blocks(&mut rng, 3, block, start, false);
        let fractal = written.at(0);
        // Two fixed cells, at opposite corners.
        let mut rows = vec![vec![b'?'; rng.usize(1..12)]; rng.usize(1..4)];
        let mut columns = [0, rows[0].len() - 1];
        rng.shuffle(&mut columns);
        for (row, column) in [0, rows.len() - 1].into_iter().zip(columns) {
            rows[row][column] = *rng.choice(fractal.alphabet().iter()).unwrap();
        }
        let text = String::from_utf8(rows.join(&b'/')).unwrap();
        let pattern = pattern(&fractal, &text);
        for method in [Method::Tiles, Method::Ancestors, Method::Pairs] {
            let mut descent = Descent::by(method, &fractal, &pattern, 0..1, Some(12), &mut ample()).unwrap().unwrap();
            for depth in descent.first_depth()..=12 {
                let grid = written.at(depth);
                let expected = count(&grid, &whole(&grid), &text);
                assert_eq!(descent.count(depth, &mut ample()), Ok(Some(expected)), "{method:?}: {text} in {written:?}");
            }
        }
    }
}
