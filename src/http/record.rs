//! Gives each request a log line and a place in the metrics.

use std::sync::Arc;
use std::sync::atomic::Ordering;
use std::time::Instant;

use axum::extract::{MatchedPath, Request};
use axum::http::{HeaderValue, Method, StatusCode, Uri};
use axum::response::Response;

use super::{App, Code, without_slash};
use crate::metrics;
use crate::request::shorten;

/// The status recorded when the client leaves before its answer begins, as in nginx.
const CLIENT_LEFT: u16 = 499;

/// Written when dropped, so that a request whose client leaves is recorded too.
pub struct Record {
    app: Arc<App>,
    began: Instant,
    id: HeaderValue,
    pub method: Method,
    pub uri: Uri,
    pub route: Option<MatchedPath>,
    status: u16,
    code: Option<&'static str>,
}

impl Record {
    pub fn begin(app: Arc<App>, id: HeaderValue, request: &Request) -> Self {
        app.metrics.request_began();
        Self {
            app,
            began: Instant::now(),
            id,
            method: request.method().clone(),
            uri: request.uri().clone(),
            route: request.extensions().get::<MatchedPath>().cloned(),
            status: CLIENT_LEFT,
            code: None,
        }
    }

    pub fn end(mut self, response: &Response) {
        self.status = response.status().as_u16();
        self.code = response.extensions().get::<Code>().map(|code| code.name());
    }
}

impl Drop for Record {
    fn drop(&mut self) {
        let took = self.began.elapsed();
        if self.status == CLIENT_LEFT && self.app.stopped.load(Ordering::Relaxed) {
            self.status = StatusCode::SERVICE_UNAVAILABLE.as_u16();
            self.code = Some(metrics::SHUTDOWN);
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
