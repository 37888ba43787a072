//! Compression, when the client allows it.

use std::io::{Read, Write};

use reqwest::Method;

use crate::support::{Reply, Service};

async fn accepting(service: &Service, path: &str, codings: &str) -> Reply {
    Reply::to(service.request(Method::GET, path).header("accept-encoding", codings)).await
}

#[tokio::test]
async fn every_format_but_png_is_compressed_from_1_kib() {
    let service = Service::start().await;
    let cases = [
        ("/carpet/region?s=9&r2=0&c2=1022&format=text", true),
        ("/carpet/region?s=9&r2=0&c2=1021&format=text", false),
        ("/carpet/region?s=6", true),
        ("/carpet/region?s=8&format=npy", true),
        ("/carpet/region?s=1&format=svg", false),
        ("/carpet/region?s=4&format=svg", true),
        ("/carpet/region?s=6&format=svg", true),
        ("/carpet/region?s=7&format=png", false),
        ("/carpet/density?s=9&width=500&format=npy", true),
        ("/cantor/series?time=1000&pattern=.", true),
        ("/openapi.json", true),
        ("/assets/docs/swagger-ui-bundle.js", true),
        ("/", true),
    ];
    for (path, compressed) in cases {
        let plain = service.get(path).await;
        let packed = accepting(&service, path, "gzip").await;
        assert_eq!(
            (plain.header("content-encoding"), packed.header("content-encoding") == "gzip"),
            ("", compressed),
            "{path}"
        );
        for name in ["content-type", "etag", "vary"] {
            assert_eq!(plain.header(name), packed.header(name), "{name} of {path}");
        }
        assert_eq!(plain.header("vary"), "accept-encoding");
        if compressed {
            let mut unpacked = Vec::new();
            flate2::read::GzDecoder::new(packed.bytes()).read_to_end(&mut unpacked).unwrap();
            assert!(unpacked == plain.bytes() && 2 * packed.body.len() < unpacked.len() + 100_000, "{path}");
        }
    }
    assert!(accepting(&service, "/carpet/region?s=8&format=text", "gzip").await.bytes().len() < 1 << 20);
}

#[tokio::test]
async fn accept_encoding_is_read_with_its_weights() {
    let service = Service::start().await;
    let allow = ["gzip", "br, GZIP ; q=0.5", "deflate,x-gzip", "*", "identity;q=0.1, gzip"];
    let forbid = ["", "br", "gzip;q=0", "gzip;q=0.0, *", "*;q=0", "identity, gzip;q=0.5", "gzipped"];
    for codings in allow.into_iter().chain(forbid) {
        let reply = accepting(&service, "/carpet/region?s=4", codings).await;
        assert_eq!(reply.header("content-encoding") == "gzip", allow.contains(&codings), "{codings}");
    }
}

#[tokio::test]
async fn a_compressed_body_is_refused_as_such() {
    let service = Service::start().await;
    let text = "time=2&pattern=X";
    let send = async |coding: &str, body: &[u8]| {
        Reply::to(service.request(Method::POST, "/cantor/count").header("content-encoding", coding).body(body.to_vec()))
            .await
    };
    let mut packed = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::default());
    packed.write_all(text.as_bytes()).unwrap();
    let reply = send("GZip", &packed.finish().unwrap()).await;
    reply.is_error(415, "unsupported_encoding", "", "Content-Encoding gzip, but must be sent uncompressed");
    assert_eq!(reply.header("accept-encoding"), "identity");

    assert_eq!(send("gzip", text.as_bytes()).await.json()["count"], "16");
    send("UTF-8", b"{").await.is_error(400, "malformed_request", "", "JSON");
}
