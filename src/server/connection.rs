//! Serves one connection, and holds it to its time limits.

use std::error::Error as _;
use std::future::poll_fn;
use std::io;
use std::pin::pin;
use std::sync::Arc;
use std::sync::atomic::Ordering;
use std::task::Poll;
use std::time::Duration;

use axum::body::Body;
use axum::http::{HeaderValue, header};
use axum::response::Response;
use hyper::server::conn::http1;
use hyper::service::service_fn;
use hyper_util::rt::{TokioIo, TokioTimer};
use tokio::sync::oneshot;

use super::socket::Socket;
use crate::http::{Api, App, Hangup};
use crate::metrics;

/// The most that hyper buffers for a connection: its longest URL, 64 KiB, and room for headers.
const BUFFER_BYTES: usize = 80 << 10;
/// How often a long-running request checks whether its client is still connected.
const WATCH_PERIOD: Duration = Duration::from_millis(50);

/// Why a connection is asked to close.
#[derive(PartialEq, Eq)]
pub enum Closing {
    Eviction,
    Shutdown,
}

/// Serves a connection to its end. Once it is asked to close, the answer under way, if any, is its last.
pub async fn converse(socket: Socket, api: Arc<Api>, closing: oneshot::Receiver<Closing>) {
    let mut evicted = false;
    let (api, app, socket, hangup) = (&*api, &*api.app, &socket, &Hangup::default());
    let service = service_fn(move |request: hyper::Request<_>| {
        take_turn(api.answer(request.map(Body::new)), socket, hangup, app)
    });
    let conversation = async {
        let mut connection = pin!(
            http1::Builder::new()
                .timer(TokioTimer::new())
                .header_read_timeout(Duration::from_millis(app.limits.header_timeout_ms))
                .max_buf_size(BUFFER_BYTES)
                .serve_connection(TokioIo::new(socket.clone()), service)
        );
        tokio::select! {
            biased;
            ended = connection.as_mut() => return ended,
            why = closing => evicted = why == Ok(Closing::Eviction),
        }
        // A graceful shutdown in hyper waits for a partly received head if it is the connection's first. So close at
        // once if no request has arrived.
        if !socket.has_had_request() {
            return Ok(());
        }
        connection.as_mut().graceful_shutdown();
        connection.await
    };

    let (orderly, timeout) = tokio::select! {
        ended = conversation => match ended.inspect_err(|error| tracing::debug!(%error, "connection failed")) {
            Ok(()) => (true, None),
            // The end of the last answer may still be on its way, so this is no reason for a reset.
            Err(error) if error.is_timeout() => (true, Some(metrics::HEADER_TIMEOUT)),
            Err(error) => (error.is_parse(), is_stall(&error).then_some(metrics::STALL_TIMEOUT)),
        },
        () = hangup.requested() => (false, Some(metrics::RESPONSE_TIMEOUT)),
    };
    if orderly {
        socket.end_in_order();
    }
    if let Some(reason) = timeout.or(evicted.then_some(metrics::EVICTED)) {
        app.metrics.connection_dropped(reason);
    }
}

/// Awaits one answer, and gives up if the client leaves. A request that directly follows another yields first, so that
/// one connection cannot keep the others waiting.
async fn take_turn(
    answer: impl Future<Output = Response>,
    socket: &Socket,
    hangup: &Hangup,
    app: &App,
) -> io::Result<Response> {
    if socket.begin_request() {
        tokio::task::yield_now().await;
    }
    // hyper notices that a client has left only if no bytes follow its request, not even a line end. So check the
    // socket here too.
    let left = async {
        // Start the timer only on the second poll. Every POST waits once for its body, and should not pay for a timer.
        // Long work is woken more than once, so it does reach the loop.
        let mut has_waited = false;
        poll_fn(|_| if std::mem::replace(&mut has_waited, true) { Poll::Ready(()) } else { Poll::Pending }).await;
        loop {
            tokio::time::sleep(WATCH_PERIOD).await;
            if socket.has_left() {
                break;
            }
        }
    };
    let mut response = tokio::select! {
        biased;
        response = answer => response,
        () = left => return Err(io::ErrorKind::ConnectionAborted.into()),
    };
    hangup.watch(&mut response, app);
    if app.short_of_connections.load(Ordering::Relaxed) {
        response.headers_mut().insert(header::CONNECTION, HeaderValue::from_static("close"));
    }
    Ok(response)
}

fn is_stall(error: &hyper::Error) -> bool {
    let cause = error.source().and_then(|cause| cause.downcast_ref::<io::Error>());
    cause.is_some_and(|cause| cause.kind() == io::ErrorKind::TimedOut)
}
