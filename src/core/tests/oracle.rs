//! The definitions, with no thought for speed: build the grid, then look at it.

use std::cmp::Reverse;
use std::collections::HashMap;

use crate::core::Fractal;

/// Substitutes every cell, `depth` times.
pub fn build(fractal: &Fractal) -> Vec<String> {
    let rule = fractal.rule();
    let mut rows: Vec<Vec<u8>> = fractal.start().rows().map(Vec::from).collect();
    for _ in 0..fractal.depth() {
        let expand = |row: &[u8], at| row.iter().flat_map(|&cell| rule.row(cell, at).to_vec()).collect();
        rows = rows.iter().flat_map(|row| (0..rule.height()).map(|at| expand(row, at))).collect();
    }
    let name = |&cell: &u8| char::from(fractal.alphabet()[usize::from(fractal.name_of(cell))]);
    rows.iter().map(|row| row.iter().map(name).collect()).collect()
}

/// The cells within `[r1, r2, c1, c2]`.
pub fn crop(rows: &[String], [r1, r2, c1, c2]: [usize; 4]) -> Vec<String> {
    rows[r1..=r2].iter().map(|row| row[c1..=c2].to_owned()).collect()
}

/// Every corner at which `pattern` matches within `[r1, r2, c1, c2]`, in row-major order.
pub fn matches(rows: &[String], [r1, r2, c1, c2]: [usize; 4], pattern: &str) -> Vec<(usize, usize)> {
    let pattern: Vec<&str> = pattern.split('/').collect();
    let fits = |row: usize, column: usize| row + pattern.len() <= r2 + 1 && column + pattern[0].len() <= c2 + 1;
    let agrees = |wanted: &str, found: &str| wanted.bytes().zip(found.bytes()).all(|(w, f)| w == b'?' || w == f);
    (r1..=r2)
        .flat_map(|row| (c1..=c2).map(move |column| (row, column)))
        .filter(|&(row, column)| fits(row, column))
        .filter(|&(row, column)| {
            pattern.iter().zip(&rows[row..]).all(|(wanted, found)| agrees(wanted, &found[column..]))
        })
        .collect()
}

/// The count of `name` and the number of cells in each box of a grid, row by row.
pub fn boxes(rows: &[String], (height, width): (usize, usize), name: char) -> Vec<(usize, usize)> {
    let span = |index: usize, boxes: usize, cells: usize| index * cells / boxes..(index + 1) * cells / boxes;
    let one = |index: usize| {
        let (rows, columns) =
            (&rows[span(index / width, height, rows.len())], span(index % width, width, rows[0].len()));
        (rows.iter().map(|row| row[columns.clone()].matches(name).count()).sum(), rows.len() * columns.len())
    };
    (0..height * width).map(one).collect()
}

/// Every pattern of one size in a grid, with its count: the most frequent first, and then in the alphabet's order.
pub fn census(rows: &[String], (height, width): (usize, usize), alphabet: &[u8]) -> Vec<(String, usize)> {
    let mut counts = HashMap::<_, usize>::new();
    for row in 0..(rows.len() + 1).saturating_sub(height) {
        for column in 0..(rows[0].len() + 1).saturating_sub(width) {
            *counts.entry(crop(rows, [row, row + height - 1, column, column + width - 1]).join("/")).or_default() += 1;
        }
    }
    let places =
        |text: &str| text.bytes().map(|cell| alphabet.iter().position(|&name| name == cell)).collect::<Vec<_>>();
    let mut counts: Vec<_> = counts.into_iter().collect();
    counts.sort_by_cached_key(|(text, count)| (Reverse(*count), places(text)));
    counts
}

#[test]
fn boxes_and_patterns_of_a_grid_small_enough_to_see() {
    let rows = ["#..", "#.#"].map(String::from);
    assert_eq!(boxes(&rows, (1, 2), '#'), [(2, 2), (1, 4)]);
    assert_eq!(
        census(&rows, (1, 2), b".#"),
        [("#.", 2), ("..", 1), (".#", 1)].map(|(text, count)| (text.into(), count))
    );
}

#[test]
fn builds_the_grids_in_the_problem_statements() {
    assert_eq!(build(&Fractal::cantor(0)), ["X"]);
    assert_eq!(build(&Fractal::cantor(2))[..4], ["X.X...X.X", ".........", "X.X...X.X", "........."]);
    assert_eq!(build(&Fractal::carpet(5, 3, 1).unwrap()), ["00000", "01110", "01110", "01110", "00000"]);
}

#[test]
fn matches_overlap_and_stay_inside_the_window() {
    let rows = ["aaa", "aab"].map(String::from);
    assert_eq!(matches(&rows, [0, 1, 0, 2], "aa"), [(0, 0), (0, 1), (1, 0)]);
    assert_eq!(matches(&rows, [0, 1, 1, 2], "a/?"), [(0, 1), (0, 2)]);
    assert_eq!(matches(&rows, [1, 1, 0, 2], "?/?"), []);
}
