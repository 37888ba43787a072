//! `deploy/nginx.conf`, run by a real nginx in front of two replicas.

mod dns;
mod proxy;

use std::pin::pin;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};
use std::time::Duration;

use axum::Router;
use axum::http::HeaderMap;
use futures_util::FutureExt;
use reqwest::Method;
use serde_json::{Value, json};
use tokio::net::TcpListener;

use self::proxy::{CONFIG, Nginx};
use crate::pressure::{HUGE_REGION, MODEST_JOB, ONE_SLOT_EACH, occupy_everything, stalled_reader};
use crate::support::process::{Process, fractald};
use crate::support::{Raw, Reply, Service, eventually};

struct Cluster {
    nginx: Nginx,
    proxy: Service,
    replicas: [(Process, Service); 2],
}

/// Replicas that DNS finds share a port, so each has a loopback address of its own.
async fn cluster(flags: &str) -> Cluster {
    let first = Process::serve(&format!("{flags} --listen 127.0.0.2:0")).await;
    let second = Process::serve(&format!("{flags} --listen 127.0.0.3:{}", first.1.address.port())).await;
    let (nginx, proxy) = Nginx::start(&[first.1.address, second.1.address]).await;
    Cluster { nginx, proxy, replicas: [first, second] }
}

#[tokio::test(flavor = "multi_thread")]
#[ignore = "needs nginx 1.27.3 or later on PATH"]
async fn no_request_fails_while_replicas_are_restarted_or_killed() {
    let Cluster { nginx: _nginx, proxy, mut replicas } = cluster("").await;
    let stop = Arc::new(AtomicBool::new(false));
    let answered = Arc::new(AtomicUsize::new(0));
    let clients = [1, 2, 3, 9, 20, 30, 2, 3].map(|time| {
        let proxy = Service::at(proxy.address);
        let stop = stop.clone();
        let answered = answered.clone();
        tokio::spawn(async move {
            while !stop.load(Ordering::Relaxed) {
                let answer = proxy.ask("/cantor/count", json!({ "time": time, "pattern": "X" })).await;
                assert_eq!(answer["count"], 4u64.pow(time).to_string());
                // This one takes milliseconds, so a signal is likely to find it under way.
                let answer =
                    proxy.ask("/carpet/find", json!({ "s": 300, "pattern": "1", "c2": 1, "limit": time })).await;
                assert_eq!(answer["matches"][0], json!({ "row": "1", "col": "1" }));
                answered.fetch_add(1, Ordering::Relaxed);
            }
        })
    });
    let keep_going = async || {
        let goal = answered.load(Ordering::Relaxed) + 100;
        eventually("100 more are answered", async || answered.load(Ordering::Relaxed) >= goal).await;
    };

    for signal in ["TERM", "KILL"] {
        for (process, replica) in &mut replicas {
            keep_going().await;
            process.signal(signal);
            assert_eq!(process.exit().await.success(), signal == "TERM");
            keep_going().await;
            *process = Process::spawn(&mut fractald(&format!("--listen {}", replica.address)));
            process.log_line("/cantor/count").await;
        }
    }
    stop.store(true, Ordering::Relaxed);
    for client in clients {
        client.await.unwrap();
    }
}

#[tokio::test]
#[ignore = "needs nginx 1.27.3 or later on PATH"]
async fn the_proxy_passes_what_the_service_allows() {
    let cluster = cluster("").await;
    let long_url = format!("/cantor/count?time=12&pattern={}", "X".repeat(65_000));
    assert_eq!(cluster.proxy.get(&long_url).await.json()["count"], "0");

    let body = |size: usize| format!("{}time=1&pattern=X", " ".repeat(size - 16));
    assert_eq!(cluster.proxy.post("/cantor/count", body(2 << 20)).await.json()["count"], "4");
    cluster.proxy.post("/cantor/count", body((16 << 20) + 1)).await.is_error(413, "body_too_large", "", "in the proxy");
    let batch =
        json!({ "pattern": "X", "vary": "time", "values": format!("1{}2", "\n".repeat(4 << 20)), "format": "text" });
    assert_eq!(cluster.proxy.post("/batch/cantor/count", batch.to_string()).await.text(), "4\n16\n");

    let direct = cluster.replicas[0].1.get("/presets").await;
    let proxied = cluster.proxy.get("/presets").await;
    for name in direct.headers.keys() {
        assert_eq!(proxied.headers.get_all(name).iter().count(), direct.headers.get_all(name).iter().count(), "{name}");
    }
}

