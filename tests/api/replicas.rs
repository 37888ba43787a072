//! `deploy/nginx.conf`, run by a real nginx in front of two replicas.

use std::fs;
use std::net::TcpListener;
use std::process::Command;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};

use reqwest::Method;
use serde_json::json;
use tokio::net::TcpStream;

use crate::pressure::{HUGE_REGION, ONE_SLOT_EACH, occupy_everything, stalled_reader};
use crate::support::process::{Process, Scratch, fractald};
use crate::support::{Service, eventually};

struct Cluster {
    _nginx: (Process, Scratch),
    proxy: Service,
    replicas: [(Process, Service); 2],
}

async fn cluster(flags: &str) -> Cluster {
    let replicas = [Process::serve(flags).await, Process::serve(flags).await];
    let address = TcpListener::bind("127.0.0.1:0").unwrap().local_addr().unwrap();
    let scratch = Scratch::new();
    let directory = &scratch.0;

    // Only the addresses change: the port to listen on, and a list in place of Docker's DNS.
    let config = include_str!("../../deploy/nginx.conf").replace("listen 8080;", &format!("listen {address};"));
    let upstream = include_str!("../../deploy/upstream.conf").lines().filter(|line| !line.starts_with("resolver"));
    let upstream = upstream.flat_map(|line| {
        let listed =
            replicas.each_ref().map(|(_, replica)| line.replace("fractald:8080 resolve", &replica.address.to_string()));
        listed.into_iter().take(if line.contains("fractald:8080") { 2 } else { 1 })
    });
    fs::write(directory.join("nginx.conf"), config).unwrap();
    fs::write(directory.join("upstream.conf"), upstream.collect::<Vec<_>>().join("\n")).unwrap();

    let nginx =
        Process::spawn_group(Command::new("nginx").args(["-e", "stderr", "-c", "nginx.conf", "-p"]).arg(directory));
    eventually("nginx listens", async || TcpStream::connect(address).await.is_ok()).await;
    Cluster { _nginx: (nginx, scratch), proxy: Service::at(address), replicas }
}

#[tokio::test(flavor = "multi_thread")]
#[ignore = "needs nginx on PATH"]
async fn no_request_fails_while_replicas_are_restarted_or_killed() {
    let Cluster { _nginx, proxy, mut replicas } = cluster("").await;
    let (stop, answered) = (Arc::new(AtomicBool::new(false)), Arc::new(AtomicUsize::new(0)));
    let clients = [1, 2, 3, 9, 20, 30, 2, 3].map(|time| {
        let (proxy, stop, answered) = (Service::at(proxy.address), stop.clone(), answered.clone());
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
#[ignore = "needs nginx on PATH"]
async fn the_proxy_passes_what_the_service_allows() {
    let cluster = cluster("").await;
    let long_url = format!("/cantor/count?time=12&pattern={}", "X".repeat(65_000));
    assert_eq!(cluster.proxy.get(&long_url).await.json()["count"], "0");

    let body = |size: usize| format!("{}time=1&pattern=X", " ".repeat(size - 16));
    assert_eq!(cluster.proxy.post("/cantor/count", body(2 << 20)).await.json()["count"], "4");
    let refused = cluster.proxy.request(Method::POST, "/cantor/count").body(body((2 << 20) + 1)).send().await.unwrap();
    assert_eq!(refused.headers()["content-type"], "application/problem+json");
    assert_eq!(
        serde_json::from_slice::<serde_json::Value>(&refused.bytes().await.unwrap()).unwrap()["code"],
        "body_too_large"
    );
}

#[tokio::test]
#[ignore = "needs nginx on PATH"]
async fn a_stream_is_not_spooled() {
    let cluster = cluster("--stall-timeout-ms 500").await;
    let _reader = stalled_reader(&cluster.proxy, HUGE_REGION).await;
    // Were nginx spooling, the replica would finish and never notice that the client has stalled.
    let stalls = async |index: usize| {
        cluster.replicas[index].1.series(r#"connections_dropped_total{reason="stall_timeout"}"#).await
    };
    eventually("the stall reaches a replica", async || stalls(0).await.xor(stalls(1).await) == Some(1)).await;
}

#[tokio::test]
#[ignore = "needs nginx on PATH"]
async fn a_full_replica_hands_over_to_the_other() {
    let cluster = cluster(ONE_SLOT_EACH).await;
    let ask = async || cluster.proxy.post("/cantor/count", "time=5000&pattern=.").await;
    let _first = occupy_everything(&cluster.replicas[0].1).await;
    for _ in 0..4 {
        assert_eq!(ask().await.status, 200);
    }
    assert!(cluster.replicas[0].1.metric(r#"refusals_total{code="overloaded"}"#).await > 0);
    let _second = occupy_everything(&cluster.replicas[1].1).await;
    ask().await.is_error(503, "overloaded", "", "--max-queued-jobs");
}
