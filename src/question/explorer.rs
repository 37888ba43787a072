//! Says how typed text is read, so that the explorer needs no grammar of its own.

use std::sync::LazyLock;

use serde::Serialize;

use super::answer::Printer;
use super::fields::definition::{self, MASK, RULE, START};
use super::fields::pattern::{self, PATTERN};
use super::{Answer, Axes, Error, Input, TooLarge, run};
use crate::core::{Blocks, Budget, Fractal, Grid, LAYER, ROW};
use crate::request::{Field, Fields, Form, Kind, Purpose, Refusal};

/// It belongs to the page, as the page's files do, and is no part of the API.
pub const PATH: &str = "/explorer/read";

const SHAPES: [&str; 3] = ["flat", "solid", "either"];
const SHAPE: Field = Field::optional("shape", Kind::Choice { names: &SHAPES, has_default: true }, "");

/// Each grid has `/` between its rows, and `//` between its layers.
#[derive(Serialize)]
struct Reading {
    /// In the order typed.
    blocks: Vec<(char, String)>,
    start: String,
    pattern: Option<String>,
    /// Whether some block has several rows in several layers.
    #[serde(skip)]
    is_thick: bool,
}

/// Reads a `rule` or a `mask`, and any `start` and `pattern`, as `/fractal` or `/solid` does.
pub fn answer(input: Input<'_>, budget: &mut Budget) -> Result<Answer, Error> {
    static FORM: LazyLock<Form> = LazyLock::new(|| {
        let fields = [RULE, MASK, START, PATTERN, SHAPE].map(Field::in_solid).into();
        Form { title: PATH.into(), fields, judge: None }
    });
    let answer = run::with_fields(&FORM, input, &[], budget, |fields, budget| {
        run::charge_reading(fields, input, budget, |budget| {
            let answer = Printer::default().json(&read(fields)?, budget);
            answer.map_err(|stop| stop.explained(budget, |_| TooLarge::new(fields.longest(), "it is too long to read")))
        })
    });
    answer.map_err(run::refusal_without_advice)
}

fn read(fields: &Fields<'_>) -> Result<Reading, Refusal> {
    match fields.get(&SHAPE).map_or(Ok(0), |shape| shape.choice(&SHAPES))? {
        0 => read_as(Axes::Flat, fields),
        1 => read_as(Axes::Solid, fields),
        // A flat list that is in doubt is also a solid of thin layers. That must not settle the doubt.
        _ => read_as(Axes::Flat, fields)
            .or_else(|refusal| read_as(Axes::Solid, fields).ok().filter(|solid| solid.is_thick).ok_or(refusal)),
    }
}

fn read_as(axes: Axes, fields: &Fields<'_>) -> Result<Reading, Refusal> {
    let purpose = if axes == Axes::Solid { Purpose::Solid } else { Purpose::Flat };
    let (fractal, blocks, start) =
        if fields.get(&MASK).is_some() { read_mask(fields, purpose) } else { read_rule(fields, purpose) }?;
    let write = |grid: &Grid| grid.spelt(char::from);
    let pattern = fields.get(&PATTERN).map(|given| pattern::read_grid(given, &fractal, axes).map(|grid| write(&grid)));
    Ok(Reading {
        blocks: blocks.iter().map(|(symbol, block)| (char::from(*symbol), write(block))).collect(),
        start: write(&start),
        pattern: pattern.transpose()?,
        is_thick: blocks.iter().any(|(_, block)| block.shape()[LAYER] > 1 && block.shape()[ROW] > 1),
    })
}

fn read_mask(fields: &Fields<'_>, purpose: Purpose) -> Result<(Fractal, Blocks, Grid), Refusal> {
    let fractal = definition::read(fields, purpose, true)?;
    let symbols = fractal.symbols();
    let named = |grid: Grid| grid.renamed(|place| symbols[usize::from(place)]);
    let blocks = (0..).zip(symbols.iter()).map(|(place, &symbol)| (symbol, named(fractal.rules().at(0).grid(place))));
    Ok((fractal.clone(), blocks.collect(), named(fractal.start().clone())))
}

fn read_rule(fields: &Fields<'_>, purpose: Purpose) -> Result<(Fractal, Blocks, Grid), Refusal> {
    let rule = fields.require(&RULE)?;
    let mut rules = rule.rule(purpose, fields.get(&START))?;
    let start = match fields.get(&START) {
        Some(start) => rules.read_start(start)?,
        None => Grid::single(first_with_detail(&rules.list[0])),
    };
    let definition = rule.check(definition::define(&mut rules, &start))?;
    let fractal = definition::started(fields, definition, &start)?;
    Ok((fractal, rules.list.swap_remove(0), start))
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
