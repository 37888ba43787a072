//! Fractals of extreme shape. Each is asked the cases that the questions declare.

use fractald::internal::extreme::{self, Extreme, MILLION, MOST, Room, long_list, noise, rule};
use serde_json::{Map, Value, json};

pub struct Case {
    pub name: String,
    pub path: String,
    pub body: Vec<u8>,
    pub gzip: bool,
}

impl Case {
    /// A name with `solid` in it asks that source, and one that begins with `batch` is one.
    fn new(name: &str, question: &str, fields: &Value) -> Self {
        let source = if name.contains("solid") { "solid" } else { "fractal" };
        let batch = if name.starts_with("batch") { "/batch" } else { "" };
        let path = format!("{batch}/{source}/{question}");
        let body = fields.to_string().into();
        Self { name: name.into(), path, body, gzip: name.ends_with("gzip") }
    }
}

/// A name, the grid's rows and columns up to [`MOST`], and the fields. Each has the symbols `0` and `1`.
#[rustfmt::skip]
fn fractals() -> Vec<(&'static str, [usize; 2], Value)> {
    vec![
        ("carpet",       [MOST, MOST],    json!({ "depth": 1000, "mask": "111/101/111" })),
        ("shallow",      [MOST, MOST],    json!({ "depth": 13, "rule": rule(16, 3, 3), "start": "0" })),
        ("word",         [1, MOST],       json!({ "depth": 1000, "rule": "0:01,1:10", "start": "0" })),
        ("column",       [MOST, 1],       json!({ "depth": 1000, "rule": "0:0/1,1:1/0", "start": "0" })),
        ("fixed-width",  [MOST, MILLION], json!({ "depth": 1000, "mask": "1/0", "start": noise(2, 1, MILLION) })),
        ("fixed-height", [500_000, MOST], json!({ "depth": 1000, "mask": "10", "start": noise(2, 500_000, 1) })),
        ("flat-start",   [1024, 1024],    json!({ "depth": 0, "mask": "10", "start": noise(2, 1024, 1024) })),
        ("deep-start",   [MOST, MOST],    json!({ "depth": 1000, "rule": rule(16, 2, 2), "start": noise(16, 1024, 1024) })),
        ("large-blocks", [MOST, MOST],    json!({ "depth": 1000, "rule": rule(16, 64, 64), "start": "0" })),
        ("tall-blocks",  [MOST, MOST],    json!({ "depth": 1000, "rule": rule(16, 64, 2), "start": "0" })),
        ("fibonacci",    [1, MOST],       json!({ "depth": 1000, "preset": "fibonacci" })),
        ("slow-word",    [1, MOST],       json!({ "depth": 1000, "rule": "0:01,1:1,2:22", "start": noise(2, 1, 3000) + "2" })),
        ("slow-rows",    [1 << 17, MOST], json!({ "depth": 1000, "rule": "0:11/00,1:11", "start": noise(2, 400, 1) })),
        ("unequal",      [MOST, MOST],    json!({ "depth": 1000, "rule": "0:01/23,1:0/2,2:01,3:0", "start": "0" })),
        ("long-blocks",  [1, MOST],       json!({ "depth": 1000, "rule": { "0": noise(2, 1, MILLION), "1": "10" }, "start": "0" })),
        ("all-symbols",  [MOST, MOST],    json!({ "depth": 1000, "rule": rule(89, 2, 2), "start": "0" })),
        ("huge-mask",    [MOST, MOST],    json!({ "depth": 1000, "mask": noise(2, 1000, 1000) })),
        ("solid-sponge", [MOST, MOST],    json!({ "depth": 1000, "preset": "menger-sponge", "symbols": "X:1,.:0" })),
        ("solid-blocks", [MOST, MOST],    json!({ "depth": 1000, "mask": vec![noise(2, 100, 100); 100], "start": "1//0" })),
        ("last-step",    [MOST, MOST],    json!({ "depth": 1000, "rule": rule(16, 2, 2), "then": rule(16, 200, 200), "start": "0" })),
        ("last-word",    [1, MOST],       json!({ "depth": 1000, "preset": "fibonacci", "then": { "0": noise(2, 1, 900_000), "1": "" } })),
        ("long-list",    [MOST, MOST],    json!({ "depth": 1000, "rules": long_list(), "start": "0" })),
    ]
}

