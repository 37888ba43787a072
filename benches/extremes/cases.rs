//! Fractals of extreme shape, and the questions that each is asked.

use std::iter::repeat_with;

use serde_json::{Map, Value, json};

/// The longest side of a region, and the most cells in a start or a pattern.
const MOST: usize = 1 << 20;
const MILLION: usize = 1_000_000;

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
        let (path, body) = (format!("/{source}/{question}"), fields.to_string().into());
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
        ("long-list",    [MOST, MOST],    json!({ "depth": 1000, "rules": list(1000), "start": "0" })),
    ]
}

/// A name that begins with the question, and the fields, for a grid of at least so many rows and columns.
#[rustfmt::skip]
fn questions([rows, columns]: [usize; 2]) -> Vec<(&'static str, Value)> {
    // The sides of a rectangle of at most so many cells, as near to `height` rows as the grid allows.
    let fit = |cells: usize, height: usize| {
        let width = (cells / height.min(rows)).clamp(1, columns);
        ((cells / width).min(rows), width)
    };
    let region = |(height, width): (usize, usize), format| json!({ "r2": height - 1, "c2": width - 1, "format": format });
    let sized = |(height, width), format| json!({ "height": height, "width": width, "format": format });
    let listed = |(height, width), format| json!({ "height": height, "width": width, "format": format, "limit": 100_000 });
    let pattern = |(height, width)| json!({ "pattern": noise(2, height, width) });
    let found = |(height, width)| json!({ "pattern": noise(2, height, width), "limit": 1000 });
    let sparse = |(height, width)| json!({ "pattern": three_fixed_cells(height, width) });
    vec![
        ("region wide text",      region(fit(1 << 24, 1), "text")),
        ("region tall json",      region(fit(1 << 20, MOST), "json")),
        ("region square npy gzip", region(fit(1 << 22, 2048), "npy")),
        ("region wide png",       region(fit(1 << 22, 1), "png")),
        ("region wide svg",       region(fit(1 << 21, 1), "svg")),
        ("count cell",            json!({ "pattern": "1", "format": "text" })),
        ("count wide",            pattern(fit(MILLION, 1))),
        ("count tall",            pattern(fit(250_000, MOST))),
        ("count sparse",          sparse(fit(250_000, 500))),
        ("find cell",             json!({ "pattern": "1", "limit": 1000, "skip": "9".repeat(100), "format": "text" })),
        ("find small",            found(fit(4, 2))),
        ("density one text",      sized((1, 1), "text")),
        ("density square json",   sized(fit(1 << 14, 128), "json")),
        ("density some npy",      sized(fit(60_000, 251), "npy")),
        ("density some png",      sized(fit(250_000, 499), "png")),
        ("density wide npy",      sized(fit(1 << 20, 1), "npy")),
        ("density square png",    sized(fit(1 << 22, 2048), "png")),
        ("census small text",     listed(fit(4, 2), "text")),
        ("census square json",    listed(fit(1 << 12, 64), "json")),
        ("census wide json",      listed(fit(MOST, 1), "json")),
        ("series cell",           json!({ "pattern": "1", "format": "text" })),
        ("series small",          pattern(fit(4, 2))),
    ]
}

