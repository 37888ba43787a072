//! A pattern's count at every depth, with the recurrence that it obeys.
//!
//! One substitution multiplies the ancestors' counts by the graph's matrix, so the pattern's counts obey a
//! recurrence no longer than the graph is large. Twice that many terms prove the shortest.

use num_bigint::{BigInt, BigUint};

use super::num::{Ratio, Recurrence, Term, Weights};
use super::search::{Ancestry, NONE, Node};
use super::{Budget, Error, Fractal, Pattern, Progress, cost};

/// The answer to [`series`].
#[derive(Debug)]
pub struct Series {
    /// From depth 0 to the fractal's own. Nothing else depends on that depth.
    pub counts: Vec<BigUint>,
    /// The shortest that holds from some depth on.
    pub recurrence: Recurrence,
    /// The count as a sum, from the first depth that the recurrence reads. `None` unless every root is an integer.
    pub formula: Option<Vec<Term>>,
    /// The limit of the mean of count ÷ cells over the depths.
    pub frequency: Ratio,
}

/// Counts `pattern` in the whole grid at every depth.
pub fn series(fractal: &Fractal, pattern: &Pattern, budget: &mut Budget) -> Result<Series, Error> {
    let mut depths = Depths::new(fractal, pattern, usize::MAX, budget)?;
    budget.reach(Progress::Recurrence);
    let mut counts = Vec::new();
    for _ in 0..2 * depths.longest_recurrence() {
        depths.push_next(&mut counts, budget)?;
    }
    let recurrence = Recurrence::shortest(&counts, budget)?;

    // No count outgrows the cells, so no root is larger than a block's area, and that one is never repeated.
    let area = (fractal.rule().height() * fractal.rule().width()) as u32;
    let (terms, complete) = recurrence.solve(&counts, area.cast_signed(), budget)?;
    let frequency = match terms.first() {
        Some(Term { coefficient, root, .. }) if *root == area.cast_signed() => {
            Ratio::new(&coefficient.numerator, &(&coefficient.denominator * fractal.start().cells.len()))
        }
        _ => Ratio::new(&BigInt::ZERO, &1.into()),
    };
    for coefficient in &recurrence.coefficients {
        budget.print(coefficient.bits())?;
    }

    let counts = depths.up_to(fractal.depth(), counts, budget)?;
    Ok(Series { counts, recurrence, formula: complete.then_some(terms), frequency })
}

/// The counts of a [`Series`] alone.
pub fn counts_by_depth(fractal: &Fractal, pattern: &Pattern, budget: &mut Budget) -> Result<Vec<BigUint>, Error> {
    Depths::new(fractal, pattern, fractal.depth(), budget)?.up_to(fractal.depth(), Vec::new(), budget)
}

/// The count of every ancestor that ever occurs, a depth at a time.
struct Depths {
    ancestry: Ancestry,
    occurring: Vec<Node>,
    /// Each node's place in `occurring`.
    place_of: Vec<u32>,
    counts: Weights,
    spare: Weights,
}

impl Depths {
    fn new(fractal: &Fractal, pattern: &Pattern, deepest: usize, budget: &mut Budget) -> Result<Self, Error> {
        let (ancestry, seeds) = Ancestry::new(fractal, pattern, 0..=deepest, budget)?;
        let mut place_of = budget.filled(NONE, ancestry.len())?;
        let (mut occurring, mut counts) = (Vec::new(), Weights::new(1));
        let mut place = |node: Node, occurring: &mut Vec<Node>, counts: &mut Weights, budget: &mut Budget| {
            if place_of[node as usize] == NONE {
                place_of[node as usize] = occurring.len() as u32;
                budget.push(occurring, node)?;
                counts.push(budget)?;
            }
            budget.spend(cost::SKIP_LINK).map(|()| place_of[node as usize] as usize)
        };
        for row in 0..fractal.start().height {
            seeds.in_row(row, 0..=fractal.start().width - 1, budget, |_, node, budget| {
                place(node, &mut occurring, &mut counts, budget).map(|at| counts.add(at, &[1], 1))
            })?;
        }
        let mut visited = 0;
        while let Some(&node) = occurring.get(visited) {
            for link in ancestry.links(node, 0) {
                place(link.child, &mut occurring, &mut counts, budget)?;
            }
            visited += 1;
        }
        Ok(Self { ancestry, occurring, place_of, counts, spare: Weights::new(1) })
    }

    /// A bound on the recurrence's length. Ancestors that do not recur only delay it, by their height.
    fn longest_recurrence(&self) -> usize {
        let heights = self.occurring.iter().map(|&node| self.ancestry.greatest_height(node));
        heights.clone().filter(Option::is_none).count() + heights.flatten().max().map_or(0, |height| height + 1)
    }

    /// Lengthens or shortens the counts so far to end at `deepest`, and charges for printing them.
    fn up_to(mut self, deepest: usize, mut counts: Vec<BigUint>, budget: &mut Budget) -> Result<Vec<BigUint>, Error> {
        for depth in 0..=deepest {
            if depth == counts.len() {
                self.push_next(&mut counts, budget)?;
            }
            budget.print(counts[depth].bits())?;
            budget.reach(Progress::Levels { done: depth });
        }
        counts.truncate(deepest + 1);
        Ok(counts)
    }

    /// Appends the pattern's count at the next depth.
    fn push_next(&mut self, series: &mut Vec<BigUint>, budget: &mut Budget) -> Result<(), Error> {
        let Self { ancestry, occurring, place_of, counts, spare } = self;
        spare.reset(counts.words_below());
        occurring.iter().try_for_each(|_| spare.push(budget))?;
        let mut total = BigUint::ZERO;
        for (place, &node) in occurring.iter().enumerate() {
            if ancestry.is_pattern(node) {
                total += counts.value(place);
            }
            let count = counts.get(place);
            for link in ancestry.links(node, 0).take_while(|_| !count.is_empty()) {
                spare.add(place_of[link.child as usize] as usize, count, link.ways);
                budget.spend(cost::multiply_add(count.len()))?;
            }
        }
        std::mem::swap(counts, spare);
        budget.hold(total.bits() as usize / 8)?;
        budget.push(series, total)
    }
}
