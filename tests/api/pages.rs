//! The pages' files, as far as they can be checked without a browser.

use std::path::{Path, PathBuf};

use reqwest::Method;
use serde_json::json;

use crate::support::{Reply, Service};

fn files_under(folder: &Path) -> Vec<PathBuf> {
    let entries = std::fs::read_dir(folder).unwrap().map(Result::unwrap);
    let paths = entries.filter(|entry| !entry.file_name().to_str().unwrap().starts_with('.')).map(|entry| entry.path());
    paths.flat_map(|path| if path.is_dir() { files_under(&path) } else { vec![path] }).collect()
}

#[tokio::test]
async fn every_file_of_the_explorer_is_served_as_it_is_on_disk() {
    let service = Service::start().await;
    let root = Path::new(concat!(env!("CARGO_MANIFEST_DIR"), "/src/explorer"));
    let files = files_under(root);
    assert!(files.len() > 10);
    for file in files {
        let path = match file.strip_prefix(root).unwrap().to_str().unwrap() {
            "index.html" => "/".to_owned(),
            "docs/docs.html" => "/docs".to_owned(),
            name => format!("/assets/{name}"),
        };
        let reply = service.get(&path).await;
        assert!(reply.bytes() == std::fs::read(file).unwrap(), "{path}");
        assert!(
            reply.header("content-security-policy").starts_with("default-src 'none'; script-src 'self';"),
            "{path}"
        );
    }
}

