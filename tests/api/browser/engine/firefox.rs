//! Firefox, through geckodriver and scripts in the browser's own window.

use std::net::SocketAddr;
use std::path::Path;
use std::process::Command;

use serde_json::{Value, json};

use crate::browser::session::Session;

const SWITCHED_OFF: [&str; 20] = [
    "app.normandy.enabled",
    "app.update.auto",
    "browser.newtabpage.enabled",
    "browser.region.update.enabled",
    "browser.safebrowsing.downloads.enabled",
    "browser.safebrowsing.malware.enabled",
    "browser.safebrowsing.phishing.enabled",
    "browser.search.update",
    "datareporting.healthreport.uploadEnabled",
    "datareporting.policy.dataSubmissionEnabled",
    "datareporting.usage.uploadEnabled",
    "dom.push.connection.enabled",
    "extensions.systemAddon.update.enabled",
    "extensions.update.enabled",
    "media.gmp-manager.updateEnabled",
    "network.captive-portal-service.enabled",
    "network.connectivity-service.enabled",
    "network.proxy.allow_bypass",
    "network.proxy.failover_direct",
    "toolkit.telemetry.unified",
];

async fn run_privileged(session: &Session, script: &str) -> Value {
    session.send("/moz/context", json!({ "context": "chrome" })).await;
    let result = session.run(script).await;
    session.send("/moz/context", json!({ "context": "content" })).await;
    result
}

pub async fn start(proxy: SocketAddr, folder: &Path) -> Session {
    let mut prefs = json!({
        "app.update.disabledForTesting": true,
        "services.settings.server": "data:,#remote-settings-dummy/v1",
        "network.proxy.allow_hijacking_localhost": true,
        // Otherwise a request that is cut is silently repeated.
        "network.http.request.max-attempts": 1,
        "browser.download.folderList": 2,
        "browser.download.dir": folder,
        "dom.events.testing.asyncClipboard": true,
    });
    for name in SWITCHED_OFF {
        prefs[name] = false.into();
    }
    let capabilities = json!({
        "proxy": { "proxyType": "manual", "httpProxy": proxy, "sslProxy": proxy },
        "moz:firefoxOptions": { "args": ["-headless"], "prefs": prefs },
    });
    let mut driver = Command::new("geckodriver");
    driver.arg("--allow-system-access").env("TMPDIR", folder).env("HOME", folder);
    // Without this, a release ignores `services.settings.server`.
    driver.env("MOZ_REMOTE_SETTINGS_DEVTOOLS", "1");
    let session = Session::start(&mut driver, capabilities).await;
    run_privileged(&session, include_str!("firefox-console.js")).await;
    session
}

/// A window cannot be as narrow as a phone, so this sizes the page's area inside a larger one.
pub async fn resize(session: &Session, width: u32, height: u32, ratio: u32) {
    let script = format!(
        "Services.prefs.setCharPref('layout.css.devPixelsPerPx', '{ratio}'); \
        Services.prefs.setIntPref('ui.useOverlayScrollbars', Number({ratio} > 1)); \
        window.resizeTo({width} + 100, {height} + 100); \
        const {{ style }} = gBrowser.selectedBrowser; \
        style.minWidth = style.maxWidth = '{width}px'; style.minHeight = style.maxHeight = '{height}px'"
    );
    run_privileged(session, &script).await;
    session.until(&format!("innerWidth === {width} && innerHeight === {height} && devicePixelRatio === {ratio}")).await;
}

pub async fn set_dark(session: &Session, dark: bool) {
    let script =
        format!("Services.prefs.setIntPref('layout.css.prefers-color-scheme.content-override', {})", u8::from(!dark));
    run_privileged(session, &script).await;
    session.until(&format!("matchMedia('(prefers-color-scheme: dark)').matches === {dark}")).await;
}

pub async fn console(session: &Session) -> Vec<String> {
    // The page's process sends its messages ahead of this answer.
    session.run("").await;
    serde_json::from_value(run_privileged(session, "return window.pageMessages.splice(0)").await).unwrap()
}
