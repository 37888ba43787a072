//! `…/series`: a count at every depth, and the law that it follows.

use std::io::Write;
use std::rc::Rc;

use num_bigint::BigInt;
use schemars::JsonSchema;
use serde::Serialize;
use serde_json::{Value, json};

use super::blame;
use crate::core::{self, Budget, Stage};
use crate::encode::Format;
use crate::question::advice::Shrink;
use crate::question::answer::{AsString, Fraction, Printer, Rounded, SignedDecimal, Sum, schema_of};
use crate::question::declaration::{Declaration, Example};
use crate::question::extreme::Extreme::{self, Alone, OfEach};
use crate::question::extreme::{many_weights, rule};
use crate::question::fields::counted::{CHOICES, Counted, TOUCH};
use crate::question::fields::grown::Defined;
use crate::question::fields::source::{CANTOR, CARPET, FRACTAL, SOLID};
use crate::question::fields::subject::EveryDepth;
use crate::question::{Answer, Question, Request, Stop, TooLarge};

#[derive(PartialEq)]
pub struct Series {
    fractal: Rc<Defined>,
    counted: Counted,
    deepest: Option<usize>,
}

#[derive(Serialize, JsonSchema)]
struct Json {
    counts: Vec<SignedDecimal>,
    recurrence: Recurrence,
    /// a(n) for n ≥ from − k, if every root is an integer.
    #[schemars(with = "Option<String>")]
    formula: Option<AsString<Sum>>,
    /// The sum of a(n)·x^n from n = 0, in lowest terms.
    #[schemars(with = "String")]
    generating_function: AsString<Fraction>,
    /// The greatest modulus among the recurrence's roots, to 12 digits, or 0 if it has none.
    #[schemars(with = "f64")]
    growth: Rounded,
    /// The limit of count ÷ cells, in lowest terms, if it is rational.
    #[schemars(with = "Option<String>", regex(pattern = "^-?[0-9]+(/[0-9]+)?$"))]
    frequency: Option<AsString<Sum>>,
    /// The limit of count ÷ cells to 12 digits, rational or not, if there is one.
    #[schemars(with = "Option<f64>")]
    frequency_decimal: Option<Rounded>,
}

#[derive(Serialize, JsonSchema)]
struct Recurrence {
    /// c₁ to cₖ in a(n) = c₁·a(n−1) + … + cₖ·a(n−k).
    coefficients: Vec<SignedDecimal>,
    /// The least n ≥ k from which that holds for ever.
    from: usize,
}

impl Question for Series {
    const DECLARATION: Declaration = Declaration {
        name: "series",
        summary: "Follow a pattern through every depth of",
        doc: "Counts `pattern`, the sum that `weights` gives, or `components`, in the whole grid at each depth from 0. It also gives \
              what the counts obey at any depth: their shortest recurrence, which is proved, a formula if its roots are \
              integers, a generating function, their growth and their frequency. `text` is `n count`, a depth a line, which is an OEIS b-file.",
        fields: &[CHOICES[0], CHOICES[1], CHOICES[2], TOUCH],
        choices: &CHOICES,
        formats: &[Format::Json, Format::Text],
        contest: None,
        schema: |_| schema_of::<Json>(),
        examples,
        extremes: EXTREMES,
    };

    type Subject = EveryDepth;

    fn read(request: &Request<'_>, subject: EveryDepth, budget: &mut Budget) -> Result<Self, Stop> {
        let EveryDepth { defined: fractal, deepest } = subject;
        Ok(Self { counted: Counted::read(request, &fractal, budget)?, fractal, deepest })
    }

    fn answer(&self, request: &Request<'_>, budget: &mut Budget) -> Result<Answer, Stop> {
        let printer = Printer::default();
        let decimals = |values: Vec<BigInt>| values.into_iter().map(|value| printer.signed(value)).collect::<Vec<_>>();
        // Text shows only the counts, so it needs no proof.
        if let (Format::Text, Some(deepest)) = (request.format, self.deepest) {
            let counts = decimals(match &self.counted {
                Counted::Patterns(patterns) => core::counts_by_depth(&self.fractal, patterns, deepest, budget)?,
                Counted::Components(components) => components.counts_by_depth(&self.fractal, deepest, budget)?,
            });
            return printer
                .text(budget, |out| (0..).zip(counts).try_for_each(|(depth, count)| writeln!(out, "{depth} {count}")));
        }
        let core::Series { counts, recurrence, formula, numerator, growth, frequency } = match &self.counted {
            Counted::Patterns(patterns) => core::series(&self.fractal, patterns, self.deepest, budget)?,
            Counted::Components(components) => components.series(&self.fractal, self.deepest, budget)?,
        };
        let json = Json {
            counts: decimals(counts),
            generating_function: AsString(Fraction::generating(numerator, &recurrence.coefficients, &printer)),
            recurrence: Recurrence { coefficients: decimals(recurrence.coefficients), from: recurrence.from },
            formula: formula.map(|terms| AsString(Sum::of_terms(terms, &printer))),
            growth: Rounded(growth),
            frequency: frequency.exact.map(|ratio| AsString(Sum::of_ratio(ratio, &printer))),
            frequency_decimal: frequency.decimal.map(Rounded),
        };
        printer.json(&json, budget)
    }

