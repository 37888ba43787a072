//! Searches by tiles: each different one is rendered, and scanned for the pattern.

use hashbrown::HashMap;

use super::RenderedTiles;
use crate::core::graph::matcher::{Matcher, Matches};
use crate::core::model::{Part, Shape, WHOLE};
use crate::core::walk::{Found, Graph, MATCH, Node};
use crate::core::{Budget, Error, Fractal, Grid, Pattern, Stage, cost};

pub struct TileSearch<'a> {
    pub tiles: RenderedTiles<'a>,
    matcher: Matcher<'a>,
    /// By tile of the lowest level: the number of its matches, once that is known.
    totals: Vec<Option<u64>>,
    /// For each tile whose matches were asked for in a part: where its rendered cells begin, and the matches in them.
    kept: HashMap<Node, (Shape, Matches)>,
    cells: Grid,
}

impl<'a> TileSearch<'a> {
    /// The graph for the fractal at `depth`, ignoring the fractal's own depth.
    pub fn new(fractal: &'a Fractal, depth: usize, pattern: &'a Pattern, budget: &mut Budget) -> Result<Self, Error> {
        Ok(Self {
            tiles: RenderedTiles::new(fractal, depth, pattern.shape(), budget)?,
            matcher: Matcher::new(pattern, budget)?,
            totals: Vec::new(),
            kept: HashMap::new(),
            cells: Grid::default(),
        })
    }

    /// Switches the graph to another depth.
    pub fn set_depth(&mut self, depth: usize, budget: &mut Budget) -> Result<(), Error> {
        if self.tiles.depth() == depth {
            return Ok(());
        }
        self.tiles.set_depth(depth, budget)?;
        budget.spend(cost::ITEM * self.totals.len())?;
        self.totals.clear();
        self.kept.clear();
        Ok(())
    }

    fn scan(&self, budget: &mut Budget) -> Result<Matches, Error> {
        self.matcher.find(self.cells.shape, self.cells.cells(), budget)
    }

    /// The matches under a tile of the lowest level.
    fn matches(&mut self, tile: Node, part: Option<&Part>, budget: &mut Budget) -> Result<u64, Error> {
        budget.pad(&mut self.totals, None, tile as usize + 1)?;
        let Some(part) = part.filter(|_| self.totals[tile as usize] != Some(0)) else {
            if self.totals[tile as usize].is_none()
                && self.tiles.render(tile, &WHOLE, &mut self.cells, budget)?.is_some()
            {
                self.totals[tile as usize] =
                    Some(budget.with_scratch(|budget| self.scan(budget)?.count(&WHOLE, budget))?);
            }
            return Ok(self.totals[tile as usize].unwrap_or(0));
        };
        if !self.kept.contains_key(&tile) {
            budget.hold(4 * size_of::<(Node, Shape, Matches)>())?;
            let Some(origin) = self.tiles.render(tile, &WHOLE, &mut self.cells, budget)? else { return Ok(0) };
            self.kept.insert(tile, (origin, self.scan(budget)?));
        }
        let (origin, matches) = &self.kept[&tile];
        let shifted =
            |axis: usize| part[axis].start.saturating_sub(origin[axis])..part[axis].end.saturating_sub(origin[axis]);
        matches.count(&std::array::from_fn(shifted), budget)
    }
}

impl Graph for TileSearch<'_> {
    fn levels(&self) -> usize {
        self.tiles.levels() + 1
    }

    fn widest(&self, level: usize) -> Shape {
        self.tiles.widest(level)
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
        if level < self.tiles.levels() {
            return self.tiles.children(level, parent, part, budget, found);
        }
        match self.matches(parent, part, budget)? {
            0 => Ok(()),
            ways => found(MATCH, ways, budget),
        }
    }

    fn stage(&self, level: usize) -> Stage {
        self.tiles.stage(level)
    }
}
