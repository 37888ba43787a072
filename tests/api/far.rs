//! Depths past `--max-depth`: `mod`, the corner, and numbers as statements print them.

use num_bigint::BigUint;
use serde_json::json;

use crate::support::Service;

const FIBONACCI: &str = "rule=a:b,b:ba&start=a";

/// A prefix, its fields but for the depth's value, a pattern, and a window within the grid at depth 3.
const FRACTALS: [(&str, &str, &str, &str); 7] = [
    ("carpet", "s", "00/01", "r1=2&r2=20&c2=26"),
    ("cantor", "time", "X.X", "r2=26&c1=1&c2=9"),
    ("fractal", "preset=fibonacci&depth", "010", "c2=4"),
    ("fractal", "rule=A:BC,B:CA,C:AB&start=CB&depth", "AB", "c1=3&c2=15"),
    ("fractal", "masks=[%22XXX/X.X/.XX%22,%22XX/X.%22]&depth", "X/X", "r2=17&c2=11"),
    ("solid", "preset=menger-sponge&depth", "X//X", "z1=4&z2=4&r2=8&c2=26"),
    ("solid", "mask=XX./..X//X../.XX&depth", "X.", "z1=7&z2=7&r2=7&c2=20"),
];

#[tokio::test]
async fn published_answers() {
    let service = Service::start().await;
    let abc = "/fractal/region?rule=A:BC,B:CA,C:AB&start=CBBAACCCCC";
    let cases = [
        // The dust has 4^t cells.
        ("/cantor/count?time=1e18&pattern=X&mod=1e9+7".into(), "80065005"),
        // OEIS A016185 is 9^n - 8^n.
        ("/fractal/count?preset=sierpinski-carpet&depth=10^100&pattern=.&mod=2^63".into(), "1"),
        // AtCoder ABC242 D, sample 2, which counts letters from 1.
        (format!("{abc}&depth=57530144230160008&c1=659279164847814846&c2=659279164847814846"), "A"),
        (format!("{abc}&depth=29622990657296329&c1=861239705300265163&c2=861239705300265163"), "A"),
        // Codeforces 177G2, the sample.
        (format!("/fractal/count?{FIBONACCI}&depth=5&pattern=ab&mod=1e9+7"), "3"),
        (format!("/fractal/count?{FIBONACCI}&depth=5&pattern=aba&mod=1e9+7"), "1"),
    ];
    for (path, answer) in cases {
        assert_eq!(service.get(&format!("{path}&format=text")).await.text().trim_end(), answer, "{path}");
    }
}

#[tokio::test]
async fn a_remainder_is_the_exact_counts_on_either_side_of_the_limit() {
    let service = Service::start().await;
    let shallow = Service::with("--max-depth 3").await;
    let count = async |service: &Service, path: &str| {
        service.get(path).await.json()["count"].as_str().unwrap().parse::<BigUint>().unwrap()
    };
    for (prefix, fields, pattern, window) in FRACTALS {
        for (depth, window) in [(3, ""), (4, ""), (5, ""), (301, ""), (3, window), (301, window)] {
            let path = format!("/{prefix}/count?{fields}={depth}&pattern={pattern}&{window}");
            let exact = count(&service, &path).await;
            for modulus in [2, 360, 1_000_000_007, 1u64 << 63] {
                assert_eq!(count(&shallow, &format!("{path}&mod={modulus}")).await, &exact % modulus, "{path}");
            }
        }
    }
}

