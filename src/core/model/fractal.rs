//! Rules applied to a start grid, and the names that its cells are seen under.

use std::sync::Arc;

use super::erasing::Erasing;
use super::ruler::{Lengths, Ruler};
use super::{AXES, Alphabet, COLUMN, Flaw, Grid, MAX_SYMBOLS, PLACES, Rule, Rules, Shape};
use crate::core::{Budget, Error, cost};

/// The grid that `depth` substitutions make from a start. The grid after `n` substitutions is *level* `n`.
///
/// The rules and the start hold *symbols*. What is seen of a cell is its symbol's *name*, which several may share.
#[derive(Debug, Clone, PartialEq)]
pub struct Fractal {
    pub(super) rules: Rules,
    pub(super) start: Grid,
    depth: usize,
    /// Behind a pointer, since a fractal is moved often and this is most of its bytes.
    naming: Arc<Naming>,
    /// The symbol that a mask draws with.
    pub(super) filled: Option<u8>,
    /// How long each symbol becomes, for each axis on which the blocks differ in size.
    pub(super) lengths: [Option<Arc<Lengths>>; AXES],
    /// If some block is empty. The rules and the start then depend on the depth.
    pub(super) erasing: Option<Erasing>,
}

#[derive(Debug, PartialEq)]
struct Naming {
    symbols: Alphabet,
    names: Alphabet,
    /// Each symbol's place in `names`.
    name_of: [u8; MAX_SYMBOLS],
    /// The set of the characters that were given no block, in an L-system.
    constants: u128,
}

impl Fractal {
    /// At depth 0, from parts that are already checked.
    pub(super) fn of(rules: impl Into<Arc<[Rule]>>, symbols: &Alphabet, constants: u128, start: Grid) -> Self {
        let rules = Rules::new(rules);
        let naming = Arc::new(Naming { symbols: *symbols, names: *symbols, name_of: PLACES, constants });
        Self { rules, start, depth: 0, naming, filled: None, lengths: [const { None }; AXES], erasing: None }
    }

    /// The same symbols and names at depth 0, under other rules and from another start.
    pub(super) fn with(&self, rules: Rules, start: Grid) -> Self {
        Self {
            rules,
            start,
            depth: 0,
            naming: self.naming.clone(),
            lengths: [const { None }; AXES],
            erasing: None,
            ..*self
        }
    }

    /// Like [`Self::with`], for a single rule.
    pub(in crate::core) fn with_rule(&self, rule: Rule, start: Grid) -> Self {
        self.with(Rules::new([rule]), start)
    }

    /// The same rules and start, substituted `depth` times.
    pub fn at_depth(mut self, depth: usize, budget: &mut Budget) -> Result<Self, Error> {
        self.depth = depth;
        self.erase_for(depth, budget)?;
        self.lengths = [const { None }; AXES];
        for axis in (0..AXES).filter(|&axis| !self.rules.is_even(axis)) {
            self.lengths[axis] = Some(Lengths::new(&self.rules, &self.start, depth, axis, budget)?.into());
        }
        Ok(self)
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
        Self { filled: self.filled.or(Some(self.start.cells[0])), ..self.with(self.rules.from(level), start) }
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
        let symbols = *self.symbols();
        let mut chosen = self.symbols().to_vec();
        for &(old, new) in renames {
            chosen[usize::from(symbols.place(old)?)] = new;
        }
        let names = Alphabet::new(chosen.iter().copied());
        let mut name_of = PLACES;
        for (place, &name) in name_of.iter_mut().zip(&chosen) {
            *place = names.place(name)?;
        }
        Ok(Self { naming: Arc::new(Naming { symbols, names, name_of, ..*self.naming }), ..self })
    }

    /// The rule for each step.
    pub fn rules(&self) -> &Rules {
        &self.rules
    }

    /// The grid at depth 0, as places in [`Self::symbols`].
    pub fn start(&self) -> &Grid {
        &self.start
    }

    /// The number of substitutions.
    pub fn depth(&self) -> usize {
        self.depth
    }

    /// About the bytes in its rules and its start.
    pub fn size(&self) -> usize {
        let bytes = |rule: &Rule| rule.cells().len() + 32 * usize::from(rule.symbols());
        self.start.cells.len() + self.rules.list().iter().map(bytes).sum::<usize>()
    }

    /// Whether it has one layer and one row at every depth.
    pub fn is_word(&self) -> bool {
        (0..=self.rules.period()).all(|level| self.widest(level)[..COLUMN].iter().all(|&side| side <= 1))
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

    /// Each symbol that an L-system gave no block, with its name.
    pub fn constants(&self) -> impl Iterator<Item = (u8, u8)> {
        let names = self.name_of().iter().map(|&place| self.alphabet()[usize::from(place)]);
        self.symbols().iter().copied().zip(names).filter(|(symbol, _)| self.naming.constants >> symbol & 1 == 1)
    }

    /// The names that cells are seen under.
    pub fn alphabet(&self) -> &Alphabet {
        &self.naming.names
    }

    /// For each symbol, the place of its name in [`Self::alphabet`].
    pub fn name_of(&self) -> &[u8] {
        &self.naming.name_of[..self.symbols().len()]
    }

    /// Whether every symbol that has a block grows, in the end, to hold a cell with this name.
    pub fn always_leads_to(&self, name: u8) -> bool {
        let mut children = [0u128; MAX_SYMBOLS];
        for (symbol, children) in (0..self.symbols().len() as u8).zip(&mut children) {
            let cells = self.rules.list().iter().flat_map(|rule| rule.block(symbol));
            *children = cells.fold(0, |set, cell| set | 1 << cell);
        }
        let mut leading =
            (0..).zip(self.name_of()).fold(0u128, |set, (symbol, &own)| set | u128::from(own == name) << symbol);
        for _ in self.name_of() {
            leading =
                (0..).zip(children).fold(leading, |set, (symbol, own)| set | u128::from(own & leading != 0) << symbol);
        }
        children.iter().all(|&own| own == 0 || own & leading != 0)
    }

    /// The place in [`Self::alphabet`] of what the fractal draws: a mask's filled symbol, or the start's first.
    pub fn figure(&self) -> u8 {
        self.name_of()[usize::from(self.filled.unwrap_or(self.start.cells[0]))]
    }
}
