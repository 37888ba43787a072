//! SVG with one path for each symbol, made of the closed outlines of its cells.
//!
//! An outline runs with its cells on the right, so the outline of a hole runs the other way round and the hole is left
//! unfilled. Cells that touch only at a corner are kept apart, so no outline crosses itself or another.
//!
//! libxml2, which librsvg and `ImageMagick` use, holds no more than 10 MB of a file at a time. So if a path might be
//! that long, the cells are cut into pieces, and each symbol has a path for each piece. libxml2 2.9 also frees what it
//! has read only when its input runs out between two tags, so a gap of spaces follows long paths.

use std::io::{self, Write};
use std::ops::Range;

use super::{Colour, Encoder, Paint, STEP_BYTES};
use crate::core::{Budget, Error, Renderer, Steps};

/// The value of the border cells around the window. No symbol has this value.
const OUTSIDE: u8 = 0x7f;
/// Marks a cell whose top edge is drawn.
const DRAWN: u8 = 0x80;
/// The most cells and edges that a step visits.
const STEP_VISITS: usize = 1 << 19;
/// The most bytes in a path.
const LONGEST_PATH: usize = 9_500_000;
/// The most cells in a piece. At worst every second cell has an outline of its own, of up to 27 bytes.
const PIECE_CELLS: usize = 1 << 19;
/// The number of spaces in a gap: twice the bytes that libxml2 reads at once.
const GAP: usize = 8 << 10;
/// A path is followed by a gap if more than this many bytes have been written since the last gap.
const GAP_AFTER: usize = 256 << 10;

pub(super) struct Svg {
    /// The window, with a border of [`OUTSIDE`].
    cells: Vec<u8>,
    stride: usize,
    /// The opening `<svg>` tag. It is emptied once it is written.
    head: String,
    /// Each symbol's character, and its colour unless it is left out.
    symbols: Vec<(u8, Option<Colour>)>,
    /// The symbol being drawn, and whether its path has begun.
    symbol: u8,
    begun: bool,
    /// The range of `cells` that the current path covers.
    piece: Range<usize>,
    /// The cell that the search for the next outline has reached, which is where the current one began.
    searched: usize,
    pen: Option<Pen>,
    /// How many bytes the earlier steps wrote. `last_gap` is the offset of the last gap in the whole output.
    written: usize,
    last_gap: usize,
}

/// A place on an outline: a cell, and the edge of it that is being followed.
#[derive(Clone, Copy)]
struct Pen {
    cell: usize,
    /// 0 is east along the top, 1 south along the right, and so on.
    heading: usize,
    /// The edges since the last turn, this one included.
    run: usize,
}

impl Svg {
    /// `cells` gives places in `names`.
    pub fn new(mut cells: Renderer, names: &[u8], paint: &Paint, budget: &mut Budget) -> Result<Self, Error> {
        let [_, height, width] = cells.shape();
        budget.hold((height + 2) * (width + 2))?;
        budget.spend(cells.price())?;
        let mut bordered = Vec::with_capacity((height + 2) * (width + 2) + Renderer::SLACK);
        bordered.resize(width + 3, OUTSIDE);
        for _ in 0..height {
            cells.read(width, &mut bordered);
            bordered.extend([OUTSIDE; 2]);
        }
        bordered.resize((height + 2) * (width + 2), OUTSIDE);
        let head = format!(
            "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{}\" height=\"{}\" viewBox=\"0 0 {width} {height}\" \
             shape-rendering=\"crispEdges\">\n",
            width * paint.scale,
            height * paint.scale
        );
        let symbols = names.iter().copied().zip(paint.palette.iter().copied()).collect();
        let stride = width + 2;
        let mut piece = bordered.len();
        if height * width > PIECE_CELLS {
            budget.spend(Steps::of(4 * bordered.len()))?;
            if longest_path(&bordered, stride) > LONGEST_PATH {
                piece = PIECE_CELLS - if stride < PIECE_CELLS { PIECE_CELLS % stride } else { 0 };
            }
        }
        Ok(Self {
            cells: bordered,
            stride,
            head,
            symbols,
            symbol: 0,
            begun: false,
            piece: 0..piece,
            searched: 0,
            pen: None,
            written: 0,
            last_gap: 0,
        })
    }

    fn has_symbol(&self, cell: usize) -> bool {
        self.cells[cell] & !DRAWN == self.symbol && self.piece.contains(&cell)
    }

