//! One row or column of boxes: where its two edges cut each level's blocks, and what it holds of those blocks.
//!
//! At each level at most two rows of blocks are cut. *Track* 0 follows the first edge and track 1 the last, but while
//! both cut the same block, track 0 stands for both. A track ends where its edge runs along the side of a block.

use std::ops::Range;

use num_bigint::BigUint;

use super::blocks::Blocks;
use crate::core::num::{Digits, Number};
use crate::core::{Budget, Error, cost};

/// How a band passes through the cells of a block, or of the start, on its own axis.
#[derive(Clone, Copy, Default)]
pub struct Cut<T> {
    /// The cells that lie wholly inside.
    from: T,
    to: T,
    /// For each track, the cell that it goes on through.
    through: [Option<T>; 2],
}

impl<T: Copy + Into<usize>> Cut<T> {
    #[inline]
    pub fn whole(&self) -> Range<usize> {
        self.from.into()..self.to.into()
    }

    #[inline]
    pub fn through(&self, track: usize) -> Option<usize> {
        self.through[track].map(Into::into)
    }
}

impl Cut<usize> {
    /// Between the cells `first` and `last`, either of which may be cut further down.
    fn new((first, first_is_cut): (usize, bool), (last, last_is_cut): (usize, bool)) -> Self {
        let (from, to) = (first + usize::from(first_is_cut), last + usize::from(!last_is_cut));
        Self { from, to: to.max(from), through: [first_is_cut.then_some(first), last_is_cut.then_some(last)] }
    }

    /// The same while one track stands for both edges.
    fn joint(first: (usize, bool), last: (usize, bool)) -> Self {
        if first.0 == last.0 && (first.1 || last.1) {
            return Self { from: 0, to: 0, through: [Some(first.0), None] };
        }
        Self::new(first, last)
    }

    fn narrow(self) -> Cut<u8> {
        Cut { from: self.from as u8, to: self.to as u8, through: self.through.map(|cell| cell.map(|cell| cell as u8)) }
    }
}

pub struct Band<N> {
    pub top: Cut<usize>,
    /// By level, then track.
    pub cuts: Vec<[Cut<u8>; 2]>,
    /// By level, track and lane: the counted cells in the band's part of a block that the track cuts.
    parts: Vec<N>,
    /// For as long as the band lies inside a single cell of each level's block: that cell.
    pub within: Vec<u8>,
}

/// What the bands of one axis share.
pub struct Axis<'a, N> {
    pub blocks: &'a Blocks,
    pub totals: &'a [N],
    pub is_rows: bool,
    pub depth: usize,
    /// How many levels the edges are followed. Whatever they still cut there is left in doubt.
    pub followed: usize,
}

impl<N: Number> Axis<'_, N> {
    /// The band from the cell `first` to the cell `last`.
    pub fn band(&self, first: &BigUint, last: &BigUint, budget: &mut Budget) -> Result<Band<N>, Error> {
        let Blocks { lanes, height, width, .. } = *self.blocks;
        let (base, across) = if self.is_rows { (height, width) } else { (width, height) };
        budget.spend(cost::BEGIN_BAND + 2 * cost::convert_coordinate(base, self.depth))?;
        let (first, last) = (Digits::new(first, base, self.depth), Digits::new(last, base, self.depth));
        let levels_cut = |edge: &Digits, side: usize| edge.below.iter().rposition(|&digit| usize::from(digit) != side);
        let ends = [levels_cut(&first, 0), levels_cut(&last, base - 1)].map(|level| level.map_or(0, |level| level + 1));

        let top = Cut::joint((first.top, ends[0] > 0), (last.top, ends[1] > 0));
        let levels = ends[0].max(ends[1]).min(self.followed);
        let mut joint = first.top == last.top;
        let cut_at = |level: usize| {
            let [first, last] =
                [(&first, ends[0]), (&last, ends[1])].map(|(edge, end)| (edge.below[level].into(), end > level + 1));
            let cuts = if joint {
                [Cut::joint(first, last), Cut::default()]
            } else {
                [Cut::new(first, (base - 1, false)), Cut::new((0, false), last)]
            };
            joint &= first.0 == last.0;
            cuts.map(Cut::narrow)
        };
        let cuts: Vec<_> = (0..levels).map(cut_at).collect();

        let mut parts = vec![N::default(); (levels + 1) * 2 * lanes];
        if levels < ends[0].max(ends[1]) {
            let totals = self.totals[levels * lanes..][..lanes].iter().cycle();
            parts[levels * 2 * lanes..].iter_mut().zip(totals).for_each(|(part, total)| *part = total.at_most());
        }
        for (level, cuts) in cuts.iter().enumerate().rev() {
            let (parts, below) = parts[level * 2 * lanes..].split_at_mut(2 * lanes);
            let mut steps = 0;
            for (cut, parts) in cuts.iter().zip(parts.chunks_mut(lanes)) {
                for (lane, part) in parts.iter_mut().enumerate() {
                    let mut add = |along: Range<usize>, counts: &[N]| {
                        let (rows, columns) = if self.is_rows { (along, 0..across) } else { (0..across, along) };
                        self.blocks.add(part, lane, rows, columns, &counts[..lanes]);
                    };
                    add(cut.whole(), &self.totals[(level + 1) * lanes..]);
                    for track in 0..2 {
                        if let Some(cell) = cut.through(track) {
                            add(cell..cell + 1, &below[track * lanes..]);
                        }
                    }
                    steps += 2 * cost::add_rectangle(lanes, part.price()) + cost::touch(part.bytes());
                }
            }
            budget.spend(steps)?;
        }
        let inside_one =
            |[cut, _]: &[Cut<u8>; 2]| cut.through[0].filter(|_| cut.whole().is_empty() && cut.through[1].is_none());
        let within = cuts.iter().take_while(|_| first.top == last.top).map_while(inside_one).collect();
        Ok(Band { top, cuts, parts, within })
    }

    /// The most memory that a band takes.
    pub fn band_bytes(&self) -> usize {
        let parts: usize = self.totals[..(self.followed + 1) * self.blocks.lanes].iter().map(N::bytes).sum();
        size_of::<Band<N>>() + 48 + self.followed * (1 + size_of::<[Cut<u8>; 2]>()) + 2 * parts
    }
}

impl<N> Band<N> {
    /// By lane, the counted cells in the band's part of a block that `track` cuts at `level`.
    #[inline]
    pub fn parts(&self, level: usize, track: usize, lanes: usize) -> &[N] {
        &self.parts[(2 * level + track) * lanes..][..lanes]
    }
}
