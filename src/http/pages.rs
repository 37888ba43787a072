//! The explorer and the interactive docs, served whole from the binary.

use std::sync::Arc;

use axum::Router;
use axum::http::{HeaderMap, HeaderValue, header};
use axum::response::{IntoResponse, Response};
use axum::routing::get;
use bytes::Bytes;

use super::{App, cache};

/// The explorer may run only its own files, and may not turn text into markup.
const EXPLORER_POLICY: &str = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; \
    connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'; require-trusted-types-for 'script'";
/// Swagger UI also needs its inline icons, and shows a PNG answer as a blob.
const DOCS_POLICY: &str = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data: blob:; \
    connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'";

macro_rules! embed {
    ($($name:literal),* $(,)?) => {
        [$(($name, Bytes::from_static(include_bytes!(concat!("../explorer/", $name))))),*]
    };
}

pub fn routes() -> Router<Arc<App>> {
    let [index, docs] = embed!["index.html", "docs.html"];
    let own = embed![
        "address.js",
        "cells.js",
        "chooser.js",
        "detail.js",
        "docs.css",
        "docs.js",
        "dom.js",
        "editor.js",
        "field.js",
        "fractal.js",
        "gallery.js",
        "gestures.js",
        "growth.js",
        "icon.svg",
        "link-v1.js",
        "link.js",
        "main.js",
        "outlines.js",
        "pattern.js",
        "picture.js",
        "query.js",
        "rule.js",
        "search.js",
        "service.js",
        "share.js",
        "state.js",
        "style.css",
        "swagger-ui-bundle.js.LICENSE.txt",
        "swagger-ui.LICENSE.txt",
        "swagger-ui.NOTICE.txt",
        "undo.js",
        "view.js",
    ];
    let swagger = ["swagger-ui.css", "swagger-ui-bundle.js"].map(|name| (name, swagger_file(name)));
    let assets = own.into_iter().chain(swagger).map(|file| (format!("/assets/{}", file.0), file, EXPLORER_POLICY));
    let pages = [("/".to_owned(), index, EXPLORER_POLICY), ("/docs".to_owned(), docs, DOCS_POLICY)];

    assets.chain(pages).fold(Router::new(), |router, (path, (name, bytes), policy)| {
        let file = File { media_type: media_type(name), etag: cache::etag(&bytes), policy, bytes };
        router.route(&path, get(async move |headers: HeaderMap| file.respond(&headers)))
    })
}

fn swagger_file(name: &str) -> Bytes {
    let file = utoipa_swagger_ui::serve(name, Arc::default()).ok().flatten();
    Bytes::from_owner(file.expect("Swagger UI's files are embedded").bytes)
}

fn media_type(name: &str) -> &'static str {
    match name.rsplit('.').next() {
        Some("html") => "text/html; charset=utf-8",
        Some("css") => "text/css; charset=utf-8",
        Some("txt") => "text/plain; charset=utf-8",
        Some("svg") => "image/svg+xml",
        _ => "text/javascript; charset=utf-8",
    }
}

#[derive(Clone)]
struct File {
    media_type: &'static str,
    policy: &'static str,
    etag: HeaderValue,
    bytes: Bytes,
}

impl File {
    /// Files are checked on every use, so that an upgrade never mixes old modules with new.
    fn respond(&self, request: &HeaderMap) -> Response {
        let caching = [(header::CACHE_CONTROL, cache::REVALIDATE), (header::ETAG, self.etag.clone())];
        if cache::is_fresh(request, &self.etag) {
            return (caching, cache::not_modified()).into_response();
        }
        let about = [(header::CONTENT_TYPE, self.media_type), (header::CONTENT_SECURITY_POLICY, self.policy)];
        (caching, about, self.bytes.clone()).into_response()
    }
}