#[tokio::test]
async fn the_docs_link_to_the_licence_and_notices_of_swagger_ui() {
    let service = Service::start().await;
    let docs = service.get("/docs").await.text();
    let bundle = service.get("/assets/docs/swagger-ui-bundle.js").await.text();
    assert!(bundle.starts_with("/*! For license information please see swagger-ui-bundle.js.LICENSE.txt"));
    assert!(bundle.contains(r#"PACKAGE_VERSION:"5.32.6""#), "copy the three files from the new swagger-ui-dist");
    for (name, text) in [
        ("swagger-ui.LICENSE.txt", "Version 2.0, January 2004"),
        ("swagger-ui.NOTICE.txt", "SmartBear Software"),
        ("swagger-ui-bundle.js.LICENSE.txt", "@license React"),
    ] {
        assert!(docs.contains(&format!(r#"href="assets/docs/{name}""#)), "{name}");
        let file = service.get(&format!("/assets/docs/{name}")).await;
        assert_eq!(file.header("content-type"), "text/plain; charset=utf-8");
        assert!(file.text().contains(text), "{name}");
    }
}

#[tokio::test]
async fn a_file_is_revalidated_by_its_content() {
    let service = Service::start().await;
    let bundle = service.get("/assets/docs/swagger-ui-bundle.js").await;
    assert!(bundle.text().contains("SwaggerUIBundle"));
    assert_eq!(bundle.header("cache-control"), "no-cache");
    for (path, status) in [("/assets/docs/swagger-ui-bundle.js", 304), ("/assets/main.js", 200)] {
        let request = service.request(Method::GET, path).header("if-none-match", bundle.header("etag"));
        assert_eq!(Reply::to(request).await.status, status);
    }
}

#[tokio::test]
async fn the_explorer_is_told_what_the_api_makes_of_a_text() {
    let service = Service::start().await;
    let body = json!({ "rule": "X:XX/aX,a:aa/aX", "start": "X", "pattern": "x,?\r\na,a\r\n" });
    assert_eq!(service.ask("/explorer/read", body).await, json!({ "pattern": "X?/aa" }));
    let body = json!({ "rule": "A:A+FfG", "start": "A", "turtle": "A:draw,G:move", "shape": "curve" });
    assert_eq!(service.ask("/explorer/read", body).await, json!({ "drawing": ["A", "F"] }));

    for (field, text) in [("pattern", "01,10"), ("pattern", "02"), ("start", "0/11"), ("rule", "0:01/1,1:10")] {
        let mut body = json!({ "rule": "0:01,1:10", "start": "0", "pattern": "0" });
        body[field] = text.into();
        let read = service.post("/explorer/read", body.to_string()).await.problem();
        assert_eq!(read["field"], field);
        assert_eq!(read, service.post("/fractal/count?depth=1", body.to_string()).await.problem());
    }
}

/// The blocks, the start and whatever else the explorer is told of a text, or the message that refuses it.
async fn told(service: &Service, text: &str) -> String {
    let reply = service.post("/explorer/read", json!({ "text": text }).to_string()).await;
    if reply.status != 200 {
        return reply.problem()["detail"].as_str().unwrap().into();
    }
    let reading = reply.json();
    let pairs = reading.get("meanings").unwrap_or(&reading["blocks"]).as_array().unwrap().iter();
    let pairs: Vec<_> =
        pairs.map(|pair| format!("{}:{}", pair[0].as_str().unwrap(), pair[1].as_str().unwrap())).collect();
    let others = ["start", "angle", "heading", "depth"].map(|name| reading[name].as_str().unwrap_or_default());
    format!("{} {}", pairs.join(","), others.join(" ")).trim_end().into()
}

#[tokio::test]
async fn the_explorer_is_told_what_kind_of_text_it_has() {
    let service = Service::start().await;
    for (text, expected) in [
        ("{X:[[X,X],[a,X]], a:[[a,a],[a,X]]}", "X:XX/aX,a:aa/aX X"),
        ("0:00,1:00,2:33,3:03", "0:00,1:00,2:33,3:03 2"),
        ("0:01/00\n1:11/01\nstart:10\n01\n", "0:01/00,1:11/01 10/01"),
        ("start = [[1,0]]\n{\"0\": [\"01\", \"00\"], \"1\": [\"10\", \"11\"]}", "0:01/00,1:10/11 10"),
        (" :  /  \nX:X /XX\nstart: X", " :  /  ,X:X /XX  X"),
        ("#:#.,.:..", "#:#.,.:.. #"),
        ("1 0\r\n1 1\r\n", "0:00/00,1:10/11 1"),
        ("# n=3\n1,0\n1,1", "0:00/00,1:10/11 1"),
        ("# #\n###", " :   /   ,#:# #/### #"),
        ("array([[1, 0],\n       [1, 1]], dtype=uint8)", "0:00/00,1:10/11 1"),
        ("X.//XX", ".:..//..,X:X.//XX X"),
        ("XX\nX.\n\n.X\n..", ".:../..//../..,X:XX/X.//.X/.. X"),
        (r#"[["X.","XX"],["..","X."]]"#, ".:../..//../..,X:X./XX//../X. X"),
        (" Cantor-Set\n", ".:...,X:X.X X"),
        ("levy-curve", "+:+,-:-,F:+F--F+ F 45"),
        ("Start: F\nRules: F → +F−−F+", "F:+F--F+,+:+,-:- F"),
        (
            "Axiom : A\nProduction rules:\n\nA → +A // one\n\nδ = 2.25E+01\nheading: 360/7\nn = 4",
            "A:+A,+:+ A 22.5 360/7 4",
        ),
        ("F -> FLF", "F:FLF,L:L F"),
        ("{\"F\": \"F+F\"}\naxiom: F\nangle: 60", "F:F+F,+:+ F 60"),
        ("1,0\n\n0,1", "A flat grid:0:00/00\n1:10/01\nstart:1,A solid of 2 layers:0:00//00\n1:10//01\nstart:1"),
        ("* * */*   *", "*.*.*/*...*:*.*.*/*...*,***/*.*:***/*.*"),
    ] {
        assert_eq!(told(&service, text).await, expected, "{text}");
    }
    for (text, cause) in [
        ("axiom: F\nRule 1: F=F+F", "in line 2"),
        ("angle: 22,5\nF -> F+F", "in line 1"),
        ("axiom: F\nF -> F+F Koch", "looks like a word"),
        ("A:AB/BA,B:BA/A", "ragged"),
        ("XX/X.//X", "layer"),
        ("XO/O.", "third kind"),
    ] {
        let message = told(&service, text).await;
        assert!(message.contains(cause), "{text}: {message}");
    }
}

#[tokio::test]
async fn the_explorer_is_offered_the_presets_that_a_word_could_name() {
    let service = Service::start().await;
    let read = async |text: &str| service.ask("/explorer/read", json!({ "text": text })).await;
    assert_eq!(read("Menger sponge").await, read("menger-sponge").await);
    assert_eq!(read("Dragon").await, json!({ "meanings": [["dragon-curve", "dragon-curve"]] }));
}
