//! The fields that define any fractal: a preset, masks or rules, and a start.

use super::slips;
use super::source::renamed;
use crate::core::{CURVES, Definition, Flaw, Fractal, Grid, PRESETS, Preset, SOLIDS};
use crate::request::{Expected, Field, Fields, Given, Kind, Masks, Purpose, Refusal, Rules, Value};

/// The names of the presets in one list and then another.
const fn names<const N: usize>(first: &[Preset], second: &[Preset]) -> [&'static str; N] {
    let mut names = [""; N];
    let mut at = 0;
    while at < N {
        names[at] = if at < first.len() { first[at].name } else { second[at - first.len()].name };
        at += 1;
    }
    names
}

static PRESET_NAMES: [&str; PRESETS.len() + CURVES.len()] = names(&PRESETS, &CURVES);
static SOLID_NAMES: [&str; SOLIDS.len()] = names(&SOLIDS, &[]);

pub const SOLID_PRESET: Field =
    Field::optional(PRESET.name, Kind::Choice { names: &SOLID_NAMES, has_default: false }, "A solid from `/presets`.");
pub const PRESET: Field = Field::optional(
    "preset",
    Kind::Choice { names: &PRESET_NAMES, has_default: false },
    "A fractal from `/presets`. The holes of `sierpinski-carpet` are white, while those of `/carpet` are black.",
);
pub const MASK: Field = Field::optional(
    "mask",
    Kind::Grid,
    "A grid of a blank (`.`, `0` or a space) and one filled symbol, such as `X./XX`. The fractal starts as one \
     filled cell. A filled cell becomes the mask, and a blank becomes all blank.",
);
pub const RULE: Field = Field::optional(
    "rule",
    Kind::Map(&Kind::Grid),
    "A block for each symbol, such as `0:01,1:0`. Blocks may differ in size if they fit together, and in a word one may be empty. In an L-system, \
     such as `X:X+YF,Y:FX-Y`, a letter or one of `+ - | [ ]` with no block stays as it is. Needs `start`.",
);
pub const START: Field = Field::optional(
    "start",
    Kind::Grid,
    "The grid at depth 0, in the rule's own symbols: one cell, or up to 2^20. A mask or preset has a default.",
);
pub const MASKS: Field = Field::optional(
    "masks",
    Kind::List(&Kind::Grid),
    "A mask for each step, the first making the largest features. The list repeats, and has at most 1,000 items.",
);
pub const RULES: Field = Field::optional(
    "rules",
    Kind::List(&Kind::Map(&Kind::Grid)),
    "A rule for each step, the first making the largest features. The list repeats, and has at most 1,000 items. \
     Needs `start`.",
);

pub const LSYSTEM: Field = Field::optional(
    "lsystem",
    Kind::LSystem,
    "A whole L-system as books and websites print it: lines of productions such as `F -> F+F--F+F`, and labelled lines \
     such as `axiom: F`, `angle: 60` and `n: 4`. Those give `start`, `angle`, `heading` and `depth`, unless the field \
     is sent too.",
);

pub const THEN: Field = Field::optional(
    "then",
    Kind::Map(&Kind::Grid),
    "A rule that is applied once, after the last step. Its blocks may bring new symbols, and all other fields but `start` \
     speak of what it writes. It needs a block for each symbol that the rules write, but for an L-system's constants.",
);

/// A request gives exactly one of these.
pub const CHOICES: [Field; 6] = [PRESET, MASK, RULE, MASKS, RULES, LSYSTEM];

/// The one field that gives the rules.
pub fn chosen<'a>(fields: &'a Fields<'_>) -> Result<&'a Given<'a>, Refusal> {
    const CHOICE: &str = "give exactly one of preset, mask, masks, rule and rules, or on /fractal lsystem";
    let mut given = CHOICES.iter().filter_map(|field| fields.get(field));
    let Some(chosen) = given.next() else {
        return Err(Refusal::invalid(PRESET.name, format!("the fractal is missing: {CHOICE}")));
    };
    if let Some(other) = given.next() {
        return Err(Refusal::invalid(other.name, format!("{} comes with {}, but {CHOICE}", other.name, chosen.name)));
    }
    Ok(chosen)
}

