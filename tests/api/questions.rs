//! Region, count and find, asked of each kind of fractal.

use num_bigint::BigUint;
use serde_json::{Value, json};

use crate::support::{Picture, Service, oracle, random_rule};

fn merged(mut one: Value, other: &Value) -> Value {
    one.as_object_mut().unwrap().extend(other.as_object().unwrap().clone());
    one
}

#[tokio::test]
async fn count_and_find_agree_with_region_on_every_prefix() {
    let service = Service::start().await;
    let sources = [
        ("carpet", json!({ "s": 3, "n": 4, "k": 2 }), ['0', '1']),
        ("cantor", json!({ "time": 4, "symbols": { "X": "#" } }), ['#', '.']),
        ("fractal", json!({ "depth": 4, "rule": random_rule(3, 3, 4), "start": "2" }), ['1', '2']),
        (
            "fractal",
            json!({ "depth": 3, "rule": random_rule(4, 3, 4), "start": "01/23/10", "symbols": "0:a,1:b,2:a,3:b" }),
            ['a', 'b'],
        ),
    ];
    for (source, fractal, [first, second]) in sources {
        let window = merged(json!({ "r1": 5, "r2": 60, "c1": 2, "c2": 50 }), &fractal);
        let region = service.ask(&format!("/{source}/region"), window.clone()).await;
        let cell =
            |row: usize, column: usize| char::from(region["rows"][row - 5].as_str().unwrap().as_bytes()[column - 2]);
        let expected: Vec<_> = (5..60)
            .flat_map(|row| (2..50).map(move |column| (row, column)))
            .filter(|&(row, column)| cell(row, column) == first && cell(row + 1, column + 1) == second)
            .map(|(row, column)| json!({ "row": row.to_string(), "col": column.to_string() }))
            .collect();

        let question = merged(json!({ "pattern": format!("{first}?/?{second}") }), &window);
        let count = expected.len().to_string();
        assert_eq!(service.ask(&format!("/{source}/count"), question.clone()).await, json!({ "count": count }));
        assert_eq!(
            service.ask(&format!("/{source}/find"), question).await,
            json!({ "count": count, "matches": expected[..10] })
        );
    }
}

#[tokio::test]
async fn presets_are_the_rules_that_they_list() {
    let service = Service::start().await;
    let expected = [
        ("sierpinski-carpet", json!(["XXX", "X.X", "XXX"])),
        ("sierpinski-triangle", json!(["X.", "XX"])),
        ("vicsek", json!([".X.", "XXX", ".X."])),
        ("cantor-set", json!(["X.X"])),
        ("cantor-dust", json!(["X.X", "...", "X.X"])),
        ("squiral", json!(["101", "000", "101"])),
        ("haferman", json!(["010", "101", "010"])),
        ("thue-morse", json!(["01", "10"])),
        ("thue-morse-word", json!(["01"])),
        ("fibonacci", json!(["01"])),
        ("tribonacci", json!(["01"])),
        ("period-doubling", json!(["01"])),
        ("rudin-shapiro", json!(["00"])),
    ];
    let listed = service.get("/presets").await.json();
    assert_eq!(listed["presets"].as_array().unwrap().len(), expected.len());
    for (preset, (name, block)) in listed["presets"].as_array().unwrap().iter().zip(expected) {
        assert_eq!(preset["name"], name);
        assert_eq!(service.ask("/fractal/region", json!({ "depth": 1, "preset": name })).await["rows"], block);
        let mut fields = json!({ "depth": 3, "rule": preset["rule"], "start": preset["start"] });
        if let Some(symbols) = preset.get("symbols") {
            fields["symbols"] = symbols.clone();
        }
        let by_rule = service.ask("/fractal/region", fields).await;
        assert_eq!(service.ask("/fractal/region", json!({ "depth": 3, "preset": name })).await, by_rule);
    }
}

#[tokio::test]
async fn a_start_may_be_a_grid_with_a_rule_a_mask_or_a_preset() {
    let service = Service::start().await;
    let cases = [
        ("rule=A:BC,B:CA,C:AB&start=CA&depth=2", "BCCACAAB\n"),
        ("mask=%23.&start=%23./.%23&depth=1", "#...\n..#.\n"),
        ("preset=thue-morse&start=1/0&depth=1&symbols=0:a", "1a\na1\na1\n1a\n"),
        ("preset=cantor-set&start=x.x&depth=0", "X.X\n"),
    ];
    for (query, rows) in cases {
        assert_eq!(service.get(&format!("/fractal/region?format=text&{query}")).await.text(), rows);
    }
    assert_eq!(service.get("/fractal/count?rule=0:01,1:10&start=111&depth=1&pattern=1010").await.json()["count"], "2");
}

