//! The open connections: making room among them for a new one, and closing them all at shutdown.

use std::collections::HashMap;
use std::sync::Arc;
use std::sync::atomic::Ordering;
use std::time::{Duration, Instant};

use tokio::net::TcpStream;
use tokio::sync::oneshot;
use tokio::task::{Id, JoinError, JoinSet};

use super::connection::{Closing, converse};
use super::socket::{Socket, Watcher};
use crate::http::Api;
use crate::pool::Slot;

/// A connection that has been idle for less than this is probably about to send, and is left alone.
const LEAST_IDLE: Duration = Duration::from_millis(100);
/// How often a client that waits for a slot looks for an idle connection again.
const RETRY_PERIOD: Duration = Duration::from_millis(5);
/// The least time between two warnings of a shortage.
const WARNING_PERIOD: Duration = Duration::from_secs(10);

pub struct Roster {
    api: Arc<Api>,
    tasks: JoinSet<()>,
    /// The connections that have not been asked to close.
    open: HashMap<Id, Entry>,
    warned: Option<Instant>,
}

struct Entry {
    socket: Watcher,
    closing: oneshot::Sender<Closing>,
}

impl Entry {
    fn close(self, why: Closing) {
        // This fails only if the connection has ended already.
        self.closing.send(why).ok();
    }
}

impl Roster {
    pub fn new(api: Arc<Api>) -> Self {
        Self { api, tasks: JoinSet::new(), open: HashMap::new(), warned: None }
    }

    /// Serves a new connection, once there is room for it.
    pub async fn admit(&mut self, stream: TcpStream) {
        let slot = match self.api.app.connections.try_take(1) {
            Some(slot) => slot,
            None => self.make_room().await,
        };
        while let Some(ended) = self.tasks.try_join_next_with_id() {
            self.open.remove(&ended.map_or_else(|error: JoinError| error.id(), |(id, ())| id));
        }
        let socket = Socket::new(stream, Duration::from_millis(self.api.app.limits.stall_timeout_ms));
        let (closing, asked_to_close) = oneshot::channel();
        let entry = Entry { socket: socket.watcher(), closing };
        let conversation = converse(socket, self.api.clone(), asked_to_close);
        let task = self.tasks.spawn(async move {
            conversation.await;
            drop(slot);
        });
        self.open.insert(task.id(), entry);
    }

    /// Waits for a free slot, closing the connection that has been idle longest to make one. While no connection is
    /// idle, each one closes after its current answer.
    async fn make_room(&mut self) -> Slot {
        let app = self.api.app.clone();
        app.metrics.connection_waited();
        loop {
            let idle = self
                .open
                .iter()
                .filter_map(|(&id, entry)| Some((entry.socket.idle_since()?, id)))
                .min_by_key(|idle| idle.0);
            match idle.filter(|(since, _)| since.elapsed() >= LEAST_IDLE).and_then(|(_, id)| self.open.remove(&id)) {
                Some(entry) => entry.close(Closing::Eviction),
                None => app.short_of_connections.store(true, Ordering::Relaxed),
            }
            self.warn_of_shortage();
            if let Ok(slot) = tokio::time::timeout(RETRY_PERIOD, app.connections.take()).await {
                app.short_of_connections.store(false, Ordering::Relaxed);
                return slot;
            }
        }
    }

    fn warn_of_shortage(&mut self) {
        if self.warned.is_none_or(|warned| warned.elapsed() > WARNING_PERIOD) {
            self.warned = Some(Instant::now());
            tracing::warn!(
                limit = self.api.app.limits.max_connections,
                "all of --max-connections are open, so idle ones are closed early"
            );
        }
    }

    /// Lets running answers finish, for as long as the limits allow.
    pub async fn drain(mut self) {
        tracing::info!(connections = self.api.app.connections.in_use(), "draining");
        self.api.app.pool.stop_queueing();
        self.open.drain().for_each(|(_, entry)| entry.close(Closing::Shutdown));
        let limit = Duration::from_millis(self.api.app.limits.drain_timeout_ms);
        if tokio::time::timeout(limit, async { while self.tasks.join_next().await.is_some() {} }).await.is_err() {
            tracing::warn!("closing the connections that outlasted --drain-timeout-ms");
        }
        self.api.app.stopped.store(true, Ordering::Relaxed);
        self.tasks.shutdown().await;
    }
}

/// Dropping the tasks cuts off their requests. Setting `stopped` records those as ended by shutdown, not by the client.
impl Drop for Roster {
    fn drop(&mut self) {
        self.api.app.stopped.store(true, Ordering::Relaxed);
    }
}
