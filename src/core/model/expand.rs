//! The inner loop of every substitution: copying rows of blocks side by side.

use std::ops::Range;

use super::{COLUMN, Rule, volume};

/// The longest block row that is copied as a fixed number of bytes. A rule's cells are padded by as much.
pub(super) const SHORT_ROW: usize = 32;
/// The spare capacity that [`Rule::expand`] uses.
pub const SLACK: usize = SHORT_ROW;

/// A place in a line that is being expanded: a parent, and a column of its block.
pub type Cursor = (usize, usize);

impl Rule {
    /// For each of the `lines` of the blocks of `parents`, appends `count` cells from the cursor `at`, and then `end`.
    /// Returns the cursor after the last line's cells.
    ///
    /// `end` has at most 8 bytes. `out` is not reallocated if it has [`SLACK`] bytes to spare.
    #[inline]
    pub(in crate::core) fn expand(
        &self,
        parents: &[u8],
        lines: Range<usize>,
        at: Cursor,
        count: usize,
        end: &[u8],
        out: &mut Vec<u8>,
    ) -> Cursor {
        let expansion = Expansion { cells: &self.cells, parents, lines, at, count, end };
        let width = self.most[COLUMN];
        let size = volume(self.most);
        if self.is_uniform {
            expansion.copy(width, |parent, line| (usize::from(parent) * size + line * width, width), out)
        } else {
            let row = |parent: u8, line: usize| {
                let (first, [_, _, width]) = self.blocks[usize::from(parent)];
                (first + line * width, width)
            };
            expansion.copy(width, row, out)
        }
    }
}

struct Expansion<'a> {
    cells: &'a [u8],
    parents: &'a [u8],
    lines: Range<usize>,
    at: Cursor,
    count: usize,
    end: &'a [u8],
}

impl Expansion<'_> {
    /// `row` says where a line of a parent's block begins, and how long it is. No line is longer than `widest`.
    #[inline]
    fn copy(self, widest: usize, row: impl Fn(u8, usize) -> (usize, usize), out: &mut Vec<u8>) -> Cursor {
        match widest {
            2..=8 => return self.copy_short::<8>(row, out),
            9..=16 => return self.copy_short::<16>(row, out),
            17..=SHORT_ROW => return self.copy_short::<SHORT_ROW>(row, out),
            _ => {}
        }
        let Self { cells, parents, lines, at, count, end } = self;
        let mut cursor = (0, 0);
        for line in lines {
            let (mut parent, mut skip) = at;
            let full = out.len() + count;
            if widest == 1 {
                out.extend(parents[parent..][..count].iter().map(|&parent| cells[row(parent, line).0]));
                parent += count;
            }
            while out.len() < full {
                let (first, width) = row(parents[parent], line);
                let taken = (width - skip).min(full - out.len());
                out.extend_from_slice(&cells[first + skip..][..taken]);
                (parent, skip) = if skip + taken == width { (parent + 1, 0) } else { (parent, skip + taken) };
            }
            // For so few bytes a loop is quicker than a call to `memcpy`.
            for &byte in end {
                out.push(byte);
            }
            cursor = (parent, skip);
        }
        cursor
    }

    /// For rows of at most `N` bytes. A copy of constant size is a single move, so `N` bytes are copied each time,
    /// and the next copy overwrites the excess.
    #[inline]
    fn copy_short<const N: usize>(self, row: impl Fn(u8, usize) -> (usize, usize), out: &mut Vec<u8>) -> Cursor {
        let Self { cells, parents, lines, at: (first_parent, skip), count, end } = self;
        let mut cursor = (0, 0);
        let mut start = out.len();
        let last = cells.len() - N;
        let ending = end.iter().rfold(0, |word, &byte| word << 8 | u64::from(byte)).to_le_bytes();
        out.resize(start + lines.len() * (count + end.len()) + N, 0);
        for line in lines {
            let target = &mut out[start..start + count + N - 1];
            let mut parent = first_parent;
            let (mut first, mut width) = row(parents[parent], line);
            target[..N].copy_from_slice(&cells[first + skip..][..N]);
            let mut at = width - skip;
            while let Some(target) = target.get_mut(at..at + N) {
                parent += 1;
                (first, width) = row(parents[parent], line);
                // `min` never changes the value, but it lets the compiler drop the bounds checks.
                target.copy_from_slice(&cells[first.min(last)..][..N]);
                at += width;
            }
            cursor = if at == count { (parent + 1, 0) } else { (parent, width - (at - count)) };
            out[start + count..][..ending.len()].copy_from_slice(&ending);
            start += count + end.len();
        }
        out.truncate(start);
        cursor
    }
}
