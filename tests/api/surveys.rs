//! Density, census, series and `skip`: their fields, formats and refusals. The core's own tests check their numbers.

use num_bigint::BigUint;
use serde_json::{Value, json};

use crate::support::{Picture, Reply, Service, random_rule};

pub fn floats(reply: &Reply, shape: &str) -> Vec<f64> {
    let (head, data) = reply.bytes().split_at(128);
    assert!(String::from_utf8_lossy(head).contains(&format!("'<f8', 'fortran_order': False, 'shape': ({shape})")));
    data.as_chunks().0.iter().map(|&bytes| f64::from_le_bytes(bytes)).collect()
}

#[tokio::test]
async fn a_missing_side_follows_the_window_and_of_follows_the_fractal() {
    let service = Service::start().await;
    let cases = [
        ("/cantor/density?time=3&height=2&width=3", "16 0 16\n16 0 16\n"),
        ("/cantor/density?time=2&height=1&of=.", "65\n"),
        ("/cantor/density?time=2&height=1&of=x", "16\n"),
        ("/cantor/density?time=2&width=2&r2=6", "4 4\n2 2\n"),
        ("/cantor/density?time=2&width=2&r2=5", "4 4\n"),
        ("/fractal/density?preset=cantor-set&depth=9&width=3", "256 0 256\n"),
        ("/fractal/density?mask=.%23/%23%23&start=.%23&depth=2&height=1", "0 9\n"),
        ("/fractal/density?rule=a:ab,b:bb&start=ba&depth=2&width=2", "4 3\n"),
        ("/fractal/density?rule=a:ab,b:ac,c:db,d:dc&start=a&symbols=a:0,b:0,c:1,d:1&depth=4&width=2&of=1", "2 4\n"),
    ];
    for (path, text) in cases {
        assert_eq!(service.get(&format!("{path}&format=text")).await.text(), text, "{path}");
    }
}

#[tokio::test]
async fn shares_are_absolute_in_npy_and_relative_in_png_unless_asked() {
    let service = Service::start().await;
    let ask =
        async |query: &str| service.get(&format!("/fractal/density?mask=X./XX&depth=2&height=1&width=2&{query}")).await;
    assert_eq!(floats(&ask("format=npy").await, "1, 2"), [0.75, 0.375]);
    assert_eq!(floats(&ask("format=npy&shade=relative").await, "1, 2"), [1.0, 0.5]);
    assert_eq!(Picture::decode(ask("format=png").await.bytes()).pixels, [255, 128]);
    let picture = Picture::decode(ask("format=png&shade=absolute&scale=2&colors=X:f00,.:0000ff").await.bytes());
    assert_eq!((picture.size, &picture.pixels[4..]), ((2, 4), &[191, 191, 96, 96][..]));
    assert_eq!([0, 51, 255].map(|step| &picture.palette[3 * step..][..3]), [[0, 0, 255], [51, 0, 204], [255, 0, 0]]);
}

#[tokio::test]
async fn with_one_box_a_cell_the_picture_is_the_regions() {
    let service = Service::start().await;
    for (source, fractal) in
        [("carpet", "s=3"), ("cantor", "time=3"), ("fractal", "preset=squiral&depth=3&start=1&colors=0:c0392b")]
    {
        let colours = async |question: &str| {
            let path = format!("/{source}/{question}{fractal}&format=png&scale=3");
            Picture::decode(service.get(&path).await.bytes()).colours()
        };
        assert!(colours("density?width=27&").await == colours("region?").await, "{source}");
    }
}

