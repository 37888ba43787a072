//! An HTTP service that renders, counts and searches self-similar grids exactly, without building them.
//!
//! The product is the HTTP API, described in the README. To run it inside another program:
//!
//! ```no_run
//! # async fn example() -> Result<(), Box<dyn std::error::Error + Send + Sync>> {
//! let listener = tokio::net::TcpListener::bind("127.0.0.1:8080").await?;
//! let limits = fractald::Limits::from_flags(["--max-depth", "5000"])?;
//! fractald::serve(listener, limits, std::future::pending()).await;
//! # Ok(())
//! # }
//! ```

// Imports point one way: cli → server → http → question → {request, encode} → core.
//
// cli       the command line and signals
// server    accepting connections, their timeouts, and shutdown
// http      the router, bodies, caching, errors, pages and the OpenAPI description
// question  the questions, the table of routes, and the runner
// request   bytes to typed fields
// encode    cells to bytes, in each format
// core      the fractal engine, which knows nothing of the rest
//
// Beside them stand:
// limits    every limit, as a flag, a variable and a field of `/limits`
// pool      bounded threads and slots for heavy work
// logging   where log lines go
// metrics   what `/metrics` reports
mod cli;
mod core;
mod encode;
mod http;
mod limits;
mod logging;
mod metrics;
mod pool;
mod question;
mod request;
mod server;

use std::error::Error;
use std::ffi::OsString;

use tokio::net::TcpListener;

/// The limits that a service runs under. `fractald --help` lists them.
// A wrapper, so that the traits of clap and serde do not become part of this API.
#[derive(Debug, Clone)]
pub struct Limits(limits::Limits);

impl Limits {
    /// Reads limits as the command line does: from flags, then `FRACTALD_*` variables, then defaults.
    pub fn from_flags(
        flags: impl IntoIterator<Item = impl Into<OsString>>,
    ) -> Result<Self, Box<dyn Error + Send + Sync>> {
        limits::Limits::from_flags(flags).map(Self)
    }
}

/// Serves the API on `listener` until `shutdown` completes, then lets running answers finish.
pub async fn serve(listener: TcpListener, limits: Limits, shutdown: impl Future<Output = ()>) {
    server::serve(listener, limits.0, shutdown).await;
}

/// What this package's own binary, benchmarks and fuzz target reach into. Not part of the API.
#[doc(hidden)]
pub mod internal {
    pub use crate::cli::main;
    pub use crate::core::{Budget, Fractal, Grid, PRESETS, Pattern, Renderer, Special, Steps, Window, count};
    pub use crate::encode::{Encoder, Format, PALETTE, Paint, region};
    pub use crate::limits::Limits;
    pub use crate::question::{Offline, answer_offline, extreme, paths};
    pub use crate::request::Refusal;
}
