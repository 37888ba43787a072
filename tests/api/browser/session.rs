//! A `WebDriver` server as a child process, and one session on it.

use std::net::TcpListener;
use std::process::{Command, Stdio};

use reqwest::Method;
use serde_json::{Value, json};
use tokio::net::TcpStream;

use crate::support::process::Process;
use crate::support::{Service, eventually};

pub struct Session {
    driver: Service,
    path: String,
    _process: Process,
}

impl Session {
    pub async fn start(driver: &mut Command, capabilities: Value) -> Self {
        let address = TcpListener::bind("127.0.0.1:0").unwrap().local_addr().unwrap();
        let process = Process::spawn_group(driver.arg(format!("--port={}", address.port())).stdout(Stdio::null()));
        eventually("the driver listens", async || TcpStream::connect(address).await.is_ok()).await;
        let mut session = Self { driver: Service::at(address), path: "/session".into(), _process: process };
        let started = session.send("", json!({ "capabilities": { "alwaysMatch": capabilities } })).await;
        session.path = format!("/session/{}", started["sessionId"].as_str().unwrap());
        session
    }

    pub async fn send(&self, command: &str, body: Value) -> Value {
        let request = self.driver.request(Method::POST, &format!("{}{command}", self.path));
        let response = request.body(body.to_string()).send().await.unwrap();
        let succeeded = response.status().is_success();
        let mut answer: Value = serde_json::from_slice(&response.bytes().await.unwrap()).unwrap();
        assert!(succeeded, "{command} {body}: {}", answer["value"]["message"]);
        answer["value"].take()
    }

    /// Runs a function body. A promise is awaited.
    pub async fn run(&self, script: &str) -> Value {
        self.send("/execute/sync", json!({ "script": script, "args": [] })).await
    }

    pub async fn until(&self, condition: &str) {
        eventually(condition, async || self.run(&format!("return Boolean({condition})")).await == true).await;
    }
}
