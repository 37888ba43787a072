//! Random L-systems, with empty blocks and lone branches, printed as people space them.

use fastrand::Rng;

use super::printers::pick;
use crate::support::word::Rule;

pub struct System {
    pub rule: Rule,
    pub start: String,
}

fn word(rng: &mut Rng, lengths: std::ops::Range<usize>) -> String {
    let item = |rng: &mut Rng| match rng.u8(..8) {
        0 => format!("[{}]", word(rng, 1..3)),
        _ => pick(rng, &["F", "F", "X", "Y", "+", "+", "-"]).into(),
    };
    (0..rng.usize(lengths)).map(|_| item(rng)).collect()
}

/// `X` grows, and either its block or the start has a turn.
pub fn random(rng: &mut Rng) -> System {
    let other = |rng: &mut Rng| match rng.u8(..4) {
        0 => String::new(),
        1 => format!("[{}]", word(rng, 1..4)),
        _ => word(rng, 1..5),
    };
    let [in_block, in_start] = pick(rng, &[["+", ""], ["", "-"], ["-", "+"]]);
    let rule = [('X', format!("F{in_block}{}", word(rng, 0..5))), ('Y', other(rng)), ('Z', other(rng))].into();
    let start = format!("{in_start}{}", pick(rng, &["X", "[X]", "XY", "ZX+Y"]));
    System { rule, start }
}

/// With no spaces, with one between each two cells, or with one here and there.
pub fn spaced(rng: &mut Rng, word: &str) -> String {
    let odds = pick(rng, &[0, 0, 1, 3]);
    let with_space = |(index, cell)| format!("{}{cell}", if index > 0 && rng.u8(..3) < odds { " " } else { "" });
    word.chars().enumerate().map(with_space).collect()
}

fn productions(rng: &mut Rng, rule: &Rule) -> Vec<String> {
    let arrow = pick(rng, &[":", ": ", "=", " = ", "->", " -> ", "-->", " --> ", " → ", "⟶"]);
    let empty = pick(rng, &["", "ε"]);
    let block = |rng: &mut Rng, block: &String| if block.is_empty() { empty.into() } else { spaced(rng, block) };
    rule.iter().map(|(key, cells)| format!("{key}{arrow}{}", block(rng, cells))).collect()
}

pub fn print_rule(rng: &mut Rng, rule: &Rule) -> String {
    let entries = productions(rng, rule);
    match rng.u8(..5) {
        0 => entries.iter().map(|entry| format!("({entry})")).collect::<Vec<_>>().join(", "),
        1 => serde_json::json!(rule).to_string(),
        _ => entries.join(pick(rng, &[",", ", ", "; ", "\n", "\r\n"])),
    }
}

pub fn print_whole(rng: &mut Rng, System { rule, start }: &System) -> String {
    let label = pick(rng, &["axiom: ", "Axiom = ", "ω : ", "START:"]);
    let heading = pick(rng, &["", "rules: ", "Production rules:\n", "# a plant\nconstants: + - [ ]\n"]);
    let between = pick(rng, &[", ", "; ", "\n", " // a comment\n", "\r\n\r\n"]);
    let lines =
        [format!("{label}{}", spaced(rng, start)), format!("{heading}{}", productions(rng, rule).join(between))];
    if rng.bool() { lines.join("\n") } else { format!("{}\n{}\n", lines[1], lines[0]) }
}
