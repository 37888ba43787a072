//! The routes that describe the service.

use std::collections::BTreeMap;
use std::sync::{Arc, LazyLock};

use axum::extract::State;
use axum::http::{HeaderMap, HeaderValue, header};
use axum::response::{IntoResponse, Response};
use schemars::JsonSchema;
use serde::Serialize;
use serde_json::json;

use super::cache::{FOR_A_DAY, NO_STORE, REVALIDATE};
use super::document::Document;
use super::{App, Problem, spec};
use crate::core::{CURVES, MAX_GRID_CELLS, MAX_SYMBOLS, PRESETS, Preset, SOLIDS};
use crate::encode::Format;
use crate::metrics::Reading;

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
    limits["max_block_cells"] = MAX_GRID_CELLS.into();
    limits["max_symbols"] = MAX_SYMBOLS.into();
    reply(JSON, NO_STORE, limits.to_string())
}

#[derive(Serialize, JsonSchema)]
#[expect(clippy::struct_field_names, reason = "they are the answer's members")]
pub struct Presets {
    presets: Vec<Described<Vec<String>>>,
    solids: Vec<Described<Vec<Vec<String>>>>,
    curves: Vec<DescribedCurve>,
}

#[derive(Serialize, JsonSchema)]
struct DescribedCurve {
    #[serde(flatten)]
    preset: Described<Vec<String>>,
    /// The degrees in a turn.
    angle: u8,
}

// A preset as the `rule` and `start` that its routes take.
#[derive(Serialize, JsonSchema)]
struct Described<Block> {
    name: &'static str,
    rule: BTreeMap<String, Block>,
    start: String,
    /// The names that it gives to its symbols, if it gives any.
    #[serde(skip_serializing_if = "BTreeMap::is_empty", default)]
    symbols: BTreeMap<String, String>,
}

pub async fn presets() -> Response {
    let flat = |preset| describe(preset, |mut layers| layers.swap_remove(0));
    let presets = PRESETS.iter().map(flat).collect();
    let curves = CURVES
        .iter()
        .filter_map(|preset| Some(DescribedCurve { preset: flat(preset), angle: preset.angle? }))
        .collect();
    let solids = SOLIDS.iter().map(|preset| describe(preset, |layers| layers)).collect();
    reply(JSON, FOR_A_DAY, json!(Presets { presets, solids, curves }).to_string())
}

/// `as_block` is given each block as layers of rows.
fn describe<Block>(preset: &Preset, as_block: fn(Vec<Vec<String>>) -> Block) -> Described<Block> {
    let fractal = preset.fractal();
    let rule = fractal.rules().at(0);
    let text = |places: &[u8]| {
        places.iter().map(|&place| char::from(fractal.symbols()[usize::from(place)])).collect::<String>()
    };
    let block = |place: u8| {
        let [_, height, width] = rule.shape(place);
        if height * width == 0 {
            return as_block(vec![Vec::new()]);
        }
        as_block(
            rule.block(place).chunks(height * width).map(|layer| layer.chunks(width).map(text).collect()).collect(),
        )
    };
    let rule = (0..rule.symbols()).map(|place| (text(&[place]), block(place))).collect();
    let symbols = preset.names.iter().map(|&(old, new)| (char::from(old).into(), char::from(new).into())).collect();
    Described { name: preset.name, rule, start: text(fractal.start().cells()), symbols }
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
