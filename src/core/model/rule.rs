//! One substitution: a block for each symbol, and what it makes of a grid.

use super::expand::{SHORT_ROW, SLACK};
use super::grid::edge;
use super::{AXES, COLUMN, Grid, LAYER, PLACES, Part, ROW, Shape, WHOLE, index, shape_of, volume};
use crate::core::{Budget, Error, Steps, cost};

/// Maps symbols to blocks. Inside the core a symbol is its place in an alphabet.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Rule {
    /// By symbol: where its cells begin, and its shape. A symbol with no block has a shape of zeros.
    pub(super) blocks: Vec<(usize, Shape)>,
    pub(super) cells: Vec<u8>,
    /// The least and the greatest side of a block on each axis.
    least: Shape,
    pub(super) most: Shape,
    /// Whether every symbol has a block, and all have one shape.
    pub(super) is_uniform: bool,
}

impl Rule {
    /// Takes the shape of each symbol's block, and their cells one after another.
    pub(in crate::core) fn new(shapes: impl IntoIterator<Item = Shape>, mut cells: Vec<u8>) -> Self {
        let mut at = 0;
        let mut least = [usize::MAX; AXES];
        let mut most = [0; AXES];
        let block = |shape: Shape| {
            for axis in (0..AXES).filter(|&axis| shape[axis] > 0) {
                least[axis] = least[axis].min(shape[axis]);
                most[axis] = most[axis].max(shape[axis]);
            }
            at += volume(shape);
            (at - volume(shape), shape)
        };
        let blocks: Vec<_> = shapes.into_iter().map(block).collect();
        cells.reserve_exact(SHORT_ROW);
        cells.extend_from_slice(&[0; SHORT_ROW]);
        Self { is_uniform: blocks.iter().all(|block| block.1 == most), blocks, cells, least, most }
    }

    /// The rule that maps each of `symbols` symbols to itself.
    pub(in crate::core) fn identity(symbols: usize) -> Self {
        Self::new(std::iter::repeat_n([1; AXES], symbols), PLACES[..symbols].to_vec())
    }

    /// The rule with each cell of each block written as `paint` says.
    pub(in crate::core) fn painted(&self, paint: impl Fn(u8) -> u8, budget: &mut Budget) -> Result<Self, Error> {
        budget.hold(self.cells.len())?;
        budget.spend(Steps::of(self.cells.len()))?;
        let mut paints = [0; 256];
        (0..self.symbols()).for_each(|symbol| paints[usize::from(symbol)] = paint(symbol));
        let cells = self.cells.iter().map(|&cell| paints[usize::from(cell)]).collect();
        Ok(Self { blocks: self.blocks.clone(), cells, ..*self })
    }

    /// The number of symbols, with or without a block.
    pub fn symbols(&self) -> u8 {
        self.blocks.len() as u8
    }

    /// The shape of a symbol's block.
    #[inline]
    pub fn shape(&self, symbol: u8) -> Shape {
        self.blocks[usize::from(symbol)].1
    }

    /// The cells of a symbol's block.
    #[inline]
    pub fn block(&self, symbol: u8) -> &[u8] {
        let (at, shape) = self.blocks[usize::from(symbol)];
        &self.cells[at..at + volume(shape)]
    }

    /// One cell of a symbol's block.
    #[inline]
    pub(in crate::core) fn cell(&self, symbol: u8, cell: Shape) -> u8 {
        let (at, shape) = self.blocks[usize::from(symbol)];
        self.cells[at + index(shape, cell)]
    }

    /// The cells along one axis of a symbol's block, from the first.
    pub(in crate::core) fn edge(&self, symbol: u8, axis: usize) -> impl ExactSizeIterator<Item = u8> + Clone {
        edge(self.block(symbol), self.shape(symbol), axis)
    }

    /// For each symbol, the set of those in its block.
    pub(in crate::core) fn children(&self) -> Vec<u128> {
        (0..self.symbols()).map(|symbol| self.block(symbol).iter().fold(0, |set, cell| set | 1 << cell)).collect()
    }

    /// A copy of a symbol's block.
    pub fn grid(&self, symbol: u8) -> Grid {
        Grid { shape: self.shape(symbol), cells: self.block(symbol).to_vec() }
    }

    /// The cells of all its blocks.
    pub(in crate::core) fn cells(&self) -> &[u8] {
        &self.cells[..self.cells.len() - SHORT_ROW]
    }

    /// The greatest side of a block on each axis.
    pub(in crate::core) fn largest(&self) -> Shape {
        self.most
    }

    /// The shape of the blocks, if every symbol has a block and all have the same shape.
    pub(in crate::core) fn uniform_shape(&self) -> Option<Shape> {
        self.is_uniform.then_some(self.most)
    }

