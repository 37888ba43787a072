//! The spec's schemas and shared responses.

use serde_json::{Value, json};

use super::{errors, shared};
use crate::http::{info, problem};
use crate::question::{Axes, Route, routes, schema_of};
use crate::request::{Kind, MAX_LIST_ITEMS, MAX_WEIGHTS};

/// Digits, a float that is whole, or a power with a term added or taken away.
const INTEGER: &str = r"^[0-9]+(\.[0-9]+)?([eE][+-]?[0-9]+|( ?\* ?[0-9]+)? ?(\^|\*\*) ?[0-9]+)?( ?[+-] ?[0-9]+)?$";

pub fn reference(section: &str, name: &str) -> Value {
    json!({ "$ref": format!("#/components/{section}/{name}") })
}

fn schema(name: &str) -> Value {
    reference("schemas", name)
}

/// A kind of field, as a member of a JSON body.
pub fn body_schema(kind: &Kind) -> Value {
    match kind {
        Kind::Coordinate => schema("Coordinate"),
        Kind::Angle | Kind::Decimal => json!({ "oneOf": [{ "type": "number" }, query_schema(kind)] }),
        Kind::Grid => schema("Grid"),
        Kind::Solid => schema("SolidGrid"),
        Kind::Map(values) => {
            let object = json!({
                "type": "object",
                "minProperties": 1,
                "propertyNames": schema("Symbol"),
                "additionalProperties": body_schema(values),
            });
            json!({ "oneOf": [object, schema("MapText")] })
        }
        Kind::Weights(_) => {
            let signed = json!({ "type": "string", "pattern": INTEGER.replacen('^', "^[+-]?", 1) });
            let object = json!({
                "type": "object",
                "minProperties": 1,
                "maxProperties": MAX_WEIGHTS,
                "additionalProperties": { "oneOf": [{ "type": "integer" }, signed] },
            });
            json!({ "oneOf": [object, schema("MapText")] })
        }
        Kind::List(items) => {
            json!({ "type": "array", "minItems": 1, "maxItems": MAX_LIST_ITEMS, "items": body_schema(items) })
        }
        Kind::Names | Kind::Gradient | Kind::Symbols => {
            json!({ "oneOf": [query_schema(kind), { "type": "array", "minItems": 1, "items": { "type": "string" } }] })
        }
        Kind::Queries => {
            let value = json!({ "oneOf": [{ "type": "number" }, { "type": "string" }] });
            let query = json!({ "type": "array", "minItems": 1, "items": value });
            json!({ "oneOf": [query_schema(kind), { "type": "array", "minItems": 1, "items": query }] })
        }
        Kind::Symbol => json!({ "oneOf": [schema("Symbol"), digit()] }),
        Kind::Size { .. } | Kind::Power { .. } | Kind::Choice { .. } | Kind::Colour | Kind::LSystem => {
            query_schema(kind)
        }
    }
}

/// A kind of field, as a query parameter.
pub fn query_schema(kind: &Kind) -> Value {
    let mut schema = match *kind {
        Kind::Size { least, most, default } => json!({ "oneOf": integer(least, most), "default": default }),
        Kind::Choice { names, has_default } => {
            json!({ "type": "string", "enum": names, "default": has_default.then(|| names[0]) })
        }
        Kind::Power { least } => json!({ "oneOf": integer(least, None) }),
        Kind::Coordinate => json!({ "type": "string", "pattern": INTEGER }),
        Kind::Decimal => json!({ "type": "string", "pattern": INTEGER.replacen('^', "^[+-]?", 1) }),
        Kind::Angle => {
            json!({ "type": "string", "pattern": r"^[+-]?[0-9]*\.?[0-9]+([eE][+-]?[0-9]+)?(/[0-9]*\.?[0-9]+)?$" })
        }
        Kind::Symbol => schema("Symbol"),
        Kind::Grid => json!({ "type": "string", "minLength": 1, "description": "Rows split by `/` or line ends." }),
        Kind::Solid => {
            json!({ "type": "string", "minLength": 1, "description": "Layers split by `//` or blank lines." })
        }
        Kind::LSystem => json!({ "type": "string", "minLength": 2 }),
        Kind::Names | Kind::Queries | Kind::Gradient | Kind::Symbols => json!({ "type": "string", "minLength": 1 }),
        Kind::Colour => json!({ "type": "string", "pattern": "^(#?([0-9a-fA-F]{3}){1,2}|[a-zA-Z]+)$" }),
        Kind::Map(_) | Kind::Weights(_) => {
            json!({ "type": "string", "minLength": 3, "description": "`key:value,key:value`" })
        }
        Kind::List(_) => json!({ "type": "string", "minLength": 3, "description": "A JSON list, as text." }),
    };
    if let Some(members) = schema.as_object_mut() {
        members.retain(|_, value| !value.is_null());
    }
    schema
}

