//! The general graph, for any rules on any axes.
//!
//! At each level, a placement of a pattern lies under a box of symbols that is just large enough: its *tile*.
//! Substituting a tile shows the tiles one level down, so counts flow from the start to the last level, whose tiles are
//! the patterns themselves. High up, symbols are larger than the pattern, and the same few small tiles recur.

mod cutter;
mod packed;
mod rendered;
mod search;

use std::ops::Range;

use hashbrown::HashMap;

use self::cutter::{Cutter, Run};
pub use self::rendered::RenderedTiles;
pub use self::search::TileSearch;
use super::gather::Gather;
use crate::core::histogram::Histogram;
use crate::core::model::{AXES, Part, Shape, WHOLE, volume};
use crate::core::walk::{Found, Graph, Node};
use crate::core::{Budget, Error, Fractal, Stage, cost};

/// Every child of a recurring tile, arranged by place, so that the children in any part can be counted.
struct Layout {
    runs: [Vec<Run>; AXES],
    children: Histogram,
}

pub struct Tiles<'a> {
    cutter: Cutter<'a>,
    /// Whether the tiles of the last level hold names, so that symbols which share one are merged.
    ends_in_names: bool,
    /// By recurring tile: the range of `links` that holds its children, each with the number of digits that lead to it.
    known: Vec<Option<Range<u32>>>,
    links: Vec<(Node, u32)>,
    layouts: HashMap<Node, Layout>,
    gather: Gather,
}

impl<'a> Tiles<'a> {
    /// The graph whose last level has every pattern of this `size`.
    pub fn new(fractal: &'a Fractal, size: Shape, budget: &mut Budget) -> Result<Self, Error> {
        Ok(Self::of(Cutter::new(fractal, fractal.depth(), size, budget)?, true))
    }

    fn of(cutter: Cutter<'a>, ends_in_names: bool) -> Self {
        let known = Vec::new();
        let links = Vec::new();
        let layouts = HashMap::new();
        Self { cutter, ends_in_names, known, links, layouts, gather: Gather::default() }
    }

    /// A tile's cells, packed into words. For tiles of one shape, comparing the words compares the cells.
    pub fn words(&self, tile: Node) -> &[u64] {
        self.cutter.words(tile)
    }

    /// A tile's cells, in order.
    pub fn cells(&self, tile: Node) -> impl Iterator<Item = u8> {
        self.cutter.cells(tile).1
    }

    fn is_named(&self, level: usize) -> bool {
        self.ends_in_names && level == self.cutter.depth
    }

    /// Whether `level` is one of the high levels at which a tile always has the same children, so that they can be
    /// cached.
    fn recurs(&self, level: usize) -> bool {
        level > 0 && self.cutter.depth - level >= self.cutter.reach.settled && !self.is_named(level)
    }

    /// Gathers the children in a part, by cutting them out.
    fn cut(&mut self, level: usize, parent: Node, part: &Part, budget: &mut Budget) -> Result<(), Error> {
        self.cutter.begin(level, parent, part, budget)?;
        self.cutter.cut(level, self.is_named(level), budget, |child, budget| self.gather.add(child, 1, budget))
    }

    /// Works out a recurring tile's links.
    #[cold]
    fn learn(&mut self, level: usize, parent: Node, budget: &mut Budget) -> Result<Range<u32>, Error> {
        self.cut(level, parent, &WHOLE, budget)?;
        let first = self.links.len() as u32;
        self.gather
            .drain(budget, |child, ways, budget: &mut Budget| budget.push(&mut self.links, (child, ways as u32)))?;
        budget.pad(&mut self.known, None, parent as usize + 1)?;
        Ok(self.known[parent as usize].insert(first..self.links.len() as u32).clone())
    }

    /// Gathers the children in a part, from a recurring tile's layout.
    fn look_up(&mut self, level: usize, parent: Node, part: &Part, budget: &mut Budget) -> Result<(), Error> {
        if !self.layouts.contains_key(&parent) {
            self.cutter.begin(level, parent, &WHOLE, budget)?;
            let runs = self.cutter.runs.clone();
            let mut children = Vec::new();
            let shape = runs.each_ref().map(Vec::len);
            budget.hold(4 * size_of::<Layout>() + size_of::<Run>() * shape.iter().sum::<usize>())?;
            budget.reserve(&mut children, volume(shape))?;
            self.cutter.cut(level, false, budget, |child, budget| budget.push(&mut children, child))?;
            self.layouts.insert(parent, Layout { runs, children: Histogram::new(shape, children, 0, budget)? });
        }
        let Layout { runs, children } = &self.layouts[&parent];
        let before = |axis: usize, digit: usize| runs[axis].partition_point(|run| (run.0 as usize) < digit);
        let part = std::array::from_fn(|axis| before(axis, part[axis].start)..before(axis, part[axis].end));
        let mut outcome = Ok(());
        let steps =
            children.each(&part, |child, ways| outcome = outcome.and_then(|()| self.gather.add(child, ways, budget)));
        outcome.and_then(|()| budget.spend(steps + cost::look_up(self.layouts.len(), 0)))
    }
}

impl Graph for Tiles<'_> {
    fn levels(&self) -> usize {
        self.cutter.depth + 1
    }

    fn widest(&self, level: usize) -> Shape {
        self.cutter.fractal.widest(level)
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
        match part {
            _ if !self.recurs(level) => self.cut(level, parent, part.unwrap_or(&WHOLE), budget)?,
            Some(part) => self.look_up(level, parent, part, budget)?,
            None => {
                let known = self.known.get(parent as usize).cloned().flatten();
                let links = known.map_or_else(|| self.learn(level, parent, budget), Ok)?;
                let links = &self.links[links.start as usize..links.end as usize];
                return links.iter().try_for_each(|&(child, ways)| found(child, ways.into(), budget));
            }
        }
        self.gather.drain(budget, found)
    }

    fn stage(&self, level: usize) -> Stage {
        if self.recurs(level) { Stage::Levels } else { Stage::Size }
    }
}
