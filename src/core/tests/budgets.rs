//! The budget lets ordinary questions through and stops explosive ones.

use std::sync::Arc;

use fastrand::Rng;

use super::draw::equal_blocks;
use super::{Written, ample, at, page, pattern, render, whole, window};
use crate::core::method::{Goal, Method, fall_backs};
use crate::core::{Budget, Cause, Fractal, Renderer, Steps, Watcher, count, find};

struct Impatient;

impl Watcher for Impatient {
    fn allow(&self, work: Steps) -> Option<Steps> {
        (work < Steps(5000)).then_some(Steps(5000))
    }
}

#[test]
fn what_is_kept_stays_charged_after_scratch_work_and_failed_attempts() {
    let budget = &mut Budget::new(Steps::MAX, 1000);
    let work = |budget: &mut Budget| {
        budget.hold(100)?;
        budget.keeping(|budget| budget.hold(30))?;
        budget.spend(Steps(1_000_000))
    };
    assert!(budget.attempt(Steps(1000), work).unwrap().is_err() && budget.with_scratch(work).is_ok());
    assert_eq!((budget.bytes_left(), budget.kept_bytes()), (940, 60));
}

/// Otherwise the answer could depend on which of the pool's trials has given it.
#[test]
fn an_attempt_that_its_watcher_stops_does_not_give_way_to_another_method() {
    let budget = &mut ample().watched_by(Arc::new(Impatient));
    let outcome = budget.attempt(Steps(9000), |budget| budget.require(Steps(6000)));
    assert_eq!(outcome.unwrap_err().cause, Cause::Cancelled);
}

#[test]
fn each_way_of_running_out_is_reported() {
    let fractal = at(Fractal::cantor(), 3000);
    let window = whole(&fractal);
    let pattern = pattern(&fractal, "X...X");
    let cases: [(fn() -> Budget, Cause); 3] = [
        (|| Budget::new(Steps(10_000), usize::MAX), Cause::Steps),
        (|| Budget::new(Steps::MAX, 100), Cause::Bytes),
        (|| ample().watched_by(Arc::new(Impatient)), Cause::Cancelled),
    ];
    for (budget, cause) in cases {
        assert_eq!(count(&fractal, &window, &pattern, &mut budget()).unwrap_err().cause, cause);
        assert_eq!(find(&fractal, &window, &pattern, &page(0u8, 10), &mut budget()).unwrap_err().cause, cause);
    }
}

#[test]
fn many_symbols_do_not_multiply_small_patterns() {
    let fractal = equal_blocks(&mut Rng::with_seed(5), 16, [1, 8, 8], [1; 3], false).at(100);
    for text in ["0", "01", "0?/?1"] {
        let pattern = pattern(&fractal, text);
        let budget = &mut Budget::new(Steps(100_000_000), 2 << 20);
        assert_eq!(
            count(&fractal, &whole(&fractal), &pattern, budget),
            Ok(super::count(&fractal, &whole(&fractal), text))
        );
    }
}

#[test]
fn a_tall_pattern_costs_no_more_than_a_wide_one() {
    let fractal = at(Fractal::carpet(64, 62).unwrap(), 3);
    let [wide, tall] = ["", "/"].map(|separator| {
        let pattern = pattern(&fractal, &vec!["1"; 20_000].join(separator));
        count(&fractal, &whole(&fractal), &pattern, &mut Budget::new(Steps(20_000_000), 2 << 20)).unwrap()
    });
    assert_eq!(wide, tall);
}

#[test]
fn a_scan_is_priced_by_every_fixed_cell_of_a_large_pattern() {
    let fractal = at(Fractal::cantor(), 8);
    let price = |row: &str| {
        let pattern = pattern(&fractal, &vec![row.repeat(150); 300].join("/"));
        let prices = fall_backs(&fractal, &pattern, Goal::Count(&whole(&fractal)), usize::MAX).collect::<Vec<_>>();
        prices.into_iter().find(|&(method, _)| method == Method::Scan).unwrap().1
    };
    // The 45,000 more cells are each compared with every 64 cells of the grid.
    assert!(price("X.") - price("X?") >= Steps::of(45_000 * 6561 * 6561 / 64));
}

#[test]
fn an_axis_that_does_not_grow_is_not_kept_at_every_level() {
    for (rules, separator, bounds) in
        [("X:X/.,.:./.", "", [[0, 0], [0, 999], [0, 59_999usize]]), ("X:X.,.:..", "/", [[0, 0], [0, 59_999], [0, 0]])]
    {
        let fractal = Written::new(rules, &vec!["X"; 60_000].join(separator)).at(1000);
        let renderer =
            Renderer::new(&fractal, &window(&fractal, &bounds), b".X", &mut Budget::new(Steps(20_000_000), 2 << 20));
        assert!(renderer.is_ok_and(|renderer| renderer.bytes() < 1 << 20 && renderer.is_quick()));
    }
}

/// The ancestors of its rows are nearly as many at every level, and each is a line to remake.
#[test]
fn a_region_whose_rows_grow_slowly_is_charged_before_it_is_read() {
    let fractal = Written::new("a:b/a,b:b,c:c/c", &("a/".repeat(40) + "c")).at(1000);
    let window = window(&fractal, &[[0, 0], [0, 39_999usize], [0, 0]]);
    let renderer = |steps| Renderer::new(&fractal, &window, b"abc", &mut Budget::new(steps, usize::MAX));
    assert!(renderer(Steps(200_000_000)).is_err() && !renderer(Steps(2_000_000_000)).unwrap().is_quick());
}

#[test]
fn a_long_pattern_is_counted_in_a_word_that_grows_slowly() {
    let fractal = Written::new("a:ab,b:bc,c:cd,d:d", "a").at(1000);
    let pattern = pattern(&fractal, &format!("c{}", "d".repeat(200)));
    // The word is `a`, and then for each h under 1,000 a `b` and the runs c, cd, cdd, … of up to h cells.
    let expected: u32 = (0..1000u32).map(|cells| cells.saturating_sub(200)).sum();
    assert_eq!(
        count(&fractal, &whole(&fractal), &pattern, &mut Budget::new(Steps(100_000_000), 32 << 20)),
        Ok(expected.into())
    );
}

/// The text that the renderer copies from is forgotten several times on the way.
#[test]
fn a_long_word_that_grows_slowly_is_rendered_in_pieces_of_any_size() {
    let fractal = Written::new("a:ab,b:bc,c:cd,d:d", "a").at(300);
    let runs = |cells: usize| (0..cells).map(|run| "c".to_owned() + &"d".repeat(run)).collect::<String>();
    let word = "a".to_owned() + &(0..300).map(|cells| "b".to_owned() + &runs(cells)).collect::<String>();
    for (first, piece) in [(0, usize::MAX), (12_345, 100_003), (3_000_000, 7)] {
        let window = window(&fractal, &[[0, 0], [0, 0], [first, word.len() - 1]]);
        assert!(render(&fractal, &window, piece)[0][0] == word.as_bytes()[first..], "from {first}");
    }
}
