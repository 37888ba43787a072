//! The one handler behind all nine routes.

use std::sync::Arc;

use axum::extract::Request;
use axum::http::{Method, header};
use axum::response::Response;

use super::question::{Content, Subject, Task, read_window};
use super::{App, Problem, Route, body, cache, input, send};
use crate::core::Budget;
use crate::limits::Limits;

/// About what it costs to read a byte of a request.
const STEPS_PER_BYTE: usize = 8;

pub async fn handle(route: Route, app: Arc<App>, request: Request) -> Result<Response, Problem> {
    let (mut head, body) = request.into_parts();
    let upload = body::receive(body, &head.headers, &app).await?;
    // A cache looks only at the URL, so an answer that a body has shaped must not be kept.
    let etag = (head.method != Method::POST && upload.bytes().is_empty())
        .then(|| cache::etag((head.uri.path(), head.uri.query())));
    let fresh = etag.as_ref().is_some_and(|etag| cache::is_fresh(&head.headers, etag));

    let (uri, shared) = (head.uri, app.clone());
    let job = move |budget: &mut Budget| {
        let task = read(route, uri.query().unwrap_or_default(), upload.bytes(), &shared.limits, budget)?;
        if fresh { Ok(None) } else { task(budget).map(Some) }
    };
    let mut response = match app.pool.run(job).await?? {
        Some(answer) => send::respond(answer, &app, head.extensions.remove())?,
        None => cache::not_modified(),
    };

    let headers = response.headers_mut();
    headers.insert(header::CACHE_CONTROL, if etag.is_some() { cache::FOR_A_DAY } else { cache::NO_STORE });
    headers.extend(etag.map(|etag| (header::ETAG, etag)));
    Ok(response)
}

/// Reads a request and makes every check.
fn read(route: Route, query: &str, body: &[u8], limits: &Limits, budget: &mut Budget) -> Result<Task, Problem> {
    budget.overhead(STEPS_PER_BYTE * (query.len() + body.len()))?;
    let body = input::decode(body)?;
    let bag = input::gather(route, query, &body)?;
    let fractal = route.source.read(&bag, limits)?;
    let window = read_window(&bag, &fractal, budget)?;
    (route.question.read)(&bag, Subject { fractal, window }, limits)
}

/// Answers a request to the `index`th route with no server, or gives its error code. For fuzzing.
pub fn answer_offline(index: usize, query: &str, body: &[u8], limits: &Limits) -> Result<Vec<u8>, &'static str> {
    let route = Route::all().nth(index).ok_or("not_found")?;
    let mut budget = Budget::new(limits.max_work_steps, limits.max_work_bytes);
    let answer = read(route, query, body, limits, &mut budget).and_then(|task| task(&mut budget));
    match answer.map_err(|problem| problem.code.name())?.content {
        Content::Whole(bytes) => Ok(bytes),
        Content::Streamed(encoder) => encoder.finish().map_err(|_| "internal"),
    }
}
