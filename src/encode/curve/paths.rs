//! Writes a curve as the paths of an SVG.
//!
//! Each stroke is written once, so that a plotter does not retrace it. Where the strokes are too many for that, the
//! paths are the rows of pixels that have ink.

use std::io::Write;

use hashbrown::HashSet;

use super::Palette;
use crate::core::{Budget, Cause, Error, Ink, Picture, Point, SHADES, Steps, Stroke};
use crate::encode::Colour;

/// libxml2, which librsvg and `ImageMagick` use, may buffer a whole file at once, and refuses to buffer more than 10
/// MB.
pub const MOST_SVG_BYTES: usize = 9_500_000;
/// A longer path is split, since renderers take more than linear time over one.
const PATH_BYTES: usize = 4 << 10;
/// The most bytes and steps that writing a line takes, and the fewest bytes.
const LINE_BYTES: usize = 128;
const LINE_STEPS: Steps = Steps(100);
const LEAST_LINE_BYTES: usize = 4;
/// The steps that listing the strokes may take, before rows are tried.
const LISTING_STEPS: Steps = Steps(600_000_000);

/// A line's two ends and its colour. The ends are measured from the top left, in units of a fraction of a pixel.
type Line = ([[i32; 2]; 2], u8);

/// Gives `None` if the file would be longer than [`MOST_SVG_BYTES`].
pub fn svg(picture: &mut Picture<'_>, palette: &Palette, budget: &mut Budget) -> Result<Option<Vec<u8>>, Error> {
    let of_strokes =
        budget.attempt(LISTING_STEPS, |budget| budget.with_scratch(|budget| of_strokes(picture, palette, budget)))?;
    let file = match of_strokes {
        Ok(Some(file)) => Some(file),
        _ => budget.with_scratch(|budget| of_rows(picture, palette, budget))?,
    };
    budget.reuse(file.as_ref().map_or(0, Vec::capacity)).map(|()| file)
}

fn of_strokes(picture: &mut Picture<'_>, palette: &Palette, budget: &mut Budget) -> Result<Option<Vec<u8>>, Error> {
    // The units in a pixel. Steps that are long enough to see need finer units, or rounding would make them look
    // unequal.
    let parts = if picture.step() > 3.0 { 100 } else { 6 };
    let height = picture.size()[1] as f64;
    // Symmetric curves often land exactly on a half. The small bias makes all of those round up, whatever their
    // floating-point error.
    let rounded = |[x, y]: Point| [x, height - y].map(|length| (length * parts as f64 + 0.000_123).round() as i32);
    let line = |Stroke { from, to, colour }| ([from, to].map(rounded), colour);

    let mut lines = Vec::new();
    let mut seen = HashSet::new();
    let mut pending: Option<Stroke> = None;
    let is_listed = picture.strokes(budget, |stroke, budget| {
        let ([from, to], _) = line(stroke);
        budget.spend(LINE_STEPS)?;
        if !seen.insert([from.min(to), from.max(to)]) {
            return Ok(());
        }
        // Charge four times the entry's size, since a hash table holds its old and its new buffer as it doubles.
        budget.hold(4 * size_of::<[[i32; 2]; 2]>())?;
        match &mut pending {
            Some(next) if goes_straight_on(&stroke, next) => next.from = stroke.from,
            _ if lines.len() > MOST_SVG_BYTES / LEAST_LINE_BYTES => return Err(Cause::Bytes.into()),
            _ => pending.replace(stroke).map_or(Ok(()), |next| budget.push(&mut lines, line(next)))?,
        }
        Ok(())
    })?;
    if !is_listed {
        return Ok(None);
    }
    let thickness = picture.thickness() * parts as f64;
    let style = format!("stroke-width=\"{thickness:.1}\" stroke-linecap=\"round\" stroke-linejoin=\"round\"");
    let in_order = pending.map(line).into_iter().chain(lines.into_iter().rev());
    write_file(picture.size(), parts, &style, in_order, palette, budget)
}

