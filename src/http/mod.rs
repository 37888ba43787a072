//! The HTTP API: every route, and the middleware around them.

mod body;
mod cache;
mod endpoint;
mod info;
mod observe;
mod pages;
mod problem;
mod send;
mod spec;

use std::sync::Arc;
use std::time::Duration;

use axum::Router;
use axum::body::Body;
use axum::extract::{Request, State};
use axum::http::{HeaderMap, Method, Uri, header};
use axum::middleware::from_fn_with_state;
use axum::response::IntoResponse;
use axum::routing::{MethodFilter, get, on};
use tower_http::catch_panic::CatchPanicLayer;
use tower_http::cors::{AllowHeaders, Any, CorsLayer};

use self::problem::Code;
pub use self::problem::Problem;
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
    streams: Slots,
    body_bytes: Slots,
}

impl App {
    pub fn new(limits: Limits) -> Self {
        Self {
            metrics: Metrics::new(),
            pool: Pool::new(&limits),
            connections: Slots::new(limits.max_connections),
            streams: Slots::new(limits.max_streams),
            body_bytes: Slots::new(limits.max_held_body_bytes),
            limits,
        }
    }
}

/// Every route.
pub fn routes() -> Router<Arc<App>> {
    let questions = question::routes().iter().fold(Router::new(), |router, route| {
        let handler = move |State(app), request: Request| endpoint::handle(route, app, request);
        router.route(route.path(), on(MethodFilter::GET.or(MethodFilter::POST), handler))
    });
    questions
        .route("/presets", get(info::presets))
        .route("/limits", get(info::limits))
        .route("/healthz", get(info::health))
        .route("/metrics", get(info::metrics))
        .route("/openapi.yaml", get(info::openapi))
        .route("/openapi.json", get(info::openapi_json))
        .merge(pages::routes())
}

/// Adds the fallbacks and the middleware. A request passes through the layers in the order listed.
pub fn with_middleware(routes: Router<Arc<App>>, app: &Arc<App>) -> Router {
    let cors = CorsLayer::new()
        .allow_origin(Any)
        .allow_methods([Method::GET, Method::HEAD, Method::POST])
        .allow_headers(AllowHeaders::any())
        .expose_headers([header::ETAG, header::RETRY_AFTER, observe::REQUEST_ID])
        .max_age(Duration::from_hours(24))
        .vary([]);
    routes
        .fallback(not_found)
        .method_not_allowed_fallback(method_not_allowed)
        .layer((
            from_fn_with_state(app.clone(), observe::observe),
            cors,
            CatchPanicLayer::custom(|_| Problem::internal().into_response()),
        ))
        .with_state(app.clone())
}

async fn not_found(State(app): State<Arc<App>>, uri: Uri, headers: HeaderMap, body: Body) -> Problem {
    body::ignore(body, &headers, &app);
    let detail = format!("there is nothing at {}; {}, or see /docs", quote(uri.path()), question::directions());
    Problem::new(Code::NotFound, detail)
}

/// The router adds the `Allow` header.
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
