//! The graph for a pattern of one or two fixed cells, however far apart, under [small blocks](super::small_blocks).
//!
//! Two cells `d` rows apart have parents ⌊d/a⌋ or ⌈d/a⌉ rows apart, and columns likewise. So a level has at most four
//! distances, with at most 256 pairs of symbols at each. The wildcards around the two cells only narrow the window.

use std::ops::Range;

use num_bigint::BigUint;

use super::gather::Gather;
use super::small_blocks;
use crate::core::model::{COLUMN, Part, ROW, Shape, WHOLE};
use crate::core::walk::{Found, Graph, MATCH, Node};
use crate::core::{Budget, Error, Fractal, Pattern, Span, Window, cost};

/// One axis of the way from the first cell to the second.
#[derive(Clone, Copy)]
struct Gap {
    distance: isize,
    base: usize,
}

/// The digits at which a child's distance comes from a parent's.
#[derive(Clone)]
struct Passage {
    /// Which of its level's two distances the child has.
    child: usize,
    digits: Range<usize>,
    /// What takes a digit in the first block to the one in the second.
    shift: isize,
}

impl Gap {
    /// The two distances, perhaps equal, between ancestors that have so many levels `below` them.
    fn distances(self, below: usize) -> [isize; 2] {
        let block = self.base.cast_signed().saturating_pow(below.min(64) as u32);
        [self.distance.div_euclid(block), -(-self.distance).div_euclid(block)]
    }

    /// The ways from parents that are `apart`, with blocks of `side`, to children with so many levels `below` them.
    fn passages(self, apart: isize, side: usize, below: usize) -> impl Iterator<Item = Passage> + Clone {
        let (distances, side) = (self.distances(below), side.cast_signed());
        (0..if distances[0] == distances[1] { 1 } else { 2 }).filter_map(move |child| {
            let shift = distances[child] - apart * side;
            let [from, to] = [-shift, side - shift].map(|digit| digit.clamp(0, side).cast_unsigned());
            (from < to).then_some(Passage { child, digits: from..to, shift })
        })
    }
}

/// A node is which distances the two cells have, and then their symbols, in four bits each.
pub struct Pairs<'a> {
    fractal: &'a Fractal,
    /// Where the first cell may lie.
    pub window: Window,
    gaps: [Gap; 2],
    names: [u8; 2],
    gather: Gather,
}

impl<'a> Pairs<'a> {
    /// `None` unless the blocks are small, the symbols few, and the pattern, which fits in the window, has one or two fixed cells.
    pub fn new(fractal: &'a Fractal, window: &Window, pattern: &Pattern) -> Option<Self> {
        let sides = small_blocks(fractal).filter(|_| pattern.fixed_count() <= 2 && fractal.symbols().len() <= 16)?;
        let mut fixed = pattern.fixed_cells();
        let first = fixed.next()?;
        let second = fixed.next().unwrap_or(first);
        let narrow = |axis: usize| {
            let (span, last, own) = (&window.spans[axis], pattern.shape()[axis] - 1, first.0[axis]);
            // Only pairs inside the grid are counted, so at its edge a bound may say nothing new.
            let reaches_edge = span.reaches_edge && own.max(second.0[axis]) == last;
            Span {
                first: &span.first + own,
                last: &span.last - if reaches_edge { 0 } else { last - own },
                reaches_edge,
            }
        };
        let gap = |axis: usize| Gap {
            distance: second.0[axis].cast_signed() - first.0[axis].cast_signed(),
            base: sides[axis - ROW],
        };
        let (window, gaps) = (Window { spans: std::array::from_fn(narrow) }, [ROW, COLUMN].map(gap));
        Some(Self { fractal, window, gaps, names: [first.1, second.1], gather: Gather::default() })
    }

