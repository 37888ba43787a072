//! Replays the requests recorded from each release, whose answers must hold for ever.
//!
//! A line of a record is a request and its `answer`. To record a release, write lines with no answer, and run this
//! test with `RECORD_FROM` set to that release's binary. An answer that is already recorded is never rewritten.
//!
//! Where `CHANGELOG.md` says that a spelling is now refused, its line gains `now_refused`, with the field. Where a refused
//! one has been given a meaning, its line gains `now_answered`, with the reason. Where the changelog corrects members of
//! an answer, they stand under `now_corrected`.

mod observe;

use std::fs;
use std::path::Path;
use std::process::Command;

use serde_json::{Value, json};

use crate::support::process::Process;

/// Whether `now` says all that `then` did. Objects may grow, the presets may grow and change their order, two limits may rise, and what was
/// too large or had no `frequency` may get an answer. `/limits` has lost `max_block_side`, which no manual named.
/// Nothing else may change.
fn upholds(now: &Value, then: &Value) -> bool {
    let has_risen = |name: &str, now: &Value, then: &Value| match name {
        "max_symbols" | "max_find_limit" => now.as_u64() > then.as_u64(),
        "--max-find-limit" => now.as_str() == then.as_str().map(|help| help.replace("1000]", "100000]")).as_deref(),
        "frequency" => then.is_null(),
        _ => false,
    };
    match (now, then) {
        _ if then["body"]["code"] == "limit_exceeded" && now["status"] == 200 => true,
        (Value::Object(now), Value::Object(then)) => then
            .iter()
            .filter(|(name, _)| *name != "max_block_side")
            .all(|(name, then)| now.get(name).is_some_and(|now| upholds(now, then) || has_risen(name, now, then))),
        (Value::Array(now), Value::Array(then)) if then.first().is_some_and(|first| first["name"].is_string()) => {
            then.iter().all(|preset| now.contains(preset))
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
    let mut replayed = 0;
    let mut broken = Vec::new();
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
            let answer = case["now_answered"].is_string().then(|| json!({ "status": 200 }));
            let mut then = refusal.or(answer).unwrap_or_else(|| case["answer"].clone());
            let mut corrected = case["now_corrected"].as_object().into_iter().flatten();
            let is_corrected = corrected.all(|(name, value)| {
                then["body"][name] = value.clone();
                now["body"][name] == *value
            });
            if !is_corrected || !upholds(&now, &then) {
                broken.push(format!("{case}\n  now gives {now}"));
            }
            replayed += 1;
        }
    }
    assert!(broken.is_empty(), "{}", broken.join("\n"));
    assert!(replayed > 200, "only {replayed} answers are recorded");
}

#[test]
fn only_growth_is_allowed() {
    let then = json!({ "count": "4", "rows": ["01"], "presets": [{ "name": "a" }] });
    let changed = |name: &str, value: Value| {
        let mut now = then.clone();
        now[name] = value;
        upholds(&now, &then)
    };
    assert!(changed("more", json!(1)) && changed("presets", json!([{ "name": "b" }, { "name": "a" }])));
    assert!(!changed("count", json!(4)) && !changed("rows", json!(["01", "10"])) && !changed("presets", json!([])));
    let symbols = |most: u8| upholds(&json!({ "max_symbols": most }), &json!({ "max_symbols": 16 }));
    assert!(symbols(89) && !symbols(15));
    let is_lifted =
        |code: &str| upholds(&json!({ "status": 200 }), &json!({ "status": 422, "body": { "code": code } }));
    assert!(is_lifted("limit_exceeded") && !is_lifted("invalid_value"));
    assert!(!upholds(&json!({}), &then) && !upholds(&then, &Value::Null));
}
