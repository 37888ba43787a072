//! Receives a request's body, within the limits on its size, its time to arrive, and the total size of all bodies held.

use std::time::Duration;

use axum::body::{Body, BodyDataStream, HttpBody};
use axum::http::{HeaderMap, header};
use bytes::Bytes;
use futures_util::{FutureExt, StreamExt, stream};
use tokio::time::{Instant, timeout_at};

use super::{App, Code, Problem};
use crate::pool::Slot;

/// Bodies up to this size do not count against the shared limit. The limit on connections already bounds their memory.
const SMALL_BODY_BYTES: usize = 8 << 10;

/// A body, which counts against the shared limit for as long as it lives.
#[derive(Default)]
pub struct Upload {
    bytes: Bytes,
    _room: Option<Slot>,
}

/// The most bytes in a body, and the flag that sets that.
pub type Limit = (usize, &'static str);

pub async fn receive(body: Body, headers: &HeaderMap, limit: Limit, app: &App) -> Result<Upload, Problem> {
    if body.is_end_stream() {
        return Ok(Upload::default());
    }
    let declared = body.size_hint().lower();
    if declared > limit.0 as u64 {
        ignore(body, headers, app);
        return Err(too_large(&declared.to_string(), limit));
    }
    let mut chunks = body.into_data_stream();
    match chunks.next().now_or_never().flatten() {
        // A small body that arrived with the request's head needs no timer, no share of the limit and no copy.
        Some(Ok(bytes))
            if bytes.len() as u64 == declared && bytes.len() <= SMALL_BODY_BYTES && chunks.is_end_stream() =>
        {
            Ok(Upload { bytes, _room: None })
        }
        first => Box::pin(collect(first, chunks, limit, app)).await,
    }
}

async fn collect(
    first: Option<Result<Bytes, axum::Error>>,
    mut rest: BodyDataStream,
    limit: Limit,
    app: &App,
) -> Result<Upload, Problem> {
    let timeout_ms = app.limits.body_timeout_ms;
    let deadline = Instant::now() + Duration::from_millis(timeout_ms);
    let late = |_| {
        let detail = format!("the body did not arrive within the limit of {timeout_ms} ms (--body-timeout-ms)");
        Problem::new(Code::RequestTimeout, detail)
    };
    let mut chunks = stream::iter(first).chain(&mut rest);
    let mut bytes = Vec::new();
    let mut room = None;
    while let Some(chunk) = timeout_at(deadline, chunks.next()).await.map_err(late)? {
        let arrived = bytes.len();
        let chunk = chunk.map_err(|_| Problem::malformed(format!("the body broke off after {arrived} bytes")))?;
        let size = arrived + chunk.len();
        let refusal = if size > limit.0 {
            too_large(&format!("at least {size}"), limit)
        } else if make_room(&mut room, size, app) {
            bytes.extend_from_slice(&chunk);
            continue;
        } else {
            Problem::overloaded("another large body", "--max-held-body-bytes")
        };
        discard(rest, deadline);
        return Err(refusal);
    }
    Ok(Upload { bytes: bytes.into(), _room: room })
}

impl Upload {
    pub fn bytes(&self) -> &[u8] {
        &self.bytes
    }
}

fn too_large(size: &str, (limit, setting): Limit) -> Problem {
    let detail = format!("the body is {size} bytes, but the limit is {limit} ({setting})");
    Problem::new(Code::BodyTooLarge, detail)
}

/// Grows `held` to cover `size` bytes of the shared limit, and returns false if there is no room. Room is taken as
/// bytes arrive, so that a declared length alone reserves nothing.
fn make_room(held: &mut Option<Slot>, size: usize, app: &App) -> bool {
    if size <= SMALL_BODY_BYTES {
        return true;
    }
    let Some(mut room) = app.body_bytes.try_take(size - held.as_ref().map_or(0, Slot::num_permits)) else {
        return false;
    };
    if let Some(earlier) = held.take() {
        room.merge(earlier);
    }
    *held = Some(room);
    true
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
