//! The points of a curve, against a naive turtle and by laws at depth.

#![expect(clippy::cast_precision_loss, reason = "geometry")]

use fastrand::Rng;
use num_bigint::{BigInt, BigUint};
use serde_json::{Value, json};

use crate::support::Service;
use crate::support::turtle::{distance, point, random_curve};

#[tokio::test]
async fn points_are_those_of_a_naive_turtle() {
    let service = Service::start().await;
    let mut rng = Rng::with_seed(220);
    let mut compared = 0;
    for _ in 0..600 {
        let (mut request, walked) = random_curve(&mut rng);
        let skip = rng.usize(..walked.points.len() + 2) * rng.usize(..2);
        let limit = rng.usize(..60);
        request["skip"] = skip.into();
        request["limit"] = limit.into();
        let answer = service.ask("/fractal/curve", request.clone()).await;
        assert_eq!(answer["steps"], (walked.points.len() - 1).to_string(), "{request}");
        assert!(distance(point(&answer["end"]), *walked.points.last().unwrap()) < 1e-8, "{request}");
        let points: Vec<_> = answer["points"].as_array().unwrap().iter().map(point).collect();
        let expected: Vec<_> = walked.points.iter().skip(skip).take(limit).collect();
        assert_eq!(points.len(), expected.len(), "{request}");
        assert!(points.iter().zip(expected).all(|(&one, &two)| distance(one, two) < 1e-8), "{request}");
        compared += points.len();
    }
    assert!(compared > 3000, "only {compared} points were compared");
}

#[tokio::test]
async fn published_points_are_exact() {
    let service = Service::start().await;
    let ask = async |query: &str| service.get(&format!("/fractal/curve?{query}")).await;
    let euler = "rule=a:aRbFR,b:LFaLb&start=Fa&turtle=L:left,R:right&angle=90&heading=90&depth=10&skip=500&limit=1";
    let expected = json!({ "steps": "1024", "end": { "x": "32", "y": "0" }, "points": [{ "x": "18", "y": "16" }] });
    assert_eq!(ask(euler).await.json(), expected);
    assert_eq!(ask("preset=dragon-curve&depth=30&skip=1e9&limit=1&format=text").await.text(), "9648 -31504\n");
    assert_eq!(ask("preset=koch-snowflake&depth=1000").await.json()["end"], json!({ "x": "0", "y": "0" }));
    assert_eq!(ask("preset=hilbert-curve&depth=3&limit=0&format=text").await.text(), "63\n");
    assert_eq!(ask("rule=X:[F],F:F-F&start=XF&depth=1&angle=90").await.json()["end"], json!({ "x": "1", "y": "-1" }));
    // The peak of the Koch curve is at half its width, and √3/6 of it high.
    let peak = ask("rule=F:F%2BF--F%2BF&start=F&angle=60&depth=40&skip=2^79&limit=1&format=text").await.text();
    assert_eq!(peak, "6078832729528464400.5 3509615712751966468.445669427\n");
}

fn billionths(coordinate: &Value) -> BigInt {
    let text = coordinate.as_str().unwrap();
    let (whole, fraction) = text.split_once('.').unwrap_or((text, ""));
    format!("{whole}{fraction:0<9}").parse().unwrap()
}

