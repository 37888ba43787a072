//! Finds pieces of a window that between them show every pattern of one shape.

use crate::core::crop::Crop;
use crate::core::graph::RenderedTiles;
use crate::core::model::{COLUMN, Shape, WHOLE, volume};
use crate::core::seams::Seams;
use crate::core::walk::{Bounds, Graph, State, Walk};
use crate::core::{Budget, Error, Fractal, Grid, PLACES, Renderer, Special, Stage, Steps, Window, cost};

/// A window is its own patch only if this many bytes are left for each of its cells. Counting needs most of them.
const BYTES_FOR_A_CELL: usize = 12;

/// The patches for patterns of this `shape`, which must fit in the window. Their cells are places in the alphabet.
pub fn covering(fractal: &Fractal, window: &Window, shape: Shape, budget: &mut Budget) -> Result<Vec<Grid>, Error> {
    let most_cells = budget.bytes_left() / BYTES_FOR_A_CELL;
    let Some(cells) = window.shape().map(volume).filter(|&cells| cells <= most_cells) else {
        return of_pieces(fractal, window, shape, budget);
    };
    // Patches from tiles or seams overlap. If few of them are equal, they hold more cells than the whole window.
    match budget.attempt(cost::JOB * cells, |budget| of_pieces(fractal, window, shape, budget))? {
        Ok(patches) if patches.iter().map(|patch| patch.cells.len()).sum::<usize>() <= cells => Ok(patches),
        Ok(patches) => {
            free(patches, budget);
            whole_window(fractal, window, budget)
        }
        Err(_) => whole_window(fractal, window, budget),
    }
}

/// Drops patches, and takes back the charge for their cells.
pub fn free(patches: Vec<Grid>, budget: &mut Budget) {
    budget.give_back(patches.into_iter().map(|patch| patch.cells.capacity()).sum());
}

/// Patches from tiles or, in a word whose tiles multiply, from seams.
fn of_pieces(fractal: &Fractal, window: &Window, shape: Shape, budget: &mut Budget) -> Result<Vec<Grid>, Error> {
    let (price, bytes) = Seams::price(fractal, shape[COLUMN]);
    if !fractal.is_word() || price > budget.steps_left() || bytes > budget.bytes_left() || !Special::Seams.is_on() {
        return rendered_tiles(fractal, window, shape, budget);
    }
    if let Ok(patches) = budget.attempt(price / 8, |budget| rendered_tiles(fractal, window, shape, budget))? {
        return Ok(patches);
    }
    let by_seams = budget.attempt(Steps::MAX, |budget| of_seams(fractal, window, shape[COLUMN], budget))?;
    by_seams.or_else(|_| rendered_tiles(fractal, window, shape, budget))
}

fn of_seams(fractal: &Fractal, window: &Window, size: usize, budget: &mut Budget) -> Result<Vec<Grid>, Error> {
    let bytes = |patch: &Grid| size_of::<Grid>() + patch.cells.len();
    let patches = budget.with_scratch(|budget| {
        let mut patches = Vec::new();
        for (cells, _) in Seams::new(fractal, window, size, budget)?.patches() {
            budget.hold(cells.len())?;
            budget.push(&mut patches, Grid { shape: [1, 1, cells.len()], cells: cells.to_vec() })?;
        }
        Ok::<_, Error>(patches)
    })?;
    budget.reuse(patches.iter().map(bytes).sum()).map(|()| patches)
}

fn rendered_tiles(fractal: &Fractal, window: &Window, shape: Shape, budget: &mut Budget) -> Result<Vec<Grid>, Error> {
    let Crop { fractal, window, .. } = &Crop::new(fractal, window, budget).map_err(Stage::Levels.blame())?;
    let graph = RenderedTiles::new(fractal, fractal.depth(), shape, budget)?;
    let bounds = Bounds::new(fractal, window, shape, graph.merged(), budget)?;
    let mut walk = Walk { graph, bounds };
    let tally = walk.down(budget, |_, _| Ok(()))?;

    let Walk { mut graph, bounds } = walk;
    // Charge now for the bytes that counting will need for each cell, so as to fail before memory is full of patches
    // that cannot be counted. The allocator would hold on to them while the request tried another method.
    let is_line = shape.iter().filter(|&&side| side > 1).count() <= 1;
    let counting_bytes = size_of::<u32>() * if is_line { 2 } else { 1 };
    let mut patches = Vec::new();
    for State { node, tight } in tally.states {
        bounds.each_branch(graph.levels(), tight, &WHOLE, |part, _| {
            let mut patch = Grid::default();
            if graph.render(node, part, &mut patch, budget)?.is_none() {
                return Ok(());
            }
            budget.reuse(counting_bytes * patch.cells.len())?;
            budget.push(&mut patches, patch)
        })?;
    }
    budget.give_back(patches.iter().map(|patch| counting_bytes * patch.cells.len()).sum());
    Ok(patches)
}

fn whole_window(fractal: &Fractal, window: &Window, budget: &mut Budget) -> Result<Vec<Grid>, Error> {
    let mut renderer = Renderer::new(fractal, window, &PLACES, budget)?;
    let mut patch = Grid { shape: renderer.shape(), cells: Vec::new() };
    budget.spend(renderer.price())?;
    budget.reserve(&mut patch.cells, volume(patch.shape) + Renderer::SLACK)?;
    renderer.read_on(volume(patch.shape), &mut patch.cells);
    Ok(vec![patch])
}
