//! Far depths against depths that can be walked.

use fastrand::Rng;
use num_bigint::{BigInt, BigUint};

use super::draw::{any_fractal, pick, random_text};
use super::{Written, ample, count, pattern, render, whole, window};
use crate::core::{Corner, Fractal, far_count};

#[test]
fn a_far_count_is_the_remainder_of_the_exact_one() {
    let mut rng = Rng::with_seed(177);
    for _ in 0..300 {
        let written = any_fractal(&mut rng, true);
        let fractal = written.at(0);
        let sides = whole(&written.at(3)).shape().unwrap();
        let size =
            [0, 1, 2].map(|axis| rng.usize(1..=sides[axis].min([2, 2, if sides[1] == 1 { 9 } else { 3 }][axis])));
        let text = random_text(&mut rng, &[fractal.alphabet(), &b"??"[..]].concat(), size);
        // The smallest depths come before the recurrence holds, and a list of rules may be anywhere in its period.
        for depth in [rng.usize(..4), rng.usize(4..15), rng.usize(300..400)] {
            let modulus = pick(&mut rng, &[2, 12, 1_000_000_007, 1 << 63, (1 << 63) - 1]);
            let deep = written.at(depth);
            let far =
                far_count(&fractal, &[pattern(&fractal, &text).into()], &depth.into(), modulus, &mut ample()).unwrap();
            assert_eq!(
                BigInt::from(count(&deep, &whole(&deep), &text) % modulus),
                far,
                "{text} in {written:?} at depth {depth}"
            );
        }
    }
}

/// The first cells of the grid at `depth`, if a service that walks `most` levels finds them.
fn corner(written: &Written, most: usize, depth: &BigUint, lasts: [usize; 3]) -> Option<(Fractal, [[usize; 2]; 3])> {
    let near = written.at(most);
    let bounds =
        [0, 1, 2].map(|axis| [0, whole(&near).spans[axis].last.clone().min(lasts[axis].into()).try_into().unwrap()]);
    let corner = Corner::new(&near, Corner::remainder(&near, depth), &mut ample())
        .unwrap()
        .unwrap()
        .at(depth, &window(&near, &bounds), &mut ample())
        .unwrap();
    corner.map(|corner| (corner, bounds))
}

#[test]
fn a_far_corner_is_that_of_the_grid_itself() {
    let mut rng = Rng::with_seed(242);
    let mut found = 0;
    for _ in 0..400 {
        let written = any_fractal(&mut rng, false);
        let most = rng.usize(..30);
        let depth = most + 1 + pick(&mut rng, &[0, 30, 300]) + rng.usize(..12);
        let Some((corner, bounds)) = corner(&written, most, &depth.into(), [3, 12, 40]) else { continue };
        let deep = written.at(depth);
        let cells = |fractal: &Fractal| render(fractal, &window(fractal, &bounds), usize::MAX);
        assert!(
            cells(&corner) == cells(&deep) && corner.figure() == deep.figure(),
            "{written:?} at depth {depth} past {most}"
        );
        found += 1;
    }
    assert!(found > 380, "only {found} corners were found");
}

#[test]
fn first_cells_that_cycle_or_never_grow() {
    let googol = BigUint::from(10u8).pow(100);
    for (rule, start, more, expected) in [
        // 10^100 is 1 modulo 3.
        ("a:ba,b:cb,c:ac", "a", 0u8, "baac"),
        ("a:ba,b:cb,c:ac", "a", 2, "accb"),
        ("a:bc,b:b,c:cc", "a", 0, "bccc"),
        ("L:BLPLB,B:B,P:P", "L", 0, "BBBB"),
        ("a:b,b:a,c:cc", "abc", 1, "bacc"),
    ] {
        let written = Written::new(rule, start);
        let (corner, bounds) = corner(&written, 10, &(&googol + more), [0, 0, 3]).unwrap();
        assert_eq!(render(&corner, &window(&corner, &bounds), usize::MAX), [[expected.as_bytes()]], "{rule}");
    }
    assert!(corner(&Written::new("L:BLPLB,B:B,P:P", "L"), 10, &googol, [0, 0, 99]).is_none());
}
