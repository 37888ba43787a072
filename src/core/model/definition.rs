//! The ways to define a fractal, each with its checks.

use super::erasing::Erasing;
use super::symbol::FOREIGN;
use super::{Alphabet, COLUMN, Flaw, Fractal, Grid, Rule, SLACK, constants, fit, is_symbol};

/// The most cells in a block or a start.
pub const MAX_GRID_CELLS: usize = 1 << 20;
/// The greatest side of the carpet's block.
pub const MAX_CARPET_SIDE: usize = 64;

/// Rules that lack only a start.
pub struct Definition {
    rules: Vec<Rule>,
    symbols: Alphabet,
    repeats: bool,
    /// For each rule, the set of the symbols whose blocks are empty.
    erased: Vec<u128>,
    /// The symbol that masks draw with.
    filled: Option<u8>,
    /// The set of the characters that were given no block, in an L-system.
    constants: u128,
}

/// One rule as it is written: a block for each of some distinct symbols.
pub type Blocks = Vec<(u8, Grid)>;

impl Definition {
    /// Takes a rule for each step. Unless the list `repeats`, the symbols that the last rule writes need no block.
    pub fn of_rules(list: &[Blocks], repeats: bool) -> Result<Self, Flaw> {
        check_sizes(list.iter().flatten().map(|(_, block)| block))?;
        let mut blocks = list.iter().flatten();
        if let Some(&(symbol, _)) = blocks.clone().find(|(_, block)| block.is_empty())
            && blocks.any(|(_, block)| !block.is_empty() && !block.is_row())
        {
            return Err(Flaw::ErasedInGrid { symbol });
        }
        let keys = |blocks: &Blocks| Alphabet::new(blocks.iter().map(|(symbol, _)| *symbol));
        let mut symbols: Vec<u8> = list.iter().flatten().map(|(symbol, _)| *symbol).collect();
        for (step, blocks) in list.iter().enumerate() {
            let is_last = step + 1 == list.len() && !repeats;
            let known = keys(&list[(step + 1) % list.len()]);
            let written = Alphabet::seen(blocks.iter().flat_map(|(_, block)| block.cells()));
            match written.clone().find(|&cell| if is_last { !is_symbol(cell) } else { !known.contains(&cell) }) {
                Some(symbol) if list.len() == 1 || is_last => {
                    return Err(Flaw::UnknownSymbol { symbol, known: known.to_vec() });
                }
                Some(symbol) => return Err(Flaw::NoBlock { symbol, step, next: (step + 1) % list.len() }),
                None => symbols.extend(written),
            }
        }

        let symbols = Alphabet::new(symbols);
        let places = symbols.places();
        let rule = |blocks: &Blocks| {
            let block = |symbol: &u8| blocks.iter().find(|(key, _)| key == symbol).map(|(_, block)| block);
            let cells = symbols.iter().filter_map(block).flat_map(Grid::cells).map(|&cell| places[usize::from(cell)]);
            Rule::new(symbols.iter().map(|symbol| block(symbol).map(Grid::shape).unwrap_or_default()), cells.collect())
        };
        let erased = |blocks: &Blocks| {
            let empty = blocks.iter().filter(|(_, block)| block.is_empty());
            empty.fold(0, |set, &(symbol, _)| set | 1 << places[usize::from(symbol)])
        };
        Ok(Self {
            rules: list.iter().map(rule).collect(),
            erased: list.iter().map(erased).collect(),
            symbols,
            repeats,
            filled: None,
            constants: 0,
        })
    }

    /// The same for a word whose constants need no block. They are given one, here and in `list`.
    pub fn of_l_system(list: &mut [Blocks], repeats: bool, start: &Grid) -> Result<Self, Flaw> {
        let constants = constants::add_blocks(list, repeats, start);
        Ok(Self { constants, ..Self::of_rules(list, repeats)? })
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
        Ok(Self {
            rules: masks.iter().map(rule).collect(),
            symbols,
            repeats: true,
            erased: vec![0; masks.len()],
            filled: Some(filled_place),
            constants: 0,
        })
    }

