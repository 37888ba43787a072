//! A route's fields, as query parameters and as bodies.

use percent_encoding::{NON_ALPHANUMERIC, utf8_percent_encode};
use serde_json::{Map, Value, json};

use super::components::{body_schema, query_schema};
use crate::http::info::JSON;
use crate::question::Route;
use crate::request::{Field, Kind};

const FORM: &str = "application/x-www-form-urlencoded";

/// A field under one of its names.
struct Input<'a> {
    name: &'static str,
    field: &'a Field,
}

fn inputs(route: &Route) -> impl Iterator<Item = Input<'_>> {
    let fields = route.form.fields.iter();
    fields.flat_map(|field| std::iter::once(field.name).chain(field.alias).map(move |name| Input { name, field }))
}

impl Input<'_> {
    /// Neither name of a field that has two is required by itself.
    fn is_required(&self) -> bool {
        self.field.required && self.field.alias.is_none()
    }

    fn description(&self) -> String {
        let Field { name, doc, required, .. } = self.field;
        let how_many = if *required { "exactly" } else { "at most" };
        match self.field.alias {
            None => (*doc).to_owned(),
            Some(alias) if alias == self.name => format!("Another name for `{name}`. Give {how_many} one of the two."),
            Some(alias) => format!("{doc} Give {how_many} one of `{name}` and `{alias}`."),
        }
    }

    /// For a query or a form, where a grid or a map is one string.
    fn description_as_text(&self) -> String {
        let how = match self.field.kind {
            Kind::Grid => " Type the rows with `/` between them, as in `X./XX` or `010/111`.",
            Kind::Map(Kind::Grid) => " Type `symbol:rows` with commas between, as in `0:01/10,1:10/01`.",
            Kind::Solid => " Type `//` between layers and `/` between rows, as in `X./XX//X./..`.",
            Kind::Map(Kind::Solid) => " Type `symbol:layers` with commas between, as in `0:01//10,1:10//01`.",
            Kind::Map(Kind::Colour) => " Type `symbol:colour` with commas between, as in `0:fff,1:b4430a` or `X:00f`.",
            Kind::Map(_) => " Type `old:new` with commas between, as in `0:.,1:X` or `X:o`.",
            Kind::List(Kind::Grid | Kind::Solid) => r#" Type a JSON list, as in `["X.X","XX/X."]`."#,
            Kind::List(_) => r#" Type a JSON list, as in `["a:ab,b:a","a:b,b:ba"]`."#,
            Kind::Size { .. }
            | Kind::Power { .. }
            | Kind::Coordinate
            | Kind::Choice { .. }
            | Kind::Symbol
            | Kind::Colour => "",
        };
        self.description() + how
    }
}

pub fn parameters(route: &Route) -> Value {
    let example = as_text(route, &route.example().request);
    let parameter = |input: Input<'_>| {
        let mut parameter = json!({
            "name": input.name,
            "in": "query",
            "required": input.is_required(),
            "description": input.description_as_text(),
            "schema": query_schema(&input.field.kind),
        });
        if let Some(value) = example.get(input.name) {
            parameter["example"] = value.clone();
        }
        parameter
    };
    inputs(route).map(parameter).collect()
}

/// The one field that is worth giving in a POST's query, since a judge's input cannot hold it.
///
/// openapi-python-client also needs it: for several kinds of body and no optional parameter, it omits an import.
pub fn parameters_beside_body(route: &Route) -> Value {
    let names: Vec<_> = route.question.formats.iter().map(|format| format.name()).collect();
    json!([{
        "name": "format",
        "in": "query",
        "description": "How the answer is written, if the body does not say.",
        // With a default, tools would send it even when the body does say.
        "schema": { "type": "string", "enum": names },
    }])
}

pub fn body(route: &Route) -> Value {
    let request = route.example().request;
    let mut examples = json!({ "small": { "summary": "A small answer", "value": request } });
    if let Some(picture) = route.picture() {
        examples["picture"] = json!({ "summary": "A picture", "value": picture });
    }
    let mut content = json!({
        JSON: { "schema": object(route, body_schema, Input::description), "examples": examples },
        FORM: {
            "schema": object(route, query_schema, Input::description_as_text),
            "example": as_text(route, &request),
        },
    });
    if let Some((judge_input, judge)) = route.judge_example.zip(route.form.judge) {
        let description = format!("The judge's own input, `{}`. It is answered as `text` by default.", judge.input());
        content["text/plain"] =
            json!({ "schema": { "type": "string", "description": description }, "example": judge_input });
    }
    json!({ "required": true, "content": content })
}

/// The URL that makes a request by GET, relative to the service.
pub fn link(route: &Route, request: &Value) -> String {
    let pair =
        |(name, value): (String, Value)| format!("{name}={}", utf8_percent_encode(&text(&value), NON_ALPHANUMERIC));
    let query: Vec<_> = as_text(route, request).into_iter().map(pair).collect();
    format!(".{}?{}", route.path(), query.join("&"))
}

fn object<'a>(route: &'a Route, schema: fn(&Kind) -> Value, description: fn(&Input<'a>) -> String) -> Value {
    let property = |input: Input<'a>| {
        let mut property = schema(&input.field.kind);
        property["description"] = description(&input).into();
        (input.name, property)
    };
    let required: Vec<_> = inputs(route).filter(Input::is_required).map(|input| input.name).collect();
    let properties: Value = inputs(route).map(property).collect();
    let mut object =
        json!({ "type": "object", "required": required, "properties": properties, "additionalProperties": false });
    // `oneOf` would say this more briefly, but generators take that for a union and lose the properties.
    for field in &route.form.fields {
        let Some(alias) = field.alias else { continue };
        assert!(object.get("if").is_none(), "only one field of a route may have an alias");
        // Redocly wants a required property declared beside it, and then forbids all others unless told.
        let has = |name: &str| json!({ "required": [name], "properties": { name: {} }, "additionalProperties": true });
        object["if"] = has(alias);
        object["then"] = json!({ "not": has(field.name) });
        if field.required {
            object["else"] = has(field.name);
        }
    }
    object
}

/// A JSON body's members, as a query or a form takes them.
fn as_text(route: &Route, request: &Value) -> Map<String, Value> {
    let member = |Input { name, field }| {
        let value = request.get(name)?;
        Some((
            name.to_owned(),
            if matches!(field.kind, Kind::Size { .. } | Kind::Power { .. }) {
                value.clone()
            } else {
                text(value).into()
            },
        ))
    };
    inputs(route).filter_map(member).collect()
}

fn text(value: &Value) -> String {
    match value {
        Value::String(text) => text.clone(),
        Value::Array(rows) => rows.iter().map(text).collect::<Vec<_>>().join("/"),
        Value::Object(map) => {
            map.iter().map(|(key, value)| format!("{key}:{}", text(value))).collect::<Vec<_>>().join(",")
        }
        other => other.to_string(),
    }
}
