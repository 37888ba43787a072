//! Numbers that grow with the depth.

mod digits;
mod formula;
mod number;
mod recurrence;
mod weights;

pub use digits::{Digits, counter_words, levels_to_span};
pub use formula::{Ratio, Term};
pub use number::{Bracket, Number, Scaled, Wide};
pub use recurrence::Recurrence;
pub use weights::Weights;