#[tokio::test]
async fn the_default_budget_answers_at_depth_1000() {
    let service = Service::start().await;
    let census = service.get("/fractal/census?preset=squiral&depth=1000&height=42&width=42").await.json();
    assert_eq!(census["distinct"], "29190");
    for (path, lit) in [("/carpet/density?s=1000", 400_000..600_000), ("/cantor/density?time=1000", 10_000..40_000)] {
        let picture = Picture::decode(service.get(&format!("{path}&width=1000&format=png")).await.bytes());
        let count = picture.pixels.iter().filter(|&&step| step > 16).count();
        assert!(
            picture.size == (1000, 1000) && lit.contains(&count) && picture.pixels.contains(&255),
            "{path}: {count}"
        );
    }
    assert_eq!(
        service.get("/fractal/density?preset=thue-morse&depth=1000&height=1080&width=1920&format=png").await.status,
        200
    );
    let boxes = service.get("/carpet/density?s=1000&width=32&format=text").await.text();
    let total: BigUint = boxes.split_whitespace().map(|count| count.parse::<BigUint>().unwrap()).sum();
    assert_eq!(total, BigUint::from(8u8).pow(1000));

    let rings = BigUint::from(8u8).pow(999);
    let last = BigUint::from(3u8).pow(1000) - 3u8;
    let after = async |skip: &BigUint| {
        service.get(&format!("/carpet/find?s=1000&pattern=000/010/000&format=text&skip={skip}")).await.text()
    };
    assert_eq!(after(&(&rings - 1u8)).await, format!("{last} {last}\n"));
    assert_eq!(after(&rings).await + &after(&rings.pow(20)).await, "");
}

#[tokio::test]
async fn a_census_lists_patterns_that_can_be_sent_back() {
    let service = Service::start().await;
    let listed = service.get("/carpet/census?s=2&height=2&width=2&format=text").await.text();
    assert!(
        listed.starts_with("16 00/00\n9 00/01\n9 00/10\n9 01/00\n9 10/00\n") && listed.lines().count() == 10,
        "{listed}"
    );
    for (count, pattern) in listed.lines().map(|line| line.split_once(' ').unwrap()) {
        assert_eq!(service.get(&format!("/carpet/count?s=2&pattern={pattern}")).await.json()["count"], count);
    }
    assert_eq!(
        service.get("/carpet/census?s=1&height=4&width=1").await.json(),
        json!({ "distinct": "0", "patterns": [] })
    );
}

#[tokio::test]
async fn recurrences_formulas_and_frequencies() {
    let service = Service::start().await;
    let cases: [(_, &[_], _, _, _); 8] = [
        ("preset=cantor-dust&pattern=X...X", &["4"], 3, json!("1/4*4^n"), "0"),
        ("preset=cantor-dust&pattern=.", &["13", "-36"], 2, json!("9^n - 4^n"), "1"),
        ("preset=cantor-dust&pattern=XX", &[], 0, json!("0"), "0"),
        ("rule=0:01,1:10&start=0&pattern=011", &["1", "2"], 3, json!("1/6*2^n + 1/3*(-1)^n"), "1/6"),
        ("rule=a:bb,b:bb&start=a&pattern=a", &[], 1, json!("0"), "0"),
        ("rule=a:ab.,b:a..,.:...&start=a&pattern=a", &["1", "1"], 2, Value::Null, "0"),
        ("rule=a:ab,b:bc,c:c.,.:..&start=a&pattern=c", &["3", "-3", "1"], 3, json!("1/2*n^2 - 1/2*n"), "0"),
        ("rule=a:aa,b:bb&start=abb&pattern=b", &["2"], 1, json!("2*2^n"), "2/3"),
    ];
    for (query, coefficients, from, formula, frequency) in cases {
        let answer = service.get(&format!("/fractal/series?depth=0&{query}")).await.json();
        assert_eq!(answer["recurrence"], json!({ "coefficients": coefficients, "from": from }), "{query}");
        assert_eq!((&answer["formula"], &answer["frequency"]), (&formula, &json!(frequency)), "{query}");
    }
    let alternating = service.get("/fractal/series?rule=0:11,1:00&start=0&pattern=0").await.json();
    assert_eq!((&alternating["formula"], &alternating["frequency"]), (&json!("1/2*2^n + 1/2*(-2)^n"), &Value::Null));
    let answer = service.get("/fractal/series?preset=thue-morse&depth=1000&pattern=00/00").await.json();
    assert_eq!(answer["recurrence"], json!({ "coefficients": ["4", "5", "-20", "-4", "16"], "from": 6 }));
    assert_eq!((answer["frequency"].as_str(), answer["counts"].as_array().unwrap().len()), (Some("1/18"), 1001));
}

