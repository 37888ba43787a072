//! A rule applied to a start grid, and the ways to make one.

use num_bigint::BigUint;

use super::grid::by_columns;
use super::rule::check_block_size;
use super::{Alphabet, Flaw, Grid, MAX_BLOCK_SIDE, MAX_SYMBOLS, PLACES, Rule, Set};
use crate::core::num::{Digits, counter_words};

/// The most cells in a start.
const MAX_START_CELLS: usize = 1 << 20;

/// The grid that `depth` substitutions make from a start.
///
/// The rule and the start hold *symbols*. What is seen of a cell is its symbol's *name*, which several may share.
#[derive(Debug, Clone)]
pub struct Fractal {
    rule: Rule,
    start: Grid,
    depth: usize,
    names: Alphabet,
    /// Each symbol's place in `names`.
    name_of: [u8; MAX_SYMBOLS],
    /// The symbol that a mask draws with.
    solid: Option<u8>,
}

impl Fractal {
    /// Any rule, started from a grid of its symbols.
    pub fn new(rule: Rule, start: &Grid, depth: usize) -> Result<Self, Flaw> {
        Self::from_symbol(rule, 0, depth).started_from(start)
    }

    fn from_symbol(rule: Rule, start: u8, depth: usize) -> Self {
        Self { names: *rule.alphabet(), rule, start: Grid::single(start), depth, name_of: PLACES, solid: None }
    }

    /// Baekjoon 1030: `0` becomes a square of side `side` with a `centre` of `1`, and `1` becomes all `1`.
    pub fn carpet(side: usize, centre: usize, depth: usize) -> Result<Self, Flaw> {
        if !(3..=MAX_BLOCK_SIDE).contains(&side) {
            return Err(Flaw::CarpetSide { side, limit: MAX_BLOCK_SIDE });
        }
        if !(1..=side - 2).contains(&centre) || !(side - centre).is_multiple_of(2) {
            return Err(Flaw::CarpetCentre { side, centre });
        }
        let hole = (side - centre) / 2..usize::midpoint(side, centre);
        let cell = |symbol, row, column| symbol | u8::from(hole.contains(&row) && hole.contains(&column));
        Ok(Self::from_symbol(Rule::from_fn(Alphabet::new(*b"01"), side, side, cell), 0, depth))
    }

    /// Cantor dust: `X` becomes `X.X/.../X.X`, and `.` becomes all `.`.
    pub fn cantor(depth: usize) -> Self {
        let cell = |symbol, row, column| symbol & u8::from(row != 1 && column != 1);
        Self { solid: Some(1), ..Self::from_symbol(Rule::from_fn(Alphabet::new(*b".X"), 3, 3, cell), 1, depth) }
    }

    /// Starts as `solid`, which becomes the mask. Any other cell of the mask is `blank`, which becomes all `blank`.
    pub fn mask(mask: &Grid, blank: u8, solid: u8, depth: usize) -> Result<Self, Flaw> {
        check_block_size(mask)?;
        let alphabet = Alphabet::new([blank, solid]);
        let (blank_place, solid_place) = (alphabet.place(blank)?, alphabet.place(solid)?);
        let cell = |symbol, row, column| {
            if symbol == solid_place && mask.cells[row * mask.width + column] != blank {
                solid_place
            } else {
                blank_place
            }
        };
        let rule = Rule::from_fn(alphabet, mask.height, mask.width, cell);
        Ok(Self { solid: Some(solid_place), ..Self::from_symbol(rule, solid_place, depth) })
    }

    /// The same rule, started from a grid of its own symbols.
    pub fn started_from(self, start: &Grid) -> Result<Self, Flaw> {
        if start.cells.len() > MAX_START_CELLS {
            return Err(Flaw::TooManyCells { count: start.cells.len(), limit: MAX_START_CELLS });
        }
        let alphabet = self.rule.alphabet();
        let place = |(index, &cell)| alphabet.place(alphabet.meaning(cell)).map_err(|_| start.foreign(index, alphabet));
        let cells = start.cells.iter().enumerate().map(place).collect::<Result<_, _>>()?;
        Ok(Self { start: Grid { cells, ..*start }, ..self })
    }

    /// The same rule and names, from a start that already holds places.
    pub(in crate::core) fn restarted(&self, start: Grid, depth: usize) -> Self {
        Self { rule: self.rule.clone(), start, depth, ..*self }
    }

    /// The grid mirrored in its main diagonal.
    pub(in crate::core) fn transposed(&self) -> Self {
        let Grid { height, width, ref cells } = self.start;
        let cells = by_columns(cells, width);
        Self { rule: self.rule.transposed(), start: Grid { height: width, width: height, cells }, ..*self }
    }

    /// The same grid with some of the rule's symbols given new names, all at once.
    pub fn renamed(mut self, renames: &[(u8, u8)]) -> Result<Self, Flaw> {
        let mut names = self.rule.alphabet().to_vec();
        for &(old, new) in renames {
            names[usize::from(self.rule.alphabet().place(old)?)] = new;
        }
        self.names = Alphabet::new(names.iter().copied());
        for (place, &name) in self.name_of.iter_mut().zip(&names) {
            *place = self.names.place(name)?;
        }
        Ok(self)
    }

    /// The substitution.
    pub fn rule(&self) -> &Rule {
        &self.rule
    }

    /// The grid at depth 0, as places in the rule's alphabet.
    pub fn start(&self) -> &Grid {
        &self.start
    }

    /// The number of substitutions.
    pub fn depth(&self) -> usize {
        self.depth
    }

    /// The grid's height and width after `depth` substitutions.
    pub fn size_at(&self, depth: usize) -> (BigUint, BigUint) {
        let Self { rule, start, .. } = self;
        (Digits::side(start.height, rule.height(), depth), Digits::side(start.width, rule.width(), depth))
    }

    /// Enough words to count all its cells after `depth` substitutions.
    pub(in crate::core) fn words_at(&self, depth: usize) -> usize {
        counter_words(self.start.cells.len(), self.rule.height() * self.rule.width(), depth)
    }

    /// The names that cells are seen under.
    pub fn alphabet(&self) -> &Alphabet {
        &self.names
    }

    /// The place in [`Self::alphabet`] of the name of one of the rule's symbols.
    pub fn name_of(&self, symbol: u8) -> u8 {
        self.name_of[usize::from(symbol)]
    }

    /// The place in [`Self::alphabet`] of what the fractal draws: a mask's solid, or else its start's first cell.
    pub fn figure(&self) -> u8 {
        self.name_of(self.solid.unwrap_or(self.start.cells[0]))
    }

    /// The symbols that go by the name at `place` in [`Self::alphabet`].
    pub(in crate::core) fn named(&self, place: u8) -> Set {
        (0..self.rule.symbols()).fold(0, |set, symbol| set | Set::from(self.name_of[symbol] == place) << symbol)
    }
}
