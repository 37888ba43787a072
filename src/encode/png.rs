//! Indexed-colour PNG at the least bit depth, or else true colour.
//!
//! The png crate writes the chunks. The scanlines are made and deflated here, because a scaled
//! picture's repeated rows can then be written as "same as above" without being drawn or compared.

use std::io::{self, Write};
use std::sync::{Arc, Mutex, PoisonError};

use flate2::Compression;
use flate2::write::ZlibEncoder;
use png::{BitDepth, ColorType};

use super::paint::mix;
use super::{Colour, DEFLATE_EFFORT, Encoder, STEP_BYTES, STEP_ROWS};
use crate::core::Renderer;

const FILTER_UP: u8 = 2;
const DEFLATE_LEVEL: u32 = 6;
/// Shades repeat less than cells do, so a longer search for repeats gains little.
const DEFLATE_LEVEL_FOR_SHADES: u32 = 2;

pub(super) struct Png {
    cells: Cells,
    height: usize,
    width: usize,
    scale: usize,
    /// Each colour, and its opacity.
    palette: Vec<(Colour, u8)>,
    colour_type: ColorType,
    depth: BitDepth,
    deflate_level: u32,
    /// How many scanlines are written.
    lines: usize,
    /// Open from the first step to the last.
    writers: Option<Writers>,
    output: Output,
}

/// Where the places in the palette come from.
enum Cells {
    Rendered(Box<Renderer>),
    Held(Vec<u8>),
    /// For a palette that is too long for a PNG. The file then has each pixel's own colour.
    Wide(Vec<u16>),
}

struct Writers {
    chunks: png::Writer<Output>,
    deflate: ZlibEncoder<Vec<u8>>,
}

impl Png {
    /// `cells` gives places in `palette`.
    pub fn of_cells(cells: Renderer, scale: usize, palette: &[Option<Colour>]) -> Self {
        let [_, height, width] = cells.shape();
        // A reader that ignores transparency shows white.
        let palette = palette.iter().map(|colour| colour.map_or(([0xff; 3], 0), |colour| (colour, 0xff))).collect();
        Self::new(Cells::Rendered(cells.into()), (height, width), scale, palette)
    }

    /// Draws each share as a shade between the two colours in `ends`. If one end has no colour, the other colour fades
    /// to transparent towards that end.
    #[expect(clippy::cast_possible_truncation, clippy::cast_sign_loss, reason = "each value is from 0 to 255")]
    pub fn of_shares(shares: &[f64], width: usize, scale: usize, ends @ [one, other]: [Option<Colour>; 2]) -> Self {
        let colours = ends.map(|end| end.or(one).or(other).unwrap_or_default());
        let opacities = ends.map(|end| [end.map_or(0, |_| 0xff)]);
        let shade = |step| (mix(colours, step, 255), mix(opacities, step, 255)[0]);
        let palette = (0..=255).map(shade).collect();
        let steps = shares.iter().map(|share| (share * 255.0 + 0.5) as u8).collect();
        let picture = Self::new(Cells::Held(steps), (shares.len() / width, width), scale, palette);
        Self { deflate_level: DEFLATE_LEVEL_FOR_SHADES, ..picture }
    }

    /// `pixels` has places in a `palette` of colours and their opacities, `width` to a row.
    pub fn of_pixels(pixels: Vec<u8>, width: usize, palette: Vec<(Colour, u8)>) -> Self {
        let height = pixels.len() / width;
        Self::new(Cells::Held(pixels), (height, width), 1, palette)
    }

    /// The same for a palette that may have more than 256 colours.
    pub fn of_places(pixels: Vec<u16>, width: usize, palette: Vec<(Colour, u8)>) -> Self {
        if palette.len() <= 1 << u8::BITS {
            return Self::of_pixels(pixels.iter().map(|place| place.to_le_bytes()[0]).collect(), width, palette);
        }
        let height = pixels.len() / width;
        Self::new(Cells::Wide(pixels), (height, width), 1, palette)
    }

    fn new(cells: Cells, (height, width): (usize, usize), scale: usize, palette: Vec<(Colour, u8)>) -> Self {
        let depth = match palette.len() {
            ..=2 => BitDepth::One,
            3..=4 => BitDepth::Two,
            5..=16 => BitDepth::Four,
            _ => BitDepth::Eight,
        };
        let colour_type = match cells {
            Cells::Wide(_) if is_opaque(&palette) => ColorType::Rgb,
            Cells::Wide(_) => ColorType::Rgba,
            _ => ColorType::Indexed,
        };
        Self {
            cells,
            height,
            width,
            scale,
            palette,
            colour_type,
            depth,
            deflate_level: DEFLATE_LEVEL,
            lines: 0,
            writers: None,
            output: Output::default(),
        }
    }

    fn lines_left(&self) -> usize {
        self.height * self.scale - self.lines
    }

    /// A scanline is a filter type and the packed pixels.
    fn line_bytes(&self) -> usize {
        1 + (self.width * self.scale * self.depth as usize * self.colour_type.samples()).div_ceil(8)
    }

