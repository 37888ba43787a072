//! The curve that a turtle draws as it walks a word, at any depth.
//!
//! What a symbol at some level becomes is a *part* of the curve. A part is a short list of smaller parts, each turned
//! by some angle, so there are few different ones. Every question is a descent through them.

// turtle    what each symbol commands, and the check that branches pair up
// plane     exact directions, and positions to as many digits as are needed
// decimal   coordinates as they are sent and printed
// parts     the parts, with their steps and shifts
// piece     a part at its place, and the smaller ones that it splits into
// walk      the descent by number, to a stretch of steps
// leaps     a quicker way to single points of a deep curve of right angles
// geometry  points, boxes and convex hulls, in floats
// outlines  the hull of each part, and the smaller parts that can reach a box
// visits    the descent by place
// extent    the descent to the farthest points
// picture   the descent to pixels
mod decimal;
mod extent;
mod geometry;
mod leaps;
mod outlines;
mod parts;
mod picture;
mod piece;
mod plane;
mod turtle;
mod visits;
mod walk;

pub use self::decimal::{Decimal, Rounded};
pub use self::geometry::Point;
pub use self::leaps::Leaps;
pub use self::outlines::Outlines;
pub use self::parts::Curve;
pub use self::picture::{Colouring, Ink, Picture, SHADES, Scene, Stroke, Undrawable};
pub use self::plane::Degrees;
pub use self::turtle::{Command, Turtle, Unpaired};
