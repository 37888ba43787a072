//! The pages' files, as far as they can be checked without a browser.

use reqwest::Method;

use crate::support::{Reply, Service};

#[tokio::test]
async fn every_file_of_the_explorer_is_served_as_it_is_on_disk() {
    let service = Service::start().await;
    let files: Vec<_> = std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/src/explorer")).unwrap().collect();
    assert!(files.len() > 10);
    for file in files {
        let file = file.unwrap();
        let path = match file.file_name().to_str().unwrap() {
            "index.html" => "/".to_owned(),
            "docs.html" => "/docs".to_owned(),
            hidden if hidden.starts_with('.') => continue,
            name => format!("/assets/{name}"),
        };
        let reply = service.get(&path).await;
        assert!(reply.bytes() == std::fs::read(file.path()).unwrap(), "{path}");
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
    let bundle = service.get("/assets/swagger-ui-bundle.js").await.text();
    assert!(bundle.starts_with("/*! For license information please see swagger-ui-bundle.js.LICENSE.txt"));
    assert!(bundle.contains(r#"PACKAGE_VERSION:"5.32.6""#), "copy the three files from the new swagger-ui-dist");
    for (name, text) in [
        ("swagger-ui.LICENSE.txt", "Version 2.0, January 2004"),
        ("swagger-ui.NOTICE.txt", "SmartBear Software"),
        ("swagger-ui-bundle.js.LICENSE.txt", "@license React"),
    ] {
        assert!(docs.contains(&format!(r#"href="assets/{name}""#)), "{name}");
        let file = service.get(&format!("/assets/{name}")).await;
        assert_eq!(file.header("content-type"), "text/plain; charset=utf-8");
        assert!(file.text().contains(text), "{name}");
    }
}

#[tokio::test]
async fn a_file_is_revalidated_by_its_content() {
    let service = Service::start().await;
    let bundle = service.get("/assets/swagger-ui-bundle.js").await;
    assert!(bundle.text().contains("SwaggerUIBundle"));
    assert_eq!(bundle.header("cache-control"), "no-cache");
    for (path, status) in [("/assets/swagger-ui-bundle.js", 304), ("/assets/main.js", 200)] {
        let request = service.request(Method::GET, path).header("if-none-match", bundle.header("etag"));
        assert_eq!(Reply::to(request).await.status, status);
    }
}
