//! The explorer and the interactive docs, served whole from the binary.

use std::sync::Arc;

use axum::extract::State;
use axum::http::{HeaderMap, HeaderValue, header};
use axum::response::{IntoResponse, Response};
use axum::routing::{MethodRouter, get};
use bytes::Bytes;

use super::document::Document;
use super::{App, Problem, cache, coding};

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

/// Each file's path and handler.
pub fn routes() -> impl Iterator<Item = (String, MethodRouter<Arc<App>>)> {
    let [index, docs] = embed!["index.html", "docs/docs.html"];
    let own = embed![
        "docs/docs.css",
        "docs/docs.js",
        "docs/swagger-ui-bundle.js.LICENSE.txt",
        "docs/swagger-ui.LICENSE.txt",
        "docs/swagger-ui.NOTICE.txt",
        "icon.svg",
        "links/address.js",
        "links/fractal.js",
        "links/read.js",
        "links/reader.js",
        "links/storage.js",
        "links/version-1.js",
        "links/write.js",
        "main.js",
        "model/axis.js",
        "model/camera.js",
        "model/colours.js",
        "model/counts.js",
        "model/detail.js",
        "model/edits.js",
        "model/fractal.js",
        "model/grid.js",
        "model/labels.js",
        "model/pattern.js",
        "model/rule.js",
        "model/scene.js",
        "model/state.js",
        "model/timeline.js",
        "model/values.js",
        "panels/awaited.js",
        "panels/chooser.js",
        "panels/editor.js",
        "panels/gallery.js",
        "panels/growth.js",
        "panels/layers.js",
        "panels/search.js",
        "panels/share.js",
        "panels/sketch.js",
        "panels/symbols.js",
        "panels/turtle.js",
        "panels/undo.js",
        "service/client.js",
        "service/description.js",
        "service/query.js",
        "service/reading.js",
        "stage/curl.js",
        "stage/files.js",
        "stage/flatness.js",
        "stage/gestures.js",
        "stage/images.js",
        "stage/letters.js",
        "stage/outlines.js",
        "stage/picture.js",
        "style.css",
        "widgets/cells.js",
        "widgets/copy.js",
        "widgets/dom.js",
        "widgets/field.js",
        "widgets/steady.js",
    ];
    let swagger =
        ["docs/swagger-ui.css", "docs/swagger-ui-bundle.js"].map(|name| (name, swagger_file(&name["docs/".len()..])));
    let assets = own.into_iter().chain(swagger).map(|file| (format!("/assets/{}", file.0), file, EXPLORER_POLICY));
    let pages = [("/".to_owned(), index, EXPLORER_POLICY), ("/docs".to_owned(), docs, DOCS_POLICY)];

    assets.chain(pages).map(|(path, (name, bytes), policy)| {
        let media_type = media_type(name);
        let etag = cache::etag(&bytes);
        let file = Arc::new(File { media_type, policy, etag, content: Document::new(bytes) });
        (path, get(async move |State(app): State<Arc<App>>, headers: HeaderMap| file.respond(&app, &headers).await))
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

struct File {
    media_type: &'static str,
    policy: &'static str,
    etag: HeaderValue,
    content: Document,
}

impl File {
    /// Browsers must revalidate a file on every use, so that an upgrade never mixes old modules with new.
    async fn respond(&self, app: &App, request: &HeaderMap) -> Result<Response, Problem> {
        let caching = [
            (header::CACHE_CONTROL, cache::REVALIDATE),
            (header::ETAG, self.etag.clone()),
            (header::VARY, coding::VARY),
        ];
        if cache::is_fresh(request, &self.etag) {
            return Ok((caching, cache::not_modified()).into_response());
        }
        let about = [(header::CONTENT_TYPE, self.media_type), (header::CONTENT_SECURITY_POLICY, self.policy)];
        Ok((caching, about, self.content.body(app, request).await?).into_response())
    }
}
