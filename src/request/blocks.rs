//! Refuses a rule whose spaces may be blank cells.
//!
//! Blocks of one size vouch for each other: a block that lost cells would not match the rest. Unequal blocks do not.

use super::grid::spell;
use super::map::Entry;
use super::{json, list, quote};
use crate::core::Grid;

impl Entry for Grid {
    fn check_together(blocks: &[(u8, Self)], sent: &[&str]) -> Result<(), (u8, String)> {
        let are_equal = blocks.iter().all(|(_, block)| block.shape() == blocks[0].1.shape());
        if are_equal || !sent.iter().any(|text| text.contains(' ')) {
            return Ok(());
        }
        let has = |symbol: u8| blocks.iter().any(|(key, block)| *key == symbol || block.cells().contains(&symbol));
        let Some(blank) = b".0".iter().copied().find(|&blank| has(blank) && !has(b' ')) else { return Ok(()) };
        let drawings: Vec<_> = blocks.iter().zip(sent).map(|((_, block), text)| drawing(text, block)).collect();

        // One block that has such spaces beside a blank shows that they are no blanks in any.
        let doubtful = |has_spaces: fn(&str) -> bool| {
            let drawn = blocks.iter().zip(&drawings).filter_map(|(block, rows)| Some((block, rows.as_deref()?)));
            let mut spaced = drawn.filter(|(_, rows)| has_spaces(rows));
            let is_settled = spaced.clone().any(|((_, block), _)| block.cells().contains(&blank) || are_numbers(block));
            spaced.next().filter(|_| !is_settled)
        };
        let between = doubtful(|rows| rows.split(['/']).any(|row| row.trim_ascii().contains(' ')));
        // Spaces around rows are common, so they are in doubt only if they would make the blocks equal.
        let sizes = blocks.iter().zip(&drawings).map(|((_, block), rows)| match rows {
            Some(rows) => [rows.split(['/']).count(), rows.split(['/']).map(str::len).max().unwrap_or(0)],
            None => [block.shape()[1], block.shape()[2]],
        });
        let would_be_equal = sizes.clone().min() == sizes.max();
        let around = || doubtful(|rows| rows.contains(' ')).filter(|_| would_be_equal);
        let Some(((key, block), rows)) = between.or_else(around) else { return Ok(()) };

        let (blank, rows) = (char::from(blank), if between.is_some() { rows.trim_ascii() } else { rows });
        let (one, two) = (spell(block, char::from), quote(&rows.replace(' ', &blank.to_string())));
        let readings = format!("which could mean {one} or {two}, since the blocks differ in size");
        Err((*key, format!("has {}, {readings}; write each blank as {blank}, and no spaces", quote(rows))))
    }
}

/// A block's rows as they were sent, with `/` between, if they hold nothing but its cells and spaces.
fn drawing(sent: &str, block: &Grid) -> Option<String> {
    let is_whole = |rows: &String| rows.bytes().filter(|byte| !b" /".contains(byte)).count() == block.cells().len();
    let lines = sent.lines().filter(|line| !line.trim_ascii().is_empty());
    let listed = || {
        let mut rows = String::new();
        for item in list::items(sent)? {
            rows.extend([&*json::string(item)?, "/"]);
        }
        rows.pop().map(|_| rows)
    };
    Some(lines.flat_map(|line| ["/", line]).skip(1).collect()).filter(is_whole).or_else(|| listed().filter(is_whole))
}

/// Digits that differ are a table, as they are in any grid.
fn are_numbers(block: &Grid) -> bool {
    block.cells().iter().all(u8::is_ascii_digit) && block.cells().iter().any(|&cell| cell != block.cells()[0])
}
