//! The real binary, as a child process.

use std::io::{BufRead, BufReader};
use std::os::unix::process::CommandExt;
use std::path::PathBuf;
use std::process::{Child, Command, ExitStatus, Stdio};
use std::sync::{Arc, Mutex};

use super::{Service, eventually};

pub fn fractald(arguments: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_fractald"));
    command.args(arguments.split_whitespace());
    command
}

/// A new directory that is removed when the test ends.
pub struct Scratch(pub PathBuf);

impl Scratch {
    /// It is under the system's temporary directory, which nginx's unprivileged workers can reach.
    pub fn new() -> Self {
        let path = std::env::temp_dir().join(format!("fractald-test-{:x}", fastrand::u64(..)));
        std::fs::create_dir(&path).unwrap();
        Self(path)
    }
}

impl Drop for Scratch {
    fn drop(&mut self) {
        drop(std::fs::remove_dir_all(&self.0));
    }
}

/// A child that is killed when the test ends, with what it has written to standard error.
pub struct Process {
    child: Child,
    /// Whether it leads a process group, which is killed with it.
    leads_group: bool,
    log: Arc<Mutex<Vec<String>>>,
}

impl Process {
    pub fn spawn(command: &mut Command) -> Self {
        let spawned = command.stderr(Stdio::piped()).spawn();
        let mut child = spawned.unwrap_or_else(|error| panic!("cannot run {command:?}: {error}"));
        let stderr = child.stderr.take().unwrap();
        let log = Arc::<Mutex<Vec<_>>>::default();
        let lines = log.clone();
        std::thread::spawn(move || {
            BufReader::new(stderr).lines().map_while(Result::ok).for_each(|line| lines.lock().unwrap().push(line));
        });
        Self { child, leads_group: false, log }
    }

    /// Starts a program that has children of its own.
    pub fn spawn_group(command: &mut Command) -> Self {
        let mut process = Self::spawn(command.process_group(0));
        process.leads_group = true;
        process
    }

    /// Starts the service on a free port.
    pub async fn serve(flags: &str) -> (Self, Service) {
        let process = Self::spawn(fractald(flags).env("FRACTALD_LISTEN", "127.0.0.1:0"));
        let service = process.service().await;
        (process, service)
    }

    /// A client for the address that the service says it has bound.
    pub async fn service(&self) -> Service {
        let line = self.log_line("listening on http://").await;
        let address = line.split("http://").nth(1).unwrap().split([' ', '"']).next().unwrap();
        Service::at(address.parse().unwrap())
    }

    /// Waits for a line that contains `text`.
    pub async fn log_line(&self, text: &str) -> String {
        let find = || self.log.lock().unwrap().iter().find(|line| line.contains(text)).cloned();
        eventually(&format!("{text:?} is logged"), async || find().is_some()).await;
        find().unwrap()
    }

    pub fn id(&self) -> u32 {
        self.child.id()
    }

    pub fn signal(&self, name: &str) {
        let kill = format!("kill -{name} {}", self.id());
        assert!(Command::new("sh").args(["-c", &kill]).status().unwrap().success());
    }

    pub async fn exit(&mut self) -> ExitStatus {
        eventually("the process exits", async || self.child.try_wait().unwrap().is_some()).await;
        self.child.wait().unwrap()
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        if std::thread::panicking() {
            let log = self.log.lock().unwrap();
            eprintln!("the end of a child's log:\n{}", log[log.len().saturating_sub(10)..].join("\n"));
        }
        if self.leads_group {
            Command::new("sh").args(["-c", &format!("kill -KILL -{}", self.child.id())]).status().unwrap();
        }
        // Killing fails only if the child has already exited.
        if self.child.kill().is_ok() {
            self.child.wait().unwrap();
        }
    }
}
