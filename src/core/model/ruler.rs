//! Turns a coordinate into its path, and back.
//!
//! A cell's *path* on an axis has a digit for each level: its ancestor's place in the start, and then its place in
//! each block on the way down. Where all blocks have one side, those are the coordinate's digits in that base.
//! Otherwise they follow from a table of how long each symbol becomes.

use std::ops::Range;
use std::sync::Arc;

use num_bigint::BigUint;
use num_integer::Integer;

use super::{COLUMN, Fractal, Grid, Rules};
use crate::core::histogram::Histogram;
use crate::core::num::words;
use crate::core::{Budget, Error, Steps, cost};

/// The digits of a coordinate, from the start down, without the zeros at their end.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Path(pub Vec<usize>);

impl Path {
    fn new(mut digits: Vec<usize>) -> Self {
        while digits.pop_if(|digit| *digit == 0).is_some() {}
        Self(digits)
    }

    #[inline]
    pub fn digit(&self, level: usize) -> usize {
        self.0.get(level).copied().unwrap_or(0)
    }

    /// Whether the path has a nonzero digit below `level`. A bound with this path then cuts through its ancestor at
    /// `level`, instead of lying at that ancestor's beginning.
    #[inline]
    pub fn cuts(&self, level: usize) -> bool {
        self.0.len() > level + 1
    }
}

/// How long each symbol becomes on an axis whose blocks differ.
#[derive(Debug, PartialEq)]
pub struct Lengths {
    /// The symbols along the start.
    start: Histogram,
    /// By phase and symbol: the symbols along the edge of that symbol's block.
    edges: Arc<Vec<Vec<Histogram>>>,
    /// The length that a symbol becomes, by the number of levels below it and then by symbol.
    table: Arc<Vec<Vec<BigUint>>>,
}

impl Lengths {
    pub(super) fn new(
        rules: &Rules,
        start: &Grid,
        depth: usize,
        axis: usize,
        budget: &mut Budget,
    ) -> Result<Self, Error> {
        let symbols = rules.at(0).symbols();
        let mut edges = Vec::new();
        let mut table = Vec::new();
        for rule in rules.list() {
            edges
                .push((0..symbols).map(|symbol| edge(rule.edge(symbol, axis), budget)).collect::<Result<Vec<_>, _>>()?);
        }
        let mut below = vec![BigUint::from(1u8); symbols.into()];
        for level in (0..depth).rev() {
            let lengths = edges[rules.phase(level)].iter().map(|edge| length(edge, 0..usize::MAX, &below, budget));
            let above = lengths.collect::<Result<Vec<_>, _>>()?;
            budget.hold(above.iter().map(|length| 48 + 8 * words(length)).sum())?;
            budget.push(&mut table, std::mem::replace(&mut below, above))?;
        }
        table.push(below);
        Ok(Self { start: edge(start.edge(axis), budget)?, edges: edges.into(), table: table.into() })
    }

    pub(super) fn restarted(&self, start: &Grid, axis: usize, budget: &mut Budget) -> Result<Self, Error> {
        Ok(Self { start: edge(start.edge(axis), budget)?, edges: self.edges.clone(), table: self.table.clone() })
    }
}

fn edge(symbols: impl ExactSizeIterator<Item = u8>, budget: &mut Budget) -> Result<Histogram, Error> {
    budget.hold(size_of::<u32>() * symbols.len())?;
    Histogram::new([1, 1, symbols.len()], symbols.map(u32::from).collect(), 0, budget)
}

/// How long some of the symbols along an edge become together.
fn length(edge: &Histogram, cells: Range<usize>, lengths: &[BigUint], budget: &mut Budget) -> Result<BigUint, Error> {
    let mut sum = BigUint::ZERO;
    let mut steps = Steps::ZERO;
    let mut add = |symbol: u32, cells: u32| {
        let length = &lengths[symbol as usize];
        steps += usize::from(cells > 0) * (cost::JOB + cost::multiply(words(length), 2));
        match cells {
            0 => {}
            1 => sum += length,
            _ => sum += length * cells,
        }
    };
    let looked = if cells == (0..usize::MAX) {
        edge.totals().iter().for_each(|&(symbol, cells)| add(symbol, cells));
        Steps::ZERO
    } else {
        edge.each(&[0..1, 0..1, cells], add)
    };
    budget.spend(steps + looked).map(|()| sum)
}

