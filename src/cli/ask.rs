//! `fractald ask`: answers one request with no server.

use std::fs::File;
use std::io::{self, IsTerminal, Read, Write};

use crate::encode::Format;
use crate::http::Problem;
use crate::limits::Limits;
use crate::question::{self, Answer, Input};
use crate::request::{decode, quote};

/// An error is what to tell the user.
pub fn run(url: &str, arguments: &[String], limits: &Limits) -> Result<(), String> {
    let (path, query) = url.split_once('?').unwrap_or((url, ""));
    let route = question::route(&format!("/{}", path.trim_matches('/')))
        .ok_or_else(|| format!("there is nothing at {}; {}", quote(path), question::how_paths_are_made()))?;
    let (most_bytes, setting) = route.most_body_bytes(limits);
    let mut files =
        Files { bytes_left: most_bytes, limit: format!("{most_bytes} bytes ({setting})"), has_read_stdin: false };

    let mut pairs = Vec::new();
    let mut body = None;
    for argument in arguments {
        let Some(at) = argument.find(['=', '@']) else {
            return Err(format!("{} is none of name=value, name@FILE and @FILE", quote(argument)));
        };
        match (&argument[..at], argument[at..].split_at(1)) {
            (name, ("=", value)) => pairs.push((name, value.to_owned())),
            ("", (_, file)) if body.is_none() => body = Some(files.read(file)?),
            ("", _) => return Err("there are two bodies, but a request has only one @FILE".into()),
            (name, (_, file)) => {
                let bytes = files.read(file)?;
                let text = decode(&bytes).map_err(|_| format!("{} is neither UTF-8 nor UTF-16", quote(file)))?;
                pairs.push((name, text.into_owned()));
            }
        }
    }

    let input = Input { query, pairs: &pairs, body: body.as_deref().unwrap_or_default(), limits };
    let mut budget = limits.budget();
    print(route.answer(input, false, &mut budget).map_err(|error| Problem::from(error).detail)?)
}

fn print(Answer { format, content, .. }: Answer) -> Result<(), String> {
    let mut out = io::stdout().lock();
    let is_terminal = out.is_terminal();
    if is_terminal && !matches!(format, Format::Json | Format::Text) {
        return Err(format!("a terminal cannot show this answer; send it to a file, as in > answer.{}", format.name()));
    }
    // JSON has no line end of its own, and the prompt would follow it.
    let end: &[u8] = if is_terminal && format == Format::Json { b"\n" } else { b"" };
    super::printed(
        content.each_chunk(|chunk| out.write_all(&chunk)).and_then(|()| out.write_all(end)).and_then(|()| out.flush()),
    )
}

/// Reads files, which together may be as large as a body.
struct Files {
    bytes_left: usize,
    limit: String,
    has_read_stdin: bool,
}

impl Files {
    fn read(&mut self, name: &str) -> Result<Vec<u8>, String> {
        let source: io::Result<Box<dyn Read>> = match name {
            "-" if std::mem::replace(&mut self.has_read_stdin, true) => {
                return Err("standard input is named twice, but can be read only once".into());
            }
            "-" => Ok(Box::new(io::stdin())),
            _ => File::open(name).map(|file| Box::new(file) as _),
        };
        let mut bytes = Vec::new();
        let read = source.and_then(|source| source.take(self.bytes_left as u64 + 1).read_to_end(&mut bytes));
        let length = read.map_err(|error| format!("cannot read {}: {error}", quote(name)))?;
        let too_large = || format!("{} is too large: the limit on a request's files is {}", quote(name), self.limit);
        self.bytes_left = self.bytes_left.checked_sub(length).ok_or_else(too_large)?;
        Ok(bytes)
    }
}
