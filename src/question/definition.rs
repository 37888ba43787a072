//! The fields that define any fractal: a preset, masks or rules, and a start.

use super::Axes;
use crate::core::{Blocks, Definition, Flaw, Fractal, Grid, PRESETS, Preset, SOLIDS};
use crate::request::{Field, Fields, Given, Inks, Kind, Refusal};

/// The most items in a list of masks or rules.
pub const MAX_STEPS: usize = 1000;

const fn names<const N: usize>(presets: &[Preset; N]) -> [&'static str; N] {
    let (mut names, mut at) = ([""; N], 0);
    while at < N {
        names[at] = presets[at].name;
        at += 1;
    }
    names
}

static PRESET_NAMES: [&str; PRESETS.len()] = names(&PRESETS);
static SOLID_NAMES: [&str; SOLIDS.len()] = names(&SOLIDS);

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
    "A grid of a blank (`.`, `0` or a space) and one solid symbol, such as `X./XX`. The fractal starts as the solid, \
     which becomes the mask. A blank becomes all blank.",
);
pub const RULE: Field = Field::optional(
    "rule",
    Kind::Map(&Kind::Grid),
    "A block for each symbol, such as `0:01,1:0`. Blocks may differ in size if they fit together. Needs `start`.",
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

/// A request gives exactly one of these.
pub const CHOICES: [Field; 5] = [PRESET, MASK, RULE, MASKS, RULES];

/// Reads the fractal at depth 0, for use down to `depth`, or else for ever.
pub fn read(fields: &Fields<'_>, axes: Axes, depth: Option<usize>) -> Result<Fractal, Refusal> {
    const CHOICE: &str = "give exactly one of preset, mask, masks, rule and rules";
    let mut given = CHOICES.iter().filter_map(|field| fields.get(field));
    let Some(chosen) = given.next() else {
        return Err(Refusal::invalid(PRESET.name, format!("the fractal is missing: {CHOICE}")));
    };
    if let Some(other) = given.next() {
        return Err(Refusal::invalid(other.name, format!("{} comes with {}, but {CHOICE}", other.name, chosen.name)));
    }
    let is = |field: &Field| chosen.name == field.name;
    let list = (is(&MASKS) || is(&RULES)).then(|| chosen.list(MAX_STEPS)).transpose()?;
    let items = list.as_deref().unwrap_or(std::slice::from_ref(chosen));

    let (definition, usual_start) = if is(&PRESET) {
        let preset = if axes == Axes::Flat {
            &PRESETS[chosen.choice(&PRESET_NAMES).map_err(|why| why.noting("/solid has others"))?]
        } else {
            &SOLIDS[chosen.choice(&SOLID_NAMES)?]
        };
        let (definition, start) = preset.definition();
        (definition, Some(start))
    } else if is(&MASK) || is(&MASKS) {
        let mut inks = Inks::default();
        let masks =
            each(items, |item| inks.note(chosen, if axes == Axes::Flat { item.mask() } else { item.solid_mask() }?))?;
        let [blank, solid] = inks.finish(chosen)?;
        let definition = chosen.check(Definition::of_masks(&masks, blank, solid))?;
        let start = definition.solid();
        (definition, start)
    } else {
        let repeats = is(&RULE) || depth.is_none_or(|depth| depth > items.len());
        (chosen.check(Definition::of_rules(&rules(items, axes, repeats)?, repeats))?, None)
    };
    let (start, blamed) = match usual_start.filter(|_| fields.get(&START).is_none()) {
        Some(start) => (start, chosen),
        None => fields.require(&START).and_then(|start| Ok((axes.grid(start, definition.symbols())?, start)))?,
    };
    started(definition, &start, chosen, blamed)
}

/// The fractal at depth 0. A refusal names the field that gave the rules, or the one that gave the start.
pub fn started(definition: Definition, grid: &Grid, rules: &Given<'_>, start: &Given<'_>) -> Result<Fractal, Refusal> {
    let fractal = definition.started(grid);
    if matches!(fractal, Err(Flaw::Misfit { .. })) { rules } else { start }.check(fractal)
}

/// Reads every item of a list. A refusal says which.
fn each<'a, I, T>(items: &'a [I], mut read: impl FnMut(&'a I) -> Result<T, Refusal>) -> Result<Vec<T>, Refusal> {
    let noted =
        |why: Refusal, index: usize| if items.len() > 1 { why.noting(&format!("in item {index}")) } else { why };
    items.iter().enumerate().map(|(index, item)| read(item).map_err(|why| noted(why, index))).collect()
}

pub fn rules(items: &[Given<'_>], axes: Axes, repeats: bool) -> Result<Vec<Blocks>, Refusal> {
    let maps = each(items, Given::map)?;
    // A rule writes the symbols of the next one. The last may write any, of which its own are the likeliest.
    let next = |index: usize| maps.get(index + 1).unwrap_or(&maps[if repeats { 0 } else { index }]);
    let steps: Vec<_> = maps.iter().enumerate().map(|(index, map)| (map, next(index).keys())).collect();
    each(&steps, |(map, symbols)| map.read(|block| axes.grid(block, symbols)))
}