#[tokio::test]
async fn symbols_that_share_a_name_are_one_in_every_answer() {
    let service = Service::start().await;
    let rudin_shapiro = "rule=a:ab,b:ac,c:db,d:dc&start=a&symbols=a:0,b:0,c:1,d:1&depth=4";
    let ask =
        async |question: &str, more: &str| service.get(&format!("/fractal/{question}?{rudin_shapiro}&{more}")).await;
    // OEIS A020985, with 1 for each -1.
    assert_eq!(ask("region", "format=text").await.text(), "0001001000011101\n");
    assert_eq!(ask("count", "pattern=11").await.json()["count"], "2");
    assert_eq!(ask("region", "format=npy&c2=3").await.bytes()[128..], [0, 0, 0, 1]);
    let picture = Picture::decode(ask("region", "format=png&colors=1:f00&c2=3").await.bytes());
    assert_eq!((picture.bits, picture.palette, picture.pixels), (1, vec![255, 255, 255, 255, 0, 0], vec![0, 0, 0, 1]));
}

#[tokio::test]
async fn project_euler_148() {
    let mask: Vec<_> = (1..=7).map(|solid| "X".repeat(solid) + &".".repeat(7 - solid)).collect();
    let request = json!({ "mask": mask, "depth": 11, "r2": 999_999_999, "pattern": "X" });
    assert_eq!(Service::start().await.ask("/fractal/count", request).await["count"], "2129970655314432");
}

#[tokio::test]
async fn renaming_gives_baekjoon_2447s_stars() {
    let reply =
        Service::start().await.post("/carpet/region?format=text", r#"{"s":1,"symbols":{"0":"*","1":" "}}"#).await;
    assert_eq!(reply.text(), "***\n* *\n***\n");
}

#[tokio::test]
async fn finding_nothing_is_no_error() {
    let service = Service::start().await;
    assert_eq!(service.get("/cantor/find?time=3&pattern=XX").await.json(), json!({ "count": "0", "matches": [] }));
    assert_eq!(
        service.get("/cantor/find?time=3&pattern=X&limit=0").await.json(),
        json!({ "count": "64", "matches": [] })
    );
    assert_eq!(service.get("/cantor/find?time=3&pattern=???&c2=1&format=text").await.text(), "");
}

/// The budget is counted rather than timed, so a quarter of it bounds these on every machine.
#[tokio::test]
async fn requests_that_defeat_the_plain_method_fit_in_a_quarter_of_the_budget() {
    let service = Service::with("--max-work-steps 500000000 --max-work-bytes 33554432").await;

    let bound = |digits: &str| digits.repeat(600);
    let window = json!({ "r1": bound("123"), "r2": bound("987"), "c1": bound("314"), "c2": bound("765") });
    let request = merged(json!({ "s": 1000, "n": 64, "k": 2, "pattern": "11/11" }), &window);
    let mut white = vec!["0".repeat(64); 64];
    white[31..33].iter_mut().for_each(|row| row.replace_range(31..33, "11"));
    let carpet = json!({ "depth": 1000, "rule": { "0": white, "1": vec!["1".repeat(64); 64] }, "start": "0" });
    let expected = oracle::count(&merged(carpet, &request));
    assert_eq!(service.ask("/carpet/count", request).await["count"], expected.to_string());

    let mut rows = vec!["1".repeat(1024); 1024];
    rows[1023].replace_range(1023.., "0");
    assert_eq!(service.ask("/carpet/count", json!({ "s": 3, "n": 64, "k": 62, "pattern": rows })).await["count"], "0");

    let request = json!({ "depth": 1000, "rule": random_rule(16, 8, 8), "start": "0", "pattern": "7" });
    assert_eq!(service.ask("/fractal/count", request.clone()).await["count"], oracle::count(&request).to_string());

    let rings = service.get("/carpet/find?s=1000&pattern=000/010/000&limit=1000").await.json();
    assert_eq!(rings["count"], BigUint::from(8u8).pow(999).to_string());
    assert_eq!(rings["matches"][999], json!({ "row": "0", "col": "2997" }));
}
