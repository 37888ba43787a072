//! Answers requests with no server, for the fuzzer and the benchmarks.

use super::{Content, Error, routes};
use crate::core::Budget;
use crate::limits::Limits;

/// The path of every route.
pub fn paths() -> impl ExactSizeIterator<Item = &'static str> {
    routes().iter().map(super::Route::path)
}

/// The answer to a request, or why it is refused.
///
/// # Panics
/// If `path` is none of [`paths`], or the service has a bug.
pub fn answer_offline(path: &str, query: &str, body: &[u8], limits: &Limits) -> Result<Vec<u8>, String> {
    let route = routes().iter().find(|route| route.path() == path).expect("the path is a route's");
    let mut budget = Budget::new(limits.max_work_steps, limits.max_work_bytes);
    match route.read(query, body, limits, &mut budget).and_then(|task| task(&mut budget)).map(|answer| answer.content) {
        Ok(Content::Whole(bytes)) => Ok(bytes),
        Ok(Content::Streamed(mut encoder)) => Ok(encoder.finish().expect("an encoder writes only to memory")),
        Err(Error::Refused(refusal)) => Err(format!("{refusal:?}")),
        Err(Error::Internal) => panic!("an internal error"),
    }
}