    /// The symbols of all its rules.
    pub fn symbols(&self) -> &Alphabet {
        &self.symbols
    }

    /// Whether every block is one row.
    pub fn is_word(&self) -> bool {
        self.rules.iter().all(|rule| rule.largest()[..COLUMN].iter().all(|&side| side <= 1))
    }

    /// The fractal at depth 0. A [`Flaw::Misfit`] is the fault of the rules, and any other flaw is the fault of
    /// `start`.
    pub fn started(self, start: &Grid) -> Result<Fractal, Flaw> {
        let Self { mut rules, symbols, repeats, erased, filled, constants } = self;
        check_size(start)?;
        let has_block =
            |&place: &u8| place != FOREIGN && (rules[0].shape(place) != [0; 3] || erased[0] >> place & 1 == 1);
        let places = symbols.places().map(|place| Some(place).filter(has_block).unwrap_or(FOREIGN));
        let cells: Vec<u8> = start.cells.iter().map(|&cell| places[usize::from(cell)]).collect();
        if let Some(index) = cells.iter().position(|&place| place == FOREIGN) {
            let allowed: Vec<u8> =
                symbols.iter().copied().filter(|&cell| places[usize::from(cell)] != FOREIGN).collect();
            return Err(start.foreign(index, &allowed));
        }
        let start = Grid { shape: start.shape, cells };

        if erased.iter().any(|&set| set != 0) {
            return Self::started_erasing(rules, &erased, (&symbols, constants), start);
        }

        let is_even = rules.iter().all(|rule| (0..3).all(|axis| rule.side(axis).is_some()));
        // A list that is cut to its period must repeat. Unequal blocks that fit for the length of the list may clash
        // when it repeats, so such a list is cut only if it repeats anyway.
        if is_even || repeats {
            rules.truncate(shortest_period(&rules));
        }
        if !is_even {
            // A block that is never reached need not fit, so it must never be expanded.
            let reached = fit::check(&rules, &start, repeats, &symbols)?;
            for (rule, reached) in rules.iter_mut().zip(reached) {
                *rule = rule.mapped(|symbol, block| if reached >> symbol & 1 == 1 { block } else { Grid::default() });
            }
        }
        let mut fractal = Fractal::of(rules, &symbols, constants, start);
        fractal.filled = filled;
        Ok(fractal)
    }

    fn started_erasing(
        rules: Vec<Rule>,
        erased: &[u128],
        (symbols, constants): (&Alphabet, u128),
        start: Grid,
    ) -> Result<Fractal, Flaw> {
        if !start.is_row() {
            return Err(Flaw::RowsUnderErasing);
        }
        let erasing = Erasing::new(rules, erased, start.clone()).with_whole_cycles();
        let mut fractal = Fractal::of(erasing.lasting_rules(), symbols, constants, start);
        // The start's first cell may be left out at depth, but it is still what the fractal draws.
        fractal.filled = Some(fractal.start.cells[0]);
        fractal.erasing = Some(erasing);
        Ok(fractal)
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
        Ok(Self::of([Rule::new([[1, side, side]; 2], cells)], &Alphabet::new(*b"01"), 0, Grid::single(0)))
    }

    /// Cantor dust: `X` becomes `X.X/.../X.X`, and `.` becomes all `.`.
    pub fn cantor() -> Self {
        let mut cells = Vec::with_capacity(18 + SLACK);
        cells.extend([[0; 9], [1, 0, 1, 0, 0, 0, 1, 0, 1]].as_flattened());
        let mut dust = Self::of([Rule::new([[1, 3, 3]; 2], cells)], &Alphabet::new(*b".X"), 0, Grid::single(1));
        dust.filled = Some(1);
        dust
    }
}
