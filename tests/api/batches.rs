//! A batch gives what its queries get alone.

use fastrand::Rng;
use serde_json::{Value, json};

use crate::support::{Reply, Service, rule_over};

fn merged(one: &Value, two: &Value) -> Value {
    one.as_object().unwrap().clone().into_iter().chain(two.as_object().unwrap().clone()).collect()
}

/// A prefix, a fractal's fields, and symbols that it has both in its start and as names.
fn random_fractal(rng: &mut Rng) -> (&'static str, Value, &'static str) {
    let word = |rng: &mut Rng, least| rule_over(rng, "ab", |rng| [1, rng.usize(least..4)]);
    match rng.u8(..10) {
        0 => ("carpet", json!({}), "01"),
        1 => ("cantor", json!({}), "X."),
        2 => ("solid", json!({ "preset": "menger-sponge", "start": "X" }), "X."),
        3 => ("fractal", json!({ "rule": rule_over(rng, "ab", |_| [2, 3]), "start": "ab" }), "ab"),
        4 => ("fractal", json!({ "rules": [word(rng, 2), word(rng, 1), word(rng, 2)], "start": "ab" }), "ab"),
        5 => ("fractal", json!({ "rule": word(rng, 2), "then": word(rng, 0), "start": "ab" }), "ab"),
        6 => ("fractal", json!({ "rule": "a:bca,b:ac,c:", "start": "ab" }), "ab"),
        7 => ("fractal", json!({ "rule": "a:bb,b:aba", "then": "a:b,b:aab", "start": "b" }), "ab"),
        _ => ("fractal", json!({ "rule": word(rng, 2), "start": "abba" }), "ab"),
    }
}

fn random_word(rng: &mut Rng, symbols: &str) -> Value {
    (0..rng.usize(1..4)).map(|_| rng.choice(symbols.chars().collect::<Vec<_>>()).unwrap()).collect::<String>().into()
}

/// A question, and values for each of its fields that can vary. Depths are small, or far if the window allows.
fn random_query(rng: &mut Rng, question: &str, prefix: &str, symbols: &str) -> Value {
    let is_far = matches!(question, "region" | "find") && rng.u8(..3) == 0;
    let depth = if is_far { rng.u64(1..u64::MAX).to_string() } else { rng.usize(2..7).to_string() };
    let mut query = match question {
        "region" => json!({ "row": 0, "col": rng.usize(..4) }),
        "count" => {
            json!({ "c1": rng.usize(..3), "c2": rng.usize(2..4), "pattern": random_word(rng, symbols), "mod": rng.usize(2..9) })
        }
        "find" => json!({ "r2": 0, "c2": 3, "pattern": random_word(rng, symbols), "skip": rng.usize(..3) }),
        "density" => json!({ "width": rng.usize(1..4), "height": 1 }),
        "census" => json!({ "width": rng.usize(1..4), "height": 1, "limit": rng.usize(..4) }),
        "complexity" => json!({ "size": rng.usize(1..4) }),
        _ => json!({ "pattern": random_word(rng, symbols) }),
    };
    query["depth"] = depth.into();
    if prefix == "solid" && question != "series" {
        query["layer"] = rng.usize(..3).into();
    }
    query
}

