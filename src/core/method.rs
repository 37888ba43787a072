//! Chooses how a pattern is counted. `count`, `find` and `series` all come here.
//!
//! The first choice is tiles or ancestors, which are usually quick but can multiply without warning. A method whose
//! price is known beforehand stands by to take over.

use super::graph::{Pairs, Scan, small_blocks};
use super::model::{COLUMN, LAYER, volume};
use super::seams::Seams;
use super::{Budget, Error, Fractal, Pattern, Special, Steps, Window};

/// The first choice may always take this many steps, if they can be spared. Giving it up sooner would save nothing.
const QUICK_STEPS: Steps = Steps(20_000);
/// No budget pays for a scan of more cells, and pricing one could overflow.
const MOST_SCANNED_CELLS: u64 = 1 << 40;
/// To count at every depth, pairs first find which of their nodes recur. That costs about as much as this many levels.
const LEVELS_TO_FIND_RECURRING: usize = 16;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Method {
    /// For any fractal.
    Tiles,
    /// For small equal blocks.
    Ancestors,
    /// For a pattern with two fixed cells.
    Pairs,
    /// For a small window.
    Scan,
    /// For a count in a word.
    Seams,
    /// For a pattern of wildcards alone.
    Everywhere,
}

/// What is wanted of a pattern. A window has room for it.
#[derive(Clone, Copy)]
pub enum Goal<'a> {
    Count(&'a Window),
    /// The count, and where some of the matches lie.
    List(&'a Window),
    /// Its count in the whole grid at one depth after another.
    EveryDepth,
}

/// Does `work` by the method that suits. If the first choice uses up the steps that it is allowed, `work` starts again
/// by the cheapest other method.
pub fn by_best<T>(
    fractal: &Fractal,
    pattern: &Pattern,
    goal: Goal<'_>,
    budget: &mut Budget,
    work: impl Fn(Method, &mut Budget) -> Result<T, Error>,
) -> Result<T, Error> {
    if pattern.fixed_count() == 0 && !matches!(goal, Goal::EveryDepth) && Special::EveryPlacement.is_on() {
        return work(Method::Everywhere, budget);
    }
    let first = first_choice(fractal, pattern);
    let cheapest = fall_backs(fractal, pattern, goal, budget.bytes_left()).min_by_key(|&(_, price)| price);
    let Some((other, price)) = cheapest else { return work(first, budget) };

    // `patience` is what the first choice may spend, and `least_price` is what must be left to try the other method.
    // The price of pairs is only an upper bound, and the first choice often needs much of it, so it gets it all. A scan
    // does cost its price, and the first choice usually far less, so there it gets an eighth.
    let (patience, least_price) = if other == Method::Pairs { (price, price / 4) } else { (price / 8, price) };
    let left = budget.steps_left();
    let steps = if price > left { left } else { patience.max(QUICK_STEPS).min((left - price) / 2) };
    let error = match budget.attempt(steps, |budget| work(first, budget))? {
        Ok(done) => return Ok(done),
        Err(error) => error,
    };
    budget.require(least_price).map_err(|_| error)?;
    // Where rows grow slowly a scan costs far more than its price, but it finds that out before it begins.
    budget.attempt(Steps::MAX, |budget| work(other, budget))?.or_else(|_| work(first, budget))
}

pub fn first_choice(fractal: &Fractal, pattern: &Pattern) -> Method {
    // A word has few tiles under any number of symbols, but those of a grid multiply.
    let suits_ancestors = fractal.is_small() || small_blocks(fractal).is_some() && !fractal.is_word();
    if suits_ancestors && pattern.shape()[LAYER] == 1 && Special::Ancestors.is_on() {
        Method::Ancestors
    } else {
        Method::Tiles
    }
}

/// The other methods that could reach the goal in so many bytes, and their prices in steps.
pub fn fall_backs(
    fractal: &Fractal,
    pattern: &Pattern,
    goal: Goal<'_>,
    bytes: usize,
) -> impl Iterator<Item = (Method, Steps)> {
    let scan = |window: &Window| {
        let shape = window.shape().filter(|&shape| (volume(shape) as u64) < MOST_SCANNED_CELLS)?;
        let (steps, held) = Scan::price(fractal, shape, pattern);
        (held <= bytes).then_some(steps)
    };
    let pairs = || Pairs::new(fractal, fractal.depth(), pattern);
    let seams = fractal.is_word().then(|| Seams::price(fractal, pattern.shape()[COLUMN]));
    let seams = seams.and_then(|(steps, held)| (held <= bytes).then_some(steps));
    let prices = match goal {
        Goal::Count(window) => [scan(window), pairs().map(|pairs| pairs.price(window)), seams],
        Goal::List(window) => [scan(window), None, None],
        Goal::EveryDepth => {
            let pairs = pairs().filter(|pairs| !pairs.has_margin());
            [None, pairs.map(|pairs| pairs.price_of_walk(pairs.settled() + LEVELS_TO_FIND_RECURRING, 0, 1)), None]
        }
    };
    let methods = [(Method::Scan, Special::Scan), (Method::Pairs, Special::Pairs), (Method::Seams, Special::Seams)];
    let usable = |((method, special), steps): ((Method, Special), Option<Steps>)| {
        Some(method).filter(|_| special.is_on()).zip(steps)
    };
    methods.into_iter().zip(prices).filter_map(usable)
}
