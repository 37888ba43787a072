//! Accepts connections, holds them to their time limits, and drains them at shutdown.

#[cfg(test)]
mod tests;

use std::error::Error as _;
use std::io;
use std::pin::pin;
use std::sync::Arc;
use std::time::Duration;

use axum::Router;
use axum::serve::Listener;
use hyper::server::conn::http1;
use hyper::service::{Service, service_fn};
use hyper_util::rt::{TokioIo, TokioTimer};
use hyper_util::server::graceful::{GracefulShutdown, Watcher};
use hyper_util::service::TowerToHyperService;
use tokio::net::{TcpListener, TcpStream};
use tokio::task::JoinSet;
use tokio_io_timeout::TimeoutWriter;

use crate::Limits;
use crate::api::{self, App, Hangup};

/// The most that hyper buffers for a connection: its longest URL, 64 KiB, and room for headers.
const BUFFER_BYTES: usize = 80 << 10;

/// Serves the API on `listener` until `shutdown` completes, then lets running answers finish.
pub async fn serve(listener: TcpListener, limits: Limits, shutdown: impl Future<Output = ()>) {
    let app = Arc::new(App::new(limits));
    run(listener, api::with_middleware(api::routes(), &app), app, shutdown).await;
}

async fn run(mut listener: TcpListener, router: Router, app: Arc<App>, shutdown: impl Future<Output = ()>) {
    let graceful = GracefulShutdown::new();
    let mut connections = JoinSet::new();
    let mut shutdown = pin!(shutdown);
    loop {
        // `Listener::accept` waits out errors such as a full file table. While every slot is taken,
        // one client waits here and the rest wait in the kernel's backlog.
        let accept = async { (Listener::accept(&mut listener).await, app.connections.take().await) };
        let ((socket, _), slot) = tokio::select! {
            accepted = accept => accepted,
            () = &mut shutdown => break,
        };
        while connections.try_join_next().is_some() {}
        let connection = converse(socket, router.clone(), app.clone(), graceful.watcher());
        connections.spawn(async move {
            connection.await;
            drop(slot);
        });
    }

    drop(listener);
    tracing::info!(connections = graceful.count(), "draining");
    if tokio::time::timeout(Duration::from_millis(app.limits.drain_timeout_ms), graceful.shutdown()).await.is_err() {
        tracing::warn!("closing the connections that outlasted --drain-timeout-ms");
    }
    connections.shutdown().await;
}

/// Serves one connection to its end.
async fn converse(socket: TcpStream, router: Router, app: Arc<App>, shutdown: Watcher) {
    if let Err(error) = tune(&socket) {
        tracing::debug!(%error, "cannot set socket options");
    }
    // Only a timeout on the socket itself frees a connection whose client has stopped reading.
    let mut socket = TimeoutWriter::new(socket);
    socket.set_timeout(Some(Duration::from_millis(app.limits.stall_timeout_ms)));

    let hangup = Hangup::default();
    let router = TowerToHyperService::new(router);
    let service = service_fn(|mut request: hyper::Request<_>| {
        request.extensions_mut().insert(hangup.clone());
        router.call(request)
    });
    let connection = http1::Builder::new()
        .timer(TokioTimer::new())
        .header_read_timeout(Duration::from_millis(app.limits.header_timeout_ms))
        .max_buf_size(BUFFER_BYTES)
        .serve_connection(TokioIo::new(Box::pin(socket)), service);

    let reason = tokio::select! {
        ended = shutdown.watch(connection) => match ended {
            Err(error) if error.is_timeout() => "header_timeout",
            Err(error) if is_stall(&error) => "stall_timeout",
            Err(error) => return tracing::debug!(%error, "connection failed"),
            Ok(()) => return,
        },
        () = hangup.requested() => "response_timeout",
    };
    tracing::debug!(reason, "connection dropped");
    app.metrics.connection_dropped(reason);
}

fn tune(socket: &TcpStream) -> io::Result<()> {
    // Without this the kernel holds megabytes for each stalled reader, and charges them to the container.
    #[cfg(target_os = "linux")]
    socket2::SockRef::from(socket).set_tcp_notsent_lowat(128 << 10)?;
    socket.set_nodelay(true)
}

fn is_stall(error: &hyper::Error) -> bool {
    let cause = error.source().and_then(|cause| cause.downcast_ref::<io::Error>());
    cause.is_some_and(|cause| cause.kind() == io::ErrorKind::TimedOut)
}
