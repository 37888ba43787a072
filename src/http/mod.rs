//! The HTTP API: every route, and the middleware around them.

mod body;
mod cache;
mod coding;
mod document;
mod endpoint;
mod info;
mod methods;
mod pages;
mod problem;
mod record;
mod request_id;
mod send;
mod spec;

use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::time::Duration;

use axum::Router;
use axum::body::Body;
use axum::extract::{Request, State};
use axum::http::{HeaderMap, HeaderName, HeaderValue, Method, Uri, header};
use axum::middleware::{Next, from_fn_with_state};
use axum::response::{IntoResponse, Redirect, Response};
use axum::routing::{MethodFilter, get, on};
use tower_http::catch_panic::CatchPanicLayer;
use tower_http::cors::{Any, CorsLayer};

use self::problem::Code;
pub use self::problem::Problem;
use self::record::Record;
pub use self::send::Hangup;
pub use self::spec::openapi;
use crate::limits::Limits;
use crate::metrics::Metrics;
use crate::pool::{Pool, Slots};
use crate::question;
use crate::request::quote;

/// What all requests share.
pub struct App {
    pub limits: Limits,
    pub metrics: Metrics,
    pub pool: Pool,
    pub connections: Slots,
    /// Whether a client is waiting to be accepted, and no connection is idle.
    pub short_of_connections: AtomicBool,
    /// Whether the server is cutting the requests that remain.
    pub stopped: AtomicBool,
    streams: Slots,
    body_bytes: Slots,
}

impl App {
    pub fn new(limits: Limits) -> Self {
        Self {
            metrics: Metrics::new(question::paths(), Code::ALL.into_iter().map(Code::name)),
            pool: Pool::new(&limits),
            connections: Slots::new(limits.max_connections),
            short_of_connections: AtomicBool::new(false),
            stopped: AtomicBool::new(false),
            streams: Slots::new(limits.max_streams),
            body_bytes: Slots::new(limits.max_held_body_bytes),
            limits,
        }
    }
}

/// Every route. Each also answers with one `/` after it.
pub fn routes() -> Router<Arc<App>> {
    let asked = MethodFilter::GET.or(MethodFilter::POST);
    let questions = question::routes().iter().map(|route| (route.path(), on(asked, route)));
    let others = [
        (question::explorer::PATH, on(asked, endpoint::read_for_explorer)),
        ("/presets", get(info::presets)),
        ("/limits", get(info::limits)),
        ("/healthz", get(info::health)),
        ("/metrics", get(info::metrics)),
        ("/openapi.yaml", get(info::openapi)),
        ("/openapi.json", get(info::openapi_json)),
    ];
    // The docs page has relative links, which would break under `/docs/`, so that address redirects.
    let pages = pages::routes().route("/docs/", get(async || Redirect::permanent("../docs")));
    questions
        .chain(others)
        .fold(pages, |router, (path, methods)| router.route(path, methods.clone()).route(&format!("{path}/"), methods))
}

fn without_slash(path: &str) -> &str {
    path.strip_suffix('/').filter(|rest| !rest.is_empty()).unwrap_or(path)
}

/// Adds the fallbacks and the middleware. A request passes through the layers in the order listed.
pub fn with_middleware(routes: Router<Arc<App>>, app: &Arc<App>) -> Router {
    let cors = CorsLayer::new()
        .allow_origin(Any)
        .allow_methods([Method::GET, Method::HEAD, Method::POST])
        // By the Fetch standard `*` does not cover `Authorization`, which a proxy in front may ask for.
        .allow_headers([HeaderName::from_static("*"), header::AUTHORIZATION])
        .expose_headers([header::ETAG, header::RETRY_AFTER, request_id::HEADER])
        .max_age(Duration::from_hours(24))
        .vary([]);
    routes
        .fallback(not_found)
        .method_not_allowed_fallback(method_not_allowed)
        .layer((
            from_fn_with_state(app.clone(), around_every_request),
            cors,
            CatchPanicLayer::custom(|_| Problem::internal().into_response()),
        ))
        .with_state(app.clone())
}

/// These steps share a layer because each layer costs every request several allocations.
async fn around_every_request(State(app): State<Arc<App>>, request: Request, next: Next) -> Response {
    let id = request_id::of(request.headers());
    let record = Record::begin(app, id.clone(), &request);
    let response = next.run(request).await;
    let mut response = methods::list(response, &record.method, record.uri.path(), record.route.as_ref());
    response.headers_mut().insert(request_id::HEADER, id);
    // Cells and errors repeat a client's text, which a browser must never take for markup.
    response.headers_mut().insert(header::X_CONTENT_TYPE_OPTIONS, HeaderValue::from_static("nosniff"));
    record.end(&response);
    response
}

async fn not_found(State(app): State<Arc<App>>, uri: Uri, headers: HeaderMap, body: Body) -> Problem {
    body::ignore(body, &headers, &app);
    nothing_at(uri.path())
}

fn nothing_at(path: &str) -> Problem {
    let detail = format!("there is nothing at {}; {}, or see /docs", quote(path), question::how_paths_are_made());
    Problem::new(Code::NotFound, detail)
}

async fn method_not_allowed(
    State(app): State<Arc<App>>,
    method: Method,
    uri: Uri,
    headers: HeaderMap,
    body: Body,
) -> Problem {
    body::ignore(body, &headers, &app);
    let detail =
        format!("{} does not take {}; the Allow header lists what it takes", uri.path(), quote(method.as_str()));
    Problem::new(Code::MethodNotAllowed, detail)
}
