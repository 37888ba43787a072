//! Well-known fractals, by name.

use super::{Definition, Flaw, Fractal, Grid};

/// A named fractal.
pub struct Preset {
    /// What it is known as.
    pub name: &'static str,
    written: Written,
}

/// `/` goes between rows, and `//` between layers.
enum Written {
    Mask(&'static str),
    /// The blocks of `0`, `1` and so on, and the start.
    Rule(&'static [&'static str], &'static str),
}

/// Every flat preset. New ones go last, since programs may know the others by their place.
pub static PRESETS: [Preset; 10] = [
    Preset { name: "sierpinski-carpet", written: Written::Mask("XXX/X.X/XXX") },
    Preset { name: "sierpinski-triangle", written: Written::Mask("X./XX") },
    Preset { name: "cantor-dust", written: Written::Mask("X.X/.../X.X") },
    Preset { name: "cantor-set", written: Written::Mask("X.X") },
    Preset { name: "vicsek", written: Written::Mask(".X./XXX/.X.") },
    Preset { name: "thue-morse", written: Written::Rule(&["01/10", "10/01"], "0") },
    Preset { name: "squiral", written: Written::Rule(&["101/000/101", "010/111/010"], "0") },
    Preset { name: "haferman", written: Written::Rule(&["111/111/111", "010/101/010"], "1") },
    Preset { name: "fibonacci", written: Written::Rule(&["01", "0"], "0") },
    Preset { name: "tribonacci", written: Written::Rule(&["01", "02", "0"], "0") },
];

/// Every solid preset.
pub static SOLIDS: [Preset; 2] = [
    Preset { name: "menger-sponge", written: Written::Mask("XXX/X.X/XXX//X.X/.../X.X//XXX/X.X/XXX") },
    Preset { name: "cantor-dust", written: Written::Mask("X.X/.../X.X//.../.../...//X.X/.../X.X") },
];

impl Preset {
    /// Its rule, and its usual start.
    pub fn definition(&self) -> (Definition, Grid) {
        self.read().expect("every preset is well formed")
    }

    /// The preset at depth 0.
    pub fn fractal(&self) -> Fractal {
        let (definition, start) = self.definition();
        definition.started(&start).expect("every preset is well formed")
    }

    fn read(&self) -> Result<(Definition, Grid), Flaw> {
        Ok(match self.written {
            Written::Mask(mask) => (Definition::of_masks(&[Grid::written(mask)?], b'.', b'X')?, Grid::single(b'X')),
            Written::Rule(blocks, start) => {
                let blocks = (b'0'..).zip(blocks).map(|(symbol, block)| Ok((symbol, Grid::written(block)?)));
                (Definition::of_rules(&[blocks.collect::<Result<_, Flaw>>()?], true)?, Grid::written(start)?)
            }
        })
    }
}
