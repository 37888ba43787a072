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

/// The allocator's own default is to reserve 1 GiB, which would leave these limits almost no room.
#[tokio::test]
async fn a_limit_on_address_space_is_left_for_the_work() {
    for kibibytes in [900_000, 1_100_000, 1_200_000, 1_400_000] {
        let capped = format!(r#"ulimit -v {kibibytes} && exec "$0" --listen 127.0.0.1:0 --workers 2"#);
        let process = Process::spawn(Command::new("sh").args(["-c", &capped, BINARY]));
        let service = process.service().await;
        assert!(mebibytes(&process, "VmSize:") < 512, "under {kibibytes} KiB");
        if kibibytes == 1_200_000 {
            let path = "/fractal/census?preset=squiral&depth=100&height=300&width=300&limit=0";
            for reply in join_all([(); 2].map(|()| service.get(path))).await {
                assert!(reply.status == 200 || reply.problem()["code"] == "limit_exceeded", "{}", reply.problem());
            }
        }
    }
}

#[tokio::test]
async fn a_refused_complexity_stays_near_its_budget() {
    let (process, service) = Process::serve("").await;
    let idle = mebibytes(&process, "VmRSS:");
    let refusal = service.get("/fractal/complexity?preset=fractal-plant&depth=1000&size=30000").await;
    refusal.is_error(422, "limit_exceeded", "size", "--max-work-bytes");
    let peak = mebibytes(&process, "VmHWM:") - idle;
    assert!(peak < 136, "{peak} MiB");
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
