//! How a field is declared. The declarations drive both request reading and the spec.

use super::judge::Judge;

/// Everything that one kind of request takes.
pub struct Form {
    /// What messages call it.
    pub title: String,
    pub fields: Vec<Field>,
    /// A judge's input that may stand for the fields.
    pub judge: Option<Judge>,
}

/// One input of a request. It is known by its name.
#[derive(Clone, Copy)]
pub struct Field {
    pub name: &'static str,
    /// The name's first eight bytes, which are quick to compare. They must differ from those of every other field.
    pub key: u64,
    pub alias: Option<&'static str>,
    pub kind: Kind,
    pub required: bool,
    pub doc: &'static str,
}

/// What a field holds.
#[derive(Clone, Copy)]
pub enum Kind {
    /// A small integer.
    Size {
        least: usize,
        most: Option<usize>,
        default: Option<usize>,
    },
    /// An integer that is usually small, but may be written as a power such as `10^18`.
    Power {
        least: usize,
    },
    /// An integer of any size, from 0.
    Coordinate,
    /// A decimal of any sign, or an integer in any spelling.
    Decimal,
    /// Degrees, as a decimal or a fraction.
    Angle,
    /// One of some names. The first is the default, if there is one.
    Choice {
        names: &'static [&'static str],
        has_default: bool,
    },
    Symbol,
    /// One or more symbols.
    Symbols,
    Grid,
    /// A grid of three axes.
    Solid,
    Colour,
    /// `rainbow`, or some colours.
    Gradient,
    /// A whole L-system, with its labelled lines.
    LSystem,
    /// The names of some fields.
    Names,
    /// For each query of a batch, the values of the fields that vary.
    Queries,
    /// From symbols to values of another kind.
    Map(&'static Kind),
    /// From patterns, which are grids or solids, to integers.
    Weights(&'static Kind),
    /// A list of values of another kind.
    List(&'static Kind),
}

impl Kind {
    pub fn is_number(self) -> bool {
        matches!(self, Self::Size { .. } | Self::Power { .. } | Self::Coordinate | Self::Decimal | Self::Angle)
    }
}

impl Field {
    pub const fn optional(name: &'static str, kind: Kind, doc: &'static str) -> Self {
        Self { name, key: key(name), alias: None, kind, required: false, doc }
    }

    pub const fn required(name: &'static str, kind: Kind, doc: &'static str) -> Self {
        Self { required: true, ..Self::optional(name, kind, doc) }
    }

    pub const fn or_named(self, alias: &'static str) -> Self {
        Self { alias: Some(alias), ..self }
    }

    /// The same field, with each grid in it solid.
    pub fn in_solid(self) -> Self {
        let kind = match self.kind {
            Kind::Grid => Kind::Solid,
            Kind::Map(Kind::Grid) => Kind::Map(&Kind::Solid),
            Kind::Weights(Kind::Grid) => Kind::Weights(&Kind::Solid),
            Kind::List(Kind::Grid) => Kind::List(&Kind::Solid),
            Kind::List(Kind::Map(Kind::Grid)) => Kind::List(&Kind::Map(&Kind::Solid)),
            other => other,
        };
        Self { kind, ..self }
    }

    /// The value of a size that is left out.
    pub fn default_size(&self) -> usize {
        let Kind::Size { default: Some(default), .. } = self.kind else { unreachable!("{} has no default", self.name) };
        default
    }

    /// This field's name or alias, if `sent` is one of them in any letter case.
    pub fn spelling(&self, sent: &str) -> Option<&'static str> {
        std::iter::once(self.name).chain(self.alias).find(|name| name.eq_ignore_ascii_case(sent))
    }
}

const fn key(name: &str) -> u64 {
    let mut bytes = [0; 8];
    let length = if name.len() < 8 { name.len() } else { 8 };
    bytes.split_at_mut(length).0.copy_from_slice(name.as_bytes().split_at(length).0);
    u64::from_le_bytes(bytes)
}
