//! Overload and slow clients, made quick by tiny limits.

use std::time::Duration;

use serde_json::json;

use crate::support::{Raw, Service, random_rule};

pub const ONE_SLOT_EACH: &str = "--workers 1 --max-queued-jobs 1 --max-streams 1 --max-body-bytes 10000 \
    --max-held-body-bytes 10000 --max-depth 100000 --max-work-steps 1000000000000000 --body-timeout-ms 60000";
/// Far more than the socket's buffers hold.
pub const HUGE_REGION: &str = "/carpet/region?s=9&format=text";
pub const HUGE_REGION_BYTES: usize = 19683 * 19684;
/// Heavy, but soon over.
pub const MODEST_JOB: &str = "/cantor/count?time=30000&pattern=.";

/// Starts a count that would outlast the tests, unless its client leaves.
pub async fn endless_job(service: &Service) -> Raw {
    let body = json!({ "depth": 100_000, "rule": random_rule(16, 8, 8), "start": "0", "pattern": "0?/?1" }).to_string();
    Raw::post(service, "/fractal/count", body.len(), &body).await
}

pub async fn stalled_reader(service: &Service, path: &str) -> Raw {
    let mut reader = Raw::get(service, path).await;
    assert_eq!(reader.status().await, 200);
    reader
}

/// Fills the worker, the queue, the stream slot and the room for bodies of [`ONE_SLOT_EACH`].
pub async fn occupy_everything(service: &Service) -> [Raw; 4] {
    let running = endless_job(service).await;
    service.await_metric("jobs_running", 1).await;
    let clients = [
        running,
        endless_job(service).await,
        stalled_reader(service, HUGE_REGION).await,
        Raw::post(service, "/cantor/count", 10_000, &" ".repeat(9999)).await,
    ];
    for (series, value) in [("jobs_running", 1), ("jobs_queued", 1), ("streams", 1), ("held_body_bytes", 9999)] {
        service.await_metric(series, value).await;
    }
    clients
}

