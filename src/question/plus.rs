//! Refuses a request in which a bare `+` may have been typed for a plus.
//!
//! In a query or a form a bare `+` is a space, and nothing here changes that. But people do type it for a plus. So the
//! request is read again as they would mean it, and is refused if that could be another request.

use percent_encoding::{AsciiSet, CONTROLS, utf8_percent_encode};

use super::Stop;
use crate::core::Budget;
use crate::request::{Fields, Given, Refusal, offer};

/// The characters that a query or a form does not carry as they are.
const ESCAPED: &AsciiSet = &CONTROLS.add(b' ').add(b'+').add(b'&').add(b'#').add(b'%');
pub const REMINDER: &str = "in a URL or a form, a bare + is a space, and %2B is a plus";

/// `as_sent` is what `read` has made of the fields. It is returned, unless a bare `+` puts it in doubt.
#[inline]
pub fn check<T: PartialEq>(
    as_sent: Result<T, Stop>,
    fields: &Fields<'_>,
    budget: &mut Budget,
    read: impl Fn(&Fields<'_>, &mut Budget) -> Result<T, Stop>,
) -> Result<T, Stop> {
    let doubtful: Vec<_> =
        fields.each().map(|(_, given)| given).filter(|given| given.with_pluses().is_some()).collect();
    if doubtful.is_empty() {
        return as_sent;
    }

    let names: Vec<_> = doubtful.iter().map(|given| given.name).collect();
    let together = (names.len() > 1).then_some((doubtful[0], &names[..]));
    for (given, changed) in doubtful.iter().copied().zip(names.chunks(1)).chain(together) {
        let is_another_request = budget.with_scratch(|budget| {
            let as_typed = fields.with_pluses(changed).map_err(Stop::from).and_then(|fields| read(&fields, budget));
            match (&as_typed, &as_sent) {
                (Ok(typed), Ok(sent)) => typed != sent,
                // The reading with pluses is ruled out only by a fault in one of the changed fields, or by a fault in a
                // field that is also wrong as sent.
                _ => wrong_field(&as_typed)
                    .is_none_or(|field| !changed.contains(&field) && wrong_field(&as_sent) != Some(field)),
            }
        });
        let has_lost_space = || fields.each().any(|(_, part)| part.field() == given.name && part.lost_space.get());
        if is_another_request || as_sent.is_ok() && has_lost_space() {
            return Err(refusal(given).into());
        }
    }
    let is_doubtful = wrong_field(&as_sent).is_some_and(|field| names.contains(&field));
    match as_sent {
        Err(Stop::Refused(refusal)) if is_doubtful => Err(refusal.noting(REMINDER).into()),
        outcome => outcome,
    }
}

/// The field that a reading has found not to be valid. One that is only too large is valid.
fn wrong_field<T>(outcome: &Result<T, Stop>) -> Option<&str> {
    if let Err(Stop::Refused(Refusal::Invalid { field, .. })) = outcome { Some(field) } else { None }
}

fn refusal(given: &Given<'_>) -> Refusal {
    let [pluses, spaces] = [given.with_pluses().unwrap_or_default(), given.text()].map(|text| {
        // A long value is shortened in the message, so only its beginning is escaped.
        offer(&utf8_percent_encode(&text[..text.floor_char_boundary(1000)], ESCAPED).to_string())
    });
    given
        .invalid(&format!("has a bare +, so it could mean {pluses} or {spaces}; send the one that you mean"))
        .noting(REMINDER)
}
