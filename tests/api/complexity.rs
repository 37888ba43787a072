//! `complexity` gives the published numbers of patterns, and refuses with advice.

use serde_json::{Value, json};

use crate::support::Service;

async fn distinct(service: &Service, path: &str) -> Vec<usize> {
    let answer = service.get(path).await.json();
    answer["distinct"].as_array().unwrap().iter().map(|count| count.as_str().unwrap().parse().unwrap()).collect()
}

#[tokio::test]
async fn published_complexities() {
    let service = Service::start().await;
    let rudin_shapiro = "rule=a:ab,b:ac,c:db,d:dc&start=a&symbols=a:0,b:0,c:1,d:1&depth=1000";
    let cases: [(_, _, &[usize], _); 5] = [
        ("OEIS A005942", "rule=0:01,1:10&start=0&depth=100&size=7", &[2, 4, 6, 10, 12, 16], 20),
        ("OEIS A006697", "rule=a:aab,b:b&start=a&depth=300&size=200", &[2, 4, 6, 9, 13, 17, 22], 18_976),
        ("OEIS A005943", &format!("{rudin_shapiro}&size=10000"), &[2, 4, 8, 16, 24, 36, 46], 8 * 10_000 - 8),
        ("OEIS A375874", "preset=squiral&depth=100&size=42", &[2, 14, 70, 126, 270], 29_190),
        ("Sturmian words", "preset=fibonacci&depth=1000&size=10000", &[2, 3, 4, 5], 10_001),
    ];
    for (source, query, first, last) in cases {
        let counts = distinct(&service, &format!("/fractal/complexity?{query}")).await;
        assert_eq!((&counts[..first.len()], counts.last()), (first, Some(&last)), "{source}");
    }
}

#[tokio::test]
async fn a_pattern_is_long_only_where_the_window_is() {
    let service = Service::start().await;
    let cases: [(_, &[usize]); 6] = [
        ("/fractal/complexity?preset=fibonacci&depth=3&size=7", &[2, 3, 3, 2, 1, 0, 0]),
        ("/fractal/complexity?preset=fibonacci&depth=0&size=3", &[1, 0, 0]),
        ("/fractal/complexity?preset=thue-morse&depth=1000&r1=5&r2=5&size=4", &[2, 4, 6, 10]),
        ("/fractal/complexity?preset=thue-morse&depth=1e18&c2=0&r2=1e9&size=4", &[2, 4, 6, 10]),
        ("/solid/complexity?preset=menger-sponge&depth=2&z2=0&size=2", &[2, 10]),
        ("/fractal/complexity?rule=a:abF,b:a,F:&start=a&depth=2&size=5", &[3, 3, 2, 1, 0]),
    ];
    for (path, expected) in cases {
        assert_eq!(distinct(&service, path).await, expected, "{path}");
    }
}

#[tokio::test]
async fn a_size_that_is_too_much_is_refused_with_advice() {
    let service = Service::with("--max-work-steps 50000000").await;
    let ask = async |size: Value| {
        service
            .post("/fractal/complexity", json!({ "preset": "squiral", "depth": 100, "size": size }).to_string())
            .await
    };
    for size in ["1000", "1e30"] {
        let refusal = ask(size.into()).await;
        refusal.is_error(422, "limit_exceeded", "size", "it is answered with size=");
        assert_eq!(ask(refusal.advised("size").into()).await.status, 200);
    }
    ask(0.into()).await.is_error(422, "invalid_value", "size", "at least 1");
}
