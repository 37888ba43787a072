//! The formats with one byte for each cell: a head, the rows with separators between them, and a tail.

use std::io;

use super::{Encoder, Format, STEP_BYTES, STEP_ROWS, npy};
use crate::core::{AXES, COLUMN, ROW, Renderer};

pub(super) struct Plain {
    cells: Renderer,
    /// The bytes before the first row. It is emptied once they are written.
    head: Vec<u8>,
    /// What follows a row, the last row of a layer, and the last row of all.
    ends: [&'static [u8]; 3],
    rows_left: usize,
    /// The rows that are left in the current layer. `column` is how many cells of the current row are written.
    rows_in_layer: usize,
    column: usize,
    remaining: u64,
}

/// The JSON or the text of a window that is one cell.
pub fn cell(name: u8, axes: usize, format: Format) -> Vec<u8> {
    if format == Format::Text {
        return vec![name, b'\n'];
    }
    let (list, tail) = json_brackets(axes);
    [br#"{"height":1,"width":1,"#, list.as_bytes(), &[name], tail.as_bytes()].concat()
}

/// What comes before the first row, and after the last.
fn json_brackets(axes: usize) -> (&'static str, &'static str) {
    if axes == AXES { (r#""layers":[[""#, r#""]]}"#) } else { (r#""rows":[""#, r#""]}"#) }
}

impl Plain {
    /// No symbol needs escaping in a JSON string.
    pub fn json(cells: Renderer, axes: usize) -> Self {
        let [_, height, width] = cells.shape();
        let (list, tail) = json_brackets(axes);
        let head = format!(r#"{{"height":{height},"width":{width},{list}"#);
        Self::new(cells, head.into_bytes(), [br#"",""#, br#""],[""#, tail.as_bytes()])
    }

    pub fn text(cells: Renderer) -> Self {
        Self::new(cells, Vec::new(), [b"\n", b"\n\n", b"\n"])
    }

    pub fn npy(cells: Renderer, axes: usize) -> Self {
        let head = npy::head("|u1", &cells.shape()[AXES - axes..]);
        Self::new(cells, head, [b""; 3])
    }

    fn new(cells: Renderer, head: Vec<u8>, ends: [&'static [u8]; 3]) -> Self {
        let [layers, rows, columns] = cells.shape();
        let between = layers * (rows - 1) * ends[0].len() + (layers - 1) * ends[1].len();
        let remaining = (layers * rows) as u64 * columns as u64 + (head.len() + between + ends[2].len()) as u64;
        Self { cells, head, ends, rows_left: layers * rows, rows_in_layer: rows, column: 0, remaining }
    }
}

impl Encoder for Plain {
    fn is_done(&self) -> bool {
        self.remaining == 0
    }

    fn length(&self) -> Option<u64> {
        Some(self.remaining)
    }

    fn is_quick(&self) -> bool {
        self.cells.is_quick()
    }

    fn effort(&self) -> u64 {
        self.remaining
    }

    fn held_bytes(&self) -> usize {
        self.cells.bytes()
    }

    fn step(&mut self) -> io::Result<Vec<u8>> {
        let shape = self.cells.shape();
        let rows = self.rows_left.min(STEP_ROWS).saturating_mul(shape[COLUMN] + self.ends[1].len());
        let room = self.head.len() + rows.min(STEP_BYTES);
        let mut out = Vec::with_capacity(room + Renderer::SLACK);
        out.append(&mut self.head);
        while out.len() < room && self.rows_left > 0 {
            if self.column == 0 {
                let rows = ((room - out.len()) / (shape[COLUMN] + self.ends[0].len())).min(self.rows_in_layer - 1);
                self.cells.read_lines(rows, self.ends[0], &mut out);
                self.rows_left -= rows;
                self.rows_in_layer -= rows;
                if out.len() == room {
                    break;
                }
            }
            let count = (shape[COLUMN] - self.column).min(room - out.len());
            self.cells.read(count, &mut out);
            self.column += count;
            if self.column == shape[COLUMN] {
                self.column = 0;
                self.rows_left -= 1;
                self.rows_in_layer -= 1;
                out.extend_from_slice(
                    self.ends[usize::from(self.rows_in_layer == 0) + usize::from(self.rows_left == 0)],
                );
                if self.rows_in_layer == 0 {
                    self.rows_in_layer = shape[ROW];
                }
            }
        }
        self.remaining -= out.len() as u64;
        Ok(out)
    }
}
