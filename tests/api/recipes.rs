//! Runs the commands that the manual shows, and compares their output with what it shows.
//!
//! In a `console` block, a line that begins with `$ ` is a command, one that begins with `> `
//! continues it, and the rest is its output.

use std::ffi::OsString;
use std::path::Path;
use std::process::Command;

use crate::support::Service;
use crate::support::process::Scratch;

/// A page's `console` blocks, each as a script and its output.
fn transcripts(page: &str) -> Vec<(String, String)> {
    let transcript = |block: &str| {
        let mut script = String::new();
        let mut output = String::new();
        for line in block.split("```").next().unwrap().split_inclusive('\n') {
            match line.strip_prefix("$ ").or(line.strip_prefix("> ")) {
                Some(command) => script += command,
                None => output += line,
            }
        }
        (script, output)
    };
    page.split("```console\n").skip(1).map(transcript).collect()
}

fn path_with_fractald() -> OsString {
    let folder = Path::new(env!("CARGO_BIN_EXE_fractald")).parent().unwrap().to_owned();
    let others = std::env::var_os("PATH").unwrap();
    std::env::join_paths([folder].into_iter().chain(std::env::split_paths(&others))).unwrap()
}

async fn check(page: &str) {
    let service = Service::start().await;
    let scratch = Scratch::new();
    let transcripts = transcripts(page);
    assert!(!transcripts.is_empty());
    for (script, expected) in transcripts {
        let mut bash = Command::new("bash");
        bash.args(["-eo", "pipefail", "-c", &script.replace("localhost:8080", &service.address.to_string())]);
        bash.current_dir(&scratch.0).env("no_proxy", "*").env("PATH", path_with_fractald());
        let result = tokio::task::spawn_blocking(move || bash.output()).await.unwrap().unwrap();
        assert!(result.status.success(), "{script}\n{}", String::from_utf8_lossy(&result.stderr));
        // A JSON answer ends with no line feed, though the manual shows it on a line of its own.
        let joined = |output: &str| output.trim_end().replace("}\n", "}");
        assert_eq!(joined(&String::from_utf8(result.stdout).unwrap()), joined(&expected), "{script}");
    }
}

#[tokio::test]
#[ignore = "needs bash and curl on PATH"]
async fn the_readme() {
    check(include_str!("../../README.md")).await;
}

#[tokio::test]
#[ignore = "needs bash, curl and jq on PATH"]
async fn the_api_reference() {
    check(include_str!("../../docs/api.md")).await;
    check(include_str!("../../docs/questions.md")).await;
    check(include_str!("../../docs/writing.md")).await;
    check(include_str!("../../docs/curves.md")).await;
}

#[tokio::test]
#[ignore = "needs bash, curl, jq, gp, and python3 with numpy, Pillow, scipy and sympy on PATH"]
async fn the_recipes() {
    check(include_str!("../../docs/recipes.md")).await;
}

#[tokio::test]
#[ignore = "needs python3 with numpy and Pillow on PATH"]
async fn pillow_and_numpy_read_the_same_cells_as_text() {
    let service = Service::start().await;
    let scratch = Scratch::new();
    for (symbols, width) in [(2, 13), (2, 1003), (3, 7), (16, 13), (16, 1003)] {
        let rule = crate::support::random_rule(symbols, 2, 3);
        let body = serde_json::json!({ "depth": 50, "rule": rule, "start": "0", "r2": 700, "c2": width - 1 });
        for format in ["text", "png", "npy"] {
            let reply = service.post(&format!("/fractal/region?format={format}"), body.to_string()).await;
            std::fs::write(scratch.0.join(format), reply.bytes()).unwrap();
        }
        let script = "import numpy, PIL.Image\n\
            cells = [[int(cell, 16) for cell in row] for row in open('text').read().split()]\n\
            assert numpy.load('npy').dtype == 'uint8' and numpy.load('npy').tolist() == cells\n\
            assert numpy.asarray(PIL.Image.open('png')).tolist() == cells";
        let status = Command::new("python3").args(["-c", script]).current_dir(&scratch.0).status().unwrap();
        assert!(status.success(), "{symbols} symbols, {width} wide");
    }
}
