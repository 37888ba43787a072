//! Turns cells and shares into bytes, a bounded step at a time.
//!
//! An encoder is pulled and never writes to a socket, so a slow reader holds no thread.

pub mod curve;
mod format;
mod gzip;
mod npy;
mod paint;
mod plain;
mod png;
pub mod solid;
mod svg;

use std::io;

pub use self::format::Format;
pub use self::gzip::Gzip;
pub use self::npy::floats;
pub use self::paint::{Colour, PALETTE, Paint, RAINBOW, gradient};
use self::plain::Plain;
pub use self::plain::cell;
use self::png::Png;
use self::svg::Svg;
use crate::core::{Budget, Error, Fractal, PLACES, Renderer, Window};

/// The most bytes that a step handles, give or take a row of a PNG.
const STEP_BYTES: usize = 256 << 10;
/// The most rows that a step handles, since a short row costs more than its bytes.
const STEP_ROWS: usize = 4096;
/// The [effort](Encoder::effort) of deflating a byte.
const DEFLATE_EFFORT: u64 = 4;

/// Writes one answer.
pub trait Encoder: Send {
    /// The next bytes, which may be none.
    fn step(&mut self) -> io::Result<Vec<u8>>;

    /// Whether the last step has been taken.
    fn is_done(&self) -> bool;

    /// The bytes still to come, if that is known.
    fn length(&self) -> Option<u64>;

    /// Whether a step takes less time than writing its bytes to a socket does.
    fn is_quick(&self) -> bool {
        false
    }

    /// A measure of the work still to do: one for each byte that is only copied, and more for each that is not.
    fn effort(&self) -> u64;

    /// The memory that it holds beyond a step's buffers.
    fn held_bytes(&self) -> usize;

    /// All the remaining bytes.
    fn finish(&mut self) -> io::Result<Vec<u8>> {
        let mut bytes = self.step()?;
        while !self.is_done() {
            bytes.append(&mut self.step()?);
        }
        Ok(bytes)
    }
}

/// Prepares to write a window's cells. JSON and npy show only the last `axes` axes. For a picture, the window must have
/// one layer.
pub fn region(
    fractal: &Fractal,
    window: &Window,
    axes: usize,
    format: Format,
    paint: &Paint,
    budget: &mut Budget,
) -> Result<Box<dyn Encoder>, Error> {
    let names = fractal.alphabet();
    let mut cells = |bytes: &[u8]| Renderer::new(fractal, window, bytes, budget);
    Ok(match format {
        Format::Json => Box::new(Plain::json(cells(names)?, axes)),
        Format::Text => Box::new(Plain::text(cells(names)?)),
        Format::Npy => Box::new(Plain::npy(cells(&PLACES)?, axes)),
        Format::Png => Box::new(Png::of_cells(cells(&PLACES)?, paint.scale, &paint.palette[..names.len()])),
        Format::Svg => Box::new(Svg::new(cells(&PLACES)?, names, paint, budget)?),
        Format::Stl => Box::new(solid::Stl::new(fractal, window, &paint.filled(names.len()), budget)?),
    })
}

/// Prepares to draw shares from 0 to 1, `width` to a row, in 256 even steps between two colours.
pub fn shades(shares: &[f64], width: usize, scale: usize, ends: [Option<Colour>; 2]) -> Box<dyn Encoder> {
    Box::new(Png::of_shares(shares, width, scale, ends))
}
