//! The parts of a curve, each made of smaller ones, down to single steps.

use std::ops::Range;

use hashbrown::HashMap;

use super::piece::Piece;
use super::plane::{Circle, Plane, Turn, Vector};
use super::{Command, Turtle};
use crate::core::num::Int;
use crate::core::{Budget, Error, Fractal, Stage, cost};

/// A longer list of links is cut into parts of its own, so that a descent passes few.
pub const MOST_LINKS: usize = 32;

/// What a turtle does from the origin, facing along x. It has at least one step.
pub struct Part {
    pub steps: Int,
    /// Where it leaves the turtle.
    pub shift: Vector,
    /// Its range in [`Curve::links`], which is empty for a single step.
    links: Range<u32>,
    /// If it comes from a symbol that draws: the place of that symbol's name in the alphabet.
    pub name: Option<u8>,
    /// Whether its steps and its points are small integers. A descent can then go straight to any of its links.
    pub is_small: bool,
}

impl Part {
    #[inline]
    pub fn links(&self) -> Range<usize> {
        self.links.start as usize..self.links.end as usize
    }

    #[inline]
    pub fn is_step(&self) -> bool {
        self.links.is_empty()
    }
}

/// A part within a larger one. It begins where the links before it have left the turtle.
#[derive(Clone, Copy)]
pub struct Link {
    pub part: u32,
    /// The turn from the larger part's heading to its own.
    pub turn: Turn,
    /// Whether the turtle then goes back to where it began.
    pub is_branch: bool,
    /// In a small part: the steps before it, and where it begins.
    pub steps_before: i64,
    pub begins_at: [i64; 2],
}

impl Link {
    fn new(part: u32, turn: Turn) -> Self {
        Self { part, turn, is_branch: false, steps_before: 0, begins_at: [0; 2] }
    }
}

/// What a symbol at some level does. One that has no steps has no part.
#[derive(Clone, Copy, Default)]
struct Effect {
    part: Option<u32>,
    turn: Turn,
}

/// The curve of a word whose branches pair up.
pub struct Curve {
    /// Each comes after the ones that it is made of.
    pub(super) parts: Vec<Part>,
    pub(super) links: Vec<Link>,
    pub(super) plane: Plane,
    /// The whole curve, unless it has no steps.
    pub(super) whole: Option<Piece>,
    /// A cache of turned shifts, by part and number of slices.
    turned: HashMap<(u32, u128), Vector>,
}

impl Curve {
    /// Makes the parts, from the last level up.
    pub fn new(fractal: &Fractal, turtle: &Turtle, budget: &mut Budget) -> Result<Self, Error> {
        let circle = Circle::new(turtle.angle, turtle.heading);
        let mut builder = Builder {
            circle,
            commands: turtle.by_symbol(fractal),
            parts: Vec::new(),
            links: Vec::new(),
            pending: Vec::new(),
            branches: Vec::new(),
        };
        let whole = builder.add_all(fractal, turtle, budget).map_err(Stage::Levels.blame())?;
        let Builder { parts, links, .. } = builder;
        let plane = Plane::new(circle, parts.iter().map(|part| &part.steps).max().unwrap_or(&Int::ZERO));
        let [heading, _] = circle.turns(turtle.heading);
        let whole = whole.map(|part| Piece { part, heading, position: Vector::default(), number: Int::ZERO });
        let mut curve = Self { parts, links, plane, whole, turned: HashMap::new() };
        curve.find_shifts(budget).map_err(Stage::Levels.blame())?;
        Ok(curve)
    }

