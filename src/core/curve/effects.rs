//! Each symbol's effect at each level, and the descent to any stretch of steps.

use num_bigint::{BigInt, BigUint};

use super::plane::{Circle, Plane, Turn, Vector};
use super::{Command, Turtle};
use crate::core::num::{bytes_of, words};
use crate::core::{Budget, Error, Fractal, Stage, cost};

/// What the word that a symbol becomes does to a turtle at the origin that faces along x.
#[derive(Default)]
pub(super) struct Effect {
    pub steps: BigUint,
    /// Where it leaves the turtle. A branch keeps only its steps.
    pub pose: Pose,
    pub has_branch: bool,
}

/// Where a turtle is, and which way it faces.
#[derive(Clone, Default)]
pub(super) struct Pose {
    pub position: Vector,
    pub turn: Turn,
}

/// A symbol at a level, as the turtle passes it.
pub(super) struct Piece<'a> {
    pub level: usize,
    pub symbol: u8,
    pub before: &'a Pose,
    pub after: &'a Pose,
}

/// The curve of a word whose branches pair up.
pub struct Curve<'a> {
    pub(super) fractal: &'a Fractal,
    /// By symbol.
    pub(super) commands: Vec<Command>,
    pub(super) plane: Plane,
    heading: Turn,
    /// By level, and then by symbol.
    pub(super) effects: Vec<Vec<Effect>>,
    steps: BigUint,
}

impl<'a> Curve<'a> {
    /// Fills the table of effects, from the last level up.
    pub fn new(fractal: &'a Fractal, turtle: &Turtle, budget: &mut Budget) -> Result<Self, Error> {
        Self::tabulate(fractal, turtle, budget).map_err(Stage::Levels.blame())
    }

    fn tabulate(fractal: &'a Fractal, turtle: &Turtle, budget: &mut Budget) -> Result<Self, Error> {
        let commands = turtle.by_symbol(fractal);
        let (effects, steps) = count_steps(fractal, &commands, budget)?;
        let circle = Circle::new(turtle.angle, turtle.heading);
        let plane = Plane::new(circle, &steps);
        let mut curve = Self { fractal, commands, plane, heading: circle.turn(turtle.heading), effects, steps };

        let left = circle.turn(turtle.angle);
        for (Effect { pose, .. }, command) in curve.effects[fractal.depth()].iter_mut().zip(&curve.commands) {
            match command {
                Command::Draw | Command::Move => pose.position = curve.plane.step(),
                Command::Left => pose.turn = left,
                Command::Right => pose.turn = (circle.parts - left) % circle.parts,
                Command::Reverse => pose.turn = circle.parts / 2,
                Command::Save | Command::Restore | Command::None => {}
            }
        }
        for level in (0..fractal.depth()).rev() {
            for symbol in 0..curve.commands.len() {
                if curve.is_bracket(symbol as u8) {
                    continue;
                }
                let block = fractal.rules().at(level).block(symbol as u8);
                let pose = curve.pass(block, level + 1, budget)?;
                budget.hold(size_of::<u64>() * (pose.position.words() + 4))?;
                let below = &curve.effects[level + 1];
                let has_branch =
                    block.iter().any(|&cell| curve.is_bracket(cell) || below[usize::from(cell)].has_branch);
                curve.effects[level][symbol].pose = pose;
                curve.effects[level][symbol].has_branch = has_branch;
            }
        }
        Ok(curve)
    }

    pub(super) fn is_bracket(&self, symbol: u8) -> bool {
        matches!(self.commands[usize::from(symbol)], Command::Save | Command::Restore)
    }

    /// Where some `cells` at a level take the turtle from the origin.
    fn pass(&mut self, cells: &[u8], level: usize, budget: &mut Budget) -> Result<Pose, Error> {
        let mut pose = Pose::default();
        budget.spend(cost::JOB + 2 * cost::ITEM * cells.len())?;
        let mut open_branches = 0usize;
        for &cell in cells {
            match self.commands[usize::from(cell)] {
                Command::Save => open_branches += 1,
                Command::Restore => open_branches -= 1,
                _ if open_branches > 0 => {}
                _ => self.apply(level, cell, &mut pose, budget)?,
            }
        }
        Ok(pose)
    }

    /// Moves the turtle past one symbol.
    fn apply(&mut self, level: usize, symbol: u8, pose: &mut Pose, budget: &mut Budget) -> Result<(), Error> {
        let effect = &self.effects[level][usize::from(symbol)].pose;
        self.plane.add_turned(&mut pose.position, &effect.position, pose.turn, budget)?;
        pose.turn = self.plane.circle.add(pose.turn, effect.turn);
        Ok(())
    }

    /// How many steps draw or move.
    pub fn steps(&self) -> &BigUint {
        &self.steps
    }

    /// The last point, in billionths.
    pub fn end(&mut self, budget: &mut Budget) -> Result<[BigInt; 2], Error> {
        let last = self.points(&self.steps.clone(), 1, budget).map_err(Stage::Levels.blame())?;
        Ok(last.into_iter().next().unwrap_or_default())
    }

