//! The graph that a method walks, as one type.

use std::ops::RangeInclusive;

use super::{Ancestors, Pairs, TileSearch};
use crate::core::method::Method;
use crate::core::model::{Part, Shape};
use crate::core::walk::{Found, Graph, Node};
use crate::core::{Budget, Error, Fractal, Pattern, Stage};

/// Any of the graphs that have a level for each substitution.
pub enum ChosenGraph<'a> {
    Tiles(Box<TileSearch<'a>>),
    Ancestors(Ancestors<'a, u16>),
    /// Ancestors for more than 16 symbols.
    WideAncestors(Ancestors<'a, u128>),
    Pairs(Pairs<'a>),
}

/// Evaluates `$work` with `$graph` bound to the graph inside any variant.
macro_rules! with_graph {
    ($chosen:expr, $graph:ident => $work:expr) => {
        match $chosen {
            ChosenGraph::Tiles($graph) => $work,
            ChosenGraph::Ancestors($graph) => $work,
            ChosenGraph::WideAncestors($graph) => $work,
            ChosenGraph::Pairs($graph) => $work,
        }
    };
}

impl<'a> ChosenGraph<'a> {
    /// The graph for the fractal at any of `depths`. It has as many levels as the greatest depth needs.
    pub fn new(
        method: Method,
        fractal: &'a Fractal,
        depths: RangeInclusive<usize>,
        pattern: &'a Pattern,
        budget: &mut Budget,
    ) -> Result<Self, Error> {
        let deepest = *depths.end();
        Ok(match method {
            Method::Tiles => Self::Tiles(TileSearch::new(fractal, deepest, pattern, budget)?.into()),
            Method::Ancestors if fractal.is_small() => {
                Self::Ancestors(Ancestors::new(fractal, depths, pattern, budget)?)
            }
            Method::Ancestors => Self::WideAncestors(Ancestors::new(fractal, depths, pattern, budget)?),
            Method::Pairs => {
                Self::Pairs(Pairs::new(fractal, deepest, pattern).expect("it is chosen only where it applies"))
            }
            Method::Scan | Method::Seams | Method::Everywhere => {
                unreachable!("these are only for a window, and pass no levels")
            }
        })
    }

    /// How many of the lowest levels the graph treats as one level.
    pub fn merged(&self) -> usize {
        if let Self::Tiles(search) = self { search.tiles.merged() } else { 0 }
    }

    /// How many of the lowest levels have nodes of their own. Above those, the same nodes recur.
    pub fn settled(&self) -> usize {
        match self {
            Self::Tiles(search) => search.tiles.settled(),
            Self::Ancestors(_) | Self::WideAncestors(_) => 0,
            Self::Pairs(pairs) => pairs.settled(),
        }
    }
}

impl Graph for ChosenGraph<'_> {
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
        with_graph!(self, graph => graph.stage(level))
    }
}
