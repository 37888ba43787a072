//! Finds a pattern in cells that have been rendered.
//!
//! The cells are taken as one string, in which each fixed cell of the pattern lies a fixed distance from its first.
//! A long word is matched by Knuth–Morris–Pratt, in linear time. Otherwise each name gets a bitmap, and the matches
//! are the AND of those bitmaps, each shifted by a fixed cell's distance.

use std::ops::Range;

use crate::core::model::{AXES, COLUMN, MAX_SYMBOLS, Part, SLACK, Shape, index, lines, volume, within};
use crate::core::{Budget, Error, Pattern, Steps, cost};

/// The cells that are read at once. A multiple of 64.
const PIECE_CELLS: usize = 1 << 15;
/// How many 64-bit words of the bitmaps are matched together. A run is abandoned once no match survives in it.
const RUN_WORDS: usize = 32;

pub struct Matcher<'a> {
    pattern: &'a Pattern,
    /// For a long word: the length of the longest proper border of each prefix. Otherwise empty.
    borders: Vec<u32>,
    /// The distinct names in the pattern.
    names: Vec<u8>,
}

/// A bit for each cell of a grid, which is set if the pattern begins there.
pub struct Matches {
    shape: Shape,
    /// On each axis, the number of places at which the pattern can begin and still fit.
    corners: Shape,
    bits: Vec<u64>,
}

fn is_long_word(pattern: &Pattern) -> bool {
    pattern.fixed_count() > 64
        && pattern.fixed_count() == pattern.shape()[COLUMN]
        && volume(pattern.shape()) == pattern.fixed_count()
}

impl<'a> Matcher<'a> {
    pub fn new(pattern: &'a Pattern, budget: &mut Budget) -> Result<Self, Error> {
        let cells = pattern.grid.cells();
        let mut borders = Vec::new();
        let mut seen = 0u128;
        budget.spend(cost::ITEM * cells.len())?;
        if is_long_word(pattern) {
            borders = budget.filled(0, cells.len() + 1)?;
            let mut agreed = 0;
            for (length, &cell) in (2..).zip(&cells[1..]) {
                agreed = advance(cells, &borders, agreed, cell);
                borders[length] = agreed as u32;
            }
        } else {
            seen = cells.iter().fold(0, |seen, cell| seen | 1 << cell);
        }
        Ok(Self { pattern, borders, names: (0..MAX_SYMBOLS as u8).filter(|name| seen >> name & 1 == 1).collect() })
    }

    /// The most steps and bytes that [`Self::scan`] takes for `cells` cells, under an alphabet of `names` names.
    pub fn price(pattern: &Pattern, names: usize, cells: usize) -> (Steps, usize) {
        let words = cells / 64 + 2;
        let fixed = pattern.fixed_count();
        let (names, each) = if is_long_word(pattern) { (0, 64 * 3) } else { (fixed.min(names), fixed) };
        let bytes = (8 * (names + 1)).saturating_mul(words).saturating_add(PIECE_CELLS + 16 * fixed);
        let steps = (cost::ITEM + 3 * cost::ITEM * names + Steps::of(each)) * (words + RUN_WORDS);
        (steps + cost::touch(bytes) + 2 * cost::ITEM * volume(pattern.shape()), bytes)
    }

    /// Finds the matches in the `cells` of a grid that has room for the pattern.
    pub fn find(&self, shape: Shape, mut cells: &[u8], budget: &mut Budget) -> Result<Matches, Error> {
        self.scan(shape, budget, |count, piece, _| {
            piece.extend_from_slice(cells.split_off(..count).unwrap_or_default());
            Ok(())
        })
    }

    /// The same for cells that come a piece at a time. `read(count, out, budget)` must append the grid's
    /// next `count` cells to `out`.
    pub fn scan(
        &self,
        shape: Shape,
        budget: &mut Budget,
        mut read: impl FnMut(usize, &mut Vec<u8>, &mut Budget) -> Result<(), Error>,
    ) -> Result<Matches, Error> {
        let size = self.pattern.shape();
        let cells = volume(shape);
        let corners = std::array::from_fn(|axis| shape[axis] + 1 - size[axis]);
        let mut matches = Matches { shape, corners, bits: budget.filled(0, cells / 64 + 1)? };
        budget.with_scratch(|budget| {
            let words = cells / 64 + 2;
            let mut piece = Vec::new();
            let mut agreed = 0;
            let mut bitmaps = budget.filled(0, words * self.names.len())?;
            budget.reserve(&mut piece, cells.min(PIECE_CELLS) + 64 + SLACK)?;
            for first in (0..cells).step_by(PIECE_CELLS) {
                piece.clear();
                read(PIECE_CELLS.min(cells - first), &mut piece, budget)?;
                if self.borders.is_empty() {
                    piece.resize(piece.len().next_multiple_of(64), 0);
                    budget.spend(cost::JOB + 3 * cost::ITEM * self.names.len() * piece.len() / 64)?;
                    for (bitmap, &name) in bitmaps.chunks_mut(words).zip(&self.names) {
                        bitmap[first / 64..]
                            .iter_mut()
                            .zip(piece.as_chunks().0)
                            .for_each(|(word, cells)| *word = mark(cells, name));
                    }
                    continue;
                }
                budget.spend(Steps::of(3 * piece.len()))?;
                let word = self.pattern.grid.cells();
                for (end, &cell) in (first + 1..).zip(&piece) {
                    agreed = advance(word, &self.borders, agreed, cell);
                    if agreed == word.len() {
                        matches.bits[(end - agreed) / 64] |= 1 << ((end - agreed) % 64);
                        agreed = self.borders[agreed] as usize;
                    }
                }
            }
            if self.borders.is_empty() { self.intersect(&bitmaps, words, &mut matches, budget) } else { Ok(()) }
        })?;
        Ok(matches)
    }

