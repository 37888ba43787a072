//! Counts and locates a pattern, and chooses the graph for it.
//!
//! Tiles answer for any fractal, and ancestors for small equal blocks. Where those multiply, a method whose cost is
//! known beforehand takes over: a scan of a small window, or pairs of symbols for a pattern of two fixed cells.

mod list;
mod page;
mod skip;

use num_bigint::BigUint;

use self::page::Listing;
pub use self::page::{Found, Page};
use super::crop::Crop;
use super::graph::{Pairs, Scan, Usual};
use super::model::{AXES, volume};
use super::walk::{Bounds, Graph, Layers, Walk};
use super::{Budget, Error, Fractal, Pattern, Stage, Window};

/// A graph may always take this many steps, if they can be spared. Giving it up sooner would save nothing.
const QUICK_STEPS: u64 = 20_000;

/// The number of placements of `pattern` wholly inside `window`, overlaps included.
pub fn count(fractal: &Fractal, window: &Window, pattern: &Pattern, budget: &mut Budget) -> Result<BigUint, Error> {
    find(fractal, window, pattern, &Page::default(), budget).map(|found| found.count)
}

/// Counts `pattern` inside `window`, and locates one page of its matches.
pub fn find(
    fractal: &Fractal,
    window: &Window,
    pattern: &Pattern,
    page: &Page,
    budget: &mut Budget,
) -> Result<Found, Error> {
    if !window.holds(pattern.shape()) {
        return Ok(Found::default());
    }
    let Crop { fractal, window, origin } = &Crop::new(fractal, window, budget).map_err(Stage::Levels.blame())?;
    Search { fractal, window, pattern, page, origin }.by_any(budget)
}

/// A number of cells such that no window that small is refused for this pattern, by a budget like this one.
pub fn scannable_cells(fractal: &Fractal, pattern: &Pattern, budget: &Budget) -> Option<usize> {
    let fits = |&cells: &usize| {
        let prices = [[1, 1, cells], [1, cells.div_ceil(256), 256]].map(|shape| Scan::price(fractal, shape, pattern));
        prices.iter().all(|&(steps, bytes)| steps as u64 <= budget.max_steps() / 2 && bytes <= budget.max_bytes() / 2)
    };
    let cells = (0..usize::BITS - 1).map(|power| 1 << power).take_while(fits).last();
    // Under other rules, the price of rendering depends on where the window lies.
    cells.filter(|&cells| cells > volume(pattern.shape()) && fractal.is_uniform())
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Method {
    Usual,
    /// Tiles, even where ancestors apply.
    #[cfg(test)]
    Tiles,
    /// For a pattern of wildcards alone.
    Everywhere,
    Scan,
    Pairs,
}

/// A search in a window that has room for the pattern.
pub(super) struct Search<'a> {
    pub fractal: &'a Fractal,
    pub window: &'a Window,
    pub pattern: &'a Pattern,
    pub page: &'a Page,
    /// What a cropped grid's coordinates lack.
    pub origin: &'a [BigUint; AXES],
}

impl Search<'_> {
    /// Gives the usual graph no more steps than another method would take, and always leaves enough for that one.
    fn by_any(&self, budget: &mut Budget) -> Result<Found, Error> {
        if self.pattern.fixed_count() == 0 {
            return self.by(Method::Everywhere, budget);
        }
        let Some((other, price)) = self.fall_backs(budget.bytes_left()).min_by_key(|&(_, price)| price) else {
            return self.by(Method::Usual, budget);
        };
        let left = budget.steps_left();
        // The usual graph often takes a good part of the price of pairs, and would then be given up for nothing.
        let worth = if other == Method::Pairs { price } else { price / 8 };
        let share = left.checked_sub(price).map_or(left, |spare| worth.max(QUICK_STEPS).min(spare / 2));
        let error = match budget.attempt(share, |budget| self.by(Method::Usual, budget))? {
            Ok(found) => return Ok(found),
            Err(error) => error,
        };
        // The price of pairs is only a bound, which plain rules stay far below.
        budget.require(if other == Method::Pairs { price / 4 } else { price }).map_err(|_| error)?;
        // Where rows grow slowly a scan costs far more than its price, but it finds that out before it begins.
        budget.attempt(u64::MAX, |budget| self.by(other, budget))?.or_else(|_| self.by(Method::Usual, budget))
    }

    /// The other methods that could answer in so many bytes, and their prices.
    pub fn fall_backs(&self, bytes: usize) -> impl Iterator<Item = (Method, u64)> {
        let Self { fractal, window, pattern, page, .. } = *self;
        let scan = window
            .shape()
            .filter(|&shape| volume(shape) >> 20 >> 20 == 0)
            .map(|shape| Scan::price(fractal, shape, pattern))
            .filter(|price| price.1 <= bytes);
        let pairs = (page.limit == 0).then(|| Pairs::new(fractal, window, pattern)).flatten();
        let methods = [scan.map(|(steps, _)| (Method::Scan, steps)), pairs.map(|pairs| (Method::Pairs, pairs.price()))];
        methods.into_iter().flatten().map(|(method, steps)| (method, steps as u64))
    }

    pub fn by(&self, method: Method, budget: &mut Budget) -> Result<Found, Error> {
        let Self { fractal, window, pattern, page, origin } = *self;
        let (size, depth) = (pattern.shape(), fractal.depth());
        let corner = || std::array::from_fn(|axis| &origin[axis] + &window.spans[axis].first);
        let by_paths = |merged| Listing::new(page, origin.clone(), Some((fractal, merged)));
        let by_graph = |graph: Usual<'_>, budget: &mut Budget| {
            let merged = graph.merged();
            search(
                &mut Walk { graph, bounds: Bounds::new(fractal, window, size, merged, budget)? },
                by_paths(merged),
                budget,
            )
        };
        match method {
            Method::Usual => by_graph(Usual::new(fractal, depth..=depth, pattern, budget)?, budget),
            #[cfg(test)]
            Method::Tiles => {
                by_graph(Usual::Tiles(super::graph::TileSearch::new(fractal, depth, pattern, budget)?.into()), budget)
            }
            Method::Pairs => {
                let graph = Pairs::new(fractal, window, pattern).expect("it was priced");
                let bounds = Bounds::new(fractal, &graph.window, [1; AXES], 0, budget)?;
                search(&mut Walk { graph, bounds }, by_paths(0), budget)
            }
            Method::Scan => {
                let graph = Scan::new(fractal, window, window.shape().expect("it was priced"), pattern, budget)?;
                search(&mut Walk { graph, bounds: Bounds::default() }, Listing::new(page, corner(), None), budget)
            }
            Method::Everywhere => {
                let corners = std::array::from_fn(|axis| window.spans[axis].length() - (size[axis] - 1));
                Listing::new(page, corner(), None).everywhere(&corners, budget)
            }
        }
    }
}

/// Counts the matches in a graph, and lists a page of them.
fn search(walk: &mut Walk<impl Graph>, mut listing: Listing<'_>, budget: &mut Budget) -> Result<Found, Error> {
    let (mut occurring, is_listed) = (Layers::default(), listing.page.limit > 0);
    let last = walk.down(budget, |states, budget| if is_listed { occurring.push(states, budget) } else { Ok(()) })?;
    let count = last.states.first().map_or(BigUint::ZERO, |_| last.counts.value(0));
    if is_listed && listing.page.skip < count {
        list::list(walk, &occurring, &mut listing, budget)?;
    }
    Ok(listing.found(count))
}
