//! Chooses the graph that a search begins with.

use std::ops::RangeInclusive;

use super::{Ancestors, TileSearch, small_blocks};
use crate::core::model::{LAYER, Part, Shape};
use crate::core::walk::{Found, Graph, Node};
use crate::core::{Budget, Error, Fractal, Pattern, Stage};

/// Ancestors where they apply, and otherwise tiles.
#[expect(clippy::large_enum_variant, reason = "ancestors answer in a microsecond, so they are not boxed")]
pub enum Usual<'a> {
    Ancestors(Ancestors<'a>),
    Tiles(Box<TileSearch<'a>>),
}

impl<'a> Usual<'a> {
    /// The graph for the fractal at any of `depths`. It has the levels of the greatest.
    pub fn new(
        fractal: &'a Fractal,
        depths: RangeInclusive<usize>,
        pattern: &'a Pattern,
        budget: &mut Budget,
    ) -> Result<Self, Error> {
        if small_blocks(fractal).is_some() && pattern.shape()[LAYER] == 1 {
            Ancestors::new(fractal, depths, pattern, budget).map(Self::Ancestors)
        } else {
            TileSearch::new(fractal, *depths.end(), pattern, budget).map(|tiles| Self::Tiles(tiles.into()))
        }
    }

    /// How many of the lowest levels it takes as one.
    pub fn merged(&self) -> usize {
        if let Self::Tiles(tiles) = self { tiles.merged() } else { 0 }
    }

    /// The fewest levels below a level whose nodes recur, or more than the depth.
    pub fn settled(&self) -> usize {
        if let Self::Tiles(tiles) = self { tiles.settled() } else { 0 }
    }
}

impl Graph for Usual<'_> {
    fn levels(&self) -> usize {
        match self {
            Self::Ancestors(graph) => graph.levels(),
            Self::Tiles(graph) => graph.levels(),
        }
    }

    fn widest(&self, level: usize) -> Shape {
        match self {
            Self::Ancestors(graph) => graph.widest(level),
            Self::Tiles(graph) => graph.widest(level),
        }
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
        match self {
            Self::Ancestors(graph) => graph.children(level, parent, part, budget, found),
            Self::Tiles(graph) => graph.children(level, parent, part, budget, found),
        }
    }

    fn stage(&self, level: usize) -> Stage {
        if let Self::Tiles(tiles) = self { tiles.stage(level) } else { Stage::Levels }
    }
}
