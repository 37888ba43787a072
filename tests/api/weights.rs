//! Weighted sums of counts.

use fastrand::Rng;
use num_bigint::BigInt;
use num_integer::Integer;
use serde_json::{Map, Value, json};

use crate::support::{Service, rule_over};

#[tokio::test]
async fn published_sums_have_their_values_and_their_shortest_recurrence() {
    let service = Service::start().await;
    // OEIS A332705 and A271939.
    let sponge =
        service.get("/solid/series?preset=menger-sponge&depth=3&weights=X:6,XX:-2,X/X:-2,X//X:-2").await.json();
    assert_eq!(sponge["counts"], json!(["6", "72", "1056", "18048"]));
    assert_eq!(sponge["formula"], "2*20^n + 4*8^n");
    let edges = service.get("/fractal/series?preset=sierpinski-carpet&depth=3&weights=XX:1,X/X:1").await.json();
    assert_eq!(edges["counts"], json!(["0", "8", "88", "776"]));

    // The dust's two kinds of cell each have the root 4, which cancels in their sum.
    let cells = service.get("/cantor/series?weights=X:-3,.:-3").await.json();
    assert_eq!(cells["recurrence"], json!({ "coefficients": ["9"], "from": 1 }));
    assert_eq!((&cells["formula"], &cells["frequency"]), (&json!("-3*9^n"), &json!("-3")));
    for weights in ["X.:1,X/.:-1", "X:0"] {
        let nothing = service.get(&format!("/cantor/series?time=2&weights={weights}")).await.json();
        let recurrence = json!({ "coefficients": [], "from": 0 });
        assert_eq!(
            nothing,
            json!({
                "counts": ["0", "0", "0"], "recurrence": recurrence, "formula": "0", "generating_function": "0",
                "growth": 0, "frequency": "0", "frequency_decimal": 0,
            })
        );
    }
}

/// The matches of a pattern in some rows, by looking at every place.
fn naive_count(rows: &[&str], pattern: &str) -> usize {
    let pattern: Vec<_> = pattern.split('/').collect();
    let agrees = |row: &str, wanted: &str, column: usize| {
        let cells = row.get(column..column + wanted.len());
        cells.is_some_and(|cells| {
            cells.chars().zip(wanted.chars()).all(|(cell, wanted)| wanted == '?' || cell == wanted)
        })
    };
    let in_band = |band: &[&str]| {
        (0..band[0].len())
            .filter(|&column| band.iter().zip(&pattern).all(|(row, wanted)| agrees(row, wanted, column)))
            .count()
    };
    rows.windows(pattern.len()).map(in_band).sum()
}

#[tokio::test]
async fn a_sum_in_a_window_is_that_of_the_built_grid() {
    let service = Service::start().await;
    let mut rng = Rng::with_seed(332_705);
    for _ in 0..100 {
        let block = [rng.usize(2..4), rng.usize(2..4)];
        let mut request = json!({ "rule": rule_over(&mut rng, "abc", |_| block), "start": "a", "depth": 3 });
        for (first, last) in [("r1", "r2"), ("c1", "c2")] {
            request[first] = rng.u8(..3).into();
            request[last] = rng.u8(3..8).into();
        }
        let text = service.post("/fractal/region?format=text", request.to_string()).await.text();
        let rows: Vec<_> = text.lines().collect();

        // With many patterns of one shape, one census counts them all.
        let sets: Vec<_> = (0..rng.usize(1..9))
            .map(|_| rule_over(&mut rng, "abc?", |rng| [rng.usize(1..3), rng.usize(1..3)]))
            .collect();
        let patterns = sets.iter().flat_map(|set| set.as_object().unwrap().values());
        let patterns = patterns.map(|pattern| pattern.as_str().unwrap().to_owned());
        let weights: Map<_, _> = patterns.map(|pattern| (pattern, rng.i128(..).to_string().into())).collect();
        let term = |(pattern, weight): (&String, &Value)| {
            weight.as_str().unwrap().parse::<BigInt>().unwrap() * naive_count(&rows, pattern)
        };
        let sum: BigInt = weights.iter().map(term).sum();
        request["weights"] = weights.into();
        assert_eq!(service.ask("/fractal/count", request.clone()).await["count"], sum.to_string(), "{request}");
        request["mod"] = 1000.into();
        let remainder = sum.mod_floor(&1000.into());
        assert_eq!(service.ask("/fractal/count", request.clone()).await["count"], remainder.to_string(), "{request}");
    }
}

