//! Draws a picture's strokes and stamps, and finds each pixel's shade and colour.

use hashbrown::HashMap;

use super::bitmap::{self, Bitmap, CELLS, FINE, PIXELS_IN_A_WORD};
use super::plan::Plan;
use super::trace::{Mark, Pieces, Placed, Trace};
use super::{Colouring, Picture, Stroke};
use crate::core::curve::geometry::{Pen, Rect, length};
use crate::core::{Budget, Error, Stage, Steps, cost};

/// The shades of a pixel, from no ink to full.
pub const SHADES: u8 = 16;

/// A larger picture is drawn in bands of rows, each of about this many pixels.
const BAND_PIXELS: usize = 1 << 22;
/// Where the turtle's step is at least this many pixels long, overlapping stamps would make some lines look thicker. So
/// the curve is first tried without stamps, on a budget of `PLAIN_STEPS_FOR_A_PIXEL` for each pixel.
const PLAIN_STEP: f64 = 6.0;
const PLAIN_STEPS_FOR_A_PIXEL: Steps = Steps(150);

/// A curve with more strokes than this for each pixel is to blame if the budget ends, and not the picture's size.
const CROWDED: f64 = 100.0;

/// The pixels of a picture, row by row from the top.
pub struct Ink {
    /// The pixels in a row.
    pub width: usize,
    /// Each is under [`SHADES`].
    pub shades: Vec<u8>,
    /// Empty if all ink has colour 0.
    pub colours: Vec<u8>,
}

impl Picture<'_> {
    /// Draws it.
    pub fn ink(&mut self, budget: &mut Budget) -> Result<Ink, Error> {
        let [width, height] = self.page.size;
        if self.page.step >= PLAIN_STEP {
            let steps = PLAIN_STEPS_FOR_A_PIXEL * (width * height).max(1 << 19);
            if let Ok(ink) = budget.attempt(steps, |budget| self.draw(false, budget))? {
                return Ok(ink);
            }
        }
        self.draw(true, budget)
    }

    fn draw(&mut self, has_stamps: bool, budget: &mut Budget) -> Result<Ink, Error> {
        let [width, height] = self.page.size;
        let plan = Plan::of_ink(self, has_stamps, budget)?;
        let is_black = matches!(self.colouring, Colouring::ByName(_)) && plan.layers(self).all(|layer| layer == 1);
        let pixels = width.saturating_mul(height);
        let shades = budget.filled(0, pixels)?;
        let colours = budget.filled(0, if is_black && self.ring.is_empty() { 0 } else { pixels })?;
        let mut ink = Ink { width, shades, colours };
        let mut stamps = Stamps { plan: &plan, known: HashMap::new() };
        let band_rows = BAND_PIXELS.div_ceil(width);
        for bottom in (0..height).step_by(band_rows) {
            let top = height.min(bottom + band_rows);
            let area = Rect { least: [0.0, bottom as f64], most: [width as f64, top as f64] };
            let bitmap = Bitmap::new(area, budget)?;
            let mut band = Band { bitmap, colour: 0, ink: &mut ink, last_row: height - 1 - bottom };
            self.draw_band(&mut band, area.padded(self.page.thickness), &mut stamps, budget).map_err(|error| {
                let is_crowded = plan.strokes_in(self, pixels as f64) > CROWDED * pixels as f64;
                if is_crowded { Stage::Crowded.blame()(error) } else { error }
            })?;
            budget.give_back(band.bitmap.bytes());
        }
        Ok(ink)
    }

    fn draw_band(
        &mut self,
        band: &mut Band<'_>,
        area: Rect,
        stamps: &mut Stamps<'_>,
        budget: &mut Budget,
    ) -> Result<(), Error> {
        for &Stroke { from, to, colour } in &self.ring {
            band.change_colour(colour, budget)?;
            budget.spend(band.bitmap.stroke([from, to], self.page.thickness))?;
        }
        for layer in stamps.plan.layers(self) {
            let mut pieces = Pieces::new(self, area);
            let mut trace = Trace::new(area, layer);
            // Stop once the band is full of ink. Deep inside a curve that crosses itself, the pieces are too many to
            // finish.
            while !band.bitmap.is_full(band.ink.width)
                && let Some(placed) = pieces.next(self, budget)?
            {
                trace.add(placed);
                while let Some(mark) = trace.next(self, stamps.plan, budget)? {
                    band.change_colour(mark.colour(), budget)?;
                    stamps.draw(&mark, &mut band.bitmap, &mut trace, self, budget)?;
                    if matches!(mark, Mark::Stamp(_)) && band.bitmap.is_full(band.ink.width) {
                        return band.settle(budget);
                    }
                }
            }
            trace.finish(budget);
        }
        band.settle(budget)
    }
}

/// The stamps that have been drawn.
struct Stamps<'a> {
    plan: &'a Plan,
    /// By part, colours, and the cell that the part's own x axis points to.
    known: HashMap<(u32, u128, [i64; 2]), Bitmap>,
}

