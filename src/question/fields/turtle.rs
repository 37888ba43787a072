//! The fields that say how a turtle walks a word.

use super::definition::{self, START};
use crate::core::{Command, Degrees, Fractal, Turtle, Unpaired};
use crate::request::{Field, Fields, Given, Kind, Refusal};

const WORDS: [&str; 8] = ["draw", "move", "left", "right", "reverse", "save", "restore", "none"];
const COMMANDS: [Command; 8] = {
    use Command::{Draw, Left, Move, None, Restore, Reverse, Right, Save};
    [Draw, Move, Left, Right, Reverse, Save, Restore, None]
};

pub const ANGLE: Field = Field::optional(
    "angle",
    Kind::Angle,
    "The degrees in a turn: a decimal or a fraction, such as `22.5` or `360/7`. Only a curve's preset has a default.",
);
pub const HEADING: Field = Field::optional(
    "heading",
    Kind::Angle,
    "The way that the turtle faces at first, in degrees anticlockwise from the x axis. The default is 0.",
);
pub const TURTLE: Field = Field::optional(
    "turtle",
    Kind::Map(&Kind::Choice { names: &WORDS, has_default: false }),
    "Commands for some symbols, added to the default: `F:draw,G:draw,f:move,+:left,-:right,|:reverse,[:save,]:restore`. \
     Any other letter or digit does nothing.",
);

/// Reads the turtle, and checks that it can walk this fractal.
pub fn read(fields: &Fields<'_>, fractal: &Fractal) -> Result<Turtle, Refusal> {
    const PAIRS: &str = "each branch must end in the start or the block that it begins in";
    let rules = definition::chosen(fields)?;
    let start = fields.get(&START).unwrap_or(rules);
    if !fractal.is_word() {
        let culprit = if fractal.start().is_row() { rules } else { start };
        return Err(culprit.invalid("has several rows, but a turtle walks a word of one row"));
    }
    let of_preset = definition::preset(fields).and_then(|preset| preset.angle);
    let angle = match of_preset.filter(|_| fields.get(&ANGLE).is_none()) {
        Some(degrees) => Degrees::whole(degrees),
        None => fields.require(&ANGLE)?.degrees()?,
    };
    let heading = fields.get(&HEADING).map_or(Ok(Degrees::whole(0)), Given::degrees)?;
    let turtle = Turtle { commands: read_commands(fields, fractal)?, angle, heading };

    turtle.check_branches(fractal).map_err(|unpaired| match unpaired {
        Unpaired::Start => start.invalid(&format!("has brackets that do not pair up; {PAIRS}")),
        Unpaired::Block(symbol) => {
            rules.invalid(&format!("has brackets that do not pair up {}; {PAIRS}", rules.place_of(symbol)))
        }
        Unpaired::Changing(symbol) => rules.invalid(&format!(
            "changes {:?}, but a symbol that saves or restores must stay as it is",
            char::from(symbol)
        )),
    })?;
    check_commands(fields, fractal, &turtle.commands)?;
    Ok(turtle)
}

/// Refuses a system that was written for other commands than it has been given.
fn check_commands(fields: &Fields<'_>, fractal: &Fractal, commands: &[Command]) -> Result<(), Refusal> {
    let has_any = |wanted: &[Command]| commands.iter().any(|command| wanted.contains(command));
    let detail = if !has_any(&[Command::Draw, Command::Move]) {
        let letter = fractal.alphabet().iter().copied().find(u8::is_ascii_alphanumeric).map_or('A', char::from);
        format!(
            "turtle has no symbol of this system that draws or moves; name those that do, as in turtle={letter}:draw"
        )
    } else if !has_any(&[Command::Left, Command::Right, Command::Reverse])
        && let Some(letter) = idle_letters(fields, fractal)?.first().map(|&(_, name)| char::from(name))
    {
        format!(
            "turtle has no symbol of this system that turns, and {letter:?} has neither a block nor a command; give it \
             one, as in turtle={letter}:left or turtle={letter}:none"
        )
    } else {
        return Ok(());
    };
    Err(Refusal::invalid(TURTLE.name, detail))
}

/// The letters that have neither a block nor a command, each with its name.
pub fn idle_letters(fields: &Fields<'_>, fractal: &Fractal) -> Result<Vec<(u8, u8)>, Refusal> {
    let chosen = chosen_commands(fields)?;
    let has_command = |name| chosen.iter().any(|&(key, _)| key == name) || default_command(name) != Some(Command::None);
    Ok(fractal.constants().filter(|&(symbol, name)| symbol.is_ascii_alphabetic() && !has_command(name)).collect())
}

/// The entries of the field `turtle`.
fn chosen_commands(fields: &Fields<'_>) -> Result<Vec<(u8, Command)>, Refusal> {
    let words = fields.get(&TURTLE).map(|turtle| turtle.choices(&WORDS)).transpose()?.unwrap_or_default();
    let command = |word| WORDS.iter().zip(COMMANDS).find(|(known, _)| **known == word).map(|(_, command)| command);
    Ok(words.into_iter().filter_map(|(symbol, word)| Some((symbol, command(word)?))).collect())
}

/// The command for each place in the alphabet.
pub fn read_commands(fields: &Fields<'_>, fractal: &Fractal) -> Result<Vec<Command>, Refusal> {
    let alphabet = fractal.alphabet();
    let given = chosen_commands(fields)?;
    let command = |&name: &u8| {
        let chosen = given.iter().find(|(key, _)| *key == name).map(|&(_, command)| command);
        chosen.or_else(|| default_command(name)).ok_or_else(|| {
            let name = char::from(name);
            let detail = format!(
                "turtle has no command for {name:?}, which other programs may give a meaning; give it one of {}, as in \
                 turtle={name}:none",
                WORDS.join(", ")
            );
            Refusal::invalid(TURTLE.name, detail)
        })
    };
    alphabet.iter().map(command).collect()
}

fn default_command(name: u8) -> Option<Command> {
    Some(match name {
        b'F' | b'G' => Command::Draw,
        b'f' => Command::Move,
        b'+' => Command::Left,
        b'-' => Command::Right,
        b'|' => Command::Reverse,
        b'[' => Command::Save,
        b']' => Command::Restore,
        _ if name.is_ascii_alphanumeric() => Command::None,
        _ => return None,
    })
}
