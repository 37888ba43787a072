//! The fields that say how a picture is drawn, and the limits on the size of a picture or any other region.

use std::borrow::Cow;
use std::convert::Infallible;

use super::source::SYMBOLS;
use crate::core::{Fractal, Shape, volume};
use crate::encode::{Format, PALETTE, Paint};
use crate::limits::Limits;
use crate::question::{Request, advice};
use crate::request::{Field, Given, Kind, Refusal};

/// The spec declares no default, because tools would then send it with formats that refuse it.
pub const SCALE: Field = Field::optional(
    "scale",
    Kind::Size { least: 1, most: None, default: None },
    "Pixels a cell or box; 1 if left out, except in the view of a solid. Only for pictures.",
);
pub const COLORS: Field = Field::optional(
    "colors",
    Kind::Map(&Kind::Colour),
    "Colours for some symbols: hex RGB, a CSS name such as `red`, or `none` to leave one transparent. By default the \
     alphabet's first is white and its second black. Only for pictures.",
);

/// Reads the scale and the colours, which go only with those of `formats` that are pictures.
pub fn read(request: &Request<'_>, formats: &[Format], fractal: &Fractal) -> Result<Paint, Refusal> {
    let Request { fields, limits, .. } = request;
    for field in [SCALE, COLORS] {
        request.only_with(&field, formats.iter().copied().filter(|format| format.is_picture()))?;
    }
    let scale =
        fields.get(&SCALE).map_or(Ok(1), |scale| scale.positive(limits.max_region_side, "--max-region-side"))?;
    let mut palette = Cow::Borrowed(&PALETTE[..]);
    if let Some(colors) = fields.get(&COLORS) {
        for (symbol, colour) in colors.colours()? {
            palette.to_mut()[usize::from(place(request, colors, symbol, fractal)?)] = colour;
        }
    }
    Ok(Paint { scale, palette })
}

/// The place in the alphabet of a symbol that a field mentions.
pub fn place(request: &Request<'_>, given: &Given<'_>, symbol: u8, fractal: &Fractal) -> Result<u8, Refusal> {
    given.check(fractal.alphabet().place(symbol)).map_err(|why| match request.fields.get(&SYMBOLS) {
        Some(_) => why.noting(&format!("{} takes the new names from symbols", given.name)),
        None => why,
    })
}

/// The limit that a shape passes at a scale, if any. `None` is a shape whose sides pass a machine word.
pub fn broken_limit(limits: &Limits, shape: Option<Shape>, scale: usize) -> Option<String> {
    let Limits { max_region_side, max_region_cells, .. } = *limits;
    let scaled =
        shape.map(|[layers, rows, columns]| [layers, rows.saturating_mul(scale), columns.saturating_mul(scale)]);
    let Some(scaled) = scaled.filter(|sides| sides.iter().all(|&side| side <= max_region_side)) else {
        return Some(format!("{max_region_side} a side (--max-region-side)"));
    };
    (volume(scaled) as u64 > max_region_cells).then(|| format!("{max_region_cells} cells (--max-region-cells)"))
}

/// The greatest scale under one that is `too_large` that `fits`, if any does.
pub fn greatest_scale(too_large: usize, fits: impl Fn(usize) -> bool) -> Option<usize> {
    let Ok(scale) = advice::greatest(too_large, |scale| Ok::<_, Infallible>(fits(scale)));
    scale
}
