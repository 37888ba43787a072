//! An isometric view of a solid. Layer 0 is on top, the last row faces left, and the last column faces right.
//!
//! The eye looks along the cells' diagonals, so a cell hides those that are one layer lower, one row earlier and one
//! column earlier. Each such *line of sight* keeps its nearest cell that is not empty. A cell shows as six triangles of
//! a fixed lattice, and each triangle lies on three lines of sight.

#![expect(clippy::cast_possible_truncation, clippy::cast_sign_loss, clippy::cast_precision_loss, reason = "pixels")]

use super::LINE_STEPS;
use crate::core::{Budget, Error, Fractal, Renderer, Shape, Stage, Steps, Window, volume};
use crate::encode::paint::mix;
use crate::encode::png::Png;
use crate::encode::{Colour, Encoder};

/// The width of a picture if no scale is given, and its greatest height then.
const USUAL_WIDTH: f64 = 1000.0;
const USUAL_HEIGHT: f64 = 2000.0;
/// The margin, as a part of the picture's shorter side.
const MARGIN: f64 = 0.02;
/// How wide an edge looks that does not stand upright: the cosine of 30°.
const SLANT: f64 = 0.866_025_403_784_438_6;

/// For the top, the left and the right face: the grey that a cell's colour is mixed with, and the percentage of it.
const FACES: [(u8, u32); 3] = [(0xf0, 50), (0xb0, 35), (0x30, 40)];
const TOP: u16 = 0;
const LEFT: u16 = 1;
const RIGHT: u16 = 2;

/// The cells that are compared at once.
const RUN: usize = 64;

/// The layout of a picture.
pub struct Isometric {
    shape: Shape,
    /// The pixels along a cell's edge.
    pub scale: usize,
}

/// A table of the nearest filled cell on each line of sight. A cell's line is at the table's row `layer + row`, and at
/// its column `column - row + rows - 1`.
struct Sights {
    width: usize,
    /// 0 where there is none, and otherwise 1 more than the place of its name.
    names: Vec<u8>,
    layers: Vec<u32>,
}

impl Isometric {
    pub fn new(shape: Shape, scale: Option<usize>) -> Self {
        let [width, height] = Self { shape, scale: 1 }.inner_size();
        let usual = (USUAL_WIDTH / width).round().min(USUAL_HEIGHT / height) as usize;
        Self { shape, scale: scale.unwrap_or(usual.max(1)) }
    }

    fn inner_size(&self) -> [f64; 2] {
        let [layers, rows, columns] = self.shape.map(|side| side as f64 * self.scale as f64);
        [(rows + columns) * SLANT, rows.midpoint(columns) + layers]
    }

    /// The picture's width and height.
    pub fn size(&self) -> [usize; 2] {
        let inner @ [width, height] = self.inner_size();
        inner.map(|side| (side + 2.0 * (MARGIN * width.min(height)).ceil()).ceil() as usize)
    }

    /// Draws a window of this shape. `colours` has one for each place in the alphabet whose cells are not empty.
    pub fn png(
        &self,
        fractal: &Fractal,
        window: &Window,
        colours: &[Option<Colour>],
        budget: &mut Budget,
    ) -> Result<Box<dyn Encoder>, Error> {
        let paint: Vec<u8> = (1..).zip(colours).map(|(name, colour)| colour.map_or(0, |_| name)).collect();
        let sights = self.look(Renderer::new(fractal, window, &paint, budget)?, budget)?;
        let pixels = self.draw(&sights, budget).map_err(Stage::Printing.blame())?;
        let faces = |colour: &Option<Colour>| {
            FACES.map(|(grey, share)| mix([colour.unwrap_or_default(), [grey; 3]], share, 100))
        };
        let palette = [[0xff; 3]].into_iter().chain(colours.iter().flat_map(faces)).map(|colour| (colour, 0xff));
        Ok(Box::new(Png::of_places(pixels, self.size()[0], palette.collect())))
    }

