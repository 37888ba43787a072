//! No real route panics, so this adds two that do, behind the real wrapper and accept loop.

use std::sync::Arc;

use axum::extract::State;
use axum::routing::get;
use serde_json::Value;
use tokio::net::TcpListener;

use crate::core::{Budget, Steps};
use crate::http::{self, Api, App, Endpoint, Problem};
use crate::limits::Limits;
use crate::pool::tests::Plain;

async fn panic_in_handler() {
    panic!("secret");
}

async fn panic_in_job(State(app): State<Arc<App>>) -> Result<(), Problem> {
    // This overhead stops each lighter trial, so the assertion holds there. It fails, and panics, only in the heavy
    // job.
    Ok(app.pool.run(Plain(0, |budget: &mut Budget| assert!(budget.overhead(Steps::MAX).is_err(), "secret"))).await?)
}

#[tokio::test]
async fn a_panic_is_a_500_and_the_service_goes_on() {
    let app = App::new(Limits::from_flags(["--workers=1", "--max-queued-jobs=0"]).unwrap());
    let mut endpoints = http::endpoints();
    for (path, handlers) in [("/handler", get(panic_in_handler)), ("/job", get(panic_in_job))] {
        endpoints.push(Endpoint::get(path, handlers));
    }
    let listener = TcpListener::bind("127.0.0.1:0").await.unwrap();
    let address = listener.local_addr().unwrap();
    tokio::spawn(super::run(listener, Api::new(endpoints, app), std::future::pending()));

    let client = reqwest::Client::builder().no_proxy().build().unwrap();
    let get = |path: &str| client.get(format!("http://{address}{path}")).send();
    for path in ["/handler", "/job", "/job"] {
        let response = get(path).await.unwrap();
        assert_eq!(response.status(), 500);
        assert!(response.headers().contains_key("x-request-id"));
        let text = response.text().await.unwrap();
        assert_eq!(serde_json::from_str::<Value>(&text).unwrap()["code"], "internal");
        assert!(!text.contains("secret"));
    }
    let heavy = get("/cantor/find?time=1000&pattern=X&limit=100").await.unwrap();
    assert_eq!(heavy.status(), 200);
}
