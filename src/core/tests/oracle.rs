//! The definitions, with no thought for speed: build the grid, then look at it.

use std::cmp::Reverse;
use std::collections::HashMap;

use super::{Bounds, Written, grid};
use crate::core::{Grid, Shape};

/// Layers of rows of characters.
pub type Cube = Vec<Vec<Vec<u8>>>;

pub fn cube(grid: &Grid) -> Cube {
    grid.rows().map(Vec::from).collect::<Vec<_>>().chunks(grid.shape()[1]).map(Vec::from).collect()
}

pub fn shape(cube: &Cube) -> Shape {
    [cube.len(), cube[0].len(), cube[0][0].len()]
}

pub fn text(cube: &Cube) -> String {
    let layers: Vec<_> = cube.iter().map(|rows| rows.join(&b'/')).collect();
    String::from_utf8(layers.join(&b"//"[..])).unwrap()
}

/// Every cell of a grid of this shape, in order.
fn cells([layers, rows, columns]: Shape) -> impl Iterator<Item = Shape> {
    (0..layers).flat_map(move |z| (0..rows).flat_map(move |y| (0..columns).map(move |x| [z, y, x])))
}

/// Replaces every cell by its block, unless the blocks do not fit together.
pub fn substitute(parents: &Cube, rule: &[(u8, Grid)]) -> Option<Cube> {
    let blocks: HashMap<u8, Cube> = rule.iter().map(|(symbol, block)| (*symbol, cube(block))).collect();
    let block = |[z, y, x]: Shape| &blocks[&parents[z][y][x]];
    let wanted =
        |[z, y, x]: Shape| [shape(block([z, 0, 0]))[0], shape(block([0, y, 0]))[1], shape(block([0, 0, x]))[2]];
    let [layers, rows, columns] = shape(parents);
    let row = |z, y, dz: usize, dy: usize| (0..columns).flat_map(|x| block([z, y, x])[dz][dy].clone()).collect();
    let layer = |z, dz| (0..rows).flat_map(|y| (0..wanted([z, y, 0])[1]).map(move |dy| row(z, y, dz, dy))).collect();
    let fits = cells(shape(parents)).all(|cell| shape(block(cell)) == wanted(cell));
    fits.then(|| (0..layers).flat_map(|z| (0..wanted([z, 0, 0])[0]).map(move |dz| layer(z, dz))).collect())
}

/// The grid at `depth`, under its names.
pub fn build(written: &Written, depth: usize) -> Cube {
    let rules = written.rules.iter().cycle().take(depth);
    let mut built = rules.fold(cube(&written.start), |cube, rule| substitute(&cube, rule).unwrap());
    for cell in built.iter_mut().flatten().flatten() {
        *cell = written.names.iter().find(|(old, _)| old == cell).map_or(*cell, |(_, new)| *new);
    }
    built
}

pub fn whole(cube: &Cube) -> Bounds {
    shape(cube).map(|side| [0, side - 1])
}

pub fn crop(cube: &Cube, [[z1, z2], [r1, r2], [c1, c2]]: Bounds) -> Cube {
    cube[z1..=z2].iter().map(|rows| rows[r1..=r2].iter().map(|row| row[c1..=c2].to_vec()).collect()).collect()
}

/// Every corner at which something of this `size` fits within the bounds, in order.
fn corners(bounds: Bounds, size: Shape) -> impl Iterator<Item = Shape> {
    let room = [0, 1, 2].map(|axis| (bounds[axis][1] + 2 - bounds[axis][0]).saturating_sub(size[axis]));
    cells(room).map(move |cell| [0, 1, 2].map(|axis| bounds[axis][0] + cell[axis]))
}

/// Every corner at which `pattern` matches within the bounds, in order.
pub fn matches(built: &Cube, bounds: Bounds, pattern: &str) -> Vec<Shape> {
    let pattern = cube(&grid(pattern));
    let agrees =
        |[z, y, x]: Shape, [dz, dy, dx]: Shape| [b'?', built[z + dz][y + dy][x + dx]].contains(&pattern[dz][dy][dx]);
    corners(bounds, shape(&pattern)).filter(|&corner| cells(shape(&pattern)).all(|cell| agrees(corner, cell))).collect()
}

/// The count of `name` in each box of a grid, in order.
pub fn boxes(built: &Cube, boxes: Shape, name: u8) -> Vec<usize> {
    let edge = |axis: usize, index: usize| index * shape(built)[axis] / boxes[axis];
    let bounds = |at: Shape| [0, 1, 2].map(|axis| [edge(axis, at[axis]), edge(axis, at[axis] + 1) - 1]);
    cells(boxes).map(|at| corners(bounds(at), [1; 3]).filter(|&[z, y, x]| built[z][y][x] == name).count()).collect()
}

/// Every pattern of one size in a grid, with its count: the most frequent first, and then in the alphabet's order.
pub fn census(built: &Cube, size: Shape, alphabet: &[u8]) -> Vec<(Vec<u8>, usize)> {
    let mut counts = HashMap::<Vec<u8>, usize>::new();
    for [z, y, x] in corners(whole(built), size) {
        *counts.entry(cells(size).map(|[dz, dy, dx]| built[z + dz][y + dy][x + dx]).collect()).or_default() += 1;
    }
    let places =
        |cells: &[u8]| cells.iter().map(|cell| alphabet.iter().position(|name| name == cell)).collect::<Vec<_>>();
    let mut counts: Vec<_> = counts.into_iter().collect();
    counts.sort_by_cached_key(|(cells, count)| (Reverse(*count), places(cells)));
    counts
}

#[test]
fn boxes_and_patterns_of_a_grid_small_enough_to_see() {
    let built = cube(&grid("#../#.#"));
    assert_eq!(boxes(&built, [1, 1, 2], b'#'), [2, 1]);
    assert_eq!(
        census(&built, [1, 1, 2], b".#"),
        [("#.", 2), ("..", 1), (".#", 1)].map(|(text, count)| (text.into(), count))
    );
}

#[test]
fn builds_grids_small_enough_to_see() {
    let built = |rules, start, depth| text(&build(&Written::new(rules, start), depth));
    assert_eq!(built("0:01,1:0", "0", 4), "01001010");
    assert_eq!(built("a:ab/cd,b:a/c,c:ab,d:a", "a", 2), "aba/cdc/aba");
    assert_eq!(built("X:X.X,.:...;X:XX/X.,.:../..", "X", 2), "XX..XX/X...X.");
    assert_eq!(built("a:ab//bb,b:ba//aa", "a/b", 1), "ab/ba//bb/aa");
    assert_eq!(substitute(&cube(&grid("ab")), &Written::new("a:a,b:b/b", "a").rules[0]), None);
}

#[test]
fn matches_overlap_and_stay_inside_the_window() {
    let built = cube(&grid("aaa/aab"));
    assert_eq!(matches(&built, whole(&built), "aa"), [[0, 0, 0], [0, 0, 1], [0, 1, 0]]);
    assert_eq!(matches(&built, [[0, 0], [0, 1], [1, 2]], "a/?"), [[0, 0, 1], [0, 0, 2]]);
    assert!(matches(&built, [[0, 0], [1, 1], [0, 2]], "?/?").is_empty());
}
