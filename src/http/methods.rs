//! Says which methods a path takes.

use axum::extract::MatchedPath;
use axum::http::{HeaderValue, Method, StatusCode, header};
use axum::response::{IntoResponse, Response};

use super::{nothing_at, without_slash};
use crate::question::{self, Route, explorer};

/// Completes an answer to OPTIONS, which the CORS layer gives on any path, or to a method that is not allowed.
pub fn list(mut response: Response, method: &Method, path: &str, route: Option<&MatchedPath>) -> Response {
    if method != Method::OPTIONS && response.status() != StatusCode::METHOD_NOT_ALLOWED {
        return response;
    }
    let Some(route) = route else {
        let any_origin = [(header::ACCESS_CONTROL_ALLOW_ORIGIN, "*")];
        return if path == "*" { response } else { (any_origin, nothing_at(path)).into_response() };
    };
    let mut posted = question::routes().iter().map(Route::path).chain([explorer::PATH]);
    let methods = if posted.any(|path| path == without_slash(route.as_str())) {
        "GET,HEAD,POST,OPTIONS"
    } else {
        "GET,HEAD,OPTIONS"
    };
    response.headers_mut().insert(header::ALLOW, HeaderValue::from_static(methods));
    response
}