#[tokio::test]
async fn a_sum_at_a_far_depth_is_that_of_its_counts() {
    let service = Service::start().await;
    let count = async |what: &str| {
        let path = format!("/fractal/count?preset=vicsek&depth=1e18&mod=1e9+7&format=text&{what}");
        service.get(&path).await.text().trim().parse::<i64>().unwrap()
    };
    let sum = count("pattern=X").await - 7 * count("pattern=XX").await;
    assert!(sum < 0);
    assert_eq!(count("weights=X:1,XX:-7").await, sum.rem_euclid(1_000_000_007));
    assert_eq!(count("weights=X:-1,.:0&r2=2&c2=2").await, 0);
}

#[tokio::test]
async fn weights_are_written_as_other_maps_are() {
    let service = Service::start().await;
    for weights in [
        json!({ "X": 1000, "XX": -2, "X/X": "-2" }),
        json!({ "X": "1e3", "X\nX": -2.0, "XX": "-2^1" }),
        json!("X:+1000, XX: -2, X/X: −2"),
        json!("X:10^3\r\nXX:-2\r\nX\r\nX:-2\r\n"),
        json!("x:1000;xx:-2;x/x:-2;"),
        json!("X -> 1000, XX -> -2, X/X -> -2"),
        json!("X=1000 XX=-2 X/X=-2"),
        json!("{'X': 1000, 'XX': -2, 'X/X': -2,}"),
        json!(r#"{"X" => 1000, "XX" => -2, "X/X" => -2}"#),
    ] {
        let request = json!({ "preset": "sierpinski-carpet", "depth": 1, "weights": weights });
        assert_eq!(service.ask("/fractal/count", request).await["count"], "7984", "{weights}");
    }
    for (query, count) in [
        ("mask=XX.&weights=X:+2,.:1e9+7", "1000000011"),
        ("mask=XX.&symbols=.:%20&weights=%22X+%22:5,X:1", "7"),
        ("rule=%2B:%2B%2B-,-:-&start=%2B&weights=%2B%2B:5,-:-1", "4"),
    ] {
        assert_eq!(service.get(&format!("/fractal/count?depth=1&{query}")).await.json()["count"], count, "{query}");
    }
}

#[tokio::test]
async fn bad_weights_are_refused_with_the_cause() {
    let service = Service::start().await;
    let ask =
        async |weights: Value| service.post("/cantor/count?time=1", json!({ "weights": weights }).to_string()).await;
    for (weights, cause) in [
        (json!({}), "at least one entry"),
        (json!({ "X": 1.5 }), "must be an integer"),
        (json!({ "X": null }), "must be an integer"),
        (json!({ "X": "--1" }), "must be an integer"),
        (json!({ "X": "-2^3+1" }), "write it in digits"),
        (json!({ "X": "2^99999" }), "under 2^32768"),
        (json!({ "X": 1, "XY": 1 }), r#"(at the key "XY")"#),
        (json!({ "": 1 }), "an empty pattern"),
        (json!({ "X//X": 1 }), "ask /solid"),
        (json!("X:1,x:2"), r#"the pattern "X" twice"#),
        (json!("X:1.000"), r#""1" or "1000""#),
        (json!("X:1,000"), "where an entry"),
        (json!("X,XX"), "where an entry"),
        (json!("X,.:1"), "no weight of its own"),
        (json!("X:1,XX;X.:2"), "no weight of its own"),
    ] {
        ask(weights).await.is_error(422, "invalid_value", "weights", cause);
    }
    let many = |count| (1..=count).map(|length| ("X".repeat(length), 1)).collect::<Value>();
    assert_eq!(ask(many(256)).await.json()["count"], "4");
    ask(many(257)).await.is_error(422, "limit_exceeded", "weights", "more than 256");
    ask(json!({ "X": "7".repeat(2_000_000) })).await.is_error(422, "limit_exceeded", "weights", "too many digits");

    let long = json!({ "weights": { "X": "7".repeat(500_000) } }).to_string();
    for path in ["/cantor/series", "/cantor/series?time=3&format=text"] {
        service.post(path, long.clone()).await.is_error(422, "limit_exceeded", "weights", "too many digits");
    }
    let padded =
        service.post("/cantor/count?time=1&symbols=.:%20", json!({ "weights": "X:4, XX:-2" }).to_string()).await;
    padded.is_error(422, "invalid_value", "weights", r#"could mean "\"X\":4,\" XX\":-2" or "X:4,XX:-2""#);

    service.get("/cantor/series").await.is_error(422, "invalid_value", "pattern", "or give weights");
    service.get("/cantor/series?pattern=X&weights=X:1").await.is_error(422, "invalid_value", "weights", "only one");
    service.get("/cantor/find?time=1&weights=X:1").await.is_error(422, "invalid_value", "weights", "not a field");
    let tight = Service::with("--max-pattern-cells 2").await;
    assert_eq!(tight.get("/cantor/count?time=1&weights=X.:1,.X:1").await.json()["count"], "4");
    tight.get("/cantor/count?time=1&weights=X.X:1").await.is_error(422, "limit_exceeded", "weights", "has 3 cells");
}