#[tokio::test]
async fn a_corner_answers_as_the_whole_grid_does_in_every_format() {
    let service = Service::start().await;
    let shallow = Service::with("--max-depth 3").await;
    for (prefix, fields, pattern, window) in FRACTALS {
        let pattern = format!("pattern={pattern}");
        let questions = [
            ("region", "", &["json", "text", "npy", "png", "svg"][..]),
            ("count", &pattern, &["json", "text"]),
            ("find", &pattern, &["json", "text"]),
            ("census", "height=1&width=2", &["json", "text"]),
            ("density", "height=1&width=3", &["json", "text", "npy", "png"]),
        ];
        for (question, more, formats) in questions {
            for (format, depth) in formats.iter().flat_map(|format| [4, 200, 201].map(|depth| (format, depth))) {
                let path = format!("/{prefix}/{question}?{fields}={depth}&{window}&format={format}&{more}");
                assert_eq!(shallow.get(&path).await.bytes(), service.get(&path).await.bytes(), "{path}");
            }
        }
    }
}

#[tokio::test]
async fn numbers_are_read_as_statements_print_them() {
    let service = Service::start().await;
    let expected = json!({ "count": "80065005" });
    for query in ["time=10^18&mod=10^9+%2B+7", "time=10**18&mod=1e9%2B7", "time=1000000000000000000&mod=1000000007"] {
        assert_eq!(service.get(&format!("/cantor/count?pattern=X&{query}")).await.json(), expected, "{query}");
    }
    for body in [r#"{"time":1e18,"pattern":"X","mod":"1e9+7"}"#, "time=1e18&pattern=X&mod=1e9+7"] {
        assert_eq!(service.post("/cantor/count", body).await.json(), expected, "{body}");
    }
    assert_eq!(service.post("/carpet/region", "1e18 3 1 1 1 0 8").await.text(), "010010010\n");
    for rounded in ["1e%2B18", "1e+18", "1.0e18"] {
        let reply = service.get(&format!("/cantor/count?pattern=X&mod=7&time={rounded}")).await;
        reply.is_error(422, "invalid_value", "time", "probably been rounded");
    }
}

#[tokio::test]
async fn any_other_far_question_is_told_the_two_cases() {
    let service = Service::start().await;
    let cases = [
        ("/cantor/count?time=1001&pattern=X", "time"),
        ("/cantor/count?time=1e100+1&pattern=X&mod=7", "time"),
        ("/cantor/count?time=1e18&pattern=X&mod=7&r1=1", "time"),
        ("/cantor/series?time=1e18&pattern=X", "time"),
        ("/carpet/region?s=1e18&r2=2", "s"),
        ("/carpet/region?s=1e18&r1=3^1000&r2=3^1000&c2=0", "s"),
        ("/fractal/density?preset=vicsek&depth=1e18&width=3", "depth"),
        ("/solid/region?preset=menger-sponge&depth=1e18&r2=1&c2=1", "depth"),
    ];
    for (path, field) in cases {
        let reply = service.get(path).await;
        reply.is_error(422, "limit_exceeded", field, "count with mod");
        reply.is_error(422, "limit_exceeded", field, "a window, if that ends within");
    }
    let last = service.get("/carpet/region?s=1e100&r1=3^1000-1&r2=3^1000-1&c2=2&format=text").await;
    assert_eq!(last.text(), "000\n");
}

#[tokio::test]
async fn bad_moduli_and_bounds_are_refused() {
    let service = Service::start().await;
    let cases = [
        ("/cantor/count?time=1e18&pattern=X&mod=1", "invalid_value", "mod", "at least 2"),
        ("/cantor/count?time=1e18&pattern=X&mod=2^63+1", "limit_exceeded", "mod", "2^63"),
        ("/cantor/find?time=1&pattern=X&mod=7", "invalid_value", "mod", "not a field"),
        ("/carpet/region?s=1e18&r1=5&r2=2&c2=8", "invalid_value", "r1", "more than r2, which is 2"),
        ("/carpet/region?s=1e18&r1=1e600&r2=2&c2=8", "invalid_value", "r1", "more than r2, which is 2"),
        ("/fractal/region?preset=fibonacci&depth=1e18&r2=1&c2=8", "invalid_value", "r2", "the last row"),
    ];
    for (path, code, field, detail) in cases {
        service.get(path).await.is_error(422, code, field, detail);
    }
}