    fn open(&self) -> io::Result<Writers> {
        let pixels = |cells: usize| u32::try_from(cells * self.scale).map_err(io::Error::other);
        let mut encoder = png::Encoder::new(self.output.clone(), pixels(self.width)?, pixels(self.height)?);
        encoder.set_color(self.colour_type);
        encoder.set_depth(self.depth);
        if self.colour_type == ColorType::Indexed {
            let (colours, opacities): (Vec<Colour>, Vec<u8>) = self.palette.iter().copied().unzip();
            encoder.set_palette(colours.concat());
            if !is_opaque(&self.palette) {
                encoder.set_trns(opacities);
            }
        }
        Ok(Writers {
            chunks: encoder.write_header()?,
            deflate: ZlibEncoder::new(Vec::new(), Compression::new(self.deflate_level)),
        })
    }

    /// The next step's scanlines.
    fn scanlines(&mut self) -> Vec<u8> {
        let width = self.width;
        let scale = self.scale;
        let line_bytes = self.line_bytes();
        let count = (STEP_BYTES / line_bytes).clamp(1, STEP_ROWS).min(self.lines_left());
        let mut lines = vec![0; count * line_bytes];
        let mut pixels = Vec::with_capacity(width * scale + Renderer::SLACK);
        for line in lines.chunks_exact_mut(line_bytes) {
            if let Cells::Wide(cells) = &self.cells {
                let samples = self.colour_type.samples();
                for (pixel, &place) in line[1..].chunks_exact_mut(samples).zip(&cells[self.lines * width..]) {
                    let (colour, opacity) = self.palette[usize::from(place)];
                    pixel[samples - 1] = opacity;
                    pixel[..3].copy_from_slice(&colour);
                }
            } else if self.lines.is_multiple_of(scale) {
                pixels.clear();
                match &mut self.cells {
                    Cells::Rendered(cells) => cells.read(width, &mut pixels),
                    Cells::Held(cells) => pixels.extend_from_slice(&cells[self.lines / scale * width..][..width]),
                    Cells::Wide(_) => {}
                }
                pixels.resize((width * scale).next_multiple_of(8), 0);
                if scale > 1 {
                    for at in (0..width).rev() {
                        let cell = pixels[at];
                        pixels[at * scale..][..scale].fill(cell);
                    }
                }
                pack(&pixels, self.depth, &mut line[1..]);
            } else {
                line[0] = FILTER_UP;
            }
            self.lines += 1;
        }
        lines
    }
}

impl Encoder for Png {
    fn step(&mut self) -> io::Result<Vec<u8>> {
        let mut writers = self.writers.take().map_or_else(|| self.open(), Ok)?;
        writers.deflate.write_all(&self.scanlines())?;
        let finished = self.lines_left() == 0;
        if finished {
            writers.deflate.try_finish()?;
        }
        let deflated = std::mem::take(writers.deflate.get_mut());
        if !deflated.is_empty() {
            writers.chunks.write_chunk(png::chunk::IDAT, &deflated)?;
        }
        if finished {
            writers.chunks.finish()?;
        } else {
            self.writers = Some(writers);
        }
        Ok(self.output.take())
    }

    fn is_done(&self) -> bool {
        self.lines_left() == 0
    }

    fn length(&self) -> Option<u64> {
        None
    }

    fn effort(&self) -> u64 {
        DEFLATE_EFFORT * self.lines_left() as u64 * self.line_bytes() as u64
    }

    fn held_bytes(&self) -> usize {
        match &self.cells {
            Cells::Rendered(cells) => cells.bytes(),
            Cells::Held(cells) => cells.len(),
            Cells::Wide(cells) => size_of_val(&cells[..]),
        }
    }
}

fn is_opaque(palette: &[(Colour, u8)]) -> bool {
    palette.iter().all(|&(_, opacity)| opacity == 0xff)
}

/// Packs pixels into bytes, leftmost in the highest bits.
fn pack(pixels: &[u8], depth: BitDepth, out: &mut [u8]) {
    fn by<const N: usize>(pixels: &[u8], out: &mut [u8], join: impl Fn([u8; N]) -> u8) {
        out.iter_mut().zip(pixels.as_chunks().0).for_each(|(byte, &group)| *byte = join(group));
    }
    match depth {
        // The product gathers the lowest bit of each byte into its top byte.
        BitDepth::One => {
            by(pixels, out, |eight| u64::from_le_bytes(eight).wrapping_mul(0x8040_2010_0804_0201).to_be_bytes()[0]);
        }
        BitDepth::Two => by(pixels, out, |[a, b, c, d]| a << 6 | b << 4 | c << 2 | d),
        BitDepth::Four => by(pixels, out, |[a, b]| a << 4 | b),
        _ => by(pixels, out, |[pixel]| pixel),
    }
}

/// A shared buffer. The png crate never gives its writer back, so the bytes are taken out through a second handle.
#[derive(Clone, Default)]
struct Output(Arc<Mutex<Vec<u8>>>);

impl Output {
    fn take(&self) -> Vec<u8> {
        std::mem::take(&mut self.0.lock().unwrap_or_else(PoisonError::into_inner))
    }
}

impl Write for Output {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner).write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
