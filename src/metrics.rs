//! What `/metrics` reports. Every label value is one of this program's own, never a client's text.

use std::sync::OnceLock;
use std::time::Duration;

use prometheus_client::encoding::{EncodeLabelSet, text};
use prometheus_client::metrics::counter::Counter;
use prometheus_client::metrics::family::Family;
use prometheus_client::metrics::gauge::{ConstGauge, Gauge};
use prometheus_client::metrics::histogram::Histogram;
use prometheus_client::registry::Registry;

const SECONDS: [f64; 12] = [0.0001, 0.000_25, 0.001, 0.0025, 0.01, 0.025, 0.1, 0.25, 1.0, 2.5, 10.0, 30.0];

/// The code of a request that the service cut as it stopped.
pub const SHUTDOWN: &str = "shutdown";

// The reasons for which a connection is dropped.
pub const HEADER_TIMEOUT: &str = "header_timeout";
pub const STALL_TIMEOUT: &str = "stall_timeout";
pub const RESPONSE_TIMEOUT: &str = "response_timeout";
pub const EVICTED: &str = "evicted";

type Label = [(&'static str, &'static str); 1];

#[derive(Debug, Clone, PartialEq, Eq, Hash, EncodeLabelSet)]
struct Outcome {
    route: String,
    status: u16,
}

/// The figures that accumulate.
pub struct Metrics {
    requests: Family<Outcome, Counter>,
    durations: Family<[(&'static str, String); 1], Histogram>,
    refusals: Family<Label, Counter>,
    dropped: Family<Label, Counter>,
    waits: Counter,
    in_flight: Gauge,
}

/// One route's place in the figures. It remembers where they are, so that a request need not look them up.
pub struct RouteMetrics {
    label: String,
    answered: OnceLock<Counter>,
    durations: OnceLock<Histogram>,
}

impl RouteMetrics {
    pub fn new(label: &str) -> Self {
        Self { label: label.into(), answered: OnceLock::new(), durations: OnceLock::new() }
    }
}

/// A figure that is read when it is asked for.
pub struct Reading {
    pub name: &'static str,
    pub help: &'static str,
    pub value: usize,
}

impl Metrics {
    /// Starts at 0 the counters that an operator would alert on, since `rate` misses a series that first appears at 1.
    pub fn new<'a>(routes: impl Iterator<Item = &'a str>, error_codes: impl Iterator<Item = &'static str>) -> Self {
        let metrics = Self {
            requests: Family::default(),
            durations: Family::new_with_constructor(|| Histogram::new(SECONDS)),
            refusals: Family::default(),
            dropped: Family::default(),
            waits: Counter::default(),
            in_flight: Gauge::default(),
        };
        for route in routes {
            for status in [200, 500, 503] {
                metrics.requests.get_or_create(&Outcome { route: route.into(), status }).inc_by(0);
            }
        }
        for code in error_codes.chain([SHUTDOWN]) {
            metrics.refusals.get_or_create(&[("code", code)]).inc_by(0);
        }
        for reason in [HEADER_TIMEOUT, STALL_TIMEOUT, RESPONSE_TIMEOUT, EVICTED] {
            metrics.dropped.get_or_create(&[("reason", reason)]).inc_by(0);
        }
        metrics
    }

    pub fn request_began(&self) {
        self.in_flight.inc();
    }

    pub fn request_ended(&self, route: &RouteMetrics, status: u16, error_code: Option<&'static str>, took: Duration) {
        self.in_flight.dec();
        let requests = || self.requests.get_or_create(&Outcome { route: route.label.clone(), status }).clone();
        if status == 200 {
            route.answered.get_or_init(requests).inc()
        } else {
            requests().inc()
        };
        let durations = || self.durations.get_or_create(&[("route", route.label.clone())]).clone();
        route.durations.get_or_init(durations).observe(took.as_secs_f64());
        if let Some(code) = error_code {
            self.refusals.get_or_create(&[("code", code)]).inc();
        }
    }

    pub fn connection_dropped(&self, reason: &'static str) {
        self.dropped.get_or_create(&[("reason", reason)]).inc();
    }

    pub fn connection_waited(&self) {
        self.waits.inc();
    }

    /// Everything, in the `OpenMetrics` text format.
    pub fn report(&self, readings: &[Reading]) -> String {
        let mut registry = Registry::with_prefix("fractald");
        registry.register("requests", "Requests, by route and status", self.requests.clone());
        registry.register("request_duration_seconds", "Time until an answer's headers", self.durations.clone());
        registry.register("refusals", "Error answers, by code", self.refusals.clone());
        registry.register(
            "connections_dropped",
            "Connections closed by a timeout or to make room",
            self.dropped.clone(),
        );
        registry.register("connection_waits", "Connections that came when every slot was taken", self.waits.clone());
        registry.register("requests_in_flight", "Requests whose answer has not begun", self.in_flight.clone());
        for Reading { name, help, value } in readings {
            registry.register(*name, *help, ConstGauge::new(i64::try_from(*value).unwrap_or(i64::MAX)));
        }
        let mut report = String::new();
        text::encode(&mut report, &registry).expect("writing to a string cannot fail");
        report
    }
}
