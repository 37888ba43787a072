//! The surface between a solid's empty cells and its others, as a binary STL.
//!
//! x grows with the column, y against the row and z against the layer, so nothing is mirrored.

use std::io;

use super::LINE_STEPS;
use crate::core::{Budget, Error, Fractal, Renderer, Shape, Steps, Window, volume};
use crate::encode::{Encoder, STEP_BYTES, STEP_ROWS};

/// The most triangles in a file, which then has 839 MB.
pub const MOST_TRIANGLES: usize = 1 << 24;

const HEADER: &[u8] = b"A solid from fractald";
const HEADER_BYTES: usize = 80;
const TRIANGLE_BYTES: usize = 50;
/// The cells that are looked at together, and the most in a step.
const RUN: usize = 64;
const STEP_CELLS: usize = 4 << 20;

pub struct Stl {
    lines: Lines,
    /// The next column to look at in the present line.
    column: usize,
    triangles_left: usize,
    has_begun: bool,
}

/// Goes through a solid that has an empty row after each layer, and an empty layer after the last. A cell is 1 or 0.
/// Each line has an empty cell at both ends.
struct Lines {
    shape: Shape,
    /// The second renderer is one layer behind the first, so that no layer has to be held.
    cells: [Renderer; 2],
    /// The number of lines that have been read.
    read: usize,
    own: Vec<u8>,
    row_before: Vec<u8>,
    layer_before: Vec<u8>,
}

impl Lines {
    fn new(fractal: &Fractal, window: &Window, paint: &[u8], budget: &mut Budget) -> Result<Self, Error> {
        let cells = [Renderer::new(fractal, window, paint, budget)?, Renderer::new(fractal, window, paint, budget)?];
        let shape = cells[0].shape();
        budget.hold(3 * (shape[2] + 2 + Renderer::SLACK))?;
        let [own, row_before, layer_before] = [(); 3].map(|()| {
            let mut line = Vec::with_capacity(shape[2] + 2 + Renderer::SLACK);
            line.resize(shape[2] + 2, 0);
            line
        });
        Ok(Self { shape, cells, read: 0, own, row_before, layer_before })
    }

    fn count(&self) -> usize {
        (self.shape[0] + 1) * (self.shape[1] + 1)
    }

    /// The layer and the row of the line that was read last.
    fn place(&self) -> [usize; 2] {
        [(self.read - 1) / (self.shape[1] + 1), (self.read - 1) % (self.shape[1] + 1)]
    }

    fn read_next(&mut self) {
        self.read += 1;
        let ([layer, row], [layers, rows, columns]) = (self.place(), self.shape);
        std::mem::swap(&mut self.own, &mut self.row_before);
        let lines = [(&mut self.own, layer < layers), (&mut self.layer_before, layer > 0)];
        for ((line, is_inside), cells) in lines.into_iter().zip(&mut self.cells) {
            line.truncate(1);
            if is_inside && row < rows {
                cells.read(columns, line);
            }
            line.resize(columns + 2, 0);
        }
    }

    /// For the cells from a `column` on: each one, and its neighbours in the previous column, row and layer.
    #[inline]
    fn neighbours(&self, column: usize) -> impl Iterator<Item = (u8, [u8; 3])> {
        let before =
            self.own[column..].iter().zip(&self.row_before[column + 1..]).zip(&self.layer_before[column + 1..]);
        self.own[column + 1..].iter().zip(before).map(|(&own, ((&x, &y), &z))| (own, [x, y, z]))
    }

    /// The faces that a run of cells has with those before them.
    #[inline]
    fn faces(&self, column: usize) -> u8 {
        self.neighbours(column).take(RUN).map(|(own, [x, y, z])| (own ^ x) + (own ^ y) + (own ^ z)).sum()
    }
}

impl Stl {
    /// `is_filled` has 1 or 0 for each place in the alphabet. Counting stops once there are over [`MOST_TRIANGLES`].
    pub fn new(fractal: &Fractal, window: &Window, is_filled: &[u8], budget: &mut Budget) -> Result<Self, Error> {
        let triangles = budget.with_scratch(|budget| {
            let mut lines = Lines::new(fractal, window, is_filled, budget)?;
            let columns = lines.shape[2];
            let line_steps =
                2 * (LINE_STEPS + lines.cells[0].price() / (volume(lines.shape) / columns)) + Steps::of(columns / 2);
            let mut triangles = 0;
            while lines.read < lines.count() && triangles <= MOST_TRIANGLES {
                budget.spend(line_steps)?;
                lines.read_next();
                triangles +=
                    (0..=columns).step_by(RUN).map(|column| 2 * usize::from(lines.faces(column))).sum::<usize>();
            }
            Ok::<_, Error>(triangles)
        })?;
        let lines = Lines::new(fractal, window, is_filled, budget)?;
        Ok(Self { lines, column: usize::MAX, triangles_left: triangles, has_begun: false })
    }

