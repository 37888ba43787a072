//! The command line: flags, subcommands and signals.

mod ask;

use std::io::{self, Write};
use std::net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr, ToSocketAddrs};
use std::process::ExitCode;
use std::time::Duration;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::{CommandFactory, FromArgMatches, Parser, Subcommand};
use tokio::net::{TcpListener, TcpSocket};
use tokio::sync::watch;
use tracing::level_filters::LevelFilter;

use crate::http;
use crate::limits::{Limits, with_variables};
use crate::logging::{self, LogFormat};
use crate::server::serve;

const USAGE: &str = "\
fractald [OPTIONS]                                      Serve, by default on 127.0.0.1:8080
       fractald ask PATH [NAME=VALUE | NAME@FILE | @FILE]...   Answer one request, with no server
       fractald healthcheck | openapi";
const EXAMPLES: &str = "\
Examples:
  fractald ask /fractal/region rule=F:F+F--F+F start=F depth=2 format=text
  fractald ask /batch/fractal/region preset=fibonacci depth=100 vary=col values@- format=text < queries
  fractald ask /carpet/region @- < 1.in";
const HELP: &str = "{about}\n\n{usage-heading} {usage}{after-help}\n\n{all-args}";

#[derive(Parser)]
#[command(name = "fractald", version, no_binary_name = false, about, long_about = None, next_line_help = true)]
#[command(override_usage = USAGE, after_help = EXAMPLES, help_template = HELP)]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,

    /// The address to serve on, or to probe; port 0 picks a free one
    #[arg(long, env = "FRACTALD_LISTEN", value_name = "HOST:PORT", global = true, default_value = "127.0.0.1:8080", value_parser = resolve)]
    listen: SocketAddr,

    /// How log lines are written to standard error
    #[arg(long, env = "FRACTALD_LOG_FORMAT", value_name = "FORMAT", default_value = "text")]
    log_format: LogFormat,

    /// The least severe events to log; requests are logged at info
    #[arg(long, env = "FRACTALD_LOG_LEVEL", value_name = "LEVEL", default_value = "info", ignore_case = true, value_parser = log_levels())]
    log_level: LevelFilter,

    #[command(flatten)]
    limits: Limits,
}

#[derive(Subcommand)]
enum Command {
    /// Answer one request with no server, under the same limits
    #[command(after_help = EXAMPLES, help_template = HELP)]
    Ask {
        /// Such as /fractal/region. A query after it is read as in a URL
        path: String,
        /// NAME=VALUE is a field, taken as it is. NAME@FILE reads a value from a file, and @FILE a whole body. The file - is standard input
        fields: Vec<String>,
    },
    /// Probe a running service, and exit with 0 if it is healthy
    Healthcheck,
    /// Print the description of the API
    Openapi,
}

fn log_levels() -> impl TypedValueParser<Value = LevelFilter> {
    PossibleValuesParser::new(["off", "error", "warn", "info", "debug"]).try_map(|name| name.parse::<LevelFilter>())
}

fn resolve(text: &str) -> Result<SocketAddr, String> {
    let found = text.to_socket_addrs().and_then(|mut all| all.next().ok_or_else(|| io::ErrorKind::NotFound.into()));
    found.map_err(|error| format!("{error}; expected an address such as 127.0.0.1:8080 or 0.0.0.0:8080"))
}

/// Runs the command that the process was started with.
pub fn main() -> ExitCode {
    let mut command = Cli::command();
    // A fault in a variable that a subcommand does not use must not fail it.
    let subcommand =
        std::env::args_os().skip(1).find_map(|argument| Some(command.find_subcommand(argument)?.get_name().to_owned()));
    command =
        match subcommand.as_deref() {
            None => command,
            // It listens nowhere and keeps no log, but takes the limits before or after its name.
            Some("ask") => command.mut_args(|flag| {
                if flag.get_help_heading() == Some("Limits") { flag.global(true) } else { flag.env(None) }
            }),
            Some(_) => command.mut_args(|flag| if flag.get_id() == "listen" { flag } else { flag.env(None) }),
        };
    let matches = with_variables(command).get_matches();
    let cli = Cli::from_arg_matches(&matches).unwrap_or_else(|error| error.exit());
    if let Err(message) = cli.limits.check() {
        Cli::command().error(clap::error::ErrorKind::ArgumentConflict, message).exit();
    }
    let outcome = match cli.command {
        None => on_runtime(cli.limits.workers, run(cli)),
        Some(Command::Healthcheck) => on_runtime(1, healthcheck(cli.listen)),
        Some(Command::Ask { path, fields }) => ask::run(&path, &fields, &cli.limits),
        Some(Command::Openapi) => printed(io::stdout().write_all(http::openapi().as_bytes())),
    };
    outcome.map_or_else(
        |message| {
            eprintln!("error: {message}");
            ExitCode::FAILURE
        },
        |()| ExitCode::SUCCESS,
    )
}

