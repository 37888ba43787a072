//! The scale and colours of a picture.

use std::borrow::Cow;

use crate::core::MAX_SYMBOLS;

/// How a picture is drawn.
#[derive(PartialEq)]
pub struct Paint {
    /// The side of a cell, in pixels.
    pub scale: usize,
    /// A colour for each place in the alphabet, or none if it is left out.
    pub palette: Cow<'static, [Option<Colour>]>,
}

impl Paint {
    /// For each of so many `names`, 1 if it has a colour and otherwise 0.
    pub fn filled(&self, names: usize) -> Vec<u8> {
        self.palette[..names].iter().map(|colour| colour.is_some().into()).collect()
    }
}

/// Red, green and blue.
pub type Colour = [u8; 3];

/// The default colours, by place in the alphabet. Those past the named ones are scattered over a 5×5×5 cube.
pub const PALETTE: [Option<Colour>; MAX_SYMBOLS] = {
    const SHADES: [u8; 5] = [0x20, 0x50, 0x80, 0xb0, 0xe0];
    let mut palette = [None; MAX_SYMBOLS];
    let mut place = 0;
    while place < MAX_SYMBOLS {
        let at = place * 58 % 125;
        palette[place] = Some(if place < NAMED.len() {
            NAMED[place]
        } else {
            [SHADES[at / 25], SHADES[at / 5 % 5], SHADES[at % 5]]
        });
        place += 1;
    }
    palette
};

const NAMED: [Colour; 16] = [
    [0xff, 0xff, 0xff], // white
    [0x00, 0x00, 0x00], // black
    [0xd6, 0x28, 0x28], // red
    [0x1d, 0x70, 0xd6], // blue
    [0xf5, 0xc4, 0x00], // yellow
    [0x2a, 0x9d, 0x3f], // green
    [0x8e, 0x44, 0xc9], // purple
    [0xf7, 0x7f, 0x00], // orange
    [0x25, 0xc9, 0xd9], // cyan
    [0xf2, 0x8a, 0xc4], // pink
    [0x7a, 0x4a, 0x21], // brown
    [0xa6, 0xe0, 0x3c], // lime
    [0x14, 0x28, 0x6e], // navy
    [0x8a, 0x8a, 0x8a], // grey
    [0x0b, 0x6b, 0x63], // teal
    [0x7d, 0x0f, 0x45], // wine
];

/// From red to purple.
pub const RAINBOW: [Colour; 7] = [NAMED[2], NAMED[7], NAMED[4], NAMED[5], NAMED[8], NAMED[3], NAMED[6]];

/// The value that lies `steps / all` of the way from `from` to `to`, in each channel.
#[expect(clippy::cast_possible_truncation, reason = "it lies between two bytes")]
pub fn mix<const N: usize>([from, to]: [[u8; N]; 2], steps: u32, all: u32) -> [u8; N] {
    std::array::from_fn(|at| ((u32::from(from[at]) * (all - steps) + u32::from(to[at]) * steps + all / 2) / all) as u8)
}

/// So many colours, evenly spread from the first of two or more `stops` to the last.
pub fn gradient(stops: &[Colour], count: u8) -> impl Iterator<Item = Colour> {
    let all = usize::from(count - 1);
    (0..=all).map(move |index| {
        let along = index * (stops.len() - 1);
        let stop = (along / all).min(stops.len() - 2);
        mix([stops[stop], stops[stop + 1]], u32::try_from(along - stop * all).unwrap_or(0), (count - 1).into())
    })
}
