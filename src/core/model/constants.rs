//! The *constants* of an L-system: symbols that no rule gives a block, and that stay as they are.

use super::{Blocks, Grid};

/// Whether an L-system may leave this symbol without a block. Any other is likelier to be a slip.
pub fn may_be_constant(symbol: u8) -> bool {
    symbol.is_ascii_alphabetic() || b"+-|[]".contains(&symbol)
}

/// Whether every block is one row, or empty.
pub fn is_word(rule: &Blocks) -> bool {
    rule.iter().all(|(_, block)| block.is_row() || block.is_empty())
}

/// Gives each constant a block that keeps it, in every rule that meets it. Returns a bit for each ASCII character that
/// had no block in any rule.
pub(super) fn add_blocks(list: &mut [Blocks], repeats: bool, start: &Grid) -> u128 {
    let set = |cells: &[u8]| cells.iter().fold(0u128, |set, cell| set | 1 << cell);
    let blockless = !list.iter().flatten().fold(0u128, |set, (key, _)| set | 1 << key);
    let written: Vec<u128> =
        list.iter().map(|rule| rule.iter().fold(0, |all, (_, block)| all | set(&block.cells))).collect();
    // If the list repeats, its first rule meets what all of them have written.
    let mut met = written.iter().filter(|_| repeats).fold(set(&start.cells), |met, written| met | written);
    for (rule, written) in list.iter_mut().zip(written) {
        let constants = (0..128).filter(|&symbol| (met & blockless) >> symbol & 1 == 1 && may_be_constant(symbol));
        rule.extend(constants.map(|symbol| (symbol, Grid::single(symbol))));
        met |= written;
    }
    blockless
}
