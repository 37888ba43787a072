//! Chooses the graph that a search begins with.

use std::ops::RangeInclusive;

use super::{Ancestors, TileSearch, small_blocks};
use crate::core::model::{LAYER, Part, Shape};
use crate::core::walk::{Found, Graph, Node};
use crate::core::{Budget, Error, Fractal, Pattern, Stage};

/// Ancestors where they apply, and otherwise tiles.
pub enum Usual<'a> {
    Ancestors(Ancestors<'a, u16>),
    /// The same for more than 16 symbols.
    WideAncestors(Ancestors<'a, u128>),
    Tiles(Box<TileSearch<'a>>),
}

/// Does the same to whichever graph it is.
macro_rules! with_graph {
    ($usual:expr, $graph:ident => $work:expr) => {
        match $usual {
            Usual::Ancestors($graph) => $work,
            Usual::WideAncestors($graph) => $work,
            Usual::Tiles($graph) => $work,
        }
    };
}

impl<'a> Usual<'a> {
    /// The graph for the fractal at any of `depths`. It has the levels of the greatest.
    pub fn new(
        fractal: &'a Fractal,
        depths: RangeInclusive<usize>,
        pattern: &'a Pattern,
        budget: &mut Budget,
    ) -> Result<Self, Error> {
        let layers = pattern.shape()[LAYER];
        if layers == 1 && fractal.is_small() {
            Ancestors::new(fractal, depths, pattern, budget).map(Self::Ancestors)
        } else if layers == 1 && small_blocks(fractal).is_some() && !fractal.is_word() {
            // A word has few tiles under any number of symbols, but those of a grid multiply.
            Ancestors::new(fractal, depths, pattern, budget).map(Self::WideAncestors)
        } else {
            TileSearch::new(fractal, *depths.end(), pattern, budget).map(|tiles| Self::Tiles(tiles.into()))
        }
    }

    /// How many of the lowest levels it takes as one.
    pub fn merged(&self) -> usize {
        if let Self::Tiles(tiles) = self { tiles.merged() } else { 0 }
    }

    /// The lowest level that is a multiple of the `period`, and down to which the nodes recur at this `depth`.
    pub fn lowest_recurring(&self, depth: usize, period: usize) -> usize {
        depth.saturating_sub(if let Self::Tiles(tiles) = self { tiles.settled() } else { 0 }) / period * period
    }
}

impl Graph for Usual<'_> {
    fn levels(&self) -> usize {
        with_graph!(self, graph => graph.levels())
    }

    fn widest(&self, level: usize) -> Shape {
        with_graph!(self, graph => graph.widest(level))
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
        with_graph!(self, graph => graph.children(level, parent, part, budget, found))
    }

    fn stage(&self, level: usize) -> Stage {
        if let Self::Tiles(tiles) = self { tiles.stage(level) } else { Stage::Levels }
    }
}
