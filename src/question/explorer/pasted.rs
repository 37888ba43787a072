//! Finds out whether a text is a preset's name, a mask, a rule or a whole L-system, and whether it is flat or solid.
//!
//! The API is told that by the name of a field and by the path. Here the text is sent to each field that it could be meant
//! for, and is read there as in any request.

use std::sync::LazyLock;

use serde::Serialize;
use serde_json::{Value, json};

use crate::core::{Blocks, CURVES, Fractal, Grid, LAYER, PRESETS, Preset, SOLIDS};
use crate::question::fields::definition::{self, LSYSTEM, MASK, RULE, START};
use crate::question::fields::turtle::{ANGLE, HEADING};
use crate::request::{self, Field, Fields, Form, Given, Kind, Purpose, Refusal};

/// The most times that one text is read.
pub const MOST_READINGS: usize = 3;

const DEPTH: Field = Field::optional("depth", Kind::Power { least: 0 }, "");

/// Each grid has `/` between its rows, and `//` between its layers.
#[derive(Serialize, PartialEq, Default)]
struct Reading {
    /// In the order typed.
    blocks: Vec<(char, String)>,
    start: String,
    /// What the labelled lines give, or "".
    angle: String,
    heading: String,
    depth: String,
    #[serde(skip)]
    layers: usize,
}

/// A [`Reading`], or the `meanings` to choose from. Each of those is a name, and a text that has no other meaning.
pub fn read(text: &str) -> Result<Value, Refusal> {
    let name = request::shorten(text.trim()).to_ascii_lowercase().replace([' ', '_'], "-");
    let presets = PRESETS.iter().chain(&CURVES).chain(&SOLIDS);
    if let Some(preset) = presets.clone().find(|preset| preset.name == name) {
        return Ok(json!(of_preset(preset)));
    }
    // No mask has as many kinds of letter as a word of a preset's name does.
    let alike = presets.filter(|preset| preset.name.split('-').any(|word| word == name));
    let meanings: Vec<_> = alike.map(|preset| (preset.name, preset.name)).collect();
    if !meanings.is_empty() {
        return Ok(json!({ "meanings": meanings }));
    }
    let pasted = request::Pasted::new(text);
    let as_system = || read_as(&[(LSYSTEM.name, text.into())], Purpose::Flat);
    if pasted.is_whole_system {
        return as_system().map(|system| json!(system));
    }
    let mut fields = pasted.labels;
    fields.push((if pasted.has_entries { RULE.name } else { MASK.name }, pasted.rest));
    let [flat, solid] = [Purpose::Flat, Purpose::Solid].map(|purpose| read_as(&fields, purpose));
    match (flat, solid) {
        (Ok(flat), Ok(solid)) if pasted.has_gaps && solid.layers > 1 => {
            let solid_name = format!("A solid of {} layers", solid.layers);
            Ok(json!({ "meanings": [("A flat grid", flat.text()), (&*solid_name, solid.text())] }))
        }
        (Ok(flat), _) => Ok(json!(flat)),
        // A flat list that is in doubt is also a solid of thin layers. That must not settle the doubt.
        (Err(Refusal::Invalid { field, meanings, detail }), _) if !meanings.is_empty() => {
            if field != MASK.name {
                return Err(Refusal::Invalid { field, meanings, detail });
            }
            Ok(json!({ "meanings": meanings.iter().map(|text| (request::shorten(text), text)).collect::<Vec<_>>() }))
        }
        (Err(_), Ok(solid)) => Ok(json!(solid)),
        (Err(_), Err(refusal)) if pasted.has_gaps || text.contains("//") => Err(refusal),
        // Only a whole system may have a constant but no turn.
        (Err(refusal), Err(_)) => as_system().map(|system| json!(system)).map_err(|_| refusal),
    }
}

