//! The formats with one byte a cell: a head, the rows with something between them, and a tail.

use std::io;

use super::{Encoder, STEP_BYTES, STEP_ROWS, npy};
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

    pub fn npy(cells: Renderer) -> Self {
        let head = npy::head("|u1", cells.height(), cells.width());
        Self::new(cells, head, b"", b"")
    }

    fn new(cells: Renderer, head: Vec<u8>, between: &'static [u8], tail: &'static [u8]) -> Self {
        let rows = cells.height() as u64 * (cells.width() + between.len()) as u64;
        let remaining = rows + (head.len() + tail.len()) as u64 - between.len() as u64;
        Self { rows_left: cells.height(), cells, head, between, tail, column: 0, remaining }
    }
}

impl Encoder for Plain {
    fn is_done(&self) -> bool {
        self.remaining == 0
    }

    fn length(&self) -> Option<u64> {
        Some(self.remaining)
    }

    fn effort(&self) -> u64 {
        self.remaining
    }

    fn step(&mut self) -> io::Result<Vec<u8>> {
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
        Ok(out)
    }
}
