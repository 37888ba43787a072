//! Test data for `cargo bench --bench extremes`, which holds requests of extreme shape to what they are charged.
//! Each question declares its own cases with these helpers.

use std::iter::repeat_with;

use serde_json::Value;

use super::QUESTIONS;

/// The longest side of a region, and the most cells in a start or a pattern.
pub const MOST: usize = 1 << 20;
/// About as many cells as fit in a request's body.
pub const MILLION: usize = 1_000_000;

const SYMBOLS: &[u8] = b"0123456789abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ !#$%&'()*+-.;<=>@[]^_`{|}~";

/// A name, and some fields. A name with `solid` in it is asked of that source, and one that ends in `gzip` is compressed.
pub enum Extreme {
    /// Asked of each of the benchmark's fractals, which all have the symbols `0` and `1`.
    OfEach(&'static str, fn(Room) -> Value),
    /// A whole request, with a fractal of its own.
    Alone(&'static str, fn() -> Value),
}

/// What a grid has room for.
#[derive(Clone, Copy)]
pub struct Room {
    /// Its rows, up to [`MOST`].
    pub rows: usize,
    /// Its columns, likewise.
    pub columns: usize,
    /// Whether it has layers too.
    pub is_solid: bool,
}

impl Room {
    /// The height and width of a rectangle of at most so many `cells`, as near to `height` rows as there is room for.
    pub fn fit(self, cells: usize, height: usize) -> (usize, usize) {
        let width = (cells / height.min(self.rows)).clamp(1, self.columns);
        ((cells / width).min(self.rows), width)
    }

    /// A random pattern of that size.
    pub fn pattern(self, cells: usize, height: usize) -> String {
        let (height, width) = self.fit(cells, height);
        noise(2, height, width)
    }
}

/// Every question's name, with each of its cases.
pub fn all() -> impl Iterator<Item = (&'static str, &'static Extreme)> + Clone {
    let declarations = QUESTIONS.iter().map(|runner| &runner.declaration);
    declarations.flat_map(|question| question.extremes.iter().map(|extreme| (question.name, extreme)))
}

fn random_grid(rng: &mut fastrand::Rng, symbols: usize, height: usize, width: usize) -> String {
    let row = || repeat_with(|| char::from(SYMBOLS[rng.usize(..symbols)])).take(width).collect::<String>();
    repeat_with(row).take(height).collect::<Vec<_>>().join("/")
}

/// The same random grid each time, of so many symbols.
pub fn noise(symbols: usize, height: usize, width: usize) -> String {
    random_grid(&mut fastrand::Rng::with_seed(1), symbols, height, width)
}

/// The same random rule each time.
pub fn rule(symbols: usize, height: usize, width: usize) -> Value {
    let mut rng = fastrand::Rng::with_seed(2);
    SYMBOLS[..symbols].iter().map(|&key| (char::from(key), random_grid(&mut rng, symbols, height, width))).collect()
}

/// As many random rules as a list may have, of 16 symbols. Their blocks change size, and the list has no shorter period.
pub fn long_list() -> Value {
    (0..1000).map(|step| rule(16, 1 + step % 3, 2 + step % 5)).collect()
}

/// As many patterns as `weights` may have, each a row of 8 cells, with weights of so many digits.
pub fn many_weights(digits: usize) -> Value {
    (0..256).map(|bits| (format!("{bits:08b}"), format!("-{}", "7".repeat(digits)))).collect()
}