    pub fn triangles(&self) -> usize {
        self.triangles_left
    }

    /// Writes the faces that a run of cells has with those before them.
    #[expect(clippy::cast_precision_loss, reason = "a side is far shorter than a float can count")]
    fn write_run(&self, out: &mut Vec<u8>) {
        let ([layer, row], [layers, rows, _]) = (self.lines.place(), self.lines.shape);
        let (y, z) = ((rows - row) as f32, (layers - layer) as f32);
        for (column, (own, before)) in (self.column..).zip(self.lines.neighbours(self.column).take(RUN)) {
            let x = column as f32;
            if own != before[0] {
                write_face::<0>([x, y - 1.0, z - 1.0], own == 0, out);
            }
            if own != before[1] {
                write_face::<1>([x, y, z - 1.0], own == 1, out);
            }
            if own != before[2] {
                write_face::<2>([x, y - 1.0, z], own == 1, out);
            }
        }
    }
}

/// Two triangles for the square across an axis that has this `least` corner. It faces along that axis, or against it.
#[inline]
fn write_face<const AXIS: usize>(least: [f32; 3], is_along: bool, out: &mut Vec<u8>) {
    let moved = |mut point: [f32; 3], axis: usize, by: f32| {
        point[axis % 3] += by;
        point
    };
    let (one, two) = (moved(least, AXIS + 1, 1.0), moved(least, AXIS + 2, 1.0));
    let most = moved(one, AXIS + 2, 1.0);
    let (first, second, sign) = if is_along { (one, two, 1.0) } else { (two, one, -1.0) };
    let normal = moved([0.0; 3], AXIS, sign);
    for points in [[normal, least, first, most], [normal, least, most, second]] {
        let mut bytes = [0; TRIANGLE_BYTES];
        bytes
            .as_chunks_mut()
            .0
            .iter_mut()
            .zip(points.as_flattened())
            .for_each(|(own, value)| *own = value.to_le_bytes());
        out.extend_from_slice(&bytes);
    }
}

impl Encoder for Stl {
    fn step(&mut self) -> io::Result<Vec<u8>> {
        let room = STEP_BYTES + 6 * RUN * TRIANGLE_BYTES;
        let mut out = Vec::with_capacity(room.min(HEADER_BYTES + 4 + TRIANGLE_BYTES * self.triangles_left));
        if !std::mem::replace(&mut self.has_begun, true) {
            out.extend_from_slice(HEADER);
            out.resize(HEADER_BYTES, 0);
            out.extend(u32::try_from(self.triangles_left).map_err(io::Error::other)?.to_le_bytes());
        }
        let (mut cells, mut lines) = (0, 0);
        while self.triangles_left > 0 && out.len() < STEP_BYTES && cells < STEP_CELLS && lines < STEP_ROWS {
            if self.column > self.lines.shape[2] {
                self.lines.read_next();
                (self.column, lines) = (0, lines + 1);
            }
            if let faces @ 1.. = self.lines.faces(self.column) {
                self.write_run(&mut out);
                self.triangles_left -= 2 * usize::from(faces);
            }
            (self.column, cells) = (self.column + RUN, cells + RUN);
        }
        Ok(out)
    }

    fn is_done(&self) -> bool {
        self.has_begun && self.triangles_left == 0
    }

    fn length(&self) -> Option<u64> {
        Some((if self.has_begun { 0 } else { HEADER_BYTES + 4 } + TRIANGLE_BYTES * self.triangles_left) as u64)
    }

    fn effort(&self) -> u64 {
        (TRIANGLE_BYTES * self.triangles_left + volume(self.lines.shape)) as u64
    }

    fn held_bytes(&self) -> usize {
        self.lines.cells.iter().map(Renderer::bytes).sum::<usize>() + 3 * self.lines.own.capacity()
    }
}
