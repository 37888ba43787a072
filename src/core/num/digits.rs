//! A coordinate as a place in the start and one digit for each level.

use num_bigint::BigUint;

/// Base 1, for blocks one cell thick, has only the digit 0.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Digits {
    /// The row or column of the start that the coordinate descends from.
    pub top: usize,
    /// The row or column within a block at each level, from the top.
    pub below: Vec<u8>,
}

impl Digits {
    /// Splits a coordinate that lies inside its grid.
    pub fn new(value: &BigUint, base: usize, depth: usize) -> Self {
        let (top, mut below) = if let Ok(mut word) = usize::try_from(value) {
            let mut below = Vec::with_capacity(depth);
            while word > 0 && below.len() < depth {
                below.push((word % base) as u8);
                word /= base;
            }
            (word, below)
        } else {
            let below = value.to_radix_le(base as u32);
            (below.iter().skip(depth).rfold(0, |top, &digit| top * base + usize::from(digit)), below)
        };
        below.resize(depth, 0);
        below.reverse();
        Self { top, below }
    }

    /// The coordinate with these digits.
    pub fn join(top: usize, below: &[u8], base: usize) -> BigUint {
        if base == 1 {
            return top.into();
        }
        let within = BigUint::from_radix_be(below, base as u32).expect("every digit is below its base");
        if top == 0 { within } else { within + Self::side(top, base, below.len()) }
    }

    /// How many cells lie below `cells` of the start: `cells × base^depth`.
    pub fn side(cells: usize, base: usize, depth: usize) -> BigUint {
        // Big integers allocate as they work, so machine words are tried first.
        let word = base.checked_pow(depth as u32).and_then(|power| power.checked_mul(cells));
        word.map_or_else(|| BigUint::from(base).pow(depth as u32) * cells, BigUint::from)
    }
}

/// About the fewest levels whose blocks are at least `length` cells long. A base of 1 needs none.
#[expect(clippy::cast_precision_loss, clippy::cast_sign_loss, reason = "these numbers are small and positive")]
pub fn levels_to_span(length: &BigUint, base: usize) -> usize {
    if base == 1 { 0 } else { (length.bits() as f64 / (base as f64).log2()).ceil() as usize }
}

/// Enough words to count all the cells that `levels` substitutions by blocks of `area` make from `cells`.
#[expect(clippy::cast_precision_loss, clippy::cast_sign_loss, reason = "these numbers are small and positive")]
pub fn counter_words(cells: usize, area: usize, levels: usize) -> usize {
    // The extra bit covers any rounding.
    ((cells as f64).log2() + (area as f64).log2() * levels as f64 + 1.0) as usize / 64 + 1
}
