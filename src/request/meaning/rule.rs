//! The readings of one rule: the usual one, and those that may put it in doubt.

use super::block::Setting;
use super::kind::may_be_list;
use super::map::Map;
use super::nested::Role;
use super::reading::{Reader, Source};
use super::spacing::Spacing;
use crate::core::{Blocks, Grid, is_word};
use crate::request::choose::one_meaning;
use crate::request::fault::{Cause, Fault};
use crate::request::notation::entry::{Entry, Style};
use crate::request::notation::literal::QUOTES;

/// `text` is what the map was parsed from.
pub fn read(text: &str, mut map: Map<'_>, setting: &Setting) -> Result<Blocks, Fault> {
    let last = map.entries.len() - 1;
    let Entry { value, style, .. } = map.entries[last];
    let may_be_sentence = !setting.symbols.has(b'.') && !matches!(style, Style::Line(_));
    let Some(before_stop) = value.trim_ascii_end().strip_suffix('.').filter(|_| may_be_sentence) else {
        return read_blocks(text, &map, setting);
    };
    // `.` has no block, so at the end of the text it is a full stop. But the last rule of a list may write it as a
    // cell.
    let may_be_cell = setting.is_last && !before_stop.ends_with(QUOTES) && !may_be_list(before_stop);
    let as_cell = may_be_cell.then(|| read_blocks(text, &map, setting));
    // It is a cell if it makes the blocks equal in the service's own notation, or if it is not the only one.
    let is_own_notation = text.contains(':') && !text.contains([' ', ';']);
    let is_cell = |rule: &Blocks| {
        let cells = rule.iter().flat_map(|(_, block)| block.cells());
        is_own_notation && are_equal(rule) || cells.filter(|&&cell| cell == b'.').count() > 1
    };
    map.entries[last].value = before_stop;
    let as_stop = (!matches!(&as_cell, Some(Ok(rule)) if is_cell(rule))).then(|| read_blocks(text, &map, setting));
    one_meaning(text, as_cell.into_iter().chain(as_stop))
}

fn read_blocks(text: &str, map: &Map<'_>, setting: &Setting) -> Result<Blocks, Fault> {
    let is_in_json = map.entries.iter().all(|entry| entry.style == Style::Json);
    let reader = Reader::new(&setting.symbols, Role::Block { is_in_json }, setting.is_solid);
    let blocks = |reader: &Reader<'_>| map.read(|entry| setting.block(entry, reader));
    let usual = blocks(&reader)?;
    // A second reading swaps row and column for each flat list that could be either. It counts if it makes a word.
    // Outside JSON, it also counts if neither reading does.
    let turned = reader.turned().and_then(|turned| blocks(&turned).ok());
    let turned = turned.filter(|turned| is_word(turned) || !is_word(&usual) && !is_in_json);
    // Blocks of one size vouch for each other: one that had gained or lost a cell would not match the rest.
    let may_have_blanks = !are_equal(&usual) && !setting.kind.is_l_system;
    let with_blanks = may_have_blanks.then(|| with_blanks(map, &usual, setting, &reader)).flatten();
    let readings = [Some(usual), turned, with_blanks].into_iter().flatten();
    one_meaning(text, readings.map(|rule| without_constants_in_rows(rule, setting)))
}

/// Only a word may have symbols with no block.
fn without_constants_in_rows(rule: Blocks, setting: &Setting) -> Result<Blocks, Fault> {
    let needs_blocks = !setting.is_last && !is_word(&rule);
    let mut cells = rule.iter().filter(|_| needs_blocks).flat_map(|(_, block)| block.cells());
    match cells.find(|&&cell| !setting.symbols.has(cell)) {
        Some(&cell) => Err(Fault::new(Cause::Foreign { cell, place: [0; 3] }).after(1 + rule.len())),
        None => Ok(rule),
    }
}

/// The reading in which spaces that are no symbols stand for the rule's blank. The last rule of a list may also write
/// them as they are.
fn with_blanks(map: &Map<'_>, usual: &Blocks, setting: &Setting, reader: &Reader<'_>) -> Option<Blocks> {
    let may_write_spaces = setting.is_last && !setting.symbols.has(b' ');
    let blank = setting.symbols.blank().or(may_write_spaces.then_some(b' '))?;
    let with_space = setting.symbols.allowing(*b" ");
    let reader = reader.with_symbols(&with_space);
    let drawing = |text: &str| {
        let source = Source::literal(text, false).and_then(Result::ok).unwrap_or(Source::Text(text));
        reader.read(source, Spacing::Refilled).ok().filter(|grid| grid.cells().contains(&b' '))
    };
    let rule = |keeps_padding: bool| -> Option<Blocks> {
        let block = |(entry, (key, block)): (&Entry<'_>, &(u8, Grid))| {
            let text = setting.text_of(entry);
            let text = if keeps_padding && entry.value.trim_ascii() == text { entry.value } else { &text };
            match Some(text).filter(|text| text.contains(' ')).and_then(drawing) {
                // One block with spaces beside a blank, or between different digits, shows that no space is a blank.
                Some(_) if block.cells().contains(&blank) || are_different_digits(block) => None,
                Some(drawing) => Some((*key, drawing.replacing(b' ', blank))),
                None => Some((*key, block.clone())),
            }
        };
        map.entries.iter().zip(usual).map(block).collect()
    };
    // Spaces around a block are common, so they are in doubt only if they would make the blocks equal.
    let equal = rule(true).filter(are_equal);
    if blank != b' ' {
        return equal.or_else(|| rule(false));
    }
    // Give the space a block, so that the spelling which a refusal offers is read with spaces as cells.
    let mut rule = equal.or_else(|| rule(false).filter(are_equal))?;
    rule.push((b' ', Grid::single(b' ')));
    Some(rule)
}

fn are_equal(rule: &Blocks) -> bool {
    rule.iter().all(|(_, block)| block.shape() == rule[0].1.shape())
}

fn are_different_digits(block: &Grid) -> bool {
    block.cells().iter().all(u8::is_ascii_digit) && block.cells().iter().any(|&cell| cell != block.cells()[0])
}