/// One axis of a fractal.
///
/// A path may treat the lowest `merged` levels as one. Its last digit is then the cell's offset within its ancestor
/// above those levels.
#[derive(Clone, Copy)]
pub struct Ruler<'a> {
    pub(super) fractal: &'a Fractal,
    pub(super) axis: usize,
}

impl<'a> Ruler<'a> {
    fn base(self, level: usize) -> usize {
        self.fractal.rules.at(level - 1).largest()[self.axis]
    }

    /// The base of each digit after the first, from the bottom, when `merged` levels are taken as one.
    fn bases(self, merged: usize) -> impl Iterator<Item = usize> + Clone {
        let lowest = self.fractal.depth() - merged;
        (1..=lowest + 1).rev().map(move |level| self.base_of_digit(level, lowest))
    }

    /// The digit after the level `lowest` stands for all the levels that are left.
    fn base_of_digit(self, level: usize, lowest: usize) -> usize {
        if level <= lowest {
            self.base(level)
        } else {
            (level..=self.fractal.depth()).map(|level| self.base(level)).product()
        }
    }

    /// The number of cells.
    pub fn length(self, budget: &mut Budget) -> Result<BigUint, Error> {
        let fractal = self.fractal;
        let depth = self.fractal.depth();
        let cells = fractal.start.shape[self.axis];
        match (&fractal.lengths[self.axis], fractal.rules.list()) {
            (Some(lengths), _) => length(&lengths.start, 0..usize::MAX, &lengths.table[depth], budget),
            (None, [rule]) => {
                let base = rule.largest()[self.axis];
                // Big integers allocate as they work, so machine words are tried first.
                let word = base.checked_pow(depth as u32).and_then(|power| power.checked_mul(cells));
                budget.overhead(cost::convert(depth * base.ilog2() as usize / 64))?;
                Ok(word.map_or_else(|| BigUint::from(base).pow(depth as u32) * cells, BigUint::from))
            }
            (None, _) => self.coordinate(&[cells], 0, budget),
        }
    }

    /// By level, how long a symbol becomes, capped at `u64::MAX`. It is empty if some rule's blocks differ on this
    /// axis.
    pub fn even_lengths(self, budget: &mut Budget) -> Result<Vec<u64>, Error> {
        if self.fractal.lengths[self.axis].is_some() {
            return Ok(Vec::new());
        }
        let mut lengths = budget.filled(1u64, self.fractal.depth() + 1)?;
        for level in (0..self.fractal.depth()).rev() {
            lengths[level] = lengths[level + 1].saturating_mul(self.base(level + 1) as u64);
        }
        Ok(lengths)
    }

    /// How long `symbol` at `level` becomes, capped at `u64::MAX`. It is for an axis on which the blocks differ.
    pub fn uneven_length(self, level: usize, symbol: u8) -> u64 {
        let table =
            self.fractal.lengths[self.axis].as_ref().map(|lengths| &lengths.table[self.fractal.depth() - level]);
        table.and_then(|lengths| u64::try_from(&lengths[usize::from(symbol)]).ok()).unwrap_or(u64::MAX)
    }

    /// About how many substitutions can be made before some symbol becomes 2^`bits` cells long.
    #[expect(clippy::cast_precision_loss, reason = "these numbers are small")]
    pub fn levels_under(self, bits: u64) -> usize {
        if let Some(lengths) = &self.fractal.lengths[self.axis] {
            let is_short = |lengths: &&Vec<BigUint>| lengths.iter().all(|length| length.bits() <= bits);
            return lengths.table[1..=self.fractal.depth()].iter().take_while(is_short).count();
        }
        let sums = self.bases(0).skip(1).scan(0.0, |sum, base| {
            *sum += (base as f64).log2();
            Some(*sum)
        });
        sums.take_while(|&sum| sum < bits as f64).count()
    }

    /// A 0 for each digit of a path. [`Budget::filled`] would call `calloc`, which is slow for a short vector.
    fn zeros(self, merged: usize, budget: &mut Budget) -> Result<Vec<usize>, Error> {
        let mut digits = Vec::new();
        budget.pad(&mut digits, 0, self.fractal.depth() - merged + 2).map(|()| digits)
    }