/// The two ways to send an integer: as a number, or as a string that may hold a power.
fn integer(least: usize, most: Option<usize>) -> [Value; 2] {
    let mut number = json!({ "type": "integer", "minimum": least });
    if let Some(most) = most {
        number["maximum"] = most.into();
    }
    [number, json!({ "type": "string", "pattern": INTEGER })]
}

fn digit() -> Value {
    json!({ "type": "integer", "minimum": 0, "maximum": 9 })
}

/// The JSON answer of a route.
pub fn answer_schema(route: &Route) -> Value {
    schema(&answer_name(route))
}

fn answer_name(Route { source, question, .. }: &Route) -> String {
    let prefix = if (question.schema)(source.axes) == (question.schema)(Axes::Flat) { "" } else { "Solid" };
    format!("{prefix}{}", shared::name([question.name]))
}

pub fn all() -> Value {
    let mut responses = errors::responses();
    let fresh = json!({ "description": "`If-None-Match` names this answer.", "headers": { "ETag": reference("headers", "ETag") } });
    responses.insert("304".into(), fresh);
    json!({
        "schemas": schemas(),
        "headers": {
            "ETag": { "description": "A weak tag over the version, path and query. Only an answer to GET has one.", "schema": { "type": "string" } },
        },
        "responses": responses,
    })
}

fn schemas() -> Value {
    let cell =
        json!({ "oneOf": [{ "type": "string", "minLength": 1, "maxLength": 1 }, digit(), { "type": "boolean" }] });
    let digits = json!({ "type": "integer", "minimum": 0 });
    let mut schemas = json!({
        "Coordinate": {
            "description": "An integer from 0. Send one past 2^53 as a string, since JavaScript and jq round it.",
            "oneOf": [{ "type": "integer", "minimum": 0 }, query_schema(&Kind::Coordinate)],
        },
        "Decimal": { "description": "An exact integer, as a string.", "type": "string", "pattern": "^[0-9]+$" },
        "SignedDecimal": { "description": "An exact integer that may be negative, as a string.", "type": "string", "pattern": "^-?[0-9]+$" },
        "Symbol": {
            "description": "One printable ASCII character other than `? / , : \" \\`.",
            "type": "string",
            "pattern": r"^[ !#-+\-.0-9;->@-\[\]-~]$",
        },
        "Grid": {
            "description": "Rows of equal length: as strings, as arrays of cells, or as one string. A block may be one \
                            array of cells, and a number is the row of its digits.",
            "oneOf": [
                { "type": "array", "minItems": 1, "items": { "type": "string", "minLength": 1 } },
                { "type": "array", "minItems": 1, "items": { "type": "array", "minItems": 1, "items": cell } },
                { "type": "array", "minItems": 1, "items": { "oneOf": [digits, { "type": "boolean" }] } },
                query_schema(&Kind::Grid),
                digits,
            ],
        },
        "SolidGrid": {
            "description": "Layers of equal size: as a list of grids, or as one string.",
            "oneOf": [{ "type": "array", "minItems": 1, "items": schema("Grid") }, query_schema(&Kind::Solid), digits],
        },
        "MapText": query_schema(&Kind::Map(&Kind::Symbol)),
        "Presets": schema_of::<info::Presets>(),
        "Limits": {
            "description": "Each limit, under the name of its flag with `_` for `-`.",
            "type": "object",
            "additionalProperties": { "type": "integer" },
        },
        "Health": { "type": "object", "required": ["status"], "properties": { "status": { "type": "string", "enum": ["ok"] } } },
        "Problem": schema_of::<problem::Body<'_>>(),
    });
    for route in routes() {
        schemas[answer_name(route)] = (route.question.schema)(route.source.axes);
    }
    schemas
}