    /// The side of the blocks on an axis, if it is the same for all of them.
    #[inline]
    pub(in crate::core) fn side(&self, axis: usize) -> Option<usize> {
        Some(self.most[axis]).filter(|&side| side == self.least[axis])
    }

    /// The rule with each block changed.
    pub(in crate::core) fn mapped(&self, mut change: impl FnMut(u8, Grid) -> Grid) -> Self {
        let blocks: Vec<_> = (0..self.symbols()).map(|symbol| change(symbol, self.grid(symbol))).collect();
        Self::new(blocks.iter().map(Grid::shape), blocks.iter().map(Grid::cells).collect::<Vec<_>>().concat())
    }

    /// The length of `grid` on `axis` after this substitution, and where its last block begins.
    #[inline]
    pub(in crate::core) fn length(&self, grid: &Grid, axis: usize) -> (usize, usize) {
        let side = |symbol| self.shape(symbol)[axis];
        let length = self.side(axis).map_or_else(|| grid.edge(axis).map(side).sum(), |side| side * grid.shape[axis]);
        (length, length - side(grid.cells[grid.cells.len() - 1]))
    }

    /// Substitutes `grid`, and replaces `out` by a `part` of the result. The part must begin in the first block.
    pub(in crate::core) fn substitute(
        &self,
        grid: &Grid,
        part: &Part,
        out: &mut Grid,
        budget: &mut Budget,
    ) -> Result<(), Error> {
        out.shape = shape_of(part);
        out.cells.clear();
        budget.reserve(&mut out.cells, volume(out.shape).saturating_add(SLACK))?;
        budget.spend(cost::JOB + self.price(out.shape, grid.shape[COLUMN]))?;
        self.append(&grid.cells, grid.shape, part, &mut out.cells);
        Ok(())
    }

    /// The steps to make cells of this shape, when each row comes from `parents` parent cells.
    pub(in crate::core) fn price(&self, shape: Shape, parents: usize) -> Steps {
        let runs = if self.most[COLUMN] == 1 { parents / 4 } else { parents };
        shape[LAYER] * shape[ROW] * cost::copy(8 + runs, shape[COLUMN])
    }

    fn append(&self, cells: &[u8], shape: Shape, part: &Part, out: &mut Vec<u8>) {
        // Each layer or row of the parents, with the range of its blocks' layers or rows that lies in the part.
        let slices = |axis: usize| {
            edge(cells, shape, axis).enumerate().scan(0, move |before, (at, symbol)| {
                let first = *before;
                let side = self.shape(symbol)[axis];
                *before += side;
                (first < part[axis].end)
                    .then(|| (at, part[axis].start.saturating_sub(first)..side.min(part[axis].end - first)))
            })
        };
        for (layer, behind) in slices(LAYER).flat_map(|(layer, offsets)| offsets.map(move |behind| (layer, behind))) {
            for (row, offsets) in slices(ROW) {
                let parents = &cells[index(shape, [layer, row, 0])..][..shape[COLUMN]];
                let first = behind * self.shape(parents[0])[ROW];
                self.expand(
                    parents,
                    first + offsets.start..first + offsets.end,
                    (0, part[COLUMN].start),
                    part[COLUMN].len(),
                    b"",
                    out,
                );
            }
        }
    }

    /// The shape of the block that this rule and then `later` make of a symbol.
    fn shape_through(&self, symbol: u8, later: &Self) -> Shape {
        std::array::from_fn(|axis| match later.side(axis) {
            Some(side) => side * self.shape(symbol)[axis],
            None => self.edge(symbol, axis).map(|cell| later.shape(cell)[axis]).sum(),
        })
    }

    /// The cells in all the blocks of [`Self::then`].
    pub(in crate::core) fn size_through(&self, later: &Self) -> usize {
        (0..self.symbols()).map(|symbol| volume(self.shape_through(symbol, later))).fold(0, usize::saturating_add)
    }

    /// The one rule that does what this one and then `later` do.
    pub(in crate::core) fn then(&self, later: &Self, budget: &mut Budget) -> Result<Self, Error> {
        let size = self.size_through(later);
        let mut cells = Vec::new();
        budget.reserve(&mut cells, size.saturating_add(SLACK))?;
        let shapes = (0..self.symbols()).map(|symbol| self.shape_through(symbol, later));
        for (symbol, shape) in shapes.clone().enumerate().filter(|(_, shape)| shape[COLUMN] > 0) {
            let symbol = symbol as u8;
            let [layers, rows, _] = WHOLE;
            budget.spend(cost::JOB + later.price(shape, self.shape(symbol)[COLUMN]))?;
            later.append(self.block(symbol), self.shape(symbol), &[layers, rows, 0..shape[COLUMN]], &mut cells);
        }
        Ok(Self::new(shapes, cells))
    }

    /// Frees a rule that was charged to a budget.
    pub(in crate::core) fn free(self, budget: &mut Budget) {
        budget.give_back(self.cells.capacity());
    }
}
