//! Runs the real binary under a hostile mix on loopback, and reports what small and medium requests saw.
//!
//!     cargo bench --bench load [-- SECONDS]
//!
//! Exits with an error on a wrong answer or an unexpected status. Needs Linux for the peak memory.

use std::collections::BTreeMap;
use std::error::Error;
use std::net::{SocketAddr, TcpListener};
use std::process::{Child, Command, Stdio};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;

use reqwest::Client;
use serde_json::{Map, Value, json};
use tokio::io::{AsyncReadExt, AsyncWriteExt};
use tokio::net::TcpStream;
use tokio::runtime::Builder;
use tokio::task::JoinSet;
use tokio::time::{Instant, sleep};

const SMALL_CLIENTS: usize = 8;
const SMALL_PERIOD: Duration = Duration::from_millis(10);
/// Each of their requests takes milliseconds.
const MEDIUM_CLIENTS: usize = 4;
const MEDIUM_PERIOD: Duration = Duration::from_millis(40);
/// More than the workers and the queue hold, so that some are refused.
const HEAVY_CLIENTS: usize = 40;
const STALLED_READERS: usize = 100;
const IDLE_CONNECTIONS: usize = 1000;

type Outcome<T = ()> = Result<T, Box<dyn Error + Send + Sync>>;

#[derive(Default)]
struct Tally {
    latencies: BTreeMap<&'static str, Vec<Duration>>,
    events: BTreeMap<String, usize>,
}

#[derive(Clone)]
struct Run {
    address: SocketAddr,
    tally: Arc<Mutex<Tally>>,
}

struct Server(Child);

impl Drop for Server {
    fn drop(&mut self) {
        drop(self.0.kill().and_then(|()| self.0.wait()));
    }
}

#[tokio::main(flavor = "current_thread")]
async fn main() -> Outcome {
    let seconds = std::env::args().find_map(|argument| argument.parse().ok()).unwrap_or(60);
    rlimit::increase_nofile_limit(4096)?;
    let address = TcpListener::bind("127.0.0.1:0")?.local_addr()?;
    let mut command = Command::new(env!("CARGO_BIN_EXE_fractald"));
    let server = Server(command.args(["--listen", &address.to_string()]).stderr(Stdio::null()).spawn()?);
    sleep(Duration::from_millis(500)).await;

    let run = Run { address, tally: Arc::default() };
    let mut clients = JoinSet::new();
    let heavy = heavy_requests();
    for index in 0..HEAVY_CLIENTS {
        clients.spawn(run.clone().heavy(heavy[index % heavy.len()].clone()));
    }
    for index in 0..STALLED_READERS {
        clients.spawn(run.clone().stall(if index % 2 == 0 { "text" } else { "png" }));
    }
    for _ in 0..IDLE_CONNECTIONS {
        clients.spawn(run.clone().idle());
    }
    // The timed clients have a thread of their own, so that they do not wait for the others' work in this program.
    let timed = Box::leak(Box::new(Builder::new_multi_thread().worker_threads(1).enable_all().build()?)).handle();
    for index in 0..SMALL_CLIENTS {
        clients.spawn_on(
            run.clone().steady("small requests, all correct", small_requests(), SMALL_PERIOD, index % 2 == 0),
            timed,
        );
    }
    for index in 0..MEDIUM_CLIENTS {
        clients.spawn_on(
            run.clone().steady("medium requests, all correct", medium_requests(), MEDIUM_PERIOD, index % 2 == 0),
            timed,
        );
    }
    // A client returns only if something went wrong.
    if let Ok(Some(ended)) = tokio::time::timeout(Duration::from_secs(seconds), clients.join_next()).await {
        ended??;
    }

    let status = std::fs::read_to_string(format!("/proc/{}/status", server.0.id()))?;
    let peak = status.lines().find_map(|line| line.strip_prefix("VmHWM:")?.trim().strip_suffix(" kB"));
    let Tally { latencies, events } = std::mem::take(&mut *run.tally());
    for (kind, mut latencies) in latencies {
        latencies.sort_unstable();
        let [median, p99, most] =
            [500, 990, 1000].map(|thousandths| latencies[(latencies.len() - 1) * thousandths / 1000]);
        println!("{kind}: {}; p50 {median:.1?}, p99 {p99:.1?}, most {most:.1?}", latencies.len());
    }
    for (event, count) in events {
        println!("{event}: {count}");
    }
    println!("peak resident memory: {} MiB", peak.ok_or("no VmHWM")?.parse::<u64>()? / 1024);
    Ok(())
}

fn random_rule(height: usize, width: usize) -> Value {
    let mut rng = fastrand::Rng::with_seed(1);
    let mut row = || (0..width).map(|_| rng.char('a'..='p')).collect::<String>();
    ('a'..='p').map(|symbol| (symbol.into(), (0..height).map(|_| row()).collect())).collect::<Map<_, _>>().into()
}

