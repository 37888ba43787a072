//! What one client does must not cost another its answer.

use futures_util::future::join_all;
use reqwest::Method;
use serde_json::json;

use crate::pressure::{ONE_SLOT_EACH, occupy_everything};
use crate::support::{Raw, Reply, Service, random_rule};

const HEALTH: &str = "GET /healthz HTTP/1.1\r\nhost: test\r\n\r\n";
const EVICTED: &str = r#"connections_dropped_total{reason="evicted"}"#;
const HEALTHY: &str = r#"{"status":"ok"}"#;

#[tokio::test]
async fn medium_requests_and_small_bodies_are_answered_while_everything_else_is_full() {
    let service = Service::with(ONE_SLOT_EACH).await;
    let _busy = occupy_everything(&service).await;
    for reply in join_all((0..60).map(|_| service.get("/cantor/find?time=30&pattern=X.X&limit=1000"))).await {
        assert!(reply.json()["matches"][999].is_object());
    }
    for path in [
        "/carpet/region?s=3&format=png&scale=10",
        "/carpet/region?s=4&format=svg",
        "/carpet/density?s=99&width=99&format=png",
        "/openapi.yaml",
    ] {
        assert_eq!(service.get(path).await.status, 200, "{path}");
    }
    let compressed = service.request(Method::GET, "/carpet/region?s=6").header("accept-encoding", "gzip");
    assert_eq!(Reply::to(compressed).await.status, 200);
}

#[tokio::test]
async fn the_longest_idle_connection_makes_room_for_a_new_one() {
    let service = Service::with("--max-connections 3 --header-timeout-ms 600000").await;
    let mut clients = Vec::new();
    for _ in 0..4 {
        let mut client = Raw::send(&service, HEALTH).await;
        assert_eq!((client.status().await, client.skip(99).await), (200, HEALTHY.len()));
        clients.push(client);
    }
    assert_eq!(clients[0].skip_to_end().await, 0);
    for client in &mut clients[1..] {
        client.write(HEALTH).await.unwrap();
        assert_eq!(client.status().await, 200);
    }
    assert_eq!(service.metric("connection_waits_total").await, 2);
    assert!(service.metric(EVICTED).await >= 2);
}

#[tokio::test]
async fn part_of_a_head_does_not_keep_a_connection_from_making_room() {
    for sent in ["G".into(), format!("{HEALTH}G")] {
        let service = Service::with("--max-connections 4 --header-timeout-ms 600000").await;
        let mut clients = Vec::new();
        for _ in 0..4 {
            clients.push(Raw::send(&service, &sent).await);
        }
        assert_eq!(service.get("/healthz").await.status, 200);
        assert!(!clients[0].ends_in_reset().await);
    }
}

/// Whether its eviction or its timeout comes first.
#[tokio::test]
async fn a_connection_is_dropped_for_one_reason() {
    let service = Service::with("--max-connections 1 --header-timeout-ms 500").await;
    let _partial = Raw::send(&service, "G").await;
    let report = service.get("/metrics").await.text();
    let dropped: Vec<_> = report.lines().filter(|line| line.starts_with("fractald_connections_dropped")).collect();
    let counts = dropped.iter().map(|line| line.rsplit_once(' ').unwrap().1.parse::<u32>().unwrap());
    assert_eq!(counts.sum::<u32>(), 1, "{dropped:?}");
}

#[cfg(unix)]
#[tokio::test]
async fn a_busy_connection_is_not_cut_but_closes_after_its_answer() {
    let (process, service) = crate::support::process::Process::serve("--max-connections 1").await;
    let mut busy = Raw::post(&service, "/cantor/count", 16, "time=1&").await;
    let mut waiting = Raw::send(&service, HEALTH).await;
    process.log_line("all of --max-connections are open").await;
    busy.write("pattern=X").await.unwrap();
    assert!(busy.head().await.contains("connection: close"));
    assert_eq!((busy.rest().await.as_str(), waiting.status().await), (r#"{"count":"4"}"#, 200));
}

#[cfg(unix)]
#[tokio::test]
async fn a_shortage_of_connections_is_logged() {
    let (process, service) = crate::support::process::Process::serve("--max-connections 1").await;
    let _idle = Raw::send(&service, "").await;
    assert_eq!(service.get("/healthz").await.status, 200);
    assert!(process.log_line("--max-connections").await.contains("WARN"));
}

#[tokio::test]
async fn work_is_cancelled_whatever_follows_its_request() {
    let service = Service::with(ONE_SLOT_EACH).await;
    let body = json!({ "depth": 100_000, "rule": random_rule(16, 8, 8), "start": "0", "pattern": "0?/?1" }).to_string();
    for after in ["\r\n", HEALTH] {
        let client = Raw::post(&service, "/fractal/count", body.len(), &format!("{body}{after}")).await;
        service.await_metric("jobs_running", 1).await;
        drop(client);
        service.await_metric("jobs_running", 0).await;
    }
    assert_eq!(service.metric(r#"requests_total{route="/fractal/count",status="499"}"#).await, 2);
}

/// The server and both clients share this test's one thread, so turns are counted rather than timed.
#[tokio::test]
async fn pipelined_requests_take_turns_with_others() {
    let service = Service::start().await;
    let _flood = Raw::send(&service, &HEALTH.repeat(300)).await;
    let answered = service.series(r#"requests_total{route="/healthz",status="200"}"#).await.unwrap_or(0);
    assert!(answered < 30, "{answered} were answered first");
    service.await_metric(r#"requests_total{route="/healthz",status="200"}"#, 300).await;
}
