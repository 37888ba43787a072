//! Writes the log from a thread of its own, dropping lines rather than stalling requests if nobody reads them.
//!
//! The crate tracing-appender does the same through a channel. It costs a contest request 7% of its rate over HTTP.

use std::io::{self, Write};
use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use clap::ValueEnum;
use tracing::level_filters::LevelFilter;

/// How long lines gather before they are written. Waking the thread for every line would cost a third of a small request.
const GATHERING: Duration = Duration::from_millis(10);
/// Lines are dropped while this many bytes wait to be written.
const MOST_WAITING_BYTES: usize = 2 << 20;
/// How long the process waits at its end for the last lines to be written.
const LAST_WAIT: Duration = Duration::from_secs(1);

// Lines share one buffer. In a channel, each would need memory of its own.
static WAITING: Mutex<Waiting> = Mutex::new(Waiting { lines: Vec::new(), is_writing: false });
/// Signals a first line, and the end of a write.
static CHANGED: Condvar = Condvar::new();

struct Waiting {
    lines: Vec<u8>,
    /// Whether the thread is writing lines that it has taken.
    is_writing: bool,
}

#[derive(Clone, Copy, ValueEnum)]
pub enum LogFormat {
    Text,
    Json,
}

/// Waits for the last lines when it is dropped.
pub struct Guard;

/// Logs to standard error.
pub fn start(format: LogFormat, level: LevelFilter) -> Guard {
    std::thread::spawn(write_for_ever);
    let builder = tracing_subscriber::fmt().with_writer(|| Buffer).with_max_level(level).with_target(false);
    match format {
        LogFormat::Text => builder.init(),
        LogFormat::Json => builder.json().flatten_event(true).init(),
    }
    std::panic::set_hook(Box::new(|panic| tracing::error!(panic = ?panic.to_string(), "a bug")));
    Guard
}

fn waiting() -> MutexGuard<'static, Waiting> {
    WAITING.lock().unwrap_or_else(PoisonError::into_inner)
}

fn write_for_ever() {
    let mut lines = Vec::new();
    loop {
        let mut waiting_now =
            CHANGED.wait_while(waiting(), |waiting| waiting.lines.is_empty()).unwrap_or_else(PoisonError::into_inner);
        std::mem::swap(&mut lines, &mut waiting_now.lines);
        waiting_now.is_writing = true;
        drop(waiting_now);

        // There is nowhere to report that the log cannot be written.
        io::stderr().write_all(&lines).ok();
        lines.clear();
        waiting().is_writing = false;
        CHANGED.notify_all();
        std::thread::sleep(GATHERING);
    }
}

/// Takes one whole line at a time.
struct Buffer;

impl Write for Buffer {
    fn write(&mut self, line: &[u8]) -> io::Result<usize> {
        let lines = &mut waiting().lines;
        if lines.is_empty() {
            CHANGED.notify_all();
        }
        if lines.len() < MOST_WAITING_BYTES {
            lines.extend_from_slice(line);
        }
        Ok(line.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

impl Drop for Guard {
    fn drop(&mut self) {
        drop(
            CHANGED.wait_timeout_while(waiting(), LAST_WAIT, |waiting| waiting.is_writing || !waiting.lines.is_empty()),
        );
    }
}