    fn look(&self, mut cells: Renderer, budget: &mut Budget) -> Result<Sights, Error> {
        let [layers, rows, columns] = self.shape;
        budget.spend(cells.price() + LINE_STEPS * layers * rows + Steps::of(volume(self.shape) / 4))?;
        let width = rows + columns - 1;
        // A line is filled up with empty cells to whole runs, which may reach past the last line of sight.
        let padded = columns.next_multiple_of(RUN);
        let count = width.saturating_mul(layers + rows - 1).saturating_add(RUN);
        let mut sights = Sights { width, names: budget.filled(0, count)?, layers: budget.filled(0, count)? };
        budget.spend(Steps::of(2 * count))?;
        let mut line = budget.filled(0, padded + Renderer::SLACK)?;
        for (layer, row) in (0..layers).flat_map(|layer| (0..rows).map(move |row| (layer, row))) {
            line.clear();
            cells.read(columns, &mut line);
            let first = (layer + row) * width + rows - 1 - row;
            line.resize(padded, 0);
            let runs = sights.names[first..][..padded].as_chunks_mut::<RUN>().0.iter_mut();
            let runs = runs.zip(sights.layers[first..][..padded].as_chunks_mut::<RUN>().0);
            for ((names, layers), cells) in runs.zip(line.as_chunks::<RUN>().0) {
                // Most cells are hidden, and this loop is done with vector instructions.
                if names.iter().zip(cells).fold(0, |seen, (&name, &cell)| seen | if name == 0 { cell } else { 0 }) != 0
                {
                    for ((name, own_layer), &cell) in names.iter_mut().zip(layers).zip(cells) {
                        (*name, *own_layer) = if *name == 0 { (cell, layer as u32) } else { (*name, *own_layer) };
                    }
                }
            }
        }
        Ok(sights)
    }

    /// Each pixel's place in the palette.
    fn draw(&self, sights: &Sights, budget: &mut Budget) -> Result<Vec<u16>, Error> {
        let [width, height] = self.size();
        budget.spend(Steps::of(width.saturating_mul(height).saturating_mul(10)))?;
        // The encoder may copy the pixels into one byte each, so that copy is charged too.
        budget.hold(width * height)?;
        let mut pixels = budget.filled(0, width * height)?;
        let [inner_width, inner_height] = self.inner_size();
        let (scale, rows) = (self.scale as f64, self.shape[1]);
        let middle = (width as f64 - inner_width) / 2.0 + rows as f64 * SLANT * scale;
        let top = (height as f64 - inner_height) / 2.0;
        for (y, line) in pixels.chunks_mut(width).enumerate() {
            let down = (y as f64 + 0.5 - top) / scale;
            for (x, pixel) in line.iter_mut().enumerate() {
                let aside = (x as f64 + 0.5 - middle) * (0.5 / (SLANT * scale));
                *pixel = sights.seen_at(down - aside, down + aside, rows);
            }
        }
        Ok(pixels)
    }
}

impl Sights {
    /// The place in the palette of what is seen where `layer + row` is `left`, and `layer + column` is `right`.
    #[inline]
    fn seen_at(&self, left: f64, right: f64, rows: usize) -> u16 {
        if left < 0.0 || right < 0.0 {
            return 0;
        }
        let (row, other) = (left as u32, right as u32);
        let is_left_half = right - f64::from(other) < left - f64::from(row);
        let (row, column) = (row as usize, (other as usize + rows - 1).wrapping_sub(row as usize));
        let above = row.wrapping_sub(1);
        // In one layer, these hide one another in this order.
        let faces = if is_left_half {
            [(row, column, TOP), (row, column.wrapping_sub(1), RIGHT), (above, column, LEFT)]
        } else {
            [(row, column, TOP), (above, column.wrapping_add(1), LEFT), (above, column, RIGHT)]
        };
        let (mut nearest, mut place) = (u32::MAX, 0);
        for (row, column, face) in faces {
            let index = row.saturating_mul(self.width).saturating_add(column);
            if let Some(&name @ 1..) = self.names.get(index).filter(|_| column < self.width)
                && self.layers[index] < nearest
            {
                (nearest, place) = (self.layers[index], 3 * u16::from(name) - 2 + face);
            }
        }
        place
    }
}
