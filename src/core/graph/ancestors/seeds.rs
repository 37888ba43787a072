//! Finds a pattern's ancestors in the start grid, where every walk down the graph begins.

use super::nodes::Nodes;
use super::sets::Set;
use crate::core::model::{COLUMN, Part, ROW, lines, within};
use crate::core::walk::Node;
use crate::core::{Budget, Error, Grid, Steps, cost};

/// The ancestors that could lie in one start.
pub struct Seeds<'a, S> {
    start: &'a Grid,
    /// Whether the nodes are mirrored in their main diagonal.
    turned: bool,
    nodes: Nodes<S>,
    /// The nodes of more than two cells, which are compared with the start cell by cell. Smaller nodes are looked up.
    larger: Vec<Node>,
}

impl<'a, S: Set> Seeds<'a, S> {
    /// Keeps the nodes that fit in `start` and are `wanted`.
    pub fn new(start: &'a Grid, nodes: Nodes<S>, turned: bool, wanted: impl Fn(Node) -> bool) -> Self {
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

    /// For a node whose corner is at this cell, going down it and then across it: how many cells the start has left,
    /// and how far apart neighbours lie in `start.cells`.
    fn room(&self, row: usize, column: usize) -> [(usize, usize); 2] {
        let down = (self.start.shape[ROW] - row, self.start.shape[COLUMN]);
        let across = (self.start.shape[COLUMN] - column, 1);
        if self.turned { [across, down] } else { [down, across] }
    }

    /// Calls `found` for each ancestor whose corner is in this part of the start.
    pub fn each(
        &self,
        part: &Part,
        budget: &mut Budget,
        mut found: impl FnMut(Node, &mut Budget) -> Result<(), Error>,
    ) -> Result<(), Error> {
        let part = within(part, self.start.shape);
        for (row, column) in lines(&part).flat_map(|[_, row]| part[COLUMN].clone().map(move |column| (row, column))) {
            let cells = &self.start.cells[row * self.start.shape[COLUMN] + column..];
            let [(height, down), (width, across)] = self.room(row, column);
            let right = (width > 1).then(|| cells[across]);
            let below = (height > 1).then(|| cells[down]);
            for node in self.nodes.concrete_at(cells[0], right, below) {
                found(node, budget)?;
            }
            let mut compared = 0;
            for &node in &self.larger {
                let (rows, columns, sets) = self.nodes.get(node);
                let agrees = |(row, sets): (usize, &[S])| {
                    sets.iter().enumerate().all(|(column, set)| {
                        compared += 1;
                        !(*set & S::of(cells[row * down + column * across].into())).is_empty()
                    })
                };
                if rows <= height && columns <= width && sets.chunks(columns).enumerate().all(agrees) {
                    found(node, budget)?;
                }
                compared += 2;
            }
            budget.spend(2 * (cost::ITEM + Steps::of(compared)))?;
        }
        Ok(())
    }
}
