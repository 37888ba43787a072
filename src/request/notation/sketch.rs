//! A grid that is being read, whose rows are checked as they come.

use crate::core::{Flaw, Grid, GridBuilder, is_symbol};
use crate::request::fault::{Cause, Fault};
use crate::request::quote::quote;

/// The characters that a grid may hold.
#[derive(Clone)]
pub struct Symbols {
    standing: [Standing; 256],
    /// How many further symbols the grid may introduce by using them, as a mask does.
    own: usize,
    /// Whether `x` stands for `X`.
    reads_small_x: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Standing {
    Foreign,
    /// It may be a cell, but may also pad, separate or begin a comment.
    Allowed,
    /// It is always a cell.
    Symbol,
}

impl Symbols {
    /// A mask makes its own two symbols.
    pub const OF_MASK: Self = Self { standing: [Standing::Foreign; 256], own: 2, reads_small_x: false };

    pub fn new(symbols: impl IntoIterator<Item = u8>) -> Self {
        let mut standing = [Standing::Foreign; 256];
        symbols.into_iter().for_each(|symbol| standing[usize::from(symbol)] = Standing::Symbol);
        Self { standing, own: 0, reads_small_x: false }
    }

    /// Those of a start or a pattern, in which `x` stands for `X` unless it is a symbol itself.
    pub fn of_field(symbols: &[u8]) -> Self {
        let reads_small_x = symbols.contains(&b'X') && !symbols.contains(&b'x');
        Self { reads_small_x, ..Self::new(symbols.iter().copied().chain(reads_small_x.then_some(b'x'))) }
    }

    /// The symbol that a cell stands for.
    pub fn meaning(&self, cell: u8) -> u8 {
        if cell == b'x' && self.reads_small_x { b'X' } else { cell }
    }

    /// Those of a mask whose blank is a space.
    pub fn of_mask_with_space() -> Self {
        Self { own: 1, ..Self::new(*b" ") }
    }

    /// The same, with more characters that may be cells.
    pub fn allowing(&self, more: impl IntoIterator<Item = u8>) -> Self {
        let mut symbols = self.clone();
        for cell in more.into_iter().filter(|&cell| !self.has(cell)) {
            symbols.standing[usize::from(cell)] = Standing::Allowed;
        }
        symbols
    }

    /// Whether a character is one of the symbols, and not only allowed.
    pub fn has(&self, symbol: u8) -> bool {
        self.standing[usize::from(symbol)] == Standing::Symbol
    }

    fn allows(&self, cell: u8) -> bool {
        self.standing[usize::from(cell)] != Standing::Foreign
    }

    /// The blank, `.` or else `0`, that a space in a drawing would stand for. There is none if a space is itself a
    /// symbol.
    pub fn blank(&self) -> Option<u8> {
        b".0".iter().copied().find(|&blank| self.has(blank) && !self.has(b' '))
    }

    /// Whether a character can only be padding, and never a cell.
    pub fn is_padding(&self, next: char) -> bool {
        next == '\t' || next == ' ' && !self.has(b' ')
    }
}

pub struct Sketch<'a> {
    pub symbols: &'a Symbols,
    /// Whether the text that is being read must be one layer.
    pub is_flat: bool,
    /// The least characters that a cell takes in the notation, so that a fault can say how far into the text it lies.
    pub cell_width: usize,
    /// The symbols that the grid has introduced so far.
    own: Vec<u8>,
    builder: GridBuilder,
    /// Whether the next row begins a layer.
    is_after_break: bool,
}

impl<'a> Sketch<'a> {
    pub fn new(symbols: &'a Symbols, is_flat: bool) -> Self {
        Self {
            symbols,
            is_flat,
            cell_width: 1,
            own: Vec::new(),
            builder: GridBuilder::default(),
            is_after_break: false,
        }
    }

    pub fn row(&mut self, cells: &str) -> Result<(), Fault> {
        if self.is_after_break {
            if self.is_flat {
                return Err(self.fault(0, too_many_layers()));
            }
            self.end_layer()?;
        }
        let Some(column) = cells.bytes().position(|cell| !self.symbols.allows(cell) && !self.adopts(cell)) else {
            return self.builder.push_row(cells).map_err(|flaw| self.fault(cells.len(), flaw.into()));
        };
        let [layer, row] = self.builder.place();
        let fault = match cells[column..].chars().next() {
            Some(cell) if !matches!(cell, ' '..='~') => Flaw::Unprintable { row, cell }.into(),
            _ => Fault::new(Cause::Foreign { cell: cells.as_bytes()[column], place: [layer, row, column] }),
        };
        Err(self.fault(column, fault))
    }

    /// Whether the grid has introduced this symbol, or may do so now. `x` and `X` count as one.
    fn adopts(&mut self, cell: u8) -> bool {
        let symbol = if cell == b'x' { b'X' } else { cell };
        if self.own.first() == Some(&symbol) || self.own.last() == Some(&symbol) {
            return true;
        }
        let has_room = self.own.len() < self.symbols.own && is_symbol(symbol);
        self.own.extend(has_room.then_some(symbol));
        has_room
    }

    /// Says that any more rows are of another layer. It does nothing before the first row or after the last.
    pub fn mark_break(&mut self) {
        let [_, rows] = self.builder.place();
        self.is_after_break = rows > 0;
    }

    /// Ends a layer, which must have a row.
    pub fn end_layer(&mut self) -> Result<(), Fault> {
        self.is_after_break = false;
        self.builder.end_layer().map_err(|flaw| Fault::from(flaw).after(self.builder.cells() * self.cell_width))
    }

    pub fn finish(self) -> Result<Grid, Fault> {
        let read = self.builder.cells() * self.cell_width;
        let grid = self.builder.finish().map_err(|flaw| Fault::from(flaw).after(read))?;
        // A mask keeps an `x` only if it has no `X`, and its blank is not `.`.
        let has = |cell| grid.cells().contains(&cell);
        let is_capital_mask = self.own.contains(&b'X') && (has(b'X') || !has(b'0') && !has(b' '));
        Ok(if is_capital_mask || self.symbols.reads_small_x { grid.replacing(b'x', b'X') } else { grid })
    }

    /// The fault of a word that should be the cell at `column` of the next row.
    pub fn not_a_cell(&self, word: &str, column: usize) -> Fault {
        let row = if self.is_after_break { 0 } else { self.builder.place()[1] };
        let place = format!("at row {row}, column {column}");
        let message = if word.is_empty() {
            format!("has an empty cell {place}; write a blank as . or 0")
        } else {
            format!("has {} {place}, but a cell is one character, a number from 0 to 9, true or false", quote(word))
        };
        self.fault(column, Fault::wrong(message))
    }

    /// Places a fault that lies after so many cells of the next row.
    pub fn fault(&self, column: usize, fault: Fault) -> Fault {
        let [layer, _] = self.builder.place();
        let says_layer = matches!(*fault.cause, Cause::Foreign { .. });
        let layer = layer + usize::from(self.is_after_break && !self.is_flat);
        let fault = if layer > 0 && !says_layer { fault.noting(&format!("in layer {layer}")) } else { fault };
        fault.after((self.builder.cells() + column) * self.cell_width)
    }
}

pub fn too_many_layers() -> Fault {
    Fault::wrong("has several layers where one flat grid belongs; close the gap between its rows, or ask /solid")
}
