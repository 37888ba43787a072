//! The id that ties a request's answer to its log line.

use axum::http::{HeaderMap, HeaderName, HeaderValue};

pub const HEADER: HeaderName = HeaderName::from_static("x-request-id");

/// The client's own id if it is plain, or else a new one.
pub fn of(request: &HeaderMap) -> HeaderValue {
    request.get(HEADER).filter(|id| is_plain(id)).cloned().unwrap_or_else(new_id)
}

/// Whether a client's id is safe to repeat in a header and a log line.
fn is_plain(id: &HeaderValue) -> bool {
    (1..=128).contains(&id.len())
        && id.as_bytes().iter().all(|byte| byte.is_ascii_alphanumeric() || b"-_.:/+=".contains(byte))
}

fn new_id() -> HeaderValue {
    let number = fastrand::u64(..);
    let digits: [u8; 16] = std::array::from_fn(|place| b"0123456789abcdef"[(number >> (4 * place) & 15) as usize]);
    HeaderValue::from_bytes(&digits).expect("hex digits are valid in a header")
}