#[tokio::test]
async fn whatever_is_full_refuses_at_once_and_recovers_when_clients_leave() {
    let service = Service::with(ONE_SLOT_EACH).await;
    let busy = occupy_everything(&service).await;
    let requests = [
        (MODEST_JOB, String::new(), "--max-queued-jobs"),
        ("/carpet/region?s=6", String::new(), "--max-streams"),
        ("/cantor/count?time=1&pattern=X", " ".repeat(9000), "--max-held-body-bytes"),
    ];
    for (path, body, setting) in requests.clone() {
        service.post(path, body).await.is_error(503, "overloaded", "", setting);
    }
    assert_eq!(service.metric(r#"refusals_total{code="overloaded"}"#).await, 3);

    drop(busy);
    for series in ["jobs_running", "jobs_queued", "streams", "held_body_bytes"] {
        service.await_metric(series, 0).await;
    }
    assert_eq!(service.metric(r#"requests_total{route="/fractal/count",status="499"}"#).await, 2);
    for (path, body, _) in requests {
        assert_eq!(service.post(path, body).await.status, 200);
    }
}

#[tokio::test]
async fn a_queued_job_runs_when_the_one_before_it_is_cancelled() {
    let service = Service::with(ONE_SLOT_EACH).await;
    let first = endless_job(&service).await;
    service.await_metric("jobs_running", 1).await;
    let mut second = Raw::get(&service, MODEST_JOB).await;
    service.await_metric("jobs_queued", 1).await;
    drop(first);
    assert_eq!(second.status().await, 200);
}

#[tokio::test]
async fn pictures_are_drawn_while_every_worker_counts() {
    let service = Service::with(ONE_SLOT_EACH).await;
    let _job = endless_job(&service).await;
    service.await_metric("jobs_running", 1).await;
    assert!(service.get("/carpet/region?s=8&format=png").await.bytes().ends_with(b"IEND\xae\x42\x60\x82"));
}

#[tokio::test]
async fn a_long_list_of_matches_counts_as_a_stream() {
    let service = Service::with(ONE_SLOT_EACH).await;
    let _reader = stalled_reader(&service, HUGE_REGION).await;
    let path = format!("/cantor/find?time=100&pattern=X&limit=1000&c1={}", "1".repeat(48));
    service.get(&path).await.is_error(503, "overloaded", "", "--max-streams");
}

#[tokio::test]
async fn a_stalled_reader_holds_no_worker() {
    let service = Service::with("--workers 1 --max-queued-jobs 0").await;
    let noise = "/fractal/region?depth=15&rule=a:ab/cd,b:ce/ba,c:de/ac,d:eb/ba,e:cc/db&start=a&format=png";
    let _readers = [stalled_reader(&service, noise).await, stalled_reader(&service, HUGE_REGION).await];
    assert_eq!(service.get("/carpet/region?s=8&format=png").await.status, 200);
    assert_eq!(service.get("/cantor/find?time=1000&pattern=X&limit=1000").await.status, 200);
    assert_eq!(service.metric("streams").await, 2);
}

#[tokio::test]
async fn a_stalled_reader_is_dropped() {
    let service = Service::with("--stall-timeout-ms 200").await;
    let mut reader = stalled_reader(&service, HUGE_REGION).await;
    service.await_metric(r#"connections_dropped_total{reason="stall_timeout"}"#, 1).await;
    assert_eq!(service.metric("streams").await, 0);
    assert!(reader.skip_to_end().await < HUGE_REGION_BYTES);
}

#[tokio::test]
async fn a_reader_that_only_trickles_is_dropped() {
    let service = Service::with("--response-timeout-ms 300").await;
    let mut reader = stalled_reader(&service, HUGE_REGION).await;
    let mut received = 0;
    while let count @ 1.. = reader.skip(1 << 16).await {
        received += count;
        tokio::time::sleep(Duration::from_millis(5)).await;
    }
    assert!(received < HUGE_REGION_BYTES);
    service.await_metric(r#"connections_dropped_total{reason="response_timeout"}"#, 1).await;
}

/// There, a close is the only sign of an answer's end.
#[tokio::test]
async fn over_http_1_0_a_picture_cut_short_ends_differently_from_a_whole_one() {
    let picture =
        |depth: u8| format!("GET /fractal/region?preset=thue-morse&depth={depth}&format=png HTTP/1.0\r\n\r\n");
    assert!(!Raw::send(&Service::start().await, &picture(12)).await.ends_in_reset().await);
    let persistent = picture(12).replace("\r\n\r\n", "\r\nconnection: keep-alive\r\n\r\n");
    let head = Raw::send(&Service::start().await, &persistent).await.head().await;
    assert!(head.contains("connection: close") && !head.contains("content-length"), "{head}");
    assert!(Raw::send(&Service::with("--response-timeout-ms 1").await, &picture(15)).await.ends_in_reset().await);
}

#[tokio::test]
async fn half_a_header_and_an_idle_connection_are_dropped() {
    let service = Service::with("--header-timeout-ms 300").await;
    let mut used = Raw::get(&service, "/healthz").await;
    assert_eq!(used.status().await, 200);
    for mut client in [Raw::send(&service, "GET /healthz HTTP/1.1\r\nho").await, Raw::send(&service, "").await] {
        assert_eq!(client.skip_to_end().await, 0);
    }
    assert_eq!(used.skip_to_end().await, r#"{"status":"ok"}"#.len());
    service.await_metric(r#"connections_dropped_total{reason="header_timeout"}"#, 3).await;
}

#[tokio::test]
async fn a_trickled_body_is_408() {
    let service = Service::with("--body-timeout-ms 200").await;
    let mut client = Raw::post(&service, "/cantor/count", 100_000, "").await;
    // Each byte comes well within the timeout, which is for the whole body.
    crate::support::eventually("the body is refused", async || {
        drop(client.write(" ").await);
        service.series(r#"requests_total{route="/cantor/count",status="408"}"#).await == Some(1)
    })
    .await;

    let mut silent = Raw::post(&service, "/cantor/count", 10, "").await;
    assert_eq!(silent.status().await, 408);
    assert!(silent.skip_to_end().await > 0);
}