/// Asks each query alone, and then all as a batch. Returns whether they were answered.
async fn check(service: &Service, path: &str, fixed: &Value, queries: &[Value], rng: &mut Rng) -> bool {
    let names: Vec<_> = queries[0].as_object().unwrap().keys().cloned().collect();
    let rows = queries.iter().map(|query| query.as_object().unwrap().values().cloned().collect::<Vec<_>>());
    let text = |value: &Value| value.as_str().map_or_else(|| value.to_string(), String::from);
    let between = rng.choice([" ", "\t", ",", " , "]).unwrap();
    let lines: Vec<_> = rows.clone().map(|row| row.iter().map(text).collect::<Vec<_>>().join(between)).collect();
    let values: Value =
        if rng.bool() { rows.collect() } else { lines.join(rng.choice(["\n", "\r\n\r\n"]).unwrap()).into() };
    let format = rng.choice(["json", "text"]).unwrap();
    let fixed = merged(fixed, &json!({ "format": format }));
    let request = merged(&fixed, &json!({ "vary": names.join(","), "values": values }));
    let batch = service.post(&format!("/batch{path}"), request.to_string()).await;

    let mut answers = Vec::new();
    for (number, query) in (1..).zip(queries) {
        let alone = service.post(path, merged(&fixed, query).to_string()).await;
        if alone.status != 200 {
            let member = |reply: &Reply| ["code", "field"].map(|name| reply.problem()[name].clone());
            assert_eq!((member(&batch), &batch.problem()["query"]), (member(&alone), &json!(number)), "{request}");
            return false;
        }
        answers.push(Some(alone.text()).filter(|text| !text.is_empty()).unwrap_or("\n".into()));
    }
    let expected =
        if format == "json" { format!(r#"{{"answers":[{}]}}"#, answers.join(",")) } else { answers.concat() };
    assert_eq!(batch.text(), expected, "{request}");
    true
}

/// Moves each field of the first query to `fixed` by chance, but keeps one.
fn fix_some(rng: &mut Rng, fixed: &mut Value, queries: &mut [Value]) {
    let names: Vec<_> = queries[0].as_object().unwrap().keys().cloned().collect();
    let kept = rng.choice(&names).unwrap();
    for name in names.iter().filter(|&name| name != kept && rng.bool()) {
        fixed[name] = queries[0][name].clone();
        for query in &mut *queries {
            query.as_object_mut().unwrap().shift_remove(name);
        }
    }
}

#[tokio::test]
async fn each_query_gets_what_it_would_alone() {
    let service = Service::start().await;
    let mut answered = 0;
    for seed in 0..420 {
        let rng = &mut Rng::with_seed(seed);
        let (prefix, mut fixed, symbols) = random_fractal(rng);
        let question = ["region", "count", "find", "density", "census", "complexity", "series"]
            [usize::try_from(seed % 7).unwrap()];
        let has_start = fixed.get("start").is_some() && rng.u8(..4) == 0;
        let query = |_| {
            let query = random_query(rng, question, prefix, symbols);
            if has_start { merged(&query, &json!({ "start": random_word(rng, symbols) })) } else { query }
        };
        let mut queries: Vec<_> = (0..12).map(query).collect();
        fixed.as_object_mut().unwrap().retain(|name, _| name != "start" || !has_start);
        fix_some(rng, &mut fixed, &mut queries);
        answered += usize::from(check(&service, &format!("/{prefix}/{question}"), &fixed, &queries, rng).await);
    }
    assert!((300..420).contains(&answered), "{answered} were answered");
}

#[tokio::test]
async fn so_does_each_query_about_a_curve() {
    let service = Service::start().await;
    for seed in 0..60 {
        let rng = &mut Rng::with_seed(seed);
        let mut fixed = json!({ "rule": rng.choice(["F:F+F--F+F", "F:F[+F]F-,X:XF", "X:X+YF+,Y:-FX-Y,F:F"]) });
        let query = |_| {
            let angle = rng.choice(["90", "60", "22.5"]);
            json!({ "depth": rng.usize(..70), "angle": angle, "start": rng.choice(["FX", "F+F"]), "skip": rng.usize(..9), "limit": rng.usize(..3) })
        };
        let mut queries: Vec<_> = (0..12).map(query).collect();
        fix_some(rng, &mut fixed, &mut queries);
        assert!(check(&service, "/fractal/curve", &fixed, &queries, rng).await);
    }
}

/// After some dozens of windows, a batch counts from tables.
#[tokio::test]
async fn counts_in_many_windows_are_those_of_single_requests() {
    let service = Service::start().await;
    let mut rng = Rng::with_seed(10_000);
    for _ in 0..40 {
        let (shape, depth) = ([rng.usize(1..4), rng.usize(2..5)], rng.choice([0, 1, 4, 15]).unwrap());
        let size = [rng.usize(1..3), rng.usize(1..4)];
        let pattern = rule_over(&mut rng, "ab?", |_| size)["a"].take();
        let fixed = json!({ "rule": rule_over(&mut rng, "ab", |_| shape), "start": "aba/bba", "depth": depth, "pattern": pattern });
        let mut span = |side: usize| {
            let [one, two] = [(); 2].map(|()| if rng.u8(..6) == 0 { side - 1 } else { rng.usize(..side) });
            [one.min(two), one.max(two)]
        };
        let queries: Vec<_> = (0..60)
            .map(|_| {
                let [[r1, r2], [c1, c2]] = [span(2 * shape[0].pow(depth)), span(3 * shape[1].pow(depth))];
                json!({ "r1": r1, "r2": r2, "c1": c1, "c2": c2 })
            })
            .collect();
        assert!(check(&service, "/fractal/count", &fixed, &queries, &mut rng).await);
    }
}

/// A window of two letters is rendered in another way than one letter is.
#[tokio::test]
async fn single_letters_are_those_of_longer_windows() {
    let service = Service::start().await;
    let mut rng = Rng::with_seed(242);
    for case in 0..150 {
        let least = 1 + case % 2;
        let mut rule = rule_over(&mut rng, "abc", |rng| [1, if case % 5 == 0 { 3 } else { rng.usize(least..5) }]);
        rule["a"] = "bca".into();
        let mut fixed = json!({ "rule": rule, "start": "cab".repeat(rng.usize(1..40)), "format": "text" });
        if case % 3 == 0 {
            fixed["then"] = rule_over(&mut rng, "abc", |rng| [1, rng.usize(1..400)]);
        }
        let depth = rng.choice(["7", "45", "300", "1000", "1e18"]).unwrap();
        let length = service.post("/fractal/count?pattern=?&depth=45", fixed.to_string()).await.text();
        let most = if depth == "7" { 2 } else { length.trim().parse().unwrap_or(u64::MAX) - 1 };
        let columns: Vec<_> = (0..30).map(|_| rng.u64(..most) >> rng.u8(..40)).collect();
        let ask = async |vary: &str, line: fn(&u64) -> String| {
            let values = columns.iter().map(line).collect::<String>();
            let request = merged(&fixed, &json!({ "depth": depth, "vary": vary, "values": values }));
            service.post("/batch/fractal/region", request.to_string()).await
        };
        let pairs = ask("c1,c2", |column| format!("{column} {}\n", column + 1)).await;
        // A word that grows slowly has no far corner.
        if pairs.status == 200 || depth != "1e18" {
            let firsts: Vec<_> = pairs.text().lines().map(|pair| format!("{}\n", &pair[..1])).collect();
            assert_eq!(ask("col", |column| format!("{column}\n")).await.text(), firsts.concat(), "{fixed} at {depth}");
        }
    }
}

#[tokio::test]
async fn values_are_read_as_people_save_them() {
    let service = Service::start().await;
    for values in [
        json!("4 1\n5 12"),
        json!("\u{feff}4,1\r\n\r\n5,12\r\n"),
        json!("sep=;\r\nDepth;Col\r\n4;1;\r\n;;\r\n5.0;1.2E+01;\r\n"),
        json!("\"depth\",\"col\"\n\"4\",\"1\"\n\"5\",\"12\""),
        json!("  4\t1  \r 5 , 3*2^2\r"),
        json!("[[4, 1], [\"5\", 12]]"),
        json!([[4, 1], [5, "12"]]),
    ] {
        let request = json!({ "preset": "fibonacci", "vary": ["depth", "COL"], "values": values, "format": "text" });
        assert_eq!(service.post("/batch/fractal/region", request.to_string()).await.text(), "1\n1\n", "{values}");
    }
    let form = "preset=fibonacci&depth=5&vary=c1,c2&values=0+1%0A2+4&format=text";
    assert_eq!(service.post("/batch/fractal/region", form).await.text(), "01\n001\n");
    let system =
        json!({ "lsystem": "axiom: A\nA -> AB\nB -> A\nn = 9", "vary": "depth", "values": [1, 2], "format": "text" });
    assert_eq!(service.post("/batch/fractal/region", system.to_string()).await.text(), "AB\nABA\n");
}

#[tokio::test]
async fn a_refusal_names_the_query_and_the_field() {
    let service = Service::start().await;
    for (fields, query, field, cause) in [
        ("vary=col&values=0%0A13%0A1", 2, "col", "the last column at depth 5 is 12"),
        ("vary=col&values=0%0A%0A1%0Ax", 3, "col", "must be an integer"),
        ("vary=c1,c2&values=0 1%0A2", 2, "values", "no value for c2"),
        ("vary=col&values=0%0A1,000", 2, "values", "more values than col"),
        ("vary=c1,c2&values=0,,1", 1, "values", "empty or broken cell"),
        ("vary=c1,c2&values=c2,c1%0A1,0", 1, "c1", "must be an integer"),
        ("vary=c1,c2&values=[[0,1],[2,null]]", 2, "c2", "null"),
        ("vary=column&values=0", 1, "vary", "only these can vary: depth, start, r1"),
        ("vary=preset&values=vicsek", 1, "vary", "only these can vary"),
        ("vary=depth&values=3", 1, "depth", "both in vary and"),
        ("vary=col,col&values=3 3", 1, "col", "twice in vary"),
        ("vary=col&c2=4&values=3", 1, "col", "comes with c2"),
        ("vary=start&values=01%0A01+", 2, "start", "bare +"),
    ] {
        let reply = service.post("/batch/fractal/region?preset=fibonacci&depth=5", fields).await;
        reply.is_error(422, "invalid_value", field, cause);
        assert_eq!(reply.problem()["query"], query, "{fields}");
    }
    for (fields, field) in
        [("vary=col&values=%0A", "values"), ("values=1", "vary"), ("vary=col&values=1&format=png", "format")]
    {
        service.post("/batch/fractal/region?preset=fibonacci&depth=5", fields).await.is_error(
            422,
            "invalid_value",
            field,
            "",
        );
    }
    service.get("/batch/fractal/region").await.is_error(405, "method_not_allowed", "", "GET");
}

#[tokio::test]
async fn the_queries_share_one_budget_and_the_refusal_says_how_many_fit() {
    let service = Service::with("--max-work-steps 3000000 --max-batch-queries 5000 --max-batch-bytes 30000").await;
    for (question, fields) in [("count", "pattern=010"), ("region", "c2=9")] {
        let path = format!("/batch/fractal/{question}?preset=fibonacci&depth=90&vary=c1&{fields}");
        let ask = async |queries: usize| service.post(&path, format!("values={}", "1%0A".repeat(queries))).await;
        let refusal = ask(5000).await;
        let fitting = usize::try_from(refusal.problem()["query"].as_u64().unwrap()).unwrap() - 1;
        refusal.is_error(422, "limit_exceeded", "values", &format!("the first {fitting} queries fit"));
        assert_eq!(ask(fitting).await.json()["answers"].as_array().unwrap().len(), fitting);
        ask(5001).await.is_error(422, "limit_exceeded", "values", "--max-batch-queries");
        ask(9000).await.is_error(413, "body_too_large", "", "--max-batch-bytes");
    }
}

#[tokio::test]
async fn row_col_and_layer_set_both_bounds() {
    let service = Service::start().await;
    let ask = async |window: &str| service.get(&format!("/solid/region?preset=menger-sponge&{window}")).await;
    for depth in ["3", "1e30"] {
        let bounds = ask(&format!("depth={depth}&z1=4&z2=4&r1=7&r2=7&c2=20")).await.json();
        assert_eq!(ask(&format!("depth={depth}&layer=4&row=7&c2=20")).await.json(), bounds);
    }
    ask("depth=1&row=3").await.is_error(422, "invalid_value", "row", "the last row at depth 1 is 2");
    ask("depth=1&layer=1&z1=1").await.is_error(422, "invalid_value", "layer", "comes with z1");
}
