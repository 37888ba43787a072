//! The points of a curve, against a naive turtle and by laws at depth, and its pictures.

#![expect(clippy::cast_precision_loss, clippy::cast_possible_truncation, clippy::cast_sign_loss, reason = "geometry")]

use std::process::Command;

use fastrand::Rng;
use num_bigint::{BigInt, BigUint};
use serde_json::{Value, json};

use crate::support::process::Scratch;
use crate::support::word::{Rule, words};
use crate::support::{Picture, Service};

type Point = [f64; 2];

/// What a naive turtle makes of a word.
struct Walked {
    points: Vec<Point>,
    /// For each step, where it began if it drew.
    drawn_from: Vec<Option<Point>>,
}

fn walk(word: &str, angle: f64, mut heading: f64) -> Walked {
    let mut walked = Walked { points: vec![[0.0; 2]], drawn_from: Vec::new() };
    let mut at = [0.0; 2];
    let mut saved = Vec::new();
    for symbol in word.chars() {
        match symbol {
            'F' | 'G' | 'f' => {
                walked.drawn_from.push((symbol != 'f').then_some(at));
                let (sine, cosine) = heading.to_radians().sin_cos();
                at = [at[0] + cosine, at[1] + sine];
                walked.points.push(at);
            }
            '+' => heading += angle,
            '-' => heading -= angle,
            '|' => heading += 180.0,
            '[' => saved.push((at, heading)),
            ']' => (at, heading) = saved.pop().unwrap(),
            _ => {}
        }
    }
    walked
}

fn random_block(rng: &mut Rng, nesting: usize) -> String {
    let item = |rng: &mut Rng| match rng.u8(..8) {
        0 if nesting > 0 => format!("[{}]", random_block(rng, nesting - 1)),
        _ => rng.choice("FFFGfXXY++--|".chars().collect::<Vec<_>>()).unwrap().to_string(),
    };
    (0..rng.usize(..7)).map(|_| item(rng)).collect()
}

/// A request, and what a naive turtle makes of it.
fn random_curve(rng: &mut Rng) -> (Value, Walked) {
    let keys = ["X", "FX", "FGXY", "fFXY"][rng.usize(..4)];
    let rule = |rng: &mut Rng| -> Rule { keys.chars().map(|key| (key, random_block(rng, 2))).collect() };
    let rules: Vec<_> = (0..rng.usize(1..3)).map(|_| rule(rng)).collect();
    let start = format!("+X{}F", random_block(rng, 1));
    let built = words(&rules, &start, rng.usize(..12), 5000);
    let angles = [
        ("90", 90.0),
        ("60", 60.0),
        ("22.5", 22.5),
        ("360/7", 360.0 / 7.0),
        ("-25.7", -25.7),
        ("0", 0.0),
        ("3/0.04", 75.0),
        ("400", 400.0),
    ];
    let [(angle, degrees), (heading, facing)] = [(); 2].map(|()| rng.choice(angles).unwrap());
    let request =
        json!({ "rules": rules, "start": start, "depth": built.len() - 1, "angle": angle, "heading": heading });
    (request, walk(built.last().unwrap(), degrees, facing))
}

fn point(value: &Value) -> Point {
    ["x", "y"].map(|axis| value[axis].as_str().unwrap().parse().unwrap())
}

fn distance(one: Point, two: Point) -> f64 {
    (one[0] - two[0]).hypot(one[1] - two[1])
}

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

/// How dark the pixel is, from 0 to 255.
fn darkness(picture: &Picture, [x, y]: Point) -> u8 {
    255 - picture.palette[3 * usize::from(picture.pixels[y as usize * picture.size.1 + x as usize])]
}

