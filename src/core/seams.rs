//! Cuts a word into patches that between them hold each placement of a pattern once, and counts the copies of each.
//!
//! A placement that crosses the *seam* between two symbols reaches less than its own length to each side. So a symbol
//! at some level is known by its *summary*: its two ends with a gap between them, or all of it if it is short. The
//! summaries of a block's symbols, side by side, show every placement that crosses the block's seams.
//!
//! This reads every level anew. But it does not mind symbols that grow slowly, which make tiles multiply.

use num_bigint::BigUint;

use super::crop::Frame;
use super::interner::Interner;
use super::model::COLUMN;
use super::num::Counters;
use super::{Budget, Error, Fractal, Steps, Window, cost};

/// Stands for the middle of a long symbol. No cell has this value.
const GAP: u8 = u8::MAX;

/// A level, and a symbol at it.
type Node = (usize, u8);

/// The different patches of a window, each with the number of times that it occurs.
pub struct Seams {
    size: usize,
    patches: Interner<(), u8>,
    copies: Counters,
    summaries: Interner<(), u8>,
    /// Some summaries, side by side.
    joined: Vec<u8>,
}

impl Seams {
    /// About the most steps and bytes that [`Self::new`] takes.
    pub fn price(fractal: &Fractal, size: usize) -> (Steps, usize) {
        let rules = fractal.rules();
        let cells: usize = rules.list().iter().map(|rule| rule.cells().len()).sum();
        let symbols = cells.saturating_mul(fractal.depth().div_ceil(rules.period())) + fractal.start().cells().len();
        (symbols * (5 * cost::JOB + Steps::of(2 * size + fractal.depth() / 8)), symbols.saturating_mul(2 * size))
    }

    /// For patterns of this `size`, which must fit in the window.
    pub fn new(fractal: &Fractal, window: &Window, size: usize, budget: &mut Budget) -> Result<Self, Error> {
        let nodes = whole_nodes(fractal, window, budget)?;
        let (depth, symbols) = (fractal.depth(), fractal.name_of().len());
        // By level and symbol: how often it occurs in the window.
        let mut copies = Vec::new();
        for _ in 0..=depth {
            let zeros = Counters::zeros(1, symbols, budget)?;
            budget.push(&mut copies, zeros)?;
        }
        for &(level, symbol) in &nodes {
            copies[level].add(symbol.into(), &[1], 1, budget)?;
        }
        for level in 0..depth {
            let [above, below] = copies[level..].first_chunk_mut().expect("a level follows");
            for symbol in 0..symbols {
                for &cell in fractal.rules().at(level).block(symbol as u8) {
                    below.add(cell.into(), above.get(symbol), 1, budget)?;
                }
            }
        }

        let (patches, summaries) = (Interner::new(), Interner::new());
        let mut seams = Self { size, patches, copies: Counters::default(), summaries, joined: Vec::new() };
        let place = |(level, symbol): Node| level * symbols + usize::from(symbol);
        let mut summaries = budget.filled(0, place((depth + 1, 0)))?;
        for (symbol, &name) in (0..).zip(fractal.name_of()) {
            // A pattern of one cell crosses no seam, and lies in a patch of its own.
            seams.joined = vec![name];
            summaries[place((depth, symbol))] = seams.summarise(copies[depth].get(symbol.into()), budget)?;
        }
        for level in (0..depth).rev() {
            for symbol in (0..symbols as u8).filter(|&symbol| !copies[level].get(symbol.into()).is_empty()) {
                let block = fractal.rules().at(level).block(symbol);
                seams.join(block.iter().map(|&cell| summaries[place((level + 1, cell))]), budget)?;
                summaries[place((level, symbol))] = seams.summarise(copies[level].get(symbol.into()), budget)?;
            }
        }
        seams.join(nodes.into_iter().map(|node| summaries[place(node)]), budget)?;
        seams.keep_patches(&[1], budget)?;
        Ok(seams)
    }

    /// Each patch, as places in the alphabet, with its number of copies.
    pub fn patches(&self) -> impl Iterator<Item = (&[u8], BigUint)> {
        (0..self.patches.len()).map(|index| (self.patches.get(index as u32).1, self.copies.value(index)))
    }

    fn join(&mut self, summaries: impl Iterator<Item = u32>, budget: &mut Budget) -> Result<(), Error> {
        self.joined.clear();
        for summary in summaries {
            let ((), cells) = self.summaries.get(summary);
            budget.spend(cost::ITEM + cost::copy(1, cells.len()))?;
            budget.reserve(&mut self.joined, cells.len())?;
            self.joined.extend_from_slice(cells);
        }
        Ok(())
    }

    /// Returns the number of the summary of `self.joined`, which occurs `copies` times. If its middle is cut out, the
    /// placements in it are first kept as patches.
    fn summarise(&mut self, copies: &[u64], budget: &mut Budget) -> Result<u32, Error> {
        let end = self.size - 1;
        if self.joined.len() > 2 * end {
            self.keep_patches(copies, budget)?;
            let middle = end..self.joined.len() - end;
            self.joined.splice(middle, [GAP]);
        }
        self.summaries.number((), &self.joined, budget)
    }

    fn keep_patches(&mut self, copies: &[u64], budget: &mut Budget) -> Result<(), Error> {
        budget.spend(Steps::of(self.joined.len() / 2))?;
        for patch in
            self.joined.split(|&cell| cell == GAP).filter(|patch| patch.len() >= self.size && !copies.is_empty())
        {
            let known = self.patches.len();
            let index = self.patches.number((), patch, budget)? as usize;
            if index == known {
                self.copies.push(budget)?;
            }
            self.copies.add(index, copies, 1, budget)?;
        }
        Ok(())
    }
}

/// The window as a row of whole symbols, of any levels.
fn whole_nodes(fractal: &Fractal, window: &Window, budget: &mut Budget) -> Result<Vec<Node>, Error> {
    let frame = Frame::new(fractal, window, 0, budget)?;
    let [first, last] = &frame.paths[COLUMN];
    // The nodes between the ancestors of the first and the last cell. Those in `left` are in reverse.
    let (mut left, mut right) = (Vec::new(), Vec::new());
    let mut blocks = [fractal.start().cells(); 2];
    let mut is_apart = false;
    for level in 0..=fractal.depth() {
        let (from, to) = (first.digit(level), last.digit(level));
        let (mut after_first, mut before_last) = (&blocks[0][from + 1..], &blocks[1][..to]);
        if !is_apart {
            (after_first, before_last) = (&[], before_last.get(from + 1..).unwrap_or_default());
            is_apart = from != to;
        }
        budget.reserve(&mut left, after_first.len() + 1)?;
        budget.reserve(&mut right, before_last.len() + 1)?;
        left.extend(after_first.iter().rev().map(|&symbol| (level, symbol)));
        right.extend(before_last.iter().map(|&symbol| (level, symbol)));
        let ends = [blocks[0][from], blocks[1][to]];
        if level < fractal.depth() {
            blocks = ends.map(|symbol| fractal.rules().at(level).block(symbol));
        } else {
            left.push((level, ends[0]));
            right.extend(is_apart.then_some((level, ends[1])));
        }
    }
    left.reverse();
    budget.reserve(&mut left, right.len())?;
    left.extend(right);
    Ok(left)
}