#[tokio::test]
async fn wrong_and_excessive_fields() {
    let service = Service::with("--max-json-cells 100").await;
    let invalid = [
        ("/cantor/density?time=1", "height", "both missing"),
        ("/cantor/density?time=1&height=0", "height", "at least 1"),
        ("/cantor/density?time=1&width=4", "width", "only 3 columns"),
        ("/cantor/density?time=1&height=99999999999999999999999", "height", "only 3 rows"),
        ("/cantor/density?time=1&height=1&of=Y", "of", "'.', 'X'"),
        ("/cantor/density?time=1&height=1&of=X&symbols=X:a", "of", "the new names"),
        ("/cantor/density?time=1&height=1&shade=relative", "shade", "only with format png or npy"),
        ("/cantor/density?time=1&height=1&format=npy&shade=dark", "shade", "absolute, relative"),
        ("/cantor/density?time=1&height=1&format=npy&scale=2", "scale", "only with format png, not npy"),
        ("/cantor/density?time=1&height=1&format=svg", "format", "json, text, png, npy"),
        ("/cantor/census?time=1&height=1", "width", "missing"),
        ("/cantor/census?time=1&height=0&width=1", "height", "at least 1"),
        ("/cantor/series?time=1&pattern=X&r1=0", "r1", "not a field"),
        ("/cantor/find?time=1&pattern=X&skip=-1", "skip", "negative"),
    ];
    for (path, field, detail) in invalid {
        service.get(path).await.is_error(422, "invalid_value", field, detail);
    }
    let excessive = [
        ("/cantor/density?time=99&height=2049", "height", "2049×2049 boxes, but the limit is 4194304"),
        ("/cantor/density?time=99&height=1&r2=0", "height", "(--max-density-boxes)"),
        ("/cantor/density?time=99&width=1000&format=png&scale=40", "scale", "scale=32"),
        ("/cantor/census?time=9&height=1&width=1&limit=100001", "limit", "--max-census-limit"),
        ("/cantor/census?time=9&height=1024&width=1025", "width", "--max-pattern-cells"),
        ("/cantor/census?time=9&height=5&width=5", "limit", "limit=4"),
        ("/cantor/region?time=8&format=svg", "time", "--max-svg-cells"),
    ];
    for (path, field, detail) in excessive {
        service.get(path).await.is_error(422, "limit_exceeded", field, detail);
    }
    assert_eq!(service.get("/cantor/census?time=9&height=1&width=2&limit=100000").await.json()["distinct"], "3");
}

