//! The budget lets ordinary questions through and stops explosive ones.

use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use fastrand::Rng;

use super::draw::random_fractal;
use super::{ample, pattern, whole};
use crate::core::{Budget, Error, Fractal, Page, count, find};

#[test]
fn each_way_of_running_out_is_reported() {
    let fractal = Fractal::cantor(1000);
    let (window, pattern) = (whole(&fractal), pattern(&fractal, "X...X"));
    let cases: [(fn() -> Budget, Error); 3] = [
        (|| Budget::new(10_000, usize::MAX), Error::OutOfSteps { limit: 10_000 }),
        (|| Budget::new(u64::MAX, 100), Error::OutOfBytes { limit: 100 }),
        (|| ample().cancelled_by(Arc::new(AtomicBool::new(true))), Error::Cancelled),
    ];
    for (budget, error) in cases {
        assert_eq!(count(&fractal, &window, &pattern, &mut budget()).unwrap_err(), error);
        assert_eq!(
            find(&fractal, &window, &pattern, &Page { skip: 0u8.into(), limit: 10 }, &mut budget()).unwrap_err(),
            error
        );
    }
}

#[test]
fn many_symbols_do_not_multiply_small_patterns() {
    let fractal = random_fractal(&mut Rng::with_seed(5), 16, (8, 8), 100, false);
    for text in ["0", "01", "0?/?1"] {
        let mut budget = Budget::new(100_000_000, 2 << 20);
        assert!(count(&fractal, &whole(&fractal), &pattern(&fractal, text), &mut budget).unwrap().bits() > 500);
    }
}

#[test]
fn a_tall_pattern_costs_no_more_than_a_wide_one() {
    let fractal = Fractal::carpet(64, 62, 3).unwrap();
    let [wide, tall] = ["", "/"].map(|separator| {
        let pattern = pattern(&fractal, &vec!["1"; 20_000].join(separator));
        count(&fractal, &whole(&fractal), &pattern, &mut Budget::new(20_000_000, 2 << 20)).unwrap()
    });
    assert_eq!(wide, tall);
}

#[test]
fn a_scan_is_priced_by_every_fixed_cell_of_a_large_pattern() {
    let fractal = Fractal::cantor(1);
    assert_eq!(pattern(&fractal, &("X.".repeat(70_000) + "?X?")).fixed_count(&fractal), 140_001);
}
