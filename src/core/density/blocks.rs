//! What any rectangle of a block holds, and how many counted cells lie below each symbol at each level.
//!
//! Only the symbols that can ever give a counted cell matter. Each has a *lane*, so a mask needs just one.

use std::ops::Range;

use crate::core::model::{Set, bits};
use crate::core::num::Number;
use crate::core::{Budget, Error, Fractal, MAX_SYMBOLS, cost};

/// Stands for a symbol that has no lane.
pub const BARREN: u8 = u8::MAX;

pub struct Blocks {
    pub lanes: usize,
    pub height: usize,
    pub width: usize,
    lane_of: [u8; MAX_SYMBOLS],
    /// The lanes whose symbols are themselves counted.
    counted: Set,
    /// By lane, row and column: the lane of that cell of the block.
    cells: Vec<u8>,
    /// By lane, row edge, column edge and lane again: the cells above and to the left. Being integers, they subtract exactly.
    sums: Vec<u16>,
}

impl Blocks {
    /// For counting the symbols in `counted`.
    pub fn new(fractal: &Fractal, counted: Set, budget: &mut Budget) -> Result<Self, Error> {
        let rule = fractal.rule();
        let (height, width) = (rule.height(), rule.width());
        let block = |symbol: usize| (0..height).flat_map(move |row| rule.row(symbol as u8, row));
        let children: Vec<Set> =
            (0..rule.symbols()).map(|symbol| block(symbol).fold(0, |set, cell| set | 1 << cell)).collect();
        let with_parents =
            |set: Set| (0..).zip(&children).fold(set, |all, (at, cells)| all | Set::from(cells & set != 0) << at);
        let fertile = (0..rule.symbols()).fold(counted, |set, _| with_parents(set));

        let (lanes, mut lane_of) = (fertile.count_ones() as usize, [BARREN; MAX_SYMBOLS]);
        bits(fertile).zip(0..).for_each(|(symbol, lane)| lane_of[symbol] = lane);
        let cells: Vec<u8> = bits(fertile).flat_map(block).map(|&cell| lane_of[usize::from(cell)]).collect();
        let mut sums = budget.filled(0, lanes * (height + 1) * (width + 1) * lanes)?;
        budget.spend(cost::ADD_NARROW * (sums.len() + rule.cells().len()))?;
        let (left, up) = (lanes, (width + 1) * lanes);
        for (index, &cell) in cells.iter().enumerate() {
            let (lane, row, column) = (index / width / height, index / width % height, index % width);
            let corner = (lane * (height + 1) + row + 1) * up + (column + 1) * left;
            for (at, other) in (corner..corner + lanes).zip(0..) {
                sums[at] = sums[at - left] + sums[at - up] - sums[at - left - up] + u16::from(cell == other);
            }
        }
        let counted = bits(counted).fold(0, |set, symbol| set | 1 << lane_of[symbol]);
        Ok(Self { lanes, height, width, lane_of, counted, cells, sums })
    }

    pub fn lane_of(&self, symbol: u8) -> u8 {
        self.lane_of[usize::from(symbol)]
    }

    /// The lane of one cell of a block.
    #[inline]
    pub fn cell(&self, lane: usize, row: usize, column: usize) -> u8 {
        self.cells[(lane * self.height + row) * self.width + column]
    }

    /// Adds to `sum`, for each cell in a rectangle of a block, the count that `below` has for its lane.
    /// `below` has exactly one count for each lane.
    #[inline(always)]
    #[expect(clippy::inline_always, reason = "a caller that knows the number of lanes loses the loop")]
    pub fn add<N: Number>(&self, sum: &mut N, lane: usize, rows: Range<usize>, columns: Range<usize>, below: &[N]) {
        let edge = |row: usize| (lane * (self.height + 1) + row) * (self.width + 1);
        let (top, bottom) = (edge(rows.start), edge(rows.end));
        for (other, count) in below.iter().enumerate() {
            let at = |corner: usize| u32::from(self.sums[corner * below.len() + other]);
            let cells =
                at(bottom + columns.end) + at(top + columns.start) - at(top + columns.end) - at(bottom + columns.start);
            sum.add_times(count, cells);
        }
    }

    /// By level from the top, and then by lane: the counted cells below one cell.
    pub fn totals<N: Number>(&self, one: &N, depth: usize, budget: &mut Budget) -> Result<Vec<N>, Error> {
        let mut totals = budget.filled(N::default(), (depth + 1) * self.lanes)?;
        bits(self.counted).for_each(|lane| totals[depth * self.lanes + lane] = one.clone());
        for level in (0..depth).rev() {
            let (totals, below) = totals[level * self.lanes..].split_at_mut(self.lanes);
            for (lane, total) in totals.iter_mut().enumerate() {
                self.add(total, lane, 0..self.height, 0..self.width, &below[..self.lanes]);
                budget.spend(cost::add_rectangle(self.lanes, total.price()))?;
                budget.hold(total.bytes() - size_of::<N>())?;
            }
        }
        Ok(totals)
    }
}
