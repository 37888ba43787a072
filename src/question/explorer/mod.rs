//! Says how typed text is read, so that the explorer needs no grammar of its own.

mod pasted;

use std::sync::LazyLock;

use serde_json::{Value, json};

use super::answer::Printer;
use super::fields::definition::{self, RULE, START};
use super::fields::pattern::{self, PATTERN};
use super::fields::turtle::{self, TURTLE};
use super::{Answer, Axes, Error, Input, Stop, TooLarge, cost, run};
use crate::core::{Budget, Command};
use crate::request::{Field, Fields, Form, Kind, Purpose, Refusal};

/// It belongs to the page, as the page's files do, and is no part of the API.
pub const PATH: &str = "/explorer/read";

const TEXT: Field = Field::optional("text", Kind::Map(&Kind::Solid), "");
const SHAPES: [&str; 3] = ["flat", "solid", "curve"];
const SHAPE: Field = Field::optional("shape", Kind::Choice { names: &SHAPES, has_default: true }, "");

/// Says what a `text` is. Or else, for a `rule` and its `start`, it reads a `pattern` or says which symbols draw.
pub fn answer(input: Input<'_>, budget: &mut Budget) -> Result<Answer, Error> {
    static FORM: LazyLock<Form> = LazyLock::new(|| {
        let mut fields = vec![TEXT, SHAPE, TURTLE];
        fields.extend([RULE, START, PATTERN].map(Field::in_solid));
        Form { title: PATH.into(), fields, judge: None }
    });
    let answer = run::with_fields(&FORM, input, &[], budget, |fields, budget| {
        run::charge_reading(fields, input, budget, |budget| {
            let mut read_and_print = || {
                let reading = match fields.get(&TEXT) {
                    Some(text) => {
                        budget.spend(cost::reading(input.length(), fields).steps * (pasted::MOST_READINGS - 1))?;
                        pasted::read(text.text())?
                    }
                    None => read_beside_rule(fields)?,
                };
                Printer::default().json(&reading, budget)
            };
            let answer: Result<_, Stop> = read_and_print();
            answer.map_err(|stop| stop.explained(budget, |_| TooLarge::new(fields.longest(), "it is too long to read")))
        })
    });
    answer.map_err(run::refusal_without_advice)
}

fn read_beside_rule(fields: &Fields<'_>) -> Result<Value, Refusal> {
    let shape = fields.get(&SHAPE).map_or(Ok(0), |shape| shape.choice(&SHAPES))?;
    let purpose = [Purpose::Flat, Purpose::Solid, Purpose::Curve][shape];
    let fractal = definition::read(fields, purpose, true)?;
    if purpose == Purpose::Curve {
        let commands = fractal.alphabet().iter().zip(turtle::read_commands(fields, &fractal)?);
        let drawing = commands.filter(|&(_, command)| command == Command::Draw).map(|(&name, _)| char::from(name));
        return Ok(json!({ "drawing": drawing.collect::<Vec<_>>() }));
    }
    let axes = if purpose == Purpose::Solid { Axes::Solid } else { Axes::Flat };
    Ok(json!({ "pattern": pattern::read_grid(fields.require(&PATTERN)?, &fractal, axes)?.spelt(char::from) }))
}
