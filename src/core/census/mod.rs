//! Counts every pattern of one size, by carrying all their ancestors' counts down from the start.
//!
//! A pattern at offset `i` in a block of `a` rows has a parent of ⌈(h + i) / a⌉ rows. So each level has at most two
//! heights and two widths, which fall to 2×2. From there up the same few patterns recur, and their children are kept.

mod children;
mod level;
mod packed;
mod shelf;

use num_bigint::BigUint;

use self::children::Substituter;
use self::level::{Level, Step};
use self::packed::cell_bits;
use self::shelf::Shelf;
use super::crop::Crop;
use super::search::{Corners, Tally};
use super::{Budget, Error, Fractal, Progress, Rule, Window, cost};

type Size = (usize, usize);

/// The answer to [`census`].
pub struct Census {
    shelf: Shelf,
    tally: Tally,
}

/// Finds every pattern of `size`, a height and a width, that lies wholly inside `window`.
pub fn census(fractal: &Fractal, window: &Window, size: Size, budget: &mut Budget) -> Result<Census, Error> {
    let Crop { fractal, window, .. } = &Crop::new(fractal, window, budget)?;
    let (rule, depth) = (fractal.rule(), fractal.depth());
    let (name_bits, symbol_bits) = (cell_bits(fractal.alphabet().len()), cell_bits(rule.symbols()));
    // Symbols that share a name are merged only in the last step, and bounds no longer matter after it.
    let mut last = Level::new(&[size], name_bits, 0);
    if let Some(corners) = &Corners::new(fractal, window, size) {
        budget.spend(cost::unpack(2 * rule.cells().len()))?;
        let sizes = ancestor_sizes(rule, size, depth);
        let sizes_at = |height: usize| &sizes[height.min(sizes.len() - 1)];
        let name = |symbol| fractal.name_of(symbol);
        if depth == 0 {
            last.seed(fractal, corners, name, budget)?;
        } else {
            let mut above = Level::new(sizes_at(depth), symbol_bits, corners.tight());
            above.seed(fractal, corners, |symbol| symbol, budget)?;
            let substituter = &mut Substituter::new(rule, |symbol| symbol, symbol_bits);
            for level in 0..depth - 1 {
                let (step, height) = (Step { corners, level, words: fractal.words_at(level + 1) }, depth - level - 1);
                if sizes_at(height) == sizes_at(height + 1) {
                    above.recur(step, substituter, budget)?;
                    budget.reach(Progress::Levels { done: level + 1 });
                } else {
                    let mut below = Level::new(sizes_at(height), symbol_bits, corners.tight());
                    below.follow(&above, step, substituter, budget)?;
                    above = below;
                }
                if height + 1 < sizes.len() || height == 1 {
                    let (height, width) = sizes_at(height)[0];
                    budget.reach(Progress::Size { height, width });
                }
            }
            let step = Step { corners, level: depth - 1, words: fractal.words_at(depth) };
            last.follow(&above, step, &mut Substituter::new(rule, name, name_bits), budget)?;
        }
    }
    Ok(Census { shelf: last.shelves.remove(0), tally: last.tallies.remove(0) })
}

/// The sizes of a pattern's ancestors at each height above it, the least first, until they stop changing.
fn ancestor_sizes(rule: &Rule, size: Size, depth: usize) -> Vec<Vec<Size>> {
    let mut sizes = vec![vec![size]];
    while let Some(below) = sizes.last().filter(|_| sizes.len() <= depth) {
        let (least, most) = (below[0], below[below.len() - 1]);
        let lengths = |least: usize, most: usize, base: usize| least.div_ceil(base)..=(most + base - 1).div_ceil(base);
        let widths = lengths(least.1, most.1, rule.width());
        let heights = lengths(least.0, most.0, rule.height());
        let above: Vec<_> = heights.flat_map(|height| widths.clone().map(move |width| (height, width))).collect();
        if above == *below {
            break;
        }
        sizes.push(above);
    }
    sizes
}

impl Census {
    /// The number of different patterns.
    pub fn distinct(&self) -> usize {
        self.tally.states.len()
    }

    /// The first `limit` patterns: the most frequent first, and then in the order of their cells.
    /// Each is its cells, row by row as places in the alphabet, and its count.
    pub fn most_frequent(
        &self,
        limit: usize,
        budget: &mut Budget,
    ) -> Result<impl Iterator<Item = (Vec<u8>, BigUint)> + Clone + use<'_>, Error> {
        let Self { shelf, tally } = self;
        let (pattern, limit) = (|index: usize| tally.states[index].node, limit.min(self.distinct()));
        let by_rank = |&one: &usize, &two: &usize| {
            let by_cells = || shelf.words(pattern(one)).cmp(shelf.words(pattern(two)));
            tally.weights.compare(two, one).then_with(by_cells)
        };
        budget.reach(Progress::Listed { done: 0 });
        let mut order = Vec::new();
        if limit > 0 {
            let comparisons = 3 * self.distinct() + limit * limit.ilog2() as usize;
            budget.spend(comparisons * cost::compare(tally.weights.stride()))?;
            budget.reserve(&mut order, self.distinct())?;
            order.extend(0..self.distinct());
            order.select_nth_unstable_by(limit - 1, by_rank);
            order.truncate(limit);
            order.sort_unstable_by(by_rank);
        }
        for (done, &index) in order.iter().enumerate() {
            budget.reach(Progress::Listed { done });
            budget.hold(32 + shelf.height * (shelf.width + 3))?;
            budget.spend(cost::unpack(2 * shelf.height * shelf.width))?;
            budget.print(tally.weights.bits(index))?;
        }
        Ok(order.into_iter().map(move |index| (shelf.cells(pattern(index)).collect(), tally.weights.value(index))))
    }
}
