//! A naive turtle, and random L-systems for it.

use fastrand::Rng;
use serde_json::{Value, json};

use super::word::{Rule, words};

pub type Point = [f64; 2];

/// What a naive turtle makes of a word.
pub struct Walked {
    pub points: Vec<Point>,
    /// For each step, where it began if it drew.
    pub drawn_from: Vec<Option<Point>>,
}

fn walk(word: &str, angle: f64, mut heading: f64) -> Walked {
    let mut walked = Walked { points: vec![[0.0; 2]], drawn_from: Vec::new() };
    let mut at = [0.0; 2];
    let mut saved = Vec::new();
    for symbol in word.chars() {
        match symbol {
            'F' | 'G' | 'f' => {
                walked.drawn_from.push((symbol != 'f').then_some(at));
                let (sine, cosine) = heading.to_radians().sin_cos();
                at = [at[0] + cosine, at[1] + sine];
                walked.points.push(at);
            }
            '+' => heading += angle,
            '-' => heading -= angle,
            '|' => heading += 180.0,
            '[' => saved.push((at, heading)),
            ']' => (at, heading) = saved.pop().unwrap(),
            _ => {}
        }
    }
    walked
}

fn random_block(rng: &mut Rng, nesting: usize) -> String {
    let item = |rng: &mut Rng| match rng.u8(..8) {
        0 if nesting > 0 => format!("[{}]", random_block(rng, nesting - 1)),
        _ => rng.choice("FFFGfXXY++--|".chars().collect::<Vec<_>>()).unwrap().to_string(),
    };
    (0..rng.usize(..7)).map(|_| item(rng)).collect()
}

/// A request, and what a naive turtle makes of it.
pub fn random_curve(rng: &mut Rng) -> (Value, Walked) {
    let keys = ["X", "FX", "FGXY", "fFXY"][rng.usize(..4)];
    let rule = |rng: &mut Rng| -> Rule { keys.chars().map(|key| (key, random_block(rng, 2))).collect() };
    let rules: Vec<_> = (0..rng.usize(1..3)).map(|_| rule(rng)).collect();
    let start = format!("+X{}F", random_block(rng, 1));
    let built = words(&rules, &start, rng.usize(..12), 5000);
    let angles = [
        ("90", 90.0),
        ("60", 60.0),
        ("22.5", 22.5),
        ("360/7", 360.0 / 7.0),
        ("-25.7", -25.7),
        ("0", 0.0),
        ("3/0.04", 75.0),
        ("400", 400.0),
    ];
    let [(angle, degrees), (heading, facing)] = [(); 2].map(|()| rng.choice(angles).unwrap());
    let request =
        json!({ "rules": rules, "start": start, "depth": built.len() - 1, "angle": angle, "heading": heading });
    (request, walk(built.last().unwrap(), degrees, facing))
}

pub fn point(value: &Value) -> Point {
    ["x", "y"].map(|axis| value[axis].as_str().unwrap().parse().unwrap())
}

pub fn distance(one: Point, two: Point) -> f64 {
    (one[0] - two[0]).hypot(one[1] - two[1])
}
