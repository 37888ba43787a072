//! Draws smooth lines into the pixels of an indexed PNG.
//!
//! A pixel keeps the stroke that covers most of it. Blending would darken every joint, and a deep curve is all joints.

use super::{Page, Point};
use crate::core::{Budget, Drawing, Error, Stroke};
use crate::encode::png::Png;
use crate::encode::{Colour, Encoder};

/// A longer stroke is drawn in parts, since all the pixels in a part's box are looked at.
const LONGEST_PART: f64 = 12.0;
const PART_STEPS: usize = 40;
const PIXEL_STEPS: usize = 4;

struct Canvas {
    width: usize,
    height: usize,
    /// Places in the palette, in which a pixel that is covered more comes later.
    pixels: Vec<u8>,
    /// The different colours, and the shades of each beside the white that they share.
    colours: usize,
    shades: usize,
    /// The distance from a line's middle at which a pixel is no longer covered at all.
    reach: f64,
}

/// `colours` has one for each place in the alphabet, and then one for a mark if there is any.
pub fn png(
    drawing: &Drawing<'_>,
    side: usize,
    colours: &[Colour],
    budget: &mut Budget,
) -> Result<Box<dyn Encoder>, Error> {
    let page = Page::new(drawing, side, 1.0);
    let Page { width, height, .. } = page;
    let mut different = colours.to_vec();
    different.sort_unstable();
    different.dedup();
    let places: Vec<_> = colours.iter().map(|colour| different.partition_point(|other| other < colour)).collect();
    // More shades than these cannot be told apart along a thin line, and only lengthen the file.
    let shades = (255 / different.len()).min(31);
    let pixels = budget.filled(0, width.saturating_mul(height))?;
    let mut canvas =
        Canvas { width, height, pixels, colours: different.len(), shades, reach: page.line_width / 2.0 + 0.5 };
    page.trace(drawing, colours.len() as u8 - 1, budget, |stroke, budget| {
        budget.spend(canvas.draw(stroke, places[usize::from(stroke.name)]))
    })?;

    let on_white =
        |colour: Colour, shade: usize| colour.map(|value| 255 - (usize::from(255 - value) * shade / shades) as u8);
    let tints = (1..=shades).flat_map(|shade| different.iter().map(move |&colour| on_white(colour, shade)));
    Ok(Box::new(Png::of_pixels(canvas.pixels, width, [[255; 3]].into_iter().chain(tints))))
}

impl Canvas {
    /// Returns the steps taken.
    #[inline]
    fn draw(&mut self, Stroke { from, to, .. }: Stroke, colour: usize) -> usize {
        let way = [to[0] - from[0], to[1] - from[1]];
        let parts = (way[0].abs().min(way[1].abs()) / LONGEST_PART) as usize + 1;
        let part = way.map(|length| length / parts as f64);
        let begin = |index: usize| [0, 1].map(|axis| from[axis] + part[axis] * index as f64);
        (0..parts).map(|index| PART_STEPS + PIXEL_STEPS * self.draw_part(begin(index), part, colour)).sum()
    }

    /// Draws a line with round ends. Returns the number of pixels looked at.
    #[inline]
    fn draw_part(&mut self, from: Point, way: Point, colour: usize) -> usize {
        // The pixels whose centres are within reach of the line's box.
        let range = |axis: usize, side: usize| {
            let least = from[axis] + way[axis].min(0.0) - self.reach;
            let most = from[axis] + way[axis].max(0.0) + self.reach;
            ((least + 0.5) as usize).min(side)..((most + 0.5) as usize).min(side)
        };
        let columns = range(0, self.width);
        let rows = range(1, self.height);
        let per_length = (way[0] * way[0] + way[1] * way[1] + f64::EPSILON).recip();
        let full = (1 + (self.shades - 1) * self.colours + colour) as u8;
        for row in rows.clone() {
            let y = f64::from(row as u32) + 0.5 - from[1];
            for (column, pixel) in columns.clone().zip(&mut self.pixels[row * self.width..][columns.clone()]) {
                if *pixel >= full {
                    continue;
                }
                let x = f64::from(column as u32) + 0.5 - from[0];
                let along = ((x * way[0] + y * way[1]) * per_length).clamp(0.0, 1.0);
                let [aside_x, aside_y] = [x - along * way[0], y - along * way[1]];
                let distance = (aside_x * aside_x + aside_y * aside_y).sqrt();
                let shade = ((self.reach - distance).min(1.0) * f64::from(self.shades as u32) + 0.5) as u8;
                if shade > 0 {
                    *pixel = (*pixel).max((1 + usize::from(shade - 1) * self.colours + colour) as u8);
                }
            }
        }
        rows.len() * (columns.len() + 1)
    }
}
