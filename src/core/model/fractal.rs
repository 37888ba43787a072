//! Rules applied to a start grid, and the names that its cells are seen under.

use std::sync::Arc;

use super::ending::Ending;
use super::ruler::{Lengths, Ruler};
use super::{AXES, Alphabet, COLUMN, Flaw, Grid, MAX_SYMBOLS, PLACES, Rule, Rules, Shape};
use crate::core::{Budget, Error, cost};

/// The grid that `depth` substitutions make from a start. The grid after `n` substitutions is *level* `n`.
///
/// The rules and the start hold *symbols*. What is seen of a cell is its symbol's *name*, which several may share.
#[derive(Debug, Clone, PartialEq)]
pub struct Fractal {
    pub(super) rules: Rules,
    pub(super) start: Arc<Grid>,
    pub(super) depth: usize,
    /// Behind a pointer, since a fractal is moved often and this is most of its bytes.
    pub(super) naming: Arc<Naming>,
    /// The symbol that a mask draws with.
    pub(super) filled: Option<u8>,
    /// How long each symbol becomes, for each axis on which the blocks differ in size.
    pub(super) lengths: [Option<Arc<Lengths>>; AXES],
    /// If some block is empty, or there is a `then`. The rules and the start then depend on the depth.
    pub(super) ending: Option<Ending>,
}

#[derive(Debug, PartialEq)]
pub(super) struct Naming {
    symbols: Alphabet,
    /// The symbols that can stand at the last level. That is all of them, unless there is a `then`.
    written: Alphabet,
    names: Alphabet,
    /// Each symbol's place in `names`. It is 0 for one that is not written.
    name_of: [u8; MAX_SYMBOLS],
    /// The set of the characters that were given no block, in an L-system.
    constants: u128,
}

impl Naming {
    /// Every symbol is seen, under its own name.
    pub fn plain(symbols: Alphabet) -> Self {
        Self { symbols, written: symbols, names: symbols, name_of: PLACES, constants: 0 }
    }

    /// `chosen` has a name for each of the `written` symbols.
    pub fn new(symbols: Alphabet, written: Alphabet, chosen: &[u8], constants: u128) -> Result<Self, Flaw> {
        let names = Alphabet::new(chosen.iter().copied());
        let mut name_of = [0; MAX_SYMBOLS];
        for (&symbol, &name) in written.iter().zip(chosen) {
            name_of[usize::from(symbols.place(symbol)?)] = names.place(name)?;
        }
        Ok(Self { symbols, written, names, name_of, constants })
    }
}

impl Fractal {
    /// At depth 0, from parts that are already checked.
    pub(super) fn of(rules: impl Into<Arc<[Rule]>>, naming: Naming, start: impl Into<Arc<Grid>>) -> Self {
        let lengths = [const { None }; AXES];
        Self {
            rules: Rules::new(rules),
            start: start.into(),
            depth: 0,
            naming: naming.into(),
            filled: None,
            lengths,
            ending: None,
        }
    }

    /// The same symbols and names at depth 0, under other rules and from another start.
    pub(super) fn with(&self, rules: Rules, start: impl Into<Arc<Grid>>) -> Self {
        let lengths = [const { None }; AXES];
        Self {
            rules,
            start: start.into(),
            depth: 0,
            naming: self.naming.clone(),
            filled: self.filled,
            lengths,
            ending: None,
        }
    }

    /// Like [`Self::with`], for a single rule.
    pub(in crate::core) fn with_rule(&self, rule: Rule, start: Grid) -> Self {
        self.with(Rules::new([rule]), start)
    }

    /// The same rules and start, substituted `depth` times and then by any `then`.
    pub fn at_depth(self, depth: usize, budget: &mut Budget) -> Result<Self, Error> {
        let mut grown = self.unmeasured_at(depth, budget)?;
        for axis in (0..AXES).filter(|&axis| !grown.rules.is_even(axis)) {
            grown.lengths[axis] = Some(Lengths::new(&grown.rules, &grown.start, grown.depth, axis, budget)?.into());
        }
        Ok(grown)
    }

