//! The fields that say how a picture is drawn, and the limits on its size.

use num_bigint::BigUint;

use super::Asked;
use super::source::SYMBOLS;
use crate::core::Fractal;
use crate::encode::{Format, PALETTE, Paint};
use crate::limits::Limits;
use crate::request::{Field, Given, Kind, Refusal};

/// The spec declares no default, because tools would then send it with formats that refuse it.
pub const SCALE: Field = Field::optional(
    "scale",
    Kind::Size { least: 1, most: None, default: None },
    "Pixels a cell or box; 1 if left out. Only for pictures.",
);
pub const COLORS: Field = Field::optional(
    "colors",
    Kind::Map(&Kind::Colour),
    "Hex RGB colours for some symbols. By default the alphabet's first is white and its second black. Only for pictures.",
);

/// Reads the scale and the colours, which go only with those of `formats` that are pictures.
pub fn read(asked: &Asked<'_>, formats: &[Format], fractal: &Fractal) -> Result<Paint, Refusal> {
    let Asked { fields, limits, .. } = asked;
    for field in [SCALE, COLORS] {
        asked.only_with(&field, formats.iter().copied().filter(|format| format.is_picture()))?;
    }
    let scale =
        fields.get(&SCALE).map_or(Ok(1), |scale| scale.positive(limits.max_region_side, "--max-region-side"))?;
    let mut palette = PALETTE;
    if let Some(colors) = fields.get(&COLORS) {
        for (symbol, colour) in colors.map()?.read(Given::colour)? {
            palette[usize::from(place(asked, colors, symbol, fractal)?)] = colour;
        }
    }
    Ok(Paint { scale, palette })
}

/// The place in the alphabet of a symbol that a field mentions.
pub fn place(asked: &Asked<'_>, given: &Given<'_>, symbol: u8, fractal: &Fractal) -> Result<u8, Refusal> {
    given.check(fractal.alphabet().place(symbol)).map_err(|why| match asked.fields.get(&SYMBOLS) {
        Some(_) => why.noting(&format!("{} takes the new names from symbols", given.name)),
        None => why,
    })
}

/// The limit that so many rows and columns pass at a scale, if any.
pub fn limit_passed(limits: &Limits, height: &BigUint, width: &BigUint, scale: usize) -> Option<String> {
    let Limits { max_region_side, max_region_cells, .. } = *limits;
    let side =
        |cells: &BigUint| usize::try_from(cells).ok()?.checked_mul(scale).filter(|&side| side <= max_region_side);
    let Some((height, width)) = side(height).zip(side(width)) else {
        return Some(format!("{max_region_side} a side (--max-region-side)"));
    };
    (height as u64 * width as u64 > max_region_cells).then(|| format!("{max_region_cells} cells (--max-region-cells)"))
}

/// The greatest scale that `fits`, if any does, given one that is too large.
pub fn greatest_scale(too_large: usize, fits: impl Fn(usize) -> bool) -> Option<usize> {
    let (mut good, mut bad) = (0, too_large);
    while bad - good > 1 {
        let middle = usize::midpoint(good, bad);
        (good, bad) = if fits(middle) { (middle, bad) } else { (good, middle) };
    }
    (good > 0).then_some(good)
}
