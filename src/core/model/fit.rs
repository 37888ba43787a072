//! Whether blocks of different sizes fit together at every depth.
//!
//! Symbols that meet in one row must have blocks of one height, and the rows of those blocks then meet in turn. The
//! same holds for columns and layers. Equal height is transitive, so a union-find over each rule's symbols settles it.

use super::{AXES, Alphabet, Flaw, Grid, MAX_SYMBOLS, Rule, Shape, cell_at, volume};

/// Checks the blocks that `start` leads to, and returns for each rule the set of the symbols that reach it. Unless the
/// list `repeats`, the symbols that the last rule writes are not checked.
pub fn check(rules: &[Rule], start: &Grid, repeats: bool, alphabet: &Alphabet) -> Result<Vec<u128>, Flaw> {
    let next = |phase: usize| Some((phase + 1) % rules.len()).filter(|&next| next > 0 || repeats);
    let mut reached = vec![0u128; rules.len()];
    // The start and each block that is reached, with the phase of the rule that substitutes it.
    let mut grids = vec![(&start.cells[..], start.shape, 0)];
    let mut visited = 0;
    while let Some(&(cells, _, phase)) = grids.get(visited) {
        for &symbol in cells {
            if reached[phase] >> symbol & 1 == 0 {
                reached[phase] |= 1 << symbol;
                grids.extend(next(phase).map(|next| (rules[phase].block(symbol), rules[phase].shape(symbol), next)));
            }
        }
        visited += 1;
    }

    for axis in (0..AXES).filter(|&axis| rules.iter().any(|rule| rule.side(axis).is_none())) {
        let mut leaders: Vec<[u8; MAX_SYMBOLS]> = vec![super::PLACES; rules.len()];
        let mut meetings = Vec::new();
        for &(cells, shape, phase) in &grids {
            for (at, &cell) in cells.iter().enumerate() {
                meetings.push((phase, cells[on_edge(shape, at, axis)], cell));
                while let Some((phase, one, two)) = meetings.pop() {
                    if !join(&mut leaders[phase], one, two) {
                        continue;
                    }
                    let rule = &rules[phase];
                    let sides = [one, two].map(|symbol| rule.shape(symbol)[axis]);
                    if sides[0] != sides[1] {
                        let symbols = [one, two].map(|symbol| alphabet[usize::from(symbol)]);
                        return Err(Flaw::Misfit { symbols, sides, axis, step: (rules.len() > 1).then_some(phase) });
                    }
                    if let Some(next) = next(phase) {
                        let pairs = rule.edge(one, axis).zip(rule.edge(two, axis));
                        meetings.extend(pairs.filter(|(one, two)| one != two).map(|(one, two)| (next, one, two)));
                    }
                }
            }
        }
    }
    Ok(reached)
}

/// The index of the first cell in the same layer, row or column (as `axis` says) as the cell at `index`.
fn on_edge(shape: Shape, index: usize, axis: usize) -> usize {
    let mut after = shape;
    after[..=axis].fill(1);
    cell_at(shape, index)[axis] * volume(after)
}

/// Puts two symbols in one class, and says whether they were apart. Each symbol names its class's leader directly.
fn join(leaders: &mut [u8], one: u8, two: u8) -> bool {
    let [one, two] = [one, two].map(|symbol| leaders[usize::from(symbol)]);
    if one != two {
        leaders.iter_mut().filter(|leader| **leader == two).for_each(|leader| *leader = one);
    }
    one != two
}
