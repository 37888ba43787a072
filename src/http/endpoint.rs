//! The one handler behind every question, and the explorer's reading of typed text.

use std::hash::Hash;
use std::pin::Pin;
use std::sync::Arc;

use axum::body::Body;
use axum::extract::{Request, State};
use axum::handler::Handler;
use axum::http::request::Parts;
use axum::http::{Method, Uri, header};
use axum::response::{IntoResponse, Response};

use super::body::Upload;
use super::{App, Code, Problem, body, cache, coding, send};
use crate::core::Budget;
use crate::limits::Limits;
use crate::pool::Job;
use crate::question::{self, Answer, Input, Route, explorer};

/// A request, ready to be worked on by any thread.
struct Received {
    uri: Uri,
    upload: Upload,
    task: Task,
}

enum Task {
    Answer {
        route: &'static Route,
        gzip: bool,
    },
    /// The client has the answer already.
    Check(&'static Route),
    ReadForExplorer,
}

impl Job for Received {
    /// A check has no answer.
    type Output = Result<Option<Answer>, question::Error>;

    fn run(&self, limits: &Limits, budget: &mut Budget) -> Self::Output {
        let input =
            Input { query: self.uri.query().unwrap_or_default(), pairs: &[], body: self.upload.bytes(), limits };
        match self.task {
            Task::Answer { route, gzip } => route.answer(input, gzip, budget).map(Some),
            Task::Check(route) => route.check(input, budget).map(|()| None),
            Task::ReadForExplorer => explorer::answer(input, budget).map(Some),
        }
    }

    fn identity(&self) -> impl Hash {
        (&self.uri, self.upload.bytes(), std::mem::discriminant(&self.task))
    }
}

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
    let upload = body::receive(body, &head.headers, route.most_body_bytes(&app.limits), app).await?;
    // A cache looks only at the URL, so an answer that a body has shaped must not be kept.
    let has_body = !upload.bytes().is_empty();
    let etag = (head.method != Method::POST && !has_body).then(|| cache::etag((route.path(), head.uri.query())));
    let fresh = etag.as_ref().is_some_and(|etag| cache::is_fresh(&head.headers, etag));
    let task =
        if fresh { Task::Check(route) } else { Task::Answer { route, gzip: coding::accepts_gzip(&head.headers) } };

    let job = Received { uri: std::mem::take(&mut head.uri), upload, task };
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
    let upload = body::receive(body, &head.headers, (app.limits.max_body_bytes, "--max-body-bytes"), &app).await?;
    let job = Received { uri: std::mem::take(&mut head.uri), upload, task: Task::ReadForExplorer };
    let reading = app.pool.run(job).await??.ok_or_else(Problem::internal)?;
    let mut response = send::respond(reading, "reading", &app, &mut head)?;
    response.headers_mut().insert(header::CACHE_CONTROL, cache::NO_STORE);
    Ok(response)
}
