//! `visits` and `extent`, against a naive turtle and by laws at depth.

use fastrand::Rng;
use num_bigint::{BigInt, BigUint};
use serde_json::json;

use crate::support::Service;
use crate::support::turtle::random_curve;

#[tokio::test]
async fn visits_and_the_extent_are_those_of_a_naive_turtle() {
    let service = Service::start().await;
    let mut rng = Rng::with_seed(1324);
    let mut found = 0;
    for _ in 0..700 {
        let (mut request, walked) = random_curve(&mut rng);
        let extent = service.ask("/fractal/extent", request.clone()).await;
        for (name, axis, pick) in
            [("x1", 0, f64::min as fn(_, _) -> _), ("x2", 0, f64::max), ("y1", 1, f64::min), ("y2", 1, f64::max)]
        {
            let expected = walked.points.iter().map(|point| point[axis]).reduce(pick).unwrap();
            assert!((extent[name].as_str().unwrap().parse::<f64>().unwrap() - expected).abs() < 1e-8, "{request}");
        }

        let place = rng.choice(&walked.points).unwrap().map(|side| side + if rng.u8(..8) == 0 { 0.25 } else { 0.0 });
        let (within, limit) =
            (rng.choice([1e-6, 1e-6, 0.3123, 2.7123]).unwrap(), rng.choice([0, 1, 10, 5000]).unwrap());
        (request["x"], request["y"]) = (place[0].into(), place[1].into());
        (request["within"], request["limit"]) = (within.into(), limit.into());
        let is_there = |&number: &usize| (0..2).all(|axis| (walked.points[number][axis] - place[axis]).abs() <= within);
        let expected: Vec<_> = (0..walked.points.len()).filter(is_there).take(limit).map(|at| at.to_string()).collect();
        assert_eq!(service.ask("/fractal/visits", request.clone()).await["numbers"], json!(expected), "{request}");
        found += expected.len();
    }
    assert!(found > 3000, "only {found} points were found");
}

#[tokio::test]
async fn in_each_preset_at_depth_1000_the_place_of_a_point_is_visited_by_it() {
    let service = Service::start().await;
    for preset in service.get("/presets").await.json()["curves"].as_array().unwrap() {
        let curve = format!("preset={}&depth=1000&format=text", preset["name"].as_str().unwrap());
        let ask = async |question: &str, fields: &str| {
            service.get(&format!("/fractal/{question}?{curve}&{fields}")).await.text()
        };
        let steps: BigUint = ask("curve", "limit=0").await.trim().parse().unwrap();
        for number in [12345u16.into(), &steps * 1234u16 / 7919u16] {
            let point = ask("curve", &format!("skip={number}&limit=1")).await;
            let (x, y) = point.trim().split_once(' ').unwrap();
            let visits = ask("visits", &format!("x={x}&y={y}")).await;
            let visits: Vec<BigUint> = visits.split_whitespace().map(|visit| visit.parse().unwrap()).collect();
            // Only the first ten are given.
            assert!(visits.contains(&number) || visits.len() == 10 && visits[9] < number, "{curve}");
            assert_eq!(ask("curve", &format!("skip={}&limit=1", visits[0])).await, point, "{curve}");
        }
    }
}

#[tokio::test]
async fn published_places_are_exact() {
    let service = Service::start().await;
    let text = async |path: &str| service.get(&format!("/fractal/{path}&format=text")).await.text();
    // hihoCoder 1324, which counts from 1.
    assert_eq!(text("visits?preset=hilbert-curve&depth=3&x=5&y=0").await, "59\n");
    assert_eq!(text("visits?preset=hilbert-curve&depth=3&x=8&y=0").await, "\n");
    assert_eq!(text("visits?preset=koch-snowflake&depth=20&x=0&y=0&within=0").await, "0 3298534883328\n");
    // OEIS A362566.
    let sides: Vec<i64> = text("extent?preset=dragon-curve&depth=33")
        .await
        .split_whitespace()
        .map(|side| side.parse().unwrap())
        .collect();
    assert_eq!((sides[1] - sides[0]) * (sides[3] - sides[2]), 14_316_361_046);
    let last = (BigInt::from(1) << 1000) - 1;
    assert_eq!(text("extent?preset=hilbert-curve&depth=1000&heading=180").await, format!("-{last} 0 -{last} 0\n"));
}

#[tokio::test]
async fn a_coordinate_is_a_decimal_or_an_integer_in_any_spelling() {
    let service = Service::start().await;
    let path = "/fractal/visits?rule=F:FF&start=F&angle=90&heading=180&depth=1000&y=-0.0&format=text";
    for x in [
        "-1000",
        "-1e3",
        "-1000.000",
        "-1.0E%2B03",
        "%E2%88%921000",
        "-10^3",
        "-2^10%2B24",
        "2^4-1016",
        "-999.9999995",
        "-100000e-2",
    ] {
        assert_eq!(service.get(&format!("{path}&x={x}")).await.text(), "1000\n", "{x}");
    }
    // The edge of the box belongs to it.
    assert_eq!(service.get(&format!("{path}&x=-2.5&within=0.5")).await.text(), "2 3\n");
    for (fields, field, cause) in [
        ("x=1,5", "x", "a number"),
        ("x=--1", "x", "a number"),
        ("x=0&within=-1", "within", "negative"),
        ("", "x", "missing"),
    ] {
        service.get(&format!("{path}&{fields}")).await.is_error(422, "invalid_value", field, cause);
    }
    service.get(&format!("{path}&x=1e-999999999")).await.is_error(422, "limit_exceeded", "x", "digits");
}

#[tokio::test]
async fn places_can_be_asked_in_a_batch() {
    let service = Service::start().await;
    let visits =
        json!({ "preset": "hilbert-curve", "vary": "depth,x,y", "values": "3 5 0\n3 -1 0\n4 0 4.0", "format": "text" });
    assert_eq!(service.post("/batch/fractal/visits", visits.to_string()).await.text(), "59\n\n58\n");
    let extents = json!({ "preset": "dragon-curve", "vary": "depth,heading", "values": [[16, 0], [16, 90], [0, 90]], "format": "text" });
    let expected = "-85 298 -170 85\n-85 170 -85 298\n0 0 0 1\n";
    assert_eq!(service.post("/batch/fractal/extent", extents.to_string()).await.text(), expected);
}