    fn intersect(
        &self,
        bitmaps: &[u64],
        words: usize,
        matches: &mut Matches,
        budget: &mut Budget,
    ) -> Result<(), Error> {
        let Matches { shape, corners, bits } = matches;
        budget.spend(
            cost::ITEM * (corners[0] * corners[1] + bits.len() / 4) + cost::ITEM * volume(self.pattern.shape()),
        )?;
        for [layer, row] in lines(&corners.map(|side| 0..side)) {
            let first = index(*shape, [layer, row, 0]);
            masks(first..first + corners[COLUMN]).for_each(|(at, mask)| bits[at] |= mask);
        }
        // Where each fixed cell's bit lies, in all the bitmaps, when the pattern begins at the first cell.
        budget.hold(size_of::<usize>() * self.pattern.fixed_count())?;
        let mut offsets = Vec::with_capacity(self.pattern.fixed_count());
        let bitmap = |name: u8| self.names.partition_point(|&other| other < name) * words * 64;
        offsets.extend(self.pattern.fixed_cells().map(|(cell, name)| bitmap(name) + index(*shape, cell)));

        let last = index(*shape, corners.map(|side| side - 1)) / 64;
        for (first, run) in (0..).step_by(RUN_WORDS).zip(bits[..=last].chunks_mut(RUN_WORDS)) {
            let mut alive = run.iter().fold(0, |any, word| any | word);
            let mut steps = Steps::ZERO;
            for offset in &offsets {
                if alive == 0 {
                    break;
                }
                let cells = &bitmaps[first + offset / 64..][..=run.len()];
                let shift = offset % 64;
                alive = 0;
                steps += Steps::of(run.len()).max(cost::ITEM);
                for (word, (low, high)) in run.iter_mut().zip(cells.iter().zip(&cells[1..])) {
                    *word &= low >> shift | high << 1 << (63 - shift);
                    alive |= *word;
                }
            }
            budget.spend(steps)?;
        }
        Ok(())
    }
}

/// Given that the last `agreed` cells read match the beginning of `word`, returns how many do after reading `cell`.
#[inline]
fn advance(word: &[u8], borders: &[u32], mut agreed: usize, cell: u8) -> usize {
    while word[agreed] != cell {
        if agreed == 0 {
            return 0;
        }
        agreed = borders[agreed] as usize;
    }
    agreed + 1
}

/// A bit for each cell that is `name`.
#[inline]
fn mark(cells: &[u8; 64], name: u8) -> u64 {
    // The product gathers the lowest bit of each of eight bytes into its top byte.
    let eight = |bytes: &[u8; 8]| u64::from_le_bytes(*bytes).wrapping_mul(0x0102_0408_1020_4080) >> 56;
    cells.map(|cell| u8::from(cell == name)).as_chunks().0.iter().rfold(0, |word, bytes| word << 8 | eight(bytes))
}

/// The index of each word that overlaps the range `bits`, with a mask of its bits in that range.
fn masks(bits: Range<usize>) -> impl Iterator<Item = (usize, u64)> {
    let below = |bit: usize, at: usize| u64::MAX.unbounded_shl(bit.saturating_sub(64 * at).min(64) as u32);
    (bits.start / 64..bits.end.div_ceil(64)).map(move |at| (at, below(bits.start, at) & !below(bits.end, at)))
}

impl Matches {
    /// The matches that begin in a part.
    pub fn count(&self, part: &Part, budget: &mut Budget) -> Result<u64, Error> {
        let part = within(part, self.corners);
        if (0..AXES).any(|axis| part[axis].is_empty()) {
            return Ok(0);
        }
        budget.spend(part[0].len() * part[1].len() * (2 * cost::ITEM + Steps::of(part[COLUMN].len() / 32)))?;
        let line = |[layer, row]: [usize; 2]| {
            let first = index(self.shape, [layer, row, part[COLUMN].start]);
            masks(first..first + part[COLUMN].len()).map(|(at, mask)| u64::from((self.bits[at] & mask).count_ones()))
        };
        Ok(lines(&part).map(|at| line(at).sum::<u64>()).sum())
    }
}
