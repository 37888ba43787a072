//! The core against a naive oracle on small grids, and against laws where no oracle can reach.

mod brute_force;
mod budgets;
mod census;
mod density;
mod draw;
mod laws;
mod oracle;
mod series;

use num_bigint::BigUint;

use super::{Budget, Found, Fractal, Grid, Page, Pattern, Renderer, Window};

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

fn find(fractal: &Fractal, window: &Window, text: &str, skip: impl Into<BigUint>, limit: usize) -> Found {
    super::find(fractal, window, &pattern(fractal, text), &Page { skip: skip.into(), limit }, &mut ample()).unwrap()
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
