//! The real binary, as a child process.

use std::io::{BufRead, BufReader};
use std::process::{Child, Command, ExitStatus, Stdio};
use std::sync::{Arc, Mutex};

use super::{Service, eventually};

pub fn fractald(arguments: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_fractald"));
    command.args(arguments.split_whitespace());
    command
}

/// A child that is killed when the test ends, with what it has written to standard error.
pub struct Process {
    child: Child,
    log: Arc<Mutex<Vec<String>>>,
}

impl Process {
    pub fn spawn(command: &mut Command) -> Self {
        let spawned = command.stderr(Stdio::piped()).spawn();
        let mut child = spawned.unwrap_or_else(|error| panic!("cannot run {command:?}: {error}"));
        let (stderr, log) = (child.stderr.take().unwrap(), Arc::<Mutex<Vec<_>>>::default());
        let lines = log.clone();
        std::thread::spawn(move || {
            BufReader::new(stderr).lines().map_while(Result::ok).for_each(|line| lines.lock().unwrap().push(line))
        });
        Self { child, log }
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

    pub fn signal(&self, name: &str) {
        let kill = format!("kill -{name} {}", self.child.id());
        assert!(Command::new("sh").args(["-c", &kill]).status().unwrap().success());
    }

    pub async fn exit(&mut self) -> ExitStatus {
        eventually("the process exits", async || self.child.try_wait().unwrap().is_some()).await;
        self.child.wait().unwrap()
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        // Killing fails only if the child has already exited.
        if self.child.kill().is_ok() {
            self.child.wait().unwrap();
        }
    }
}