#[tokio::test]
async fn a_picture_has_ink_where_the_naive_turtle_drew_and_nowhere_else() {
    const SIDE: f64 = 200.0;
    let service = Service::start().await;
    let mut rng = Rng::with_seed(1968);
    let mut drawn = 0;
    for _ in 0..150 {
        let (mut request, walked) = random_curve(&mut rng);
        let skip = rng.usize(..walked.points.len()) * rng.usize(..2);
        let limit = if rng.bool() { 9999 } else { rng.usize(2..200) };
        let steps = walked.drawn_from.iter().zip(&walked.points[1..]).skip(skip).take(limit - 1);
        let strokes: Vec<_> = steps.filter_map(|(from, &to)| Some([(*from)?, to])).collect();
        let query = format!("format=png&width={SIDE}&skip={skip}&limit={limit}");
        let reply = service.post(&format!("/fractal/curve?{query}"), request.to_string()).await;
        request["query"] = query.into();
        if strokes.is_empty() {
            assert!(reply.problem()["detail"].as_str().unwrap().contains("would be blank"), "{request}");
            continue;
        }
        let picture = Picture::decode(reply.bytes());
        let bound = |axis: usize, pick: fn(f64, f64) -> f64| {
            strokes.as_flattened().iter().map(|point| point[axis]).reduce(pick).unwrap()
        };
        let [least, most] = [f64::min, f64::max].map(|pick| [bound(0, pick), bound(1, pick)]);
        let scale = 0.92 * SIDE / (most[0] - least[0]).max(most[1] - least[1]);
        let size = [picture.size.1 as f64, picture.size.0 as f64];
        let place = |point: Point| {
            [0, 1]
                .map(|axis| size[axis] / 2.0 + [scale, -scale][axis] * (point[axis] - least[axis].midpoint(most[axis])))
        };
        assert!(
            (0..2).all(|axis| (size[axis] - scale * (most[axis] - least[axis]) - 0.08 * SIDE).abs() < 2.0),
            "{request}"
        );

        // Each pixel within 3 of a stroke may have ink, and of those within 1 of a stroke's point some must.
        let mut may_have_ink = vec![false; picture.pixels.len()];
        for &[from, to] in &strokes {
            let samples = scale.ceil() as usize;
            for sample in 0..=samples {
                let [x, y] =
                    place([0, 1].map(|axis| from[axis] + (to[axis] - from[axis]) * sample as f64 / samples as f64))
                        .map(f64::floor);
                let around = |reach: i8| {
                    (-reach..=reach).flat_map(move |down| {
                        (-reach..=reach).map(move |right| [x + f64::from(right), y + f64::from(down)])
                    })
                };
                assert!(around(1).any(|pixel| darkness(&picture, pixel) > 128), "{request} has no ink at {x}, {y}");
                around(3).for_each(|[x, y]| may_have_ink[y as usize * picture.size.1 + x as usize] = true);
            }
        }
        let stray = picture.pixels.iter().zip(may_have_ink).position(|(&pixel, may)| pixel > 0 && !may);
        assert_eq!(stray, None, "{request} of {:?}", picture.size);
        drawn += 1;
    }
    assert!(drawn > 100, "only {drawn} pictures were drawn");
}

#[tokio::test]
async fn a_deep_picture_is_that_of_a_shallower_curve_of_the_same_shape() {
    let service = Service::start().await;
    let picture = async |query: &str| {
        Picture::decode(service.get(&format!("/fractal/curve?format=png&width=300&{query}")).await.bytes())
    };
    // Eight levels turn the dragon full circle. Its first 2^24 steps are the dragon at depth 24.
    let shallow = picture("preset=dragon-curve&depth=24").await;
    for query in ["preset=dragon-curve&depth=1000", "preset=dragon-curve&depth=1000&limit=2^24+1"] {
        let deep = picture(query).await;
        assert_eq!(deep.size, shallow.size);
        let differing =
            deep.colours().iter().zip(shallow.colours()).filter(|&(one, two)| one.abs_diff(two) > 128).count();
        assert!(differing < deep.pixels.len() / 100, "{query}: {differing}");
    }
    // Far along the curve, a stretch of a few steps is still sharp.
    let near = picture("preset=koch-snowflake&depth=2&limit=5").await;
    assert!(picture("preset=koch-snowflake&depth=1000&skip=4^999&limit=5&heading=-60").await.pixels == near.pixels);
}

#[tokio::test]
async fn each_symbol_that_draws_has_its_colour() {
    let service = Service::start().await;
    let path = "/fractal/curve?rule=F:F-G,G:G-F&start=F&depth=4&angle=70&colors=F:red,G:00f&format=";
    let pixels = Picture::decode(service.get(&format!("{path}png")).await.bytes()).colours();
    assert!([[255, 0, 0], [0, 0, 255], [255; 3]].iter().all(|colour| pixels.as_chunks().0.contains(colour)));
    let svg = service.get(&format!("{path}svg")).await.text();
    assert_eq!(svg.matches("<path stroke=\"#ff0000\"").count() + svg.matches("<path stroke=\"#0000ff\"").count(), 2);
    assert!(!service.get(&format!("{}svg", path.replace("00f", "none"))).await.text().contains("#0000"));
}

