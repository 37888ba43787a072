//! The fields that say how a picture is drawn.

use super::Asked;
use super::source::SYMBOLS;
use crate::core::Fractal;
use crate::encode::{Format, PALETTE, Paint};
use crate::request::{Field, Given, Kind, Refusal};

/// The spec declares no default, because tools would then send it with formats that refuse it.
pub const SCALE: Field = Field::optional(
    "scale",
    Kind::Size { least: 1, most: None, default: None },
    "Pixels a cell; 1 if left out. Only for pictures.",
);
pub const COLORS: Field = Field::optional(
    "colors",
    Kind::Map(&Kind::Colour),
    "Hex RGB colours for some symbols. By default the alphabet's first is white and its second black. Only for pictures.",
);

/// Reads the scale and the colours, which go only with those of `formats` that are pictures.
pub fn read(asked: &Asked<'_>, formats: &[Format], fractal: &Fractal) -> Result<Paint, Refusal> {
    let Asked { bag, limits, .. } = asked;
    for field in [SCALE, COLORS] {
        asked.only_with(&field, formats.iter().copied().filter(|format| format.is_picture()))?;
    }
    let scale = bag.get(&SCALE).map_or(Ok(1), |scale| scale.positive(limits.max_region_side, "--max-region-side"))?;
    let mut palette = PALETTE;
    if let Some(colors) = bag.get(&COLORS) {
        for (symbol, colour) in colors.map()?.read(Given::colour)? {
            palette[usize::from(place(asked, colors, symbol, fractal)?)] = colour;
        }
    }
    Ok(Paint { scale, palette })
}

/// The place in the alphabet of a symbol that a field mentions.
pub fn place(asked: &Asked<'_>, given: &Given<'_>, symbol: u8, fractal: &Fractal) -> Result<u8, Refusal> {
    given.check(fractal.alphabet().place(symbol)).map_err(|why| match asked.bag.get(&SYMBOLS) {
        Some(_) => why.noting(&format!("{} takes the new names from symbols", given.name)),
        None => why,
    })
}
