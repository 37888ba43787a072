//! Replays the requests recorded from each release, whose answers must hold for ever.
//!
//! A line of a record is a request and its `answer`. To record a release, write lines with no answer, and run this
//! test with `RECORD_FROM` set to that release's binary. An answer that is already recorded is never rewritten.
//! Where `CHANGELOG.md` says that a spelling is now refused, its line gains `now_refused`, with the field.

mod observe;

use std::fs;
use std::path::Path;
use std::process::Command;

use serde_json::{Value, json};

use crate::support::process::Process;
use crate::support::{Service, random_rule};

/// Whether `now` says all that `then` did. Objects and the list of presets may grow, three limits may rise, and what was
/// refused may be answered. Nothing else may change.
fn upholds(now: &Value, then: &Value) -> bool {
    let has_risen = |name: &str, now: &Value, then: &Value| match name {
        "max_symbols" | "max_block_side" | "max_find_limit" => now.as_u64() > then.as_u64(),
        "--max-find-limit" => now.as_str() == then.as_str().map(|help| help.replace("1000]", "100000]")).as_deref(),
        _ => false,
    };
    match (now, then) {
        _ if then["status"] == 422 && now["status"] == 200 => true,
        (Value::Object(now), Value::Object(then)) => then
            .iter()
            .all(|(name, then)| now.get(name).is_some_and(|now| upholds(now, then) || has_risen(name, now, then))),
        (Value::Array(now), Value::Array(then)) if then.first().is_some_and(|first| first["name"].is_string()) => {
            now.starts_with(then)
        }
        _ => now == then,
    }
}

async fn answer(binary: &str, case: &Value) -> Value {
    let words = |name: &str| case[name].as_str().unwrap_or_default().split_whitespace();
    if case["command"].is_string() {
        return observe::help(&Command::new(binary).args(words("command")).output().unwrap().stdout);
    }
    let process = Process::spawn(Command::new(binary).args(["--listen", "127.0.0.1:0"]).args(words("flags")));
    observe::exchange(&process.service().await, case).await
}

#[tokio::test]
async fn every_recorded_answer_still_holds() {
    let (mut replayed, mut broken) = (0, Vec::new());
    for entry in fs::read_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/api/released")).unwrap() {
        let path = entry.unwrap().path();
        if path.extension().is_none_or(|extension| extension != "jsonl") {
            continue;
        }
        let text = fs::read_to_string(&path).unwrap();
        let mut cases: Vec<Value> = text.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
        if let Ok(release) = std::env::var("RECORD_FROM") {
            for case in cases.iter_mut().filter(|case| case["answer"].is_null()) {
                case["answer"] = answer(&release, case).await;
            }
            fs::write(&path, cases.iter().map(|case| case.to_string() + "\n").collect::<String>()).unwrap();
        }
        for case in &cases {
            let now = answer(env!("CARGO_BIN_EXE_fractald"), case).await;
            let refusal =
                case.get("now_refused").map(|field| json!({ "body": { "code": "invalid_value", "field": field } }));
            if !upholds(&now, refusal.as_ref().unwrap_or(&case["answer"])) {
                broken.push(format!("{case}\n  now gives {now}"));
            }
            replayed += 1;
        }
    }
    assert!(broken.is_empty(), "{}", broken.join("\n"));
    assert!(replayed > 200, "only {replayed} answers are recorded");
}

/// Version 0.2.0 answered this in 13.6 million steps. Its floats are not recorded, since their last digits may change.
#[tokio::test]
async fn a_density_under_large_blocks_needs_no_more_steps_than_it_did() {
    let row = |symbol: u32, a: u32| (0..9).map(|b| ((symbol + a * a + a * b * b + b) % 5).to_string()).collect();
    let block = |symbol| format!("{symbol}:{}", (0..9).map(|a| row(symbol, a)).collect::<Vec<String>>().join("/"));
    let rule = (0..5).map(block).collect::<Vec<_>>().join(",");
    let path = format!("/fractal/density?rule={rule}&start=0&depth=200&height=131&width=131&format=npy");
    for (steps, status) in [(13_600_000, 200), (10_000_000, 422)] {
        assert_eq!(Service::with(&format!("--max-work-steps {steps}")).await.get(&path).await.status, status);
    }
}

/// Each request is beside the millions of steps that version 0.2.0 took for it, rounded up. If it took more now,
/// a larger one of its kind that was answered then would be refused.
#[tokio::test]
async fn heavy_requests_need_no_more_steps_than_they_did() {
    let sparse = json!({ "0": (["..........0.", "0..........0"].repeat(6)), ".": vec!["............"; 12] });
    #[rustfmt::skip]
    let requests = [
        (30, "density", json!({ "rule": random_rule(5, 9, 9), "depth": 200, "height": 200, "format": "npy" })),
        (27, "density", json!({ "rule": random_rule(16, 29, 3), "depth": 200, "height": 90, "width": 90, "format": "png" })),
        (17, "density", json!({ "rule": random_rule(2, 17, 17), "depth": 23, "height": 9000, "width": 1, "format": "npy" })),
        (27, "density", json!({ "rule": random_rule(2, 29, 29), "depth": 13, "height": 150 })),
        (23, "density", json!({ "rule": random_rule(16, 1, 48), "depth": 17, "width": 500 })),
        (12, "count",   json!({ "rule": random_rule(16, 1, 21), "depth": 1000, "pattern": "4a" })),
        (7,  "find",    json!({ "rule": sparse, "depth": 200, "pattern": "0", "limit": 300 })),
    ];
    for (millions, question, mut request) in requests {
        request["start"] = json!("0");
        let service = Service::with(&format!("--max-work-steps {millions}000000")).await;
        assert_eq!(service.post(&format!("/fractal/{question}"), request.to_string()).await.status, 200, "{request}");
    }
}

#[test]
fn only_growth_is_allowed() {
    let then = json!({ "count": "4", "rows": ["01"], "presets": [{ "name": "a" }] });
    let changed = |name: &str, value: Value| {
        let mut now = then.clone();
        now[name] = value;
        upholds(&now, &then)
    };
    assert!(changed("more", json!(1)) && changed("presets", json!([{ "name": "a" }, { "name": "b" }])));
    assert!(!changed("count", json!(4)) && !changed("rows", json!(["01", "10"])) && !changed("presets", json!([])));
    let symbols = |most: u8| upholds(&json!({ "max_symbols": most }), &json!({ "max_symbols": 16 }));
    assert!(symbols(89) && !symbols(15));
    assert!(!upholds(&json!({}), &then) && !upholds(&then, &Value::Null));
}
