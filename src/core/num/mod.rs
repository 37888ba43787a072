//! Numbers that grow with the depth.

mod digits;
mod weights;

pub use digits::Digits;
pub use weights::Weights;
