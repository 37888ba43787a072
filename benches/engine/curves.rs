//! Curves, each timed from its request to its answer's bytes.

use std::hint::black_box;

use crate::baseline_row;
use crate::surveys::ask;
use crate::timing::medians;

/// A turtle that walks the dragon, without building its word, until it has taken so many steps.
struct Walker {
    at: [i64; 2],
    facing: [i64; 2],
    steps_left: u64,
}

impl Walker {
    /// Walks `X` or `Y` at a depth. Returns whether any steps are left.
    fn walk(&mut self, is_x: bool, depth: u32) -> bool {
        if depth == 0 {
            return true;
        }
        // X is X+YF+, and Y is -FX-Y.
        if is_x {
            self.walk(true, depth - 1) && self.turn(1) && self.walk(false, depth - 1) && self.step() && self.turn(1)
        } else {
            self.turn(-1) && self.step() && self.walk(true, depth - 1) && self.turn(-1) && self.walk(false, depth - 1)
        }
    }

    fn turn(&mut self, left: i64) -> bool {
        self.facing = [-left * self.facing[1], left * self.facing[0]];
        true
    }

    fn step(&mut self) -> bool {
        self.at = [self.at[0] + self.facing[0], self.at[1] + self.facing[1]];
        self.steps_left -= 1;
        self.steps_left > 0
    }
}

pub fn against_walking() {
    let walk = || {
        let mut walker = Walker { at: [0, 0], facing: [1, 0], steps_left: black_box(100_000_000) };
        black_box(walker.step() && walker.walk(true, black_box(30)));
        format!("{} {}\n", walker.at[0], walker.at[1]).into_bytes()
    };
    let point = || ask("/fractal/curve?preset=dragon-curve&depth=30&skip=1e8&limit=1&format=text");
    assert!(point() == walk());
    let [ours, theirs] = medians([&point, &walk]);
    baseline_row("point 10^8 of the dragon at depth 30", ours, "walking there", theirs);

    let bush = "rule=F:FF-[-F%2BF%2BF]%2B[%2BF-F-F]&start=F&angle=22.5";
    let picture = |fields: &str| ask(&format!("/fractal/curve?{fields}&format=png"));
    for (work, fields) in [
        ("the dragon at depth 1,000", "preset=dragon-curve&depth=1000".into()),
        ("a box 1,000 steps wide in it", "preset=dragon-curve&depth=1000&x1=-500&x2=500&y1=-500&y2=500".into()),
        ("a bush that crosses itself, at depth 9", format!("{bush}&depth=9")),
        ("that bush at depth 1,000", format!("{bush}&depth=1000")),
    ] {
        let [ours, dragon] = medians([&|| picture(&fields), &|| picture("preset=dragon-curve&depth=20")]);
        baseline_row(&format!("{work}, as a PNG 1,000 pixels wide"), ours, "the dragon at depth 20", dragon);
    }
}
