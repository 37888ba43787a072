//! Receives a request's body within the limits on its size, its time and all bodies together.

use std::time::Duration;

use axum::body::{Body, BodyDataStream, HttpBody};
use axum::http::{HeaderMap, header};
use futures_util::StreamExt;
use tokio::time::{Instant, timeout_at};

use super::{App, Code, Problem};
use crate::pool::Slot;

/// Bodies up to this size are bounded by the number of connections, so they are never refused for room.
const SMALL_BODY_BYTES: usize = 8 << 10;

/// A body, which counts against the shared limit for as long as it lives.
#[derive(Default)]
pub struct Upload {
    bytes: Vec<u8>,
    room: Option<Slot>,
}

pub async fn receive(body: Body, headers: &HeaderMap, app: &App) -> Result<Upload, Problem> {
    let mut upload = Upload::default();
    if body.is_end_stream() {
        return Ok(upload);
    }
    let (limit, timeout_ms) = (app.limits.max_body_bytes, app.limits.body_timeout_ms);
    let deadline = Instant::now() + Duration::from_millis(timeout_ms);
    let too_large = |size: String| {
        Problem::new(
            Code::BodyTooLarge,
            format!("the body is {size} bytes, but the limit is {limit} (--max-body-bytes)"),
        )
    };

    let declared = body.size_hint().lower();
    if declared > limit as u64 {
        ignore(body, headers, app);
        return Err(too_large(declared.to_string()));
    }
    let mut chunks = body.into_data_stream();

    let late = |_| {
        let detail = format!("the body did not arrive within the limit of {timeout_ms} ms (--body-timeout-ms)");
        Problem::new(Code::RequestTimeout, detail)
    };
    // A body of declared length knows when it is whole, which saves waiting to be told.
    while !chunks.is_end_stream()
        && let Some(chunk) = timeout_at(deadline, chunks.next()).await.map_err(late)?
    {
        let arrived = upload.bytes.len();
        let chunk = chunk.map_err(|_| Problem::malformed(format!("the body broke off after {arrived} bytes")))?;
        let size = arrived + chunk.len();
        let refusal = if size > limit {
            too_large(format!("at least {size}"))
        } else if upload.make_room(size, app) {
            upload.bytes.extend_from_slice(&chunk);
            continue;
        } else {
            Problem::overloaded("another large body", "--max-held-body-bytes")
        };
        discard(chunks, deadline);
        return Err(refusal);
    }
    Ok(upload)
}

impl Upload {
    pub fn bytes(&self) -> &[u8] {
        &self.bytes
    }

    /// Room is taken as bytes arrive, so that a declared length alone reserves nothing.
    fn make_room(&mut self, size: usize, app: &App) -> bool {
        if size <= SMALL_BODY_BYTES {
            return true;
        }
        let held = self.room.as_ref().map_or(0, Slot::num_permits);
        let Some(mut room) = app.body_bytes.try_take(size - held) else { return false };
        if let Some(earlier) = self.room.take() {
            room.merge(earlier);
        }
        self.room = Some(room);
        true
    }
}

/// Disposes of a body that is refused unread.
pub fn ignore(body: Body, headers: &HeaderMap, app: &App) {
    // A client that waits for "100 Continue" is spared the upload altogether.
    if !body.is_end_stream() && !headers.contains_key(header::EXPECT) {
        discard(body.into_data_stream(), Instant::now() + Duration::from_millis(app.limits.body_timeout_ms));
    }
}

/// Reads the rest of a refused body and drops it. Closing on unread bytes would reset the connection,
/// and a client that sends before it reads would never see the refusal.
fn discard(chunks: BodyDataStream, deadline: Instant) {
    tokio::spawn(timeout_at(deadline, chunks.any(|chunk| async move { chunk.is_err() })));
}
