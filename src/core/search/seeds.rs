//! Finds a pattern's ancestors in the start grid, where every walk down the graph begins.

use std::ops::RangeInclusive;

use super::nodes::{Node, Nodes};
use crate::core::{Budget, Error, Grid, cost};

/// The ancestors that could lie in one start.
pub struct Seeds<'a> {
    start: &'a Grid,
    /// Whether the nodes are mirrored in their main diagonal.
    turned: bool,
    nodes: Nodes,
    /// Those of more than two cells that are worth comparing. Smaller ones are looked up.
    larger: Vec<Node>,
}

impl<'a> Seeds<'a> {
    /// Keeps the nodes that fit in `start` and are `wanted`.
    pub fn new(start: &'a Grid, nodes: Nodes, turned: bool, wanted: impl Fn(Node) -> bool) -> Self {
        let mut seeds = Self { start, turned, nodes, larger: Vec::new() };
        if start.cells.len() > 2 {
            let [(height, _), (width, _)] = seeds.room(0, 0);
            let fits = |node: &Node| {
                let (rows, columns, cells) = seeds.nodes.get(*node);
                cells.len() > 2 && rows <= height && columns <= width && wanted(*node)
            };
            seeds.larger = (0..seeds.nodes.len() as Node).filter(fits).collect();
        }
        seeds
    }

    /// Along a node's rows and then its columns: the cells left in the start, and the distance between two.
    fn room(&self, row: usize, column: usize) -> [(usize, usize); 2] {
        let (down, across) = ((self.start.height - row, self.start.width), (self.start.width - column, 1));
        if self.turned { [across, down] } else { [down, across] }
    }

    /// Calls `found` with the column and node of each ancestor whose corner is in this part of a row, from the left.
    pub fn in_row(
        &self,
        row: usize,
        columns: RangeInclusive<usize>,
        budget: &mut Budget,
        mut found: impl FnMut(usize, Node, &mut Budget) -> Result<(), Error>,
    ) -> Result<(), Error> {
        for column in columns {
            let cells = &self.start.cells[row * self.start.width + column..];
            let [(height, down), (width, across)] = self.room(row, column);
            let (right, below) = ((width > 1).then(|| cells[across]), (height > 1).then(|| cells[down]));
            for node in self.nodes.concrete_at(cells[0], right, below) {
                found(column, node, budget)?;
            }
            let mut compared = 0;
            for &node in &self.larger {
                let (rows, columns, sets) = self.nodes.get(node);
                let agrees = |(row, sets): (usize, &[u16])| {
                    sets.iter().enumerate().all(|(column, set)| {
                        compared += 1;
                        set >> cells[row * down + column * across] & 1 == 1
                    })
                };
                if rows <= height && columns <= width && sets.chunks(columns).enumerate().all(agrees) {
                    found(column, node, budget)?;
                }
                compared += 2;
            }
            budget.spend(cost::SEED_PLACE + cost::SEED_CELL * compared)?;
        }
        Ok(())
    }
}