    /// Like [`Self::at_depth`], but with no tables of lengths. It is for work that needs no coordinates of cells.
    pub fn unmeasured_at(mut self, depth: usize, budget: &mut Budget) -> Result<Self, Error> {
        self.depth = depth + self.extra_levels();
        self.end_at(self.depth, budget)?;
        self.lengths = [const { None }; AXES];
        Ok(self)
    }

    /// What [`Self::at_depth`] gives for a lesser `depth`, if this one's rules and lengths serve for that too. A
    /// symbol's length depends only on the steps below it.
    pub fn shallower(&self, depth: usize) -> Option<Self> {
        let levels = self.steps().checked_sub(depth)?;
        Some(Self { rules: self.rules.shallower(levels)?, depth: self.depth - levels, ..self.clone() })
    }

    /// The fractal that the remaining substitutions make of `start`, which is a grid at `level` that holds places in
    /// [`Self::symbols`].
    pub(in crate::core) fn restarted(&self, start: Grid, level: usize, budget: &mut Budget) -> Result<Self, Error> {
        let mut lengths = [const { None }; AXES];
        for (axis, old) in self.lengths.iter().enumerate() {
            lengths[axis] = old.as_ref().map(|old| old.restarted(&start, axis, budget).map(Arc::new)).transpose()?;
        }
        Ok(Self { depth: self.depth - level, lengths, ..self.with(self.rules.from(level), start) })
    }

    /// A fractal at depth 0 that begins from `start`, with the rules from `level` on. [`Self::figure`] does not change.
    pub(in crate::core) fn begun_at(&self, start: Grid, level: usize) -> Self {
        Self { filled: self.filled.or(self.start.cells.first().copied()), ..self.with(self.rules.from(level), start) }
    }

    /// The grid mirrored so that `axis` and the columns change places.
    pub(in crate::core) fn turned(&self, axis: usize, budget: &mut Budget) -> Result<Self, Error> {
        budget.hold(3 * self.size())?;
        budget.spend(cost::ITEM * self.size())?;
        let rules = self.rules.mapped(|rule| rule.mapped(|_, block| block.turned(axis)));
        let mut lengths = self.lengths.clone();
        lengths.swap(axis, COLUMN);
        Ok(Self { depth: self.depth, lengths, ..self.with(rules, self.start.turned(axis)) })
    }

    /// The same grid with some of its symbols given new names, all at once.
    pub fn renamed(self, renames: &[(u8, u8)]) -> Result<Self, Flaw> {
        let Naming { symbols, written, constants, .. } = *self.naming;
        let mut chosen = written.to_vec();
        for &(old, new) in renames {
            chosen[usize::from(written.place(old)?)] = new;
        }
        Ok(Self { naming: Naming::new(symbols, written, &chosen, constants)?.into(), ..self })
    }

    /// The rule for each step.
    pub fn rules(&self) -> &Rules {
        &self.rules
    }

    /// The grid at depth 0, as places in [`Self::symbols`].
    pub fn start(&self) -> &Grid {
        &self.start
    }

    /// The depth that was asked for, which does not count `then`.
    pub fn steps(&self) -> usize {
        self.depth - self.extra_levels()
    }

    /// The number of substitutions, with `then`.
    pub fn depth(&self) -> usize {
        self.depth
    }

    /// About the bytes in its rules and its start.
    pub fn size(&self) -> usize {
        let bytes = |rule: &Rule| rule.cells().len() + 32 * usize::from(rule.symbols());
        self.start.cells.len() + self.rules.list().iter().map(bytes).sum::<usize>()
    }

    /// A bound on the bits of its width.
    #[inline]
    pub fn most_length_bits(&self) -> u64 {
        let bits = |cells: usize| u64::from(usize::BITS - cells.leading_zeros());
        let longest = self.rules.list().iter().map(|rule| rule.largest()[COLUMN]).max().unwrap_or(1);
        bits(self.start.shape[COLUMN]) + self.depth as u64 * bits(longest)
    }

    /// Whether it has one layer and one row at every depth.
    pub fn is_word(&self) -> bool {
        let mut shapes = self.rules.list().iter().chain(self.then()).map(Rule::largest).chain([self.start.shape]);
        shapes.all(|shape| shape[..COLUMN].iter().all(|&side| side <= 1))
    }

