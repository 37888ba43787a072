//! The fields that bound a window.

use std::fmt::Display;

use num_bigint::BigUint;

use crate::core::{AXES, Span, Window};
use crate::question::axes::{Axes, NOUNS};
use crate::request::{Field, Fields, Given, Kind, Refusal, shorten};

const fn bound(name: &'static str, doc: &'static str) -> Field {
    Field::optional(name, Kind::Coordinate, doc)
}

/// On each axis: the first cell, the last, and the one that stands for both.
pub static FIELDS: [[Field; 3]; AXES] = [
    [
        bound("z1", "The window's first layer, from 0 at the front. The default is 0."),
        bound("z2", "The window's last layer, inclusive. The default is the grid's last."),
        bound("layer", "The window's only layer, in place of `z1` and `z2`."),
    ],
    [
        bound("r1", "The window's first row, from 0 at the top. The default is 0."),
        bound("r2", "The window's last row, inclusive. The default is the grid's last."),
        bound("row", "The window's only row, in place of `r1` and `r2`."),
    ],
    [
        bound("c1", "The window's first column, from 0 at the left. The default is 0."),
        bound("c2", "The window's last column, inclusive. The default is the grid's last."),
        bound("col", "The window's only column, in place of `c1` and `c2`."),
    ],
];

/// The first of its fields that is given.
pub fn given<'a>(fields: &'a Fields<'_>) -> Option<&'a Given<'a>> {
    FIELDS.as_flattened().iter().find_map(|field| fields.get(field))
}

pub fn is_given(fields: &Fields<'_>) -> bool {
    given(fields).is_some()
}

/// The names of its bounds, as a phrase.
pub fn names(axes: Axes) -> String {
    let names: Vec<_> = axes.of(&FIELDS).iter().flat_map(|[first, last, _]| [first.name, last.name]).collect();
    names.join(", ").replace(", c2", " and c2")
}

/// The fields that give the first and the last cell on an axis. They may be the same one.
#[inline]
pub fn bounds<'a>(fields: &'a Fields<'_>, axis: usize) -> Result<[Option<&'a Given<'a>>; 2], Refusal> {
    let [first, last, only] = &FIELDS[axis];
    let [first, last] = [fields.get(first), fields.get(last)];
    match (fields.get(only), first.or(last)) {
        (Some(only), Some(other)) => {
            Err(only.invalid(&format!("comes with {}, but sets both bounds itself; give only one", other.name)))
        }
        (only, _) => Ok([only.or(first), only.or(last)]),
    }
}

/// Narrows the whole grid at `depth` to the bounds that are given.
pub fn narrow(window: &mut Window, fields: &Fields<'_>, axes: Axes, depth: &dyn Display) -> Result<(), Refusal> {
    axes.each().try_for_each(|axis| narrow_axis(window, fields, axis, depth))
}

#[inline]
pub fn narrow_axis(window: &mut Window, fields: &Fields<'_>, axis: usize, depth: &dyn Display) -> Result<(), Refusal> {
    let whole = &mut window.spans[axis];
    let inside = |bound: &Given<'_>| {
        bound.big(whole.last().bits())?.filter(|value| value <= whole.last()).ok_or_else(|| {
            let [sent, edge] = [bound.digits().unwrap_or_default(), whole.last().to_string().into()];
            let noun = NOUNS[axis];
            bound.invalid(&format!("is {}, but the last {noun} at depth {depth} is {}", shorten(&sent), shorten(&edge)))
        })
    };
    let [first, last] = bounds(fields, axis)?;
    let begin = first.map(inside).transpose()?;
    let end = if is_one_field(first, last) { begin.clone() } else { last.map(inside).transpose()? };
    match (begin.is_none_or(|begin| whole.begin_at(begin)) && end.is_none_or(|end| whole.end_at(end)), first.zip(last))
    {
        (false, Some((first, last))) => Err(out_of_order(first, last)),
        _ => Ok(()),
    }
}

/// The span up to `end`, which is the value of `last`, in a grid that goes on beyond it.
#[inline]
pub fn span(first: Option<&Given<'_>>, last: &Given<'_>, end: BigUint) -> Result<Span, Refusal> {
    let Some(first) = first else { return Ok(Span::up_to(end)) };
    let begin = if is_one_field(Some(first), Some(last)) { Some(end.clone()) } else { first.big(end.bits())? };
    let mut span = Span::up_to(end);
    if begin.is_some_and(|begin| span.begin_at(begin)) { Ok(span) } else { Err(out_of_order(first, last)) }
}

fn is_one_field(first: Option<&Given<'_>>, last: Option<&Given<'_>>) -> bool {
    first.zip(last).is_some_and(|(first, last)| std::ptr::eq(first.text(), last.text()))
}

/// The refusal of a `first` bound that comes after the `last`. Both have been read as integers.
fn out_of_order(first: &Given<'_>, last: &Given<'_>) -> Refusal {
    let [low, high] = [first, last].map(|bound| shorten(&bound.digits().unwrap_or_default()).into_owned());
    first.invalid(&format!("is {low}, but must not be more than {}, which is {high}", last.name))
}
