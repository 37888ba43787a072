//! `…/series`: a count at every depth, and the law that it follows.

use std::fmt::{self, Display};
use std::io::Write;

use num_bigint::{BigInt, Sign};
use schemars::JsonSchema;
use serde::Serialize;
use serde_json::{Value, json};

use super::blame;
use crate::core::{self, Budget, Fractal, Ratio, Stage, Term, Weighted};
use crate::encode::Format;
use crate::question::advice::Shrink;
use crate::question::answer::{AsString, Decimal, Printer, SignedDecimal, schema_of};
use crate::question::declaration::{Declaration, Depths, Example};
use crate::question::extreme::Extreme::{self, Alone, OfEach};
use crate::question::extreme::{many_weights, rule};
use crate::question::fields::pattern::{self, PATTERN_OR_WEIGHTS};
use crate::question::fields::source::{CANTOR, CARPET, FRACTAL, SOLID};
use crate::question::{Answer, Question, Request, Stop, Subject, TooLarge};

pub struct Series {
    fractal: Fractal,
    patterns: Vec<Weighted>,
    deepest: Option<usize>,
}

#[derive(Serialize, JsonSchema)]
struct Json {
    counts: Vec<SignedDecimal>,
    recurrence: Recurrence,
    /// a(n) for n ≥ from − k, if every root is an integer.
    #[schemars(with = "Option<String>")]
    formula: Option<AsString<Formula>>,
    /// The limit of the mean of count ÷ cells over the depths, in lowest terms, for one rule with blocks of one size.
    #[schemars(with = "Option<String>", regex(pattern = "^-?[0-9]+(/[0-9]+)?$"))]
    frequency: Option<AsString<Formula>>,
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
        doc: "Counts `pattern`, or the sum that `weights` gives, in the whole grid at each depth from 0. It also gives \
              what the counts obey at any depth: their shortest recurrence, which is proved, a formula if its roots are \
              integers, and their frequency. `text` is `n count`, a depth a line, which is an OEIS b-file.",
        depths: Depths::Every,
        fields: &PATTERN_OR_WEIGHTS,
        choices: &PATTERN_OR_WEIGHTS,
        formats: &[Format::Json, Format::Text],
        contest: None,
        schema: |_| schema_of::<Json>(),
        examples,
        extremes: EXTREMES,
    };

    fn read(request: &Request<'_>, subject: Subject, budget: &mut Budget) -> Result<Self, Stop> {
        let Subject::EveryDepth { fractal, deepest } = subject else { return Err(Stop::Internal) };
        Ok(Self { patterns: pattern::read_weighted(request, &fractal, budget)?, fractal, deepest })
    }

    fn answer(&self, request: &Request<'_>, budget: &mut Budget) -> Result<Answer, Stop> {
        let printer = Printer::default();
        let decimals = |values: Vec<BigInt>| values.into_iter().map(|value| printer.signed(value)).collect::<Vec<_>>();
        // Text shows only the counts, so it needs no proof.
        if let (Format::Text, Some(deepest)) = (request.format, self.deepest) {
            let counts = decimals(core::counts_by_depth(&self.fractal, &self.patterns, deepest, budget)?);
            return printer
                .text(budget, |out| (0..).zip(counts).try_for_each(|(depth, count)| writeln!(out, "{depth} {count}")));
        }
        let core::Series { counts, recurrence, formula, frequency } =
            core::series(&self.fractal, &self.patterns, self.deepest, budget)?;
        let constant = |coefficient| vec![Term { coefficient, degree: 0, root: 1 }];
        let json = Json {
            counts: decimals(counts),
            recurrence: Recurrence { coefficients: decimals(recurrence.coefficients), from: recurrence.from },
            formula: formula.map(|terms| AsString(Formula::new(terms, &printer))),
            frequency: frequency.map(|ratio| AsString(Formula::new(constant(ratio), &printer))),
        };
        printer.json(&json, budget)
    }

    fn too_large(&self, request: &Request<'_>, stage: Stage) -> TooLarge {
        let less_depth = self.deepest.map(|deepest| Shrink::field(request.depth_name, deepest));
        if let Some(weights) = blame::long_weights(&self.patterns) {
            return weights.shrinking(less_depth);
        }
        match stage {
            Stage::Levels | Stage::Printing if less_depth.is_some() => {
                TooLarge::new(request.depth_name, "there are too many depths to count").shrinking(less_depth)
            }
            _ if request.format == Format::Text => blame::pattern_too_large(request).shrinking(less_depth),
            _ => blame::of_recurrence(request, &self.fractal, stage)
                .hinting("format=text gives the counts alone, up to a depth"),
        }
    }
}

/// A sum of terms, which displays as sympy, PARI/GP and Sage read it.
struct Formula(Vec<PrintedTerm>);

