//! A request with the fields that its refusal advises is answered, and is not much smaller than it has to be.

use std::collections::BTreeSet;

use fastrand::Rng;
use serde_json::{Value, json};

use crate::support::{Reply, Service, rule_over, symbols};

const QUESTIONS: [&str; 10] =
    ["region", "count", "find", "density", "census", "complexity", "series", "curve", "visits", "extent"];

/// A fractal with no depth, its symbols, and whether it has one row.
fn fractal(rng: &mut Rng) -> (Value, String, bool) {
    let names: String = symbols().chars().rev().take(rng.choice([2, 3, 7, 16, 89]).unwrap()).collect();
    let side = rng.usize(2..5);
    let start = &names[..1];
    let word = |rng: &mut Rng| [1, rng.usize(2..5)];
    match rng.u8(..7) {
        0 => (json!({ "preset": "squiral" }), "01".into(), false),
        1 => (json!({ "preset": "tribonacci" }), "012".into(), true),
        2 => (json!({ "rule": "a:ab/cd,b:a/c,c:ab,d:a", "start": "a" }), "abcd".into(), false),
        3 => (json!({ "masks": ["XXX/X.X/XXX", "XX/X."] }), "X.".into(), false),
        4 => (json!({ "rule": rule_over(rng, &names, word), "start": start }), names, true),
        5 => {
            let rules = [(); 3].map(|()| rule_over(rng, &names, word));
            (json!({ "rules": rules, "start": start }), names, true)
        }
        _ => (json!({ "rule": rule_over(rng, &names, |_| [side, 3]), "start": start }), names, false),
    }
}

/// A valid request that is likely to be too much.
fn request(rng: &mut Rng, question: &str) -> Value {
    let (mut fields, names, is_word) = fractal(rng);
    if ["curve", "visits", "extent"].contains(&question) {
        fields = json!({ "preset": rng.choice(["koch-snowflake", "dragon-curve", "hilbert-curve", "fractal-plant"]) });
    }
    fields["depth"] = rng.choice([20, 100, 1000]).into();
    let mut size = |most: usize| [if is_word { 1 } else { rng.usize(1..=most) }, rng.usize(1..=most)];
    let [rows, columns] = size(3);
    let [height, width] = size(if question == "census" { 40 } else { 900 });
    let cells = format!("{}?", &names[..2]);
    let pattern = rule_over(rng, &cells, |_| [rows, columns])["?"].take();
    let more = match question {
        "region" if rng.bool() => json!({ "format": rng.choice(["json", "text", "png", "svg", "npy"]) }),
        "region" => json!({ "format": "png", "r2": height - 1, "c2": width - 1, "scale": rng.u8(2..60) }),
        "count" => json!({ "pattern": pattern }),
        "find" => json!({ "pattern": pattern, "limit": rng.choice([1, 100, 10_000]), "skip": rng.choice([0, 1000]) }),
        "density" if rng.bool() => json!({ "height": height, "width": width, "format": "png", "scale": rng.u8(1..3) }),
        "density" => json!({ "height": height, "width": width, "format": rng.choice(["json", "text", "npy"]) }),
        "census" => json!({ "height": height, "width": width, "limit": rng.choice([0, 10, 10_000]) }),
        "complexity" => json!({ "size": width }),
        "curve" if rng.bool() => json!({ "format": rng.choice(["png", "svg"]), "width": width }),
        "curve" => json!({ "limit": rng.choice([1, 10_000]) }),
        "visits" => json!({ "x": 0, "y": 0, "within": rng.choice([0, 1000]), "limit": rng.choice([1, 10_000]) }),
        "extent" => json!({}),
        _ => json!({ "pattern": pattern, "format": rng.choice(["json", "text"]) }),
    };
    fields.as_object_mut().unwrap().extend(more.as_object().unwrap().clone());
    fields
}

/// The request `sent` with the fields that its refusal advises, each changed by `adjust`.
fn advised(sent: &Value, refusal: &Reply, adjust: fn(u64) -> u64) -> Option<Value> {
    let mut next = sent.clone();
    for (field, value) in refusal.problem().get("advice")?.as_object().unwrap() {
        let value = adjust(value.as_str().unwrap().parse().unwrap());
        next[field] = sent[field].as_u64().map_or(value, |sent| value.min(sent)).into();
    }
    Some(next)
}

