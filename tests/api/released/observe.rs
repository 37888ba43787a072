//! Reduces an answer to what a program may rely on: cells rather than PNG or SVG bytes, and codes rather than wording.

use reqwest::Method;
use serde_json::{Map, Value, json};

use crate::pressure::stalled_reader;
use crate::support::drawing;
use crate::support::{Picture, Raw, Reply, Service};

/// Makes a case's request. `unread` is a path whose answer is first left waiting, and `raw` is sent as it stands.
pub async fn exchange(service: &Service, case: &Value) -> Value {
    let text = |name: &str| case[name].as_str();
    if let Some(raw) = text("raw") {
        let mut client = Raw::send(service, raw).await;
        let status = client.status().await;
        return json!({ "status": status, "body": problem(client.rest().await.as_bytes()) });
    }
    let _reader = match text("unread") {
        Some(path) => Some(stalled_reader(service, path).await),
        None => None,
    };
    let path = text("path").unwrap();
    if path == "/metrics" {
        // Series with labels appear once they have something to count.
        service.get("/nowhere").await;
    }

    let mut request = service.request(Method::from_bytes(text("method").unwrap().as_bytes()).unwrap(), path);
    for (name, value) in case["headers"].as_object().into_iter().flatten() {
        request = request.header(name, value.as_str().unwrap());
    }
    if let Some(body) = text("body") {
        let units = || "\u{feff}".encode_utf16().chain(body.encode_utf16());
        request = request.body(match text("encoding") {
            Some("utf-16le") => units().flat_map(u16::to_le_bytes).collect(),
            Some("utf-16be") => units().flat_map(u16::to_be_bytes).collect(),
            _ => body.as_bytes().to_vec(),
        });
    }
    let reply = Reply::to(request).await;

    let echoed = case["headers"].get("x-request-id").map(|_| "x-request-id");
    let headers = ["content-type", "cache-control", "retry-after"].into_iter().chain(echoed);
    let mut answer = json!({ "status": reply.status, "tagged": reply.header("etag").starts_with("W/") });
    for name in headers.filter(|&name| reply.headers.contains_key(name)) {
        answer[name] = reply.header(name).into();
    }
    answer["body"] = body(&reply);
    answer
}

fn body(reply: &Reply) -> Value {
    let bytes = &reply.body[..];
    match reply.header("content-type").split(';').next().unwrap() {
        _ if bytes.is_empty() => "".into(),
        "application/json" => reply.json(),
        "application/problem+json" => problem(bytes),
        "text/plain" => reply.text().into(),
        "application/octet-stream" => bytes.escape_ascii().to_string().into(),
        "application/openmetrics-text" => metrics(&reply.text()),
        "image/png" => {
            let Picture { size, bits, palette, pixels } = Picture::decode(bytes);
            let rows = pixels.chunks(size.1).map(|row| row.iter().filter_map(|&at| char::from_digit(at.into(), 16)));
            json!({ "bits": bits, "palette": palette, "rows": rows.map(String::from_iter).collect::<Value>() })
        }
        "image/svg+xml" => drawing::describe(&reply.text()),
        _ => "a page".into(),
    }
}

fn problem(body: &[u8]) -> Value {
    let problem: Value = serde_json::from_slice(body).unwrap();
    json!({ "status": problem["status"], "code": problem["code"], "field": problem["field"] })
}

/// Each family's type, and the series that one request for nothing leaves.
fn metrics(report: &str) -> Value {
    let types = report.lines().filter_map(|line| line.strip_prefix("# TYPE ")?.split_once(' '));
    let series = report.lines().filter(|line| !line.starts_with('#')).map(|line| (line.split(' ').next().unwrap(), ""));
    types.chain(series).map(|(name, kind)| (name.to_owned(), kind.into())).collect::<Map<_, _>>().into()
}

/// Each subcommand, and each flag with its variable, default and choices.
pub fn help(output: &[u8]) -> Value {
    let lines: Vec<_> = str::from_utf8(output).unwrap().lines().collect();
    let entries = lines.windows(2).filter(|pair| pair[1].starts_with("          ")).map(|pair| {
        let name = pair[0].split(" <").next().unwrap().trim();
        (name.to_owned(), pair[1].find('[').map_or("", |at| &pair[1][at..]).into())
    });
    entries.collect::<Map<_, _>>().into()
}
