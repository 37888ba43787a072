//! x
#[doc(hidden)]
pub mod core;
