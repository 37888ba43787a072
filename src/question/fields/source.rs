//! The four ways to say which fractal is meant.

use super::definition::{self, CHOICES, LSYSTEM, MASK, MASKS, PRESET, RULE, RULES, SOLID_PRESET, START, THEN};
use crate::core::{Fractal, MAX_CARPET_SIDE};
use crate::question::Axes;
use crate::request::{Field, Fields, Kind, Purpose, Refusal, shorten};

/// A path prefix and its fields, of which the depth comes first.
pub struct Source {
    pub name: &'static str,
    pub noun: &'static str,
    pub doc: &'static str,
    pub fields: &'static [Field],
    /// Those of its fields of which exactly one is given, if there are such.
    pub choices: &'static [Field],
    pub axes: Axes,
    /// Makes the fractal at depth 0 with its symbols renamed. It is told whether a list of rules repeats.
    build: fn(&Fields<'_>, Purpose, bool) -> Result<Fractal, Refusal>,
}

pub const SOURCES: [&Source; 4] = [&CARPET, &CANTOR, &FRACTAL, &SOLID];

pub const CARPET: Source = Source {
    name: "carpet",
    noun: "the carpet",
    doc: "The generalised Sierpinski carpet of Baekjoon 1030. It starts as `0` (white). A `0` becomes n×n with \
              the central k×k `1` (black), and a `1` becomes all `1`.",
    fields: &[S, N, K],
    choices: &[],
    axes: Axes::Flat,
    build: |fields, _, _| renamed(fields, carpet(fields)?),
};

pub const CANTOR: Source = Source {
    name: "cantor",
    noun: "the dust",
    doc: "The Cantor dust of TopCoder's CantorDust. It starts as `X` (black). An `X` becomes `X.X/.../X.X`, and \
              a `.` becomes all `.`.",
    fields: &[TIME],
    choices: &[],
    axes: Axes::Flat,
    build: |fields, _, _| renamed(fields, Fractal::cantor()),
};

pub const FRACTAL: Source = Source {
    name: "fractal",
    noun: "any fractal",
    doc: "Any substitution, given by exactly one of `preset`, `mask`, `masks`, `rule`, `rules` and `lsystem`.",
    fields: &[DEPTH, PRESET, MASK, RULE, START, MASKS, RULES, LSYSTEM, THEN],
    choices: &CHOICES,
    axes: Axes::Flat,
    build: definition::read,
};

pub const SOLID: Source = Source {
    name: "solid",
    noun: "any solid",
    doc: "Any substitution in three dimensions, given as for `fractal`. Each grid is a list of layers, and the axes' \
          order is layer, row, column.",
    fields: &[DEPTH, SOLID_PRESET, MASK, RULE, START, MASKS, RULES, THEN],
    choices: &[PRESET, MASK, RULE, MASKS, RULES],
    axes: Axes::Solid,
    build: definition::read,
};

const fn depth(name: &'static str) -> Field {
    let doc = "The number of substitutions. At 0 the grid is its start. It may pass `max_depth`, up to `10^100`, for \
               `count` with `mod` or for a window at the grid's first corner.";
    Field::required(name, Kind::Power { least: 0 }, doc)
}

const S: Field = depth("s").or_named("depth");
const TIME: Field = depth("time").or_named("depth");
const DEPTH: Field = depth("depth");
const N: Field = Field::optional(
    "n",
    Kind::Size { least: 3, most: Some(MAX_CARPET_SIDE), default: Some(3) },
    "The side of a block.",
);
const K: Field = Field::optional(
    "k",
    Kind::Size { least: 1, most: Some(MAX_CARPET_SIDE - 2), default: Some(1) },
    "The side of a block's black centre: at most n − 2, with n − k even.",
);
pub const SYMBOLS: Field = Field::optional(
    "symbols",
    Kind::Map(&Kind::Symbol),
    "New names for some symbols, which then hold in every other field but `start`, and in the answer. Several may \
     share a name.",
);

impl Source {
    /// The field that holds the depth.
    pub fn depth(&self) -> &'static Field {
        &self.fields[0]
    }

    /// Reads the fractal at depth 0, with its symbols renamed. If `repeats` is set, a list of rules must also be valid
    /// when its first rule follows its last.
    pub fn read(&self, fields: &Fields<'_>, purpose: Purpose, repeats: bool) -> Result<Fractal, Refusal> {
        (self.build)(fields, purpose, repeats)
    }
}

/// The fractal with the names that its preset gives, and then those that `symbols` does.
pub fn renamed(fields: &Fields<'_>, fractal: Fractal) -> Result<Fractal, Refusal> {
    // A preset's names are for the symbols of its rule, and not for what `then` writes.
    let preset = definition::preset(fields).filter(|_| fields.sent_as(&THEN).is_none());
    let usual = preset.map(|preset| preset.names).unwrap_or_default();
    let Some(given) = fields.get(&SYMBOLS) else {
        return if usual.is_empty() { Ok(fractal) } else { definition::chosen(fields)?.check(fractal.renamed(usual)) };
    };
    let mut names = usual.to_vec();
    for (old, new) in given.names()? {
        // One of the preset's names stands for all the symbols that have it.
        let symbols = usual.iter().filter(|&&(_, name)| name == old).map(|&(symbol, _)| symbol);
        let is_symbol = symbols.clone().next().is_none();
        names.extend(symbols.chain(is_symbol.then_some(old)).map(|symbol| (symbol, new)));
    }
    given.check(fractal.renamed(&names))
}

fn carpet(fields: &Fields<'_>) -> Result<Fractal, Refusal> {
    let n = fields.size(&N, MAX_CARPET_SIDE, "fixed")?;
    let k = match fields.get(&K) {
        Some(k) => {
            let digits = k.digits()?;
            let too_long =
                |_| Refusal::invalid(K.name, format!("k is {}, but must be at most n − 2", shorten(&digits)));
            digits.parse().map_err(too_long)?
        }
        None if n > 2 && n.is_multiple_of(2) => {
            return Err(Refusal::invalid(
                K.name,
                format!("k is missing: its default of 1 needs an odd n, and n is {n}"),
            ));
        }
        None => K.default_size(),
    };
    let field = if n < 3 { N.name } else { K.name };
    Fractal::carpet(n, k).map_err(|flaw| Refusal::invalid(field, format!("{field} {flaw}")))
}
