//! A count is answered however it is asked: by one rule or a list, at one depth or at all, near or far.

use serde_json::{Value, json};

use crate::support::{Service, random_rule};

#[tokio::test]
async fn two_distant_cells_are_counted_under_a_list_of_equal_rules_and_at_every_depth() {
    let service = Service::start().await;
    let rule = random_rule(16, 8, 8);
    let gap = "?".repeat(800);
    for pattern in [format!("3{gap}c"), format!("?3{gap}c/??{gap}?")] {
        let request =
            |field: &str, value: Value| json!({ field: value, "start": "0", "depth": 20, "pattern": pattern });
        let answer = service.ask("/fractal/count", request("rule", rule.clone())).await;
        assert!(answer["count"].as_str().unwrap().len() > 30);
        assert_eq!(service.ask("/fractal/count", request("rules", json!([rule, rule]))).await, answer);
        let text = service.post("/fractal/series?format=text", request("rule", rule.clone()).to_string()).await.text();
        assert_eq!(text.lines().last().unwrap(), format!("20 {}", answer["count"].as_str().unwrap()));
    }
}

#[tokio::test]
async fn a_list_that_repeats_itself_is_its_shortest_part() {
    let service = Service::start().await;
    let series =
        async |masks: Vec<&str>| service.ask("/fractal/series", json!({ "masks": masks, "pattern": "XX" })).await;
    assert_eq!(series(["XXX/X.X", "XX/X."].repeat(500)).await, series(vec!["XXX/X.X", "XX/X."]).await);
    let one_mask = service.ask("/fractal/series", json!({ "mask": "XXX/X.X", "pattern": "XX" })).await;
    assert_eq!(series(vec!["XXX/X.X"; 1000]).await, one_mask);
}

/// The word at depth n ends in n of `b`, and has 2^(n − k − 1) other runs of just k.
#[tokio::test]
async fn a_long_run_is_counted_on_both_sides_of_the_greatest_depth() {
    let service = Service::start().await;
    let request = |depth: &str| json!({ "rule": "a:aab,b:b", "start": "a", "pattern": "b".repeat(1000), "mod": "1e9+7", "depth": depth });
    // The count is 2^(n − 999) − 1, and 2 has the order 500,000,003 modulo 10^9 + 7.
    for (depth, count) in [("1000", "1"), ("1001", "3"), ("1009", "1023"), ("500001012", "1023")] {
        assert_eq!(service.ask("/fractal/count", request(depth)).await["count"], count, "at depth {depth}");
    }
}

#[tokio::test]
async fn a_series_under_a_long_list_is_answered_or_blames_the_list() {
    let service = Service::start().await;
    let mut masks = vec!["XXX/X.X/XXX"; 999];
    masks.push("X.X/XXX/X.X");
    let series = service.ask("/fractal/series", json!({ "masks": masks, "pattern": "X", "depth": 2 })).await;
    assert_eq!(series["counts"], json!(["1", "8", "64"]));
    let coefficients = series["recurrence"]["coefficients"].as_array().unwrap();
    let product = num_bigint::BigUint::from(8u8).pow(999) * 7u8;
    assert!(
        coefficients[..999].iter().all(|coefficient| coefficient == "0")
            && coefficients[999..] == [product.to_string()]
    );

    let small = Service::with("--max-work-steps 100000000").await;
    let refusal = small.post("/fractal/series", json!({ "masks": masks, "pattern": "XX" }).to_string()).await;
    refusal.is_error(422, "limit_exceeded", "masks", "masks repeats only after 1000 steps");
}
