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
    /// A name with `solid` in it asks that source.
    fn new(name: &str, question: &str, fields: &Value) -> Self {
        let source = if name.contains("solid") { "solid" } else { "fractal" };
        let path = format!("/{source}/{question}");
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
        ("long-list",    [MOST, MOST],    json!({ "depth": 1000, "rules": long_list(), "start": "0" })),
    ]
}

/// Every question of every fractal, and then the requests that stand alone.
pub fn all() -> impl Iterator<Item = Case> {
    let of_each = fractals().into_iter().flat_map(|(fractal, [rows, columns], source)| {
        let room = Room { rows, columns, is_solid: fractal.starts_with("solid") };
        extreme::all().filter_map(move |(question, extreme)| {
            let Extreme::OfEach(name, own) = extreme else { return None };
            let fields = [&source, &own(room)].into_iter().filter_map(Value::as_object).flat_map(Map::clone).collect();
            Some(Case::new(&format!("{fractal} {question} {name}"), question, &fields))
        })
    });
    of_each.chain(extreme::all().filter_map(|(question, extreme)| {
        let Extreme::Alone(name, fields) = extreme else { return None };
        Some(Case::new(&format!("{question} {name}"), question, &fields()))
    }))
}
