//! Chromium, through chromedriver and the `DevTools` protocol.

use std::net::SocketAddr;
use std::path::Path;
use std::process::Command;

use serde_json::{Value, json};

use crate::browser::session::Session;

const FLAGS: [&str; 9] = [
    "--headless",
    "--disable-gpu",
    "--disable-quic",
    "--disable-dev-shm-usage",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--proxy-bypass-list=<-loopback>",
];

async fn devtools(session: &Session, method: &str, parameters: Value) {
    session.send("/goog/cdp/execute", json!({ "cmd": method, "params": parameters })).await;
}

pub async fn start(proxy: SocketAddr, folder: &Path) -> Session {
    let proxy = format!("--proxy-server={proxy}");
    let mut flags = [&FLAGS[..], &[&proxy]].concat();
    // Chromium cannot use its sandbox as root.
    if Command::new("id").arg("-u").output().unwrap().stdout == b"0\n" {
        flags.push("--no-sandbox");
    }
    let capabilities = json!({ "goog:chromeOptions": { "args": flags }, "goog:loggingPrefs": { "browser": "ALL" } });
    let session = Session::start(Command::new("chromedriver").env("TMPDIR", folder), capabilities).await;
    devtools(&session, "Browser.grantPermissions", json!({ "permissions": ["clipboardReadWrite"] })).await;
    devtools(&session, "Browser.setDownloadBehavior", json!({ "behavior": "allow", "downloadPath": folder })).await;
    session
}

pub async fn resize(session: &Session, width: u32, height: u32, ratio: u32) {
    let metrics = json!({ "width": width, "height": height, "deviceScaleFactor": ratio, "mobile": ratio > 1 });
    devtools(session, "Emulation.setDeviceMetricsOverride", metrics).await;
}

pub async fn set_dark(session: &Session, dark: bool) {
    let feature = json!({ "name": "prefers-color-scheme", "value": if dark { "dark" } else { "light" } });
    devtools(session, "Emulation.setEmulatedMedia", json!({ "features": [feature] })).await;
}

pub async fn console(session: &Session, base: &str) -> Vec<String> {
    let entries = session.send("/se/log", json!({ "type": "browser" })).await;
    let keep = |entry: &Value| {
        let message = entry["message"].as_str().unwrap();
        let failed_request = entry["source"] == "network" && message.starts_with(base);
        // Only the tests read the canvas back.
        let read_back = entry["level"] == "WARNING" && message.contains("getImageData");
        (!failed_request && !read_back).then(|| message.to_owned())
    };
    entries.as_array().unwrap().iter().filter_map(keep).collect()
}
