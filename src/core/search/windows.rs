//! Counts one pattern in many windows of a small grid, from tables of running sums.
//!
//! A window's count is a sum, with signs, of the counts above and to the left of its four corners. Each of those
//! follows the corner's path down the levels. At every level, whatever lies wholly before the path is read from a
//! table.

use num_bigint::BigUint;

use crate::core::graph::ChosenGraph;
use crate::core::method::{self, Method};
use crate::core::model::{COLUMN, ROW, WHOLE};
use crate::core::walk::{Graph, Node, ROOT};
use crate::core::{Budget, Error, Fractal, Pattern, Special, Steps, Window, cost};

/// The tables are made when this many windows have been asked for, unless making them takes more than `MOST_STEPS`.
const WINDOWS_BEFORE_TABLES: usize = 32;
const MOST_STEPS: Steps = Steps(1_000_000);
/// A set of nodes fits in this.
type Nodes = u32;
const MOST_NODES: usize = Nodes::BITS as usize;
/// The bits in a side of a small grid, whose cells can then be counted in a machine word.
const SIDE_BITS: u64 = 31;

/// What is known about one pattern in one grid.
#[derive(Default)]
pub struct WindowCounts {
    counted: usize,
    /// Empty unless the tables have been made.
    levels: Vec<Level>,
}

struct Level {
    /// One more than the digits on each axis.
    sides: [usize; 2],
    /// By parent, row digit and column digit.
    cells: Vec<Cell>,
}

/// What lies in a parent's block, seen from one pair of digits.
#[derive(Default, Clone)]
struct Cell {
    /// The matches below the digits that are less on both axes.
    before: u64,
    /// The children at these digits, in this row before them, and in this column before them.
    here: Children,
    in_row: Children,
    in_column: Children,
}

/// Each child, and the number of digits that lead to it.
type Children = Vec<(u8, u64)>;

/// How many places have each node. A count wraps around where it stands for a negative one.
#[derive(Clone, Copy, Default)]
struct Places {
    nodes: Nodes,
    counts: [u64; MOST_NODES],
}

impl Places {
    #[inline]
    fn add(&mut self, children: &Children, times: u64) {
        for &(child, ways) in children {
            let count = &mut self.counts[usize::from(child) % MOST_NODES];
            *count = count.wrapping_add(times.wrapping_mul(ways));
            self.nodes |= 1 << child;
        }
    }

    /// Takes out one node, with its count.
    #[inline]
    fn pop(&mut self) -> Option<(usize, u64)> {
        let node = self.nodes.trailing_zeros() as usize;
        self.nodes &= self.nodes.checked_sub(1)?;
        Some((node, std::mem::take(&mut self.counts[node])))
    }
}

impl WindowCounts {
    /// The count, if the tables give it. The fractal and the pattern must be the same each time.
    pub fn count(
        &mut self,
        fractal: &Fractal,
        window: &Window,
        pattern: &Pattern,
        budget: &mut Budget,
    ) -> Result<Option<BigUint>, Error> {
        self.counted += 1;
        if self.counted == WINDOWS_BEFORE_TABLES && Special::WindowSums.is_on() {
            let tables =
                budget.keeping(|budget| budget.attempt(MOST_STEPS, |budget| tabulate(fractal, pattern, budget)))?;
            self.levels = tables.unwrap_or_default();
        }
        if self.levels.is_empty() || !window.holds(pattern.shape()) {
            return Ok(None);
        }
        // On each axis: the first place for the pattern, and the one past the last.
        let bounds = [ROW, COLUMN].map(|axis| {
            let small = |value: &BigUint| u32::try_from(value).unwrap_or(0);
            [small(&window.spans[axis].first), small(&window.spans[axis].last) + 2 - pattern.shape()[axis] as u32]
        });
        self.between(bounds, budget).map(|count| Some(count.into()))
    }