    /// Moves the search on by one cell, and begins an outline if that cell's top edge is on one that is not yet drawn.
    fn search(&mut self, out: &mut Vec<u8>) -> io::Result<()> {
        let (name, colour) = self.symbols[usize::from(self.symbol)];
        self.searched += 1;
        let cell = self.searched;
        if cell == self.piece.end || cell == self.cells.len() {
            self.piece = cell..cell + self.piece.len();
            self.end_path(out);
        }
        let Some([red, green, blue]) = colour.filter(|_| cell < self.cells.len()) else {
            self.symbol += 1;
            self.searched = 0;
            self.piece = 0..self.piece.len();
            out.extend_from_slice(if self.is_done() { b"</svg>\n" } else { b"" });
            return Ok(());
        };
        if self.cells[cell] == self.symbol && !self.has_symbol(cell - self.stride) {
            if !std::mem::replace(&mut self.begun, true) {
                let name = if b"<&".contains(&name) { format!("&#{name};") } else { char::from(name).into() };
                write!(out, "<path data-symbol=\"{name}\" fill=\"#{red:02x}{green:02x}{blue:02x}\" d=\"")?;
            }
            write!(out, "M{} {}", cell % self.stride - 1, cell / self.stride - 1)?;
            self.pen = Some(Pen { cell, heading: 0, run: 1 });
        }
        Ok(())
    }

    fn end_path(&mut self, out: &mut Vec<u8>) {
        if !std::mem::take(&mut self.begun) {
            return;
        }
        out.extend_from_slice(b"\"/>");
        if self.written + out.len() > self.last_gap + GAP_AFTER {
            self.last_gap = self.written + out.len();
            out.resize(out.len() + GAP, b' ');
        }
        out.push(b'\n');
    }

    /// Follows an outline by one edge.
    fn draw(&mut self, Pen { cell, heading, run }: Pen, out: &mut Vec<u8>) -> io::Result<()> {
        if heading == 0 {
            self.cells[cell] |= DRAWN;
        }
        let beside =
            |cell: usize, heading: usize| [cell + 1, cell + self.stride, cell - 1, cell - self.stride][heading];
        let ahead = beside(cell, heading);
        let left = (heading + 3) % 4;
        let next = if !self.has_symbol(ahead) {
            Pen { cell, heading: (heading + 1) % 4, run: 1 }
        } else if self.has_symbol(beside(ahead, left)) {
            Pen { cell: beside(ahead, left), heading: left, run: 1 }
        } else {
            Pen { cell: ahead, heading, run: run + 1 }
        };
        self.pen = Some(next).filter(|next| (next.cell, next.heading) != (self.searched, 0));
        if self.pen.is_none() {
            out.push(b'z');
        } else if next.heading != heading {
            write!(out, "{}{run}", ["h", "v", "h-", "v-"][heading])?;
        }
        Ok(())
    }
}

/// An upper bound on the bytes in any symbol's path, if the cells were not cut into pieces.
fn longest_path(cells: &[u8], stride: usize) -> usize {
    /// The bytes of a horizontal move and the vertical move after it, such as `h-12v-34`. Each further digit needs at
    /// least a hundred edges, and a cell has four, so `cells.len() / 25` below covers those digits.
    const MOVE_PAIR_BYTES: usize = 8;
    let digits = |number: usize| number.ilog10() as usize + 1;
    let beginning = "M z".len() + digits(stride) + digits(cells.len() / stride);
    let mut bytes = [0; 256];
    for (above, below) in cells.windows(2).zip(cells[stride..].windows(2)) {
        // Each straight stretch of edge between two rows is a move, and one along a top may begin an outline.
        let is_edge = above[1] != below[1];
        let follows_edge = above[0] != below[0];
        if is_edge {
            bytes[usize::from(above[1])] += MOVE_PAIR_BYTES * usize::from(!follows_edge || above[0] != above[1]);
            bytes[usize::from(below[1])] +=
                (MOVE_PAIR_BYTES + beginning) * usize::from(!follows_edge || below[0] != below[1]);
        }
    }
    bytes[..OUTSIDE.into()].iter().fold(0, |most, &bytes| bytes.max(most)) + cells.len() / 25
}

impl Encoder for Svg {
    fn step(&mut self) -> io::Result<Vec<u8>> {
        let mut out = std::mem::take(&mut self.head).into_bytes();
        for _ in 0..STEP_VISITS {
            match self.pen {
                _ if self.is_done() || out.len() >= STEP_BYTES - 100 => break,
                Some(pen) => self.draw(pen, &mut out)?,
                None => self.search(&mut out)?,
            }
        }
        self.written += out.len();
        Ok(out)
    }

    fn is_done(&self) -> bool {
        usize::from(self.symbol) == self.symbols.len()
    }

    fn length(&self) -> Option<u64> {
        None
    }

    fn effort(&self) -> u64 {
        // A cell can be an outline of its own, of about 16 bytes, and it is looked at for each symbol.
        (16 + self.symbols.len() as u64 / 2) * self.cells.len() as u64
    }

    fn held_bytes(&self) -> usize {
        self.cells.len()
    }
}
