//! A browser on a service's pages, the same to a test whichever browser it is.

use std::sync::Arc;

use serde_json::{Value, json};

use super::engine::Engine;
use super::proxy::{Fault, Proxy, Request};
use super::session::Session;
use crate::support::process::Scratch;
use crate::support::{Service, eventually};

pub struct Browser {
    engine: Engine,
    session: Session,
    proxy: Arc<Proxy>,
    /// Where the pages are, ending in `/`.
    pub base: String,
    /// Where downloads land.
    pub scratch: Scratch,
}

impl Browser {
    /// Starts a browser for a service's pages.
    pub async fn start(service: &Service) -> Self {
        let engine = Engine::chosen();
        let scratch = Scratch::new();
        let proxy = Proxy::start(service.address).await;
        let session = engine.start(proxy.address, &scratch.0).await;
        let browser = Self { engine, session, base: proxy.base(), proxy, scratch };
        browser.resize(1200, 800, 1).await;
        browser
    }

    /// Sets the viewport's size in CSS pixels, and how many of the screen's pixels go to each. Above 1
    /// it is a phone's, whose scrollbars take no room.
    pub async fn resize(&self, width: u32, height: u32, ratio: u32) {
        self.engine.resize(&self.session, width, height, ratio).await;
    }

    pub async fn darken(&self) {
        self.engine.set_dark(&self.session, true).await;
    }

    pub async fn lighten(&self) {
        self.engine.set_dark(&self.session, false).await;
    }

    pub async fn reload(&self) {
        self.session.send("/refresh", json!({})).await;
    }

    /// Loads a page afresh, even if only its fragment differs from the present one.
    pub async fn open(&self, page: &str) {
        for url in ["about:blank", &format!("{}{page}", self.base)] {
            self.session.send("/url", json!({ "url": url })).await;
        }
    }

    /// Runs a function body in the page, where `$` is `document.querySelector`. A promise is awaited.
    pub async fn run(&self, script: &str) -> Value {
        // A driver may give each script a global object of its own.
        let names = "const globalThis = window, $ = (selector) => document.querySelector(selector);";
        self.session.run(&format!("{names} {script}")).await
    }

    pub async fn string(&self, expression: &str) -> String {
        self.run(&format!("return {expression}")).await.as_str().unwrap().to_owned()
    }

    pub async fn until(&self, condition: &str) {
        eventually(condition, async || self.run(&format!("return Boolean({condition})")).await == true).await;
    }

    async fn element(&self, selector: &str) -> String {
        let found = self.session.send("/element", json!({ "using": "css selector", "value": selector })).await;
        format!("/element/{}", found.as_object().unwrap().values().next().unwrap().as_str().unwrap())
    }

    pub async fn click(&self, selector: &str) {
        self.session.send(&format!("{}/click", self.element(selector).await), json!({})).await;
    }

    pub async fn type_into(&self, selector: &str, keys: &str) {
        self.session.send(&format!("{}/value", self.element(selector).await), json!({ "text": keys })).await;
    }

    /// Performs input actions, one source for each mouse, wheel, finger or keyboard.
    pub async fn act(&self, sources: Value) {
        self.session.send("/actions", json!({ "actions": sources })).await;
    }

    /// Fails later requests whose path contains `part_of_path`. Of several faults that match, the latest holds.
    pub fn misbehave(&self, part_of_path: &str, fault: Fault) {
        self.proxy.misbehave(part_of_path, fault);
    }

    /// Lets later requests through. Those that already hang go on hanging.
    pub fn behave(&self) {
        self.proxy.behave();
    }

    /// The requests that came since the last call. One that the browser answers from its cache does not come.
    pub fn requests(&self) -> Vec<Request> {
        self.proxy.requests()
    }

    /// What pages have done wrong since the last call.
    pub async fn complaints(&self, refusals: bool) -> Vec<String> {
        [self.engine.console(&self.session, &self.base).await, self.proxy.complaints(refusals)].concat()
    }

    /// Asserts that the console is clean, that no request left the pages' base, and that the service gave no error
    /// status. A test that provokes 422 says so with `refusals`.
    pub async fn finish(self, refusals: bool) {
        let complaints = self.complaints(refusals).await;
        assert!(complaints.is_empty(), "{complaints:#?}");
    }
}
