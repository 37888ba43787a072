//! Well-known fractals, by name.

use super::{Flaw, Fractal, Grid, Rule};

/// A named fractal.
pub struct Preset {
    /// What it is known as.
    pub name: &'static str,
    definition: Definition,
}

enum Definition {
    Mask(&'static str),
    /// The blocks of `0` and `1`, and the start.
    Rule([&'static str; 2], &'static str),
}

/// Every preset. New ones go last, since programs may know the others by their place.
pub static PRESETS: [Preset; 8] = [
    Preset { name: "sierpinski-carpet", definition: Definition::Mask("XXX/X.X/XXX") },
    Preset { name: "sierpinski-triangle", definition: Definition::Mask("X./XX") },
    Preset { name: "cantor-dust", definition: Definition::Mask("X.X/.../X.X") },
    Preset { name: "cantor-set", definition: Definition::Mask("X.X") },
    Preset { name: "vicsek", definition: Definition::Mask(".X./XXX/.X.") },
    Preset { name: "thue-morse", definition: Definition::Rule(["01/10", "10/01"], "0") },
    Preset { name: "squiral", definition: Definition::Rule(["101/000/101", "010/111/010"], "0") },
    Preset { name: "haferman", definition: Definition::Rule(["111/111/111", "010/101/010"], "1") },
];

impl Preset {
    /// The preset at a depth.
    pub fn fractal(&self, depth: usize) -> Fractal {
        self.build(depth).expect("every preset is well formed")
    }

    fn build(&self, depth: usize) -> Result<Fractal, Flaw> {
        let grid = |text: &str| Grid::from_rows(text.split('/'));
        match self.definition {
            Definition::Mask(mask) => Fractal::mask(&grid(mask)?, b'.', b'X', depth),
            Definition::Rule([zero, one], start) => {
                Fractal::new(Rule::new(&[(b'0', grid(zero)?), (b'1', grid(one)?)])?, &grid(start)?, depth)
            }
        }
    }
}
