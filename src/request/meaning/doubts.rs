//! The other readings of a rule, which may put its usual one in doubt. Each is `None` where it does not apply.

use super::block::{BlockReader, Next, Oddity, Purpose, are_equal, has_commands, is_word};
use super::reading::{Reader, Source};
use super::spacing::Spacing;
use crate::core::{Blocks, Grid};
use crate::request::notation::entry::Entry;

/// Each flat list that may be a row or a column lies the other way. `used` made the usual reading.
pub fn with_lists_turned(reader: &BlockReader<'_>, usual: &Blocks, used: &Reader<'_>) -> Option<Blocks> {
    let turned = reader.blocks(&used.turned()?).ok()?;
    // JSON's strings are rows, unless the rule may be a word. Other flat lists are rows if the rule is a word.
    (is_word(&turned) || !is_word(usual) && !reader.is_json).then_some(turned)
}

/// `[F]` and `[+ F]` are an L-system's branches, and not lists. A list of symbols that have blocks is a branch only
/// in a curve.
pub fn with_branches(reader: &BlockReader<'_>, usual: &Blocks) -> Option<Blocks> {
    let branch = |entry: &Entry<'_>, block: &Grid| {
        // Nothing that the last rule of a list writes has a block, so there only a command shows an L-system.
        let is_open = || {
            reader.oddity(block) == Oddity::SymbolWithNoBlock
                && (reader.setting.next != Next::Nothing || has_commands(block))
        };
        let text = reader.text_of(entry);
        (text.starts_with('[') && (reader.setting.purpose == Purpose::Curve || is_open()))
            .then(|| reader.without_spaces(&text).ok())
            .flatten()
    };
    let mut rule = None;
    for (index, entry) in reader.map.entries.iter().enumerate() {
        if let Some(branch) = branch(entry, &usual[index].1) {
            rule.get_or_insert_with(|| usual.clone())[index].1 = branch;
        }
    }
    rule
}

/// The rule's only `.` is a full stop. The usual reading keeps it just where the last rule of a list may write one.
pub fn without_full_stop(reader: &BlockReader<'_>, usual: &Blocks) -> Option<Blocks> {
    let block = reader.last_block_without_full_stop(&reader.grid_reader())?.ok()?;
    let mut rule = usual.clone();
    rule.last_mut()?.1 = block;
    (!rule.iter().any(|(_, block)| block.cells().contains(&b'.'))).then_some(rule)
}

/// Spaces that are no symbols stand for the rule's blank. The last rule of a list may also write them as they are.
pub fn with_blanks(reader: &BlockReader<'_>, usual: &Blocks) -> Option<Blocks> {
    let may_write_spaces = reader.setting.next == Next::Nothing && !reader.symbols.has(b' ');
    let blank = reader.symbols.blank().or(may_write_spaces.then_some(b' '))?;
    let with_space = reader.symbols.allowing(*b" ");
    let grid_reader = reader.grid_reader().with_symbols(&with_space);
    let drawing = |text: &str| {
        let source = Source::literal(text, false).and_then(Result::ok).unwrap_or(Source::Text(text));
        grid_reader.read(source, Spacing::Refilled).ok().filter(|grid| grid.cells().contains(&b' '))
    };
    let rule = |keeps_padding: bool| -> Option<Blocks> {
        let blocks = reader.map.entries.iter().zip(usual).map(|(entry, (key, block))| {
            let text = reader.text_of(entry);
            let text = if keeps_padding && entry.value.trim_ascii() == text { entry.value } else { &text };
            match Some(text).filter(|text| text.contains(' ')).and_then(drawing) {
                // One block with spaces beside a blank, or between different digits, shows that no space is a blank.
                Some(_) if block.cells().contains(&blank) || are_different_digits(block) => None,
                Some(drawing) => Some((*key, drawing.replacing(b' ', blank))),
                None => Some((*key, block.clone())),
            }
        });
        blocks.collect()
    };
    // Spaces around a block are common, so they are in doubt only if they would make the blocks equal.
    let equal = rule(true).filter(are_equal);
    if blank != b' ' {
        return equal.or_else(|| rule(false));
    }
    // A block for the space makes its spelling say that spaces are cells.
    let mut rule = equal.or_else(|| rule(false).filter(are_equal))?;
    rule.push((b' ', Grid::single(b' ')));
    Some(rule)
}

fn are_different_digits(block: &Grid) -> bool {
    block.cells().iter().all(u8::is_ascii_digit) && block.cells().iter().any(|&cell| cell != block.cells()[0])
}
