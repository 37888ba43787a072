//! The fields that bound a window.

use std::fmt::Display;

use crate::core::{AXES, Span, Window};
use crate::question::axes::{Axes, NOUNS};
use crate::request::{Field, Fields, Given, Kind, Refusal, shorten};

const fn bound(name: &'static str, doc: &'static str) -> Field {
    Field::optional(name, Kind::Coordinate, doc)
}

/// The first and the last cell on each axis.
pub const FIELDS: [[Field; 2]; AXES] = [
    [
        bound("z1", "The window's first layer, from 0 at the front. The default is 0."),
        bound("z2", "The window's last layer, inclusive. The default is the grid's last."),
    ],
    [
        bound("r1", "The window's first row, from 0 at the top. The default is 0."),
        bound("r2", "The window's last row, inclusive. The default is the grid's last."),
    ],
    [
        bound("c1", "The window's first column, from 0 at the left. The default is 0."),
        bound("c2", "The window's last column, inclusive. The default is the grid's last."),
    ],
];

pub fn is_given(fields: &Fields<'_>) -> bool {
    FIELDS.as_flattened().iter().any(|field| fields.get(field).is_some())
}

/// The names of its fields, as a phrase.
pub fn names(axes: Axes) -> String {
    let names: Vec<_> = axes.of(&FIELDS).as_flattened().iter().map(|field| field.name).collect();
    names.join(", ").replace(", c2", " and c2")
}

/// Narrows the whole grid at `depth` to the bounds that are given.
pub fn narrow(window: &mut Window, fields: &Fields<'_>, axes: Axes, depth: &dyn Display) -> Result<(), Refusal> {
    axes.each().try_for_each(|axis| {
        let [first, last] = FIELDS[axis].each_ref().map(|field| fields.get(field));
        narrow_span(&mut window.spans[axis], first, last, NOUNS[axis], depth)
    })
}

fn narrow_span(
    span: &mut Span,
    first: Option<&Given<'_>>,
    last: Option<&Given<'_>>,
    noun: &str,
    depth: &dyn Display,
) -> Result<(), Refusal> {
    let outside = |bound: &Given<'_>, span: &Span| {
        let sent = bound.digits()?;
        let edge = span.last().to_string();
        Err(bound.invalid(&format!(
            "is {}, but the last {noun} at depth {depth} is {}",
            shorten(&sent),
            shorten(&edge)
        )))
    };
    let bits = span.last().bits();
    if let Some(first) = first
        && !first.big(bits)?.is_some_and(|value| span.begin_at(value))
    {
        return outside(first, span);
    }
    let Some(last) = last else { return Ok(()) };
    let Some(value) = last.big(bits)?.filter(|value| value <= span.last()) else { return outside(last, span) };
    match (span.end_at(value), first) {
        (false, Some(first)) => Err(out_of_order(first, last)),
        _ => Ok(()),
    }
}

/// The refusal of a `first` bound that comes after the `last`. Both have been read as integers.
pub fn out_of_order(first: &Given<'_>, last: &Given<'_>) -> Refusal {
    let [low, high] = [first, last].map(|bound| shorten(&bound.digits().unwrap_or_default()).into_owned());
    first.invalid(&format!("is {low}, but must not be more than {}, which is {high}", last.name))
}
