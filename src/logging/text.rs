//! Writes an event as a line of text: the time, the level, the message and then `name=value` for each field.
//!
//! The line is the one that `tracing_subscriber` writes by default, at less cost to each request.

use std::cell::RefCell;
use std::fmt::{self, Debug, Write};
use std::time::{SystemTime, UNIX_EPOCH};

use tracing::field::{Field, Visit};
use tracing::{Event, Subscriber};
use tracing_subscriber::fmt::format::Writer;
use tracing_subscriber::fmt::time::{self, FormatTime};
use tracing_subscriber::fmt::{FmtContext, FormatEvent, FormatFields};
use tracing_subscriber::registry::LookupSpan;

thread_local! {
    /// A second since 1970, and its date and time up to the decimal point.
    static LAST_SECOND: RefCell<(u64, String)> = const { RefCell::new((0, String::new())) };
}

pub struct Line;

impl<S: Subscriber + for<'a> LookupSpan<'a>, N: for<'a> FormatFields<'a> + 'static> FormatEvent<S, N> for Line {
    fn format_event(&self, _: &FmtContext<'_, S, N>, mut out: Writer<'_>, event: &Event<'_>) -> fmt::Result {
        let mut line = Fields(String::with_capacity(160));
        let now = SystemTime::now().duration_since(UNIX_EPOCH).unwrap_or_default();
        LAST_SECOND.with_borrow_mut(|(second, text)| {
            if std::mem::replace(second, now.as_secs()) != now.as_secs() {
                text.clear();
                time::SystemTime.format_time(&mut Writer::new(text))?;
                text.truncate(text.find('.').unwrap_or(0));
            }
            let level = event.metadata().level().as_str();
            write!(line.0, "{text}.{:06}Z {}{level}", now.subsec_micros(), if level.len() < 5 { " " } else { "" })
        })?;
        event.record(&mut line);
        line.0.push('\n');
        out.write_str(&line.0)
    }
}

/// Appends fields to a line. Writing to a string cannot fail.
struct Fields(String);

impl Visit for Fields {
    fn record_str(&mut self, field: &Field, value: &str) {
        if value.bytes().all(|byte| matches!(byte, b' '..=b'~') && byte != b'"' && byte != b'\\') {
            self.0.extend([" ", field.name(), "=\"", value, "\""]);
        } else {
            self.record_debug(field, &value);
        }
    }

    fn record_debug(&mut self, field: &Field, value: &dyn Debug) {
        self.0.push(' ');
        if field.name() != "message" {
            self.0.extend([field.name(), "="]);
        }
        let _ = write!(self.0, "{value:?}");
    }
}
