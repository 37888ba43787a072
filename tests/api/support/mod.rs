//! A server to test, and a client that checks what must hold for every answer.

pub mod drawing;
pub mod oracle;
mod picture;
#[cfg(unix)]
pub mod process;
mod raw;
pub mod turtle;
pub mod word;

use std::net::SocketAddr;
use std::time::{Duration, Instant};

use fractald::Limits;
pub use picture::Picture;
pub use raw::Raw;
use reqwest::header::HeaderMap;
use reqwest::{Body, Method, RequestBuilder};
use serde_json::{Map, Value};
use tokio::net::TcpListener;

/// How long to wait for something that should happen at once. It only turns a hang into a failure.
pub const PATIENCE: Duration = Duration::from_secs(30);

/// The same for an answer. Heavy work runs at a low priority, and so gives way to all the other tests.
const PATIENCE_WITH_WORK: Duration = Duration::from_mins(3);

/// A client for one server.
pub struct Service {
    pub address: SocketAddr,
    client: reqwest::Client,
}

impl Service {
    pub async fn start() -> Self {
        Self::with("").await
    }

    /// Serves with these flags until the test ends.
    pub async fn with(flags: &str) -> Self {
        let listener = TcpListener::bind("127.0.0.1:0").await.unwrap();
        let service = Self::at(listener.local_addr().unwrap());
        tokio::spawn(fractald::serve(
            listener,
            Limits::from_flags(flags.split_whitespace()).unwrap(),
            std::future::pending(),
        ));
        service
    }

    pub fn at(address: SocketAddr) -> Self {
        // With no idle connections, a test's tiny timeouts cannot race with a connection's reuse.
        let client = reqwest::Client::builder().no_proxy().pool_max_idle_per_host(0).timeout(PATIENCE_WITH_WORK);
        Self { address, client: client.build().unwrap() }
    }

    pub fn request(&self, method: Method, path: &str) -> RequestBuilder {
        self.client.request(method, format!("http://{}{path}", self.address))
    }

    pub async fn get(&self, path: &str) -> Reply {
        Reply::to(self.request(Method::GET, path)).await
    }

    /// Posts as `curl -d` does, with a form's content type whatever the body is.
    pub async fn post(&self, path: &str, body: impl Into<Body>) -> Reply {
        let request = self.request(Method::POST, path).header("content-type", "application/x-www-form-urlencoded");
        Reply::to(request.body(body)).await
    }

    /// The JSON answer to a request that must succeed.
    pub async fn ask(&self, path: &str, request: Value) -> Value {
        self.post(path, request.to_string()).await.json()
    }

    /// The value of one series, such as `streams`. Some with labels are missing until it has counted something.
    pub async fn series(&self, series: &str) -> Option<u64> {
        let report = self.get("/metrics").await.text();
        let prefix = format!("fractald_{series} ");
        report.lines().find_map(|line| line.strip_prefix(&prefix)).map(|value| value.parse().unwrap())
    }

    /// The value of a series that must be there.
    pub async fn metric(&self, series: &str) -> u64 {
        self.series(series).await.unwrap_or_else(|| panic!("there is no series {series}"))
    }

    pub async fn await_metric(&self, series: &str, value: u64) {
        eventually(&format!("{series} is {value}"), async || self.series(series).await == Some(value)).await;
    }
}

pub async fn eventually(what: &str, mut holds: impl AsyncFnMut() -> bool) {
    let began = Instant::now();
    while !holds().await {
        assert!(began.elapsed() < PATIENCE, "gave up waiting until {what}");
        tokio::time::sleep(Duration::from_millis(10)).await;
    }
}

/// A whole answer.
pub struct Reply {
    pub status: u16,
    pub headers: HeaderMap,
    pub body: Vec<u8>,
}

