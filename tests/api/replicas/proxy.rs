//! A real nginx, on the files in `deploy/` with only their addresses changed.

use std::fs;
use std::net::{SocketAddr, TcpListener};
use std::process::Command;

use reqwest::Method;

use super::dns::Dns;
use crate::support::process::{Process, Scratch};
use crate::support::{Service, eventually};

pub const CONFIG: &str = include_str!("../../../deploy/nginx.conf");
const UPSTREAM: &str = include_str!("../../../deploy/upstream.conf");

pub struct Nginx {
    _process: Process,
    _scratch: Scratch,
    pub dns: Dns,
}

impl Nginx {
    /// Starts it in front of replicas that share a port, and gives a client for it.
    pub async fn start(replicas: &[SocketAddr]) -> (Self, Service) {
        Self::start_on(CONFIG, replicas).await
    }

    pub async fn start_on(config: &str, replicas: &[SocketAddr]) -> (Self, Service) {
        let dns = Dns::start(replicas).await;
        let scratch = Scratch::new();
        let address = TcpListener::bind("127.0.0.1:0").unwrap().local_addr().unwrap();
        let config = replace(config, "listen 8080", &format!("listen {address}"));
        let upstream = replace(UPSTREAM, "127.0.0.11", &dns.address.to_string());
        let upstream = replace(&upstream, "fractald:8080", &format!("fractald:{}", replicas[0].port()));
        fs::write(scratch.0.join("nginx.conf"), config).unwrap();
        fs::write(scratch.0.join("upstream.conf"), upstream).unwrap();

        // Started by root, nginx needs a user and a group of one name, and Debian has no group `nobody`.
        let flags = ["-g", "user daemon;", "-e", "stderr", "-c", "nginx.conf", "-p"];
        let process = Process::spawn_group(Command::new("nginx").args(flags).arg(&scratch.0));
        let proxy = Service::at(address);
        eventually("nginx has found a replica", async || {
            proxy.request(Method::GET, "/healthz").send().await.is_ok_and(|answer| answer.status() == 200)
        })
        .await;
        (Self { _process: process, _scratch: scratch, dns }, proxy)
    }
}

fn replace(file: &str, address: &str, with: &str) -> String {
    assert_eq!(file.matches(address).count(), 1, "{address}");
    file.replace(address, with)
}