    fn between(&self, mut bounds: [[u32; 2]; 2], budget: &mut Budget) -> Result<u64, Error> {
        let mut paths = [[[0; 2]; 2]; SIDE_BITS as usize + 2];
        for (index, (level, digits)) in self.levels.iter().zip(&mut paths).enumerate().rev() {
            for (axis, side) in [(0, 0), (0, 1), (1, 0), (1, 1)] {
                let base = if index == 0 { u32::MAX } else { level.sides[axis] as u32 - 1 };
                digits[axis][side] = (bounds[axis][side] % base) as usize;
                bounds[axis][side] /= base;
            }
        }
        // For this level and the next: the places on the paths of the four corners (0 to 3), along the two bounding
        // rows (4 and 5), and along the two bounding columns (6 and 7).
        let mut both = [[Places::default(); 8]; 2];
        let [mut above, mut below] = both.each_mut();
        for (corner, sign) in above.iter_mut().zip([1, u64::MAX, u64::MAX, 1]) {
            (corner.nodes, corner.counts[ROOT as usize]) = (1 << ROOT, sign);
        }
        let mut count = 0u64;
        for (Level { sides: [height, width], cells }, [rows, columns]) in self.levels.iter().zip(paths) {
            let mut visits = 0;
            let mut cell = |(node, times): (usize, u64), row: usize, column: usize| {
                let cell = &cells[(node * height + row) * width + column];
                count = count.wrapping_add(times.wrapping_mul(cell.before));
                visits += 1 + cell.in_row.len() + cell.in_column.len();
                cell
            };
            for corner in 0..4 {
                while let Some(place) = above[corner].pop() {
                    let cell = cell(place, rows[corner / 2], columns[corner % 2]);
                    below[corner].add(&cell.here, place.1);
                    below[4 + corner / 2].add(&cell.in_row, place.1);
                    below[6 + corner % 2].add(&cell.in_column, place.1);
                }
            }
            for side in 0..2 {
                while let Some(place) = above[4 + side].pop() {
                    below[4 + side].add(&cell(place, rows[side], width - 1).in_row, place.1);
                }
                while let Some(place) = above[6 + side].pop() {
                    below[6 + side].add(&cell(place, height - 1, columns[side]).in_column, place.1);
                }
            }
            budget.spend(2 * cost::JOB + cost::ITEM * visits)?;
            (above, below) = (below, above);
        }
        Ok(count)
    }
}

/// The tables for each level. There are none unless the grid is small and the pattern has few ancestors.
fn tabulate(fractal: &Fractal, pattern: &Pattern, budget: &mut Budget) -> Result<Vec<Level>, Error> {
    if method::first_choice(fractal, pattern) != Method::Ancestors
        || pattern.fixed_count() == 0
        || fractal.depth() as u64 > SIDE_BITS
        || Window::whole(fractal, budget)?.spans.iter().any(|span| span.last.bits() > SIDE_BITS)
    {
        return Ok(Vec::new());
    }
    let mut graph = ChosenGraph::new(Method::Ancestors, fractal, fractal.depth()..=fractal.depth(), pattern, budget)?;
    let mut levels = Vec::new();
    let mut parents = vec![ROOT];
    for level in 0..graph.levels() {
        let sides @ [height, width] = [ROW, COLUMN].map(|axis| graph.widest(level)[axis] + 1);
        let count = parents.iter().max().map_or(0, |&last| last as usize + 1) * height * width;
        let mut cells = budget.filled(Cell::default(), count)?;
        let mut children: Vec<Node> = Vec::new();
        for (parent, place) in parents.iter().flat_map(|&parent| (0..height * width).map(move |place| (parent, place)))
        {
            let (row, column) = (place / width, place % width);
            let cell = &mut cells[parent as usize * height * width + place];
            let (this_row, this_column) = (row..(row + 1).min(height - 1), column..(column + 1).min(width - 1));
            let lists = [
                (&mut cell.here, this_row.clone(), this_column.clone()),
                (&mut cell.in_row, this_row, 0..column),
                (&mut cell.in_column, 0..row, this_column),
            ];
            for (list, rows, columns) in lists.into_iter().filter(|(_, rows, columns)| rows.len() * columns.len() > 0) {
                graph.children(
                    level,
                    parent,
                    Some(&[WHOLE[0].clone(), rows, columns]),
                    budget,
                    |child, ways, budget: &mut Budget| {
                        children.extend((!children.contains(&child)).then_some(child));
                        list.push((child as u8, ways));
                        budget.hold(4 * size_of::<(u8, u64)>())
                    },
                )?;
            }
        }
        if children.iter().any(|&child| child as usize >= MOST_NODES) {
            return Ok(Vec::new());
        }
        levels.push(Level { sides, cells });
        parents = children;
    }

    // By node, the matches below one place of it.
    let mut totals = vec![1];
    for Level { sides: [height, width], cells } in levels.iter_mut().rev() {
        for block in cells.chunks_mut(*height * *width) {
            for place in *width..block.len() {
                let above = &block[place - *width];
                let in_row_above: u64 =
                    above.in_row.iter().map(|&(child, ways)| ways * totals[usize::from(child)]).sum();
                block[place].before = above.before + in_row_above;
            }
        }
        totals = cells.chunks(*height * *width).map(|block| block[block.len() - 1].before).collect();
    }
    Ok(levels)
}
