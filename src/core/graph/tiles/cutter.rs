//! The children of one tile: substitute it, and cut out each box of cells that the pattern can span.

use super::packed::{Packed, cell_bits, unpack};
use crate::core::interner::Interner;
use crate::core::model::{AXES, COLUMN, LAYER, Part, ROW, Reach, Shape, index, volume, within};
use crate::core::walk::Node;
use crate::core::{Budget, Error, Fractal, Grid, Steps, cost};

/// A tile's shape and phase, which identify it together with its cells.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct TileHead {
    shape: [u32; AXES],
    /// The phase of the rule that substitutes it, or [`NAMED`].
    phase: u32,
}

/// Marks a tile of the last level, whose cells are names.
const NAMED: u32 = u32::MAX;

/// Where on one axis a child begins, and its length there.
pub type Run = (u32, u32);

pub struct Cutter<'a> {
    pub fractal: &'a Fractal,
    pub depth: usize,
    pub size: Shape,
    pub reach: Reach,
    tiles: Interner<TileHead, u64>,
    /// For each axis, the runs of the latest tile's children, in order. The children are their product.
    pub runs: [Vec<Run>; AXES],
    parent: Grid,
    /// The part of the substituted parent that holds all its wanted children. `origin` is where that part begins.
    hull: Grid,
    origin: Shape,
    sums: Vec<usize>,
    packed: Packed,
    child: Packed,
}

impl<'a> Cutter<'a> {
    pub fn new(fractal: &'a Fractal, depth: usize, size: Shape, budget: &mut Budget) -> Result<Self, Error> {
        Ok(Self {
            fractal,
            depth,
            size,
            reach: Reach::new(fractal.rules(), depth, size, budget)?,
            tiles: Interner::new(),
            runs: Default::default(),
            parent: Grid::default(),
            hull: Grid::default(),
            origin: [0; AXES],
            sums: Vec::new(),
            packed: Packed::default(),
            child: Packed::default(),
        })
    }

    fn bits(&self, phase: u32) -> usize {
        cell_bits(if phase == NAMED { self.fractal.alphabet() } else { self.fractal.symbols() }.len())
    }

    /// A tile's cells, packed into words. For tiles of one shape, comparing the words compares the cells.
    pub fn words(&self, tile: Node) -> &[u64] {
        self.tiles.get(tile).1
    }

    pub fn cells(&self, tile: Node) -> (Shape, impl Iterator<Item = u8>) {
        let (TileHead { shape, phase }, words) = self.tiles.get(tile);
        let shape = shape.map(|side| side as usize);
        (shape, unpack(words, self.bits(phase), volume(shape)))
    }

    /// Copies a tile over `grid`.
    pub fn load(&self, tile: Node, grid: &mut Grid, budget: &mut Budget) -> Result<(), Error> {
        let (shape, cells) = self.cells(tile);
        grid.cells.clear();
        budget.reserve(&mut grid.cells, volume(shape))?;
        grid.cells.extend(cells);
        grid.shape = shape;
        budget.spend(cost::JOB + Steps::of(volume(shape)))
    }

    /// Substitutes `parent`, and fills `self.runs` for its children at `level` that begin in `part`.
    pub fn begin(&mut self, level: usize, parent: Node, part: &Part, budget: &mut Budget) -> Result<(), Error> {
        self.runs.iter_mut().for_each(Vec::clear);
        // For each axis: the length of what the parent becomes, of its first block, and where its last block begins.
        let mut lengths = self.fractal.start().shape.map(|side| (side, side, 0));
        let rule = level.checked_sub(1).map(|above| self.fractal.rules().at(above));
        if let Some(rule) = rule {
            let mut grid = std::mem::take(&mut self.parent);
            self.load(parent, &mut grid, budget)?;
            lengths = std::array::from_fn(|axis| {
                let (all, last) = rule.length(&grid, axis);
                (all, rule.shape(grid.cells[0])[axis], last)
            });
            self.parent = grid;
        }

        // A child begins in the first block and ends in the last. At most `following` cells come after its first cell.
        let (least, _) = self.reach.at(self.depth - level);
        let mut begins = within(part, lengths.map(|(_, first, _)| first));
        let mut hull = part.clone();
        for (axis, (all, _, last)) in lengths.into_iter().enumerate() {
            let following = self.size[axis].checked_sub(2).map_or(0, |inner| inner / least[axis] + 1);
            begins[axis].start = begins[axis].start.max(last.saturating_sub(following));
            if begins[axis].is_empty() {
                return Ok(());
            }
            hull[axis] = begins[axis].start..all.min(begins[axis].end + following);
        }
        self.origin = hull.each_ref().map(|cells| cells.start);
        match rule {
            Some(rule) => rule.substitute(&self.parent, &hull, &mut self.hull, budget)?,
            None => self.fractal.start().copy_part(&hull, &mut self.hull, budget)?,
        }
        (0..AXES).try_for_each(|axis| {
            self.find_runs(level, axis, begins[axis].len(), lengths[axis].2.saturating_sub(self.origin[axis]), budget)
        })
    }

