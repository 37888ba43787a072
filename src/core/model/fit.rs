//! Whether blocks of different sizes fit together at every depth.
//!
//! Symbols that meet in one row must have blocks of one height, and the rows of those blocks then meet in turn. The
//! same holds for columns and layers. Equal height is transitive, so a union-find over each rule's symbols settles it.

use super::{AXES, Alphabet, Flaw, Grid, MAX_SYMBOLS, Rule, Shape, cell_at, volume};

/// Checks the blocks that `start` leads to, and those of `then` after any number of steps. Returns for each rule the
/// set of the symbols that reach it. Unless the list `repeats`, one more set has those that its last rule writes.
pub fn check(
    rules: &[Rule],
    then: Option<&Rule>,
    start: &Grid,
    repeats: bool,
    alphabet: &Alphabet,
) -> Result<Vec<u128>, Flaw> {
    let phases = rules.len() + usize::from(!repeats);
    let next = |phase: usize| (phase < rules.len()).then_some((phase + 1) % phases);
    let mut reached = vec![0u128; phases];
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

    for axis in (0..AXES).filter(|&axis| rules.iter().chain(then).any(|rule| rule.side(axis).is_none())) {
        let mut leaders: Vec<[u8; MAX_SYMBOLS]> = vec![super::PLACES; phases];
        let mut meetings = Vec::new();
        for &(cells, shape, phase) in &grids {
            for (at, &cell) in cells.iter().enumerate() {
                meetings.push((phase, cells[on_edge(shape, at, axis)], cell));
                while let Some((phase, one, two)) = meetings.pop() {
                    if !join(&mut leaders[phase], one, two) {
                        continue;
                    }
                    let Some(rule) = rules.get(phase) else { continue };
                    check_sides(rule, [one, two], axis, (rules.len() > 1).then_some(phase), false, alphabet)?;
                    if let Some(next) = next(phase) {
                        let pairs = rule.edge(one, axis).zip(rule.edge(two, axis));
                        meetings.extend(pairs.filter(|(one, two)| one != two).map(|(one, two)| (next, one, two)));
                    }
                }
            }
        }
        let Some(then) = then else { continue };
        // `then` may lack a block for a symbol that only the start has.
        let with_blocks = || (0..then.symbols()).filter(|&symbol| !then.block(symbol).is_empty());
        for leaders in &leaders {
            let mut firsts = [None; MAX_SYMBOLS];
            for symbol in with_blocks() {
                let first = *firsts[usize::from(leaders[usize::from(symbol)])].get_or_insert(symbol);
                check_sides(then, [first, symbol], axis, None, true, alphabet)?;
            }
        }
    }
    Ok(reached)
}

/// Refuses two symbols that meet, if their blocks differ on this axis.
fn check_sides(
    rule: &Rule,
    symbols: [u8; 2],
    axis: usize,
    step: Option<usize>,
    is_then: bool,
    alphabet: &Alphabet,
) -> Result<(), Flaw> {
    let sides = symbols.map(|symbol| rule.shape(symbol)[axis]);
    let symbols = symbols.map(|symbol| alphabet[usize::from(symbol)]);
    if sides[0] == sides[1] { Ok(()) } else { Err(Flaw::Misfit { symbols, sides, axis, step, is_then }) }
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
