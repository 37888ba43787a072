//! From the readings of a text to its one meaning, or to the fault that shows them all.

use percent_encoding::{AsciiSet, CONTROLS, utf8_percent_encode};

use crate::request::fault::{Cause, Fault};
use crate::request::given::Value;
use crate::request::quote::quote;

/// The most meanings that a refusal shows.
const MOST_SHOWN: usize = 4;
/// The symbols that a query or a form does not carry as they are.
const ESCAPED: &AsciiSet = &CONTROLS.add(b' ').add(b'+').add(b'&').add(b'#').add(b'%');

/// What a text can be read as.
pub trait Meaning: PartialEq {
    /// A text that has this meaning and no other.
    fn spelling(&self) -> String;

    /// Whether it would never grow, or erases. Few mean that by a text that has another meaning, so it puts none in doubt.
    fn is_idle(&self) -> bool {
        false
    }
}

/// What the valid readings of `sent` agree on. If none is valid, the fault is that of the one that got furthest.
pub fn one_meaning<T: Meaning>(sent: &str, readings: impl IntoIterator<Item = Result<T, Fault>>) -> Result<T, Fault> {
    let mut first: Option<T> = None;
    let mut idle: Option<T> = None;
    // A meaning may be megabytes long, so only the first is kept whole.
    let mut spellings = Vec::new();
    let mut ambiguity: Option<Fault> = None;
    let mut furthest: Option<Fault> = None;
    for reading in readings {
        match reading {
            Ok(meaning) if meaning.is_idle() => idle = idle.or(Some(meaning)),
            Ok(meaning) if first.is_none() => first = Some(meaning),
            Ok(meaning) if first.as_ref() == Some(&meaning) => {}
            Ok(meaning) => add(&mut spellings, meaning.spelling()),
            Err(fault) => match &*fault.cause {
                Cause::LongName { .. } => return Err(fault),
                Cause::Ambiguous { spellings: more, .. } => {
                    for spelling in more {
                        add(&mut spellings, spelling.clone());
                    }
                    ambiguity.get_or_insert(fault);
                }
                _ => furthest = Some(if let Some(other) = furthest { other.or_further(fault) } else { fault }),
            },
        }
    }
    if spellings.is_empty() {
        return first.or(idle).ok_or_else(|| furthest.expect("there is at least one reading"));
    }
    let mut all = Vec::from_iter(first.map(|meaning| meaning.spelling()));
    for spelling in spellings {
        add(&mut all, spelling);
    }
    // An ambiguity that was found in a part of the text already says where it is.
    let mut fault = ambiguity.unwrap_or_else(|| Fault::new(Cause::Ambiguous { sent: quote(sent), spellings: vec![] }));
    if let Cause::Ambiguous { spellings, .. } = &mut *fault.cause {
        *spellings = all;
    }
    Err(fault)
}

fn add(spellings: &mut Vec<String>, spelling: String) {
    if spellings.len() < MOST_SHOWN && !spellings.contains(&spelling) {
        spellings.push(spelling);
    }
}

/// The first reading if it is valid or ambiguous, and otherwise the second.
pub fn or_else<T>(first: Result<T, Fault>, second: impl FnOnce() -> Result<T, Fault>) -> Result<T, Fault> {
    match first {
        Err(fault) if !fault.is_ambiguity() => {
            second().map_err(|other| if other.is_ambiguity() { other } else { fault.or_further(other) })
        }
        settled => settled,
    }
}

impl Value<'_> {
    /// Reads the text, and also the one with pluses if there is one. They must not have different meanings.
    ///
    /// `has_space` says whether a meaning makes a space one of the fractal's symbols. Then a `+` is a space.
    pub fn read_both<T: Meaning>(
        &self,
        read: impl Fn(&str) -> Result<T, Fault>,
        has_space: impl Fn(&T) -> bool,
    ) -> Result<T, Fault> {
        let with_spaces = read(&self.text);
        let Some(with_pluses) = self.with_pluses.as_deref().filter(|_| !with_spaces.as_ref().is_ok_and(has_space))
        else {
            return with_spaces;
        };
        let as_pluses = read(with_pluses);
        let may_be_pluses = as_pluses.as_ref().map_or_else(Fault::is_ambiguity, |_| true);
        one_meaning(with_pluses, [as_pluses, with_spaces]).map_err(|mut fault| {
            let Cause::Ambiguous { spellings, .. } = &mut *fault.cause else { return fault };
            for spelling in spellings {
                *spelling = utf8_percent_encode(spelling, ESCAPED).to_string();
            }
            if may_be_pluses {
                fault.noting("in a URL or a form, a bare + may be a space, and %2B is a plus")
            } else {
                fault
            }
        })
    }

    /// As `read_both`, for an L-system. `read` is told whether to ignore spaces.
    ///
    /// Spaces are ignored only if nothing else is valid, so the `+` in `F:F+F--F+F` is a plus, even in a URL. But where
    /// another plus was sent as `%2B`, a bare one is as likely to be a space, and neither text comes first.
    pub fn read_l_system<T: Meaning>(
        &self,
        read: impl Fn(&str, bool) -> Result<T, Fault>,
        has_space: impl Fn(&T) -> bool,
    ) -> Result<T, Fault> {
        if self.text.contains('+') {
            return self.read_both(|text| or_else(read(text, false), || read(text, true)), has_space);
        }
        let read_both = |ignores_spaces| self.read_both(|text| read(text, ignores_spaces), &has_space);
        or_else(read_both(false), || read_both(true))
    }

    /// Reads the text or, if that fails, the one with pluses. It is for values that the two cannot give two meanings.
    pub fn read_either<T>(&self, read: impl Fn(&str) -> Result<T, Fault>) -> Result<T, Fault> {
        match &self.with_pluses {
            Some(with_pluses) => or_else(read(&self.text), || read(with_pluses)),
            None => read(&self.text),
        }
    }
}
