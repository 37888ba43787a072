//! The core against a naive oracle on small grids, and against laws where no oracle can reach.

mod brute_force;
mod budgets;
mod census;
mod complexity;
mod density;
mod draw;
mod far;
mod laws;
mod model;
mod oracle;
mod series;

use num_bigint::BigUint;

use super::method::{Method, fall_backs, first_choice};
use super::search::Search;
use super::{Blocks, Budget, Definition, Flaw, Found, Fractal, Grid, PRESETS, Page, Pattern, Renderer, Steps, Window};

/// The first and the last cell on each axis.
type Bounds<T = usize> = [[T; 2]; 3];

/// A fractal as a user writes it, which the oracle and the core each read for themselves.
#[derive(Clone)]
struct Written {
    rules: Vec<Blocks>,
    start: Grid,
    names: Vec<(u8, u8)>,
}

impl Written {
    /// `;` goes between rules.
    fn new(rules: &str, start: &str) -> Self {
        let rule = |rule: &str| rule.split(',').map(|entry| (entry.as_bytes()[0], grid(&entry[2..]))).collect();
        Self { rules: rules.split(';').map(rule).collect(), start: grid(start), names: Vec::new() }
    }

    fn checked(&self) -> Result<Fractal, Flaw> {
        Definition::of_rules(&self.rules, true)?.started(&self.start)?.renamed(&self.names)
    }

    fn at(&self, depth: usize) -> Fractal {
        at(self.checked().unwrap(), depth)
    }
}

impl std::fmt::Debug for Written {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let text = |grid| oracle::text(&oracle::cube(grid));
        for rule in &self.rules {
            rule.iter().try_for_each(|(symbol, block)| write!(out, "{}:{},", char::from(*symbol), text(block)))?;
            write!(out, ";")?;
        }
        write!(out, " from {} named {:?}", text(&self.start), self.names)
    }
}

fn ample() -> Budget {
    Budget::new(Steps::MAX, usize::MAX)
}

fn at(fractal: Fractal, depth: usize) -> Fractal {
    fractal.at_depth(depth, &mut ample()).unwrap()
}

fn preset(name: &str, depth: usize) -> Fractal {
    at(PRESETS.iter().find(|preset| preset.name == name).unwrap().fractal(), depth)
}

fn grid(text: &str) -> Grid {
    Grid::written(text).unwrap()
}

fn pattern(fractal: &Fractal, text: &str) -> Pattern {
    Pattern::new(grid(text), fractal).unwrap()
}

fn whole(fractal: &Fractal) -> Window {
    Window::whole(fractal, &mut ample()).unwrap()
}

fn window(fractal: &Fractal, bounds: &Bounds<impl Into<BigUint> + Clone>) -> Window {
    let mut window = whole(fractal);
    for (span, [first, last]) in window.spans.iter_mut().zip(bounds.clone()) {
        assert!(span.begin_at(first.into()) && span.end_at(last.into()));
    }
    window
}

fn count(fractal: &Fractal, window: &Window, text: &str) -> BigUint {
    super::count(fractal, window, &pattern(fractal, text), &mut ample()).unwrap()
}

fn page(skip: impl Into<BigUint>, limit: usize) -> Page {
    Page { skip: skip.into(), limit }
}

fn find(fractal: &Fractal, window: &Window, text: &str, page: &Page) -> Found {
    super::find(fractal, window, &pattern(fractal, text), page, &mut ample()).unwrap()
}

/// What each method that applies finds by itself. Tiles always apply, but may be left out as too slow.
fn find_by_each(fractal: &Fractal, window: &Window, text: &str, page: &Page, tiles: bool) -> Vec<(Method, Found)> {
    let search = Search { fractal, window, pattern: &pattern(fractal, text), page, origin: &Default::default() };
    if !window.holds(search.pattern.shape()) {
        return Vec::new();
    }
    let others = fall_backs(fractal, search.pattern, search.goal(), 1 << 24).map(|(method, _)| method);
    let first = first_choice(fractal, search.pattern);
    let methods = others.chain([first]).chain((tiles && first != Method::Tiles).then_some(Method::Tiles));
    methods.map(|method| (method, search.by(method, &mut ample()).unwrap())).collect()
}

/// Renders a window, reading at most `piece` cells at a time.
fn render(fractal: &Fractal, window: &Window, piece: usize) -> oracle::Cube {
    let mut renderer = Renderer::new(fractal, window, fractal.alphabet(), &mut ample()).unwrap();
    let [layers, rows, columns] = renderer.shape();
    let mut cells = Vec::new();
    if piece == usize::MAX {
        renderer.read_lines(layers * rows, b"", &mut cells);
    }
    while cells.len() < layers * rows * columns {
        renderer.read(piece.min(columns - cells.len() % columns), &mut cells);
    }
    cells.chunks(rows * columns).map(|layer| layer.chunks(columns).map(Vec::from).collect()).collect()
}
