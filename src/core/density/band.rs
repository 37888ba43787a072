//! A band is one layer, row or column of boxes. It records where its two bounds cut each level's blocks, and how many
//! counted cells lie in its part of each cell that they cut.

use super::blocks::Blocks;
use crate::core::histogram::Histogram;
use crate::core::model::{Part, Path, WHOLE};
use crate::core::num::Number;
use crate::core::walk::{Branches, END, FIRST, Tight};
use crate::core::{Budget, Error, Steps, cost};

pub struct Band<N> {
    /// At the top levels the band lies inside one cell, which both bounds cut. This holds that cell's digit at each of
    /// those levels.
    pub inside: Vec<u32>,
    /// The last level that the bounds are followed to. A cell that they still cut there is counted as a doubt: anything
    /// from none to all of its counted cells.
    pub followed: usize,
    /// The digits that the band allows, by level and by the [`side`] of the bounds that are tight at the level above.
    branches: Vec<[Branches; 2]>,
    /// By level, side and symbol: the counted cells in the band's part of a cell that a bound cuts.
    parts: Vec<N>,
}

impl<N: Number> Band<N> {
    /// `bounds` holds the paths of the band's first cell, and of the first cell past the band.
    pub fn new(
        blocks: &Blocks<'_>,
        totals: &[N],
        axis: usize,
        bounds: &[Path; 2],
        followed: usize,
        budget: &mut Budget,
    ) -> Result<Self, Error> {
        let [first, end] = bounds;
        let symbols = blocks.symbols();
        let levels = first.0.len().max(end.0.len()).saturating_sub(1).min(followed + 1);
        let is_inside = |&level: &usize| first.cuts(level) && first.digit(level) == end.digit(level);
        let inside: Vec<_> =
            (0..levels.min(followed)).take_while(is_inside).map(|level| first.digit(level) as u32).collect();
        budget.reuse(size_of::<Self>() + (levels + 1) * (size_of::<[Branches; 2]>() + size_of::<u32>()))?;
        let mut is_joint = true;
        let branch = |level: usize| {
            let tight = if is_joint { FIRST | END } else { FIRST };
            is_joint &= is_inside(&level);
            [Branches::new(bounds, level, tight), Branches::new(bounds, level, END)]
        };
        let branches: Vec<_> = (0..=levels).map(branch).collect();

        budget.reuse(size_of::<N>() * levels * 2 * symbols)?;
        let mut parts = vec![N::default(); levels * 2 * symbols];
        for level in (0..levels).rev() {
            let (parts, below) = parts[level * 2 * symbols..].split_at_mut(2 * symbols);
            let is_cut = [first.cuts(level), end.cuts(level) && level >= inside.len()];
            let mut steps = cost::JOB / 2;
            for (own, parts) in parts.chunks_mut(symbols.max(1)).enumerate().filter(|&(own, _)| is_cut[own]) {
                if level == followed {
                    parts.iter_mut().zip(&totals[level * symbols..]).for_each(|(part, total)| *part = total.at_most());
                    continue;
                }
                for branch in branches[level + 1][own].all() {
                    let counts = if branch.tight == 0 {
                        &totals[(level + 1) * symbols..]
                    } else {
                        &below[side(branch.tight) * symbols..]
                    };
                    let mut cells = WHOLE;
                    cells[axis] = branch.digits();
                    for (part, block) in parts.iter_mut().zip(blocks.at(level + 1)) {
                        steps += cost::ITEM / 2 + add_part(part, block, &cells, counts);
                    }
                }
            }
            budget.spend(steps)?;
            budget.reuse(parts.iter().map(|part| part.bytes() - size_of::<N>()).sum())?;
        }
        Ok(Self { inside, followed, branches, parts })
    }

    /// The digits that the band allows at `level`, below a cell at which the bounds in `tight` are tight.
    #[inline]
    pub fn branches(&self, level: usize, tight: Tight) -> Branches {
        if tight == 0 { Branches::FREE } else { self.branches[level][side(tight)] }
    }

    /// By symbol, the counted cells in the band's part of a cell at `level` that is cut by the bounds in `tight`.
    #[inline]
    pub fn parts(&self, level: usize, tight: Tight, symbols: usize) -> &[N] {
        &self.parts[(2 * level + side(tight)) * symbols..]
    }
}

/// The index under which a band stores its data for the bounds in `tight`: 1 for `END` alone, and otherwise 0.
/// `FIRST | END` can share an index with `FIRST`, because the two never occur at the same level.
#[inline]
fn side(tight: Tight) -> usize {
    usize::from(tight == END)
}

/// Adds to `sum`, for each cell in a part of a block, the count for its symbol. Returns the steps taken.
#[inline(always)]
#[expect(clippy::inline_always, reason = "a call costs more than the few additions do")]
pub fn add_part<N: Number>(sum: &mut N, block: &Histogram, part: &Part, counts: &[N]) -> Steps {
    let mut own = std::mem::take(sum);
    let mut steps = Steps::ZERO;
    let looked = block.each(part, |symbol, cells| {
        own.add_times(&counts[symbol as usize], cells);
        steps += counts[symbol as usize].price();
    });
    *sum = own;
    looked + steps
}
