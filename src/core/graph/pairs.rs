//! The graph for a pattern of one or two fixed cells, however far apart, under [small blocks](super::small_blocks).
//!
//! Under blocks of `a` rows, two cells `d` rows apart have parents ⌊d/a⌋ or ⌈d/a⌉ rows apart, and columns likewise. So
//! a level has at most four distances, with at most 256 pairs of symbols at each. The wildcards around the two cells
//! only narrow the window.

use std::ops::Range;

use num_bigint::BigUint;

use super::gather::Gather;
use super::small_blocks;
use crate::core::model::{AXES, COLUMN, LAYER, Part, ROW, Shape, WHOLE};
use crate::core::walk::{Found, Graph, MATCH, Node};
use crate::core::{Budget, Error, Fractal, Pattern, Span, Steps, Window, cost};

/// On one axis: the distance from the first fixed cell to the second, and the side of a block.
#[derive(Clone, Copy)]
struct Gap {
    distance: isize,
    base: usize,
}

/// On one axis: the digits of the first cell at which a pair of parents has a pair of children at a given distance.
#[derive(Clone)]
struct Passage {
    /// Which of its level's two distances the child has.
    child: usize,
    digits: Range<usize>,
    /// Adding this to the first cell's digit gives the second cell's digit, in its own parent's block.
    shift: isize,
}

impl Gap {
    /// The two possible distances between the cells' ancestors `below` levels up. They may be equal.
    fn distances(self, below: usize) -> [isize; 2] {
        let block = self.base.cast_signed().saturating_pow(below.min(64) as u32);
        [self.distance.div_euclid(block), -(-self.distance).div_euclid(block)]
    }

    /// The passages from two parents that lie `apart` cells apart, and whose blocks are `side` long, to their children.
    /// The children have `below` levels below them.
    fn passages(self, apart: isize, side: usize, below: usize) -> impl Iterator<Item = Passage> + Clone {
        let distances = self.distances(below);
        let side = side.cast_signed();
        (0..if distances[0] == distances[1] { 1 } else { 2 }).filter_map(move |child| {
            let shift = distances[child] - apart * side;
            let [from, to] = [-shift, side - shift].map(|digit| digit.clamp(0, side).cast_unsigned());
            (from < to).then_some(Passage { child, digits: from..to, shift })
        })
    }
}

/// A node stands for a pair of cells. Bits 9 and 8 say which of the level's two distances the pair has in rows and in
/// columns. Bits 4 to 7 hold the first cell's symbol, and bits 0 to 3 the second's.
pub struct Pairs<'a> {
    fractal: &'a Fractal,
    depth: usize,
    /// The pattern's size, and where its two fixed cells lie in it. If it has only one, both entries are that cell.
    size: Shape,
    cells: [Shape; 2],
    names: [u8; 2],
    gaps: [Gap; 2],
    gather: Gather,
}

impl<'a> Pairs<'a> {
    /// The graph for the fractal at `depth`, ignoring the fractal's own depth. Returns `None` unless the fractal [is
    /// small](Fractal::is_small), and the pattern is flat and has one or two fixed cells.
    pub fn new(fractal: &'a Fractal, depth: usize, pattern: &Pattern) -> Option<Self> {
        let size = pattern.shape();
        let applies = pattern.fixed_count() <= 2 && size[LAYER] == 1 && fractal.is_small();
        let sides = small_blocks(fractal).filter(|_| applies)?;
        let mut fixed = pattern.fixed_cells();
        let (first, first_name) = fixed.next()?;
        let (second, second_name) = fixed.next().unwrap_or((first, first_name));
        let gaps = [ROW, COLUMN].map(|axis| Gap {
            distance: second[axis].cast_signed() - first[axis].cast_signed(),
            base: sides[axis - ROW],
        });
        let names = [first_name, second_name];
        Some(Self { fractal, depth, size, cells: [first, second], names, gaps, gather: Gather::default() })
    }

    /// Whether the pattern has wildcards outside the box that its two fixed cells span. The graph ignores such
    /// wildcards.
    pub fn has_margin(&self) -> bool {
        let [first, second] = self.cells;
        (0..AXES).any(|axis| first[axis].abs_diff(second[axis]) + 1 < self.size[axis])
    }