/// The flat preset that a field names.
pub fn flat_preset(given: &Given<'_>) -> Result<&'static Preset, Refusal> {
    let place = given.choice(&PRESET_NAMES).map_err(|why| why.noting("/solid has others"))?;
    Ok(PRESETS.get(place).unwrap_or_else(|| &CURVES[place - PRESETS.len()]))
}

/// Reads the fractal at depth 0 with its symbols renamed. If `repeats` is set, a list of rules must also be valid when
/// its first rule follows its last.
pub fn read(fields: &Fields<'_>, purpose: Purpose, repeats: bool) -> Result<Fractal, Refusal> {
    let chosen = chosen(fields)?;
    let start = fields.get(&START);
    let is_solid = purpose == Purpose::Solid;
    let of_masks = |Masks { grids, blank, filled }| -> Result<_, Refusal> {
        Ok((chosen.check(Definition::of_masks(&grids, blank, filled))?, Grid::single(filled)))
    };
    let (definition, usual_start) = match chosen.name {
        "rule" => return of_rules(fields, chosen.rule(purpose, start)?, purpose),
        "rules" => return of_rules(fields, chosen.rules(purpose, start, repeats)?, purpose),
        "lsystem" => return of_rules(fields, chosen.l_system(purpose)?, purpose),
        "mask" => of_masks(chosen.mask(is_solid)?)?,
        "masks" => of_masks(chosen.masks(is_solid)?)?,
        _ if is_solid => SOLIDS[chosen.choice(&SOLID_NAMES)?].definition(),
        _ => {
            let preset = flat_preset(chosen)?;
            // Another start is read as it would be beside the preset's rule, and so may bring constants of its own.
            if let Some(rule) = preset.rule().filter(|_| start.is_some()) {
                let rules = Given::new(chosen.name, Value::of_text(rule)).rule(purpose, start)?;
                return of_rules(fields, rules, purpose);
            }
            preset.definition()
        }
    };
    let expected = Expected { symbols: definition.symbols(), is_solid, is_word: definition.is_word() };
    let grid = start.map_or(Ok(usual_start), |start| start.grid(expected))?;
    let is_l_system = preset(fields).is_some_and(|preset| preset.angle.is_some());
    renamed(fields, started(fields, with_then(fields, definition, purpose, is_l_system)?, &grid)?)
}

/// The preset that `/fractal` is asked about, if there is one.
pub fn preset(fields: &Fields<'_>) -> Option<&'static Preset> {
    let name = fields.get(&PRESET)?.text();
    PRESETS.iter().chain(&CURVES).find(|preset| preset.name == name)
}

fn of_rules(fields: &Fields<'_>, mut rules: Rules, purpose: Purpose) -> Result<Fractal, Refusal> {
    let grid = rules.read_start(fields.require(&START)?)?;
    checked(fields, &mut rules, &grid, purpose)
}

/// The fractal of some `rules` and the `grid` that they start from. In an L-system, this adds the constants to `rules`.
pub fn checked(fields: &Fields<'_>, rules: &mut Rules, grid: &Grid, purpose: Purpose) -> Result<Fractal, Refusal> {
    let chosen = chosen(fields)?;
    let given = [chosen, fields.get(&START).unwrap_or(chosen)];
    slips::check_start(rules, grid, given)?;
    let definition = with_then(fields, chosen.check(define(rules, grid))?, purpose, rules.is_l_system())?;
    let fractal = renamed(fields, started(fields, definition, grid)?)?;
    slips::check_words(fields, &fractal, (rules, grid), given)?;
    Ok(fractal)
}

fn with_then(
    fields: &Fields<'_>,
    definition: Definition,
    purpose: Purpose,
    is_l_system: bool,
) -> Result<Definition, Refusal> {
    let Some(then) = fields.get(&THEN) else { return Ok(definition) };
    then.check(definition.then(then.last_rule(purpose, is_l_system)?))
}

/// Refuses a fractal that has no grid at `depth`, or with `None` at far depths.
pub fn check_depth(fields: &Fields<'_>, fractal: &Fractal, depth: Option<usize>) -> Result<(), Refusal> {
    if depth == Some(0) {
        check_start(fields, fractal)?;
    }
    if fractal.is_empty_at(depth) { Err(erased(fields, depth)) } else { Ok(()) }
}

/// Refuses a `then` that has no block for some symbol of the start.
pub fn check_start(fields: &Fields<'_>, fractal: &Fractal) -> Result<(), Refusal> {
    let Err(flaw) = fractal.check_start() else { return Ok(()) };
    Err(fields.require(&THEN)?.invalid(&flaw.to_string()).noting("at depth 0 it is applied to the start"))
}

/// The refusal of a word that is empty at `depth`, or with `None` at far depths.
pub fn erased(fields: &Fields<'_>, depth: Option<usize>) -> Refusal {
    let when = depth.map_or("in the end".into(), |depth| format!("by depth {depth}"));
    let rest = format!("erases every cell of the start, so the word is empty {when}");
    let culprit = fields.get(&THEN).map_or_else(|| chosen(fields), Ok);
    culprit.map_or_else(|refusal| refusal, |given| given.invalid(&rest))
}

/// In an L-system, this adds the constants to `rules`.
fn define(rules: &mut Rules, start: &Grid) -> Result<Definition, Flaw> {
    if rules.has_constants() {
        Definition::of_l_system(&mut rules.list, rules.repeats, start)
    } else {
        Definition::of_rules(&rules.list, rules.repeats)
    }
}

/// The fractal at depth 0. A refusal names the field that is at fault.
fn started(fields: &Fields<'_>, definition: Definition, start: &Grid) -> Result<Fractal, Refusal> {
    let fractal = definition.started(start);
    let culprit = match fractal {
        Err(Flaw::Misfit { is_then: true, .. }) => fields.get(&THEN),
        Err(Flaw::Misfit { .. }) => None,
        _ => fields.get(&START),
    };
    culprit.map_or_else(|| chosen(fields), Ok)?.check(fractal)
}
