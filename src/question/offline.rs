//! Answers requests with no server, for the fuzzer and the benchmarks.

use super::{Content, Error, Input, batch_routes, route, routes};
use crate::core::Budget;
use crate::limits::Limits;
use crate::request::Refusal;

/// The path of every route.
pub fn paths() -> impl Iterator<Item = &'static str> {
    routes().iter().chain(batch_routes()).map(super::Route::path)
}

/// A request that has been worked on as a worker would, up to where its answer is sent.
pub struct Offline {
    /// What it was charged.
    pub budget: Budget,
    content: Result<Content, Refusal>,
}

impl Offline {
    /// # Panics
    /// If `path` is none of [`paths`], or the service has a bug.
    pub fn new(path: &str, query: &str, body: &[u8], gzip: bool, limits: &Limits) -> Self {
        let route = route(path).expect("the path is a route's");
        let mut budget = limits.budget();
        let content = match route.answer(Input { query, pairs: &[], body, limits }, gzip, &mut budget) {
            Ok(answer) => Ok(answer.content),
            Err(Error::Refused(refusal)) => Err(refusal),
            Err(Error::InQuery(number, refusal)) => Err(refusal.noting(&format!("in query {number}"))),
            Err(Error::Internal) => panic!("an internal error"),
        };
        Self { budget, content }
    }

    /// The bytes that its stream says that it holds, if it is streamed.
    pub fn stream_bytes(&self) -> Option<usize> {
        match &self.content {
            Ok(Content::Streamed(encoder)) => Some(encoder.held_bytes()),
            _ => None,
        }
    }

    /// Hands over each chunk of the answer as it is made.
    ///
    /// # Panics
    /// If the service has a bug.
    pub fn send(self, mut each: impl FnMut(Vec<u8>)) -> Result<(), Refusal> {
        let sent = self.content?.each_chunk(|chunk| {
            each(chunk);
            Ok::<_, std::io::Error>(())
        });
        sent.expect("an encoder writes only to memory");
        Ok(())
    }
}

/// The whole answer to a request, or why it is refused. Panics as [`Offline`] does.
pub fn answer_offline(path: &str, query: &str, body: &[u8], limits: &Limits) -> Result<Vec<u8>, Refusal> {
    let mut answer = Vec::new();
    let keep = |chunk| if answer.is_empty() { answer = chunk } else { answer.extend(chunk) };
    Offline::new(path, query, body, false, limits).send(keep).map(|()| answer)
}
