//! A solid as something to look at or to print. Both forms take the cells as they are rendered, a line at a time.

mod isometric;
mod stl;

pub use self::isometric::Isometric;
pub use self::stl::{MOST_TRIANGLES, Stl};
use crate::core::Steps;

/// The steps for each line that is read, beside its cells.
const LINE_STEPS: Steps = Steps(60);