    /// The places of the first fixed cell at which the whole pattern lies in `window`, which must have room for it.
    pub fn first_cells(&self, window: &Window) -> Window {
        let [first, second] = self.cells;
        let narrow = |axis: usize| {
            let span = &window.spans[axis];
            let last = self.size[axis] - 1;
            // The graph counts only pairs inside the grid. So if a fixed cell ends the pattern and the window ends at
            // the grid's edge, no end bound is needed.
            let reaches_edge = span.reaches_edge && first[axis].max(second[axis]) == last;
            Span {
                first: &span.first + first[axis],
                last: &span.last - if reaches_edge { 0 } else { last - first[axis] },
                reaches_edge,
            }
        };
        Window { spans: std::array::from_fn(narrow) }
    }

    /// How many levels up from the last one the distances stop changing.
    pub fn settled(&self) -> usize {
        (0..usize::BITS as usize)
            .take_while(|&below| self.gaps.iter().any(|gap| gap.distances(below) != gap.distances(below + 1)))
            .count()
    }

    /// About the most steps that counting takes in a window that has room for the pattern.
    pub fn price(&self, window: &Window) -> Steps {
        let spans = self.first_cells(window).spans;
        let bounds = |span: &Span| usize::from(span.first != BigUint::ZERO) + usize::from(!span.reaches_edge);
        let words = spans.iter().map(|span| span.last.bits() as usize).sum::<usize>() / 64 + 1;
        self.price_of_walk(self.depth, spans.iter().map(bounds).sum(), words)
    }

    /// About the most steps for a walk of `depth` levels, when `edges` edges of the window lie inside the grid and
    /// counts are `words` words long.
    pub fn price_of_walk(&self, depth: usize, edges: usize, words: usize) -> Steps {
        let symbols = self.fractal.symbols().len();
        let pairs = |down: isize, across: isize| symbols.pow(if (down, across) == (0, 0) { 1 } else { 2 });
        let level = |below: usize, words: usize| {
            // For each passage: the parents' distance, the children's distance, and the number of its digits.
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
                let digits = row.2 * column.2;
                let children = (row.2 * column.2).min(pairs(row.1, column.1));
                // An edge's counts are half as long, and its children are split between two branches.
                let along_edge = digits.min(children + children.min(64));
                let edge = children_price(2 * row.2, digits) + along_edge * cost::add(words.div_ceil(2));
                pairs(row.0, column.0) * (children_price(row.2, digits) + children * cost::add(words) + edges * edge)
            };
            rows.iter().flat_map(|row| columns.iter().map(move |column| (row, column))).map(follow).sum::<Steps>()
        };
        let unsettled = self.settled().min(depth);
        let start = 4 * self.fractal.start().cells.len() * cost::add(1);
        let lowest_levels: Steps = (0..unsettled).map(|below| level(below, words)).sum();
        start + lowest_levels + (depth - unsettled) * level(unsettled, words.div_ceil(2))
    }
}

/// The steps to find the children of one pair at `digits` places of a block, which lie in `rows` rows.
fn children_price(rows: usize, digits: usize) -> Steps {
    cost::JOB / 2 + cost::ITEM * rows + Steps::of(3 * digits / 2)
}

impl Graph for Pairs<'_> {
    fn levels(&self) -> usize {
        self.depth + 2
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
        let fractal = self.fractal;
        let symbols = [parent >> 4, parent].map(|bits| bits as u8 & 15);
        let Some(below) = self.depth.checked_sub(level) else {
            let names = symbols.map(|symbol| fractal.name_of()[usize::from(symbol)]);
            return if names == self.names { found(MATCH, 1, budget) } else { Ok(()) };
        };
        // At level 0 both cells lie in the start, which acts as a single block.
        let shape = fractal.widest(level);
        let part = part.unwrap_or(&WHOLE);
        let [first, second] = symbols
            .map(|symbol| if level == 0 { fractal.start().cells() } else { fractal.rules().at(0).block(symbol) });
        let [rows, columns] = [ROW, COLUMN].map(|axis| {
            let gap = self.gaps[axis - ROW];
            let which = parent as usize >> (10 - axis) & 1;
            let apart = if level == 0 { 0 } else { gap.distances(below + 1)[which] };
            gap.passages(apart, shape[axis], below).filter_map(move |way| {
                let digits = way.digits.start.max(part[axis].start)..way.digits.end.min(part[axis].end);
                (!digits.is_empty()).then_some(Passage { digits, ..way })
            })
        });
        budget.spend(3 * cost::JOB)?;
        for (row, column) in rows.flat_map(|row| columns.clone().map(move |column| (row.clone(), column))) {
            budget.spend(children_price(row.digits.len(), row.digits.len() * column.digits.len()))?;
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