/// Batches of the most queries or bytes: a name, the question, the fixed fields, and the line for a query's number.
#[rustfmt::skip]
fn batches() -> impl Iterator<Item = Case> {
    type Line = fn(u64) -> String;
    let cases: [(&str, &str, Value, Line); 12] = [
        ("of letters",       "region", json!({ "preset": "fibonacci", "depth": 100, "vary": "col" }), |n| format!("{}", n * 99_999_989)),
        ("of depths",        "region", json!({ "rule": "0:01,1:0", "start": noise(2, 1, MILLION), "col": 0, "vary": "depth" }), |n| format!("{}", n % 1001)),
        ("of far depths",    "region", json!({ "rules": long_list(), "start": "0", "row": 0, "col": 0, "vary": "depth" }), |n| format!("10^99+{n}")),
        ("of large regions", "region", json!({ "preset": "vicsek", "depth": 7, "vary": "r1" }), |n| format!("{}", n % 9)),
        ("of powers",        "region", json!({ "preset": "fibonacci", "depth": 1000, "vary": "col" }), |n| format!("3^400+{n}")),
        ("of starts",        "count",  json!({ "rule": rule(89, 2, 2), "depth": 3, "pattern": "0", "vary": "start" }), |n| format!("{n}")),
        ("of patterns",      "series", json!({ "preset": "fibonacci", "vary": "pattern" }), |n| format!("{:b}", n % 30_000)),
        ("of solid windows", "count",  json!({ "preset": "menger-sponge", "depth": 1000, "pattern": "XX", "vary": "z2" }), |n| format!("{n}")),
        ("of censuses",      "census", json!({ "preset": "squiral", "depth": 9, "height": 2, "width": 2, "vary": "r2" }), |n| format!("{}", n % 9999)),
        ("of angles",        "curve",  json!({ "preset": "levy-curve", "depth": 2, "limit": 1, "vary": "angle" }), |n| format!("{n}/7")),
        ("of points",        "curve",  json!({ "preset": "gosper-curve", "depth": 1000, "limit": 1, "vary": "skip" }), |n| format!("{n}e800")),
        ("of visits",        "visits", json!({ "preset": "hilbert-curve", "depth": 30, "vary": "x,y" }), |n| format!("{n} {}", 7 * n)),
    ];
    cases.into_iter().map(|(name, question, mut fields, line)| {
        fields["values"] = (1..=MILLION as u64).map(line).collect::<Vec<_>>().join("\n").into();
        Case::new(&format!("batch {name}"), question, &fields)
    })
}

/// Every question of every fractal, then the requests that stand alone, and then batches.
pub fn all() -> impl Iterator<Item = Case> {
    let of_each = fractals().into_iter().flat_map(|(fractal, [rows, columns], source)| {
        let room = Room { rows, columns, is_solid: fractal.starts_with("solid") };
        extreme::all().filter_map(move |(question, extreme)| {
            let Extreme::OfEach(name, own) = extreme else { return None };
            let fields = [&source, &own(room)].into_iter().filter_map(Value::as_object).flat_map(Map::clone).collect();
            Some(Case::new(&format!("{fractal} {question} {name}"), question, &fields))
        })
    });
    of_each
        .chain(extreme::all().filter_map(|(question, extreme)| {
            let Extreme::Alone(name, fields) = extreme else { return None };
            Some(Case::new(&format!("{question} {name}"), question, &fields()))
        }))
        .chain(batches())
}
