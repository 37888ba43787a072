//! Accepts connections, and drains them at shutdown.

mod connection;
#[cfg(test)]
mod tests;

use std::pin::pin;
use std::sync::Arc;
use std::time::Duration;

use axum::Router;
use axum::serve::Listener;
use tokio::net::TcpListener;
use tokio::sync::watch;
use tokio::task::JoinSet;

use crate::http::{self, App};
use crate::limits::Limits;

/// Serves the API on `listener` until `shutdown` completes, then lets running answers finish.
pub async fn serve(listener: TcpListener, limits: Limits, shutdown: impl Future<Output = ()>) {
    let app = Arc::new(App::new(limits));
    run(listener, http::with_middleware(http::routes(), &app), app, shutdown).await;
}

async fn run(mut listener: TcpListener, router: Router, app: Arc<App>, shutdown: impl Future<Output = ()>) {
    let drain = watch::Sender::new(());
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
        let connection = connection::converse(socket, router.clone(), app.clone(), drain.subscribe());
        connections.spawn(async move {
            connection.await;
            drop(slot);
        });
    }

    drop(listener);
    tracing::info!(connections = drain.receiver_count(), "draining");
    drain.send_replace(());
    if tokio::time::timeout(Duration::from_millis(app.limits.drain_timeout_ms), drain.closed()).await.is_err() {
        tracing::warn!("closing the connections that outlasted --drain-timeout-ms");
    }
    connections.shutdown().await;
}
