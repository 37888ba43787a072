//! Turns a window's cells into bytes, a bounded step at a time.
//!
//! An encoder is pulled and never writes to a socket, so a slow reader holds no thread.

mod plain;
mod png;

use std::io;

use self::plain::Plain;
use self::png::Png;
pub use self::png::{Colour, PALETTE};
use crate::core::{Budget, Error, Fractal, MAX_SYMBOLS, Renderer, Window};

/// How a region is written.
pub enum Format {
    /// `{"height":…,"width":…,"rows":[…]}`.
    Json,
    /// A row a line.
    Text,
    /// A numpy array of each symbol's place in the alphabet.
    Npy,
    /// An indexed-colour picture.
    Png {
        /// Pixels a cell.
        scale: usize,
        /// A colour for each symbol.
        palette: Vec<Colour>,
    },
}

/// Writes one region.
pub struct Encoder(Kind);

enum Kind {
    Plain(Box<Plain>),
    Png(Box<Png>),
}

impl Encoder {
    /// Prepares to write `window`.
    pub fn new(fractal: &Fractal, window: &Window, format: Format, budget: &mut Budget) -> Result<Self, Error> {
        const PLACES: [u8; MAX_SYMBOLS] = [0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15];
        let paint = if matches!(format, Format::Json | Format::Text) { fractal.rule().alphabet() } else { &PLACES };
        let cells = Renderer::new(fractal, window, paint, budget)?;
        Ok(Self(match format {
            Format::Json => Kind::Plain(Plain::json(cells).into()),
            Format::Text => Kind::Plain(Plain::text(cells).into()),
            Format::Npy => Kind::Plain(Plain::npy(cells).into()),
            Format::Png { scale, palette } => Kind::Png(Png::new(cells, scale, palette).into()),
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