#[tokio::test]
async fn an_svg_that_would_be_too_long_is_made_coarser_and_then_refused() {
    let service = Service::start().await;
    let path = "/fractal/curve?preset=fractal-plant&depth=1000&format=svg";
    assert!(service.get(path).await.bytes().len() < 10_000_000);
    service.get(&format!("{path}&width=9000")).await.is_error(422, "limit_exceeded", "width", "SVG would pass");
}

#[tokio::test]
#[ignore = "needs rsvg-convert on PATH"]
async fn an_svg_opens_and_shows_what_the_png_does() {
    let service = Service::start().await;
    let scratch = Scratch::new();
    for query in
        ["preset=fractal-plant&depth=5", "preset=koch-snowflake&depth=1000", "preset=dragon-curve&depth=1000&width=500"]
    {
        let file = scratch.0.join("curve.svg");
        std::fs::write(&file, service.get(&format!("/fractal/curve?{query}&format=svg")).await.bytes()).unwrap();
        let output = Command::new("rsvg-convert").arg(&file).output().unwrap();
        assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
        let mut reader = png::Decoder::new(std::io::Cursor::new(output.stdout)).read_info().unwrap();
        let mut rendered = vec![0; reader.output_buffer_size().unwrap()];
        let samples = reader.next_frame(&mut rendered).unwrap().color_type.samples();
        let ours = Picture::decode(service.get(&format!("/fractal/curve?{query}&format=png")).await.bytes()).colours();
        assert_eq!(rendered.len() / samples, ours.len() / 3);
        let pairs = || rendered.iter().step_by(samples).zip(ours.iter().step_by(3));
        let differing = pairs().filter(|(one, two)| one.abs_diff(**two) > 128).count();
        assert!(50 * differing < pairs().filter(|(_, ours)| **ours < 128).count(), "{query}: {differing}");
    }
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
async fn a_small_budget_draws_a_curve_that_retraces_itself_but_no_large_picture() {
    let service = Service::with("--max-work-steps 100000000").await;
    let reply =
        service.get("/fractal/curve?rule=F:F%2BF%2BF%2BF%2BF&start=F&angle=90&depth=30&format=png&width=300").await;
    assert_eq!(Picture::decode(reply.bytes()).size, (300, 300));
    let large = service.get("/fractal/curve?preset=dragon-curve&depth=30&format=png&width=3000").await;
    large.is_error(422, "limit_exceeded", "width", "too many pixels");
    assert!(large.advised("width") > 300);
}

#[tokio::test]
async fn a_curves_preset_is_its_listed_rule_in_every_question() {
    let service = Service::start().await;
    let presets = service.get("/presets").await.json();
    assert_eq!(presets["curves"].as_array().unwrap().len(), 4);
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

#[tokio::test]
async fn a_marked_point_has_a_ring_around_it() {
    let service = Service::start().await;
    // With its margin, this picture has 92 pixels to a step, and the points (0, 0) and (0, 10) at opposite ends.
    let square = "/fractal/curve?rule=F:FF&start=FFFFF%2BFFFFF%2BFFFFF&angle=90&depth=1&format=png";
    for (fields, centre) in [("mark=0", [40, 960]), ("mark=12", [960, 776]), ("skip=5&mark=30", [40, 40])] {
        let picture = Picture::decode(service.get(&format!("{square}&{fields}")).await.bytes());
        let colours = picture.colours();
        let ring: Vec<_> = (0..).zip(colours.chunks(3)).filter(|(_, rgb)| *rgb == [0xe8, 0x59, 0x0c]).collect();
        let mean =
            |coordinate: fn(usize) -> usize| ring.iter().map(|&(at, _)| coordinate(at)).sum::<usize>() / ring.len();
        let found = [mean(|at| at % 1000), mean(|at| at / 1000)];
        assert!(found[0].abs_diff(centre[0]) <= 1 && found[1].abs_diff(centre[1]) <= 1, "{fields}: {found:?}");
    }
    // The picture grows to hold a point that only moves have led to.
    let moved = service.get("/fractal/curve?rule=F:F&start=F%2BFffff&depth=0&angle=90&mark=6&format=png").await;
    assert!(Picture::decode(moved.bytes()).colours().as_chunks().0.contains(&[0xe8, 0x59, 0x0c]));
    for fields in ["mark=31", "skip=5&mark=4", "limit=5&mark=5", "mark=1e99"] {
        service.get(&format!("{square}&{fields}")).await.is_error(422, "invalid_value", "mark", "not in the picture");
    }
}
