//! Gives each request an id, a log line and a place in the metrics.

use std::sync::Arc;
use std::sync::atomic::Ordering;
use std::time::Instant;

use axum::extract::{MatchedPath, Request, State};
use axum::http::{HeaderName, HeaderValue, Method, StatusCode, Uri, header};
use axum::middleware::Next;
use axum::response::Response;

use super::{App, Code, list_methods, without_slash};
use crate::request::shorten;

pub const REQUEST_ID: HeaderName = HeaderName::from_static("x-request-id");

/// The status recorded when the client leaves before its answer begins, as in nginx.
const CLIENT_LEFT: u16 = 499;

pub async fn observe(State(app): State<Arc<App>>, request: Request, next: Next) -> Response {
    app.metrics.request_began();
    let mut record = Record {
        began: Instant::now(),
        id: request.headers().get(REQUEST_ID).filter(|id| is_plain(id)).cloned().unwrap_or_else(new_id),
        method: request.method().clone(),
        uri: request.uri().clone(),
        route: request.extensions().get::<MatchedPath>().cloned(),
        status: CLIENT_LEFT,
        code: None,
        app,
    };
    let mut response = next.run(request).await;
    if record.method == Method::OPTIONS || response.status() == StatusCode::METHOD_NOT_ALLOWED {
        response = list_methods(response, record.route.as_ref(), record.uri.path());
    }
    record.status = response.status().as_u16();
    record.code = response.extensions().get::<Code>().map(|code| code.name());
    let headers = response.headers_mut();
    headers.insert(REQUEST_ID, record.id.clone());
    // Cells and errors repeat a client's text, which a browser must never take for markup.
    headers.insert(header::X_CONTENT_TYPE_OPTIONS, HeaderValue::from_static("nosniff"));
    response
}

/// Whether a client's id is safe to repeat in a header and a log line.
fn is_plain(id: &HeaderValue) -> bool {
    (1..=128).contains(&id.len())
        && id.as_bytes().iter().all(|byte| byte.is_ascii_alphanumeric() || b"-_.:/+=".contains(byte))
}

fn new_id() -> HeaderValue {
    format!("{:016x}", fastrand::u64(..)).try_into().expect("hex digits are valid in a header")
}

/// Written when dropped, so that a request whose client leaves is recorded too.
struct Record {
    app: Arc<App>,
    began: Instant,
    id: HeaderValue,
    method: Method,
    uri: Uri,
    route: Option<MatchedPath>,
    status: u16,
    code: Option<&'static str>,
}

impl Drop for Record {
    fn drop(&mut self) {
        let took = self.began.elapsed();
        if self.status == CLIENT_LEFT && self.app.stopped.load(Ordering::Relaxed) {
            (self.status, self.code) = (StatusCode::SERVICE_UNAVAILABLE.as_u16(), Some("shutdown"));
        }
        let route = self.route.as_ref().map_or("other", |route| without_slash(route.as_str()));
        self.app.metrics.request_ended(route, self.status, self.code, took);

        macro_rules! log {
            ($level:ident) => {
                tracing::$level!(
                    id = self.id.to_str().unwrap_or_default(),
                    method = &*shorten(self.method.as_str()),
                    path = &*shorten(self.uri.path()),
                    status = self.status,
                    code = self.code,
                    micros = u64::try_from(took.as_micros()).unwrap_or(u64::MAX),
                    "request"
                )
            };
        }
        if self.code == Some(Code::Internal.name()) { log!(error) } else { log!(info) }
    }
}
