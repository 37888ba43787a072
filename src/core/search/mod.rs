//! Counts and locates a pattern.
//!
//! The graph of its ancestors nearly always answers at once. Where ancestors multiply, a method whose cost is known
//! beforehand takes over: a scan of a small window, or pairs of symbols for a pattern of two fixed cells.

mod ancestry;
mod corners;
mod descent;
mod find;
mod nodes;
mod page;
mod pairs;
mod parents;
mod scan;
mod seeds;
mod skip;
mod tally;

use num_bigint::BigUint;

pub(super) use self::ancestry::Ancestry;
pub(super) use self::corners::Corners;
pub(super) use self::nodes::{NONE, Node};
use self::page::Listing;
pub use self::page::{Found, Page};
use self::pairs::Pairs;
pub(super) use self::tally::{State, Tally};
use super::crop::Crop;
use super::{Budget, Error, Fractal, Pattern, Window, cost};

/// The graph may always take this many steps, if they can be spared. Giving it up sooner would save nothing.
const QUICK_STEPS: u64 = if cfg!(test) { 1 } else { 20_000 };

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
    let Crop { fractal, window, origin } = &Crop::new(fractal, window, budget)?;
    let found = Search { fractal, window, pattern, page, origin }.by_any(budget)?;
    // Whoever asked will print it.
    budget.overhead(cost::convert(found.count.bits() as usize / 64))?;
    Ok(found)
}

/// A number of cells such that no window that small is refused for this pattern, by a budget like this one.
pub fn scannable_cells(fractal: &Fractal, pattern: &Pattern, budget: &Budget) -> Option<usize> {
    let fixed = pattern.fixed_count(fractal);
    let fits = |cells: &usize| {
        let prices = [(1, *cells), (cells.isqrt(), cells.isqrt())].map(|size| scan::price(fractal, size, fixed));
        prices.iter().all(|price| {
            price.is_some_and(|(steps, bytes)| {
                steps as u64 <= budget.max_steps() / 2 && bytes <= budget.max_bytes() / 4 * 3
            })
        })
    };
    (0..usize::BITS - 1).map(|power| 1 << power).take_while(fits).last().filter(|&cells| cells > pattern.cells.len())
}

#[derive(Clone, Copy, Debug)]
pub(super) enum Method {
    Graph,
    /// For a pattern of wildcards alone.
    Everywhere,
    Scan,
    Pairs,
}

pub(super) struct Search<'a> {
    pub fractal: &'a Fractal,
    pub window: &'a Window,
    pub pattern: &'a Pattern,
    pub page: &'a Page,
    /// What a cropped grid's coordinates lack.
    pub origin: &'a (BigUint, BigUint),
}

impl Search<'_> {
    /// Gives the graph no more steps than another method would take, and always leaves enough for that one.
    fn by_any(&self, budget: &mut Budget) -> Result<Found, Error> {
        let Some((other, price)) = self.fall_backs(budget.bytes_left()).min_by_key(|&(_, price)| price) else {
            return self.by(Method::Graph, budget);
        };
        let left = budget.steps_left();
        let share = left.checked_sub(price).map_or(left, |spare| price.max(QUICK_STEPS).min(spare / 2));
        let error = match budget.attempt(share, |budget| self.by(Method::Graph, budget))? {
            Ok(found) => return Ok(found),
            Err(error) => error,
        };
        // The price of pairs is only a bound, which plain rules stay far below.
        let least = if matches!(other, Method::Pairs) { price / 4 } else { price };
        budget.require(least).map_err(|_| error)?;
        self.by(other, budget)
    }

    /// The other methods that could answer in so many bytes, and their prices.
    pub fn fall_backs(&self, bytes: usize) -> impl Iterator<Item = (Method, u64)> {
        let Self { fractal, window, pattern, page, origin } = *self;
        let [height, width] = [window.height(), window.width()].map(|side| usize::try_from(side).ok());
        let fits =
            height.is_none_or(|height| height >= pattern.height) && width.is_none_or(|width| width >= pattern.width);
        let size = height.zip(width);
        let fixed = pattern.fixed_count(fractal);

        let scan = size.and_then(|size| scan::price(fractal, size, fixed)).filter(|price| price.1 <= bytes / 4 * 3);
        let pairs = (fits && fixed <= 2 && page.limit == 0).then(|| Pairs::new(fractal, window, pattern)).flatten();
        let methods = [
            (fixed == 0).then_some((Method::Everywhere, 0)),
            scan.map(|(steps, _)| (Method::Scan, steps)),
            pairs.map(|pairs| (Method::Pairs, pairs.price())),
        ];
        let coordinate = |origin: &BigUint, last: &BigUint| {
            let bits = origin.bits().max(last.bits()) + 1;
            cost::print(bits) + cost::touch(256 + bits as usize)
        };
        methods.into_iter().flatten().filter(move |_| fits).map(move |(method, steps)| {
            let each = coordinate(&origin.0, &window.rows.last) + coordinate(&origin.1, &window.columns.last);
            (method, (steps + page.limit * each) as u64)
        })
    }

    pub fn by(&self, method: Method, budget: &mut Budget) -> Result<Found, Error> {
        let Self { fractal, window, pattern, page, origin } = *self;
        let origin = match method {
            Method::Graph | Method::Pairs => origin.clone(),
            Method::Everywhere | Method::Scan => (&origin.0 + &window.rows.first, &origin.1 + &window.columns.first),
        };
        let mut listing = Listing::new(page, origin);
        let count = match method {
            Method::Graph => find::find(fractal, window, pattern, &mut listing, budget)?,
            Method::Everywhere => everywhere(window, pattern, &mut listing, budget)?,
            Method::Scan => scan::scan(fractal, window, pattern, &mut listing, budget)?,
            Method::Pairs => Pairs::new(fractal, window, pattern).expect("it was priced").count(budget)?,
        };
        Ok(listing.found(count))
    }
}

/// Counts and lists every placement of a pattern that fits, from the window's own corner.
fn everywhere(
    window: &Window,
    pattern: &Pattern,
    listing: &mut Listing<'_>,
    budget: &mut Budget,
) -> Result<BigUint, Error> {
    let (rows, columns) = (window.height() - (pattern.height - 1), window.width() - (pattern.width - 1));
    let count = &rows * &columns;
    if listing.wants_any_of(&count) {
        let (mut row, mut column) = (&listing.page.skip / &columns, &listing.page.skip % &columns);
        while row < rows && listing.push(&row, &column, budget)?.is_continue() {
            column += 1u8;
            if column == columns {
                (row, column) = (row + 1u8, BigUint::ZERO);
            }
        }
    }
    Ok(count)
}
