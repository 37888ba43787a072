//! The ways to define a fractal, each with its checks.

use std::sync::Arc;

use super::ending::Ending;
use super::fractal::Naming;
use super::symbol::FOREIGN;
use super::{Alphabet, COLUMN, Flaw, Fractal, Grid, Rule, SLACK, constants, fit, is_symbol, may_be_constant};

/// The most cells in a block or a start.
pub const MAX_GRID_CELLS: usize = 1 << 20;
/// The greatest side of the carpet's block.
pub const MAX_CARPET_SIDE: usize = 64;

/// Rules that lack only a start.
pub struct Definition {
    rules: Vec<Rule>,
    /// The rule that follows the last step.
    then: Option<Rule>,
    /// The symbols that `then` has a block for.
    then_keys: Alphabet,
    symbols: Alphabet,
    /// The symbols that `then` writes, or else all of them.
    written: Alphabet,
    repeats: bool,
    /// The symbols that the first rule has a block for.
    first_keys: Alphabet,
    /// A symbol whose block is empty.
    erased: Option<u8>,
    /// The symbol that masks draw with.
    filled: Option<u8>,
    /// The set of the characters that were given no block, in an L-system.
    constants: u128,
}

/// One rule as it is written: a block for each of some distinct symbols.
pub type Blocks = Vec<(u8, Grid)>;

fn keys(blocks: &Blocks) -> Alphabet {
    Alphabet::new(blocks.iter().map(|(symbol, _)| *symbol))
}

fn written(blocks: &Blocks) -> impl Iterator<Item = u8> + Clone {
    Alphabet::seen(blocks.iter().flat_map(|(_, block)| block.cells()))
}

/// A rule in which each symbol is its place among `symbols`.
fn rule_of(blocks: &Blocks, symbols: &Alphabet) -> Rule {
    let places = symbols.places();
    let block = |symbol: &u8| blocks.iter().find(|(key, _)| key == symbol).map(|(_, block)| block);
    let cells = symbols.iter().filter_map(block).flat_map(Grid::cells).map(|&cell| places[usize::from(cell)]);
    Rule::new(symbols.iter().map(|symbol| block(symbol).map(Grid::shape).unwrap_or_default()), cells.collect())
}

impl Definition {
    /// Takes a rule for each step. Unless the list `repeats`, the symbols that the last rule writes need no block.
    pub fn of_rules(list: &[Blocks], repeats: bool) -> Result<Self, Flaw> {
        check_sizes(list.iter().flatten().map(|(_, block)| block))?;
        let mut symbols: Vec<u8> = list.iter().flatten().map(|(symbol, _)| *symbol).collect();
        for (step, blocks) in list.iter().enumerate() {
            let is_last = step + 1 == list.len() && !repeats;
            let known = keys(&list[(step + 1) % list.len()]);
            let written = written(blocks);
            match written.clone().find(|&cell| if is_last { !is_symbol(cell) } else { !known.contains(&cell) }) {
                Some(symbol) if list.len() == 1 || is_last => {
                    return Err(Flaw::UnknownSymbol { symbol, known: known.to_vec() });
                }
                Some(symbol) => return Err(Flaw::NoBlock { symbol, step, next: (step + 1) % list.len() }),
                None => symbols.extend(written),
            }
        }
        let symbols = Alphabet::new(symbols);
        let rules = list.iter().map(|blocks| rule_of(blocks, &symbols)).collect();
        let erased = list.iter().flatten().find(|(_, block)| block.is_empty()).map(|&(symbol, _)| symbol);
        Self { first_keys: keys(&list[0]), erased, repeats, ..Self::of(rules, symbols) }.erasing_only_in_a_word()
    }

    fn of(rules: Vec<Rule>, symbols: Alphabet) -> Self {
        let [written, first_keys, then_keys] = [symbols; 3];
        Self {
            rules,
            then: None,
            then_keys,
            symbols,
            written,
            repeats: true,
            first_keys,
            erased: None,
            filled: None,
            constants: 0,
        }
    }

    fn erasing_only_in_a_word(self) -> Result<Self, Flaw> {
        let flaw = self.erased.filter(|_| !self.is_word()).map(|symbol| Flaw::ErasedInGrid { symbol });
        flaw.map_or(Ok(self), Err)
    }

