//! The graphs that a walk can take.
//!
//! [`Tiles`] and [`TileSearch`] answer everything. The others cover special cases, and `docs/design.md` says what
//! each of them buys.

mod ancestors;
mod chosen;
mod gather;
mod matcher;
mod pairs;
mod scan;
mod tiles;

use self::ancestors::Ancestors;
pub use self::chosen::ChosenGraph;
pub use self::matcher::Matcher;
pub use self::pairs::Pairs;
pub use self::scan::Scan;
pub use self::tiles::{RenderedTiles, TileSearch, Tiles};
use super::Fractal;
use super::model::LAYER;

/// The height and width of the blocks, if the fractal is flat and has one rule, with equal blocks of at most 64 a side.
/// A set of digits then fits in a machine word.
pub fn small_blocks(fractal: &Fractal) -> Option<[usize; 2]> {
    let [rule] = fractal.rules().list() else { return None };
    let [layers, height, width] = rule.uniform_shape()?;
    let is_flat = layers == 1 && fractal.start().shape[LAYER] == 1;
    (is_flat && height.max(width) <= 64).then_some([height, width])
}

impl Fractal {
    /// Whether the fractal has [`small_blocks`] and at most 16 symbols. [`Pairs`] applies only to such a fractal.
    pub(in crate::core) fn is_small(&self) -> bool {
        small_blocks(self).is_some() && self.symbols().len() <= 16
    }
}