    /// The path of a coordinate that is at most the length.
    pub fn path(self, coordinate: &BigUint, merged: usize, budget: &mut Budget) -> Result<Path, Error> {
        if *coordinate == BigUint::ZERO {
            return Ok(Path::default());
        }
        let mut digits = self.zeros(merged, budget)?;
        match &self.fractal.lengths[self.axis] {
            Some(lengths) => self.subtract(lengths, coordinate.clone(), &mut digits, budget)?,
            None => self.divide(coordinate.clone(), merged, &mut digits, budget)?,
        }
        Ok(Path::new(digits))
    }

    /// A path that is right down to `level`. Below that, it may tell only whether all its digits are 0.
    pub fn path_down_to(self, coordinate: &BigUint, level: usize, budget: &mut Budget) -> Result<Path, Error> {
        // Dividing finds the lowest digits first, so only subtracting can stop early.
        let skipped =
            if self.fractal.lengths[self.axis].is_some() { self.fractal.depth().saturating_sub(level) } else { 0 };
        self.path(coordinate, skipped, budget)
    }

    /// The paths of the first and the last cell of a span.
    pub fn paths(
        self,
        first: &BigUint,
        last: &BigUint,
        merged: usize,
        budget: &mut Budget,
    ) -> Result<[Path; 2], Error> {
        let path = self.path(first, merged, budget)?;
        let distance = usize::try_from(last - first).ok().filter(|&distance| distance < usize::MAX / 2);
        let (Some(mut carry), None, false) = (distance, &self.fractal.lengths[self.axis], path.0.is_empty()) else {
            return Ok([path, self.path(last, merged, budget)?]);
        };
        // When `last` is near `first`, adding the distance to the first path is quicker than dividing again.
        let mut digits = self.zeros(merged, budget)?;
        digits[..path.0.len()].copy_from_slice(&path.0);
        for (digit, base) in digits[1..].iter_mut().rev().zip(self.bases(merged)) {
            if carry == 0 {
                break;
            }
            (carry, *digit) = (*digit + carry).div_rem(&base);
        }
        digits[0] += carry;
        Ok([path, Path::new(digits)])
    }

    /// Finds digits from the bottom, as many at a time as fit in a machine word.
    fn divide(self, mut rest: BigUint, merged: usize, digits: &mut [usize], budget: &mut Budget) -> Result<(), Error> {
        budget.spend(cost::ITEM * digits.len() + cost::convert(words(&rest)))?;
        let mut bases = self.bases(merged);
        let mut at = digits.len();
        while at > 1 && rest != BigUint::ZERO {
            let mut taken = 0;
            let mut divisor = 1usize;
            let mut word = if let Ok(word) = usize::try_from(&rest) {
                taken = at - 1;
                rest = BigUint::ZERO;
                word
            } else {
                for base in bases.clone() {
                    let Some(product) = divisor.checked_mul(base) else { break };
                    taken += 1;
                    divisor = product;
                }
                let word;
                (rest, word) = rest.div_rem(&divisor.into());
                word.try_into().unwrap_or(0)
            };
            for base in bases.by_ref().take(taken) {
                at -= 1;
                if word > 0 {
                    (word, digits[at]) = (word / base, word % base);
                }
            }
            digits[0] = word;
        }
        digits[0] += usize::try_from(rest).unwrap_or(0);
        Ok(())
    }

    /// Finds digits from the top. At each level it subtracts the lengths of the symbols that lie before the coordinate.
    fn subtract(
        self,
        lengths: &Lengths,
        mut rest: BigUint,
        digits: &mut [usize],
        budget: &mut Budget,
    ) -> Result<(), Error> {
        let mut edge = &lengths.start;
        let (last, digits) = digits.split_last_mut().expect("a path has two digits");
        for (level, digit) in digits.iter_mut().enumerate() {
            // Only in the start can a coordinate lie past the last symbol.
            let mut end = edge.shape()[COLUMN] + usize::from(level == 0);
            while end - *digit > 1 {
                let middle = usize::midpoint(*digit, end);
                let before = length(edge, *digit..middle, &lengths.table[self.fractal.depth() - level], budget)?;
                if before <= rest { (rest, *digit) = (rest - before, middle) } else { end = middle }
            }
            if rest == BigUint::ZERO {
                break;
            }
            budget.spend(cost::JOB)?;
            edge = self.below(lengths, edge, level, *digit);
        }
        *last = rest.try_into().unwrap_or(usize::MAX);
        Ok(())
    }

