//! Weighted sums of counts, such as a perimeter. A plain count is the sum of one pattern with the weight 1.

use hashbrown::HashMap;
use num_bigint::BigInt;

use super::method::{Method, first_choice};
use super::num::add_product;
use super::{
    Budget, Census, Error, Fractal, Pattern, Special, Steps, Window, WindowCounts, census, cost, count, volume,
};

/// Fewer patterns of one shape are quicker to count one by one than by a census.
const LEAST_FOR_A_CENSUS: usize = 4;

/// A pattern, and what each of its matches adds to a sum.
#[derive(PartialEq)]
pub struct Weighted {
    /// What to look for.
    pub pattern: Pattern,
    /// What each match adds. It may be negative.
    pub weight: BigInt,
}

impl From<Pattern> for Weighted {
    fn from(pattern: Pattern) -> Self {
        Self { pattern, weight: 1.into() }
    }
}

/// The sum of each pattern's weight times its count in `window`. `known` has an entry for each pattern.
pub fn weighted_count(
    fractal: &Fractal,
    window: &Window,
    patterns: &[Weighted],
    known: &mut [WindowCounts],
    budget: &mut Budget,
) -> Result<BigInt, Error> {
    let mut sum = BigInt::ZERO;
    let mut rest = Vec::new();
    for (each, known) in patterns.iter().zip(known) {
        match known.count(fractal, window, &each.pattern, budget)? {
            Some(count) => add_product(&mut sum, &each.weight, &count.into(), budget)?,
            None => rest.push(each),
        }
    }
    rest.sort_by_key(|each| each.pattern.shape());
    for alike in rest.chunk_by(|one, two| one.pattern.shape() == two.pattern.shape()) {
        if let Some(part) = by_census(fractal, window, alike, budget)? {
            sum += part;
            continue;
        }
        for Weighted { pattern, weight } in alike {
            let count = budget.with_scratch(|budget| count(fractal, window, pattern, budget))?;
            add_product(&mut sum, weight, &count.into(), budget)?;
        }
    }
    Ok(sum)
}

/// The sum for patterns of one shape, if one census is quicker than a count of each.
fn by_census(
    fractal: &Fractal,
    window: &Window,
    patterns: &[&Weighted],
    budget: &mut Budget,
) -> Result<Option<BigInt>, Error> {
    if patterns.len() < LEAST_FOR_A_CENSUS || !Special::OneCensus.is_on() {
        return Ok(None);
    }
    let pattern = &patterns[0].pattern;
    // Roughly what one count takes at each level.
    let level_steps = if first_choice(fractal, pattern) == Method::Ancestors { Steps(300) } else { Steps(20_000) };
    let steps = level_steps * patterns.len() * (fractal.depth() + 1);
    let sum = |budget: &mut Budget| {
        census(fractal, window, pattern.shape(), budget, |census, budget| weigh(census, patterns, budget))?
    };
    Ok(budget.attempt(steps.min(budget.steps_left() / 2), |budget| budget.with_scratch(sum))?.ok())
}

fn weigh(census: &Census<'_>, patterns: &[&Weighted], budget: &mut Budget) -> Result<BigInt, Error> {
    let cells = volume(patterns[0].pattern.shape());
    let (full, wild): (Vec<&Weighted>, Vec<_>) = patterns.iter().partition(|each| each.pattern.fixed_count() == cells);
    budget.hold(patterns.len() * 8 * size_of::<&[u8]>())?;
    budget.spend(patterns.len() * cost::look_up(patterns.len(), cells))?;
    let mut by_cells: HashMap<&[u8], BigInt> = HashMap::new();
    for each in full {
        add_product(by_cells.entry(each.pattern.grid.cells()).or_default(), &each.weight, &1.into(), budget)?;
    }
    let mut sum = BigInt::ZERO;
    for index in 0..census.distinct() {
        budget.spend(cost::look_up(by_cells.len(), cells) + (1 + wild.len()) * (cost::ITEM + Steps::of(cells)))?;
        let found = census.cells(index);
        let matching = wild.iter().filter(|each| each.pattern.matches(&found)).map(|each| &each.weight);
        for weight in matching.chain(by_cells.get(&found[..])) {
            add_product(&mut sum, weight, &census.counts().value(index).into(), budget)?;
        }
    }
    Ok(sum)
}
