//! What each symbol tells the turtle to do.

use super::Degrees;
use super::plane::Turn;
use crate::core::Fractal;

/// What a symbol at the last level does.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Command {
    /// One step forward, with a stroke.
    Draw,
    /// One step forward, with no stroke.
    Move,
    /// A turn anticlockwise.
    Left,
    /// A turn clockwise.
    Right,
    /// Half a circle.
    Reverse,
    /// Begins a branch.
    Save,
    /// Ends a branch, back where it began.
    Restore,
    /// Nothing.
    None,
}

impl Command {
    /// Whether it takes a step.
    pub(super) fn is_step(self) -> bool {
        matches!(self, Self::Draw | Self::Move)
    }

    /// How it turns a turtle that has these turns to the left and to the right.
    pub(super) fn turn(self, [left, right]: [Turn; 2]) -> Turn {
        match self {
            Self::Left => left,
            Self::Right => right,
            Self::Reverse => Turn::right_angles(2),
            Self::Draw | Self::Move | Self::Save | Self::Restore | Self::None => Turn::default(),
        }
    }
}

/// How a word is walked.
#[derive(PartialEq)]
pub struct Turtle {
    /// For each place in the fractal's alphabet.
    pub commands: Vec<Command>,
    /// The size of a turn.
    pub angle: Degrees,
    /// The way that it faces at first, anticlockwise from the x axis.
    pub heading: Degrees,
}

/// Where the commands that begin and end branches do not pair up.
#[derive(Debug, PartialEq, Eq)]
pub enum Unpaired {
    /// In the start.
    Start,
    /// In the block of this symbol.
    Block(u8),
    /// This symbol begins or ends a branch, but its block is not one symbol that does the same.
    Changing(u8),
}

impl Turtle {
    /// The command of each of the fractal's symbols, which goes by the symbol's name.
    pub(super) fn by_symbol(&self, fractal: &Fractal) -> Vec<Command> {
        let command = |symbol| fractal.seen_as(symbol).map_or(Command::None, |name| self.commands[usize::from(name)]);
        (0..fractal.symbols().len() as u8).map(command).collect()
    }

    /// Checks that every branch ends in the block that it begins in. A symbol's effect then needs no context.
    pub fn check_branches(&self, fractal: &Fractal) -> Result<(), Unpaired> {
        let commands = self.by_symbol(fractal);
        let command = |symbol: u8| commands[usize::from(symbol)];
        let is_paired = |cells: &[u8]| {
            let open = cells.iter().try_fold(0usize, |open, &cell| match command(cell) {
                Command::Save => Some(open + 1),
                Command::Restore => open.checked_sub(1),
                _ => Some(open),
            });
            open == Some(0)
        };
        for rule in fractal.rules().list() {
            for (symbol, &written) in (0..).zip(fractal.symbols().iter()) {
                match (command(symbol), rule.block(symbol)) {
                    (_, []) => {}
                    (Command::Save | Command::Restore, &[only]) if command(only) == command(symbol) => {}
                    (Command::Save | Command::Restore, _) => return Err(Unpaired::Changing(written)),
                    (_, block) if is_paired(block) => {}
                    _ => return Err(Unpaired::Block(written)),
                }
            }
        }
        if is_paired(fractal.start().cells()) { Ok(()) } else { Err(Unpaired::Start) }
    }
}