    /// About the most steps that counting takes.
    pub fn price(&self) -> usize {
        let (depth, symbols) = (self.fractal.depth(), self.fractal.symbols().len());
        let bounds = |span: &Span| usize::from(span.first != BigUint::ZERO) + usize::from(!span.reaches_edge);
        let edges: usize = self.window.spans.iter().map(bounds).sum();
        let pairs = |down: isize, across: isize| symbols.pow(if (down, across) == (0, 0) { 1 } else { 2 });
        let level = |below: usize, words: usize| {
            // Each parent's distance, with its child's and the number of digits between the two.
            let [rows, columns] = self.gaps.map(|gap| {
                let mut parents = gap.distances(below + 1).to_vec();
                parents.dedup();
                let way = |apart| {
                    gap.passages(apart, gap.base, below)
                        .map(move |way| (apart, gap.distances(below)[way.child], way.digits.len()))
                };
                parents.into_iter().flat_map(way).collect::<Vec<_>>()
            });
            let follow = |(row, column): (&(isize, isize, usize), &(isize, isize, usize))| {
                let (digits, children) = (row.2 * column.2, (row.2 * column.2).min(pairs(row.1, column.1)));
                // An edge's counts are half as long, and its children are split between two branches.
                let along_edge = digits.min(children + children.min(64));
                let edge = meet(2 * row.2, digits) + along_edge * cost::add(words.div_ceil(2));
                pairs(row.0, column.0) * (meet(row.2, digits) + children * cost::add(words) + edges * edge)
            };
            rows.iter().flat_map(|row| columns.iter().map(move |column| (row, column))).map(follow).sum::<usize>()
        };
        // Above these levels the distances are 0 and 1, and stay so.
        let far = (0..depth)
            .take_while(|&below| self.gaps.iter().any(|gap| gap.distances(below) != gap.distances(below + 1)))
            .count();
        let words = self.window.spans.iter().map(|span| span.last.bits() as usize).sum::<usize>() / 64 + 1;
        let start = 4 * self.fractal.start().cells.len() * cost::add(1);
        start + (0..far).map(|below| level(below, words)).sum::<usize>() + (depth - far) * level(far, words.div_ceil(2))
    }
}

/// The steps to find the children of one pair at some digits, in so many rows.
fn meet(rows: usize, digits: usize) -> usize {
    cost::JOB / 2 + cost::ITEM * rows + 3 * digits / 2
}

impl Graph for Pairs<'_> {
    fn levels(&self) -> usize {
        self.fractal.depth() + 2
    }

    fn widest(&self, level: usize) -> Shape {
        self.fractal.widest(level)
    }

    fn children(
        &mut self,
        level: usize,
        parent: Node,
        part: Option<&Part>,
        budget: &mut Budget,
        mut found: impl Found<Node>,
    ) -> Result<(), Error> {
        let (fractal, symbols) = (self.fractal, [parent >> 4, parent].map(|bits| bits as u8 & 15));
        let Some(below) = fractal.depth().checked_sub(level) else {
            let names = symbols.map(|symbol| fractal.name_of()[usize::from(symbol)]);
            return if names == self.names { found(MATCH, 1, budget) } else { Ok(()) };
        };
        // The start is the one block that both cells lie in.
        let (shape, part) = (fractal.widest(level), part.unwrap_or(&WHOLE));
        let [first, second] = symbols
            .map(|symbol| if level == 0 { fractal.start().cells() } else { fractal.rules().at(0).block(symbol) });
        let [rows, columns] = [ROW, COLUMN].map(|axis| {
            let (gap, which) = (self.gaps[axis - ROW], parent as usize >> (10 - axis) & 1);
            let apart = if level == 0 { 0 } else { gap.distances(below + 1)[which] };
            gap.passages(apart, shape[axis], below).filter_map(move |way| {
                let digits = way.digits.start.max(part[axis].start)..way.digits.end.min(part[axis].end);
                (!digits.is_empty()).then_some(Passage { digits, ..way })
            })
        });
        budget.spend(3 * cost::JOB)?;
        for (row, column) in rows.flat_map(|row| columns.clone().map(move |column| (row.clone(), column))) {
            budget.spend(meet(row.digits.len(), row.digits.len() * column.digits.len()))?;
            let distances = (2 * row.child + column.child) as Node * 256;
            for digit in row.digits {
                let firsts = &first[digit * shape[COLUMN]..][column.digits.clone()];
                let beside = column.digits.start.wrapping_add_signed(column.shift);
                for (first, second) in
                    firsts.iter().zip(&second[digit.wrapping_add_signed(row.shift) * shape[COLUMN] + beside..])
                {
                    self.gather.add(distances | Node::from(first << 4 | second), 1, budget)?;
                }
            }
        }
        self.gather.drain(budget, found)
    }
}