#[tokio::test]
async fn at_depth_1000_neighbours_are_one_apart_and_the_last_point_is_the_end() {
    let service = Service::start().await;
    for (rule, start, angle) in [
        ("F:F+F--F+F", "F", "85"),
        ("X:X+YF+,Y:-FX-Y", "FX", "90"),
        ("F:F-G--G+F++FF+G-,G:+F-GG--G-F++F+G", "F", "60"),
        ("F:F+G+,G:F-GF", "G", "360/7"),
        ("F:,X:-FX++FY-,Y:+FX--FY+", "FX", "45"),
    ] {
        let mut request = json!({ "rule": rule, "start": start, "angle": angle, "heading": "12.3", "depth": 1000 });
        let steps: BigUint =
            service.ask("/fractal/curve", request.clone()).await["steps"].as_str().unwrap().parse().unwrap();
        assert!(steps.bits() >= 1000);
        // The middle is where the highest symbols meet.
        for skip in [&steps / 2u8 - 5u8, &steps / 7u8, &steps - 9u8] {
            request["skip"] = skip.to_string().into();
            let answer = service.ask("/fractal/curve", request.clone()).await;
            let points = answer["points"].as_array().unwrap();
            assert_eq!(points.len(), 10);
            for pair in points.windows(2) {
                let [x, y] = ["x", "y"].map(|axis| billionths(&pair[1][axis]) - billionths(&pair[0][axis]));
                let [x, y] = [x, y].map(|length| i64::try_from(length).unwrap() as f64);
                assert!((x.hypot(y) - 1e9).abs() < 2.0, "{rule}: {x}, {y}");
            }
            assert_eq!(points[9] == answer["end"], skip == &steps - 9u8, "{rule}");
        }
    }
}

/// Up to four points are found by leaps, and more by a walk through every level.
#[tokio::test]
async fn a_single_deep_point_is_the_first_of_a_longer_list() {
    let service = Service::start().await;
    let mut rng = Rng::with_seed(1000);
    let mut long_curves = 0;
    for _ in 0..150 {
        let mut block =
            |least| (0..rng.usize(least..8)).map(|_| char::from(rng.choice(*b"ABFAB+-|f").unwrap())).collect();
        let mut rule = || {
            let [a, b, f, left]: [String; 4] = [block(3), block(0), block(1), block(0)];
            json!({ "A": a + "F", "B": b, "F": f, "f": "f", "+": "+".to_owned() + &left, "-": "-", "|": "|" })
        };
        let rules = [rule(), rule()];
        let mut request = match rng.u8(..3) {
            0 => json!({ "rules": rules }),
            1 => json!({ "rule": rules[0], "then": rules[1] }),
            _ => json!({ "rule": rules[0] }),
        };
        request["start"] = "A+FB".into();
        request["depth"] = rng.u32(32..200).into();
        request["angle"] = rng.choice([90, -90, 180]).into();
        request["heading"] = (90 * rng.u32(..4)).into();
        request["limit"] = 5.into();
        let steps: BigUint =
            service.ask("/fractal/curve", request.clone()).await["steps"].as_str().unwrap().parse().unwrap();
        long_curves += usize::from(steps.bits() > 62);
        // The steps of the start's first symbol end at a seam of every level.
        let mut first = request.clone();
        first["start"] = "A".into();
        let seam: BigUint = service.ask("/fractal/curve", first).await["steps"].as_str().unwrap().parse().unwrap();
        for skip in [0u8.into(), &steps * rng.u64(..) / u64::MAX, &steps >> 40, seam, &steps + 1u8] {
            request["skip"] = (skip.max(2u8.into()) - 2u8).to_string().into();
            request["limit"] = 5.into();
            let mut expected = service.ask("/fractal/curve", request.clone()).await;
            expected["points"].as_array_mut().unwrap().truncate(3);
            request["limit"] = 3.into();
            assert_eq!(service.ask("/fractal/curve", request.clone()).await, expected, "{request}");
        }
    }
    assert!(long_curves > 100, "only {long_curves} curves were long");
}