impl Stamps<'_> {
    /// Draws a mark that `trace` has given.
    #[inline]
    fn draw(
        &mut self,
        mark: &Mark,
        bitmap: &mut Bitmap,
        trace: &mut Trace,
        picture: &Picture<'_>,
        budget: &mut Budget,
    ) -> Result<(), Error> {
        let placed = match *mark {
            Mark::Stroke(Stroke { from, to, .. }) => {
                return budget.spend(bitmap.stroke([from, to], picture.page.thickness));
            }
            Mark::Stamp(placed) => placed,
        };
        // Headings that differ by less than half a cell at the far end share a stamp.
        let direction = placed.pen.facing.map(|side| bitmap::cell(2.0 * FINE * side));
        let key = (placed.part, trace.layer(), direction);
        budget.spend(cost::look_up(self.known.len(), 0))?;
        if let Some(stamp) = self.known.get(&key) {
            return budget.spend(bitmap.copy(stamp, placed.pen.at));
        }
        let along = direction.map(|side| side as f64);
        let facing = along.map(|side| side * length(placed.pen.facing) / length(along).max(1.0));
        let at_origin = Placed { pen: Pen { at: [0.0; 2], facing }, ..placed };
        let Some(stamp) = self.make(at_origin, trace.layer(), picture, budget)? else {
            trace.enter(placed, picture, self.plan);
            return Ok(());
        };
        budget.spend(bitmap.copy(&stamp, placed.pen.at))?;
        self.known.insert(key, stamp);
        Ok(())
    }

    /// Draws a stamp, unless memory is short.
    #[inline(never)]
    fn make(
        &mut self,
        placed: Placed,
        layer: u128,
        picture: &Picture<'_>,
        budget: &mut Budget,
    ) -> Result<Option<Bitmap>, Error> {
        let hull = picture.outlines.hull(placed.part).iter().map(|&corner| placed.pen.place(corner));
        let slack = picture.outlines.of(placed.part).slack * length(placed.pen.facing);
        let area = Rect::around(hull).padded(slack + picture.page.thickness / 2.0 + 1.0 / FINE);
        // Small stamps save more work for each byte, so no stamp may take more than a sixteenth of the memory left.
        if Bitmap::bytes_for(area) > budget.bytes_left() / 16 {
            return Ok(None);
        }
        budget.hold(4 * size_of::<((u32, u128, [i64; 2]), Bitmap)>())?;
        let mut stamp = Bitmap::new(area, budget)?;
        let mut trace = Trace::new(area, layer);
        trace.enter(placed, picture, self.plan);
        while let Some(mark) = trace.next(picture, self.plan, budget)? {
            self.draw(&mark, &mut stamp, &mut trace, picture, budget)?;
        }
        trace.finish(budget);
        Ok(Some(stamp))
    }
}

/// Some rows of a picture, while they are drawn.
struct Band<'a> {
    bitmap: Bitmap,
    /// The colour of the cells that have changed since the last [`Self::settle`].
    colour: u8,
    ink: &'a mut Ink,
    /// The row of `ink` for the bitmap's row 0. The bitmap's rows go upwards, and those of `ink` go downwards.
    last_row: usize,
}

impl Band<'_> {
    #[inline]
    fn change_colour(&mut self, colour: u8, budget: &mut Budget) -> Result<(), Error> {
        if colour != self.colour {
            self.settle(budget)?;
            self.colour = colour;
        }
        Ok(())
    }

    /// Brings the pixels up to date. A pixel takes the present colour if its ink has more than doubled.
    fn settle(&mut self, budget: &mut Budget) -> Result<(), Error> {
        let [words, rows] = self.bitmap.take_changed();
        let Ink { width, shades, colours } = &mut *self.ink;
        for row in (rows.start / CELLS..rows.end.div_ceil(CELLS)).filter(|_| !words.is_empty()) {
            let cells: [&[u64]; CELLS] = std::array::from_fn(|offset| self.bitmap.row(CELLS * row + offset));
            let begin = (self.last_row - row) * *width;
            let mut steps = cost::JOB + 2 * cost::ITEM * words.len();
            for word in words.clone() {
                let cells = cells.map(|row| row[word]);
                if cells == [0; CELLS] {
                    continue;
                }
                let new = shades_of(cells);
                let pixels = begin + PIXELS_IN_A_WORD * word..begin + (PIXELS_IN_A_WORD * (word + 1)).min(*width);
                let old = &mut shades[pixels.clone()];
                if let Some(colours) = colours.get_mut(pixels) {
                    for ((colour, &old), &new) in colours.iter_mut().zip(&*old).zip(&new) {
                        *colour = if new > 2 * old { self.colour } else { *colour };
                    }
                }
                old.copy_from_slice(&new[..old.len()]);
                steps += cost::JOB;
            }
            budget.spend(steps)?;
        }
        Ok(())
    }
}

/// The shades of the pixels whose rows of cells are given.
#[inline]
fn shades_of(cells: [u64; CELLS]) -> [u8; PIXELS_IN_A_WORD] {
    const BYTES: u64 = u64::MAX / 0xff;
    // Each four bits become the number that are set among them.
    let counts = cells.map(|word| word - (word >> 1 & (0x55 * BYTES)));
    let counts = counts.map(|pairs| (pairs & (0x33 * BYTES)) + (pairs >> 2 & (0x33 * BYTES)));
    let [even, odd] = [0, 4].map(|shift| {
        let inked: u64 = counts.iter().map(|count| count >> shift & (0x0f * BYTES)).sum();
        // A pixel has 0 to 16 inked cells, but there are only 16 shades, so counts over 8 go down by one.
        (inked - ((inked + 0x77 * BYTES) >> 7 & BYTES)).to_le_bytes()
    });
    std::array::from_fn(|pixel| if pixel % 2 == 0 { even[pixel / 2] } else { odd[pixel / 2] })
}
