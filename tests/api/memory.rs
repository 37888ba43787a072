//! What the process as a whole takes from the system, and gives back.

use std::process::Command;

use futures_util::future::join_all;
use serde_json::json;

use crate::support::process::Process;
use crate::support::{eventually, random_rule};

const BINARY: &str = env!("CARGO_BIN_EXE_fractald");

fn mebibytes(process: &Process, measure: &str) -> u64 {
    let status = std::fs::read_to_string(format!("/proc/{}/status", process.id())).unwrap();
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

/// These requests hold their memory in many small pieces, which an allocator is most apt to keep.
#[tokio::test]
async fn memory_comes_back_after_long_lists_of_long_numbers() {
    let (process, service) = Process::serve("--workers 2").await;
    let idle = mebibytes(&process, "VmRSS:");
    let path = "/fractal/find?preset=vicsek&depth=1000&pattern=?&r1=1e400&c1=1e400&limit=60000";
    join_all([(); 3].map(|()| service.get(path))).await;

    assert!(mebibytes(&process, "VmHWM:") > idle + 64, "the work was too light to show anything");
    eventually("the memory is returned", async || mebibytes(&process, "VmRSS:") < idle + 32).await;
}