/// A path, a body, and the right answer.
type Case = (&'static str, &'static str, String);

fn small_requests() -> [Case; 2] {
    [
        (
            "/carpet/region",
            "3 3 1 4 11 5 10",
            "101001\n100000\n000000\n001001\n000000\n000011\n001011\n000011\n".into(),
        ),
        ("/cantor/count", r#"{"pattern":["X"],"time":9}"#, r#"{"count":"262144"}"#.into()),
    ]
}

fn medium_requests() -> [Case; 2] {
    // The first row's matches begin where the digits in base 3 are all 0 or 2, and the last is 0.
    let column = |index: u64| (0..10).map(|bit| (index >> bit & 1) * 6 * 3u64.pow(bit)).sum::<u64>();
    let matches: Vec<_> = (0..1000).map(|index| format!("0 {}\n", column(index))).collect();
    [
        ("/cantor/find", "time=30&pattern=X.X&limit=1000&format=text", matches.concat()),
        (
            "/fractal/census",
            "preset=squiral&depth=1000&height=3&width=3&limit=0",
            r#"{"distinct":"70","patterns":[]}"#.into(),
        ),
    ]
}

/// One count that runs out of memory, and one that runs out of steps.
fn heavy_requests() -> [String; 2] {
    let thin = format!("a{}bp", "?".repeat((1 << 20) - 3));
    [(21, random_rule(64, 2), thin.as_str()), (1000, random_rule(64, 64), "ab/?p")].map(|(depth, rule, pattern)| {
        json!({ "depth": depth, "rule": rule, "start": "a", "pattern": pattern }).to_string()
    })
}

impl Run {
    fn tally(&self) -> std::sync::MutexGuard<'_, Tally> {
        self.tally.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn note(&self, event: &str) {
        *self.tally().events.entry(event.into()).or_default() += 1;
    }

    /// Asks on a fixed schedule, and times each answer from when it was due, so that a pause counts in full.
    async fn steady(self, kind: &'static str, cases: [Case; 2], period: Duration, keep_alive: bool) -> Outcome {
        let client = Client::builder().no_proxy().pool_max_idle_per_host(keep_alive.into()).build()?;
        let mut schedule = tokio::time::interval(period);
        for (path, body, expected) in cases.iter().cycle() {
            let due = schedule.tick().await;
            let answer = client.post(format!("http://{}{path}", self.address)).body(*body).send().await?.text().await?;
            if answer != *expected {
                return Err(format!("{path} answered {answer}").into());
            }
            self.tally().latencies.entry(kind).or_default().push(Instant::now() - due);
        }
        Ok(())
    }

    async fn heavy(self, body: String) -> Outcome {
        let client = Client::builder().no_proxy().build()?;
        let body = bytes::Bytes::from(body);
        loop {
            let began = Instant::now();
            let response =
                client.post(format!("http://{}/fractal/count", self.address)).body(body.clone()).send().await?;
            let answer: Value = serde_json::from_slice(&response.bytes().await?)?;
            match answer["code"].as_str() {
                Some("limit_exceeded") => self.note("heavy counts that exhausted the budget"),
                Some("overloaded") => {
                    self.tally().latencies.entry("heavy counts that got 503").or_default().push(began.elapsed());
                    sleep(Duration::from_secs(1)).await;
                }
                _ => return Err(format!("a heavy count answered {answer}").into()),
            }
        }
    }

    /// Asks for a very wide region and reads only its status, again each time the server should have given up.
    async fn stall(self, format: &str) -> Outcome {
        let body = json!({ "depth": 99, "rule": random_rule(8, 8), "start": "a", "r2": 1023, "c2": (1 << 20) - 1 })
            .to_string();
        let head =
            format!("POST /fractal/region?format={format} HTTP/1.1\r\nhost: load\r\ncontent-length: {}", body.len());
        loop {
            let mut socket = TcpStream::connect(self.address).await?;
            socket.write_all(format!("{head}\r\n\r\n{body}").as_bytes()).await?;
            let mut status = [0; 12];
            socket.read_exact(&mut status).await?;
            let (event, pause) = match &status {
                b"HTTP/1.1 200" => ("streams begun and left unread", 32),
                b"HTTP/1.1 503" => ("streams refused with 503", 1),
                _ => return Err(format!("a stream answered {}", String::from_utf8_lossy(&status)).into()),
            };
            self.note(event);
            sleep(Duration::from_secs(pause)).await;
        }
    }

    /// Holds a connection open in silence, and opens another when the server drops it.
    async fn idle(self) -> Outcome {
        loop {
            drop(TcpStream::connect(self.address).await?.read_u8().await);
            self.note("idle connections dropped and reopened");
        }
    }
}
