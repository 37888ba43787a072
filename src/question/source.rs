//! The three ways to say which fractal is meant.

use crate::core::{Fractal, MAX_BLOCK_SIDE, PRESETS, Rule};
use crate::request::{Field, Fields, Given, Kind, Mask, Refusal, shorten};

/// A path prefix and its fields, of which the depth comes first.
pub struct Source {
    pub name: &'static str,
    pub noun: &'static str,
    pub doc: &'static str,
    pub fields: &'static [Field],
    build: fn(&Fields<'_>, usize) -> Result<Fractal, Refusal>,
}

pub const SOURCES: [&Source; 3] = [&CARPET, &CANTOR, &FRACTAL];

pub const CARPET: Source = Source {
    name: "carpet",
    noun: "the carpet",
    doc: "The generalised Sierpinski carpet of Baekjoon 1030. It starts as `0` (white). A `0` becomes n×n with \
              the central k×k `1` (black), and a `1` becomes all `1`.",
    fields: &[S, N, K],
    build: carpet,
};

pub const CANTOR: Source = Source {
    name: "cantor",
    noun: "the dust",
    doc: "The Cantor dust of TopCoder's CantorDust. It starts as `X` (black). An `X` becomes `X.X/.../X.X`, and \
              a `.` becomes all `.`.",
    fields: &[TIME],
    build: |_, depth| Ok(Fractal::cantor(depth)),
};

const FRACTAL: Source = Source {
    name: "fractal",
    noun: "any fractal",
    doc: "Any substitution, given by exactly one of `preset`, `mask` and `rule`.",
    fields: &[DEPTH, PRESET, MASK, RULE, START],
    build: fractal,
};

const fn depth(name: &'static str) -> Field {
    let kind = Kind::Size { least: 0, most: None, default: None };
    Field::required(name, kind, "The number of substitutions. At 0 the grid is its start.")
}

const S: Field = depth("s").or_named("depth");
const TIME: Field = depth("time").or_named("depth");
const DEPTH: Field = depth("depth");
const N: Field =
    Field::optional("n", Kind::Size { least: 3, most: Some(MAX_BLOCK_SIDE), default: Some(3) }, "The side of a block.");
const K: Field = Field::optional(
    "k",
    Kind::Size { least: 1, most: Some(MAX_BLOCK_SIDE - 2), default: Some(1) },
    "The side of a block's black centre: at most n − 2, with n − k even.",
);
static PRESET_NAMES: [&str; PRESETS.len()] = {
    let mut names = [""; PRESETS.len()];
    let mut at = 0;
    while at < names.len() {
        names[at] = PRESETS[at].name;
        at += 1;
    }
    names
};
const PRESET: Field = Field::optional(
    "preset",
    Kind::Choice { names: &PRESET_NAMES, has_default: false },
    "A fractal from `/presets`. The holes of `sierpinski-carpet` are white, while those of `/carpet` are black.",
);
const MASK: Field = Field::optional(
    "mask",
    Kind::Grid,
    "A grid of a blank (`.`, `0` or a space) and one solid symbol, such as `X./XX`. The fractal starts as the solid, \
     which becomes the mask. A blank becomes all blank.",
);
const RULE: Field = Field::optional(
    "rule",
    Kind::Map(&Kind::Grid),
    "A block for each of up to 16 symbols, all of one size, at most 64 a side. Needs `start`.",
);
const START: Field = Field::optional(
    "start",
    Kind::Grid,
    "The grid at depth 0, in the rule's own symbols: one cell, or up to 2^20. A mask or preset has a default.",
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

    /// Reads the fractal, with its symbols renamed.
    pub fn read(&self, fields: &Fields<'_>, depth: usize) -> Result<Fractal, Refusal> {
        let fractal = (self.build)(fields, depth)?;
        match fields.get(&SYMBOLS) {
            Some(symbols) => symbols.check(fractal.renamed(&symbols.map()?.read(Given::symbol)?)),
            None => Ok(fractal),
        }
    }
}

fn carpet(fields: &Fields<'_>, depth: usize) -> Result<Fractal, Refusal> {
    let n = fields.size(&N, MAX_BLOCK_SIDE, "fixed")?;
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
    Fractal::carpet(n, k, depth).map_err(|flaw| Refusal::flawed(if n < 3 { N.name } else { K.name }, &flaw))
}

fn fractal(fields: &Fields<'_>, depth: usize) -> Result<Fractal, Refusal> {
    const CHOICE: &str = "give exactly one of preset, mask and rule";
    let mut given = [&PRESET, &MASK, &RULE].into_iter().filter_map(|field| fields.get(field));
    let Some(chosen) = given.next() else {
        return Err(Refusal::invalid(PRESET.name, format!("the fractal is missing: {CHOICE}")));
    };
    if let Some(other) = given.next() {
        return Err(Refusal::invalid(other.name, format!("{} comes with {}, but {CHOICE}", other.name, chosen.name)));
    }
    if chosen.name == RULE.name {
        let blocks = chosen.map()?;
        let symbols = blocks.keys();
        let rule = chosen.check(Rule::new(&blocks.read(|block| block.grid(&symbols))?))?;
        let start = fields.require(&START)?;
        return start.check(Fractal::new(rule, &start.grid(&symbols)?, depth));
    }
    let fractal = if chosen.name == MASK.name {
        let Mask { grid, blank, solid } = chosen.mask()?;
        chosen.check(Fractal::mask(&grid, blank, solid, depth))?
    } else {
        PRESETS[chosen.choice(&PRESET_NAMES)?].fractal(depth)
    };
    let Some(start) = fields.get(&START) else { return Ok(fractal) };
    let grid = start.grid(fractal.rule().alphabet())?;
    start.check(fractal.started_from(&grid))
}
