//! One level of a census, and the ways to reach it: from the start, from other sizes, or from itself.

use super::Size;
use super::children::{Children, Substituter};
use super::packed::Packed;
use super::shelf::Shelf;
use crate::core::search::{Corners, State, Tally};
use crate::core::{Budget, Error, Fractal, cost};

/// The patterns of each size at one level.
pub struct Level {
    pub shelves: Vec<Shelf>,
    pub tallies: Vec<Tally>,
    /// While the sizes recur: the tallies of the level before, and the children of each pattern, by pair of shelves.
    earlier: Vec<Tally>,
    children: Vec<Vec<Children>>,
    /// The bounds that still tell positions apart.
    bounds: u8,
}

/// One substitution.
#[derive(Clone, Copy)]
pub struct Step<'a> {
    pub corners: &'a Corners,
    pub level: usize,
    /// The words that a count needs after it.
    pub words: usize,
}

impl Level {
    pub fn new(sizes: &[Size], bits: usize, bounds: u8) -> Self {
        let tallies = || sizes.iter().map(|_| Tally::new(bounds)).collect();
        let shelves = sizes.iter().map(|&size| Shelf::new(size, bits)).collect();
        Self { shelves, tallies: tallies(), earlier: tallies(), children: vec![Vec::new(); sizes.len().pow(2)], bounds }
    }

    /// Counts the patterns in the start.
    pub fn seed(
        &mut self,
        fractal: &Fractal,
        corners: &Corners,
        paint: impl Fn(u8) -> u8,
        budget: &mut Budget,
    ) -> Result<(), Error> {
        let start = fractal.start();
        budget.spend(cost::unpack(start.cells.len()))?;
        let grid = Packed::new(start.cells.iter().copied().map(paint), self.shelves[0].bits);
        for (shelf, tally) in self.shelves.iter_mut().zip(&mut self.tallies) {
            let (height, width) = (shelf.height, shelf.width);
            for row in corners.top_rows().take_while(|row| row + height <= start.height) {
                for column in corners.top_columns().take_while(|column| column + width <= start.width) {
                    let pattern = shelf.crop(&grid, start.width, (row, column), budget)?;
                    tally.add(
                        State { node: pattern, tight: corners.tight_at(row, column) & self.bounds },
                        &[1],
                        1,
                        budget,
                    )?;
                }
            }
        }
        Ok(())
    }

    /// Counts the children of a level of other sizes.
    pub fn follow(
        &mut self,
        above: &Self,
        step: Step<'_>,
        substituter: &mut Substituter,
        budget: &mut Budget,
    ) -> Result<(), Error> {
        self.tallies.iter_mut().for_each(|tally| tally.reset(step.words));
        let (mut children, mut found) = (Children::default(), Vec::new());
        for (parents, counts) in above.shelves.iter().zip(&above.tallies) {
            let offsets: Vec<_> = self.shelves.iter().map(|shelf| substituter.offsets(parents, shelf)).collect();
            for (index, &State { node: parent, tight }) in counts.states.iter().enumerate() {
                substituter.begin(parents, parent, budget)?;
                for ((shelf, tally), &all) in self.shelves.iter_mut().zip(&mut self.tallies).zip(&offsets) {
                    children.forget();
                    for branch in step.corners.branches(step.level, tight) {
                        substituter.gather(
                            &mut children,
                            (all, (branch.rows, branch.columns)),
                            shelf,
                            &mut found,
                            budget,
                        )?;
                        for &(child, ways) in &found {
                            tally.add(
                                State { node: child, tight: branch.tight & self.bounds },
                                counts.weights.get(index),
                                ways,
                                budget,
                            )?;
                        }
                    }
                }
            }
        }
        Ok(())
    }

    /// Becomes the next level, which has the same sizes.
    pub fn recur(&mut self, step: Step<'_>, substituter: &mut Substituter, budget: &mut Budget) -> Result<(), Error> {
        std::mem::swap(&mut self.tallies, &mut self.earlier);
        self.tallies.iter_mut().for_each(|tally| tally.reset(step.words));
        let mut found = Vec::new();
        let pairs = (0..self.earlier.len()).flat_map(|from| (0..self.earlier.len()).map(move |to| (from, to)));
        for ((from, to), kept) in pairs.zip(&mut self.children) {
            budget.spend(cost::PAIR_SHELVES)?;
            let all = substituter.offsets(&self.shelves[from], &self.shelves[to]);
            let (counts, tally) = (&self.earlier[from], &mut self.tallies[to]);
            if all.0 == 0 || all.1 == 0 {
                continue;
            }
            budget.spend(cost::miss_cache(counts.states.len(), step.words))?;
            budget.pad(kept, Children::default(), self.shelves[from].len() - kept.len())?;
            for (index, &State { node: parent, tight }) in counts.states.iter().enumerate() {
                let (children, weight) = (&mut kept[parent as usize], counts.weights.get(index));
                if tight == 0 && !children.all.is_empty() {
                    children
                        .all
                        .iter()
                        .try_for_each(|&(node, ways)| tally.add(State { node, tight }, weight, ways, budget))?;
                    continue;
                }
                substituter.begin(&self.shelves[from], parent, budget)?;
                for branch in step.corners.branches(step.level, tight) {
                    let offsets = (all, (branch.rows, branch.columns));
                    substituter.gather(children, offsets, &mut self.shelves[to], &mut found, budget)?;
                    found.iter().try_for_each(|&(node, ways)| {
                        tally.add(State { node, tight: branch.tight }, weight, ways, budget)
                    })?;
                }
                if tight == 0 {
                    budget.hold(size_of_val(&found[..]))?;
                    children.all.clone_from(&found);
                }
            }
        }
        Ok(())
    }
}
