//! Which cells of a rule's blocks touch: within one block, and across two that are neighbours.

use std::ops::Range;

use hashbrown::{HashMap, HashSet};

use super::Touch;
use crate::core::model::{AXES, Shape, volume};
use crate::core::{Budget, Error, Fractal, Rule, cost};

/// A step to a neighbour. It has a digit in base 3 for each axis, which is 0 to go back, 1 to stay and 2 to go on.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Direction(pub u8);

impl Direction {
    pub const STAY: Self = Self(13);
    const ALL: u8 = 27;

    fn steps(self) -> [isize; AXES] {
        [self.0 / 9, self.0 / 3 % 3, self.0 % 3].map(|digit| isize::from(digit) - 1)
    }

    pub fn opposite(self) -> Self {
        Self(Self::ALL - 1 - self.0)
    }

    /// True for just one of any two opposite directions. Pairs and edges are stored only in that one.
    pub fn is_forward(self) -> bool {
        self > Self::STAY
    }
}

/// Two symbols, of which the second lies in a forward direction from the first. A single symbol is paired with itself,
/// in the direction [`Direction::STAY`].
pub type Pair = (Direction, [u8; 2]);

/// Where the two symbols of a pair touch. Each cell is given by its index in its symbol's [`Joins::places`].
#[derive(Default)]
pub struct Touching {
    pub in_one_block: Vec<[u32; 2]>,
    /// With the direction from the first cell's block to the second's.
    pub across: Vec<(Direction, [u32; 2])>,
}

/// What one rule makes of the symbols and the pairs that it is applied to.
#[derive(Default)]
pub struct Joins {
    /// By symbol: an entry for each of its occurrences in the blocks, which is the symbol that owns that block.
    pub places: Vec<Vec<u8>>,
    pub touching: HashMap<Pair, Touching>,
    /// By symbol: for each cell of its block, the cell's index in `places[cell]`.
    numbers: Vec<Vec<u32>>,
    known: HashSet<Pair>,
}

/// The joins of each of a fractal's rules, by phase, and then those of its start. Only the symbols in `live` count.
pub fn of_fractal(fractal: &Fractal, live: u128, touch: Touch, budget: &mut Budget) -> Result<Vec<Joins>, Error> {
    let rules = fractal.rules();
    budget.hold(fractal.start().cells().len() + 3 * size_of::<Joins>() * rules.list().len())?;
    // The start is the block of one more symbol.
    let start = Rule::new([fractal.start().shape()], fractal.start().cells().to_vec());
    let of_start = rules.list().len();
    let mut followers = vec![Vec::new(); of_start + 1];
    let depth = fractal.depth();
    for level in (0..depth.min(rules.period() + 1)).chain(depth.saturating_sub(rules.levels_in_tail(depth))..depth) {
        followers[level.checked_sub(1).map_or(of_start, |above| rules.phase(above))].push(rules.phase(level));
    }

    let mut all: Vec<Joins> = std::iter::repeat_with(Joins::default).take(of_start + 1).collect();
    let mut waiting = vec![(of_start, (Direction::STAY, [0; 2]))];
    let mut found = Vec::new();
    while let Some((phase, pair)) = waiting.pop() {
        budget.spend(cost::JOB)?;
        let joins = &mut all[phase];
        if joins.known.insert(pair) {
            budget.hold(4 * size_of::<Pair>())?;
            joins.add(rules.list().get(phase).unwrap_or(&start), pair, (live, touch), &mut found, budget)?;
            budget.reserve(&mut waiting, found.len() * followers[phase].len())?;
            waiting.extend(found.drain(..).flat_map(|pair| followers[phase].iter().map(move |&next| (next, pair))));
        }
    }
    for joins in &mut all {
        budget
            .give_back(std::mem::take(&mut joins.numbers).iter().map(|numbers| size_of::<u32>() * numbers.len()).sum());
    }
    Ok(all)
}