/// A reader that has had enough, as `head` does, is no error.
fn printed(outcome: io::Result<()>) -> Result<(), String> {
    match outcome {
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => Err(format!("cannot print: {error}")),
        _ => Ok(()),
    }
}

fn on_runtime(workers: usize, task: impl Future<Output = Result<(), String>>) -> Result<(), String> {
    // The pool runs at most `workers` quick jobs on these threads. Spare threads would only hold memory.
    let runtime = tokio::runtime::Builder::new_multi_thread().max_blocking_threads(workers).enable_all().build();
    let runtime = runtime.map_err(|error| format!("cannot start threads: {error}"))?;
    let outcome = runtime.block_on(task);
    runtime.shutdown_background();
    outcome
}

async fn run(cli: Cli) -> Result<(), String> {
    let listener = bind(cli.listen).map_err(|error| {
        format!("cannot listen on {}: {error}. Choose another address with --listen or FRACTALD_LISTEN", cli.listen)
    })?;
    let address = listener.local_addr().map_err(|error| format!("cannot learn the address bound: {error}"))?;
    let signals = count_stop_signals().map_err(|error| format!("cannot handle signals: {error}"))?;
    let _flush_logs = logging::start(cli.log_format, cli.log_level);
    tracing::info!(version = env!("CARGO_PKG_VERSION"), "listening on http://{address}");
    warn_of_unknown_variables();
    raise_file_limit(&cli.limits);

    let signal = |number: u8| {
        let mut signals = signals.clone();
        async move { drop(signals.wait_for(|&count| count >= number).await) }
    };
    tokio::select! {
        () = serve(listener, cli.limits, signal(1)) => tracing::info!("stopped"),
        () = signal(2) => tracing::warn!("stopped at once by a second signal"),
    }
    Ok(())
}

fn bind(address: SocketAddr) -> io::Result<TcpListener> {
    let socket = if address.is_ipv4() { TcpSocket::new_v4() } else { TcpSocket::new_v6() }?;
    // On Windows this option would let a second server take a port that is in use.
    socket.set_reuseaddr(cfg!(unix))?;
    socket.bind(address)?;
    // The usual backlog of 128 makes a burst of clients wait a second for their retry.
    socket.listen(4096)
}

/// Counts SIGTERM and Ctrl-C from this call on.
fn count_stop_signals() -> io::Result<watch::Receiver<u8>> {
    #[cfg(unix)]
    let (mut stop, mut interrupt) = {
        use tokio::signal::unix::{SignalKind, signal};
        (signal(SignalKind::terminate())?, signal(SignalKind::interrupt())?)
    };
    #[cfg(windows)]
    let mut stop = tokio::signal::windows::ctrl_break()?;
    #[cfg(windows)]
    let mut interrupt = tokio::signal::windows::ctrl_c()?;

    let (sender, receiver) = watch::channel(0u8);
    tokio::spawn(async move {
        loop {
            tokio::select! { _ = stop.recv() => {}, _ = interrupt.recv() => {} }
            sender.send_modify(|count| *count = count.saturating_add(1));
        }
    });
    Ok(receiver)
}

/// A misspelt variable would otherwise leave a default in force unnoticed.
fn warn_of_unknown_variables() {
    let command = Cli::command();
    for (name, _) in std::env::vars_os() {
        let known = command.get_arguments().any(|argument| argument.get_env() == Some(&name));
        if !known && name.as_encoded_bytes().starts_with(b"FRACTALD_") {
            tracing::warn!(?name, "ignoring a variable that is not a setting; --help lists them");
        }
    }
}

/// Many systems start a process with room for only 1,024 or 256 files.
fn raise_file_limit(limits: &Limits) {
    let needed = limits.max_connections as u64 + 64;
    if let Ok(files) = rlimit::increase_nofile_limit(needed)
        && files < needed
    {
        tracing::warn!(files, needed, "the limit on open files allows fewer connections than --max-connections");
    }
}

async fn healthcheck(mut address: SocketAddr) -> Result<(), String> {
    match address.ip() {
        IpAddr::V4(Ipv4Addr::UNSPECIFIED) => address.set_ip(Ipv4Addr::LOCALHOST.into()),
        IpAddr::V6(Ipv6Addr::UNSPECIFIED) => address.set_ip(Ipv6Addr::LOCALHOST.into()),
        _ => {}
    }
    let url = format!("http://{address}/healthz");
    let probe = async {
        let client = reqwest::Client::builder().no_proxy().redirect(reqwest::redirect::Policy::none());
        client.timeout(Duration::from_secs(2)).build()?.get(&url).send().await
    };
    match probe.await {
        Ok(response) if response.status().is_success() => Ok(()),
        Ok(response) => Err(format!("{url} answered {}", response.status())),
        Err(error) => {
            let cause = std::iter::successors(Some(&error as &dyn std::error::Error), |error| error.source()).last();
            Err(format!("{url} did not answer: {}", cause.unwrap_or(&error)))
        }
    }
}
