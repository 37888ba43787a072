//! Produces a window's cells in order, as copies from a table.
//!
//! The lowest levels are merged into one rule, the table, whose block rows are long enough to copy quickly. Which
//! blocks to copy is worked out by `lines`, or for a word that grows slowly by `word`. `letters` finds a word's
//! letters one at a time, and needs no table.

mod letters;
mod lines;
mod word;

pub use self::letters::Letters;
use self::lines::Lines;
use self::word::Word;
use super::model::{COLUMN, LAYER, SLACK, Shape, volume};
use super::{Budget, Error, Fractal, Rule, Special, Steps, Window, cost};

/// The most bytes in the table, chosen to stay in a core's cache.
const TABLE_BYTES: usize = 256 << 10;
/// A solid is read one layer at a time, so its table may have [`TABLE_BYTES`] for each of up to this many layers.
const TABLE_LAYERS: usize = 5;

/// Reads a window's cells in order.
pub struct Renderer {
    shape: Shape,
    source: Source,
}

enum Source {
    Lines(Lines),
    Word(Word),
}

impl Renderer {
    /// The spare capacity that [`Self::read`] uses.
    pub const SLACK: usize = SLACK;

    /// Prepares to read `window`, with the name at place `i` of the alphabet written as `paint[i]`.
    ///
    /// Reading then costs about as much as copying the cells. Any cost beyond that is charged here, in advance.
    ///
    /// # Panics
    /// If a side of the window does not fit in a machine word.
    pub fn new(fractal: &Fractal, window: &Window, paint: &[u8], budget: &mut Budget) -> Result<Self, Error> {
        let shape = window.shape().expect("the caller limits the window");
        let (mut table, merged) = lowest_levels(fractal, paint, volume(shape), budget)?;
        let mut lines = |budget: &mut Budget| Lines::new(fractal, window, shape, (&mut table, merged), budget);
        let word_price = Word::price(fractal, shape[COLUMN]);
        let may_be_slow_word =
            !fractal.rules().is_even(COLUMN) && fractal.is_word() && word_price <= budget.steps_left();
        if !may_be_slow_word || !Special::DepthFirst.is_on() {
            return Ok(Self { shape, source: Source::Lines(lines(budget)?) });
        }
        // Reading by lines holds the window's ancestors at every level. That is quick unless each level has about as
        // many as the window has cells, so try it first, on a small budget.
        let patience = (word_price / 128 + (8 * cost::JOB * fractal.depth())).min(budget.steps_left() - word_price);
        let source = match budget.attempt(patience, lines)? {
            Ok(lines) => Source::Lines(lines),
            Err(_) => Source::Word(Word::new(fractal, window, shape[COLUMN], (table, merged), budget)?),
        };
        Ok(Self { shape, source })
    }

    /// The window's layers, rows and columns.
    pub fn shape(&self) -> Shape {
        self.shape
    }

    /// Whether reading costs no more than a few copies of the cells.
    pub fn is_quick(&self) -> bool {
        matches!(&self.source, Source::Lines(lines) if lines.is_quick())
    }

    /// The steps to read every cell, beside those already charged.
    pub fn price(&self) -> Steps {
        if let Source::Lines(lines) = &self.source { lines.price() } else { Steps::ZERO }
    }

    /// The memory that it holds.
    pub fn bytes(&self) -> usize {
        match &self.source {
            Source::Lines(lines) => lines.bytes(),
            Source::Word(word) => word.bytes(),
        }
    }

    /// Appends the next `count` cells, which must all lie in one line of the window.
    /// `out` is not reallocated if it has [`Self::SLACK`] bytes to spare beyond them.
    #[inline]
    pub fn read(&mut self, count: usize, out: &mut Vec<u8>) {
        match &mut self.source {
            Source::Lines(lines) => lines.read(count, out),
            Source::Word(word) => word.read(count, out),
        }
    }

    /// Appends `count` whole lines, each followed by `end`. The renderer must not be part of the way through a line.
    pub fn read_lines(&mut self, count: usize, end: &[u8], out: &mut Vec<u8>) {
        match &mut self.source {
            Source::Lines(lines) => lines.read_lines(count, end, out),
            Source::Word(_) if count == 0 => {}
            Source::Word(word) => {
                word.read(self.shape[COLUMN], out);
                out.extend_from_slice(end);
            }
        }
    }

    /// Appends cells that may run on into later lines.
    pub(super) fn read_on(&mut self, count: usize, out: &mut Vec<u8>) {
        match &mut self.source {
            Source::Lines(lines) => lines.read_on(count, out),
            Source::Word(word) => word.read(count, out),
        }
    }
}

/// One rule for the lowest levels, with its cells painted, and the number of those levels. Unless it is a single
/// level, making it writes at most so many `cells`.
pub(super) fn lowest_levels(
    fractal: &Fractal,
    paint: &[u8],
    cells: usize,
    budget: &mut Budget,
) -> Result<(Rule, usize), Error> {
    let paint = |symbol: u8| paint[usize::from(fractal.name_of()[usize::from(symbol)])];
    let Some(mut level) = fractal.depth().checked_sub(1) else {
        return Ok((Rule::identity(fractal.name_of().len()).painted(paint, budget)?, 0));
    };
    let mut table = fractal.rules().at(level).painted(paint, budget)?;
    let mut room = cells;
    while let Some(rule) = level.checked_sub(1).map(|above| fractal.rules().at(above)) {
        // Tables larger than the window would take longer to build than they save.
        let size = rule.size_through(&table);
        let layers = rule.largest()[LAYER] * table.largest()[LAYER];
        let Some(left) =
            room.checked_sub(size + rule.cells().len()).filter(|_| size <= TABLE_BYTES * layers.min(TABLE_LAYERS))
        else {
            break;
        };
        let next = rule.then(&table, budget)?;
        std::mem::replace(&mut table, next).free(budget);
        level -= 1;
        room = left;
    }
    Ok((table, fractal.depth() - level))
}
