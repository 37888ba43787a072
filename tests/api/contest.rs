//! The two contest problems: their statements' answers, and mistakes that public solutions have made.

use num_bigint::BigUint;
use serde_json::json;

use crate::pressure::{MODEST_JOB, ONE_SLOT_EACH, occupy_everything};
use crate::support::{Raw, Service};

#[tokio::test]
async fn dust_counts() {
    let service = Service::start().await;
    let four_to_the_1000 = BigUint::from(4u8).pow(1000).to_string();
    let cases: [(&str, &[&str], u32, &str); 10] = [
        ("TopCoder CantorDust's statement", &[".X", ".."], 1, "1"),
        ("TopCoder CantorDust's statement", &[".."], 1, "2"),
        ("TopCoder CantorDust's statement", &["X...X"], 2, "4"),
        ("the deepest contest input", &["X"], 9, "262144"),
        ("far past the contest", &["X"], 1000, &four_to_the_1000),
        ("counts do not wrap at 32 bits", &["."], 10, "3485735825"),
        ("a blank pattern is not rows × columns", &["."], 2, "65"),
        ("a pattern need not be a product of a row and a column", &["X.X", "...", "X.."], 1, "0"),
        ("an oversize blank pattern does not go negative", &["....."], 1, "0"),
        ("time 0 is one cell", &["X"], 0, "1"),
    ];
    for (why, pattern, time, count) in cases {
        let answer = service.ask("/cantor/count", json!({ "pattern": pattern, "time": time })).await;
        assert_eq!(answer, json!({ "count": count }), "{why}");
    }
}

#[tokio::test]
async fn carpet_windows() {
    let service = Service::start().await;
    let cases = [
        (
            "Baekjoon 1030's statement",
            "3 3 1 4 11 5 10",
            "101001\n100000\n000000\n001001\n000000\n000011\n001011\n000011\n",
        ),
        ("the whole grid is never visited", "10 8 6 0 0 0 0", "0\n"),
        ("depth 0 ends", "0 3 1 0 0 0 0", "0\n"),
        ("a window inside one block is not pruned away", "3 3 1 13 13 13 13", "1\n"),
        ("the window's edge is inclusive", "1 3 1 2 2 1 1", "0\n"),
    ];
    for (why, input, output) in cases {
        assert_eq!(service.post("/carpet/region", input).await.text(), output, "{why}");
    }
}

#[tokio::test]
async fn the_side_is_exact_where_a_float_would_lose_it() {
    let service = Service::start().await;
    let row = |row: u64| service.post("/carpet/region", json!({ "s": 34, "r1": row, "r2": row, "c2": 2 }).to_string());
    let last = 3u64.pow(34) - 1;
    assert_eq!(row(last).await.json()["rows"], json!(["000"]));
    assert_eq!(row(last - 1).await.json()["rows"], json!(["010"]));
    row(last + 1).await.is_error(422, "invalid_value", "r1", "the last row at depth 34 is 16677181699666568");
}

/// No request can hold the quick worker for long, and every job passes it. So this takes the one thread that it runs on.
#[test]
fn contest_sized_requests_need_no_worker_and_no_stream() {
    let runtime = tokio::runtime::Builder::new_current_thread().max_blocking_threads(1).enable_all().build().unwrap();
    runtime.block_on(async {
        let service = Service::with(ONE_SLOT_EACH).await;
        let _busy = occupy_everything(&service).await;
        let (release, released) = std::sync::mpsc::channel::<()>();
        tokio::task::spawn_blocking(move || released.recv());

        // The heavy queue is full, so this is refused as soon as it has had its tries.
        let mut larger = Raw::get(&service, MODEST_JOB).await;
        ask_contest_sized_questions(&service).await;
        assert_eq!(service.metric(r#"refusals_total{code="overloaded"}"#).await, 0, "a worker was free");
        drop(release);
        assert_eq!(larger.status().await, 503);
    });
}

async fn ask_contest_sized_questions(service: &Service) {
    let dust = service.ask("/cantor/region", json!({ "time": 9, "r2": 149, "c2": 149 })).await;
    let rows: Vec<&str> = dust["rows"].as_array().unwrap().iter().map(|row| row.as_str().unwrap()).collect();
    for (top, left) in [(0, 0), (5, 17), (26, 53), (81, 0), (81, 81), (30, 100)] {
        let pattern: Vec<_> = rows[top..top + 50].iter().map(|row| &row[left..left + 50]).collect();
        assert_ne!(service.ask("/cantor/count", json!({ "pattern": pattern, "time": 9 })).await["count"], "0");
    }
    assert_eq!(service.post("/carpet/region", "10 8 6 1000 1049 1000 1049").await.text().len(), 50 * 51);
    assert_eq!(service.get("/healthz").await.json(), json!({ "status": "ok" }));
}
