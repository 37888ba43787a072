//! Undoes one substitution: what must lie above a pattern, for each offset of its corner in a block.
//!
//! A pattern of h×w cells under a×b blocks takes O(a·h·w·b) steps at worst. Equal block rows, equal
//! neighbouring pattern rows and offsets that die early bring ordinary patterns near O(a·h·w).

use super::sets::{Set, Sets, bits, low_bits};
use crate::core::{Budget, Error, Rule, Steps, cost};

const UNKNOWN: u32 = u32::MAX;

/// A parent pattern, and the offsets of the child's corner that lead to it.
pub struct Parent<'a, S> {
    pub pattern: &'a Sets<S>,
    /// A mask of row offsets.
    pub rows: u64,
    /// The column offset.
    pub column: usize,
}

/// The rule, indexed by what a cell says about its parent.
struct Inverse<S> {
    height: usize,
    width: usize,
    symbols: usize,
    any: S,
    /// Block rows that are equal in every symbol's block share a class.
    class_of_row: [u8; 64],
    classes: usize,
    /// The set of parents whose block has a given symbol at a given place. It is indexed by the row's class, then the
    /// symbol, then the column counted from the right.
    parents: Vec<S>,
}

/// Finds parents, reusing its buffers from one pattern to the next.
///
/// A *strip* describes one row of blocks at every column offset at once. Its entry `k` is the set
/// of symbols whose block agrees with the pattern when its last column lies on pattern column `k`.
pub struct Parents<S> {
    inverse: Inverse<S>,
    /// For each pattern row, which run of equal rows it is in.
    run_of_row: Vec<u32>,
    /// By run and class, where `memo` holds that row's strip.
    memo_at: Vec<u32>,
    memo: Vec<S>,
    /// One strip for each row of blocks, at the current row offset.
    strips: Vec<S>,
    parent: Sets<S>,
}

impl<S: Set> Parents<S> {
    pub fn new(rule: &Rule, budget: &mut Budget) -> Result<Self, Error> {
        budget.hold(size_of::<S>() * rule.cells().len())?;
        budget.spend(Steps::of(rule.cells().len()))?;
        Ok(Self {
            inverse: Inverse::new(rule),
            run_of_row: Vec::new(),
            memo_at: Vec::new(),
            memo: Vec::new(),
            strips: Vec::new(),
            parent: Sets::default(),
        })
    }

