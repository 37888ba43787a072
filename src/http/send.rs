//! Sends answers, holding the large ones to the limits on their number and their time.

use std::io;
use std::sync::{Arc, OnceLock};
use std::time::Duration;

use axum::body::Body;
use axum::http::request::Parts;
use axum::http::{HeaderValue, Version, header};
use axum::response::Response;
use bytes::Bytes;
use futures_util::stream::{self, Stream};
use tokio::sync::Notify;
use tokio::task::AbortHandle;

use super::{App, Problem, coding};
use crate::encode::{Encoder, Format};
use crate::pool::Slot;
use crate::question::{Answer, Content, SMALL_ANSWER_BYTES};

/// About the most memory that one stream holds. An answer that is built whole takes one slot for each such amount.
const SLOT_BYTES: usize = 2 << 20;

/// Lets a large answer close the connection that it is on, if it is not read in time.
#[derive(Clone, Default)]
pub struct Hangup(Arc<Notify>);

impl Hangup {
    /// Starts the time for an answer, if it is a large one.
    pub fn watch(&self, response: &mut Response, app: &App) {
        let Some(admission) = response.extensions_mut().remove::<Arc<Admission>>() else { return };
        let timeout = tokio::time::sleep(Duration::from_millis(app.limits.response_timeout_ms));
        let connection = self.0.clone();
        let deadline = tokio::spawn(async move {
            timeout.await;
            connection.notify_one();
        });
        admission.deadline.get_or_init(|| deadline.abort_handle());
    }

    pub async fn requested(&self) {
        self.0.notified().await;
    }
}

/// `name` is what a browser should call the answer if it saves it.
pub fn respond(
    Answer { format, content, gzipped }: Answer,
    name: &str,
    app: &Arc<App>,
    request: &mut Parts,
) -> Result<Response, Problem> {
    // hyper reuses the last answer's emptied header map for the next request. Reusing the request's map for this answer
    // saves allocating a new one.
    let mut response = Response::new(Body::empty());
    request.headers.clear();
    std::mem::swap(response.headers_mut(), &mut request.headers);
    *response.body_mut() = match content {
        Content::Whole(bytes) if bytes.len() <= SMALL_ANSWER_BYTES => bytes.into(),
        Content::Whole(mut bytes) => {
            bytes.shrink_to_fit();
            let admission = Admission::new(app, bytes.capacity().div_ceil(SLOT_BYTES), &mut response)?;
            admission.carry(bytes).into()
        }
        Content::Streamed(encoder) => {
            let admission = Admission::new(app, 1 + encoder.held_bytes() / SLOT_BYTES, &mut response)?;
            if let Some(length) = encoder.length() {
                response.headers_mut().insert(header::CONTENT_LENGTH, length.into());
            } else if request.version == Version::HTTP_10 {
                // HTTP/1.0 has no chunks, so only closing the connection can end this answer. hyper would promise
                // keep-alive unless the answer is marked as HTTP/1.0 too.
                *response.version_mut() = Version::HTTP_10;
                response.headers_mut().insert(header::CONNECTION, HeaderValue::from_static("close"));
            }
            Body::from_stream(chunks(encoder, admission, app.clone()))
        }
    };
    let headers = response.headers_mut();
    headers.insert(header::CONTENT_TYPE, HeaderValue::from_static(format.media_type()));
    // An npy file has only a generic media type, so a file name tells the client what it is.
    if format == Format::Npy {
        let disposition = format!("attachment; filename=\"{name}.{}\"", format.name());
        headers.extend(HeaderValue::try_from(disposition).ok().map(|value| (header::CONTENT_DISPOSITION, value)));
    }
    if gzipped {
        headers.insert(header::CONTENT_ENCODING, coding::GZIP);
        headers.insert(header::VARY, coding::VARY);
    }
    Ok(response)
}

/// Streams the encoder's bytes, taking a step only when the connection wants more. An error aborts the connection.
fn chunks(
    encoder: Box<dyn Encoder>,
    admission: Arc<Admission>,
    app: Arc<App>,
) -> impl Stream<Item = io::Result<Bytes>> {
    stream::try_unfold((encoder, admission, app), |(mut encoder, admission, app)| async move {
        if encoder.is_done() {
            return Ok(None);
        }
        let (chunk, encoder) = if encoder.is_quick() {
            // A quick step runs on this thread. Yield first, so that other connections get a turn.
            tokio::task::yield_now().await;
            (encoder.step(), encoder)
        } else {
            let step = app.pool.step(move || (encoder.step(), encoder)).await;
            step.map_err(|_| io::Error::other("an encoder panicked"))?
        };
        Ok(Some((admission.carry(chunk?), (encoder, admission, app))))
    })
}

/// A large answer's slots and its deadline. Both are held until the answer's last byte has been sent.
struct Admission {
    _slots: Slot,
    deadline: OnceLock<AbortHandle>,
}

impl Admission {
    fn new(app: &App, slots: usize, response: &mut Response) -> Result<Arc<Self>, Problem> {
        let slots = app.streams.try_take(slots.min(app.limits.max_streams));
        let slots = slots.ok_or_else(|| Problem::overloaded("another large answer", "--max-streams"))?;
        let admission = Arc::new(Self { _slots: slots, deadline: OnceLock::new() });
        response.extensions_mut().insert(admission.clone());
        Ok(admission)
    }

    /// Wraps `bytes` so that the admission stays alive for as long as they wait in the connection's buffer.
    fn carry(self: &Arc<Self>, bytes: Vec<u8>) -> Bytes {
        struct Carried {
            bytes: Vec<u8>,
            _admission: Arc<Admission>,
        }
        impl AsRef<[u8]> for Carried {
            fn as_ref(&self) -> &[u8] {
                &self.bytes
            }
        }
        Bytes::from_owner(Carried { bytes, _admission: self.clone() })
    }
}

impl Drop for Admission {
    fn drop(&mut self) {
        self.deadline.get().map(AbortHandle::abort);
    }
}
