//! Feeds arbitrary requests to request reading, and answers those that pass.
//!
//! An input is a digit that picks the route, the query, a line feed, and the body.

#![no_main]

use std::sync::LazyLock;

use fractald::internal::{Limits, answer_offline};

static LIMITS: LazyLock<Limits> = LazyLock::new(|| {
    let flags = ["--max-depth=100", "--max-region-cells=5000", "--max-work-steps=1000000", "--max-work-bytes=1000000"];
    Limits::from_flags(flags).expect("the flags are valid")
});

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let Some((&route, rest)) = input.split_first() else { return };
    let mut parts = rest.splitn(2, |&byte| byte == b'\n');
    let (query, body) = (String::from_utf8_lossy(parts.next().unwrap_or_default()), parts.next().unwrap_or_default());
    let ask = |body: &[u8]| answer_offline(usize::from(route.wrapping_sub(b'0') % 9), &query, body, &LIMITS);

    let answer = ask(body);
    match &answer {
        // Only a region in text can begin like JSON without being JSON, and it has no quotes.
        Ok(bytes) if bytes.starts_with(b"{\"") => {
            serde_json::from_slice::<serde_json::Value>(bytes).expect("a JSON answer is valid");
        }
        Ok(_) => {}
        Err(code) => assert!(["malformed_request", "invalid_value", "limit_exceeded"].contains(code), "{code}"),
    }

    if let Ok(text) = str::from_utf8(body) {
        let text = format!("\u{feff}{}", text.trim_start_matches('\u{feff}'));
        let utf16: Vec<u8> = text.encode_utf16().flat_map(u16::to_le_bytes).collect();
        assert_eq!(ask(&utf16), answer, "the encoding changed the answer");
    }
});
