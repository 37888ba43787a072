//! Well-known fractals, by name.

use super::{Alphabet, Definition, Flaw, Fractal, Grid};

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
    /// Each symbol that has a block, with that block, and the start. The other symbols stay as they are.
    LSystem {
        blocks: &'static [(u8, &'static str)],
        start: &'static str,
        angle: u8,
    },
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

/// The flat presets that are meant to be drawn by a turtle.
#[rustfmt::skip]
pub static CURVES: [Preset; 4] = [
    curve("koch-snowflake", &[(b'F', "F+F--F+F")], "F--F--F", 60),
    curve("dragon-curve", &[(b'X', "X+YF+"), (b'Y', "-FX-Y")], "FX", 90),
    curve("hilbert-curve", &[(b'A', "+BF-AFA-FB+"), (b'B', "-AF+BFB+FA-")], "A", 90),
    // The three turns stand it nearly upright.
    curve("fractal-plant", &[(b'X', "F+[[X]-X]-F[-FX]+X"), (b'F', "FF")], "+++X", 25),
];

const fn curve(name: &'static str, blocks: &'static [(u8, &'static str)], start: &'static str, angle: u8) -> Preset {
    Preset { name, written: Written::LSystem { blocks, start, angle } }
}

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

    /// The degrees in a turn, if it is a curve.
    pub fn angle(&self) -> Option<u8> {
        if let Written::LSystem { angle, .. } = self.written { Some(angle) } else { None }
    }

    fn read(&self) -> Result<(Definition, Grid), Flaw> {
        Ok(match self.written {
            Written::Mask(mask) => (Definition::of_masks(&[Grid::written(mask)?], b'.', b'X')?, Grid::single(b'X')),
            Written::Rule(blocks, start) => {
                let blocks = (b'0'..).zip(blocks).map(|(symbol, block)| Ok((symbol, Grid::written(block)?)));
                (Definition::of_rules(&[blocks.collect::<Result<_, Flaw>>()?], true)?, Grid::written(start)?)
            }
            Written::LSystem { blocks, start, .. } => {
                let used = blocks.iter().flat_map(|(_, block)| block.bytes()).chain(start.bytes());
                let block = |&symbol: &u8| {
                    let written = blocks.iter().find(|(key, _)| *key == symbol);
                    Ok((symbol, written.map_or(Ok(Grid::single(symbol)), |(_, block)| Grid::written(block))?))
                };
                let blocks = Alphabet::new(used).iter().map(block).collect::<Result<_, Flaw>>()?;
                (Definition::of_rules(&[blocks], true)?, Grid::written(start)?)
            }
        })
    }
}
