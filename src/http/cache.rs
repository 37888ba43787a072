//! Lets clients and proxies keep answers. An answer depends only on the version and the URL.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::io;

use axum::body::{Body, Bytes};
use axum::http::{HeaderMap, HeaderValue, StatusCode, header};
use axum::response::{IntoResponse, Response};
use futures_util::stream;

pub const NO_STORE: HeaderValue = HeaderValue::from_static("no-store");
pub const REVALIDATE: HeaderValue = HeaderValue::from_static("no-cache");
/// A day rather than forever, so that an upgrade reaches clients.
pub const FOR_A_DAY: HeaderValue = HeaderValue::from_static("public, max-age=86400");

/// A weak tag over the version and whatever else determines an answer. Replicas of one build agree on it.
pub fn etag(source: impl Hash) -> HeaderValue {
    let mut hasher = DefaultHasher::new();
    (env!("CARGO_PKG_VERSION"), source).hash(&mut hasher);
    format!("W/\"{:016x}\"", hasher.finish()).try_into().expect("hex digits are valid in a header")
}

/// A 304. Its empty body is a stream of unknown length, since otherwise the router would answer HEAD with
/// `Content-Length: 0`.
pub fn not_modified() -> Response {
    (StatusCode::NOT_MODIFIED, Body::from_stream(stream::empty::<io::Result<Bytes>>())).into_response()
}

/// Whether `If-None-Match` names `etag`, by weak comparison.
pub fn is_fresh(headers: &HeaderMap, etag: &HeaderValue) -> bool {
    fn opaque(tag: &[u8]) -> &[u8] {
        tag.strip_prefix(b"W/").unwrap_or(tag)
    }
    let lists = headers.get_all(header::IF_NONE_MATCH).into_iter();
    let mut tags = lists.flat_map(|list| list.as_bytes().split(|&byte| byte == b',')).map(<[u8]>::trim_ascii);
    tags.any(|tag| tag == b"*" || opaque(tag) == opaque(etag.as_bytes()))
}
