//! Refuses rules that can be read, but can hardly be what was meant. The checks look at what was understood, and so
//! hold in every notation.

use super::turtle;
use crate::core::{Fractal, Grid};
use crate::request::{Fields, Given, Refusal, Rules, quote};

/// The checks on the symbols of the start. `typed` are the rules before any constant has been given a block.
pub fn check_start(typed: &Rules, start: &Grid, [rules, start_field]: [&Given<'_>; 2]) -> Result<(), Refusal> {
    let keys = |step: usize| typed.list[step].iter().fold(0u128, |set, (key, _)| set | 1 << key);
    let in_any_rule = (0..typed.list.len()).fold(0, |set, step| set | keys(step));
    let in_start = start.cells().iter().fold(0u128, |set, cell| set | 1 << cell);
    if in_start & in_any_rule == 0 {
        let keys: Vec<_> = typed.list[0].iter().map(|(key, _)| format!("{:?}", char::from(*key))).collect();
        let has = if keys.len() == 1 { "has" } else { "have" };
        let rest =
            format!("has no symbol with a block, so nothing would ever grow; only {} {has} one", keys.join(", "));
        return Err(start_field.invalid(&rest));
    }
    match u8::try_from((in_start & in_any_rule & !keys(0)).trailing_zeros()) {
        Ok(symbol @ ..128) => Err(rules.invalid(&format!(
            "has a block for the start's {:?}, but not in item 0, which is applied first; each item is the rule for one \
             step, so send the entries of one rule together, as rule",
            char::from(symbol)
        ))),
        _ => Ok(()),
    }
}

/// Refuses two small letters in a row that have neither a block nor a command. They are part of a word such as `and`,
/// which would otherwise pass for an L-system's constants.
pub fn check_words(
    fields: &Fields<'_>,
    fractal: &Fractal,
    (typed, start): (&Rules, &Grid),
    [rules, start_field]: [&Given<'_>; 2],
) -> Result<(), Refusal> {
    let idle = turtle::idle_letters(fields, fractal)?;
    let is_idle: [bool; 128] = std::array::from_fn(|at| idle.iter().any(|&(letter, _)| usize::from(letter) == at));
    let is_stray = |cell: u8| cell.is_ascii_lowercase() && is_idle[usize::from(cell)];
    let word_in = |grid: &Grid| {
        let mut words = grid.cells().split(|cell| !cell.is_ascii_alphabetic());
        let word = words.find(|word| word.windows(2).any(|two| is_stray(two[0]) && is_stray(two[1])))?;
        // Quote the word from its capital, if it has one. Any letters before that are symbols of the L-system.
        let first_small = word.iter().position(|&cell| is_stray(cell))?;
        let begin = word[..first_small].iter().rposition(u8::is_ascii_uppercase).unwrap_or(0);
        let word = quote(&String::from_utf8_lossy(&word[begin..]));
        Some(format!(
            "has {word}, which looks like a word; leave it out, or give its letters blocks if they are symbols"
        ))
    };
    match typed.list.iter().flatten().find_map(|(key, block)| Some((*key, word_in(block)?))) {
        Some((key, rest)) => Err(rules.invalid(&rest).noting(&rules.place_of(key))),
        None => word_in(start).map_or(Ok(()), |rest| Err(start_field.invalid(&rest))),
    }
}
