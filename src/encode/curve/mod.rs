//! A picture of a curve, as a PNG or an SVG.

#![expect(clippy::cast_possible_truncation, clippy::cast_precision_loss, reason = "pixels")]

mod paths;

pub use self::paths::{MOST_SVG_BYTES, svg};
use super::paint::mix;
use super::png::Png;
use super::{Colour, Encoder};
use crate::core::{Budget, Error, Ink, Picture, SHADES, Steps};

/// The colours of a picture.
#[derive(PartialEq)]
pub struct Palette {
    /// The strokes' colours, indexed by `Stroke::colour`.
    pub lines: Vec<Colour>,
    /// `None` makes the background transparent.
    pub background: Option<Colour>,
}

pub fn png(picture: &mut Picture<'_>, palette: &Palette, budget: &mut Budget) -> Result<Box<dyn Encoder>, Error> {
    const FULL: u32 = SHADES as u32 - 1;
    let Ink { width, shades, mut colours } = picture.ink(budget)?;
    let tint = |colour: Colour, shade: u32| match palette.background {
        Some(background) => (mix([background, colour], shade, FULL), 0xff),
        // A reader that ignores transparency shows white.
        None if shade == 0 => ([0xff; 3], 0),
        None => (colour, (0xff * shade / FULL) as u8),
    };
    // Where nothing draws there may be no colour at all, but the background still needs its place.
    let only = [palette.lines.first().copied().unwrap_or_default()];
    let lines = if colours.is_empty() { &only[..] } else { &palette.lines };
    let tints: Vec<_> = lines.iter().flat_map(|&colour| (0..=FULL).map(move |shade| tint(colour, shade))).collect();
    let place = |colour: u8, shade: u8| u16::from(colour) * u16::from(SHADES) + u16::from(shade);
    budget.spend(Steps::of(colours.len()))?;
    Ok(Box::new(if colours.is_empty() {
        Png::of_pixels(shades, width, tints)
    } else if tints.len() <= 1 << u8::BITS {
        colours.iter_mut().zip(shades).for_each(|(colour, shade)| *colour = place(*colour, shade) as u8);
        Png::of_pixels(colours, width, tints)
    } else {
        budget.hold(size_of::<u16>() * shades.len())?;
        Png::of_places(
            colours.into_iter().zip(shades).map(|(colour, shade)| place(colour, shade)).collect(),
            width,
            tints,
        )
    }))
}