impl Reply {
    pub async fn to(request: RequestBuilder) -> Self {
        let response = request.send().await.unwrap();
        let status = response.status().as_u16();
        let headers = response.headers().clone();
        let reply = Self { status, headers, body: response.bytes().await.unwrap().into() };
        assert_ne!(reply.header("x-request-id"), "");
        assert_eq!(reply.header("access-control-allow-origin"), "*");
        assert_eq!(reply.header("x-content-type-options"), "nosniff");
        if status >= 400 {
            assert_eq!(reply.header("content-type"), "application/problem+json");
            assert_eq!(reply.header("cache-control"), "no-store");
            assert_eq!(reply.headers.contains_key("retry-after"), status == 503);
            let problem = reply.problem();
            assert_eq!(problem["status"], status);
            assert!(problem["title"].is_string() && problem["code"].is_string(), "{problem}");
            assert!((1..1000).contains(&problem["detail"].as_str().unwrap().len()), "{problem}");
            assert_eq!(problem["field"].is_string(), status == 422, "{problem}");
            assert!(problem.get("advice").is_none() || problem["code"] == "limit_exceeded", "{problem}");
        }
        reply
    }

    pub fn header(&self, name: &str) -> &str {
        self.headers.get(name).map_or("", |value| value.to_str().unwrap())
    }

    #[track_caller]
    pub fn bytes(&self) -> &[u8] {
        assert_eq!(self.status, 200, "{}", String::from_utf8_lossy(&self.body));
        &self.body
    }

    #[track_caller]
    pub fn text(&self) -> String {
        String::from_utf8(self.bytes().into()).unwrap()
    }

    #[track_caller]
    pub fn json(&self) -> Value {
        let value = serde_json::from_slice(self.bytes()).unwrap();
        assert_eq!(self.header("content-type"), "application/json");
        value
    }

    #[track_caller]
    pub fn problem(&self) -> Value {
        assert!(self.status >= 400, "expected an error, got {:.300}", self.body.escape_ascii().to_string());
        serde_json::from_slice(&self.body).unwrap()
    }

    /// The value that a refusal advises for a field.
    #[track_caller]
    pub fn advised(&self, field: &str) -> usize {
        let problem = self.problem();
        problem["advice"][field]
            .as_str()
            .unwrap_or_else(|| panic!("no {field} is advised in {problem}"))
            .parse()
            .unwrap()
    }

    /// Asserts an error's status, code and field (`""` for none), and a part of its detail.
    #[track_caller]
    pub fn is_error(&self, status: u16, code: &str, field: &str, detail: &str) {
        let problem = self.problem();
        let actual = (self.status, problem["code"].as_str().unwrap(), problem["field"].as_str().unwrap_or_default());
        assert_eq!(actual, (status, code, field), "{problem}");
        assert!(problem["detail"].as_str().unwrap().contains(detail), "expected {detail:?} in {problem}");
    }
}

pub const HEX: &str = "0123456789abcdef";

/// The same pseudo-random rule each time, over the first `symbols` hex digits.
pub fn random_rule(symbols: usize, height: usize, width: usize) -> Value {
    let mut rng = fastrand::Rng::with_seed(148);
    let mut row = || (0..width).map(|_| char::from(HEX.as_bytes()[rng.usize(..symbols)])).collect::<String>();
    let blocks = HEX[..symbols].chars().map(|symbol| (symbol.to_string(), (0..height).map(|_| row()).collect()));
    blocks.collect::<Map<_, _>>().into()
}

/// Every character that can be a symbol.
pub fn symbols() -> String {
    (' '..='~').filter(|name| !"?/,:\"\\".contains(*name)).collect()
}

/// A random rule over `names`, whose blocks are each one string, of the height and width that `size` gives.
pub fn rule_over(rng: &mut fastrand::Rng, names: &str, size: impl Fn(&mut fastrand::Rng) -> [usize; 2]) -> Value {
    let mut block = || {
        let [height, width] = size(rng);
        let row = |_| (0..width).map(|_| char::from(names.as_bytes()[rng.usize(..names.len())])).collect::<String>();
        (0..height).map(row).collect::<Vec<_>>().join("/")
    };
    names.chars().map(|name| (name.to_string(), block().into())).collect::<Map<_, _>>().into()
}
