//! Error answers (RFC 9457), and the one mapping from the layers below to statuses.

use std::collections::BTreeMap;

use axum::http::{HeaderValue, StatusCode, header};
use axum::response::{IntoResponse, Response};
use schemars::JsonSchema;
use serde::Serialize;

use super::cache::NO_STORE;
use crate::request::{Changes, Refusal};
use crate::{pool, question};

pub const MEDIA_TYPE: &str = "application/problem+json";

/// The stable kinds of error.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Code {
    MalformedRequest,
    NotFound,
    MethodNotAllowed,
    RequestTimeout,
    BodyTooLarge,
    UnsupportedEncoding,
    InvalidValue,
    LimitExceeded,
    Internal,
    Overloaded,
}

impl Code {
    pub const ALL: [Self; 10] = [
        Self::MalformedRequest,
        Self::NotFound,
        Self::MethodNotAllowed,
        Self::RequestTimeout,
        Self::BodyTooLarge,
        Self::UnsupportedEncoding,
        Self::InvalidValue,
        Self::LimitExceeded,
        Self::Internal,
        Self::Overloaded,
    ];

    /// The code's name, its status, and the status's name in RFC 9110.
    fn describe(self) -> (&'static str, StatusCode, &'static str) {
        match self {
            Self::MalformedRequest => ("malformed_request", StatusCode::BAD_REQUEST, "Bad Request"),
            Self::NotFound => ("not_found", StatusCode::NOT_FOUND, "Not Found"),
            Self::MethodNotAllowed => ("method_not_allowed", StatusCode::METHOD_NOT_ALLOWED, "Method Not Allowed"),
            Self::RequestTimeout => ("request_timeout", StatusCode::REQUEST_TIMEOUT, "Request Timeout"),
            Self::BodyTooLarge => ("body_too_large", StatusCode::PAYLOAD_TOO_LARGE, "Content Too Large"),
            Self::UnsupportedEncoding => {
                ("unsupported_encoding", StatusCode::UNSUPPORTED_MEDIA_TYPE, "Unsupported Media Type")
            }
            Self::InvalidValue => ("invalid_value", StatusCode::UNPROCESSABLE_ENTITY, "Unprocessable Content"),
            Self::LimitExceeded => ("limit_exceeded", StatusCode::UNPROCESSABLE_ENTITY, "Unprocessable Content"),
            Self::Internal => ("internal", StatusCode::INTERNAL_SERVER_ERROR, "Internal Server Error"),
            Self::Overloaded => ("overloaded", StatusCode::SERVICE_UNAVAILABLE, "Service Unavailable"),
        }
    }

    pub fn name(self) -> &'static str {
        self.describe().0
    }
}

/// An error answer. `detail` says what was sent and what is allowed.
#[derive(Debug)]
pub struct Problem {
    pub code: Code,
    pub field: Option<String>,
    pub detail: String,
    pub advice: Changes,
    pub query: Option<usize>,
}

impl Problem {
    pub fn new(code: Code, detail: String) -> Self {
        Self { code, field: None, detail, advice: Vec::new(), query: None }
    }

    pub fn malformed(detail: String) -> Self {
        Self::new(Code::MalformedRequest, detail)
    }

    /// Says that there is no room for `what`. `setting` names the flag that sets the limit.
    pub fn overloaded(what: &str, setting: &str) -> Self {
        Self::new(Code::Overloaded, format!("there is no room for {what} ({setting}); try again shortly"))
    }

    pub fn compressed(coding: &str) -> Self {
        let detail = format!("the body has Content-Encoding {coding}, but must be sent uncompressed");
        Self::new(Code::UnsupportedEncoding, detail)
    }

    pub fn body(&self) -> Body<'_> {
        let (code, status, title) = self.code.describe();
        let advice = self.advice.iter().map(|(name, value)| (*name, value.as_str()));
        let advice = (!self.advice.is_empty()).then(|| advice.collect());
        Body {
            title,
            status: status.as_u16(),
            code,
            field: self.field.as_deref(),
            query: self.query,
            detail: &self.detail,
            advice,
        }
    }

    pub fn internal() -> Self {
        Self::new(Code::Internal, "this is a bug in fractald; its log has more under this answer's X-Request-Id".into())
    }
}

impl From<question::Error> for Problem {
    fn from(error: question::Error) -> Self {
        match error {
            question::Error::Refused(refusal) => refusal.into(),
            question::Error::InQuery(number, refusal) => {
                let problem = Self::from(refusal);
                Self { query: Some(number), detail: format!("in query {number}, {}", problem.detail), ..problem }
            }
            question::Error::Internal => Self::internal(),
        }
    }
}

impl From<Refusal> for Problem {
    fn from(refusal: Refusal) -> Self {
        match refusal {
            Refusal::Malformed(detail) => Self::malformed(detail),
            Refusal::Invalid { field, detail, .. } => {
                Self { field: Some(field), ..Self::new(Code::InvalidValue, detail) }
            }
            Refusal::Exceeded { field, detail, advice } => {
                Self { code: Code::LimitExceeded, field: Some(field), detail, advice, query: None }
            }
        }
    }
}

impl From<pool::Failure> for Problem {
    fn from(failure: pool::Failure) -> Self {
        match failure {
            pool::Failure::QueueFull => Self::overloaded("another heavy request", "--max-queued-jobs"),
            pool::Failure::Stopping => Self::new(Code::Overloaded, "the service is stopping; try again shortly".into()),
            pool::Failure::Panicked => Self::internal(),
        }
    }
}

/// An error, as in RFC 9457.
#[derive(Serialize, JsonSchema)]
pub struct Body<'a> {
    title: &'static str,
    pub status: u16,
    #[schemars(extend("enum" = Code::ALL.map(Code::name)))]
    code: &'static str,
    /// The field at fault, if one is.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schemars(with = "String")]
    field: Option<&'a str>,
    /// In a batch, the number of the query at fault, from 1.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schemars(with = "usize", range(min = 1))]
    query: Option<usize>,
    /// What was sent, and what is allowed.
    detail: &'a str,
    /// For some `limit_exceeded`: new values for some fields, with which the request is answered.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schemars(with = "BTreeMap<String, String>")]
    advice: Option<BTreeMap<&'a str, &'a str>>,
}

impl IntoResponse for Problem {
    fn into_response(self) -> Response {
        let (_, status, _) = self.code.describe();
        let body = serde_json::to_vec(&self.body()).expect("strings and a number always serialise");
        let headers = [(header::CONTENT_TYPE, HeaderValue::from_static(MEDIA_TYPE)), (header::CACHE_CONTROL, NO_STORE)];
        let mut response = (status, headers, body).into_response();
        match self.code {
            Code::Overloaded => response.headers_mut().insert(header::RETRY_AFTER, HeaderValue::from_static("1")),
            Code::RequestTimeout => {
                response.headers_mut().insert(header::CONNECTION, HeaderValue::from_static("close"))
            }
            Code::UnsupportedEncoding => {
                response.headers_mut().insert(header::ACCEPT_ENCODING, HeaderValue::from_static("identity"))
            }
            _ => None,
        };
        // For the log and the metrics.
        response.extensions_mut().insert(self.code);
        response
    }
}
