//! Reads one rule: its entries in either notation, and then every reading of their blocks.

use super::block::{BlockReader, Next, Purpose, Setting, are_equal, has_commands, is_word};
use super::doubts;
use super::map::Map;
use crate::core::Blocks;
use crate::request::choose::{Meaning, one_meaning};
use crate::request::fault::{Cause, Fault};
use crate::request::notation::entry::Style;

pub fn read(text: &str, setting: Setting<'_>) -> Result<Blocks, Fault> {
    let read = |map: &Map<'_>| read_blocks(text, &BlockReader::new(map, setting));
    let plain_map = match Map::plain(text) {
        Ok(map) => map,
        Err(fault) => return one_meaning(text, [Err(fault), Map::literal(text).and_then(|map| read(&map))]),
    };
    let plain = read(&plain_map);
    // Plain text that is valid means just that, unless it has a space that may be there to separate.
    if plain.is_ok() && (!text.contains(' ') || plain_map.keys.contains(&b' ') || plain_map.keys.contains(&b';')) {
        return plain;
    }
    match Map::literal(text) {
        Ok(map) if map.is_same_as(&plain_map) => plain,
        literal => one_meaning(text, [plain, literal.and_then(|map| read(&map))]),
    }
}

/// The usual reading of the blocks, unless another puts it in doubt.
fn read_blocks(text: &str, reader: &BlockReader<'_>) -> Result<Blocks, Fault> {
    let grid_reader = reader.grid_reader();
    let usual = reader.blocks(&grid_reader)?;
    let is_plain = reader.map.entries[0].style == Style::Plain && !text.contains(' ');
    let readings = match doubts::with_branches(reader, &usual) {
        Some(as_it_stands) if is_plain && reader.setting.next != Next::Nothing => {
            [Some(as_it_stands), None, None, None, None]
        }
        with_branches => {
            let turned = doubts::with_lists_turned(reader, &usual, &grid_reader);
            // Blocks of one size vouch for each other: one that had gained or lost a cell would not match the rest.
            let are_equal = are_equal(&usual);
            let with_blanks = (!are_equal).then(|| doubts::with_blanks(reader, &usual)).flatten();
            let may_be_sentence = !(are_equal && is_plain && text.contains(':'));
            let without_full_stop = may_be_sentence.then(|| doubts::without_full_stop(reader, &usual)).flatten();
            [Some(usual), turned, with_branches, with_blanks, without_full_stop]
        }
    };
    one_meaning(text, readings.into_iter().flatten().map(|rule| checked(rule, reader)))
}

/// Refuses a symbol with no block, where it cannot be a constant.
fn checked(rule: Blocks, reader: &BlockReader<'_>) -> Result<Blocks, Fault> {
    let may_have_constants = match reader.setting.next {
        _ if reader.setting.purpose == Purpose::Curve && is_word(&rule) => true,
        Next::Itself => is_word(&rule) && rule.iter().any(|(_, block)| has_commands(block)),
        // Another rule of the list may be what makes it an L-system.
        Next::Another(_) => is_word(&rule),
        Next::Nothing => true,
    };
    let mut cells = rule.iter().filter(|_| !may_have_constants).flat_map(|(_, block)| block.cells());
    match cells.find(|&&cell| !reader.symbols.has(cell)) {
        Some(&cell) => Err(Fault::new(Cause::Foreign { cell, place: [0; 3] }).after(1 + rule.len())),
        None => Ok(rule),
    }
}

impl Meaning for Blocks {
    fn spelling(&self) -> String {
        let entries: Vec<_> =
            self.iter().map(|(key, block)| format!("{}:{}", char::from(*key), block.spelling())).collect();
        let text = entries.join(",");
        // A `.` with no block could be a full stop at the end, so there it goes in quotes.
        match text.rsplit_once(':') {
            Some((before, last)) if last.ends_with('.') && self.iter().all(|(key, _)| *key != b'.') => {
                format!("{before}:'{last}'")
            }
            _ => text,
        }
    }
}
