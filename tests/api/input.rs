//! Input as people really send it.

use num_bigint::BigUint;
use serde_json::json;

use crate::support::Service;

fn utf16(text: &str, bytes: fn(u16) -> [u8; 2]) -> Vec<u8> {
    format!("\u{feff}{text}").encode_utf16().flat_map(bytes).collect()
}

#[tokio::test]
async fn every_spelling_of_a_count_agrees() {
    let service = Service::start().await;
    let cases = [
        ("", r#"{"pattern":[".X",".."],"time":2}"#),
        ("", "\u{feff} {\r\n\t\"Pattern\": \".X/..\",\r\n\t\"TIME\": \"2\"\r\n}\r\n"),
        ("", r#"{"pattern":".x\r\n..\r\n","depth":2.0}"#),
        ("", r#"{"patt\u0065rn":["\u002eX",".."],"time":20e-1}"#),
        ("", "pattern=.X/..&time=2\n"),
        ("", "time=2&pattern=.X%0A..%0D%0A&"),
        ("?time=2", r#"{"pattern":".X\n.."}"#),
        ("?time=2&pattern=.X%2F..", ""),
        ("?time=2&pattern=.X/..", "{}"),
        ("?format=json", "{\".X\",\n \"..\"}\r\n2\r\n"),
        ("?format=json", r#"{".X",".."}2"#),
        ("?format=json", r#"{ ".X", ".." }, 2"#),
    ];
    for (query, body) in cases {
        let answer = service.post(&format!("/cantor/count{query}"), body).await.json();
        assert_eq!(answer, json!({ "count": "9" }), "{query} {body}");
    }
}

#[tokio::test]
async fn utf16_is_read_if_it_has_a_byte_order_mark() {
    let service = Service::start().await;
    for order in [u16::to_le_bytes, u16::to_be_bytes] {
        assert_eq!(service.post("/carpet/region", utf16("1 3 1 1 1 0 2\r\n", order)).await.text(), "010\n");
        let json = utf16(r#"{"pattern":".","time":2}"#, order);
        assert_eq!(service.post("/cantor/count?format=text", json.clone()).await.text(), "65\n");
        service.post("/cantor/count", json[2..].to_vec()).await.is_error(400, "malformed_request", "", "");
        service.post("/cantor/count", json[..9].to_vec()).await.is_error(400, "malformed_request", "", "--data-binary");
    }
    service.post("/cantor/count", b"time=\xe9".to_vec()).await.is_error(
        400,
        "malformed_request",
        "",
        "not valid UTF-8",
    );
    let unmarked = utf16("{}", u16::to_le_bytes).split_off(2);
    service.post("/cantor/count", unmarked).await.is_error(400, "malformed_request", "", "no byte order mark");
}

#[tokio::test]
async fn a_judges_input_is_answered_in_text_unless_it_asks_otherwise() {
    let service = Service::start().await;
    assert_eq!(service.post("/cantor/count", "{\".\"}\n2\n").await.text(), "65\n");
    for input in ["1,3,1,1,1,0,2", "1, 3, 1, 1, 1, 0, 2\r\n", "1,3,1\n1,1,0,2\n"] {
        assert_eq!(service.post("/carpet/region", input).await.text(), "010\n");
    }
    let answer = service.post("/carpet/region?format=json", "1\t3 1\n1 1\n0 2\n").await.json();
    assert_eq!(answer, json!({ "height": 1, "width": 3, "rows": ["010"] }));
}

#[tokio::test]
async fn a_json_number_is_exact_at_any_size() {
    let service = Service::start().await;
    // The row and column that end just inside the central hole's corner.
    let corner = BigUint::from(3u8).pow(999);
    let before = &corner - 1u8;
    let body = format!(r#"{{"s":1e3,"r1":{before},"r2":{corner},"c1":"{before}","c2":{corner}}}"#);
    assert_eq!(service.post("/carpet/region", body).await.json()["rows"], json!(["00", "01"]));
}

#[tokio::test]
async fn spaces_are_symbols_and_x_is_capital_unless_it_is_one() {
    let service = Service::start().await;
    assert_eq!(service.post("/carpet/count", "s=1&symbols=0:%20,1:*&pattern=  \n").await.json()["count"], "4");
    assert_eq!(service.get("/fractal/count?depth=2&mask=x./Xx&pattern=x").await.json()["count"], "9");
    assert_eq!(service.get("/cantor/count?time=1&symbols=.:x&pattern=x").await.json()["count"], "5");
}

#[tokio::test]
async fn an_unreadable_body_is_refused_with_its_cause() {
    let service = Service::start().await;
    let cases = [
        ("/cantor/count", r#"{"time":2,"pattern":"X",}"#, "trailing comma"),
        ("/cantor/count", "{\"time\":2,\n\"pattern\":[\"X\",\n]}", "line 3 column 1; remove the trailing comma"),
        ("/cantor/count", "{\"time\":2, // deep\n\"pattern\":\"X\"}", "no comments"),
        ("/cantor/count", "# time=2\n{}", "begins with a comment"),
        ("/cantor/count", "{'time':2}", "double quotes"),
        ("/cantor/count", "{time:2}", "a shell may have removed"),
        ("/cantor/count", "'{\"time\":2}'", "wrapped in quotes"),
        ("/cantor/count", "{“time”:2}", "curly quotes"),
        ("/cantor/count", "{\"time\":\u{a0}2}", "no-break"),
        ("/cantor/count", "```json\n{\"time\":2}\n```", "code fence"),
        ("/cantor/count", "{\"time\":2}\n{\"time\":3}", "one object"),
        ("/cantor/count", r#"{"patern":"X","time":2"#, "ends too soon"),
        ("/cantor/count", r#"[{"time":2}]"#, "an array"),
        ("/cantor/count", r#"{"X",} 2"#, "trailing comma"),
        ("/cantor/count", r#"{"X"}"#, "the time is missing"),
        ("/cantor/count", r#"{"X"} 2 3"#, "\"3\" where the end belongs"),
        ("/cantor/count", "time=2&pattern=100%", "%25"),
        ("/cantor/count?pattern=%ff", "", "in the query, \"pattern=%ff\" has escapes that are not UTF-8"),
        ("/cantor/count", "time=2&pattern=%FF%FEX%00", "a UTF-16 file; save it as UTF-8"),
        ("/carpet/region", "3 3 1 4 11 5", "has 6"),
        ("/carpet/region", "3 3 1 4 11 5 10 12", "has 8"),
        ("/carpet/region", "hello", "s N K R1 R2 C1 C2"),
        ("/carpet/region", "3,3,1,4,,5,10", "a comma with no number"),
        ("/carpet/region", "9 3 1 1,000 1,002", "has 5"),
        ("/carpet/count", "3 3 1 4 11 5 10", "--data-urlencode pattern@FILE"),
        ("/fractal/region?depth=2", "1,1\n0,1\n", "--data-urlencode mask@FILE"),
        ("/fractal/region?depth=2", "##.\n.##\n", "names no field"),
        ("/cantor/find", r#"{"X"} 2"#, "not valid JSON"),
        ("/cantor/count", r#"{"time":NaN}"#, "no NaN"),
        ("/cantor/count", "--x\r\nContent-Disposition: form-data; name=\"time\"\r\n\r\n1\r\n--x--", "multipart"),
    ];
    for (path, body, cause) in cases {
        service.post(path, body).await.is_error(400, "malformed_request", "", cause);
    }
}

/// A reader that took quadratic time would need hours.
#[tokio::test]
async fn a_body_full_of_spaces_is_read() {
    let service = Service::start().await;
    let spaces = " ".repeat(1_000_000);
    for field in ["symbols", "colors", "rule"] {
        let source = if field == "rule" { "start=0" } else { "mask=01" };
        let body = format!("depth=1&format=png&{source}&{field}={spaces}0:a{spaces}bc");
        service.post("/fractal/region", body).await.is_error(422, "invalid_value", field, r#"at the key "0""#);
    }
}

#[tokio::test]
async fn a_slip_is_refused_by_name() {
    let service = Service::start().await;
    let cases = [
        ("", r#"{"time":null,"patern":"X"}"#, "patern", "not a field of /cantor/count"),
        ("?time=2&time=2", "patern=X", "patern", "takes time, r1"),
        ("", r#"{"time":2,"pattern":"X","limit":1}"#, "limit", "not a field"),
        ("", r#"{"time":2,"time":2,"pattern":"X"}"#, "time", "twice"),
        ("?TIME=2", r#"{"time":2,"pattern":"X"}"#, "time", "twice"),
        ("?time=2", r#"{"X"} 2"#, "time", "twice"),
        ("", r#"{"time":2,"depth":2,"pattern":"X"}"#, "depth", "the same field"),
        ("", r#"{"time":2,"pattern":"X","r1":null}"#, "r1", "null"),
        ("?r2=", r#"{"time":2,"pattern":"X"}"#, "r2", "empty"),
        ("?r2", r#"{"time":2,"pattern":"X"}"#, "r2", "empty"),
        ("", r#"{"time":2,"pattern":"X","symbols":{}}"#, "symbols", "at least one entry"),
        ("", r#"{"time":2,"pattern":"X","symbols":{"X":"a","X":"b"}}"#, "symbols", "twice"),
        ("", r#"{"pattern":"X"}"#, "time", "missing"),
        ("", "", "time", "missing"),
        ("", r#"{"time":2}"#, "pattern", "missing"),
    ];
    for (query, body, field, detail) in cases {
        service.post(&format!("/cantor/count{query}"), body).await.is_error(422, "invalid_value", field, detail);
    }
}
