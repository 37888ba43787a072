//! `…/series`: one pattern at every depth.

use std::fmt;

use num_bigint::{BigInt, BigUint, Sign};
use serde::Serialize;
use serde_json::json;

use super::answer::Decimal;
use super::cost::Printing;
use super::pattern::{self, PATTERN};
use super::schema::{decimal, list, object};
use super::{Answer, Asked, Axes, Error, Example, Question, Scope, Subject, Task, advice};
use crate::core::{self, Budget, Ratio, Stage, Term};
use crate::encode::Format;
use crate::request::Refusal;

pub const QUESTION: Question = Question {
    name: "series",
    summary: "Follow a pattern through every depth of",
    doc: "Counts `pattern` in the whole grid at each depth from 0, and gives what the counts obey at any depth: their \
          shortest recurrence, which is proved, a formula if its roots are integers, and the pattern's frequency. \
          `text` is `n count`, a depth a line, which is an OEIS b-file.",
    scope: Scope::EveryDepth,
    fields: &[PATTERN],
    formats: &[Format::Json, Format::Text],
    contest: None,
    schema,
    examples,
    read,
};

#[derive(Serialize)]
struct Series {
    counts: Counts,
    recurrence: Recurrence,
    formula: Option<String>,
    frequency: Option<String>,
}

#[derive(Serialize)]
struct Counts(Vec<Decimal>);

#[derive(Serialize)]
struct Recurrence {
    coefficients: Vec<String>,
    from: usize,
}

fn schema(_: Axes) -> serde_json::Value {
    let recurrence = json!({
        "coefficients": {
            "description": "c₁ to cₖ in a(n) = c₁·a(n−1) + … + cₖ·a(n−k).",
            "type": "array",
            "items": { "type": "string", "pattern": "^-?[0-9]+$" },
        },
        "from": { "description": "The least n ≥ k from which that holds for ever.", "type": "integer", "minimum": 0 },
    });
    object(json!({
        "counts": list(decimal()),
        "recurrence": object(recurrence),
        "formula": { "description": "a(n) for n ≥ from − k, if every root is an integer.", "type": ["string", "null"] },
        "frequency": {
            "description": "The limit of the mean of count ÷ cells over the depths, in lowest terms, for one rule with blocks of one size.",
            "type": ["string", "null"],
            "pattern": "^[0-9]+(/[0-9]+)?$",
        },
    }))
}

impl fmt::Display for Series {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.counts.fmt(out)
    }
}

impl fmt::Display for Counts {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.iter().enumerate().try_for_each(|(depth, count)| writeln!(out, "{depth} {count}"))
    }
}

impl FromIterator<BigUint> for Counts {
    fn from_iter<I: IntoIterator<Item = BigUint>>(counts: I) -> Self {
        Self(counts.into_iter().map(Decimal).collect())
    }
}

impl From<core::Series> for Series {
    fn from(core::Series { counts, recurrence, formula, frequency }: core::Series) -> Self {
        let coefficients = recurrence.coefficients.iter().map(BigInt::to_string).collect();
        Self {
            counts: counts.into_iter().collect(),
            recurrence: Recurrence { coefficients, from: recurrence.from },
            formula: formula.as_deref().map(sum),
            frequency: frequency.as_ref().map(size),
        }
    }
}

/// A fraction without its sign.
fn size(Ratio { numerator, denominator }: &Ratio) -> String {
    let numerator = numerator.magnitude();
    if *denominator == BigInt::from(1) { numerator.to_string() } else { format!("{numerator}/{denominator}") }
}

/// Writes terms as sympy, PARI and Sage read them.
fn sum(terms: &[Term]) -> String {
    let mut sum = String::new();
    for Term { coefficient, degree, root } in terms {
        let powers = [
            (*degree > 0).then(|| if *degree == 1 { "n".into() } else { format!("n^{degree}") }),
            (*root != 1).then(|| if *root < 0 { format!("({root})^n") } else { format!("{root}^n") }),
        ];
        let factor = Some(size(coefficient)).filter(|factor| factor != "1" || powers.iter().all(Option::is_none));
        sum += match (sum.is_empty(), coefficient.numerator.sign() == Sign::Minus) {
            (true, false) => "",
            (true, true) => "-",
            (false, false) => " + ",
            (false, true) => " - ",
        };
        sum += &factor.into_iter().chain(powers.into_iter().flatten()).collect::<Vec<_>>().join("*");
    }
    if sum.is_empty() { "0".into() } else { sum }
}

