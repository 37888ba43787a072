//! Components, against a flood fill of built grids and against published counts.

use fastrand::Rng;
use num_bigint::BigInt;
use serde_json::{Value, json};

use crate::support::{Service, rule_over};

/// The parts that the cells of some `names` form in a region's text.
fn flood_fill(text: &str, names: &str, by_corners: bool) -> usize {
    let row = |row: &str| row.chars().map(|cell| names.contains(cell)).collect::<Vec<_>>();
    let mut left: Vec<Vec<_>> = text.split("\n\n").map(|layer| layer.lines().map(row).collect()).collect();
    let cells: Vec<_> = (0..left.len())
        .flat_map(|z| (0..left[0].len()).map(move |y| (z, y)))
        .flat_map(|(z, y)| (0..left[0][0].len()).map(move |x| [z, y, x]))
        .collect();
    let steps = (0..27).map(|step: isize| [step / 9 - 1, step / 3 % 3 - 1, step % 3 - 1]);
    let steps: Vec<_> = steps.filter(|step| by_corners || step.iter().map(|by| by.abs()).sum::<isize>() == 1).collect();
    let mut take = |[z, y, x]: [usize; 3]| {
        left.get_mut(z).and_then(|layer| layer.get_mut(y)?.get_mut(x)).is_some_and(std::mem::take)
    };
    let mut parts = 0;
    for cell in cells {
        let mut waiting = Vec::from_iter(take(cell).then_some(cell));
        parts += waiting.len();
        while let Some(cell) = waiting.pop() {
            let neighbours = steps.iter().map(|step| [0, 1, 2].map(|axis| cell[axis].wrapping_add_signed(step[axis])));
            waiting.extend(neighbours.filter(|&other| take(other)));
        }
    }
    parts
}

fn cells(rng: &mut Rng, symbols: &str, [layers, rows, columns]: [usize; 3]) -> String {
    let mut row = || (0..columns).map(|_| char::from(*rng.choice(symbols.as_bytes()).unwrap())).collect::<String>();
    (0..layers).map(|_| (0..rows).map(|_| row()).collect::<Vec<_>>().join("/")).collect::<Vec<_>>().join("//")
}

/// A prefix, the fields, and the greatest depth that is quick to build. The names `a` and `b` are in its alphabet.
fn random_fractal(rng: &mut Rng) -> (&'static str, Value, usize) {
    let mut equal = |layers: usize| {
        let shape = [layers, rng.usize(2..4), rng.usize(2..4)];
        ["a", "b", "c"].into_iter().map(|key| (key, cells(rng, "abc", shape))).collect::<Value>()
    };
    let [one, two, solid] = [1, 1, 2].map(&mut equal);
    let word = |rng: &mut Rng| rule_over(rng, "abc", |rng| [1, rng.usize(1..4)]);
    match rng.u8(..9) {
        0 => ("fractal", json!({ "rule": one, "start": cells(rng, "abc", [1, 2, 3]) }), 4),
        1 => ("fractal", json!({ "rules": [one, two], "start": "a" }), 5),
        2 => ("fractal", json!({ "rule": one, "then": two, "start": "ab" }), 3),
        3 => ("fractal", json!({ "rule": one, "start": "a", "symbols": "c:a" }), 4),
        4 => ("solid", json!({ "rule": solid, "start": cells(rng, "abc", [2, 1, 2]) }), 3),
        5 => ("fractal", json!({ "rules": [word(rng), word(rng)], "start": "abc", "then": word(rng) }), 7),
        6 => (
            "fractal",
            json!({ "rule": { "a": cells(rng, "abc", [1, 1, 3]) + "a", "b": "c", "c": "" }, "start": "ab" }),
            7,
        ),
        7 => {
            // Blocks of four shapes. The names `a` and `b` fall on them at random.
            let symbols: Value = ["p", "q", "r", "s"]
                .into_iter()
                .zip(["a", "b"].into_iter().chain([(); 2].map(|()| ["a", "b", "c"][rng.usize(..3)])))
                .collect();
            ("fractal", json!({ "rule": "p:pq/rs,q:p/r,r:pq,s:p", "start": "pq/rs", "symbols": symbols }), 8)
        }
        _ => ("fractal", json!({ "mask": cells(rng, "XX.", [1, 3, 3]) + "/X.X", "symbols": "X:a,.:b" }), 4),
    }
}