    /// Up to `limit` points from the one numbered `skip`, in billionths. Point 0 is the origin, and point n is where
    /// step n ends.
    pub fn points(&mut self, skip: &BigUint, limit: usize, budget: &mut Budget) -> Result<Vec<[BigInt; 2]>, Error> {
        let has_origin = *skip == BigUint::ZERO;
        let mut points = Vec::from_iter((has_origin && limit > 0).then(Default::default));
        let skipped_steps = if has_origin { BigUint::ZERO } else { skip - 1u8 };
        let steps = (limit - points.len()).into();
        let outcome = self.visit(skipped_steps, steps, is_one_step, budget, |plane, piece, budget| {
            let point = plane.billionths(&piece.after.position, budget)?;
            budget.hold(64 + bytes_of(&point))?;
            budget.push(&mut points, point)
        });
        outcome.map_err(Stage::Listed(points.len()).blame())?;
        Ok(points)
    }

    /// Where the point with this `number` lies. It must be a point of the curve.
    pub(super) fn position(&mut self, number: &BigUint, budget: &mut Budget) -> Result<Vector, Error> {
        let mut position = Vector::default();
        if *number > BigUint::ZERO {
            self.visit(number - 1u8, 1u8.into(), is_one_step, budget, |_, piece, _| {
                position.clone_from(&piece.after.position);
                Ok(())
            })?;
        }
        Ok(position)
    }

    /// Passes `skip` steps, and gives `found` the next `take` as pieces. A piece is a symbol that lies wholly in that
    /// stretch, and `is_small` enough. At the last level every symbol must be.
    pub(super) fn visit(
        &mut self,
        mut skip: BigUint,
        mut take: BigUint,
        is_small: impl Fn(&Effect) -> bool,
        budget: &mut Budget,
        mut found: impl FnMut(&Plane, Piece<'_>, &mut Budget) -> Result<(), Error>,
    ) -> Result<(), Error> {
        let fractal = self.fractal;
        let mut pose = Pose { position: Vector::default(), turn: self.heading };
        let mut saved = Vec::new();
        // For each level down to the current one, the cells that are left of the block that is being walked.
        let mut blocks = vec![fractal.start().cells().iter()];
        while take != BigUint::ZERO
            && let Some(block) = blocks.last_mut()
        {
            let Some(&symbol) = block.next() else {
                blocks.pop();
                continue;
            };
            let level = blocks.len() - 1;
            let effect = &self.effects[level][usize::from(symbol)];
            budget.spend(cost::JOB + words(&effect.steps))?;
            match self.commands[usize::from(symbol)] {
                Command::Save => {
                    budget.hold(size_of::<u64>() * pose.position.words())?;
                    budget.push(&mut saved, pose.clone())?;
                }
                Command::Restore => {
                    pose = saved.pop().expect("branches pair up");
                    budget.give_back(size_of::<u64>() * pose.position.words());
                }
                _ if effect.steps <= skip => {
                    skip -= &effect.steps;
                    self.apply(level, symbol, &mut pose, budget)?;
                }
                _ if skip == BigUint::ZERO && effect.steps <= take && is_small(effect) => {
                    take -= &effect.steps;
                    budget.spend(2 * cost::JOB + pose.position.words())?;
                    let before = pose.clone();
                    self.apply(level, symbol, &mut pose, budget)?;
                    found(&self.plane, Piece { level, symbol, before: &before, after: &pose }, budget)?;
                }
                _ => budget.push(&mut blocks, fractal.rules().at(level).block(symbol).iter())?,
            }
        }
        Ok(())
    }
}

/// A symbol with a branch does not count, since after the branch the turtle is not where its step ended.
fn is_one_step(effect: &Effect) -> bool {
    effect.steps.bits() == 1 && !effect.has_branch
}

/// A table of effects that have only their steps so far, and the steps of the whole word.
fn count_steps(
    fractal: &Fractal,
    commands: &[Command],
    budget: &mut Budget,
) -> Result<(Vec<Vec<Effect>>, BigUint), Error> {
    let steps_of = |cells: &[u8], below: &[Effect], budget: &mut Budget| {
        let mut sum = BigUint::ZERO;
        for &cell in cells {
            let steps = &below[usize::from(cell)].steps;
            budget.spend(cost::add(words(steps)))?;
            sum += steps;
        }
        budget.hold(size_of::<Effect>() + size_of::<u64>() * (words(&sum) + 2)).map(|()| sum)
    };
    let with_steps = |steps| Effect { steps, ..Effect::default() };
    let is_step = |command: &Command| matches!(command, Command::Draw | Command::Move);
    let mut below: Vec<_> = commands.iter().map(|command| with_steps(u8::from(is_step(command)).into())).collect();
    let mut table = Vec::new();
    for level in (0..fractal.depth()).rev() {
        let rule = fractal.rules().at(level);
        let mut above = Vec::with_capacity(commands.len());
        for symbol in 0..rule.symbols() {
            above.push(with_steps(steps_of(rule.block(symbol), &below, budget)?));
        }
        budget.push(&mut table, std::mem::replace(&mut below, above))?;
    }
    let steps = steps_of(fractal.start().cells(), &below, budget)?;
    budget.push(&mut table, below)?;
    table.reverse();
    Ok((table, steps))
}
