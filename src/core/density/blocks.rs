//! What any part of a block holds, and how many counted cells lie below each symbol at each level.
//!
//! A symbol *matters* if it is counted, or can ever become a cell that is. The symbols that matter are renumbered from
//! 0 and the others are ignored, so counting a mask's filled cells needs just one symbol.

use std::borrow::Cow;

use super::Boxes;
use super::coarse::coarser;
use crate::core::histogram::{FEW_VALUES, Histogram};
use crate::core::model::{MAX_SYMBOLS, Shape, volume};
use crate::core::num::Number;
use crate::core::{Budget, Error, Fractal, Steps, cost};

pub struct Blocks<'a> {
    /// The fractal, with several levels merged into one rule where that is quicker.
    pub fractal: Cow<'a, Fractal>,
    /// The steps to visit one corner of a box: to fetch the corner's block, and the bands' counts for it.
    pub visit_price: Steps,
    /// How many symbols each histogram is asked to keep a count for, even if they do not occur: all that matter if they
    /// are few, and otherwise 0.
    pub expected: usize,
    /// For each symbol that matters: whether it is itself counted.
    counted: Vec<bool>,
    /// The histogram of the start, and then that of each block, by phase and symbol.
    histograms: Vec<Histogram>,
}

impl<'a> Blocks<'a> {
    pub fn new(fractal: &'a Fractal, Boxes { shape, of }: Boxes, budget: &mut Budget) -> Result<Self, Error> {
        let fractal = coarser(fractal, volume(shape), budget)?.map_or(Cow::Borrowed(fractal), Cow::Owned);
        let rules = fractal.rules().list();
        let names = fractal.name_of();
        budget.spend(Steps::of(fractal.size()))?;
        let children =
            |symbol: u8| rules.iter().flat_map(|rule| rule.block(symbol)).fold(0u128, |set, cell| set | 1 << cell);
        let children: Vec<_> = (0..names.len() as u8).map(children).collect();
        let counted = (0..).zip(names).fold(0u128, |set, (symbol, &name)| set | u128::from(name == of) << symbol);
        let with_parents =
            |set| (0..).zip(&children).fold(set, |all, (at, cells)| all | u128::from(cells & set != 0) << at);
        let all = names.iter().fold(counted, |set, _| with_parents(set));
        let symbols: Vec<u8> = (0..names.len() as u8).filter(|symbol| all >> symbol & 1 == 1).collect();

        let mut numbers = [Histogram::NOTHING; MAX_SYMBOLS];
        symbols.iter().zip(0..).for_each(|(&symbol, number)| numbers[usize::from(symbol)] = number);
        let expected = if symbols.len() <= FEW_VALUES { symbols.len() } else { 0 };
        let histogram = |(shape, cells): (Shape, &[u8])| {
            budget.hold(size_of::<u32>() * cells.len())?;
            Histogram::new(shape, cells.iter().map(|&cell| numbers[usize::from(cell)]).collect(), expected, budget)
        };
        let blocks =
            rules.iter().flat_map(|rule| symbols.iter().map(|&symbol| (rule.shape(symbol), rule.block(symbol))));
        let start = (fractal.start().shape(), fractal.start().cells());
        let histograms = [start].into_iter().chain(blocks).map(histogram).collect::<Result<_, _>>()?;

        let visit_price = (3 + 2 * (symbols.len() / 8)) * cost::ITEM;
        let counted = symbols.iter().map(|symbol| counted >> symbol & 1 == 1).collect();
        Ok(Self { fractal, visit_price, expected, counted, histograms })
    }

    /// The number of symbols that matter.
    #[inline]
    pub fn symbols(&self) -> usize {
        self.counted.len()
    }

    /// By symbol, the histograms of the blocks that the digits at `level` index. Level 0 has only the start's.
    #[inline]
    pub fn at(&self, level: usize) -> &[Histogram] {
        match level.checked_sub(1) {
            Some(above) => &self.histograms[1 + self.fractal.rules().phase(above) * self.symbols()..][..self.symbols()],
            None => &self.histograms[..1],
        }
    }

    /// By level, and then by symbol: the counted cells below one cell.
    pub fn totals<N: Number>(&self, budget: &mut Budget) -> Result<Vec<N>, Error> {
        let depth = self.fractal.depth();
        let symbols = self.symbols();
        let mut totals = budget.filled(N::default(), (depth + 1) * symbols)?;
        totals[depth * symbols..]
            .iter_mut()
            .zip(&self.counted)
            .filter(|(_, is)| **is)
            .for_each(|(total, _)| *total = N::one());
        for level in (0..depth).rev() {
            let (totals, below) = totals[level * symbols..].split_at_mut(symbols);
            for (total, block) in totals.iter_mut().zip(self.at(level + 1)) {
                block.totals().iter().for_each(|&(child, cells)| total.add_times(&below[child as usize], cells));
                budget.spend(cost::ITEM + block.totals().len() * (Steps(1) + total.price()))?;
                budget.hold(total.bytes() - size_of::<N>())?;
            }
        }
        Ok(totals)
    }
}
