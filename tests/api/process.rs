//! The binary: its command line, its logs, and how it stops.

use std::process::Command;

use reqwest::Method;
use serde_json::Value;
use tokio::net::TcpStream;

use crate::pressure::{HUGE_REGION, HUGE_REGION_BYTES, ONE_SLOT_EACH, occupy_everything, stalled_reader};
use crate::support::process::{Process, fractald};
use crate::support::{Raw, Reply, eventually};

/// The exit code, and everything printed.
fn run(command: &mut Command) -> (i32, String) {
    let output = command.output().unwrap();
    (output.status.code().unwrap(), String::from_utf8([output.stdout, output.stderr].concat()).unwrap())
}

#[test]
fn version_and_openapi() {
    assert_eq!(run(&mut fractald("--version")), (0, format!("fractald {}\n", env!("CARGO_PKG_VERSION"))));
    assert!(run(&mut fractald("openapi")) == (0, include_str!("../../openapi.yaml").into()));
}

#[test]
fn every_setting_has_its_variable_and_is_in_the_manual() {
    let (_, help) = run(&mut fractald("--help"));
    let flags: Vec<_> = help.lines().filter_map(|line| line.trim().strip_prefix("--")?.split(' ').next()).collect();
    assert!(flags.len() > 20, "{help}");
    for flag in flags {
        assert!(help.contains(&format!("FRACTALD_{}=", flag.to_uppercase().replace('-', "_"))), "{flag}");
        assert!(include_str!("../../docs/operations.md").contains(&format!("| `--{flag}` |")), "{flag}");
    }
}

#[tokio::test]
async fn a_bad_start_gets_a_plain_message() {
    let (_running, service) = Process::serve("").await;
    let taken = format!("--listen {}", service.address);
    let cases = [
        (taken.as_str(), 1, "Choose another address with --listen"),
        ("--listen 8080", 2, "such as 127.0.0.1:8080"),
        ("--max-depth 100001", 2, "0..=100000"),
        ("--workers 0", 2, "--workers"),
        ("--max-body-bytes 99999999", 2, "--max-held-body-bytes"),
        ("--log-level loud", 2, "possible values"),
    ];
    for (flags, code, message) in cases {
        let (actual, output) = run(&mut fractald(flags));
        assert!(
            actual == code && output.contains(message) && !output.contains("panicked"),
            "{flags}: {actual} {output}"
        );
    }
    assert!(
        run(fractald("").env("FRACTALD_MAX_DEPTH", "deep")).1.contains("'deep' for '--max-depth <FRACTALD_MAX_DEPTH>")
    );
}

#[tokio::test]
async fn flags_beat_variables_and_a_misspelt_variable_is_reported() {
    let variables = [
        ("FRACTALD_MAX_DEPTH", "7"),
        ("FRACTALD_WORKERS", "7"),
        ("FRACTALD_MAXSTREAMS", "7"),
        ("FRACTALD_MAX_STREAMS", ""),
        ("FRACTALD_LOG_LEVEL", "INFO"),
    ];
    let process = Process::spawn(fractald("--listen 127.0.0.1:0 --workers 3").envs(variables));
    let limits = process.service().await.get("/limits").await.json();
    assert_eq!([&limits["max_depth"], &limits["workers"], &limits["max_streams"]], [7, 3, 128]);
    assert!(process.log_line("FRACTALD_MAXSTREAMS").await.contains("WARN"));
}

#[tokio::test]
async fn healthcheck_tells_running_from_stopped() {
    let (mut process, service) = Process::serve("").await;
    let mut probe = fractald("healthcheck");
    // As in a container, where the address is a wildcard and a proxy may be set for other programs.
    probe.env("FRACTALD_LISTEN", format!("0.0.0.0:{}", service.address.port())).env("http_proxy", "http://[");
    probe.env("FRACTALD_MAX_DEPTH", "deep").env("FRACTALD_MAX_BODY_BYTES", "99999999");
    assert_eq!(run(&mut probe), (0, String::new()));
    process.signal("INT");
    assert!(process.exit().await.success());
    let (code, output) = run(&mut probe);
    assert!(code == 1 && output.contains("did not answer"), "{output}");
}

#[tokio::test]
async fn a_request_is_one_log_line_with_its_id() {
    for format in ["text", "json"] {
        let (process, service) = Process::serve(&format!("--log-format {format}")).await;
        Reply::to(service.request(Method::GET, "/cantor/count?time=1").header("x-request-id", "mine")).await;
        Raw::get(&service, "/\"forged\\").await.status().await;
        let line = process.log_line("mine").await;
        let forged = process.log_line("forged").await;
        assert!(forged.contains(r#""/\"forged\\""#), "{forged}");
        if format == "json" {
            let line: Value = serde_json::from_str(&line).unwrap();
            assert_eq!([&line["id"], &line["path"], &line["code"]], ["mine", "/cantor/count", "invalid_value"]);
        } else {
            assert!(line.contains(r#"id="mine" method="GET" path="/cantor/count" status=422"#), "{line}");
            let shape = line.replace(|digit: char| digit.is_ascii_digit(), "0");
            assert!(shape.starts_with("0000-00-00T00:00:00.000000Z  INFO request id="), "{line}");
        }
    }
}

#[tokio::test]
async fn sigterm_stops_accepting_and_lets_a_running_answer_finish() {
    let (mut process, service) = Process::serve("--drain-timeout-ms 600000 --header-timeout-ms 600000").await;
    let _idle = [Raw::send(&service, "").await, Raw::send(&service, "G").await];
    let mut reader = stalled_reader(&service, HUGE_REGION).await;
    process.signal("TERM");
    eventually("connections are refused", async || TcpStream::connect(service.address).await.is_err()).await;
    assert_eq!(reader.skip_to_end().await, HUGE_REGION_BYTES);
    assert!(process.exit().await.success());
}

#[tokio::test]
async fn sigterm_refuses_a_queued_request_at_once() {
    let (process, service) = Process::serve(&format!("{ONE_SLOT_EACH} --drain-timeout-ms 600000")).await;
    let [_running, mut queued, ..] = occupy_everything(&service).await;
    process.signal("TERM");
    assert_eq!(queued.status().await, 503);
}

#[tokio::test]
async fn stalled_clients_and_long_jobs_cannot_hold_up_the_exit() {
    for (drain_ms, signals) in [(200, &["TERM"][..]), (600_000, &["TERM", "INT"])] {
        let (mut process, service) = Process::serve(&format!("{ONE_SLOT_EACH} --drain-timeout-ms {drain_ms}")).await;
        let _busy = occupy_everything(&service).await;
        for signal in signals {
            process.signal(signal);
        }
        assert!(process.exit().await.success());
        if signals.len() == 1 {
            process.log_line(r#"path="/fractal/count" status=503 code="shutdown""#).await;
        }
    }
}
