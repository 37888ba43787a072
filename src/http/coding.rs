//! Whether a client takes or has used compression, and the headers that go with it.

use axum::http::{HeaderMap, HeaderValue, header};

pub const VARY: HeaderValue = HeaderValue::from_static("accept-encoding");
pub const GZIP: HeaderValue = HeaderValue::from_static("gzip");

/// Whether `Accept-Encoding` allows gzip, by name or else by `*`, and does not prefer the bytes as they are.
pub fn accepts_gzip(headers: &HeaderMap) -> bool {
    let weight = |names: &[&str]| {
        let lists = headers.get_all(header::ACCEPT_ENCODING).into_iter().filter_map(|list| list.to_str().ok());
        lists.flat_map(|list| list.split(',')).find_map(|coding| {
            let (name, weight) = coding.split_once(';').unwrap_or((coding, "q=1"));
            let weight = || weight.split_once('=').and_then(|(_, weight)| weight.trim().parse().ok()).unwrap_or(0f32);
            names.iter().any(|known| known.eq_ignore_ascii_case(name.trim())).then(weight)
        })
    };
    headers.contains_key(header::ACCEPT_ENCODING)
        && weight(&["gzip", "x-gzip"])
            .or_else(|| weight(&["*"]))
            .is_some_and(|gzip| gzip > 0.0 && gzip >= weight(&["identity"]).unwrap_or(0.0))
}

/// The compression that `Content-Encoding` claims for a request's body. Unknown values are ignored, because some
/// clients put a charset in that header.
pub fn of_body(headers: &HeaderMap) -> Option<&'static str> {
    let lists = headers.get_all(header::CONTENT_ENCODING).into_iter().filter_map(|list| list.to_str().ok());
    lists.flat_map(|list| list.split(',')).find_map(|sent| {
        let known = ["gzip", "x-gzip", "deflate", "br", "zstd", "compress"];
        known.into_iter().find(|name| name.eq_ignore_ascii_case(sent.trim()))
    })
}
