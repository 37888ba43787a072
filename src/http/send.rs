//! Sends answers, holding the large ones to the limits on their number and their time.

use std::io;
use std::sync::Arc;
use std::time::Duration;

use axum::body::Body;
use axum::http::{HeaderValue, header};
use axum::response::Response;
use bytes::Bytes;
use futures_util::stream::{self, Stream};
use tokio::sync::Notify;
use tokio::task::AbortHandle;

use super::{App, Problem};
use crate::encode::Encoder;
use crate::pool::Slot;
use crate::question::{Answer, Content, SMALL_ANSWER_BYTES};

/// About the most that one stream holds. An answer made whole takes a slot for each such amount.
const SLOT_BYTES: usize = 2 << 20;

/// Lets an answer close the connection that it is on.
#[derive(Clone, Default)]
pub struct Hangup(Arc<Notify>);

impl Hangup {
    pub async fn requested(&self) {
        self.0.notified().await;
    }
}

pub fn respond(
    Answer { format, content }: Answer,
    app: &Arc<App>,
    hangup: Option<Hangup>,
) -> Result<Response, Problem> {
    let mut response = match content {
        Content::Whole(bytes) if bytes.len() <= SMALL_ANSWER_BYTES => Response::new(bytes.into()),
        Content::Whole(mut bytes) => {
            bytes.shrink_to_fit();
            let admission = Admission::new(app, bytes.capacity().div_ceil(SLOT_BYTES), hangup)?;
            Response::new(admission.carry(bytes).into())
        }
        Content::Streamed(encoder) => {
            let admission = Admission::new(app, 1 + encoder.held_bytes() / SLOT_BYTES, hangup)?;
            let length = encoder.length().map(|length| (header::CONTENT_LENGTH, length.into()));
            let mut response = Response::new(Body::from_stream(chunks(encoder, admission, app.clone())));
            response.headers_mut().extend::<Option<(_, HeaderValue)>>(length);
            response
        }
    };
    response.headers_mut().insert(header::CONTENT_TYPE, HeaderValue::from_static(format.media_type()));
    Ok(response)
}

/// Takes a step only when the connection wants more. An error aborts the connection.
fn chunks(
    encoder: Box<dyn Encoder>,
    admission: Arc<Admission>,
    app: Arc<App>,
) -> impl Stream<Item = io::Result<Bytes>> {
    stream::try_unfold((encoder, admission, app), |(mut encoder, admission, app)| async move {
        if encoder.is_done() {
            return Ok(None);
        }
        let (chunk, encoder) = if encoder.length().is_none() {
            let step = app.pool.step(move || (encoder.step(), encoder)).await;
            step.map_err(|_| io::Error::other("an encoder panicked"))?
        } else {
            // Such a step is quicker than the write that follows it, so it only gives others a turn.
            tokio::task::yield_now().await;
            (encoder.step(), encoder)
        };
        Ok(Some((admission.carry(chunk?), (encoder, admission, app))))
    })
}

/// A large answer's slots and its deadline. Both last until its last byte has left.
struct Admission {
    _slots: Slot,
    deadline: AbortHandle,
}

impl Admission {
    fn new(app: &App, slots: usize, hangup: Option<Hangup>) -> Result<Arc<Self>, Problem> {
        let slots = app.streams.try_take(slots.min(app.limits.max_streams));
        let slots = slots.ok_or_else(|| Problem::overloaded("another large answer", "--max-streams"))?;
        let timeout = tokio::time::sleep(Duration::from_millis(app.limits.response_timeout_ms));
        let deadline = tokio::spawn(async move {
            timeout.await;
            if let Some(Hangup(connection)) = hangup {
                connection.notify_one();
            }
        });
        Ok(Arc::new(Self { _slots: slots, deadline: deadline.abort_handle() }))
    }

    /// Ties the admission to bytes that may wait in the connection's buffer.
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
        self.deadline.abort();
    }
}
