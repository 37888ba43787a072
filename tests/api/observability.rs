//! Request ids and metrics.

use reqwest::Method;

use crate::support::{Reply, Service};

#[tokio::test]
async fn a_plain_request_id_is_kept_and_any_other_replaced() {
    let service = Service::start().await;
    let id = async |sent: &str| {
        let reply = Reply::to(service.request(Method::GET, "/healthz").header("x-request-id", sent)).await;
        reply.header("x-request-id").to_owned()
    };
    assert_eq!(id("job-17/step_2").await, "job-17/step_2");
    let mut made = Vec::new();
    for sent in ["", "a\" status=200", "<b>", &"a".repeat(129)] {
        made.push(id(sent).await);
    }
    made.dedup();
    assert_eq!(made.iter().map(String::len).collect::<Vec<_>>(), [16; 4]);
}

#[tokio::test]
async fn metrics_count_by_route_and_never_repeat_a_clients_text() {
    let service = Service::start().await;
    for path in
        ["/cantor/count?time=1&pattern=X", "/cantor/count?time=2&pattern=X", "/cantor/count?secret=1", "/secret"]
    {
        service.get(path).await;
    }
    Reply::to(service.request(Method::from_bytes(b"secret").unwrap(), "/healthz")).await;
    let expected = [
        (r#"requests_total{route="/cantor/count",status="200"}"#, 2),
        (r#"requests_total{route="/cantor/count",status="422"}"#, 1),
        (r#"requests_total{route="other",status="404"}"#, 1),
        (r#"requests_total{route="/healthz",status="405"}"#, 1),
        (r#"request_duration_seconds_count{route="/cantor/count"}"#, 3),
        (r#"refusals_total{code="invalid_value"}"#, 1),
        ("requests_in_flight", 1),
    ];
    for (series, value) in expected {
        assert_eq!(service.metric(series).await, value, "{series}");
    }
    assert!(!service.get("/metrics").await.text().contains("secret"));
}

#[tokio::test]
async fn counters_that_one_would_alert_on_start_at_zero() {
    let service = Service::start().await;
    for series in [
        r#"requests_total{route="/solid/census",status="500"}"#,
        r#"requests_total{route="/cantor/count",status="503"}"#,
        r#"refusals_total{code="internal"}"#,
        r#"refusals_total{code="overloaded"}"#,
        r#"refusals_total{code="shutdown"}"#,
        r#"connections_dropped_total{reason="evicted"}"#,
        r#"connections_dropped_total{reason="stall_timeout"}"#,
    ] {
        assert_eq!(service.metric(series).await, 0, "{series}");
    }
}
