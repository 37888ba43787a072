//! Serves one connection, and holds it to its time limits.

use std::error::Error as _;
use std::io;
use std::pin::{Pin, pin};
use std::sync::Arc;
use std::time::Duration;

use axum::Router;
use hyper::server::conn::http1;
use hyper::service::{Service, service_fn};
use hyper_util::rt::{TokioIo, TokioTimer};
use hyper_util::service::TowerToHyperService;
use tokio::net::TcpStream;
use tokio::sync::watch;
use tokio_io_timeout::TimeoutWriter;

use crate::http::{App, Hangup};

/// The most that hyper buffers for a connection: its longest URL, 64 KiB, and room for headers.
const BUFFER_BYTES: usize = 80 << 10;

/// Serves a connection to its end. Once `draining` changes, the answer under way is its last.
pub async fn converse(stream: TcpStream, router: Router, app: Arc<App>, mut draining: watch::Receiver<()>) {
    let mut socket = Socket::new(stream, Duration::from_millis(app.limits.stall_timeout_ms));
    let hangup = Hangup::default();
    let router = TowerToHyperService::new(router);
    let service = service_fn(|mut request: hyper::Request<_>| {
        request.extensions_mut().insert(hangup.clone());
        router.call(request)
    });
    let conversation = async {
        let mut connection = pin!(
            http1::Builder::new()
                .timer(TokioTimer::new())
                .header_read_timeout(Duration::from_millis(app.limits.header_timeout_ms))
                .max_buf_size(BUFFER_BYTES)
                .serve_connection(TokioIo::new(socket.stream.as_mut()), service)
        );
        tokio::select! {
            ended = connection.as_mut() => return ended,
            _ = draining.changed() => connection.as_mut().graceful_shutdown(),
        }
        connection.await
    };

    let (orderly, timeout) = tokio::select! {
        ended = conversation => match ended.inspect_err(|error| tracing::debug!(%error, "connection failed")) {
            Ok(()) => (true, None),
            // The end of the last answer may still be on its way, so this is no reason for a reset.
            Err(error) if error.is_timeout() => (true, Some("header_timeout")),
            Err(error) => (error.is_parse(), is_stall(&error).then_some("stall_timeout")),
        },
        () = hangup.requested() => (false, Some("response_timeout")),
    };
    socket.orderly = orderly;
    if let Some(reason) = timeout {
        app.metrics.connection_dropped(reason);
    }
}

fn is_stall(error: &hyper::Error) -> bool {
    let cause = error.source().and_then(|cause| cause.downcast_ref::<io::Error>());
    cause.is_some_and(|cause| cause.kind() == io::ErrorKind::TimedOut)
}

/// A socket that is reset when dropped, unless its conversation ended in order.
///
/// Over HTTP/1.0 a plain close marks the end of an answer, and would pass half a picture off as whole.
struct Socket {
    /// Only a timeout on the socket itself frees a connection whose client has stopped reading.
    stream: Pin<Box<TimeoutWriter<TcpStream>>>,
    orderly: bool,
}

impl Socket {
    fn new(stream: TcpStream, stall_timeout: Duration) -> Self {
        // Options fail only on a connection that is already lost, which its first read will show.
        stream.set_nodelay(true).ok();
        // Left alone, the kernel holds up to megabytes each way for a client that sends but does not
        // read, and charges them to the container. Linux doubles the size asked of a receive buffer.
        let options = socket2::SockRef::from(&stream);
        options.set_recv_buffer_size(64 << 10).ok();
        #[cfg(target_os = "linux")]
        options.set_tcp_notsent_lowat(64 << 10).ok();
        let mut stream = TimeoutWriter::new(stream);
        stream.set_timeout(Some(stall_timeout));
        Self { stream: Box::pin(stream), orderly: false }
    }
}

impl Drop for Socket {
    fn drop(&mut self) {
        if !self.orderly {
            self.stream.get_ref().set_zero_linger().ok();
        }
    }
}