    /// Like [`Self::of_rules`], for a word whose constants need no block. Each gets one that keeps it, also in `list`.
    pub fn of_l_system(list: &mut [Blocks], repeats: bool, start: &Grid) -> Result<Self, Flaw> {
        let constants = constants::add_blocks(list, repeats, start);
        Ok(Self { constants, ..Self::of_rules(list, repeats)? })
    }

    /// Adds one more rule after the last step. That rule needs a block for each symbol that the rules write, but for an
    /// L-system's constants.
    pub fn then(self, mut blocks: Blocks) -> Result<Self, Flaw> {
        check_sizes(blocks.iter().map(|(_, block)| block))?;
        let given = keys(&blocks);
        let constants = given.iter().fold(self.constants, |set, key| set & !(1 << key));
        let is_constant = |symbol: &u8| constants >> symbol & 1 == 1 && may_be_constant(*symbol);
        let mut met = Alphabet::seen(self.rules.iter().flat_map(Rule::cells).map(|&at| &self.symbols[usize::from(at)]));
        if let Some(symbol) = met.find(|symbol| !given.contains(symbol) && !is_constant(symbol)) {
            return Err(Flaw::NoLastBlock { symbol });
        }
        blocks.extend(self.symbols.iter().filter(|symbol| is_constant(symbol)).map(|&kept| (kept, Grid::single(kept))));

        let written = Alphabet::new(written(&blocks));
        let symbols = Alphabet::new([&*self.symbols, &given, &written].concat());
        let places = symbols.places();
        let moved = |old: u8| places[usize::from(self.symbols[usize::from(old)])];
        let widened = |rule: &Rule| {
            let shape = |&symbol: &u8| self.symbols.place(symbol).map(|old| rule.shape(old)).unwrap_or_default();
            Rule::new(symbols.iter().map(shape), rule.cells().iter().map(|&cell| moved(cell)).collect())
        };
        let erased = self.erased.or(blocks.iter().find(|(_, block)| block.is_empty()).map(|&(symbol, _)| symbol));
        let rules = self.rules.iter().map(widened).collect();
        let then = Some(rule_of(&blocks, &symbols));
        Self {
            rules,
            then,
            then_keys: keys(&blocks),
            symbols,
            written,
            erased,
            filled: self.filled.map(moved),
            constants,
            ..self
        }
        .erasing_only_in_a_word()
    }

    /// A mask for each step. `filled` becomes the mask, whose every other cell is `blank`, and `blank` stays blank.
    pub fn of_masks(masks: &[Grid], blank: u8, filled: u8) -> Result<Self, Flaw> {
        check_sizes(masks.iter())?;
        if masks.iter().all(|mask| mask.cells.len() == 1) {
            return Err(Flaw::MaskOfOneCell);
        }
        let symbols = Alphabet::new([blank, filled]);
        let blank_place = symbols.place(blank)?;
        let filled_place = symbols.place(filled)?;
        let rule = |mask: &Grid| {
            let mut cells = vec![blank_place; 2 * mask.cells.len()];
            for (cell, &drawn) in cells[usize::from(filled_place) * mask.cells.len()..].iter_mut().zip(&mask.cells) {
                *cell = if drawn == blank { blank_place } else { filled_place };
            }
            Rule::new([mask.shape; 2], cells)
        };
        Ok(Self { filled: Some(filled_place), ..Self::of(masks.iter().map(rule).collect(), symbols) })
    }

    /// The symbols of all its rules.
    pub fn symbols(&self) -> &Alphabet {
        &self.symbols
    }

    /// Whether every block is one row.
    pub fn is_word(&self) -> bool {
        self.rules.iter().chain(&self.then).all(|rule| rule.largest()[..COLUMN].iter().all(|&side| side <= 1))
    }