/// Whether `next` begins where `last` ends, and keeps its direction and its colour, but for rounding.
#[inline]
fn goes_straight_on(last: &Stroke, next: &Stroke) -> bool {
    const ROUNDING: f64 = 1e-6;
    let [[x, y], [next_x, next_y]] = [last, next].map(|stroke| [0, 1].map(|axis| stroke.to[axis] - stroke.from[axis]));
    let ahead = x * next_x + y * next_y;
    let aside = x * next_y - y * next_x;
    let gap = (next.from[0] - last.to[0]).abs() + (next.from[1] - last.to[1]).abs();
    aside.abs() < ROUNDING * ahead && gap < ROUNDING && last.colour == next.colour
}

fn of_rows(picture: &mut Picture<'_>, palette: &Palette, budget: &mut Budget) -> Result<Option<Vec<u8>>, Error> {
    let Ink { width, shades, colours } = picture.ink(budget)?;
    budget.spend(Steps::of(2 * shades.len()))?;
    let colour = |pixel: usize| (shades[pixel] >= SHADES / 2).then(|| colours.get(pixel).copied().unwrap_or(0));
    let mut lines = Vec::new();
    for row in 0..shades.len() / width {
        let mut begin = 0;
        for end in 1..=width {
            let own = colour(row * width + begin);
            if end == width || colour(row * width + end) != own {
                let ends = [begin, end]
                    .map(|column| [2 * column, 2 * row + 1].map(|halves| halves as u32).map(u32::cast_signed));
                own.map_or(Ok(()), |colour| budget.push(&mut lines, (ends, colour)))?;
                begin = end;
            }
        }
    }
    budget.spend(LINE_STEPS * lines.len())?;
    lines.sort_unstable_by_key(|&([[x, y], _], colour)| (colour, y, x));
    write_file(picture.size(), 2, "stroke-width=\"2\" shape-rendering=\"crispEdges\"", lines, palette, budget)
}

/// The `lines` have so many `parts` to a pixel. Writing to memory cannot fail.
fn write_file(
    [width, height]: [usize; 2],
    parts: usize,
    style: &str,
    lines: impl IntoIterator<Item = Line>,
    palette: &Palette,
    budget: &mut Budget,
) -> Result<Option<Vec<u8>>, Error> {
    let hex = |[red, green, blue]: Colour| format!("#{red:02x}{green:02x}{blue:02x}");
    let [right, bottom] = [width * parts, height * parts];
    let mut file = format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{width}\" height=\"{height}\" viewBox=\"0 0 {right} {bottom}\" \
         fill=\"none\" {style}>\n"
    )
    .into_bytes();
    if let Some(background) = palette.background {
        let _ = writeln!(file, "<rect width=\"{right}\" height=\"{bottom}\" fill=\"{}\"/>", hex(background));
    }
    // Where in the file the open path begins, its colour, and its last point.
    let mut path: Option<(usize, u8, [i32; 2])> = None;
    for ([from, to], colour) in lines {
        budget.spend(LINE_STEPS)?;
        budget.reserve(&mut file, LINE_BYTES)?;
        let open = path.filter(|&(begin, own, _)| own == colour && file.len() - begin < PATH_BYTES);
        if open.is_none() {
            let before = if path.is_some() { "\"/>\n" } else { "" };
            let _ = write!(file, "{before}<path stroke=\"{}\" d=\"", hex(palette.lines[usize::from(colour)]));
        }
        if open.is_none_or(|(_, _, end)| end != from) {
            let _ = write!(file, "M{} {}l", from[0], from[1]);
        }
        for length in [to[0] - from[0], to[1] - from[1]] {
            // A minus is a separator too.
            let space = if length < 0 || file.ends_with(b"l") { "" } else { " " };
            let _ = write!(file, "{space}{length}");
        }
        path = Some((open.map_or(file.len(), |(begin, ..)| begin), colour, to));
        if file.len() > MOST_SVG_BYTES - LINE_BYTES {
            return Ok(None);
        }
    }
    file.extend_from_slice(if path.is_some() { b"\"/>\n</svg>\n" } else { b"</svg>\n" });
    Ok(Some(file))
}
