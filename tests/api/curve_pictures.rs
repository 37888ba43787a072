//! Pictures of curves, against a naive turtle and by laws at depth.

#![expect(clippy::cast_precision_loss, clippy::cast_possible_truncation, clippy::cast_sign_loss, reason = "geometry")]

use std::process::Command;

use fastrand::Rng;
use num_bigint::BigInt;
use serde_json::json;

use crate::support::process::Scratch;
use crate::support::turtle::{Point, distance, random_curve};
use crate::support::{Picture, Service};

const BUSH: &str = "rule=F:FF-[-F%2BF%2BF]%2B[%2BF-F-F]&start=F&angle=22.5";

async fn png(service: &Service, query: &str) -> Picture {
    Picture::decode(service.get(&format!("/fractal/curve?format=png&{query}")).await.bytes())
}

/// Red, green and blue for each pixel, whether or not the file has a palette, and then its opacity.
async fn true_colours(service: &Service, query: &str) -> Vec<[u8; 4]> {
    let reply = service.get(&format!("/fractal/curve?format=png&{query}")).await;
    let mut decoder = png::Decoder::new(std::io::Cursor::new(reply.bytes()));
    decoder.set_transformations(png::Transformations::ALPHA);
    let mut reader = decoder.read_info().unwrap();
    let mut samples = vec![0; reader.output_buffer_size().unwrap()];
    reader.next_frame(&mut samples).unwrap();
    samples.as_chunks().0.to_vec()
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
async fn an_svg_that_would_be_too_long_is_refused() {
    let service = Service::start().await;
    let path = "/fractal/curve?preset=hilbert-curve&depth=11&format=svg";
    assert!(service.get(path).await.bytes().len() < 100_000);
    let many_gaps = "/fractal/curve?preset=hilbert-curve&depth=11&format=svg&width=4500&thickness=1";
    service.get(many_gaps).await.is_error(422, "limit_exceeded", "width", "SVG would pass");
}

#[tokio::test]
#[ignore = "needs rsvg-convert on PATH"]
async fn an_svg_opens_and_shows_what_the_png_does() {
    let service = Service::start().await;
    let scratch = Scratch::new();
    for query in [
        "preset=fractal-plant&depth=5",
        "preset=penrose-tiling&depth=4&x1=-3&x2=9.5&y1=0&y2=4",
        "preset=koch-snowflake&depth=1000",
        "preset=dragon-curve&depth=1000&width=500",
    ] {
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
async fn a_small_budget_draws_a_curve_that_retraces_itself_but_no_large_picture() {
    let service = Service::with("--max-work-steps 100000000").await;
    let reply =
        service.get("/fractal/curve?rule=F:F%2BF%2BF%2BF%2BF&start=F&angle=90&depth=30&format=png&width=300").await;
    assert_eq!(Picture::decode(reply.bytes()).size, (300, 300));
    let large = service.get("/fractal/curve?preset=dragon-curve&depth=30&format=png&width=9000").await;
    large.is_error(422, "limit_exceeded", "width", "too many pixels");
    assert!(large.advised("width") > 300);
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

fn distance_to_stroke(point: Point, [from, to]: [Point; 2]) -> f64 {
    let way = [to[0] - from[0], to[1] - from[1]];
    let along = ((point[0] - from[0]) * way[0] + (point[1] - from[1]) * way[1]).clamp(0.0, 1.0);
    distance(point, [from[0] + along * way[0], from[1] + along * way[1]])
}

#[tokio::test]
async fn a_box_shows_exactly_the_strokes_that_pass_through_it() {
    const THICKNESS: f64 = 3.0;
    let service = Service::start().await;
    let mut rng = Rng::with_seed(35);
    let mut inked = 0;
    for _ in 0..80 {
        let (request, walked) = random_curve(&mut rng);
        let steps = walked.drawn_from.iter().zip(&walked.points[1..]);
        let strokes: Vec<_> = steps.filter_map(|(from, &to)| Some([(*from)?, to])).collect();
        let side = rng.choice([0.5, 3.0, 20.0, 400.0]).unwrap();
        let [x, y] =
            rng.choice(&walked.points).unwrap().map(|middle| (100.0 * (middle - side * rng.f64())).round() / 100.0);
        let query = format!("format=png&width=40&thickness={THICKNESS}&x1={x}&x2={}&y1={y}&y2={}", x + side, y + side);
        let picture =
            Picture::decode(service.post(&format!("/fractal/curve?{query}"), request.to_string()).await.bytes());
        assert_eq!(picture.size, (40, 40));
        for (row, column) in (0..40).flat_map(|row| (0..40).map(move |column| (f64::from(row), f64::from(column)))) {
            let middle = [x + (column + 0.5) * side / 40.0, y + (39.5 - row) * side / 40.0];
            let nearest = strokes.iter().map(|&stroke| distance_to_stroke(middle, stroke)).fold(f64::MAX, f64::min);
            let (outside, darkness) = (nearest * 40.0 / side - THICKNESS / 2.0, darkness(&picture, [column, row]));
            assert!(outside < 1.3 || darkness == 0, "{request} {query} has ink at {column}, {row}");
            assert!(outside > -1.0 || darkness > 200, "{request} {query} has none at {column}, {row}");
            inked += usize::from(darkness > 0);
        }
    }
    assert!(inked > 5000, "only {inked} pixels had ink");
}

#[tokio::test]
async fn boxes_join_with_no_seam_anywhere_at_depth_1000() {
    let service = Service::start().await;
    for (preset, side) in
        [("dragon-curve", "30"), ("dragon-curve", "1e100"), ("koch-snowflake", "500"), ("hilbert-curve", "9")]
    {
        let curve = format!("preset={preset}&depth=1000");
        let point = service.get(&format!("/fractal/curve?{curve}&skip=3^600&limit=1&format=text")).await.text();
        let middle: Vec<BigInt> =
            point.split(' ').map(|side| side.trim().split('.').next().unwrap().parse().unwrap()).collect();
        let side: BigInt = side.replace("e100", &"0".repeat(100)).parse().unwrap();
        let tile = async |from: i8, to: i8, width: u8| {
            let ([x1, x2], y1) = ([from, to].map(|tiles| &middle[0] + &side * tiles), &middle[1] - &side / 2);
            png(&service, &format!("{curve}&x1={x1}&x2={x2}&y1={y1}&y2={}&width={width}&thickness=2", &y1 + &side))
                .await
        };
        let (left, right, both) = (tile(-1, 0, 100).await, tile(0, 1, 100).await, tile(-1, 1, 200).await);
        let joined =
            left.pixels.chunks(100).zip(right.pixels.chunks(100)).flat_map(|(left, right)| [left, right].concat());
        assert!(both.pixels.iter().any(|&shade| shade > 0) && both.pixels.iter().copied().eq(joined), "{preset}");
    }
}

#[tokio::test]
async fn a_filled_area_is_flat() {
    let service = Service::start().await;
    let thin = "preset=peano-curve&depth=1000&thickness=0.5";
    for query in
        ["preset=hilbert-curve&depth=10", "preset=hilbert-curve&depth=12", "preset=hilbert-curve&depth=1000", thin]
    {
        let picture = png(&service, query).await;
        let inside = (42..958).flat_map(|y| (42..958).map(move |x| [f64::from(x), f64::from(y)]));
        assert_eq!(inside.filter(|&pixel| darkness(&picture, pixel) < 255).count(), 0, "{query}");
    }
    let deep_inside = png(&service, &format!("{BUSH}&depth=1000&x1=2^1000&x2=2^1000%2B9&y1=0&y2=9&width=99")).await;
    assert!(deep_inside.colours().iter().all(|&value| value == 0));
}

#[tokio::test]
async fn a_gradient_goes_by_number_and_later_strokes_lie_on_top() {
    let service = Service::start().await;
    let line = "rule=F:FF&angle=90&depth=1000&gradient=red,lime,blue&thickness=4&width=200&y1=-2^992&y2=2^992&x1=0";
    let row = async |fields: &str| true_colours(&service, &format!("{line}&{fields}")).await[..200].to_vec();
    let is_near = |one: [u8; 4], two: [u8; 3]| one.iter().zip(two).all(|(one, two)| one.abs_diff(two) < 12);
    let whole = row("start=F&x2=2^1000").await;
    assert!(is_near(whole[0], [255, 0, 0]) && is_near(whole[100], [0, 255, 0]) && is_near(whole[199], [0, 0, 255]));
    // The points that are out of view count too.
    assert!(is_near(row("start=FF&x2=2^1000").await[199], [0, 255, 0]));
    assert!(is_near(row("start=FF&x2=2^1000&limit=2^1000").await[199], [0, 0, 255]));
    assert!(is_near(row("start=F|F&x2=2^1000").await[0], [0, 0, 255]));
}

#[tokio::test]
async fn the_background_is_any_colour_or_none() {
    let service = Service::start().await;
    for (fields, corner) in
        [("", [255; 4]), ("background=navy", [0, 0, 128, 255]), ("background=none", [255, 255, 255, 0])]
    {
        for colours in ["colors=F:red", "gradient=red,red"] {
            let pixels =
                true_colours(&service, &format!("preset=levy-curve&depth=4&width=90&{colours}&{fields}")).await;
            assert!(pixels[0] == corner && pixels.contains(&[255, 0, 0, 255]), "{fields} {colours}");
        }
        let svg = service.get(&format!("/fractal/curve?preset=levy-curve&depth=4&format=svg&{fields}")).await.text();
        assert_eq!(svg.contains("<rect"), corner[3] > 0);
    }
}

#[tokio::test]
async fn an_svg_draws_each_stroke_once() {
    let service = Service::start().await;
    let curve = "/fractal/curve?preset=penrose-tiling&depth=4";
    assert_eq!(service.get(&format!("{curve}&limit=0&format=text")).await.text(), "1780\n");
    let svg = service.get(&format!("{curve}&format=svg")).await.text();
    let data = svg.split(" d=\"").skip(1).map(|path| path.split_once('"').unwrap().0).collect::<String>();
    let runs = data.split('M').skip(1).map(|run| run.split_once('l').unwrap().1.replace('-', " -"));
    let numbers: Vec<f64> =
        runs.collect::<Vec<_>>().join(" ").split_whitespace().map(|side| side.parse().unwrap()).collect();
    let lengths: Vec<_> = numbers.chunks(2).map(|way| way[0].hypot(way[1])).collect();
    let step = lengths.iter().copied().fold(f64::MAX, f64::min);
    assert_eq!(lengths.iter().map(|length| (length / step).round() as usize).sum::<usize>(), 370);
}

#[tokio::test]
async fn curves_that_cross_themselves_are_drawn_at_the_default_width() {
    let service = Service::start().await;
    let spiral = "rule=X:F%2BXX&start=X&angle=137.50776405&depth=15";
    for query in [&format!("{BUSH}&depth=9"), &format!("{BUSH}&depth=1000"), spiral, "preset=penrose-tiling&depth=1000"]
    {
        let picture = png(&service, query).await;
        assert!(4 * picture.pixels.iter().filter(|&&shade| shade > 0).count() > picture.pixels.len(), "{query}");
        assert!(service.get(&format!("/fractal/curve?{query}&format=svg")).await.text().contains("<path"));
    }
    // As in most books, the first cells of each block go straight on, and so the curve grows.
    let mut rng = Rng::with_seed(67);
    for _ in 0..25 {
        let branch = |rng: &mut Rng| {
            (0..rng.usize(2..8)).map(|_| rng.choice(['F', 'F', 'X', '+', '-']).unwrap()).collect::<String>()
        };
        let block = |rng: &mut Rng, first: &str| format!("{first}[{}]F[{}]", branch(rng), branch(rng));
        let request = json!({
            "rule": { "F": block(&mut rng, "F"), "X": block(&mut rng, "F[+X]") }, "start": "X", "format": "png",
            "angle": rng.choice([20.0, 22.5, 25.7, 36.0, 45.0, 60.0, 90.0]), "depth": rng.choice([7, 12, 40]),
        });
        assert_eq!(service.post("/fractal/curve", request.to_string()).await.status, 200, "{request}");
    }
}

#[tokio::test]
async fn a_box_is_blank_where_nothing_can_draw() {
    let service = Service::start().await;
    for curve in
        ["preset=hilbert-curve&colors=F:none", "rule=f:f%2Bf&start=f&angle=90", "preset=hilbert-curve&skip=1e9"]
    {
        let query = format!("{curve}&depth=3&x1=0&x2=1&y1=0&y2=1&width=9");
        assert_eq!(png(&service, &query).await.colours(), [255; 243], "{curve}");
        assert!(!service.get(&format!("/fractal/curve?{query}&format=svg")).await.text().contains("<path"));
    }
}

#[tokio::test]
async fn a_blot_is_refused_with_a_depth_that_is_drawn() {
    let service = Service::with("--max-work-steps 300000000").await;
    let blot = service.get("/fractal/curve?rule=F:GG,G:[%2BF]F-&start=F&angle=37&depth=1000&format=png").await;
    blot.is_error(422, "limit_exceeded", "depth", "hardly grows");
    assert!(blot.advised("depth") > 4);
}
