//! The little of the `WebDriver` protocol that the tests need.

use std::net::TcpListener;
use std::process::Command;

use reqwest::Method;
use serde_json::{Value, json};
use tokio::net::TcpStream;
use tokio::sync::{Mutex, MutexGuard};

use crate::support::process::{Process, Scratch};
use crate::support::{Service, eventually};

const FLAGS: [&str; 8] = [
    "--headless",
    "--disable-gpu",
    "--disable-quic",
    "--disable-dev-shm-usage",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
];

pub struct Browser {
    driver: Service,
    session: String,
    /// Where the pages are, ending in `/`.
    pub base: String,
    _process: Process,
    pub scratch: Scratch,
    _turn: MutexGuard<'static, ()>,
}

impl Browser {
    /// Starts a browser for a service's pages. Browsers are heavy, so only one runs at a time.
    pub async fn start(service: &Service) -> Self {
        static TURN: Mutex<()> = Mutex::const_new(());
        let turn = TURN.lock().await;
        let scratch = Scratch::new();
        let address = TcpListener::bind("127.0.0.1:0").unwrap().local_addr().unwrap();
        let mut command = Command::new("chromedriver");
        command.arg(format!("--port={}", address.port())).env("TMPDIR", &scratch.0).stdout(std::process::Stdio::null());
        let process = Process::spawn_group(&mut command);
        eventually("chromedriver listens", async || TcpStream::connect(address).await.is_ok()).await;

        let mut flags = FLAGS.to_vec();
        // Chromium cannot use its sandbox as root.
        if Command::new("id").arg("-u").output().unwrap().stdout == b"0\n" {
            flags.push("--no-sandbox");
        }
        let (driver, base) = (Service::at(address), format!("http://{}/", service.address));
        let mut browser = Self { driver, session: String::new(), base, _process: process, scratch, _turn: turn };
        let capabilities = json!({
            "goog:chromeOptions": { "args": flags },
            "goog:loggingPrefs": { "browser": "ALL", "performance": "ALL" },
        });
        let session = browser.send("", json!({ "capabilities": { "alwaysMatch": capabilities } })).await;
        browser.session = format!("/{}", session["sessionId"].as_str().unwrap());
        browser.resize(1200, 800, 1).await;
        browser.devtools("Browser.grantPermissions", json!({ "permissions": ["clipboardReadWrite"] })).await;
        browser.network().await;
        browser
    }

    async fn send(&self, command: &str, body: Value) -> Value {
        let request = self.driver.request(Method::POST, &format!("/session{}{command}", self.session));
        let response = request.body(body.to_string()).send().await.unwrap();
        let succeeded = response.status().is_success();
        let mut answer: Value = serde_json::from_slice(&response.bytes().await.unwrap()).unwrap();
        assert!(succeeded, "{command} {body}: {}", answer["value"]["message"]);
        answer["value"].take()
    }

    pub async fn devtools(&self, method: &str, parameters: Value) {
        self.send("/goog/cdp/execute", json!({ "cmd": method, "params": parameters })).await;
    }

    pub async fn resize(&self, width: u32, height: u32, density: u32) {
        let metrics = json!({ "width": width, "height": height, "deviceScaleFactor": density, "mobile": density > 1 });
        self.devtools("Emulation.setDeviceMetricsOverride", metrics).await;
    }

    /// Loads a page afresh, even if only its fragment differs from the present one.
    pub async fn open(&self, page: &str) {
        for url in ["about:blank", &format!("{}{page}", self.base)] {
            self.send("/url", json!({ "url": url })).await;
        }
    }

    /// Runs a function body in the page, where `$` is `document.querySelector`. A promise is awaited.
    pub async fn run(&self, script: &str) -> Value {
        let script = format!("const $ = (selector) => document.querySelector(selector); {script}");
        self.send("/execute/sync", json!({ "script": script, "args": [] })).await
    }

    pub async fn string(&self, expression: &str) -> String {
        self.run(&format!("return {expression}")).await.as_str().unwrap().to_owned()
    }

    pub async fn until(&self, condition: &str) {
        eventually(condition, async || self.run(&format!("return Boolean({condition})")).await == true).await;
    }

    async fn element(&self, selector: &str) -> String {
        let found = self.send("/element", json!({ "using": "css selector", "value": selector })).await;
        format!("/element/{}", found.as_object().unwrap().values().next().unwrap().as_str().unwrap())
    }

    pub async fn click(&self, selector: &str) {
        self.send(&format!("{}/click", self.element(selector).await), json!({})).await;
    }

    pub async fn type_into(&self, selector: &str, keys: &str) {
        self.send(&format!("{}/value", self.element(selector).await), json!({ "text": keys })).await;
    }

    /// Performs input actions, one source for each mouse, wheel, finger or keyboard.
    pub async fn act(&self, sources: Value) {
        self.send("/actions", json!({ "actions": sources })).await;
    }

    /// The network's events since the last call.
    pub async fn network(&self) -> Vec<Value> {
        let entries = self.send("/se/log", json!({ "type": "performance" })).await;
        let event = |entry: &Value| {
            serde_json::from_str::<Value>(entry["message"].as_str().unwrap()).unwrap()["message"].take()
        };
        entries.as_array().unwrap().iter().map(event).collect()
    }

    /// Asserts that no request left the pages' own place, and that the console is clean. Chromium
    /// itself reports each error status, so a test that provokes 422 says so with `refusals`.
    pub async fn finish(self, refusals: bool) {
        let events = self.network().await;
        let requests = events.iter().filter(|event| event["method"] == "Network.requestWillBeSent");
        let urls: Vec<_> = requests.map(|event| event["params"]["request"]["url"].as_str().unwrap()).collect();
        assert!(!urls.is_empty());
        for url in urls {
            assert!([&self.base, "data:", "blob:"].iter().any(|start| url.starts_with(start)), "{url}");
        }
        for entry in self.send("/se/log", json!({ "type": "browser" })).await.as_array().unwrap() {
            let message = entry["message"].as_str().unwrap();
            let provoked = refusals && entry["source"] == "network" && message.contains("of 422");
            // Only the tests read the canvas back.
            let expected = provoked || entry["level"] == "WARNING" && message.contains("getImageData");
            assert!(expected, "the console has {entry}");
        }
    }
}
