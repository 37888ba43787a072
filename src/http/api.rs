//! Takes a request through the router, and does what every request needs on the way: an id, a log line, the metrics,
//! headers for browsers, and a 500 in place of a panic.
//!
//! These are one function and not a stack of layers, because each layer would cost every request several allocations.

use std::panic::AssertUnwindSafe;
use std::sync::Arc;
use std::time::Duration;

use axum::Router;
use axum::extract::Request;
use axum::handler::Handler;
use axum::http::{HeaderName, HeaderValue, Method, StatusCode, header};
use axum::response::{IntoResponse, Response};
use futures_util::FutureExt;
use hashbrown::HashMap;
use tower_http::cors::{Any, Cors};
use tower_service::Service;

use super::record::Record;
use super::{App, Endpoint, Problem, method_not_allowed, not_found, nothing_at, request_id};
use crate::metrics::RouteMetrics;
use crate::question::Route;

/// The headers that a script from another origin may read.
const EXPOSED_HEADERS: HeaderValue = HeaderValue::from_static("etag,retry-after,x-request-id");

/// The service, but for its connections.
pub struct Api {
    pub app: Arc<App>,
    router: Router,
    known: HashMap<String, KnownPath>,
    unknown: RouteMetrics,
}

struct KnownPath {
    /// For the `Allow` header.
    methods: HeaderValue,
    question: Option<&'static Route>,
    metrics: RouteMetrics,
}

impl Api {
    pub fn new(endpoints: Vec<Endpoint>, app: App) -> Self {
        let app = Arc::new(app);
        let mut router = Router::new();
        let mut known = HashMap::new();
        for Endpoint { path, handlers, methods, question } in endpoints {
            router = router.route(&path, handlers);
            let methods = HeaderValue::from_static(methods);
            let metrics = RouteMetrics::new(path.strip_suffix('/').filter(|rest| !rest.is_empty()).unwrap_or(&path));
            known.insert(path, KnownPath { methods, question, metrics });
        }
        let router = router.fallback(not_found).method_not_allowed_fallback(method_not_allowed).with_state(app.clone());
        Self { app, router, known, unknown: RouteMetrics::new("other") }
    }

    pub fn answer(&self, request: Request) -> impl Future<Output = Response> {
        let known = self.known.get(request.uri().path());
        let id = request_id::of(request.headers());
        let record = Record::begin(&self.app, known.map_or(&self.unknown, |known| &known.metrics), id, &request);
        let is_options = request.method() == Method::OPTIONS;
        let is_asked = matches!(*request.method(), Method::GET | Method::POST);
        let handled = match known.and_then(|known| known.question) {
            // The path is already looked up, and the router would cost a small question a tenth of its time.
            Some(question) if is_asked => question.call(request, self.app.clone()),
            _ if is_options => self.preflight(request, known.is_some()).boxed(),
            _ => self.router.clone().call(request).map(|Ok(response)| response).boxed(),
        };

        AssertUnwindSafe(handled).catch_unwind().map(move |outcome| {
            let mut response = outcome.unwrap_or_else(|_| Problem::internal().into_response());
            let lists_methods = is_options || response.status() == StatusCode::METHOD_NOT_ALLOWED;
            let headers = response.headers_mut();
            if let Some(known) = known.filter(|_| lists_methods) {
                headers.insert(header::ALLOW, known.methods.clone());
            }
            headers.insert(header::ACCESS_CONTROL_ALLOW_ORIGIN, HeaderValue::from_static("*"));
            headers.insert(header::ACCESS_CONTROL_EXPOSE_HEADERS, EXPOSED_HEADERS);
            // Cells and errors repeat a client's text, which a browser must never take for markup.
            headers.insert(header::X_CONTENT_TYPE_OPTIONS, HeaderValue::from_static("nosniff"));
            let id = record.end(&response);
            response.headers_mut().insert(request_id::HEADER, id);
            response
        })
    }

    /// Answers OPTIONS, which a browser sends before some requests from another origin.
    async fn preflight(&self, request: Request, is_known: bool) -> Response {
        if !is_known && request.uri().path() != "*" {
            return nothing_at(request.uri().path()).into_response();
        }
        let mut cors = Cors::new(self.router.clone())
            .allow_origin(Any)
            .allow_methods([Method::GET, Method::HEAD, Method::POST])
            // By the Fetch standard `*` does not cover `Authorization`, which a proxy in front may ask for.
            .allow_headers([HeaderName::from_static("*"), header::AUTHORIZATION])
            .max_age(Duration::from_hours(24));
        let Ok(mut response) = cors.call(request).await;
        // The answer is the same whoever asks.
        response.headers_mut().remove(header::VARY);
        response
    }
}
