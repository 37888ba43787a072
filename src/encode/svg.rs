//! SVG with one path for each symbol, made of the closed outlines of its cells.
//!
//! An outline keeps its cells on the right, so a hole's runs the other way round and is left unfilled.
//! Cells that touch only at a corner are kept apart, so no outline crosses itself or another.

use std::io::{self, Write};

use super::{Colour, Encoder, Paint, STEP_BYTES};
use crate::core::{Budget, Error, Renderer};

/// The cells around the window, which are no symbol's.
const OUTSIDE: u8 = 0x7f;
/// Marks a cell whose top edge is drawn.
const DRAWN: u8 = 0x80;
/// The most cells and edges that a step visits.
const STEP_VISITS: usize = 1 << 19;

pub(super) struct Svg {
    /// The window, with a border of [`OUTSIDE`].
    cells: Vec<u8>,
    across: usize,
    /// Empty once it is written.
    head: String,
    /// Each symbol's character and colour.
    symbols: Vec<(u8, Colour)>,
    /// The symbol being drawn, and whether its path has begun.
    symbol: u8,
    begun: bool,
    /// The cell that the search for the next outline has reached, which is where the current one began.
    searched: usize,
    pen: Option<Pen>,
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
        let symbols = names.iter().copied().zip(paint.palette).collect();
        Ok(Self {
            cells: bordered,
            across: width + 2,
            head,
            symbols,
            symbol: 0,
            begun: false,
            searched: width + 2,
            pen: None,
        })
    }

    fn has_symbol(&self, cell: usize) -> bool {
        self.cells[cell] & !DRAWN == self.symbol
    }

    /// Looks at one more cell, and begins an outline if its top edge is on a new one.
    fn search(&mut self, out: &mut Vec<u8>) -> io::Result<()> {
        self.searched += 1;
        let cell = self.searched;
        if cell == self.cells.len() {
            out.extend_from_slice(if std::mem::take(&mut self.begun) { b"\"/>\n" } else { b"" });
            (self.symbol, self.searched) = (self.symbol + 1, self.across);
            out.extend_from_slice(if self.is_done() { b"</svg>\n" } else { b"" });
        } else if self.cells[cell] == self.symbol && !self.has_symbol(cell - self.across) {
            if !std::mem::replace(&mut self.begun, true) {
                let (name, [red, green, blue]) = self.symbols[usize::from(self.symbol)];
                let name = if b"<&".contains(&name) { format!("&#{name};") } else { char::from(name).into() };
                write!(out, "<path data-symbol=\"{name}\" fill=\"#{red:02x}{green:02x}{blue:02x}\" d=\"")?;
            }
            write!(out, "M{} {}", cell % self.across - 1, cell / self.across - 1)?;
            self.pen = Some(Pen { cell, heading: 0, run: 1 });
        }
        Ok(())
    }

    /// Follows an outline by one edge.
    fn draw(&mut self, Pen { cell, heading, run }: Pen, out: &mut Vec<u8>) -> io::Result<()> {
        if heading == 0 {
            self.cells[cell] |= DRAWN;
        }
        let beside =
            |cell: usize, heading: usize| [cell + 1, cell + self.across, cell - 1, cell - self.across][heading];
        let (ahead, left) = (beside(cell, heading), (heading + 3) % 4);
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
