//! The explorer and the interactive docs, served whole from the binary.

use std::sync::Arc;

use axum::extract::State;
use axum::http::{HeaderMap, HeaderValue, header};
use axum::response::{IntoResponse, Response};
use axum::routing::{MethodRouter, get};
use bytes::Bytes;
use rust_embed::Embed;

use super::document::Document;
use super::{App, Problem, cache, coding};

/// The explorer may run only its own files, and may not turn text into markup.
const EXPLORER_POLICY: &str = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; \
    connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'; require-trusted-types-for 'script'";
/// Swagger UI also needs its inline icons, and shows a PNG answer as a blob.
const DOCS_POLICY: &str = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data: blob:; \
    connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'";

#[derive(Embed)]
#[folder = "src/explorer"]
struct Files;

/// Each file's path and handler.
pub fn routes() -> impl Iterator<Item = (String, MethodRouter<Arc<App>>)> {
    let own = |name: &str| (name.to_owned(), Bytes::from_owner(Files::get(name).expect("it is embedded").data));
    let swagger = ["swagger-ui.css", "swagger-ui-bundle.js"].map(|name| (format!("docs/{name}"), swagger_file(name)));
    let assets = Files::iter().filter(|name| !name.contains(".html")).map(move |name| own(&name)).chain(swagger);
    let assets = assets.map(|file| (format!("/assets/{}", file.0), file, EXPLORER_POLICY));
    let pages = [
        ("/".to_owned(), own("index.html"), EXPLORER_POLICY),
        ("/docs".to_owned(), own("docs/docs.html"), DOCS_POLICY),
    ];

    assets.chain(pages).map(|(path, (name, bytes), policy)| {
        let media_type = media_type(&name);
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