#[tokio::test]
async fn what_a_refusal_says_would_fit_does() {
    let service = Service::with("--max-work-steps 20000000 --max-work-bytes 4000000").await;
    let many = json!({ "rule": random_rule(7, 3, 2), "start": "0" }).to_string();
    for (path, body) in [
        ("/carpet/density?s=1000&SIZE", ""),
        ("/carpet/density?s=30&SIZE", ""),
        ("/cantor/density?time=1000&format=png&SIZE", ""),
        ("/fractal/density?depth=200&format=npy&SIZE", &many),
        ("/fractal/census?preset=squiral&depth=1000&SIZE", ""),
        ("/fractal/census?depth=30&SIZE", &many),
    ] {
        let ask = async |height, width| {
            service.post(&path.replace("SIZE", &format!("height={height}&width={width}")), body.to_owned()).await
        };
        let refusal = ask(1000, 900).await;
        refusal.is_error(422, "limit_exceeded", "height", "(--max-work-");
        let height = refusal.advised("height");
        let width = refusal.advised("width");
        assert!(height * width > 4 && ask(height, width).await.status == 200, "{path}: {height}×{width}");
    }
    for (path, field, most) in [
        ("/fractal/census?preset=squiral&depth=1000&height=12&width=12", "limit", 9000),
        ("/carpet/series?n=64&k=2&pattern=1", "s", 1000),
    ] {
        let service = Service::with("--max-work-bytes 3000000 --max-work-steps 15000000").await;
        let refusal = service.get(&format!("{path}&{field}={most}")).await;
        refusal.is_error(422, "limit_exceeded", field, "it is answered with");
        let advice = refusal.advised(field);
        assert!(advice > 100 && service.get(&format!("{path}&{field}={advice}")).await.status == 200, "{path}");
    }
}

#[tokio::test]
async fn text_with_a_limit_of_zero_is_the_number_that_could_be_listed() {
    let service = Service::start().await;
    assert_eq!(service.get("/cantor/census?time=2&height=1&width=2&limit=0&format=text").await.text(), "3\n");
    assert_eq!(service.get("/cantor/find?time=2&pattern=X...X&limit=0&format=text").await.text(), "4\n");
}

#[tokio::test]
async fn a_share_that_a_float_cannot_hold_is_refused() {
    let service = Service::start().await;
    let ask = async |query: &str| service.get(&format!("/{query}&format=npy")).await;
    let last_share = |bytes: &[u8]| f64::from_le_bytes(*bytes.last_chunk().unwrap());
    // The dust's share is (4/9)^time. It leaves the normal floats at time 874, and has too few digits from 899 on.
    for time in [873, 898] {
        let share = last_share(ask(&format!("cantor/density?time={time}&width=1")).await.bytes());
        assert!((share.ln() - f64::from(time) * (4.0f64 / 9.0).ln()).abs() < 1e-6, "{time}");
    }
    for time in [899, 1000] {
        let refusal = ask(&format!("cantor/density?time={time}&width=1")).await;
        refusal.is_error(422, "limit_exceeded", "shade", "use shade=relative");
    }
    let relative = last_share(ask("cantor/density?time=1000&width=1&shade=relative").await.bytes());
    assert!((relative - 1.0).abs() < 1e-6);

    // A full box beside one that holds a single cell of 4^1000.
    let uneven = "fractal/density?rule=a:aa/aa,b:b./..,.:../..&start=ab&symbols=b:a&depth=1000&width=2&shade=relative";
    ask(uneven).await.is_error(422, "limit_exceeded", "shade", "format=json");
}

#[tokio::test]
async fn a_picture_is_shaded_relatively_only_if_it_would_fade() {
    let service = Service::start().await;
    for (fields, shade) in [
        ("preset=squiral", "absolute"),
        ("preset=thue-morse", "absolute"),
        ("preset=haferman", "absolute"),
        (r#"rules=["0:01,1:10","0:01,1:10","0:X,1:o"]&start=0&of=X&depth=3"#, "absolute"),
        ("preset=sierpinski-carpet&of=.", "absolute"),
        ("preset=cantor-dust", "relative"),
        ("rule=a:ab,b:ac,c:cc&start=a", "relative"),
    ] {
        let depth = if fields.contains("depth") { "" } else { "&depth=20" };
        let path = format!("/fractal/density?width=2&format=png{depth}");
        let picture = async |more: &str| service.post(&format!("{path}{more}"), fields).await.bytes().to_vec();
        let [usual, absolute, relative] =
            [picture("").await, picture("&shade=absolute").await, picture("&shade=relative").await];
        assert!(usual == *if shade == "absolute" { &absolute } else { &relative }, "{fields}");
        assert!(absolute != relative, "{fields}");
    }
}
