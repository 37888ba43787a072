//! Writes strokes as the paths of an SVG.

use std::io::Write;

use super::Page;
use crate::core::{Budget, Drawing, Error, Stroke};
use crate::encode::Colour;

/// libxml2, which librsvg and `ImageMagick` use, may hold a whole file at once, and then no more than 10 MB.
pub const MOST_SVG_BYTES: usize = 9_500_000;
/// The sizes in pixels of the parts that are merged, from the best picture to the shortest file.
const GRAINS: [f64; 2] = [1.0, 2.0];
/// A longer path is split, since renderers take more than linear time over one.
const PATH_BYTES: usize = 4 << 10;
/// The most bytes and steps that a stroke takes.
const STROKE_BYTES: usize = 64;
const STROKE_STEPS: usize = 100;

/// The path that is being written for one name.
#[derive(Default, Clone)]
struct Path {
    data: Vec<u8>,
    end: [i64; 2],
}

/// `colours` has one for each place in the alphabet, and then one for a mark if there is any. If the file would be longer than [`MOST_SVG_BYTES`], larger parts
/// are merged. Gives `None` if even that is not enough.
pub fn svg(
    drawing: &Drawing<'_>,
    side: usize,
    colours: &[Colour],
    budget: &mut Budget,
) -> Result<Option<Vec<u8>>, Error> {
    for grain in GRAINS {
        let page = Page::new(drawing, side, grain);
        if let Some(file) = budget.with_scratch(|budget| write_file(drawing, &page, colours, budget))? {
            return budget.reuse(file.capacity()).map(|()| Some(file));
        }
    }
    Ok(None)
}

fn write_file(
    drawing: &Drawing<'_>,
    page: &Page,
    colours: &[Colour],
    budget: &mut Budget,
) -> Result<Option<Vec<u8>>, Error> {
    // Coordinates are whole numbers of these parts of a pixel. Where single steps can be seen, they must look equal.
    let parts = if drawing.step * page.scale > 3.0 { 100 } else { 6 };
    let Page { width, height, .. } = page;
    let mut file = format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{width}\" height=\"{height}\" viewBox=\"0 0 {0} {1}\" \
         fill=\"none\" stroke-width=\"{2:.1}\" stroke-linecap=\"round\" stroke-linejoin=\"round\">\n\
         <rect width=\"{0}\" height=\"{1}\" fill=\"#fff\"/>\n",
        width * parts,
        height * parts,
        page.line_width * parts as f64,
    )
    .into_bytes();
    budget.hold(colours.len() * 2 * PATH_BYTES)?;
    let mut paths = vec![Path::default(); colours.len()];
    let flush = |path: &mut Path, name: usize, file: &mut Vec<u8>, budget: &mut Budget| {
        budget.reserve(file, path.data.len() + STROKE_BYTES)?;
        let [red, green, blue] = colours[name];
        let _ = write!(file, "<path stroke=\"#{red:02x}{green:02x}{blue:02x}\" d=\"");
        file.append(&mut path.data);
        file.extend_from_slice(b"\"/>\n");
        Ok::<_, Error>(())
    };

    let traced = page.trace(drawing, colours.len() as u8 - 1, budget, |Stroke { from, to, name }, budget| {
        budget.spend(STROKE_STEPS)?;
        let path = &mut paths[usize::from(name)];
        let [from, to] = [from, to].map(|point| point.map(|length| (length * parts as f64).round() as i64));
        path.add(from, to);
        if path.data.len() > PATH_BYTES {
            flush(path, name.into(), &mut file, budget)?;
        }
        // Any error stops the tracing. This one is told from the others by the file's length.
        if file.len() > MOST_SVG_BYTES { Err(crate::core::Cause::Bytes.into()) } else { Ok(()) }
    });
    if file.len() > MOST_SVG_BYTES {
        return Ok(None);
    }
    traced?;
    for (name, path) in paths.iter_mut().enumerate().filter(|(_, path)| !path.data.is_empty()) {
        flush(path, name, &mut file, budget)?;
    }
    file.extend_from_slice(b"</svg>\n");
    Ok(Some(file))
}

impl Path {
    /// Writing to memory cannot fail.
    fn add(&mut self, from: [i64; 2], to: [i64; 2]) {
        if self.data.is_empty() || self.end != from {
            let _ = write!(self.data, "M{} {}l", from[0], from[1]);
        }
        for length in [to[0] - from[0], to[1] - from[1]] {
            // A minus is a separator too.
            let space = if length < 0 || self.data.ends_with(b"l") { "" } else { " " };
            let _ = write!(self.data, "{space}{length}");
        }
        self.end = to;
    }
}