    fn find_shifts(&mut self, budget: &mut Budget) -> Result<(), Error> {
        for index in 0..self.parts.len() {
            let mut shift = if self.parts[index].is_step() { self.plane.step() } else { Vector::default() };
            let is_small = self.plane.bits == 0 && self.parts[index].steps.small().is_some();
            let mut steps = 0;
            for link in &mut self.links[self.parts[index].links()] {
                if is_small {
                    let small = |value: &Int| value.small().unwrap_or(0);
                    (link.steps_before, link.begins_at) = (steps, [small(&shift.0[0]), small(&shift.0[1])]);
                    steps += small(&self.parts[link.part as usize].steps);
                }
                if link.is_branch {
                    continue;
                }
                let own = &self.parts[link.part as usize].shift;
                budget.spend(cost::ITEM + cost::add_int(own.words()))?;
                match link.turn.slices() {
                    0 => shift.add_squarely(own, link.turn),
                    slices => shift.add_squarely(&self.plane.turned(own, slices, budget)?, link.turn),
                }
            }
            budget.hold(cost::digits(shift.words()))?;
            (self.parts[index].shift, self.parts[index].is_small) = (shift, is_small);
        }
        Ok(())
    }

    #[inline]
    pub(super) fn part(&self, part: u32) -> &Part {
        &self.parts[part as usize]
    }

    /// How many steps draw or move.
    pub fn steps(&self) -> Int {
        self.whole.as_ref().map_or(Int::ZERO, |whole| self.part(whole.part).steps.clone())
    }

    /// An upper bound on the words that any piece's position and number have allocated.
    pub(super) fn piece_words(&self) -> usize {
        let steps = self.whole.as_ref().map_or(0, |whole| self.part(whole.part).steps.words());
        3 * steps + self.plane.bits as usize / 32
    }

    /// Moves a `position` past a part that has this `heading`.
    #[inline]
    pub(super) fn pass(
        &mut self,
        part: u32,
        heading: Turn,
        position: &mut Vector,
        budget: &mut Budget,
    ) -> Result<(), Error> {
        let shift = &self.parts[part as usize].shift;
        if heading.slices() != 0 && !shift.is_zero() {
            return self.pass_askew(part, heading, position, budget);
        }
        position.add_squarely(shift, heading);
        budget.spend(cost::add_int(position.words().max(shift.words())))
    }

    /// Turning takes long multiplications, so their results are kept while there is plenty of memory.
    fn pass_askew(
        &mut self,
        part: u32,
        heading: Turn,
        position: &mut Vector,
        budget: &mut Budget,
    ) -> Result<(), Error> {
        let key = (part, heading.slices());
        let shift = &self.parts[part as usize].shift;
        budget.spend(3 * cost::JOB + cost::add_int(position.words().max(shift.words())))?;
        if let Some(turned) = self.turned.get(&key) {
            position.add_squarely(turned, heading);
            return Ok(());
        }
        let turned = self.plane.turned(shift, heading.slices(), budget)?;
        position.add_squarely(&turned, heading);
        if budget.bytes_left() > budget.max_bytes() / 2 {
            let bytes = 4 * size_of::<((u32, u128), Vector)>() + 2 * cost::digits(turned.words());
            budget.keeping(|budget| budget.hold(bytes))?;
            self.turned.insert(key, turned);
        }
        Ok(())
    }
}

/// Makes parts that have their steps and links, but no shifts yet.
struct Builder {
    circle: Circle,
    /// By symbol.
    commands: Vec<Command>,
    parts: Vec<Part>,
    links: Vec<Link>,
    /// The links of the block that is being read.
    pending: Vec<Link>,
    /// For each of its branches that is open: where its links begin, and the turn before it.
    branches: Vec<(usize, Turn)>,
}

