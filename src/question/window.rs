//! The fields that bound a window.

use super::Error;
use crate::core::{Budget, Fractal, Span, Window};
use crate::request::{Field, Fields, Given, Kind, Refusal, shorten};

pub const FIELDS: [Field; 4] = [
    Field::optional("r1", Kind::Coordinate, "The window's first row, from 0 at the top. The default is 0."),
    Field::optional("r2", Kind::Coordinate, "The window's last row, inclusive. The default is the grid's last."),
    Field::optional("c1", Kind::Coordinate, "The window's first column, from 0 at the left. The default is 0."),
    Field::optional("c2", Kind::Coordinate, "The window's last column, inclusive. The default is the grid's last."),
];

pub fn is_given(fields: &Fields<'_>) -> bool {
    FIELDS.iter().any(|field| fields.get(field).is_some())
}

pub fn read(fields: &Fields<'_>, fractal: &Fractal, budget: &mut Budget) -> Result<Window, Error> {
    let mut window = Window::whole(fractal, budget)?;
    let [r1, r2, c1, c2] = FIELDS.each_ref().map(|field| fields.get(field));
    narrow(&mut window.rows, r1, r2, "row", fractal.depth())?;
    narrow(&mut window.columns, c1, c2, "column", fractal.depth())?;
    Ok(window)
}

fn narrow(
    span: &mut Span,
    first: Option<&Given<'_>>,
    last: Option<&Given<'_>>,
    noun: &str,
    depth: usize,
) -> Result<(), Refusal> {
    let outside = |bound: &Given<'_>, span: &Span| {
        let (sent, edge) = (bound.digits()?, span.last().to_string());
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
        (false, Some(first)) => {
            let (low, high) = (first.digits()?, last.digits()?);
            let (low, high) = (shorten(&low), shorten(&high));
            Err(first.invalid(&format!("is {low}, but must not be more than {}, which is {high}", last.name)))
        }
        _ => Ok(()),
    }
}
