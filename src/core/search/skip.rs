//! Finds the match that has a given number before it, without listing those.
//!
//! Each state learns how many matches it leads to. A digit is then chosen by subtracting whole subtrees from
//! the number to skip: first every digit of the row, and then, within that row, every digit of the column.

use num_bigint::BigUint;

use super::descent::{Descent, Layers};
use super::tally::State;
use crate::core::model::low_bits;
use crate::core::num::{Digits, Weights, counter_words};
use crate::core::{Budget, Error, Rule, cost};

/// The row and column of the match after the first `skip`, of which there are more. `live` leads to every match.
pub fn locate(
    descent: &Descent<'_>,
    rule: &Rule,
    live: &Layers,
    skip: &BigUint,
    budget: &mut Budget,
) -> Result<(Digits, Digits), Error> {
    let mut skip = skip.clone();
    let row = Axis { descent, rule, live, row: None }.choose(&mut skip, budget)?;
    let column = Axis { descent, rule, live, row: Some(&row) }.choose(&mut skip, budget)?;
    Ok((row, column))
}

/// The choice of a row or, once `row` gives one, of a column in it.
struct Axis<'a> {
    descent: &'a Descent<'a>,
    rule: &'a Rule,
    live: &'a Layers,
    row: Option<&'a Digits>,
}

impl Axis<'_> {
    /// Leaves in `skip` the number still to pass within what is chosen.
    fn choose(&self, skip: &mut BigUint, budget: &mut Budget) -> Result<Digits, Error> {
        let leads_to = self.count_matches(budget)?;
        let (top, mut positions) = self.choose_top(&leads_to[0], skip, budget)?;
        let (mut below, mut next) = (Vec::new(), Weights::new(1));
        for level in 0..self.descent.depth {
            // The digits before `low` have been skipped, and the one wanted comes before `high`.
            let (mut low, mut high) = (0, if self.row.is_some() { self.rule.width() } else { self.rule.height() });
            while high - low > 1 {
                let middle = usize::midpoint(low, high);
                self.descend(&positions, level, low_bits(middle) >> low << low, &mut next, budget)?;
                let matches = self.matches(level + 1, &next, &leads_to[level + 1], budget)?;
                if matches <= *skip {
                    (*skip, low) = (&*skip - matches, middle);
                } else {
                    high = middle;
                }
            }
            self.descend(&positions, level, 1 << low, &mut next, budget)?;
            std::mem::swap(&mut positions, &mut next);
            below.push(low as u8);
        }
        Ok(Digits { top, below })
    }

    /// For each live state of each level, the matches below one position that has it.
    fn count_matches(&self, budget: &mut Budget) -> Result<Vec<Weights>, Error> {
        let depth = self.descent.depth;
        let area = self.rule.width() * if self.row.is_some() { 1 } else { self.rule.height() };
        let mut levels: Vec<Weights> = Vec::new();
        for level in (0..=depth).rev() {
            let mut counts = Weights::zeros(counter_words(1, area, depth - level), self.live[level].len(), budget)?;
            for (index, &state) in self.live[level].iter().enumerate() {
                let Some(below) = levels.last() else {
                    counts.add(index, &[1], 1);
                    continue;
                };
                self.moves(state, level, u64::MAX, budget, |child, ways| {
                    counts.add(index, below.get(child), ways);
                    below.get(child).len()
                })?;
            }
            budget.push(&mut levels, counts)?;
        }
        levels.reverse();
        Ok(levels)
    }

    /// Chooses a row or a column of the start, and gives the number of its cells at which each live state occurs.
    fn choose_top(
        &self,
        leads_to: &Weights,
        skip: &mut BigUint,
        budget: &mut Budget,
    ) -> Result<(usize, Weights), Error> {
        let corners = &self.descent.corners;
        let mut seeds = Vec::new();
        for top in if self.row.is_some() { corners.top_columns() } else { corners.top_rows() } {
            let (row, columns) = self.row.map_or((top, corners.top_columns()), |row| (row.top, top..=top));
            let mut matches = BigUint::ZERO;
            seeds.clear();
            self.descent.seeds(row, columns, budget, |_, state, budget| {
                budget.spend(cost::search_layer(self.live[0].len()))?;
                let Ok(index) = self.live[0].binary_search(&state) else { return Ok(()) };
                matches += leads_to.value(index);
                budget.spend(cost::multiply(leads_to.get(index).len(), 2))?;
                budget.push(&mut seeds, index as u32)
            })?;
            if matches <= *skip {
                *skip -= matches;
                continue;
            }
            let mut positions = Weights::zeros(1, self.live[0].len(), budget)?;
            for index in seeds {
                positions.add(index as usize, &[1], 1);
            }
            return Ok((top, positions));
        }
        unreachable!("there are more matches than are skipped")
    }

    /// Carries the positions of one level to the next, by any of `digits`.
    fn descend(
        &self,
        above: &Weights,
        level: usize,
        digits: u64,
        next: &mut Weights,
        budget: &mut Budget,
    ) -> Result<(), Error> {
        next.reset(above.words_below());
        self.live[level + 1].iter().try_for_each(|_| next.push(budget))?;
        for (index, &state) in self.live[level].iter().enumerate() {
            let positions = above.get(index);
            if !positions.is_empty() {
                self.moves(state, level, digits, budget, |child, ways| {
                    next.add(child, positions, ways);
                    positions.len()
                })?;
            }
        }
        Ok(())
    }

    /// The matches below all of a level's `positions`.
    fn matches(
        &self,
        level: usize,
        positions: &Weights,
        leads_to: &Weights,
        budget: &mut Budget,
    ) -> Result<BigUint, Error> {
        let mut matches = BigUint::ZERO;
        for index in (0..self.live[level].len()).filter(|&index| !positions.get(index).is_empty()) {
            budget.spend(3 * cost::multiply(positions.get(index).len(), leads_to.get(index).len()))?;
            matches += positions.value(index) * leads_to.value(index);
        }
        Ok(matches)
    }

    /// Calls `add` with the place of each live child that `digits` lead to, and in how many ways they do.
    /// It returns the words that it added.
    fn moves(
        &self,
        state: State,
        level: usize,
        digits: u64,
        budget: &mut Budget,
        mut add: impl FnMut(usize, u32) -> usize,
    ) -> Result<(), Error> {
        let Descent { ancestry, corners, depth, .. } = self.descent;
        let (rows, columns) = self.row.map_or((digits, u64::MAX), |row| (1 << row.below[level], digits));
        let below = &self.live[level + 1];
        for mut branch in corners.branches(level, state.tight) {
            (branch.rows, branch.columns) = (branch.rows & rows, branch.columns & columns);
            budget.spend(cost::BRANCH)?;
            for link in ancestry.links(state.node, depth - level - 1).take_while(|_| branch.rows != 0) {
                budget.spend(cost::search_layer(below.len()))?;
                if let Ok(child) = below.binary_search(&State { node: link.child, tight: branch.tight }) {
                    let ways = self.descent.ways(link, branch, budget)?;
                    budget.spend(cost::multiply_add(add(child, ways)))?;
                }
            }
        }
        Ok(())
    }
}
