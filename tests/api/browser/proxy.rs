//! The network between a browser and the service: it records every request, and fails those that it is told to.
//!
//! It serves the service under a prefix, so that a URL which is not relative to its page misses. It is also the
//! browser's proxy for every other host, and passes nothing on to those.

use std::error::Error;
use std::net::SocketAddr;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use axum::body::{Body, to_bytes};
use axum::http::{self, StatusCode, header};
use axum::response::{Html, IntoResponse, Response};
use hyper::body::Incoming;
use hyper::server::conn::http1;
use hyper::service::service_fn;
use hyper_util::rt::TokioIo;
use tokio::net::TcpListener;

const PREFIX: &str = "/tools/fractals";
const LOGIN_PAGE: &str = "<!doctype html><title>Log in</title><h1>Log in to use this network</h1>";

/// An error closes the connection without an answer.
type Answer = Result<Response, Box<dyn Error + Send + Sync>>;

#[derive(Clone, Copy)]
pub enum Fault {
    /// No answer ever comes.
    Hang,
    /// A login page comes instead, with status 200, and may be cached for an hour.
    Page,
    /// The browser sees a network error.
    Cut,
    /// The answer comes this many milliseconds late.
    Delay(u64),
}

#[derive(Debug)]
pub struct Request {
    /// As the service sees it, such as `/limits`.
    pub path: String,
    /// Without the `?`.
    pub query: String,
    given_up: Arc<AtomicBool>,
}

impl Request {
    /// Whether the browser has by now given it up before the answer.
    pub fn given_up(&self) -> bool {
        self.given_up.load(Ordering::Relaxed)
    }
}

/// Marks a request as given up if it is dropped unanswered, as happens when the browser closes the connection.
struct Waiting(Option<Arc<AtomicBool>>);

impl Drop for Waiting {
    fn drop(&mut self) {
        if let Some(given_up) = &self.0 {
            given_up.store(true, Ordering::Relaxed);
        }
    }
}

pub struct Proxy {
    pub address: SocketAddr,
    service: SocketAddr,
    client: reqwest::Client,
    faults: Mutex<Vec<(String, Fault)>>,
    requests: Mutex<Vec<Request>>,
    /// The URLs that pages asked for outside their base.
    strays: Mutex<Vec<String>>,
    /// The service's answers with an error status, and what each was for.
    errors: Mutex<Vec<(StatusCode, String)>>,
}

impl Proxy {
    /// Serves until the test ends.
    pub async fn start(service: SocketAddr) -> Arc<Self> {
        let listener = TcpListener::bind("127.0.0.1:0").await.unwrap();
        let client = reqwest::Client::builder().no_proxy().pool_max_idle_per_host(0);
        let proxy = Arc::new(Self {
            address: listener.local_addr().unwrap(),
            service,
            client: client.redirect(reqwest::redirect::Policy::none()).build().unwrap(),
            faults: Mutex::default(),
            requests: Mutex::default(),
            strays: Mutex::default(),
            errors: Mutex::default(),
        });
        tokio::spawn(proxy.clone().serve(listener));
        proxy
    }

    pub fn base(&self) -> String {
        format!("http://{}{PREFIX}/", self.address)
    }

    pub fn misbehave(&self, part_of_path: &str, fault: Fault) {
        self.faults.lock().unwrap().push((part_of_path.into(), fault));
    }

    pub fn behave(&self) {
        self.faults.lock().unwrap().clear();
    }

    pub fn requests(&self) -> Vec<Request> {
        std::mem::take(&mut self.requests.lock().unwrap())
    }

    /// The requests outside the base and the error statuses since the last call, other than 422 with `refusals`.
    pub fn complaints(&self, refusals: bool) -> Vec<String> {
        let mut strays = self.strays.lock().unwrap();
        let mut errors = self.errors.lock().unwrap();
        let errors = errors.drain(..).filter(|(status, _)| !(refusals && *status == 422));
        let strays = strays.drain(..).map(|url| format!("{url} is outside the base"));
        strays.chain(errors.map(|(status, target)| format!("{target} got {status}"))).collect()
    }

    async fn serve(self: Arc<Self>, listener: TcpListener) {
        loop {
            let socket = TokioIo::new(listener.accept().await.unwrap().0);
            let proxy = self.clone();
            let answer = service_fn(move |request| proxy.clone().answer(request));
            // A browser silently repeats a request that is cut on a connection which it has used before.
            tokio::spawn(http1::Builder::new().keep_alive(false).serve_connection(socket, answer));
        }
    }

    async fn answer(self: Arc<Self>, request: http::Request<Incoming>) -> Answer {
        let uri = request.uri();
        let is_here = uri.authority().is_none_or(|authority| *authority == *self.address.to_string());
        let Some(path) = uri.path().strip_prefix(PREFIX).filter(|path| is_here && path.starts_with('/')) else {
            // What a browser asks of its makers has no referrer.
            if is_here || request.headers().contains_key(header::REFERER) {
                self.strays.lock().unwrap().push(uri.to_string());
            }
            return Ok(StatusCode::FORBIDDEN.into_response());
        };
        let fault = self.faults.lock().unwrap().iter().rfind(|(part, _)| path.contains(part)).map(|(_, fault)| *fault);
        let query = uri.query().unwrap_or_default().into();
        let given_up = Arc::<AtomicBool>::default();
        let mut waiting = Waiting(Some(given_up.clone()));
        self.requests.lock().unwrap().push(Request { path: path.into(), query, given_up });
        let answer = match fault {
            None => self.forward(request).await,
            Some(Fault::Hang) => std::future::pending().await,
            Some(Fault::Page) => Ok(([(header::CACHE_CONTROL, "max-age=3600")], Html(LOGIN_PAGE)).into_response()),
            Some(Fault::Cut) => Err("cut".into()),
            Some(Fault::Delay(millis)) => {
                tokio::time::sleep(Duration::from_millis(millis)).await;
                self.forward(request).await
            }
        };
        waiting.0.take();
        answer
    }

    async fn forward(&self, request: http::Request<Incoming>) -> Answer {
        let (head, body) = request.into_parts();
        let target = &head.uri.path_and_query().unwrap().as_str()[PREFIX.len()..];
        let request = self.client.request(head.method, format!("http://{}{target}", self.service));
        let response = request.headers(head.headers).body(to_bytes(Body::new(body), usize::MAX).await?).send().await?;
        let status = response.status();
        let mut headers = response.headers().clone();
        if status.as_u16() >= 400 {
            self.errors.lock().unwrap().push((status, target.into()));
        }
        headers.remove(header::TRANSFER_ENCODING);
        Ok((status, headers, Body::from(response.bytes().await?)).into_response())
    }
}
