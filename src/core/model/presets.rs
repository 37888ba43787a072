//! Well-known fractals, by name.

use super::{Definition, Flaw, Fractal, Grid};

/// A named fractal.
pub struct Preset {
    /// What it is known as.
    pub name: &'static str,
    written: Written,
    /// The degrees in a turn, if it is a curve.
    pub angle: Option<u8>,
    /// New names for some of its symbols.
    pub names: &'static [(u8, u8)],
}

/// `/` goes between rows, and `//` between layers.
enum Written {
    Mask(&'static str),
    /// A rule such as `0:01,1:0`, and its start.
    Rule(&'static str, &'static str),
}

/// Every flat preset that is not a curve: the masks, the other grids, and then the words.
pub static PRESETS: [Preset; 13] = [
    mask("sierpinski-carpet", "XXX/X.X/XXX"),
    mask("sierpinski-triangle", "X./XX"),
    mask("vicsek", ".X./XXX/.X."),
    mask("cantor-set", "X.X"),
    mask("cantor-dust", "X.X/.../X.X"),
    rule("squiral", "0:101/000/101,1:010/111/010", "0"),
    rule("haferman", "0:111/111/111,1:010/101/010", "1"),
    rule("thue-morse", "0:01/10,1:10/01", "0"),
    rule("thue-morse-word", "0:01,1:10", "0"),
    rule("fibonacci", "0:01,1:0", "0"),
    rule("tribonacci", "0:01,1:02,2:0", "0"),
    rule("period-doubling", "0:01,1:00", "0"),
    Preset {
        names: &[(b'a', b'0'), (b'b', b'0'), (b'c', b'1'), (b'd', b'1')],
        ..rule("rudin-shapiro", "a:ab,b:ac,c:db,d:dc", "a")
    },
];

/// The flat presets that are meant to be drawn by a turtle: single lines, lines that fill the plane, and those with
/// branches.
pub static CURVES: [Preset; 9] = [
    curve("koch-snowflake", "F:F+F--F+F", "F--F--F", 60),
    curve("levy-curve", "F:+F--F+", "F", 45),
    curve("dragon-curve", "X:X+YF+,Y:-FX-Y", "FX", 90),
    curve("sierpinski-arrowhead", "F:G-F-G,G:F+G+F", "F", 60),
    curve("hilbert-curve", "A:+BF-AFA-FB+,B:-AF+BFB+FA-", "A", 90),
    curve("peano-curve", "X:XFYFX+F+YFXFY-F-XFYFX,Y:YFXFY-F-XFYFX+F+YFXFY", "X", 90),
    curve("gosper-curve", "F:F-G--G+F++FF+G-,G:+F-GG--G-F++F+G", "F", 60),
    // The three turns stand it nearly upright.
    curve("fractal-plant", "X:F+[[X]-X]-F[-FX]+X,F:FF", "+++X", 25),
    curve(
        "penrose-tiling",
        "W:YF++ZF----XF[-YF----WF]++,X:+YF--ZF[---WF--XF]+,Y:-WF++XF[+++YF++ZF]-,Z:--YF++++WF[+ZF++++XF]--XF,F:",
        "[X]++[X]++[X]++[X]++[X]",
        36,
    ),
];

/// Every solid preset.
pub static SOLIDS: [Preset; 2] = [
    mask("menger-sponge", "XXX/X.X/XXX//X.X/.../X.X//XXX/X.X/XXX"),
    mask("cantor-dust", "X.X/.../X.X//.../.../...//X.X/.../X.X"),
];

const fn mask(name: &'static str, mask: &'static str) -> Preset {
    Preset { name, written: Written::Mask(mask), angle: None, names: &[] }
}

const fn rule(name: &'static str, rule: &'static str, start: &'static str) -> Preset {
    Preset { name, written: Written::Rule(rule, start), angle: None, names: &[] }
}

const fn curve(name: &'static str, rule: &'static str, start: &'static str, angle: u8) -> Preset {
    Preset { angle: Some(angle), ..self::rule(name, rule, start) }
}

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

    /// Its rule as a request would write it, unless it is a mask.
    pub fn rule(&self) -> Option<&'static str> {
        if let Written::Rule(rule, _) = self.written { Some(rule) } else { None }
    }

    fn read(&self) -> Result<(Definition, Grid), Flaw> {
        Ok(match self.written {
            Written::Mask(mask) => (Definition::of_masks(&[Grid::written(mask)?], b'.', b'X')?, Grid::single(b'X')),
            Written::Rule(rule, start) => {
                let block = |text: &str| if text.is_empty() { Ok(Grid::default()) } else { Grid::written(text) };
                let blocks = rule.split(',').map(|entry| Ok((entry.as_bytes()[0], block(&entry[2..])?)));
                let start = Grid::written(start)?;
                (Definition::of_l_system(&mut [blocks.collect::<Result<_, Flaw>>()?], true, &start)?, start)
            }
        })
    }
}
