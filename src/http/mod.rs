//! The HTTP API: every route, and what happens around each request.

mod api;
mod body;
mod cache;
mod coding;
mod document;
mod endpoint;
mod info;
mod pages;
mod problem;
mod record;
mod request_id;
mod send;
mod spec;

use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use axum::body::Body;
use axum::extract::State;
use axum::http::{HeaderMap, Method, Uri};
use axum::response::Redirect;
use axum::routing::{MethodFilter, MethodRouter, get, on, post};

pub use self::api::Api;
use self::problem::Code;
pub use self::problem::Problem;
pub use self::send::Hangup;
pub use self::spec::openapi;
use crate::limits::Limits;
use crate::metrics::Metrics;
use crate::pool::{Pool, Slots};
use crate::question::{self, Route};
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

/// A path, and what answers it.
#[derive(Clone)]
pub struct Endpoint {
    pub path: String,
    pub handlers: MethodRouter<Arc<App>>,
    /// As the `Allow` header lists them.
    pub methods: &'static str,
    pub question: Option<&'static Route>,
}

impl Endpoint {
    pub fn get(path: impl Into<String>, handlers: MethodRouter<Arc<App>>) -> Self {
        Self { path: path.into(), handlers, methods: "GET,HEAD,OPTIONS", question: None }
    }
}

/// Every route. Those of the API also answer with one `/` after them.
pub fn endpoints() -> Vec<Endpoint> {
    let asked = MethodFilter::GET.or(MethodFilter::POST);
    let posted = |path: &str, handlers, question| Endpoint {
        path: path.into(),
        handlers,
        methods: "GET,HEAD,POST,OPTIONS",
        question,
    };
    let questions = question::routes().iter().map(|route| posted(route.path(), on(asked, route), Some(route)));
    let batch = |route: &'static Route| Endpoint { methods: "POST,OPTIONS", ..posted(route.path(), post(route), None) };
    let questions = questions.chain(question::batch_routes().iter().map(batch));
    let others = [
        posted(question::explorer::PATH, on(asked, endpoint::read_for_explorer), None),
        Endpoint::get("/presets", get(info::presets)),
        Endpoint::get("/limits", get(info::limits)),
        Endpoint::get("/healthz", get(info::health)),
        Endpoint::get("/metrics", get(info::metrics)),
        Endpoint::get("/openapi.yaml", get(info::openapi)),
        Endpoint::get("/openapi.json", get(info::openapi_json)),
    ];
    let with_slash =
        |endpoint: Endpoint| [Endpoint { path: format!("{}/", endpoint.path), ..endpoint.clone() }, endpoint];
    let api = questions.chain(others).flat_map(with_slash);
    // The docs page has relative links, which would break under `/docs/`, so that address redirects.
    let pages = pages::routes().chain([("/docs/".into(), get(async || Redirect::permanent("../docs")))]);
    api.chain(pages.map(|(path, handlers)| Endpoint::get(path, handlers))).collect()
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