#[tokio::test]
async fn what_a_turtle_cannot_walk_is_refused_with_the_cause() {
    let service = Service::start().await;
    for (query, field, cause) in [
        ("rule=F:F[-F&start=F&angle=9", "rule", "do not pair up in the block of 'F'"),
        ("rule=F:F]-F[&start=F&angle=9", "rule", "do not pair up in the block of 'F'"),
        ("rule=F:F-F&start=F]&angle=9", "start", "do not pair up"),
        ("rule=F:[F]F,[:[F&start=F&angle=9", "rule", "changes '['"),
        ("rule=F:F@F,@:@&start=F&angle=9", "turtle", "no command for '@'"),
        ("rule=F:F@F&start=F&angle=9", "rule", "'@'"),
        ("rule=F:&start=F&angle=9", "rule", "the word is empty"),
        ("preset=vicsek&angle=9", "preset", "several rows"),
        ("rule=F:FF&start=F/F&angle=9", "start", "several rows"),
        ("rule=F:F-F&start=F", "angle", "is missing"),
        ("preset=dragon-curve&angle=pi/2", "angle", "must be degrees"),
        ("preset=dragon-curve&angle=1/0", "angle", "must be degrees"),
        ("preset=dragon-curve&heading=22,5", "heading", "must be degrees"),
        ("preset=dragon-curve&turtle=X:jump", "turtle", "one of draw, move"),
        ("preset=dragon-curve&width=9", "width", "only with format png or svg"),
        ("preset=dragon-curve&r1=0", "r1", "not a field"),
        ("preset=dragon-curve&format=png&colors=X:red", "colors", "does not draw"),
        ("preset=dragon-curve&format=png&skip=4", "skip", "would be blank"),
        ("preset=dragon-curve&format=svg&limit=1", "limit", "would be blank"),
        ("preset=dragon-curve&gradient=rainbow", "gradient", "only with format png or svg"),
        ("preset=dragon-curve&format=png&gradient=red", "gradient", "2 to 16 colours"),
        ("preset=dragon-curve&format=png&gradient=red,none", "gradient", "no colour"),
        ("preset=dragon-curve&format=png&colors=F:none", "colors", "the colour none"),
        ("preset=dragon-curve&format=png&skip=9&mark=9", "skip", "past the last point"),
        ("preset=dragon-curve&format=png&gradient=[255,128,100]", "gradient", "in quotes"),
        ("preset=dragon-curve&format=png&gradient=rainbow&colors=F:red", "gradient", "comes with colors"),
        ("preset=dragon-curve&format=png&background=plaid", "background", "a colour is"),
        ("preset=dragon-curve&format=png&thickness=0", "thickness", "over 0"),
        ("preset=dragon-curve&format=png&x1=0&x2=1&y1=0", "y2", "give all of"),
        ("preset=dragon-curve&format=png&x1=1&x2=1&y1=0&y2=1", "x1", "less than x2"),
        ("preset=dragon-curve&format=png&x1=0&x2=1&y1=0&y2=-0.5", "y1", "less than y2"),
        ("preset=dragon-curve&format=png&x1=0&x2=1e-10&y1=0&y2=1", "x2", "at least"),
        ("preset=dragon-curve&format=png&x1=0,5&x2=1&y1=0&y2=1", "x1", "must be a number"),
        ("rule=A:A-B,B:A&start=A&angle=60&format=png", "turtle", "as in turtle=A:draw"),
    ] {
        service.get(&format!("/fractal/curve?depth=2&{query}")).await.is_error(422, "invalid_value", field, cause);
    }
    for (query, field) in
        [("depth=1001", "depth"), ("depth=9&limit=1e6", "limit"), ("depth=9&format=png&width=1e9", "width")]
    {
        service.get(&format!("/fractal/curve?preset=dragon-curve&{query}")).await.is_error(
            422,
            "limit_exceeded",
            field,
            "limit",
        );
    }
    assert_eq!(service.get("/solid/curve").await.status, 404);
}

#[tokio::test]
async fn a_curves_preset_is_its_listed_rule_in_every_question() {
    let service = Service::start().await;
    let presets = service.get("/presets").await.json();
    assert_eq!(presets["curves"].as_array().unwrap().len(), 9);
    for curve in presets["curves"].as_array().unwrap() {
        let by_name = json!({ "preset": curve["name"], "depth": 3 });
        let mut by_rule = json!({ "rule": curve["rule"], "start": curve["start"], "depth": 3 });
        assert_eq!(
            service.ask("/fractal/region", by_name.clone()).await,
            service.ask("/fractal/region", by_rule.clone()).await
        );
        by_rule["angle"] = curve["angle"].clone();
        assert_eq!(service.ask("/fractal/curve", by_name).await, service.ask("/fractal/curve", by_rule).await);
    }
}
