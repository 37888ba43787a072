//! Says how typed text is read, so that the explorer needs no grammar of its own.

use std::sync::LazyLock;

use serde::Serialize;

use super::cost::Printing;
use super::definition::{self, RULE, START};
use super::pattern::{self, PATTERN};
use super::{Answer, Axes, Error, route};
use crate::core::{Budget, Definition, Grid};
use crate::encode::Format;
use crate::request::{Fields, Form, Refusal};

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
pub fn answer(query: &str, body: &[u8], budget: &mut Budget) -> Result<Answer, Error> {
    static FORM: LazyLock<Form> =
        LazyLock::new(|| Form { title: PATH.into(), fields: vec![RULE, START, PATTERN], judge: None });
    route::read_fields(&FORM, query, body, budget, |fields, budget| {
        // No grid is longer as text than twice what was sent, and each is held once more as JSON.
        let charge = Printing::default().text(4 * (query.len() + body.len()), budget);
        charge.map_err(|error| Error::over_budget(error, budget, fields.longest(), "it is too long to read"))?;
        Ok(Answer::whole(Format::Json, serde_json::to_vec(&read(fields)?).map_err(std::io::Error::from)?))
    })
}

fn read(fields: &Fields<'_>) -> Result<Reading, Refusal> {
    let rule = fields.require(&RULE)?;
    let mut rules = rule.rule(false)?;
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