#[tokio::test]
async fn counts_are_those_of_a_flood_fill() {
    let service = Service::with("--max-work-steps 60000000").await;
    let mut rng = Rng::with_seed(36);
    let mut proved = 0;
    for _ in 0..160 {
        let (prefix, fields, deepest) = random_fractal(&mut rng);
        let (names, touch) = (rng.choice(["a", "b", "ab"]).unwrap(), rng.choice(["sides", "corners"]).unwrap());
        let ask = async |query: String| service.post(&format!("/{prefix}/{query}"), fields.to_string()).await;
        let counted = format!("components={names}&touch={touch}");
        let mut expected = Vec::new();
        for depth in 0..=deepest {
            let region = ask(format!("region?depth={depth}&format=text")).await.text();
            expected.push(flood_fill(&region, names, touch == "corners").to_string());
            let count = ask(format!("count?{counted}&depth={depth}")).await;
            if count.status == 422 && count.problem()["field"] == "components" {
                // No block of `then` has happened to write this name.
                assert!(!region.contains(names) && fields.get("then").is_some(), "{fields}");
                expected.clear();
                break;
            }
            assert_eq!(count.json()["count"], expected[depth], "{fields} {counted} at depth {depth}");
        }
        if expected.is_empty() {
            continue;
        }
        let lines: Vec<_> = expected.iter().enumerate().map(|(depth, count)| format!("{depth} {count}\n")).collect();
        assert_eq!(
            ask(format!("series?{counted}&depth={deepest}&format=text")).await.text(),
            lines.concat(),
            "{fields}"
        );

        // A recurrence must foretell depths far beyond those that it was found from.
        let series = ask(format!("series?{counted}&depth=151")).await;
        if series.status == 200 {
            let counts = series.json()["counts"].take();
            assert_eq!(counts.as_array().unwrap()[..=deepest], expected, "{fields} {counted}");
            assert_eq!(
                counts[151],
                ask(format!("count?{counted}&depth=151")).await.json()["count"],
                "{fields} {counted}"
            );
            proved += 1;
        } else {
            assert_eq!(series.problem()["code"], "limit_exceeded");
        }
    }
    assert!(proved > 80, "only {proved} recurrences were proved");
}

#[tokio::test]
async fn a_far_count_is_the_remainder_of_the_exact_one() {
    let [service, shallow] = [Service::start().await, Service::with("--max-depth 2").await];
    let mut rng = Rng::with_seed(1018);
    let mut compared = 0;
    for _ in 0..60 {
        let (prefix, fields, deepest) = random_fractal(&mut rng);
        let path = format!("/{prefix}/count?components=a&format=text&depth={}", rng.choice([3, 4, 200, 201]).unwrap());
        // Only words and unequal blocks, whose pieces always stay few.
        let exact = if deepest > 5 { service.post(&path, fields.to_string()).await } else { continue };
        if exact.status == 200 {
            let far = shallow.post(&format!("{path}&mod=1e9+7"), fields.to_string()).await.text();
            assert_eq!(
                far.trim(),
                (exact.text().trim().parse::<BigInt>().unwrap() % 1_000_000_007u32).to_string(),
                "{fields}"
            );
            compared += 1;
        }
    }
    assert!(compared > 12, "only {compared} were compared");
}

#[tokio::test]
async fn published_counts_are_exact() {
    let service = Service::start().await;
    // AtCoder AGC003 F, the first sample.
    let sample = json!({ "mask": ".#./###/#.#", "depth": 3, "components": "#", "mod": "1e9+7" });
    assert_eq!(service.ask("/fractal/count", sample).await["count"], "20");
    // OEIS A023001.
    let holes = service.get("/carpet/series?components=1&s=4").await.json();
    assert_eq!(holes["counts"], json!(["0", "1", "9", "73", "585"]));
    let squiral = service.get("/fractal/series?preset=squiral&components=0&depth=4").await.json();
    assert_eq!(squiral["counts"], json!(["1", "1", "17", "129", "1121"]));
    assert_eq!(squiral["recurrence"]["coefficients"], json!(["12", "-26", "-12", "27"]));
    assert_eq!(service.get("/solid/count?preset=menger-sponge&depth=1000&components=x").await.json()["count"], "1");
    for names in [json!(["X", "."]), json!("X, ."), json!(".X")] {
        assert_eq!(service.ask("/cantor/count", json!({ "time": 9, "components": names })).await["count"], "1");
    }
}

#[tokio::test]
async fn a_contests_largest_mask_fits_the_budget() {
    // A comb, whose copies join only across.
    let mut mask = vec!["#.".repeat(500); 999];
    mask[0] = ".".repeat(1000);
    mask.push("#".repeat(1000));
    let service = Service::start().await;
    let far = async |mut fields: Value, depth: &str| {
        (fields["mask"], fields["depth"], fields["mod"]) = (json!(mask), depth.into(), "1e9+7".into());
        service.ask("/fractal/count", fields).await
    };
    // The problem's own theorem.
    assert_eq!(
        far(json!({ "components": "#" }), "1e18").await,
        far(json!({ "weights": { "#": 1, "##": -1 } }), "1e18-1").await
    );
}

#[tokio::test]
async fn where_the_work_keeps_growing_a_depth_is_advised() {
    let service = Service::start().await;
    let blanks = "mask=XX./.XX/X.X&components=.";
    for path in ["count?depth=1000", "count?depth=1e18&mod=7", "series?depth=1000&format=text", "series?format=json"] {
        let reply = service.get(&format!("/fractal/{path}&{blanks}")).await;
        reply.is_error(422, "limit_exceeded", "depth", "the work grows with the grid");
        assert!(reply.advised("depth") >= 10, "{path}");
    }
    assert_eq!(service.get(&format!("/fractal/count?depth=15&{blanks}")).await.status, 200);
}

#[tokio::test]
async fn what_cannot_go_together_is_refused() {
    let service = Service::start().await;
    for (fields, field, cause) in [
        ("components=Y", "components", "'Y'"),
        ("components=,", "components", "at least one name"),
        ("pattern=X&touch=corners", "touch", "needs components"),
        ("components=X&touch=edges", "touch", "one of sides, corners"),
        ("components=X&pattern=X", "components", "comes with pattern"),
        ("components=X&weights=X:1", "components", "comes with weights"),
        ("components=X&r2=3", "r2", "whole grid"),
    ] {
        service.get(&format!("/cantor/count?time=2&{fields}")).await.is_error(422, "invalid_value", field, cause);
    }
}
