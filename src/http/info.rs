//! The routes that describe the service.

use std::sync::{Arc, LazyLock};

use axum::extract::State;
use axum::http::{HeaderMap, HeaderValue, header};
use axum::response::{IntoResponse, Response};
use serde_json::{Map, Value, json};

use super::cache::{FOR_A_DAY, NO_STORE, REVALIDATE};
use super::document::Document;
use super::{App, Problem, spec};
use crate::core::{MAX_GRID_CELLS, MAX_SYMBOLS, PRESETS, Preset, SOLIDS};
use crate::encode::Format;
use crate::metrics::Reading;
use crate::question::Axes;

pub const JSON: &str = Format::Json.media_type();
pub const YAML: &str = "application/yaml";
pub const OPENMETRICS: &str = "application/openmetrics-text; version=1.0.0; charset=utf-8";

fn reply(media_type: &'static str, caching: HeaderValue, body: impl IntoResponse) -> Response {
    ([(header::CONTENT_TYPE, HeaderValue::from_static(media_type)), (header::CACHE_CONTROL, caching)], body)
        .into_response()
}

pub async fn health() -> Response {
    reply(JSON, NO_STORE, r#"{"status":"ok"}"#)
}

pub async fn openapi(State(app): State<Arc<App>>, request: HeaderMap) -> Result<Response, Problem> {
    static SPEC: LazyLock<Document> = LazyLock::new(|| Document::new(spec::openapi()));
    Ok(reply(YAML, REVALIDATE, SPEC.body(&app, &request).await?))
}

pub async fn openapi_json(State(app): State<Arc<App>>, request: HeaderMap) -> Result<Response, Problem> {
    static SPEC: LazyLock<Document> = LazyLock::new(|| Document::new(spec::openapi_json()));
    Ok(reply(JSON, REVALIDATE, SPEC.body(&app, &request).await?))
}

pub async fn limits(State(app): State<Arc<App>>) -> Response {
    let mut limits = json!(app.limits);
    limits["max_block_side"] = MAX_GRID_CELLS.into();
    limits["max_block_cells"] = MAX_GRID_CELLS.into();
    limits["max_symbols"] = MAX_SYMBOLS.into();
    reply(JSON, NO_STORE, limits.to_string())
}

pub async fn presets() -> Response {
    let list = |presets: &[Preset], axes| presets.iter().map(|preset| describe(preset, axes)).collect::<Value>();
    reply(
        JSON,
        FOR_A_DAY,
        json!({ "presets": list(&PRESETS, Axes::Flat), "solids": list(&SOLIDS, Axes::Solid) }).to_string(),
    )
}

/// A preset as the `rule` and `start` that its routes take: each block is a list of rows, or of layers.
fn describe(preset: &Preset, axes: Axes) -> Value {
    let fractal = preset.fractal();
    let (rule, symbols) = (fractal.rules().at(0), fractal.symbols());
    let text = |places: &[u8]| places.iter().map(|&place| char::from(symbols[usize::from(place)])).collect::<String>();
    let block = |place: u8| {
        let [_, height, width] = rule.shape(place);
        let rows: Vec<_> = rule.block(place).chunks(width).map(text).collect();
        if axes == Axes::Flat { json!(rows) } else { rows.chunks(height).collect() }
    };
    let blocks: Map<_, _> = (0..rule.symbols()).map(|place| (text(&[place]), block(place))).collect();
    json!({ "name": preset.name, "rule": blocks, "start": text(fractal.start().cells()) })
}

pub async fn metrics(State(app): State<Arc<App>>) -> Response {
    let readings = [
        Reading { name: "connections", help: "Open connections", value: app.connections.in_use() },
        Reading { name: "jobs_running", help: "Heavy requests on a worker", value: app.pool.jobs_running() },
        Reading { name: "jobs_queued", help: "Heavy requests waiting for a worker", value: app.pool.jobs_queued() },
        Reading { name: "streams", help: "Slots held by large answers", value: app.streams.in_use() },
        Reading { name: "held_body_bytes", help: "Bytes of large request bodies held", value: app.body_bytes.in_use() },
    ];
    reply(OPENMETRICS, NO_STORE, app.metrics.report(&readings))
}
