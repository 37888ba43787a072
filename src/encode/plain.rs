//! The formats with one byte a cell: a head, the rows with something between them, and a tail.

use super::{STEP_BYTES, STEP_ROWS};
use crate::core::Renderer;

pub(super) struct Plain {
    cells: Renderer,
    /// Empty once it is written.
    head: Vec<u8>,
    between: &'static [u8],
    tail: &'static [u8],
    rows_left: usize,
    /// How many cells of the current row are written.
    column: usize,
    remaining: u64,
}

impl Plain {
    /// No symbol needs escaping in a JSON string.
    pub fn json(cells: Renderer) -> Self {
        let head = format!(r#"{{"height":{},"width":{},"rows":[""#, cells.height(), cells.width());
        Self::new(cells, head.into_bytes(), br#"",""#, br#""]}"#)
    }

    pub fn text(cells: Renderer) -> Self {
        Self::new(cells, Vec::new(), b"\n", b"\n")
    }

    /// Version 1.0 of `numpy.lib.format`: magic, version, the length of the rest (118), and a
    /// description padded so that the data begins at byte 128.
    pub fn npy(cells: Renderer) -> Self {
        let shape = format!("({}, {})", cells.height(), cells.width());
        let description = format!("{{'descr': '|u1', 'fortran_order': False, 'shape': {shape}, }}");
        let head = [b"\x93NUMPY\x01\x00\x76\x00", format!("{description:117}\n").as_bytes()].concat();
        Self::new(cells, head, b"", b"")
    }

    fn new(cells: Renderer, head: Vec<u8>, between: &'static [u8], tail: &'static [u8]) -> Self {
        let rows = cells.height() as u64 * (cells.width() + between.len()) as u64;
        let remaining = rows + (head.len() + tail.len()) as u64 - between.len() as u64;
        Self { rows_left: cells.height(), cells, head, between, tail, column: 0, remaining }
    }

    pub fn remaining(&self) -> u64 {
        self.remaining
    }

    pub fn step(&mut self) -> Vec<u8> {
        let width = self.cells.width();
        let rows = self.rows_left.min(STEP_ROWS).saturating_mul(width + self.between.len());
        let room = self.head.len() + rows.min(STEP_BYTES);
        let mut out = Vec::with_capacity(room + Renderer::SLACK.max(self.tail.len()));
        out.append(&mut self.head);
        while out.len() < room && self.rows_left > 0 {
            let count = (width - self.column).min(room - out.len());
            self.cells.read(count, &mut out);
            self.column += count;
            if self.column == width {
                self.column = 0;
                self.rows_left -= 1;
                // For so few bytes a loop is quicker than a call to `memcpy`.
                for &byte in if self.rows_left == 0 { self.tail } else { self.between } {
                    out.push(byte);
                }
            }
        }
        self.remaining -= out.len() as u64;
        out
    }
}