    /// Lists the runs of the hull on `axis` that begin before `begins` and end at `last` or later. A run is kept only
    /// if the pattern can begin under the run's first cell and end under its last.
    fn find_runs(
        &mut self,
        level: usize,
        axis: usize,
        begins: usize,
        last: usize,
        budget: &mut Budget,
    ) -> Result<(), Error> {
        let Self { depth, size, reach, runs, hull, origin, sums, .. } = self;
        let size = size[axis];
        let (_, lengths) = reach.at(*depth - level);
        sums.clear();
        budget.reserve(sums, hull.shape[axis] + 1)?;
        sums.push(0);
        hull.edge(axis).for_each(|cell| sums.push(sums[sums.len() - 1] + lengths[usize::from(cell)][axis]));
        budget.spend(cost::JOB + cost::ITEM * (begins + sums.len() / 2))?;

        let mut nearest = last;
        for first in 0..begins {
            nearest = nearest.max(first);
            while nearest + 1 < sums.len() && sums[nearest + 1] - sums[first] < size {
                nearest += 1;
            }
            for end in
                (nearest..sums.len() - 1).take_while(|&end| end == first || sums[end] - sums[first + 1] + 2 <= size)
            {
                budget.push(&mut runs[axis], ((origin[axis] + first) as u32, (end + 1 - first) as u32))?;
            }
        }
        Ok(())
    }

    /// Gives `found` each child for the runs that [`Self::begin`] found, in order.
    pub fn cut(
        &mut self,
        level: usize,
        is_named: bool,
        budget: &mut Budget,
        mut found: impl FnMut(Node, &mut Budget) -> Result<(), Error>,
    ) -> Result<(), Error> {
        if self.runs.iter().any(Vec::is_empty) {
            return Ok(());
        }
        let phase = if is_named { NAMED } else { self.fractal.rules().phase(level) as u32 };
        let bits = self.bits(phase);
        let Self { fractal, tiles, runs, hull, origin, packed, child, .. } = self;
        if is_named && fractal.name_of().iter().zip(0..).any(|(&name, symbol)| name != symbol) {
            hull.cells.iter_mut().for_each(|cell| *cell = fractal.name_of()[usize::from(*cell)]);
        }
        for words in [&mut packed.words, &mut child.words] {
            words.clear();
            budget.reserve(words, hull.cells.len() * bits / 64 + 2)?;
        }
        budget.spend(cost::JOB + Steps::of(hull.cells.len()))?;
        packed.pack(&hull.cells, bits);

        for &(layer, layers) in &runs[LAYER] {
            for &(row, rows) in &runs[ROW] {
                for &(column, columns) in &runs[COLUMN] {
                    let [layer, row, column] = [0, 1, 2].map(|axis| [layer, row, column][axis] as usize - origin[axis]);
                    child.clear();
                    for layer in layer..layer + layers as usize {
                        for row in row..row + rows as usize {
                            child.copy(packed, index(hull.shape, [layer, row, column]) * bits, columns as usize * bits);
                        }
                    }
                    budget.spend(cost::ITEM * (layers * rows) as usize + Steps::of(2 * child.words.len()))?;
                    found(
                        tiles.number(TileHead { shape: [layers, rows, columns], phase }, &child.words, budget)?,
                        budget,
                    )?;
                }
            }
        }
        Ok(())
    }
}