/// `±numerator/denominator*n^degree*root^n`. A part that is 1 is left out.
struct PrintedTerm {
    is_negative: bool,
    numerator: Option<Decimal>,
    denominator: Option<Decimal>,
    degree: u32,
    root: i32,
}

impl Formula {
    fn new(terms: Vec<Term>, printer: &Printer) -> Self {
        let convert = |Term { coefficient: Ratio { numerator, denominator }, degree, root }| {
            let one = BigInt::from(1);
            let is_bare = denominator == one && numerator.magnitude() == one.magnitude() && (degree > 0 || root != 1);
            PrintedTerm {
                is_negative: numerator.sign() == Sign::Minus,
                numerator: (!is_bare).then(|| printer.decimal(numerator.into_parts().1)),
                denominator: (denominator != one).then(|| printer.decimal(denominator.into_parts().1)),
                degree,
                root,
            }
        };
        Self(terms.into_iter().map(convert).collect())
    }
}

impl Display for Formula {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Some((first, others)) = self.0.split_first() else { return out.write_str("0") };
        write!(out, "{}{first}", if first.is_negative { "-" } else { "" })?;
        others.iter().try_for_each(|term| write!(out, " {} {term}", if term.is_negative { '-' } else { '+' }))
    }
}

/// Without its sign.
impl Display for PrintedTerm {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.numerator.iter().try_for_each(|numerator| numerator.fmt(out))?;
        self.denominator.iter().try_for_each(|denominator| write!(out, "/{denominator}"))?;
        let power_of_n = match self.degree {
            0 => None,
            1 => Some("n".to_owned()),
            degree => Some(format!("n^{degree}")),
        };
        let power_of_root = match self.root {
            1 => None,
            root if root < 0 => Some(format!("({root})^n")),
            root => Some(format!("{root}^n")),
        };
        let mut times = if self.numerator.is_some() { "*" } else { "" };
        for factor in [power_of_n, power_of_root].into_iter().flatten() {
            write!(out, "{times}{factor}")?;
            times = "*";
        }
        Ok(())
    }
}

fn examples() -> Vec<Example> {
    let json = |counts: &[&str], coefficients: &[&str], from: usize, formula: &str, frequency: &str| {
        let recurrence = json!({ "coefficients": coefficients, "from": from });
        json!({ "counts": counts, "recurrence": recurrence, "formula": formula, "frequency": frequency })
    };
    vec![
        Example::new(
            &CARPET,
            json!({ "s": 3, "pattern": "1" }),
            json(&["0", "1", "17", "217"], &["17", "-72"], 2, "9^n - 8^n", "1"),
            "0 0\n1 1\n2 17\n3 217\n",
        ),
        Example::new(
            &CANTOR,
            json!({ "time": 3, "pattern": "X...X" }),
            json(&["0", "0", "4", "16"], &["4"], 3, "1/4*4^n", "0"),
            "0 0\n1 0\n2 4\n3 16\n",
        ),
        Example::new(
            &FRACTAL,
            json!({ "depth": 4, "preset": "sierpinski-carpet", "pattern": "XX/XX" }),
            json(&["0", "0", "16", "192", "1744"], &["12", "-35", "24"], 3, "16/35*8^n - 8/5*3^n + 8/7", "0"),
            "0 0\n1 0\n2 16\n3 192\n4 1744\n",
        ),
        Example::new(
            &SOLID,
            json!({ "depth": 3, "preset": "menger-sponge", "weights": { "X": 6, "XX": -2, "X/X": -2, "X//X": -2 } }),
            json(&["6", "72", "1056", "18048"], &["28", "-160"], 2, "2*20^n + 4*8^n", "0"),
            "0 6\n1 72\n2 1056\n3 18048\n",
        ),
    ]
}

#[rustfmt::skip]
const EXTREMES: &[Extreme] = &[
    OfEach("cell",    |_| json!({ "pattern": "1", "format": "text" })),
    OfEach("small",   |room| json!({ "pattern": room.pattern(4, 2) })),
    OfEach("weights", |_| json!({ "weights": many_weights(100) })),
    Alone("of two distant cells",  || json!({ "depth": 20, "rule": rule(16, 8, 8), "start": "0", "pattern": format!("0{}1", "?".repeat(800)) })),
    Alone("with a long weight",    || json!({ "depth": 1000, "mask": "10/11", "weights": { "1": "7".repeat(100_000), "11": 1 } })),
    Alone("as text with a long weight", || json!({ "depth": 1000, "mask": "10/11", "weights": { "1": "7".repeat(100_000) }, "format": "text" })),
    Alone("of a cell under masks", || json!({ "masks": nearly_all_carpets(), "pattern": "X" })),
    Alone("of a square under masks", || json!({ "masks": nearly_all_carpets(), "pattern": "XX/XX" })),
];

fn nearly_all_carpets() -> Value {
    (0..1000).map(|step| if step < 999 { "XXX/X.X/XXX" } else { "X.X/XXX/X.X" }).collect()
}
