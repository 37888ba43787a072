//! The core against a naive oracle on small grids, and against laws where no oracle can reach.

mod brute_force;
mod budgets;
mod laws;
mod oracle;

use fastrand::Rng;
use num_bigint::BigUint;

use super::{Budget, Found, Fractal, Grid, Pattern, Renderer, Rule, Window};

fn ample() -> Budget {
    Budget::new(u64::MAX, usize::MAX)
}

fn grid(text: &str) -> Grid {
    Grid::from_rows(text.split('/')).unwrap()
}

fn pattern(fractal: &Fractal, text: &str) -> Pattern {
    Pattern::new(&grid(text), fractal).unwrap()
}

fn whole(fractal: &Fractal) -> Window {
    Window::whole(fractal, &mut ample()).unwrap()
}

/// The window with the bounds `[r1, r2, c1, c2]`.
fn window(fractal: &Fractal, bounds: [impl ToString; 4]) -> Window {
    let [r1, r2, c1, c2] = bounds.map(|bound| bound.to_string().parse().unwrap());
    let mut window = whole(fractal);
    assert!(window.rows.begin_at(r1) && window.rows.end_at(r2));
    assert!(window.columns.begin_at(c1) && window.columns.end_at(c2));
    window
}

fn count(fractal: &Fractal, window: &Window, text: &str) -> BigUint {
    super::count(fractal, window, &pattern(fractal, text), &mut ample()).unwrap()
}

fn find(fractal: &Fractal, window: &Window, text: &str, limit: usize) -> Found {
    super::find(fractal, window, &pattern(fractal, text), limit, &mut ample()).unwrap()
}

/// Renders a window, reading at most `piece` cells at a time.
fn render(fractal: &Fractal, window: &Window, piece: usize) -> Vec<String> {
    let mut renderer = Renderer::new(fractal, window, fractal.alphabet(), &mut ample()).unwrap();
    (0..renderer.height())
        .map(|_| {
            let mut row = Vec::new();
            while row.len() < renderer.width() {
                renderer.read(piece.min(renderer.width() - row.len()), &mut row);
            }
            String::from_utf8(row).unwrap()
        })
        .collect()
}

fn random_text(rng: &mut Rng, symbols: &[u8], height: usize, width: usize) -> String {
    let mut row = || (0..width).map(|_| char::from(symbols[rng.usize(..symbols.len())])).collect::<String>();
    (0..height).map(|_| row()).collect::<Vec<_>>().join("/")
}

/// A rule over `symbols` symbols. If `plain`, many blocks and rows repeat, as in the classic fractals.
fn random_fractal(
    rng: &mut Rng,
    symbols: usize,
    (height, width): (usize, usize),
    depth: usize,
    plain: bool,
) -> Fractal {
    let alphabet = &b"0123456789abcdef"[..symbols];
    let mut block = |symbol: u8| match rng.u8(..3) {
        0 if plain => random_text(rng, &[symbol], height, width),
        1 if plain => vec![random_text(rng, alphabet, 1, width); height].join("/"),
        _ => random_text(rng, alphabet, height, width),
    };
    let blocks: Vec<_> = alphabet.iter().map(|&symbol| (symbol, grid(&block(symbol)))).collect();
    Fractal::new(Rule::new(&blocks).unwrap(), &grid(&random_text(rng, alphabet, 1, 1)), depth).unwrap()
}

/// The same rule from a random start of this size. Half the time, its symbols also get names that some may share.
fn varied(rng: &mut Rng, fractal: Fractal, (height, width): (usize, usize)) -> Fractal {
    let alphabet = *fractal.rule().alphabet();
    let fractal = fractal.started_from(&grid(&random_text(rng, &alphabet, height, width))).unwrap();
    let renames: Vec<_> =
        alphabet.iter().map(|&symbol| (symbol, b"z.#Ay"[rng.usize(..alphabet.len().min(5))])).collect();
    if rng.bool() { fractal } else { fractal.renamed(&renames).unwrap() }
}
