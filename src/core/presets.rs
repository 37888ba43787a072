//! Well-known fractals, by name.

use super::{Error, Fractal, Grid, Rule};

/// A named fractal.
pub struct Preset {
    /// The name that requests use.
    pub name: &'static str,
    definition: Definition,
}

enum Definition {
    Mask(&'static str),
    /// The first symbol is the start.
    Rule(&'static [(u8, &'static str)]),
}

/// Every preset.
pub const PRESETS: [Preset; 6] = [
    Preset { name: "sierpinski-carpet", definition: Definition::Mask("XXX/X.X/XXX") },
    Preset { name: "sierpinski-triangle", definition: Definition::Mask("X./XX") },
    Preset { name: "cantor-dust", definition: Definition::Mask("X.X/.../X.X") },
    Preset { name: "cantor-set", definition: Definition::Mask("X.X") },
    Preset { name: "vicsek", definition: Definition::Mask(".X./XXX/.X.") },
    Preset { name: "thue-morse", definition: Definition::Rule(&[(b'0', "01/10"), (b'1', "10/01")]) },
];

impl Preset {
    /// The preset at a depth.
    pub fn fractal(&self, depth: usize) -> Result<Fractal, Error> {
        match self.definition {
            Definition::Mask(mask) => Fractal::mask(&Grid::parse("mask", mask)?, depth),
            Definition::Rule(blocks) => {
                let grids = blocks.iter().map(|&(symbol, block)| Ok((symbol, Grid::parse("rule", block)?)));
                Fractal::new(Rule::new(&grids.collect::<Result<Vec<_>, _>>()?)?, blocks[0].0, depth)
            }
        }
    }
}