    fn too_large(&self, request: &Request<'_>, stage: Stage) -> TooLarge {
        const TEXT: &str = "format=text gives the counts alone, up to a depth";
        let Counted::Patterns(patterns) = &self.counted else {
            if request.format == Format::Text || matches!(stage, Stage::Levels | Stage::Printing) {
                return blame::components(request, &self.fractal, self.deepest, stage, &[]);
            }
            // As text, the depth that was asked for may itself be answered.
            let refused = self.deepest.map(|deepest| deepest + 1);
            return blame::components(request, &self.fractal, refused, stage, &[("format", "text")]).hinting(TEXT);
        };
        let less_depth = self.deepest.map(|deepest| Shrink::field(request.depth_name, deepest));
        if let Some(weights) = blame::long_weights(patterns) {
            return weights.shrinking(less_depth);
        }
        match stage {
            Stage::Levels | Stage::Printing if less_depth.is_some() => {
                TooLarge::new(request.depth_name, "there are too many depths to count").shrinking(less_depth)
            }
            _ if request.format == Format::Text => blame::pattern_too_large(request).shrinking(less_depth),
            _ => blame::of_recurrence(request, &self.fractal, stage).hinting(TEXT),
        }
    }
}

fn examples() -> Vec<Example> {
    vec![
        Example::new(
            &CARPET,
            json!({ "s": 3, "pattern": "1" }),
            json!({
                "counts": ["0", "1", "17", "217"], "recurrence": { "coefficients": ["17", "-72"], "from": 2 },
                "formula": "9^n - 8^n", "generating_function": "x/(1 - 17*x + 72*x^2)",
                "growth": 9, "frequency": "1", "frequency_decimal": 1,
            }),
            "0 0\n1 1\n2 17\n3 217\n",
        ),
        Example::new(
            &CANTOR,
            json!({ "time": 3, "pattern": "X...X" }),
            json!({
                "counts": ["0", "0", "4", "16"], "recurrence": { "coefficients": ["4"], "from": 3 },
                "formula": "1/4*4^n", "generating_function": "4*x^2/(1 - 4*x)",
                "growth": 4, "frequency": "0", "frequency_decimal": 0,
            }),
            "0 0\n1 0\n2 4\n3 16\n",
        ),
        Example::new(
            &FRACTAL,
            json!({ "depth": 4, "preset": "fibonacci", "pattern": "0" }),
            json!({
                "counts": ["1", "1", "2", "3", "5"], "recurrence": { "coefficients": ["1", "1"], "from": 2 },
                "formula": null, "generating_function": "1/(1 - x - x^2)",
                "growth": 1.618_033_988_75, "frequency": null, "frequency_decimal": 0.618_033_988_75,
            }),
            "0 1\n1 1\n2 2\n3 3\n4 5\n",
        ),
        Example::new(
            &SOLID,
            json!({ "depth": 3, "preset": "menger-sponge", "weights": { "X": 6, "XX": -2, "X/X": -2, "X//X": -2 } }),
            json!({
                "counts": ["6", "72", "1056", "18048"], "recurrence": { "coefficients": ["28", "-160"], "from": 2 },
                "formula": "2*20^n + 4*8^n", "generating_function": "(6 - 96*x)/(1 - 28*x + 160*x^2)",
                "growth": 20, "frequency": "0", "frequency_decimal": 0,
            }),
            "0 6\n1 72\n2 1056\n3 18048\n",
        ),
    ]
}

#[rustfmt::skip]
const EXTREMES: &[Extreme] = &[
    OfEach("cell",    |_| json!({ "pattern": "1", "format": "text" })),
    OfEach("small",   |room| json!({ "pattern": room.pattern(4, 2) })),
    OfEach("weights", |_| json!({ "weights": many_weights(100) })),
    OfEach("components", |_| json!({ "components": "1" })),
    Alone("of two distant cells",  || json!({ "depth": 20, "rule": rule(16, 8, 8), "start": "0", "pattern": format!("0{}1", "?".repeat(800)) })),
    Alone("with a long weight",    || json!({ "depth": 1000, "mask": "10/11", "weights": { "1": "7".repeat(100_000), "11": 1 } })),
    Alone("as text with a long weight", || json!({ "depth": 1000, "mask": "10/11", "weights": { "1": "7".repeat(100_000) }, "format": "text" })),
    Alone("of a word of many symbols", || json!({ "rule": unequal_word(), "start": "0", "pattern": "0" })),
    Alone("of a cell under masks", || json!({ "masks": nearly_all_carpets(), "pattern": "X" })),
    Alone("of a square under masks", || json!({ "masks": nearly_all_carpets(), "pattern": "XX/XX" })),
];

fn nearly_all_carpets() -> Value {
    (0..1000).map(|step| if step < 999 { "XXX/X.X/XXX" } else { "X.X/XXX/X.X" }).collect()
}

/// A rule whose recurrences are long and have no integer roots: a random one, with one block cut short.
fn unequal_word() -> Value {
    let mut word = rule(89, 1, 4);
    word["0"] = "01".into();
    word
}
