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
    let body = json!({ "rule": "{X:[[X,X],[a,X]], a:[[a,a],[a,X]]}", "pattern": "x,?\r\na,a\r\n" });
    let reading = json!({ "blocks": [["X", "XX/aX"], ["a", "aa/aX"]], "start": "X", "pattern": "X?/aa" });
    assert_eq!(service.ask("/explorer/read", body).await, reading);

    for (body, blocks, start) in [
        (json!({ "rule": "0:00,1:00,2:33,3:03" }), json!([["0", "00"], ["1", "00"], ["2", "33"], ["3", "03"]]), "2"),
        (json!({ "mask": "1 0\n1 1" }), json!([["0", "00/00"], ["1", "10/11"]]), "1"),
        (json!({ "mask": "X.//XX", "shape": "solid" }), json!([[".", "..//.."], ["X", "X.//XX"]]), "X"),
        (
            json!({ "mask": r#"[["X.","XX"],["..","X."]]"#, "shape": "either" }),
            json!([[".", "../..//../.."], ["X", "X./XX//../X."]]),
            "X",
        ),
    ] {
        let reading = json!({ "blocks": blocks, "start": start, "pattern": null });
        assert_eq!(service.ask("/explorer/read", body).await, reading);
    }

    for (field, text) in [("pattern", "01,10"), ("pattern", "02"), ("start", "0/11"), ("rule", "0:01/1,1:10")] {
        let mut body = json!({ "rule": "0:01,1:10", "start": "0", "pattern": "0" });
        body[field] = text.into();
        let read = service.post("/explorer/read", body.to_string()).await.problem();
        assert_eq!(read["field"], field);
        assert_eq!(read, service.post("/fractal/count?depth=1", body.to_string()).await.problem());
    }
}