    /// Calls `found` for the parent at every offset that has one.
    pub fn each(
        &mut self,
        child: &Sets<S>,
        budget: &mut Budget,
        mut found: impl FnMut(Parent<'_, S>, &mut Budget) -> Result<(), Error>,
    ) -> Result<(), Error> {
        self.begin(child, budget)?;
        let width = self.inverse.width;
        let span = child.width + width - 1;
        let mut pending = low_bits(self.inverse.height);
        while let Some(offset) = bits(pending).next() {
            let rows = self.inverse.offsets_like(offset, child.height);
            pending &= !rows;
            let (height, columns) = self.lay_strips(child, offset, budget)?;
            for column in bits(columns) {
                let cells = &mut self.parent.cells;
                let first = width - 1 - column;
                let across = ((column + child.width - 1) as u32 / width as u32 + 1) as usize;
                cells.clear();
                budget.reserve(cells, height * across)?;
                budget.spend(cost::JOB + cost::ITEM * (2 + height) + Steps::of(2 * height * across))?;
                for row in 0..height {
                    let strip = &self.strips[row * span + first..];
                    cells.extend((0..across).map(|at| strip[at * width]));
                }
                self.parent.height = height;
                self.parent.width = across;
                found(Parent { pattern: &self.parent, rows, column }, budget)?;
            }
        }
        Ok(())
    }

    /// Forgets the last pattern, and numbers the runs of equal rows in this one.
    fn begin(&mut self, child: &Sets<S>, budget: &mut Budget) -> Result<(), Error> {
        self.run_of_row.clear();
        budget.reserve(&mut self.run_of_row, child.height)?;
        let row = |at: usize| &child.cells[at * child.width..][..child.width];
        let mut run = 0;
        for at in 0..child.height {
            run += u32::from(at > 0 && row(at) != row(at - 1));
            self.run_of_row.push(run);
        }
        let keys = (run as usize + 1) * self.inverse.classes;
        self.memo.clear();
        self.memo_at.clear();
        budget.pad(&mut self.memo_at, UNKNOWN, keys)?;
        budget.spend(
            2 * cost::JOB
                + Steps::of(keys)
                + cost::copy(4 * child.height, 2 * child.cells.len())
                + Steps::of(self.inverse.height.pow(2)),
        )
    }

    /// Fills `strips` for a row offset. Returns the number of strips, and a mask of the column offsets that still have
    /// a parent.
    fn lay_strips(&mut self, child: &Sets<S>, offset: usize, budget: &mut Budget) -> Result<(usize, u64), Error> {
        let Self { inverse, run_of_row, memo_at, memo, strips, .. } = self;
        let span = child.width + inverse.width - 1;
        let mut alive = low_bits(inverse.width);
        let mut row = 0;
        let mut first_block_row = offset;
        let mut count = 0;
        strips.clear();
        while row < child.height && alive != 0 {
            budget.pad(strips, inverse.any, (count + 1) * span)?;
            let strip = &mut strips[count * span..];
            let mut previous = usize::MAX;
            for block_row in (first_block_row..inverse.height).take(child.height - row) {
                let cells = &child.cells[row * child.width..][..child.width];
                let class = usize::from(inverse.class_of_row[block_row]);
                let key = run_of_row[row] as usize * inverse.classes + class;
                row += 1;
                if std::mem::replace(&mut previous, key) == key {
                    continue;
                }
                if memo_at[key] == UNKNOWN {
                    let at = memo.len();
                    // The memo may take a sixteenth of the memory, up to 8 MiB. Strips past that are computed each
                    // time.
                    if at + span > budget.max_bytes().min(1 << 27) / 16 / size_of::<S>() {
                        inverse.narrow(strip, cells, class, budget)?;
                        continue;
                    }
                    budget.pad(memo, inverse.any, at + span)?;
                    inverse.narrow(&mut memo[at..], cells, class, budget)?;
                    memo_at[key] = at as u32;
                }
                budget.spend(cost::copy(4, size_of::<S>() * span))?;
                intersect(strip, &memo[memo_at[key] as usize..]);
            }
            budget.spend(cost::copy(5 + inverse.height + span, 0))?;
            alive &= !dead_offsets(strip, inverse.width);
            first_block_row = 0;
            count += 1;
        }
        Ok((count, alive))
    }
}

impl<S: Set> Inverse<S> {
    fn new(rule: &Rule) -> Self {
        let [_, height, width] = rule.largest();
        let symbols = usize::from(rule.symbols());
        let mut class_of_row = [0; 64];
        let mut parents: Vec<S> = Vec::with_capacity(height * symbols * width);
        let size = symbols * width;
        let mut classes = 0;
        for (row, class) in class_of_row.iter_mut().enumerate().take(height) {
            parents.resize((classes + 1) * size, S::default());
            let (known, new) = parents.split_at_mut(classes * size);
            for parent in 0..symbols as u8 {
                for (from_right, &cell) in rule.block(parent)[row * width..][..width].iter().rev().enumerate() {
                    new[usize::from(cell) * width + from_right] |= S::of(parent.into());
                }
            }
            let same = (0..classes).find(|class| known[class * size..][..size] == *new);
            *class = same.unwrap_or(classes) as u8;
            classes += usize::from(same.is_none());
            parents.truncate(classes * size);
        }
        let mut any = S::default();
        (0..symbols).for_each(|symbol| any |= S::of(symbol));
        Self { height, width, symbols, any, class_of_row, classes, parents }
    }

    /// A mask of `offset` and the later row offsets that give the same parents. At those, a pattern that is `rows` high
    /// lies within one block, and meets block rows of the same classes.
    fn offsets_like(&self, offset: usize, rows: usize) -> u64 {
        let classes = |at: usize| self.class_of_row[at..at + rows].iter();
        (offset + 1..(self.height + 1).saturating_sub(rows))
            .filter(|&other| classes(other).eq(classes(offset)))
            .fold(1 << offset, |mask, other| mask | 1 << other)
    }

    /// Removes from a strip the parents that one pattern row rules out.
    fn narrow(&self, strip: &mut [S], cells: &[S], class: usize, budget: &mut Budget) -> Result<(), Error> {
        let width = self.width;
        let parents_of = |symbol: usize| &self.parents[(class * self.symbols + symbol) * width..][..width];
        let mut passes = 0;
        for (at, &set) in cells.iter().enumerate().filter(|(_, set)| **set != self.any) {
            if set.into().is_power_of_two() {
                intersect(&mut strip[at..], parents_of(set.into().trailing_zeros() as usize));
                passes += 1;
                continue;
            }
            // Each parent puts exactly one symbol here, so allowing some is forbidding the rest.
            for forbidden in bits(self.any & !set) {
                strip[at..].iter_mut().zip(parents_of(forbidden)).for_each(|(set, parents)| *set &= !*parents);
                passes += 1;
            }
        }
        budget.spend(cost::narrow_strip(cells.len(), passes, width * size_of::<S>() / 2))
    }
}

fn intersect<S: Set>(sets: &mut [S], others: &[S]) {
    sets.iter_mut().zip(others).for_each(|(set, other)| *set &= *other);
}

/// The column offsets at which some block of the strip has no symbol left.
fn dead_offsets<S: Set>(strip: &[S], width: usize) -> u64 {
    // This check has no branch, so it is vectorised. It can spare the loop below, which is not.
    if !strip.iter().fold(false, |any, &set| any | set.is_empty()) {
        return 0;
    }
    let mut dead = 0;
    let mut column = width;
    for &set in strip {
        column = if column == 0 { width - 1 } else { column - 1 };
        dead |= u64::from(set.is_empty()) << column;
    }
    dead
}
