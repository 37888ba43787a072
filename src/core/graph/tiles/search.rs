//! Searches by tiles. They are followed down only until symbols are about as large as the pattern, and then each
//! different tile is rendered and scanned.

use hashbrown::HashMap;

use super::Tiles;
use super::cutter::Cutter;
use crate::core::graph::matcher::{Matcher, Matches};
use crate::core::model::{AXES, Part, Reach, Shape, WHOLE, volume};
use crate::core::walk::{Found, Graph, MATCH, Node};
use crate::core::{Budget, Error, Fractal, Grid, Pattern, Rule, Stage, cost};

/// The most cells in the blocks of all symbols at the lowest level of tiles, unless one rule alone has more.
const TABLE_BYTES: usize = 16 << 20;

pub struct TileSearch<'a> {
    tiles: Tiles<'a>,
    matcher: Matcher<'a>,
    /// One rule that does the work of the lowest `merged` levels. Its cells are names.
    table: Rule,
    merged: usize,
    /// By tile of the lowest level: the number of its matches, once that is known.
    totals: Vec<Option<u64>>,
    /// For each tile whose matches were asked for in a part: where its rendered cells begin, and the matches in them.
    kept: HashMap<Node, (Shape, Matches)>,
    tile: Grid,
    cells: Grid,
}

impl<'a> TileSearch<'a> {
    /// The graph for the fractal at `depth`, ignoring the fractal's own depth.
    pub fn new(fractal: &'a Fractal, depth: usize, pattern: &'a Pattern, budget: &mut Budget) -> Result<Self, Error> {
        let cutter = Cutter::new(fractal, depth, pattern.shape(), budget)?;
        let (table, merged) = merge_lowest_levels(&cutter, budget)?;
        Ok(Self {
            tiles: Tiles::of(cutter, false),
            matcher: Matcher::new(pattern, budget)?,
            table,
            merged,
            totals: Vec::new(),
            kept: HashMap::new(),
            tile: Grid::default(),
            cells: Grid::default(),
        })
    }

    /// Switches the graph to another depth. The tiles that recur keep their numbers and their links.
    pub fn set_depth(&mut self, depth: usize, budget: &mut Budget) -> Result<(), Error> {
        let cutter = &mut self.tiles.cutter;
        if cutter.depth == depth {
            return Ok(());
        }
        cutter.depth = depth;
        let reach = Reach::new(cutter.fractal.rules(), depth, cutter.size, budget)?;
        std::mem::replace(&mut cutter.reach, reach).free(budget);
        let table;
        (table, self.merged) = merge_lowest_levels(cutter, budget)?;
        std::mem::replace(&mut self.table, table).free(budget);
        budget.spend(cost::ITEM * self.totals.len())?;
        self.totals.clear();
        self.kept.clear();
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

    /// Renders into `self.cells` the cells covered by the placements that begin under a tile's first symbol and end
    /// under its last. Returns where those cells begin in the substituted tile.
    fn render(&mut self, tile: Node, budget: &mut Budget) -> Result<Shape, Error> {
        self.tiles.cutter.load(tile, &mut self.tile, budget)?;
        let size = self.tiles.cutter.size;
        let first = self.table.shape(self.tile.cells[0]);
        let part: Part = std::array::from_fn(|axis| {
            let (all, last) = self.table.length(&self.tile, axis);
            (last + 1).saturating_sub(size[axis])..all.min(first[axis] + size[axis] - 1)
        });
        self.table.substitute(&self.tile, &part, &mut self.cells, budget)?;
        Ok(part.map(|cells| cells.start))
    }

    fn scan(&self, budget: &mut Budget) -> Result<Matches, Error> {
        let mut rest = self.cells.cells();
        self.matcher.scan(self.cells.shape, budget, |count, cells, _| {
            cells.extend_from_slice(rest.split_off(..count).unwrap_or_default());
            Ok(())
        })
    }

    /// The matches under a tile of the lowest level.
    fn matches(&mut self, tile: Node, part: Option<&Part>, budget: &mut Budget) -> Result<u64, Error> {
        budget.pad(&mut self.totals, None, tile as usize + 1)?;
        let Some(part) = part.filter(|_| self.totals[tile as usize] != Some(0)) else {
            if self.totals[tile as usize].is_none() {
                self.render(tile, budget)?;
                self.totals[tile as usize] =
                    Some(budget.with_scratch(|budget| self.scan(budget)?.count(&WHOLE, budget))?);
            }
            return Ok(self.totals[tile as usize].unwrap_or(0));
        };
        if !self.kept.contains_key(&tile) {
            budget.hold(4 * size_of::<(Node, Shape, Matches)>())?;
            let origin = self.render(tile, budget)?;
            self.kept.insert(tile, (origin, self.scan(budget)?));
        }
        let (origin, matches) = &self.kept[&tile];
        let shifted =
            |axis: usize| part[axis].start.saturating_sub(origin[axis])..part[axis].end.saturating_sub(origin[axis]);
        matches.count(&std::array::from_fn(shifted), budget)
    }
}

/// One rule that does the work of the lowest levels and writes names, and the number of those levels.
fn merge_lowest_levels(cutter: &Cutter<'_>, budget: &mut Budget) -> Result<(Rule, usize), Error> {
    let &Cutter { fractal, depth, size, .. } = cutter;
    let names = fractal.name_of();
    let mut table = Rule::identity(names.len()).painted(|symbol| names[usize::from(symbol)], budget)?;
    let mut merged = 0;
    // A level is cheaper to scan than to cut into tiles, unless its blocks are far larger than the pattern.
    let room = TABLE_BYTES.min(64 * names.len() * volume(size));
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

impl Graph for TileSearch<'_> {
    fn levels(&self) -> usize {
        self.tiles.levels() - self.merged + 1
    }

    fn widest(&self, level: usize) -> Shape {
        if level + 1 < self.levels() { self.tiles.widest(level) } else { self.table.largest() }
    }

    #[inline]
    fn children(
        &mut self,
        level: usize,
        parent: Node,
        part: Option<&Part>,
        budget: &mut Budget,
        mut found: impl Found<Node>,
    ) -> Result<(), Error> {
        if level + 1 < self.levels() {
            return self.tiles.children(level, parent, part, budget, found);
        }
        match self.matches(parent, part, budget)? {
            0 => Ok(()),
            ways => found(MATCH, ways, budget),
        }
    }

    fn stage(&self, level: usize) -> Stage {
        if level + 1 < self.levels() { self.tiles.stage(level) } else { Stage::Size }
    }
}
