//! One worked example for each route. A test replays them all against the server.

use serde_json::{Value, json};

use crate::api::Route;
use crate::api::field::Kind;

pub struct Example {
    pub request: Value,
    /// The same request as the judge would write it.
    pub judge_input: Option<&'static str>,
    pub json: Value,
    pub text: String,
}

pub fn of(route: Route) -> Example {
    match route.names() {
        ("carpet", "region") => Example {
            judge_input: Some("1 5 3 0 1 0 4"),
            ..region(json!({ "s": 1, "n": 5, "k": 3, "r1": 0, "r2": 1, "c1": 0, "c2": 4 }), &["00000", "01110"])
        },
        ("cantor", "count") => {
            Example { judge_input: Some(r#"{"X...X"} 2"#), ..count(json!({ "pattern": ["X...X"], "time": 2 }), "4") }
        }
        ("carpet", "count") => count(json!({ "s": 3, "pattern": ["000", "010", "000"] }), "64"),
        ("carpet", _) => find(json!({ "s": 2, "pattern": "11/11", "limit": 2 }), "4", &[(3, 3), (3, 4)]),
        ("cantor", "region") => region(json!({ "time": 1, "symbols": { "X": "#" } }), &["#.#", "...", "#.#"]),
        ("cantor", _) => find(json!({ "time": 2, "pattern": "X...X", "limit": 2 }), "4", &[(0, 2), (2, 2)]),
        (_, "region") => region(json!({ "depth": 2, "mask": ["X.", "XX"] }), &["X...", "XX..", "X.X.", "XXXX"]),
        (_, "count") => count(json!({ "depth": 30, "preset": "vicsek", "pattern": "X" }), "931322574615478515625"),
        _ => find(
            json!({ "depth": 2, "rule": { "0": "01/10", "1": "10/01" }, "start": "0", "pattern": "0?/?0", "limit": 2 }),
            "3",
            &[(0, 0), (1, 1)],
        ),
    }
}

fn region(request: Value, rows: &[&str]) -> Example {
    let json = json!({ "height": rows.len(), "width": rows[0].len(), "rows": rows });
    Example { request, judge_input: None, json, text: rows.join("\n") + "\n" }
}

fn count(request: Value, count: &str) -> Example {
    Example { request, judge_input: None, json: json!({ "count": count }), text: format!("{count}\n") }
}

fn find(request: Value, count: &str, corners: &[(u8, u8)]) -> Example {
    let matches = corners.iter().map(|(row, column)| json!({ "row": row.to_string(), "col": column.to_string() }));
    let lines: Vec<_> = corners.iter().map(|(row, column)| format!("{row} {column}\n")).collect();
    let json = json!({ "count": count, "matches": matches.collect::<Value>() });
    Example { request, judge_input: None, json, text: lines.concat() }
}

/// A body's value in the form that a query takes.
pub fn in_query(value: &Value, kind: &Kind) -> Value {
    fn text(value: &Value) -> String {
        match value {
            Value::String(text) => text.clone(),
            Value::Array(rows) => rows.iter().map(text).collect::<Vec<_>>().join("/"),
            Value::Object(map) => {
                map.iter().map(|(key, value)| format!("{key}:{}", text(value))).collect::<Vec<_>>().join(",")
            }
            other => other.to_string(),
        }
    }
    if matches!(kind, Kind::Size { .. }) { value.clone() } else { text(value).into() }
}