impl Joins {
    /// Adds what the rule makes of a symbol or a pair. The symbols and the pairs that are new below it go into `found`.
    fn add(
        &mut self,
        rule: &Rule,
        (outer, parents): Pair,
        (live, touch): (u128, Touch),
        found: &mut Vec<Pair>,
        budget: &mut Budget,
    ) -> Result<(), Error> {
        parents.into_iter().try_for_each(|parent| self.number_places(rule, parent, live, found, budget))?;
        let shapes = parents.map(|parent| rule.shape(parent));
        let blocks = parents.map(|parent| rule.block(parent));
        let numbers = parents.map(|parent| &self.numbers[usize::from(parent)]);
        let is_allowed = |inner: &Direction| match inner.steps().iter().filter(|&&step| step != 0).count() {
            0 => false,
            axes => (axes == 1 || touch == Touch::Corners) && (inner.is_forward() || outer != Direction::STAY),
        };
        budget.spend(cost::ITEM * usize::from(Direction::ALL))?;
        for inner in (0..Direction::ALL).map(Direction).filter(is_allowed) {
            each_touching(shapes, outer, inner, |[one, two]| {
                budget.spend(cost::ITEM)?;
                let (mut symbols, mut cells) = ([blocks[0][one], blocks[1][two]], [numbers[0][one], numbers[1][two]]);
                if live >> symbols[0] & live >> symbols[1] & 1 == 0 {
                    return Ok(());
                }
                let (mut inner, mut outer) = (inner, outer);
                if !inner.is_forward() {
                    (inner, outer) = (inner.opposite(), outer.opposite());
                    (symbols, cells) = ([symbols[1], symbols[0]], [cells[1], cells[0]]);
                }
                budget.spend(cost::look_up(self.touching.len(), 0))?;
                let touching = self.touching.entry((inner, symbols)).or_default();
                if touching.in_one_block.is_empty() && touching.across.is_empty() {
                    budget.hold(4 * size_of::<(Pair, Touching)>())?;
                    found.push((inner, symbols));
                }
                match outer {
                    Direction::STAY => budget.push(&mut touching.in_one_block, cells),
                    _ => budget.push(&mut touching.across, (outer, cells)),
                }
            })?;
        }
        Ok(())
    }

    fn number_places(
        &mut self,
        rule: &Rule,
        parent: u8,
        live: u128,
        found: &mut Vec<Pair>,
        budget: &mut Budget,
    ) -> Result<(), Error> {
        budget.pad(&mut self.numbers, Vec::new(), usize::from(parent) + 1)?;
        if !self.numbers[usize::from(parent)].is_empty() {
            return Ok(());
        }
        let block = rule.block(parent);
        budget.spend(2 * cost::ITEM * block.len())?;
        let mut numbers = budget.filled(0, block.len())?;
        for (number, &symbol) in numbers.iter_mut().zip(block).filter(|&(_, symbol)| live >> symbol & 1 == 1) {
            budget.pad(&mut self.places, Vec::new(), usize::from(symbol) + 1)?;
            let places = &mut self.places[usize::from(symbol)];
            found.extend(places.is_empty().then_some((Direction::STAY, [symbol; 2])));
            *number = places.len() as u32;
            budget.push(places, parent)?;
        }
        self.numbers[usize::from(parent)] = numbers;
        Ok(())
    }
}

/// Gives `found` each cell of one block and the cell of another that lies in the `inner` direction from it. The second
/// block lies in the `outer` direction from the first.
fn each_touching(
    shapes @ [first, second]: [Shape; 2],
    outer: Direction,
    inner: Direction,
    mut found: impl FnMut([usize; 2]) -> Result<(), Error>,
) -> Result<(), Error> {
    if shapes.iter().any(|&shape| volume(shape) == 0) {
        return Ok(());
    }
    let (outer, inner) = (outer.steps(), inner.steps());
    // On each axis: the range of the first block's cells that touch, and where the matching range begins in the second.
    let [layers, rows, columns]: [(Range<usize>, usize); AXES] = std::array::from_fn(|axis| {
        let shared = first[axis].min(second[axis]);
        match (outer[axis], inner[axis]) {
            (0, 0) => (0..shared, 0),
            (0, 1) => (0..shared - 1, 1),
            (0, _) => (1..shared, 0),
            (1, 1) => (first[axis] - 1..first[axis], 0),
            (-1, -1) => (0..1, second[axis] - 1),
            _ => (0..0, 0),
        }
    });
    let both = |(places, other): &(Range<usize>, usize)| places.clone().zip(*other..);
    for (layer, other_layer) in both(&layers).filter(|_| !rows.0.is_empty() && !columns.0.is_empty()) {
        for (row, other_row) in both(&rows) {
            let lines = [(layer * first[1] + row) * first[2], (other_layer * second[1] + other_row) * second[2]];
            both(&columns).try_for_each(|(column, other)| found([lines[0] + column, lines[1] + other]))?;
        }
    }
    Ok(())
}
