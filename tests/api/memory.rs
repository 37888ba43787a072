//! What the process as a whole takes from the system, and gives back.

use std::process::Command;

use futures_util::future::join_all;
use serde_json::json;

use crate::support::process::{Process, fractald};
use crate::support::{eventually, random_rule};

const BINARY: &str = env!("CARGO_BIN_EXE_fractald");

fn read_proc(process: &Process, file: &str) -> String {
    std::fs::read_to_string(format!("/proc/{}/{file}", process.id())).unwrap()
}

fn mebibytes(process: &Process, measure: &str) -> u64 {
    let status = read_proc(process, "status");
    let kibibytes = status.lines().find_map(|line| line.strip_prefix(measure)?.strip_suffix(" kB")).unwrap();
    kibibytes.trim().parse::<u64>().unwrap() >> 10
}

#[tokio::test]
async fn heavy_work_fits_in_a_gibibyte_of_address_space_and_its_memory_is_returned() {
    let capped = r#"ulimit -v 1048576 && exec "$0" --listen 127.0.0.1:0 --workers 2"#;
    let process = Process::spawn(Command::new("sh").args(["-c", capped, BINARY]));
    let service = process.service().await;
    let idle = mebibytes(&process, "VmRSS:");

    let thin = format!("0{}1f", "?".repeat((1 << 20) - 3));
    let requests = [
        ("count", json!({ "depth": 21, "rule": random_rule(16, 64, 2), "start": "0", "pattern": thin })),
        ("census", json!({ "depth": 1000, "preset": "squiral", "height": 100, "width": 100, "limit": 0 })),
        ("density", json!({ "depth": 1000, "preset": "vicsek", "height": 2000, "width": 2000, "format": "npy" })),
    ];
    let ask = async |(question, body): &(&str, serde_json::Value)| {
        let reply = service.post(&format!("/fractal/{question}"), body.to_string()).await;
        assert!(reply.status == 200 || reply.problem()["code"] == "limit_exceeded", "{}", reply.problem());
    };
    join_all(requests.iter().chain(&requests).map(ask)).await;

    assert!(mebibytes(&process, "VmHWM:") > idle + 64, "the work was too light to show anything");
    eventually("the memory is returned", async || mebibytes(&process, "VmRSS:") < idle + 32).await;
}

#[tokio::test]
async fn an_operators_own_allocator_setting_is_kept() {
    let process = Process::spawn(fractald("--listen 127.0.0.1:0").env("MALLOC_ARENA_MAX", "77"));
    process.service().await;
    let variables = read_proc(&process, "environ");
    assert!(variables.contains("MALLOC_ARENA_MAX=77\0") && variables.contains("MALLOC_MMAP_THRESHOLD_="));
}

#[tokio::test]
async fn the_service_can_be_started_through_the_dynamic_loader() {
    let maps = std::fs::read_to_string("/proc/self/maps").unwrap();
    let loader = maps.split_whitespace().find(|word| word.contains("/ld-")).unwrap();
    let process = Process::spawn(Command::new(loader).args([BINARY, "--listen", "127.0.0.1:0"]));
    assert_eq!(process.service().await.get("/healthz").await.status, 200);
}
