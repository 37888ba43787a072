//! Tiles that are followed down only until symbols are about as large as the pattern. Each different one is then
//! rendered, which is cheaper than cutting it further.

use super::Tiles;
use super::cutter::Cutter;
use crate::core::model::{AXES, Part, Reach, Shape, volume};
use crate::core::walk::{Found, Graph, Node};
use crate::core::{Budget, Error, Fractal, Grid, Rule, Stage};

/// The most cells in the blocks of all symbols at the lowest level of tiles, unless one rule alone has more.
const TABLE_BYTES: usize = 16 << 20;

/// A graph whose last level has the tiles to render.
pub struct RenderedTiles<'a> {
    tiles: Tiles<'a>,
    /// One rule that does the work of the lowest `merged` levels. Its cells are names.
    table: Rule,
    merged: usize,
    tile: Grid,
}

impl<'a> RenderedTiles<'a> {
    /// The graph for patterns of this `size` in the fractal at `depth`, ignoring the fractal's own depth.
    pub fn new(fractal: &'a Fractal, depth: usize, size: Shape, budget: &mut Budget) -> Result<Self, Error> {
        let cutter = Cutter::new(fractal, depth, size, budget)?;
        let (table, merged) = merge_lowest_levels(&cutter, budget)?;
        Ok(Self { tiles: Tiles::of(cutter, false), table, merged, tile: Grid::default() })
    }

    pub fn depth(&self) -> usize {
        self.tiles.cutter.depth
    }

    /// Switches the graph to another depth. The tiles that recur keep their numbers and their links.
    pub fn set_depth(&mut self, depth: usize, budget: &mut Budget) -> Result<(), Error> {
        let cutter = &mut self.tiles.cutter;
        cutter.depth = depth;
        let reach = Reach::new(cutter.fractal.rules(), depth, cutter.size, budget)?;
        std::mem::replace(&mut cutter.reach, reach).free(budget);
        let table;
        (table, self.merged) = merge_lowest_levels(cutter, budget)?;
        std::mem::replace(&mut self.table, table).free(budget);
        Ok(())
    }

    /// Takes more of the lowest levels as one, while all the blocks together stay within so many `cells`.
    pub fn merge_up_to(&mut self, cells: usize, budget: &mut Budget) -> Result<(), Error> {
        let &Cutter { fractal, depth, .. } = &self.tiles.cutter;
        for rule in (0..depth - self.merged).rev().map(|level| fractal.rules().at(level)) {
            if rule.size_through(&self.table) > cells {
                break;
            }
            let next = rule.then(&self.table, budget)?;
            std::mem::replace(&mut self.table, next).free(budget);
            self.merged += 1;
        }
        Ok(())
    }

    /// How many of the lowest levels are taken as one.
    pub fn merged(&self) -> usize {
        self.merged
    }

    /// How many of the lowest levels have tiles that do not recur. It exceeds the depth if no level's tiles recur.
    pub fn settled(&self) -> usize {
        self.tiles.cutter.reach.settled
    }

    /// Renders into `cells` what is covered by the placements that begin in a `part` of the block of a tile's first
    /// symbol, and end under its last symbol. Returns where those cells begin in the substituted tile, or `None` if
    /// there is no such placement.
    pub fn render(
        &mut self,
        tile: Node,
        part: &Part,
        cells: &mut Grid,
        budget: &mut Budget,
    ) -> Result<Option<Shape>, Error> {
        self.tiles.cutter.load(tile, &mut self.tile, budget)?;
        let size = self.tiles.cutter.size;
        let first = self.table.shape(self.tile.cells[0]);
        let covered: Part = std::array::from_fn(|axis| {
            let (all, last) = self.table.length(&self.tile, axis);
            let start = (last + 1).saturating_sub(size[axis]).max(part[axis].start);
            start..all.min(first[axis].min(part[axis].end) + size[axis] - 1)
        });
        if (0..AXES).any(|axis| covered[axis].len() < size[axis]) {
            return Ok(None);
        }
        self.table.substitute(&self.tile, &covered, cells, budget)?;
        Ok(Some(covered.map(|cells| cells.start)))
    }
}

/// One rule that does the work of the lowest levels and writes names, and the number of those levels.
fn merge_lowest_levels(cutter: &Cutter<'_>, budget: &mut Budget) -> Result<(Rule, usize), Error> {
    let &Cutter { fractal, depth, size, .. } = cutter;
    let names = fractal.name_of();
    let mut table = Rule::identity(names.len()).painted(|symbol| names[usize::from(symbol)], budget)?;
    let mut merged = 0;
    // A level is cheaper to render than to cut into tiles, unless its blocks are far larger than the pattern.
    let room = TABLE_BYTES.min(volume(size).saturating_mul(64 * names.len()));
    while merged < depth.min(cutter.reach.settled) && (0..AXES).any(|axis| table.largest()[axis] + 1 < size[axis]) {
        let rule = fractal.rules().at(depth - merged - 1);
        if merged > 0 && rule.size_through(&table) > room {
            break;
        }
        let next = rule.then(&table, budget)?;
        std::mem::replace(&mut table, next).free(budget);
        merged += 1;
    }
    Ok((table, merged))
}

impl Graph for RenderedTiles<'_> {
    fn levels(&self) -> usize {
        self.tiles.levels() - self.merged
    }

    /// The level after the last has a digit too: a cell's offset in its rendered block.
    fn widest(&self, level: usize) -> Shape {
        if level < self.levels() { self.tiles.widest(level) } else { self.table.largest() }
    }

    #[inline]
    fn children(
        &mut self,
        level: usize,
        parent: Node,
        part: Option<&Part>,
        budget: &mut Budget,
        found: impl Found<Node>,
    ) -> Result<(), Error> {
        self.tiles.children(level, parent, part, budget, found)
    }

    fn stage(&self, level: usize) -> Stage {
        if level < self.levels() { self.tiles.stage(level) } else { Stage::Size }
    }
}