#[tokio::test]
async fn what_is_advised_is_answered_and_twice_as_much_seldom_is() {
    let mut rng = Rng::with_seed(15);
    let mut followed = BTreeSet::new();
    let mut offered = fractald::internal::paths().filter_map(|path| path.strip_prefix("/fractal/"));
    assert!(offered.all(|question| QUESTIONS.contains(&question)), "a question's advice is not tested");
    let mut advice_given = 0;
    let mut under_half = 0;
    for (steps, bytes) in [(1_000_000, 16_000_000), (20_000_000, 1_000_000), (5_000_000, 3_000_000)] {
        let flags = format!("--max-work-steps {steps} --max-work-bytes {bytes} --max-region-cells 1000000");
        let service = Service::with(&format!("{flags} --max-json-cells 100000")).await;
        for question in QUESTIONS.repeat(40) {
            let ask = async |fields: &Value| service.post(&format!("/fractal/{question}"), fields.to_string()).await;
            let sent = request(&mut rng, question);
            let refusal = ask(&sent).await;
            if refusal.status == 200 {
                continue;
            }
            let problem = refusal.problem();
            assert_eq!(problem["code"], "limit_exceeded", "{question} {sent}: {problem}");
            let Some(next) = advised(&sent, &refusal, |value| value) else { continue };
            followed.extend(problem["advice"].as_object().unwrap().keys().map(|field| format!("{question} {field}")));
            assert_eq!(ask(&next).await.status, 200, "{flags}: {question} {sent}: {problem}");
            advice_given += 1;
            under_half +=
                usize::from(ask(&advised(&sent, &refusal, |value| 2 * value + 1).unwrap()).await.status == 200);
        }
    }
    // Under budgets this small, even the smallest request can take so much that the search has only a try or two.
    assert!(under_half * 4 < advice_given, "{under_half} of {advice_given} are under half of what is answered");
    for kind in [
        "region depth",
        "region scale",
        "count depth",
        "count c2",
        "find depth",
        "find limit",
        "density width",
        "census width",
        "census limit",
        "complexity size",
        "series depth",
        "curve depth",
        "curve limit",
        "curve width",
    ] {
        assert!(followed.contains(kind), "no {kind} among {followed:?}");
    }
}

/// The rule in which a remainder becomes its multiple of the triangle's first 61 rows.
fn pascal_mod_61() -> Value {
    let names: Vec<_> = ('0'..='9').chain('a'..='z').chain('A'..='Y').collect();
    let block = |factor: usize| {
        let first: Vec<_> = (0..61).map(|column| if column == 0 { factor } else { 0 }).collect();
        let next = |row: &Vec<usize>| {
            Some([&[row[0]], &row.windows(2).map(|two| (two[0] + two[1]) % 61).collect::<Vec<_>>()[..]].concat())
        };
        let rows = std::iter::successors(Some(first), next).take(61);
        rows.map(|row| row.into_iter().map(|value| names[value]).collect::<String>()).collect::<Value>()
    };
    (0..61).map(|factor| (names[factor], block(factor))).collect()
}

#[tokio::test]
async fn advice_under_the_default_budget_is_at_least_half_of_what_is_answered() {
    let service = Service::start().await;
    let pascal = pascal_mod_61();
    for (path, mut request, answered) in [
        ("/fractal/census", json!({ "rule": "0:01,1:10", "start": "0", "depth": 30, "width": 100_000 }), 8000),
        ("/fractal/density", json!({ "rule": pascal, "start": "1", "depth": 18, "width": 2000, "format": "png" }), 540),
    ] {
        let refusal = service.post(path, request.to_string()).await;
        assert_eq!(refusal.problem()["advice"].as_object().map(serde_json::Map::len), Some(1), "{}", refusal.problem());
        assert!(2 * refusal.advised("width") >= answered, "{}", refusal.problem());
        request["width"] = refusal.advised("width").into();
        assert_eq!(service.post(path, request.to_string()).await.status, 200);
    }
}

#[tokio::test]
async fn a_suggested_census_is_within_a_factor_of_one_and_a_half_of_the_largest() {
    let service = Service::start().await;
    let ask = async |side: usize| service.get(&format!("/carpet/census?s=20&height={side}&width={side}")).await;
    assert_eq!(ask(100).await.status, 200);
    let side = ask(120).await.advised("height");
    assert_eq!(ask(side).await.status, 200);
    ask(side * 3 / 2 + 1).await.is_error(422, "limit_exceeded", "height", "(--max-work-");
}

#[tokio::test]
async fn advice_uses_the_name_that_the_depth_was_sent_under() {
    let service = Service::start().await;
    assert_eq!(service.get("/carpet/region?s=20").await.problem()["advice"], json!({ "s": "8" }));
    assert_eq!(service.get("/carpet/region?DEPTH=20").await.problem()["advice"], json!({ "depth": "8" }));
    assert_eq!(service.get("/carpet/region?s=20&r2=5&c1=7").await.problem()["advice"], json!({ "c2": "1048582" }));
    assert_eq!(service.get("/carpet/region?s=1001").await.problem().get("advice"), None);
}