fn read(asked: &Asked<'_>, Subject { fractal, .. }: Subject) -> Result<Task, Refusal> {
    let (pattern, Asked { format, deepest: depth, depth_name, .. }) = (pattern::read(asked, &fractal)?, *asked);
    // The outer error is the end of the budget.
    let work = move |depth: Option<usize>, budget: &mut Budget| {
        let mut printing = Printing::default();
        // Each count comes with its depth.
        let mut charge = |counts: &[BigUint], budget: &mut Budget| {
            counts
                .iter()
                .try_for_each(|count| printing.number(count.bits() + 16, budget))
                .map_err(Stage::Levels.blame())
        };
        // Text shows only the counts, so it needs no proof.
        if let (Format::Text, Some(depth)) = (format, depth) {
            let counts = core::counts_by_depth(&fractal, &pattern, depth, budget)?;
            charge(&counts, budget)?;
            return Ok(Answer::written(format, &Counts::from_iter(counts), &printing));
        }
        let series = core::series(&fractal, &pattern, depth, budget)?;
        charge(&series.counts, budget)?;
        let ratios = series
            .formula
            .iter()
            .flatten()
            .flat_map(|term| [&term.coefficient.numerator, &term.coefficient.denominator]);
        for number in series.recurrence.coefficients.iter().chain(ratios) {
            // It is held as a string too.
            printing.number(2 * number.bits() + 128, budget).map_err(Stage::Recurrence.blame())?;
        }
        Ok(Answer::written(format, &Series::from(series), &printing))
    };
    Ok(Box::new(move |budget| {
        budget.briefly(|budget| work(depth, budget)).unwrap_or_else(|error: core::Error| {
            let (field, way_out) = match (error.stage, depth) {
                (Stage::Levels, Some(depth)) => {
                    let depth = advice::greatest_tried(depth, budget, |depth, budget| work(Some(depth), budget));
                    (
                        depth_name,
                        depth.map_or("less depth needs less".into(), |depth| format!("a depth of {depth} would fit")),
                    )
                }
                (Stage::Recurrence, _) => (
                    PATTERN.name,
                    "its recurrence is too long to prove at any depth, but format=text gives the counts alone".into(),
                ),
                _ => {
                    (PATTERN.name, "the pattern has too many ancestors under this rule; a smaller one has fewer".into())
                }
            };
            Err(Error::over_budget(error, budget, field, &way_out))
        })
    }))
}

fn examples() -> [Example; 4] {
    [
        (json!({ "s": 3, "pattern": "1" }), &[0u16, 1, 17, 217][..], &["17", "-72"][..], 2, "9^n - 8^n", "1"),
        (json!({ "time": 3, "pattern": "X...X" }), &[0, 0, 4, 16], &["4"], 3, "1/4*4^n", "0"),
        (
            json!({ "depth": 4, "preset": "sierpinski-carpet", "pattern": "XX/XX" }),
            &[0, 0, 16, 192, 1744],
            &["12", "-35", "24"],
            3,
            "16/35*8^n - 8/5*3^n + 8/7",
            "0",
        ),
        (
            json!({ "depth": 3, "preset": "menger-sponge", "pattern": "XX" }),
            &[0, 8, 224, 4992],
            &["28", "-160"],
            2,
            "2/3*20^n - 2/3*8^n",
            "0",
        ),
    ]
    .map(|(request, counts, coefficients, from, formula, frequency)| {
        let counts = counts.iter().map(|&count| BigUint::from(count)).collect();
        let recurrence = Recurrence { coefficients: coefficients.iter().map(ToString::to_string).collect(), from };
        Example::new(
            request,
            &Series { counts, recurrence, formula: Some(formula.into()), frequency: Some(frequency.into()) },
        )
    })
}
