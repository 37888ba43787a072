//! The one handler behind every question, and the explorer's reading of typed text.

use std::pin::Pin;
use std::sync::Arc;

use axum::body::Body;
use axum::extract::{Request, State};
use axum::handler::Handler;
use axum::http::request::Parts;
use axum::http::{Method, header};
use axum::response::{IntoResponse, Response};

use super::{App, Code, Problem, body, cache, coding, send};
use crate::core::Budget;
use crate::question::{Input, Route, explorer};

/// Implemented by hand, because an async function used as a handler would keep three copies of the request in its
/// future.
impl Handler<(), Arc<App>> for &'static Route {
    type Future = Pin<Box<dyn Future<Output = Response> + Send>>;

    fn call(self, request: Request, app: Arc<App>) -> Self::Future {
        let (mut head, body) = request.into_parts();
        Box::pin(async move { answer(self, &app, &mut head, body).await.into_response() })
    }
}

async fn answer(route: &'static Route, app: &Arc<App>, head: &mut Parts, body: Body) -> Result<Response, Problem> {
    let upload = body::receive(body, &head.headers, app).await?;
    // A cache looks only at the URL, so an answer that a body has shaped must not be kept.
    let has_body = !upload.bytes().is_empty();
    let etag = (head.method != Method::POST && !has_body).then(|| cache::etag((route.path(), head.uri.query())));
    let fresh = etag.as_ref().is_some_and(|etag| cache::is_fresh(&head.headers, etag));
    let gzip = coding::accepts_gzip(&head.headers);

    let uri = std::mem::take(&mut head.uri);
    let shared = app.clone();
    let job = move |budget: &mut Budget| {
        let input = Input { query: uri.query().unwrap_or_default(), body: upload.bytes(), limits: &shared.limits };
        if fresh { route.check(input, budget).map(|()| None) } else { route.answer(input, gzip, budget).map(Some) }
    };
    // A body is parsed whatever its `Content-Encoding` says. That header only explains why a body could not be read.
    let explain = |error| match (Problem::from(error), coding::of_body(&head.headers)) {
        (Problem { code: Code::MalformedRequest, .. }, Some(coding)) if has_body => Problem::compressed(coding),
        (problem, _) => problem,
    };
    let mut response = match app.pool.run(job).await?.map_err(explain)? {
        Some(answer) => send::respond(answer, route.question.name, app, head)?,
        None => cache::not_modified(),
    };

    let headers = response.headers_mut();
    headers.insert(header::CACHE_CONTROL, if etag.is_some() { cache::FOR_A_DAY } else { cache::NO_STORE });
    if let Some(etag) = etag {
        headers.insert(header::ETAG, etag);
        headers.insert(header::VARY, coding::VARY);
    }
    Ok(response)
}

pub async fn read_for_explorer(State(app): State<Arc<App>>, request: Request) -> Result<Response, Problem> {
    let (mut head, body) = request.into_parts();
    let upload = body::receive(body, &head.headers, &app).await?;
    let uri = std::mem::take(&mut head.uri);
    let shared = app.clone();
    let job = move |budget: &mut Budget| {
        explorer::answer(
            Input { query: uri.query().unwrap_or_default(), body: upload.bytes(), limits: &shared.limits },
            budget,
        )
    };
    let mut response = send::respond(app.pool.run(job).await??, "reading", &app, &mut head)?;
    response.headers_mut().insert(header::CACHE_CONTROL, cache::NO_STORE);
    Ok(response)
}
