//! Values that are wrong or past a limit, and requests for what is not there.

use reqwest::Method;
use serde_json::json;

use crate::support::{Raw, Reply, Service};

#[tokio::test]
async fn the_error_body_is_exactly_as_documented() {
    let reply = Service::start().await.get("/carpet/region?s=3&r2=27").await;
    let expected = r#"{"title":"Unprocessable Content","status":422,"code":"invalid_value","field":"r2","detail":"r2 is 27, but the last row at depth 3 is 26"}"#;
    assert_eq!(String::from_utf8(reply.body).unwrap(), expected);
}

#[tokio::test]
async fn wrong_values() {
    let service = Service::start().await;
    let cases = [
        ("/carpet/region", "s=-1", "s", "must not be negative"),
        ("/carpet/region", "depth=1.5", "depth", "must be an integer"),
        ("/carpet/region", r#"{"s":true}"#, "s", "s is true"),
        ("/carpet/region", r#"{"s":[1]}"#, "s", "must be an integer"),
        ("/carpet/region", r#"{"s":99,"r1":1.6677181699666568e16}"#, "r1", "as a string"),
        ("/carpet/region", "s=1&n=2", "n", "at least 3"),
        ("/carpet/region", "s=1&n=4", "k", "its default of 1 needs an odd n"),
        ("/carpet/region", "s=1&n=4&k=1", "k", "it must be 2"),
        ("/carpet/region", "s=1&n=8&k=1", "k", "even and from 2 to 6"),
        ("/carpet/region", "s=1&format=png&colors=0:fff&symbols=0:*", "colors", "the new names"),
        ("/carpet/region", "s=1&n=5&k=5", "k", "odd and from 1 to 3"),
        ("/carpet/region", "s=1&k=0", "k", "k is 0"),
        ("/carpet/region", "s=1&k=99999999999999999999999", "k", "k is 99999999999999999999999"),
        ("/carpet/region", "s=1&r1=2&r2=1", "r1", "more than r2"),
        ("/carpet/region", "s=0&c1=1", "c1", "the last column at depth 0 is 0"),
        ("/carpet/region", "s=1&format=gif", "format", "json, text, png, npy"),
        ("/carpet/region", "s=1&scale=2", "scale", "only with format png"),
        ("/carpet/region", "s=1&format=npy&colors=0:fff", "colors", "only with format png"),
        ("/carpet/region", "s=1&format=png&scale=0", "scale", "at least 1"),
        ("/carpet/region", "s=1&format=png&colors=0:reddish", "colors", "hex RGB"),
        ("/carpet/region", "s=1&format=png&colors=0:%2B12345", "colors", "hex RGB"),
        ("/carpet/region", "s=1&format=png&colors=X:fff", "colors", "'0', '1'"),
        ("/carpet/region", "s=1&symbols=X:a", "symbols", "'X'"),
        ("/carpet/region", "s=1&symbols=0:ab", "symbols", "where a symbol belongs"),
        ("/carpet/region", "s=1&symbols=0:%22", "symbols", "where a symbol belongs"),
        ("/carpet/region", "s=1&symbols=0:█", "symbols", "ASCII"),
        ("/carpet/region", "s=1&symbols=ab", "symbols", "key:value"),
        ("/carpet/region", r#"{"s":1,"symbols":{"0":70}}"#, "symbols", "where a symbol belongs"),
        ("/cantor/count", "time=1&pattern=X&format=png", "format", "json, text"),
        ("/cantor/count", "time=1&pattern=X./X", "pattern", "ragged"),
        ("/cantor/count", "time=1&pattern=X./", "pattern", "nothing in row 1"),
        ("/cantor/count", "time=1&pattern=X%0A%0AX", "pattern", "several layers"),
        ("/cantor/count", "time=1&pattern=../.0", "pattern", "'0' at row 1, column 1"),
        ("/cantor/count", "time=1&pattern=+X", "pattern", r#""X" or ".X""#),
        ("/cantor/count", "time=1&pattern=X…X", "pattern", "U+2026"),
        ("/cantor/count", "time=1&pattern=X&symbols=X:a", "pattern", "'.', 'a', '?'"),
        ("/cantor/count", r#"{"time":1,"pattern":[]}"#, "pattern", "nothing in row 0"),
        ("/cantor/count", r#"{"time":1,"pattern":["X",null]}"#, "pattern", "at row 1, column 0"),
        ("/cantor/count", r#"{"time":1,"pattern":["X/X"]}"#, "pattern", "'/'"),
        ("/cantor/count", r#"{"time":1,"pattern":"\ud800"}"#, "pattern", "escapes cannot be read"),
        ("/carpet/count", r#"{"s":1,"pattern":-101}"#, "pattern", "'-' at row 0, column 0"),
        ("/fractal/region", "depth=1", "preset", "exactly one"),
        ("/fractal/region", "depth=1&preset=vicsek&mask=X.", "mask", "exactly one"),
        ("/fractal/region", "depth=1&preset=koch", "preset", "thue-morse"),
        ("/fractal/region", "depth=1&mask=X", "mask", "1×1"),
        ("/fractal/region", "depth=1&mask=X?", "mask", "cannot be a symbol"),
        ("/fractal/region", "depth=1&mask=X.&start=X0", "start", "'0' at row 0, column 1"),
        ("/fractal/region", "depth=9&mask=X.&r2=1", "r2", "the last row at depth 9 is 0"),
        ("/fractal/region", "depth=1&rule=a:ab,b:ba", "start", "missing"),
        ("/fractal/region", "depth=1&rule=a:ab,b:ba&start=c", "start", "'a', 'b'"),
        ("/fractal/region", "depth=1&rule=a:ab&start=a", "rule", "mentions 'b'"),
        ("/fractal/region", "depth=1&rule=a:ab,b:b/a&start=a", "rule", "'a' and 'b' come to share a row"),
        ("/fractal/region", "depth=1&rule=a:aa/a&start=a", "rule", "at the key \"a\""),
        ("/fractal/region", "depth=1&rule=?:??&start=?", "rule", "where a symbol belongs"),
    ];
    for (path, body, field, detail) in cases {
        service.post(path, body).await.is_error(422, "invalid_value", field, detail);
    }
}

#[tokio::test]
async fn default_limits_and_the_way_out() {
    let service = Service::start().await;
    let cases = [
        ("/carpet/region", "s=1001".to_owned(), "s", "the limit is 1000 (--max-depth)"),
        ("/cantor/region", format!("depth={}", "9".repeat(5000)), "depth", "(5000 digits)"),
        ("/carpet/region", "s=1&n=65".into(), "n", "64 (fixed)"),
        ("/fractal/region", format!("depth=1&mask={}", "X".repeat((1 << 20) + 1)), "mask", "fixed limit is 1048576"),
        ("/fractal/region", format!("depth=1&masks=[{}11]", "11,".repeat(1000)), "masks", "fixed limit is 1000"),
        (
            "/fractal/region",
            format!("depth=0&mask=X.&start={}", "X".repeat((1 << 20) + 1)),
            "start",
            "fixed limit is 1048576",
        ),
        ("/fractal/region", "depth=9&preset=vicsek&start=XXX/XXX".into(), "depth", "with depth=7;"),
        ("/carpet/region", "s=9".into(), "s", "text and npy may be larger); it is answered with s=8; ask density"),
        ("/carpet/region", "s=1000".into(), "s", "with s=8;"),
        ("/carpet/region", "depth=10&format=text".into(), "depth", "with depth=9;"),
        ("/carpet/region", "s=20&r2=0&c2=1048576&format=npy".into(), "c2", "1048576 a side"),
        ("/carpet/region", "s=8&format=png&scale=5".into(), "scale", "with scale=2;"),
        ("/carpet/region", "s=7&format=png&scale=20".into(), "scale", "with scale=7;"),
        ("/carpet/region", "s=9&format=png&scale=2".into(), "scale", "ask density"),
        ("/carpet/region", "s=10&format=png".into(), "s", "with s=8;"),
        ("/cantor/find", "time=1&pattern=X&limit=100001".into(), "limit", "--max-find-limit"),
        ("/cantor/count", format!("time=1&pattern={}", ".".repeat((1 << 20) + 1)), "pattern", "--max-pattern-cells"),
    ];
    for (path, body, field, detail) in cases {
        service.post(path, body).await.is_error(422, "limit_exceeded", field, detail);
    }
}

#[tokio::test]
async fn limits_are_settings_and_allow_exactly_their_value() {
    let service = Service::with(
        "--max-depth 2000 --max-region-side 9 --max-region-cells 72 --max-json-cells 9 --max-pattern-cells 2",
    )
    .await;
    let limits = service.get("/limits").await.json();
    assert_eq!((&limits["max_depth"], &limits["max_symbols"]), (&json!(2000), &json!(89)));
    let cases = [
        ("/cantor/count?pattern=X&time=", 2000),
        ("/cantor/region?time=3&r2=0&format=text&c2=", 8),
        ("/cantor/region?time=2&format=text&c2=", 7),
        ("/cantor/region?time=2&r2=2&c2=", 2),
        ("/cantor/region?time=1&r2=0&format=png&scale=", 3),
    ];
    for (path, most) in cases {
        assert_eq!(service.get(&format!("{path}{most}")).await.status, 200, "{path}");
        assert_eq!(service.get(&format!("{path}{}", most + 1)).await.problem()["code"], "limit_exceeded", "{path}");
    }
}

#[tokio::test]
async fn the_work_budget_names_its_setting() {
    let path = "/cantor/count?time=1000&pattern=X...X";
    Service::with("--max-work-steps 5000").await.get(path).await.is_error(
        422,
        "limit_exceeded",
        "pattern",
        "5000 steps (--max-work-steps)",
    );
    Service::with("--max-work-bytes 500").await.get(path).await.is_error(
        422,
        "limit_exceeded",
        "pattern",
        "500 bytes (--max-work-bytes)",
    );
}

#[tokio::test]
async fn huge_values_are_refused_without_being_parsed_or_repeated() {
    let service = Service::start().await;
    let digits = "7".repeat(2_000_000);
    let nested = "[".repeat(900_000) + &"]".repeat(900_000);
    service.post("/carpet/region", format!("s=9&r1={digits}")).await.is_error(
        422,
        "invalid_value",
        "r1",
        "2000000 digits",
    );
    let reply = service.post("/cantor/count", format!(r#"{{"time":1,"pattern":{nested}}}"#)).await;
    reply.is_error(422, "invalid_value", "pattern", "nest at most 32 deep");
    assert!(service.post("/cantor/count", format!("x{digits}=1")).await.body.len() < 500);
}

#[tokio::test]
async fn a_body_past_its_limit_is_413_however_it_is_sent() {
    let service = Service::with("--max-body-bytes 16").await;
    assert_eq!(service.post("/cantor/count", "time=1&pattern=X").await.json()["count"], "4");
    // This client sends it all before it reads.
    let size = 20 << 20;
    assert_eq!(Raw::post(&service, "/cantor/count", size, &".".repeat(size)).await.status().await, 413);
    service.post("/cantor/count", "time=1&pattern=X.").await.is_error(413, "body_too_large", "", "17 bytes");

    let start = "POST /cantor/count HTTP/1.1\r\nhost: test\r\n";
    let waiting = format!("{start}expect: 100-continue\r\ncontent-length: 17\r\n\r\n");
    assert_eq!(Raw::send(&service, &waiting).await.status().await, 413);
    let chunked = format!("{start}transfer-encoding: chunked\r\n\r\n9\r\n123456789\r\n9\r\n123456789\r\n");
    assert_eq!(Raw::send(&service, &chunked).await.status().await, 413);
}

#[tokio::test]
async fn unknown_paths_and_methods() {
    let service = Service::start().await;
    service.get("/carpet").await.is_error(404, "not_found", "", "\"/carpet\"");
    Reply::to(service.request(Method::OPTIONS, "/carpet")).await.is_error(404, "not_found", "", "\"/carpet\"");
    for (path, allow) in [("/cantor/count", "GET,HEAD,POST,OPTIONS"), ("/healthz", "GET,HEAD,OPTIONS")] {
        let reply = Reply::to(service.request(Method::PUT, path)).await;
        reply.is_error(405, "method_not_allowed", "", "PUT");
        assert_eq!(reply.header("allow"), allow);
        let reply = Reply::to(service.request(Method::OPTIONS, path)).await;
        assert_eq!((reply.status, reply.header("allow")), (200, allow));
    }
    // A client that sends it all before it reads still learns what was wrong.
    let body = ".".repeat(20 << 20);
    for (path, status) in [("/cantor/counts", 404), ("/healthz", 405)] {
        assert_eq!(Raw::post(&service, path, body.len(), &body).await.status().await, status);
    }
}

#[tokio::test]
async fn one_trailing_slash_is_the_same_route() {
    let service = Service::start().await;
    let [plain, slashed] =
        [service.get("/cantor/count?time=2&pattern=X").await, service.get("/cantor/count/?time=2&pattern=X").await];
    assert_eq!((plain.json(), plain.header("etag")), (slashed.json(), slashed.header("etag")));
    assert_eq!(service.metric(r#"requests_total{route="/cantor/count",status="200"}"#).await, 2);
    assert_eq!(service.post("/carpet/region/", "0 3 1 0 0 0 0").await.text(), "0\n");
    for path in ["/healthz", "/docs"] {
        assert_eq!(service.get(&format!("{path}/")).await.text(), service.get(path).await.text());
    }
    assert_eq!(service.get("/cantor/count//").await.status, 404);
}

/// HTTP would have both refused, but scripts that send them work, and the manual says so.
#[tokio::test]
async fn if_match_and_a_missing_host_are_ignored() {
    let service = Service::start().await;
    let request = "GET /cantor/count?time=1&pattern=X HTTP/1.1\r\nif-match: \"other\"\r\n\r\n";
    assert_eq!(Raw::send(&service, request).await.status().await, 200);
}
