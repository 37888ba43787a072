//! How long each symbol becomes, as far as that matters to a pattern.

use super::{AXES, Rules, Shape};
use crate::core::{Budget, Error, Steps, cost};

/// How long each symbol becomes on each axis, by the number of levels below it. Lengths are capped at the pattern's
/// size.
///
/// The lengths never fall as levels are added, so with the cap they end up repeating with the rules. From there up, one
/// set of tiles serves every level.
pub struct Reach {
    /// For each number of levels below, `stride` shapes: the least of any symbol, and then each symbol's own.
    shapes: Vec<Shape>,
    stride: usize,
    period: usize,
    /// The lengths repeat for symbols with at least this many levels below them. It exceeds the depth if they never do.
    pub settled: usize,
}

impl Reach {
    pub fn new(rules: &Rules, depth: usize, size: Shape, budget: &mut Budget) -> Result<Self, Error> {
        let symbols = rules.at(0).symbols();
        let period = rules.period();
        let stride = usize::from(symbols) + 1;
        let mut shapes = budget.filled([1; AXES], stride)?;
        let unsettled = rules.levels_in_tail(depth);
        for below in 1..=depth {
            let rule = rules.at(depth - below);
            let last = (below - 1) * stride + 1;
            // Once every symbol is as large as the pattern, the lengths cannot change. Stop without waiting for a whole
            // period of the rules to confirm it.
            if shapes[last - 1] == size && below > unsettled && below - 1 + period <= depth {
                return Ok(Self { shapes, stride, period: 1, settled: below - 1 });
            }
            budget.pad(&mut shapes, size, (below + 1) * stride)?;
            for symbol in (0..symbols).filter(|&symbol| rule.shape(symbol) != [0; AXES]) {
                for axis in 0..AXES {
                    let edge = rule.edge(symbol, axis).take(size[axis]);
                    budget.spend(cost::ITEM + Steps::of(edge.len()))?;
                    let length = edge.map(|cell| shapes[last + usize::from(cell)][axis]).sum::<usize>().min(size[axis]);
                    shapes[below * stride + 1 + usize::from(symbol)][axis] = length;
                    shapes[below * stride][axis] = shapes[below * stride][axis].min(length);
                }
            }
            if let Some(settled) = below.checked_sub(period).filter(|&settled| settled >= unsettled)
                && shapes[settled * stride..][..stride] == shapes[below * stride..]
            {
                return Ok(Self { shapes, stride, period, settled });
            }
        }
        Ok(Self { shapes, stride, period, settled: depth + 1 })
    }

    /// Drops it, and takes back the charge for its memory.
    pub fn free(self, budget: &mut Budget) {
        budget.give_back(size_of::<Shape>() * self.shapes.capacity());
    }

    /// For symbols with `below` levels below them: the least length of any symbol on each axis, and each symbol's own
    /// lengths.
    pub fn at(&self, below: usize) -> (Shape, &[Shape]) {
        let below = below.checked_sub(self.settled).map_or(below, |more| self.settled + more % self.period);
        (self.shapes[below * self.stride], &self.shapes[below * self.stride + 1..][..self.stride - 1])
    }
}
