//! Counts the different patterns of every size up to some greatest, all at once.
//!
//! Each smaller pattern in a window is a part of one of the greatest size. So it is enough to look inside a few
//! *patches*: pieces of the window that between them show every pattern of the greatest size.

mod factors;
mod patches;
mod squares;

use super::model::{AXES, volume};
use super::{Budget, Error, Fractal, Window};

/// The number of different patterns in `window` of each size from 1 to `size`. A pattern of size n has n cells along
/// each axis on which the window has more than one. The list stops after the last size that fits.
pub fn complexity(fractal: &Fractal, window: &Window, size: usize, budget: &mut Budget) -> Result<Vec<usize>, Error> {
    let sides = window.size().map(|side| usize::try_from(side).unwrap_or(usize::MAX));
    let axes: Vec<_> = (0..AXES).filter(|&axis| sides[axis] > 1).collect();
    let size = axes.iter().map(|&axis| sides[axis]).min().unwrap_or(1).min(size);
    let shape = sides.map(|side| side.min(size));
    let is_line = axes.len() <= 1;

    // One patch of this shape is the least that there can be.
    budget.require(if is_line { factors::price(volume(shape)) } else { squares::price(shape, &axes, size) })?;
    let patches = patches::covering(fractal, window, shape, budget)?;
    if is_line { factors::count(patches, size, budget) } else { squares::count(patches, &axes, size, budget) }
}