impl Reading {
    fn new(blocks: &Blocks, start: &Grid) -> Self {
        Self {
            blocks: blocks.iter().map(|(symbol, block)| (char::from(*symbol), block.spelt(char::from))).collect(),
            start: start.spelt(char::from),
            layers: blocks.iter().map(|(_, block)| block.shape()[LAYER]).max().unwrap_or(1),
            ..Self::default()
        }
    }

    fn of_fractal(fractal: &Fractal) -> Self {
        let symbols = fractal.symbols();
        let named = |grid: Grid| grid.renamed(|place| symbols[usize::from(place)]);
        let block = |(place, &symbol)| (symbol, named(fractal.rules().at(0).grid(place)));
        Self::new(&(0..).zip(symbols.iter()).map(block).collect(), &named(fractal.start().clone()))
    }

    /// As the page writes a rule.
    fn text(&self) -> String {
        let lines = self.blocks.iter().map(|(symbol, block)| format!("{symbol}:{block}"));
        lines.chain([format!("start:{}", self.start)]).collect::<Vec<_>>().join("\n")
    }
}

fn of_preset(preset: &Preset) -> Reading {
    let angle = preset.angle.map(|angle| angle.to_string()).unwrap_or_default();
    Reading { angle, ..Reading::of_fractal(&preset.fractal()) }
}

/// Reads some fields as a request for this `purpose` would.
fn read_as(pairs: &[(&str, String)], purpose: Purpose) -> Result<Reading, Refusal> {
    static FORM: LazyLock<Form> = LazyLock::new(|| {
        let mut fields = vec![LSYSTEM, ANGLE, HEADING, DEPTH];
        fields.extend([RULE, MASK, START].map(Field::in_solid));
        Form { title: super::PATH.into(), fields, judge: None }
    });
    let fields = &request::gather(&FORM, "", pairs, "")?;
    let reading = match fields.get(&MASK) {
        Some(_) => Reading::of_fractal(&definition::read(fields, purpose, true)?),
        None => read_rule(fields, purpose)?,
    };
    let degrees = |field| fields.get(field).map(|given| given.degrees().map(|degrees| degrees.to_string()));
    Ok(Reading {
        angle: degrees(&ANGLE).transpose()?.unwrap_or_default(),
        heading: degrees(&HEADING).transpose()?.unwrap_or_default(),
        depth: fields.get(&DEPTH).map(Given::digits).transpose()?.unwrap_or_default().into(),
        ..reading
    })
}

fn read_rule(fields: &Fields<'_>, purpose: Purpose) -> Result<Reading, Refusal> {
    let rule = definition::chosen(fields)?;
    let mut rules =
        if rule.name == RULE.name { rule.rule(purpose, fields.get(&START)) } else { rule.l_system(purpose) }?;
    let start = match fields.get(&START) {
        Some(start) => rules.read_start(start)?,
        None => Grid::single(first_with_detail(&rules.list[0])),
    };
    definition::checked(fields, &mut rules, &start, purpose)?;
    Ok(Reading::new(&rules.list[0], &start))
}

/// The symbol to start from if none is given: the first that ever becomes two different cells, or else the first.
fn first_with_detail(blocks: &Blocks) -> u8 {
    let block = |symbol: u8| blocks.iter().find(|(key, _)| *key == symbol).map_or(&[][..], |(_, block)| block.cells());
    let mixed: Vec<_> =
        blocks.iter().filter(|(_, block)| block.cells().windows(2).any(|two| two[0] != two[1])).collect();
    // Until it reaches a mixed block, a symbol becomes copies of its block's first cell.
    let has_detail = |&symbol: &u8| {
        let later = std::iter::successors(Some(symbol), |&symbol| block(symbol).first().copied());
        later.take(blocks.len()).any(|symbol| mixed.iter().any(|(key, _)| *key == symbol))
    };
    blocks.iter().map(|(symbol, _)| *symbol).find(has_detail).unwrap_or(blocks[0].0)
}
