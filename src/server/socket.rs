//! A connection's socket, which hyper reads and writes while the server watches how it is used.

use std::io::{self, IoSlice};
use std::pin::Pin;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError, Weak};
use std::task::{Context, Poll};
use std::time::{Duration, Instant};

use futures_util::FutureExt;
use tokio::io::{AsyncRead, AsyncWrite, Interest, ReadBuf};
use tokio::net::TcpStream;
use tokio_io_timeout::TimeoutWriter;

/// Caps a socket's received bytes and its unsent bytes. By default the kernel buffers megabytes each way for a client
/// that sends but does not read, and charges them to the container.
const KERNEL_BUFFER_BYTES: u32 = 64 << 10;

/// A shared handle to a connection. Dropping the last clone resets the connection, unless [`Self::end_in_order`] was
/// called.
///
/// A reset is needed because over HTTP/1.0 a plain close marks the end of an answer, so a cut-off answer would look
/// whole.
#[derive(Clone)]
pub struct Socket(Arc<Mutex<Shared>>);

/// Sees how long a socket has been idle, without keeping it open.
pub struct Watcher(Weak<Mutex<Shared>>);

impl Watcher {
    pub fn idle_since(&self) -> Option<Instant> {
        Socket(self.0.upgrade()?).shared().idle_since
    }
}

struct Shared {
    /// Only a timeout on the socket itself frees a connection whose client has stopped reading.
    stream: Pin<Box<TimeoutWriter<TcpStream>>>,
    /// When the last bytes went out, or the connection opened. It is `None` while an answer is being worked out or a
    /// write is blocked.
    idle_since: Option<Instant>,
    /// Whether a read has had to wait since the last request.
    has_waited: bool,
    has_had_request: bool,
    orderly: bool,
}

impl Socket {
    pub fn new(stream: TcpStream, stall_timeout: Duration) -> Self {
        // Options fail only on a connection that is already lost, which its first read will show.
        stream.set_nodelay(true).ok();
        // Linux doubles the size asked of a receive buffer.
        let options = socket2::SockRef::from(&stream);
        options.set_recv_buffer_size(KERNEL_BUFFER_BYTES as usize).ok();
        #[cfg(target_os = "linux")]
        options.set_tcp_notsent_lowat(KERNEL_BUFFER_BYTES).ok();
        let mut stream = TimeoutWriter::new(stream);
        stream.set_timeout(Some(stall_timeout));
        let shared = Shared {
            stream: Box::pin(stream),
            idle_since: Some(Instant::now()),
            has_waited: true,
            has_had_request: false,
            orderly: false,
        };
        Self(Arc::new(Mutex::new(shared)))
    }

    fn shared(&self) -> MutexGuard<'_, Shared> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Records a new request. Returns true if it followed the last one so closely that no read had to wait.
    pub fn begin_request(&self) -> bool {
        let mut shared = self.shared();
        shared.idle_since = None;
        shared.has_had_request = true;
        !std::mem::take(&mut shared.has_waited)
    }

    /// Whether the whole head of a request has ever arrived.
    pub fn has_had_request(&self) -> bool {
        self.shared().has_had_request
    }

    pub fn watcher(&self) -> Watcher {
        Watcher(Arc::downgrade(&self.0))
    }

    /// Whether the client has closed, even if bytes that it sent before that are still unread.
    pub fn has_left(&self) -> bool {
        let ready = self.shared().stream.get_ref().ready(Interest::READABLE).now_or_never();
        ready.is_some_and(|ready| ready.ok().is_none_or(tokio::io::Ready::is_read_closed))
    }

    pub fn end_in_order(&self) {
        self.shared().orderly = true;
    }
}

impl Shared {
    fn wrote(&mut self, outcome: Poll<io::Result<usize>>) -> Poll<io::Result<usize>> {
        self.idle_since = outcome.is_ready().then(Instant::now);
        outcome
    }
}

impl Drop for Shared {
    fn drop(&mut self) {
        if !self.orderly {
            self.stream.get_ref().set_zero_linger().ok();
        }
    }
}

impl AsyncRead for Socket {
    fn poll_read(self: Pin<&mut Self>, context: &mut Context<'_>, buffer: &mut ReadBuf<'_>) -> Poll<io::Result<()>> {
        let mut shared = self.shared();
        let outcome = shared.stream.as_mut().poll_read(context, buffer);
        shared.has_waited |= outcome.is_pending();
        outcome
    }
}

impl AsyncWrite for Socket {
    fn poll_write(self: Pin<&mut Self>, context: &mut Context<'_>, bytes: &[u8]) -> Poll<io::Result<usize>> {
        self.poll_write_vectored(context, &[IoSlice::new(bytes)])
    }

    fn poll_write_vectored(
        self: Pin<&mut Self>,
        context: &mut Context<'_>,
        slices: &[IoSlice<'_>],
    ) -> Poll<io::Result<usize>> {
        let mut shared = self.shared();
        let outcome = shared.stream.as_mut().poll_write_vectored(context, slices);
        shared.wrote(outcome)
    }

    fn is_write_vectored(&self) -> bool {
        true
    }

    /// A TCP stream has nothing to flush.
    fn poll_flush(self: Pin<&mut Self>, _: &mut Context<'_>) -> Poll<io::Result<()>> {
        Poll::Ready(Ok(()))
    }

    fn poll_shutdown(self: Pin<&mut Self>, context: &mut Context<'_>) -> Poll<io::Result<()>> {
        self.shared().stream.as_mut().poll_shutdown(context)
    }
}
