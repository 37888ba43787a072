//! What can be asked. A question declares what is particular to it, and one runner does the rest. Knows no axum.
//!
//! A question is one file in `kinds`, which implements [`Question`], and one row of [`QUESTIONS`].

// kinds        the questions
// declaration  what a question says about itself: its fields, formats and examples
// extreme      what it says about its extreme cases, for the benchmark
// route        the table of routes: each question, asked of each source
// run          takes a request to its answer or its refusal
// batch        asks one question many times
// kept         what one query of a batch leaves for the next
// plus         refuses a request in which a bare + may be meant as a plus
// advice       searches for a smaller request that is answered
// fields       reads the fields that several questions share
// answer       prints an answer, and charges for that
// error        why there is no answer
// cost         the price of reading and encoding
// axes         what rows, columns and layers are called
// explorer     reads typed text for the explorer page
// offline      answers with no server, for the fuzzer and the benchmarks
mod advice;
mod answer;
mod axes;
mod batch;
mod cost;
mod declaration;
mod error;
pub mod explorer;
pub mod extreme;
mod fields;
mod kept;
mod kinds;
mod offline;
mod plus;
mod route;
mod run;

pub use self::answer::{Answer, Content, SMALL_ANSWER_BYTES, schema_of};
pub use self::axes::Axes;
pub use self::batch::{VALUES, VARY};
use self::declaration::Declaration;
pub use self::error::Error;
use self::error::{Stop, TooLarge};
pub use self::fields::source::{SOURCES, Source};
use self::fields::subject::Subject;
pub use self::offline::{Offline, answer_offline, paths};
pub use self::route::{Route, batch_routes, how_paths_are_made, route, routes};
pub use self::run::Input;
use self::run::{Request, Runner};
use crate::core::{Budget, Stage};

/// Every question, in the order of the spec.
static QUESTIONS: &[Runner] = &[
    Runner::of::<kinds::Region>(),
    Runner::of::<kinds::Count>(),
    Runner::of::<kinds::Find>(),
    Runner::of::<kinds::Density>(),
    Runner::of::<kinds::Census>(),
    Runner::of::<kinds::Complexity>(),
    Runner::of::<kinds::Series>(),
    Runner::of::<kinds::Curve>(),
    Runner::of::<kinds::Visits>(),
    Runner::of::<kinds::Extent>(),
];

/// Something that can be asked of a fractal, such as `count`. A value of the type is a request that has passed its
/// checks.
trait Question: Sized + PartialEq {
    const DECLARATION: Declaration;

    /// What it is about: a window, every depth, or a whole word.
    type Subject: Subject;

    /// Reads the question's own fields and makes every check, but does none of the work.
    fn read(request: &Request<'_>, subject: Self::Subject, budget: &mut Budget) -> Result<Self, Stop>;

    /// Does the work, and prints the answer.
    fn answer(&self, request: &Request<'_>, budget: &mut Budget) -> Result<Answer, Stop>;

    /// What to blame, and what to shrink, if the budget ends in this stage of [`Self::answer`].
    fn too_large(&self, request: &Request<'_>, stage: Stage) -> TooLarge;
}
