//! Accepts connections, and drains them at shutdown.

mod connection;
mod roster;
mod socket;
#[cfg(test)]
mod tests;

use std::sync::Arc;

use axum::serve::Listener;
use tokio::net::TcpListener;

use self::roster::Roster;
use crate::http::{self, Api, App};
use crate::limits::Limits;

/// Serves the API on `listener` until `shutdown` completes, then lets running answers finish.
pub async fn serve(listener: TcpListener, limits: Limits, shutdown: impl Future<Output = ()>) {
    run(listener, Api::new(http::endpoints(), App::new(limits)), shutdown).await;
}

async fn run(mut listener: TcpListener, api: Api, shutdown: impl Future<Output = ()>) {
    let mut connections = Roster::new(Arc::new(api));
    // `Listener::accept` waits out errors such as a full file table. While there is no room,
    // one client waits to be admitted and the rest wait in the kernel's backlog.
    let accepting = async {
        loop {
            connections.admit(Listener::accept(&mut listener).await.0).await;
        }
    };
    tokio::select! {
        () = accepting => {}
        () = shutdown => {}
    }
    drop(listener);
    connections.drain().await;
}
