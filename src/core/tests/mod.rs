//! The core against a naive oracle on small grids, and against laws where no oracle can reach.

mod brute_force;
mod budgets;
mod laws;
mod oracle;

use fastrand::Rng;
use num_bigint::BigUint;

use super::{Bounds, Budget, Found, Fractal, Grid, Pattern, Renderer, Rule, Window};

fn ample() -> Budget {
    Budget::new(u64::MAX, usize::MAX)
}

fn grid(text: &str) -> Grid {
    Grid::parse("pattern", text).unwrap()
}

fn pattern(fractal: &Fractal, text: &str) -> Pattern {
    Pattern::new(&grid(text), fractal.rule()).unwrap()
}

fn whole(fractal: &Fractal) -> Window {
    Window::new(fractal, Bounds::default(), &mut ample()).unwrap()
}

/// The window with the bounds `[r1, r2, c1, c2]`.
fn window(fractal: &Fractal, bounds: [impl ToString; 4]) -> Window {
    let text = bounds.map(|bound| bound.to_string());
    let [r1, r2, c1, c2] = text.each_ref().map(|bound| Some(bound.as_str()));
    Window::new(fractal, Bounds { r1, r2, c1, c2 }, &mut ample()).unwrap()
}

fn count(fractal: &Fractal, window: &Window, text: &str) -> BigUint {
    super::count(fractal, window, &pattern(fractal, text), &mut ample()).unwrap()
}

fn find(fractal: &Fractal, window: &Window, text: &str, limit: usize) -> Found {
    super::find(fractal, window, &pattern(fractal, text), limit, &mut ample()).unwrap()
}

/// Renders a window, reading at most `piece` cells at a time.
fn render(fractal: &Fractal, window: &Window, piece: usize) -> Vec<String> {
    let mut renderer = Renderer::new(fractal, window, fractal.rule().alphabet(), &mut ample()).unwrap();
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
    Fractal::new(Rule::new(&blocks).unwrap(), alphabet[rng.usize(..symbols)], depth).unwrap()
}
