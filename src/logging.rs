//! Writes the log from a thread of its own, dropping lines rather than stalling requests if nobody reads them.

use std::io::{self, BufWriter, Stderr, Write};
use std::time::Duration;

use clap::ValueEnum;
use tracing::level_filters::LevelFilter;
use tracing_appender::non_blocking::{NonBlockingBuilder, WorkerGuard};

/// How long lines gather after each write. Waking the thread for every line would cost a third of a small request.
const GATHERING: Duration = Duration::from_millis(10);

#[derive(Clone, Copy, ValueEnum)]
pub enum LogFormat {
    Text,
    Json,
}

/// Logs to standard error until the guard is dropped.
pub fn start(format: LogFormat, level: LevelFilter) -> WorkerGuard {
    let batches = Batches(BufWriter::new(io::stderr()));
    let (writer, guard) = NonBlockingBuilder::default().buffered_lines_limit(16_384).lossy(true).finish(batches);
    let builder = tracing_subscriber::fmt().with_writer(writer).with_max_level(level).with_target(false);
    match format {
        LogFormat::Text => builder.init(),
        LogFormat::Json => builder.json().flatten_event(true).init(),
    }
    std::panic::set_hook(Box::new(|panic| tracing::error!(panic = ?panic.to_string(), "a bug")));
    guard
}

/// The log's thread flushes whenever it has caught up.
struct Batches(BufWriter<Stderr>);

impl Write for Batches {
    fn write(&mut self, line: &[u8]) -> io::Result<usize> {
        self.0.write(line)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.0.flush().inspect(|()| std::thread::sleep(GATHERING))
    }
}