    /// The edge of the block that replaces the symbol at `digit` of `edge`, which is at `level`.
    fn below<'l>(self, lengths: &'l Lengths, edge: &Histogram, level: usize, digit: usize) -> &'l Histogram {
        &lengths.edges[self.fractal.rules.phase(level)][edge.value([0, 0, digit]).unwrap_or(0) as usize]
    }

    /// The coordinate that has these digits, and zeros after them.
    pub fn coordinate(self, digits: &[usize], merged: usize, budget: &mut Budget) -> Result<BigUint, Error> {
        self.offset(digits, 0, merged, &mut Vec::new(), budget)
    }

    /// What the digits from the level `first` on add to a coordinate.
    ///
    /// Where blocks differ, `edges` holds the edge that each digit is a place in. Those before `first` must be right
    /// already, and the others are worked out.
    fn offset(
        self,
        digits: &[usize],
        first: usize,
        merged: usize,
        edges: &mut Vec<&'a Histogram>,
        budget: &mut Budget,
    ) -> Result<BigUint, Error> {
        let digit = |level: usize| digits.get(level).copied().unwrap_or(0);
        let lowest = self.fractal.depth() - merged;
        if let Some(lengths) = &self.fractal.lengths[self.axis] {
            let mut sum = BigUint::from(digit(lowest + 1));
            edges.truncate(first);
            for level in first..digits.len().min(lowest + 1) {
                let edge = edges
                    .last()
                    .map_or(&lengths.start, |above| self.below(lengths, above, level - 1, digit(level - 1)));
                sum += length(edge, 0..digit(level), &lengths.table[self.fractal.depth() - level], budget)?;
                edges.push(edge);
            }
            return Ok(sum);
        }
        // Digits are gathered in a machine word until it is full.
        let mut sum = BigUint::from(digit(first));
        let mut word = 0;
        let mut factor = 1usize;
        for level in first + 1..=lowest + 1 {
            let base = self.base_of_digit(level, lowest);
            if factor.checked_mul(base).is_none() {
                sum = sum * factor + word;
                word = 0;
                factor = 1;
            }
            word = word * base + digit(level);
            factor *= base;
        }
        sum = sum * factor + word;
        budget.spend(Steps(2) * (lowest + 1 - first) + cost::convert(words(&sum)) / 2).map(|()| sum)
    }
}

/// The coordinates of one path after another. Each costs only as much as the digits that have changed.
pub struct Odometer<'a> {
    ruler: Ruler<'a>,
    merged: usize,
    digits: Vec<usize>,
    edges: Vec<&'a Histogram>,
    coordinate: BigUint,
}

impl<'a> Odometer<'a> {
    pub fn new(ruler: Ruler<'a>, merged: usize) -> Self {
        Self { ruler, merged, digits: Vec::new(), edges: Vec::new(), coordinate: BigUint::ZERO }
    }

    /// The coordinate of a path whose digits before the level `first` are those of the previous path.
    pub fn advance(&mut self, digits: &[usize], first: usize, budget: &mut Budget) -> Result<BigUint, Error> {
        let Self { ruler, merged, edges, coordinate, .. } = self;
        // An update subtracts the old digits and adds the new ones. That beats starting afresh only if most digits
        // stay.
        if first <= self.digits.len() / 2 {
            *coordinate = ruler.offset(digits, 0, *merged, edges, budget)?;
            self.digits.clear();
        } else {
            *coordinate -= ruler.offset(&self.digits, first, *merged, edges, budget)?;
            *coordinate += ruler.offset(digits, first, *merged, edges, budget)?;
            self.digits.truncate(first);
        }
        self.digits.extend_from_slice(&digits[self.digits.len()..]);
        budget.spend(2 * cost::add(words(coordinate))).map(|()| coordinate.clone())
    }
}
