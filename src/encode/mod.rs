//! Turns a window's cells into bytes, a bounded step at a time.
//!
//! An encoder is pulled and never writes to a socket, so a slow reader holds no thread.

mod format;
mod paint;
mod plain;
mod png;

use std::io;

pub use self::format::Format;
pub use self::paint::{Colour, PALETTE, Paint};
use self::plain::Plain;
use self::png::Png;
use crate::core::{Budget, Error, Fractal, MAX_SYMBOLS, Renderer, Window};

/// Writes one region.
pub struct Encoder(Kind);

enum Kind {
    Plain(Box<Plain>),
    Png(Box<Png>),
}

impl Encoder {
    /// Prepares to write `window`.
    pub fn region(
        fractal: &Fractal,
        window: &Window,
        format: Format,
        paint: &Paint,
        budget: &mut Budget,
    ) -> Result<Self, Error> {
        const PLACES: [u8; MAX_SYMBOLS] = [0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15];
        let names = fractal.alphabet();
        let mut cells = |bytes: &[u8]| Renderer::new(fractal, window, bytes, budget);
        Ok(Self(match format {
            Format::Json => Kind::Plain(Plain::json(cells(names)?).into()),
            Format::Text => Kind::Plain(Plain::text(cells(names)?).into()),
            Format::Npy => Kind::Plain(Plain::npy(cells(&PLACES)?).into()),
            Format::Png => {
                Kind::Png(Png::new(cells(&PLACES)?, paint.scale, paint.palette[..names.len()].into()).into())
            }
        }))
    }

    /// The number of bytes still to come, before any compression.
    pub fn remaining(&self) -> u64 {
        match &self.0 {
            Kind::Plain(plain) => plain.remaining(),
            Kind::Png(png) => png.remaining(),
        }
    }

    /// Whether the output is compressed, which makes its length unknown and a step take milliseconds.
    pub fn compresses(&self) -> bool {
        matches!(self.0, Kind::Png(_))
    }

    /// The next bytes, which may be none. The last step is the one that leaves nothing [remaining](Self::remaining).
    pub fn step(&mut self) -> io::Result<Vec<u8>> {
        match &mut self.0 {
            Kind::Plain(plain) => Ok(plain.step()),
            Kind::Png(png) => png.step(),
        }
    }

    /// All the remaining bytes.
    pub fn finish(mut self) -> io::Result<Vec<u8>> {
        let mut bytes = self.step()?;
        while self.remaining() > 0 {
            bytes.append(&mut self.step()?);
        }
        Ok(bytes)
    }
}

/// The most bytes that a step handles, give or take a row of a PNG.
const STEP_BYTES: usize = 256 << 10;
/// The most rows that a step handles, since a short row costs more than its bytes.
const STEP_ROWS: usize = 4096;