    /// On each axis, a number that every digit at `level` is below: the side of the start, or of the largest block.
    pub(in crate::core) fn widest(&self, level: usize) -> Shape {
        level.checked_sub(1).map_or(self.start.shape, |above| self.rules.at(above).largest())
    }

    pub(in crate::core) fn ruler(&self, axis: usize) -> Ruler<'_> {
        Ruler { fractal: self, axis }
    }

    /// The symbols of its rules, before any is renamed.
    pub fn symbols(&self) -> &Alphabet {
        &self.naming.symbols
    }

    /// The place in [`Self::alphabet`] of a symbol's name, if the symbol can stand at the last level.
    pub(in crate::core) fn seen_as(&self, symbol: u8) -> Option<u8> {
        let Naming { symbols, written, name_of, .. } = &*self.naming;
        written.contains(&symbols[usize::from(symbol)]).then_some(name_of[usize::from(symbol)])
    }

    /// Each symbol that an L-system gave no block, with its name.
    pub fn constants(&self) -> impl Iterator<Item = (u8, u8)> {
        let constants =
            (0..).zip(self.symbols().iter()).filter(|&(_, symbol)| self.naming.constants >> symbol & 1 == 1);
        constants.filter_map(|(place, &symbol)| Some((symbol, self.alphabet()[usize::from(self.seen_as(place)?)])))
    }

    /// The names that cells are seen under.
    pub fn alphabet(&self) -> &Alphabet {
        &self.naming.names
    }

    /// For each symbol, the place of its name in [`Self::alphabet`].
    pub fn name_of(&self) -> &[u8] {
        &self.naming.name_of[..self.symbols().len()]
    }

    /// What is seen of a symbol after the last step: its name, or those in its block of `then`.
    fn last_names(&self, symbol: u8) -> impl Iterator<Item = u8> {
        let cells = self.then().map_or(&PLACES[symbol.into()..=symbol.into()], |then| then.block(symbol));
        cells.iter().map(|&cell| self.name_of()[usize::from(cell)])
    }

    /// A set of `symbols`, with all that lead to one of them under some `rules`.
    pub(in crate::core) fn ancestors_of(&self, symbols: u128, rules: &[Rule]) -> u128 {
        let children = children_under(rules);
        let all = &PLACES[..self.symbols().len()];
        let with_parent = |set: u128, &at: &u8| set | u128::from(children[usize::from(at)] & set != 0) << at;
        all.iter().fold(symbols, |set, _| all.iter().fold(set, with_parent))
    }

    /// Whether every symbol that has a block grows, in the end, to hold a cell with this name.
    pub fn always_leads_to(&self, name: u8) -> bool {
        let rules = &self.rules.list()[..self.rules.period()];
        let shows = |&&symbol: &&u8| self.last_names(symbol).any(|own| own == name);
        let showing = PLACES[..self.symbols().len()].iter().filter(shows).fold(0, |set, symbol| set | 1 << symbol);
        let leading = self.ancestors_of(showing, rules);
        children_under(rules).iter().all(|&own| own == 0 || own & leading != 0)
    }

    /// The place in [`Self::alphabet`] of the cells that stand for empty space: a mask's blank, or else the first of
    /// two or more names.
    pub fn empty_name(&self) -> Option<u8> {
        let of_mask = self.filled.filter(|_| self.then().is_none()).map(|_| u8::from(self.figure() == 0));
        (self.alphabet().len() > 1).then_some(of_mask.unwrap_or(0))
    }

    /// The place in [`Self::alphabet`] of what the fractal draws: a mask's filled symbol, or the start's first, or
    /// under a `then` the first cell of that symbol's block.
    pub fn figure(&self) -> u8 {
        self.last_names(self.filled.unwrap_or_else(|| self.start.cells[0])).next().unwrap_or(0)
    }
}

/// By symbol: the set of those in its blocks under any of the `rules`.
fn children_under(rules: &[Rule]) -> [u128; MAX_SYMBOLS] {
    let mut children = [0; MAX_SYMBOLS];
    for rule in rules {
        children.iter_mut().zip(rule.children()).for_each(|(all, more)| *all |= more);
    }
    children
}
