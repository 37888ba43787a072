//! The words that stand for one cell, in a table or a literal.

use super::integer;

/// The cell that a word stands for: one character, a number from 0 to 9 such as `1.0e+00`, or a truth value.
pub fn cell(word: &str) -> Option<char> {
    let truth = || [("false", '0'), ("true", '1')].into_iter().find(|(name, _)| name.eq_ignore_ascii_case(word));
    let number = || {
        // `01` is likelier to be a row than a number, and numpy prints the float 1 as `1.`.
        let float = Some(word).filter(|word| word.contains(['.', 'e', 'E']))?;
        let digits = integer::digits(float.strip_suffix('.').filter(|whole| whole.len() == 1).unwrap_or(float));
        only_char(&digits.ok()?)
    };
    only_char(word).or_else(|| Some(truth()?.1)).or_else(number)
}

pub fn only_char(text: &str) -> Option<char> {
    let mut chars = text.chars();
    chars.next().filter(|_| chars.next().is_none())
}
