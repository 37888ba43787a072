//! Bytes that never change while the service runs.

use axum::http::{HeaderMap, header};
use axum::response::{IntoResponse, Response};
use bytes::Bytes;
use tokio::sync::OnceCell;

use super::{App, Problem, coding};
use crate::encode::{Encoder, Gzip};

/// Fixed bytes, which are compressed at most once. All answers share them, so sending them takes no stream slot.
pub struct Document {
    bytes: Bytes,
    gzipped: OnceCell<Bytes>,
}

impl Document {
    pub fn new(bytes: impl Into<Bytes>) -> Self {
        Self { bytes: bytes.into(), gzipped: OnceCell::new() }
    }

    pub async fn body(&self, app: &App, request: &HeaderMap) -> Result<Response, Problem> {
        let vary = [(header::VARY, coding::VARY)];
        let bytes = self.bytes.clone();
        if !coding::accepts_gzip(request) {
            return Ok((vary, bytes).into_response());
        }
        let compress = async || {
            let gzipped = app.pool.step(move || Gzip::of_bytes(bytes.into()).finish()).await?;
            gzipped.map(Bytes::from).map_err(|_| Problem::internal())
        };
        let gzipped = self.gzipped.get_or_try_init(compress).await?.clone();
        Ok((vary, [(header::CONTENT_ENCODING, coding::GZIP)], gzipped).into_response())
    }
}