/// Requests that stand alone: a name that begins with the question, and all the fields.
#[rustfmt::skip]
fn singles() -> Vec<(&'static str, Value)> {
    let column = vec!["X"; MILLION].join("/");
    vec![
        ("region of one fixed row", json!({ "depth": 1000, "mask": "X/.", "start": "X".repeat(MILLION), "r2": 0, "format": "text" })),
        ("region of many fixed rows", json!({ "depth": 1000, "mask": "X/.", "start": "X".repeat(60_000), "r2": 999, "format": "text" })),
        ("count in one fixed column", json!({ "depth": 1000, "mask": "X.", "start": column, "c2": 0, "pattern": "X" })),
        ("census of shallow large blocks", json!({ "depth": 4, "rule": rule(16, 64, 64), "start": "0", "height": 3, "width": 3 })),
        ("density of uneven boxes", json!({ "depth": 30, "rule": rule(16, 3, 3), "start": "0", "height": 397, "width": 401, "format": "npy" })),
        ("density under middling blocks", json!({ "depth": 1000, "rule": rule(2, 13, 13), "start": "0", "height": 1000, "format": "png" })),
        ("density of short counts", json!({ "depth": 13, "rule": rule(2, 29, 29), "start": "0", "height": 700 })),
        ("density of a shallow word", json!({ "depth": 17, "rule": rule(16, 1, 48), "start": "0", "width": 10_000 })),
        ("region of a deep solid column", json!({ "depth": 1000, "preset": "menger-sponge", "z2": MOST - 1, "r2": 0, "c2": 0, "format": "text" })),
        ("count of many solid layers", json!({ "depth": 30, "preset": "menger-sponge", "pattern": vec!["X"; 600_000].join("//") })),
        ("region of a solid mask's layers", json!({ "depth": 1, "mask": vec!["1"; 600_000].join("//"), "format": "npy" })),
        ("census of solid cubes", json!({ "depth": 1000, "preset": "menger-sponge", "layers": 30, "height": 30, "width": 30 })),
        ("density of solid cubes", json!({ "depth": 1000, "preset": "menger-sponge", "layers": 100, "width": 100, "format": "npy" })),
        ("count of a far long word", json!({ "depth": "10^100", "preset": "fibonacci", "pattern": noise(2, 1, MILLION), "mod": 7 })),
        ("count of a far slow word", json!({ "depth": "10^100", "rule": "0:01,1:1", "start": "0", "pattern": "1".repeat(MILLION), "mod": 7 })),
        ("count of a far long list", json!({ "depth": "10^100", "rules": list(1000), "start": "0", "pattern": "01", "mod": 7 })),
        ("region of a far long list", json!({ "depth": "10^100", "rules": list(1000), "start": "0", "r2": 99, "c2": 99 })),
        ("region of a far slow word", json!({ "depth": "10^100", "rule": "0:101,1:1", "start": "0", "c2": 2000 })),
        ("density of small boxes", json!({ "depth": 15, "rule": rule(16, 2, 2), "start": "0", "height": 2047, "width": 2047 })),
    ]
}

/// Every question of every fractal, and then the requests that stand alone.
pub fn all() -> impl Iterator<Item = Case> {
    let question = |name: &'static str| name.split(' ').next().unwrap_or(name);
    let asked = fractals().into_iter().flat_map(move |(fractal, size, source)| {
        questions(size).into_iter().map(move |(name, own)| {
            let layer = json!((fractal.starts_with("solid") && question(name) == "region").then(|| json!({ "z2": 0 })));
            let fields =
                [&source, &own, &layer].into_iter().filter_map(Value::as_object).flat_map(Map::clone).collect();
            Case::new(&format!("{fractal} {name}"), question(name), &fields)
        })
    });
    asked.chain(singles().into_iter().map(move |(name, fields)| Case::new(name, question(name), &fields)))
}

const SYMBOLS: &[u8] = b"0123456789abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ !#$%&'()*+-.;<=>@[]^_`{|}~";

fn random_grid(rng: &mut fastrand::Rng, symbols: usize, height: usize, width: usize) -> String {
    let row = || repeat_with(|| char::from(SYMBOLS[rng.usize(..symbols)])).take(width).collect::<String>();
    repeat_with(row).take(height).collect::<Vec<_>>().join("/")
}

/// The same random grid each time, of the first so many [`SYMBOLS`].
fn noise(symbols: usize, height: usize, width: usize) -> String {
    random_grid(&mut fastrand::Rng::with_seed(1), symbols, height, width)
}

/// The same random rule each time.
fn rule(symbols: usize, height: usize, width: usize) -> Value {
    let mut rng = fastrand::Rng::with_seed(2);
    SYMBOLS[..symbols].iter().map(|&key| (char::from(key), random_grid(&mut rng, symbols, height, width))).collect()
}

/// Random rules of 16 symbols, whose blocks change size from step to step.
fn list(steps: usize) -> Value {
    (0..steps).map(|step| rule(16, 1 + step % 3, 2 + step % 5)).collect()
}

/// Wildcards, but for the first cell, the last, and one between.
fn three_fixed_cells(height: usize, width: usize) -> String {
    let cells = height * width;
    let cell = |at| if [0, cells / 3, cells - 1].contains(&at) { '1' } else { '?' };
    let row = |row| (row * width..(row + 1) * width).map(cell).collect::<String>();
    (0..height).map(row).collect::<Vec<_>>().join("/")
}
