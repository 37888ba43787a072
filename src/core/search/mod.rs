//! Counts and locates a pattern in a window.

mod list;
mod page;
mod skip;
mod windows;

use num_bigint::BigUint;

use self::page::Listing;
pub use self::page::{Found, Page};
pub use self::windows::WindowCounts;
use super::crop::Crop;
use super::graph::{ChosenGraph, Matcher, Scan};
use super::method::{self, Goal, Method};
use super::model::{AXES, COLUMN, WHOLE};
use super::num::words;
use super::seams::Seams;
use super::walk::{Bounds, Graph, Layers, Walk};
use super::{Budget, Error, Fractal, Pattern, Stage, Window, cost};

/// The most cells in the blocks that are rendered for the sake of a long list.
const MOST_LISTING_CELLS: usize = 1 << 14;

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
    let search = Search { fractal, window, pattern, page, origin };
    method::by_best(fractal, pattern, search.goal(), budget, |method, budget| search.by(method, budget))
}

/// A search in a window that has room for the pattern.
pub(super) struct Search<'a> {
    pub fractal: &'a Fractal,
    pub window: &'a Window,
    pub pattern: &'a Pattern,
    pub page: &'a Page,
    /// The offset that turns a coordinate in the cropped grid into one in the whole grid.
    pub origin: &'a [BigUint; AXES],
}

impl Search<'_> {
    pub fn goal(&self) -> Goal<'_> {
        if self.page.limit == 0 { Goal::Count(self.window) } else { Goal::List(self.window) }
    }

    pub fn by(&self, method: Method, budget: &mut Budget) -> Result<Found, Error> {
        let Self { fractal, window, pattern, page, origin } = *self;
        let size = pattern.shape();
        let corner = || std::array::from_fn(|axis| &origin[axis] + &window.spans[axis].first);
        match method {
            Method::Tiles | Method::Ancestors | Method::Pairs => {
                let mut graph = ChosenGraph::new(method, fractal, fractal.depth()..=fractal.depth(), pattern, budget)?;
                if let ChosenGraph::Tiles(search) = &mut graph {
                    // A match is quicker to list from a rendered block than through the levels that make it.
                    search.tiles.merge_up_to(page.limit.min(MOST_LISTING_CELLS), budget)?;
                }
                let merged = graph.merged();
                let bounds = match &graph {
                    ChosenGraph::Pairs(pairs) => Bounds::new(fractal, &pairs.first_cells(window), [1; AXES], 0, budget),
                    _ => Bounds::new(fractal, window, size, merged, budget),
                }?;
                search(&mut Walk { graph, bounds }, Listing::new(page, origin.clone(), Some((fractal, merged))), budget)
            }
            Method::Scan => {
                let graph = Scan::new(fractal, window, window.shape().expect("it was priced"), pattern, budget)?;
                search(&mut Walk { graph, bounds: Bounds::default() }, Listing::new(page, corner(), None), budget)
            }
            Method::Seams => {
                let matcher = Matcher::new(pattern, budget)?;
                let mut count = BigUint::ZERO;
                for (patch, copies) in Seams::new(fractal, window, size[COLUMN], budget)?.patches() {
                    let in_patch =
                        |budget: &mut Budget| matcher.find([1, 1, patch.len()], patch, budget)?.count(&WHOLE, budget);
                    budget.spend(2 * cost::JOB + cost::multiply(words(&copies), 2))?;
                    count += copies * budget.with_scratch(in_patch)?;
                }
                Ok(Found { count, matches: Vec::new() })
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
    let mut occurring = Layers::default();
    let is_listed = listing.page.limit > 0;
    let last = walk.down(budget, |states, budget| if is_listed { occurring.push(states, budget) } else { Ok(()) })?;
    let count = last.states.first().map_or(BigUint::ZERO, |_| last.counts.value(0));
    if is_listed && listing.page.skip < count {
        list::list(walk, &occurring, &mut listing, budget)?;
    }
    Ok(listing.found(count))
}
