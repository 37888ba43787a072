//! The one model, a rule applied to a start symbol, and its constructors.

use super::rule::check_block_size;
use super::{Error, Grid, MAX_BLOCK_SIDE, Rule, symbol};

/// The grid that `depth` substitutions make from one cell.
#[derive(Debug, Clone)]
pub struct Fractal {
    rule: Rule,
    start: u8,
    depth: usize,
}

impl Fractal {
    /// Any rule, started from the symbol `start`.
    pub fn new(rule: Rule, start: u8, depth: usize) -> Result<Self, Error> {
        Ok(Self { start: rule.place("start", start)?, rule, depth })
    }

    /// Baekjoon 1030: `0` becomes n×n with the central k×k `1`, and `1` becomes all `1`.
    pub fn carpet(n: usize, k: usize, depth: usize) -> Result<Self, Error> {
        if n < 3 {
            return Err(Error::invalid("n", format!("n is {n}, but must be at least 3")));
        }
        if n > MAX_BLOCK_SIDE {
            let detail = format!("n is {n}, but the fixed limit is {MAX_BLOCK_SIDE}");
            return Err(Error::TooLarge { field: "n", detail });
        }
        if !(1..=n - 2).contains(&k) || !(n - k).is_multiple_of(2) {
            let (parity, least) = if n.is_multiple_of(2) { ("even", 2) } else { ("odd", 1) };
            let allowed = if n < 5 { least.to_string() } else { format!("{parity} and from {least} to {}", n - 2) };
            return Err(Error::invalid("k", format!("k is {k}, but with n = {n} it must be {allowed}")));
        }
        let centre = (n - k) / 2..usize::midpoint(n, k);
        let cell = |symbol, row, column| symbol | u8::from(centre.contains(&row) && centre.contains(&column));
        Ok(Self { rule: Rule::from_fn(b"01", n, n, cell), start: 0, depth })
    }

    /// Cantor dust: `X` becomes `X.X/.../X.X`, and `.` becomes all `.`.
    pub fn cantor(depth: usize) -> Self {
        let cell = |symbol, row, column| symbol & u8::from(row != 1 && column != 1);
        Self { rule: Rule::from_fn(b".X", 3, 3, cell), start: 1, depth }
    }

    /// `X` becomes the mask, and `.` becomes all `.`.
    pub fn mask(mask: &Grid, depth: usize) -> Result<Self, Error> {
        check_block_size("mask", mask)?;
        if let Some(index) = mask.cells.iter().position(|cell| !b".Xx".contains(cell)) {
            return Err(mask.foreign("mask", index, b".X"));
        }
        let cell = |symbol, row, column| symbol & u8::from(mask.cells[row * mask.width + column] != b'.');
        Ok(Self { rule: Rule::from_fn(b".X", mask.height, mask.width, cell), start: 1, depth })
    }

    /// The same grid with some symbols renamed, all at once. The alphabet is sorted anew.
    pub fn renamed(&self, renames: &[(u8, u8)]) -> Result<Self, Error> {
        let mut names = self.rule.alphabet().to_vec();
        for &(old, new) in renames {
            names[usize::from(self.rule.place("symbols", old)?)] = new;
        }
        let mut alphabet = names.clone();
        symbol::sort(&mut alphabet);
        if let Some(pair) = alphabet.windows(2).find(|pair| pair[0] == pair[1]) {
            let detail = format!("symbols leaves two symbols named {}, but they must differ", symbol::list(&pair[..1]));
            return Err(Error::invalid("symbols", detail));
        }

        let places = |of: &[u8], within: &[u8]| -> Vec<u8> {
            of.iter().filter_map(|name| within.iter().position(|other| other == name)).map(|at| at as u8).collect()
        };
        let (old_place, new_place) = (places(&alphabet, &names), places(&names, &alphabet));
        let rule = Rule::from_fn(&alphabet, self.rule.height(), self.rule.width(), |symbol, row, column| {
            new_place[usize::from(self.rule.row(old_place[usize::from(symbol)], row)[column])]
        });
        Ok(Self { rule, start: new_place[usize::from(self.start)], depth: self.depth })
    }

    /// The substitution.
    pub fn rule(&self) -> &Rule {
        &self.rule
    }

    /// The place in the alphabet of the one cell at depth 0.
    pub fn start(&self) -> u8 {
        self.start
    }

    /// The number of substitutions.
    pub fn depth(&self) -> usize {
        self.depth
    }
}
