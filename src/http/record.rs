//! Gives each request a log line and a place in the metrics.

use std::sync::atomic::Ordering;
use std::time::Instant;

use axum::extract::Request;
use axum::http::{HeaderValue, Method, StatusCode, Uri};
use axum::response::Response;

use super::{App, Code};
use crate::metrics::{self, RouteMetrics};
use crate::request::shorten;

/// The status recorded when the client leaves before its answer begins, as in nginx.
const CLIENT_LEFT: u16 = 499;

/// A request that is under way. If it is dropped before its end, that is recorded too.
pub struct Record<'a> {
    app: &'a App,
    route: &'a RouteMetrics,
    began: Instant,
    /// It is taken when the record is written.
    id: Option<HeaderValue>,
    method: Method,
    uri: Uri,
}

impl<'a> Record<'a> {
    pub fn begin(app: &'a App, route: &'a RouteMetrics, id: HeaderValue, request: &Request) -> Self {
        app.metrics.request_began();
        let (method, uri) = (request.method().clone(), request.uri().clone());
        Self { app, route, began: Instant::now(), id: Some(id), method, uri }
    }

    /// Writes the record, and gives the id back.
    pub fn end(mut self, response: &Response) -> HeaderValue {
        let id = self.id.take().expect("only this takes it");
        self.write(&id, response.status().as_u16(), response.extensions().get::<Code>().map(|code| code.name()));
        id
    }

    fn write(&self, id: &HeaderValue, status: u16, code: Option<&'static str>) {
        let took = self.began.elapsed();
        self.app.metrics.request_ended(self.route, status, code, took);

        macro_rules! log {
            ($level:ident) => {
                tracing::$level!(
                    id = id.to_str().unwrap_or_default(),
                    method = &*shorten(self.method.as_str()),
                    path = &*shorten(self.uri.path()),
                    status,
                    code,
                    micros = u64::try_from(took.as_micros()).unwrap_or(u64::MAX),
                    "request"
                )
            };
        }
        if code == Some(Code::Internal.name()) { log!(error) } else { log!(info) }
    }
}

impl Drop for Record<'_> {
    fn drop(&mut self) {
        match &self.id {
            Some(id) if self.app.stopped.load(Ordering::Relaxed) => {
                self.write(id, StatusCode::SERVICE_UNAVAILABLE.as_u16(), Some(metrics::SHUTDOWN));
            }
            Some(id) => self.write(id, CLIENT_LEFT, None),
            None => {}
        }
    }
}
