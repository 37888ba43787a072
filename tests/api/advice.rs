//! The value that a refusal suggests is answered when it is sent back.

use std::collections::BTreeSet;

use fastrand::Rng;
use serde_json::{Value, json};

use crate::support::{Reply, Service, rule_over, symbols};
use crate::surveys::advised;

const QUESTIONS: [&str; 6] = ["region", "count", "find", "density", "census", "series"];

/// The words before a suggested value, and the field that it is for.
const SUGGESTIONS: [(&str, &str); 8] = [
    ("a depth of at most ", "depth"),
    ("a depth of ", "depth"),
    ("a limit of at most ", "limit"),
    ("a limit of ", "limit"),
    ("a scale of at most ", "scale"),
    ("a smaller scale, such as ", "scale"),
    ("width=", "width"),
    ("a window of at most ", "c2"),
];

/// A fractal with no depth, its symbols, and whether it has one row.
fn fractal(rng: &mut Rng) -> (Value, String, bool) {
    let names: String = symbols().chars().rev().take(rng.choice([2, 3, 7, 16, 89]).unwrap()).collect();
    let (side, start) = (rng.usize(2..5), &names[..1]);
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
    fields["depth"] = rng.choice([20, 100, 1000]).into();
    let mut size = |most: usize| [if is_word { 1 } else { rng.usize(1..=most) }, rng.usize(1..=most)];
    let ([rows, columns], [height, width]) = (size(3), size(if question == "census" { 40 } else { 900 }));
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
        _ => json!({ "pattern": pattern, "format": rng.choice(["json", "text"]) }),
    };
    fields.as_object_mut().unwrap().extend(more.as_object().unwrap().clone());
    fields
}

/// Each request that a refusal suggests in place of `sent`, and the field that changes.
fn suggested(sent: &Value, refusal: &Reply) -> Vec<(&'static str, Value)> {
    let problem = refusal.problem();
    let detail = problem["detail"].as_str().unwrap();
    let has = |words| detail.split_once(words).is_some_and(|(_, rest)| rest.starts_with(char::is_numeric));
    let follow = |(words, field)| {
        let (mut next, value) = (sent.clone(), advised(refusal, words));
        next[field] = value.into();
        match field {
            "width" if has("height=") => next["height"] = advised(refusal, "height=").into(),
            // Every grid here has at least 10,000 columns, and as many rows unless it has one.
            "c2" => {
                let is_word = sent["pattern"].as_str().is_some_and(|rows| !rows.contains('/'));
                let rows = if is_word { 1 } else { value.isqrt().min(10_000) };
                (next["r2"], next["c2"]) = ((rows - 1).into(), ((value / rows).min(10_000) - 1).into());
            }
            _ => {}
        }
        (field, next)
    };
    SUGGESTIONS.into_iter().filter(|&(words, _)| has(words)).map(follow).collect()
}

#[tokio::test]
async fn every_suggested_value_is_answered() {
    let (mut rng, mut followed, mut refused_again) = (Rng::with_seed(15), BTreeSet::new(), Vec::new());
    for (steps, bytes) in [(1_000_000, 16_000_000), (20_000_000, 1_000_000), (5_000_000, 3_000_000)] {
        let flags = format!("--max-work-steps {steps} --max-work-bytes {bytes} --max-region-cells 1000000");
        let service = Service::with(&format!("{flags} --max-json-cells 100000")).await;
        for question in QUESTIONS.repeat(40) {
            let ask = async |fields: &Value| service.post(&format!("/fractal/{question}"), fields.to_string()).await;
            let sent = request(&mut rng, question);
            let mut pending = vec![(ask(&sent).await, sent)];
            while let Some((refusal, sent)) = pending.pop().filter(|(reply, _)| reply.status != 200) {
                assert_eq!(refusal.problem()["code"], "limit_exceeded", "{question} {sent}: {}", refusal.problem());
                for (field, next) in suggested(&sent, &refusal) {
                    followed.insert(format!("{question} {field}"));
                    let again = ask(&next).await;
                    if again.status == 200 {
                        continue;
                    }
                    let [first, second] = [&refusal, &again].map(|reply| reply.problem()["detail"].to_string());
                    // A limit on size says what is small enough, and leaves it to the budget to say what is too dear.
                    if !first.contains("--max-work-") && second.contains("--max-work-") {
                        pending.push((again, next));
                    } else {
                        refused_again.push(format!("{flags}: {question} {sent}\n  {first}\n  by {field}: {second}"));
                    }
                }
            }
        }
    }
    assert!(refused_again.is_empty(), "{}", refused_again.join("\n"));
    for kind in [
        "region depth",
        "region scale",
        "count depth",
        "count c2",
        "find depth",
        "density width",
        "census width",
        "census limit",
        "series depth",
    ] {
        assert!(followed.contains(kind), "no {kind} among {followed:?}");
    }
}

#[tokio::test]
async fn a_suggested_census_is_within_a_factor_of_one_and_a_half_of_the_largest() {
    let service = Service::start().await;
    let ask = async |side: usize| service.get(&format!("/carpet/census?s=20&height={side}&width={side}")).await;
    assert_eq!(ask(100).await.status, 200);
    let side = advised(&ask(120).await, "height=");
    assert_eq!(ask(side).await.status, 200);
    ask(side * 3 / 2 + 1).await.is_error(422, "limit_exceeded", "height", "(--max-work-");
}
