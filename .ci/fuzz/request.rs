//! Feeds arbitrary requests to request reading, and answers those that pass.
//!
//! An input is a path, `?`, the query, a line feed, and the body. A path that is no route's picks one by its bytes.

#![no_main]

use std::sync::LazyLock;

use fractald::internal::{Limits, Refusal, answer_offline, paths};

static LIMITS: LazyLock<Limits> = LazyLock::new(|| {
    let flags = ["--max-depth=100", "--max-region-cells=5000", "--max-work-steps=1000000", "--max-work-bytes=1000000"];
    Limits::from_flags(flags).expect("the flags are valid")
});

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let mut parts = input.splitn(2, |&byte| byte == b'\n');
    let url = String::from_utf8_lossy(parts.next().unwrap_or_default());
    let body = parts.next().unwrap_or_default();
    let (path, query) = url.split_once('?').unwrap_or((&url, ""));
    let by_bytes = || paths().nth(path.bytes().map(usize::from).sum::<usize>() % paths().count());
    let path = paths().find(|&known| known == path).or_else(by_bytes).expect("there are routes");
    // This panics on an internal error.
    let ask = |body: &[u8]| answer_offline(path, query, body, &LIMITS);

    let answer = ask(body);
    // Only a region in text can begin like JSON without being JSON, and it has no quotes.
    if let Some(bytes) = answer.as_ref().ok().filter(|bytes| bytes.starts_with(b"{\"")) {
        serde_json::from_slice::<serde_json::Value>(bytes).expect("a JSON answer is valid");
    }

    if let Ok(text) = str::from_utf8(body) {
        read_as_each_field(text);
        let text = format!("\u{feff}{}", text.trim_start_matches('\u{feff}'));
        let utf16: Vec<u8> = text.encode_utf16().flat_map(u16::to_le_bytes).collect();
        assert_eq!(ask(&utf16), answer, "the encoding changed the answer");
    }
});

/// Sends a text straight to each reader, since a whole request around it is seldom left valid by a change.
fn read_as_each_field(text: &str) {
    for source in ["fractal", "solid"] {
        for (field, others) in [
            ("weights", "mask=X%20/XX"),
            ("mask", ""),
            ("masks", ""),
            ("start", "rule=0:01,1:10,.:.."),
            ("rule", "start=0"),
            ("rules", "start=0"),
            ("lsystem", "start=0"),
            ("symbols", "mask=10"),
        ] {
            let ask = |value: &str| {
                let body = serde_json::json!({ field: value }).to_string();
                let path = format!("/{source}/{}", if field == "weights" { "count" } else { "region" });
                answer_offline(&path, &format!("depth=1&{others}"), body.as_bytes(), &LIMITS)
            };
            let meanings = |value: &str| match ask(value) {
                Err(Refusal::Invalid { meanings, .. }) => meanings,
                _ => Vec::new(),
            };
            // A meaning in a list is only one item's.
            for meaning in meanings(text).iter().filter(|_| !field.ends_with('s')) {
                assert!(meanings(meaning).is_empty(), "{meaning:?} is offered for {text:?}");
            }
        }
    }
}
