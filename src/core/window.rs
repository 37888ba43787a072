//! The rectangle of a fractal that a question is about.

use num_bigint::BigUint;

use super::digits::conversion_steps;
use super::{Budget, Error, Fractal, shorten};

/// A window's inclusive bounds as decimal digits with no leading zero. `None` is the grid's edge.
#[derive(Debug, Default, Clone, Copy)]
pub struct Bounds<'a> {
    /// The first row.
    pub r1: Option<&'a str>,
    /// The last row.
    pub r2: Option<&'a str>,
    /// The first column.
    pub c1: Option<&'a str>,
    /// The last column.
    pub c2: Option<&'a str>,
}

/// A rectangle of at least one cell, inside its fractal.
#[derive(Debug)]
pub struct Window {
    pub(super) rows: Span,
    pub(super) columns: Span,
}

/// A window's extent on one axis.
#[derive(Debug)]
pub(super) struct Span {
    pub first: BigUint,
    pub last: BigUint,
    /// Whether `last` is the grid's edge.
    pub reaches_edge: bool,
}

impl Window {
    /// Checks bounds against a fractal's size.
    pub fn new(fractal: &Fractal, bounds: Bounds<'_>, budget: &mut Budget) -> Result<Self, Error> {
        let (rule, depth) = (fractal.rule(), fractal.depth());
        // Finding the edges here, and the bounds' digits later, cost about a conversion for each bound.
        budget.overhead(2 * (conversion_steps(rule.height(), depth) + conversion_steps(rule.width(), depth)))?;
        Ok(Self {
            rows: Span::new("row", rule.height(), depth, [("r1", bounds.r1), ("r2", bounds.r2)])?,
            columns: Span::new("column", rule.width(), depth, [("c1", bounds.c1), ("c2", bounds.c2)])?,
        })
    }

    /// The number of rows.
    pub fn height(&self) -> BigUint {
        self.rows.length()
    }

    /// The number of columns.
    pub fn width(&self) -> BigUint {
        self.columns.length()
    }
}

impl Span {
    fn new(noun: &str, base: usize, depth: usize, bounds: [(&'static str, Option<&str>); 2]) -> Result<Self, Error> {
        // Big integers allocate as they work, so machine words are tried first.
        let side = base.checked_pow(depth as u32).map_or_else(|| BigUint::from(base).pow(depth as u32), BigUint::from);
        let edge = side - 1u8;
        let read = |(field, text): (&'static str, Option<&str>)| {
            let Some(text) = text else { return Ok(None) };
            // Parsing takes quadratic time, so text that is plainly too long is never parsed.
            let plausible = text.len() as u64 <= edge.bits() / 3 + 1;
            let big = || plausible.then(|| BigUint::parse_bytes(text.as_bytes(), 10)).flatten();
            let value = text.parse::<u64>().ok().map(BigUint::from).or_else(big);
            value.filter(|value| *value <= edge).map(Some).ok_or_else(|| {
                let edge = edge.to_string();
                let (text, edge) = (shorten(text), shorten(&edge));
                Error::invalid(field, format!("{field} is {text}, but the last {noun} at depth {depth} is {edge}"))
            })
        };
        let (first, last) = (read(bounds[0])?.unwrap_or_default(), read(bounds[1])?);
        let reaches_edge = last.as_ref().is_none_or(|last| *last == edge);
        let last = last.unwrap_or(edge);
        if first > last {
            let [(low, first), (high, last)] = bounds.map(|(field, text)| (field, shorten(text.unwrap_or_default())));
            return Err(Error::invalid(
                low,
                format!("{low} is {first}, but must not be more than {high}, which is {last}"),
            ));
        }
        Ok(Self { first, last, reaches_edge })
    }

    pub fn length(&self) -> BigUint {
        &self.last - &self.first + 1u8
    }
}