impl Builder {
    /// Gives the part for the start.
    fn add_all(&mut self, fractal: &Fractal, turtle: &Turtle, budget: &mut Budget) -> Result<Option<u32>, Error> {
        let turns = self.circle.turns(turtle.angle);
        let name = |(command, &name): (&Command, &u8)| (*command == Command::Draw).then_some(name);
        let names: Vec<_> = self.commands.iter().zip(fractal.name_of()).map(name).collect();
        let mut below = vec![Effect::default(); names.len()];
        for ((effect, command), &name) in below.iter_mut().zip(&self.commands).zip(&names) {
            effect.turn = command.turn(turns);
            if command.is_step() {
                effect.part = Some(self.parts.len() as u32);
                let step = Part { steps: Int::ONE, shift: Vector::default(), links: 0..0, name, is_small: false };
                budget.push(&mut self.parts, step)?;
            }
        }
        let mut above = below.clone();
        for level in (0..fractal.depth()).rev() {
            let rule = fractal.rules().at(level);
            for (symbol, effect) in (0..).zip(&mut above) {
                if !matches!(self.commands[usize::from(symbol)], Command::Save | Command::Restore) {
                    *effect = self.add_block(rule.block(symbol), &below, names[usize::from(symbol)], budget)?;
                }
            }
            std::mem::swap(&mut above, &mut below);
        }
        // The whole is never a single step, so that a descent can begin with its links.
        let Some(part) = self.add_block(fractal.start().cells(), &below, None, budget)?.part else { return Ok(None) };
        self.pending.push(Link::new(part, Turn::default()));
        self.add_part(0, None, budget).map(Some)
    }

    /// The effect of some `cells`, given those of their symbols.
    #[inline]
    fn add_block(
        &mut self,
        cells: &[u8],
        effects: &[Effect],
        name: Option<u8>,
        budget: &mut Budget,
    ) -> Result<Effect, Error> {
        budget.spend(cost::JOB / 2 + cost::ITEM * cells.len())?;
        let mut turn = Turn::default();
        for &cell in cells {
            match self.commands[usize::from(cell)] {
                Command::Save => budget.push(&mut self.branches, (self.pending.len(), turn))?,
                Command::Restore => {
                    let first;
                    (first, turn) = self.branches.pop().expect("branches pair up");
                    if self.pending.len() > first + 1 {
                        let part = self.add_part(first, None, budget)?;
                        self.pending.push(Link { is_branch: true, ..Link::new(part, Turn::default()) });
                    } else if let Some(only) = self.pending.get_mut(first) {
                        only.is_branch = true;
                    }
                }
                _ => {
                    let effect = effects[usize::from(cell)];
                    if let Some(part) = effect.part {
                        budget.push(&mut self.pending, Link::new(part, turn))?;
                    }
                    turn = self.circle.add(turn, effect.turn);
                }
            }
        }
        let is_same = |link: Link| {
            link.turn == Turn::default() && (name.is_none() || name == self.parts[link.part as usize].name)
        };
        let part = match self.pending[..] {
            [] => None,
            [only @ Link { is_branch: false, .. }] if is_same(only) => self.pending.pop().map(|link| link.part),
            _ => Some(self.add_part(0, name, budget)?),
        };
        Ok(Effect { part, turn })
    }

    /// Makes a part of the pending links from the `first` on.
    fn add_part(&mut self, first: usize, name: Option<u8>, budget: &mut Budget) -> Result<u32, Error> {
        while self.pending.len() - first > MOST_LINKS {
            let mut end = first;
            for begin in (first..self.pending.len()).step_by(MOST_LINKS) {
                let part = self.add_short_part(begin..self.pending.len().min(begin + MOST_LINKS), None, budget)?;
                self.pending[end] = Link::new(part, Turn::default());
                end += 1;
            }
            self.pending.truncate(end);
        }
        let part = self.add_short_part(first..self.pending.len(), name, budget);
        self.pending.truncate(first);
        part
    }

    fn add_short_part(&mut self, pending: Range<usize>, name: Option<u8>, budget: &mut Budget) -> Result<u32, Error> {
        let links = &self.pending[pending];
        let steps = links.iter().fold(Int::ZERO, |sum, link| sum + &self.parts[link.part as usize].steps);
        budget.spend(cost::JOB + links.len() * cost::add_int(steps.words()))?;
        budget.hold(cost::digits(steps.words()))?;
        let first = self.links.len() as u32;
        budget.reserve(&mut self.links, links.len())?;
        self.links.extend_from_slice(links);
        let part =
            Part { steps, shift: Vector::default(), links: first..self.links.len() as u32, name, is_small: false };
        budget.push(&mut self.parts, part)?;
        Ok(self.parts.len() as u32 - 1)
    }
}
