//! The three ways to say which fractal is meant.

use super::Problem;
use super::field::{Field, Kind};
use super::input::{Bag, Given};
use crate::core::{Fractal, MAX_BLOCK_SIDE, PRESETS, Rule, shorten};
use crate::limits::Limits;

/// A path prefix and its fields, of which the depth comes first.
pub struct Source {
    pub name: &'static str,
    pub noun: &'static str,
    pub doc: &'static str,
    pub fields: &'static [&'static Field],
    build: fn(&Bag<'_>, usize) -> Result<Fractal, Problem>,
}

pub static SOURCES: [Source; 3] = [
    Source {
        name: "carpet",
        noun: "the carpet",
        doc: "The generalised Sierpinski carpet of Baekjoon 1030. It starts as `0` (white). A `0` becomes n×n with \
              the central k×k `1` (black), and a `1` becomes all `1`.",
        fields: &[&S, &N, &K],
        build: carpet,
    },
    Source {
        name: "cantor",
        noun: "the dust",
        doc: "The Cantor dust of TopCoder's CantorDust. It starts as `X` (black). An `X` becomes `X.X/.../X.X`, and \
              a `.` becomes all `.`.",
        fields: &[&TIME],
        build: |_, depth| Ok(Fractal::cantor(depth)),
    },
    Source {
        name: "fractal",
        noun: "any fractal",
        doc: "Any substitution, given by exactly one of `preset`, `mask` and `rule`.",
        fields: &[&DEPTH, &PRESET, &MASK, &RULE, &START],
        build: fractal,
    },
];

const fn depth(name: &'static str) -> Field {
    let kind = Kind::Size { least: 0, most: None, default: None };
    Field::required(name, kind, "The number of substitutions. At 0 the grid is one cell.")
}

static S: Field = depth("s").or_named("depth");
static TIME: Field = depth("time").or_named("depth");
static DEPTH: Field = depth("depth");
static N: Field =
    Field::optional("n", Kind::Size { least: 3, most: Some(MAX_BLOCK_SIDE), default: Some(3) }, "The side of a block.");
static K: Field = Field::optional(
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
static PRESET: Field = Field::optional(
    "preset",
    Kind::Choice { names: &PRESET_NAMES, has_default: false },
    "A fractal from `/presets`. The holes of `sierpinski-carpet` are white, while those of `/carpet` are black.",
);
static MASK: Field = Field::optional(
    "mask",
    Kind::Grid,
    "A grid of `X` and `.`. The fractal starts as `X`; an `X` becomes the mask, and a `.` becomes all `.`.",
);
static RULE: Field = Field::optional(
    "rule",
    Kind::Map(&Kind::Grid),
    "A block for each of up to 16 symbols, all of one size, at most 64 a side. Needs `start`.",
);
static START: Field = Field::optional("start", Kind::Symbol, "The symbol that `rule` starts from.");
pub static SYMBOLS: Field = Field::optional(
    "symbols",
    Kind::Map(&Kind::Symbol),
    "New names for some symbols, which then hold in `pattern`, in `colors` and in the answer.",
);

impl Source {
    /// The field that holds the depth.
    pub fn depth(&self) -> &'static Field {
        self.fields[0]
    }

    /// Reads the fractal, with its symbols renamed.
    pub fn read(&self, bag: &Bag<'_>, limits: &Limits) -> Result<Fractal, Problem> {
        let depth = bag.require(self.depth())?.at_most(limits.max_depth, "--max-depth")?;
        let fractal = (self.build)(bag, depth)?;
        match bag.get(&SYMBOLS) {
            Some(symbols) => Ok(fractal.renamed(&symbols.map(Given::symbol)?)?),
            None => Ok(fractal),
        }
    }
}

fn carpet(bag: &Bag<'_>, depth: usize) -> Result<Fractal, Problem> {
    let n = bag.size(&N, MAX_BLOCK_SIDE, "fixed")?;
    let k = match bag.get(&K) {
        Some(k) => {
            let digits = k.digits()?;
            let too_long =
                |_| Problem::invalid(K.name, format!("k is {}, but must be at most n − 2", shorten(&digits)));
            digits.parse().map_err(too_long)?
        }
        None if n > 2 && n.is_multiple_of(2) => {
            return Err(Problem::invalid(
                K.name,
                format!("k is missing: its default of 1 needs an odd n, and n is {n}"),
            ));
        }
        None => K.default_size(),
    };
    Ok(Fractal::carpet(n, k, depth)?)
}

fn fractal(bag: &Bag<'_>, depth: usize) -> Result<Fractal, Problem> {
    const CHOICE: &str = "give exactly one of preset, mask and rule";
    let mut given = [&PRESET, &MASK, &RULE].into_iter().filter_map(|field| bag.get(field));
    let Some(chosen) = given.next() else {
        return Err(Problem::invalid(PRESET.name, format!("the fractal is missing: {CHOICE}")));
    };
    if let Some(other) = given.next() {
        return Err(Problem::invalid(other.name, format!("{} comes with {}, but {CHOICE}", other.name, chosen.name)));
    }
    if chosen.name == RULE.name {
        let rule = Rule::new(&chosen.map(Given::grid)?)?;
        return Ok(Fractal::new(rule, bag.require(&START)?.symbol()?, depth)?);
    }
    if bag.get(&START).is_some() {
        return Err(Problem::invalid(START.name, format!("start goes only with rule, not with {}", chosen.name)));
    }
    if chosen.name == MASK.name {
        return Ok(Fractal::mask(&chosen.grid()?, depth)?);
    }
    Ok(PRESETS[chosen.choice(&PRESET_NAMES)?].fractal(depth)?)
}