#[tokio::test]
#[ignore = "needs nginx 1.27.3 or later on PATH"]
async fn a_stream_is_not_spooled() {
    let cluster = cluster("--stall-timeout-ms 500").await;
    let _reader = stalled_reader(&cluster.proxy, HUGE_REGION).await;
    // Were nginx spooling, the replica would finish and never notice that the client has stalled.
    let stalls = async |index: usize| {
        cluster.replicas[index].1.metric(r#"connections_dropped_total{reason="stall_timeout"}"#).await
    };
    eventually("the stall reaches a replica", async || stalls(0).await + stalls(1).await == 1).await;
}

/// The buffers on the way hold as many bytes at any speed, so the rate and both timeouts can be scaled together.
#[tokio::test]
#[ignore = "needs nginx 1.27.3 or later on PATH"]
async fn a_download_at_the_least_rate_ends_whole() {
    const FASTER: u32 = 15;
    let setting = |file: &str, name: &str, end: char| -> u32 {
        file.split_once(name).unwrap().1.split_once(end).unwrap().0.parse().unwrap()
    };
    let stall = setting(include_str!("../../../deploy/docker-compose.yml"), "STALL_TIMEOUT_MS: \"", '"');
    let send = setting(CONFIG, "send_timeout ", 's');
    let config = CONFIG.replace(&format!("send_timeout {send}s"), &format!("send_timeout {}s", send / FASTER));
    let (_process, replica) =
        Process::serve(&format!("--stall-timeout-ms {} --listen 127.0.0.2:0", stall / FASTER)).await;
    let (_nginx, proxy) = Nginx::start_on(&config, &[replica.address]).await;

    let request = "GET /carpet/region?s=8&format=text HTTP/1.1\r\nhost: test\r\nconnection: close\r\n\r\n";
    let mut reader = Raw::send(&proxy, request).await;
    let mut second = tokio::time::interval(Duration::from_secs(1) / FASTER);
    let mut read = 0;
    for _ in 0..200 {
        second.tick().await;
        read += reader.skip(5000).await;
    }
    assert!(read + reader.skip_to_end().await >= 6561 * 6562);
}

#[tokio::test]
#[ignore = "needs nginx 1.27.3 or later on PATH"]
async fn a_full_replica_hands_over_to_the_other() {
    let cluster = cluster(ONE_SLOT_EACH).await;
    let ask = async || cluster.proxy.post(MODEST_JOB, "").await;
    let _first = occupy_everything(&cluster.replicas[0].1).await;
    for _ in 0..4 {
        assert_eq!(ask().await.status, 200);
    }
    assert!(cluster.replicas[0].1.metric(r#"refusals_total{code="overloaded"}"#).await > 0);
    let _second = occupy_everything(&cluster.replicas[1].1).await;
    ask().await.is_error(503, "overloaded", "", "--max-queued-jobs");
}

#[tokio::test]
#[ignore = "needs nginx 1.27.3 or later on PATH"]
async fn the_proxy_follows_dns() {
    let cluster = cluster("").await;
    let [(_, old), _] = &cluster.replicas;
    let (_process, new) = Process::serve(&format!("--max-depth 7 --listen 127.0.0.4:{}", old.address.port())).await;
    cluster.nginx.dns.answer_with(&[new.address]);
    eventually("the new replica answers", async || cluster.proxy.get("/limits").await.json()["max_depth"] == 7).await;
}

#[tokio::test]
#[ignore = "needs nginx 1.27.3 or later on PATH"]
async fn with_no_replica_the_proxy_says_to_try_again() {
    let Cluster { nginx: _nginx, proxy, replicas } = cluster("").await;
    let direct = Reply::to(replicas[0].1.request(Method::OPTIONS, "/cantor/count")).await;
    drop(replicas);
    for reply in [proxy.get("/assets/main.js").await, proxy.post("/cantor/count", "time=1&pattern=X").await] {
        reply.is_error(503, "overloaded", "", "no replica");
        assert!(reply.header("access-control-expose-headers").contains("retry-after"));
    }
    let preflight = Reply::to(proxy.request(Method::OPTIONS, "/cantor/count")).await;
    assert_eq!(preflight.status, 204);
    for name in ["access-control-allow-origin", "access-control-allow-methods", "access-control-allow-headers"] {
        assert_eq!(preflight.header(name), direct.header(name), "{name}");
    }
}

#[tokio::test]
#[ignore = "needs nginx 1.27.3 or later on PATH"]
async fn what_the_proxy_refuses_is_a_problem_that_any_origin_may_read() {
    let cluster = cluster("").await;
    let long = "x".repeat(74_000);
    let chunks = format!("transfer-encoding: chunked\r\n\r\n{:x}", 17 << 20);
    for (line, header, status, code) in [
        ("GET /% HTTP/1.1", "a: b", 400, "malformed_request"),
        ("GET / HTTP/3.0", "a: b", 400, "malformed_request"),
        ("POST / HTTP/1.1", "content-length: x", 400, "malformed_request"),
        ("POST / HTTP/1.1", "transfer-encoding: x", 400, "malformed_request"),
        ("GET /.nginx/internal HTTP/1.1", "a: b", 404, "not_found"),
        ("TRACE / HTTP/1.1", "a: b", 405, "method_not_allowed"),
        ("POST / HTTP/1.1", &chunks, 413, "body_too_large"),
        (&format!("GET /{long} HTTP/1.1"), "a: b", 414, "malformed_request"),
        ("GET / HTTP/1.1", &format!("a: {long}"), 431, "malformed_request"),
    ] {
        let request = format!("{line}\r\nhost: test\r\nconnection: close\r\n{header}\r\n\r\n");
        // nginx may reset the connection after its answer, if it has left part of the request unread.
        let answer = Raw::send(&cluster.proxy, &request).await.answer().await;
        assert!(answer.starts_with(&format!("HTTP/1.1 {status}")), "{line:.30}: {answer}");
        let (head, body) = answer.split_once("\r\n\r\n").unwrap();
        assert!(head.contains("Type: application/problem+json") && head.contains("Allow-Origin: *"), "{answer}");
        assert_eq!(head.contains("\r\nAllow: GET,HEAD,POST,OPTIONS"), status == 405, "{answer}");
        let problem: Value = serde_json::from_str(body).unwrap();
        assert_eq!((&problem["status"], &problem["code"]), (&json!(status), &json!(code)));
    }
}

#[tokio::test]
#[ignore = "needs nginx 1.27.3 or later on PATH"]
async fn a_slow_body_waits_in_the_proxy_until_it_pauses_too_long() {
    let cluster = cluster("--body-timeout-ms 100").await;
    let question = "time=1&pattern=X";
    let mut padding = 9999;
    let mut slow = Raw::post(&cluster.proxy, "/cantor/count", padding + question.len(), "").await;
    let mut silent = Raw::post(&cluster.proxy, "/cantor/count", question.len(), "time=1").await;
    // The slow body begins first, and trickles for as long as the proxy bears with the silent one.
    let mut answer = pin!(silent.rest());
    eventually("the silent client is dropped", async || {
        slow.write(" ").await.unwrap();
        padding -= 1;
        answer.as_mut().now_or_never().inspect(|answer| assert_eq!(answer, "")).is_some()
    })
    .await;
    slow.write(&(" ".repeat(padding) + question)).await.unwrap();
    assert_eq!(slow.status().await, 200);
}

#[tokio::test]
#[ignore = "needs nginx 1.27.3 or later on PATH"]
async fn compression_is_left_to_the_replica() {
    let listener = TcpListener::bind("127.0.0.1:0").await.unwrap();
    let address = listener.local_addr().unwrap();
    let echo = async |request: HeaderMap| {
        let accepted = request.get("accept-encoding").map(|value| value.as_bytes().to_vec());
        ([("content-encoding", "gzip"), ("vary", "accept-encoding")], accepted.unwrap_or_default())
    };
    tokio::spawn(axum::serve(listener, Router::new().fallback(echo)).into_future());
    let (_nginx, proxy) = Nginx::start(&[address]).await;
    let request = "GET / HTTP/1.1\r\nhost: test\r\nconnection: close\r\naccept-encoding: gzip, br\r\n\r\n";
    let answer = Raw::send(&proxy, request).await.rest().await;
    for part in ["content-encoding: gzip\r\n", "vary: accept-encoding\r\n", "\r\n\r\ngzip, br"] {
        assert!(answer.contains(part), "{answer}");
    }
}
