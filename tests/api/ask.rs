//! `fractald ask` gives what the service does, with no server.

use std::io::{Read, Write};
use std::process::{Command, Output, Stdio};

use serde_json::json;

use crate::support::Service;
use crate::support::process::{Scratch, fractald};

fn run(command: &mut Command, input: &[u8]) -> Output {
    let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    // A command that fails may not read its input.
    drop(child.stdin.take().unwrap().write_all(input));
    child.wait_with_output().unwrap()
}

fn ask(arguments: &str, input: &str) -> Output {
    run(&mut fractald(&format!("ask {arguments}")), input.as_bytes())
}

#[tokio::test]
async fn its_bytes_are_the_services() {
    let service = Service::start().await;
    for (path, fields) in [
        ("/fractal/region", "rule=F:F+F--F+F start=F depth=2 format=text"),
        ("/fractal/region", "mask=#%/%% depth=1"),
        ("/carpet/region", "s=7 format=png"),
        ("/carpet/region", "s=7 format=text"),
        ("/solid/density", "preset=menger-sponge depth=9 width=9 format=npy"),
        ("/fractal/curve", "preset=dragon-curve depth=9 format=svg"),
        ("/cantor/series", "pattern=X.X"),
        ("/batch/cantor/count", "time=3 vary=pattern values=X"),
    ] {
        let body: serde_json::Value = fields.split(' ').map(|pair| pair.split_once('=').unwrap()).collect();
        let reply = service.post(path, body.to_string()).await;
        let Output { status, stdout, stderr } = ask(&format!("{path} {fields}"), "");
        if reply.status == 200 {
            assert!(status.success() && stdout == reply.body && stderr.is_empty(), "{fields}");
        } else {
            let detail = format!("error: {}\n", reply.problem()["detail"].as_str().unwrap());
            assert_eq!((status.code(), stdout, String::from_utf8(stderr).unwrap()), (Some(1), vec![], detail));
        }
    }
}

#[test]
fn values_and_bodies_come_from_files() {
    let scratch = Scratch::new();
    let file = scratch.0.join("a mask=.txt");
    std::fs::write(&file, "\u{feff}X.\r\nXX\r\n".encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>())
        .unwrap();
    let from_file =
        run(fractald("ask /fractal/region?format=text depth=1").arg(format!("mask@{}", file.display())), b"");
    assert_eq!(from_file.stdout, b"X.\nXX\n");
    assert_eq!(ask("/carpet/region @-", "1 3 1 1 1 0 2\n").stdout, b"010\n");
    assert_eq!(ask("/cantor/count @- time=2", &json!({ "pattern": "X...X" }).to_string()).stdout, br#"{"count":"4"}"#);
    let batch = "/batch/fractal/region preset=fibonacci depth=100 vary=col values@- format=text";
    assert_eq!(ask(batch, "0\n1\n2\n").stdout, b"0\n1\n0\n");
}

#[test]
fn the_limits_and_their_flags_are_the_services() {
    let deep = "/cantor/count time=1001 pattern=XX format=text";
    assert_eq!(ask(deep, "").status.code(), Some(1));
    assert_eq!(ask(&format!("{deep} --max-depth 2000"), "").stdout, b"0\n");
    assert_eq!(run(&mut fractald(&format!("--max-depth 2000 ask {deep}")), b"").stdout, b"0\n");
    let variables = [("FRACTALD_MAX_DEPTH", "2000"), ("FRACTALD_LISTEN", "nowhere")];
    assert_eq!(run(fractald(&format!("ask {deep}")).envs(variables), b"").stdout, b"0\n");
}

#[test]
fn a_wrong_command_says_what_to_change() {
    for (arguments, message) in [
        ("/carpet/regoin s=1", "there is nothing at"),
        ("/carpet/region s 1", "none of name=value"),
        ("/carpet/region s@no/such/file", "cannot read \"no/such/file\""),
        ("/carpet/region s@- n@-", "named twice"),
        ("/carpet/region s=1 s=2", "given twice"),
        ("/carpet/region @- --max-body-bytes 5", "--max-body-bytes"),
        ("/batch/carpet/region s=1 vary=row values@-", "in query 1, values has"),
    ] {
        let output = ask(arguments, "1 3 1 0 0 0 0");
        let stderr = String::from_utf8(output.stderr).unwrap();
        assert!(output.status.code() == Some(1) && output.stdout.is_empty() && stderr.contains(message), "{stderr}");
    }
}

#[test]
fn a_closed_pipe_ends_it_quietly() {
    let mut command = fractald("ask /carpet/region s=9 format=text");
    let mut child = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    child.stdout.take().unwrap().read_exact(&mut [0; 100]).unwrap();
    let output = child.wait_with_output().unwrap();
    assert!(output.status.success() && output.stderr.is_empty());
}

#[test]
#[ignore = "needs util-linux's script on PATH"]
fn no_picture_is_written_to_a_terminal() {
    let command = format!("{} ask /carpet/region s=1 format=png", env!("CARGO_BIN_EXE_fractald"));
    let output = run(Command::new("script").args(["--quiet", "--return", "--command", &command, "/dev/null"]), b"");
    let shown = String::from_utf8(output.stdout).unwrap();
    assert!(output.status.code() == Some(1) && shown.contains("> answer.png"), "{shown}");
}