    /// The fractal at depth 0. A [`Flaw::Misfit`] is the fault of the rules or of `then`, and any other flaw is the
    /// fault of `start`.
    pub fn started(self, start: &Grid) -> Result<Fractal, Flaw> {
        let Self { mut rules, mut then, then_keys, symbols, written, repeats, first_keys, erased, filled, constants } =
            self;
        check_size(start)?;
        let mut places = [FOREIGN; 256];
        first_keys.iter().try_for_each(|&key| symbols.place(key).map(|place| places[usize::from(key)] = place))?;
        let cells: Vec<u8> = start.cells.iter().map(|&cell| places[usize::from(cell)]).collect();
        if let Some(index) = cells.iter().position(|&place| place == FOREIGN) {
            return Err(start.foreign(index, &first_keys));
        }
        let unfinished =
            then.as_ref().and_then(|_| Alphabet::seen(start.cells.iter()).find(|at| !then_keys.contains(at)));
        let start = Arc::new(Grid { shape: start.shape, cells });
        if erased.is_some() && !start.is_row() {
            return Err(Flaw::RowsUnderErasing);
        }

        let is_even = rules.iter().chain(&then).all(|rule| (0..3).all(|axis| rule.side(axis).is_some()));
        // Cutting a list down to its period makes it repeat. Unequal blocks that fit in one pass through the list may
        // clash in the next, so a list that has them is cut only if it repeats anyway.
        if is_even || repeats {
            rules.truncate(shortest_period(&rules));
        }
        if !is_even && erased.is_none() {
            // A block that is never reached need not fit, so it must never be expanded.
            let reached = fit::check(&rules, then.as_ref(), &start, repeats, &symbols)?;
            let only = |rule: &Rule, set: u128| {
                rule.mapped(|at, block| if set >> at & 1 == 1 { block } else { Grid::default() })
            };
            rules.iter_mut().zip(&reached).for_each(|(rule, &set)| *rule = only(rule, set));
            then = then.map(|then| only(&then, reached.iter().fold(0, |all, set| all | set)));
        }
        let naming = Naming::new(symbols, written, &written, constants)?;
        if erased.is_none() && then.is_none() {
            return Ok(Fractal { filled, ..Fractal::of(rules, naming, start) });
        }
        // Erasing may drop the start's first cell at some depths, so record it now for `Fractal::figure`.
        let filled = filled.or(Some(start.cells[0]));
        let ending = Ending::new(rules, then, erased.is_some(), start.clone(), unfinished);
        let fractal = Fractal::of(ending.rules(), naming, start);
        Ok(Fractal { filled, ending: Some(ending), ..fractal })
    }
}

/// The length of the shortest list that gives `rules` when repeated. It is 1 if all the rules are equal.
fn shortest_period(rules: &[Rule]) -> usize {
    let repeats_after =
        |&period: &usize| rules.len().is_multiple_of(period) && rules[period..] == rules[..rules.len() - period];
    (1..rules.len()).find(repeats_after).unwrap_or(rules.len())
}

fn check_size(grid: &Grid) -> Result<(), Flaw> {
    let count = grid.cells.len();
    if count > MAX_GRID_CELLS { Err(Flaw::TooManyCells { count, limit: MAX_GRID_CELLS }) } else { Ok(()) }
}

/// Refuses a block that is too large, and a rule with no blocks.
fn check_sizes<'a>(blocks: impl Iterator<Item = &'a Grid>) -> Result<(), Flaw> {
    match blocks.max_by_key(|block| block.cells.len()) {
        None => Err(Flaw::NoSymbols),
        Some(largest) => check_size(largest),
    }
}

impl Fractal {
    /// Baekjoon 1030: `0` becomes a square of side `side` with a `centre` of `1`, and `1` becomes all `1`.
    pub fn carpet(side: usize, centre: usize) -> Result<Self, Flaw> {
        if !(3..=MAX_CARPET_SIDE).contains(&side) {
            return Err(Flaw::CarpetSide { side, limit: MAX_CARPET_SIDE });
        }
        if !(1..=side - 2).contains(&centre) || !(side - centre).is_multiple_of(2) {
            return Err(Flaw::CarpetCentre { side, centre });
        }
        let hole = (side - centre) / 2..usize::midpoint(side, centre);
        let mut cells = Vec::new();
        cells.reserve_exact(2 * side * side + SLACK);
        cells.resize(side * side, 0);
        hole.clone().for_each(|row| cells[row * side..][hole.clone()].fill(1));
        cells.resize(2 * side * side, 1);
        Ok(Self::of([Rule::new([[1, side, side]; 2], cells)], Naming::plain(Alphabet::new(*b"01")), Grid::single(0)))
    }

    /// Cantor dust: `X` becomes `X.X/.../X.X`, and `.` becomes all `.`.
    pub fn cantor() -> Self {
        let mut cells = Vec::with_capacity(18 + SLACK);
        cells.extend([[0; 9], [1, 0, 1, 0, 0, 0, 1, 0, 1]].as_flattened());
        let mut dust =
            Self::of([Rule::new([[1, 3, 3]; 2], cells)], Naming::plain(Alphabet::new(*b".X")), Grid::single(1));
        dust.filled = Some(1);
        dust
    }
}
