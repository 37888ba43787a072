//! From the readings of a text to its one meaning, or to the fault that shows them all.

use crate::request::fault::{Cause, Fault};
use crate::request::quote::quote;

/// The most meanings that a refusal shows.
const MOST_SHOWN: usize = 4;

/// What a text can be read as.
pub trait Meaning: PartialEq {
    /// A text that has this meaning and no other.
    fn spelling(&self) -> String;
}

/// What the valid readings of `sent` agree on. If none is valid, the fault is that of the one that got furthest.
pub fn one_meaning<T: Meaning>(sent: &str, readings: impl IntoIterator<Item = Result<T, Fault>>) -> Result<T, Fault> {
    let mut first: Option<T> = None;
    // A meaning may be megabytes long, so only the first is kept whole.
    let mut others = Vec::new();
    let mut ambiguity: Option<Fault> = None;
    let mut furthest: Option<Fault> = None;
    for reading in readings {
        match reading {
            Ok(meaning) if first.is_none() => first = Some(meaning),
            Ok(meaning) if first.as_ref() == Some(&meaning) => {}
            Ok(meaning) => others.push(meaning.spelling()),
            Err(fault) => match &*fault.cause {
                Cause::Ambiguous { spellings, .. } => {
                    others.extend_from_slice(spellings);
                    ambiguity.get_or_insert(fault);
                }
                _ => furthest = Some(if let Some(other) = furthest { other.or_further(fault) } else { fault }),
            },
        }
    }
    if others.is_empty() {
        return first.ok_or_else(|| furthest.expect("there is at least one reading"));
    }
    // An ambiguity that was found in a part of the text already says where it is.
    let mut fault = ambiguity.unwrap_or_else(|| Fault::new(Cause::Ambiguous { sent: quote(sent), spellings: vec![] }));
    if let Cause::Ambiguous { spellings, .. } = &mut *fault.cause {
        spellings.clear();
        for spelling in first.iter().map(T::spelling).chain(others) {
            if spellings.len() < MOST_SHOWN && !spellings.contains(&spelling) {
                spellings.push(spelling);
            }
        }
    }
    Err(fault)
}
