//! Says how typed text is read, so that the explorer needs no grammar of its own.

use std::sync::LazyLock;

use serde::Serialize;

use super::answer::Printer;
use super::fields::definition::{self, RULE, START};
use super::fields::pattern::{self, PATTERN};
use super::{Answer, Axes, Error, Input, TooLarge, run};
use crate::core::{Budget, Definition, Grid};
use crate::request::{Fields, Form, Purpose, Refusal};

/// It belongs to the page, as the page's files do, and is no part of the API.
pub const PATH: &str = "/explorer/read";

/// Each grid has `/` between its rows.
#[derive(Serialize)]
struct Reading {
    /// In the order typed.
    blocks: Vec<(char, String)>,
    start: String,
    pattern: Option<String>,
}

/// Reads a `rule`, and any `start` and `pattern`, as `/fractal` does. The start defaults to the first symbol.
pub fn answer(input: Input<'_>, budget: &mut Budget) -> Result<Answer, Error> {
    static FORM: LazyLock<Form> =
        LazyLock::new(|| Form { title: PATH.into(), fields: vec![RULE, START, PATTERN], judge: None });
    let answer = run::with_fields(&FORM, input, &[], budget, |fields, budget| {
        run::charge_reading(fields, input, budget, |budget| {
            let answer = Printer::default().json(&read(fields)?, budget);
            answer.map_err(|stop| stop.explained(budget, |_| TooLarge::new(fields.longest(), "it is too long to read")))
        })
    });
    answer.map_err(|stop| run::refusal(stop, |_| None))
}

fn read(fields: &Fields<'_>) -> Result<Reading, Refusal> {
    let rule = fields.require(&RULE)?;
    let mut rules = rule.rule(Purpose::Flat)?;
    let cells = || rules.list[0].iter().map(|(_, block)| block.cells().len());
    if cells().any(|cells| cells == 0) {
        return Err(rule.invalid("has an empty block, which the explorer cannot draw"));
    }
    if cells().all(|cells| cells == 1) {
        return Err(rule.invalid("has no block but 1×1, and the explorer needs one that grows"));
    }
    let start = match fields.get(&START) {
        Some(start) => rules.read_start(start)?,
        None => Grid::single(rules.list[0][0].0),
    };
    let definition = rule.check(Definition::of_rules(&rules.list, true))?;
    let fractal = definition::started(definition, &start, rule, fields.get(&START).unwrap_or(rule))?;

    let write = |grid: &Grid| grid.spelt(|cell| char::from(fractal.symbols().meaning(cell)));
    let pattern =
        fields.get(&PATTERN).map(|given| pattern::read_grid(given, &fractal, Axes::Flat).map(|grid| write(&grid)));
    Ok(Reading {
        blocks: rules.list[0].iter().map(|(symbol, block)| (char::from(*symbol), write(block))).collect(),
        start: write(&start),
        pattern: pattern.transpose()?,
    })
}
